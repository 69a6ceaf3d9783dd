"""The GM's page: it passes input to the mode that has the keyboard, and puts each frame together."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec import Struct
from typing_extensions import override

from dented.core.errors import Refusal
from dented.core.store.store import Store
from dented.core.text import clean
from dented.tui.dashboard.list_panel import ListPanel
from dented.tui.dashboard.modes.browse import Browse
from dented.tui.dashboard.modes.mode import Mode, ModeContext
from dented.tui.dashboard.panels import Panels
from dented.tui.dashboard.state import DashboardState, Notice
from dented.tui.rescue_notice import rescue_notice
from dented.tui.settings import Settings
from dented.tui.toolkit.boxes import Area, Drawing, Frame, PanelName, boxed, key_hints
from dented.tui.toolkit.keys import CANCEL, ESCAPE_OR_ALT, UNESCAPE
from dented.tui.toolkit.page import Page
from dented.tui.toolkit.text import paragraph

if TYPE_CHECKING:
    from dented.tui.dashboard.maintenance import BackUp
    from dented.tui.dashboard.periodic_work import PeriodicWork


class _BeforeCancel(Struct, frozen=True):
    """What an Escape threw away, in case it turns out to be the first byte of another key."""

    mode: Mode
    marks: dict[int, str]
    selected_id: int | None


class Dashboard(Page):
    """Shows one session, and lets the GM play it."""

    def __init__(self, store: Store, name: str, settings: Settings, back_up: "BackUp | None" = None) -> None:
        super().__init__()
        self.state = DashboardState(store, name, settings, self.window)
        self.context = ModeContext(self.state, Browse)
        self._panels = Panels(self.state)
        self._list = ListPanel(self.state)
        self._back_up = back_up
        self._before_cancel: _BeforeCancel | None = None

    # Input

    @override
    def press(self, key: str) -> None:
        self.state.odds.pause_for_key()
        if key == UNESCAPE:
            self._undo_cancel()
            return
        if key.startswith(ESCAPE_OR_ALT):
            key = key.removeprefix(ESCAPE_OR_ALT)
            if self.context.mode.is_typing():
                key = f"alt+{key}"
            else:
                self.press("escape")
        self._before_cancel = None
        if self.context.is_browsing and key != "enter":
            self.state.notice = Notice()
            self.state.odds.clear()
        if key in CANCEL:
            self._cancel()
        else:
            with self._showing_refusals():
                self.context.mode.press(key)

    @override
    def paste(self, text: str) -> None:
        with self._showing_refusals():
            self.context.mode.paste(text)

    @override
    def click(self, panel: PanelName, row: int) -> None:
        with self._showing_refusals():
            self.context.mode.click(panel, row)

    @override
    def scroll(self, key: str) -> None:
        with self._showing_refusals():
            self.context.mode.scroll(key)

    def _cancel(self) -> None:
        objects = self.state.objects
        self._before_cancel = _BeforeCancel(self.context.mode, objects.marks, objects.selected_id)
        self.state.odds.clear()
        self.context.mode.cancel()

    def _undo_cancel(self) -> None:
        if self._before_cancel:
            self.context.mode = self._before_cancel.mode
            self.state.objects.set_marks(self._before_cancel.marks)
            self.state.objects.select(self._before_cancel.selected_id or 0)
        self._before_cancel = None

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        """Turn a refusal that the mode does not handle into a notice, and close the mode."""
        try:
            yield
        except Refusal as refusal:
            self.context.close_mode()
            self.state.notice = Notice(clean(str(refusal), lines=True), "bad")

    @override
    def recover(self, error: Exception) -> bool:
        """Record the fault, and drop the mode that met it."""
        self.state.faults.report(error)
        self.context.mode = self.context.browse_mode
        return True

    # Between keys

    @cached_property
    def _periodic_work(self) -> "PeriodicWork":
        """The work of each tick, which the first frame does without."""
        from dented.tui.dashboard.periodic_work import PeriodicWork

        return PeriodicWork(self.context, self._back_up)

    @override
    def tick(self) -> bool:
        return self._periodic_work.tick()

    @override
    def close(self) -> None:
        self._periodic_work.finish()
        store = self.state.session.store
        store.close()
        if rescue := store.take_rescue():
            print(rescue_notice(rescue), file=sys.stderr)

    # Drawing

    @override
    def frame(self) -> Frame:
        writes = self.state.session.external_writes
        if writes != self.state.seen_writes:
            self.window.when_seen(partial(setattr, self.state, "seen_writes", writes))
        if self.context.is_browsing:
            self._announce_fault()
        try:
            return self._usual_frame()
        except Refusal as refusal:  # the log cannot be read
            return self._trouble_frame(refusal)

    def _announce_fault(self) -> None:
        """Make any untold fault the notice. It is done here so that no key can clear it before it is seen."""
        state = self.state
        if text := state.faults.take_notice(state.layout().prompt):
            state.odds.clear()  # they would be shown in its place
            state.notice = Notice(text, "bad")

    def _usual_frame(self) -> Frame:
        mode = self.context.mode
        layout = self.state.layout(mode.bottom_rows(), self._list.extra_rows())
        prompt = mode.prompt(layout.prompt.width, layout.prompt.height)
        frame = mode.panels(layout)
        mode_fills_page = "left" in frame and frame["left"].area == layout.page
        if not mode_fills_page:
            if "left" not in frame:
                frame["left"] = self._list.draw(layout.left)
            if "right" not in frame:
                frame["right"] = self._panels.detail(layout.right)
            if "bottom" not in frame:
                frame["bottom"] = self._panels.log(layout.bottom)
        frame["header"] = self._panels.header(layout.header)
        frame["prompt"] = Drawing(layout.prompt, prompt)
        frame["footer"] = self._footer(layout.footer)
        return frame

    def _trouble_frame(self, refusal: Refusal) -> Frame:
        layout = self.state.layout()
        reason = paragraph(clean(str(refusal)), layout.page.inner_width, "bad")
        return {"left": boxed(layout.page, "Trouble", reason), "footer": self._footer(layout.footer)}

    def _footer(self, area: Area) -> Drawing:
        return Drawing(area, [key_hints(self.context.mode.hints(), area.width)])
