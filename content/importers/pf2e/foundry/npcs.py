"""Reads Foundry's NPCs."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.ability_cautions import add_ability_cautions
from dented.content.importers.pf2e.foundry.adjustments import adjusted_level, adjustment_of
from dented.content.importers.pf2e.foundry.defenses import add_defenses
from dented.content.importers.pf2e.foundry.gear import add_carried_gear
from dented.content.importers.pf2e.foundry.healing import HEALING_TEXT, add_healing
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.modifiers import (
    SAVES,
    is_construct_armor,
    modifier_rules,
    report_modifiers,
    total_modifier,
)
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.content.importers.pf2e.foundry.stat_blocks import add_npc_stat_block
from dented.content.importers.pf2e.foundry.statlines import parse_stats
from dented.content.importers.pf2e.foundry.traits import VOID_HEALING_TEXT, add_traits
from dented.content.importers.pf2e.foundry.troops import THRESHOLD_TEXT, add_thresholds
from dented.core import limits
from dented.core.text import shorten

_BROKEN_AC = re.compile(
    # `13 when broken` or `AC 13 (with its armor broken`
    r"(?:\bAC )?\b(?P<ac_first>[0-9]{1,3}) (?:AC )?\(?(?:(?:when|while|if|once|with) )?"
    r"(?:(?:its |the )?(?:construct )?armor (?:is )?)?broken\b(?: armor)?"
    # `broken AC: 13`
    r"|\b(?:when )?broken(?: AC)?:? (?P<ac_last>[0-9]{1,3})\b",
    re.IGNORECASE,
)
_REDUCED_AC = re.compile(r"\b(?:Armor Class|AC)\b[^.0-9]{0,30} to (?P<ac>[0-9]{1,3})\b")
_RAISED_SHIELD_AC = re.compile(
    r"\b(?P<ac>[0-9]{1,3}) (?:with|when|while) (?:\w+ )?(?:shield|buckler) (?:is )?raised", re.IGNORECASE
)
_CONSTRUCT_ARMOR = re.compile("construct armor", re.IGNORECASE)


def read_npc(actor: Node, built_in: BuiltInPack) -> Draft:
    """Read an NPC as a creature with its statistics, defenses, healing, gear and stat block."""
    draft = actors.new_draft(actor, "creature")
    attributes = actor.system["attributes"]
    adjustment = adjustment_of(actor)
    rules = ActorRules(actor, adjusted_level(draft.keys.get("level", 0), adjustment))
    _add_statistics(draft, rules)
    add_traits(draft, rules)
    add_defenses(draft, rules)
    add_healing(draft, rules)
    add_ability_cautions(draft, actor)
    traits = draft.keys["traits"]
    if "construct" in traits and "eidolon" in traits:
        draft.keys["construct"] = False
    elif "construct" in traits:
        is_mindless = "mindless" in traits or "mental" in draft.keys.get("immune", "").split(", ")
        draft.set_nonempty(construct=True, conscious=not is_mindless)
    add_carried_gear(draft, actor, built_in)
    _add_legacy_shield(draft, attributes["shield"])
    _apply_hp_details(draft, plain_text(attributes["hp.details"].text))
    _apply_broken_ac_rule(draft, rules)
    _apply_ac_details(draft, plain_text(attributes["ac.details"].text), rules)
    for ability in actors.abilities(actor):
        if _CONSTRUCT_ARMOR.search(ability["name"].line):
            _apply_construct_armor(draft, ability)
    report_modifiers(draft, rules)
    draft.set_nonempty(adjust=adjustment)
    add_thresholds(draft, actor)
    for title, group in actors.mentioned_stats(actor):
        actors.note_mention(draft, title, group)
    add_npc_stat_block(draft, rules)
    return draft


def _add_statistics(draft: Draft, rules: ActorRules) -> None:
    """Set AC, HP, Hardness, saves and Perception, with the modifiers that apply as a fight starts."""
    system = rules.actor.system
    ac = system["attributes.ac"].number()
    if ac:
        draft.set_nonempty(ac=ac + total_modifier(rules, "ac"))
    hp = rules.stored("attributes.hp.max").number() + total_modifier(rules, "hp")
    hp += draft.keys.get("level", 0) * total_modifier(rules, "hp-per-level")
    draft.set_nonempty(hp=hp if hp > 0 else system["attributes.hp"].number())
    draft.set_nonempty(hardness=rules.stored("attributes.hardness").number())
    missing = [key.upper() for key in ("ac", "hp") if key not in draft.keys]
    if missing:
        draft.note(f"Foundry has no {' or '.join(missing)} for it")
    checks = {key: system["saves"][name] for key, name in SAVES.items()}
    checks["perception"] = system["perception.mod"]
    if checks["perception"].is_blank:
        checks["perception"] = system["attributes.perception"]
    for key, stored in checks.items():
        if not stored.is_blank:
            draft.keys[key] = stored.number(-limits.NUMBER) + total_modifier(rules, key)


def _apply_broken_ac_rule(draft: Draft, rules: ActorRules) -> None:
    """Take a broken AC from the penalty that construct armor gives once it breaks."""
    for rule in modifier_rules(rules, "ac"):
        penalty = rules.amount(rule)
        if is_construct_armor(rule) and penalty and 0 < -penalty < draft.keys.get("ac", 0):
            draft.set_nonempty(broken_ac=draft.keys["ac"] + penalty)


def _without_applied_text(text: str) -> str:
    """Remove what is imported by other means from the text beside HP or AC."""
    for pattern in (HEALING_TEXT, VOID_HEALING_TEXT, THRESHOLD_TEXT):
        text = pattern.sub("", text)
    return text


def _add_legacy_shield(draft: Draft, shield: Node) -> None:
    """Add the shield that older versions keep among an NPC's attributes, unless it has one as an item."""
    hp = shield["max"].number()
    if not hp or any(part.kind == "shield" for part in draft.parts):
        return
    bt = shield["brokenThreshold"].number() or hp // 2
    keys = {"bonus": shield["ac"].number(), "hardness": shield["hardness"].number(), "hp": hp, "bt": bt}
    draft.parts.append(Draft("Shield", "shield", keys))


def _apply_hp_details(draft: Draft, text: str) -> None:
    """Take a lone Hardness from the text beside HP, and note the text if it says anything more."""
    parsed = parse_stats(_without_applied_text(text))
    if "hardness" not in draft.keys:
        for group in parsed.groups:
            if not group.label and not group.in_sentence and list(group.numbers) == ["hardness"]:
                draft.set_nonempty(hardness=group.numbers["hardness"])
                break
    applied = {"hardness": draft.keys.get("hardness")}
    if parsed.has_other_text or any(group.numbers != applied for group in parsed.groups):
        draft.note(f"HP: {text}")


def _apply_ac_details(draft: Draft, text: str, rules: ActorRules) -> None:
    """Take a broken AC from the text beside AC, and note the text if it says anything more.

    An AC with a raised shield needs no note if one of the NPC's shields accounts for it.
    """
    unexplained = _without_applied_text(text)
    broken = _BROKEN_AC.search(text)
    if broken:
        draft.set_nonempty(broken_ac=int(broken["ac_first"] or broken["ac_last"]))
        unexplained = _CONSTRUCT_ARMOR.sub("", unexplained.replace(broken[0], ""))
    raised = _RAISED_SHIELD_AC.search(unexplained)
    if raised:
        stated_bonus = int(raised["ac"]) - draft.keys.get("ac", 0)
        shield_bonuses = [part.keys.get("bonus", 0) for part in draft.parts if part.kind == "shield"]
        if stated_bonus in shield_bonuses:
            unexplained = unexplained.replace(raised[0], "")
    has_rule = any(rule.can_change for rule in modifier_rules(rules, "ac"))  # which has its own caution
    if re.search("[0-9]", unexplained) and not has_rule:
        draft.caution(f"AC: {shorten(text.lstrip(';, '), 80)}")
    elif re.search(r"\w", unexplained):
        draft.note(f"AC: {text.lstrip(';, ')}")


def _apply_construct_armor(draft: Draft, ability: Node) -> None:
    """Fill in a missing Hardness or broken AC from an ability such as `Construct Armor (Hardness 9)`."""
    for group in parse_stats(ability["name"].line).groups:
        if "hardness" not in draft.keys:
            draft.set_nonempty(hardness=group.numbers.get("hardness"))
    if "broken_ac" in draft.keys:
        return
    reduced = _REDUCED_AC.search(plain_text(ability.system["description"].text))
    if reduced:
        draft.set_nonempty(broken_ac=int(reduced["ac"]))
    else:
        draft.caution("It has construct armor, but no AC is given for when that breaks")
