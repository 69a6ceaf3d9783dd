"""Strikes and abilities as they stand, with conditions and the elite or weak adjustment counted in."""

from typing import NamedTuple

from dented.core.conditions.modifiers import Reason
from dented.core.option_types import Keys
from dented.core.rules.interface import Action, Detail
from dented.core.rules.pf2e import statistics
from dented.core.rules.pf2e.hit_text import Strike, parse_damage, parse_strike
from dented.core.rules.pf2e.hits import Hit
from dented.core.rules.pf2e.model import Ability, Pf2eThing
from dented.core.rules.pf2e.vocabulary import STATISTIC_NAMES, WEAPON_TYPES
from dented.core.state.records import replace
from dented.core.state.world import World
from dented.core.text import normalize, shorten

MOST_PENALTIES = 2
_PENALTY_EACH = 5  # the multiple attack penalty
_AGILE_PENALTY_EACH = 4


class ReadyStrike(NamedTuple):
    """A Strike whose bonus and damage include every modifier."""

    strike: Strike
    reasons: list[Reason]  # for its bonus


def _with_bonus(hit: Hit, bonus: int) -> Hit:
    """Add to the first amount that is neither splash nor persistent."""
    for index, amount in enumerate(hit.amounts):
        if bonus and not amount.category:
            flat = amount.dice.flat + bonus
            dice = replace(amount.dice, flat=flat if amount.dice.pools else max(1, flat))
            return replace(
                hit, amounts=(*hit.amounts[:index], replace(amount, dice=dice), *hit.amounts[index + 1 :])
            )
    return hit


def strikes(world: World[Pf2eThing], thing: Pf2eThing) -> list[ReadyStrike]:
    """List a thing's Strikes."""
    found = []
    for strike in map(parse_strike, thing.strikes):
        is_ranged = "ranged" in strike.traits
        is_dexterous = is_ranged or "finesse" in strike.traits
        reasons = statistics.reasons(world, thing, "dexterity-attack" if is_dexterous else "strength-attack")
        to_damage = statistics.total(world, thing, "damage" if is_ranged else "melee-damage")
        bonus = strike.bonus + sum(reason.amount for reason in reasons)
        found.append(
            ReadyStrike(replace(strike, bonus=bonus, hit=_with_bonus(strike.hit, to_damage)), reasons)
        )
    return found


def after_penalties(ready: ReadyStrike, count: int) -> ReadyStrike:
    """Give a Strike as it is after some earlier attacks in the same turn."""
    strike, reasons = ready
    penalty = min(count, MOST_PENALTIES) * (
        _AGILE_PENALTY_EACH if "agile" in strike.traits else _PENALTY_EACH
    )
    if not penalty or "no-map" in strike.traits:
        return ready
    return ReadyStrike(
        replace(strike, bonus=strike.bonus - penalty), [*reasons, Reason(-penalty, "multiple attacks")]
    )


def usable(thing: Pf2eThing) -> list[Ability]:
    """List the abilities and spells that `use` rolls."""
    return [each for each in (*thing.abilities, *thing.spells) if each.damage or each.recharge]


def recharging(ability: Ability) -> str:
    """Name the condition that keeps an ability from being used again."""
    return f"{shorten(ability.name.lower(), 100)} recharging"


def dc_of(world: World[Pf2eThing], thing: Pf2eThing, ability: Ability) -> int | None:
    """Give an ability's or a spell's DC."""
    if ability.dc is None:
        return None
    return ability.dc + statistics.total(world, thing, "spell-dc" if ability in thing.spells else "dc")


def damage_of(thing: Pf2eThing, ability: Ability) -> Hit:
    """Give an ability's or a spell's damage. An adjustment counts twice for one of limited use."""
    hit = parse_damage(ability.damage)
    if ability in thing.spells and "spell" not in hit.options.traits:
        hit = replace(hit, options=replace(hit.options, traits=(*hit.options.traits, "spell")))
    bonus = thing.adjustment_bonus
    return _with_bonus(hit, 2 * bonus if ability.limited or ability.recharge else bonus)


def damage_text(hit: Hit, *, is_short: bool = False) -> str:
    """Write a hit's amounts. A short one has B, P and S for the weapon types."""
    amounts = []
    for each in hit.amounts:
        kind = each.type[0].upper() if is_short and each.type in WEAPON_TYPES else each.type
        amounts.append(" ".join(filter(None, (str(each.dice), each.category, kind))))
    return " + ".join(amounts)


def _strike_line(strike: Strike) -> str:
    hit = strike.hit
    has_range = any(trait.startswith(("range-", "thrown-")) for trait in strike.traits)
    traits = [
        trait.replace("-increment", "").replace("-", " ")
        for trait in strike.traits
        if not (trait == "ranged" and has_range)
    ]
    traits += [f"{name} {dice}" for name, dice in (("deadly", hit.deadly), ("fatal", hit.fatal)) if dice]
    if hit.rend:
        traits.append("harms gear")
    parts = [f"{strike.name} {strike.bonus:+}", damage_text(hit)]
    if traits:
        parts.append(f"({', '.join(traits)})")
    if strike.riders:
        parts.append(f"plus {', '.join(strike.riders)}")
    return " ".join(filter(None, parts))


def _numbers(world: World[Pf2eThing], thing: Pf2eThing, ability: Ability) -> str:
    facts = [ability.cost]
    if ability.damage:
        facts.append(damage_text(damage_of(thing, ability)))
    if (dc := dc_of(world, thing, ability)) is not None:
        facts.append(f"DC {dc} basic {STATISTIC_NAMES[ability.save]}" if ability.save else f"DC {dc}")
    return ", ".join(filter(None, facts))


def _heading(world: World[Pf2eThing], thing: Pf2eThing, ability: Ability) -> str:
    numbers = _numbers(world, thing, ability)
    return f"{ability.name} ({numbers})" if numbers else ability.name


def _word(names: list[str], position: int) -> str:
    """Give the word for one of several names: its own, or its place if an earlier one has the same."""
    word = normalize(names[position])
    is_first = word.isalnum() and not word.isdecimal() and word not in map(normalize, names[:position])
    return word if is_first else str(position + 1)


def actions(world: World[Pf2eThing], thing: Pf2eThing) -> list[Action]:
    """List its Strikes with the next one's penalty, what `use` can roll, and its other active abilities."""
    slot = thing.slot(world.scene_id)
    made = slot.attacks if slot and world.scene.turn == thing.id else 0
    ready = [after_penalties(each, made).strike for each in strikes(world, thing)]
    names = [each.name for each in ready]
    found = [
        Action(
            each.name,
            f"{each.bonus:+} {damage_text(each.hit, is_short=True)}".strip(),
            "strike",
            _word(names, position),
        )
        for position, each in enumerate(ready)
    ]
    rolled = usable(thing)
    names = [each.name for each in rolled]
    for position, each in enumerate(rolled):
        if not thing.condition(recharging(each)):
            found.append(
                Action(each.name, f"({_numbers(world, thing, each)})", "use", _word(names, position))
            )
    return found + [
        Action(_heading(world, thing, each)) for each in thing.abilities if each.cost and each not in rolled
    ]


def summary(world: World[Pf2eThing], thing: Pf2eThing) -> list[Detail]:
    """List the rows of the detail panel: each Strike, and abilities and spells by name."""
    return [
        Detail("Strikes", "\n".join(_strike_line(each.strike) for each in strikes(world, thing))),
        Detail("Can", ", ".join(_heading(world, thing, each) for each in thing.abilities)),
        Detail("Spells", ", ".join(spell.name for spell in thing.spells)),
    ]


def texts(world: World[Pf2eThing], thing: Pf2eThing) -> list[Detail]:
    """List each ability and spell, with its whole text."""
    return [Detail(_heading(world, thing, each), each.text) for each in (*thing.abilities, *thing.spells)]


def as_json(world: World[Pf2eThing], thing: Pf2eThing) -> Keys:
    """Give a stat block for `show --json`."""

    def as_it_stands(ability: Ability) -> Keys:
        damage = damage_text(damage_of(thing, ability)) if ability.damage else None
        return ability.as_keys() | {"dc": dc_of(world, thing, ability), "damage": damage}

    return {
        "strikes": [
            {"name": each.name, "bonus": each.bonus, "damage": damage_text(each.hit), "traits": each.traits}
            for each, _ in strikes(world, thing)
        ],
        "abilities": list(map(as_it_stands, thing.abilities)),
        "spells": list(map(as_it_stands, thing.spells)),
    }
