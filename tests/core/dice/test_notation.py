from itertools import product

import pytest

from dented.core.dice import notation, odds


@pytest.mark.parametrize("text", ["12", "2d6+3", "0-1d4-2", "(2d6+4)*2", "(1d6)*2/3", "4d6kh3+1", "2d20kl1"])
def test_dice_are_written_as_they_are_read(text):
    assert str(notation.parse(text)) == text


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("3d4kh2", lambda faces: sum(sorted(faces)[1:])),
        ("3d4kl1+2", lambda faces: min(faces) + 2),
        ("(3d4-1)*2", lambda faces: 2 * (sum(faces) - 1)),
    ],
)
def test_the_mean_and_the_odds_agree_with_every_roll(text, total):
    dice = notation.parse(text)
    totals = [total(faces) for faces in product(range(1, 5), repeat=3)]
    assert dice.mean == pytest.approx(sum(totals) / 64)
    chances = {value: chance for (value,), chance in odds.totals([dice], odds.Budget())}
    assert chances == pytest.approx({value: totals.count(value) / 64 for value in totals})
