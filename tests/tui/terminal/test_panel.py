import pytest

from dented.tui.terminal.panel import changed_width

JOINED_CHILD = "\u200d\U0001f466"


def line(*texts):
    return tuple((text, "text") for text in texts)


@pytest.mark.parametrize(
    ("old", "new", "width"),
    [
        (line("40/40   ", "│"), line("25/40   ", "│"), 2),
        (line("Door", " 40"), line("Door", " 41"), 7),
        (line("門 a  "), line("扉 a  "), 2),
        (line("Door", "│"), line("Old Door", "│"), 9),
        ((("Door ", "text"), ("│", "border")), (("Door ", "bad"), ("│", "border")), 5),
        (line(f"Orc \U0001f468{JOINED_CHILD}  "), line(f"Orc \U0001f469{JOINED_CHILD}  "), 6),
    ],
)
def test_a_repaint_reaches_the_last_difference_and_no_further(old, new, width):
    assert changed_width(old, new) == width
    assert changed_width(new, old) == width
