"""Picks a pack's own TOML files out of a folder, a zip or a repository."""

import re
from posixpath import basename, dirname

from dented.content.file_kinds import suffix_of
from dented.content.install.bundle import Bundle, InvalidPack, is_notice
from dented.content.install.file_sets import FileSet
from dented.content.packs.format import SECTIONS
from dented.content.packs.model import Problem
from dented.content.packs.toml_files import LINK_MESSAGE, MAIN_FILE, TOO_LARGE_MESSAGE, is_toml
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.spelling import near_miss
from dented.core.text import clean, listed

_MAX_DEPTH = 20
_MAX_NOTICES = 20
# Both pass over quotes, a byte-order mark and other stray signs, so that a faulty file is still reported.
_HEADING = re.compile(rb"""^[^\w#\n\[]*+\[[ \t\["']*+([\w-]+)""", re.MULTILINE)
_KEY_OF_A_TABLE = re.compile(rb"""^[^\w#\n]*+([\w-]++)[ \t"']*+(?:\.|=[ \t]*+\{)""", re.MULTILINE)
_NOT_OF_A_PACK = "It has none of a pack's sections, such as [items.ID]."


def toml_bundle(files: FileSet) -> Bundle | None:
    """Read the pack among some files, without other programs' TOML. Give None if there is none."""
    names = [name for name in files.sizes if is_toml(name)]
    _check_limits(files, names)
    contents = dict(files.read(name for name in names if name not in files.links))
    main = _main_file(names, contents)
    if main is None:
        return None
    folder = dirname(main)
    inside = files.under(folder)
    _refuse_links(inside)

    kept = {}
    others = []
    for name in filter(is_toml, inside.sizes):
        whole_name = f"{folder}/{name}" if folder else name
        if whole_name == main or _has_a_section(contents[whole_name]):
            kept[name] = contents[whole_name]
        else:
            others.append(clean(name))
    top_names = [name.lower() for name in kept if "/" not in name]
    if len(top_names) > 1 and MAIN_FILE not in top_names:  # the loader could not tell which is the main one
        kept[MAIN_FILE] = kept.pop(basename(main))
    notices = [
        name for name, size in inside.sizes.items() if name not in inside.links and is_notice(name, size)
    ]
    kept.update(inside.read(notices[:_MAX_NOTICES]))

    left_out = {}
    if others:
        left_out[_NOT_OF_A_PACK] = others
    # A zip or a repository does not say which links lead to folders, so those that may are named.
    links = [clean(name) for name in sorted(inside.links) if not suffix_of(name) and not is_notice(name, 0)]
    if links:
        left_out[LINK_MESSAGE] = links
    return Bundle(kept, left_out)


def _refuse_links(files: FileSet) -> None:
    """Refuse links that stand for part of the pack: for a TOML file, or for a folder."""
    links = [name for name in sorted(files.links) if is_toml(name) or name in files.folder_links]
    if links:
        raise InvalidPack(Problem.printable(link, LINK_MESSAGE) for link in links)


def _check_limits(files: FileSet, names: list[str]) -> None:
    if any(name.count("/") > _MAX_DEPTH for name in names):
        raise Refusal(f"Its folders are nested more than {_MAX_DEPTH} deep. Flatten them.")
    if sum(files.sizes[name] for name in names) > limits.PACK_BYTES or len(names) > limits.PACK_ENTRIES:
        raise Refusal(TOO_LARGE_MESSAGE)


def _main_file(names: list[str], contents: dict[str, bytes]) -> str | None:
    """Find the file that has, or should have, the [pack] table. Refuse if several packs are there."""
    named = [name for name in names if basename(name).lower() == MAIN_FILE]
    headed = [name for name, data in contents.items() if "pack" in _top_level_tables(data)]
    candidates = list(dict.fromkeys((*named, *headed)))
    if not candidates:
        likely = [name for name in names if name not in contents or _has_a_section(contents[name])]
        return min(likely, key=lambda name: name.count("/"), default=None)
    depth = min(name.count("/") for name in candidates)
    highest = [name for name in candidates if name.count("/") == depth]
    if len({dirname(name) for name in highest}) == 1:
        highest = [name for name in highest if name in named] or highest
    if len(highest) > 1:
        choices = listed(map(clean, highest), "and", 5)
        raise Refusal(f"It holds several packs: {choices}. Give the file or folder of one.")
    return highest[0]


def _has_a_section(data: bytes) -> bool:
    """Tell whether a file has one of a pack's sections, even misspelt or in another encoding."""
    if b"\0" in data:
        return True
    return any(near_miss(name, SECTIONS) for name in _top_level_tables(data))


def _top_level_tables(data: bytes) -> set[str]:
    """Name a file's top-level tables in lower case, without parsing it.

    Each starts a heading, or a key above the first heading, as in `items.cart.hp = 9`.
    """
    data = data.replace(b"\r", b"\n")
    first_heading = _HEADING.search(data)
    end_of_keys = first_heading.start() if first_heading else len(data)
    names = {*_HEADING.findall(data), *_KEY_OF_A_TABLE.findall(data, 0, end_of_keys)}
    return {name.decode().lower() for name in names}
