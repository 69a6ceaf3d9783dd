"""Where results come from: called at the table, kept from an earlier run, asked for, or rolled."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from msgspec import Struct, field

from dented.core.dice.notation import Dice, Pool
from dented.core.dice.rolls import Roll, RolledDice, Throw
from dented.core.errors import Refusal
from dented.core.state.records import replace
from dented.core.text import listed

Answer = int | str | None  # a total, one of a throw's outcomes, or None to roll it here
Asking = Literal["pc", "always", "never"]
_MOST_HIGH_EXPLOSIONS = 20  # where a preview's highest roll stops exploding


class NeedsRoll(Exception):
    """The command waits for a result from the table. Run it again with the answer."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class RollPolicy(Struct):
    """How one command gets the dice that nobody has called."""

    random: Random = field(default_factory=Random)
    ask: Asking = "never"  # whose dice raise `NeedsRoll`
    answers: list[tuple[Throw, Answer]] = field(default_factory=list)
    extreme: Literal["low", "high"] | None = None  # previews take one end in place of a roll
    guessed: bool = False  # set once an end has stood in for a roll


class Roller:
    """Gives one command its dice, in order, and records them."""

    def __init__(self, policy: RollPolicy, called: Sequence[int] = (), kept: Sequence[Roll] = ()) -> None:
        """`called` holds faces that were typed, and `kept` the rolls of an earlier run of the command."""
        self.policy = policy
        self.throws: list[Throw] = []
        self.rolls: list[Roll] = []
        self.unused = list(kept)
        self.misfits: list[tuple[Roll, Throw]] = []  # kept rolls that now call for other dice
        self._called = list(reversed(called))

    def roll(self, throw: Throw, *, by_pc: bool = False, opposing: bool = False) -> Roll:
        """Give the result of a throw. `opposing` marks a defender's, whose high end is the attacker's low."""
        kept = self._take_kept(throw)
        if self._called:
            roll = self._roll_faces(throw, opposing, kept.faces if kept else ())
        elif kept:
            roll = replace(Roll.of(throw, kept.total, kept.faces), outcome=kept.outcome)
        else:
            roll = self._answer(throw, by_pc) or self._roll_faces(throw, opposing)
        self.throws.append(throw)
        self.rolls.append(roll)
        return roll

    def total(
        self, dice: Dice, purpose: str, prompt: str, *, thing: int = 0, by_pc: bool = False
    ) -> RolledDice:
        """Roll a sum of dice."""
        total = dice.flat
        rolls = []
        for pool in dice.pools:
            throw = Throw(purpose, prompt, pool.sides, pool.number, pool.explodes, thing)
            if pool.keep:
                roll = self._roll_and_keep(throw, pool, by_pc)
            else:
                roll = self.roll(throw, by_pc=by_pc, opposing=pool.sign < 0)
            total += pool.sign * roll.total
            rolls.append(replace(roll, subtracted=pool.sign < 0))
        if not dice.is_scaled:
            return RolledDice(total, tuple(rolls))
        return RolledDice(total * dice.times // dice.divisor, tuple(rolls), (total, dice.times, dice.divisor))

    def _roll_and_keep(self, throw: Throw, pool: Pool, by_pc: bool) -> Roll:
        """Roll each die apart, since a called total would not tell which to keep."""
        one_die = replace(throw, number=1)
        faces = tuple(
            self.roll(one_die, by_pc=by_pc, opposing=pool.sign < 0).total for _ in range(pool.number)
        )
        kept = sorted(faces, reverse=pool.keep > 0)[: abs(pool.keep)]
        return replace(Roll.of(throw, sum(kept), faces), keep=pool.keep)

    def finish(self) -> None:
        """Refuse any called results that no roll has used."""
        if self._called:
            used = listed(map(str, self.throws), "and") or "no dice"
            spare = ",".join(map(str, reversed(self._called)))
            raise Refusal(f"Too many results: this rolls {used}, so {spare} is left over.", keys=["roll"])

    def _take_kept(self, throw: Throw) -> Roll | None:
        wanted = (throw.purpose, throw.thing)
        earlier = [roll for roll in self.unused if not roll.purpose or (roll.purpose, roll.thing) == wanted]
        for roll in earlier:
            if (roll.sides, roll.number) == (throw.sides, throw.number):
                self.unused.remove(roll)
                return roll
        if earlier:
            self.misfits.append((earlier[0], throw))
        return None

    def _answer(self, throw: Throw, by_pc: bool) -> Roll | None:
        """Give the table's answer for a throw, or None if it is to be rolled here."""
        policy = self.policy
        if policy.ask == "never" or (policy.ask == "pc" and not by_pc):
            return None
        for index, (asked, total) in enumerate(policy.answers):
            if asked == throw:
                del policy.answers[index]
                if isinstance(total, str):
                    return replace(Roll.of(throw, 0), outcome=total)
                if total is None:
                    return None
                return Roll.of(throw, total if throw.asks_total else throw.check(total))
        raise NeedsRoll(throw)

    def _roll_faces(self, throw: Throw, opposing: bool, earlier: Sequence[int] = ()) -> Roll:
        faces: list[int] = []
        dice_left = throw.number
        while dice_left:
            if self._called:
                face = replace(throw, number=1, explodes=False).check(self._called.pop())
            elif len(faces) < len(earlier):
                face = earlier[len(faces)]
            elif self.policy.extreme:
                self.policy.guessed = True
                wants_high = (self.policy.extreme == "high") != opposing
                must_stop = throw.explodes and len(faces) > _MOST_HIGH_EXPLOSIONS
                face = throw.sides if wants_high and not must_stop else 1
            else:
                face = self.policy.random.randint(1, throw.sides)
            faces.append(face)
            if not (throw.explodes and face == throw.sides):
                dice_left -= 1
        return Roll.of(throw, sum(faces), tuple(faces))
