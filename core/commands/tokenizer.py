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
_ESCAPED = re.compile(r'\\(["“”\\])')
_NEEDS_ESCAPE = re.compile(r'(["“”\\])')
QUOTED = "\0"  # stands for a quoted character in `Word.bare`


class Word(Struct, frozen=True):
    """One word of a line, without its quotes."""

    text: str
    bare: str  # the same length as `text`, with each quoted character blanked
    start: int = 0  # where the whole word lies in the line
    end: int = 0

    @property
    def quoted(self) -> bool:
        return QUOTED in self.bare or not self.text

    @property
    def keyword(self) -> str:
        """The word in lower case, or nothing if any of it is quoted."""
        return "" if self.quoted else self.text.lower()

    def split(self, mark: str) -> list["Word"]:
        """Split at each `mark` that is outside quotes."""
        parts = []
        offset = 0
        for piece in self.bare.split(mark):
            parts.append(Word(self.text[offset : offset + len(piece)], piece, self.start, self.end))
            offset += len(piece) + 1
        return parts


def split_words(line: str, start: int = 0) -> Iterator[Word]:
    """Yield the words of a line, from a position in it."""
    word = None
    for piece in _PIECE.finditer(line, start):
        kind = piece.lastgroup or ""
        if kind == "open":
            raise Incomplete('A quote is still open. Close it with ".')
        if kind == "space":
            if word:
                yield word
            word = None
            continue
        text = _ESCAPED.sub(r"\1", piece[kind]) if kind == "double" else piece[kind]
        bare = text if kind == "plain" else QUOTED * len(text)
        if word:
            word = Word(word.text + text, word.bare + bare, word.start, piece.end())
        else:
            word = Word(text, bare, piece.start(), piece.end())
    if word:
        yield word


def quote(text: str) -> str:
    """Write text as one word that is never a keyword."""
    return '"' + _NEEDS_ESCAPE.sub(r"\\\1", text) + '"'
