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


@pytest.mark.parametrize(
    "sequence",
    [
        "\x1b[99~",
        "\x1b[?1;2c",
        "\x1bOX",
        "\x1bO5z",
        "\x1b]11;rgb:00/00/00\x07",
        "\x1b]4;1;unq\x1b\\",
        "\x1bP>|name\x1b\\",
    ],
)
def test_an_unknown_sequence_gives_no_key(sequence):
    for size in (1, 100):
        decoder = KeyDecoder()
        data = f"{sequence}u".encode()
        found = [event for at in range(0, len(data), size) for event in decoder.feed(data[at : at + size])]
        assert [event.key for event in found] == ["u"]
