"""A pack's files held in memory, between wherever they come from and the user's folder."""

import hashlib
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from dented.content.packs.model import Pack, Problem
from dented.content.packs.toml_files import LINK_MESSAGE, MAIN_FILE, TOO_LARGE_MESSAGE, is_toml, pack_files
from dented.content.packs.validator import check_pack
from dented.core import limits
from dented.core.atomic_files import sync
from dented.core.errors import Refusal

MOST_FILES = limits.PACK_ENTRIES
_NOTICE = re.compile(r"(licen[cs]e|copying|notice|readme)[\w-]*(\.(md|txt|rst))?", re.IGNORECASE)
_LARGEST_NOTICE = 200_000


class Unfit(Refusal):
    """A pack has problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        super().__init__("\n".join(["The pack has problems:", *(f"  {problem}" for problem in problems)]))


class Bundle(Struct, frozen=True):
    files: dict[str, bytes]  # by their paths within the pack

    @classmethod
    def of_one(cls, name: str, data: bytes) -> "Bundle":
        """A single file, under its own name where that is a plain one."""
        return cls({name if re.fullmatch(r"\w[\w .()-]{0,60}\.toml", name) else MAIN_FILE: data})

    @classmethod
    def read(cls, path: Path) -> "Bundle":
        if not path.is_dir():
            _check_size(path, [path])
            return cls.of_one(path.name, path.read_bytes())
        files = pack_files(path)
        if links := [file for file in files if file.is_symlink()]:
            raise Unfit(Problem.printable(str(link.relative_to(path)), LINK_MESSAGE) for link in links)
        _check_size(path, files)
        plain = (file for file in path.iterdir() if file.is_file() and not file.is_symlink())
        files += [file for file in plain if is_notice(file.name, file.stat().st_size)]
        return cls({file.relative_to(path).as_posix(): file.read_bytes() for file in files})

    @property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for name, data in sorted(self.files.items()):
            digest.update(f"{name!a} {len(data)} ".encode() + data)
        return digest.hexdigest()

    def write(self, folder: Path, *, durably: bool = False) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for path in (*folder.rglob("*"), folder) if durably else ():
            sync(path)

    def check(self) -> Pack:
        with tempfile.TemporaryDirectory(prefix="dented-") as scratch:
            folder = Path(scratch, "pack")
            folder.mkdir()
            self.write(folder)
            return check_pack(folder)


def is_notice(name: str, size: int) -> bool:
    """A licence or a read-me, which travels with the pack that it is beside."""
    return bool(_NOTICE.fullmatch(name)) and size <= _LARGEST_NOTICE and not is_toml(name)


def _check_size(path: Path, files: list[Path]) -> None:
    """The loader refuses these without reading them, and in its own words."""
    if not files or not all(file.is_file() for file in files):
        raise Unfit(check_pack(path).problems)
    if sum(file.stat().st_size for file in files) > limits.PACK_BYTES:
        raise Unfit([Problem.printable(path.name, TOO_LARGE_MESSAGE)])
