"""Faults that are survived in a real terminal."""

import sys

import pytest

from tests.support.pty import ENTER

pytestmark = pytest.mark.expects_fault


def with_fault_in(module, function):
    """Return the real command, with one function that fails."""
    program = (
        f"import sys, {module}; from dented.tui.cli.main import main;"
        f"{module}.{function} = lambda *_, **__: 1 / 0; sys.exit(main())"
    )
    return (sys.executable, "-c", program)


@pytest.mark.parametrize(
    ("module", "function", "keys"),
    [
        ("dented.tui.dashboard.modes.jump", "Jump.press", "/d"),
        ("dented.tui.dashboard.modes.jump", "Jump.prompt", "/"),
        ("dented.core.session", "Session.refresh", ""),
        ("dented.core.dice.odds", "solve", f"o2d6{ENTER}"),
        ("dented.content.catalogue.library", "Library.faults", ""),
    ],
    ids=["key", "frame", "tick", "odds", "maintenance"],
)
def test_the_dashboard_names_the_file_and_plays_on(start, friday, home, module, function, keys):
    gm = start("play", "friday", command=with_fault_in(module, function), env={"HOME": str(home.parent)})
    gm.shows("Door").type(keys).shows("Dented has a fault", "~/home/faults/")
    (path,) = (home / "faults").iterdir()
    gm.shows(path.name).type(f"12{ENTER}").shows("9000 → 8988")
    assert gm.type("q").exit_status() == 0
    assert "ZeroDivisionError" in path.read_text(encoding="utf-8")
    assert b"Traceback" not in gm.raw


def test_the_players_view_records_a_fault_in_its_tick_and_shows_nothing_of_it(start, play, home):
    program = (
        "import sys; from dented.core.projections import player_view; from dented.tui.cli.main import main\n"
        "view = player_view.view\n"
        "player_view.view = lambda game, world, log: view(game, world, log) if world[1].hp == 9000 else 1 / 0\n"
        "sys.exit(main())"
    )
    gm = play()
    player = start("watch", "friday", command=(sys.executable, "-c", program)).shows("Door")
    gm.type(f"12{ENTER}").until(lambda: list(home.glob("faults/*.txt")))
    assert player.type("q").exit_status() == 0
    assert b"ZeroDivisionError" not in player.raw
