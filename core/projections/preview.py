"""What a line would do: the command, run and not committed. Dice that remain are tried at both ends."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from dented.core.commands.context import CommandContext
from dented.core.commands.engine import checked_line, perform
from dented.core.dice.odds import Question
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Incomplete, Refusal
from dented.core.session import Session
from dented.core.state.actions import CommandRecord, Target
from dented.core.state.records import Thing
from dented.core.text import listed


class Outcome(Struct, frozen=True):
    """What becomes of one thing."""

    id: int
    label: str
    change: str  # 40 → 22, or with dice 40 → 33 … 22
    state: str  # a new state; with a question mark if only some rolls bring it
    sum: str = ""


class Preview(Struct, frozen=True):
    error: str = ""
    incomplete: bool = False
    lines: Sequence[str] = ()
    cautions: Sequence[str] = ()
    outcomes: Sequence[Outcome] = ()
    targets: Sequence[int] = ()
    is_area: bool = False  # several targets' numbers are at stake, which a table shows best
    chances: dict[int, Question] = field(default_factory=dict)
    question: Question | None = None


def preview(session: Session, line: str, selection: Sequence[Target] = ()) -> Preview:
    try:
        asked = CommandRecord(checked_line(line), tuple(selection))
        low = high = perform(session.setting(RollPolicy(extreme="low")), session.world, asked)
        if low.setting.luck.guessed:
            high = perform(session.setting(RollPolicy(extreme="high")), session.world, asked)
    except Refusal as refusal:
        return Preview(str(refusal), isinstance(refusal, Incomplete))
    outcomes = _outcomes(session, low, high) if low.logged else []
    return Preview(
        lines=[low.headline] * bool(low.headline) + low.lines
        if low is high
        else _ranges(session, low, high, outcomes),
        cautions=high.cautions,
        outcomes=outcomes,
        targets=high.targets,
        is_area=len(high.told) > 1 and len(outcomes) > 1 and not (high.headline or high.replaces),
        chances=high.chances,
        question=low.question,
    )


def _outcomes(session: Session, low: CommandContext[Any], high: CommandContext[Any]) -> list[Outcome]:
    game, found = session.game, []
    for thing_id in dict.fromkeys((*high.targets, *high.sums, *low.sums)):
        before, *ends = (world.get(thing_id) for world in (session.world, low.world, high.world))
        if before is None or None in ends:
            continue
        numbers = " … ".join(dict.fromkeys(game.brief(end) for end in ends))
        states = [game.state(end) for end in ends]
        new = [state for state in states if state != game.state(before)]
        state = new[-1].upper() + "?" * (states[0] != states[1]) if new else ""
        change = f"{game.brief(before)} → {numbers}" if numbers != game.brief(before) else ""
        sum_text = low.sums.get(thing_id, "") if low is high else ""
        found.append(Outcome(thing_id, session.world.label(before), change, state, sum_text))
    return found


def _ranges(
    session: Session, low: CommandContext[Any], high: CommandContext[Any], outcomes: Sequence[Outcome]
) -> list[str]:
    """Both ends for whatever the dice decide, then all that is certain."""
    if low.headline != high.headline:
        return [f"Low roll. {low.headline or 'A miss.'}", f"High roll. {high.headline}"]
    if high.headline:
        return [high.headline]
    possible, lines = set(low.lines), []
    certain = [line for line in high.lines if line in possible]
    for outcome in outcomes:
        before, lowest, highest = (
            _standing(session, w[outcome.id]) for w in (session.world, low.world, high.world)
        )
        if lowest != highest:
            lines.append(f"{outcome.label} ({before}): low roll {lowest}, high roll {highest}")
        elif low.sums.get(outcome.id) != high.sums.get(outcome.id) and (
            outcome.change or outcome.id in high.told
        ):
            lines.append(
                f"{outcome.label} ({before}): {'no change' if lowest == before else lowest} on any roll"
            )
    rolls = max(low.dice.rolls, high.dice.rolls, *(step.rolls for step in high.steps), key=len)
    throws = list(dict.fromkeys(roll.throw for roll in rolls))
    dice = f"{throws[0]} ({throws[0].why})" if len(throws) == 1 else listed(map(str, throws), "and", most=5)
    return [*lines, *certain, f"Rolls {dice}."]


def _standing(session: Session, thing: Thing) -> str:
    game, state = session.game, session.game.state(thing)
    return " ".join(filter(None, [game.brief(thing), state.upper() * (game.tones[state] != "good")]))
