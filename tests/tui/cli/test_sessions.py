"""`dented sessions`, through the installed command."""

from tests.support.cli import start_session
from tests.support.playing import dented


def test_sessions_lists_each_with_its_game():
    start_session("hit door 3")
    assert dented("sessions").stdout.split()[::3] == ["friday", "pf2e"]
