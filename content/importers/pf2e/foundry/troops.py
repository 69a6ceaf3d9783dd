"""Reads a troop's thresholds, which Foundry keeps only as text."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.html import plain_text

_PATTERNS = (
    re.compile(
        r"\b([0-9]{1,5}) \((?:3 segments|12 squares)\)[,;]? ([0-9]{1,5}) \((?:2 segments|8 squares)\)?",
        re.IGNORECASE,
    ),
    re.compile(r"\bthresholds:? ([0-9]{1,5})(?: \([^()]{1,20}\))?, ([0-9]{1,5})\b", re.IGNORECASE),
)
# Everything that the text beside HP or AC says about thresholds.
THRESHOLD_TEXT = re.compile(
    r"\bthresholds:?(?: [0-9]{1,5}, [0-9]{1,5}\b)?|(?:\b[0-9]{1,5} \()?\b[0-9]{1,2} (?:segments|squares)\b"
    r"|\btroop defenses\b",
    re.IGNORECASE,
)


def add_thresholds(draft: Draft, actor: Node) -> None:
    """Set a troop's thresholds, unless they are two thirds and one third of its HP, as Dented assumes."""
    hp = draft.keys.get("hp", 0)
    if "troop" not in draft.keys["traits"] or not hp:
        return
    nodes = [actor.system["attributes.hp.details"], actor.system["attributes.ac.details"]]
    for ability in actors.abilities(actor):
        if ability["name"].line.lower().startswith("troop defenses"):
            nodes.append(ability.system["description"])
    text = "\n".join(plain_text(node.text) for node in nodes)
    match = _PATTERNS[0].search(text) or _PATTERNS[1].search(text)
    if match is None:
        return
    upper, lower = int(match[1]), int(match[2])
    if not 0 < lower < upper < hp:
        draft.note(f"Its thresholds, {upper} and {lower}, do not fit its HP; thirds of its HP are used")
    elif (3 * upper, 3 * lower) != (2 * hp, hp):
        draft.set_nonempty(thresholds=f"{upper},{lower}")
