"""Reads Foundry's armor, weapons and other physical items, apart from shields."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import items
from dented.content.importers.pf2e.foundry.statlines import format_stats
from dented.content.importers.pf2e.materials import apply_material
from dented.core.errors import Refusal
from dented.core.text import cited

# Foundry stores no numbers for armor or weapons, so each group stands for a material.
_MATERIAL_BY_ARMOR_GROUP = {
    "chain": "steel",
    "cloth": "cloth",
    "composite": "steel",
    "leather": "leather",
    "plate": "steel",
    "wood": "wood",
}
_GUESS_BY_ARMOR_GROUP = {"skeletal": "wood", "ceramic": "stone", "polymer": "leather"}
_GUESS_BY_ARMOR_CATEGORY = {"unarmored": "cloth", "light": "leather"}
_BARDING_CATEGORIES = {"light-barding": "light", "heavy-barding": "heavy"}
_MATERIAL_BY_WEAPON_GROUP = {
    "bomb": "thin-glass",
    "bow": "thin-wood",
    "club": "thin-wood",
    "crossbow": "thin-wood",
    "sling": "thin-leather",
}
_MATERIAL_BY_BASE_WEAPON = {
    "blowgun": "thin-wood",
    "light-mace": "thin-steel",
    "mace": "thin-steel",
    "morningstar": "thin-steel",
    "sap": "thin-leather",
    "whip": "thin-leather",
}


def read_armor(item: Node, built_in: BuiltInPack) -> Draft:
    """Read a suit of armor, with its category and its bonus to AC."""
    system = item.system
    draft = items.new_draft(item, "armor")
    category = items.armor_category(system)
    known_category = built_in.get("armor", _BARDING_CATEGORIES.get(category, category))
    if known_category:
        draft.set_nonempty(category=known_category.id)
    else:
        draft.note(f"Its category {cited(category)} is unknown, so it has no AC penalty when broken")
    draft.set_nonempty(bonus=items.ac_bonus(system))

    group = system["group"].line.lower()
    if not group and category == "unarmored":
        group = "cloth"
    if group in _MATERIAL_BY_ARMOR_GROUP:
        material = _MATERIAL_BY_ARMOR_GROUP[group]
    elif group in _GUESS_BY_ARMOR_GROUP:
        material = _GUESS_BY_ARMOR_GROUP[group]
    else:
        material = _GUESS_BY_ARMOR_CATEGORY.get(draft.keys.get("category", ""), "steel")
    _set_durability(draft, system, built_in, material, is_guess=group not in _MATERIAL_BY_ARMOR_GROUP)
    return draft


def read_weapon(item: Node, built_in: BuiltInPack) -> Draft:
    """Read a weapon as a thin object."""
    system = item.system
    draft = items.new_draft(item, "object")
    base_item = system["baseItem"].line.lower()
    group = system["group"].line.lower()
    material = _MATERIAL_BY_BASE_WEAPON.get(base_item) or _MATERIAL_BY_WEAPON_GROUP.get(group, "thin-steel")
    is_certain = group == "sword" or base_item in ("club", "whip")
    known = built_in.get("items", base_item)
    if known and known.keys.get("form") == "thin" and "material" in known.keys:
        material, is_certain = known.keys["material"], True
    _set_durability(draft, system, built_in, material, is_guess=not is_certain)
    draft.set_nonempty(form="thin")
    return draft


def read_other_item(item: Node, built_in: BuiltInPack) -> Draft:
    """Read any other physical item as an object, refusing it unless its fields or description give HP."""
    draft = items.new_draft(item, "object")
    draft.keys |= items.stored_durability(item.system)
    if "hp" not in draft.keys:
        described = items.described_stats(item.system)
        if not described:
            raise Refusal("It is an item with no Hardness or HP. Add it by its material instead.")
        draft.keys |= items.described_durability(described[0])
        draft.note(f"Its numbers are from its description: {format_stats(*described)}")
    return draft


def _set_durability(
    draft: Draft, system: Node, built_in: BuiltInPack, ordinary_material: str, *, is_guess: bool
) -> None:
    """Use the item's stored numbers, or else its precious material, or else `ordinary_material`."""
    if stored := items.stored_durability(system):
        draft.keys |= stored
    elif precious := items.material_keys(draft, system, built_in):
        apply_material(draft, precious)
    else:
        draft.set_nonempty(material=ordinary_material)
        if is_guess:
            draft.note(
                f"Foundry does not say what it is made of; taken as {ordinary_material.replace('-', ' ')}"
            )
    described = items.described_stats(system)
    if described:
        draft.note(f"Its description mentions {format_stats(*described)}")
