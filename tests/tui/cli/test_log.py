"""`dented log`, through the installed command."""

from tests.support.cli import start_session
from tests.support.playing import dented


def test_the_log_marks_what_was_undone_and_keeps_names_as_text():
    start_session('add wood as "<b>*Star*</b> [x](y)"', "hit door 15", "undo")
    assert "(undone) Door: 15 - 10 Hardness" in dented("log", "friday").stdout
    markdown = dented("log", "friday", "--markdown").stdout
    assert r"\<b\>\*Star\*\</b\> \[x\](y)" in markdown
    assert "~~Door: 15 - 10 Hardness = 5. 40 → 35 HP.~~ (undone)" in markdown
