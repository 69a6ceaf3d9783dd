"""The rows of a Pathfinder thing's detail panel."""

from dented.core.conditions import in_force
from dented.core.rules.interface import Detail
from dented.core.rules.pf2e import damage, defenses, hit_points
from dented.core.rules.pf2e.damage import Blow, Portion
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.statistics import current, reasons
from dented.core.rules.pf2e.vocabulary import OBJECT_DAMAGE_IMMUNITIES, Kind, Statistic
from dented.core.state.world import World
from dented.core.text import titled

_OVERWHELMING = 10**10  # more damage than any defense can stop
_SAVE_NAMES: dict[Statistic, str] = {"fort": "Fort", "ref": "Ref", "will": "Will", "perception": "Perception"}
_ROLL_NAMES: dict[Statistic, str] = {
    **_SAVE_NAMES,
    "strength-attack": "melee attacks",
    "dexterity-attack": "ranged and finesse attacks",
    "spell-attack": "spell attacks",
    "spell-dc": "spell DCs",
    "dc": "other DCs",
    "melee-damage": "melee damage",
    "damage": "other damage",
}
# Shorter names for several of those together, the widest first.
_GROUP_NAMES: dict[str, tuple[Statistic, ...]] = {
    "checks and DCs": (*_SAVE_NAMES, "strength-attack", "dexterity-attack", "spell-attack", "spell-dc", "dc"),
    "saves": ("fort", "ref", "will"),
    "attacks": ("strength-attack", "dexterity-attack", "spell-attack"),
    "DCs": ("spell-dc", "dc"),
    "damage": ("melee-damage", "damage"),
}
_WHEN_BROKEN: dict[Kind, str] = {
    "object": "Broken: it gives no benefit until HP is above BT.",
    "hazard": "Broken: it cannot activate.",
    "shield": "Broken: it cannot block, and gives no AC.",
}


def _thresholds(thing: Pf2eThing) -> list[str]:
    """List the smallest untyped hit that has each effect."""
    taken = damage.taken(thing, [Blow((Portion(_OVERWHELMING),))], []).amount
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
        if thing.regenerates:
            return "It cannot die of its wounds while its regeneration is on."
        dc = hit_points.recovery_dc(thing)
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
    if thing.adjusted:
        parts.append(thing.adjusted.name)
    if thing.heightened:
        parts.append(f"rank {thing.rank}")
    return parts


def _saves(world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
    values = {name[:4]: current(world, thing, statistic) for statistic, name in _SAVE_NAMES.items()}
    values["Stealth"] = current(world, thing, "stealth")
    return [f"{name} {value:+}" for name, value in values.items() if value is not None]


def _roll_modifiers(world: World[Pf2eThing], thing: Pf2eThing) -> list[str]:
    """List each modifier that counts, with the rolls that it counts for."""
    affected: dict[str, list[Statistic]] = {}
    for statistic in _ROLL_NAMES:
        for reason in reasons(world, thing, statistic):
            affected.setdefault(str(reason), []).append(statistic)
    lines = []
    for text, left in affected.items():
        names = []
        for name, members in _GROUP_NAMES.items():
            if all(member in left for member in members):
                names.append(name)
                left = [statistic for statistic in left if statistic not in members]
        lines.append(f"{text}: {', '.join([*names, *(_ROLL_NAMES[statistic] for statistic in left)])}")
    return lines


def _recovery(thing: Pf2eThing) -> list[str]:
    parts = []
    if thing.regeneration:
        parts.append(
            f"regeneration {defenses.written_regeneration(thing.regeneration, thing.regeneration_stopped_by)}"
        )
    if thing.fast_healing:
        parts.append(f"fast healing {thing.fast_healing}")
    return parts


def details(world: World[Pf2eThing], thing: Pf2eThing) -> list[Detail]:
    """List the rows of the detail panel."""
    usual = () if thing.living else OBJECT_DAMAGE_IMMUNITIES
    implied = [word for word in (*usual, *thing.trait_immune) if thing.is_immune(word)]
    partly = [each.name + each.clauses for each in thing.partly_immune]
    stat_block_rows = []
    if thing.has_stat_block:
        from dented.core.rules.pf2e import stat_block  # too slow to import for a door

        stat_block_rows = stat_block.summary(world, thing)
    has_ac = current(world, thing, "ac") is not None or thing.is_creature
    thresholds = Detail(
        "Hit of", ", ".join(_thresholds(thing)) if thing.hardness_now or not thing.living else ""
    )
    return [
        Detail("", _meaning_of_state(thing)),
        Detail("AC", ", ".join(map(str, reasons(world, thing, "ac"))) if has_ac else ""),
        thresholds,
        Detail("", ", ".join(_saves(world, thing))),
        Detail("Rolls", "\n".join(_roll_modifiers(world, thing)) if thing.conditions else ""),
        Detail("Weak", ", ".join(map(str, thing.weak))),
        Detail("Resists", ", ".join(map(str, thing.resist))),
        Detail("Immune", ", ".join(dict.fromkeys((*thing.immune, *partly, *implied)))),
        Detail("Heals", ", ".join(_recovery(thing))),
        *stat_block_rows,
        Detail("Speed", thing.speed),
        *map(Detail._make, in_force.summaries(world, thing)),
        Detail("Deals", ", ".join(thing.deals)),
        Detail("Traits", ", ".join([*_make(thing), *thing.traits] if thing.is_creature else thing.traits)),
        Detail("Made", "" if thing.is_creature else ", ".join(_make(thing))),
    ]


def texts(world: World[Pf2eThing], thing: Pf2eThing) -> list[Detail]:
    """List each ability and spell, with its whole text."""
    from dented.core.rules.pf2e import stat_block

    return stat_block.texts(world, thing)
