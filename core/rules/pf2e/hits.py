"""A hit from what was typed, through its dice, to the blow that each target receives."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from dented.core.dice.notation import Dice, Pool
from dented.core.dice.roller import Roller
from dented.core.dice.rolls import RolledDice
from dented.core.rules.pf2e.damage import Blow, Portion, Steps
from dented.core.rules.pf2e.sums import DamagePart, DamageSum
from dented.core.rules.pf2e.vocabulary import TRAITS, Category, Degree
from dented.core.state.records import replace

ADAMANTINE = 10  # the Hardness up to which standard-grade adamantine halves


class TypedAmount(Struct, frozen=True):
    """One amount of a hit, as it was typed."""

    dice: Dice
    type: str = ""
    category: Category = ""


class Rend(Struct, frozen=True):
    """What a hit does to its target's gear."""

    effect: Literal["damage", "same", "break"]
    amounts: tuple[TypedAmount, ...] = ()
    traits: tuple[str, ...] = ()
    most_hardness: int | None = None  # that it can break
    to: str = ""  # a name or a kind; worn armor unless given
    ignore: int | None = 0
    bypass: int | str = 0  # as in a `Blow`
    only_on_crit: bool = False
    keeps_doubling: bool = False  # even though it is only on a crit


class Term(Struct, frozen=True):
    """An amount as one result of an attack rolls it. Terms are rolled in order of `position`."""

    position: int
    is_fatal: bool  # its dice have been turned into the fatal ones
    dice: Dice
    type: str
    category: Category = ""
    doubling: Literal["", "here", "as typed"] = ""
    extra: Literal["", "deadly", "fatal"] = ""


class Hit(Struct, frozen=True):
    """Damage as it was typed, before any dice are rolled."""

    amounts: Sequence[TypedAmount]
    options: Blow  # with no portions yet
    deadly: Dice | None = None
    fatal: Dice | None = None
    doubles_numbers: bool = False  # typed numbers are not yet doubled for a critical hit
    by: str = ""  # the name of whoever's usual blow it is
    is_from_stat_block: bool = False  # so it has many traits that the log need not repeat
    rend: Rend | None = None
    is_corrosive: bool = False

    def is_crit(self, degree: Degree) -> bool:
        """Tell whether it is a critical hit, given its attack's degree of success."""
        return degree == "critical success" or (degree == "success" and self.options.crit)

    def is_doubled_here(self, amount: TypedAmount) -> bool:
        """Tell whether a critical hit doubles an amount, as opposed to its having been typed doubled."""
        return amount.dice.times == 1 and (self.doubles_numbers or bool(amount.dice.pools))

    def terms(self, degree: Degree) -> list[Term]:
        """List what lands at once, given its attack's degree of success. A miss leaves only splash."""
        crit = self.is_crit(degree)
        found = []
        extras: list[Term] = []
        kind = ""
        is_first = True
        for position, amount in enumerate(self.amounts):
            if amount.category == "persistent":
                continue
            if amount.type or not amount.category:  # precision and splash join the type before them
                kind = amount.type
            term = Term(position, False, amount.dice, kind, amount.category)
            if amount.category == "splash":
                if degree != "critical failure":
                    found.append(term)
            elif crit:
                term = replace(term, doubling="here" if self.is_doubled_here(amount) else "as typed")
                if is_first and term.doubling == "here":
                    term, extras = self._with_weapon_dice(term)
                found.append(term)
                is_first = False
            elif degree == "success":
                found.append(term)
        return found + extras

    def _with_weapon_dice(self, first: Term) -> tuple[Term, list[Term]]:
        """Apply deadly and fatal to the first amount of a critical hit, and list the dice that they add."""
        extras = []
        last = len(self.amounts)
        if self.deadly:
            extras.append(Term(last, False, self.deadly, first.type, extra="deadly"))
        if self.fatal:
            extras.append(Term(last + 1, False, self.fatal, first.type, extra="fatal"))
            if pools := first.dice.pools:
                weapon_dice = Pool(pools[0].number, self.fatal.pools[0].sides)
                first = replace(
                    first, is_fatal=True, dice=replace(first.dice, pools=(weapon_dice, *pools[1:]))
                )
        return first, extras

    def blow(self, degree: Degree, totals: Sequence[int], save: Degree | None = None) -> Blow:
        """Give the blow for a total of each of its `terms`."""
        portions = []
        for term, total in zip(self.terms(degree), totals, strict=True):
            amount = max(total, 1 if term.dice.pools else 0)
            if term.doubling == "here":
                amount *= 2
            doubling = amount - amount // 2 if term.doubling else 0
            portions.append(Portion(amount, term.type, term.category, doubling))
        return replace(self.options, portions=tuple(portions), crit=self.is_crit(degree), save=save)

    def roll(
        self,
        dice: Roller,
        degrees: Iterable[Degree] = ("success",),
        purpose: str = "damage",
        prompt: str = "Damage",
        thing: int = 0,
    ) -> "RolledHit":
        """Roll once whatever these degrees of success need."""
        terms = {
            (term.position, term.is_fatal): term for degree in set(degrees) for term in self.terms(degree)
        }
        results = {}
        for key in sorted(terms):
            term = terms[key]
            results[key] = dice.total(
                term.dice, term.extra or purpose, term.extra.title() or prompt, thing=thing
            )
        return RolledHit(self, results)


class Landing(Struct, frozen=True):
    """What reaches a target. Those with the same degrees of success share one."""

    hit: Hit
    degree: Degree
    blow: Blow
    parts: tuple[DamagePart, ...]
    traits: tuple[str, ...]  # as the log shows them

    def sum(self, steps: Steps, taken: int) -> DamageSum:
        """Record how it came to what was taken."""
        return DamageSum(self.parts, taken, tuple(steps), self.traits, self.hit.by)


class RolledHit(Struct, frozen=True):
    """A hit with its dice rolled. Several targets share one."""

    hit: Hit
    results: Mapping[tuple[int, bool], RolledDice]
    landings: dict[tuple[Degree, Degree | None], Landing] = {}

    def landing(self, degree: Degree = "success", save: Degree | None = None) -> Landing:
        """Give what reaches a target, by the attack's degree of success and its own save."""
        if (degree, save) not in self.landings:
            self.landings[degree, save] = self._work_out(degree, save)
        return self.landings[degree, save]

    def _work_out(self, degree: Degree, save: Degree | None) -> Landing:
        terms = self.hit.terms(degree)
        results = [self.results[term.position, term.is_fatal] for term in terms]
        blow = self.hit.blow(degree, [result.total for result in results], save)
        parts = []
        for term, portion, result in zip(terms, blow.portions, results, strict=True):
            is_plain = not result.rolls and result.total == portion.amount
            kind = self.hit.amounts[term.position].type if term.category else term.type
            parts.append(
                DamagePart(portion.amount, kind, None if is_plain else result, term.category or term.extra)
            )
        flags = {"crit": blow.crit, "nonlethal": blow.nonlethal, "exact": blow.exact}
        typed = blow.traits
        if self.hit.is_from_stat_block:
            typed = tuple(trait for trait in typed if trait in TRAITS and not trait.endswith("magical"))
        traits = (*(name for name, is_on in flags.items() if is_on), *typed)
        return Landing(self.hit, degree, blow, tuple(parts), traits)
