"""Reads Foundry's shields, working out whether their stored numbers include their material and rune."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import items
from dented.content.importers.pf2e.foundry.statlines import format_stats
from dented.content.importers.pf2e.materials import RUNE_GRADES
from dented.core.errors import Refusal
from dented.core.option_types import Keys

_OTHER_BUCKLERS = ("casters-targe", "dart-shield", "heavy-rondache", "klar")


def read_shield(item: Node, built_in: BuiltInPack) -> Draft:
    """Read a shield, with its rune and material as keys for `add` to apply."""
    system = item.system
    draft = items.new_draft(item, "shield")
    base_item = system["baseItem"].line or item["name"].line
    is_buckler = "buckler" in base_item.lower() or base_item in _OTHER_BUCKLERS
    draft.set_nonempty(bonus=items.ac_bonus(system), buckler=is_buckler)
    if "bonus" not in draft.keys:
        draft.note("Foundry gives it no bonus to AC")
    candidates = _candidate_keys(draft, system, built_in)
    if candidates:
        draft.keys = _best_candidate(draft, candidates, system, built_in)
    else:
        _fill_missing_numbers(draft, system, base_item, built_in)
    return draft


def _rune_keys(system: Node) -> Keys:
    grade = system["runes.reinforcing"].number(0, len(RUNE_GRADES))
    return {"rune": RUNE_GRADES[grade - 1]} if grade else {}


def _candidate_keys(draft: Draft, system: Node, built_in: BuiltInPack) -> list[Keys]:
    """List the sets of keys that a shield's fields could mean, the likeliest first.

    An ordinary shield stores its numbers from before its material and rune. A specific one usually has
    its material counted in already, and now and then its rune too.
    """
    stored = items.stored_durability(system)
    rune = _rune_keys(system)
    material = items.material_keys(draft, system, built_in)
    specific = system["specific"]
    stored_includes_material = specific["material"] or specific.value is True or not system["material"]
    sources = (stored, material) if stored_includes_material else (material, stored)
    candidates = [draft.keys | source | rune for source in sources if source]
    if stored and rune and _rune_keys(specific) == rune:
        candidates.append(draft.keys | stored)
    return candidates


def _best_candidate(draft: Draft, candidates: list[Keys], system: Node, built_in: BuiltInPack) -> Keys:
    """Choose the keys that agree with the description, or else with the current HP, or else the first."""
    described = items.described_stats(system)
    shields = [built_in.build(Draft("Shield", "shield", keys)) for keys in candidates]
    for keys, shield in zip(candidates, shields, strict=True):
        for group in described:
            if group.numbers["hardness"] == shield.hardness and group.numbers["hp"] == shield.max_hp:
                if "rune" in keys or "material" in keys:
                    return keys
                return keys | items.described_durability(group)  # for its BT
    if described:
        draft.note(f"Its description has other numbers: {format_stats(*described)}")

    current_hp = system["hp"].number()
    if current_hp > shields[0].max_hp:
        for keys, shield in zip(candidates, shields, strict=True):
            if "material" in keys and shield.max_hp == current_hp:
                return keys
    return candidates[0]


def _fill_missing_numbers(draft: Draft, system: Node, base_item: str, built_in: BuiltInPack) -> None:
    """Take a shield's numbers from its description, or else from the built-in shield that it is based on."""
    described = items.described_stats(system)
    if described:
        draft.keys |= items.described_durability(described[0])
        draft.note("Foundry stores no Hardness or HP for it; these are from its description")
        if _rune_keys(system["specific"]):
            return  # a specific shield's description has its rune counted in
    else:
        entry = built_in.get("items", base_item)
        if entry is None or entry.kind != "shield":
            raise Refusal("The shield has no Hardness or HP, in its fields or its description. Give it both.")
        draft.keys = entry.keys | draft.keys
        draft.note(f"Foundry stores no Hardness or HP for it; these are the {entry.name}'s")
    draft.keys |= _rune_keys(system)
