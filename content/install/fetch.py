"""Fetches a pack from a path, a git repository, an https URL or the bestiary's release.

The git and https code is imported only when it is needed.
"""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from dented.content.file_kinds import JSON_SUFFIXES, SHEET_SUFFIXES, suffix_of
from dented.content.install import conversion, file_sets
from dented.content.install.bundle import Bundle
from dented.content.install.source import Address
from dented.content.packs.entry_database import DATABASE_FILE
from dented.content.packs.model import EXAMPLES
from dented.content.packs.toml_files import MAIN_FILE
from dented.content.text_files import read_bytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.progress import Progress, no_progress

# The page of a file or a folder at GitHub, GitLab and the like. The place starts with a branch or a tag.
_PAGE = re.compile(r"(?P<repository>(?:/[^/]+){2,}?)(?P<dash>/-)?/(?P<view>blob|tree)/(?P<place>.+)")
_FILE_SUFFIXES = (".toml", ".zip", *JSON_SUFFIXES, *SHEET_SUFFIXES)


def fetch(address: Address, progress: Progress = no_progress) -> Bundle:
    """Fetch what is at an address, and make a pack of it."""
    match address.way:
        case "path":
            return _read_path(Path(address.target), address, progress)
        case "example":
            return _read_example(address.target)
        case "bestiary":
            from dented.content.install.bestiary import bestiary_bundle
            from dented.content.install.releases import download_newest

            version, data = download_newest(progress)
            return bestiary_bundle(data, version, progress)
        case "git":
            return _clone(address.target, "", address, progress)
    return _from_web(address, progress)


def _read_example(name: str) -> Bundle:
    for example in EXAMPLES:
        if example.id == name:
            return Bundle.read(example.path)
    raise Refusal("This version of Dented has no such example.")


def _read_path(path: Path, address: Address, progress: Progress) -> Bundle:
    if not path.is_dir():
        return conversion.from_file(path.name, read_bytes(path, _limit_for(path.name)), address, progress)
    if (path / DATABASE_FILE).is_file():  # which, unlike TOML, is not checked as it is read
        raise Refusal(
            "It is a copy of an installed bestiary. Add the zip that it was made from, or 'bestiary'."
        )
    return conversion.from_files(path.name, file_sets.of_folder(path), address, progress)


def _limit_for(name: str) -> int:
    return limits.ZIP_BYTES if suffix_of(name) == ".zip" else limits.PACK_BYTES


def _last_name(url: str) -> str:
    return re.split(r"[/:\\]", unquote(urlsplit(url).path).rstrip("/"))[-1]


def _clone(url: str, place: str, address: Address, progress: Progress) -> Bundle:
    from dented.content.install.git import cloned

    if url.startswith("https://"):  # a browser's address may end in ?tab=readme or #readme
        url = urlsplit(url)._replace(query="", fragment="").geturl()
    with cloned(url, place) as (files, folder):
        return conversion.from_files(_folder_name(folder or url), files, address, progress)


def _folder_name(place: str) -> str:
    """Name the folder at the end of a path or a repository's URL. That of `doors/.git` is `doors`."""
    return _last_name(re.sub(r"[/\\]\.git/?$", "", place))


def _download(url: str, address: Address, progress: Progress) -> Bundle:
    from dented.content.install.https import download

    name = _last_name(url)
    return conversion.from_file(name, download(url, _limit_for(name), progress), address, progress)


def _from_web(address: Address, progress: Progress) -> Bundle:
    """Download a file. If the URL gives a web page, fetch the file, folder or repository that it shows."""
    from dented.content.install.git import GitFailed
    from dented.content.install.https import NotAFile

    try:
        return _download(address.target, address, progress)
    except NotAFile as refusal:
        not_a_file = refusal
    url = urlsplit(address.target)
    page = _PAGE.fullmatch(url.path.rstrip("/"))
    if page and page["view"] == "blob":
        return _from_page_of_file(page, address, progress)
    if page:
        repository = url._replace(path=page["repository"]).geturl()
        place = unquote(page["place"])
    elif suffix_of(url.path) in _FILE_SUFFIXES:
        raise not_a_file
    else:
        repository = address.target
        place = ""
    try:
        return _clone(repository, place, address, progress)
    except GitFailed as failure:
        raise Refusal(f"{not_a_file} {failure}") from None


def _from_page_of_file(page: re.Match[str], address: Address, progress: Progress) -> Bundle:
    """Download the file that a page shows. For a `pack.toml`, clone its whole folder if git can."""
    from dented.content.install.git import GitFailed

    url = urlsplit(address.target)
    folder, _, name = unquote(page["place"]).rpartition("/")
    if name.lower() == MAIN_FILE:
        with suppress(GitFailed):
            return _clone(url._replace(path=page["repository"]).geturl(), folder, address, progress)
    raw_path = f"{page['repository']}{page['dash'] or ''}/raw/{page['place']}"
    return _download(url._replace(path=raw_path).geturl(), address, progress)
