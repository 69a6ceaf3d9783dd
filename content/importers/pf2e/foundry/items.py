"""Reads the fields that Foundry's physical items have in common, in their current and older forms."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.statlines import StatGroup, parse_stats
from dented.content.importers.pf2e.materials import precious_material_keys
from dented.core.option_types import Keys


def new_draft(item: Node, kind: str) -> Draft:
    """Start a draft with an item's name and level."""
    draft = Draft(item["name"].line, kind)
    draft.set_nonempty(level=item.system["level"].number(low=-1))
    return draft


def current_type(document: Node) -> str:
    """Return a document's type as Foundry now has it. Older versions keep shields as a category of armor."""
    if document.kind == "armor" and armor_category(document.system) == "shield":
        return "shield"
    return document.kind


def armor_category(system: Node) -> str:
    """Return a suit of armor's category, such as `light`."""
    return (system["category"].line or system["armorType"].line).lower()


def ac_bonus(system: Node) -> int:
    """Return the bonus to AC of armor or a shield, with its potency rune."""
    base_bonus = (system["acBonus"] or system["armor"]).number()
    potency = (system["runes.potency"] or system["potencyRune"]).number()
    return base_bonus + potency


def stored_durability(system: Node) -> Keys:
    """Return the Hardness, HP and BT in an item's fields, or no keys if they give no HP."""
    hardness = system["hardness"].number()
    hp = (system["hp.max"] or system["maxHp"]).number()
    if hardness and not hp:
        hp = system["hp"].number()
    bt = (system["hp.brokenThreshold"] or system["brokenThreshold"]).number()
    if not hp:
        return {}
    if not 0 < bt < hp:
        bt = hp // 2
    return {"hardness": hardness, "hp": hp, "bt": bt}


def described_stats(system: Node) -> list[StatGroup]:
    """List each group with both Hardness and HP in an item's description."""
    text = system["description"].text
    if "ardness" not in text:  # a quick test for Hardness or hardness
        return []
    groups = parse_stats(plain_text(text)).groups
    return [group for group in groups if "hardness" in group.numbers and group.numbers.get("hp")]


def described_durability(group: StatGroup) -> Keys:
    """Return the Hardness, HP and BT for a group from `described_stats`."""
    hp = group.numbers["hp"]
    return {"hardness": group.numbers["hardness"], "hp": hp, "bt": group.numbers.get("bt", hp // 2)}


def material_keys(draft: Draft, system: Node, built_in: BuiltInPack) -> Keys:
    """Return the keys for an item's precious material, if any. An unknown one is noted on the draft."""
    name = system["material.type"].line or system["preciousMaterial"].line
    grade = system["material.grade"].line or system["preciousMaterialGrade"].line
    return precious_material_keys(draft, built_in, name, grade)
