"""Dice as they are written: `12`, `2d6+3`, `d8+1d4-1`, `2d20kh1`, `(2d6+4)*2`."""

import re
from math import comb

from msgspec import Struct

from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import whole
from dented.core.text import cited

_TERM = r"(?:[0-9]*d[0-9]+(?:k[hl][0-9]*)?|[0-9]+)"
_SUM = rf"{_TERM}(?:[+-]{_TERM})*"
PATTERN = re.compile(rf"(?:[0-9]+\*)?(?:\({_SUM}\)|{_SUM})(?:\*[0-9]+)?(?:/[0-9]+)?", re.IGNORECASE)
_PARTS = re.compile(r"(?:([0-9]+)\*)?([^*/]+)(?:\*([0-9]+))?(?:/([0-9]+))?")
_POOL = re.compile(r"([0-9]*)d([0-9]+)(?:k([hl])([0-9]*)|(!))?")
_EXPLODING = re.compile(r"(d[0-9]+)!(?![0-9k])")
_MOST_TO_KEEP_FROM = 20
_PRINTED_SIGNS = str.maketrans("–—−×÷", "---*/")


class Pool(Struct, frozen=True):
    """Some dice of one size, which are added or, with a `sign` of -1, subtracted."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0  # only this many of the highest count, or if negative, of the lowest
    explodes: bool = False  # each highest face adds a die; only `roll` takes such dice

    def __str__(self) -> str:
        suffix = "!" if self.explodes else keep_suffix(self.keep)
        return f"{self.sign * self.number:+}d{self.sides}{suffix}"

    @property
    def mean(self) -> float:
        if not self.keep:
            return self.sign * self.number * (self.sides + 1) / 2
        kept = abs(self.keep)
        of_highest = 0.0
        for face in range(self.sides):  # each kept die counts once for every face that it reaches
            chance = (self.sides - face) / self.sides
            for reach in range(self.number + 1):
                ways = comb(self.number, reach)
                of_highest += min(kept, reach) * ways * chance**reach * (1 - chance) ** (self.number - reach)
        return self.sign * (of_highest if self.keep > 0 else kept * (self.sides + 1) - of_highest)


def keep_suffix(keep: int) -> str:
    """Write which dice of a pool count, as in `kh1`."""
    if not keep:
        return ""
    return f"kh{keep}" if keep > 0 else f"kl{-keep}"


class Dice(Struct, frozen=True):
    """A sum of dice and a flat number, which may then be multiplied and divided."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0
    times: int = 1
    divisor: int = 1

    def __str__(self) -> str:
        if not self.is_scaled:
            return self._sum()
        times = f"*{self.times}" if self.times != 1 else ""
        divisor = f"/{self.divisor}" if self.divisor != 1 else ""
        return f"({self._sum()}){times}{divisor}"

    def _sum(self) -> str:
        if not self.pools:
            return str(self.flat)
        pools = "".join(map(str, self.pools))
        if self.pools[0].sign < 0:  # the notation cannot start with a minus
            return f"{self.flat}{pools}" if self.flat >= 0 else f"0{pools}{self.flat}"
        pools = pools.removeprefix("+")
        return f"{pools}{self.flat:+}" if self.flat else pools

    @property
    def is_scaled(self) -> bool:
        return self.times != 1 or self.divisor != 1

    @property
    def number(self) -> int:
        """How many dice there are."""
        return sum(pool.number for pool in self.pools)

    @property
    def mean(self) -> float:
        return (self.flat + sum(pool.mean for pool in self.pools)) * self.times / self.divisor

    def scaled(self, times: int = 1, divisor: int = 1) -> "Dice":
        """Multiply and divide the whole. With no dice, that is worked out at once."""
        if not self.pools:
            return Dice((), whole(self.flat * times // divisor, -limits.NUMBER))
        return Dice(self.pools, self.flat, _factor(self.times * times), _factor(self.divisor * divisor))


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


def _factor(raw: object) -> int:
    return _within_limit(str(raw), 1, limits.DICE, "multiplying and dividing")


def plain_signs(text: str) -> str:
    """Replace the dashes and other signs of print with those of the keyboard."""
    return text.translate(_PRINTED_SIGNS)


def parse(text: str, *, may_explode: bool = False) -> Dice:
    """Read a number or dice. If they `may_explode`, `2d6!` does."""
    plain = plain_signs(text).lower()
    parts = _PARTS.fullmatch(plain)
    if not (parts and PATTERN.fullmatch(_EXPLODING.sub(r"\1", plain) if may_explode else plain)):
        raise Refusal(f"{cited(text)} is not a number or dice. Write it as 12 or 2d6+3.", word=text)
    times_before, written_sum, times_after, divisor = parts.groups()
    terms = re.findall(r"([+-]?)([^+-]+)", written_sum.strip("()"))
    if written_sum != plain and len(terms) > 1 and not written_sum.startswith("("):
        raise Refusal(f"{cited(text)} is unclear. Put the sum in brackets, as in (2d6+4)*2.", word=text)
    pools = []
    flat = 0
    for mark, term in terms:
        sign = -1 if mark == "-" else 1
        if pool := _POOL.fullmatch(term):
            pools.append(_pool(pool, sign))
        else:
            flat += sign * _within_limit(term, 0, limits.NUMBER, "damage")
    dice = Dice(tuple(pools), whole(flat, -limits.NUMBER))
    check_count(dice.number)
    if written_sum == plain:
        return dice
    return dice.scaled(_factor(times_before or 1) * _factor(times_after or 1), _factor(divisor or 1))


def _pool(written: re.Match[str], sign: int) -> Pool:
    number, sides, end, kept, explodes = written.groups()
    count = _within_limit(number or "1", 1, limits.DICE, "dice or sides")
    keep = 0
    if end:
        _within_limit(str(count), 1, _MOST_TO_KEEP_FROM, "dice to keep from")
        keep = _within_limit(kept or "1", 1, count, "dice to keep")
    faces = _within_limit(sides, 1, limits.SIDES, "dice or sides")
    if explodes and faces == 1:
        raise Refusal("A die with one side would explode for ever. Leave out the '!'.")
    return Pool(count, faces, sign, -keep if end == "l" else keep, bool(explodes))
