"""Fetches a pack's files from a git repository.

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

from dented.content.install.bundle import Bundle, InvalidPack, is_notice
from dented.content.install.source import Address, redact_message
from dented.content.packs.model import Problem
from dented.content.packs.toml_files import LINK_MESSAGE, TOO_LARGE_MESSAGE, is_toml
from dented.content.text_files import megabytes
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import shorten

TIMEOUT_SECONDS = 120.0
MAX_CLONE_BYTES = 2 * limits.PACK_BYTES  # a repository may hold pictures and the like beside its pack
_FORCED_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": "file:https:ssh",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
# Prefixes of the variables that tell git how to connect. Its others could point it at another repository.
_INHERITED_VARIABLES = (
    "GIT_SSH",
    "GIT_SSL_",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
    "GIT_EXEC_",
)
_LINK_MODE = "120000"
_MAX_DEPTH = 20
_MAX_FILES = limits.PACK_ENTRIES
_MAX_NOTICES = 20


class GitFailed(Refusal):
    """Git exited with an error."""

    def __init__(self, message: str, stderr: str) -> None:
        super().__init__(message)
        self.stderr = stderr  # git's own words, which may hold a password


class _Blob(Struct, frozen=True):
    """A file in the repository, as `git ls-tree` lists it."""

    mode: str
    hash: str
    size: int
    path: str


def clone(address: Address) -> Bundle:
    """Clone a repository into a temporary folder, and return the pack at its default branch."""
    with tempfile.TemporaryDirectory(prefix="dented-", ignore_cleanup_errors=True) as scratch:
        git = _Git(Path(scratch), address)
        git.clone()
        return Bundle(git.read_blobs(_pack_blobs(git.list_blobs())))


def _pack_blobs(blobs: list[_Blob]) -> list[_Blob]:
    """Select the pack's TOML files and notices, refusing links and anything past the limits."""
    visible = [blob for blob in blobs if _is_visible(blob.path)]
    toml_blobs = [blob for blob in visible if is_toml(blob.path)]
    links = [blob for blob in toml_blobs if blob.mode == _LINK_MODE]
    if links:
        raise InvalidPack(Problem.printable(link.path, LINK_MESSAGE) for link in links)
    if not toml_blobs:
        raise Refusal("The repository has no pack in it. Commit a pack.toml at its top.")
    if any(blob.path.count("/") > _MAX_DEPTH for blob in toml_blobs):
        raise Refusal(f"Its folders are nested more than {_MAX_DEPTH} deep. Flatten them.")
    if sum(blob.size for blob in toml_blobs) > limits.PACK_BYTES or len(toml_blobs) > _MAX_FILES:
        raise Refusal(TOO_LARGE_MESSAGE)
    notices = [blob for blob in visible if blob.mode != _LINK_MODE and is_notice(blob.path, blob.size)]
    return toml_blobs + notices[:_MAX_NOTICES]


def _is_visible(path: str) -> bool:
    """Return whether no part of a path is hidden or empty. That also keeps out `..` and absolute paths."""
    return all(part and not part.startswith(".") for part in path.split("/"))


def _environment() -> dict[str, str]:
    variables = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_INHERITED_VARIABLES)
    }
    if variables.get("SSL_CERT_FILE"):
        variables.setdefault("GIT_SSL_CAINFO", variables["SSL_CERT_FILE"])
    return variables | _FORCED_VARIABLES


def _folder_size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_size
    return total


class _Git:
    """Runs git in a scratch folder. One deadline and one size limit cover all its runs and their output."""

    def __init__(self, scratch: Path, address: Address) -> None:
        self.scratch = scratch
        self.address = address
        self.deadline = time.monotonic() + TIMEOUT_SECONDS

    def clone(self) -> None:
        """Make a bare clone, a shallow one if the server allows it."""
        command = ("clone", "--quiet", "--bare", "--no-local", "--no-tags", "--single-branch", "--template=")
        try:
            self._run(*command, "--depth=1", "--", self.address.target, "clone")
        except GitFailed as failure:
            if "shallow" not in failure.stderr:  # a plain web server cannot serve a shallow clone
                raise
            self._run(*command, "--", self.address.target, "clone")

    def list_blobs(self) -> list[_Blob]:
        """List the files at the clone's HEAD."""
        try:
            listing = self._run("--git-dir=clone", "ls-tree", "-r", "-l", "-z", "HEAD")
        except GitFailed:
            raise Refusal("The repository's default branch has no commits. Push the pack to it.") from None
        blobs = []
        for row in os.fsdecode(listing).split("\0"):
            if not row:
                continue
            details, path = row.split("\t", 1)
            mode, _type, object_hash, size = details.split()
            if size.isdigit():  # a submodule has no size
                blobs.append(_Blob(mode, object_hash, int(size), path))
        return blobs

    def read_blobs(self, blobs: list[_Blob]) -> dict[str, bytes]:
        """Return each blob's contents by its path."""
        hashes = "".join(f"{blob.hash}\n" for blob in blobs)
        output = io.BytesIO(self._run("--git-dir=clone", "cat-file", "--batch", input_text=hashes))
        files = {}
        for blob in blobs:
            output.readline()  # a header
            files[blob.path] = output.read(blob.size)
            output.read(1)  # a newline
        return files

    def _run(self, *arguments: str, input_text: str = "") -> bytes:
        input_file = self.scratch / "in"
        output_file = self.scratch / "out"
        error_file = self.scratch / "errors"
        input_file.write_text(input_text)
        with (
            input_file.open("rb") as stdin,
            output_file.open("wb") as stdout,
            error_file.open("wb") as stderr,
        ):
            try:
                # In a session of its own, git has no terminal to ask for a password on.
                process = subprocess.Popen(
                    ["git", "-c", f"core.hooksPath={os.devnull}", *arguments],
                    cwd=self.scratch,
                    env=_environment(),
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except FileNotFoundError:
                raise Refusal("git is not installed. Install it, or add the pack from a file.") from None
            self._wait(process)
        if process.returncode:
            errors = error_file.read_text(errors="replace")
            raise GitFailed(self._failure_message(errors), errors)
        return output_file.read_bytes()

    def _wait(self, process: "subprocess.Popen[bytes]") -> None:
        """Wait for git to exit, and kill it if it passes the deadline or the size limit."""
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
                if _folder_size(self.scratch) > MAX_CLONE_BYTES:
                    raise Refusal(f"The repository is larger than the limit of {megabytes(MAX_CLONE_BYTES)}.")
                if time.monotonic() > self.deadline:
                    raise Refusal("The repository took too long to fetch. Try again later.")
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def _failure_message(self, errors: str) -> str:
        if "terminal prompts disabled" in errors or "Authentication failed" in errors:
            return "The repository is private or does not exist. Check the address, and git's credentials."
        lines = [line.removeprefix("fatal: ") for line in errors.splitlines()]
        reason = " ".join(line for line in lines if line and "Cloning into" not in line)
        reason = shorten(redact_message(reason, self.address.target), 300)
        return f"git could not fetch it: {reason.rstrip('.')}. Check the address."
