"""Adds, updates and removes packs, first backing up any that may exist nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from dented.content import paths
from dented.content.install import pack_folder
from dented.content.install.bundle import Bundle, InvalidPack
from dented.content.install.changes import Changes, contents_of
from dented.content.install.fetch import fetch
from dented.content.install.origin import read_origin, with_origin
from dented.content.install.source import Address, read_address, redact_url
from dented.content.packs import cache, discovery
from dented.content.packs.model import Pack
from dented.core.errors import Refusal
from dented.core.progress import Progress, no_progress
from dented.core.rules.games import game_ids
from dented.core.spelling import unknown
from dented.core.text import cited, clean


class InstallResult(Struct, frozen=True):
    """What adding, updating or removing a pack did."""

    pack: Pack
    replaced: Pack | None = None
    is_unchanged: bool = False
    backup: Path | None = None  # a copy of what was replaced or removed
    left_out: dict[str, list[str]] = {}  # the documents that could not be converted, by reason
    changes: Changes = Changes()  # from what it replaced


class FetchInterrupted(KeyboardInterrupt):
    """The user stopped an add or an update before it had changed anything."""


def installed_id(pack: Pack) -> str:
    """Return a pack's id. If an edit has broken that, use the id that it was added with, or its file name."""
    if pack.id:
        return pack.id
    origin = read_origin(Path(pack.path))
    return origin.id if origin else pack.label


def find(word: str, packs: list[Pack]) -> Pack:
    """Find a pack by its id, or else by its file's name, which is all that a broken one may have."""
    typed = clean(word).strip().lower()
    names = [(installed_id(pack), pack) for pack in packs]
    names += [(Path(pack.path).name, pack) for pack in packs]
    names += [(Path(pack.path).stem, pack) for pack in packs]
    for name, pack in names:
        if clean(name).lower() == typed:
            return pack
    if typed in game_ids():
        raise Refusal(f"{typed} is built in. It stays, and is updated with Dented itself.")
    not_found = unknown("pack", redact_url(word), map(installed_id, packs))
    raise Refusal(f"{not_found} 'dented pack list' shows them all.")


def add(address: Address, progress: Progress = no_progress) -> InstallResult:
    """Fetch, validate and install a pack, in place of an added one with the same id."""
    with _prefix_errors(f"{address} was not added"):
        if address.is_local and Path(address.target).resolve().is_relative_to(paths.packs().resolve()):
            raise Refusal("It is in the folder of installed packs already.")
        bundle, pack = _fetch_and_validate(address, progress)
        return _install(address, bundle, pack)


def update(pack: Pack, progress: Progress = no_progress) -> InstallResult:
    """Install a pack again from the address that it was added from."""
    pack_id = installed_id(pack)
    origin = read_origin(Path(pack.path))
    if not origin:
        raise Refusal(f"{pack_id} is your own pack, so there is nowhere to update it from. Edit {pack.path}.")
    with _prefix_errors(f"{pack_id} was not updated from {origin.address}, and stays as it was"):
        if origin.is_gone:
            raise Refusal("That is no longer there. Add the pack again from where it is now.")
        if not origin.address.is_local:
            # Check the URL again, since a folder that was copied in by hand can have any origin file.
            read_address(origin.address.target)
        bundle, fetched = _fetch_and_validate(origin.address, progress)
        if fetched.id != pack_id:
            raise Refusal(f"What is there now has the id {cited(fetched.id)}. Use 'dented pack add' for it.")
        return _install(origin.address, bundle, fetched)


def remove(word: str) -> InstallResult:
    """Uninstall the pack that `word` names."""
    with pack_folder.locked():
        pack = find(word, discovery.installed())
        path = Path(pack.path)
        with _prefix_errors(f"{installed_id(pack)} was not removed"):
            backup = None
            if not _exists_elsewhere(path):
                backup = pack_folder.back_up(path)
            pack.id = installed_id(pack)
            pack_folder.delete_pack(path)
    return InstallResult(pack, backup=backup)


def _exists_elsewhere(path: Path) -> bool:
    if path.is_symlink():
        return True
    origin = read_origin(path)
    return origin is not None and origin.is_unmodified(path) and not origin.is_gone


@contextmanager
def _prefix_errors(prefix: str) -> Iterator[None]:
    """Turn a refusal or a disk error into a refusal that starts by saying what failed."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{prefix}. {refusal}") from None
    except OSError as error:
        cause = error.strerror or clean(str(error))
        if error.filename:
            cause += f" ({clean(str(error.filename))})"
        raise Refusal(f"{prefix}: {cause}. Check permissions and free space, then try again.") from None


def _fetch_and_validate(address: Address, progress: Progress) -> tuple[Bundle, Pack]:
    try:
        bundle = fetch(address, progress)
        pack = bundle.check()
    except KeyboardInterrupt:
        raise FetchInterrupted from None
    if pack.problems:
        raise InvalidPack(pack.problems)
    if address.rules not in ("", pack.rules):
        raise Refusal(f"It is for {pack.rules}, not {address.rules}. Leave out --rules.")
    if address.pack_id not in ("", pack.id):
        raise Refusal(f"It has its own id, {pack.id}. Leave out --id.")
    return bundle, pack


def _installed_with_id(pack_id: str) -> Pack | None:
    for pack in discovery.installed():
        if installed_id(pack) == pack_id:
            return pack
    return None


def _install(address: Address, bundle: Bundle, pack: Pack) -> InstallResult:
    with pack_folder.locked():
        replaced = _installed_with_id(pack.id)
        path = Path(replaced.path) if replaced else pack_folder.path_for(pack.id)
        origin = read_origin(path)
        if replaced and not origin:
            raise Refusal(
                f"Your own pack at {path} has the same id, {pack.id}. "
                f"Change the id in one of them, or first run: dented pack remove {pack.id}"
            )
        if origin and bundle.is_id_made_up and origin.address.target != address.target:
            raise Refusal(
                f"The pack {pack.id} came from {origin.address}. "
                f"Add --id {pack.id} to replace it, or --id and another word to have both."
            )
        pack.path = str(path)
        backup = None
        if origin:
            is_unmodified = origin.is_unmodified(path)
            has_same_files = origin.digest == bundle.digest
            if is_unmodified and has_same_files and origin.address == address:
                return InstallResult(pack, replaced, is_unchanged=True)
            if not is_unmodified or (origin.is_gone and not has_same_files):
                backup = pack_folder.back_up(path)
        before = contents_of(replaced) if replaced else {}
        pack_folder.write_pack(with_origin(bundle, address, pack.id), path)
        installed = cache.load(path)  # now, and not as the dashboard starts
        changes = Changes.between(before, contents_of(installed)) if replaced else Changes()
    return InstallResult(pack, replaced, backup=backup, left_out=bundle.left_out, changes=changes)
