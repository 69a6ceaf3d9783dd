"""Making files that are private, and that appear whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dented.core.errors import Refusal
from dented.core.platform_calls import Lock, is_usable_name, move, sync
from dented.core.text import cited


class Exists(Refusal):
    """A file is already there."""


def check_name(name: str) -> None:
    """Refuse a name that no file can have here."""
    if not is_usable_name(name):
        raise Refusal(f"Windows allows no file to be called {cited(name)}. Choose another name.")


def private_folder(folder: Path) -> None:
    """Make a folder, and any above it, for the owner alone."""
    if not folder.is_dir():
        private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _set_mode(folder, 0o700)


def _set_mode(path: Path, mode: int) -> None:
    """Set permissions whatever the umask, on a file system that has them."""
    with suppress(OSError):
        path.chmod(mode)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with closing(Lock(folder)) as lock:
        with suppress(OSError):  # not every file system can lock a folder
            lock.acquire(wait=True)
        yield


def _publish(partial: Path, path: Path, prepare: Callable[[], None] | None) -> None:
    """Give a finished file its name, or raise `Exists` if that is taken."""
    taken = Exists(f"{path} already exists. Choose another name.")
    with _locked(path.parent):
        if os.path.lexists(path):
            raise taken
        if prepare:
            prepare()
        try:
            os.link(partial, path)
        except FileExistsError:
            raise taken from None
        except OSError:  # a file system without hard links, as on a memory stick
            os.rename(partial, path)


@contextmanager
def new_file(
    path: Path, *, overwrite: bool = False, prepare: Callable[[], None] | None = None
) -> Iterator[Path]:
    """Yield a private file to fill, which then appears at `path` whole or not at all.

    Without `overwrite`, `prepare` runs once the name is known to be free, just before the file takes it.
    """
    check_name(path.name)
    private_folder(path.parent)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    partial.touch(mode=0o600, exist_ok=False)
    try:
        _set_mode(partial, 0o600)
        yield partial
        sync(partial)
        if overwrite:
            move(partial, path)
        else:
            _publish(partial, path, prepare)
        with suppress(OSError):  # not every file system can sync a folder
            sync(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()
