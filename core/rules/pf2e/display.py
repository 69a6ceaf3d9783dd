"""A Pathfinder thing in words and numbers, for rows, the detail panel and JSON. See `interface.Display`."""

from collections import Counter

from dented.core.option_types import Keys
from dented.core.rules.interface import Action, Gauge
from dented.core.rules.pf2e import detail_rows, threat
from dented.core.rules.pf2e.defenses import Defense
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.statistics import current, recorded
from dented.core.rules.pf2e.vocabulary import REGENERATION_OFF
from dented.core.rules.tags import Tag, condition_tag, last_word
from dented.core.state.world import World

details = detail_rows.details
texts = detail_rows.texts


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
        parts.append(f"AC {thing.ac + thing.adjustment_bonus}")
    return " ".join(parts)


def statistics(world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
    """List Hardness, BT, AC and any bonus to AC."""
    parts = []
    if thing.hardness_now or not thing.is_creature:
        parts.append(f"Hardness {thing.hardness_now}")
    if thing.bt is not None:
        parts.append(f"BT {thing.bt}")
    if (ac := current(world, thing, "ac")) is not None:
        parts.append(f"AC {ac}")
    if thing.bonus:
        parts.append(f"+{thing.bonus} AC" if thing.kind == "shield" else f"{thing.bonus} of its wearer's AC")
    return parts


def reminders(thing: Pf2eThing) -> list[str]:
    """List its conditions, and whether a hazard is too broken to act."""
    found = [str(condition) for condition in thing.highest_conditions]
    if thing.kind == "hazard" and thing.state == "broken":
        found.insert(0, "cannot activate")
    return found


def tags(thing: Pf2eThing) -> list[Tag]:
    """List its conditions, after whether it is raised or has broken construct armor."""
    found = []
    if thing.raised and thing.state == "intact":
        found.append(Tag.plain("raised", "Up"))
    if thing.armor_broken and not thing.dead:
        found.append(Tag.plain("armor broken", "Cracked", is_public=True))
    if thing.troop and not thing.dead:
        found.append(
            Tag.plain(f"{thing.segments_left} segments", f"Seg{thing.segments_left}", is_public=True)
        )
    for condition in thing.highest_conditions:
        tag = condition_tag(condition)
        found.append(tag._replace(is_public=False) if condition.name == REGENERATION_OFF else tag)
    return found


def defense(world: World[Pf2eThing], thing: Pf2eThing) -> tuple[str, int]:
    """Give its AC as it stands, and what conditions and gear have added to that."""
    ac = current(world, thing, "ac")
    if ac is None:
        return "", 0
    usual = (thing.ac or 0) + thing.adjustment_bonus
    return str(ac), ac - usual


def folded(item: Pf2eThing) -> Tag | None:
    """Give a shield's HP, and anything else only once it has been harmed."""
    name = "Shield" if item.kind == "shield" else last_word(item.name)
    short = "Sh" if item.kind == "shield" else name[:5]
    if item.state != "intact":
        return Tag(f"{name} {item.state.upper()}", f"{short} {item.state.upper()}", f"{short}✗", "bad")
    tone = "warn" if item.hp < item.max_hp else "muted"
    if item.kind != "shield":
        figures = f"{name} {item.hp}/{item.max_hp}"
        return Tag(figures, f"{name} {item.hp}", "", tone) if item.hp < item.max_hp else None
    arrow = "↑" if item.raised else ""
    if not item.max_hp:
        return Tag.plain(f"{arrow}{name}", f"{arrow}{short}", tone)
    return Tag(
        f"{arrow}{name} {item.hp}/{item.max_hp}", f"{arrow}{name} {item.hp}", f"{arrow}{short}{item.hp}", tone
    )


def actions(world: World[Pf2eThing], thing: Pf2eThing) -> list[Action]:
    """List its Strikes and abilities."""
    if not thing.has_stat_block:
        return []
    from dented.core.rules.pf2e import stat_block  # too slow to import for a door

    return stat_block.actions(world, thing)


def remedy(thing: Pf2eThing) -> str:
    """Say what brings back a thing that is destroyed or dead."""
    return "'set' brings it back."


def scene_summary(world: World[Pf2eThing]) -> str:
    """Give the scene's XP and threat, once the party has levels and there are foes."""
    if not threat.party_has_levels(world):
        return ""
    rating = threat.threat(world, world.ratings())
    return f"{rating.xp:,} XP {rating.name}" if rating and rating.xp else ""


def appraisal(world: World[Pf2eThing], thing: Pf2eThing) -> str:
    """Say what a foe is worth, and what adding it would make of the scene's threat."""
    if not thing.rating or not threat.party_has_levels(world):
        return ""
    foe = Counter([thing.rating])
    alone = threat.threat(world, foe)
    together = threat.threat(world, world.ratings() + foe)
    return f"{alone.xp} XP, making the scene {together.name}" if alone and together else ""


def scene_as_json(world: World[Pf2eThing]) -> Keys:
    """Give the scene's XP and threat."""
    if found := threat.threat(world, world.ratings()):
        return {"xp": found.xp, "threat": found.name}
    return {"xp": None, "threat": None}


def _highest_values(entries: tuple[Defense, ...]) -> dict[str, int]:
    return {each.name: max(other.value for other in entries if other.name == each.name) for each in entries}


def as_json(world: World[Pf2eThing], thing: Pf2eThing) -> Keys:
    """Give its numbers for `show --json`."""
    found: Keys = {
        "hp": thing.hp if thing.max_hp else None,
        "max_hp": thing.max_hp or None,
        "temp_hp": thing.temp_hp,
        "hardness": thing.hardness_now,
        **{statistic: current(world, thing, statistic) for statistic in recorded(thing)},
        "level": thing.level,
        "traits": thing.traits,
        "immune": (*thing.immune, *(each.name for each in thing.partly_immune)),
        "weak": _highest_values(thing.weak),
        "resist": _highest_values(thing.resist),
        "exceptions": {
            key: [each.name + each.clauses for each in entries if each.clauses]
            for key, entries in (
                ("immune", thing.partly_immune),
                ("weak", thing.weak),
                ("resist", thing.resist),
            )
        },
    }
    if thing.kind in ("creature", "hazard"):
        from dented.core.rules.pf2e import stat_block

        found |= {"speed": thing.speed, "adjust": thing.adjusted.name if thing.adjusted else None}
        found |= stat_block.as_json(world, thing)
    if thing.troop:
        found["segments"] = thing.segments_left
    if not thing.is_creature:
        found["bt"] = thing.bt
    if thing.kind == "shield" or thing.kind == "armor":
        found |= {"bonus": thing.bonus, "raised": thing.raised}
    return found
