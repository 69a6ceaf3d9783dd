"""Gives a thing its numbers, from keys, materials and runes."""

from dented.core.catalogue import ScopedCatalogue
from dented.core.dice.notation import PATTERN
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.pf2e import hit_points
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.options import GRADES
from dented.core.state.records import Condition
from dented.core.text import listed

_PLAIN = (
    "hardness",
    "temp_hp",
    "ac",
    "level",
    "bonus",
    "broken_ac",
    "conscious",
    "construct",
    "buckler",
    "spell",
)
_BUCKLER_LOSS = 2


def configure(thing: Pf2eThing, keys: Keys, shelf: ScopedCatalogue, *, new: bool) -> Pf2eThing:
    before, rune = thing, keys.get("rune", thing.rune)
    remade = bool(keys.keys() & {"material", "grade", "form"})
    # A rune goes on last, over the numbers that the shield has without it.
    reruned = new or remade or "rune" in keys
    if reruned:
        thing = _without_rune(thing)
    thing = thing.but(**{name: keys[name] for name in _PLAIN if name in keys})
    if remade:
        thing = _of_material(thing, keys, shelf).but(**{n: keys[n] for n in ("hardness",) if n in keys})
    thing = _with_limits(_with_traits(thing, keys, shelf), keys, new=new)
    if reruned and rune not in ("", "none"):
        thing = _with_rune(thing, rune, shelf)
    if thing.bt is not None and thing.bt > thing.max_hp:
        raise Refusal(f"BT {thing.bt} is above max HP {thing.max_hp}. Give a lower bt=, or bt=none.")
    if new and "max_hp" not in keys:
        return thing.but(hp=thing.max_hp)
    hp = keys.get("hp")
    if hp is None:
        lost = before.max_hp - before.hp
        follows = new or not before.max_hp or (reruned and before.hp)
        hp = max(1, thing.max_hp - lost * (not new)) if follows else before.hp
    elif hp > thing.max_hp:
        raise Refusal(f"{thing.name} has at most {thing.max_hp} HP. Raise that too, with max_hp={hp}.")
    thing = thing.but(hp=min(hp, thing.max_hp))
    if thing.is_creature and thing.max_hp and ("hp" in keys or thing.hp != before.hp):
        thing = _following_hp(thing)
    return _in_state(thing, keys["state"]) if "state" in keys else thing


def _with_limits(thing: Pf2eThing, keys: Keys, *, new: bool) -> Pf2eThing:
    is_limit = "hp" in keys and (new or not thing.max_hp or keys["hp"] is None)
    if "max_hp" in keys or is_limit:
        most = keys.get("max_hp", keys.get("hp"))
        if most == 0:
            raise Refusal("HP starts at 1 or more. For a thing that cannot be damaged, write hp=none.")
        if new or not thing.max_hp or not most:
            thing = thing.but(bt=most // 2 if most and not thing.is_creature else None)
        thing = thing.but(max_hp=most or 0, hpless=not most and not thing.is_creature)
    return thing.but(bt=keys["bt"]) if "bt" in keys else thing


def _with_traits(thing: Pf2eThing, keys: Keys, shelf: ScopedCatalogue) -> Pf2eThing:
    if "immune" in keys:
        thing = thing.but(immune=tuple(keys["immune"]))
    for name in keys.keys() & {"weak", "resist"}:
        thing = thing.but(**{name: tuple(keys[name].items())})
    if "category" in keys:
        row = shelf.need("armor", keys["category"], "armor category")
        thing = thing.but(category=row.id, broken_penalty=row.keys["value"])
    if "rank" in keys:
        if not thing.spell:
            raise Refusal(f"rank= is for the shield spell, and {thing.name} is not one.")
        thing = thing.but(rank=keys["rank"])
        if "hardness" not in keys:
            thing = thing.but(hardness=shelf.need("spell", keys["rank"], "spell rank").keys["value"])
    return thing


def _of_material(thing: Pf2eThing, keys: Keys, shelf: ScopedCatalogue) -> Pf2eThing:
    if not (word := keys.get("material", thing.material)):
        if "grade" in keys:
            raise Refusal("grade= needs a precious material, as in material=silver.")
        return thing.but(form=keys["form"])
    material = shelf.need("materials", word, "material")
    grade = keys.get("grade", "" if "material" in keys else thing.grade)
    thing = thing.but(material=material.full_id, form=keys.get("form", thing.form), hpless=False)
    if grades := material.keys.get("grades"):
        grade = grade or next(name for name in GRADES if name in grades)
        if grade not in grades:
            raise Refusal(f"{material.name} comes only in {listed(grades)} grade.")
        hardness = grades[grade]["thin" if thing.kind == "shield" else thing.form or "item"]
        if thing.buckler:
            hardness = max(0, hardness - material.keys.get("buckler", {}).get(grade, _BUCKLER_LOSS))
        hp, bt = max(1, 4 * hardness), 2 * hardness
    elif "grade" in keys or ("form" in keys and "material" not in keys):
        raise Refusal(f"{material.name} has no grades or forms. Those are for precious materials.")
    else:
        hardness, hp = material.keys.get("hardness", 0), material.keys["hp"]
        bt = material.keys.get("bt", hp // 2)
    return thing.but(grade=grade, hardness=hardness, max_hp=hp, bt=None if thing.is_creature else bt)


def check_material(keys: Keys) -> None:
    if bool(keys.get("grades")) == bool(keys.get("hp")):
        raise Refusal("A material needs either hp (with hardness), or grades if it is precious.")
    if (keys.get("bt") or 0) > (keys.get("hp") or 0):
        raise Refusal("bt is above hp. Lower it.")


def _without_rune(thing: Pf2eThing) -> Pf2eThing:
    if thing.unruned is None:
        return thing
    hardness, most, bt, level = thing.unruned
    return thing.but(
        hardness=hardness, max_hp=most, bt=None if bt < 0 else bt, level=level, rune="", unruned=None
    )


def _with_rune(thing: Pf2eThing, grade: str, shelf: ScopedCatalogue) -> Pf2eThing:
    row = shelf.need("runes", grade, "rune")
    if not thing.max_hp:
        raise Refusal(f"{thing.name} has no HP for a rune to reinforce. Give it hp=.")
    rune = row.keys["value"]

    def reinforced(name: str, number: int) -> int:
        return int(max(number, min(number + rune["adds"][name], rune["cap"][name])))

    return thing.but(
        rune=row.id,
        unruned=(thing.hardness, thing.max_hp, -1 if thing.bt is None else thing.bt, thing.level),
        hardness=reinforced("hardness", thing.hardness),
        max_hp=reinforced("hp", thing.max_hp),
        bt=None if thing.bt is None else reinforced("bt", thing.bt),
        level=max(thing.level, rune["level"]),
    )


def _following_hp(thing: Pf2eThing) -> Pf2eThing:
    if thing.hp:
        return thing.without("dying", "unconscious").but(
            dead=False, cracked=thing.cracked and thing.hp < thing.max_hp
        )
    return thing if thing.dead or thing.condition("dying") else hit_points.fall(thing)


def _in_state(thing: Pf2eThing, state: str) -> Pf2eThing:
    if not thing.is_creature:
        return _object_in_state(thing, state)
    states = ("up", "destroyed") if thing.construct else ("up", "dying", "unconscious", "dead")
    if state not in states:
        raise Refusal(f"{thing.name} can be {listed(states)}, but not {state}.")
    if state == "up":
        return thing.without("dying", "unconscious").but(dead=False, hp=max(thing.hp, min(1, thing.max_hp)))
    if state == "dying":
        value = max(
            1, min(thing.value_of("dying") or 1 + thing.value_of("wounded"), hit_points.death_at(thing) - 1)
        )
        return thing.but(hp=0, dead=False).having(Condition("dying", value))
    if state == "unconscious":
        return thing.without("dying").but(dead=False).having(Condition("unconscious"))
    return hit_points.kill(thing)


def _object_in_state(thing: Pf2eThing, state: str) -> Pf2eThing:
    if state == "intact" and thing.state != state:
        if thing.bt == thing.max_hp:
            raise Refusal(f"{thing.name}'s BT equals its max HP, so it is always broken. Lower bt=.")
        return thing.but(hp=(thing.bt or 0) + 1)
    if state == "broken":
        if not thing.bt:
            raise Refusal(f"{thing.name} has no Broken Threshold, so it cannot be broken. Try 'destroy'.")
        return thing.but(hp=min(thing.hp or thing.bt, thing.bt))
    if state == "destroyed":
        if not thing.max_hp:
            raise Refusal(f"{thing.name} has no HP to lose. 'remove' takes it away.")
        return thing.but(hp=0)
    if state != "intact":
        raise Refusal(f"{thing.name} can be intact, broken or destroyed, but not {state}.")
    return thing


def finish(thing: Pf2eThing) -> Pf2eThing:
    if not (thing.max_hp or thing.is_creature or thing.spell or thing.hpless):
        raise Incomplete(f"{thing.name} needs its numbers, as in hardness=5 hp=20, or a material=.")
    return thing


def is_sound(thing: Pf2eThing) -> bool:
    rolls = all(PATTERN.fullmatch(condition.dice) for condition in thing.conditions if condition.dice)
    return rolls and max(thing.hp, thing.bt or 0) <= thing.max_hp


def template(thing: Pf2eThing) -> Keys:
    keys: Keys = {"hardness": thing.hardness} if thing.hardness or not thing.is_creature else {}
    if thing.max_hp or thing.hpless:
        keys["hp"] = thing.max_hp or "none"
    if thing.max_hp and not thing.is_creature:
        keys["bt"] = "none" if thing.bt is None else thing.bt
    keys |= {name: value for name in ("ac", "broken_ac") if (value := getattr(thing, name)) is not None}
    for name in ("level", "bonus", "category", "conscious", "construct", "buckler", "spell", "rank"):
        if value := getattr(thing, name):
            keys[name] = value
    traits = {"immune": list(thing.immune), "weak": dict(thing.weak), "resist": dict(thing.resist)}
    return keys | {name: value for name, value in traits.items() if value}


def fields(thing: Pf2eThing) -> Keys:
    keys: Keys = {"hp": thing.hp if thing.max_hp else None, "max_hp": thing.max_hp or None}
    if thing.is_creature:
        keys |= {"temp_hp": thing.temp_hp, "ac": thing.ac, "construct": thing.construct}
        if thing.construct:
            keys |= {"hardness": thing.hardness, "broken_ac": thing.broken_ac}
    else:
        keys |= {"hardness": thing.hardness, "bt": thing.bt, "ac": thing.ac, "level": thing.level}
    if thing.kind == "shield":
        keys |= {"bonus": thing.bonus} | (
            {"rank": thing.rank} if thing.spell else {"rune": thing.rune or None}
        )
    if thing.kind == "armor":
        keys |= {"bonus": thing.bonus, "category": thing.category or None}
    return keys | {
        "state": thing.state,
        "immune": thing.immune,
        "weak": dict(thing.weak),
        "resist": dict(thing.resist),
    }
