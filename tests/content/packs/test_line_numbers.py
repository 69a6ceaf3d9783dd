"""The lines that problems are reported on."""

import pytest

from dented.content.packs.validator import check_pack

SINGLE = "'" * 3
DOUBLE = '"' * 3


@pytest.mark.parametrize(
    "lines",
    [
        f"# Long notes go in {DOUBLE}\n\n",
        f'note = "Marked {SINGLE}"\n\n',
        f"note = {DOUBLE}# 1\n[items.sled]\n{DOUBLE}",
        f"note = {SINGLE}\n[items.sled]\n'Old'{SINGLE}",
    ],
)
def test_only_real_triple_quotes_hide_lines(write, lines):
    (problem,) = check_pack(write(f'[items.cart]\nhp = 1\n{lines}\n[items.sled]\nhp = "x"')).problems
    assert problem.line == 10
