"""Reads the gear that a Foundry NPC or character carries, and tells what gear is in use."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.equipment import read_armor, read_weapon
from dented.content.importers.pf2e.foundry.items import current_type
from dented.content.importers.pf2e.foundry.shields import read_shield
from dented.content.importers.pf2e.materials import mark_unworn
from dented.core.errors import Refusal

_GEAR_READERS = {"shield": read_shield, "armor": read_armor}
_PHYSICAL_TYPES = (
    "ammo",
    "armor",
    "backpack",
    "book",
    "consumable",
    "equipment",
    "shield",
    "treasure",
    "weapon",
)


def add_carried_gear(draft: Draft, actor: Node, built_in: BuiltInPack) -> None:
    """Add each of an actor's shields and suits of armor, and a character's weapons, or a note for one."""
    worn = worn_armor(actor)
    for item in actor["items"].elements:
        read = _GEAR_READERS.get(current_type(item))
        if actor.kind == "character" and _is_lasting_weapon(item):
            read = read_weapon
        if read is None:
            continue
        try:
            gear = read(item, built_in)
            quantity = item.system["quantity"].number()
        except Refusal as refusal:
            draft.note_left_out(item["name"].line, refusal)
            continue
        if gear.kind == "armor" and item.raw is not worn.raw:
            mark_unworn(gear)
        draft.add_gear(gear, quantity)


def _is_lasting_weapon(item: Node) -> bool:
    """Tell whether an item is a weapon, and neither an unarmed attack nor a bomb."""
    if item.kind != "weapon":
        return False
    return item.system["category"].line != "unarmed" and item.system["group"].line != "bomb"


def worn_armor(actor: Node) -> Node:
    """Return the one suit of armor that counts towards AC, or an empty node."""
    suits = [item for item in actor["items"].elements if current_type(item) == "armor"]
    worn = [suit for suit in suits if _is_worn(suit, actor)]
    for suit in worn:
        if suit.system["equipped.inSlot"]:
            return suit
    return worn[0] if worn else Node(None)


def is_physical(item: Node) -> bool:
    """Tell whether an item is gear, and not an ability or an effect."""
    return item.kind in _PHYSICAL_TYPES


def is_in_use(item: Node, armor: Node) -> bool:
    """Tell whether gear is worn or held as its usage asks. `armor` is the suit that its owner wears."""
    if current_type(item) == "armor":
        return item.raw is armor.raw
    equipped = item.system["equipped"]
    carry_type = equipped["carryType"].line
    if not carry_type:
        return equipped.value is True  # older versions have only this flag
    usage = item.system["usage"].line
    if usage == "carried":
        return carry_type != "dropped"
    if usage.startswith("held") or current_type(item) in ("shield", "weapon"):
        return carry_type == "held"
    has_slot = usage.startswith("worn") and usage != "worn"
    return carry_type == "worn" and (not has_slot or equipped["inSlot"].raw is True)


def _is_worn(suit: Node, actor: Node) -> bool:
    equipped = suit.system["equipped"]
    if suit.system["containerId"].line or equipped["carryType"].line not in ("", "worn"):
        return False
    if actor.kind == "npc":
        return True  # an NPC's armor is often not marked as being in its slot
    return bool(equipped["inSlot"].raw or equipped.value)
