"""The players' page. It holds the session read-only, and draws only a redacted copy."""

from typing_extensions import override

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.core.conditions.definitions import BuiltInPack
from dented.core.errors import Refusal
from dented.core.projections import player_view
from dented.core.store.store import Store
from dented.tui.faults import FaultLog
from dented.tui.toolkit.boxes import Frame
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.page import Page
from dented.tui.watch.frame import draw_frame

_LOG_LINES = 40


class Watch(Page):
    """Follows a session as others write to it."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        store.world.built_in = BuiltInPack(store.game.id, ReadOnlyLibrary(store.game))
        self._faults = FaultLog()
        self._scroll = 0  # rows down from where the lists would be to show whoever is acting
        self._is_view_stale = False
        self._view = self._read_view()

    def _read_view(self) -> player_view.View:
        store = self._store
        with store.reading():
            store.catch_up()
            return player_view.view(store.game, store.world, store.log.public(_LOG_LINES))

    @override
    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.window.should_close = True
        elif step := step_for(key, letters=True):
            self._scroll_by(step)

    def _scroll_by(self, step: int) -> None:
        """Scroll a row at a time, stopping once every list is at its end."""
        direction = 1 if step > 0 else -1
        for _ in range(abs(step)):
            further = self._scroll + direction
            is_outward = abs(further) > abs(self._scroll)
            if is_outward and self._frame_at(further) == self.frame():
                break
            self._scroll = further

    @override
    def tick(self) -> bool:
        try:
            if self._store.catch_up():
                self._is_view_stale = True
            if not self._is_view_stale:
                return False
            view = self._read_view()
        except Refusal:  # the GM's dashboard reports it; this page keeps what it has, and tries again
            return False
        except Exception as error:
            if not self._faults.has_seen(error):
                self._faults.record(error)
            return False
        self._is_view_stale = False
        if view == self._view:
            return False
        self._view = view
        self._scroll = 0
        return True

    @override
    def frame(self) -> Frame:
        return self._frame_at(self._scroll)

    def _frame_at(self, scroll: int) -> Frame:
        width, height = self.window.size
        return draw_frame(self._view, width, height, scroll)

    @override
    def close(self) -> None:
        self._store.close()
