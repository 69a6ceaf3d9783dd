"""Reads the text and TOML files that users supply, and explains why one cannot be read."""

import io
import re
from pathlib import Path
from typing import Any

from dented.core.errors import Refusal
from dented.core.text import clean

# 64 dotted names in a row, each of them bare or in quotes. With the first dot apart, the search is quicker.
_NAME = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"\.{_NAME}(?:\.{_NAME}){{63}}")
# Python cannot even print the number that a few thousand such digits make.
_LONG_NUMBER = re.compile(r"[=,\[]\s*+0[xob][0-9A-Fa-f_]{1000}")


class BadFile(Refusal):
    """A file cannot be read. The message leaves out the file's name, which the caller adds."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line  # 0 if no one line is to blame


def megabytes(size: int) -> str:
    """Format a number of bytes, as in `20 MB`."""
    return f"{size / 1e6:,.0f} MB"


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes, or raise `BadFile`."""
    try:
        if not path.exists():
            raise BadFile("There is no such file.")
        if not path.is_file():
            raise BadFile("It is a folder or a device, not a file.")
        if path.stat().st_size > limit:
            raise BadFile(f"It is larger than the limit of {megabytes(limit)}.")
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"It cannot be read: {error.strerror}.") from None


def decode_text(data: bytes, remedy: str = "Save it again with the encoding set to UTF-8.") -> str:
    """Read bytes as UTF-8 with any line ends, or raise `BadFile`."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(f"It is not UTF-8 text. {remedy}", line) from None
    if "\0" in text:
        raise BadFile(f"It is not UTF-8 text (it has zero bytes). {remedy}")
    return text


def read_text(path: Path, limit: int) -> str:
    """Read a UTF-8 file of at most `limit` bytes, or raise `BadFile`."""
    return decode_text(read_bytes(path, limit))


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML, or raise `BadFile` with the line and a likely fix."""
    import tomllib

    # The parser's time and memory grow with the square of the number of dots in a key.
    deep_key = _DEEP_KEY.search(text)
    if deep_key:
        raise BadFile("It has a key with too many dots in it.", text.count("\n", 0, deep_key.start()) + 1)
    has_other_base = any(prefix in text for prefix in ("0x", "0o", "0b"))  # far quicker than the pattern
    if has_other_base and (long_number := _LONG_NUMBER.search(text)):
        raise BadFile("It has a number that is too long.", text.count("\n", 0, long_number.end()) + 1)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, str(error)) from None
    except (RecursionError, ValueError):
        raise BadFile("It has a value that is nested too deeply, or a number that is too long.") from None
    except MemoryError:
        pass  # the half-parsed data is freed only once this block is left
    raise BadFile("There is not enough memory to read it. Split it into smaller ones.")


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    """Read and parse a TOML file of at most `limit` bytes, or raise `BadFile`."""
    return parse_toml(read_text(path, limit))


def _syntax_error(text: str, parser_message: str) -> BadFile:
    """Reword tomllib's error. Before Python 3.14, only its message has the line number."""
    position = re.search(r"at line (\d+)", parser_message)
    last_line = text.count("\n") + 1
    line = int(position[1]) if position else last_line
    source_line = text.split("\n", line)[line - 1]
    message = f"It is not valid TOML: {clean(parser_message)}."
    hint = _syntax_hint(source_line, parser_message)
    if hint:
        message += f" {hint}"
    return BadFile(message, line)


def _syntax_hint(source_line: str, parser_message: str) -> str:
    if re.search("[“”‘’]", source_line):
        return 'Use straight quotes ("), not curly ones.'
    if source_line.lstrip().startswith("```"):
        return "Delete the lines of backticks around it."
    if "\xa0" in source_line:
        return "The line has a non-breaking space; type a plain one."
    if re.search("Invalid value|Expected newline", parser_message):
        return 'Text goes in quotes, as in name = "Oak Door"; true and false are in lower case.'
    if re.search("Expected|key part|Invalid statement", parser_message):
        return 'Write key = value, and put a key with accents or spaces in quotes, as in [items."pórta"].'
    if re.search("twice|overwrite", parser_message):
        return "The same key or heading comes earlier. Keep one."
    return ""
