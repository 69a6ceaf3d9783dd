"""Tells what a JSON document is, and hands it to its reader."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e import pathbuilder
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry import characters, equipment, hazards, npcs
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import cited

_READERS = {
    **equipment.GEAR,
    **dict.fromkeys(("backpack", "consumable", "equipment", "treasure"), equipment.other),
    "weapon": equipment.weapon,
    "hazard": hazards.hazard,
    "vehicle": hazards.vehicle,
    "npc": npcs.npc,
    "character": characters.character,
}


def documents(file: Node) -> list[Node]:
    """A file is one document, or a list of them."""
    if not isinstance(file.raw, list):
        return [file]
    if len(file.raw) > limits.PACK_ENTRIES:
        raise Refusal(f"It lists more than the {limits.PACK_ENTRIES:,} entries of a pack. Split it.")
    found = [Node(raw) for raw in file.raw]
    if not any(node.system or node["build"] for node in found):
        raise Refusal("It is a list with no actors or items in it, such as Foundry's list of folders.")
    return found


def license_of(document: Node) -> str:
    system = document.system
    return (system["publication"] or system["details.publication"])["license"].line


def _read(document: Node, built_in: BuiltIn) -> Draft:
    if document["build"].members:
        return pathbuilder.character(document["build"], built_in)
    if document["success"].raw is False:
        raise Refusal("It is Pathbuilder's reply to a failed export. Export the character again.")
    if not (document.kind and document.system.members):
        raise Refusal("It is neither a Foundry VTT actor or item, nor a Pathbuilder character.")
    origin = document["_stats.systemId"].line or document["flags.exportSource.system"].line
    if origin.lower() not in ("", "pf2e"):
        raise Refusal(f"It is from Foundry's {cited(origin)} system, and only pf2e can be imported.")
    if reader := _READERS.get(equipment.gear_kind(document)):
        return reader(document, built_in)
    raise Refusal(f"Its type is {cited(document.kind)}, which has no Hardness or HP to import.")


def convert(document: Node, built_in: BuiltIn) -> Draft:
    """A draft that is sure to load and to be added, or a refusal with the reason."""
    return built_in.proven(_read(document, built_in))
