"""Reads Foundry's damage formulas as amounts, and writes them as a hit has them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dented.content.importers.pf2e.defense_words import phrase_for
from dented.content.importers.pf2e.foundry.formulas import evaluate_formula
from dented.core.rules.pf2e.vocabulary import CATEGORIES, TYPES

_MAX_FORMULA = 400
_PLAIN_DICE = re.compile(r"[0-9]{1,6}(?:d[0-9]{1,4})?(?:[+-][0-9]{1,6}(?:d[0-9]{1,4})?)*")
_DICE_TERM = re.compile(r"(?P<count>.*)d(?P<sides>[0-9]{1,4})")
_TERM = re.compile(r"(?P<count>[+-]?[0-9]+)(?P<die>d[0-9]+)?")
_TAGGED = re.compile(r"(?P<formula>.*)\[(?P<tags>[^\[\]]*)\]")
_LEVEL_REFERENCES = ("item.level", "item.rank", "actor.level", "self.level", "spell.rank")


class Amount(NamedTuple):
    """Dice of one type and category."""

    dice: str
    type: str = ""  # "" for untyped damage
    category: str = ""

    @property
    def text(self) -> str:
        """The amount as it is typed: `1d6 persistent fire`."""
        return " ".join(word for word in (self.dice, self.category, self.type) if word)


def new_amount(dice: str, tags: Iterable[str]) -> Amount:
    """Make an amount from dice and Foundry's words for its type and category. Bleed is always persistent."""
    damage_type = category = ""
    for tag in tags:
        word = " ".join(phrase_for(tag))
        if word in CATEGORIES:
            category = word
        elif word in (*TYPES, "healing"):
            damage_type = word
        elif word in ("holy", "unholy", "lawful", "chaotic"):  # alignment damage, from before the Remaster
            damage_type = "spirit"
    if damage_type == "bleed":
        category = "persistent"
    return Amount(dice, damage_type, category)


def hit_text(amounts: Iterable[Amount]) -> str:
    """Write amounts as a hit has them, in order. Precision and splash take the type before them."""
    return " ".join(amount.text for amount in amounts)


def resolve_dice(formula: str, level: int) -> str:
    """Reduce a formula such as `(@item.rank)d4 + 1` to plain dice, or return "" if it cannot be."""
    formula = "".join(formula.split())
    if _PLAIN_DICE.fullmatch(formula):
        return formula
    if len(formula) > _MAX_FORMULA:
        return ""
    number = resolve_number(formula, level)
    if number is not None:
        return str(number)
    terms = _split_outside_brackets(formula, "+")
    if len(terms) > 1:
        resolved = [resolve_dice(term, level) for term in terms]
        return sum_dice(resolved) if all(resolved) else ""
    if formula.startswith(("(", "{")) and formula.endswith((")", "}")):
        return resolve_dice(formula[1:-1], level)
    dice = _DICE_TERM.fullmatch(formula)
    if dice is None:
        return ""
    count = resolve_number(dice["count"] or "1", level)
    return f"{count}d{dice['sides']}" if count and count > 0 else ""


def resolve_number(formula: str, level: int) -> int | None:
    """Work out a formula in which every level or rank is `level`."""
    return evaluate_formula(formula, dict.fromkeys(_LEVEL_REFERENCES, level).get)


def sum_dice(formulas: Iterable[str]) -> str:
    """Add up plain dice: `6d6`, `2d6+1` and `2d6+1` give `10d6+2`."""
    counts: dict[str, int] = {}
    for formula in formulas:
        for term in _TERM.finditer(formula):
            die = term["die"] or ""
            counts[die] = counts.get(die, 0) + int(term["count"])
    constant = counts.pop("", 0)
    terms = [f"{count:+}{die}" for die, count in counts.items() if count]
    if constant or not terms:
        terms.append(f"{constant:+}")
    return "".join(terms).removeprefix("+")


def inline_amounts(target: str, level: int) -> list[Amount]:
    """Read what is inside `@Damage[...]`. Return nothing unless all of it is understood."""
    if len(target) > _MAX_FORMULA:
        target = target.partition("|")[0][:_MAX_FORMULA]
    formulas = target.partition("|")[0].strip()
    if formulas.startswith("{") and formulas.endswith("}"):
        formulas = formulas[1:-1]
    amounts = []
    for formula in _split_outside_brackets(formulas, ","):
        tags: list[str] = []
        while tagged := _TAGGED.fullmatch(formula):
            tags += tagged["tags"].split(",")
            formula = tagged["formula"]
            if formula.startswith("(") and formula.endswith("])"):  # as in `(2[splash])[acid]`
                formula = formula[1:-1]
        dice = resolve_dice(formula, level)
        if not dice:
            return []
        amounts.append(new_amount(dice, tags))
    return amounts


def _split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces = []
    depth = start = 0
    for index, character in enumerate(text):
        if character in "([{":
            depth += 1
        elif character in ")]}":
            depth -= 1
        elif character == separator and not depth:
            pieces.append(text[start:index].strip())
            start = index + 1
    return [*pieces, text[start:].strip()]
