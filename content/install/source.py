"""Parses the path or URL that a pack comes from, and removes passwords from URLs in messages."""

import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from dented.content.packs.model import BESTIARY, EXAMPLES
from dented.core.errors import Refusal
from dented.core.text import clean

_SCHEME = re.compile(r"(?P<name>[a-z][a-z0-9+.-]*)(?P<separator>://|::)", re.IGNORECASE)
# user@host:path, or alias:path.git
_SSH_SHORTHAND = re.compile(r"\w[\w.-]*@\w[\w.-]*:[^-].*|\w[\w.-]+:[^-\\].*\.git/?")
_SECRETS = re.compile(r"(?<=://)[^/]*@|[?#].*", re.DOTALL)  # a URL's login, query and fragment
FETCHABLE_NAMES = (BESTIARY, *(example.id for example in EXAMPLES))
_WHAT_TO_GIVE = "Give a file, a folder, an https URL, or a git URL that uses https or ssh."


class Address(Struct, frozen=True):
    """Where a pack comes from. These field names are stored in each installed pack's origin file."""

    way: Literal["path", "git", "web", "bestiary", "example"]  # how to fetch it
    target: str  # an absolute path, a URL which may hold a password, or a name such as bestiary
    rules: str = ""  # the game, if the user named it
    pack_id: str = ""  # the id, if the user chose it

    @property
    def is_local(self) -> bool:
        """Whether the target is on this machine."""
        return os.path.isabs(self.target)

    def __str__(self) -> str:
        return clean(self.target) if self.is_local else redact_url(self.target)


def redact_url(url: str) -> str:
    """Remove a URL's user, password and query, so that it can be printed."""
    return clean(_SECRETS.sub("", url))


def redact_message(text: str, url: str) -> str:
    """Remove from another program's message the secrets of `url`, and of any URL that it quotes."""
    text = re.sub(r"\w+://[^\s'\"]+", lambda match: redact_url(match[0]), text)
    for secret in _SECRETS.findall(url):
        for word in re.findall(r"[^:@?#&=]{4,}", secret):
            text = text.replace(word, "…").replace(unquote(word), "…")
    return clean(text)


def read_address(text: str) -> Address:
    """Parse a path, URL or `bestiary`, refusing a missing path or any transport but file, https and ssh."""
    text = text.strip()
    match = _SCHEME.match(text)
    if not match:
        path = Path(os.path.abspath(os.path.expanduser(text)))
        if text.lower() in FETCHABLE_NAMES and not os.path.lexists(path):
            return Address("bestiary" if text.lower() == BESTIARY else "example", text.lower())
        if _SSH_SHORTHAND.fullmatch(text) and not os.path.lexists(path):
            return Address("git", text)
        return _local_address(path, prefer_git=path.suffix.lower() == ".git")

    scheme = match["name"].lower().removeprefix("git+")
    _check_scheme(scheme, match["separator"])
    rest = text[match.end() :]
    if scheme == "file":
        from urllib.request import url2pathname

        path = Path(os.path.abspath(url2pathname(rest.removeprefix("localhost"))))
        return _local_address(path, prefer_git=True)

    url = f"{scheme}://{rest}"
    if not _is_valid_url(url):
        raise Refusal("That is not a valid URL. Check its host and port, and write a / in a password as %2F.")
    has_git_prefix = match["name"].lower().startswith("git+")
    has_git_suffix = urlsplit(url).path.rstrip("/").lower().endswith(".git")
    if scheme == "ssh" or has_git_prefix or has_git_suffix:
        return Address("git", url)
    return Address("web", url)


def _check_scheme(scheme: str, separator: str) -> None:
    if scheme in ("http", "git", "ftp") and separator == "://":
        raise Refusal(
            f"{scheme}:// is not encrypted, so anyone on the way could alter the pack. Use https://."
        )
    if scheme not in ("file", "https", "ssh") or separator != "://":
        raise Refusal(f"Packs cannot be fetched with {scheme[:20]}{separator}. {_WHAT_TO_GIVE}")


def _local_address(path: Path, *, prefer_git: bool) -> Address:
    """Choose between cloning and copying. A bare repository is always cloned."""
    if not os.path.exists(path):
        raise Refusal(f"There is no file or folder at {clean(str(path))}. {_WHAT_TO_GIVE}")
    is_bare_repository = (path / "HEAD").is_file() and (path / "objects").is_dir()
    if is_bare_repository or (prefer_git and (path / ".git").exists()):
        return Address("git", str(path))
    return Address("path", str(path))


def _is_valid_url(url: str) -> bool:
    """Return whether a URL is well formed, with no host or user that ssh could take for an option."""
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises unless it is absent or a number in range
    except ValueError:
        return False
    if not parts.hostname or clean(url) != url:
        return False
    return not any(unquote(name).startswith("-") for name in (parts.hostname, parts.username or ""))
