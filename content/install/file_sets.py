"""The files of a folder, a zip or a repository, listed before any is read."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from dented.content.paths import is_visible, visible_files
from dented.content.zip_files import BoundedZip


class FileSet(NamedTuple):
    """Some files, by paths that have `/` in them and stay inside their top folder. None is hidden."""

    sizes: dict[str, int]
    links: frozenset[str]  # those of them that are links, which are never read
    read: Callable[[Iterable[str]], Iterator[tuple[str, bytes]]]
    folder_links: frozenset[str] = frozenset()  # the links that are known to lead to folders

    def under(self, folder: str) -> "FileSet":
        """Give the files in one of its folders, by their paths from there."""
        start = f"{folder}/" if folder else ""

        def read(names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
            for name, data in self.read(start + name for name in names):
                yield name.removeprefix(start), data

        sizes = {
            name.removeprefix(start): size for name, size in self.sizes.items() if name.startswith(start)
        }
        links = frozenset(name for name in sizes if start + name in self.links)
        folder_links = frozenset(name for name in links if start + name in self.folder_links)
        return FileSet(sizes, links, read, folder_links)


def of_folder(folder: Path) -> FileSet:
    """List a folder's regular files and links."""
    files = {file.relative_to(folder).as_posix(): file for file in visible_files(folder)}
    links = frozenset(name for name, file in files.items() if file.is_symlink())
    sizes = {
        name: file.lstat().st_size
        for name, file in files.items()
        if is_visible(name) and (name in links or file.is_file())
    }
    folder_links = frozenset(name for name in links if os.path.isdir(files[name]))

    def read(names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        return ((name, files[name].read_bytes()) for name in names)

    return FileSet(sizes, links, read, folder_links)


def of_zip(archive: BoundedZip) -> FileSet:
    """List a zip's files."""
    sizes = {name: file.file_size for name, file in sorted(archive.files.items()) if is_visible(name)}
    links = frozenset(filter(archive.is_link, sizes))
    return FileSet(sizes, links, lambda names: ((name, archive.read(name)) for name in names))
