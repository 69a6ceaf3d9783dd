"""The rows of a These Lucky Stars thing's detail panel."""

from math import ceil

from dented.core.conditions import in_force
from dented.core.rules.interface import Action, Detail
from dented.core.rules.tls import checks, cover, damage, decisions, strikes, supply
from dented.core.rules.tls.damage import Blow, Portion
from dented.core.rules.tls.model import TlsThing, in_use, resistances
from dented.core.rules.tls.vocabulary import Kind, State, Statistic, die_name
from dented.core.state.world import World
from dented.core.text import normalize, titled

_MEANINGS: dict[tuple[Kind, State], str] = {
    ("shield", "damaged"): "Damaged: it works as usual, but takes more work to repair.",
    ("shield", "broken"): "Broken: it defends no one.",
    ("armor", "damaged"): "Damaged: it works as usual, until the next major wound.",
    ("armor", "broken"): "Broken: it gives no DEF, and no resistance.",
    ("barrier", "depleted"): "Depleted: hits pass through it, until 'raise'.",
    ("creature", "unconscious"): "Unconscious: it defends with the dice alone.",
}
_SAMPLE_HIT = 4  # halves without rounding, so what is left of it gives the exact share that gets through


def _thresholds(thing: TlsThing, gear: list[TlsThing]) -> list[str]:
    """List the smallest untyped hit that has each effect."""
    if not thing.vit:
        return []
    taken = damage.after_defenses(thing, Blow(Portion(_SAMPLE_HIT)), gear).taken
    if not taken:
        return []
    vit_losses = {}
    if thing.vit > (1 if thing.is_creature else 2):
        vit_losses["costs VIT"] = 1
    if thing.vit > 1 and not thing.is_creature:
        vit_losses["damages"] = thing.vit - 1
    vit_losses["drops" if thing.is_creature else "breaks"] = thing.vit
    shielded = sum(barrier.points for barrier in in_use(gear, "barrier")) if thing.is_creature else 0
    found = []
    for effect, vit in vit_losses.items():
        needed = shielded + thing.defense + (vit - 1) * thing.max_def
        found.append(f"{1 if needed == 1 else ceil(needed * _SAMPLE_HIT / taken)}+ {effect}")
    return found


def _meaning_of_state(world: World[TlsThing], thing: TlsThing) -> str:
    if (thing.kind, thing.state) in _MEANINGS:
        return _MEANINGS[thing.kind, thing.state]
    if thing.state == "dying":
        target = checks.dying_target(world, thing)
        return f"Dying: FORT against {target} on its turn. Failure or any hit kills."
    if thing.failure_chance:
        return f"Damaged: it fails {thing.failure_chance}% of uses."
    if thing.state == "damaged":
        return "Damaged: it works, but shows the harm."
    return "Broken: it does not work." if thing.state == "broken" else ""


def _lasts(thing: TlsThing) -> str:
    if thing.is_empty:
        return f"empty; 'refill' gives it a {die_name(thing.max_supply)}"
    if not thing.supply:
        return ""
    uses = supply.expected_uses(thing)
    if thing.kind == "shield":
        return f"{uses:.1f} more emptied DEFs, on average"
    if thing.single_shot:
        return f"{die_name(thing.supply)}: exactly {uses:.0f} more {'use' if uses == 1 else 'uses'}"
    return f"{die_name(thing.supply)}: {uses:.1f} more uses, on average"


def _def_sum(world: World[TlsThing], thing: TlsThing, gear: list[TlsThing]) -> str:
    parts = [f"+{item.bonus} {item.name}" for item in in_use(gear, "armor", "shield") if item.bonus]
    parts += map(str, decisions.reasons(world, thing, "max-def"))
    return " ".join([f"{thing.own_def} own", *parts]) if parts and thing.is_creature else ""


def _rolls(world: World[TlsThing], thing: TlsThing) -> list[str]:
    """List a thing's own modifiers as they stand, and then what its conditions have added."""
    own: list[tuple[str, int | None, Statistic]] = [
        ("ATK", thing.atk, "attack"),
        ("FORT", thing.fort, "fort"),
        ("Init", thing.init_bonus, "initiative"),
    ]
    parts = [
        f"{name} {modifier + decisions.shift(world, thing, statistic):+}"
        for name, modifier, statistic in own
        if modifier is not None
    ]
    statistics: tuple[Statistic, ...] = ("attack", "defense", "fort", "initiative")
    reasons = (reason for statistic in statistics for reason in decisions.reasons(world, thing, statistic))
    return parts + list(dict.fromkeys(map(str, reasons)))


def strike_actions(world: World[TlsThing], thing: TlsThing) -> list[Action]:
    """List each Strike, with the state of its weapon."""
    found = []
    gear = world.gear(thing)
    for strike in strikes.strikes_of(world, thing):
        used = strike.used
        summary = strike.summary(world)
        if used.state == "broken":
            summary += " (broken)"
        elif used.has_supply:
            summary += f" ({die_name(used.supply)})"
        word = ""
        if strike.weapon:
            word = normalize(strike.name) if strike.name[0].isalpha() else str(gear.index(strike.weapon) + 1)
        found.append(Action(strike.name, summary, "strike", word))
    return found


def _as_weapon(thing: TlsThing) -> str:
    modifier = f"{thing.damage:+} damage" if thing.damage else ""
    return ", ".join(part for part in (thing.deals, modifier) if part)


def _resists(thing: TlsThing, gear: list[TlsThing]) -> list[str]:
    own = dict(thing.resist)
    return [
        f"{kind} ({degree})" if own.get(kind) == degree else f"{kind} ({degree}, worn)"
        for kind, degree in resistances(thing, gear).items()
    ]


def _blood_die(world: World[TlsThing], thing: TlsThing) -> str:
    dice = (each.rule.blood_die for each in in_force.conditions_of(world, thing).values())
    return next((f"d{thing.blood_die(first)}" for first in dice if first), "")


def details(world: World[TlsThing], thing: TlsThing) -> list[Detail]:
    """List the rows of the detail panel."""
    gear = world.gear(thing)
    shelter = cover.shelter_of(world, thing)
    to_hit = f"{thing.target} or more ({thing.size} size)" if thing.size else f"{thing.target} or more"
    make = (titled(thing.material.partition(":")[2]), thing.amount)
    return [
        Detail("", _meaning_of_state(world, thing)),
        Detail("DEF", _def_sum(world, thing, gear)),
        Detail("Hit of", ", ".join(_thresholds(thing, gear))),
        Detail("Lasts", _lasts(thing)),
        Detail("Behind", shelter.name if shelter else ""),
        Detail("To hit", "" if world.root(thing).is_creature else to_hit),
        Detail("Weak", ", ".join(thing.weak)),
        Detail("Resists", ", ".join(_resists(thing, gear))),
        Detail("Wounds", ", ".join(map(str, thing.wounds))),
        Detail("Blood die", _blood_die(world, thing)),
        Detail("Rolls", ", ".join(_rolls(world, thing))),
        Detail("Strikes", "\n".join(f"{each.name} {each.summary}" for each in strike_actions(world, thing))),
        Detail("Deals", "" if thing.atk is not None else _as_weapon(thing)),
        Detail("Stress threshold", "" if thing.stress_at is None else str(thing.stress_at)),
        *map(Detail._make, in_force.summaries(world, thing)),
        Detail("Made", ", ".join(part for part in make if part)),
    ]
