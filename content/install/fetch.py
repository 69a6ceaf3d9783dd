"""Fetches a pack's files from a path, a git repository or an https URL."""

from contextlib import suppress
from pathlib import Path

from dented.content.install.bundle import Bundle
from dented.content.install.source import Address, redact_url
from dented.content.packs.toml_files import is_toml


def fetch(address: Address) -> Bundle:
    """Fetch the files at an address. The git and https code is imported only when it is needed."""
    if address.way == "path":
        return Bundle.read(Path(address.target))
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
