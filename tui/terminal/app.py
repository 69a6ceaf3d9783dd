"""The Textual app. Keys never go to a focused widget or a binding: they go to the screen, in order."""

import asyncio
import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App, ComposeResult

from dented.tui.settings import Settings
from dented.tui.terminal.driver import Driver
from dented.tui.terminal.palette import Theme
from dented.tui.terminal.panel import Panel
from dented.tui.toolkit.page import PANELS, Screen
from dented.tui.toolkit.text import Area

_TICK = 0.06
_NOWHERE = (Area(0, 0, 0, 0), ())


class DentedApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden hidden; }"

    def __init__(self, view: Screen, settings: Settings) -> None:
        super().__init__(driver_class=Driver, ansi_color=True)
        self.view = view
        self._theme_in_use = Theme(settings, self.console.color_system)
        self._panels: dict[str, Panel] = {}
        self._paint_is_due = False

    def compose(self) -> ComposeResult:
        self._panels = {name: Panel(self._theme_in_use) for name in PANELS}
        self._events = asyncio.get_running_loop()
        self._adopt(self.view, (self.size.width, self.size.height))
        self._paint()
        yield from self._panels.values()

    def on_load(self) -> None:
        """This comes before the terminal is taken over, so no signal can leave it that way."""
        if not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._terminate, number)

    def on_ready(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        self._events.call_later(_TICK, self._tick)

    def _terminate(self, number: int) -> None:
        # Restoring the terminal can block for ever on a stalled link.
        deadline = threading.Timer(2, os._exit, [128 + number])
        deadline.daemon = True
        deadline.start()
        self.exit(return_code=128 + number)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local variable, which on a player's screen holds secrets."""
        from rich.text import Text

        self._exit_renderables.append(Text("".join(traceback.format_exception(self._exception))))
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """Nothing here changes the pointer, and a terminal without that code may print it."""

    def _adopt(self, view: Screen, size: tuple[int, int]) -> None:
        self.view, view.size, view.wake = view, size, self._wake

    def _wake(self) -> None:
        with suppress(RuntimeError):  # the app has ended
            self._events.call_soon_threadsafe(self._paint_soon)

    def _tick(self) -> None:
        if self.is_running:
            self._events.call_later(_TICK, self._tick)
            if self.view.tick():
                self._paint_soon()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            if not self.view.done:
                self._despite_faults(partial(self._input, event))
        elif not isinstance(event, events.AppFocus | events.AppBlur):
            if isinstance(event, events.Resize):
                self.view.size = (event.size.width, event.size.height)
                self._paint_soon()
            await super().on_event(event)

    def _input(self, event: events.Event) -> None:
        view = self.view
        if isinstance(event, events.Key):
            view.press(event.character if event.character and event.is_printable else event.key)
        elif isinstance(event, events.Paste):
            view.paste(event.text)
        elif isinstance(event, events.MouseDown):
            for name, panel in self._panels.items():
                if panel.display and panel.region.contains(event.screen_x, event.screen_y):
                    view.click(name, event.screen_y - panel.region.y - 1)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            view.scroll("up" if isinstance(event, events.MouseScrollUp) else "down")
        if view.successor:
            self._adopt(view.successor, view.size)
        if self.view.done:
            self.exit()
        self._paint_soon()

    def _paint_soon(self) -> None:
        """After the keys that are already waiting, so that a burst is drawn once."""
        if not self._paint_is_due:
            self._paint_is_due = self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_is_due = False
        self._despite_faults(self._show)

    def _despite_faults(self, work: Callable[[], None]) -> None:
        """A fault of Dented's own should cost the GM a line, not the screen."""
        try:
            work()
        except Exception as error:
            if not self.view.recover(error):
                raise
            self._show()

    def _show(self) -> None:
        frame = self.view.frame()
        for name, panel in self._panels.items():
            panel.show(*frame.get(name, _NOWHERE))


def run(view: Screen, settings: Settings) -> int:
    # A thread at work on odds must hand the interpreter back at once when a key arrives.
    sys.setswitchinterval(0.0005)
    app = DentedApp(view, settings)
    try:
        app.run(mouse=settings.mouse)
    finally:
        app.view.close()
    return app.return_code or 0
