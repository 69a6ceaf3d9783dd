"""Reads an ability's text, and from it the DC, basic save, damage and recharge that `use` needs."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.foundry.amounts import Amount, hit_text, inline_amounts, resolve_number
from dented.content.importers.pf2e.foundry.modifiers import SAVES
from dented.content.importers.pf2e.foundry.readable import LINK, link_parameters, readable_text
from dented.content.importers.pf2e.foundry.strikes import Strike
from dented.core import limits
from dented.core.option_types import Keys
from dented.core.rules.pf2e.vocabulary import TYPES
from dented.core.text import counted, shorten

SAVE_KEYS = {name: key for key, name in SAVES.items()}
# The traits of an ability or a spell that a defense can be against.
_HIT_TRAITS = {
    **{word: word for word in ("holy", "unholy", "nonlethal", "death", "water", "air", "earth")},
    "good": "holy",
    "evil": "unholy",
}
_RECHARGE = re.compile(
    r"\b(?:can't|cannot|can\N{RIGHT SINGLE QUOTATION MARK}t) [^.]{0,100}?\b(?:again for|for another|for) "
    r"(?P<rounds>[0-9]{1,2}d[0-9]{1,2}(?:\+[0-9])?) rounds"
    r"|\bagain for (?P<fixed>[0-9]{1,2}(?:d[0-9]{1,2}(?:\+[0-9])?)?) rounds?\b"
)
_HEALING = re.compile(r"[\[,]healing[\],]")
_FOR_EACH = re.compile(r"(?: damage)? (?:for every|for each|per) ")
_UNLINKED_DAMAGE = re.compile(
    r"\btakes? (?P<dice>[0-9]{1,2}d[0-9]{1,2}(?:\+[0-9]{1,3})?) (?P<type>[a-z]+) damage "
    r"(?:with a |\()(?:DC|basic)"
)
_JOINS_AMOUNTS = re.compile(r"(?: damage)?(?:,|,? and|,? plus) ")
_IS_NOT_ITS_OWN_HIT = re.compile(r"\b(?:Strikes?|extra|additional|attacks?|save|saving throw)\b")
_SLOW_FREQUENCY = re.compile(r"\bFrequency:? [^\n]{0,20}\b(?:minutes?|hours?|day|week|month|year)\b")
_PERIODS = {"PT1M": "minute", "PT10M": "10 minutes", "PT1H": "hour", "PT24H": "day", "P1W": "week"}
_PERIODS |= {"P1M": "month", "P1Y": "year"}


def read_action(item: Node, level: int, strikes: list[Strike]) -> Keys:
    """Read one of Foundry's `action` items as an ability."""
    system = item.system
    traits = system["traits"].words
    ability = read_description(item["name"].line, system["description"], level, traits)
    cost = _cost(system)
    if cost:
        ability["cost"] = cost
    text = ability.get("text", "")
    if "save" not in ability and not cost:
        ability.pop("damage", None)  # a passive ability's damage is nearly always added to something else
    if "save" in ability and "damage" not in ability and "Trample" in ability["name"]:
        _add_trample_damage(ability, strikes)
    lines = []
    if traits:
        lines.append(f"Traits: {', '.join(traits)}")
    period = system["frequency.per"].line
    if period and "Frequency" not in text:
        lines.append(f"Frequency: {system['frequency.max'].line or 1} per {_PERIODS.get(period, period)}")
    if lines:
        ability["text"] = shorten("\n".join([text, *lines]).strip(), limits.NOTE)
    is_rare = period not in ("", "round", "turn") or _SLOW_FREQUENCY.search(text)
    if "damage" in ability and (is_rare or "recharge" in ability):
        ability["limited"] = True
    return ability


def read_description(name: str, description: Node, level: int, traits: list[str]) -> Keys:
    """Make an ability of a name and Foundry's rich text."""
    markup = markup_of(description)
    ability: Keys = {"name": shorten(name, limits.NAME) or "Ability"}
    text = readable_text(markup, level)
    if not text:
        return ability
    ability["text"] = text
    if "@Check" in markup or "@Damage" in markup:
        ability |= _save_and_damage(markup, text, level, traits)
    if " round" in text and (recharge := _RECHARGE.search(text)):
        is_own_recharge = recharge["fixed"] or re.search(r"\b(?:again|use|breathe)\b", recharge[0])
        if is_own_recharge:
            ability["recharge"] = recharge["rounds"] or recharge["fixed"]
    return ability


def markup_of(description: Node) -> str:
    """Return a description's rich text as it is stored, or "" if it is not text."""
    value = description.value
    return value if isinstance(value, str) else ""


def damage_text(amounts: list[Amount], traits: list[str], *, is_area: bool) -> str:
    """Write the damage of an ability or a spell, with those of its traits that bear on a hit."""
    words = [_HIT_TRAITS[trait] for trait in traits if trait in _HIT_TRAITS]
    if is_area:
        words.append("area")
    return " ".join([hit_text(amounts), *dict.fromkeys(words)])


def _cost(system: Node) -> str:
    action_type = system["actionType"].line
    if action_type in ("reaction", "free"):
        return action_type
    count = system["actions"].line
    if action_type == "action" and count in ("1", "2", "3"):
        return counted(int(count), "action")
    return ""


def _save_and_damage(markup: str, text: str, level: int, traits: list[str]) -> Keys:
    """Find the first basic save and the damage nearest to it. A save that is not basic gives only its DC."""
    links = list(LINK.finditer(markup))
    saves = []
    for link in links:
        if link["kind"] == "Check":
            parameters = link_parameters(link["target"])
            if parameters.get("type") in SAVE_KEYS:
                saves.append((link.start(), parameters))
    basic_saves = [(place, parameters) for place, parameters in saves if parameters.get("basic") == "true"]
    keys: Keys = {}
    if saves:
        place, parameters = (basic_saves or saves)[0]
        dc = resolve_number(parameters.get("dc", ""), level)
        if not dc or dc < 0:
            return keys
        keys["dc"] = dc
        if not basic_saves:
            return keys
        keys["save"] = SAVE_KEYS[parameters["type"]]
    runs = _damage_runs(links)
    if saves and runs:
        run = _run_for_save(runs, place, markup)
    elif len(runs) == 1 and not _IS_NOT_ITS_OWN_HIT.search(text):
        run = runs[0]
    else:
        unlinked = _UNLINKED_DAMAGE.search(text) if saves else None
        if unlinked and unlinked["type"] in TYPES:
            keys["damage"] = f"{unlinked['dice']} {unlinked['type']}"
        return keys
    amounts = [amount for link in run for amount in inline_amounts(link["target"], level)]
    if amounts and all(amount.type != "healing" for amount in amounts):
        own_traits = link_parameters(run[0]["target"]).get("traits", "").split(",")
        is_area = "area-damage" in run[0]["target"] or "@Template" in markup
        keys["damage"] = damage_text(amounts, traits + own_traits, is_area=is_area)
    return keys


def _damage_runs(links: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """Group the damage links that are joined by `and` or `plus`."""
    runs: list[list[re.Match[str]]] = []
    for link in links:
        if link["kind"] != "Damage" or _HEALING.search(link["target"]):
            continue
        if _FOR_EACH.match(link.string, link.end()):
            continue
        if runs and _JOINS_AMOUNTS.fullmatch(link.string, runs[-1][-1].end(), link.start()):
            runs[-1].append(link)
        else:
            runs.append([link])
    return runs


def _run_for_save(runs: list[list[re.Match[str]]], place: int, markup: str) -> list[re.Match[str]]:
    """Choose the first damage in the save's own sentence, or else the nearest."""
    for run in runs:
        start, end = sorted((run[0].end(), place))
        if ". " not in markup[start:end] and "</p>" not in markup[start:end]:
            return run
    return min(runs, key=lambda run: abs(run[0].start() - place))


def _add_trample_damage(ability: Keys, strikes: list[Strike]) -> None:
    """Give Trample the damage of the Strike that its first line names."""
    first_line = ability["text"].partition("\n")[0].lower()
    for strike in strikes:
        if strike.amounts and f", {strike.name.removesuffix('s')}" in first_line:
            ability["damage"] = hit_text(strike.amounts)
            return
