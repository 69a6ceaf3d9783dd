"""Reads another program's JSON without trusting its shape."""

import json
import re

from dented.content.text_files import BadFile, decode_text
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import whole
from dented.core.text import cited, clean, shorten

_TWO_DOCUMENTS = re.compile(r"\s*+\{[^\n]*\}[ \t]*+\n\s*+\{")
_START_OF_LINE = re.compile(r"^[ \t]*+(?=\S)", re.MULTILINE)
_END_OF_LINE = re.compile(r"[ \t]*+$", re.MULTILINE)


class Node:
    """A value in a JSON document, with its path for messages.

    `node["a.b"]` never fails: a missing value is an empty node, and so is everything under it.
    """

    __slots__ = ("path", "raw")

    def __init__(self, raw: object, path: str = "") -> None:
        self.raw = raw
        self.path = path

    def __bool__(self) -> bool:
        return bool(self.raw)

    def __getitem__(self, path: str) -> "Node":
        raw = self.raw
        for key in path.split("."):
            raw = raw.get(key) if isinstance(raw, dict) else None
        return Node(raw, f"{self.path}.{path}" if self.path else path)

    @property
    def value(self) -> object:
        """The raw value, or a table's `value` field. Foundry uses both forms, depending on its version."""
        return self.raw.get("value") if isinstance(self.raw, dict) else self.raw

    @property
    def text(self) -> str:
        """The value as text without control codes, or "" if it is not text or a number."""
        value = self.value
        if not isinstance(value, str | int | float):
            return ""
        return clean(str(value), lines=True).strip()

    @property
    def line(self) -> str:
        """The text on one line, with single spaces."""
        return " ".join(self.text.split())

    @property
    def is_blank(self) -> bool:
        """Whether the value is missing, null or only white space."""
        return self.value is None or (isinstance(self.value, str) and not self.text)

    def number(self, low: int = 0, high: int = limits.NUMBER) -> int:
        """Return the value as a whole number, or 0 if it is blank. Anything else is refused."""
        if self.is_blank:
            return 0
        value = self.value
        if isinstance(value, list | dict):
            value = "a list or table"  # so that the refusal does not quote all of it
        try:
            return whole(value, low, high)
        except Refusal as refusal:
            raise Refusal(f"{shorten(clean(self.path), 60)}: {refusal}") from None

    @property
    def elements(self) -> list["Node"]:
        """A list's elements. A lone value counts as a list of one."""
        if isinstance(self.raw, list):
            return [Node(raw, f"{self.path}.{index}") for index, raw in enumerate(self.raw)]
        return [self] if self else []

    @property
    def fields(self) -> dict[str, "Node"]:
        """A table's values by key, or nothing if this is not a table."""
        table = self.raw if isinstance(self.raw, dict) else {}
        return {key: Node(raw, f"{self.path}.{key}") for key, raw in table.items()}

    @property
    def words(self) -> list[str]:
        """The `line` of each element of the value, without empty ones."""
        return [node.line for node in Node(self.value).elements if node.line]

    @property
    def system(self) -> "Node":
        """A Foundry document's game data, which was under `data` before Foundry 10."""
        return self["system"] or self["data"]

    @property
    def kind(self) -> str:
        """A Foundry document's type."""
        kind = self.raw.get("type") if isinstance(self.raw, dict) else None
        if isinstance(kind, str) and kind.isalpha():  # the usual case, which is asked for very often
            return kind.lower()
        return self["type"].line.lower()


def parse_json(data: bytes) -> Node:
    """Parse JSON, or raise `BadFile`. A file with a document on each line gives a list of them."""
    try:
        text = decode_text(data)
        if not text or text.isspace():
            raise BadFile("It is empty. Export it again.")
        return Node(_documents_by_line(text) if _TWO_DOCUMENTS.match(text) else json.loads(text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, near {cited(error.doc[error.pos : error.pos + 20])}"
        raise BadFile(f"It is not valid JSON ({place}). Export it again.") from None
    except (RecursionError, ValueError):
        raise BadFile("It has a value that is nested too deeply, or a number that is too long.") from None
    except MemoryError:
        raise BadFile("There is not enough memory to read it. Export its contents one by one.") from None


def _documents_by_line(text: str) -> list[object]:
    """Read Foundry's `.db`, in which a later line replaces or deletes an earlier one with its `_id`."""
    decoder = json.JSONDecoder()
    found: dict[object, object] = {}
    for count, start in enumerate(_START_OF_LINE.finditer(text)):
        if count > limits.ZIP_DOCUMENTS:
            raise BadFile(f"It holds more than the limit of {limits.ZIP_DOCUMENTS:,} documents.")
        raw, end = decoder.raw_decode(text, start.end())
        if not _END_OF_LINE.match(text, end):
            raise json.JSONDecodeError("Extra data", text, end)
        document = Node(raw)
        key = document["_id"].line or count
        found[key] = raw
        if document["$$deleted"] or document["$$indexCreated"]:
            del found[key]
    return list(found.values())
