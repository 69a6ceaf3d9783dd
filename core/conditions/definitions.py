"""A pack's `[conditions.ID]`: its keys, and the rule that a thing is given a copy of."""

from collections.abc import Iterable
from typing import Any

from dented.core.catalogue import Catalogue, Entry, ScopedCatalogue
from dented.core.errors import Refusal
from dented.core.option_types import (
    COUNT,
    FLAG,
    NAME,
    POSITIVE,
    TEXT,
    Keys,
    Option,
    Value,
    choice,
    number,
    record,
    several,
)
from dented.core.state.records import ROUNDS_IN, Condition, ConditionRule, Modifier
from dented.core.state.world import BuiltIn
from dented.core.text import clean

SECTION = "conditions"
_MOST_IMPLIED = 20

KEYS = {
    "summary": Option(
        Value(lambda raw: clean(TEXT.read(raw)), TEXT.schema), "One line, for the detail panel"
    ),
    "value": Option(FLAG, "It has a value, which is 1 unless given"),
    "implies": Option(several(NAME), "Other conditions that come with it, as in off-guard or clumsy 1"),
    **{unit: Option(POSITIVE, f"How many {unit} it lasts unless given") for unit in ROUNDS_IN},
    "falls": Option(FLAG, "Its value falls by 1 as its bearer's turn ends"),
    "ends_with_combat": Option(
        choice("word", ("always", "conscious"), {"true": "always", "yes": "always"}),
        "'end' ends it if it has no duration: always, or only on the conscious",
    ),
    "lasting": Option(FLAG, "'uncond all' leaves it"),
    "rest": Option(choice("word", ("ends", "falls")), "What a night's rest does to it"),
    "actions": Option(number(-9, 9), "Actions gained or lost each turn, for each point of its value"),
    "spent": Option(FLAG, "Its value falls by the actions that it takes away"),
    "flat_check": Option(number(1, 20), "The flat check to attack its bearer"),
    "attack_flat_check": Option(number(1, 20), "The flat check for its bearer to attack"),
    "drains": Option(COUNT, "HP and max HP lost for each level, for each point of its value"),
    "statue": Option(record(ac=COUNT, hardness=COUNT), "Its bearer is an object, with this AC and Hardness"),
}
_COPIED_KEYS = (
    *("summary", "falls", "ends_with_combat", "lasting", "rest"),
    *("actions", "spent", "flat_check", "attack_flat_check", "drains"),
)


def as_modifiers(values: Iterable[Keys]) -> tuple[Modifier, ...]:
    """Make records of the modifiers that `modifiers.modifier_list` has read."""
    return tuple(
        Modifier(each["amount"], tuple(each["statistics"]), each["type"], each["per_value"])
        for each in values
    )


def rule_of(entry: Entry, catalogue: ScopedCatalogue) -> ConditionRule:
    """Make the rule for a pack's condition, with the rules of all that it implies."""
    return _rule(entry, catalogue, [])


def _rule(entry: Entry, catalogue: ScopedCatalogue, met: list[str]) -> ConditionRule:
    met.append(entry.full_id)
    if len(met) > _MOST_IMPLIED:
        raise Refusal(f"It implies itself, or more than {_MOST_IMPLIED} conditions.", keys=["implies"])
    keys = entry.keys
    implied = []
    for text in keys.get("implies", ()):
        name, _, last_word = text.rpartition(" ")
        has_value = bool(name) and last_word.isdecimal()
        other = catalogue.seen_from(entry.pack).need(
            SECTION, name if has_value else text, "condition", key="implies"
        )
        value = POSITIVE.read(last_word) if has_value else None
        implied.append(Condition(other.id, value, rule=_rule(other, catalogue, met)))
    statue = keys.get("statue")
    return ConditionRule(
        pack=entry.pack,
        has_value=keys.get("value", False),
        modifiers=as_modifiers(keys.get("mod", ())),
        implies=tuple(implied),
        rounds=sum(keys.get(unit, 0) * rounds for unit, rounds in ROUNDS_IN.items()),
        statue=(statue["ac"], statue["hardness"]) if statue else None,
        **{name: keys[name] for name in _COPIED_KEYS if name in keys},
    )


class BuiltInPack(BuiltIn):
    """A world's `built_in`, which reads each entry once."""

    def __init__(self, game_id: str, catalogue: Catalogue) -> None:
        self._game_id = game_id
        self._catalogue = catalogue
        self._rules: dict[str, ConditionRule | None] = {}
        self._rows: dict[tuple[str, str], Any] = {}

    def rule(self, name: str) -> ConditionRule | None:
        """Define a built-in condition."""
        if name not in self._rules:
            entry = self._catalogue.get((SECTION,), f"{self._game_id}:{name}")
            self._rules[name] = rule_of(entry, ScopedCatalogue(self._catalogue)) if entry else None
        return self._rules[name]

    def row(self, table: str, row_id: str) -> Any:
        """Give the value of a built-in table's row, or None."""
        if (table, row_id) not in self._rows:
            entry = self._catalogue.get((table,), f"{self._game_id}:{row_id}")
            self._rows[table, row_id] = entry.keys["value"] if entry else None
        return self._rows[table, row_id]
