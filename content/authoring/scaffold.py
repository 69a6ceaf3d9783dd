"""Creates a new pack from its game's commented template, for `dented pack new`."""

import os
from pathlib import Path
from string import Template

from dented.content.packs import format
from dented.content.packs.toml_files import MAIN_FILE, is_toml
from dented.core.atomic_files import check_name
from dented.core.errors import Refusal
from dented.core.rules.games import game_ids
from dented.core.text import slug, titled

TEMPLATES = Path(__file__).parent / "templates"


def create_pack(destination: str, rules: str, pack_id: str = "") -> Path:
    """Write a starter pack and return its file. Nothing is overwritten.

    `destination` is a name, a file's path, or a folder.
    """
    file = _target_file(destination)
    name = file.absolute().parent.name if file.name.lower() == MAIN_FILE else file.stem
    pack_id = format.read_pack_id(pack_id or slug(name) or name)
    if pack_id in game_ids():
        raise Refusal(f"'{pack_id}' is the id of a built-in pack. Choose another, such as {pack_id}-extras.")
    check_name(file.name)
    check_name(name)
    template = Template((TEMPLATES / f"{rules}.toml").read_text(encoding="utf-8"))
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        stream = file.open("x", encoding="utf-8")
    except FileExistsError:
        raise Refusal(f"{file} already exists, and was left as it is. Choose another name.") from None
    try:
        with stream:
            stream.write(template.substitute(id=pack_id, name=titled(pack_id)))
    except OSError:
        file.unlink()
        raise
    return file


def _target_file(destination: str) -> Path:
    path = Path(os.path.expanduser(destination))
    if not destination.strip():
        raise Refusal("A pack needs a name, as in: dented pack new harbor")
    if destination.endswith(("/", os.sep)) or path.is_dir():
        return path / MAIN_FILE
    if is_toml(path.name):
        return path
    return path.with_name(f"{path.name}.toml")
