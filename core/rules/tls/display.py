"""A thing in These Lucky Stars in words and numbers, for rows, the detail panel and JSON."""

from dented.core.option_types import Keys
from dented.core.rules.interface import Details, Gauge
from dented.core.rules.tls import damage, odds
from dented.core.rules.tls.damage import Blow
from dented.core.rules.tls.model import BROKEN, DAMAGED, SUPPLY, TlsThing, die_name, in_use
from dented.core.state.world import World
from dented.core.text import titled

_EFFECTS = {
    ("shield", DAMAGED): "Damaged: it works as usual, but takes more work to repair.",
    ("shield", BROKEN): "Broken: it defends no one.",
    ("armor", DAMAGED): "Damaged: it works as usual, until the next major wound.",
    ("armor", BROKEN): "Broken: it gives no DEF.",
    ("barrier", BROKEN): "Spent: hits pass through it.",
    ("creature", "dying"): "Dying: one more hit kills. Any VIT brings it up.",
    ("creature", "unconscious"): "Unconscious, until it regains VIT.",
}


def brief(thing: TlsThing) -> str:
    if thing.kind == "shield":
        return die_name(thing.supply)
    return f"{thing.points} points" if thing.kind == "barrier" else f"DEF {thing.defense} VIT {thing.vit}"


def gauge(thing: TlsThing) -> Gauge:
    if thing.kind == "shield":
        pips = (SUPPLY.index(thing.supply), SUPPLY.index(thing.max_supply))
        return Gauge("Supply", text=die_name(thing.supply), pips=pips)
    if thing.kind == "barrier":
        return Gauge("Points", thing.points, thing.max_points, f"{thing.points}/{thing.max_points}")
    text = f"{thing.defense}/{thing.max_def}"
    return Gauge(
        "DEF", thing.defense * bool(thing.vit), thing.max_def, text, 0, (thing.vit, thing.max_vit), "VIT"
    )


def listing(thing: TlsThing) -> str:
    by_amount = thing.per and not thing.amount
    return f"DEF {thing.max_def} per {thing.per}" if by_amount else brief(thing)


def stat_line(world: World[TlsThing], thing: TlsThing) -> str:
    parts = [f"+{thing.bonus} DEF" if thing.bonus else ""]
    parts += [f"{thing.cover_now.replace('none', 'no')} cover" if thing.cover != "none" else ""]
    parts += [name for name in ("fragile", "durable", "complex") if getattr(thing, name)]
    return ", ".join(filter(None, parts))


def due(thing: TlsThing) -> list[str]:
    pending = ["wound pending" + f" ×{thing.pending_wounds}" * (thing.pending_wounds > 1)]
    return pending * bool(thing.pending_wounds) + [str(condition) for condition in thing.conditions]


def tags(thing: TlsThing) -> list[str]:
    cover = [f"{thing.cover_now} cover"] if thing.cover_now != "none" else []
    return [*due(thing), *(["stowed"] if thing.stowed else []), *cover]


def thresholds(thing: TlsThing) -> dict[str, int]:
    """The smallest untyped hit that has each effect."""
    quadruple = damage.felt(thing, Blow(4))[0]
    if not (quadruple and thing.vit):
        return {}
    losses = {"costs VIT": 1} if thing.vit > (1 if thing.is_creature else 2) else {}
    if thing.vit > 1 and not thing.is_creature:
        losses["damages"] = thing.vit - 1
    losses["drops" if thing.is_creature else "breaks"] = thing.vit
    return {
        effect: -(-4 * (thing.defense + (n - 1) * thing.max_def) // quadruple) for effect, n in losses.items()
    }


def _effect(thing: TlsThing) -> str:
    if effect := _EFFECTS.get((thing.kind, thing.state)):
        return effect
    if thing.state == DAMAGED:
        return "Damaged: it fails 20% of uses." if thing.complex else "Damaged: it works, but shows the harm."
    return "Broken: it does not work." if thing.state == BROKEN else ""


def details(world: World[TlsThing], thing: TlsThing) -> Details:
    gear, carried = world.gear(thing), world.root(thing).is_creature
    wounds = {"major": thing.major_wounds, "minor": thing.minor_wounds}
    bonuses = [f"+{item.bonus} {item.name}" for item in in_use(gear, "armor", "shield") if item.bonus]
    life = f"{odds.shield_life(thing.supply):.1f} more emptied DEFs, on average" if thing.supply else ""
    shielded = in_use(gear, "barrier") and carried
    return [
        ("", _effect(thing)),
        (
            "Hit of",
            "any size goes to its barrier"
            if shielded
            else ", ".join(f"{n}+ {k}" for k, n in thresholds(thing).items()),
        ),
        ("Lasts", life),
        ("DEF", " ".join([f"{thing.own_def} own", *bonuses]) if bonuses and carried else ""),
        ("Wounds", ", ".join(f"{n} {severity}" for severity, n in wounds.items() if n)),
        ("To hit", "" if carried else f"{thing.target} or more" + f" ({thing.size} size)" * bool(thing.size)),
        ("Weak", ", ".join(thing.weak)),
        ("Resists", ", ".join(f"{kind} ({degree})" for kind, degree in thing.resist)),
        ("Made", ", ".join(filter(None, [titled(thing.material.partition(":")[2]), thing.amount]))),
    ]


def facts(world: World[TlsThing], thing: TlsThing) -> Keys:
    found: Keys = {"def": thing.defense, "max_def": thing.max_def, "vit": thing.vit, "max_vit": thing.max_vit}
    if thing.kind == "shield":
        life = odds.shield_life(thing.supply)
        found = {"supply": thing.supply, "max_supply": thing.max_supply, "expected_supply_rolls": life}
    elif thing.kind == "barrier":
        found = {"points": thing.points, "max_points": thing.max_points}
    if thing.is_creature:
        found["wounds"] = {
            "minor": thing.minor_wounds,
            "major": thing.major_wounds,
            "pending": thing.pending_wounds,
        }
    else:
        found |= {
            name: getattr(thing, name)
            for name in ("target", "bonus", "fragile", "durable", "complex", "stowed")
        }
    return found | {"cover": thing.cover_now, "resist": dict(thing.resist), "weak": thing.weak}
