"""Verbs that go back: undo, redo, and those that run an earlier command again."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext, History
from dented.core.commands.engine import find_verb, perform
from dented.core.commands.verb import Verb
from dented.core.errors import Refusal
from dented.core.option_types import RESULTS, whole
from dented.core.rules.interface import Game
from dented.core.state import changes
from dented.core.state.actions import Action, CommandRecord
from dented.core.text import counted

AMEND_REACH = 50


def _travel(play: CommandContext[Any], action: Action | None, *, back: bool) -> None:
    if action is None:
        raise Refusal(f"There is nothing to {'undo' if back else 'redo'}.")
    changes.apply(play.world, action.changes, play.game.thing_type, back=back)
    play.travel = (action, back)
    play.answer(f"{'Undid' if back else 'Redid'}: {action.text}")


def undo(play: CommandContext[Any], args: Args) -> None:
    _travel(play, play.past().standing(), back=True)


def redo(play: CommandContext[Any], args: Args) -> None:
    _travel(play, play.past().redoable(), back=False)


def standing_actions(past: History) -> Iterator[Action]:
    """Latest first, leaving out those that a later one redid."""
    action = past.standing()
    while action:
        yield action
        action = past.standing(action.replaces or action.id)


def unwind(play: CommandContext[Any], count: int) -> list[CommandRecord]:
    """Take back at least the last `count` commands in the draft, and return them, oldest first."""
    past, steps = play.past(), list[CommandRecord]()
    for action in standing_actions(past):
        steps[:0] = action.asked
        play.replaces = action.replaces or action.id
        if len(steps) >= count:
            break
    else:
        raise Refusal(f"The log has only {counted(len(steps), 'action')} to go back over.")
    undoing = past.standing()
    while undoing and undoing.id >= play.replaces:
        changes.apply(play.world, undoing.changes, play.game.thing_type, back=True)
        undoing = past.standing(undoing.id)
    return steps


def replay(
    play: CommandContext[Any], steps: Sequence[CommandRecord], index: int, called: Sequence[int] | None = ()
) -> None:
    """Run unwound commands again with the dice that they had, but for `called` in the one at `index`."""
    index %= len(steps)
    for number, step in enumerate(steps):
        try:
            again = perform(
                replace(play.setting, past=None), play.world, step, called if number == index else ()
            )
            if not again.logged:
                raise Refusal("That command changes nothing, so it cannot stand in for an action.")
        except Refusal as refusal:
            if number == index:
                raise
            raise Refusal(f"Then '{step.line}' would be refused: {refusal}") from None
        play.world.absorb(again.world)
        play.steps = [*play.steps, *again.steps]
        play.lines += again.lines
        play.public += again.public
        play.targets += again.targets
        play.sums |= again.sums
        if number == index:
            play.headline = again.headline


def reroll(play: CommandContext[Any], args: Args) -> None:
    called = RESULTS.read(",".join(word.text for word in args.words))
    args.words.clear()
    steps = unwind(play, 1)
    if not steps[-1].rolls:
        raise Refusal(f"The last action, '{steps[-1].line}', rolled no dice.")
    if not called:
        steps[-1] = steps[-1].but(rolls=())
    replay(play, steps, -1, called)
    play.lines[0] = f"Rerolled. {play.lines[0]}"


def amend(play: CommandContext[Any], args: Args) -> None:
    number, _, line = args.text.partition(" ")
    if not line.strip():
        raise args.lacks("how many actions back, then the command as it should have been")
    count = whole(number, 1, AMEND_REACH)
    steps = unwind(play, count)
    wrong = steps[-count]
    same_verb = find_verb(play.game, line)[0] is find_verb(play.game, wrong.line)[0]
    selection = wrong.selection or play.asked.selection
    steps[-count] = wrong.but(line=line.strip(), selection=selection, reaction=wrong.reaction * same_verb)
    replay(play, steps, -count, None)
    play.lines.insert(0, f"Amended '{wrong.line}' to '{line.strip()}'.")


def verbs(game: Game[Any]) -> list[Verb]:
    return [
        Verb("undo", "History", "", "Take back the last action", "undo", undo),
        Verb("redo", "History", "", "Bring back the last action that was undone", "redo", redo),
        Verb("reroll", "History", "[N,N]", "Redo the last action with called dice", "reroll 2,5", reroll),
        Verb(
            "amend",
            "History",
            "N COMMAND",
            "Correct the Nth action back, and redo the later ones",
            "amend 3 hit door 21",
            amend,
            raw=True,
        ),
    ]
