"""Turns keys into a These Lucky Stars thing's numbers, and back. See `interface.Stats`."""

from collections.abc import Sequence

from dented.core.catalogue import ScopedCatalogue
from dented.core.conditions import in_force
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.tls import cover, decisions, defenses, key_values, materials
from dented.core.rules.tls.model import TlsThing, in_state, in_use, with_gear_bonus, with_vit
from dented.core.rules.tls.options import AMOUNT, FIGHTING_KEYS, MEASURES, WITH_DEF
from dented.core.rules.tls.vocabulary import COVERS, LIVES, OBJECT_VIT, SOLID_KINDS, Supply, die_name, resized
from dented.core.state.records import replace
from dented.core.state.world import World
from dented.core.text import listed

template = key_values.template
editable = key_values.editable

# These keys go straight into the fields of the same names.
_COPIED_KEYS = ("bonus", "fragile", "durable", "complex", "stowed", "single_shot", *FIGHTING_KEYS)
_MATERIAL_KEYS = {"material", *MEASURES}
_ARMOR_DEF = 8
_SHIELD_SUPPLY: Supply = 8
_OBJECT_SIZE = "door"


def configure(thing: TlsThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> TlsThing:
    """Apply keys to a thing."""
    before = thing
    thing = replace(thing, **{name: keys[name] for name in _COPIED_KEYS if name in keys})
    if thing.fragile and thing.durable:
        raise Refusal(
            "A thing cannot be both fragile and durable. Turn one off, as in fragile=no.",
            keys=["fragile", "durable"],
        )
    sturdiness_changed = thing.sturdiness != before.sturdiness
    if thing.kind == "shield":
        thing = _with_supply(thing, keys, new=new, sturdiness_changed=sturdiness_changed)
    elif thing.kind == "barrier":
        points = keys.get("points", thing.points)
        max_points = points if new else max(points, thing.max_points)
        thing = replace(thing, points=points, max_points=max_points, burnt_out=thing.burnt_out and not points)
    else:
        thing = _with_def(thing, keys, catalogue, new=new)
        thing = _with_vit(thing, keys, new=new, sturdiness_changed=sturdiness_changed)
    if thing.kind != "shield" and ("supply" in keys or "max_supply" in keys):
        thing = _with_stock(thing, keys, new=new)
    if "state" in keys:
        thing = _in_state(thing, keys["state"])
    thing = defenses.configure(thing, keys, catalogue, earlier_material=before.material)
    return _with_traits(thing, keys, catalogue, new=new)


def _maximum(keys: Keys, name: str, otherwise: int, *, new: bool) -> int:
    """Read a maximum from `max_NAME`, or for a new thing from NAME itself."""
    if f"max_{name}" in keys:
        return int(keys[f"max_{name}"])
    if new and name in keys:
        return int(keys[name])
    return otherwise


def _sets_current(keys: Keys, name: str, *, new: bool) -> bool:
    return name in keys and (not new or f"max_{name}" in keys)


def _check_within(thing: TlsThing, name: str, value: int, maximum: int) -> None:
    if value > maximum:
        shown = die_name if name == "supply" else str
        raise Refusal(
            f"{thing.name}'s max {name} is {shown(maximum)}. Raise that too, with max_{name}={shown(value)}.",
            keys=[name, f"max_{name}"],
        )


def _with_supply(thing: TlsThing, keys: Keys, *, new: bool, sturdiness_changed: bool) -> TlsThing:
    was_whole = thing.supply == thing.max_supply
    if _maximum(keys, "supply", _SHIELD_SUPPLY, new=new) == 0:
        key = "max_supply" if "max_supply" in keys else "supply"
        raise Refusal("A shield's largest supply die is d4 or more.", keys=[key])
    if "max_supply" in keys:
        plain = resized(keys["max_supply"], -thing.sturdiness, smallest=4)
        thing = replace(thing, max_supply=keys["max_supply"], plain_supply=plain)
    elif new or sturdiness_changed:
        plain = keys["supply"] if new and "supply" in keys else thing.plain_supply or _SHIELD_SUPPLY
        thing = replace(thing, plain_supply=plain, max_supply=resized(plain, thing.sturdiness, smallest=4))

    if _sets_current(keys, "supply", new=new):
        _check_within(thing, "supply", keys["supply"], thing.max_supply)
        return replace(thing, supply=keys["supply"])
    if new or (sturdiness_changed and was_whole):
        return replace(thing, supply=thing.max_supply)
    return replace(thing, supply=min(thing.supply, thing.max_supply))


def _with_stock(thing: TlsThing, keys: Keys, *, new: bool) -> TlsThing:
    """Give a supply die to what is not a shield. The first that it is given is also its largest."""
    is_first = new or not thing.max_supply
    largest: Supply = keys["supply"] if is_first and "supply" in keys else thing.max_supply
    largest = keys.get("max_supply", largest)
    supply: Supply = largest if is_first else min(thing.supply, largest)
    supply = keys.get("supply", supply)
    _check_within(thing, "supply", supply, largest)
    return replace(thing, supply=supply, max_supply=largest)


def _with_def(thing: TlsThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> TlsThing:
    lost = thing.max_def - thing.defense
    from_gear = thing.max_def - thing.own_def
    max_def = thing.max_def
    changes_material = not _MATERIAL_KEYS.isdisjoint(keys)
    if changes_material:
        thing, max_def = materials.made_of(thing, keys, catalogue)
    max_def = _maximum(keys, "def", max_def, new=new)
    if thing.is_creature and max_def != thing.max_def:
        if max_def <= from_gear:
            raise Refusal(
                f"{thing.name}'s gear gives {from_gear} DEF, so max_def must be above that.", keys=["max_def"]
            )
        thing = replace(thing, own_def=max_def - from_gear)

    if _sets_current(keys, "def", new=new):
        _check_within(thing, "def", keys["def"], max_def)
        defense = keys["def"]
    elif new or changes_material or (thing.is_creature and max_def > thing.max_def):
        defense = max(min(1, max_def), max_def - lost)
    else:
        defense = min(thing.defense, max_def)
    return replace(thing, max_def=max_def, defense=defense)


def _with_vit(thing: TlsThing, keys: Keys, *, new: bool, sturdiness_changed: bool) -> TlsThing:
    usual = OBJECT_VIT + thing.sturdiness if sturdiness_changed else thing.max_vit
    max_vit = _maximum(keys, "vit", usual, new=new)
    if new and keys.get("vit") == 0 and "max_vit" not in keys:
        raise Refusal("VIT starts at 1 or more. Add it, then use 'set'.", keys=["vit"])
    if _sets_current(keys, "vit", new=new):
        _check_within(thing, "vit", keys["vit"], max_vit)
        return with_vit(replace(thing, max_vit=max_vit), keys["vit"])
    if new or (sturdiness_changed and thing.vit == thing.max_vit):
        return replace(thing, max_vit=max_vit, vit=max_vit)
    return replace(thing, max_vit=max_vit, vit=min(thing.vit, max_vit))


def _in_state(thing: TlsThing, state: str) -> TlsThing:
    match thing.is_creature, state:
        case False, "full":
            return in_state(thing, "full function")
        case False, "damaged":
            return in_state(thing, "damaged")
        case False, "broken":
            return in_state(thing, "broken")
        case True, "up":
            return replace(thing, life="up", vit=max(1, thing.vit))
        case True, "unconscious":
            return replace(thing, life="unconscious")
        case True, "dying":
            return replace(thing, life="dying", vit=0)
        case True, "dead":
            return replace(thing, life="dead", vit=0)
    states = LIVES if thing.is_creature else ("full", "damaged", "broken")
    raise Refusal(f"{thing.name} can be {listed(states)}, but not {state}.", keys=["state"], choices=states)


def _with_traits(thing: TlsThing, keys: Keys, catalogue: ScopedCatalogue, *, new: bool) -> TlsThing:
    if "deals" in keys:
        deals = defenses.damage_type(keys["deals"], "deals", catalogue) if keys["deals"] else ""
        thing = replace(thing, deals=deals)
    if "size" in keys and thing.is_creature:
        row = catalogue.need("creature_sizes", keys["size"], "size of creature", key="size")
        thing = replace(thing, size=row.id, size_rank=row.keys["value"])
    elif "size" in keys:
        row = catalogue.need("sizes", keys["size"], "size", key="size")
        thing = replace(thing, size=row.id, target=row.keys["value"])
    if "target" in keys:
        thing = replace(thing, target=keys["target"], size=thing.size if "size" in keys else "")
    if "cover" not in keys:
        return thing
    given = keys["cover"]
    if new or thing.state == "full function":
        return replace(thing, cover=given, ruled_cover=None)
    return replace(thing, cover=max(thing.cover, given, key=COVERS.index), ruled_cover=(thing.state, given))


def finish(thing: TlsThing, catalogue: ScopedCatalogue) -> TlsThing:
    """Give a new thing the defaults of its kind, and refuse it if it lacks a number that has none."""
    kind = thing.kind
    defaults: Keys = {}
    if kind == "armor" and not thing.max_def:
        defaults["def"] = _ARMOR_DEF
    if kind in SOLID_KINDS and not thing.max_vit:
        defaults["vit"] = OBJECT_VIT
    if kind != "creature" and thing.target is None:
        defaults["size"] = _OBJECT_SIZE
    if defaults or (kind == "shield" and not thing.max_supply):
        thing = configure(thing, defaults, catalogue, new=True)

    if kind == "creature" and not (thing.max_def and thing.max_vit):
        missing = ["vit", "max_vit"] if thing.max_def else ["def", "max_def"]
        raise Incomplete(f"{thing.name} needs DEF and VIT, as in def=5 vit=3.", keys=missing)
    if kind in SOLID_KINDS and not thing.max_def:
        raise Incomplete(
            f"{thing.name} needs its DEF, as in def=8, or a material=.", keys=["def", "max_def", "material"]
        )
    if kind == "barrier" and not thing.max_points:
        raise Incomplete(f"{thing.name} needs its points, as in points=10.", keys=["points"])
    return thing


def check_material(keys: Keys) -> None:
    """Refuse a material that gives no DEF."""
    if "def" not in keys:
        raise Refusal("A material needs def, its DEF for each unit.")


def is_playable(thing: TlsThing) -> bool:
    """Tell whether each number is within its maximum, and any amount of material can be read."""
    if thing.kind in WITH_DEF:
        has_def = 0 < thing.defense <= thing.max_def
        has_vit = thing.max_vit > 0 and thing.vit <= thing.max_vit
        if not (has_def and has_vit):
            return False
    if thing.is_creature and not thing.own_def:
        return False
    if thing.amount:
        number, _, measure = thing.amount.partition(" ")
        if measure not in MEASURES or not AMOUNT.fullmatch(number):
            return False
    if thing.with_wounds(thing.wounds) != thing:
        return False
    return thing.supply <= thing.max_supply and thing.points <= thing.max_points


def settle(world: World[TlsThing], thing: TlsThing) -> TlsThing:
    """Make a creature's max DEF follow its gear and conditions, and drop whatever has had its time."""
    if thing.ruled_cover and thing.ruled_cover[0] != thing.state:
        thing = replace(thing, ruled_cover=None)
    if not thing.is_creature:
        return thing
    if any(wound.holds and not thing.condition(wound.holds) for wound in thing.wound_list):
        wounds = [
            wound if thing.condition(wound.holds) else replace(wound, holds="") for wound in thing.wounds
        ]
        thing = thing.with_wounds(wounds)
    is_bleeding = any(in_force.rule_for(world, condition).blood_die for condition in thing.conditions)
    thing = replace(
        thing,
        def_shift=decisions.shift(world, thing, "max-def"),
        blood_lost=thing.blood_lost if is_bleeding else 0,
        dying_checks=thing.dying_checks if thing.life == "dying" else 0,
    )
    return with_gear_bonus(thing, world.gear(thing))


def without(thing: TlsThing, secrets: Sequence[TlsThing]) -> TlsThing:
    """Take away the DEF and the cover that hidden things give."""
    if any(secret.id == thing.behind for secret in secrets):
        thing = cover.exposed(thing)
    worn = [secret for secret in secrets if secret.owner == thing.id and thing.is_creature]
    if bonus := sum(item.bonus for item in in_use(worn, "armor", "shield")):
        return replace(thing, max_def=max(1, thing.max_def - bonus), defense=max(1, thing.defense - bonus))
    return thing


def handed_over(thing: TlsThing) -> TlsThing:
    """Take a thing that changes hands out from behind any cover."""
    return cover.exposed(thing)
