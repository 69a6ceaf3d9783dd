"""The verb that makes a check."""

from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import CHECK, Check, value
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, Value
from dented.core.rules.tls import checks
from dented.core.rules.tls.decisions import Advantage
from dented.core.rules.tls.fight_events import CheckRolled
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.sums import Decision
from dented.core.rules.tls.verbs.hit_syntax import (
    ADVANTAGE,
    DISADVANTAGE,
    Context,
)
from dented.core.rules.tls.vocabulary import Severity, Statistic
from dented.core.text import cited

_OWN_MODIFIERS: dict[str, Statistic] = {"fort": "fort", "atk": "attack"}


def _read_modifier(raw: object) -> str | Check:
    word = str(raw).lower()
    if word in _OWN_MODIFIERS:
        return word
    if word[:1].isalpha():
        raise Refusal(f"{cited(raw)} is not on record. Give fort, atk or a modifier such as +2.", word=word)
    return CHECK.read(raw)


_MODIFIER = Value(_read_modifier, {}, tuple(_OWN_MODIFIERS))


@verb("check", "Questions", "Make a decision roll against a target, and log it", "check ilse fort target=8")
def check(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    typed: str | Check = value("fort|+N", "fort, or a modifier such as +2", _MODIFIER),
    target: int | None = option(COUNT, "The roll that succeeds", None, "[target=N]"),
    adv: Severity | None = ADVANTAGE,
    dis: Severity | None = DISADVANTAGE,
) -> None:
    advantage = Advantage((adv,), (dis,))
    name = typed.upper() if isinstance(typed, str) else ""
    for thing in things:
        if thing.is_out:
            context.forbid(f"{context.world.label(thing)} is {thing.state}.")
        if isinstance(typed, Check) and not typed.is_modifier:
            result = Decision(typed.number)
        elif isinstance(typed, Check):
            result = checks.roll(context, thing, "check", typed.number, advantage, "check")
        elif (modifier := getattr(thing, typed)) is not None:
            result = checks.roll(context, thing, _OWN_MODIFIERS[typed], modifier, advantage, f"{name} check")
        else:
            reason = f"{thing.name} has no {name} on record. Give it {typed}= with 'set', or type a modifier."
            raise Refusal(reason, keys=[typed])
        context.emit(CheckRolled(context.subject(thing), name, result, target))
