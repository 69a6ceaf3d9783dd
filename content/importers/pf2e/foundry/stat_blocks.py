"""Adds what a GM runs an NPC or a hazard from: its Strikes, abilities and spells."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry.abilities import read_action, read_description
from dented.content.importers.pf2e.foundry.actors import listed_traits
from dented.content.importers.pf2e.foundry.profile import profile_abilities, speed_text
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.content.importers.pf2e.foundry.spells import read_spells
from dented.content.importers.pf2e.foundry.strikes import read_strikes, with_rend, write_strikes
from dented.core import limits
from dented.core.option_types import Keys

_HAZARD_TEXTS = ("description", "disable", "routine", "reset")
_MAX_ABILITIES = 200
_STEALTH_DC_BASE = 10


def add_npc_stat_block(draft: Draft, rules: ActorRules) -> None:
    """Add an NPC's Speed, Strikes, abilities and spells."""
    actor = rules.actor
    items = actor["items"].elements
    draft.set_nonempty(speed=speed_text(actor.system["attributes.speed"]))
    abilities = _add_strikes_and_read_actions(draft, rules)
    _write(draft, "abilities", abilities + profile_abilities(actor, items))
    _write(draft, "spells", read_spells(draft, actor, items))


def add_hazard_stat_block(draft: Draft, rules: ActorRules) -> None:
    """Add a hazard's traits, Stealth, Strikes and abilities, such as Disable and Routine."""
    actor = rules.actor
    details = actor.system["details"]
    draft.set_nonempty(complex=details["isComplex"].raw is True)
    draft.set_nonempty(traits=[trait for trait in listed_traits(actor) if is_accepted("traits", trait)])
    abilities = _add_stealth(draft, actor.system["attributes.stealth"])
    for field in _HAZARD_TEXTS:
        ability = read_description(field.title(), details[field], draft.keys.get("level", 0), [])
        if field != "routine":
            ability = _name_and_text(ability)
        if "text" in ability:
            abilities.append(ability)
    _write(draft, "abilities", abilities + _add_strikes_and_read_actions(draft, rules))


def _add_stealth(draft: Draft, stealth: Node) -> list[Keys]:
    """Set a hazard's Stealth, and return the ability that says how it is noticed, if anything is known."""
    ability = read_description("Stealth", stealth["details"], draft.keys.get("level", 0), [])
    text = ability.get("text", "")
    modifier = stealth.value
    if isinstance(modifier, int) and abs(modifier) < limits.NUMBER:
        draft.keys["stealth"] = int(modifier)
        lead = f"{modifier:+}" if "complex" in draft.keys else f"DC {_STEALTH_DC_BASE + modifier}"
        if not text.startswith(lead):
            text = f"{lead} {text}".strip()
    return [{"name": "Stealth", "text": text[: limits.NOTE]}] if text else []


def _add_strikes_and_read_actions(draft: Draft, rules: ActorRules) -> list[Keys]:
    items = rules.actor["items"].elements
    level = draft.keys.get("level", 0)
    strikes = read_strikes(draft, items, rules)
    abilities = [read_action(item, level, strikes) for item in items if item.kind == "action"]
    for ability in abilities[:_MAX_ABILITIES]:
        text = ability.get("text", "")
        strikes = with_rend(strikes, ability["name"], text, is_passive="cost" not in ability)
    write_strikes(draft, strikes)
    for item in items:
        if item.kind == "melee" and item.system["description"].value:
            described = read_description(f"{item['name'].line} Strike", item.system["description"], level, [])
            if "text" in described:
                abilities.append(_name_and_text(described))
    return abilities


def _write(draft: Draft, key: str, abilities: list[Keys]) -> None:
    """Set `abilities` or `spells`. One whose numbers a pack cannot hold keeps only its text."""
    if len(abilities) > _MAX_ABILITIES:
        draft.note(f"Only its first {_MAX_ABILITIES} {key} are kept")
    kept = []
    for ability in abilities[:_MAX_ABILITIES]:
        if is_accepted(key, [ability]):
            kept.append(ability)
        elif is_accepted(key, [_name_and_text(ability)]):
            kept.append(_name_and_text(ability))
            draft.note(f"{ability['name']} has only its text, since its numbers cannot be used")
        else:
            draft.note(f"{ability['name']} is left out, since it cannot be read")
    draft.set_nonempty(**{key: kept})


def _name_and_text(ability: Keys) -> Keys:
    return {key: ability[key] for key in ("name", "text") if key in ability}
