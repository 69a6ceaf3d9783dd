"""The real program in a real pty. Tests wait for what they expect, never for a length of time."""

import fcntl
import os
import select
import signal
import struct
import termios
import time

from benchmarks.terminal import Terminal
from tests.support.playing import DENTED

UP, DOWN, ESCAPE, ENTER, BACKSPACE, CTRL_C = "\x1b[A", "\x1b[B", "\x1b", "\r", "\x7f", "\x03"
PATIENCE = 60


class Pty(Terminal):
    def __init__(self, *words, size=(80, 24), env=None, command=(DENTED,)):
        super().__init__([*command, *map(str, words)], env or {}, size)

    def pump(self, seconds=0.02):
        """Take in whatever has been drawn."""
        for _, data in self._read(seconds, 1):
            self.stream.feed(data)

    def until(self, check, what="the expected screen"):
        deadline = time.monotonic() + PATIENCE
        while not check():
            assert time.monotonic() < deadline, f"Never saw {what}:\n{self.text}\n{self.raw[-600:]!r}"
            self.pump()
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts), texts)

    def lacks(self, text):
        return self.until(lambda: text not in self.text, f"the last of {text!r}")

    def settled(self):
        """How many bytes have been drawn, once the drawing pauses."""
        drawn = -1
        while drawn != len(self.raw):
            drawn = len(self.raw)
            self.pump(0.3)
        return drawn

    def type(self, keys):
        """All in one write, as far as the pty's buffer allows."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            if select.select([], [self.master], [], 0.02)[1]:
                data = data[os.write(self.master, data[:2048]) :]
            if data:
                self.pump(0)
        return self

    def resize(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)
        return self

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None, "it exit")
        self.pump()
        return self.process.returncode
