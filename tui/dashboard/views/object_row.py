"""A row of the object list."""

from functools import lru_cache
from typing import Any, NamedTuple

from dented.core.rules.interface import Game, Gauge
from dented.core.state.records import Thing
from dented.core.text import titled
from dented.tui.toolkit.text import Line, Span, bar, cells, chosen, pad, pad_name, pips

_WIDE = 60


class Marks(NamedTuple):
    """What a row shows besides the thing itself."""

    scene: int
    selected: bool = False
    acting: bool = False
    save: str | None = None  # None if it is not marked


def state_word(game: Game[Any], thing: Thing) -> Span:
    """Capitals and colour both say that something is wrong."""
    state = game.state(thing)
    tone = game.tones[state]
    return (titled(state) if tone == "good" else state.upper(), tone)


def bar_tone(gauge: Gauge, tone: str) -> str:
    """Amber once a thing that is still whole is half-way to breaking."""
    return (
        "warn" if tone == "good" and not gauge.pip_unit and 2 * gauge.now <= gauge.most + gauge.mark else tone
    )


def tags_of(game: Game[Any], thing: Thing, scene: int) -> list[str]:
    seat = thing.seat(scene)
    return [*["delaying"] * bool(seat and seat.delayed), *game.tags(thing), *["hidden"] * thing.hidden]


class _Columns(NamedTuple):
    name: int
    bar: int
    state: int
    pips: int
    wide: bool  # whether there is room for tags after the rest


@lru_cache(maxsize=16)
def _columns(game: Game[Any], width: int, numbers: int) -> _Columns:
    wide = width >= _WIDE
    state = max(map(len, game.tones)) + (game.words_first or wide)
    dots = (6 if wide else 5) * game.words_first
    bars = (
        max(0, min(12, (width - 30) // (5 if game.words_first else 3))) + 1
        if wide or not game.words_first
        else 0
    )
    room = width - 7 - state - dots - numbers - bars
    return _Columns(max(8, min(room, 16 + (width - 46) // 6) if wide else room), bars, state, dots, wide)


def _lead(thing: Thing, marks: Marks) -> list[Span]:
    """Whose turn it is, and then a mark or else initiative."""
    turn, seat = ("▶" if marks.acting else " ", "accent"), thing.seat(marks.scene)
    if marks.save is not None:
        return [turn, (f"{marks.save or '✓':>2} ", "key")]
    return [turn, (pad(f"{seat.initiative:>2}" if seat else "", 3), "muted")]


@lru_cache(maxsize=1024)
def row(game: Game[Any], thing: Thing, marks: Marks, width: int, numbers: int) -> Line:
    """`numbers` is the width of the widest figure in view."""
    gauge, (state, tone), tags = game.gauge(thing), state_word(game, thing), tags_of(game, thing, marks.scene)
    columns, word = _columns(game, width, numbers), (state, tone)
    # With no room for both, a passing fact outranks "all is well". Failing that, a star says to look.
    if tags and not columns.wide and tone == "good" and (thing.is_creature or thing.owner):
        word, tags = (_shortened(tags[0], columns.state - game.words_first), "tag"), tags[1:]
    star = "*" * bool(tags and not columns.wide)
    name = pad_name(f"└ {thing.name}" if thing.owner else thing.name, columns.name - len(star)).rstrip()
    role = "gone" if tone == "gone" else "party" if thing.pc else "muted" if thing.hidden else "text"
    figures: list[Span] = []
    if columns.bar:
        figures += [*bar(gauge.now, gauge.most, columns.bar - 1, bar_tone(gauge, tone)), (" ", "text")]
    figures.append((f"{gauge.text:>{numbers}} ", "gone" if tone == "gone" else "text"))
    figures.append((pad(pips(*gauge.pips, columns.pips), columns.pips), tone))
    word = (pad(word[0], columns.state), word[1])
    spans = [*_lead(thing, marks), (name, role), (pad(star, columns.name + 1 - cells(name)), "tag")]
    spans += [word, *figures] if game.words_first else [*figures, word]
    return chosen([*spans, (", ".join(tags) * columns.wide, "tag")], width, marks.selected)


def _shortened(tag: str, width: int) -> str:
    return pad_name(tag.partition(" (")[0], width)
