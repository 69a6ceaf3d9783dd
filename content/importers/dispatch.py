"""Identifies each JSON document, and passes it to the reader for its type."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e import pathbuilder
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import characters, equipment, hazards, items, npcs, shields
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import cited

_FOUNDRY_READERS = {
    "armor": equipment.read_armor,
    "backpack": equipment.read_other_item,
    "character": characters.read_character,
    "consumable": equipment.read_other_item,
    "equipment": equipment.read_other_item,
    "hazard": hazards.read_hazard,
    "npc": npcs.read_npc,
    "shield": shields.read_shield,
    "treasure": equipment.read_other_item,
    "vehicle": hazards.read_vehicle,
    "weapon": equipment.read_weapon,
}
FOUNDRY_TYPES = frozenset(_FOUNDRY_READERS)


def _is_adventure(document: Node) -> bool:
    return not document.system and any(isinstance(document[key].raw, list) for key in ("actors", "items"))


def split_documents(file: Node) -> list[Node]:
    """List the documents in a file: one, a list of them, or the actors and items of Adventures."""
    if not isinstance(file.raw, list) and not _is_adventure(file):
        return [file]
    documents: list[Node] = []
    for raw in file.raw if isinstance(file.raw, list) else [file.raw]:
        document = Node(raw)
        if _is_adventure(document):
            documents += [Node(each.raw) for key in ("actors", "items") for each in document[key].elements]
        else:
            documents.append(document)
        if len(documents) > limits.PACK_ENTRIES:
            raise Refusal(f"It lists more than the {limits.PACK_ENTRIES:,} entries of a pack. Split it.")
    if not any(document.system or document["build"] for document in documents):
        raise Refusal("It is a list with no actors or items in it, such as Foundry's list of folders.")
    return documents


def license_of(document: Node) -> str:
    """Return the licence that a Foundry document states, or an empty string."""
    publication = document.system["publication"] or document.system["details.publication"]
    return publication["license"].line


def convert(document: Node, built_in: BuiltInPack) -> Draft:
    """Convert a document to a draft that is sure to load and to be added, or refuse with the reason."""
    draft = _read(document, built_in)
    built_in.validate(draft)
    return draft


def _read(document: Node, built_in: BuiltInPack) -> Draft:
    if document["build"].fields:
        return pathbuilder.read_character(document["build"], built_in)
    if document["success"].raw is False:
        raise Refusal("It is Pathbuilder's reply to a failed export. Export the character again.")
    if not document.kind or not document.system.fields:
        raise Refusal("It is neither a Foundry VTT actor or item, nor a Pathbuilder character.")
    system_id = document["_stats.systemId"].line or document["flags.exportSource.system"].line
    if system_id.lower() not in ("", "pf2e"):
        raise Refusal(f"It is from Foundry's {cited(system_id)} system, and only pf2e can be imported.")
    reader = _FOUNDRY_READERS.get(items.current_type(document))
    if reader is None:
        raise Refusal(f"Its type is {cited(document.kind)}, which has no Hardness or HP to import.")
    return reader(document, built_in)
