"""The sum of one hit, from the amounts that were called to the damage that is taken."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct

from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import BROAD, SAVES

ByType = dict[str, int]  # untyped damage is under ""
Steps = list[str]


class Blow(Struct, frozen=True):
    """Damage with its dice rolled and, for a critical hit, doubled."""

    amounts: tuple[tuple[int, str], ...]
    crit: bool = False
    nonlethal: bool = False
    exact: bool = False
    adamantine: int = 0  # halves Hardness up to this
    razing: int = 0
    ignore: int | None = 0  # None: all Hardness
    save: str = ""

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.amounts)


def by_type(amounts: Iterable[tuple[int, str]]) -> ByType:
    """A precision amount belongs to the type before it."""
    totals: ByType = {}
    last = ""
    for amount, kind in amounts:
        last = last if kind == "precision" else kind
        totals[last] = totals.get(last, 0) + amount
    return totals


def _note(steps: Steps, difference: int, why: str) -> None:
    if difference:
        steps.append(f"{'+' if difference > 0 else '-'} {abs(difference)} {why}")


def against_defenses(thing: Pf2eThing, blow: Blow, steps: Steps) -> ByType:
    """All before Hardness: crit and precision immunity, the save, immunities, weaknesses, resistances."""
    if blow.exact:
        return by_type(blow.amounts)
    totals = _saved(_as_felt(thing, blow, steps), blow.save, steps)
    totals = not_immune(thing, totals, blow.nonlethal, steps)
    for kind, value in thing.weak:
        if matched := [k for k, amount in totals.items() if amount and k in BROAD.get(kind, (kind,))]:
            totals[matched[0]] += value
            _note(steps, value, f"{kind} weakness")
    for kind, (name, value) in _resistances(thing, totals).items():
        _note(steps, -min(value, totals[kind]), f"{name} resistance")
        totals[kind] = max(0, totals[kind] - value)
    return totals


def _as_felt(thing: Pf2eThing, blow: Blow, steps: Steps) -> ByType:
    amounts: Sequence[tuple[int, str]] = blow.amounts
    if thing.is_immune("precision"):
        _note(steps, -sum(n for n, kind in amounts if kind == "precision"), "precision (immune)")
        amounts = [(n, kind) for n, kind in amounts if kind != "precision"]
    if blow.crit and thing.is_immune("crit"):
        _note(steps, -sum(n - n // 2 for n, _ in amounts), "crit (immune)")
        amounts = [(n // 2, kind) for n, kind in amounts]
    return by_type(amounts)


def _saved(totals: ByType, save: str, steps: Steps) -> ByType:
    if not save:
        return totals
    saved = {k: {"cs": 0, "s": max(n // 2, min(n, 1)), "f": n, "cf": 2 * n}[save] for k, n in totals.items()}
    _note(steps, sum(saved.values()) - sum(totals.values()), f"for {SAVES[save]}")
    return saved


def not_immune(thing: Pf2eThing, totals: ByType, nonlethal: bool, steps: Steps) -> ByType:
    if nonlethal and thing.is_immune("nonlethal"):
        _note(steps, -sum(totals.values()), "nonlethal (immune)")
        return {}
    kept = {}
    for kind, amount in totals.items():
        if thing.is_immune(kind):
            _note(steps, -amount, f"{kind or 'damage'} (immune)")
        else:
            kept[kind] = amount
    return kept


def _resistances(thing: Pf2eThing, totals: ByType) -> dict[str, tuple[str, int]]:
    """At most one resistance for each type, with each broad one where it prevents most."""
    if not thing.resist:
        return {}
    narrow = {name: (name, value) for name, value in thing.resist if name in totals}
    broad = [(name, value) for name, value in thing.resist if name in BROAD]
    places = [[*(kind for kind in totals if kind in BROAD[name]), None] for name, _ in broad]
    ways = (
        narrow | {kind: resistance for kind, resistance in zip(kinds, broad, strict=True) if kind is not None}
        for kinds in product(*places)
    )
    return max(ways, key=lambda way: sum(min(value, totals[kind]) for kind, (_, value) in way.items()))


def razed(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    extra = 2 * blow.razing if total and not thing.living and not blow.exact else 0
    _note(steps, extra, "razing")
    return total + extra


def past_hardness(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    if blow.exact or not thing.hardness or not total:
        return total
    hardness = thing.hardness // 2 if thing.hardness <= blow.adamantine else thing.hardness
    hardness = 0 if blow.ignore is None else max(0, hardness - blow.ignore)
    steps.append(f"- {hardness} Hardness" + (f" (of {thing.hardness})" if hardness != thing.hardness else ""))
    return max(0, total - hardness)


def taken(thing: Pf2eThing, blow: Blow, steps: Steps) -> int:
    total = sum(against_defenses(thing, blow, steps).values())
    return past_hardness(thing, razed(thing, total, blow, steps), blow, steps)


def blocked(
    victim: Pf2eThing, shield: Pf2eThing, blow: Blow, steps: Steps, shield_steps: Steps
) -> tuple[int, int]:
    """What the protected creature takes, and what the shield does. The remainder is not split."""
    totals = against_defenses(victim, blow, steps)
    rest = past_hardness(shield, sum(totals.values()), blow, steps)
    to_victim = past_hardness(victim, razed(victim, rest, blow, steps), blow, steps)
    shield_steps.append(str(sum(totals.values())))
    felt = totals if blow.exact else not_immune(shield, totals, blow.nonlethal, shield_steps)
    return to_victim, past_hardness(
        shield, razed(shield, sum(felt.values()), blow, shield_steps), blow, shield_steps
    )
