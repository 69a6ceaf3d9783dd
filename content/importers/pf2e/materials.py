"""Which of the built-in pack's materials and runes another program means."""

from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.core.option_types import Keys
from dented.core.text import slug

# In the order of Foundry's `runes.reinforcing`, which counts from 1.
RUNE_GRADES = ("minor", "lesser", "moderate", "greater", "major", "supreme")
RENAMED = {"mithral": "dawnsilver", "darkwood": "duskwood", "coldiron": "cold-iron"}


def precious(draft: Draft, built_in: BuiltIn, word: str, grade: str) -> Keys:
    """The keys for a precious material; none, and a note, if the pack has no numbers for it."""
    if not word:
        return {}
    material = built_in.get("materials", RENAMED.get(slug(word), word))
    grade, grades = grade.lower(), material.keys.get("grades", {}) if material else {}
    if material and grades and (not grade or grade in grades):
        return {"material": material.id} | ({"grade": grade} if grade else {})
    draft.note(f"Not applied: {f'{grade}-grade ' if grade else ''}{word}, for which Dented has no numbers")
    return {}


def make_of(draft: Draft, material: Keys) -> None:
    """A material gives all three numbers, so it takes the place of any that the draft has."""
    if material:
        draft.keys = {k: v for k, v in draft.keys.items() if k not in ("hardness", "hp", "bt")} | material


def carry_unworn(armor: Draft) -> None:
    """Armor that is only carried must not lower its owner's AC when it breaks."""
    armor.kind = "object"
    armor.keys = {name: value for name, value in armor.keys.items() if name not in ("bonus", "category")}
    armor.note("Armor that is carried, not worn")
