"""Fixtures for tests that run the real program in a real pty."""

from contextlib import ExitStack

import pytest

from tests.support.disks import DOOR, saved
from tests.support.pty import Pty


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("COLORFGBG", "COLUMNS", "LINES", "TMUX"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def start():
    """Runs `dented` in a pty until the test ends."""
    with ExitStack() as stack:
        yield lambda *words, **options: stack.enter_context(Pty(*words, **options))


@pytest.fixture
def friday():
    """A saved session with one door."""
    return saved("friday", DOOR)


@pytest.fixture
def play(start, friday):
    return lambda *words, **options: start("play", "friday", *words, **options).shows("Door", "? help")
