"""Turns a terminal's bytes into keys, the same way however they are bunched or split on the way."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from dented.tui.toolkit.page import UNESCAPE

_ESCAPE = "\x1b"
_PASTE, _PASTE_END = "\x1b[200~", "\x1b[201~"
# Whole control sequences, the Linux console's function keys and X10 mouse reports among them.
_WHOLE = re.compile(r"\x1b(?:\[\[[A-E]|\[M[^\0-\x1f]{3}|\[(?![\[M])[0-?]*[ -/]*[@-~]|O[A-DFHMP-Sj-y])")
_PARTIAL = re.compile(r"\x1b(?:\[\[|\[M[^\0-\x1f]{0,2}|\[[0-?]{0,60}[ -/]{0,4}|O)?\Z")
_LONGEST_PASTE = 100_000


class Decoder:
    """Textual's parser reads Escape and the next key as Alt+key, so it is given one key at a time."""

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._held = ""
        self._pasted: str | None = None
        self._escaped = False  # the Escape at the start of `_held` has already been sent as a key
        self._last = ""

    def feed(self, data: bytes) -> Iterator[Message]:
        text, at = self._held + self._utf8.decode(data), 0
        self._held = ""
        while at < len(text):
            if self._pasted is not None:
                end = text.find(_PASTE_END, at)
                stop = end if end >= 0 else max(at, len(text) - len(_PASTE_END))
                self._pasted = (self._pasted + text[at:stop])[:_LONGEST_PASTE]
                if end < 0:
                    self._held = text[stop:]
                    return
                yield events.Paste(self._pasted)
                self._pasted, at = None, end + len(_PASTE_END)
            elif _PARTIAL.match(text, at):
                self._held = text[at:]
                return
            else:
                whole = _WHOLE.match(text, at)
                token = whole[0] if whole else text[at]
                yield from self._token(token)
                at += len(token)

    def pause(self) -> Iterator[Message]:
        """After a silence a lone Escape is a key, until the rest of an arrow shows otherwise."""
        if self._held == _ESCAPE and self._pasted is None and not self._escaped:
            self._escaped = True
            yield events.Key("escape", None)

    def _token(self, token: str) -> Iterator[Message]:
        escaped, last, self._escaped, self._last = self._escaped, self._last, False, token
        if token == _ESCAPE:
            yield from [] if escaped else [events.Key("escape", None)]
            return
        if escaped:
            yield events.Key(UNESCAPE, None)
        if token == _PASTE:
            self._pasted = ""
        elif token == "\n":  # an Enter that was typed before the terminal went raw
            yield from [] if last == "\r" else [events.Key("enter", None)]
        elif token != "\ufffd":
            found = list(self._parser.feed(token))
            if not found:  # a sequence that Textual does not know, and would later retype as keys
                self._parser = XTermParser()
            yield from found
