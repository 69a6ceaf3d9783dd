"""A These Lucky Stars thing as keys again, for `save` and the editor."""

from dented.core.option_types import Keys
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.options import FIGHTING_KEYS
from dented.core.rules.tls.vocabulary import OBJECT_VIT, die_name, resized


def template(thing: TlsThing) -> Keys:
    """Give the keys that would add this thing again, undamaged."""
    keys: Keys = {"def": thing.own_def or thing.max_def}
    if thing.is_creature or thing.max_vit != OBJECT_VIT + thing.sturdiness:
        keys["vit"] = thing.max_vit
    if thing.max_supply:
        keys["supply"] = die_name(thing.plain_supply or thing.max_supply)
    keys |= {"points": thing.max_points, "size": thing.size}
    if thing.cover != "none":
        keys["cover"] = thing.cover
    keys |= {"resist": dict(thing.resist), "weak": list(thing.weak), "bonus": thing.bonus}
    keys |= {**traits(thing), "stowed": thing.stowed, "single_shot": thing.single_shot, "deals": thing.deals}
    keys = {name: value for name, value in keys.items() if value}
    keys |= {name: getattr(thing, name) for name in FIGHTING_KEYS if getattr(thing, name) is not None}

    usual_supply = resized(thing.plain_supply, thing.sturdiness, smallest=4)
    if thing.kind == "shield" and thing.max_supply != usual_supply:
        keys |= {"supply": die_name(thing.max_supply), "max_supply": die_name(thing.max_supply)}
    if thing.target is not None and not thing.size:
        keys["target"] = thing.target
    return keys


def traits(thing: TlsThing) -> dict[str, bool]:
    """Give an object's three traits by name."""
    return {"fragile": thing.fragile, "durable": thing.durable, "complex": thing.complex}


def editable(thing: TlsThing) -> Keys:
    """Give the keys that are worth editing, with their present values."""
    keys: Keys
    if thing.kind == "shield":
        keys = {"supply": die_name(thing.supply), "max_supply": die_name(thing.max_supply)}
    elif thing.kind == "barrier":
        keys = {"points": thing.points}
    else:
        keys = {"def": thing.defense, "max_def": thing.max_def, "vit": thing.vit, "max_vit": thing.max_vit}
    if thing.has_supply:
        keys |= {"supply": die_name(thing.supply), "max_supply": die_name(thing.max_supply)}
    keys["state"] = "full" if thing.state == "full function" else thing.state
    if thing.is_creature:
        keys |= {"atk": thing.atk, "fort": thing.fort, "init_bonus": thing.init_bonus}
        keys |= {"size": thing.size or "medium", "stress_at": thing.stress_at}
    elif thing.atk is not None:
        keys |= {"atk": thing.atk, "init_bonus": thing.init_bonus}
    if thing.is_weapon:
        keys |= {"damage": thing.damage, "deals": thing.deals or None}
    if thing.kind == "armor" or thing.kind == "shield":
        keys |= {"bonus": thing.bonus, "stowed": thing.stowed}
    if not thing.is_creature:
        keys |= {"cover": thing.cover_now, "target": thing.target, **traits(thing)}
    return keys | {"resist": dict(thing.resist), "weak": thing.weak}
