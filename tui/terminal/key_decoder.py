"""Turns a terminal's bytes into keys, the same way however they are bunched or split on the way."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from dented.tui.toolkit.keys import UNESCAPE

_ESCAPE = "\x1b"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_UNDECODABLE = "\ufffd"
# Whole control sequences, the Linux console's function keys and X10 mouse reports among them.
_WHOLE_SEQUENCE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M[^\0-\x1f]{3}|\[(?![\[M])[0-?]*[ -/]*[@-~]|O[A-DFHMP-Sj-y])"
)
# The start of one of those, at the very end of the text.
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(?:\[\[|\[M[^\0-\x1f]{0,2}|\[[0-?]{0,60}[ -/]{0,4}|O)?\Z")
_LONGEST_PASTE = 100_000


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
        elif token == "\n":  # an Enter that was typed before the terminal went raw
            if not follows_return:
                yield events.Key("enter", None)
        elif token != _UNDECODABLE:
            messages = list(self._parser.feed(token))
            if not messages:  # a sequence that Textual does not know, and would later retype as keys
                self._parser = XTermParser()
            yield from messages
