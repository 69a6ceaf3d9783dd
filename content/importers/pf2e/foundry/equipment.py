"""Foundry's shields, armor, weapons and other physical items."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry.html import plain
from dented.content.importers.pf2e.foundry.statlines import Stats, read_stats, worded
from dented.content.importers.pf2e.materials import RUNE_GRADES, make_of, precious
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.text import cited

# Foundry stores no numbers for armor or weapons, so each group stands for a material.
_ARMOR_GROUPS = {
    **dict.fromkeys(("chain", "composite", "plate"), "steel"),
    **{name: name for name in ("cloth", "leather", "wood")},
}
_ARMOR_GUESSES = {"skeletal": "wood", "ceramic": "stone", "polymer": "leather"}
_CATEGORY_GUESSES = {"unarmored": "cloth", "light": "leather"}
_BUCKLERS = ("casters-targe", "dart-shield", "heavy-rondache", "klar")
_BARDING = {"light-barding": "light", "heavy-barding": "heavy"}
_WEAPON_GROUPS = {
    **dict.fromkeys(("bow", "club", "crossbow"), "thin-wood"),
    "bomb": "thin-glass",
    "sling": "thin-leather",
}
_WEAPON_BASES = {
    **dict.fromkeys(("light-mace", "mace", "morningstar"), "thin-steel"),
    "blowgun": "thin-wood",
    "sap": "thin-leather",
    "whip": "thin-leather",
}


def armor_category(system: Node) -> str:
    return (system["category"].line or system["armorType"].line).lower()


def gear_kind(item: Node) -> str:
    """Older versions keep shields as a category of armor."""
    return "shield" if item.kind == "armor" and armor_category(item.system) == "shield" else item.kind


def ac_bonus(system: Node) -> int:
    own = (system["acBonus"] or system["armor"]).number()
    return own + (system["runes.potency"] or system["potencyRune"]).number()


def _start(item: Node, kind: str) -> Draft:
    draft = Draft(item["name"].line, kind)
    draft.give(level=item.system["level"].number(-1))
    return draft


def _stored(system: Node) -> Keys:
    hardness, hp = system["hardness"].number(), (system["hp.max"] or system["maxHp"]).number()
    if not hp and hardness:
        hp = system["hp"].number()
    bt = (system["hp.brokenThreshold"] or system["brokenThreshold"]).number()
    return {"hardness": hardness, "hp": hp, "bt": bt if 0 < bt < hp else hp // 2} if hp else {}


def _printed(system: Node) -> list[Stats]:
    """Each Hardness and HP that the item's description states."""
    text = system["description"].text
    groups = read_stats(plain(text)).groups if "ardness" in text else []
    return [group for group in groups if "hardness" in group.numbers and group.numbers.get("hp")]


def _triple(group: Stats) -> Keys:
    hp = group.numbers["hp"]
    return {"hardness": group.numbers["hardness"], "hp": hp, "bt": group.numbers.get("bt", hp // 2)}


def _material(draft: Draft, system: Node, built_in: BuiltIn) -> Keys:
    word = system["material.type"].line or system["preciousMaterial"].line
    grade = system["material.grade"].line or system["preciousMaterialGrade"].line
    return precious(draft, built_in, word, grade)


def _rune(system: Node) -> Keys:
    grade = system["runes.reinforcing"].number(0, len(RUNE_GRADES))
    return {"rune": RUNE_GRADES[grade - 1]} if grade else {}


def _ways(draft: Draft, system: Node, built_in: BuiltIn) -> list[Draft]:
    """What a shield's stored numbers may leave out, the likeliest first.

    An ordinary shield stores them from before its material and rune. A specific one usually has its
    material counted in already, and now and then its rune too.
    """
    stored, specific = _stored(system), system["specific"]
    rune, material = _rune(system), _material(draft, system, built_in)
    is_own = specific["material"] or specific.value is True or not system["material"]
    ways = [base | rune for base in ((stored, material) if is_own else (material, stored)) if base]
    if stored and rune and _rune(specific) == rune:
        ways.append(stored)
    return [Draft("Shield", "shield", draft.keys | keys) for keys in ways]


def _likeliest(draft: Draft, ways: list[Draft], system: Node, built_in: BuiltIn) -> Keys:
    """The way that agrees with the description, or else with a current HP above the stored maximum."""
    printed, made = _printed(system), [(way.keys, built_in.made(way)) for way in ways]
    for keys, thing in made:
        for triple in map(_triple, printed):
            if (triple["hardness"], triple["hp"]) == (thing.hardness, thing.max_hp):
                return keys if keys.keys() & {"rune", "material"} else keys | triple
    if printed:
        draft.note(f"Its description has other numbers: {'; '.join(map(worded, printed))}")
    (usual, usual_thing), current = made[0], system["hp"].number()
    fuller = (
        keys for keys, thing in made if "material" in keys and usual_thing.max_hp < current == thing.max_hp
    )
    return next(fuller, usual)


def shield(item: Node, built_in: BuiltIn) -> Draft:
    system, draft = item.system, _start(item, "shield")
    base = system["baseItem"].line or item["name"].line
    draft.give(bonus=ac_bonus(system), buckler="buckler" in base.lower() or base in _BUCKLERS)
    if "bonus" not in draft.keys:
        draft.note("Foundry gives it no bonus to AC")
    if ways := _ways(draft, system, built_in):
        draft.keys = _likeliest(draft, ways, system, built_in)
        return draft
    if printed := _printed(system):
        draft.keys |= _triple(printed[0])
        draft.note("Foundry stores no Hardness or HP for it; these are from its description")
    elif (entry := built_in.get("items", base)) and entry.kind == "shield":
        draft.keys = entry.keys | draft.keys
        draft.note(f"Foundry stores no Hardness or HP for it; these are the {entry.name}'s")
    else:
        raise Refusal("The shield has no Hardness or HP, in its fields or its description. Give it both.")
    if not (printed and _rune(system["specific"])):
        draft.keys |= _rune(system)
    return draft


def _durability(draft: Draft, system: Node, built_in: BuiltIn, usual: str, *, is_guess: bool) -> None:
    if stored := _stored(system):
        draft.keys |= stored
    elif material := _material(draft, system, built_in):
        make_of(draft, material)
    else:
        draft.give(material=usual)
        if is_guess:
            draft.note(f"Foundry does not say what it is made of; taken as {usual}")
    if printed := _printed(system):
        draft.note(f"Its description mentions {'; '.join(map(worded, printed))}")


def armor(item: Node, built_in: BuiltIn) -> Draft:
    system, draft = item.system, _start(item, "armor")
    category, group = armor_category(system), system["group"].line.lower()
    if row := built_in.get("armor", _BARDING.get(category, category)):
        draft.give(category=row.id)
    else:
        draft.note(f"Its category {cited(category)} is unknown, so it has no AC penalty when broken")
    draft.give(bonus=ac_bonus(system))
    is_clothing = not group and category == "unarmored"
    usual = _ARMOR_GROUPS.get("cloth" if is_clothing else group)
    guess = _ARMOR_GUESSES.get(group) or _CATEGORY_GUESSES.get(draft.keys.get("category", ""), "steel")
    _durability(draft, system, built_in, usual or guess, is_guess=not usual)
    return draft


def weapon(item: Node, built_in: BuiltIn) -> Draft:
    system, draft = item.system, _start(item, "object")
    base, group = system["baseItem"].line.lower(), system["group"].line.lower()
    usual = _WEAPON_BASES.get(base) or _WEAPON_GROUPS.get(group, "thin-steel")
    _durability(draft, system, built_in, usual, is_guess=group != "sword" and base not in ("club", "whip"))
    draft.give(form="thin")
    return draft


def other(item: Node, built_in: BuiltIn) -> Draft:
    """Any other physical item counts if it has numbers of its own."""
    draft = _start(item, "object")
    draft.keys |= _stored(item.system)
    if "hp" not in draft.keys:
        if not (printed := _printed(item.system)):
            raise Refusal("It is an item with no Hardness or HP. Add it by its material instead.")
        draft.keys |= _triple(printed[0])
        draft.note(f"Its numbers are from its description: {'; '.join(map(worded, printed))}")
    return draft


GEAR = {"shield": shield, "armor": armor}
