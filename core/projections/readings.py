"""What a typed hit would do if it were of another type, or had a trait that its target cares about."""

from collections.abc import Callable
from typing import NamedTuple

from dented.core.commands.outcome import Outcome
from dented.core.errors import Refusal
from dented.core.events.base import ThingEvent

_MOST = 8  # that are tried, since each runs the line again


class Alternative(NamedTuple):
    """One way to finish a line, and what its target would take."""

    words: str  # empty for the line as it is
    label: str


def _taken(outcome: Outcome) -> int | None:
    amounts = (event.damage_taken() for event in outcome.events if isinstance(event, ThingEvent))
    return next((amount for amount in amounts if amount is not None), None)


def alternatives(line: str, outcome: Outcome, run: Callable[[str], Outcome]) -> list[Alternative]:
    """List the line as it is, then each reading that differs. With dice, each is for the highest roll."""
    base = _taken(outcome)
    if base is None:
        return []
    taken = {"": base}
    met = set()
    found = []
    for reading in outcome.readings[:_MOST]:
        try:
            amount = _taken(run(f"{line} {reading.words}"))
        except Refusal:
            continue
        if amount is None:
            continue
        taken[reading.words] = amount
        likeness = (reading.group or reading.words, amount)
        if amount != taken.get(reading.beside, base) and likeness not in met:
            met.add(likeness)
            figure = f"{amount - base:+}" if reading.is_change else str(amount)
            found.append(Alternative(reading.words, f"{reading.name} {figure}"))
    if not found:
        return []
    return [Alternative("", f"at most {base}" if outcome.throws else str(base)), *found]
