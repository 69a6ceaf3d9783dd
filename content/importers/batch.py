"""Collects the entries from all the files of one import, and records whatever was skipped."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from dented.content.file_kinds import JSON_SUFFIXES, LEVELDB_MESSAGE, is_leveldb, kind_of, suffix_of
from dented.content.importers import foundry_zip
from dented.content.importers.books import EntryIds, Publication, publication_of
from dented.content.importers.dispatch import convert, license_of, split_documents
from dented.content.importers.json_node import parse_json
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.paths import is_visible, walk_visible
from dented.content.text_files import BadFile, megabytes, read_bytes
from dented.content.zip_files import BoundedZip
from dented.core import limits
from dented.core.catalogue import ADDABLE
from dented.core.errors import Refusal
from dented.core.progress import Progress, no_progress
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
        try:
            data = read_bytes(
                path, limits.ZIP_BYTES if suffix_of(path.name) == ".zip" else limits.IMPORT_BYTES
            )
            if kind_of(path.name, data) == "zip":
                self._read_zip(path, data, progress)
            else:
                self.read_json(str(path), data)
        except BadFile as refusal:
            self._skip(path, refusal)

    def read_json(self, name: str, data: bytes) -> None:
        """Add an entry for each document in some JSON, or record why it was skipped."""
        try:
            documents = split_documents(parse_json(data))
        except Refusal as refusal:
            self._skip(name, refusal)
            return
        for number, document in enumerate(documents, 1):
            try:
                draft = convert(document, self._built_in)
            except Refusal as refusal:
                self._skip(f"{name}, entry {number}" if len(documents) > 1 else name, refusal)
            else:
                self._add_entry(draft)
                self.licenses.add(shorten(license_of(document)))

    def _read_zip(self, path: Path, data: bytes, progress: Progress) -> None:
        archive = BoundedZip(data)
        if foundry_zip.is_release(path.name, archive):
            self._read_release(path, data, progress)
            return
        names = [
            name for name in sorted(archive.files) if suffix_of(name) in JSON_SUFFIXES and is_visible(name)
        ]
        if any(map(is_leveldb, archive.files)):
            self._skip(path, LEVELDB_MESSAGE)
        elif not names:
            self._skip(path, "It has no JSON in it.")
        for name in names:
            if archive.files[name].file_size > limits.IMPORT_BYTES:
                self._skip(
                    f"{path}, {name}", f"It is larger than the limit of {megabytes(limits.IMPORT_BYTES)}."
                )
            else:
                self.read_json(f"{path}, {name}", archive.read(name))

    def _read_release(self, path: Path, data: bytes, progress: Progress) -> None:
        """Add the entries of a Foundry release, with the ids that the bestiary would give them."""
        found: list[tuple[Publication, Draft]] = []
        try:
            for file, document in foundry_zip.documents(data, progress):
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
                if suffix_of(file.name) in JSON_SUFFIXES:
                    yield file
                elif is_leveldb(file.name):
                    self._skip(file, LEVELDB_MESSAGE)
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
