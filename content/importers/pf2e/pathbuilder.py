"""Reads Pathbuilder's characters. It stores no Hardness or HP for gear, so that is looked up by name."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.defense_list import DefenseList
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry.attributes import score_modifier
from dented.content.importers.pf2e.foundry.defense_rows import read_row
from dented.content.importers.pf2e.materials import (
    MATERIAL_ALIASES,
    RUNE_GRADES,
    apply_material,
    mark_unworn,
    precious_material_keys,
)
from dented.core import limits
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.rules.pf2e.options import GRADES
from dented.core.text import listed, slug

_RESISTANCE = re.compile(r"(?:resist\w* )?(?P<type>\D{1,40}?):? (?P<amount>[0-9]{1,6})", re.IGNORECASE)
_IGNORED_WORDS = {"armor", "grade", *GRADES}  # when gear is matched by name
# The export's name and the attribute of each save and of Perception, by a pack's key.
_CHECKS = {
    "fort": ("fortitude", "con"),
    "ref": ("reflex", "dex"),
    "will": ("will", "wis"),
    "perception": ("perception", "wis"),
}
_RESILIENT_GRADES = {"major": 3, "greater": 2, "resilient": 1}
# The export lists no traits, so void healing is known by the name of an ancestry, heritage or feat.
_UNDEAD = {
    *("skeleton", "basic-undead-benefits", "ghost-dedication", "ghoul-dedication", "lich-dedication"),
    *("mummy-dedication", "vampire-dedication", "zombie-dedication"),
}
_VOID_HEALING = {"dhampir", "negative-healing", "void-healing", *_UNDEAD}


def read_character(build: Node, built_in: BuiltInPack) -> Draft:
    """Read the `build` table of an export as a player character."""
    draft = Draft(build["name"].line, "creature")
    level = build["level"].number()
    draft.set_nonempty(pc=True, level=level, ac=build["acTotal.acTotal"].number(), hp=_max_hp(build, level))
    if "ac" not in draft.keys:
        draft.note("The export has no AC")
    draft.keys["con"] = score_modifier(build["abilities.con"].number())
    _add_checks(draft, build, level)
    _add_traits_and_feats(draft, build)
    _add_resistances(draft, build)
    _add_gear(draft, build, built_in)
    companions = build["pets"].elements + build["familiars"].elements
    if companions:
        names = [companion["name"].line or "a companion" for companion in companions]
        draft.note(f"Not imported, since the export has no AC or HP for them: {listed(names, 'and')}")
    return draft


def _max_hp(build: Node, level: int) -> int:
    attributes = build["attributes"]
    for field in (attributes["ancestryhp"], attributes["classhp"], build["abilities.con"], build["level"]):
        if field.is_blank:
            raise Refusal(f"{field.path} is missing, so max HP is unknown. Export the character again.")
    bonus = attributes["bonushp"].number(-limits.NUMBER)
    per_level = attributes["bonushpPerLevel"].number(-limits.NUMBER)
    per_level += attributes["classhp"].number() + score_modifier(build["abilities.con"].number())
    return attributes["ancestryhp"].number() + bonus + level * per_level


def _add_checks(draft: Draft, build: Node, level: int) -> None:
    """Set each save and Perception from its proficiency, its attribute and the bonuses in the export."""
    resilient = 0
    for row in build["armor"].elements:
        for grade, bonus in _RESILIENT_GRADES.items():
            if row["worn"].raw is not False and grade in row["res"].line.lower():
                resilient = max(resilient, bonus)
    for key, (name, attribute) in _CHECKS.items():
        proficiency, score = build["proficiencies"][name], build["abilities"][attribute]
        if proficiency.is_blank or score.is_blank:
            continue
        stated = build["mods"][name.title()].fields
        bonuses = {kind: bonus.number(-limits.NUMBER) for kind, bonus in stated.items()}
        if key != "perception":
            bonuses["Item Bonus"] = max(resilient, bonuses.get("Item Bonus", 0))
        trained = level + proficiency.number() if proficiency.number() else 0
        draft.keys[key] = trained + score_modifier(score.number()) + sum(bonuses.values())


def _add_traits_and_feats(draft: Draft, build: Node) -> None:
    names = [build["ancestry"].line, build["heritage"].line, *build["specials"].words]
    names += [feat.elements[0].line for feat in build["feats"].elements if feat.elements]
    features = {slug(name) for name in names}
    ancestry = slug(build["ancestry"].line)
    traits = [ancestry] if ancestry and is_accepted("traits", ancestry) else ["medium"]
    if features & _UNDEAD:
        traits.append("undead")
    if features & _VOID_HEALING:
        traits.append("void-healing")
    draft.set_nonempty(traits=traits, diehard="diehard" in features, toughness="toughness" in features)


def _add_resistances(draft: Draft, build: Node) -> None:
    defenses = DefenseList(draft)
    for row in build["resistances"].elements:
        match = _RESISTANCE.fullmatch(row.line)
        if match is None:
            draft.caution(f"Not applied: resistance {row.line or 'of an unknown form'}")
            continue
        reading = read_row("resist", match["type"], int(match["amount"]), Node(None))
        for defense in reading.defenses:
            defenses.add(defense)
        for caution in reading.cautions:
            draft.caution(caution)
    defenses.write()


def _add_gear(draft: Draft, build: Node, built_in: BuiltInPack) -> None:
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
    if entry is None:
        raise Refusal(f"Pathbuilder has no numbers for it, and Dented knows no such {gear.kind}")
    gear.keys |= entry.keys
    if not name_words.issubset(_words(entry.id)):
        gear.note(f"Pathbuilder has no numbers for it; taken as {entry.name}")
    if gear.kind == "armor":
        known_category = built_in.get("armor", category)
        if known_category:
            gear.set_nonempty(category=known_category.id)
    apply_material(gear, precious_material_keys(gear, built_in, material, grade))
    _add_runes(gear, row)
    return gear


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
