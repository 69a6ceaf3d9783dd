"""Fetches a pack's files from a path, a git repository, an https URL or the bestiary's release."""

from contextlib import suppress
from pathlib import Path

from dented.content.install.bundle import Bundle
from dented.content.install.source import Address, redact_url
from dented.content.packs.entry_database import DATABASE_FILE
from dented.content.packs.model import EXAMPLES
from dented.content.packs.toml_files import is_toml
from dented.content.progress import Progress, no_progress
from dented.content.zip_files import is_zip, read_zip
from dented.core.errors import Refusal


def fetch(address: Address, progress: Progress = no_progress) -> Bundle:
    """Fetch the files at an address. The git and https code is imported only when it is needed."""
    if address.way == "path":
        return _read_path(Path(address.target), progress)
    if address.way == "example":
        return _read_example(address.target)
    if address.way == "bestiary":
        from dented.content.install.releases import download_newest

        version, data = download_newest(progress)
        return _converted(data, version, progress)
    from dented.content.install.git import GitFailed, clone

    if address.way == "git":
        return clone(address)
    from dented.content.install.https import NotAFile, download

    try:
        return download(address.target)
    except NotAFile:
        # The URL may be a repository's web page, which git can also clone from.
        if not is_toml(redact_url(address.target)):
            with suppress(GitFailed):
                return clone(address)
        raise


def _read_example(name: str) -> Bundle:
    for example in EXAMPLES:
        if example.id == name:
            return Bundle.read(example.path)
    raise Refusal("This version of Dented has no such example.")


def _read_path(path: Path, progress: Progress) -> Bundle:
    if is_zip(path):
        return _converted(read_zip(path), "", progress)
    if (path / DATABASE_FILE).is_file():  # which, unlike TOML, is not checked as it is read
        raise Refusal(
            "It is a copy of an installed bestiary. Add the zip that it was made from, or 'bestiary'."
        )
    return Bundle.read(path)


def _converted(data: bytes, version: str, progress: Progress) -> Bundle:
    from dented.content.install.bestiary import bestiary_bundle

    return bestiary_bundle(data, version, progress)
