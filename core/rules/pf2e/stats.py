"""Turns keys into a Pathfinder thing's numbers, and back. See `interface.Stats`."""

from collections.abc import Sequence

from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.dice.notation import PATTERN
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.pf2e import defenses, hit_points, key_values, materials, options, stat_block_keys
from dented.core.rules.pf2e.model import SEGMENTS, Pf2eThing
from dented.core.rules.pf2e.vocabulary import State
from dented.core.state.records import Condition, replace
from dented.core.state.world import World
from dented.core.text import listed

template = key_values.template
editable = key_values.editable

# These keys go straight into the fields of the same names.
_COPIED_KEYS = (
    *("hardness", "temp_hp", "ac", "level", "bonus", "broken_ac"),
    *("conscious", "construct", "buckler", "spell"),
    *("fort", "ref", "will", "perception", "con", "fast_healing", "diehard", "toughness", "troop"),
)
_MATERIAL_KEYS = {"material", "grade", "form"}


def configure(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> Pf2eThing:
    """Apply keys to a thing. A new one's numbers leave out any adjustment, and `set`'s include it."""
    adjustment = keys.get("adjust")
    if not new:
        if adjustment:
            thing = stat_block_keys.with_adjustment(thing, adjustment, catalogue)
        return _less_adjustment(_configure(thing, keys, catalogue, new=False), keys)

    if thing.adjusted:
        adjustment = adjustment or thing.adjusted.name
        thing = stat_block_keys.with_adjustment(thing, "none", catalogue)
    thing = _configure(thing, keys, catalogue, new=True)
    return stat_block_keys.with_adjustment(thing, adjustment, catalogue) if adjustment else thing


def _less_adjustment(thing: Pf2eThing, keys: Keys) -> Pf2eThing:
    """Take the adjustment off each statistic that was just set, since it is added whenever one is read."""
    if not thing.adjusted:
        return thing
    stored: Keys = {}
    for name, typed in key_values.adjustable(thing).items():
        if name not in keys:
            continue
        number = typed - thing.adjusted.numbers
        try:
            stored[name] = options.KEYS[name].value.read(number)
        except Refusal:
            raise Refusal(
                f"{thing.name} is {thing.adjusted.name}, so {name}={typed} would be {number} without that, "
                "which is out of range.",
                keys=[name, "adjust"],
            ) from None
    return replace(thing, **stored)


def _configure(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> Pf2eThing:
    """Apply every key but `adjust`. A wall's rank goes on last, over the numbers without it."""
    thing = _configure_numbers(stat_block_keys.configure(thing, keys, catalogue), keys, catalogue, new=new)
    if "rank" in keys and thing.heightened:
        thing = stat_block_keys.with_rank(thing, keys["rank"])
    return thing


def _configure_numbers(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> Pf2eThing:
    """Apply the keys of damage. A rune goes on last, over the numbers that the shield has without it."""
    before = thing
    rune = keys.get("rune", thing.rune)
    changes_material = not _MATERIAL_KEYS.isdisjoint(keys)
    renews_rune = new or changes_material or "rune" in keys
    if renews_rune:
        thing = materials.without_rune(thing)
    thing = replace(thing, **{name: keys[name] for name in _COPIED_KEYS if name in keys})
    if changes_material:
        thing = materials.made_of(thing, keys, catalogue)
        thing = replace(thing, hardness=keys.get("hardness", thing.hardness))
    if "material" in keys:
        thing = materials.without_defenses_of(thing, before.material, catalogue)
    thing = _with_traits(_with_defenses(thing, keys), keys, catalogue)
    if "material" in keys:
        thing = materials.with_its_defenses(thing, catalogue)
    thing = _with_table_rows(thing, keys, catalogue)
    thing = _with_limits(thing, keys, new=new)
    if renews_rune and rune not in ("", "none"):
        thing = materials.with_rune(thing, rune, catalogue)
    if thing.bt is not None and thing.bt > thing.max_hp:
        raise Refusal(
            f"BT {thing.bt} is above max HP {thing.max_hp}. Give a lower bt=, or bt=none.",
            keys=["bt", "hp", "max_hp", "material"],
        )
    if new and "max_hp" not in keys:
        return replace(thing, hp=thing.max_hp)

    hp = _current_hp(before, thing, keys, new=new, keeps_damage=renews_rune)
    thing = replace(thing, hp=min(hp, thing.max_hp))
    if thing.is_creature and thing.max_hp and ("hp" in keys or thing.hp != before.hp):
        thing = _revived_or_dropped(thing)
    if not {"hp", "max_hp", "troop", "thresholds", "traits"}.isdisjoint(keys):
        thing = hit_points.with_segments_lost(replace(thing, lost_segments=0))
    if "level" in keys:
        thing = hit_points.with_drain(thing)
    if "state" not in keys:
        return thing
    if thing.is_creature:
        return _creature_in_state(thing, keys["state"])
    return _object_in_state(thing, keys["state"])


def _current_hp(before: Pf2eThing, thing: Pf2eThing, keys: Keys, *, new: bool, keeps_damage: bool) -> int:
    hp: int | None = keys.get("hp")
    if hp is not None:
        if hp > thing.max_hp:
            raise Refusal(
                f"{thing.name} has at most {thing.max_hp} HP. Raise that too, with max_hp={hp}.",
                keys=["hp", "max_hp"],
            )
        return hp
    if new or not before.max_hp:
        return thing.max_hp
    if keeps_damage and before.hp:
        return max(1, thing.max_hp - (before.max_hp - before.hp))
    return before.hp


def _with_limits(thing: Pf2eThing, keys: Keys, *, new: bool) -> Pf2eThing:
    """Apply max HP and BT."""
    hp_is_limit = "hp" in keys and (new or not thing.max_hp or keys["hp"] is None)
    if "max_hp" in keys or hp_is_limit:
        max_hp = keys.get("max_hp", keys.get("hp"))
        if max_hp == 0:
            raise Refusal(
                "HP starts at 1 or more. For a thing that cannot be damaged, write hp=none.", keys=["hp"]
            )
        if new or not thing.max_hp or not max_hp:
            thing = replace(thing, bt=max_hp // 2 if max_hp and not thing.is_creature else None)
        thing = replace(thing, max_hp=max_hp or 0, hpless=not max_hp and not thing.is_creature)
    return replace(thing, bt=keys.get("bt", thing.bt))


def _with_defenses(thing: Pf2eThing, keys: Keys) -> Pf2eThing:
    if "immune" in keys:
        whole, partly = defenses.parse_immunities(keys["immune"])
        thing = replace(thing, immune=whole, partly_immune=partly)
    if "not_immune" in keys:
        thing = replace(thing, not_immune=tuple(keys["not_immune"]))
    if "weak" in keys:
        thing = replace(thing, weak=defenses.parse_valued(keys["weak"]))
    if "resist" in keys:
        thing = replace(thing, resist=defenses.parse_valued(keys["resist"]))
    if "regeneration" in keys:
        text = keys["regeneration"]
        amount, stopped_by = (0, ()) if text == "none" else defenses.parse_regeneration(text)
        thing = replace(thing, regeneration=amount, regeneration_stopped_by=stopped_by)
    return thing


def _with_traits(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Apply its traits with all that follows from them, its usual blow, and a troop's thresholds."""
    if "traits" in keys:
        traits = tuple(keys["traits"])
        rows = (_trait_row(trait, catalogue) for trait in traits if thing.is_creature)
        implied = dict.fromkeys(name for row in rows if row for name in row.keys["value"])
        thing = replace(thing, traits=traits, trait_immune=tuple(implied))
        if thing.is_creature and "construct" in traits and "construct" not in keys:
            thing = replace(thing, construct=True)
        if thing.is_creature and "troop" in traits and "troop" not in keys:
            thing = replace(thing, troop=True)
    if "deals" in keys:
        thing = replace(thing, deals=tuple(keys["deals"]))
    if "thresholds" in keys:
        if len(keys["thresholds"]) >= SEGMENTS:
            raise Refusal(
                f"A troop has {SEGMENTS} segments, so it has fewer thresholds.", keys=["thresholds"]
            )
        thing = replace(thing, thresholds=tuple(sorted(keys["thresholds"], reverse=True)))
    return thing


def _trait_row(trait: str, catalogue: ScopedCatalogue) -> Entry | None:
    """Find what a trait gives. For a pack's entry, no other pack has a say."""
    if not catalogue.pack:
        return catalogue.get(("traits",), trait)
    own = catalogue.get(("traits",), f"{catalogue.pack}:{trait}")
    return own or catalogue.get(("traits",), f"pf2e:{trait}")


def _with_table_rows(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Apply the keys that name a row of a pack's table: armor category and spell rank."""
    if "category" in keys:
        row = catalogue.need("armor", keys["category"], "armor category", key="category")
        thing = replace(thing, category=row.id, broken_penalty=row.keys["value"])
    if "rank" in keys and not thing.heightened:
        if not thing.spell:
            raise Refusal(
                f"rank= is for a shield or wall spell, and {thing.name} is not one.", keys=["rank", "spell"]
            )
        thing = replace(thing, rank=keys["rank"])
        if "hardness" not in keys:
            row = catalogue.need("spell", keys["rank"], "spell rank", key="rank")
            thing = replace(thing, hardness=row.keys["value"])
    return thing


def _revived_or_dropped(creature: Pf2eThing) -> Pf2eThing:
    """Make a creature's state agree with HP that were set by hand."""
    if creature.hp:
        creature = creature.without_conditions("dying", "unconscious")
        return replace(creature, dead=False, cracked=creature.cracked and creature.hp < creature.max_hp)
    if creature.dead or creature.condition("dying"):
        return creature
    return hit_points.drop_to_zero(creature)


def _creature_in_state(thing: Pf2eThing, state: State) -> Pf2eThing:
    states = ("up", "destroyed") if thing.construct else ("up", "dying", "unconscious", "dead")
    if state not in states:
        raise Refusal(
            f"{thing.name} can be {listed(states)}, but not {state}.", keys=["state"], choices=states
        )
    thing = replace(thing, dead=False)
    if state == "up":
        hp = 1 if thing.at_zero_hp else thing.hp
        return replace(thing.without_conditions("dying", "unconscious"), hp=hp)
    if state == "dying":
        value = thing.value_of("dying") or 1 + thing.value_of("wounded")
        survivable = max(1, min(value, hit_points.death_at(thing) - 1))
        return replace(thing, hp=0).with_condition(Condition("dying", survivable))
    if state == "unconscious":
        return thing.without_conditions("dying").with_condition(Condition("unconscious"))
    return hit_points.kill(thing)


def _object_in_state(thing: Pf2eThing, state: State) -> Pf2eThing:
    if state == "intact":
        if thing.state == "intact":
            return thing
        if thing.bt == thing.max_hp:
            raise Refusal(f"{thing.name}'s BT equals its max HP, so it is always broken. Lower bt=.")
        return replace(thing, hp=(thing.bt or 0) + 1)
    if state == "broken":
        if not thing.bt:
            raise Refusal(f"{thing.name} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        return replace(thing, hp=min(thing.hp or thing.bt, thing.bt))
    if state == "destroyed":
        if not thing.max_hp:
            raise Refusal(f"{thing.name} has no HP to lose. 'remove' takes it away.")
        return replace(thing, hp=0)
    raise Refusal(f"{thing.name} can be intact, broken or destroyed, but not {state}.", keys=["state"])


def finish(thing: Pf2eThing, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Refuse a new object that has no HP, unless it was given hp=none."""
    if not (thing.can_be_damaged or thing.spell or thing.hpless):
        raise Incomplete(
            f"{thing.name} needs its numbers, as in hardness=5 hp=20, or a material=.",
            keys=["hp", "max_hp", "material", "spell"],
        )
    return thing


def check_material(keys: Keys) -> None:
    """Refuse a material that has neither plain numbers nor grades, or has both."""
    if bool(keys.get("grades")) == bool(keys.get("hp")):
        raise Refusal("A material needs either hp (with hardness), or grades if it is precious.")
    if (keys.get("bt") or 0) > (keys.get("hp") or 0):
        raise Refusal("bt is above hp. Lower it.")


def is_playable(thing: Pf2eThing) -> bool:
    """Tell whether HP and BT are within max HP, and each persistent damage can be rolled."""
    can_roll = all(PATTERN.fullmatch(condition.dice) for condition in thing.conditions if condition.dice)
    if thing.has_stat_block:
        try:
            for name, value in stat_block_keys.template(thing).items():
                stat_block_keys.KEYS[name].value.read(value)
        except Refusal:
            return False
    return can_roll and max(thing.hp, thing.bt or 0) <= thing.max_hp


def settle(world: World[Pf2eThing], thing: Pf2eThing) -> Pf2eThing:
    """Leave a thing as it is: nothing that is stored follows from its gear."""
    return thing


def without(thing: Pf2eThing, secrets: Sequence[Pf2eThing]) -> Pf2eThing:
    """Leave a thing as it is: what gear does to its AC is not stored."""
    return thing


def handed_over(thing: Pf2eThing) -> Pf2eThing:
    """Lower a shield that changes hands."""
    return replace(thing, raised=False)
