"""Changes the folder of installed packs, so that a reader sees the old pack or the new, whatever happens.

Two folders cannot be swapped in one step. The old one is first renamed to `.NAME.previous`, and the
index reads it from there for as long as `NAME` is missing.
"""

import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dented.content import paths as folders
from dented.content.install.bundle import Bundle
from dented.content.packs import discovery
from dented.core.atomic_files import private_folder, sync
from dented.core.text import series

_SCRATCH = ".partial"


@contextmanager
def locked() -> Iterator[None]:
    """One writer at a time. Each first tidies up after any that was killed."""
    private_folder(folders.packs())
    descriptor = os.open(folders.data() / "packs.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        _tidy()
        try:
            yield
        finally:
            with suppress(OSError):
                _tidy()
    finally:
        os.close(descriptor)


def _tidy() -> None:
    for path in folders.packs().glob(f".*{discovery.PREVIOUS_SUFFIX}"):
        if os.path.lexists(successor := discovery.replacement_path(path)):
            discard(path)
        else:
            path.rename(successor)
    _delete(folders.packs() / _SCRATCH)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def put(bundle: Bundle, path: Path) -> None:
    scratch = folders.packs() / _SCRATCH
    scratch.mkdir(mode=0o700)
    bundle.write(scratch, durably=True)
    if path.exists():
        path.rename(path.with_name(f".{path.name}{discovery.PREVIOUS_SUFFIX}"))
    scratch.rename(path)
    with suppress(OSError):  # the new one is in place, so this is no longer a failure
        sync(path.parent)


def discard(path: Path) -> None:
    scratch = folders.packs() / _SCRATCH
    _delete(scratch)
    path.rename(scratch)
    _delete(scratch)


def free_path(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / f"{name}{suffix}" for name in series(stem))
    return next(path for path in paths if not os.path.lexists(path))


def keep_copy(path: Path) -> Path:
    """Copy a pack to where no command changes or removes it."""
    folder = free_path(folders.data() / "removed-packs", time.strftime("%Y-%m-%d-%H%M%S"))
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
