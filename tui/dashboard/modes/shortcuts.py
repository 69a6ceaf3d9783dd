"""The keys that act at once, or open a line that depends on what is selected."""

from dented.core.commands.targets import resolve_side
from dented.core.commands.tokenizer import Word
from dented.core.errors import Refusal
from dented.core.history.steps import Target
from dented.core.state.records import Thing
from dented.core.text import listed
from dented.tui.dashboard.modes.command_line import CommandLine
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.submit import submit
from dented.tui.dashboard.state import DashboardState, Notice


def _foes(state: DashboardState) -> list[Thing]:
    return resolve_side(state.game, state.world, Word("foes", "foes"))


def mend(context: ModeContext) -> None:
    """Open a line that heals the marked or selected rows, or repairs them."""
    state = context.state
    targets = [state.world[target.id] for target in state.objects.targets()]
    is_repair = bool(targets) and all(thing.is_repaired for thing in targets)
    context.enter(CommandLine(context, "repair " if is_repair else "heal "))


def mark_foes(context: ModeContext) -> None:
    """Mark every foe that is still in play, or if just those are marked, unmark them."""
    objects = context.state.objects
    foes = {thing.id: "" for thing in _foes(context.state)}
    objects.set_marks({} if foes.keys() == objects.marks.keys() else foes)


def roll_initiative(context: ModeContext) -> None:
    """Roll initiative for each foe that has none yet, as one action, and name any that lack a modifier."""
    state = context.state
    world = state.world
    waiting = [thing for thing in _foes(state) if not thing.slot(world.scene_id)]
    ask_key = state.keymap.label("initiative")
    if not waiting:
        raise Refusal(f"Every foe has initiative already. Press {ask_key} to change it.")
    able = {thing.id for thing in waiting if state.game.turns.initiative_modifier(world, thing) is not None}
    names = listed((thing.name for thing in waiting if thing.id not in able), "and", most=4)
    advice = f"No modifier is on record for {names}. Press {ask_key} to type their initiative."
    if not able:
        raise Refusal(advice)
    submit(context, "init", [Target(thing.id) for thing in waiting if thing.id in able], state.seen_writes)
    if names:
        state.notice = Notice(advice, "warn")
    elif any(not thing.slot(world.scene_id) for thing in world.anywhere("pc")):
        state.notice = Notice(f"Press {ask_key} for the party's initiative.", "muted")


def bring_back(context: ModeContext) -> None:
    """Rewind to the action that has just been set aside."""
    state = context.state
    passed_by = state.just_set_aside
    if passed_by is None:
        raise Refusal(f"No action was just set aside. Press {state.keymap.label('log')} to go back to any.")
    submit(context, f"rewind {passed_by.action}", (), state.seen_writes)
