"""Adds up the modifiers that an actor's rule elements give to its AC, HP, saves and Perception."""

from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules, Rule
from dented.content.importers.pf2e.foundry.triggers import trigger
from dented.core.text import normalize

SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}  # Foundry's name, by a pack's key
# The selectors that reach each statistic, by a pack's key.
_SELECTORS = {
    "ac": {"ac", "all", "dex-based"},
    "hp": {"hp"},
    "hp-per-level": {"hp-per-level"},
    "fort": {"fortitude", "saving-throw", "all", "con-based"},
    "ref": {"reflex", "saving-throw", "all", "dex-based"},
    "will": {"will", "saving-throw", "all", "wis-based"},
    "perception": {"perception", "all", "wis-based"},
    "healing": {"healing-received"},
    "damage": {"damage-received"},
}
_REPORTED = {
    "ac": "AC",
    "hp": "HP",
    "hp-per-level": "HP per level",
    "healing": "to healing received",
    "damage": "to damage taken",
}
_NEVER_APPLIED = ("healing", "damage")


def modifier_rules(rules: ActorRules, statistic: str) -> list[Rule]:
    """List the FlatModifier rules for a statistic. A raised shield's is left out, since `raise` gives it."""
    return [
        rule
        for rule in rules.with_key("FlatModifier")
        if _SELECTORS[statistic].intersection(rules.words(rule, "selector"))
        and normalize(rule.source) != "raiseashield"
    ]


def total_modifier(rules: ActorRules, statistic: str, item_bonus: int = 0) -> int:
    """Add the best bonus and worst penalty of each type, and all untyped modifiers, as a fight starts."""
    total = 0
    by_type = {"item": [item_bonus]}
    for rule in modifier_rules(rules, statistic):
        amount = rules.amount(rule)
        modifier_type = rule.data["type"].line
        if not rule.applies or amount is None or modifier_type in ("ability", "proficiency"):
            continue
        if modifier_type in ("", "untyped"):
            total += amount
        else:
            by_type.setdefault(modifier_type, []).append(amount)
    return total + sum(max(0, *amounts) + min(0, *amounts) for amounts in by_type.values())


def is_construct_armor(rule: Rule) -> bool:
    """Tell whether a rule is for the time after construct armor breaks."""
    return normalize(rule.source).startswith("constructarmor") and not rule.applies


def report_modifiers(draft: Draft, rules: ActorRules) -> None:
    """Caution about each change to AC, HP, Hardness, damage or healing that is not applied, or can end."""
    has_broken_ac = "broken_ac" in draft.keys
    for rule in rules.changing("attributes.hardness"):
        if rule.can_change and not (has_broken_ac and is_construct_armor(rule)):
            draft.caution(f"{rule.source} can change its Hardness")
    for statistic, title in _REPORTED.items():
        for rule in modifier_rules(rules, statistic):
            amount = rules.amount(rule)
            is_counted = rule.applies and amount is not None and statistic not in _NEVER_APPLIED
            if amount == 0 or (is_counted and not rule.can_change):
                continue
            if has_broken_ac and is_construct_armor(rule):
                continue
            if is_counted:
                draft.caution(f"{rule.source}: {amount:+} {title} is counted, and can end{trigger(rule)}")
                continue
            change = "a change" if amount is None else f"{amount:+}"
            if amount is None and statistic not in _NEVER_APPLIED:
                change += " to"
            text = f"{rule.source} can give {change} {title}{trigger(rule)}"
            if draft.keys.get("pc") and statistic not in _NEVER_APPLIED:
                draft.note(text)  # its player keeps track of these
            else:
                draft.caution(text)
