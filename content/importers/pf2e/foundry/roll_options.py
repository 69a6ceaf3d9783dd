"""Holds the facts about an actor that predicates test, as they stand when a fight starts."""

import re
from collections.abc import Callable

from dented.content.importers.pf2e.foundry.predicates import Answer, evaluate

# Facts that no fight changes. Any other that is not set now may be set later.
_LASTING_PREFIXES = (
    *("ancestry:", "armor:", "background:", "class:", "defense:", "feat:", "feature:", "heritage:"),
    *("self:armored", "self:level", "self:mode:", "self:trait:", "self:type:"),
)
_NUMBERED = re.compile(r"(?P<name>.+):(?P<number>-?[0-9]{1,9})")


class RollOptions:
    """The options that are set on an actor at full HP, with its toggles as they were saved."""

    def __init__(self) -> None:
        self._options: set[str] = set()
        self._numbers: dict[str, int] = {}
        self._lasting: set[str] = set()  # options, and the names of choices that were made once

    def add(self, option: str, *, is_lasting: bool = False) -> None:
        """Set an option. One that ends in a number, such as `self:level:3`, can also be compared."""
        self._options.add(option)
        numbered = _NUMBERED.fullmatch(option)
        if numbered:
            self._numbers[numbered["name"]] = int(numbered["number"])
        if is_lasting:
            self._lasting.add(option)

    def add_choice(self, name: str, selection: str) -> None:
        """Set the option for a choice that was made once, which rules out its other selections."""
        self.add(f"{name}:{selection}")
        self._lasting.add(name)

    def has(self, option: str) -> bool:
        """Tell whether an option is set."""
        return option in self._options

    def compare(self, option: str, test: Callable[[float], bool]) -> bool:
        """Tell whether an option has a number that passes a test."""
        return option in self._numbers and test(self._numbers[option])

    def is_lasting(self, option: str) -> bool:
        """Tell whether an option stays as it is, set or not, through a fight."""
        if option.startswith(_LASTING_PREFIXES):
            return True
        return option in self._lasting or option.rpartition(":")[0] in self._lasting

    def holds(self, predicate: object) -> bool:
        """Tell whether a predicate holds at the start. An empty one always does."""
        return not predicate or evaluate(predicate, self) is True

    def can_change(self, predicate: object) -> bool:
        """Tell whether something in a fight could change whether a predicate holds."""
        return bool(predicate) and evaluate(predicate, _LastingFacts(self)) is None


class _LastingFacts:
    """A view of some options in which everything that a fight can change is unknown."""

    def __init__(self, options: RollOptions) -> None:
        self._options = options

    def has(self, option: str) -> Answer:
        return self._options.has(option) if self._options.is_lasting(option) else None

    def compare(self, option: str, test: Callable[[float], bool]) -> Answer:
        return self._options.compare(option, test) if self._options.is_lasting(option) else None
