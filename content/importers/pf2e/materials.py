"""Maps other programs' materials and runes to the built-in pack's, and applies them to gear."""

from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.core.option_types import Keys
from dented.core.text import slug

# In the order of Foundry's `runes.reinforcing`, which counts from 1.
RUNE_GRADES = ("minor", "lesser", "moderate", "greater", "major", "supreme")
MATERIAL_ALIASES = {"mithral": "dawnsilver", "darkwood": "duskwood", "coldiron": "cold-iron"}


def precious_material_keys(draft: Draft, built_in: BuiltInPack, name: str, grade: str) -> Keys:
    """Return the keys for a precious material. If it has no built-in numbers, add a note and return none."""
    if not name:
        return {}
    grade = grade.lower()
    material = built_in.get("materials", MATERIAL_ALIASES.get(slug(name), name))
    if material and material.keys.get("grades"):
        if not grade:
            return {"material": material.id}
        if grade in material.keys["grades"]:
            return {"material": material.id, "grade": grade}
    description = f"{grade}-grade {name}" if grade else name
    draft.note(f"Not applied: {description}, for which Dented has no numbers")
    return {}


def apply_material(draft: Draft, material_keys: Keys) -> None:
    """Set a draft's material, if there is one, in place of its own Hardness, HP and BT."""
    if material_keys:
        draft.remove_keys("hardness", "hp", "bt")
        draft.keys |= material_keys


def mark_unworn(armor: Draft) -> None:
    """Turn armor that is only carried into an object, so that breaking it does not lower its owner's AC."""
    armor.kind = "object"
    armor.remove_keys("bonus", "category")
    armor.note("Armor that is carried, not worn")
