"""Where results come from: called at the table, kept from an earlier try, asked for, or rolled."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from msgspec import Struct, field

from dented.core.dice.notation import Dice
from dented.core.errors import Refusal
from dented.core.text import listed

Asking = Literal["pc", "always", "never"]


class Throw(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A roll that a rule calls for."""

    why: str
    sides: int
    number: int = 1
    explodes: bool = False  # each highest face adds a die

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    def check(self, total: int) -> int:
        most = self.number * self.sides
        if total < self.number or (total > most and not self.explodes):
            span = f"{self.number} or more" if self.explodes else f"{self.number} to {most}"
            raise Refusal(f"{self} cannot roll {total}. Give {span}.")
        return total


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    throw: Throw
    total: int
    faces: tuple[int, ...] = ()  # empty if only the total was called

    def __str__(self) -> str:
        faces = ",".join(map(str, self.faces)) if 0 < len(self.faces) <= 12 else self.total
        return f"{self.throw} [{faces}]"


class NeedsRoll(Exception):
    """The command waits for a result from the table. Run it again with the answer."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class RollPolicy(Struct):
    """How one command gets the dice that nobody has called."""

    random: Random = field(default_factory=Random)
    ask: Asking = "never"
    answers: list[tuple[Throw, int | None]] = field(default_factory=list)  # None: roll it here
    extreme: Literal["low", "high"] | None = None  # previews take one end in place of a roll
    guessed: bool = False


class Roller:
    """Gives one command its dice, in order, and records them."""

    def __init__(self, luck: RollPolicy, called: Sequence[int] = (), kept: Sequence[Roll] = ()) -> None:
        self.luck = luck
        self.rolls: list[Roll] = []
        self._called = list(reversed(called))
        self._kept = list(kept)

    def roll(self, throw: Throw, *, by_pc: bool = False, opposing: bool = False) -> Roll:
        """`opposing` marks a defender's roll, whose high end is the attacker's low one."""
        kept = next((roll for roll in self._kept if roll.throw == throw), None)
        if kept:
            self._kept.remove(kept)
        if self._called:
            roll = self._thrown(throw, opposing, kept.faces if kept else ())
        else:
            roll = kept or self._answered(throw, by_pc) or self._thrown(throw, opposing)
        self.rolls.append(roll)
        return roll

    def total(self, dice: Dice, why: str, *, by_pc: bool = False) -> tuple[int, str]:
        """The total of some dice, and its sum in words."""
        total, text = dice.flat, ""
        for pool in dice.pools:
            roll = self.roll(Throw(why, pool.sides, pool.number), by_pc=by_pc, opposing=pool.sign < 0)
            total += pool.sign * roll.total
            text += f"{'+' if pool.sign > 0 else '-'}{roll}"
        return total, (text + (f"{dice.flat:+}" if dice.flat or not text else "")).lstrip("+")

    def finish(self) -> None:
        if self._called:
            used = listed([str(roll.throw) for roll in self.rolls], "and") or "no dice"
            spare = ",".join(map(str, reversed(self._called)))
            raise Refusal(f"Too many results: this rolls {used}, so {spare} is left over.")

    def _answered(self, throw: Throw, by_pc: bool) -> Roll | None:
        luck = self.luck
        if luck.ask == "never" or (luck.ask == "pc" and not by_pc):
            return None
        for index, (asked, total) in enumerate(luck.answers):
            if asked == throw:
                del luck.answers[index]
                return None if total is None else Roll(throw, throw.check(total))
        raise NeedsRoll(throw)

    def _thrown(self, throw: Throw, opposing: bool, earlier: Sequence[int] = ()) -> Roll:
        faces: list[int] = []
        left = throw.number
        while left:
            if self._called:
                face = Throw(throw.why, throw.sides).check(self._called.pop())
            elif len(faces) < len(earlier):
                face = earlier[len(faces)]
            elif self.luck.extreme:
                self.luck.guessed = True
                high = (self.luck.extreme == "high") != opposing and not (throw.explodes and len(faces) > 20)
                face = throw.sides if high else 1
            else:
                face = self.luck.random.randint(1, throw.sides)
            faces.append(face)
            left -= not (throw.explodes and face == throw.sides)
        return Roll(throw, sum(faces), tuple(faces))
