"""The reply to a command, as `dented do` prints it: text for people, and the same as data."""

from msgspec import Struct
from msgspec.structs import asdict

from dented.core.commands.outcome import Outcome
from dented.core.commands.requests import ShowScene, SolveOdds
from dented.core.dice import odds
from dented.core.errors import Refusal
from dented.core.events.base import as_text
from dented.core.option_types import Keys
from dented.core.projections import odds_text, scene_report
from dented.core.session import Session
from dented.core.text import clean


def _as_data(value: object) -> object:
    """Turn events and their parts into JSON objects with every field named."""
    if isinstance(value, Struct):
        fields = {name: _as_data(field) for name, field in asdict(value).items()}
        tag = value.__struct_config__.tag
        return {"event": tag, **fields} if tag else fields
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    return value


def accepted(session: Session, outcome: Outcome, *, with_data: bool) -> Keys:
    """Make the reply to a command that ran. Raises a `Refusal` if its odds are past the work limit."""
    reply: Keys = {"ok": True}
    match outcome.request:
        case SolveOdds(question=question):
            answer = odds.solve(question, odds.Budget())
            reply |= {"text": "\n".join(odds_text.chart(question, answer)), "odds": answer}
        case ShowScene():
            reply["text"] = "\n".join(scene_report.as_text(session.game, session.world))
            if with_data:
                reply["state"] = scene_report.as_data(session.game, session.world)
        case _:
            reply["text"] = as_text(outcome.events)
            if with_data:
                reply |= {"actor": _as_data(outcome.actor), "events": _as_data(outcome.events)}
    if with_data and outcome.is_action:
        reply["action"] = session.store.log.entry(session.store.head).action
    return reply


def refused(refusal: Refusal) -> Keys:
    """Make the reply to a command that was refused."""
    fields = {
        "code": refusal.code,
        "keys": refusal.keys,
        "word": clean(refusal.word) or None,
        "suggestion": refusal.suggestion or None,
        "choices": refusal.choices,
    }
    return {"ok": False, "error": clean(str(refusal), lines=True), "refusal": fields}
