"""Tests how names are split for matching."""

import pytest

from dented.core.text import word_starts


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("Door", ()),
        ("Old Wood-Door", ("wooddoor", "door")),
        ("Old Wood Door 12", ("wooddoor12", "door12", "12")),
        ("Door 3", ("3",)),
        ("Door - 3", ("3",)),
        ("- 3", ()),
        ("3", ()),
    ],
)
def test_a_name_can_be_matched_from_each_later_word(name, starts):
    assert word_starts(name) == starts
