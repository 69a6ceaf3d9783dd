"""Gathers the entries of many files, and keeps account of all that did not become one."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from dented.content.importers.dispatch import convert, documents, license_of
from dented.content.importers.json_node import read_json
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.packs import format
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.blueprints import ADDABLE
from dented.core.errors import Refusal
from dented.core.rules.pf2e import GAME
from dented.core.text import clean, normalize, shorten, slug

_ID_LENGTH = 80


class TooLarge(Refusal):
    """The result would be past a pack's limits."""

    def __init__(self, limit: str = megabytes(limits.PACK_BYTES)) -> None:
        super().__init__(f"The pack would be past the limit of {limit}. Import fewer files into each pack.")


class Harvest:
    def __init__(self) -> None:
        self.entries: dict[str, Draft] = {}
        self.skipped: dict[str, list[str]] = {}  # files, by reason
        self.merged = 0  # copies of an entry that was already there
        self.licenses: set[str] = set()
        self._built_in = BuiltIn()
        self._seen: set[str] = set()
        self._size = 0
        self._taken = set(GAME.kinds)  # `add shield` is the bare kind, so no entry can have that id
        self._uses = Counter[str]()

    def skip(self, place: object, reason: object) -> None:
        self.skipped.setdefault(clean(str(reason)), []).append(clean(str(place)))

    def find(self, paths: Iterable[Path]) -> list[Path]:
        """The files that were named, and the JSON files anywhere in the folders, each once."""
        found: list[Path] = []
        for path in paths:
            if not path.exists():
                raise Refusal(f"There is no file or folder {path}. Check its name.")
            found += self._walk(path) if path.is_dir() else [path]
        return list({os.path.abspath(path): path for path in found}.values())

    def _walk(self, root: Path) -> Iterable[Path]:
        def unreadable(error: OSError) -> None:
            self.skip(error.filename, f"It cannot be read: {error.strerror}.")

        for folder, folders, names in os.walk(root, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(folder, name) for name in folders if Path(folder, name).is_symlink()):
                self.skip(path, "It is a link to a folder. Name it in the command to import it.")
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                if path.suffix.lower() == ".json":
                    yield path
                else:
                    self.skip(path, "Its name does not end in .json. Name it in the command to import it.")

    def read(self, path: Path) -> None:
        try:
            found = documents(read_json(path))
        except Refusal as refusal:
            self.skip(path, refusal)
            return
        for number, document in enumerate(found, 1):
            try:
                draft = convert(document, self._built_in)
            except Refusal as refusal:
                self.skip(f"{path}, entry {number}" if len(found) > 1 else path, refusal)
            else:
                self._keep(draft)
                self.licenses.add(shorten(license_of(document)))

    def _keep(self, draft: Draft) -> None:
        if (content := repr(draft.table)) in self._seen:
            self.merged += 1
            return
        self._seen.add(content)
        self._size += len(content)
        if len(self.entries) == limits.PACK_ENTRIES:
            raise TooLarge(f"{limits.PACK_ENTRIES:,} entries")
        # The exact size is known once the pack is text; this only stops a hopeless import early.
        if self._size > 2 * limits.PACK_BYTES:
            raise TooLarge
        self.entries[self._new_id(draft)] = draft

    def _new_id(self, draft: Draft) -> str:
        stem = entry_id = format.read_entry_id(slug(draft.name)[:_ID_LENGTH].strip("-") or draft.kind)
        while normalize(entry_id) in self._taken:
            self._uses[normalize(stem)] += 1
            entry_id = f"{stem}-{self._uses[normalize(stem)] + 1}"
        self._taken.add(normalize(entry_id))
        return entry_id

    @property
    def shadowed(self) -> list[str]:
        """Ids that mean something built in, unless the pack's id comes first."""
        return [
            entry_id
            for entry_id in self.entries
            if any(self._built_in.get(section, entry_id) for section in ADDABLE)
        ]
