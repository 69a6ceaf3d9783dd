"""A pack's `[conditions.ID]`: its keys, and the rule that a thing is given a copy of."""

from collections.abc import Iterable
from typing import Any

from dented.core.catalogue import Catalogue, Entry, ScopedCatalogue
from dented.core.dice import notation
from dented.core.errors import Refusal
from dented.core.house_rules import under_house_rules
from dented.core.option_types import (
    FLAG,
    LINE,
    NAME,
    POSITIVE,
    Keys,
    Option,
    Value,
    choice,
    number,
    several,
)
from dented.core.state.built_in import BuiltIn
from dented.core.state.records import ROUNDS_IN, Condition, ConditionRule, Modifier

SECTION = "conditions"
_MOST_IMPLIED = 20


def _read_rounds(raw: object) -> int | str:
    dice = notation.parse(str(raw).replace(" ", ""))
    return str(dice) if dice.pools else POSITIVE.read(dice.flat)


_ROUNDS = Value(_read_rounds, {"anyOf": [POSITIVE.schema, {"type": "string"}]})
# The keys that mean the same in any game. A game adds its own, and `mod` with its statistics.
KEYS = {
    "summary": Option(LINE, "One line, for the detail panel"),
    "value": Option(FLAG, "It has a value, which is 1 unless given"),
    "implies": Option(several(NAME), "Other conditions that come with it, as in off-guard or clumsy 1"),
    "adds": Option(several(NAME), "Other conditions that rise each time that it is given, as in stress 1"),
    "rounds": Option(_ROUNDS, 'How many rounds it lasts unless given: a number, or dice such as "1d4+1"'),
    "falls": Option(FLAG, "Its value falls by 1 as its bearer's turn ends"),
    "ends_with_combat": Option(
        choice("word", ("always", "conscious"), {"true": "always", "yes": "always"}),
        "'end' ends it: always, or only on the conscious",
    ),
    "lasting": Option(FLAG, "'uncond all' leaves it"),
    "rest": Option(choice("word", ("ends", "falls")), "What a rest does to it"),
    "actions": Option(number(-9, 9), "Actions gained or lost each turn, for each point of its value"),
}
# Any other key goes straight into the rule's field of the same name.
_CONVERTED_KEYS = ("value", "mod", "implies", "adds", "statue", *ROUNDS_IN)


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
    statue = keys.get("statue")
    rounds = keys.get("rounds", 0)
    lengths = {unit: keys.get(unit, 0) for unit in ROUNDS_IN if isinstance(keys.get(unit, 0), int)}
    return ConditionRule(
        pack=entry.pack,
        has_value=keys.get("value", False),
        modifiers=as_modifiers(keys.get("mod", ())),
        implies=_others(entry, "implies", catalogue, met),
        adds=_others(entry, "adds", catalogue, met),
        rounds=sum(length * ROUNDS_IN[unit] for unit, length in lengths.items()),
        rolled_rounds=rounds if isinstance(rounds, str) else "",
        statue=(statue["ac"], statue["hardness"]) if statue else None,
        **{name: value for name, value in keys.items() if name not in _CONVERTED_KEYS},
    )


def _others(entry: Entry, key: str, catalogue: ScopedCatalogue, met: list[str]) -> tuple[Condition, ...]:
    """Find the conditions that one of an entry's keys names, each with any value."""
    found = []
    for text in entry.keys.get(key, ()):
        name, _, last_word = text.rpartition(" ")
        has_value = bool(name) and last_word.isdecimal()
        other = catalogue.seen_from(entry.pack).need(
            SECTION, name if has_value else text, "condition", key=key
        )
        value = POSITIVE.read(last_word) if has_value else None
        found.append(Condition(other.id, value, rule=_rule(other, catalogue, met)))
    return tuple(found)


class BuiltInPack(BuiltIn):
    """A world's `built_in`, which reads each entry once."""

    def __init__(self, game_id: str, catalogue: Catalogue) -> None:
        self._game_id = game_id
        self._catalogue = catalogue
        self._rules: dict[str, ConditionRule | None] = {}
        self._rows: dict[tuple[str, str], Any] = {}
        self._house: tuple[tuple[Entry, ...], BuiltIn] = ((), self)

    def with_house_rules(self, rules: tuple[Entry, ...]) -> BuiltIn:
        """Give the same with some of its rows and conditions replaced. The latest is kept for next time."""
        if rules is not self._house[0]:
            catalogue = under_house_rules(self._catalogue, self._game_id, rules)
            self._house = (rules, BuiltInPack(self._game_id, catalogue))
        return self._house[1]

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
