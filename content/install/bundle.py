"""Holds a pack's files in memory, so that they can be validated before they are installed."""

import hashlib
import re
import tempfile
from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from dented.content.packs.entry_database import DATABASE_FILE
from dented.content.packs.model import Pack, Problem
from dented.content.packs.toml_files import LINK_MESSAGE, MAIN_FILE, TOO_LARGE_MESSAGE, is_toml, pack_files
from dented.content.packs.validator import check_pack
from dented.core import limits
from dented.core.atomic_files import check_name
from dented.core.errors import Refusal
from dented.core.platform_calls import is_usable_name, sync
from dented.core.text import cited

if TYPE_CHECKING:
    from dented.content.importers.sheets.items import Place

_SAFE_FILE_NAME = re.compile(r"\w[\w .()-]{0,60}\.toml")
_NOTICE_NAME = re.compile(r"(licen[cs]e|copying|notice|readme)[\w-]*(\.(md|txt|rst))?", re.IGNORECASE)
_MAX_NOTICE_BYTES = 200_000


class InvalidPack(Refusal):
    """A pack has problems, which the message lists."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        lines = [f"  {problem}" for problem in problems]
        super().__init__("\n".join(["The pack has problems:", *lines]))


class Bundle(Struct, frozen=True):
    """The contents of a pack's files."""

    files: dict[str, bytes]  # by their paths within the pack
    left_out: dict[str, list[str]] = {}  # if it was converted: the documents that could not be, by reason
    is_id_made_up: bool = False  # from a file's name
    problems: list[Problem] = []  # in the layout of a spreadsheet
    places: Mapping[str, "Place"] = {}  # the row of each item from a spreadsheet, by id

    @classmethod
    def single_file(cls, name: str, data: bytes) -> "Bundle":
        """Make a bundle of one file, which is renamed `pack.toml` unless its name is a safe one."""
        if not (_SAFE_FILE_NAME.fullmatch(name) and is_usable_name(name)):
            name = MAIN_FILE
        return cls({name: data})

    @classmethod
    def read(cls, path: Path) -> "Bundle":
        """Read a pack as the loader would, with the main file first and with its notices and database.

        Every TOML file counts. For a folder that may hold other programs' TOML, use `toml_bundle`.
        """
        if not path.is_dir():
            _check_readable(path, [path])
            return cls.single_file(path.name, path.read_bytes())
        files = pack_files(path)
        links = [file for file in files if file.is_symlink()]
        if links:
            raise InvalidPack(Problem.printable(str(link.relative_to(path)), LINK_MESSAGE) for link in links)
        _check_readable(path, files)
        for file in path.iterdir():
            if not file.is_file() or file.is_symlink():
                continue
            size = file.stat().st_size
            if is_notice(file.name, size) or (file.name == DATABASE_FILE and size <= limits.ZIP_BYTES):
                files.append(file)
        return cls({file.relative_to(path).as_posix(): file.read_bytes() for file in files})

    @property
    def digest(self) -> str:
        """A SHA-256 hash of the files' names and contents."""
        digest = hashlib.sha256()
        for name, data in sorted(self.files.items()):
            digest.update(f"{name!a} {len(data)} ".encode())
            digest.update(data)
        return digest.hexdigest()

    def write(self, folder: Path, *, durably: bool = False) -> None:
        """Write the files into `folder`, and sync them to the disk if `durably`."""
        for name, data in self.files.items():
            for part in name.split("/"):
                check_name(part)
            file = folder / name
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                with file.open("xb") as stream:  # two names may differ only in letter case
                    stream.write(data)
            except (FileExistsError, NotADirectoryError):
                raise Refusal(
                    f"The path {cited(name)} clashes with another of its files. Rename one."
                ) from None
        if durably:
            for path in (*folder.rglob("*"), folder):
                sync(path)

    def check(self) -> Pack:
        """Validate the files as a pack, in a temporary folder."""
        with tempfile.TemporaryDirectory(prefix="dented-") as scratch:
            folder = Path(scratch, "pack")
            folder.mkdir()
            self.write(folder)
            pack = check_pack(folder)
        if self.places or self.problems:
            in_rows = map(self._in_its_row, pack.problems)
            pack.problems = sorted((*self.problems, *in_rows), key=attrgetter("file", "line"))
        return pack

    def _in_its_row(self, problem: Problem) -> Problem:
        place = self.places.get(problem.entry.removeprefix("items."))
        return place.problem(problem.message, problem.key) if place else problem


def is_notice(name: str, size: int) -> bool:
    """Return whether a file is a licence or a read-me, which is installed along with its pack."""
    return bool(_NOTICE_NAME.fullmatch(name)) and size <= _MAX_NOTICE_BYTES and not is_toml(name)


def _check_readable(path: Path, files: list[Path]) -> None:
    """Refuse a pack whose files are missing, not regular files, or too large to hold in memory."""
    if not files or not all(file.is_file() for file in files):
        raise InvalidPack(check_pack(path).problems)  # the loader says which it is
    if sum(file.stat().st_size for file in files) > limits.PACK_BYTES:
        raise InvalidPack([Problem.printable(path.name, TOO_LARGE_MESSAGE)])
