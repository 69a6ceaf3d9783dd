"""The real program in a real pty. Tests wait for what they expect, never for a length of time."""

import fcntl
import os
import select
import signal
import struct
import termios
import time
from contextlib import contextmanager

from benchmarks.terminal import Terminal
from tests.support import faults
from tests.support.playing import DENTED

UP = "\x1b[A"
DOWN = "\x1b[B"
ESCAPE = "\x1b"
ENTER = "\r"
BACKSPACE = "\x7f"
CTRL_C = "\x03"
PATIENCE = 60  # seconds


class Pty(Terminal):
    """Runs `dented`, or another command, with these words as its arguments."""

    def __init__(self, *words, size=(80, 24), env=None, command=(DENTED,)):
        super().__init__([*command, *map(str, words)], env or {}, size)

    def __exit__(self, *details):
        """End the program, and note any fault that it showed, since it may have had nowhere to write one."""
        if b"Dented has a fault" in self.raw:
            faults.SURVIVED.append(f"A fault was shown in a pty. Its last screen was:\n{self.text}")
        super().__exit__(*details)

    def answer_queries(self):
        """Reply to status queries from now on, as a real terminal does once it has drawn up to them."""
        self.screen.write_process_input = lambda reply: os.write(self.master, reply.encode())
        return self

    @contextmanager
    def frozen_after(self, text):
        """Wait until a text has been sent, but draw nothing and answer nothing until the block ends."""
        start = len(self.raw)
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.raw[start:]:
            assert time.monotonic() < deadline, f"{text!r} was never sent"
            self._read(0.05, 1)
        yield
        self.stream.feed(self.raw[start:])

    def pump(self, seconds=0.02):
        """Take in whatever has been drawn."""
        for _, data in self._read(seconds, 1):
            self.stream.feed(data)

    def until(self, check, what="the expected screen"):
        """Take in output until `check` passes."""
        deadline = time.monotonic() + PATIENCE
        while not check():
            assert time.monotonic() < deadline, f"Never saw {what}:\n{self.text}\n{self.raw[-600:]!r}"
            self.pump()
        return self

    def shows(self, *texts):
        """Wait until every text is on the screen."""
        return self.until(lambda: all(text in self.text for text in texts), texts)

    def lacks(self, text):
        """Wait until a text is not on the screen."""
        return self.until(lambda: text not in self.text, f"the last of {text!r}")

    def settled(self):
        """Wait for the drawing to pause, and return how many bytes have been drawn."""
        drawn = -1
        while drawn != len(self.raw):
            drawn = len(self.raw)
            self.pump(0.3)
        return drawn

    def type(self, keys):
        """Send keys in one write, as far as the pty's buffer allows."""
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            _, writable, _ = select.select([], [self.master], [], 0.02)
            if writable:
                written = os.write(self.master, data[:2048])
                data = data[written:]
            if data:
                self.pump(0)
        return self

    def resize(self, columns, rows):
        """Change the window's size, and tell the program."""
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.screen.resize(rows, columns)
        self.process.send_signal(signal.SIGWINCH)
        return self

    def exit_status(self):
        """Wait for the program to end, and return its status."""
        self.until(lambda: self.process.poll() is not None, "it exit")
        self.pump()
        return self.process.returncode
