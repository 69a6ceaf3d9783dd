"""What a world knows of its game's built-in pack."""

from typing import Any

from dented.core.catalogue import Entry
from dented.core.state.records import ConditionRule


class BuiltIn:
    """What can be read of the game's built-in pack without running a command. This one is empty."""

    def rule(self, name: str) -> ConditionRule | None:
        """Define a condition that holds no rule: one that a game's rules give, or one from format 1."""
        return None

    def row(self, table: str, row_id: str) -> Any:
        """Give the value of a table's row, or None."""
        return None

    def with_house_rules(self, rules: tuple[Entry, ...]) -> "BuiltIn":
        """Give the same with some of its rows and conditions replaced."""
        return self
