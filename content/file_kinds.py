"""Tells what kind of file a user has given, and what to do with one that Dented cannot use."""

import re
from pathlib import PurePosixPath
from typing import Literal

from dented.content.text_files import BadFile

Kind = Literal["toml", "zip", "xlsx", "csv", "json"]

SHEET_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
JSON_SUFFIXES = (".json", ".db", ".ndjson", ".jsonl")
LEVELDB_MESSAGE = (
    "It is a Foundry LevelDB pack, which only Foundry can read. Unpack it to JSON with "
    "'fvtt package unpack', or choose Export Data in Foundry, and give the JSON."
)
_SAVE_AS_SHEET = "Save it as .xlsx, or as CSV UTF-8."
_COPY_TO_SHEET = "Copy its numbers into a spreadsheet, with a row for each item."
_UNPACK = "Unpack it, and give its folder or a zip of that."
_LEVELDB_NAME = re.compile(r"[0-9]{6}\.(ldb|log)|MANIFEST-[0-9]{6}|CURRENT")
_START_OF_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*(\[\s*)?\{")
_UNUSABLE_BY_START = {
    (b"%PDF-",): f"It is a PDF, whose text is not data. {_COPY_TO_SHEET}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): f"It is a picture. {_COPY_TO_SHEET}",
    (b"\xd0\xcf\x11\xe0",): f"It is an old Office file such as .xls, or has a password. {_SAVE_AS_SHEET}",
    (b"\x1f\x8b", b"\xfd7zXZ", b"BZh9"): f"It is a compressed file, such as a .tar.gz. {_UNPACK}",
    (b"Rar!", b"7z\xbc\xaf"): f"It is a RAR or 7z archive. {_UNPACK}",
    (b"SQLite format 3",): "It is an SQLite database. If it is a session, open it with 'dented play'.",
    (b"version https://git-lfs",): "It is Git LFS's pointer to a file. Download the file itself.",
}
_UNUSABLE_BY_SUFFIX = {
    (
        ".ods",
        ".numbers",
        ".xlsb",
        ".gsheet",
    ): f"Dented cannot read that kind of spreadsheet. {_SAVE_AS_SHEET}",
    (".docx", ".odt", ".rtf", ".pages"): f"It is a word processor's document. {_COPY_TO_SHEET}",
    (".html", ".htm"): "It is a saved web page. Download the raw file instead.",
    (".tar",): f"It is a tar archive. {_UNPACK}",
}


def suffix_of(name: str) -> str:
    """Give the last suffix of a file's name, in lower case."""
    return PurePosixPath(name).suffix.lower()


def is_leveldb(name: str) -> bool:
    """Tell whether a file is named like a part of a LevelDB database."""
    return bool(_LEVELDB_NAME.fullmatch(PurePosixPath(name).name))


def kind_of(name: str, data: bytes) -> Kind:
    """Tell a file's kind by its name and how it starts, or raise `BadFile` with what it is."""
    suffix = suffix_of(name)
    if is_leveldb(name):
        raise BadFile(LEVELDB_MESSAGE)
    for starts, message in _UNUSABLE_BY_START.items():
        if data.startswith(starts):
            raise BadFile(message)
    for suffixes, message in _UNUSABLE_BY_SUFFIX.items():
        if suffix in suffixes:
            raise BadFile(message)
    if suffix in (".xlsx", ".xlsm"):
        return "xlsx"
    if suffix == ".zip":
        return "zip"
    if data.startswith(b"PK\x03\x04"):
        return "xlsx" if b"xl/workbook.xml" in data else "zip"
    if suffix in SHEET_SUFFIXES:
        return "csv"
    if suffix in JSON_SUFFIXES or (suffix != ".toml" and _START_OF_JSON.match(data)):
        return "json"
    return "toml"
