"""Draws a row of the object list."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from dented.core.rules.interface import Game, Gauge
from dented.core.state.records import Thing, replace
from dented.core.text import titled
from dented.tui.toolkit.boxes import list_row
from dented.tui.toolkit.gauges import bar, bar_tone, pips
from dented.tui.toolkit.text import Span, StyledLine, cells, pad, pad_name

_WIDE = 60  # from this width, a row has room for tags after everything else


class RowStatus(NamedTuple):
    """What a row shows besides the thing itself."""

    scene_id: int
    is_selected: bool
    is_acting: bool
    save: str | None  # None if it is not marked, and "" if it is marked with no save


class _Columns(NamedTuple):
    """The width of each part of a row. A part that is not shown has 0."""

    name: int
    bar: int
    figures: int
    state: int
    pips: int


def state_word(game: Game[Thing], thing: Thing) -> Span:
    """Return a thing's state and its colour. Any but a good state is in capitals too."""
    state = thing.state
    tone = game.tones[state]
    return (titled(state) if tone == "good" else state.upper(), tone)


def tags_of(game: Game[Thing], thing: Thing, scene_id: int) -> list[str]:
    """Return the short facts that hold for now, such as conditions and being hidden."""
    tags = []
    slot = thing.slot(scene_id)
    if slot and slot.delayed:
        tags.append("delaying")
    tags += game.display.tags(thing)
    if thing.hidden:
        tags.append("hidden")
    return tags


def figures_width(game: Game[Thing], things: Iterable[Thing]) -> int:
    """Return the width of a column that holds the figures, such as 12/20, of all these things."""
    widths = [len(game.display.gauge(thing).text) for thing in things]
    return max([5, *widths])


@lru_cache(maxsize=1024)
def row(game: Game[Thing], thing: Thing, status: RowStatus, width: int, figures_width: int) -> StyledLine:
    """Draw a thing's turn marker, initiative, name, gauge, state and tags."""
    columns = _columns(game, width, figures_width)
    is_wide = width >= _WIDE
    state, tone = state_word(game, thing)
    tags = tags_of(game, thing, status.scene_id)

    # In a narrow row a tag takes the place of a good state, and a star stands for any others.
    state_span = (pad(state, columns.state), tone)
    if tags and not is_wide and tone == "good" and (thing.is_creature or thing.owner):
        room = columns.state - 1 if game.words_first else columns.state
        state_span = (pad(pad_name(_lasting_tag(game, thing, status.scene_id), room), columns.state), "tag")
        tags = tags[1:]
    star = "*" if tags and not is_wide else ""

    spans = [*_turn_and_initiative(thing, status), *_name(thing, tone, star, columns.name)]
    gauge_spans = _gauge(game.display.gauge(thing), tone, columns)
    if game.words_first:
        spans += [state_span, *gauge_spans]
    else:
        spans += [*gauge_spans, state_span]
    spans.append((", ".join(tags) if is_wide else "", "tag"))
    return list_row(spans, width, is_chosen=status.is_selected)


@lru_cache(maxsize=16)
def _columns(game: Game[Thing], width: int, figures_width: int) -> _Columns:
    is_wide = width >= _WIDE
    state_width = max(map(len, game.tones))
    if is_wide or game.words_first:
        state_width += 1
    if not game.words_first:
        pips_width = 0
        bar_width = max(0, min(12, (width - 30) // 3)) + 1
    elif is_wide:
        pips_width = 6
        bar_width = min(12, (width - 30) // 5) + 1
    else:
        pips_width = 5
        bar_width = 0
    name_width = width - 7 - state_width - pips_width - figures_width - bar_width
    if is_wide:
        name_width = min(name_width, 16 + (width - 46) // 6)
    return _Columns(max(8, name_width), bar_width, figures_width, state_width, pips_width)


def _turn_and_initiative(thing: Thing, status: RowStatus) -> list[Span]:
    """Draw the turn marker, then the row's mark if it has one, or else its initiative."""
    turn = ("▶" if status.is_acting else " ", "accent")
    if status.save is not None:
        mark = status.save or "✓"
        return [turn, (f"{mark:>2} ", "key")]
    slot = thing.slot(status.scene_id)
    initiative = f"{slot.initiative:>2}" if slot else ""
    return [turn, (pad(initiative, 3), "muted")]


def _name(thing: Thing, tone: str, star: str, width: int) -> list[Span]:
    name = f"└ {thing.name}" if thing.owner else thing.name
    name = pad_name(name, width - len(star)).rstrip()
    if tone == "gone":
        role = "gone"
    elif thing.pc:
        role = "party"
    elif thing.hidden:
        role = "muted"
    else:
        role = "text"
    return [(name, role), (pad(star, width + 1 - cells(name)), "tag")]


def _gauge(gauge: Gauge, tone: str, columns: _Columns) -> list[Span]:
    spans: list[Span] = []
    if columns.bar:
        spans += bar(gauge.now, gauge.most, columns.bar - 1, bar_tone(gauge, tone))
        spans.append((" ", "text"))
    spans.append((f"{gauge.text:>{columns.figures}} ", "gone" if tone == "gone" else "text"))
    spans.append((pad(pips(*gauge.pips, columns.pips), columns.pips), tone))
    return spans


def _lasting_tag(game: Game[Thing], thing: Thing, scene_id: int) -> str:
    """Return a thing's first tag, without any duration."""
    timeless = tuple(replace(condition, rounds=None, clock="bearer") for condition in thing.conditions[:1])
    return tags_of(game, replace(thing, conditions=timeless), scene_id)[0]
