"""Reads immunities, weaknesses and resistances, translating Foundry's names for them into Dented's."""

import re
from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.actors import rule_elements
from dented.core.errors import Refusal
from dented.core.rules.pf2e.options import KEYS
from dented.core.rules.pf2e.vocabulary import IMMUNITIES, OBJECT_IMMUNITIES, TYPE_GROUPS, TYPES
from dented.core.text import listed, shorten, slug

_DENTED_NAMES = {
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
# A `key` in this module is one of a pack's three keys for defenses: immune, weak or resist.
_TITLES = {"immune": "Immunity", "weak": "Weakness", "resist": "Resistance"}
_KEY_BY_RULE_ELEMENT = {title: key for key, title in _TITLES.items()}
_ATTRIBUTE_FIELDS = {"immune": "immunities", "weak": "weaknesses", "resist": "resistances"}
_LEGACY_TRAIT_FIELDS = {"immune": ("di", "ci"), "weak": ("dv",), "resist": ("dr",)}
# Foundry leaves these out of a creature's list, and adds them from its traits.
_IMMUNITIES_BY_TRAIT = {"mindless": ("mental",), "swarm": ("grabbed", "prone", "restrained")}
_PERMANENT_ITEM_TYPES = ("action", "ancestry", "background", "class", "feat", "heritage")
_MAX_IMMUNITIES = 200


def add_defenses(draft: Draft, actor: Node) -> None:
    """Add the defenses from an actor's lists, rule elements and traits, noting any that cannot be applied."""
    system = actor.system
    for key, field in _ATTRIBUTE_FIELDS.items():
        lists = [system["attributes"][field]]
        lists += [system["traits"][legacy_field] for legacy_field in _LEGACY_TRAIT_FIELDS[key]]
        for defense_list in lists:
            for type_name, row in _list_rows(defense_list):
                _add_defense(draft, key, type_name, row)
    for item, rule in rule_elements(actor):
        rule_key = _KEY_BY_RULE_ELEMENT.get(rule["key"].line)
        if rule_key and item.kind != "spell":
            _apply_rule_element(draft, rule_key, item, rule)
    if draft.kind == "creature":
        for trait in traits(system):
            for immunity in _IMMUNITIES_BY_TRAIT.get(trait, ()):
                _add_immunity(draft, immunity)
    without_effect = [name for name in draft.keys.get("immune", ()) if name not in IMMUNITIES]
    if without_effect:
        draft.note(f"Immunity listed, but with no effect on damage: {listed(without_effect, 'and', 30)}")


def traits(system: Node) -> list[str]:
    """List an actor's traits as slugs."""
    names = system["traits.traits"].words or system["traits"].words
    return [slug(name) for name in names]


def add_weakness_or_resistance(draft: Draft, key: str, type_name: str, amount: Node) -> None:
    """Add to `weak` or `resist`, or add a note if the type is unknown or the amount unusable."""
    name = _dented_name(type_name)
    existing = draft.keys.get(key, {})
    try:
        value = amount.number()
    except Refusal:
        value = 0
    is_known_type = name in TYPES or name in TYPE_GROUPS
    conflicts = name in existing and existing[name] != value
    if value and is_known_type and not conflicts:
        draft.keys[key] = existing | {name: value}
    else:
        draft.note(f"Not applied: {_TITLES[key].lower()} to {type_name} {shorten(amount.line)}".strip())


def _dented_name(type_name: str) -> str:
    name = slug(type_name)
    return _DENTED_NAMES.get(name, name)


def _add_immunity(draft: Draft, type_name: str) -> None:
    name = _dented_name(type_name)
    existing = draft.keys.get("immune", ())
    if len(existing) > _MAX_IMMUNITIES:
        raise Refusal(f"It lists more than {_MAX_IMMUNITIES} immunities. Remove some.")
    if name == "object-immunities":
        # Anything but a creature has these without listing them.
        added = sorted(OBJECT_IMMUNITIES) if draft.kind == "creature" else []
    else:
        try:
            added = KEYS["immune"].value.read([name])
        except Refusal:
            draft.note(f"Not applied: immunity to {type_name}")
            return
    draft.set_nonempty(immune=list(dict.fromkeys([*existing, *added])))


def _add_defense(draft: Draft, key: str, type_name: str, row: Node) -> None:
    """Add one defense, with notes for its exceptions and for what it is doubled against."""
    if key == "immune":
        _add_immunity(draft, type_name)
    else:
        add_weakness_or_resistance(draft, key, type_name, row["value"])
    exceptions = _list_in_words(row["exceptions"])
    if exceptions:
        draft.note(f"{_TITLES[key]} to {type_name}: except {exceptions.removeprefix('except ')}")
    doubled_against = _list_in_words(row["doubleVs"])
    if doubled_against:
        draft.note(f"{_TITLES[key]} to {type_name}: doubled against {doubled_against}")


def _list_in_words(cases: Node) -> str:
    labels = [case["label"].line or case.line or "a special case" for case in cases.elements]
    return listed(labels, "and", 20)


def _list_rows(defense_list: Node) -> Iterator[tuple[str, Node]]:
    """Yield each type in a list with its row. The older form, of names and free text, has empty rows."""
    is_older_form = defense_list.fields and not defense_list["type"]
    if is_older_form:
        for name in (*defense_list.words, *re.split("[,;]", defense_list["custom"].line)):
            if name.strip():
                yield name.strip(), Node(None)
        return
    for row in defense_list.elements:
        name = row["type"].line or row.line
        if name in ("", "custom"):
            name = row["label"].line or "something unnamed"
        yield name, row


def _apply_rule_element(draft: Draft, key: str, item: Node, rule: Node) -> None:
    """Add the defense that a rule element gives if it always applies and needs no formula, or else a note."""
    type_names = rule["type"].words
    removes = rule["mode"].line == "remove"
    has_literal_types = bool(type_names) and not any("{" in name or name == "custom" for name in type_names)
    has_fixed_amount = key == "immune" or isinstance(rule["value"].raw, int)
    is_permanent = item.kind in _PERMANENT_ITEM_TYPES and not rule["predicate"]
    if has_literal_types and has_fixed_amount and is_permanent and not removes:
        for type_name in type_names:
            _add_defense(draft, key, type_name, rule)
        return
    verb = "removes" if removes else "gives"
    text = f"Not applied: {item['name'].line} {verb} {_TITLES[key].lower()}"
    if has_literal_types:
        text += f" ({listed(type_names, 'and')})"
    draft.note(text)
