"""Reads regeneration and fast healing, from rule elements and from the text beside HP."""

import re

from msgspec import Struct

from dented.content.importers.pf2e.defense_words import is_prose, phrase_for, split_list
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.definitions import readable_label
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules, Rule
from dented.content.importers.pf2e.foundry.triggers import trigger
from dented.core.text import shorten

HEALING_TEXT = re.compile(
    r"\b(?P<kind>regeneration|fast healing) (?P<amount>[0-9]{1,4})\b"
    r"(?: ?\((?P<bracketed>[^()]{1,200})\)?| (?P<bare>(?:in|when|while|if|deactivated) [^,;()]{1,80}))?",
    re.IGNORECASE,
)
_DEACTIVATED = re.compile(r"deactivated by (?P<causes>[^;()]+)", re.IGNORECASE)
_KEYS = {"regeneration": "regeneration", "fast healing": "fast_healing"}
_DROPPED_TYPES = ("chaotic", "lawful")  # Foundry no longer has them, so only the text does
_MAX_CAUSES = 20


class _Healing(Struct):
    """Regeneration or fast healing, as one source gives it."""

    amount: int
    causes: list[str]  # what turns regeneration off
    circumstance: str  # where or when it works, if not always


def add_healing(draft: Draft, rules: ActorRules) -> None:
    """Set the regeneration and fast healing that always work, and caution about any other."""
    texts = [plain_text(rules.actor.system["attributes.hp.details"].text)]
    texts += [ability["name"].line for ability in actors.abilities(rules.actor)]
    matches = [match for text in texts for match in HEALING_TEXT.finditer(text)]
    for kind in _KEYS:
        printed = next((_from_text(match) for match in matches if match["kind"].lower() == kind), None)
        own_rules = [rule for rule in rules.with_key("FastHealing") if _kind_of(rule) == kind]
        candidates = [_from_rule(draft, rule, rules, printed) for rule in own_rules]
        if not own_rules:
            candidates = [printed]
        usable = []
        for healing in candidates:
            if healing is None or healing.amount <= 0:
                continue
            if healing.circumstance or draft.kind != "creature":
                text = f"{kind.capitalize()} {healing.amount} {shorten(healing.circumstance, 60)}"
                draft.caution(f"{text.strip()} is not applied")
            else:
                usable.append(healing)
        if usable:
            _set_healing(draft, kind, max(usable, key=lambda healing: healing.amount))


def _kind_of(rule: Rule) -> str:
    return "regeneration" if rule.data["type"].line == "regeneration" else "fast healing"


def _from_text(match: re.Match[str]) -> _Healing:
    return _with_details(int(match["amount"]), match["bracketed"] or match["bare"] or "")


def _with_details(amount: int, details: str) -> _Healing:
    deactivated = _DEACTIVATED.search(details)
    if deactivated:
        return _Healing(amount, split_list(deactivated["causes"].lower()), "")
    return _Healing(amount, [], details.lower())


def _from_rule(draft: Draft, rule: Rule, rules: ActorRules, printed: _Healing | None) -> _Healing | None:
    """Read a rule, with what only the stat block says about it. Give None if it is off at the start."""
    amount = rules.amount(rule)
    healing = _with_details(amount or 0, readable_label(rule.data["details"].line))
    healing.causes = rule.data["deactivatedBy"].words + healing.causes
    if printed:
        if healing.causes:
            healing.causes += [cause for cause in printed.causes if cause in _DROPPED_TYPES]
        else:
            healing.causes = printed.causes
        healing.circumstance = printed.circumstance or healing.circumstance
    if amount is not None and healing.circumstance:
        return healing
    description = f"{_kind_of(rule)} {amount or ''}".strip()
    if amount is None or not rule.applies:
        if rule.source.lower().startswith(_kind_of(rule)):
            draft.caution(f"{description.capitalize()} {_circumstance_in_name(rule)} is not applied")
        else:
            draft.caution(f"{rule.source} can give {description}{trigger(rule)}")
        return None
    if rule.can_change:
        if trigger(rule):
            draft.caution(f"{description.capitalize()} stops{trigger(rule)}")
        else:
            draft.caution(f"{rule.source} is applied, but works only at times")
    elif "badge" in rule.data["value"].line:
        draft.caution(f"{description.capitalize()} changes with {rule.source}")
    return healing


def _circumstance_in_name(rule: Rule) -> str:
    """Return `while underwater` for an ability named `Fast Healing (While Underwater)`."""
    bracketed = rule.item["name"].line.partition("(")[2].rstrip(")").lower()
    if bracketed and not _DEACTIVATED.search(bracketed):
        return shorten(bracketed, 60)
    return trigger(rule).strip() or "works only at times, and"


def _set_healing(draft: Draft, kind: str, healing: _Healing) -> None:
    if kind == "fast healing":
        draft.set_nonempty(fast_healing=healing.amount)
        return
    causes = []
    for cause in healing.causes[:_MAX_CAUSES]:
        words = " ".join(phrase_for(cause))
        if words and not is_prose(cause) and is_accepted("regeneration", f"1 ({words})"):
            causes.append(words)
        else:
            draft.caution(f"Regeneration is also turned off by {shorten(cause, 60)}")
    text = str(healing.amount)
    if causes:
        text += f" ({', '.join(dict.fromkeys(causes))})"
    draft.set_nonempty(regeneration=text)
