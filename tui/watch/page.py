"""The players' page. It holds the session read-only, and draws only a redacted copy."""

import time
from contextlib import suppress

from typing_extensions import override

from dented.content import sessions
from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.core.conditions.definitions import BuiltInPack
from dented.core.errors import Refusal
from dented.core.projections import player_view
from dented.core.store.store import Store
from dented.tui.faults import FaultLog
from dented.tui.toolkit.boxes import Frame
from dented.tui.toolkit.keys import step_for
from dented.tui.toolkit.page import Page
from dented.tui.watch.frame import draw_frame, draw_gone

_SECONDS_FOR_RESCUE = 1.0  # in which a dashboard would write a lost file again


class Watch(Page):
    """Follows a session as others write to it, or replace its file."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store: Store | None = None  # None while the file that replaced it cannot be opened
        self._path = store.path
        self._faults = FaultLog()
        self._scroll = 0  # rows down from where the lists would be to show whoever is acting
        self._is_view_stale = False
        self._next_look: float | None = None  # when to look for another file, once its own is lost
        self._view: player_view.View | None = self._adopt(store)

    def _adopt(self, store: Store) -> player_view.View:
        self._store = store
        store.world.built_in_pack = BuiltInPack(store.game.id, ReadOnlyLibrary(store.game))
        return _read_view(store)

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

    def _latest_view(self) -> player_view.View | None:
        store = self._store
        if store and store.catch_up():
            self._is_view_stale = True
        if store is None or store.is_lost:
            return self._view_after_loss()
        self._next_look = None
        self._path = store.path
        return _read_view(store) if self._is_view_stale or self._view is None else self._view

    def _view_after_loss(self) -> player_view.View | None:
        """Wait a moment for a rescue. Then show whatever session has the path, or None if there is none."""
        now = time.monotonic()
        if self._next_look is None:
            self._next_look = now + _SECONDS_FOR_RESCUE
        if now < self._next_look:
            return self._view
        self._next_look = now + _SECONDS_FOR_RESCUE
        if not self._path.is_file() or (self._store and self._store.has_left_actions):
            return None
        self.close()
        self._store = None
        with suppress(Refusal):
            return self._adopt(sessions.open_store(self._path, writable=False, offer=False))
        return None

    @override
    def tick(self) -> bool:
        try:
            view = self._latest_view()
        except Refusal:  # the GM's dashboard reports it; this page keeps what it has, and tries again
            return False
        except Exception as error:
            if not self._faults.has_seen(error):
                self._faults.record(error)
            return False
        self._is_view_stale = False
        if view is self._view or view == self._view:
            return False
        self._view = view
        self._scroll = 0
        return True

    @override
    def frame(self) -> Frame:
        return self._frame_at(self._scroll)

    def _frame_at(self, scroll: int) -> Frame:
        width, height = self.window.size
        return draw_frame(self._view, width, height, scroll) if self._view else draw_gone(width, height)

    @override
    def close(self) -> None:
        if self._store:
            self._store.close()


def _read_view(store: Store) -> player_view.View:
    with store.reading():
        store.catch_up()
        return player_view.view(store.game, store.world, store.log.public())
