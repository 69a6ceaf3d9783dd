"""A session's export as TOML text.

The log's steps go last in the last table, as a literal string, which needs no escapes and so stays readable.
That string is nearly all of a long export, and is kept from the TOML library, which is slow on it.
"""

from dented.content.text_files import parse_toml
from dented.core.store.export import Data

_QUOTES = "'''"
_START_OF_STEPS = f"\nsteps = {_QUOTES}\n"


def write(data: Data) -> str:
    """Write an export."""
    import tomli_w

    log = dict(data["log"])
    steps = log.pop("steps").replace("''", "'\\u0027")
    start = tomli_w.dumps(data | {"log": log}, multiline_strings=True).removesuffix("\n")
    return f"{start}{_START_OF_STEPS}{steps}{_QUOTES}\n"


def parse(text: str) -> Data:
    """Read an export, or raise `BadFile`."""
    start, _, rest = text.rpartition(_START_OF_STEPS)
    steps, closing, after = rest.partition(_QUOTES)
    if not (start and closing) or after.strip():  # it is of format 1, or has been rearranged
        return parse_toml(text)
    data = parse_toml(f"{start}{_START_OF_STEPS}{_QUOTES}")
    if isinstance(data.get("log"), dict) and "steps" in data["log"]:
        data["log"]["steps"] = steps
    return data
