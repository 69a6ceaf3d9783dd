"""Locates the user's folders, and lists the files in a folder.

The folders are the platform's usual ones, or all under DENTED_HOME if that is set.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path


def _user_folder(kind: str, *, under_home: str = "") -> Path:
    home = os.environ.get("DENTED_HOME")
    if home:
        return Path(home).expanduser().absolute() / under_home
    import platformdirs

    locate = getattr(platformdirs, f"user_{kind}_dir")
    return Path(locate("dented", appauthor=False))


def data() -> Path:
    """Return the folder that holds sessions, backups and packs."""
    return _user_folder("data")


def sessions() -> Path:
    """Return the folder of saved sessions."""
    return data() / "sessions"


def backups() -> Path:
    """Return the folder of session backups."""
    return data() / "backups"


def packs() -> Path:
    """Return the folder of installed packs."""
    return data() / "packs"


def cache() -> Path:
    """Return the folder for files that can be rebuilt."""
    return _user_folder("cache", under_home="cache")


def integrity_stamps() -> Path:
    return cache() / "checked"


def settings_file() -> Path:
    """Return the path of the settings file, which may not exist."""
    return _user_folder("config") / "settings.toml"


def walk_visible(
    root: Path, on_error: Callable[[OSError], None] | None = None
) -> Iterator[tuple[list[Path], list[Path]]]:
    """Yield the files, and the links to folders, of `root` and of each folder under it.

    Names are sorted, hidden ones are skipped, and links are not followed.
    """
    for parent, folder_names, file_names in os.walk(root, onerror=on_error):
        folder_names[:] = _without_hidden(folder_names)  # os.walk enters only those left in this list
        files = [Path(parent, name) for name in _without_hidden(file_names)]
        folders = [Path(parent, name) for name in folder_names]
        yield files, [folder for folder in folders if folder.is_symlink()]


def visible_files(root: Path) -> Iterator[Path]:
    """Yield every file and every link to a folder under `root`, except hidden ones."""
    for files, folder_links in walk_visible(root):
        yield from files
        yield from folder_links


def is_visible(path: str) -> bool:
    """Tell whether no part of a path with `/` in it is empty, hidden, or left there by Office or macOS.

    That also keeps out `..` and absolute paths.
    """
    return all(part and not part.startswith((".", "~$")) and part != "__MACOSX" for part in path.split("/"))


def _without_hidden(names: list[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith("."))
