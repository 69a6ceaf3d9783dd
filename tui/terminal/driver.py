"""Textual's driver, with an input loop that survives bad bytes and notices a dead terminal."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

from dented.tui.terminal.key_decoder import Decoder
from dented.tui.terminal.sgr_diff import shortened

_PAUSE = 0.05
HUNG_UP = 129  # as if by SIGHUP


class Driver(LinuxDriver):
    def run_input_thread(self) -> None:
        decoder = Decoder()
        while not self.exit_event.is_set():
            ready = select.select([self.fileno], [], [], _PAUSE)[0]
            for message in decoder.feed(self._read()) if ready else decoder.pause():
                self.process_message(message)

    def write(self, data: str) -> None:
        super().write(shortened(data))

    def _read(self) -> bytes:
        try:
            if data := os.read(self.fileno, 1 << 16):
                return data
        except OSError:
            pass
        # The terminal is gone. Everything is already saved, and there is no screen left to restore.
        os._exit(HUNG_UP)

    def _get_terminal_size(self) -> tuple[int, int]:
        """From the terminal itself: an exported COLUMNS or LINES never follows a resize."""
        try:
            width, height = os.get_terminal_size(self.fileno)
        except OSError:
            width = height = 0
        return width or 80, height or 24

    def _enable_mouse_support(self) -> None:
        """Clicks and the wheel only: reports of every movement would flood a slow link."""
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1006h")

    def _query_in_band_window_resize(self) -> None:
        """SIGWINCH serves everywhere, and keeps mouse reports in cells."""
