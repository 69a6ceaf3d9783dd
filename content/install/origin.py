"""Records where an installed pack came from. A pack with no such record is the user's own."""

import json  # unlike msgspec, it can carry a file name that is not UTF-8
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from dented.content.install.bundle import Bundle
from dented.content.install.source import Address
from dented.content.paths import visible_files
from dented.core.errors import Refusal

ORIGIN_FILE = ".origin.json"


class Origin(msgspec.Struct, frozen=True):
    """The contents of an installed pack's origin file."""

    address: Address
    id: str
    digest: str  # of the files as they were installed

    def is_unmodified(self, path: Path) -> bool:
        """Return whether the installed files are still exactly those that were fetched."""
        with suppress(OSError, Refusal):
            bundle = Bundle.read(path)
            has_other_files = len(list(visible_files(path))) != len(bundle.files)
            return bundle.digest == self.digest and not has_other_files
        return False

    @property
    def is_gone(self) -> bool:
        """Whether the pack came from a local path that no longer exists."""
        return self.address.is_local and not os.path.exists(self.address.target)


def read_origin(path: Path) -> Origin | None:
    """Read the origin of the pack at `path`, or return None if it has no readable one."""
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.convert(json.loads((path / ORIGIN_FILE).read_bytes()), Origin)
    return None


def with_origin(bundle: Bundle, address: Address, pack_id: str) -> Bundle:
    """Return the bundle with an origin file added."""
    record = msgspec.to_builtins(Origin(address, pack_id, bundle.digest))
    return Bundle({**bundle.files, ORIGIN_FILE: json.dumps(record, indent=2).encode()})
