"""Works out a Foundry character's attribute modifiers from its boosts and flaws."""

from dented.content.importers.json_node import Node
from dented.core import limits

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
_PARTIAL_BOOSTS_FROM = 4  # from this modifier on, it takes two boosts to gain 1
_APEX_MODIFIER = 4  # an apex item raises a modifier to this, or else by 1


def score_modifier(score: int) -> int:
    """Convert an ability score, such as 14, to its modifier."""
    return (score - 10) // 2


def item_data(actor: Node, kind: str) -> Node:
    """Return the game data of the actor's first item of a type, or an empty node."""
    for item in actor["items"].elements:
        if item.kind == kind:
            return item.system
    return Node(None)


def attribute_modifier(actor: Node, attribute: str, level: int) -> int:
    """Return the modifier or score that was entered by hand, or else count boosts and flaws."""
    entered = actor.system["abilities"][attribute]
    if not entered["mod"].is_blank:
        return entered["mod"].number(-limits.NUMBER)
    if entered.number():
        return score_modifier(entered.number())
    net_boosts = _boosts(actor, level).count(attribute) - _flaws(actor).count(attribute)
    modifier = net_boosts
    if net_boosts > _PARTIAL_BOOSTS_FROM:
        modifier = _PARTIAL_BOOSTS_FROM + (net_boosts - _PARTIAL_BOOSTS_FROM) // 2
    for item in actor["items"].elements:
        apex = item.system["apex"]
        if apex["selected"].raw is True and apex["attribute"].line == attribute:
            return max(_APEX_MODIFIER, modifier + 1)
    return modifier


def _boosts(actor: Node, level: int) -> list[str]:
    """List the attribute of each boost from ancestry, background, class and the levels reached."""
    ancestry = item_data(actor, "ancestry")
    boosts = ancestry["alternateAncestryBoosts"].words or _chosen_attributes(ancestry["boosts"])
    boosts += ancestry["voluntary.boost"].words
    boosts += _chosen_attributes(item_data(actor, "background")["boosts"])
    key_attribute = item_data(actor, "class")["keyAbility"]
    key_options = key_attribute["selected"].words or key_attribute.words
    boosts += key_options[:1]
    build = actor.system["build.attributes"] or actor.system["build.abilities"]
    for boost_level, chosen in build["boosts"].fields.items():
        if Node(boost_level, chosen.path).number() <= level:
            boosts += chosen.words
    return boosts


def _flaws(actor: Node) -> list[str]:
    """List the attribute of each flaw. Alternate ancestry boosts do away with the ancestry's own."""
    ancestry = item_data(actor, "ancestry")
    flaws = ancestry["voluntary.flaws"].words
    if not ancestry["alternateAncestryBoosts"].words:
        flaws += _chosen_attributes(ancestry["flaws"])
    return flaws


def _chosen_attributes(slots: Node) -> list[str]:
    """List the attribute in each slot for a boost or flaw. A slot with one option needs no choice."""
    attributes = []
    for slot in slots.fields.values():
        options = slot["selected"].words or slot.words
        if len(options) == 1:
            attributes.append(options[0])
    return attributes
