"""Draws the rows under the panels while no line is open: the turn, the marks, and an action set aside."""

from dented.core import turns
from dented.core.rules.interface import Action
from dented.core.text import listed
from dented.tui.dashboard.state import DashboardState
from dented.tui.toolkit.text import BLANK_LINE, SEPARATOR, Span, StyledLine, clip, fit, width_of

_MOST_NAMES = 4


def turn(state: DashboardState, *, has_turn_order: bool) -> StyledLine:
    """Say whose turn it is and what is due, or else how to start the next turn."""
    if actor := turns.current(state.world):
        due = ", ".join(state.game.display.reminders(actor))
        return ((" ▶ ", "accent"), (f"{actor.name}'s turn", "title"), (f"  {due}", "tag"))
    if has_turn_order:
        effect = "goes on to the next turn" if state.world.scene.round else "starts round 1"
        return ((f" {state.keymap.label('next')} ", "key"), (effect, "muted"))
    return BLANK_LINE


def actions(state: DashboardState, width: int, height: int) -> list[StyledLine]:
    """List what whoever has the turn can do: what Dented rolls, and then the rest by name."""
    actor = turns.current(state.world)
    if actor is None or height < 1 or state.game.tones[actor.state] in ("bad", "gone"):
        return []
    found = state.game.display.actions(state.world, actor)
    key = state.keymap.label("strike") if found and found[0].verb else ""
    rows: list[list[Span]] = []
    for action in found:
        spans = _action(action)
        if rows and width_of([*rows[-1], SEPARATOR, *spans]) < width:
            rows[-1] += [SEPARATOR, *spans]
        elif len(rows) < height:
            rows.append([("   " if rows else f" {key:1} ", "key"), *spans])
        else:
            rows[-1].append((" …", "muted"))
            break
    return [fit(row, width) for row in rows]


def _action(action: Action) -> list[Span]:
    if not action.verb:
        return [(action.name, "muted")]
    return [(action.name, "title"), (f" {action.summary}", "text")]


def marks(state: DashboardState, width: int) -> StyledLine:
    """Name the marked rows, which take the next command wherever the selection is."""
    marked = state.objects.marks
    if any(marked.values()):
        about = ", ".join(f"{letter} {result}" for letter, result in state.game.saves.items())
    else:
        names = [state.world.label(state.world[thing_id]) for thing_id in list(marked)[:_MOST_NAMES]]
        about = listed([*names, *[""] * (len(marked) - len(names))], "and", _MOST_NAMES)
    badge = marks_badge(len(marked))
    ending = (" Esc unmarks", "muted")
    about = clip(f" {about}.", width - width_of([*badge, ending]) - 1)
    return (*badge, (about, "key"), ending)


def marks_badge(count: int) -> StyledLine:
    """Draw the number of marks so that it cannot be missed."""
    return ((" ", "text"), (f" {count:,} marked ", "key reverse"))


def set_aside(state: DashboardState, width: int) -> StyledLine:
    """Say that an undone action has just been passed by, and which key brings it back."""
    passed_by = state.just_set_aside
    if passed_by is None:
        return BLANK_LINE
    advice = [(f"  {state.keymap.label('bring_back')}", "key"), (" brings it back", "warn")]
    text = clip(f" An action was set aside: {passed_by.summary}", width - width_of(advice) - 1)
    return ((text, "warn"), *advice)
