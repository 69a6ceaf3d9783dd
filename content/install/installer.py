"""Adds, updates and removes packs. Whatever may exist nowhere else is copied aside first."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from dented.content import paths
from dented.content.install import pack_folder
from dented.content.install.bundle import Bundle, Unfit
from dented.content.install.fetch import fetch
from dented.content.install.origin import origin_of, with_origin
from dented.content.install.source import Address, read_address, shown
from dented.content.packs import discovery
from dented.content.packs.model import Pack
from dented.core.errors import Refusal
from dented.core.rules import game_ids
from dented.core.text import cited, clean, unknown


class Change(Struct, frozen=True):
    pack: Pack
    before: Pack | None = None  # what it replaced
    is_same: bool = False
    kept: Path | None = None  # a copy of what was replaced or removed


def pack_id(pack: Pack) -> str:
    """What a pack is called, even once an edit has broken it."""
    origin = None if pack.id else origin_of(Path(pack.path))
    return origin.id if origin else pack.label


def find(word: str, packs: list[Pack]) -> Pack:
    """By its id, or by its file's name, which is all that a broken one may have."""
    typed = clean(word).strip().lower()
    for name_of in (pack_id, lambda pack: Path(pack.path).name, lambda pack: Path(pack.path).stem):
        if found := [pack for pack in packs if clean(name_of(pack)).lower() == typed]:
            return found[0]
    if typed in game_ids():
        raise Refusal(f"{typed} is built in. It stays, and is updated with Dented itself.")
    raise Refusal(f"{unknown('pack', shown(word), map(pack_id, packs))} 'dented pack list' shows them all.")


@contextmanager
def _failing(what: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{what}. {refusal}") from None
    except OSError as error:
        place = f" ({clean(str(error.filename))})" if error.filename else ""
        cause = f"{error.strerror or clean(str(error))}{place}"
        raise Refusal(f"{what}: {cause}. Check permissions and free space, then try again.") from None


def add(address: Address) -> Change:
    with _failing(f"{address} was not added"):
        if address.is_local and Path(address.target).resolve().is_relative_to(paths.packs().resolve()):
            raise Refusal("It is in the folder of installed packs already.")
        return _install(address, *_fetch_sound(address))


def update(pack: Pack) -> Change:
    name, origin = pack_id(pack), origin_of(Path(pack.path))
    if not origin:
        raise Refusal(f"{name} is your own pack, so there is nowhere to update it from. Edit {pack.path}.")
    with _failing(f"{name} was not updated from {origin.address}, and stays as it was"):
        if origin.is_gone:
            raise Refusal("That is no longer there. Add the pack again from where it is now.")
        if not origin.address.is_local:
            read_address(origin.address.target)  # a folder copied in by hand can bring any record with it
        bundle, fresh = _fetch_sound(origin.address)
        if fresh.id != name:
            raise Refusal(f"What is there now has the id {cited(fresh.id)}. Use 'dented pack add' for it.")
        return _install(origin.address, bundle, fresh)


def _fetch_sound(address: Address) -> tuple[Bundle, Pack]:
    bundle = fetch(address)
    pack = bundle.check()
    if pack.problems:
        raise Unfit(pack.problems)
    return bundle, pack


def _install(address: Address, bundle: Bundle, pack: Pack) -> Change:
    with pack_folder.locked():
        before = next((other for other in discovery.installed() if pack_id(other) == pack.id), None)
        path = Path(before.path) if before else pack_folder.free_path(paths.packs(), pack.id)
        origin, kept = origin_of(path), None
        if before and not origin:
            raise Refusal(
                f"Your own pack at {path} has the same id, {pack.id}. "
                f"Change the id in one of them, or first run: dented pack remove {pack.id}"
            )
        pack.path = str(path)
        if origin:
            is_intact = origin.is_intact(path)
            if is_intact and (origin.address, origin.digest) == (address, bundle.digest):
                return Change(pack, before, is_same=True)
            if not is_intact or (origin.is_gone and origin.digest != bundle.digest):
                kept = pack_folder.keep_copy(path)
        pack_folder.put(with_origin(bundle, address, pack.id), path)
    return Change(pack, before, kept=kept)


def remove(word: str) -> Change:
    with pack_folder.locked():
        pack = find(word, discovery.installed())
        path = Path(pack.path)
        with _failing(f"{pack_id(pack)} was not removed"):
            origin = origin_of(path)
            is_elsewhere = path.is_symlink() or (origin and origin.is_intact(path) and not origin.is_gone)
            kept = None if is_elsewhere else pack_folder.keep_copy(path)
            pack.id = pack_id(pack)
            pack_folder.discard(path)
    return Change(pack, kept=kept)
