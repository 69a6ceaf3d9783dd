"""Dice as they are written: `12`, `2d6+3`, `d8+1d4-1`."""

import re

from msgspec import Struct

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import whole
from dented.core.text import cited

_TERM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
PATTERN = re.compile(rf"{_TERM}(?:[+-]{_TERM})*", re.IGNORECASE)


class Pool(Struct, frozen=True):
    number: int
    sides: int
    sign: int = 1


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'+' if pool.sign > 0 else '-'}{pool.number}d{pool.sides}" for pool in self.pools)
        if text.startswith("-"):
            return f"{max(self.flat, 0)}{text}{self.flat if self.flat < 0 else ''}"
        return (text + (f"{self.flat:+}" if self.flat or not text else "")).lstrip("+")

    @property
    def number(self) -> int:
        return sum(pool.number for pool in self.pools)

    @property
    def mean(self) -> float:
        return self.flat + sum(pool.sign * pool.number * (pool.sides + 1) / 2 for pool in self.pools)


def check_count(number: int) -> None:
    if number > limits.DICE:
        raise Refusal(f"That is {number:,} dice. A roll can have at most {limits.DICE:,}.")


def parse(text: str) -> Dice:
    if not PATTERN.fullmatch(text):
        raise Refusal(f"{cited(text)} is not a number or dice. Write it as 12 or 2d6+3.")
    pools, flat = [], 0
    for mark, term in re.findall(r"([+-]?)([^+-]+)", text.lower()):
        sign = -1 if mark == "-" else 1
        number, d, sides = term.partition("d")
        try:
            if d:
                pools.append(Pool(whole(number or 1, 1, limits.DICE), whole(sides, 1, limits.SIDES), sign))
            else:
                flat += sign * whole(number)
        except Refusal as refusal:
            what = "dice or sides" if d else "damage"
            raise Refusal(f"{refusal} That is the limit on {what}.") from None
    dice = Dice(tuple(pools), whole(flat, -limits.NUMBER))
    check_count(dice.number)
    return dice
