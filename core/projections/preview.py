"""What a line would do: the command, run and not saved. Dice that remain are tried at both ends."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from dented.core.commands.engine import run_line
from dented.core.commands.outcome import Outcome
from dented.core.dice.odds import Question
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.events.base import Sentence, StateWord, ThingEvent, sentences
from dented.core.history.steps import Target
from dented.core.session import Session
from dented.core.state.records import Thing
from dented.core.text import listed


class Fate(Struct, frozen=True):
    """What becomes of one thing."""

    id: int
    label: str
    change: str  # 40 → 22, or with dice 40 → 33 … 22; empty if its numbers stay
    state: str = ""  # a new state
    is_certain: bool = True  # False if only some rolls bring that state
    working: str = ""  # the sum, where no dice remain


class Preview(Struct, frozen=True):
    """What a line would do, or why it would be refused."""

    refusal: Refusal | None = None
    alternatives: Sequence[Sentence] = ()  # to show first, side by side if they fit
    lines: Sequence[Sentence] = ()
    cautions: Sequence[str] = ()
    fates: Sequence[Fate] = ()
    targets: Sequence[int] = ()
    is_area: bool = False  # several targets' numbers are at stake, which a table shows best
    chances: Mapping[int, Question] = field(default_factory=dict)
    question: Question | None = None


def preview(session: Session, line: str, selection: Sequence[Target] = ()) -> Preview:
    """Run a line without saving it."""
    low_policy = RollPolicy(extreme="low")
    try:
        low = high = run_line(session.environment(low_policy), session.world, line, selection)
        if low_policy.guessed:
            high = run_line(session.environment(RollPolicy(extreme="high")), session.world, line, selection)
    except Refusal as refusal:
        return Preview(refusal.with_traceback(None))

    fates = _fates(session, low, high) if low.is_action else []
    alternatives = sentences(high.forecast)
    lines: list[Sentence] = []
    if low is high:
        lines = sentences(low.events)
    elif sentences(low.forecast) != alternatives:
        lines = [("Low roll. ", *_side_by_side(low)), ("High roll. ", *_side_by_side(high))]
        alternatives = []
    elif not alternatives:
        lines = _ranges(session, low, high, fates)
    return Preview(
        alternatives=alternatives,
        lines=lines,
        cautions=high.cautions,
        fates=fates,
        targets=high.targets,
        is_area=len(high.acted_on) > 1 and len(fates) > 1 and not high.forecast,
        chances=high.chances,
        question=low.question,
    )


def _side_by_side(outcome: Outcome) -> Sentence:
    if not outcome.forecast:
        return ("A miss.",)
    first, *others = sentences(outcome.forecast)
    return (*first, *(part for other in others for part in (". ", *other)))


def _first_events(outcome: Outcome) -> dict[int, ThingEvent]:
    """Give the first event that happened to each thing."""
    found: dict[int, ThingEvent] = {}
    for event in outcome.events:
        if isinstance(event, ThingEvent):
            found.setdefault(event.subject.id, event)
    return found


def _fates(session: Session, low: Outcome, high: Outcome) -> list[Fate]:
    brief = session.game.display.brief
    low_events = _first_events(low)
    fates = []
    for thing_id in dict.fromkeys((*high.targets, *_first_events(high), *low_events)):
        before = session.world.get(thing_id)
        lowest = low.world.get(thing_id)
        highest = high.world.get(thing_id)
        if not (before and lowest and highest):
            continue
        numbers = " … ".join(dict.fromkeys((brief(lowest), brief(highest))))
        new_states = [end.state for end in (lowest, highest) if end.state != before.state]
        fates.append(
            Fate(
                thing_id,
                session.world.label(before),
                change="" if numbers == brief(before) else f"{brief(before)} → {numbers}",
                state=new_states[-1] if new_states else "",
                is_certain=lowest.state == highest.state,
                working=low_events[thing_id].working() if low is high and thing_id in low_events else "",
            )
        )
    return fates


def _ranges(session: Session, low: Outcome, high: Outcome, fates: Sequence[Fate]) -> list[Sentence]:
    """Give both ends of whatever the dice decide, then all that is certain, then the dice."""
    low_events = _first_events(low)
    high_events = _first_events(high)
    lines: list[Sentence] = []
    for fate in fates:
        before = _standing(session, session.world[fate.id])
        lowest = _standing(session, low.world[fate.id])
        highest = _standing(session, high.world[fate.id])
        opening = (f"{fate.label} (", *before, "): ")
        depends_on_dice = low_events.get(fate.id) != high_events.get(fate.id)
        if lowest != highest:
            lines.append((*opening, "low roll ", *lowest, ", high roll ", *highest))
        elif depends_on_dice and (fate.change or fate.id in high.acted_on):
            result = ("no change",) if lowest == before else lowest
            lines.append((*opening, *result, " on any roll"))

    possible = set(low.events)
    lines += sentences(event for event in high.events if event in possible and not event.opens_next)
    longest = max(low.throws, high.throws, key=len)
    throws = list(dict.fromkeys(longest))
    if len(throws) == 1:
        return [*lines, (f"Rolls {throws[0]} ({throws[0].prompt}).",)]
    return [*lines, (f"Rolls {listed(map(str, throws), 'and', most=5)}.",)]


def _standing(session: Session, thing: Thing) -> Sentence:
    """Give a thing's numbers, and its state unless all is well."""
    numbers = session.game.display.brief(thing)
    if session.game.tones[thing.state] == "good":
        return (numbers,)
    return (f"{numbers} ", StateWord(thing.state)) if numbers else (StateWord(thing.state),)
