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
    """Some dice of one size, which are added or, with a `sign` of -1, subtracted."""

    number: int
    sides: int
    sign: int = 1


class Dice(Struct, frozen=True):
    """A sum of dice and a flat number."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        if not self.pools:
            return str(self.flat)
        pools = "".join(f"{pool.sign * pool.number:+}d{pool.sides}" for pool in self.pools)
        if self.pools[0].sign < 0:  # the notation cannot start with a minus
            return f"{self.flat}{pools}" if self.flat >= 0 else f"0{pools}{self.flat}"
        pools = pools.removeprefix("+")
        return f"{pools}{self.flat:+}" if self.flat else pools

    @property
    def number(self) -> int:
        """How many dice there are."""
        return sum(pool.number for pool in self.pools)

    @property
    def mean(self) -> float:
        return self.flat + sum(pool.sign * pool.number * (pool.sides + 1) / 2 for pool in self.pools)


class Amount(Struct, frozen=True):
    """Damage of one type, not yet rolled. Untyped damage has an empty type."""

    dice: Dice
    type: str = ""


def check_count(number: int) -> None:
    """Refuse more dice than one roll may have."""
    if number > limits.DICE:
        raise Refusal(f"That is {number:,} dice. A roll can have at most {limits.DICE:,}.")


def _within_limit(digits: str, low: int, high: int, what: str) -> int:
    try:
        return whole(digits, low, high)
    except Refusal as refusal:
        raise refusal.advising(f"That is the limit on {what}.") from None


def parse(text: str) -> Dice:
    """Read a number or dice."""
    if not PATTERN.fullmatch(text):
        raise Refusal(f"{cited(text)} is not a number or dice. Write it as 12 or 2d6+3.", word=text)
    pools = []
    flat = 0
    for mark, term in re.findall(r"([+-]?)([^+-]+)", text.lower()):
        sign = -1 if mark == "-" else 1
        if "d" in term:
            number, sides = term.split("d")
            count = _within_limit(number or "1", 1, limits.DICE, "dice or sides")
            pools.append(Pool(count, _within_limit(sides, 1, limits.SIDES, "dice or sides"), sign))
        else:
            flat += sign * _within_limit(term, 0, limits.NUMBER, "damage")
    dice = Dice(tuple(pools), whole(flat, -limits.NUMBER))
    check_count(dice.number)
    return dice
