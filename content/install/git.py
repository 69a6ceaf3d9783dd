"""Fetches a pack's files from a git repository.

Nothing is ever checked out: the files are read from a bare clone, so no hook, filter, link or
submodule has a chance to act.
"""

import io
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from dented.content.install.file_sets import FileSet
from dented.content.install.source import redact_message
from dented.content.paths import is_visible
from dented.content.text_files import megabytes
from dented.core import limits, platform_calls
from dented.core.errors import Refusal
from dented.core.text import cited, shorten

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
_CLONE = ("clone", "--quiet", "--bare", "--no-local", "--template=")
_LINK_MODE = "120000"
_COMMIT = re.compile(r"[0-9a-f]{7,40}")


class GitFailed(Refusal):
    """Git is missing, or exited with an error."""

    def __init__(self, message: str, stderr: str) -> None:
        super().__init__(message)
        self.stderr = stderr  # git's own words, which may hold a password


class _Blob(Struct, frozen=True):
    """A file in the repository, as `git ls-tree` lists it."""

    mode: str
    hash: str
    size: int
    path: str


@contextmanager
def cloned(url: str, place: str = "") -> Iterator[tuple[FileSet, str]]:
    """Clone a repository into a temporary folder, and yield its files and the folder that they are from.

    A `place` is a branch, a tag or a commit, and perhaps then a folder, as in `main/packs/harbor`.
    """
    with tempfile.TemporaryDirectory(prefix="dented-", ignore_cleanup_errors=True) as scratch:
        git = _Git(Path(scratch), url)
        revision, folder = git.clone_place(place) if place else (git.clone(), "")
        blobs = {blob.path: blob for blob in git.list_blobs(revision) if is_visible(blob.path)}

        def read(names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
            return git.read_blobs([blobs[name] for name in names])

        links = frozenset(path for path, blob in blobs.items() if blob.mode == _LINK_MODE)
        files = FileSet({path: blob.size for path, blob in blobs.items()}, links, read).under(folder)
        if folder and not files.sizes:
            raise Refusal(f"The repository has no folder {cited(folder)}. Check the address.")
        yield files, folder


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

    def __init__(self, scratch: Path, url: str) -> None:
        self.scratch = scratch
        self.url = url
        self.deadline = time.monotonic() + TIMEOUT_SECONDS

    def clone(self, *options: str) -> str:
        """Make a bare clone of one branch, a shallow one if the server allows it. Return its revision."""
        command = (*_CLONE, "--no-tags", "--single-branch", *options)
        try:
            self._run(*command, "--depth=1", "--", self.url, "clone")
        except GitFailed as failure:
            if "shallow" not in failure.stderr:  # a plain web server cannot serve a shallow clone
                raise
            self._run(*command, "--", self.url, "clone")
        return "HEAD"

    def clone_place(self, place: str) -> tuple[str, str]:
        """Clone what a place starts with, and return its revision and the rest. A branch can have a `/`."""
        listing = self._run("ls-remote", "--heads", "--tags", "--", self.url).decode(errors="replace")
        names = re.findall(r"\trefs/(?:heads|tags)/(.+)", listing)
        if name := max((name for name in names if f"{place}/".startswith(f"{name}/")), key=len, default=""):
            return self.clone(f"--branch={name}"), place[len(name) + 1 :]
        first, _, folder = place.partition("/")
        if first == "HEAD":
            return self.clone(), folder
        if not _COMMIT.fullmatch(first):
            raise Refusal(f"The repository has no branch or tag {cited(first)}. Check the address.")
        self._run(*_CLONE, "--", self.url, "clone")
        return first, folder

    def list_blobs(self, revision: str) -> list[_Blob]:
        """List the files at one of the clone's revisions."""
        try:
            listing = self._run("--git-dir=clone", "ls-tree", "-r", "-l", "-z", revision)
        except GitFailed:
            if revision != "HEAD":
                raise
            raise Refusal("The repository's default branch has no commits. Push the pack to it.") from None
        blobs = []
        for row in listing.decode(errors="surrogateescape").split("\0"):  # which keeps unlike names apart
            if not row:
                continue
            details, path = row.split("\t", 1)
            mode, _type, object_hash, size = details.split()
            if size.isdigit():  # a submodule has no size
                blobs.append(_Blob(mode, object_hash, int(size), path))
        return blobs

    def read_blobs(self, blobs: list[_Blob]) -> Iterator[tuple[str, bytes]]:
        """Yield each blob's path and contents."""
        hashes = "".join(f"{blob.hash}\n" for blob in blobs)
        output = io.BytesIO(self._run("--git-dir=clone", "cat-file", "--batch", input_text=hashes))
        for blob in blobs:
            output.readline()  # a header
            yield blob.path, output.read(blob.size)
            output.read(1)  # a newline

    def _run(self, *arguments: str, input_text: str = "") -> bytes:
        input_file = self.scratch / "in"
        output_file = self.scratch / "out"
        error_file = self.scratch / "errors"
        input_file.write_bytes(input_text.encode())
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
                raise GitFailed("git is not installed. Install it, or add the pack from a zip.", "") from None
            self._wait(process)
        if process.returncode:
            errors = error_file.read_text(encoding="utf-8", errors="replace")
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
                platform_calls.kill_with_children(process.pid)
                process.wait()

    def _failure_message(self, errors: str) -> str:
        lines = [line.removeprefix("fatal: ") for line in errors.splitlines()]
        reason = " ".join(line for line in lines if line and "Cloning into" not in line)
        reason = shorten(redact_message(reason, self.url), 300)
        advice = "Check the address."
        if "terminal prompts disabled" in errors or "Authentication failed" in errors:
            advice = "The repository is private or does not exist. Check the address, and git's credentials."
        return f"git could not fetch it: {reason.rstrip('.')}. {advice}"
