"""What one thing's history shows of a log entry."""

from functools import lru_cache

from dented.core.events.base import Sentence, ThingEvent
from dented.core.history.steps import LogEntry


@lru_cache(maxsize=32)
def lines_about(entry: LogEntry, thing_id: int) -> list[Sentence]:
    """Word what happened to a thing, without its name; or else the first event that it had a part in."""
    own = [event for event in entry.events if isinstance(event, ThingEvent) and event.subject.id == thing_id]
    if own:
        return [event.sentence_without_name() for event in own]
    for event in entry.events:
        if event.concerns(thing_id):
            return [event.sentence()]
    return [entry.events[-1].sentence()]
