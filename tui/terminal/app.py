"""The Textual app. Keys never go to a focused widget or a binding: they go to the page, in order."""

import asyncio
import gc
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import get_args

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.screen import Screen
from typing_extensions import override

from dented.core.platform_calls import IS_WINDOWS
from dented.tui.settings import Settings
from dented.tui.terminal.key_decoder import STATUS_QUERY
from dented.tui.terminal.palette import Palette
from dented.tui.terminal.panel import Panel
from dented.tui.toolkit.boxes import NOWHERE, Area, Drawing, PanelName
from dented.tui.toolkit.page import Page

_TICK_SECONDS = 0.06
_SECONDS_TO_EXIT = 2
_NEW_OBJECTS_TO_COLLECT = 5_000
_QUICK_COLLECTIONS = 5  # between full ones, which take ten times as long
_HIDDEN = Drawing(NOWHERE, ())


def _driver_class() -> type[Driver] | None:
    """Give Dented's own driver, or on Windows None, which stands for Textual's."""
    if IS_WINDOWS:
        return None
    from dented.tui.terminal.driver import ResilientDriver

    return ResilientDriver


class _BareScreen(Screen[None], inherit_css=False):
    """A screen without Textual's styles, which take time to parse and which no panel uses."""

    DEFAULT_CSS = "_BareScreen { overflow: hidden hidden; background: ansi_default; }"


class DentedApp(App[None], inherit_css=False):
    """Shows one page at a time, in a fixed set of panels."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, page: Page, settings: Settings) -> None:
        super().__init__(driver_class=_driver_class(), ansi_color=True)
        self._disable_tooltips = self._disable_notifications = True  # their widgets would slow the start
        self.page = page
        self._palette = Palette(settings, self.console.color_system)
        self._panels: dict[PanelName, Panel] = {}
        self._is_paint_due = False
        self._awaiting_answers: deque[Callable[[], None]] = deque()
        self._has_answered = False  # some terminals never do

    @override
    def get_default_screen(self) -> Screen[None]:
        return _BareScreen(id="_default")

    @override
    def compose(self) -> ComposeResult:
        self._panels = {name: Panel(self._palette) for name in get_args(PanelName)}
        self._edge = Panel(self._palette)
        self._event_loop = asyncio.get_running_loop()
        self._adopt_page(self.page, (self.size.width, self.size.height))
        self._paint()
        yield from self._panels.values()
        yield self._edge

    @property
    def _has_own_driver(self) -> bool:
        return not (self.is_headless or IS_WINDOWS)

    # Textual finds the next three by the names of its events, so they override nothing.

    def on_load(self) -> None:
        """Handle the signals to stop, before the terminal is taken over, so that none leaves it so."""
        if self._has_own_driver:
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._terminate, number)

    def on_ready(self) -> None:
        """Start the page's ticks, and exempt all that start-up made from garbage collection."""
        gc.freeze()
        gc.set_threshold(10 * _NEW_OBJECTS_TO_COLLECT, 20, 100)  # so that a tick comes first
        self._ask_status(lambda: None)
        self._event_loop.call_later(_TICK_SECONDS, self._tick)

    def on_status_answer(self) -> None:
        """Tell whoever asked that a frame has been seen. The answer comes in order with the user's keys."""
        self._has_answered = True
        if self._awaiting_answers:
            self._awaiting_answers.popleft()()

    def _ask_status(self, seen: Callable[[], None]) -> None:
        if self._driver and self._has_own_driver:  # any other would read the answer as keys
            self._awaiting_answers.append(seen)
            self._driver.write(STATUS_QUERY)

    def _when_seen(self, seen: Callable[[], None]) -> None:
        """Ask the terminal once this frame is sent. One that has never answered is taken to have drawn it."""
        if self._has_answered:
            self.call_after_refresh(self._ask_status, seen)
        else:
            seen()

    @override
    async def on_event(self, event: events.Event) -> None:
        """Give input straight to the page, drop changes of focus, and leave the rest to Textual."""
        if isinstance(event, events.InputEvent | events.Paste):
            if not self.page.window.should_close:
                self._surviving_faults(partial(self._handle_input, event))
            return
        if isinstance(event, events.AppFocus | events.AppBlur):
            return
        if isinstance(event, events.Resize):
            self.page.window.size = (event.size.width, event.size.height)
            self._paint_soon()
        await super().on_event(event)

    @override
    def _fatal_error(self) -> None:
        """Print a plain traceback. Textual's has every local variable, which would show players secrets."""
        from rich.text import Text

        self._exit_renderables.append(Text("".join(traceback.format_exception(self._exception))))
        self._close_messages_no_wait()

    @override
    def _set_pointer_shape(self, shape: str) -> None:
        """Send nothing: the pointer never changes, and a terminal without that code may print it."""

    def _terminate(self, signal_number: int) -> None:
        status = 128 + signal_number
        # Restoring the terminal can block for ever on a stalled link.
        deadline = threading.Timer(_SECONDS_TO_EXIT, os._exit, [status])
        deadline.daemon = True
        deadline.start()
        self.exit(return_code=status)

    def _adopt_page(self, page: Page, size: tuple[int, int]) -> None:
        self.page = page
        page.window.size = size
        page.window.request_paint = self._paint_from_any_thread
        page.window.when_seen = self._when_seen

    def _tick(self) -> None:
        if self.is_running:
            self._event_loop.call_later(_TICK_SECONDS, self._tick)
            if self.page.tick():
                self._paint_soon()
            self._collect_garbage()

    def _collect_garbage(self) -> None:
        """Collect between keys. Left to itself, Python does it during one, and doubles its time."""
        new_objects, _, quick_collections = gc.get_count()
        if new_objects > _NEW_OBJECTS_TO_COLLECT and not self._is_paint_due:
            gc.collect(generation=1 if quick_collections < _QUICK_COLLECTIONS else 2)

    def _handle_input(self, event: events.Event) -> None:
        page = self.page
        if isinstance(event, events.Key):
            page.press(event.character if event.character and event.is_printable else event.key)
        elif isinstance(event, events.Paste):
            page.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self._click(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseScrollUp):
            page.scroll("up")
        elif isinstance(event, events.MouseScrollDown):
            page.scroll("down")
        if page.successor:
            self._adopt_page(page.successor, page.window.size)
        if self.page.window.should_close:
            self.exit()
        self._paint_soon()

    def _click(self, x: int, y: int) -> None:
        for name, panel in self._panels.items():
            if panel.display and panel.region.contains(x, y):
                self.page.click(name, y - panel.region.y - 1)

    def _paint_from_any_thread(self) -> None:
        with suppress(RuntimeError):  # the app has ended
            self._event_loop.call_soon_threadsafe(self._paint_soon)

    def _paint_soon(self) -> None:
        """Paint after the keys that are already waiting, so that a burst is drawn once."""
        if not self._is_paint_due:
            self._is_paint_due = self.call_later(self._paint)

    def _paint(self) -> None:
        self._is_paint_due = False
        self._surviving_faults(self._show_frame)

    def _surviving_faults(self, work: Callable[[], None]) -> None:
        """Do some work. After an unexpected error, carry on if the page can recover from it."""
        try:
            work()
        except Exception as error:
            if not self.page.recover(error):
                raise
            self._show_frame()

    def _show_frame(self) -> None:
        frame = self.page.frame()
        edge, frame["right"] = _without_left_edge(frame.get("right", _HIDDEN))
        self._edge.show(edge)
        for name, panel in self._panels.items():
            panel.show(frame.get(name, _HIDDEN))


def _without_left_edge(drawing: Drawing) -> tuple[Drawing, Drawing]:
    """Split a box's left border from the rest of it.

    Textual sends a changed row from its widget's first cell. The detail changes with every move of the
    cursor, and its border would be a quarter of those bytes.
    """
    x, y, width, height = drawing.area
    if not width:
        return _HIDDEN, drawing
    edges = [((text[:1], role),) for (text, role), *_ in drawing.lines]
    rests = [((text[1:], role), *others) for (text, role), *others in drawing.lines]
    return Drawing(Area(x, y, 1, height), edges), Drawing(Area(x + 1, y, width - 1, height), rests)


def run(page: Page, settings: Settings) -> int:
    """Show a page until the user quits, and return the exit status."""
    # A thread at work on odds must hand the interpreter back at once when a key arrives.
    sys.setswitchinterval(0.0005)
    app = DentedApp(page, settings)
    try:
        app.run(mouse=settings.mouse)
    finally:
        app.page.close()
    return app.return_code or 0
