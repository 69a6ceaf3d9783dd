"""Reads a Pathbuilder character's gear. The export has no Hardness or HP, so gear is looked up by name."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.materials import (
    MATERIAL_ALIASES,
    RUNE_GRADES,
    apply_material,
    mark_unworn,
    precious_material_keys,
)
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.pf2e.options import GRADES
from dented.core.text import slug

_IGNORED_WORDS = {"armor", "grade", *GRADES}  # when gear is matched by name
# The built-in gear that stands in for unknown gear, by its category.
_STAND_INS = {
    "shield": "steel-shield",
    "unarmored": "explorers-clothing",
    "light": "leather-armor",
    "medium": "breastplate",
    "heavy": "full-plate",
}
_WOODEN_WEAPON_ENDINGS = ("bow", "staff", "club")


def add_gear(draft: Draft, build: Node, built_in: BuiltInPack) -> None:
    """Add a character's armor, shields and weapons."""
    _add_armor_and_shields(draft, build, built_in)
    for row in build["weapons"].elements:
        if row["prof"].line.lower() == "unarmed" or row["name"].line.lower() == "fist":
            continue
        try:
            draft.add_gear(_read_weapon(row, built_in), row["qty"].number())
        except Refusal as refusal:
            draft.note_left_out(row["name"].line, refusal)


def _add_armor_and_shields(draft: Draft, build: Node, built_in: BuiltInPack) -> None:
    for row in build["armor"].elements:
        if row["name"].line.lower() == "unarmored":
            continue
        try:
            gear = _read_armor_or_shield(row, built_in)
            quantity = row["qty"].number()
        except Refusal as refusal:
            draft.note_left_out(row["name"].line, refusal)
            continue
        if gear.kind == "armor" and row["worn"].raw is False:
            mark_unworn(gear)
        elif gear.kind == "armor":
            gear.set_nonempty(bonus=build["acTotal.acItemBonus"].number())
        draft.add_gear(gear, quantity)


def _read_armor_or_shield(row: Node, built_in: BuiltInPack) -> Draft:
    name = row["name"].line
    category = row["prof"].line.lower()
    gear = Draft(name, "shield" if category == "shield" else "armor")
    material, grade = _material_and_grade(row, built_in)
    name_words = _words(name) - _IGNORED_WORDS - _words(material)
    search_words = name_words
    if material and name_words == {"shield"}:
        search_words = {"steel", "shield"}  # a Silver Shield is a steel shield made of silver

    entry = _closest_entry(search_words, gear.kind, built_in)
    if entry and name_words.issubset(_words(entry.id)):
        gear.keys |= entry.keys
    elif installed := _installed_numbers(gear, built_in):
        gear.keys |= installed
        if row["mat"].is_blank:
            material = ""  # a material in its name is counted in the pack's numbers
    else:
        entry = entry or built_in.get("items", _STAND_INS.get(category, _STAND_INS["medium"]))
        assert entry is not None
        gear.keys |= entry.keys
        gear.note(f"Pathbuilder has no numbers for it; taken as {entry.name}")
    if gear.kind == "armor":
        known_category = built_in.get("armor", category)
        if known_category:
            gear.set_nonempty(category=known_category.id)
    apply_material(gear, precious_material_keys(gear, built_in, material, grade))
    _add_runes(gear, row)
    return gear


def _read_weapon(row: Node, built_in: BuiltInPack) -> Draft:
    weapon = Draft(row["name"].line, "object")
    weapon.keys |= _installed_numbers(weapon, built_in)
    if not weapon.keys:
        is_wooden = any(word.endswith(_WOODEN_WEAPON_ENDINGS) for word in _words(weapon.name))
        weapon.keys["material"] = "thin-wood" if is_wooden else "thin-steel"
        if row["mat"].is_blank:
            material = weapon.keys["material"].replace("-", " ")
            weapon.note(f"Pathbuilder has no numbers for it; taken as {material}")
    weapon.keys["form"] = "thin"
    if not row["mat"].is_blank:
        apply_material(weapon, precious_material_keys(weapon, built_in, *_material_and_grade(row, built_in)))
    return weapon


def _installed_numbers(gear: Draft, built_in: BuiltInPack) -> Keys:
    """Copy the numbers of the gear of this name in any pack, so that the import does not need that pack."""
    entry = built_in.installed_gear(gear.kind, gear.name)
    if entry is None:
        return {}
    try:
        thing = built_in.build_entry(entry)
    except Refusal:
        return {}
    if not thing.max_hp:
        return {}
    hardness, hp, bt, level = thing.unruned or (thing.hardness, thing.max_hp, thing.bt or 0, thing.level)
    keys: Keys = {"level": level, "bt": max(bt, 0), "rune": thing.rune, "buckler": thing.buckler}
    keys |= {"bonus": thing.bonus, "category": thing.category}
    return {"hardness": hardness, "hp": hp} | {name: value for name, value in keys.items() if value}


def _words(text: str) -> set[str]:
    return set(slug(text).split("-")) - {""}


def _closest_entry(words: set[str], kind: str, built_in: BuiltInPack) -> Entry | None:
    """Find the built-in gear whose id has the most words, all of them among `words`."""

    def id_words(entry: Entry) -> set[str]:
        return _words(entry.id) - _IGNORED_WORDS

    gear = [entry for entry in built_in.entries("items") if entry.kind == kind and "hp" in entry.keys]
    matching = [entry for entry in gear if id_words(entry).issubset(words)]
    return max(matching, key=lambda entry: len(id_words(entry)), default=None)


def _material_and_grade(row: Node, built_in: BuiltInPack) -> tuple[str, str]:
    """Read `mat`, as in `Cold Iron (Standard-Grade)`, or else the name, as in `Silver Buckler`."""
    words = _words(row["mat"].line or row["name"].line)
    grades = [grade for grade in GRADES if grade in words]
    grade = grades[0] if grades else ""
    precious_ids = [entry.id for entry in built_in.entries("materials") if "grades" in entry.keys]
    for material in (*precious_ids, *MATERIAL_ALIASES):
        if _words(material).issubset(words):
            return material, grade
    unknown_material = row["mat"].line.partition("(")[0].strip()
    return unknown_material, grade


def _add_runes(gear: Draft, row: Node) -> None:
    for rune in row["runes"].words:
        if "reinforcing" not in rune.lower():
            continue
        grades = _words(rune).intersection(RUNE_GRADES)
        if gear.kind == "shield" and grades:
            gear.set_nonempty(rune=min(grades, key=RUNE_GRADES.index))
        else:
            gear.note(f"Not applied: the rune {rune}")
