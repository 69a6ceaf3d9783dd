"""A Pathfinder thing in words and numbers, for rows, the detail panel and JSON."""

from dented.core.option_types import Keys
from dented.core.rules.interface import Details, Gauge
from dented.core.rules.pf2e import damage, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing, armor_class
from dented.core.rules.pf2e.vocabulary import OBJECT_DAMAGE_IMMUNITIES
from dented.core.state.world import World
from dented.core.text import titled

_OVERWHELMING = 10**10
_WHEN_BROKEN = {
    "object": "Broken: it gives no benefit until HP is above BT.",
    "hazard": "Broken: it cannot activate.",
    "shield": "Broken: it cannot block, and gives no AC.",
}


def brief(thing: Pf2eThing) -> str:
    temp = f"+{thing.temp_hp}" if thing.temp_hp else ""
    return f"{thing.hp}{temp}" if thing.max_hp else temp


def gauge(thing: Pf2eThing) -> Gauge:
    text = f"{brief(thing)}/{thing.max_hp}" if thing.max_hp else brief(thing)
    return Gauge("HP", thing.hp, thing.max_hp, text, thing.bt or 0)


def listing(thing: Pf2eThing) -> str:
    if thing.is_creature:
        return " ".join([f"HP {thing.max_hp}"] * bool(thing.max_hp) + [f"AC {thing.ac}"] * bool(thing.ac))
    return f"{thing.hardness}/{thing.max_hp or '-'}/{thing.bt or '-'}"


def stat_line(world: World[Pf2eThing], thing: Pf2eThing) -> str:
    ac = armor_class(thing, world.gear(thing))[0]
    parts = [
        f"Hardness {thing.hardness}" if thing.hardness or not thing.is_creature else "",
        f"BT {thing.bt}" if thing.bt is not None else "",
        f"AC {ac}" if ac is not None else "",
        (f"+{thing.bonus} AC" if thing.kind == "shield" else f"{thing.bonus} of its wearer's AC")
        * bool(thing.bonus),
    ]
    return ", ".join(filter(None, parts))


def due(thing: Pf2eThing) -> list[str]:
    stopped = ["cannot activate"] if thing.kind == "hazard" and thing.state == "broken" else []
    return [*stopped, *map(str, thing.conditions)]


def tags(thing: Pf2eThing) -> list[str]:
    flags = {
        "raised": thing.raised and thing.state == "intact",
        "armor broken": thing.armor_broken and not thing.dead,
    }
    return [*(name for name, on in flags.items() if on), *map(str, thing.conditions)]


def thresholds(thing: Pf2eThing) -> dict[str, int]:
    """The smallest untyped hit that has each effect."""
    through = damage.taken(thing, Blow(((_OVERWHELMING, ""),)), [])
    if not (through and thing.hp):
        return {}
    soak = _OVERWHELMING - through + thing.temp_hp
    losses = {"harms": 1}
    if thing.bt and thing.hp > thing.bt:
        losses["breaks"] = thing.hp - thing.bt
    losses["drops" if thing.living else "destroys"] = thing.hp
    return {effect: max(1, soak + loss) for effect, loss in losses.items()}


def _is_news(effect: str, least: int) -> bool:
    return least > 1 or effect != "harms"


def _effect(thing: Pf2eThing) -> str:
    state = thing.state
    if state == "broken":
        penalty = (
            f"Broken: its wearer takes -{thing.broken_penalty} to AC." if thing.broken_penalty else "Broken."
        )
        return _WHEN_BROKEN.get(thing.kind, penalty)
    if state == "dying":
        dying = thing.value_of("dying")
        return f"Recovery check DC {10 + dying} each turn; dies at dying {hit_points.death_at(thing)}."
    if thing.spell:
        return "Blocks any type of damage once, then ends."
    if not thing.max_hp and not thing.dead:
        return "No HP on record: the log says what to take." if thing.is_creature else "It cannot be damaged."
    return "Past repair. Only 'set' brings it back." if state == "destroyed" else ""


def details(world: World[Pf2eThing], thing: Pf2eThing) -> Details:
    immune = [word for word in OBJECT_DAMAGE_IMMUNITIES if thing.is_immune(word) and word not in thing.immune]
    made = [titled(thing.material.partition(":")[2]), thing.grade and f"{thing.grade} grade", thing.category]
    made += [thing.rune and f"{thing.rune} rune", f"level {thing.level}" if thing.level else ""]
    return [
        ("", _effect(thing)),
        (
            "Hit of",
            ", ".join(
                f"{least}+ {effect}" for effect, least in thresholds(thing).items() if _is_news(effect, least)
            ),
        ),
        ("AC", ", ".join(armor_class(thing, world.gear(thing))[1])),
        ("Weak", ", ".join(f"{kind} {value}" for kind, value in thing.weak)),
        ("Resists", ", ".join(f"{kind} {value}" for kind, value in thing.resist)),
        ("Immune", ", ".join([*thing.immune, *immune])),
        ("Made", ", ".join(filter(None, made))),
    ]


def facts(world: World[Pf2eThing], thing: Pf2eThing) -> Keys:
    found: Keys = {
        "hp": thing.hp if thing.max_hp else None,
        "max_hp": thing.max_hp or None,
        "temp_hp": thing.temp_hp,
        "hardness": thing.hardness,
        "ac": armor_class(thing, world.gear(thing))[0],
        "level": thing.level,
        "immune": thing.immune,
        "weak": dict(thing.weak),
        "resist": dict(thing.resist),
    }
    if not thing.is_creature:
        found["bt"] = thing.bt
    if thing.kind in ("shield", "armor"):
        found |= {"bonus": thing.bonus, "raised": thing.raised}
    return found
