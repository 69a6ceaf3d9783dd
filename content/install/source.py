"""Reads what someone gives as a pack's whereabouts, and keeps its secrets off the screen."""

import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from dented.core.errors import Refusal
from dented.core.text import clean

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*)(://|::)", re.IGNORECASE)
_SSH_SHORTHAND = re.compile(r"\w[\w.-]*@\w[\w.-]*:[^-].*")
_SECRETS = re.compile(r"(?<=://)[^/]*@|[?#].*", re.DOTALL)
_WAYS = "Give a file, a folder, an https URL, or a git URL that uses https or ssh."


class Address(Struct, frozen=True):
    way: Literal["path", "git", "web"]
    target: str  # an absolute path or a URL, which may hold a password

    @property
    def is_local(self) -> bool:
        return os.path.isabs(self.target)

    def __str__(self) -> str:
        return clean(self.target) if self.is_local else shown(self.target)


def shown(url: str) -> str:
    """A URL without its user, password or query."""
    return clean(_SECRETS.sub("", url))


def without_secrets(text: str, url: str) -> str:
    """Another program's words about `url`."""
    text = re.sub(r"\w+://[^\s'\"]+", lambda match: shown(match[0]), text)
    for secret in _SECRETS.findall(url):
        for word in re.findall(r"[^:@?#&=]{4,}", secret):
            text = text.replace(word, "…").replace(unquote(word), "…")
    return clean(text)


def read_address(text: str) -> Address:
    text = text.strip()
    scheme = _SCHEME.match(text)
    if not scheme:
        path = Path(os.path.abspath(os.path.expanduser(text)))
        if _SSH_SHORTHAND.fullmatch(text) and not os.path.lexists(path):
            return Address("git", text)
        return _local(path, cloned=path.suffix.lower() == ".git")
    way = scheme[1].lower().removeprefix("git+")
    if way in ("http", "git", "ftp") and scheme[2] == "://":
        raise Refusal(f"{way}:// is not encrypted, so anyone on the way could alter the pack. Use https://.")
    if way not in ("file", "https", "ssh") or scheme[2] != "://":
        raise Refusal(f"Packs cannot be fetched with {way[:20]}{scheme[2]}. {_WAYS}")
    url = f"{way}://{text[scheme.end() :]}"
    if way == "file":
        return _local(Path(os.path.abspath(unquote(url[7:].removeprefix("localhost")))), cloned=True)
    _check_url(url)
    is_git = way == "ssh" or "+" in scheme[1] or urlsplit(url).path.rstrip("/").lower().endswith(".git")
    return Address("git" if is_git else "web", url)


def _local(path: Path, *, cloned: bool) -> Address:
    if not os.path.exists(path):
        raise Refusal(f"There is no file or folder at {clean(str(path))}. {_WAYS}")
    is_bare = (path / "HEAD").is_file() and (path / "objects").is_dir()
    return Address("git" if is_bare or (cloned and (path / ".git").exists()) else "path", str(path))


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        names = (parts.hostname or "-", parts.username or "", str(parts.port))
    except ValueError:
        names = ("-", "", "")
    if any(unquote(name).startswith("-") for name in names) or clean(url) != url:
        raise Refusal("That is not a valid URL. Check its host and port, and write a / in a password as %2F.")
