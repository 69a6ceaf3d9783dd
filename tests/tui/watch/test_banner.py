"""The large letters of the players' view."""

from dented.tui.watch import banner


def test_large_letters_give_way_to_plain_ones():
    assert banner.large("Zoë", 80) == banner.large("ZOE", 80) != []
    assert len(banner.large("Zoe", 80)[0]) == 2 * len(banner.large("Zoe", 15)[0])
    assert banner.large("鉄", 80) == banner.large("Zoe", 5) == []
