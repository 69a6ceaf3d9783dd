"""A Pathfinder thing as keys again, for `save` and the editor."""

from dented.core.option_types import Keys
from dented.core.rules.pf2e import defenses, stat_block_keys, statistics
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.state.records import replace


def template(thing: Pf2eThing) -> Keys:
    """Give the keys that would add this thing again, undamaged."""
    keys = stat_block_keys.template(thing)
    if thing.adjusted:
        max_hp = max(1, thing.max_hp - thing.adjusted.hp) if thing.max_hp else 0
        thing = replace(thing, level=thing.level - thing.adjusted.level, max_hp=max_hp)
    if thing.hardness or not thing.is_creature:
        keys["hardness"] = thing.hardness
    if thing.max_hp or thing.hpless:
        keys["hp"] = thing.max_hp + thing.drained_hp or "none"
    if thing.max_hp and not thing.is_creature:
        keys["bt"] = "none" if thing.bt is None else thing.bt
    keys |= {name: value for name, value in statistics.recorded(thing).items() if value is not None}
    if thing.broken_ac is not None:
        keys["broken_ac"] = thing.broken_ac
    optional = {
        "level": thing.level,
        "bonus": thing.bonus,
        "category": thing.category,
        "conscious": thing.conscious,
        "construct": thing.construct,
        "buckler": thing.buckler,
        "spell": thing.spell,
        "rank": thing.rank,
        "traits": list(thing.traits),
        "not_immune": list(thing.not_immune),
        "thresholds": list(thing.thresholds),
        **_defense_keys(thing),
        **_creature_keys(thing),
    }
    keys |= {name: value for name, value in optional.items() if value and value != "none"}
    for flag in ("construct", "troop"):
        if thing.is_creature and flag in thing.traits:
            keys.setdefault(flag, False)  # or else the trait would give it
    return keys


def _defense_keys(thing: Pf2eThing) -> Keys:
    return {
        "immune": [*thing.immune, *(each.name + each.clauses for each in thing.partly_immune)],
        "weak": defenses.written(thing.weak),
        "resist": defenses.written(thing.resist),
    }


def _creature_keys(thing: Pf2eThing) -> Keys:
    return {
        "deals": list(thing.deals),
        "con": thing.con,
        "fast_healing": thing.fast_healing,
        "regeneration": defenses.written_regeneration(thing.regeneration, thing.regeneration_stopped_by),
        "diehard": thing.diehard,
        "toughness": thing.toughness,
        "troop": thing.troop,
    }


def editable(thing: Pf2eThing) -> Keys:
    """Give the keys that are worth editing, with their present values, any adjustment included."""
    keys: Keys = {"hp": thing.hp if thing.max_hp else None, "max_hp": thing.max_hp or None}
    if thing.is_creature:
        keys |= {"temp_hp": thing.temp_hp, "ac": thing.ac, "construct": thing.construct}
        if thing.construct:
            keys |= {"hardness": thing.hardness, "broken_ac": thing.broken_ac}
    else:
        keys |= {"hardness": thing.hardness, "bt": thing.bt, "ac": thing.ac, "level": thing.level}
    if thing.kind == "shield" and thing.spell:
        keys |= {"bonus": thing.bonus, "rank": thing.rank}
    elif thing.kind == "shield":
        keys |= {"bonus": thing.bonus, "rune": thing.rune or None}
    elif thing.kind == "armor":
        keys |= {"bonus": thing.bonus, "category": thing.category or None}
    keys |= {"state": thing.state, **_defense_keys(thing)}
    if thing.is_creature:
        keys.update(statistics.recorded(thing).items())
        keys |= {"level": thing.level, "traits": thing.traits, **_creature_keys(thing)}
        keys["adjust"] = thing.adjusted.name if thing.adjusted else "none"
    if thing.heightened:
        keys["rank"] = thing.rank
    if thing.adjusted:
        for name, number in adjustable(thing).items():
            keys[name] = number + thing.adjustment_bonus
    return keys


def adjustable(thing: Pf2eThing) -> dict[str, int]:
    """Give those of a thing's numbers that are stored without its adjustment, by their keys."""
    numbers = (*statistics.recorded(thing).items(), ("broken_ac", thing.broken_ac))
    return {name: number for name, number in numbers if number is not None}
