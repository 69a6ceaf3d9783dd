"""A Pathfinder thing in words and numbers, for rows, the detail panel and JSON. See `interface.Display`."""

from dented.core.option_types import Keys
from dented.core.rules.interface import Detail, Gauge
from dented.core.rules.pf2e import armor_class, damage, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import OBJECT_DAMAGE_IMMUNITIES, Kind
from dented.core.state.world import World
from dented.core.text import titled

_OVERWHELMING = 10**10  # more damage than any defense can stop
_WHEN_BROKEN: dict[Kind, str] = {
    "object": "Broken: it gives no benefit until HP is above BT.",
    "hazard": "Broken: it cannot activate.",
    "shield": "Broken: it cannot block, and gives no AC.",
}


def brief(thing: Pf2eThing) -> str:
    """Give current HP, with any temporary HP after a plus."""
    temporary = f"+{thing.temp_hp}" if thing.temp_hp else ""
    return f"{thing.hp}{temporary}" if thing.max_hp else temporary


def gauge(thing: Pf2eThing) -> Gauge:
    """Give HP as a bar, marked at the Broken Threshold."""
    text = f"{brief(thing)}/{thing.max_hp}" if thing.max_hp else brief(thing)
    return Gauge("HP", thing.hp, thing.max_hp, text, thing.bt or 0)


def listing(thing: Pf2eThing) -> str:
    """Give a creature's HP and AC, or an object's Hardness/HP/BT."""
    if not thing.is_creature:
        return f"{thing.hardness}/{thing.max_hp or '-'}/{thing.bt or '-'}"
    parts = []
    if thing.max_hp:
        parts.append(f"HP {thing.max_hp}")
    if thing.ac:
        parts.append(f"AC {thing.ac}")
    return " ".join(parts)


def statistics(world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
    """List Hardness, BT, AC and any bonus to AC."""
    parts = []
    if thing.hardness or not thing.is_creature:
        parts.append(f"Hardness {thing.hardness}")
    if thing.bt is not None:
        parts.append(f"BT {thing.bt}")
    if thing.ac is not None:
        parts.append(f"AC {armor_class.current(thing, world.gear(thing))}")
    if thing.bonus:
        parts.append(f"+{thing.bonus} AC" if thing.kind == "shield" else f"{thing.bonus} of its wearer's AC")
    return parts


def reminders(thing: Pf2eThing) -> list[str]:
    """List its conditions, and whether a hazard is too broken to act."""
    found = [str(condition) for condition in thing.conditions]
    if thing.kind == "hazard" and thing.state == "broken":
        found.insert(0, "cannot activate")
    return found


def tags(thing: Pf2eThing) -> list[str]:
    """List its conditions, after whether it is raised or has broken construct armor."""
    found = []
    if thing.raised and thing.state == "intact":
        found.append("raised")
    if thing.armor_broken and not thing.dead:
        found.append("armor broken")
    return found + [str(condition) for condition in thing.conditions]


def remedy(thing: Pf2eThing) -> str:
    """Say what brings back a thing that is destroyed or dead."""
    return "'set' brings it back."


def _thresholds(thing: Pf2eThing) -> list[str]:
    """List the smallest untyped hit that has each effect."""
    taken = damage.taken(thing, Blow(((_OVERWHELMING, ""),)), [])
    if not (taken and thing.hp):
        return []
    stopped = _OVERWHELMING - taken + thing.temp_hp
    losses = {}
    if stopped > 0:
        losses["harms"] = 1
    if thing.bt and thing.hp > thing.bt:
        losses["breaks"] = thing.hp - thing.bt
    losses["drops" if thing.living else "destroys"] = thing.hp
    return [f"{max(1, stopped + loss)}+ {effect}" for effect, loss in losses.items()]


def _meaning_of_state(thing: Pf2eThing) -> str:
    if thing.state == "broken":
        if thing.kind in _WHEN_BROKEN:
            return _WHEN_BROKEN[thing.kind]
        return (
            f"Broken: its wearer takes -{thing.broken_penalty} to AC." if thing.broken_penalty else "Broken."
        )
    if thing.state == "dying":
        dc = 10 + thing.value_of("dying")
        return f"Recovery check DC {dc} each turn; dies at dying {hit_points.death_at(thing)}."
    if thing.spell:
        return "Blocks any type of damage once, then ends."
    if not thing.max_hp and not thing.dead:
        return "No HP on record: the log says what to take." if thing.is_creature else "It cannot be damaged."
    return "Past repair. Only 'set' brings it back." if thing.state == "destroyed" else ""


def _make(thing: Pf2eThing) -> list[str]:
    parts = []
    if thing.material:
        parts.append(titled(thing.material.partition(":")[2]))
    if thing.grade:
        parts.append(f"{thing.grade} grade")
    if thing.category:
        parts.append(thing.category)
    if thing.rune:
        parts.append(f"{thing.rune} rune")
    if thing.level:
        parts.append(f"level {thing.level}")
    return parts


def details(world: World[Pf2eThing], thing: Pf2eThing) -> list[Detail]:
    """List the rows of the detail panel."""
    implied = [
        word for word in OBJECT_DAMAGE_IMMUNITIES if thing.is_immune(word) and word not in thing.immune
    ]
    modifiers = armor_class.modifiers(thing, world.gear(thing))
    return [
        Detail("", _meaning_of_state(thing), leads=True),
        Detail("Hit of", ", ".join(_thresholds(thing)), leads=True),
        Detail("AC", ", ".join(f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers)),
        Detail("Weak", ", ".join(f"{kind} {value}" for kind, value in thing.weak)),
        Detail("Resists", ", ".join(f"{kind} {value}" for kind, value in thing.resist)),
        Detail("Immune", ", ".join([*thing.immune, *implied])),
        Detail("Made", ", ".join(_make(thing))),
    ]


def as_json(world: World[Pf2eThing], thing: Pf2eThing) -> Keys:
    """Give its numbers for `show --json`."""
    found: Keys = {
        "hp": thing.hp if thing.max_hp else None,
        "max_hp": thing.max_hp or None,
        "temp_hp": thing.temp_hp,
        "hardness": thing.hardness,
        "ac": armor_class.current(thing, world.gear(thing)),
        "level": thing.level,
        "immune": thing.immune,
        "weak": dict(thing.weak),
        "resist": dict(thing.resist),
    }
    if not thing.is_creature:
        found["bt"] = thing.bt
    if thing.kind == "shield" or thing.kind == "armor":
        found |= {"bonus": thing.bonus, "raised": thing.raised}
    return found
