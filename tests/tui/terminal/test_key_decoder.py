"""Turning a terminal's bytes into keys."""

from random import Random

import pytest
from textual import events

from dented.tui.terminal.key_decoder import KeyDecoder
from tests.support.keys import hurried, sent


@pytest.mark.parametrize("seed", range(20))
def test_bytes_give_the_same_keys_however_they_are_split(seed):
    keys = [*hurried(seed), "é", "鉄"]
    random = Random(seed)
    decoder = KeyDecoder()
    found = []
    data = sent(keys).encode()
    while data:
        size = random.choice([1, 1, 2, 3, 50])
        found += decoder.feed(data[:size])
        data = data[size:]
    assert all(isinstance(event, events.Key) for event in found)
    assert [event.character if event.is_printable else event.key for event in found] == keys
