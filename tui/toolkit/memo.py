"""A cache of one value."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(Generic[Key, Value]):
    """Keeps the last value that was made, for as long as it is asked for with an equal key."""

    def __init__(self) -> None:
        self._last: tuple[Key, Value] | None = None

    def get(self, key: Key, make: Callable[[], Value]) -> Value:
        """Return the value, calling `make` if the key has changed. The key holds all that `make` reads."""
        if self._last is not None:
            last_key, value = self._last
            if last_key == key:
                return value
        value = make()
        self._last = (key, value)
        return value

    def forget(self) -> None:
        """Drop the value, so that the next `get` makes it again."""
        self._last = None
