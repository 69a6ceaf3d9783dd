"""The stretches of a pack's file that `save` wrote, each between two comments.

The closing comment holds a checksum, which tells whether anyone has edited the passage since.
"""

import re
import zlib

import tomli_w
from msgspec import Struct

from dented.content.text_files import parse_toml
from dented.core.option_types import Keys


class Passage(Struct, frozen=True):
    start: int
    end: int
    lines: list[str]
    checksum: str

    @property
    def is_edited(self) -> bool:
        return _checksum(self.lines) != self.checksum

    @property
    def entries(self) -> list[tuple[str, str]]:
        """The section and id of each."""
        tables = parse_toml("\n".join(self.lines))
        return [(section, entry_id) for section, entries in tables.items() for entry_id in entries]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _checksum(lines: list[str]) -> str:
    content = "\n".join(line.strip() for line in lines if line.strip() and not _is_comment(line))
    return f"{zlib.crc32(content.encode()):08x}"


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.strip("\r\n"))


def find(text: str, label: str) -> Passage | None:
    """The last passage under a label, unless its entries have been deleted."""
    opening, closing = (rf"(?<![^\r\n])# {word} {re.escape(label)}" for word in ("Saved:", "End of"))
    pattern = rf"{opening}(?=[\r\n])((?:(?!{opening}[\r\n]).)*?){closing} \(([0-9a-f]{{8}})\)"
    found = [Passage(*m.span(), _lines(m[1]), m[2]) for m in re.finditer(pattern, text, re.DOTALL)]
    return next((p for p in reversed(found) if _checksum(p.lines) != _checksum([])), None)


def written(text: str, label: str, tables: Keys, earlier: Passage | None) -> str:
    """`text` with a new passage at its end, or in place of an earlier one, whose comments are kept."""
    newline = "\r\n" if "\r\n" in text else "\n"
    body = _lines(tomli_w.dumps(tables))
    comments = filter(_is_comment, earlier.lines if earlier else ())
    passage = newline.join([f"# Saved: {label}", *comments, *body, f"# End of {label} ({_checksum(body)})"])
    if earlier:
        return text[: earlier.start] + passage + text[earlier.end :]
    gap = newline * (bool(text) + (text[-1:] not in "\r\n"))
    return text + gap + passage + newline
