"""The base of the values that the log stores by the hundred thousand."""

from msgspec import Struct


class Compact(Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable value that is stored as a JSON array, without trailing defaults.

    The order of its fields is part of the file format, so a new field goes last, with a default.
    """
