"""Reads Foundry's NPCs."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.defenses import add_defenses, traits
from dented.content.importers.pf2e.foundry.gear import add_carried_gear
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.statlines import parse_stats
from dented.core.errors import Refusal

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
    """Read an NPC as a creature with its defenses, shields and armor. An elite or weak one is refused."""
    draft = actors.new_draft(actor, "creature")
    attributes = actor.system["attributes"]
    hp = actors.max_hp(attributes)
    hardness = attributes["hardness"].number()
    draft.set_nonempty(ac=attributes["ac"].number(), hp=hp, hardness=hardness)
    missing = [key.upper() for key in ("ac", "hp") if key not in draft.keys]
    if missing:
        draft.note(f"Foundry has no {' or '.join(missing)} for it")
    adjustment = attributes["adjustment"].line.lower()
    if adjustment in ("elite", "weak"):
        raise Refusal(
            f"It is {adjustment}, and the file holds its numbers from before that adjustment. "
            "Export it without one, then change its AC and HP in the pack."
        )
    add_defenses(draft, actor)
    if "construct" in traits(actor.system):
        draft.set_nonempty(construct=True, conscious="mental" not in draft.keys.get("immune", ()))
    add_carried_gear(draft, actor, built_in)
    _add_legacy_shield(draft, attributes["shield"])
    _apply_hp_details(draft, plain_text(attributes["hp.details"].text))
    _apply_ac_details(draft, plain_text(attributes["ac.details"].text))
    for ability in actors.abilities(actor):
        if _CONSTRUCT_ARMOR.search(ability["name"].line):
            _apply_construct_armor(draft, ability)
    for title, group in actors.mentioned_stats(actor):
        actors.note_mention(draft, title, group)
    return draft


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
    parsed = parse_stats(text)
    if "hardness" not in draft.keys:
        for group in parsed.groups:
            if not group.label and not group.in_sentence and list(group.numbers) == ["hardness"]:
                draft.set_nonempty(hardness=group.numbers["hardness"])
                break
    applied = {"hardness": draft.keys.get("hardness")}
    if parsed.has_other_text or any(group.numbers != applied for group in parsed.groups):
        draft.note(f"HP: {text}")


def _apply_ac_details(draft: Draft, text: str) -> None:
    """Take a broken AC from the text beside AC, and note the text if it says anything more.

    An AC with a raised shield needs no note if one of the NPC's shields accounts for it.
    """
    unexplained = text
    broken = _BROKEN_AC.search(text)
    if broken:
        draft.set_nonempty(broken_ac=int(broken["ac_first"] or broken["ac_last"]))
        unexplained = _CONSTRUCT_ARMOR.sub("", text.replace(broken[0], ""))
    raised = _RAISED_SHIELD_AC.search(unexplained)
    if raised:
        stated_bonus = int(raised["ac"]) - draft.keys.get("ac", 0)
        shield_bonuses = [part.keys.get("bonus", 0) for part in draft.parts if part.kind == "shield"]
        if stated_bonus in shield_bonuses:
            unexplained = unexplained.replace(raised[0], "")
    if re.search(r"\w", unexplained):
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
        draft.note("It has construct armor, but no AC is given for when that breaks")
