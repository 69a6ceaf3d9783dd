"""Gets a pack's files from wherever they are."""

from contextlib import suppress
from pathlib import Path

from dented.content.install.bundle import Bundle
from dented.content.install.source import Address, shown
from dented.content.packs.toml_files import is_toml


def fetch(address: Address) -> Bundle:
    if address.way == "path":
        return Bundle.read(Path(address.target))
    from dented.content.install.git import GitFailed, clone

    if address.way == "git":
        return clone(address)
    from dented.content.install.https import NoFile, download

    try:
        return download(address.target)
    except NoFile:
        # A repository's address is also that of its web page.
        if not is_toml(shown(address.target)):
            with suppress(GitFailed):
                return clone(address)
        raise
