"""The one family of errors that users see. Each message names a cause and a fix."""


class Refusal(Exception):
    """Something cannot be done, and nothing was changed."""


class Incomplete(Refusal):
    """A command lacks a word. While it is being typed, that is a hint and not a fault."""


class StorageTrouble(Refusal):
    """The disk would not take or give a session."""


class Unreadable(StorageTrouble):
    """A session file is damaged, or comes from a later version."""
