"""The errors that users see. Each has fields for programs, and a message that names a cause and a fix."""

from collections.abc import Iterable
from typing import ClassVar, Self

from dented.core import limits


class Refusal(Exception):
    """Something cannot be done, and nothing was changed."""

    code: ClassVar[str] = "refused"  # names the kind of refusal in JSON

    def __init__(
        self,
        reason: str,
        *,
        keys: Iterable[str] = (),
        word: str = "",
        suggestion: str = "",
        choices: Iterable[str] = (),
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.keys = tuple(keys)  # the keys that are wrong, missing or at odds, likeliest culprit first
        self.word = word  # the word that was not understood
        self.suggestion = suggestion  # what that word was probably meant to be
        self.choices = tuple(choices)  # what it could be
        self.context = ""  # where the fault lies, said before the reason
        self.advice = ""  # what to do about it, said last

    def __str__(self) -> str:
        parts = (self.context, self.reason, self._question(), self.advice)
        return " ".join(part for part in parts if part)

    def _question(self) -> str:
        return f"Did you mean '{self.suggestion}'?" if self.suggestion else ""

    def within(self, context: str) -> Self:
        """Add where the fault lies, such as the line of an encounter."""
        self.context = f"{context}: {self.context}".strip()
        return self

    def about(self, *keys: str) -> Self:
        """Record the keys at fault."""
        self.keys = keys
        return self

    def advising(self, advice: str) -> Self:
        """Add a sentence on what to do."""
        self.advice = f"{self.advice} {advice}".strip()
        return self


class Incomplete(Refusal):
    """A command lacks a word. While it is being typed, that is a hint and not a mistake."""

    code = "incomplete"


class TooLargeToPreview(Incomplete):
    """A line would take too long to work out at every key. It can still be run."""


class TooManyThings(Refusal):
    """A session would pass its limit on things."""

    def __init__(self) -> None:
        super().__init__(f"A session holds at most {limits.THINGS:,} things. Remove some, or start another.")


class Unknown(Refusal):
    """A word is not a known command, key, entry or value."""

    code = "unknown"


class NoSuchTarget(Refusal):
    """A word names no thing in the scene."""

    code = "no-target"

    def _question(self) -> str:
        return f"Did you mean {self.suggestion}?" if self.suggestion else ""


class Ambiguous(Refusal):
    """A word could mean any of `choices`."""

    code = "ambiguous"


class Forbidden(Refusal):
    """A rule of the game forbids it, and `anyway` would overrule that."""

    code = "forbidden"


class Stale(Refusal):
    """A command works on the log, and another writer has acted since the screen was drawn."""

    code = "stale"


class NothingToRedo(Refusal):
    """No action is waiting to be redone."""

    code = "nothing-to-redo"

    def __init__(self, reason: str, *, action: int) -> None:
        super().__init__(reason)
        self.action = action  # the latest that was undone and then passed by, or 0


class StorageTrouble(Refusal):
    """A session could not be read from the disk, or written to it."""

    code = "storage"


class Unreadable(StorageTrouble):
    """A session file is damaged, or comes from a later version."""

    code = "unreadable"


class NewerFormat(Unreadable):
    """A session or an export comes from a later version of Dented."""

    code = "newer-format"
