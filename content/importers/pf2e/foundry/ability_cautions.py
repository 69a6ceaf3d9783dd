"""Cautions about abilities and conditions that bear on a hit, and that Foundry does not automate."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.core.text import listed, shorten

_DEFENSIVE_NAME = re.compile(
    r"vulnerab|antimagic|immunity|\bresistances?\b|(?<!target )(?<!exploit )\bweakness|\bhealing$|absorption"
    r"|\bsplit$|\bferocity$|\bhardness\b|regeneration$",
    re.IGNORECASE,
)
_DEFENSIVE_TEXT = re.compile(
    r"\b(?:resistance|weakness) (?:to [a-z ]{1,30} )?[0-9]|\b(?:half|no|double) damage\b"
    r"|\bregains? [^.]{0,40}(?:Hit Points|HP)\b|\breduced to 0 (?:Hit Points|HP)\b[^.]{0,60}\binstead\b",
    re.IGNORECASE,
)
_APPLIED_NAME = re.compile(
    r"(?:void|negative|fast) healing|regeneration|construct armor|troop defenses|protean anatomy|shield block"
    r"|axe vulnerability",
    re.IGNORECASE,
)
_AUTOMATING_RULES = {"FastHealing", "Immunity", "Resistance", "Weakness"}
_GOLEM_REACTION = re.compile(r"\b(?:harmed|healed) by [a-z, ]{1,40}?(?= ?[(;@]|$)", re.IGNORECASE)
_CONDITIONS_THAT_CHANGE_A_HIT = (
    *("clumsy", "concealed", "doomed", "drained", "fatigued", "frightened", "invisible", "off-guard"),
    *("paralyzed", "petrified", "prone", "sickened", "unconscious", "wounded"),
)


def add_ability_cautions(draft: Draft, actor: Node) -> None:
    """Name each ability that can change the damage or healing that an actor takes, and has no rule for it."""
    names = []
    for ability in actors.abilities(actor):
        name = ability["name"].line
        rule_keys = {rule["key"].line for rule in ability.system["rules"].elements}
        if ability.kind != "action" or _APPLIED_NAME.match(name) or rule_keys & _AUTOMATING_RULES:
            continue
        if name.lower().startswith("golem antimagic"):
            reactions = _GOLEM_REACTION.findall(plain_text(ability.system["description"].text))
            draft.caution(
                ", ".join(["Golem Antimagic: immune to other magic", *reactions[:2]]).lower().capitalize()
            )
        elif _DEFENSIVE_NAME.search(name) or _has_defensive_text(ability):
            names.append(shorten(name))
    if names:
        draft.caution(f"Not applied: {listed(dict.fromkeys(names), 'and')}")
    for item in actor["items"].elements:
        if item.kind == "condition":
            _report_condition(draft, item)


def _has_defensive_text(ability: Node) -> bool:
    if ability.system["category"].line != "defensive":
        return False
    return bool(_DEFENSIVE_TEXT.search(plain_text(ability.system["description"].text)))


def _report_condition(draft: Draft, condition: Node) -> None:
    name = shorten(condition["name"].line.lower())
    text = f"It starts {name} {shorten(condition.system['value'].line)}".strip() + ", which is not applied"
    if name in _CONDITIONS_THAT_CHANGE_A_HIT:
        draft.caution(text)
    else:
        draft.note(text)
