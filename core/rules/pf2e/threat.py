"""A scene's XP and threat."""

from collections.abc import Mapping

from msgspec import Struct

from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.state.world import World

_THREATS = ("trivial", "low", "moderate", "severe", "extreme")
_USUAL_PARTY = 4
_WIDEST_GAP = 4  # in levels
_SIMPLE_HAZARDS_PER_CREATURE = 5


class Threat(Struct, frozen=True):
    """What the foes are worth against the party."""

    xp: int
    name: str


def party(world: World[Pf2eThing]) -> list[Pf2eThing]:
    """List the player characters."""
    return [thing for thing in world.anywhere("pc") if thing.is_creature]


def party_has_levels(world: World[Pf2eThing]) -> bool:
    """Tell whether any player character has been given a level, without which a rating says little."""
    return any(member.level for member in party(world))


def threat(world: World[Pf2eThing], foes: Mapping[tuple[int, bool], int]) -> Threat | None:
    """Rate some foes, counted by their `rating`, against the party if there is one."""
    members = party(world)
    if not members:
        return None
    level = int(sum(member.level for member in members) / len(members) + 0.5)
    xp = 0
    for (foe_level, is_simple_hazard), count in foes.items():
        gap = min(foe_level - level, _WIDEST_GAP)
        worth = world.built_in.row("xp", f"minus-{-gap}" if gap < 0 else str(gap)) or 0
        xp += count * (worth // _SIMPLE_HAZARDS_PER_CREATURE if is_simple_hazard else worth)
    for name in _THREATS:
        row = world.built_in.row("threats", name)
        if row and xp <= row["xp"] + row["each"] * (len(members) - _USUAL_PARTY):
            return Threat(xp, name)
    return Threat(xp, _THREATS[-1])
