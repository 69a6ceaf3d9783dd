"""Works out a creature's traits, from which Dented derives immunities and what vitality and void do."""

import re

from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.core.text import slug

_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}
VOID_HEALING_TEXT = re.compile(r"(?<!no )\b(?:void|negative) healing\b", re.IGNORECASE)
_TRAITS_WITH_DEFENSES = ("construct", "mindless", "swarm", "undead")
_MAX_TRAITS = 40


def add_traits(draft: Draft, rules: ActorRules) -> None:
    """Set a creature's traits. One that has none gets its size, so that it is known to be living."""
    actor = rules.actor
    traits = actors.listed_traits(actor)
    size = actor.system["traits.size"].line
    for item in actor["items"].elements:
        if item.kind == "ancestry":
            traits += [slug(name) for name in item.system["traits"].words]
            size = size or item.system["size"].line
    for rule in rules.with_key("ActorTraits"):
        added = [slug(name) for name in rules.words(rule, "add") if "{" not in name]
        removed = [slug(name) for name in rules.words(rule, "remove")]
        if rule.applies:
            traits = [trait for trait in traits + added if trait not in removed]
        for trait in _TRAITS_WITH_DEFENSES:
            if rule.can_change and trait in added + removed:
                draft.caution(f"{rule.source} can change whether it has the {trait} trait")
    traits = [trait for trait in dict.fromkeys(traits) if trait][:_MAX_TRAITS]
    if _has_void_healing(draft, rules) and "void-healing" not in traits:
        traits.append("void-healing")
    usable = [trait for trait in traits if is_accepted("traits", trait)]
    draft.set_nonempty(traits=usable or [_SIZES.get(size, "medium")])


def _has_void_healing(draft: Draft, rules: ActorRules) -> bool:
    path = "attributes.hp.negativeHealing"
    changes = rules.changing(path)
    for rule in changes:
        if rule.can_change:
            draft.caution(f"{rule.source} can change whether it has void healing")
    if rules.stored(path).raw is True:
        return True
    if changes:
        return False
    if VOID_HEALING_TEXT.search(plain_text(rules.actor.system["attributes.hp.details"].text)):
        return True
    abilities = [item for item in rules.actor["items"].elements if item.kind in ("action", "feat")]
    return any(VOID_HEALING_TEXT.match(item["name"].line) for item in abilities)
