"""Gives a thing its numbers, from keys and materials."""

from fractions import Fraction

from dented.core import limits
from dented.core.catalogue import ScopedCatalogue
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.tls.model import (
    COVERS,
    FULL,
    TlsThing,
    die_name,
    in_state,
    resized,
    with_vit,
)
from dented.core.rules.tls.options import AMOUNT, MEASURES, SOLID, WITH_DEF
from dented.core.text import listed

_PLAIN = ("bonus", "fragile", "durable", "complex", "stowed")
_OBJECT_VIT, _ARMOR_DEF, _SUPPLY, _SIZE = 3, 8, 8, "door"
_LIVES = ("up", "dying", "unconscious", "dead")


def configure(thing: TlsThing, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> TlsThing:
    before = thing
    thing = thing.but(**{name: keys[name] for name in _PLAIN if name in keys})
    if thing.fragile and thing.durable:
        raise Refusal("A thing cannot be both fragile and durable. Turn one off, as in fragile=no.")
    retagged = _tag(thing) != _tag(before)
    if thing.kind == "shield":
        thing = _with_supply(thing, keys, new=new, retagged=retagged)
    elif thing.kind == "barrier":
        points = keys.get("points", thing.points)
        thing = thing.but(points=points, max_points=points if new else max(points, thing.max_points))
    else:
        thing = _with_vit(_with_def(thing, keys, shelf, new=new), keys, new=new, retagged=retagged)
    if "state" in keys:
        thing = _in_state(thing, keys["state"])
    return _with_traits(thing, keys, shelf, new=new)


def _tag(thing: TlsThing) -> int:
    return thing.durable - thing.fragile


def _limit(keys: Keys, name: str, otherwise: int, *, new: bool) -> int:
    given = (keys[key] for key in (f"max_{name}", name if new else "") if key in keys)
    return int(next(given, otherwise))


def _current(thing: TlsThing, name: str, now: int, most: int) -> int:
    if now > most:
        shown = die_name if name == "supply" else str
        raise Refusal(
            f"{thing.name}'s max {name} is {shown(most)}. Raise that too, with max_{name}={shown(now)}."
        )
    return now


def _with_supply(thing: TlsThing, keys: Keys, *, new: bool, retagged: bool) -> TlsThing:
    was_whole = thing.supply == thing.max_supply
    if keys.get("max_supply", keys.get("supply") if new else None) == 0:
        raise Refusal("A shield's largest supply die is d4 or more.")
    if "max_supply" in keys:
        plain = resized(keys["max_supply"], -_tag(thing), low=4)
        thing = thing.but(max_supply=keys["max_supply"], plain_supply=plain)
    elif new or retagged:
        plain = (new and keys.get("supply")) or thing.plain_supply or _SUPPLY
        thing = thing.but(plain_supply=plain, max_supply=resized(plain, _tag(thing), low=4))
    if "supply" in keys and (not new or "max_supply" in keys):
        return thing.but(supply=_current(thing, "supply", keys["supply"], thing.max_supply))
    follows = new or (retagged and was_whole)
    return thing.but(supply=thing.max_supply if follows else min(thing.supply, thing.max_supply))


def _with_def(thing: TlsThing, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> TlsThing:
    lost, bonus, most = thing.max_def - thing.defense, thing.max_def - thing.own_def, thing.max_def
    remade = bool(keys.keys() & {"material", *MEASURES})
    if remade:
        thing, most = _of_material(thing, keys, shelf)
    most = _limit(keys, "def", most, new=new)
    if thing.is_creature and most != thing.max_def:
        if most <= bonus:
            raise Refusal(f"{thing.name}'s gear gives {bonus} DEF, so max_def must be above that.")
        thing = thing.but(own_def=most - bonus)
    if "def" in keys and (not new or "max_def" in keys):
        now = _current(thing, "def", keys["def"], most)
    elif new or remade or (thing.is_creature and most > thing.max_def):
        now = max(min(1, most), most - lost)
    else:
        now = min(thing.defense, most)
    return thing.but(max_def=most, defense=now)


def _of_material(thing: TlsThing, keys: Keys, shelf: ScopedCatalogue) -> tuple[TlsThing, int]:
    if "material" in keys:
        entry = shelf.need("materials", keys["material"], "material")
        per = entry.keys.get("per", "inch")
        amount = thing.amount if per == thing.per else ""
        thing = thing.but(material=entry.full_id, rate=entry.keys["def"], per=per, amount=amount)
        thing = thing.but(caution=entry.caution or thing.caution)
    given = [name for name in MEASURES if name in keys]
    if thing.rate is None:
        raise Refusal(f"{given[0]}= needs a material, as in material=wood.")
    fitting = [name for name, (per, _) in MEASURES.items() if per == thing.per]
    if len(given) > 1 or not set(given) <= set(fitting):
        raise Refusal(
            f"This material's DEF is per {thing.per}. Give {listed(f'{n}=' for n in fitting)} alone."
        )
    amount = f"{keys[given[0]]} {given[0]}" if given else thing.amount
    number, _, measure = amount.partition(" ")
    most = max(1, int(thing.rate * (Fraction(number) * MEASURES[measure][1] if amount else 1)))
    if most > limits.NUMBER:
        raise Refusal(f"That comes to DEF {most:,}, and the limit is {limits.NUMBER:,}. Use less of it.")
    return thing.but(amount=amount), most


def _with_vit(thing: TlsThing, keys: Keys, *, new: bool, retagged: bool) -> TlsThing:
    usual = _OBJECT_VIT + _tag(thing) if retagged else thing.max_vit
    most = _limit(keys, "vit", usual, new=new)
    if new and keys.get("vit") == 0 and "max_vit" not in keys:
        raise Refusal("VIT starts at 1 or more. Add it, then use 'set'.")
    if "vit" in keys and (not new or "max_vit" in keys):
        return with_vit(thing.but(max_vit=most), _current(thing, "vit", keys["vit"], most))
    follows = new or (retagged and thing.vit == thing.max_vit)
    return thing.but(max_vit=most, vit=most if follows else min(thing.vit, most))


def _in_state(thing: TlsThing, state: str) -> TlsThing:
    if thing.is_creature != (state in _LIVES):
        states = _LIVES if thing.is_creature else ("full", "damaged", "broken")
        raise Refusal(f"{thing.name} can be {listed(states)}, but not {state}.")
    if not thing.is_creature:
        return in_state(thing, FULL if state == "full" else state)
    vit = {"up": max(1, thing.vit), "unconscious": thing.vit}.get(state, 0)
    return thing.but(life=state, vit=vit)


def _with_traits(thing: TlsThing, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> TlsThing:
    if "resist" in keys:
        thing = thing.but(resist=tuple(keys["resist"].items()))
    if "weak" in keys:
        thing = thing.but(weak=tuple(keys["weak"]))
    if "size" in keys:
        row = shelf.need("sizes", keys["size"], "size")
        thing = thing.but(size=row.id, target=row.keys["value"])
    if "target" in keys:
        thing = thing.but(target=keys["target"], size=thing.size if "size" in keys else "")
    if cover := keys.get("cover"):
        if new or thing.state == FULL:
            return thing.but(cover=cover, ruled_cover=None)
        return thing.but(cover=max(thing.cover, cover, key=COVERS.index), ruled_cover=(thing.state, cover))
    return thing


def finish(thing: TlsThing, shelf: ScopedCatalogue) -> TlsThing:
    kind, defaults = thing.kind, Keys()
    if kind == "armor" and not thing.max_def:
        defaults["def"] = _ARMOR_DEF
    if kind in SOLID and not thing.max_vit:
        defaults["vit"] = _OBJECT_VIT
    if kind != "creature" and thing.target is None:
        defaults["size"] = _SIZE
    if defaults or (kind == "shield" and not thing.max_supply):
        thing = configure(thing, defaults, shelf, new=True)
    if kind == "creature" and not (thing.max_def and thing.max_vit):
        raise Incomplete(f"{thing.name} needs DEF and VIT, as in def=5 vit=3.")
    if kind in SOLID and not thing.max_def:
        raise Incomplete(f"{thing.name} needs its DEF, as in def=8, or a material=.")
    if kind == "barrier" and not thing.max_points:
        raise Incomplete(f"{thing.name} needs its points, as in points=10.")
    return thing


def check_material(keys: Keys) -> None:
    if "def" not in keys:
        raise Refusal("A material needs def, its DEF for each unit.")


def is_sound(thing: TlsThing) -> bool:
    number, _, measure = thing.amount.partition(" ")
    return (
        (
            thing.kind not in WITH_DEF
            or (0 < thing.defense <= thing.max_def and thing.vit <= thing.max_vit > 0)
        )
        and (thing.own_def > 0 or not thing.is_creature)
        and thing.supply <= thing.max_supply
        and thing.points <= thing.max_points
        and (not thing.amount or (measure in MEASURES and bool(AMOUNT.fullmatch(number))))
    )


def template(thing: TlsThing) -> Keys:
    keys = {
        "def": thing.own_def or thing.max_def,
        "vit": thing.max_vit if thing.is_creature or thing.max_vit != _OBJECT_VIT + _tag(thing) else 0,
        "supply": thing.plain_supply and die_name(thing.plain_supply),
        "points": thing.max_points,
        "size": thing.size,
        "cover": thing.cover != "none" and thing.cover,
        "resist": dict(thing.resist),
        "weak": list(thing.weak),
        **{name: getattr(thing, name) for name in _PLAIN},
    }
    found = {name: value for name, value in keys.items() if value}
    if resized(thing.plain_supply, _tag(thing), low=4) != thing.max_supply and thing.kind == "shield":
        found |= {"supply": die_name(thing.max_supply), "max_supply": die_name(thing.max_supply)}
    return found if thing.size or thing.target is None else found | {"target": thing.target}


def fields(thing: TlsThing) -> Keys:
    keys: Keys = {"def": thing.defense, "max_def": thing.max_def, "vit": thing.vit, "max_vit": thing.max_vit}
    if thing.kind == "shield":
        keys = {"supply": die_name(thing.supply), "max_supply": die_name(thing.max_supply)}
    elif thing.kind == "barrier":
        keys = {"points": thing.points}
    keys["state"] = "full" if thing.state == FULL else thing.state
    if thing.kind in ("armor", "shield"):
        keys |= {"bonus": thing.bonus, "stowed": thing.stowed}
    if not thing.is_creature:
        keys |= {"cover": thing.cover_now, "target": thing.target}
        keys |= {name: getattr(thing, name) for name in ("fragile", "durable", "complex")}
    return keys | {"resist": dict(thing.resist), "weak": thing.weak}
