"""Reads a zip that a user supplies, refusing one that is past the limits before unpacking any of it."""

import io
import stat
import zipfile
import zlib

from dented.content.text_files import BadFile, megabytes
from dented.core import limits
from dented.core.text import cited

_FILE_RECORD = b"PK\x01\x02"  # starts each file's record in a zip's directory
_MAX_RATIO = 500  # JSON shrinks about 10 times, and a run of one byte 1,000 times
_SMALL_BYTES = 1_000_000  # a file of this size may shrink by any ratio


class BoundedZip:
    """A zip in memory that is within the limits. Nothing in it is ever written to the disk."""

    def __init__(self, data: bytes, what: str = "a zip") -> None:
        self._damaged = BadFile(f"It is not {what}, or is damaged or cut short. Save or download it again.")
        # Counted in the bytes, since `ZipFile` takes seconds to list a million files.
        if data.count(_FILE_RECORD) > limits.ZIP_FILES:
            raise BadFile(f"It holds more than the limit of {limits.ZIP_FILES:,} files.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
            raise self._damaged from None
        listed = {_path_of(file): file for file in self._zip.infolist()}
        self.files = {name: file for name, file in listed.items() if name and not name.endswith("/")}
        unpacked_bytes = sum(file.file_size for file in self.files.values())
        if unpacked_bytes > limits.ZIP_UNPACKED_BYTES:
            raise BadFile(f"Unpacked, it is larger than the limit of {megabytes(limits.ZIP_UNPACKED_BYTES)}.")
        for file in self.files.values():
            _check_size(file)
            # The other methods cannot be told to stop at the size that a file claims to have.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or file.flag_bits & 1:
                raise BadFile("It has a password or an unusual compression. Zip its files again without.")

    def is_link(self, name: str) -> bool:
        """Tell whether a file would be unpacked as a link."""
        return stat.S_ISLNK(self.files[name].external_attr >> 16)

    def read(self, name: str) -> bytes:
        """Unpack a file, going no further than the size that it claims to have."""
        file = self.files[name]
        try:
            with self._zip.open(file) as opened:
                return opened.read(file.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
            raise self._damaged from None


def _path_of(file: zipfile.ZipInfo) -> str:
    """Give a file's path with `/` in it, as some zips from Windows do not. Refuse one that leads outside."""
    path = file.filename.replace("\\", "/").removeprefix("./")
    if path.startswith("/") or ".." in path.split("/") or path[1:2] == ":":
        raise BadFile(f"Its file {cited(path)} would lie outside its folder. Zip the folder again.")
    return path


def _check_size(file: zipfile.ZipInfo) -> None:
    name = cited(file.filename)
    if file.file_size > limits.ZIP_BYTES:
        raise BadFile(f"Unpacked, {name} is larger than the limit of {megabytes(limits.ZIP_BYTES)}.")
    if file.file_size > max(_SMALL_BYTES, _MAX_RATIO * file.compress_size):
        raise BadFile(f"Unpacked, {name} is past the limit of {_MAX_RATIO} times its size in the zip.")
