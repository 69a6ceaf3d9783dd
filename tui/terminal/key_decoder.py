"""Turns a terminal's bytes into keys, the same way however they are bunched or split on the way."""

import codecs
import re
from collections.abc import Iterator, Sequence

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from dented.tui.toolkit.keys import ESCAPE_OR_ALT, UNESCAPE

_ESCAPE = "\x1b"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_UNDECODABLE = "\ufffd"
_ALL_IS_WELL = "\x1b[0n"  # a terminal's answer to `STATUS_QUERY`
STATUS_QUERY = "\x1b[5n"
# A terminal's reply that holds text, such as its colours, up to the code that ends it.
_REPLY = r"(?:\][0-9]|P[0-9>!+$])[^\0-\x1f]{0,200}"
# Whole control sequences, the Linux console's function keys and X10 mouse reports among them.
_WHOLE_SEQUENCE = re.compile(
    rf"\x1b(?:\[\[[A-E]|\[M[^\0-\x1f]{{3}}|\[(?![\[M])[0-?]*[ -/]*[@-~]"
    rf"|O[0-9;]{{0,4}}[@-~]|{_REPLY}(?:\x07|\x1b\\))"
)
# The start of one of those, at the very end of the text.
_UNFINISHED_SEQUENCE = re.compile(
    rf"\x1b(?:\[\[|\[M[^\0-\x1f]{{0,2}}|\[[0-?]{{0,60}}[ -/]{{0,4}}|O[0-9;]{{0,4}}|[\]P]|{_REPLY}\x1b?)?\Z"
)
# What terminals send after an Escape for the Alt keys that edit by word. An Enter or a Tab straight
# after the letter shows that it was a hotkey.
_WORD_KEY = re.compile(r"\x1b(?:[bfd](?![\r\n\t])|[\x7f\x08]|\x1b\[[CD])")
_WORD_KEY_NAMES = {"\x7f": "backspace", "\x08": "backspace", "\x1b[C": "right", "\x1b[D": "left"}
# Alt or Option with an arrow, which Textual would read as Escape and then the arrow.
_ALT_ARROWS = {
    "\x1b[1;3C": "alt+right",
    "\x1b[1;9C": "alt+right",
    "\x1b[1;3D": "alt+left",
    "\x1b[1;9D": "alt+left",
}
_LONGEST_PASTE = 100_000


class StatusAnswer(Message):
    """The terminal has drawn all that was sent before a `STATUS_QUERY`, and earlier keys are in."""


class KeyDecoder:
    """Gives Textual's parser one key at a time, since it would read Escape and the next key as Alt+key."""

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._held = ""  # text that may be the start of a sequence
        self._pasted: str | None = None  # None outside a paste
        self._has_sent_escape = False  # the Escape at the start of `_held` has already gone as a key
        self._last_token = ""

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the keys, pastes and mouse events that these bytes complete."""
        text = self._held + self._utf8.decode(data)
        self._held = ""
        position = 0
        while position < len(text):
            if self._pasted is not None:
                end = text.find(_PASTE_END, position)
                if end < 0:
                    # The last few characters may be the start of the paste's end.
                    safe_end = max(position, len(text) - len(_PASTE_END))
                    self._pasted = (self._pasted + text[position:safe_end])[:_LONGEST_PASTE]
                    self._held = text[safe_end:]
                    return
                yield events.Paste((self._pasted + text[position:end])[:_LONGEST_PASTE])
                self._pasted = None
                position = end + len(_PASTE_END)
            elif _UNFINISHED_SEQUENCE.match(text, position):
                self._held = text[position:]
                return
            elif not self._has_sent_escape and (word_key := _WORD_KEY.match(text, position)):
                key = word_key.group().removeprefix(_ESCAPE)
                yield events.Key(ESCAPE_OR_ALT + _WORD_KEY_NAMES.get(key, key), None)
                position = word_key.end()
            else:
                sequence = _WHOLE_SEQUENCE.match(text, position)
                token = sequence.group() if sequence else text[position]
                yield from self._decode(token)
                position += len(token)

    def pause(self) -> Iterator[Message]:
        """Yield a lone Escape as a key, after a silence. If the rest of a sequence comes, it is undone."""
        if self._held == _ESCAPE and self._pasted is None and not self._has_sent_escape:
            self._has_sent_escape = True
            yield events.Key("escape", None)

    def _decode(self, token: str) -> Iterator[Message]:
        """Yield the events of one character or one whole sequence."""
        had_sent_escape = self._has_sent_escape
        follows_return = self._last_token == "\r"
        self._has_sent_escape = False
        self._last_token = token
        if token == _ESCAPE:
            if not had_sent_escape:
                yield events.Key("escape", None)
            return
        if had_sent_escape:
            yield events.Key(UNESCAPE, None)
        if token == _PASTE_START:
            self._pasted = ""
        elif token == _ALL_IS_WELL:
            yield StatusAnswer()
        elif token in _ALT_ARROWS:
            yield events.Key(_ALT_ARROWS[token], None)
        elif token == "\n":  # an Enter that was typed before the terminal went raw
            if not follows_return:
                yield events.Key("enter", None)
        elif not token.startswith(_ESCAPE):
            if token != _UNDECODABLE:
                yield from self._parser.feed(token)
        else:
            messages = list(self._parser.feed(token))
            if _is_understood(token, messages):
                yield from messages
            else:  # the parser would later retype the rest of it as keys
                self._parser = XTermParser()


def _is_understood(sequence: str, messages: Sequence[Message]) -> bool:
    """Tell whether Textual knew a sequence. It retypes an unknown one as keys, or reads it as a letter."""
    keys = [message for message in messages if isinstance(message, events.Key)]
    if not messages or len(keys) > 1:
        return False
    return not (sequence.endswith("~") and keys and keys[0].is_printable)
