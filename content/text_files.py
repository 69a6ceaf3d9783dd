"""Reads the text files that people hand to Dented. Every failure names its cause."""

import re
from pathlib import Path
from typing import Any

from dented.core.errors import Refusal
from dented.core.text import clean

_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


class BadFile(Refusal):
    """A file cannot be read. The message does not name the file, so that callers can say it their way."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def read_text(path: Path, limit: int) -> str:
    try:
        if not path.is_file():
            raise BadFile(
                "It is a folder or a device, not a file." if path.exists() else "There is no such file."
            )
        if path.stat().st_size > limit:
            raise BadFile(f"It is larger than the limit of {megabytes(limit)}.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadFile(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile("It is not UTF-8 text. Save it again with the encoding set to UTF-8.", line) from None
    if "\0" in text:
        raise BadFile(
            "It is not UTF-8 text (it has zero bytes). Save it again with the encoding set to UTF-8."
        )
    return text


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    # The parser's time and memory grow with the square of the number of dots in a key.
    if deep := _DEEP_KEY.search(text):
        raise BadFile("It has a key with too many dots in it.", text.count("\n", 0, deep.start()) + 1)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.count("\n") + 1
        source = text.split("\n", line)[line - 1]
        raise BadFile(
            f"It is not valid TOML: {clean(str(error))}.{_hint(source, str(error))}", line
        ) from None
    except (RecursionError, ValueError):
        raise BadFile("It has a value that is nested too deeply, or a number that is too long.") from None
    except MemoryError:
        pass  # the half-read data is let go only once this block is left
    raise BadFile("There is not enough memory to read it. Split it into smaller ones.")


def _hint(source: str, error: str) -> str:
    if re.search("[“”‘’]", source):
        return ' Use straight quotes ("), not curly ones.'
    if source.lstrip().startswith("```"):
        return " Delete the lines of backticks around it."
    if "\xa0" in source:
        return " The line has a non-breaking space; type a plain one."
    if "Invalid value" in error or "Expected newline" in error:
        return ' Text goes in quotes, as in name = "Oak Door"; true and false are in lower case.'
    if re.search("Expected|key part|Invalid statement", error):
        return ' Write key = value, and put a key with accents or spaces in quotes, as in [items."pórta"].'
    return " The same key or heading comes earlier. Keep one." if re.search("twice|overwrite", error) else ""


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    return parse_toml(read_text(path, limit))
