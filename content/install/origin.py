"""What is remembered of a pack that `pack add` installed. A pack without an origin is the user's own."""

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
    address: Address
    id: str
    digest: str  # of the files as they were installed

    def is_intact(self, path: Path) -> bool:
        """Whether the installed files are still those that were fetched, and no more."""
        with suppress(OSError, Refusal):
            bundle = Bundle.read(path)
            return bundle.digest == self.digest and len(bundle.files) == len(list(visible_files(path)))
        return False

    @property
    def is_gone(self) -> bool:
        return self.address.is_local and not os.path.exists(self.address.target)


def origin_of(path: Path) -> Origin | None:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.convert(json.loads((path / ORIGIN_FILE).read_bytes()), Origin)
    return None


def with_origin(bundle: Bundle, address: Address, pack_id: str) -> Bundle:
    record = msgspec.to_builtins(Origin(address, pack_id, bundle.digest))
    return Bundle({**bundle.files, ORIGIN_FILE: json.dumps(record, indent=2).encode()})
