"""The verbs that roll a stat block's Strikes and abilities."""

from dented.core.commands.parameter import declared, group
from dented.core.commands.parameters.chosen import Choice, Chosen, check_has_target
from dented.core.commands.parameters.durations import Duration, timed
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import Victim, targets, targets_with_saves
from dented.core.commands.parameters.values import Check
from dented.core.commands.verb import verb
from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.errors import Incomplete, Refusal
from dented.core.events.answers import AboutToStrike
from dented.core.option_types import number
from dented.core.rules.pf2e import stat_block
from dented.core.rules.pf2e.acting import check_can_act, check_may_use
from dented.core.rules.pf2e.hit_text import parse_strike
from dented.core.rules.pf2e.model import Ability, Pf2eThing
from dented.core.rules.pf2e.stat_block import ReadyStrike
from dented.core.rules.pf2e.stat_block_events import AbilityUsed, Recharging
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
from dented.core.state.world import World
from dented.core.text import listed, normalize, word_starts


def _strike_names(thing: Pf2eThing) -> list[str]:
    return [parse_strike(text).name for text in thing.strikes]


class ChosenStrike(Chosen[Pf2eThing]):
    """`WHO.NAME` for a Strike. With no name it is the first."""

    noun = "Strike"
    usage = "WHO[.NAME]"

    def names(self, world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
        return _strike_names(thing)

    def check(self, choice: Choice[Pf2eThing], names: list[str]) -> None:
        if not names:
            raise Refusal(
                f"{choice.thing.name} has no Strikes. Give it strikes= with 'set', or use 'attack'."
            )


class _Ability(Chosen[Pf2eThing]):
    noun = "ability"
    usage = "WHO.ABILITY"

    def names(self, world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
        return [ability.name for ability in stat_block.usable(thing)]

    def check(self, choice: Choice[Pf2eThing], names: list[str]) -> None:
        name = choice.thing.name
        if not names:
            raise Refusal(f"{name} has no ability with damage or a recharge. Use 'hit' or 'check'.")
        if choice.position is None and len(names) > 1:
            raise Incomplete(f"Say which, after a dot. {name} has {listed(names, 'and')}.", choices=names)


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
    return slot.attacks


def ready(context: Context, choice: Choice[Pf2eThing], penalties: int = 0) -> ReadyStrike:
    """Give a Strike as it stands, after some multiple attack penalties."""
    chosen = stat_block.strikes(context.world, choice.thing)[choice.position or 0]
    return stat_block.after_penalties(chosen, penalties)


@verb("strike", "Damage", "Roll a stat block's Strike, and its damage", "strike wolf.jaws ilse")
def strike(
    context: Context,
    choice: Choice[Pf2eThing] = declared(ChosenStrike()),
    things: list[Pf2eThing] = targets(),
    more: TypedDamage = typed_damage(is_optional=True),
    map: int | None = option(
        number(0, stat_block.MOST_PENALTIES), "How many multiple attack penalties it takes", None
    ),
    nonlethal: bool = flag("Knocks out at 0 HP, and does nothing to objects"),
    gear: GearOptions = group(gear_options),
    circumstances: Circumstances = group(attack_options),
) -> None:
    attacker = choice.thing
    check_has_target(context, attacker, things)
    check_can_act(context, attacker)
    check_may_use(context, attacker, "attacks")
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
    choice: Choice[Pf2eThing] = declared(_Ability()),
    victims: list[Victim[Pf2eThing]] = targets_with_saves(),
) -> None:
    user = choice.thing
    ability = stat_block.usable(user)[choice.position or 0]
    if ability.damage and context.used_selection and [user] == [victim.thing for victim in victims]:
        raise Incomplete(f"Name the targets of {ability.name}, or mark their rows first.")
    check_can_act(context, user)
    if ability.cost.lower() == "reaction":
        check_may_use(context, user, "reactions")
    recharging = stat_block.recharging(ability)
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
    condition = Condition(name, rule=ConditionRule(ending=f"{ability.name} has recharged"))
    condition = timed(context, condition, Duration(Dice(flat=max(0, rolled.total) + 1), "rounds", user, None))
    context.emit(Recharging(context.update(user.with_condition(condition)), ability.name, rolled))
