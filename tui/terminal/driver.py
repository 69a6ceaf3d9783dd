"""Textual's driver, changed to suit slow links and terminals that vanish."""

import os
import select
from contextlib import suppress

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from typing_extensions import override

from dented.tui.terminal.key_decoder import KeyDecoder
from dented.tui.terminal.sgr_diff import shortened

_PAUSE_SECONDS = 0.05  # after this long with no more bytes, a lone Escape is a key
_HUNG_UP = 129  # the exit status that SIGHUP would give


class ResilientDriver(LinuxDriver):
    """Survives bad bytes, exits when the terminal has gone, and sends no more than it must."""

    @override
    def run_input_thread(self) -> None:
        decoder = KeyDecoder()
        while not self.exit_event.is_set():
            readable, _, _ = select.select([self.fileno], [], [], _PAUSE_SECONDS)
            messages = decoder.feed(self._read_or_exit()) if readable else decoder.pause()
            for message in messages:
                self.process_message(message)

    @override
    def send_message(self, message: Message) -> None:
        """Post a message without the task that Textual starts for each."""
        self._loop.call_soon_threadsafe(self._app.post_message, message)

    @override
    def write(self, data: str) -> None:
        super().write(shortened(data))

    def _read_or_exit(self) -> bytes:
        with suppress(OSError):
            if data := os.read(self.fileno, 1 << 16):
                return data
        # The terminal is gone. Everything is already saved, and there is no screen left to restore.
        os._exit(_HUNG_UP)

    @override
    def _get_terminal_size(self) -> tuple[int, int]:
        """Ask the terminal itself, since an exported COLUMNS or LINES never follows a resize."""
        try:
            width, height = os.get_terminal_size(self.fileno)
        except OSError:
            width = height = 0
        return width or 80, height or 24

    @override
    def _enable_mouse_support(self) -> None:
        """Ask for clicks and the wheel only, since reports of every movement would flood a slow link."""
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1006h")

    @override
    def _query_in_band_window_resize(self) -> None:
        """Send no query: SIGWINCH serves everywhere, and keeps mouse reports in cells."""
