"""Finds and writes the blocks that `save` keeps in a user's pack file, leaving the rest of it untouched.

A block lies between two comments. The checksum in the second shows whether it has been edited by hand:

    # Saved: items.stool
    [items.stool]
    hp = 12
    # End of items.stool (0f3a9c21)
"""

import re
import zlib

import tomli_w
from msgspec import Struct

from dented.content.text_files import parse_toml
from dented.core.option_types import Keys

_LINE_START = r"(?<![^\r\n])"  # unlike `^`, this also matches after a lone carriage return


class SavedBlock(Struct, frozen=True):
    """One block in a file's text."""

    start: int  # offsets in the text, which take in both comments
    end: int
    lines: list[str]  # those between the comments
    saved_checksum: str

    @property
    def is_edited(self) -> bool:
        """Whether anything but comment lines, blank lines and indentation has changed since the save."""
        return _checksum(self.lines) != self.saved_checksum

    @property
    def entries(self) -> list[tuple[str, str]]:
        """The section and id of each entry in the block."""
        tables = parse_toml("\n".join(self.lines))
        return [(section, entry_id) for section, entries in tables.items() for entry_id in entries]


def find_block(text: str, heading: str) -> SavedBlock | None:
    """Find the last block saved under `heading`, passing over any whose entries have been deleted."""
    name = re.escape(heading)
    openings = list(re.finditer(rf"{_LINE_START}# Saved: {name}(?=[\r\n])", text))
    closing_comment = re.compile(rf"{_LINE_START}# End of {name} \((?P<checksum>[0-9a-f]{{8}})\)")
    search_end = len(text)
    for opening in reversed(openings):
        closing = closing_comment.search(text, opening.end(), search_end)
        if closing:
            lines = _split_lines(text[opening.end() : closing.start()])
            if _toml_lines(lines):
                return SavedBlock(opening.start(), closing.end(), lines, closing["checksum"])
        search_end = opening.start()
    return None


def with_block(text: str, heading: str, tables: Keys, earlier: SavedBlock | None) -> str:
    """Return `text` with a new block at its end, or in place of `earlier`, whose comments are kept."""
    newline = "\r\n" if "\r\n" in text else "\n"
    body = _split_lines(tomli_w.dumps(tables))
    lines = [f"# Saved: {heading}"]
    if earlier:
        lines += [line for line in earlier.lines if _is_comment(line)]
    lines += [*body, f"# End of {heading} ({_checksum(body)})"]
    block = newline.join(lines)

    if earlier:
        return text[: earlier.start] + block + text[earlier.end :]
    if text:
        if not text.endswith(("\r", "\n")):
            text += newline
        text += newline  # a blank line before the block
    return text + block + newline


def _split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.strip("\r\n"))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _toml_lines(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip() and not _is_comment(line)]


def _checksum(lines: list[str]) -> str:
    """Compute a block's checksum. Users' files hold these, so the method cannot change."""
    content = "\n".join(_toml_lines(lines))
    return f"{zlib.crc32(content.encode()):08x}"
