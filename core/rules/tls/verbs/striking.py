"""The verbs that roll a thing's own numbers, and the one that puts it behind cover."""

from collections.abc import Sequence
from typing import Any

from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.hittable import hittable
from dented.core.commands.parameter import Parameter, declared, group
from dented.core.commands.parameters.chosen import Choice, Chosen, check_has_target
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import named, targets
from dented.core.commands.parameters.values import CHECK, Check, value
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.events.answers import AboutToStrike
from dented.core.option_types import COUNT, Value
from dented.core.rules.helpless import helpless_by
from dented.core.rules.tls import checks, cover, strikes, supply
from dented.core.rules.tls.attack_rolls import AttackOptions
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.decisions import Advantage
from dented.core.rules.tls.fight_events import CheckRolled, CoverChanged
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.strikes import Strike
from dented.core.rules.tls.sums import Decision
from dented.core.rules.tls.verbs import equipment, resolving
from dented.core.rules.tls.verbs.hit_syntax import (
    ADVANTAGE,
    DISADVANTAGE,
    Context,
    attack_options,
    check_hit,
    hit_options,
)
from dented.core.rules.tls.vocabulary import Severity, Statistic
from dented.core.state.records import replace
from dented.core.state.world import World
from dented.core.text import cited, listed

UNARMED = flag("With no weapon, for 3 less damage")


class Weapon(Chosen[TlsThing]):
    """`WHO.WEAPON`, where any piece of gear can be the weapon."""

    noun = "weapon"
    usage = "WHO[.WEAPON]"

    def names(self, world: World[TlsThing], thing: TlsThing) -> list[str]:
        return [item.name for item in world.gear(thing)]

    def after_dot(self, world: World[Any], thing: Any) -> Sequence[str]:
        return [item.name for item in strikes.weapons(world, thing)]

    def can_act(self, world: World[TlsThing], thing: TlsThing) -> bool:
        return thing.atk is not None


def ready_strike(context: Context, choice: Choice[TlsThing], *, unarmed: bool) -> Strike:
    """Find the Strike that a line means, and forbid one that cannot be made."""
    world = context.world
    attacker = choice.thing
    if attacker.owner:
        owner = world.root(attacker).name
        raise Refusal(f"{attacker.name} is carried. Name who strikes with it, as in {owner}.{attacker.name}.")
    carried = strikes.weapons(world, attacker)
    weapon = None if choice.position is None else world.gear(attacker)[choice.position]
    if weapon and unarmed:
        raise Refusal(f"An unarmed attack has no weapon. Leave out {weapon.name}, or 'unarmed'.")
    if carried and not (weapon or unarmed):
        if choice.is_implied:
            weapon = carried[0]
        elif not attacker.is_weapon:
            names = listed((item.name for item in carried), "and")
            context.cautions.append(f"No weapon is named. {attacker.name} has {names}.")
    if attacker.atk is None:
        context.forbid(f"{attacker.name} has no attack modifier. Give it atk= with 'set', or use 'attack'.")
    if cause := helpless_by(world, attacker) or ("broken" if attacker.is_out else ""):
        context.forbid(f"{attacker.name} is {cause}, and cannot attack.")
    strike = Strike(attacker, weapon, unarmed)
    if not strike.used.is_creature:
        equipment.check_usable(context, strike.used)
    return strike


@verb(
    "strike", "Damage", "Attack with a creature's own numbers, and its weapon's", "strike guard.pistol ilse"
)
def strike(
    context: Context,
    choice: Choice[TlsThing] = declared(Weapon()),
    things: list[TlsThing] = targets(),
    unarmed: bool = UNARMED,
    blow: Blow = group(hit_options),
    options: AttackOptions = group(attack_options),
) -> None:
    world = context.world
    check_has_target(context, choice.thing, things)
    chosen = ready_strike(context, choice, unarmed=unarmed)
    things = hittable(context, things)
    check_hit(context, things, chosen.hit(world, None, blow))
    for thing in things:
        resolving.check_reach(context, thing, options)
    if context.dice.policy.extreme:
        others = tuple(item.name for item in strikes.weapons(world, chosen.attacker) if item != chosen.weapon)
        context.emit(
            AboutToStrike(context.subject(chosen.attacker), chosen.name, chosen.bonus(world), others)
        )
    if not chosen.used.failure_chance or equipment.try_out(context, chosen.used):
        making = resolving.Attack(Check(chosen.attacker.atk or 0, is_modifier=True), options, chosen)
        resolving.attack(context, things, lambda thing: chosen.hit(world, thing, blow), making)
    supply.spend(context, chosen.used.id)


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


class _Shelter(Parameter[Any]):
    usage = "THING|none"
    names_things = True
    keywords = words = ("none",)

    def claims(self, words: Sequence[Word]) -> int:
        return 1

    def read(self, args: Args, context: parameter.Context, later: Sequence[Parameter[Any]]) -> Any:
        word = args.take("a thing to go behind, or 'none'")
        if word.keyword == "none":
            return None
        found = named(args, context, word, {})
        if len(found) > 1:
            raise Refusal(f"{cited(word.text)} names several things. Name one to go behind.", word=word.text)
        return found[0].thing


@verb("cover", "Turns", "Put someone behind a thing, whose state then gives the cover", "cover guard crate")
def take_cover(
    context: Context, things: list[TlsThing] = targets("WHO"), shelter: TlsThing | None = declared(_Shelter())
) -> None:
    world = context.world
    if shelter is None:
        things = [thing for thing in things if thing.behind] or things[:1]
    elif shelter.is_creature:
        raise Refusal(f"{shelter.name} is a creature. Name an object, or add cover=partial to the attack.")
    elif shelter.cover == "none":
        context.forbid(f"{shelter.name} gives no cover. First 'set' it to cover=full or cover=partial.")
    for thing in things:
        if thing.owner:
            raise Refusal(f"{world.label(thing)} has whatever cover its owner has. Name the owner.")
        if shelter is None and not thing.behind:
            raise Refusal(f"{thing.name} is not behind anything.")
        if thing == shelter:
            raise Refusal(f"{thing.name} cannot go behind itself.")
        after = (
            replace(thing, behind=shelter.id, shelter=shelter.cover_now) if shelter else cover.exposed(thing)
        )
        context.emit(CoverChanged(context.update(after), after.shelter, shelter.name if shelter else ""))
