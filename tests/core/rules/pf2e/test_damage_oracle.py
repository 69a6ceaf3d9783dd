"""One hit against an oracle that follows the rules step by step and tries every use of the resistances.

The oracle shares no code with the product. Cases reach the product as a GM would type them.
"""

from dataclasses import dataclass, replace
from itertools import product
from random import Random

import pytest

from tests.support.playing import Table

PHYSICAL = ("bludgeoning", "piercing", "slashing", "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void")
TYPES = (*PHYSICAL, *ENERGY, "mental", "poison", "spirit")
UNTYPED = ""
GROUPS = {"physical": PHYSICAL, "energy": ENERGY, "all": (*TYPES, UNTYPED)}
OBJECT_IMMUNITIES = {"bleed", "poison", "spirit", "vitality", "void", "mental"}
TRAITS = ("silver", "dawnsilver", "cold-iron", "adamantine", "holy", "ghost-touch", "water", "area")
PRINTED = {
    "all": "all damage",
    "cold-iron": "cold iron",
    "ghost-touch": "ghost touch",
    "nonmagical": "non-magical",
    "crit": "critical hits",
}
HP = 1000


@dataclass(frozen=True)
class Amount:
    number: int
    type: str
    category: str = ""
    face: int = 0
    """What its d12 shows. With none, the number stands alone."""

    def __str__(self):
        number = f"1d12{self.number:+}" if self.face else self.number
        return f"{number} {self.category or self.type}".strip()


@dataclass(frozen=True)
class Entry:
    """An immunity, a weakness or a resistance."""

    name: str
    value: int = 0
    exceptions: tuple[str, ...] = ()
    double: str = ""

    def __str__(self):
        def printed(word):
            return PRINTED.get(word, word)

        clauses = []
        if self.exceptions:
            clauses.append("except " + " or ".join(map(printed, self.exceptions)))
        if self.double:
            clauses.append(f"double vs. {printed(self.double)}")
        parts = (printed(self.name), self.value, clauses and f"({'; '.join(clauses)})")
        return " ".join(str(part) for part in parts if part)


@dataclass(frozen=True)
class Hit:
    amounts: tuple[Amount, ...]
    words: tuple[str, ...] = ()
    save: str = ""
    razing: int = 0
    ignore: int = 0

    @property
    def traits(self):
        traits = set(self.words)
        if "dawnsilver" in traits:
            traits.add("silver")
        if self.save and "single" not in traits:
            traits.add("area")
        if "nonmagical" not in traits:
            traits.add("magical")
        return traits

    def command(self, verb):
        faces = ",".join(str(amount.face) for amount in self.amounts if amount.face)
        options = {"razing": self.razing, "ignore": self.ignore, "roll": faces}
        target = f"x:{self.save}" if self.save else "x"
        words = [verb, target, *map(str, self.amounts), *self.words]
        return " ".join(words + [f"{key}={value}" for key, value in options.items() if value])


@dataclass(frozen=True)
class Target:
    kind: str = "creature"
    nature: str = ""
    hardness: int = 0
    immune: tuple[Entry, ...] = ()
    weak: tuple[Entry, ...] = ()
    resist: tuple[Entry, ...] = ()

    @property
    def is_ordinary(self):
        return self.kind == "creature" and self.nature != "construct"

    def command(self):
        words = [f"add {self.kind} as X hp={HP}", self.nature]
        if self.hardness:
            words.append(f"hardness={self.hardness}")
        for key in ("immune", "weak", "resist"):
            if entries := getattr(self, key):
                words.append(f'{key}="{", ".join(map(str, entries))}"')
        return " ".join(filter(None, words))


# The oracle


def natural_immunities(target):
    weak = {entry.name for entry in target.weak}
    if not target.is_ordinary:
        return OBJECT_IMMUNITIES - weak
    if "undead" in target.nature or "void-healing" in target.nature:
        return {"void"}
    return {"vitality"} - weak if target.nature else set()


def covers(entry, type_, traits):
    """Whether the entry reaches this type, in a hit with these traits."""
    if any(word in traits or type_ in GROUPS.get(word, (word,)) for word in entry.exceptions):
        return False
    return entry.name in traits or type_ in GROUPS.get(entry.name, (entry.name,))


def saved(number, save):
    return {"cs": 0, "s": max(number // 2, min(number, 1)), "cf": 2 * number}.get(save, number)


def before_defenses(hit, target):
    """Steps 1 to 3: each type's total, and how much of it is precision, splash or a crit's doubling."""
    immune = {entry.name for entry in target.immune}
    is_crit = "crit" in hit.words
    totals, shares = {}, {}
    for amount in hit.amounts:
        number = max(amount.face + amount.number, 1) if amount.face else amount.number
        undoubled = number
        if is_crit and amount.category != "splash":
            number *= 2 if amount.face or "double" in hit.words else 1
            undoubled = number // 2
            number = undoubled if "crit" in immune else number
        if amount.category in immune:
            continue
        totals[amount.type] = totals.get(amount.type, 0) + number
        for share, size in ((amount.category, number), ("crit", number - undoubled)):
            shares[amount.type, share] = shares.get((amount.type, share), 0) + size
    return (
        {type_: saved(number, hit.save) for type_, number in totals.items()},
        {key: saved(number, hit.save) for key, number in shares.items()},
    )


def after_defenses(hit, target):
    """Steps 1 to 6: what is left of each type, for every best use of the resistances."""
    traits = hit.traits - {"crit"}
    totals, shares = before_defenses(hit, target)
    left = {
        type_: number
        for type_, number in totals.items()
        if number
        and type_ not in natural_immunities(target)
        and not any(covers(entry, type_, traits) for entry in target.immune)
    }

    present = {share for (_, share), size in shares.items() if size}
    if "crit" in hit.words:
        present.add("crit")
    for entry in target.weak:
        matching = [type_ for type_ in left if covers(entry, type_, traits | present)]
        if matching:
            left[matching[0]] += entry.value

    def prevented(entry, type_):
        value = entry.value * (2 if entry.double in traits else 1)
        if entry.name == "crit":  # its floor is the whole hit's undoubled amount, not one type's
            value = min(value, sum(shares[kept, "crit"] for kept in left))
        elif entry.name in ("precision", "splash"):
            value = min(value, shares.get((type_, entry.name), 0))
        return value if covers(entry, type_, traits | present) else 0

    results = [
        {
            type_: max(number - (prevented(entry, type_) if entry else 0), 0)
            for (type_, number), entry in zip(left.items(), chosen, strict=True)
        }
        for chosen in product((None, *target.resist), repeat=len(left))
        if all(chosen.count(entry) <= 1 for entry in target.resist)
    ]
    least = min(sum(result.values()) for result in results)
    return [result for result in results if sum(result.values()) == least]


def past_hardness(number, hardness, hit, *, is_razed):
    """Steps 7 and 8."""
    if number and is_razed:
        number += 2 * hit.razing
    if "adamantine" in hit.words and hardness <= 10:
        hardness //= 2
    return max(number - max(hardness - hit.ignore, 0), 0)


def taken(hit, target):
    total = sum(after_defenses(hit, target)[0].values())
    return past_hardness(total, target.hardness, hit, is_razed=not target.is_ordinary)


def blocked(hit, target, hardness):
    """What the bearer and the shield take. Equally good uses of a resistance can differ for the shield."""
    return {
        (
            past_hardness(sum(left.values()), hardness, hit, is_razed=False),
            past_hardness(
                sum(number for type_, number in left.items() if type_ not in OBJECT_IMMUNITIES),
                hardness,
                hit,
                is_razed=True,
            ),
        )
        for left in after_defenses(hit, target)
    }


# The cases


def some(random, pool, most):
    pool = list(dict.fromkeys(pool))
    return tuple(random.sample(pool, random.randint(0, min(most, len(pool)))))


def any_hit(random, *, categories=(), is_crit=False, has_save=False, first=TYPES):
    def amount(type_, category=""):
        if random.random() < 0.3:
            return Amount(random.randint(-6, 6), type_, category, random.randint(1, 12))
        return Amount(random.randint(2, 20), type_, category)

    types = [random.choice(first), *random.choices(TYPES, k=random.randint(0, 2))]
    amounts = []
    for type_ in types:
        amounts.append(amount(type_))
        amounts += [amount(type_, category) for category in categories if random.random() < 0.4]
    words = some(random, (*TRAITS, "nonmagical"), 3)
    if is_crit:
        words += random.choice([("crit",), ("crit", "double")])
    if has_save and "area" not in words and random.random() < 0.3:
        words += ("single",)
    save = random.choice(("cs", "s", "s", "f", "cf")) if has_save else ""
    return Hit(tuple(amounts), words, save, random.choice((0, 0, 2)), random.choice((0, 0, 3)))


def any_target(random, hit, *, special=(), is_ordinary=False):
    """Its defenses mostly name what the hit has, so that they meet."""
    types = [amount.type for amount in hit.amounts if amount.type]
    traits = [*sorted(hit.traits & set(TRAITS)), random.choice(TRAITS)]
    names = [*types, random.choice(TYPES), *traits, *special]

    def entry(name):
        pool = [word for word in (*types, *traits, "magical") if word != name]
        exceptions = some(random, pool, 2) if name not in TYPES and random.random() < 0.4 else ()
        return Entry(name, random.randint(1, 12), exceptions)

    immune = some(random, names, 2) if random.random() < 0.4 else ()
    weak = some(random, [name for name in (*names, "physical", "energy") if name not in immune], 3)
    resist = some(random, (*names, *GROUPS), 4)
    natures = ["", "pc", "traits=animal", "traits=undead", "traits=humanoid,void-healing"]
    kind, nature = "creature", random.choice(natures)
    if not is_ordinary and random.random() < 0.3:
        kind, nature = random.choice([("object", ""), ("hazard", ""), ("creature", "construct")])
    target = Target(
        kind,
        nature,
        immune=tuple(map(Entry, immune)),
        weak=tuple(map(entry, weak)),
        resist=tuple(replace(entry(name), double=random.choice(("", "", "nonmagical"))) for name in resist),
    )
    return target if target.is_ordinary else replace(target, hardness=random.randint(0, 13))


def played(table, *lines):
    """The HP that each thing loses. The table is left empty."""
    table.run(*lines)
    lost = tuple(HP - thing["hp"] for thing in table.state["things"])
    table.run(*["undo"] * len(lines))
    return lost


FAMILIES = {
    "types, groups and traits": ({}, ()),
    "untyped": ({"first": (UNTYPED,)}, ()),
    "vitality and void": ({"first": ("vitality", "void")}, ()),
    "saves": ({"has_save": True}, ()),
    "precision": ({"categories": ("precision",)}, ("precision",)),
    "splash": ({"categories": ("splash",)}, ("splash",)),
    "crits": ({"is_crit": True}, ("crit",)),
    "crits with precision and splash": (
        {"is_crit": True, "categories": ("precision", "splash")},
        ("crit", "precision", "splash"),
    ),
    "saves with precision and splash": (
        {"has_save": True, "categories": ("precision", "splash")},
        ("precision", "splash"),
    ),
}
CASES = 200


@pytest.mark.parametrize("family", FAMILIES)
def test_a_hit_matches_the_oracle(family):
    shape, special = FAMILIES[family]
    random, table = Random(family), Table("pf2e")
    for _ in range(CASES):
        hit = any_hit(random, **shape)
        target = any_target(random, hit, special=special)
        lines = (target.command(), hit.command("hit"))
        assert played(table, *lines) == (taken(hit, target),), lines


@pytest.mark.parametrize("is_crit", [False, True])
def test_a_shield_block_matches_the_oracle(is_crit):
    random, table = Random(is_crit), Table("pf2e")
    for _ in range(CASES):
        hit = any_hit(random, categories=("precision", "splash"), is_crit=is_crit, first=(*PHYSICAL, UNTYPED))
        target = any_target(random, hit, special=("precision", "splash"), is_ordinary=True)
        hardness = random.randint(1, 13)
        lines = (target.command(), f"add shield on x hardness={hardness} hp={HP}", hit.command("block"))
        assert played(table, *lines) in blocked(hit, target, hardness), lines


def test_the_oracle_gives_the_worked_block():
    hit = Hit((Amount(10, "slashing"), Amount(4, "spirit")))
    assert blocked(hit, Target(), 5) == {(9, 5)}
