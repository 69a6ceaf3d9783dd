"""Pathbuilder's characters. It stores no durability, so their gear is looked up by name."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry.characters import score_modifier
from dented.content.importers.pf2e.foundry.defenses import add_amount
from dented.content.importers.pf2e.materials import RENAMED, RUNE_GRADES, carry_unworn, make_of, precious
from dented.core import limits
from dented.core.catalogue import Entry
from dented.core.errors import Refusal
from dented.core.rules.pf2e.options import GRADES
from dented.core.text import listed, slug

_RESISTANCE = re.compile(r"(?:resist\w* )?(\D{1,40}?):? ([0-9]{1,6})", re.IGNORECASE)
_FILLER = {"armor", "grade", *GRADES}


def _words(text: str) -> set[str]:
    return set(slug(text).split("-")) - {""}


def _max_hp(build: Node, level: int) -> int:
    attributes = build["attributes"]
    for field in (attributes["ancestryhp"], attributes["classhp"], build["abilities.con"], build["level"]):
        if field.is_blank:
            raise Refusal(f"{field.path} is missing, so max HP is unknown. Export the character again.")
    once, each_level = (attributes[key].number(-limits.NUMBER) for key in ("bonushp", "bonushpPerLevel"))
    each_level += attributes["classhp"].number() + score_modifier(build["abilities.con"].number())
    return attributes["ancestryhp"].number() + once + level * each_level


def _closest(words: set[str], kind: str, built_in: BuiltIn) -> Entry | None:
    """The built-in entry with the longest name whose words are all among these."""
    entries = (entry for entry in built_in.all("items") if entry.kind == kind and "hp" in entry.keys)
    fitting = (entry for entry in entries if _words(entry.id) - _FILLER <= words)
    return max(fitting, key=lambda entry: len(_words(entry.id) - _FILLER), default=None)


def _material(row: Node, built_in: BuiltIn) -> tuple[str, str]:
    """From `mat`, as in `Cold Iron (Standard-Grade)`, or else from the name, as in `Silver Buckler`."""
    text = row["mat"].line or row["name"].line
    words, known = _words(text), [entry.id for entry in built_in.all("materials") if "grades" in entry.keys]
    name = next((name for name in (*known, *RENAMED) if _words(name) <= words), "")
    grade = next((grade for grade in GRADES if grade in words), "")
    return name or row["mat"].line.partition("(")[0].strip(), grade


def _add_rune(gear: Draft, row: Node) -> None:
    for rune in (text for text in row["runes"].words if "reinforcing" in text.lower()):
        if gear.kind == "shield" and (grades := _words(rune) & set(RUNE_GRADES)):
            gear.give(rune=min(grades, key=RUNE_GRADES.index))
        else:
            gear.note(f"Not applied: the rune {rune}")


def _gear(row: Node, built_in: BuiltIn) -> Draft:
    name, category = row["name"].line, row["prof"].line.lower()
    gear = Draft(name, "shield" if category == "shield" else "armor")
    material, grade = _material(row, built_in)
    words = _words(name) - _FILLER - _words(material)
    entry = _closest(words | ({"steel"} if material and words == {"shield"} else set()), gear.kind, built_in)
    if entry is None:
        raise Refusal(f"Pathbuilder has no numbers for it, and Dented knows no such {gear.kind}")
    gear.keys |= entry.keys
    if words - _words(entry.id):
        gear.note(f"Pathbuilder has no numbers for it; taken as {entry.name}")
    if gear.kind == "armor" and (known := built_in.get("armor", category)):
        gear.give(category=known.id)
    make_of(gear, precious(gear, built_in, material, grade))
    _add_rune(gear, row)
    return gear


def _read_gear(draft: Draft, build: Node, built_in: BuiltIn) -> None:
    for row in build["armor"].each:
        if row["name"].line.lower() == "unarmored":
            continue
        try:
            gear, count = _gear(row, built_in), row["qty"].number()
        except Refusal as refusal:
            draft.leave_out(row["name"].line, refusal)
            continue
        if gear.kind == "armor" and row["worn"].raw is False:
            carry_unworn(gear)
        elif gear.kind == "armor":
            gear.give(bonus=build["acTotal.acItemBonus"].number())
        draft.carry(gear, count)


def character(build: Node, built_in: BuiltIn) -> Draft:
    draft, level = Draft(build["name"].line, "creature"), build["level"].number()
    draft.give(pc=True, level=level, ac=build["acTotal.acTotal"].number(), hp=_max_hp(build, level))
    if "ac" not in draft.keys:
        draft.note("The export has no AC")
    for row in build["resistances"].each:
        if match := _RESISTANCE.fullmatch(row.line):
            add_amount(draft, "resist", match[1], Node(match[2]))
        else:
            draft.note(f"Not applied: resistance {row.line or 'of an unknown form'}")
    _read_gear(draft, build, built_in)
    companions = [
        pet["name"].line or "a companion" for key in ("pets", "familiars") for pet in build[key].each
    ]
    if companions:
        draft.note(f"Not imported, since the export has no AC or HP for them: {listed(companions, 'and')}")
    return draft
