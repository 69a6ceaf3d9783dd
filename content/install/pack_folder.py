"""Writes to the folder of installed packs, so that even after a crash a pack is wholly old or wholly new.

Two folders cannot be swapped in one step. The old one is first renamed to `.NAME.previous`, and
`discovery` reads it from there for as long as `NAME` is missing.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from dented.content import paths
from dented.content.install.bundle import Bundle
from dented.content.packs import discovery
from dented.core.atomic_files import private_folder
from dented.core.platform_calls import is_usable_name, move, sync
from dented.core.text import series

_SCRATCH = ".partial"


@contextmanager
def locked() -> Iterator[None]:
    """Hold the write lock on the packs folder, cleaning up after any writer that was killed."""
    private_folder(paths.packs())
    with FileLock(paths.data() / "packs.lock", mode=0o600):
        _recover()
        try:
            yield
        finally:
            with suppress(OSError):
                _recover()


def _recover() -> None:
    """Finish or roll back each replacement that is half done, and delete the scratch folder."""
    for path in paths.packs().glob(f".*{discovery.PREVIOUS_SUFFIX}"):
        replacement = discovery.replacement_path(path)
        if os.path.lexists(replacement):
            delete_pack(path)
        else:
            move(path, replacement)
    _delete(paths.packs() / _SCRATCH)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_pack(bundle: Bundle, path: Path) -> None:
    """Install a bundle as the folder `path`, in place of any that is there. The caller holds the lock."""
    scratch = paths.packs() / _SCRATCH
    scratch.mkdir(mode=0o700)
    bundle.write(scratch, durably=True)
    if path.exists():
        move(path, discovery.previous_path(path))
    move(scratch, path)
    with suppress(OSError):  # the new one is in place, so this is no longer a failure
        sync(path.parent)


def delete_pack(path: Path) -> None:
    """Delete a pack, renaming it first so that no reader sees part of it. The caller holds the lock."""
    scratch = paths.packs() / _SCRATCH
    _delete(scratch)
    move(path, scratch)
    _delete(scratch)


def first_free_name(stem: str, is_taken: Callable[[str], bool]) -> str:
    """Return the first of `stem`, `stem-2`, `stem-3` and so on that is not taken."""
    names = series(stem)
    name = next(names)
    while is_taken(name):
        name = next(names)
    return name


def free_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """Return an unused path in `folder`, numbering `stem` if necessary."""
    name = first_free_name(stem, lambda name: os.path.lexists(folder / f"{name}{suffix}"))
    return folder / f"{name}{suffix}"


def path_for(pack_id: str, suffix: str = "") -> Path:
    """Return an unused path for a new pack."""
    return free_path(paths.packs(), pack_id if is_usable_name(pack_id) else f"{pack_id}-pack", suffix)


def back_up(path: Path) -> Path:
    """Copy a pack into `removed-packs`, which no command changes, and return the copy's path."""
    folder = free_path(paths.data() / "removed-packs", time.strftime("%Y-%m-%d-%H%M%S"))
    private_folder(folder)
    copy = folder / path.name
    if path.is_dir():
        shutil.copytree(path, copy, symlinks=True)
    else:
        shutil.copy2(path, copy)
    for file in (*folder.rglob("*"), folder):
        if not file.is_symlink():
            sync(file)
    return copy
