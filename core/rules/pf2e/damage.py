"""The arithmetic of one hit, from the amounts that were called to the damage that is taken."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct

from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import Adjustment, Reason
from dented.core.rules.pf2e.vocabulary import TYPE_GROUPS, Degree

ByType = dict[str, int]  # untyped damage is under ""
Steps = list[Adjustment]  # each function here appends the steps that it takes


class Blow(Struct, frozen=True):
    """Damage with its dice rolled and, for a critical hit, doubled."""

    amounts: tuple[tuple[int, str], ...] = ()
    crit: bool = False
    nonlethal: bool = False
    exact: bool = False
    adamantine: int = 0  # halves Hardness up to this
    razing: int = 0
    ignore: int | None = 0  # None: all Hardness
    save: Degree | None = None


def by_type(amounts: Iterable[tuple[int, str]]) -> ByType:
    """Add up the amounts of each type. A precision amount belongs to the type before it."""
    totals: ByType = {}
    current = ""
    for amount, kind in amounts:
        if kind != "precision":
            current = kind
        totals[current] = totals.get(current, 0) + amount
    return totals


def _note(steps: Steps, reason: Reason, amount: int, name: str = "") -> None:
    if amount:
        steps.append(Adjustment(reason, amount, name))


def after_defenses(thing: Pf2eThing, blow: Blow, steps: Steps) -> ByType:
    """Apply all that comes before Hardness: the save, immunities, weaknesses and resistances."""
    if blow.exact:
        return by_type(blow.amounts)
    totals = _after_crit_and_precision_immunity(thing, blow, steps)
    if blow.save:
        saved = {kind: _after_save(amount, blow.save) for kind, amount in totals.items()}
        _note(steps, "save", sum(saved.values()) - sum(totals.values()), blow.save)
        totals = saved
    totals = _after_immunities(thing, totals, blow, steps)
    for name, value in thing.weak:
        matched = [
            kind for kind, amount in totals.items() if amount and kind in TYPE_GROUPS.get(name, (name,))
        ]
        if matched:
            totals[matched[0]] += value
            _note(steps, "weakness", value, name)
    for kind, (name, value) in _resistances(thing, totals).items():
        _note(steps, "resistance", -min(value, totals[kind]), name)
        totals[kind] = max(0, totals[kind] - value)
    return totals


def _after_crit_and_precision_immunity(thing: Pf2eThing, blow: Blow, steps: Steps) -> ByType:
    amounts: Sequence[tuple[int, str]] = blow.amounts
    if thing.is_immune("precision"):
        _note(steps, "immunity", -sum(amount for amount, kind in amounts if kind == "precision"), "precision")
        amounts = [(amount, kind) for amount, kind in amounts if kind != "precision"]
    if blow.crit and thing.is_immune("crit"):
        _note(steps, "immunity", -sum(amount - amount // 2 for amount, _ in amounts), "crit")
        amounts = [(amount // 2, kind) for amount, kind in amounts]
    return by_type(amounts)


def _after_save(amount: int, save: Degree) -> int:
    match save:
        case "critical success":
            return 0
        case "success":
            return amount if amount == 1 else amount // 2
        case "failure":
            return amount
    return 2 * amount


def _after_immunities(thing: Pf2eThing, totals: ByType, blow: Blow, steps: Steps) -> ByType:
    if blow.nonlethal and thing.is_immune("nonlethal"):
        _note(steps, "immunity", -sum(totals.values()), "nonlethal")
        return {}
    kept = {}
    for kind, amount in totals.items():
        if thing.is_immune(kind):
            _note(steps, "immunity", -amount, kind)
        else:
            kept[kind] = amount
    return kept


def _resistances(thing: Pf2eThing, totals: ByType) -> dict[str, tuple[str, int]]:
    """Choose at most one resistance for each type, putting each broad one where it prevents most."""
    if not thing.resist:
        return {}
    narrow = {name: (name, value) for name, value in thing.resist if name in totals}
    broad = [(name, value) for name, value in thing.resist if name in TYPE_GROUPS]
    places = [[*(kind for kind in totals if kind in TYPE_GROUPS[name]), None] for name, _ in broad]
    ways = (
        narrow | {kind: resistance for kind, resistance in zip(kinds, broad, strict=True) if kind is not None}
        for kinds in product(*places)
    )
    return max(ways, key=lambda way: sum(min(value, totals[kind]) for kind, (_, value) in way.items()))


def _with_razing(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    if not total or thing.living or blow.exact:
        return total
    _note(steps, "razing", 2 * blow.razing)
    return total + 2 * blow.razing


def past_hardness(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    """Take off whatever Hardness the blow does not ignore."""
    if blow.exact or not thing.hardness or not total:
        return total
    hardness = thing.hardness // 2 if thing.hardness <= blow.adamantine else thing.hardness
    hardness = 0 if blow.ignore is None else max(0, hardness - blow.ignore)
    steps.append(
        Adjustment("hardness", -hardness, in_full=None if hardness == thing.hardness else thing.hardness)
    )
    return max(0, total - hardness)


def _through_material(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    return past_hardness(thing, _with_razing(thing, total, blow, steps), blow, steps)


def taken(thing: Pf2eThing, blow: Blow, steps: Steps) -> int:
    """Give the damage that a thing takes from a blow."""
    return _through_material(thing, sum(after_defenses(thing, blow, steps).values()), blow, steps)


class BlockedDamage(Struct, frozen=True):
    """What a Shield Block leaves. The creature and the shield each take the remainder; it is not split."""

    incoming: int  # after the creature's defenses
    to_victim: int
    victim_steps: Steps
    to_shield: int
    shield_steps: Steps


def blocked(victim: Pf2eThing, shield: Pf2eThing, blow: Blow) -> BlockedDamage:
    """Work out a Shield Block."""
    victim_steps: Steps = []
    totals = after_defenses(victim, blow, victim_steps)
    incoming = sum(totals.values())
    remainder = past_hardness(shield, incoming, blow, victim_steps)
    to_victim = _through_material(victim, remainder, blow, victim_steps)

    shield_steps: Steps = []
    if not blow.exact:
        totals = _after_immunities(shield, totals, blow, shield_steps)
    to_shield = _through_material(shield, sum(totals.values()), blow, shield_steps)
    return BlockedDamage(incoming, to_victim, victim_steps, to_shield, shield_steps)
