"""Draws a row of the object list."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from dented.core.rules.interface import Game, Gauge
from dented.core.rules.tags import Tag
from dented.core.state.records import Thing, replace
from dented.core.state.world import World
from dented.core.text import titled
from dented.tui.toolkit.boxes import list_row
from dented.tui.toolkit.gauges import bar, bar_tone, pips
from dented.tui.toolkit.text import Span, StyledLine, cells, clip, fit, pad, pad_name, width_of

_WIDE = 60  # from this width, a row has room for longer names and bars
_MARGIN = 5  # the selection's marker, the turn's, and the initiative
_OBJECT_TAGS_WIDTH = 17  # kept from the names, in a list with no creatures
_MOST_PIPS = 5
_MOST_FOLDED = 6
# The lengths of the conditions and of the gear, in the order that they are tried.
_LENGTHS = ((0, 0), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2))


class Row(Struct, frozen=True):
    """All that a row shows."""

    name: str
    name_role: str
    tone: str
    turn: str  # the marker, if it has the turn
    initiative: str
    save: str | None  # None if it is not marked, and "" if it is marked with no save
    defense: Span
    gauge: Gauge
    is_creature: bool
    has_folded_gear: bool
    tags: tuple[Tag, ...]  # any state that is news comes first
    gear: tuple[Tag, ...]


class Columns(Struct, frozen=True):
    """The width of each part of a row. A part that is not shown has 0."""

    name: int
    defense: int
    figures: int
    pips: int
    bar: int
    tags: int  # which the bar is part of, unless the words come first
    words_first: bool


def state_word(game: Game[Thing], thing: Thing) -> Span:
    """Return a thing's state and its colour. Any but a good state is in capitals too."""
    state = thing.state
    tone = game.tones[state]
    return (titled(state) if tone == "good" else state.upper(), tone)


def tags_of(game: Game[Thing], thing: Thing, scene_id: int) -> list[Tag]:
    """Return the short facts that hold for now, such as conditions and being hidden."""
    tags = []
    slot = thing.slot(scene_id)
    if slot and slot.delayed:
        tags.append(Tag.plain("delaying", "Delay"))
    tags += game.display.tags(thing)
    if thing.hidden:
        tags.append(Tag.plain("hidden", "Hid", "muted"))
    return tags


def _with_state(game: Game[Thing], thing: Thing, tags: list[Tag]) -> list[Tag]:
    """Put a state that is news before some tags. It takes in a condition of its own name, such as dying 2."""
    state, tone = state_word(game, thing)
    if tone == "good":
        return tags
    if tone == "gone":
        tags = [tag for tag in tags if tag.tone == "muted"]
    same = [tag for tag in tags if tag.medium.partition(" ")[0] == thing.state]
    text = same[0].medium.upper() if same else state
    short = text if len(text) <= len("DESTROYED") else text[:5]
    return [Tag.plain(text, short, f"{tone} bold"), *(tag for tag in tags if tag not in same)]


def row_of(game: Game[Thing], world: World[Thing], thing: Thing, save: str | None, *, is_folded: bool) -> Row:
    """Gather what a thing's row shows."""
    scene = world.scene
    slot = thing.slot(scene.id)
    tone = game.tones[thing.state]
    gear = world.gear(thing) if is_folded else []
    folded = (game.display.folded(item) for item in (gear if tone != "gone" else ()))
    defense, shift = game.display.defense(world, thing)
    return Row(
        name=f"└ {thing.name}" if thing.owner else thing.name,
        name_role=_name_role(thing, tone, is_marked=save is not None),
        tone=tone,
        turn="▶" if thing.id == scene.turn else " ",
        initiative=str(slot.initiative) if slot else "",
        save=save,
        defense=(defense, _defense_role(tone, shift)),
        gauge=game.display.gauge(thing),
        is_creature=thing.is_creature,
        has_folded_gear=bool(gear),
        tags=tuple(_with_state(game, thing, tags_of(game, thing, scene.id))),
        gear=tuple(filter(None, folded))[:_MOST_FOLDED],
    )


def _name_role(thing: Thing, tone: str, *, is_marked: bool) -> str:
    if is_marked:
        return "key"
    if tone == "gone" or (tone != "good" and thing.is_creature):
        return tone
    if thing.pc:
        return "party"
    return "muted" if thing.hidden else "text"


def _defense_role(tone: str, shift: int) -> str:
    if tone == "gone":
        return tone
    if not shift:
        return "muted"
    return "good" if shift > 0 else "warn"


def columns_for(game: Game[Thing], rows: Sequence[Row], width: int) -> Columns:
    """Share a width between the parts of some rows."""
    is_wide = width >= _WIDE
    defense = max(len(row.defense[0]) for row in rows)
    defense = max(2, defense) + 1 if defense else 0
    figures = max(5, *(len(row.gauge.text) for row in rows)) + 1
    most_pips = max(len(pips(*row.gauge.pips, _MOST_PIPS)) for row in rows)
    pips_width = max(3, most_pips) + 1 if most_pips else 0
    bar_width = (10 if is_wide else 6) + 1
    if game.words_first:
        bar_width = bar_width - 2 if is_wide else 0
    room = width - _MARGIN - defense - figures - pips_width - (bar_width if game.words_first else 0)
    for_tags = _OBJECT_TAGS_WIDTH
    if any(row.is_creature for row in rows):
        percent = 52 if game.words_first else 60
        for_tags = room * percent // 100
    name = max(9, min(room - for_tags, max(cells(row.name) for row in rows) + 2))
    return Columns(name, defense, figures, pips_width, bar_width, max(0, room - name), game.words_first)


def headings(game: Game[Thing], columns: Columns) -> list[tuple[int, str]]:
    """Give the heading of each column of numbers, after the cell that it starts in."""
    defense, figures, pip_unit = game.headings
    start = _MARGIN + columns.name
    if columns.words_first:
        start += columns.tags + columns.bar
    found = [(start, defense)] if columns.defense else []
    start += columns.defense + columns.figures
    found.append((start - 1 - len(figures), figures))
    return [*found, (start, pip_unit)] if columns.pips else found


def fits(row: Row, columns: Columns) -> bool:
    """Tell whether one line has room for all of a row's tags and gear, at their shortest."""
    return not (row.tags or row.gear) or width_of(_joined((*row.tags, *row.gear), 2)) < columns.tags


def fits_in_words(row: Row, columns: Columns) -> bool:
    """Tell whether one line has room for a row's conditions with no abbreviations."""
    room = columns.tags - (0 if columns.words_first else columns.bar)
    return len(row.tags) < 2 or width_of([*_joined(row.tags, 1), *_joined(row.gear, 2)]) + 1 < room


@lru_cache(maxsize=64)
def draw_in_two(row: Row, columns: Columns, width: int, *, is_selected: bool) -> tuple[StyledLine, ...]:
    """Draw a row with its conditions on a line of their own, or if it has none, its gear."""
    state = row.tags[:1] if row.tone != "good" else ()
    conditions = row.tags[len(state) :]
    first = replace(row, tags=state, gear=row.gear if conditions else ())
    second = replace(row, tags=conditions, gear=() if conditions else row.gear)
    indent = [(" " * (_MARGIN + 1), "text")]
    line = _highlighted(indent, _tags(second, width - _MARGIN - 2, ()), width, is_selected=is_selected)
    return (*draw(first, columns, width, is_selected=is_selected), line)


@lru_cache(maxsize=256)
def draw(row: Row, columns: Columns, width: int, *, is_selected: bool) -> tuple[StyledLine, ...]:
    """Draw a row: its turn and initiative or mark, its name, its numbers and its tags."""
    spans: list[Span] = [(row.turn, "accent")]
    if row.save is None:
        spans.append((pad(f"{row.initiative:>2}", 3), "muted"))
    else:
        spans += [(f"{row.save or '✓':^2}", "key reverse"), (" ", "text")]
    if not row.defense[0] and not columns.words_first:  # its name can have that column too
        columns = replace(columns, name=columns.name + columns.defense, defense=0)
    name = pad_name(row.name, columns.name - 1).rstrip()
    has_arrow = row.has_folded_gear and cells(name) + 2 <= columns.name
    spans += [(name, row.name_role), (pad("▸" if has_arrow else "", columns.name - cells(name)), "border")]
    drawn_bar = _bar(row, columns.bar)
    if columns.words_first:
        rest = [*_tags(row, columns.tags, ()), *drawn_bar, *_numbers(row, columns)]
    else:
        rest = [*_numbers(row, columns), *_tags(row, columns.tags, drawn_bar)]
    return (_highlighted(spans, rest, width, is_selected=is_selected),)


def _highlighted(start: Sequence[Span], rest: Sequence[Span], width: int, *, is_selected: bool) -> StyledLine:
    """Join a line's parts. A wide one is highlighted only up to its name, so that a move sends less."""
    if width < _WIDE:
        return list_row([*start, *rest], width, is_chosen=is_selected)
    return fit([*list_row(start, 1 + width_of(start), is_chosen=is_selected), *rest], width)


def _bar(row: Row, width: int) -> StyledLine:
    gauge = row.gauge
    if not width:
        return ()
    mark = 0 if row.is_creature else gauge.mark
    return (*bar(gauge.now, gauge.most, width - 1, bar_tone(gauge, row.tone), mark=mark), (" ", "text"))


def _numbers(row: Row, columns: Columns) -> list[Span]:
    gauge = row.gauge
    defense, defense_role = row.defense
    tone = bar_tone(gauge, row.tone)
    role = "text" if tone == "good" else tone
    if gauge.most and not gauge.now:
        role = "gone"
    return [
        (f"{defense} ".rjust(columns.defense) if columns.defense else "", defense_role),
        (f"{gauge.text} ".rjust(columns.figures), role),
        (pad(pips(*gauge.pips, _MOST_PIPS), columns.pips), row.tone),
    ]


def _joined(tags: Sequence[Tag], length: int) -> list[Span]:
    """Draw tags at one of their three lengths."""
    spans: list[Span] = []
    for tag in tags:
        if text := tag[length]:
            spans += [(" " if length == 2 else ", ", tag.tone), (str(text), tag.tone)]
    return spans[1:]


def _tags(row: Row, width: int, drawn_bar: StyledLine) -> StyledLine:
    """Draw the bar, the conditions, and at the far end the gear. They shorten before the bar gives way."""
    width -= 1
    tries = [(drawn_bar, lengths) for lengths in _LENGTHS] + [((), lengths) for lengths in _LENGTHS[-2:]]
    for opening, (tag_length, gear_length) in tries:
        left = [*opening, *_joined(row.tags, tag_length)]
        right = _joined(row.gear, gear_length)
        gap = 1 if row.tags and right else 0
        if width_of(left) + gap + width_of(right) <= width:
            break
    else:
        right = list(fit(right, min(width_of(right), width // 2)))
        left = _as_many_as_fit(row.tags, width - width_of(right) - gap)
    return (*fit(left, max(0, width - width_of(right))), *right, (" ", "text"))


def _as_many_as_fit(tags: Sequence[Tag], width: int) -> list[Span]:
    """Draw the first of some tags at their shortest, and count the rest."""
    for count in range(min(len(tags), max(1, width)), 0, -1):
        spans = _joined(tags[:count], 2)
        if count < len(tags):
            spans.append((f" +{len(tags) - count}", "key"))
        if width_of(spans) <= width:
            return spans
    return [(clip(tag.short, width), tag.tone) for tag in tags[:1]]
