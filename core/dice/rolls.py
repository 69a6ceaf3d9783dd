"""A roll that a rule calls for, and its result."""

from msgspec import Struct

from dented.core.dice.notation import keep_suffix
from dented.core.errors import Refusal
from dented.core.state.compact import Compact

_MOST_FACES_SHOWN = 12


def _dice_name(number: int, sides: int) -> str:
    return f"{number}d{sides}" if number > 1 else f"d{sides}"


class Throw(Struct, frozen=True):
    """Dice that a rule calls for.

    `purpose` and `thing` say which roll it is. When a command is run again they find its earlier
    result, so they hold no name or number that a correction could change.
    """

    purpose: str  # such as "damage"
    prompt: str  # what the table is asked for
    sides: int
    number: int = 1
    explodes: bool = False  # each highest face adds a die
    thing: int = 0  # the id of the thing that it is rolled for, if there is just one
    asks_total: bool = False  # the table is asked for the check's total, with its modifiers, not for the die
    outcomes: tuple[str, ...] = ()  # words that it can give in place of that total
    can_roll: bool = True  # False if only the table knows the modifiers

    def __str__(self) -> str:
        return _dice_name(self.number, self.sides)

    def check(self, total: int) -> int:
        """Refuse a called total that these dice cannot roll."""
        most = self.number * self.sides
        if total < self.number or (total > most and not self.explodes):
            span = f"{self.number} or more" if self.explodes else f"{self.number} to {most}"
            raise Refusal(f"{self} cannot roll {total}. Give {span}.")
        return total


class Roll(Compact, frozen=True):
    """The result of a `Throw`."""

    purpose: str  # empty in a roll from a session of format 1, which did not record it
    sides: int
    total: int
    faces: tuple[int, ...] = ()  # empty if only the total was called
    number: int = 1
    thing: int = 0
    subtracted: bool = False
    keep: int = 0  # as in a `Pool`
    outcome: str = ""  # a word that was called in place of a total

    @classmethod
    def of(cls, throw: Throw, total: int, faces: tuple[int, ...] = ()) -> "Roll":
        """Record what a throw came to."""
        return cls(throw.purpose, throw.sides, total, faces, throw.number, throw.thing)

    @property
    def dice(self) -> str:
        return _dice_name(self.number, self.sides) + keep_suffix(self.keep)

    def __str__(self) -> str:
        if 0 < len(self.faces) <= _MOST_FACES_SHOWN:
            exploded = self.sides if len(self.faces) > self.number else 0
            faces = (f"{face}!" if face == exploded else str(face) for face in self.faces)
            return f"{self.dice} [{','.join(faces)}]"
        return f"{self.dice} [{self.total}]"


class RolledDice(Compact, frozen=True):
    """The result of a sum such as 2d6+3. A plain number has no rolls."""

    total: int
    rolls: tuple[Roll, ...] = ()
    scaled: tuple[int, int, int] | None = None  # the sum, and what it was multiplied and divided by

    @property
    def flat(self) -> int:
        total = self.scaled[0] if self.scaled else self.total
        return total - sum(-roll.total if roll.subtracted else roll.total for roll in self.rolls)

    def __str__(self) -> str:
        text = "".join(f"-{roll}" if roll.subtracted else f"+{roll}" for roll in self.rolls)
        if self.flat or not text:
            text += f"{self.flat:+}"
        text = text.removeprefix("+")
        if not self.scaled:
            return text
        _, times, divisor = self.scaled
        text = f"({text})" if times == 1 else f"{times} × ({text})"
        return text if divisor == 1 else f"{text} / {divisor}"
