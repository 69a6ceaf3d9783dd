"""Immunities, weaknesses and resistances, from Foundry's words into ours."""

import re
from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.core.errors import Refusal
from dented.core.rules.pf2e.options import KEYS
from dented.core.rules.pf2e.vocabulary import BROAD, IMMUNITIES, OBJECT_IMMUNITIES, TYPES
from dented.core.text import listed, shorten, slug

_OURS = {
    "all-damage": "all",
    "critical-hits": "crit",
    "death-effects": "death",
    "flat-footed": "off-guard",
    "negative": "void",
    "nonlethal-attacks": "nonlethal",
    "paralysis": "paralyzed",
    "positive": "vitality",
    "precision-damage": "precision",
}
_TITLES = {"immune": "Immunity", "weak": "Weakness", "resist": "Resistance"}
_BY_RULE = {title: key for key, title in _TITLES.items()}
# Where Foundry lists each now, and the keys under `traits` where it once did.
_PLACES = {
    "immune": ("immunities", "di", "ci"),
    "weak": ("weaknesses", "dv"),
    "resist": ("resistances", "dr"),
}
# Foundry leaves these out of a creature's list, and adds them from its traits.
_FROM_TRAITS = {"mindless": ("mental",), "swarm": ("grabbed", "prone", "restrained")}
_INNATE = ("action", "ancestry", "background", "class", "feat", "heritage")
_MOST_IMMUNITIES = 200
_OBJECT = "object-immunities"


def traits(system: Node) -> list[str]:
    return [slug(word) for word in system["traits.traits"].words or system["traits"].words]


def _ours(word: str) -> str:
    return _OURS.get(name := slug(word), name)


def add_immunity(draft: Draft, word: str) -> None:
    name = _ours(word)
    if len(draft.keys.get("immune", ())) > _MOST_IMMUNITIES:
        raise Refusal(f"It lists more than {_MOST_IMMUNITIES} immunities. Remove some.")
    if name == _OBJECT:
        names = sorted(OBJECT_IMMUNITIES) if draft.kind == "creature" else []
    else:
        try:
            names = KEYS["immune"].value.read([name])
        except Refusal:
            draft.note(f"Not applied: immunity to {word}")
            return
    draft.give(immune=list(dict.fromkeys([*draft.keys.get("immune", ()), *names])))


def add_amount(draft: Draft, key: str, word: str, amount: Node) -> None:
    """A weakness or a resistance, or a note of it."""
    name, known = _ours(word), draft.keys.get(key, {})
    try:
        value = amount.number()
    except Refusal:
        value = 0
    if value and (name in TYPES or name in BROAD) and known.get(name, value) == value:
        draft.keys[key] = known | {name: value}
    else:
        draft.note(f"Not applied: {_TITLES[key].lower()} to {word} {shorten(amount.line)}".strip())


def _labels(node: Node) -> str:
    return listed((item["label"].line or item.line or "a special case" for item in node.each), "and", 20)


def _add(draft: Draft, key: str, word: str, row: Node) -> None:
    if key == "immune":
        add_immunity(draft, word)
    else:
        add_amount(draft, key, word, row["value"])
    if exceptions := _labels(row["exceptions"]):
        draft.note(f"{_TITLES[key]} to {word}: except {exceptions.removeprefix('except ')}")
    if doubled := _labels(row["doubleVs"]):
        draft.note(f"{_TITLES[key]} to {word}: doubled against {doubled}")


def _rows(place: Node) -> Iterator[tuple[str, Node]]:
    """Each type in a list of tables, or in the older list of words with free text beside it."""
    if place.members and not place["type"]:
        words = [*place.words, *re.split("[,;]", place["custom"].line)]
        yield from ((word.strip(), Node(None)) for word in words if word.strip())
        return
    for row in place.each:
        word = row["type"].line or row.line
        yield (word if word not in ("", "custom") else row["label"].line or "something unnamed"), row


def _from_rule(draft: Draft, item: Node, rule: Node, key: str) -> None:
    """An ability's rule element counts if it always holds and needs no formula."""
    words, verb = rule["type"].words, "removes" if rule["mode"].line == "remove" else "gives"
    is_plain = not any("{" in word or word == "custom" for word in words) and bool(words)
    is_fixed = key == "immune" or isinstance(rule["value"].raw, int)
    if is_plain and is_fixed and verb == "gives" and item.kind in _INNATE and not rule["predicate"]:
        for word in words:
            _add(draft, key, word, rule)
    else:
        what = f" ({listed(words, 'and')})" if is_plain else ""
        draft.note(f"Not applied: {item['name'].line} {verb} {_TITLES[key].lower()}{what}")


def read_defenses(draft: Draft, actor: Node) -> None:
    system = actor.system
    for key, (current, *older) in _PLACES.items():
        for place in (system["attributes"][current], *(system["traits"][name] for name in older)):
            for word, row in _rows(place):
                _add(draft, key, word, row)
    for item in actor["items"].each:
        for rule in item.system["rules"].each:
            if (key := _BY_RULE.get(rule["key"].line, "")) and item.kind != "spell":
                _from_rule(draft, item, rule, key)
    if draft.kind == "creature":
        for word in (word for trait in traits(system) for word in _FROM_TRAITS.get(trait, ())):
            add_immunity(draft, word)
    if others := [word for word in draft.keys.get("immune", ()) if word not in IMMUNITIES]:
        draft.note(f"Immunity listed, but with no effect on damage: {listed(others, 'and', 30)}")
