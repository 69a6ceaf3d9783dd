"""Collects the entries from all the files of one import, and records whatever was skipped."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from dented.content.importers import foundry_zip
from dented.content.importers.books import EntryIds, Publication, publication_of
from dented.content.importers.dispatch import convert, license_of, split_documents
from dented.content.importers.json_node import read_json
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.paths import walk_visible
from dented.content.progress import Progress, no_progress
from dented.content.text_files import megabytes
from dented.content.zip_files import is_zip, read_zip
from dented.core import limits
from dented.core.catalogue import ADDABLE
from dented.core.errors import Refusal
from dented.core.rules.pf2e.game import GAME
from dented.core.text import clean, shorten


class ImportTooLarge(Refusal):
    """The imported pack would be past a pack's limits."""

    def __init__(self, limit: str = megabytes(limits.PACK_BYTES)) -> None:
        super().__init__(
            f"The pack would be past the limit of {limit}. Import fewer files into each pack, "
            "or give a zip to 'dented pack add', which takes a larger one."
        )


class ImportBatch:
    """The entries that an import has read so far, and the files and documents that it skipped."""

    def __init__(self) -> None:
        self.entries: dict[str, Draft] = {}  # by id
        self.skipped: dict[str, list[str]] = {}  # files and documents, by reason
        self.duplicate_count = 0  # exact copies of an earlier entry, which are dropped
        self.licenses: set[str] = set()
        self._built_in = BuiltInPack()
        self._seen_contents: set[str] = set()
        self._estimated_bytes = 0
        self._ids = EntryIds(GAME.kinds)

    @property
    def skipped_count(self) -> int:
        """The number of files and documents that were skipped."""
        return sum(len(places) for places in self.skipped.values())

    @property
    def built_in_ids(self) -> list[str]:
        """The imported ids that are also built in, and so must be typed as `pack:id`."""
        return [
            entry_id
            for entry_id in self.entries
            if any(self._built_in.get(section, entry_id) for section in ADDABLE)
        ]

    def find_files(self, paths: Iterable[Path]) -> list[Path]:
        """List the files that were named and the JSON files anywhere in the named folders, each once."""
        files: list[Path] = []
        for path in paths:
            if not path.exists():
                raise Refusal(f"There is no file or folder {path}. Check its name.")
            if path.is_dir():
                files += self._json_files_in(path)
            else:
                files.append(path)
        by_absolute_path = {os.path.abspath(file): file for file in files}
        return list(by_absolute_path.values())

    def read_file(self, path: Path, progress: Progress = no_progress) -> None:
        """Add an entry for each document in a file, or record why it was skipped."""
        if is_zip(path):
            self._read_zip(path, progress)
            return
        try:
            documents = split_documents(read_json(path))
        except Refusal as refusal:
            self._skip(path, refusal)
            return
        for number, document in enumerate(documents, 1):
            try:
                draft = convert(document, self._built_in)
            except Refusal as refusal:
                place = f"{path}, entry {number}" if len(documents) > 1 else path
                self._skip(place, refusal)
            else:
                self._add_entry(draft)
                self.licenses.add(shorten(license_of(document)))

    def _read_zip(self, path: Path, progress: Progress) -> None:
        """Add the entries of a Foundry release, with the ids that the bestiary would give them."""
        found: list[tuple[Publication, Draft]] = []
        try:
            for file, document in foundry_zip.documents(read_zip(path), progress):
                try:
                    found.append((publication_of(document, file), convert(document, self._built_in)))
                except Refusal as refusal:
                    self._skip(f"{path}, {shorten(document['name'].line)}", refusal)
        except Refusal as refusal:
            self._skip(path, refusal)
            return
        for publication, draft in sorted(found, key=lambda pair: pair[0].rank):
            self._add_entry(draft, publication.title)
            self.licenses.add(publication.license)

    def _skip(self, place: object, reason: object) -> None:
        self.skipped.setdefault(clean(str(reason)), []).append(clean(str(place)))

    def _json_files_in(self, folder: Path) -> Iterator[Path]:
        def skip_unreadable(error: OSError) -> None:
            self._skip(error.filename, f"It cannot be read: {error.strerror}.")

        for files, folder_links in walk_visible(folder, skip_unreadable):
            for link in folder_links:
                self._skip(link, "It is a link to a folder. Name it in the command to import it.")
            for file in files:
                if file.suffix.lower() == ".json":
                    yield file
                else:
                    self._skip(file, "Its name does not end in .json. Name it in the command to import it.")

    def _add_entry(self, draft: Draft, book: str = "") -> None:
        content = repr(draft.table)
        if content in self._seen_contents:
            self.duplicate_count += 1
            return
        self._seen_contents.add(content)
        self._estimated_bytes += len(content)
        if len(self.entries) == limits.PACK_ENTRIES:
            raise ImportTooLarge(f"{limits.PACK_ENTRIES:,} entries")
        # The exact size is known once the pack is text; this only stops a hopeless import early.
        if self._estimated_bytes > 2 * limits.PACK_BYTES:
            raise ImportTooLarge
        self.entries[self._ids.new(draft.name, draft.kind, book)] = draft
