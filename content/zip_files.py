"""Reads a zip that a user supplies, refusing one that is past the limits before unpacking any of it."""

import io
import os
import zipfile
import zlib
from pathlib import Path

from dented.content.text_files import BadFile, megabytes
from dented.core import limits
from dented.core.text import cited

_FILE_RECORD = b"PK\x01\x02"  # starts each file's record in a zip's directory
_MAX_RATIO = 500  # JSON shrinks about 10 times, and a run of one byte 1,000 times
_SMALL_BYTES = 1_000_000  # a file of this size may shrink by any ratio
_DAMAGED = "It is not a zip, or is damaged or cut short. Download it again."


def is_zip(path: Path) -> bool:
    """Return whether a path is a file whose name ends in `.zip`."""
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def read_zip(path: Path) -> bytes:
    """Read a zip's bytes, or raise `BadFile`."""
    try:
        if path.stat().st_size > limits.ZIP_BYTES:
            raise BadFile(f"It is larger than the limit of {megabytes(limits.ZIP_BYTES)}.")
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"It cannot be read: {error.strerror}.") from None


class BoundedZip:
    """A zip in memory that is within the limits. Nothing in it is ever written to the disk."""

    def __init__(self, data: bytes) -> None:
        # Counted in the bytes, since `ZipFile` takes seconds to list a million files.
        if data.count(_FILE_RECORD) > limits.ZIP_FILES:
            raise BadFile(f"It holds more than the limit of {limits.ZIP_FILES:,} files.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise BadFile(_DAMAGED) from None
        self.files = {file.filename: file for file in self._zip.infolist() if not file.filename.endswith("/")}
        unpacked_bytes = sum(file.file_size for file in self.files.values())
        if unpacked_bytes > limits.ZIP_UNPACKED_BYTES:
            raise BadFile(f"Unpacked, it is larger than the limit of {megabytes(limits.ZIP_UNPACKED_BYTES)}.")
        for file in self.files.values():
            _check_size(file)
            # The other methods cannot be told to stop at the size that a file claims to have.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or file.flag_bits & 1:
                raise BadFile("It has a password or an unusual compression. Zip its files again without.")

    def read(self, name: str) -> bytes:
        """Unpack a file, going no further than the size that it claims to have."""
        file = self.files[name]
        try:
            with self._zip.open(file) as opened:
                return opened.read(file.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
            raise BadFile(_DAMAGED) from None


def _check_size(file: zipfile.ZipInfo) -> None:
    name = cited(file.filename)
    if file.file_size > limits.ZIP_BYTES:
        raise BadFile(f"Unpacked, {name} is larger than the limit of {megabytes(limits.ZIP_BYTES)}.")
    if file.file_size > max(_SMALL_BYTES, _MAX_RATIO * file.compress_size):
        raise BadFile(f"Unpacked, {name} is past the limit of {_MAX_RATIO} times its size in the zip.")
