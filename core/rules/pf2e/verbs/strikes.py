"""The verbs that roll a stat block's Strikes and abilities."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from dented.core import turns
from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.parameter import Parameter, Surroundings, declared, group
from dented.core.commands.parameters.durations import Duration, timed
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import Victim, named, targets, targets_with_saves
from dented.core.commands.parameters.values import Check
from dented.core.commands.targets import handle, matching, resolve
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.conditions.modifiers import Reason
from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.errors import Ambiguous, Incomplete, Refusal, Unknown
from dented.core.events.turns import ConditionSet, DurationRolled
from dented.core.option_types import number
from dented.core.rules.pf2e import stat_block
from dented.core.rules.pf2e.hit_text import parse_strike
from dented.core.rules.pf2e.model import Ability, Pf2eThing
from dented.core.rules.pf2e.stat_block import ReadyStrike
from dented.core.rules.pf2e.stat_block_events import AbilityUsed, AboutToStrike
from dented.core.rules.pf2e.verbs import resolving
from dented.core.rules.pf2e.verbs.checks import BasicSave
from dented.core.rules.pf2e.verbs.hit_syntax import (
    Circumstances,
    Context,
    GearOptions,
    TypedDamage,
    attack_options,
    gear_options,
    typed_damage,
)
from dented.core.state.records import Condition, ConditionRule, replace
from dented.core.text import cited, listed, normalize, shorten, word_starts

_PENALTY_EACH = 5  # the multiple attack penalty
_AGILE_PENALTY_EACH = 4
_MOST_PENALTIES = 2


class Choice(NamedTuple):
    """A thing, and which of its Strikes or abilities is meant."""

    thing: Pf2eThing
    position: int


def _strike_names(thing: Pf2eThing) -> list[str]:
    return [parse_strike(text).name for text in thing.strikes]


def _usable(thing: Pf2eThing) -> list[Ability]:
    return [each for each in (*thing.abilities, *thing.spells) if each.damage or each.recharge]


class _Listed(NamedTuple):
    position: int
    name: str


def _fitting(names: Sequence[str], typed: str) -> list[int]:
    """Give the positions of the names that a word matches. Of several with that whole name, the first."""
    found = matching(typed, [_Listed(*pair) for pair in enumerate(names)])
    is_whole = bool(found) and normalize(found[0].name) == normalize(typed)
    return [each.position for each in (found[:1] if is_whole else found)]


class Chosen(Parameter[Any]):
    """`WHO.NAME`. In a combat, WHO can be left out for whoever has the turn."""

    names_things = True

    def __init__(self, noun: str, usage: str) -> None:
        self.noun = noun
        self.usage = usage

    def _names(self, thing: Pf2eThing) -> list[str]:
        if self.noun == "Strike":
            return _strike_names(thing)
        return [ability.name for ability in _usable(thing)]

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        actor = turns.current(surroundings.world)
        return map(handle, self._names(actor)) if isinstance(actor, Pf2eThing) else ()

    def after_dot(self, thing: Any) -> Sequence[str]:
        return self._names(thing)

    def read(self, args: Args, context: parameter.Context, later: Sequence[Parameter[Any]]) -> Any:
        actor = cast(Pf2eThing | None, turns.current(context.world))
        if actor and (implied := self._actors(args, context, actor, has_target=bool(later))):
            return implied
        word = args.take(f"who, or who.name for a {self.noun}")
        typed = ""
        if "." in word.bare and not context.world.named(word.text):
            dot = word.bare.rindex(".")
            typed = word.text[dot + 1 :]
            word = Word(
                word.text[:dot], word.bare[:dot], word.start, args.line.rindex(".", word.start, word.end)
            )
        found = named(args, context, word, {})
        if len(found) > 1:
            raise Refusal(f"{cited(word.text)} names several things. Each acts by itself.", word=word.text)
        return self._choose(cast(Pf2eThing, found[0].thing), typed)

    def _actors(
        self, args: Args, context: parameter.Context, actor: Pf2eThing, *, has_target: bool
    ) -> Choice | None:
        """Read a line that leaves out WHO: it gives a NAME of the actor's, or just a target, or nothing."""
        names = self._names(actor)
        if not names:
            return None
        if not args.words:
            return self._choose(actor, "")
        word = args.words[0]
        things: list[Any] = []
        with suppress(Refusal):
            things = resolve(context.world, word.split(".")[0])
        is_whole_name = normalize(word.text) in map(normalize, names)
        if "." not in word.bare and _fitting(names, word.text) and (is_whole_name or not things):
            return self._choose(actor, args.words.pop(0).text)
        if len(args.words) == 1 and has_target and things and not self._names(things[0]):
            return self._choose(actor, "")
        return None

    def _choose(self, thing: Pf2eThing, typed: str) -> Choice:
        names = self._names(thing)
        if not names and self.noun == "Strike":
            raise Refusal(f"{thing.name} has no Strikes. Give it strikes= with 'set', or use 'attack'.")
        if not names:
            raise Refusal(f"{thing.name} has no ability with damage or a recharge. Use 'hit' or 'check'.")
        if not typed and len(names) > 1 and self.noun != "Strike":
            raise Incomplete(
                f"Say which, after a dot. {thing.name} has {listed(names, 'and')}.", choices=names
            )
        found = _fitting(names, typed) if typed else [0]
        if not found:
            reason = f"{thing.name} has no {self.noun} {cited(typed)} to roll. It has {listed(names, 'and')}."
            raise Unknown(reason, word=typed, choices=names)
        if len(found) > 1:
            choices = [names[index] for index in found]
            raise Ambiguous(
                f"{cited(typed)} could be {listed(choices)}. Say which.", word=typed, choices=choices
            )
        return Choice(thing, found[0])


def _check_can_act(context: Context, thing: Pf2eThing) -> None:
    if thing.state not in ("up", "intact"):
        context.forbid(f"{thing.name} is {thing.state}.")
    if thing.condition("disabled"):
        context.forbid(f"{thing.name} is disabled.")


def _check_weapon(context: Context, thing: Pf2eThing, strike_name: str) -> None:
    """Forbid a Strike whose weapon is broken, unless it has another of that name."""
    plain = normalize(strike_name)
    weapons = [
        item for item in context.world.gear(thing) if plain in (normalize(item.name), *word_starts(item.name))
    ]
    if weapons and all(item.state != "intact" for item in weapons):
        context.forbid(f"{context.world.label(weapons[0])} is {weapons[0].state}.")


def _count_attack(context: Context, thing: Pf2eThing) -> int:
    """Give how many Strikes a thing has made on its own turn, and count one more."""
    world = context.world
    slot = thing.slot(world.scene_id)
    if slot is None or world.scene.turn != thing.id:
        return 0
    world.put(thing.with_slot(replace(slot, attacks=slot.attacks + 1)))
    return min(slot.attacks, _MOST_PENALTIES)


def ready(context: Context, choice: Choice, penalties: int = 0) -> ReadyStrike:
    """Give a Strike as it stands, after some multiple attack penalties."""
    chosen, reasons = stat_block.strikes(context.world, choice.thing)[choice.position]
    penalty = penalties * (_AGILE_PENALTY_EACH if "agile" in chosen.traits else _PENALTY_EACH)
    if "no-map" in chosen.traits:
        penalty = 0
    if penalty:
        reasons = [*reasons, Reason(-penalty, "multiple attacks")]
    return ReadyStrike(chosen._replace(bonus=chosen.bonus - penalty), reasons)


@verb("strike", "Damage", "Roll a stat block's Strike, and its damage", "strike wolf.jaws ilse")
def strike(
    context: Context,
    choice: Choice = declared(Chosen("Strike", "WHO[.NAME]")),
    things: list[Pf2eThing] = targets(),
    more: TypedDamage = typed_damage(is_optional=True),
    map: int | None = option(number(0, _MOST_PENALTIES), "How many multiple attack penalties it takes", None),
    nonlethal: bool = flag("Knocks out at 0 HP, and does nothing to objects"),
    gear: GearOptions = group(gear_options),
    circumstances: Circumstances = group(attack_options),
) -> None:
    attacker = choice.thing
    if context.used_selection and [attacker] == things:
        raise Incomplete(f"Name whom {attacker.name} strikes, or select that row first.")
    _check_can_act(context, attacker)
    earlier = _count_attack(context, attacker)
    chosen, reasons = ready(context, choice, earlier if map is None else map)
    _check_weapon(context, attacker, chosen.name)
    if context.dice.policy.extreme:
        others = tuple(name for name in _strike_names(attacker) if name != chosen.name)
        context.emit(AboutToStrike(context.subject(attacker), chosen.name, chosen.bonus, others))
    options = replace(
        chosen.hit.options,
        nonlethal=nonlethal or chosen.hit.options.nonlethal,
        traits=tuple(dict.fromkeys((*chosen.hit.options.traits, *more.traits))),
    )
    if "magical" in more.traits:
        options = replace(options, traits=tuple(trait for trait in options.traits if trait != "nonmagical"))
    hit = gear.added_to(replace(chosen.hit, amounts=(*chosen.hit.amounts, *more.amounts), options=options))
    making = resolving.Attack(
        Check(chosen.bonus, True), circumstances, attacker, chosen.name, reasons, chosen.riders
    )
    resolving.attack(context, [context.world[thing.id] for thing in things], hit, making)


@verb("use", "Damage", "Use an ability or a spell with damage, such as a breath", "use dragon.breath party")
def use(
    context: Context,
    choice: Choice = declared(Chosen("ability", "WHO.ABILITY")),
    victims: list[Victim[Pf2eThing]] = targets_with_saves(),
) -> None:
    user = choice.thing
    ability = _usable(user)[choice.position]
    if ability.damage and context.used_selection and [user] == [victim.thing for victim in victims]:
        raise Incomplete(f"Name the targets of {ability.name}, or mark their rows first.")
    _check_can_act(context, user)
    recharging = f"{shorten(ability.name.lower(), 100)} recharging"
    if waiting := user.condition(recharging):
        context.forbid(f"{user.name} has {waiting}.")
    context.emit(AbilityUsed(context.subject(user), ability.name))
    if ability.damage:
        dc = stat_block.dc_of(context.world, user, ability)
        save = BasicSave(ability.save, dc) if ability.save and dc is not None else None
        hit = stat_block.damage_of(user, ability)
        is_area = bool(save) or len(victims) > 1
        resolving.deal(context, victims, replace(hit, options=replace(hit.options, is_area=is_area)), save)
    if ability.recharge and not context.world[user.id].is_out:
        _start_recharge(context, context.world[user.id], ability, recharging)


def _start_recharge(context: Context, user: Pf2eThing, ability: Ability, name: str) -> None:
    """Keep an ability from being used for as many of its user's next turns as the dice say."""
    rolled = context.dice.total(
        notation.parse(ability.recharge), "recharge", "Rounds to recharge", thing=user.id
    )
    if rolled.rolls:
        context.emit(DurationRolled(rolled, "rounds"))
    condition = Condition(name, rule=ConditionRule(ending=f"{ability.name} has recharged"))
    condition = timed(
        context, condition, Duration(Dice(flat=max(0, rolled.total) + 1), "rounds", user, None), 0
    )
    context.emit(ConditionSet(context.update(user.with_condition(condition)), replace(condition, rule=None)))
