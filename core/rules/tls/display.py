"""A These Lucky Stars thing in words and numbers, for screens and JSON. See `interface.Display`."""

from dented.core.option_types import Keys
from dented.core.rules.interface import Action, Detail, Gauge
from dented.core.rules.tags import Tag, condition_tag, last_word
from dented.core.rules.tls import cover, damage, detail_rows, key_values, supply
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import SUPPLY_SIZES, die_name
from dented.core.state.world import World
from dented.core.text import counted, listed

_SHORT_COVERS = {"full": "Cover", "partial": "Partial"}

details = detail_rows.details


def brief(thing: TlsThing) -> str:
    """Give DEF and VIT, a shield's die or a barrier's points, and any supply."""
    levels = str(damage.levels(thing))
    return f"{levels} {die_name(thing.supply)}" if thing.has_supply else levels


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
        f"{thing.defense if thing.vit else '-'}/{thing.max_def}",
        pips=(thing.vit, thing.max_vit),
        pip_unit="VIT",
    )


def listing(thing: TlsThing) -> str:
    """Give a material's DEF for each unit, or else a thing's numbers."""
    if thing.per and not thing.amount:
        return f"DEF {thing.max_def} per {thing.per}"
    return brief(thing)


def statistics(world: World[TlsThing], thing: TlsThing) -> list[str]:
    """List its bonus to DEF, a creature's size, the cover that it gives and its traits."""
    parts = []
    if thing.is_creature and thing.size:
        parts.append(thing.size)
    if thing.bonus:
        parts.append(f"+{thing.bonus} DEF")
    if thing.cover != "none":
        parts.append("no cover" if thing.cover_now == "none" else f"{thing.cover_now} cover")
    return parts + [name for name, has_it in key_values.traits(thing).items() if has_it]


def reminders(thing: TlsThing) -> list[str]:
    """List its conditions, after any wounds that wait to be called."""
    found = []
    if thing.pending_wounds > 1:
        found.append(f"wound pending ×{thing.pending_wounds}")
    elif thing.pending_wounds:
        found.append("wound pending")
    return found + [str(condition) for condition in thing.conditions]


def tags(thing: TlsThing) -> list[Tag]:
    """List its supply die, conditions, the cover that it has or gives, its wounds, and if it is stowed."""
    found = []
    if thing.has_supply:
        found.append(Tag.plain(die_name(thing.supply), tone="bad" if thing.is_empty else "tag"))
    if thing.pending_wounds:
        found.append(Tag.plain(reminders(thing)[0], "Wound?", "warn"))
    found += map(condition_tag, thing.conditions)
    if thing.stowed:
        found.append(Tag.plain("off" if thing.kind == "barrier" else "stowed"))
    if thing.shelter != "none":
        text = f"in {thing.shelter} cover"
        found.append(
            Tag(text, f"{thing.shelter} cover", _SHORT_COVERS[thing.shelter], "accent", is_public=True)
        )
    if thing.cover_now != "none":
        found.append(Tag.plain(f"{thing.cover_now} cover", _SHORT_COVERS[thing.cover_now], is_public=True))
    if wounds := thing.wounds:
        count = f"{wounds[0].severity} wound" if len(wounds) == 1 else counted(len(wounds), "wound")
        found.append(Tag(listed((each.name for each in wounds), "and", 3), count, f"Wnd{len(wounds)}"))
    return found


def defense(world: World[TlsThing], thing: TlsThing) -> tuple[str, int]:
    """Give none: DEF is in the gauge."""
    return "", 0


def folded(item: TlsThing) -> Tag | None:
    """Give a shield's die, a barrier's points, a weapon's supply, and anything that is Damaged or Broken."""
    name = last_word(item.name)
    short = "Sh" if item.kind == "shield" else name[:5]
    if item.state == "broken":
        return Tag(f"{name} BROKEN", f"{name} BROKEN", f"{short}✗", "bad")
    if item.is_empty and item.kind != "barrier":
        return Tag.plain(f"{name} EMPTY", f"{short} 0", "bad")
    tone = "muted" if item.state == "full function" else "warn"
    if item.kind in ("shield", "barrier"):
        figure = die_name(item.supply) if item.kind == "shield" else str(item.points)
        if item.stowed:
            figure = "off" if item.kind == "barrier" else f"{figure} stowed"
        return Tag.plain(f"{name} {figure}", f"{short} {figure}", tone)
    if item.state == "damaged":
        return Tag.plain(f"{name} DAMAGED", f"{short}!", tone)
    if not item.has_supply:
        return None
    text = f"{name} {die_name(item.supply)}"
    if item.supply == item.max_supply:
        return Tag(text, text if item.is_weapon else "", "", tone)
    return Tag.plain(text, f"{short} {die_name(item.supply)}", "warn")


def actions(world: World[TlsThing], thing: TlsThing) -> list[Action]:
    """List its Strikes."""
    return detail_rows.strike_actions(world, thing)


def remedy(thing: TlsThing) -> str:
    """Say what brings back a thing that is Broken or dead."""
    return "'set' brings it back." if thing.is_creature else "'repair' mends it."


def as_json(world: World[TlsThing], thing: TlsThing) -> Keys:
    """Give its numbers for `show --json`."""
    found: Keys = {}
    if thing.kind == "barrier":
        found = {"points": thing.points, "max_points": thing.max_points}
    elif thing.kind != "shield":
        found = {"def": thing.defense, "max_def": thing.max_def, "vit": thing.vit, "max_vit": thing.max_vit}
    if thing.max_supply:
        found |= {"supply": thing.supply, "max_supply": thing.max_supply, "single_shot": thing.single_shot}
        found["expected_supply_rolls"] = supply.expected_uses(thing)
    if thing.is_creature:
        found["wounds"] = {
            "minor": thing.minor_wounds,
            "major": thing.major_wounds,
            "pending": thing.pending_wounds,
        }
        found["wound_list"] = [
            {"severity": wound.severity, "type": wound.type or None, "days": wound.days}
            for wound in thing.wounds
        ]
        found |= {"size": thing.size or "medium", "fort": thing.fort, "stress_at": thing.stress_at}
    else:
        found |= {
            "target": thing.target,
            "bonus": thing.bonus,
            **key_values.traits(thing),
            "stowed": thing.stowed,
        }
    shelter = cover.shelter_of(world, thing)
    return found | {
        "atk": thing.atk,
        "init_bonus": thing.init_bonus,
        "damage": thing.damage,
        "deals": thing.deals or None,
        "cover": thing.shelter if thing.is_creature else thing.cover_now,
        "behind": shelter.name if shelter else None,
        "resist": dict(thing.resist),
        "weak": thing.weak,
    }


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
