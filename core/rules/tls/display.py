"""A These Lucky Stars thing in words and numbers, for screens and JSON. See `interface.Display`."""

from math import ceil

from dented.core.option_types import Keys
from dented.core.rules.interface import Detail, Gauge
from dented.core.rules.tls import damage, stats
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import TlsThing, in_use
from dented.core.rules.tls.vocabulary import SUPPLY_SIZES, Kind, State, die_name, expected_rolls
from dented.core.state.world import World
from dented.core.text import titled

_MEANINGS: dict[tuple[Kind, State], str] = {
    ("shield", "damaged"): "Damaged: it works as usual, but takes more work to repair.",
    ("shield", "broken"): "Broken: it defends no one.",
    ("armor", "damaged"): "Damaged: it works as usual, until the next major wound.",
    ("armor", "broken"): "Broken: it gives no DEF.",
    ("barrier", "broken"): "Spent: hits pass through it.",
    ("creature", "dying"): "Dying: one more hit kills. Any VIT brings it up.",
    ("creature", "unconscious"): "Unconscious, until it regains VIT.",
}
_SAMPLE_HIT = 4  # halves without rounding, so what is left of it gives the exact share that gets through


def brief(thing: TlsThing) -> str:
    """Give DEF and VIT, a shield's supply die, or a barrier's points."""
    return str(damage.levels(thing))


def gauge(thing: TlsThing) -> Gauge:
    """Give DEF as a bar with VIT as pips, a supply die as pips, or a barrier's points as a bar."""
    if thing.kind == "shield":
        pips = (SUPPLY_SIZES.index(thing.supply), SUPPLY_SIZES.index(thing.max_supply))
        return Gauge("Supply", text=die_name(thing.supply), pips=pips)
    if thing.kind == "barrier":
        return Gauge("Points", thing.points, thing.max_points, f"{thing.points}/{thing.max_points}")
    return Gauge(
        "DEF",
        thing.defense if thing.vit else 0,
        thing.max_def,
        f"{thing.defense}/{thing.max_def}",
        pips=(thing.vit, thing.max_vit),
        pip_unit="VIT",
    )


def listing(thing: TlsThing) -> str:
    """Give a material's DEF for each unit, or else a thing's numbers."""
    if thing.per and not thing.amount:
        return f"DEF {thing.max_def} per {thing.per}"
    return brief(thing)


def statistics(world: World[TlsThing], thing: TlsThing) -> list[str]:
    """List its bonus to DEF, its cover and its traits."""
    parts = []
    if thing.bonus:
        parts.append(f"+{thing.bonus} DEF")
    if thing.cover != "none":
        parts.append("no cover" if thing.cover_now == "none" else f"{thing.cover_now} cover")
    return parts + [name for name, has_it in stats.traits(thing).items() if has_it]


def reminders(thing: TlsThing) -> list[str]:
    """List its conditions, after any wounds that wait to be called."""
    found = []
    if thing.pending_wounds > 1:
        found.append(f"wound pending ×{thing.pending_wounds}")
    elif thing.pending_wounds:
        found.append("wound pending")
    return found + [str(condition) for condition in thing.conditions]


def tags(thing: TlsThing) -> list[str]:
    """List its reminders, whether it is stowed, and the cover that it gives."""
    found = reminders(thing)
    if thing.stowed:
        found.append("stowed")
    if thing.cover_now != "none":
        found.append(f"{thing.cover_now} cover")
    return found


def remedy(thing: TlsThing) -> str:
    """Say what brings back a thing that is Broken or dead."""
    return "'set' brings it back." if thing.is_creature else "'repair' mends it."


def _thresholds(thing: TlsThing) -> list[str]:
    """List the smallest untyped hit that has each effect."""
    taken = damage.after_defenses(thing, Blow(_SAMPLE_HIT)).taken
    if not (taken and thing.vit):
        return []
    vit_losses = {}
    if thing.vit > (1 if thing.is_creature else 2):
        vit_losses["costs VIT"] = 1
    if thing.vit > 1 and not thing.is_creature:
        vit_losses["damages"] = thing.vit - 1
    vit_losses["drops" if thing.is_creature else "breaks"] = thing.vit
    found = []
    for effect, vit in vit_losses.items():
        needed = thing.defense + (vit - 1) * thing.max_def
        found.append(f"{ceil(needed * _SAMPLE_HIT / taken)}+ {effect}")
    return found


def _meaning_of_state(thing: TlsThing) -> str:
    if (thing.kind, thing.state) in _MEANINGS:
        return _MEANINGS[thing.kind, thing.state]
    if thing.state == "damaged":
        return "Damaged: it fails 20% of uses." if thing.complex else "Damaged: it works, but shows the harm."
    return "Broken: it does not work." if thing.state == "broken" else ""


def details(world: World[TlsThing], thing: TlsThing) -> list[Detail]:
    """List the rows of the detail panel."""
    gear = world.gear(thing)
    on_creature = world.root(thing).is_creature
    rows = [Detail("", _meaning_of_state(thing), leads=True)]
    if on_creature and in_use(gear, "barrier"):
        rows.append(Detail("Hit of", "any size goes to its barrier", leads=True))
    else:
        rows.append(Detail("Hit of", ", ".join(_thresholds(thing)), leads=True))
    if thing.supply:
        rows.append(Detail("Lasts", f"{expected_rolls(thing.supply):.1f} more emptied DEFs, on average"))
    bonuses = [f"+{item.bonus} {item.name}" for item in in_use(gear, "armor", "shield") if item.bonus]
    if bonuses and on_creature:
        rows.append(Detail("DEF", " ".join([f"{thing.own_def} own", *bonuses])))
    wounds = {"major": thing.major_wounds, "minor": thing.minor_wounds}
    rows.append(Detail("Wounds", ", ".join(f"{count} {kind}" for kind, count in wounds.items() if count)))
    if not on_creature:
        size = f" ({thing.size} size)" if thing.size else ""
        rows.append(Detail("To hit", f"{thing.target} or more{size}"))
    make = (titled(thing.material.partition(":")[2]), thing.amount)
    return [
        *rows,
        Detail("Weak", ", ".join(thing.weak)),
        Detail("Resists", ", ".join(f"{kind} ({degree})" for kind, degree in thing.resist)),
        Detail("Made", ", ".join(part for part in make if part)),
    ]


def as_json(world: World[TlsThing], thing: TlsThing) -> Keys:
    """Give its numbers for `show --json`."""
    found: Keys
    if thing.kind == "shield":
        found = {"supply": thing.supply, "max_supply": thing.max_supply}
        found["expected_supply_rolls"] = expected_rolls(thing.supply)
    elif thing.kind == "barrier":
        found = {"points": thing.points, "max_points": thing.max_points}
    else:
        found = {"def": thing.defense, "max_def": thing.max_def, "vit": thing.vit, "max_vit": thing.max_vit}
    if thing.is_creature:
        found["wounds"] = {
            "minor": thing.minor_wounds,
            "major": thing.major_wounds,
            "pending": thing.pending_wounds,
        }
    else:
        found |= {"target": thing.target, "bonus": thing.bonus, **stats.traits(thing), "stowed": thing.stowed}
    return found | {"cover": thing.cover_now, "resist": dict(thing.resist), "weak": thing.weak}


def texts(world: World[TlsThing], thing: TlsThing) -> list[Detail]:
    """List none: a thing has no long texts."""
    return []


def scene_summary(world: World[TlsThing]) -> str:
    """Say nothing: the game does not rate a scene."""
    return ""


def appraisal(world: World[TlsThing], thing: TlsThing) -> str:
    """Say nothing: the game does not rate a foe."""
    return ""


def scene_as_json(world: World[TlsThing]) -> Keys:
    """Add no keys."""
    return {}
