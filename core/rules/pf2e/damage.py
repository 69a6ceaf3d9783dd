"""The arithmetic of one hit, from the amounts that were called to the damage that is taken."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from dented.core.rules.pf2e.defenses import Defense, Defenses
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import Adjustment, Reason
from dented.core.rules.pf2e.vocabulary import TYPE_GROUPS, Category, Degree
from dented.core.state.records import replace

ByType = dict[str, int]  # untyped damage is under ""
Steps = list[Adjustment]  # each function here appends the steps that it takes
_LESSER_IMMUNITIES = ("crit", "death")  # immunity to any other trait stops the whole blow


class Portion(Struct, frozen=True):
    """One amount of a blow."""

    amount: int
    type: str = ""
    category: Category = ""
    doubling: int = 0  # how much of the amount is a critical hit's doubling


class Blow(Struct, frozen=True, cache_hash=True):
    """Damage with its dice rolled and, for a critical hit, doubled."""

    portions: tuple[Portion, ...] = ()
    crit: bool = False
    nonlethal: bool = False
    exact: bool = False
    adamantine: int = 0  # halves Hardness up to this
    razing: int = 0
    ignore: int | None = 0  # None: all Hardness
    save: Degree | None = None
    bypass: int | str = 0  # passes any Hardness up to this whole; or this type of its damage passes all
    traits: tuple[str, ...] = ()  # as they were typed
    is_area: bool = False
    is_persistent: bool = False


class Harm(Struct, frozen=True):
    """What gets past every defense."""

    amount: int
    words: frozenset[str] = frozenset()  # its types and traits


@lru_cache(maxsize=256)
def traits_of(blow: Blow) -> frozenset[str]:
    """Give all that is true of a whole blow: the traits that were typed, and those that follow."""
    words = set(blow.traits)
    implied = {
        "crit": blow.crit,
        "nonlethal": blow.nonlethal,
        "adamantine": blow.adamantine > 0,
        "area": blow.is_area and "single" not in words,
        "magical": "nonmagical" not in words,
        "persistent": blow.is_persistent,
        "silver": "dawnsilver" in words,
    }
    return frozenset((*words, *(word for word, is_true in implied.items() if is_true)))


@lru_cache(maxsize=256)
def _words(traits: frozenset[str], kind: str) -> frozenset[str]:
    """Give all that is true of one type of a blow's damage."""
    return traits.union(names_of_type(kind))


@lru_cache(maxsize=256)
def names_of_type(kind: str) -> tuple[str, ...]:
    """List a damage type and its groups. A pack's type has its group in its name."""
    groups = (group for group, members in TYPE_GROUPS.items() if kind in members)
    return tuple(dict.fromkeys((*kind.split(" "), *groups, "all")))


def _by_type(portions: Iterable[Portion]) -> ByType:
    totals: ByType = {}
    for portion in portions:
        totals[portion.type] = totals.get(portion.type, 0) + portion.amount
    return totals


def _note(steps: Steps, reason: Reason, amount: int, name: str = "") -> None:
    if amount:
        steps.append(Adjustment(reason, amount, name))


@lru_cache(maxsize=256)
def _past_defenses(defenses: Defenses, blow: Blow) -> tuple[ByType, Harm, Steps]:
    """Give what is left of a blow before Hardness, by type and as a whole. A crowd's copies share the sum."""
    steps: Steps = []
    totals = _after_defenses(defenses, blow, steps)
    words = (_words(traits_of(blow), kind) for kind, amount in totals.items() if amount)
    return totals, Harm(sum(totals.values()), frozenset().union(*words)), steps


def _after_defenses(defenses: Defenses, blow: Blow, steps: Steps) -> ByType:
    """Apply all that comes before Hardness: the save, immunities, weaknesses and resistances."""
    if blow.exact:
        return _by_type(blow.portions)
    portions = _portions_left(defenses, blow, steps)
    totals = _by_type(portions)
    if blow.save:
        saved = {kind: _after_save(amount, blow.save) for kind, amount in totals.items()}
        _note(steps, "save", sum(saved.values()) - sum(totals.values()), blow.save)
        totals = saved
    totals = _after_immunities(defenses, totals, blow, steps)
    if not (defenses.weak or defenses.resist):
        return totals

    totals = {kind: amount for kind, amount in totals.items() if amount}
    traits = traits_of(blow).union(
        portion.category for portion in portions if portion.category and portion.amount
    )
    for weakness in defenses.weak:
        for kind in totals:
            if weakness.covers(words := _words(traits, kind)):
                totals[kind] += weakness.value_against(words)
                _note(steps, "weakness", weakness.value_against(words), weakness.name)
                break
    choices = []
    for resistance in defenses.resist:
        prevented = {}
        for kind, amount in totals.items():
            if resistance.covers(words := _words(traits, kind)):
                reach = _reach(
                    resistance, kind, [each for each in portions if each.type in totals], blow.save
                )
                prevented[kind] = min(
                    resistance.value_against(words), amount, amount if reach is None else reach
                )
        choices.append((resistance.name, prevented))
    for kind, (name, amount) in _best_resistances(choices).items():
        _note(steps, "resistance", -amount, name)
        totals[kind] -= amount
    return totals


def _portions_left(defenses: Defenses, blow: Blow, steps: Steps) -> Sequence[Portion]:
    """Apply immunity to precision, splash and critical hits."""
    kept = []
    stopped = {"precision": 0, "splash": 0, "crit": 0}
    for portion in blow.portions:
        if portion.category and is_immune_to_part(defenses, portion.category, portion.type, blow):
            stopped[portion.category] += portion.amount
        elif portion.doubling and is_immune_to_part(defenses, "crit", portion.type, blow):
            stopped["crit"] += portion.doubling
            kept.append(replace(portion, amount=portion.amount - portion.doubling, doubling=0))
        else:
            kept.append(portion)
    for name, amount in stopped.items():
        _note(steps, "immunity", -amount, name)
    return kept


def is_immune_to_part(defenses: Defenses, part: str, kind: str, blow: Blow) -> bool:
    """Tell whether a thing is immune to the precision, splash or crit in one type of a blow's damage."""
    if part in defenses.immunities:
        return True
    words = _words(traits_of(blow) | {part}, kind)
    return any(immunity.name == part and immunity.covers(words) for immunity in defenses.partly_immune)


def _after_save(amount: int, save: Degree | None) -> int:
    match save:
        case "critical success":
            return 0
        case "success":
            return amount if amount == 1 else amount // 2
        case "critical failure":
            return 2 * amount
    return amount


def immunity_to(defenses: Defenses, kind: str, blow: Blow) -> str | None:
    """Name the immunity that stops one type of a blow's damage, if there is one."""
    traits = traits_of(blow)
    stopping = () if defenses.immunities.isdisjoint(traits) else sorted(traits)
    for name in (*stopping, *names_of_type(kind)):
        if name in defenses.immunities and name not in _LESSER_IMMUNITIES:
            return name
    for immunity in defenses.partly_immune:
        if immunity.name not in _LESSER_IMMUNITIES and immunity.covers(_words(traits, kind)):
            return immunity.name
    return None


def _after_immunities(defenses: Defenses, totals: ByType, blow: Blow, steps: Steps) -> ByType:
    kept = {}
    stopped: dict[str, int] = {}
    for kind, amount in totals.items():
        name = immunity_to(defenses, kind, blow)
        if name is None:
            kept[kind] = amount
        else:
            stopped[name] = stopped.get(name, 0) + amount
    for name, amount in stopped.items():
        _note(steps, "immunity", -amount, name)
    return kept


def _reach(resistance: Defense, kind: str, portions: Sequence[Portion], save: Degree | None) -> int | None:
    """Give the most that a resistance to only part of a blow can take off one type. None for any other."""
    if resistance.name == "crit":
        return _after_save(sum(each.doubling for each in portions), save)
    if resistance.name in ("precision", "splash"):
        own = (each.amount for each in portions if (each.type, each.category) == (kind, resistance.name))
        return _after_save(sum(own), save)
    return None


def _best_resistances(choices: Sequence[tuple[str, ByType]]) -> dict[str, tuple[str, int]]:
    """Use each resistance once and at most one on each type, so as to prevent the most.

    Each choice is a resistance's name, and what it would prevent of each type that it covers.
    """
    narrow: dict[str, tuple[str, int]] = {}
    for name, prevented in choices:
        if len(prevented) == 1:
            ((kind, amount),) = prevented.items()
            if kind not in narrow or amount > narrow[kind][1]:
                narrow[kind] = (name, amount)

    # The best gain over the narrow ones, and how, for each set of types that broad ones have taken.
    ways: dict[frozenset[str], tuple[int, dict[str, tuple[str, int]]]] = {frozenset(): (0, narrow)}
    for name, prevented in choices:
        if len(prevented) < 2:
            continue
        for taken_types, (gain, way) in list(ways.items()):
            for kind, amount in prevented.items():
                more = amount - (narrow[kind][1] if kind in narrow else 0)
                key = taken_types | {kind}
                if more > 0 and kind not in taken_types and (key not in ways or gain + more > ways[key][0]):
                    ways[key] = (gain + more, way | {kind: (name, amount)})
    return max(ways.values(), key=lambda pair: pair[0])[1]


def _with_razing(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    if not (total and blow.razing) or thing.living or blow.exact:
        return total
    _note(steps, "razing", 2 * blow.razing)
    return total + 2 * blow.razing


def past_hardness(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    """Take off whatever Hardness the blow does not ignore."""
    in_full = thing.hardness_now
    if blow.exact or not in_full or not total:
        return total
    hardness = in_full // 2 if in_full <= blow.adamantine else in_full
    is_bypassed = isinstance(blow.bypass, int) and in_full <= blow.bypass
    hardness = 0 if blow.ignore is None or is_bypassed else max(0, hardness - blow.ignore)
    steps.append(Adjustment("hardness", -hardness, in_full=None if hardness == in_full else in_full))
    return max(0, total - hardness)


def _through_material(thing: Pf2eThing, total: int, blow: Blow, steps: Steps) -> int:
    return past_hardness(thing, _with_razing(thing, total, blow, steps), blow, steps)


def taken(thing: Pf2eThing, blows: Sequence[Blow], steps: Steps) -> Harm:
    """Give the harm that a thing takes from blows that land as one, and so meet its Hardness once."""
    total = 0
    bypassing = 0
    words: frozenset[str] = frozenset()
    for blow in blows:
        totals, left, defense_steps = _past_defenses(thing.defenses, blow)
        steps += defense_steps
        total += left.amount
        words |= left.words
        if isinstance(blow.bypass, str):
            bypassing += totals.get(blow.bypass, 0)
    if bypassing:  # Hardness can only stop the rest, and the log shows how much of it counted
        stopped = total - bypassing - _through_material(thing, total - bypassing, blows[0], [])
        steps.append(
            Adjustment("hardness", -stopped, in_full=None if stopped == thing.hardness else thing.hardness)
        )
        return Harm(total - stopped, words)
    return Harm(_through_material(thing, total, blows[0], steps), words)


class BlockedDamage(Struct, frozen=True):
    """What a Shield Block leaves. The creature and the shield each take the remainder; it is not split."""

    incoming: int  # after the creature's defenses
    to_victim: Harm
    victim_steps: Steps
    to_shield: Harm
    shield_steps: Steps


def blocked(victim: Pf2eThing, shield: Pf2eThing, blow: Blow) -> BlockedDamage:
    """Work out a Shield Block."""
    totals, incoming, defense_steps = _past_defenses(victim.defenses, blow)
    victim_steps = list(defense_steps)
    remainder = past_hardness(shield, incoming.amount, blow, victim_steps)
    to_victim = Harm(_through_material(victim, remainder, blow, victim_steps), incoming.words)

    shield_steps: Steps = []
    if not blow.exact:
        totals = _after_immunities(shield.defenses, totals, blow, shield_steps)
    to_shield = Harm(_through_material(shield, sum(totals.values()), blow, shield_steps))
    return BlockedDamage(incoming.amount, to_victim, victim_steps, to_shield, shield_steps)
