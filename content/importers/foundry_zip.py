"""Reads the documents in `json-assets.zip`, which comes with each release of Foundry's pf2e system.

It has `packs/NAME.json`, an array of documents for each book, and their shared texts in `lang/en.json`.
"""

import codecs
import re
from collections.abc import Iterator

import msgspec

from dented.content.importers.dispatch import FOUNDRY_TYPES
from dented.content.importers.json_node import Node
from dented.content.text_files import BadFile, megabytes
from dented.content.zip_files import BoundedZip
from dented.core import limits
from dented.core.progress import Progress
from dented.core.text import cited

# Either may be inside one more folder, as when the unpacked folder is zipped again.
_BOOK_FILE = re.compile(r"(?:[^/]+/)?packs/([^/.][^/]*)\.json", re.IGNORECASE)
_LANGUAGE_FILE = re.compile(r"(?:[^/]+/)?lang/en\.json", re.IGNORECASE)
_LOCALIZE = re.compile(rb"@Localize\[([\w.-]{1,200})\]")
_BAD_JSON = (msgspec.DecodeError, RecursionError, UnicodeError)


def is_release(name: str, archive: BoundedZip) -> bool:
    """Tell whether a zip is a release of the system, and not a module, a pack or someone's own JSON."""
    if name.lower().startswith("json-assets"):
        return True
    if any(file.lower().endswith(("module.json", "world.json", ".toml")) for file in archive.files):
        return False
    book = next(filter(_BOOK_FILE.fullmatch, archive.files), None)
    return book is not None and _unpacked(archive, book).lstrip().startswith(b"[")


def documents(data: bytes, progress: Progress) -> Iterator[tuple[str, Node]]:
    """Yield each document of an importable type, after its file's name. Raise `BadFile` if bad."""
    archive = BoundedZip(data)
    books = {name: match[1] for name in sorted(archive.files) if (match := _BOOK_FILE.fullmatch(name))}
    if not books:
        raise BadFile(
            "It has no packs/NAME.json, as Foundry's json-assets.zip does. Unzip it, and give its folder."
        )
    texts = _SharedTexts(archive)
    total_bytes = sum(archive.files[name].file_size for name in books)
    done_bytes = 0
    room = limits.ZIP_DOCUMENTS
    for name, book in books.items():
        try:
            typed_documents = _split(_unpacked(archive, name), room)
            room -= len(typed_documents)
            for kind, raw in typed_documents:
                done_bytes += len(raw)
                progress("Converting", done_bytes, total_bytes)
                if kind in FOUNDRY_TYPES:
                    yield book, Node(msgspec.json.decode(texts.localized(raw)))
        except _BAD_JSON:
            raise _not_json(name) from None


def _unpacked(archive: BoundedZip, name: str) -> bytes:
    return archive.read(name).removeprefix(codecs.BOM_UTF8)


def _not_json(name: str) -> BadFile:
    return BadFile(f"Its file {cited(name)} is not the JSON that Foundry writes. Download it again.")


def _split(text: bytes, room: int) -> list[tuple[str, msgspec.Raw]]:
    """List the type and the unparsed JSON of each document in an array, of which there may be `room`.

    A parsed book takes several times its size in memory, so documents are parsed one at a time.
    """
    if re.match(rb"\s*\{", text):  # not a book
        return []

    class Heading(msgspec.Struct):
        type: str | int | None = None

        def __post_init__(self) -> None:
            nonlocal room
            room -= 1
            if room < 0:
                raise BadFile(f"It holds more than the limit of {limits.ZIP_DOCUMENTS:,} documents.")

    headings = msgspec.json.decode(text, type=list[Heading])
    raws = msgspec.json.decode(text, type=list[msgspec.Raw])
    return [(str(heading.type).lower(), raw) for heading, raw in zip(headings, raws, strict=True)]


class _SharedTexts:
    """The texts in a zip's `lang/en.json`, if it has one."""

    def __init__(self, archive: BoundedZip) -> None:
        self._tree: object = {}
        self._room = limits.ZIP_BYTES  # for all that is substituted
        name = next(filter(_LANGUAGE_FILE.fullmatch, archive.files), None)
        if name is None:
            return
        if archive.files[name].file_size > limits.DOCUMENT_BYTES:
            raise BadFile(f"{cited(name)} is larger than the limit of {megabytes(limits.DOCUMENT_BYTES)}.")
        try:
            self._tree = msgspec.json.decode(_unpacked(archive, name))
        except _BAD_JSON:
            raise _not_json(name) from None

    def localized(self, raw: msgspec.Raw) -> bytes:
        """Put its text in place of each `@Localize[A.B.C]` in a document's JSON, where there is one."""
        if len(raw) > limits.DOCUMENT_BYTES:
            raise BadFile(f"A document in it is larger than the limit of {megabytes(limits.DOCUMENT_BYTES)}.")
        return _LOCALIZE.sub(self._replacement, bytes(raw))

    def _replacement(self, match: re.Match[bytes]) -> bytes:
        text = _text_at(self._tree, match[1].decode())
        if text is None:
            return match[0]
        escaped = msgspec.json.encode(text)[1:-1]
        self._room -= len(escaped)
        if self._room < 0:
            raise BadFile(
                f"Its @Localize texts come to more than the limit of {megabytes(limits.ZIP_BYTES)}."
            )
        return escaped


def _text_at(tree: object, path: str) -> str | None:
    """Follow a dotted path through tables, whose own keys may have dots in them."""
    key = ""
    for name in path.split("."):
        key = f"{key}.{name}" if key else name
        if isinstance(tree, dict) and key in tree:
            tree = tree[key]
            key = ""
    return tree if isinstance(tree, str) and not key else None
