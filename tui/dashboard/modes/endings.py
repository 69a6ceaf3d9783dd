"""The endings that Tab goes round at the end of a line: the readings of a hit, or the gear that it harms."""

from collections.abc import Sequence
from typing import NamedTuple

from dented.core.projections.preview import Preview
from dented.core.projections.readings import Alternative
from dented.tui.toolkit.text import SEPARATOR, Span, StyledLine, width_of


class Endings(NamedTuple):
    """A line as it was typed, the ways to end it, and which of them is in use."""

    line: str
    choices: Sequence[Alternative]
    chosen: int = 0

    @classmethod
    def of(cls, line: str, preview: Preview) -> "Endings | None":
        """Give the endings that a line's preview offers, if there is a choice."""
        line = line.rstrip()
        if len(preview.variants) < 2:
            return cls(line, preview.readings) if preview.readings else None
        choices = [Alternative(variant, "") for variant in preview.variants]
        for index, variant in enumerate(preview.variants):
            if line.endswith(f" {variant}"):
                return cls(line.removesuffix(f" {variant}"), choices, index)
        return cls(line, choices, -1)

    def stepped(self, step: int) -> "Endings":
        """Go on to the next ending, or back."""
        start = 0 if self.chosen < 0 and step < 0 else self.chosen
        return self._replace(chosen=(start + step) % len(self.choices))

    @property
    def text(self) -> str:
        """The line with the chosen ending."""
        return f"{self.line} {self.choices[self.chosen].words}".rstrip()

    def draw(self, width: int) -> StyledLine:
        """Draw as many readings as fit, the chosen one among them; or nothing, if they have no labels."""
        labels = [
            (choice.label, "key" if index == self.chosen else "text")
            for index, choice in enumerate(self.choices)
            if choice.label
        ]
        room = width - len(" Tab ") - len(" …")
        first = 0
        while first < self.chosen and _width(labels[first : self.chosen + 1]) > room:
            first += 1
        shown = labels[first:]
        while len(shown) > 1 and _width(shown) > room:
            shown.pop()
        if not shown:
            return ()
        spans = [shown[0]]
        for label in shown[1:]:
            spans += [SEPARATOR, label]
        more = " …" if len(shown) < len(self.choices) else ""
        return ((" Tab ", "muted"), *spans, (more, "muted"))


def _width(labels: Sequence[Span]) -> int:
    return width_of(labels) + width_of([SEPARATOR]) * (len(labels) - 1)
