"""Takes a pack's files from a git repository.

Nothing is ever checked out: the files are read from a bare clone, so no hook, filter, link or
submodule has a chance to act.
"""

import io
import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from dented.content.install.bundle import MOST_FILES, Bundle, Unfit, is_notice
from dented.content.install.source import Address, without_secrets
from dented.content.packs.model import Problem
from dented.content.packs.toml_files import LINK_MESSAGE, TOO_LARGE_MESSAGE, is_toml
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import shorten

SECONDS = 120.0
MOST_BYTES = 5 * limits.PACK_BYTES  # a repository may hold pictures and the like beside its pack
_SETTINGS = {
    "GIT_ALLOW_PROTOCOL": "file:https:ssh",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
# Of git's own variables, those that say how to connect. The rest could point it at another repository.
_KEPT = ("GIT_SSH", "GIT_SSL_", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_")
_LINK_MODE = "120000"
_DEEPEST = 20


class GitFailed(Refusal):
    """Git gave up, and said why."""


class _Blob(Struct, frozen=True):
    mode: str
    hash: str
    size: int
    path: str


def clone(address: Address) -> Bundle:
    with tempfile.TemporaryDirectory(prefix="dented-", ignore_cleanup_errors=True) as scratch:
        git = _Git(Path(scratch), address)
        git.clone()
        blobs = _wanted(git.blobs())
        stream = io.BytesIO(git.read("cat-file", "--batch", given="".join(f"{b.hash}\n" for b in blobs)))
        files = {}
        for blob in blobs:
            stream.readline()
            files[blob.path] = stream.read(blob.size + 1)[:-1]
        return Bundle(files)


def _wanted(blobs: list[_Blob]) -> list[_Blob]:
    """Leaving out what is hidden also leaves out `..`, which a crafted tree could use to climb."""
    visible = [b for b in blobs if all(part and part[0] != "." for part in b.path.split("/"))]
    tables = [blob for blob in visible if is_toml(blob.path)]
    if links := [blob for blob in tables if blob.mode == _LINK_MODE]:
        raise Unfit(Problem.printable(link.path, LINK_MESSAGE) for link in links)
    if not tables:
        raise Refusal("The repository has no pack in it. Commit a pack.toml at its top.")
    if any(blob.path.count("/") > _DEEPEST for blob in tables):
        raise Refusal(f"Its folders are nested more than {_DEEPEST} deep. Flatten them.")
    notices = [blob for blob in visible if blob.mode != _LINK_MODE and is_notice(blob.path, blob.size)]
    if sum(blob.size for blob in tables) > limits.PACK_BYTES or len(tables) > MOST_FILES:
        raise Refusal(TOO_LARGE_MESSAGE)
    return tables + notices[:20]


def _environment() -> dict[str, str]:
    own = {k: v for k, v in os.environ.items() if not k.startswith("GIT_") or k.startswith(_KEPT)}
    if trusted := own.get("SSL_CERT_FILE"):
        own.setdefault("GIT_SSL_CAINFO", trusted)
    return own | _SETTINGS


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_size
    return total


class _Git:
    """Runs git in a scratch folder, which holds its output too, under one deadline and one size."""

    def __init__(self, scratch: Path, address: Address) -> None:
        self.scratch = scratch
        self.address = address
        self.deadline = time.monotonic() + SECONDS

    def clone(self) -> None:
        words = ("clone", "--quiet", "--bare", "--no-local", "--no-tags", "--single-branch", "--template=")
        try:
            self.run(*words, "--depth=1", "--", self.address.target, "clone")
        except GitFailed as failure:
            if "shallow" not in str(failure):  # which a plain web server cannot offer
                raise
            self.run(*words, "--", self.address.target, "clone")

    def blobs(self) -> list[_Blob]:
        try:
            listing = self.read("ls-tree", "-r", "-l", "-z", "HEAD")
        except GitFailed:
            raise Refusal("The repository's default branch has no commits. Push the pack to it.") from None
        rows = (row.split("\t", 1) for row in os.fsdecode(listing).split("\0") if row)
        found = ((*facts.split(), path) for facts, path in rows)
        return [_Blob(mode, name, int(size), path) for mode, _, name, size, path in found if size.isdigit()]

    def read(self, *words: str, given: str = "") -> bytes:
        return self.run("--git-dir=clone", *words, given=given)

    def run(self, *words: str, given: str = "") -> bytes:
        stdin, stdout, stderr = (self.scratch / name for name in ("in", "out", "errors"))
        stdin.write_text(given)
        with stdin.open("rb") as source, stdout.open("wb") as out, stderr.open("wb") as errors:
            try:
                # In a session of its own it has no terminal to ask questions on.
                process = subprocess.Popen(
                    ["git", "-c", f"core.hooksPath={os.devnull}", *words],
                    cwd=self.scratch,
                    env=_environment(),
                    stdin=source,
                    stdout=out,
                    stderr=errors,
                    start_new_session=True,
                )
            except FileNotFoundError:
                raise Refusal("git is not installed. Install it, or add the pack from a file.") from None
            self._wait(process)
        if process.returncode:
            raise GitFailed(self._complaint(stderr.read_text(errors="replace")))
        return stdout.read_bytes()

    def _wait(self, process: "subprocess.Popen[bytes]") -> None:
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
                if _size(self.scratch) > MOST_BYTES:
                    raise Refusal(f"The repository is larger than the limit of {megabytes(MOST_BYTES)}.")
                if time.monotonic() > self.deadline:
                    raise Refusal("The repository took too long to fetch. Try again later.")
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def _complaint(self, errors: str) -> str:
        if "terminal prompts disabled" in errors or "Authentication failed" in errors:
            return "The repository is private or does not exist. Check the address, and git's credentials."
        lines = (line.removeprefix("fatal: ") for line in errors.splitlines() if "Cloning into" not in line)
        said = shorten(without_secrets(" ".join(filter(None, lines)), self.address.target), 300)
        return f"git could not fetch it: {said.rstrip('.')}. Check the address."
