"""Splits a line into words, and remembers which characters were quoted."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dented.core.errors import Incomplete

# A single quote opens only at the start of a name, so that Ilse's stays one plain word.
_PIECE = re.compile(
    r"""(?P<space>\s+)
    | ["“](?P<double>(?:\\["“”\\]|[^"”])*+)["”]
    | (?<![^\s,.=])'(?P<single>[^']*)'(?![^\s,.:*])
    | (?P<open>["“])
    | (?P<plain>[^\s"“']+|')""",
    re.VERBOSE,
)
_HIDDEN = "\0"


class Word(Struct, frozen=True):
    text: str
    bare: str  # the same length as `text`, with each quoted character blanked
    end: int = 0  # where it stops in the line

    @property
    def quoted(self) -> bool:
        return _HIDDEN in self.bare or not self.text

    @property
    def keyword(self) -> str:
        """What it is as a keyword: nothing, if any of it is quoted."""
        return "" if self.quoted else self.text.lower()

    def split(self, mark: str) -> list["Word"]:
        """Split at each `mark` that is outside quotes."""
        parts, start = [], 0
        for piece in self.bare.split(mark):
            parts.append(Word(self.text[start : start + len(piece)], piece, self.end))
            start += len(piece) + 1
        return parts


def split_words(line: str) -> Iterator[Word]:
    word = None
    for piece in _PIECE.finditer(line):
        kind = piece.lastgroup or ""
        if kind == "open":
            raise Incomplete('A quote is still open. Close it with ".')
        if kind != "space":
            text = re.sub(r'\\(["“”\\])', r"\1", piece[kind]) if kind == "double" else piece[kind]
            bare = text if kind == "plain" else _HIDDEN * len(text)
            word = (
                Word(word.text + text, word.bare + bare, piece.end())
                if word
                else Word(text, bare, piece.end())
            )
        elif word:
            yield word
            word = None
    if word:
        yield word


def quote(text: str) -> str:
    """`text` as one word that is never a keyword."""
    return '"' + re.sub(r'(["“”\\])', r"\\\1", text) + '"'
