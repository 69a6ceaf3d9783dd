"""Applies the rule elements that always give a Strike a trait or a material, such as ghost touch."""

from collections.abc import Callable

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.foundry.predicates import Answer, evaluate
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.core.text import slug

# The words that a rule can add, by the property that it adds to. Other runes change damage, and are text.
_ADDED_WORDS = {
    "traits": ("holy", "unholy", "magical"),
    "weapon-traits": ("holy", "unholy", "magical"),
    "materials": ("adamantine", "cold-iron", "dawnsilver", "orichalcum", "silver"),
    "property-runes": ("ghost-touch", "holy", "unholy", "vorpal"),
}


class _StrikeFacts:
    """What a rule's `definition` can ask about one Strike."""

    def __init__(self, item: Node, traits: list[str]) -> None:
        self._options = {f"item:trait:{trait}" for trait in traits}
        self._options.add("item:ranged" if "ranged" in traits else "item:melee")
        self._options.add(f"item:slug:{item.system['slug'].line or slug(item['name'].line)}")
        if "unarmed" in traits:
            self._options.add("item:category:unarmed")

    def has(self, option: str) -> Answer:
        """Tell whether an option is true of the Strike."""
        return option in self._options

    def compare(self, option: str, test: Callable[[float], bool]) -> Answer:
        """Answer that no number of the Strike is known."""
        return None


def traits_from_rules(rules: ActorRules, item: Node, traits: list[str]) -> list[str]:
    """List the words that rules add to a Strike, which has `traits` already."""
    words = []
    for rule in rules.with_key("AdjustStrike"):
        word = rule.data["value"].line
        if not rule.applies or rule.data["mode"].line != "add":
            continue
        if word not in _ADDED_WORDS.get(rule.data["property"].line, ()):
            continue
        definition = rule.data["definition"].raw or []
        if definition == ["item:id:{item|_id}"]:
            is_meant = rule.item.raw is item.raw
        else:
            is_meant = evaluate(definition, _StrikeFacts(item, traits)) is True
        if is_meant:
            words.append(word)
    return words
