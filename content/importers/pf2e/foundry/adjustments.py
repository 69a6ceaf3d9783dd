"""Reads the elite and weak adjustments. Foundry stores an NPC's numbers from before them, as packs do."""

from dented.content.importers.json_node import Node


def adjustment_of(actor: Node) -> str:
    """Return `elite`, `weak` or an empty string."""
    adjustment = actor.system["attributes.adjustment"].line.lower()
    return adjustment if adjustment in ("elite", "weak") else ""


def adjusted_level(level: int, adjustment: str) -> int:
    """Return the level that rule elements see after an adjustment, if there is one. It is never below -1."""
    if adjustment == "elite":
        return level + (2 if level < 1 else 1)
    if adjustment == "weak":
        return max(-1, level - (2 if level == 1 else 1))
    return level
