"""The players' live view. It holds the session read-only, and hands the screen only a redacted copy."""

from dented.core.errors import Refusal
from dented.core.projections import player_view
from dented.core.store.store import Store
from dented.tui.toolkit.page import Screen
from dented.tui.toolkit.text import Frame
from dented.tui.watch.frame import frame

_LOG_LINES = 40
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -10, "pagedown": 10}


class Watch(Screen):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._scroll = 0
        self._is_behind = False
        self._view = self._look()

    def _look(self) -> player_view.View:
        store = self._store
        with store.reading():
            store.catch_up()
            return player_view.view(store.game, store.world, store.log.public(_LOG_LINES))

    def press(self, key: str) -> None:
        steps = _STEPS.get(key, 0)
        for _ in range(abs(steps)):
            further = self._scroll + (1 if steps > 0 else -1)
            if abs(further) > abs(self._scroll) and frame(self._view, *self.size, further) == self.frame():
                break  # every list is at its end
            self._scroll = further
        self.done = key in ("q", "ctrl+c")

    def tick(self) -> bool:
        try:
            self._is_behind |= self._store.catch_up()
            view = self._look() if self._is_behind else self._view
        except Refusal:  # the GM's screen reports it; this one keeps what it has, and tries again
            return False
        changed, self._view, self._is_behind = view != self._view, view, False
        if changed:  # back to whoever is acting
            self._scroll = 0
        return changed

    def frame(self) -> Frame:
        return frame(self._view, *self.size, self._scroll)

    def close(self) -> None:
        self._store.close()
