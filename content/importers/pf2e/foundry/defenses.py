"""Gathers an actor's immunities, weaknesses and resistances from its lists and its rule elements."""

import re
from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.defense_list import TITLES, Defense, DefenseList
from dented.content.importers.pf2e.defense_words import phrase_for
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.defense_rows import read_row
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules, Rule
from dented.content.importers.pf2e.foundry.triggers import trigger
from dented.core.errors import Refusal
from dented.core.rules.pf2e.vocabulary import OBJECT_IMMUNITIES
from dented.core.text import listed, slug

# A `key` in this module is one of a pack's three keys for defenses: immune, weak or resist.
_ATTRIBUTE_FIELDS = {"immune": "immunities", "weak": "weaknesses", "resist": "resistances"}
_LEGACY_TRAIT_FIELDS = {"immune": ("di", "ci"), "weak": ("dv",), "resist": ("dr",)}
# What Dented gives to objects, or by a trait, without its being listed.
_UNLISTED_IMMUNITIES = OBJECT_IMMUNITIES | {"grabbed", "prone", "restrained"}


def add_defenses(draft: Draft, rules: ActorRules) -> None:
    """Add the defenses that an actor starts a fight with, and cautions for those that can come or go."""
    defenses = DefenseList(draft)
    system = rules.actor.system
    for key, field in _ATTRIBUTE_FIELDS.items():
        lists = [system["attributes"][field]]
        lists += [system["traits"][legacy_field] for legacy_field in _LEGACY_TRAIT_FIELDS[key]]
        for defense_list in lists:
            for type_name, row in _list_rows(defense_list):
                _add_row(draft, defenses, key, type_name, _stored_value(row), row)
        # Removals come last, so that they also undo what another rule gives.
        for rule in sorted(rules.with_key(TITLES[key].capitalize()), key=_removes):
            _apply_rule(draft, defenses, key, rule, rules)
        for rule in rules.changing(f"attributes.{field}"):
            draft.caution(f"{rule.source} can change its {field}")
    defenses.write()


def _stored_value(row: Node) -> int:
    try:
        return row["value"].number()
    except Refusal:
        return 0


def _list_rows(defense_list: Node) -> Iterator[tuple[str, Node]]:
    """Yield each type in a list with its row. The older form, of names and free text, has empty rows."""
    is_older_form = defense_list.fields and not defense_list["type"]
    if is_older_form:
        for name in (*defense_list.words, *re.split("[,;]", defense_list["custom"].line)):
            if name.strip():
                yield name.strip(), Node(None)
        return
    for row in defense_list.elements:
        yield row["type"].line or ("" if row.fields else row.line), row


def _add_row(
    draft: Draft, defenses: DefenseList, key: str, type_name: str, value: int, row: Node, source: str = ""
) -> None:
    if key == "immune" and slug(type_name) == "object-immunities":
        if draft.kind == "creature":  # anything else has these without listing them
            for name in sorted(OBJECT_IMMUNITIES):
                defenses.add(Defense(key, (name,)))
        return
    reading = read_row(key, type_name, 0 if key == "immune" else value, row, source)
    for defense in reading.defenses:
        if row["override"].raw is True:
            defenses.remove(key, defense.name)
        defenses.add(defense)
    for caution in reading.cautions:
        draft.caution(caution)


def _removes(rule: Rule) -> bool:
    return rule.data["mode"].line == "remove"


def _apply_rule(draft: Draft, defenses: DefenseList, key: str, rule: Rule, rules: ActorRules) -> None:
    type_names = rules.words(rule, "type")
    value = rules.amount(rule) if key != "immune" and not _removes(rule) else 0
    is_resolved = bool(type_names) and value is not None and not any("{" in name for name in type_names)
    is_applied = rule.applies and is_resolved
    if is_applied:
        for type_name in type_names:
            if _removes(rule):
                _remove(draft, defenses, key, type_name)
            elif key == "immune" or value:
                _add_row(draft, defenses, key, type_name, value or 0, rule.data, rule.source)
    if rule.can_change or not is_resolved:
        verb = "can end" if is_applied != _removes(rule) else "can give"
        draft.caution(f"{rule.source} {verb} {_in_words(key, type_names, value)}{trigger(rule)}")


def _remove(draft: Draft, defenses: DefenseList, key: str, type_name: str) -> None:
    """Remove a listed defense, and lift an immunity that would follow from a kind or a trait."""
    names = [phrase_for(type_name)]
    if slug(type_name) == "object-immunities":
        names = [(name,) for name in sorted(OBJECT_IMMUNITIES)]
    elif key == "immune" and slug(type_name) == "magic":
        names = [("spell",)]
    for name in names:
        defenses.remove(key, name)
        word = " ".join(name)
        lifted = draft.keys.get("not_immune", [])
        if key == "immune" and word in _UNLISTED_IMMUNITIES and word not in lifted:
            draft.set_nonempty(not_immune=[*lifted, word])


def _in_words(key: str, type_names: list[str], value: int | None) -> str:
    """Describe a rule's defense briefly: `resistance 5 to fire and cold`."""
    text = f"{TITLES[key]} {value}" if value else TITLES[key]
    names = [" ".join(phrase_for(name)) for name in type_names if name != "custom" and "{" not in name]
    if not names:
        return text
    if names == ["all"]:
        return f"{text} to all damage"
    return f"{text} to {listed(names, 'and', 7)}"
