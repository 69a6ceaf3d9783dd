"""The base class of modes in which a line of text is typed."""

from typing_extensions import override

from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.toolkit.line_editor import LineEditor


class TextMode(Mode):
    """Sends keys and pastes to a line editor. A subclass takes its own keys, and passes on the rest."""

    def __init__(self, context: ModeContext, text: str = "") -> None:
        super().__init__(context)
        self.editor = LineEditor(text)

    @override
    def press(self, key: str) -> None:
        self.editor.press(key)
        self.edited()

    @override
    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self.edited()

    @override
    def is_typing(self) -> bool:
        return bool(self.editor.text)

    def edited(self) -> None:
        """React to a key or a paste that went to the editor."""
