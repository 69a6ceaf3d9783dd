"""Applies the elite and weak adjustments. Foundry stores an NPC's numbers from before them."""

from dented.content.importers.pf2e.draft import Draft

_ADJUSTED_KEYS = ("ac", "broken_ac", "fort", "ref", "will", "perception")
# The change to HP, after the lowest level that it applies from.
_HP_CHANGES = {
    "elite": ((20, 30), (5, 20), (2, 15), (-1, 10)),
    "weak": ((21, -30), (6, -20), (3, -15), (-1, -10)),
}


def adjusted_level(level: int, adjustment: str) -> int:
    """Return a level after an adjustment, if there is one. It is never below -1."""
    if adjustment == "elite":
        return level + (2 if level < 1 else 1)
    if adjustment == "weak":
        return max(-1, level - (2 if level == 1 else 1))
    return level


def apply_adjustment(draft: Draft, adjustment: str) -> None:
    """Change a draft's level, HP, AC, saves and Perception, if it is elite or weak."""
    if adjustment not in _HP_CHANGES:
        return
    level = draft.keys.get("level", 0)
    draft.keys["level"] = adjusted_level(level, adjustment)
    if "hp" in draft.keys:
        change = next(change for lowest, change in _HP_CHANGES[adjustment] if level >= lowest)
        draft.keys["hp"] = max(1, draft.keys["hp"] + change)
    for key in _ADJUSTED_KEYS:
        if key in draft.keys:
            draft.keys[key] += 2 if adjustment == "elite" else -2
    draft.note(f"Its numbers include the {adjustment} adjustment")
