"""What a line would do: the command, run and not saved. Dice that remain are tried at both ends."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, field

from dented.core.commands.engine import run_line
from dented.core.commands.outcome import Outcome
from dented.core.dice.odds import Question
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.events.base import Sentence, StateWord, ThingEvent, sentences
from dented.core.history.steps import Target
from dented.core.projections import readings
from dented.core.projections.readings import Alternative
from dented.core.session import Session
from dented.core.state.records import Thing, replace
from dented.core.text import listed

_Ends = tuple[Outcome, Outcome]  # with the lowest dice, and with the highest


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
    variants: Sequence[str] = ()  # values of one option, as `key=value`, that Tab can go round
    readings: Sequence[Alternative] = ()  # of a typed hit, which Tab goes round too


def _both_ends(session: Session, line: str, selection: Sequence[Target], page: slice) -> _Ends:
    """Run a line for a page of its targets, with the lowest dice and the highest. With none, it runs once."""

    def run(policy: RollPolicy) -> Outcome:
        return run_line(replace(session.environment(policy), page=page), session.world, line, selection)

    low_policy = RollPolicy(extreme="low")
    low = run(low_policy)
    return low, run(RollPolicy(extreme="high")) if low_policy.guessed else low


def _at_highest(session: Session, selection: Sequence[Target], line: str) -> Outcome:
    return run_line(session.environment(RollPolicy(extreme="high")), session.world, line, selection)


class _PagedFates(Sequence[Fate]):
    """The fates of many targets. Each page after the first is worked out when it is read."""

    def __init__(self, session: Session, run: Callable[[slice], _Ends], first: _Ends, rows: int) -> None:
        self._session = session
        self._run = run
        self._rows = rows
        self._ids = first[0].targets
        self._pages = {0: _fates(session, *first, self._ids[:rows])}

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        number, row = divmod(range(len(self))[index], self._rows)
        if number not in self._pages:
            page = slice(number * self._rows, (number + 1) * self._rows)
            self._pages[number] = _fates(self._session, *self._run(page), self._ids[page])
        return self._pages[number][row]


def preview(session: Session, line: str, selection: Sequence[Target] = (), rows: int = 30) -> Preview:
    """Run a line without saving it. Only as many targets as there are `rows` for are worked out at once."""
    run = partial(_both_ends, session, line, selection)
    try:
        low, high = run(slice(0, rows))
    except Refusal as refusal:
        return Preview(refusal.with_traceback(None))
    fates: Sequence[Fate] = []
    if low.is_partial:
        fates = _PagedFates(session, run, (low, high), rows)
    elif low.is_action:
        fates = _fates(session, low, high, (*high.targets, *_first_events(high), *_first_events(low)))
    alternatives = sentences(high.forecast)
    lines: list[Sentence] = []
    if low is high:
        lines = sentences(low.events)
    elif sentences(low.forecast) != alternatives:
        lines = [("Low roll. ", *_side_by_side(low)), ("High roll. ", *_side_by_side(high))]
        alternatives = []
    elif not alternatives:
        lines = _ranges(session, low, high, fates[:rows] if low.is_partial else fates)
    if low.is_partial:
        lines.append((f"And {len(fates) - rows:,} more.",))
    return Preview(
        alternatives=alternatives,
        lines=lines,
        cautions=high.cautions,
        fates=fates,
        targets=high.targets,
        is_area=len(high.targets) > 1 and len(high.acted_on) > 1 and len(fates) > 1 and not high.forecast,
        chances=high.chances,
        question=low.question,
        variants=high.variants,
        readings=readings.alternatives(line, high, partial(_at_highest, session, selection)),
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


def _fates(session: Session, low: Outcome, high: Outcome, thing_ids: Sequence[int]) -> list[Fate]:
    brief = session.game.display.brief
    low_events = _first_events(low)
    fates = []
    for thing_id in dict.fromkeys(thing_ids):
        before = session.world.get(thing_id)
        lowest = low.world.get(thing_id)
        highest = high.world.get(thing_id)
        if not (before and lowest and highest):
            continue
        if (
            thing_id not in high.targets
            and len(high.targets) > 1
            and brief(before) == brief(lowest) == brief(highest)
        ):
            continue  # such as whoever breathes on the others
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
        owner = session.world[fate.id].owner
        if owner and owner not in high.targets and fate.id not in (*high.targets, *high.acted_on):
            continue  # such as the attacker's ammunition
        if lowest != highest:
            lines.append((*opening, "low roll → ", *lowest, ", high roll → ", *highest))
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
