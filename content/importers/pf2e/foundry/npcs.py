"""Foundry's NPCs, and the shields and armor of any creature."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.defenses import read_defenses, traits
from dented.content.importers.pf2e.foundry.equipment import GEAR, gear_kind
from dented.content.importers.pf2e.foundry.html import plain
from dented.content.importers.pf2e.foundry.statlines import read_stats
from dented.content.importers.pf2e.materials import carry_unworn
from dented.core.errors import Refusal

_BROKEN_AC = re.compile(
    r"(?:\bAC )?\b([0-9]{1,3}) (?:AC )?\(?(?:(?:when|while|if|once|with) )?"
    r"(?:(?:its |the )?(?:construct )?armor (?:is )?)?broken\b(?: armor)?"
    r"|\b(?:when )?broken(?: AC)?:? ([0-9]{1,3})\b",
    re.IGNORECASE,
)
_REDUCED_AC = re.compile(r"\b(?:Armor Class|AC)\b[^.0-9]{0,30} to ([0-9]{1,3})\b")
_RAISED = re.compile(r"\b([0-9]{1,3}) (?:with|when|while) (?:\w+ )?(?:shield|buckler) (?:is )?raised", re.I)
_CONSTRUCT_ARMOR = re.compile("construct armor", re.IGNORECASE)


def worn_armor(actor: Node) -> Node:
    """The one suit that counts towards AC. An NPC's is often not marked as being in its slot."""

    def is_worn(item: Node) -> bool:
        equipped = item.system["equipped"]
        if item.system["containerId"].line or equipped["carryType"].line not in ("", "worn"):
            return False
        return actor.kind == "npc" or bool(equipped["inSlot"].raw or equipped.value)

    suits = [item for item in actor["items"].each if gear_kind(item) == "armor" and is_worn(item)]
    return max(suits, key=lambda item: bool(item.system["equipped.inSlot"]), default=Node(None))


def read_gear(draft: Draft, actor: Node, built_in: BuiltIn) -> None:
    worn = worn_armor(actor)
    for item in actor["items"].each:
        if read := GEAR.get(gear_kind(item)):
            try:
                gear, count = read(item, built_in), item.system["quantity"].number()
            except Refusal as refusal:
                draft.leave_out(item["name"].line, refusal)
                continue
            if gear.kind == "armor" and item.raw is not worn.raw:
                carry_unworn(gear)
            draft.carry(gear, count)


def _listed_shield(draft: Draft, shield: Node) -> None:
    """Before shields were items, an NPC's was among its attributes."""
    if (hp := shield["max"].number()) and all(part.kind != "shield" for part in draft.parts):
        bt = shield["brokenThreshold"].number() or hp // 2
        keys = {"bonus": shield["ac"].number(), "hardness": shield["hardness"].number(), "hp": hp, "bt": bt}
        draft.parts.append(Draft("Shield", "shield", keys))


def _read_hp_details(draft: Draft, text: str) -> None:
    reading = read_stats(text)
    own = [
        g.numbers for g in reading.groups if not (g.label or g.in_sentence) and [*g.numbers] == ["hardness"]
    ]
    if own and "hardness" not in draft.keys:
        draft.give(**own[0])
    if reading.has_more or any(g.numbers != {"hardness": draft.keys.get("hardness")} for g in reading.groups):
        draft.note(f"HP: {text}")


def _read_construct_armor(draft: Draft, ability: Node) -> None:
    """The ability often has the numbers that the fields lack, as in `Construct Armor (Hardness 9)`."""
    for group in read_stats(ability["name"].line).groups:
        draft.give(hardness=draft.keys.get("hardness") or group.numbers.get("hardness"))
    if "broken_ac" not in draft.keys:
        if reduced := _REDUCED_AC.search(plain(ability.system["description"].text)):
            draft.give(broken_ac=int(reduced[1]))
        else:
            draft.note("It has construct armor, but no AC is given for when that breaks")


def _read_ac_details(draft: Draft, text: str) -> None:
    rest = text
    if broken := _BROKEN_AC.search(text):
        draft.give(broken_ac=int(broken[1] or broken[2]))
        rest = _CONSTRUCT_ARMOR.sub("", text.replace(broken[0], ""))
    bonuses = [part.keys.get("bonus", 0) for part in draft.parts if part.kind == "shield"]
    if (raised := _RAISED.search(rest)) and int(raised[1]) - draft.keys.get("ac", 0) in bonuses:
        rest = rest.replace(raised[0], "")
    if re.search(r"\w", rest):
        draft.note(f"AC: {text.lstrip(';, ')}")


def _read_abilities(draft: Draft, actor: Node) -> None:
    for ability in actors.abilities(actor):
        if _CONSTRUCT_ARMOR.search(ability["name"].line):
            _read_construct_armor(draft, ability)
    for title, group in actors.mentioned(actor):
        actors.note_mention(draft, title, group)


def npc(actor: Node, built_in: BuiltIn) -> Draft:
    draft, attributes = actors.start(actor, "creature"), actor.system["attributes"]
    hp, hardness = actors.most_hp(attributes), attributes["hardness"].number()
    draft.give(ac=attributes["ac"].number(), hp=hp, hardness=hardness)
    if missing := [key.upper() for key in ("ac", "hp") if key not in draft.keys]:
        draft.note(f"Foundry has no {' or '.join(missing)} for it")
    if (adjustment := attributes["adjustment"].line.lower()) in ("elite", "weak"):
        raise Refusal(
            f"It is {adjustment}, and the file holds its numbers from before that adjustment. "
            "Export it without one, then change its AC and HP in the pack."
        )
    read_defenses(draft, actor)
    if "construct" in traits(actor.system):
        draft.give(construct=True, conscious="mental" not in draft.keys.get("immune", ()))
    read_gear(draft, actor, built_in)
    _listed_shield(draft, attributes["shield"])
    _read_hp_details(draft, plain(attributes["hp.details"].text))
    _read_ac_details(draft, plain(attributes["ac.details"].text))
    _read_abilities(draft, actor)
    return draft
