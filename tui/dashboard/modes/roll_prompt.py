"""The mode that asks for the total of dice that are rolled at the table."""

from collections.abc import Callable, Sequence

from typing_extensions import override

from dented.core.dice.roller import Answer
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.option_types import SIGNED, whole
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.modes.text_mode import TextMode
from dented.tui.dashboard.state import Notice
from dented.tui.toolkit.boxes import Hints
from dented.tui.toolkit.text import StyledLine, paragraph, refusal_rows


class RollPrompt(TextMode):
    """Asks for one roll that a command is waiting for. Nothing has been done or saved yet."""

    def __init__(self, context: ModeContext, throw: Throw, answer: Callable[[Answer], None]) -> None:
        """`answer` is called with the total, or with None to have Dented roll."""
        super().__init__(context)
        self._throw = throw
        self._answer = answer
        self._refusal = ""

    @override
    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
            return
        try:
            total = self._read(self.editor.text.strip().lower())
        except Refusal as refusal:
            self._refusal = str(refusal)
            self.editor.set("")
        else:
            self._answer(total)

    @override
    def edited(self) -> None:
        self._refusal = ""

    def _read(self, text: str) -> Answer:
        throw = self._throw
        if not text and not throw.can_roll:
            raise Refusal("Dented has no modifier for this, so it cannot roll. Type the result.")
        if not text or text in throw.outcomes:
            return text or None
        return SIGNED.read(text) if throw.asks_total else throw.check(whole(text))

    def _advice(self) -> str:
        throw = self._throw
        advice = "Type the total with its modifiers" if throw.asks_total else "Type the total from the table"
        if throw.outcomes:
            advice += f", or {'/'.join(throw.outcomes)}"
        return f"{advice}, or Enter to roll here." if throw.can_roll else f"{advice}."

    @override
    def cancel(self) -> None:
        super().cancel()
        self.state.notice = Notice("Cancelled. Nothing was done.", "muted")

    @override
    def prompt(self, width: int, height: int) -> Sequence[StyledLine]:
        rows = [
            self.editor.draw("Total ›" if self._throw.asks_total else f"Roll {self._throw} ›", width),
            *paragraph(self._throw.prompt, width, "title"),
        ]
        if self._refusal:
            return rows + refusal_rows(self._refusal, width)
        return rows + paragraph(self._advice(), width, "muted")

    @override
    def hints(self) -> Hints:
        rolling = [("Enter", "roll it here")] if self._throw.can_roll else []
        return [("0-9", "the total"), *rolling, ("Esc", "cancel the action")]
