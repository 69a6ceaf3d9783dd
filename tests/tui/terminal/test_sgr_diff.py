"""Shortening the style codes that Textual writes."""

import pyte
from hypothesis import given
from hypothesis import strategies as st

from dented.tui.terminal.sgr_diff import shortened

STYLE = st.tuples(
    st.sets(st.sampled_from("13479")).map(sorted),
    st.sampled_from([[], ["31"], ["96"], ["38;5;1"], ["38;5;247"], ["38;2;1;7;9"]]),
    st.sampled_from([[], ["44"], ["101"], ["48;5;234"], ["48;2;0;0;0"]]),
).map(lambda parts: ";".join(code for part in parts for code in part))
RUN = st.tuples(
    st.sampled_from(["", "", "\n\x1b[3;5H", "\x1b[1;1H"]), STYLE, st.sampled_from(["a", " ", "0m"])
)


def picture(data):
    screen = pyte.Screen(80, 8)
    pyte.Stream(screen).feed(data + "end")
    return [[screen.buffer[y][x] for x in range(80)] for y in range(8)]


@given(st.lists(RUN, max_size=20))
def test_the_picture_is_the_same(runs):
    data = "".join(move + (f"\x1b[{style}m{text}\x1b[0m" if style else text) for move, style, text in runs)
    assert picture(shortened(data)) == picture(data)


def test_only_the_difference_is_sent():
    data = "\x1b[1;38;5;9;48;5;234ma\x1b[0m\n\x1b[2;1H\x1b[2;38;5;9;48;5;234mb\x1b[0m\x1b[?25l"
    assert shortened(data) == "\x1b[1;38;5;9;48;5;234ma\x1b[2;1H\x1b[22;2mb\x1b[0m\x1b[?25l"
