"""Reads an NPC's spells, each at the rank that it is cast."""

import re
from collections import Counter

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.abilities import SAVE_KEYS, damage_text, markup_of
from dented.content.importers.pf2e.foundry.amounts import Amount, hit_text, new_amount, resolve_dice, sum_dice
from dented.content.importers.pf2e.foundry.readable import readable_text
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.text import counted, shorten

_USE_IN_NAME = re.compile(r" ?\((at[ -]will|constant)\)", re.IGNORECASE)
_MAX_RANK = 10
_MAX_COST = 60
_FACTS = {"Range": "range", "Targets": "target", "Duration": "duration"}

Slots = dict[str, Counter[int]]  # how often each spell is prepared at each rank, by its id


def read_spells(draft: Draft, actor: Node, items: list[Node]) -> list[Keys]:
    """List an actor's spells from the highest rank down, with repeats merged."""
    entries = {item["_id"].line: item.system for item in items if item.kind == "spellcastingentry"}
    slots = {entry_id: _prepared_slots(entry) for entry_id, entry in entries.items()}
    castings: list[tuple[int, Keys]] = []
    for item in items:
        if item.kind != "spell":
            continue
        entry_id = item.system["location"].line
        prepared = slots.get(entry_id, {}).get(item["_id"].line, Counter())
        try:
            castings += _castings(item, entries.get(entry_id, Node(None)), prepared, actor)
        except Refusal as refusal:
            draft.note_left_out(item["name"].line, refusal)
    castings.sort(key=lambda casting: -casting[0])
    return _merged(castings)


def _prepared_slots(entry: Node) -> Slots:
    slots: Slots = {}
    if entry["prepared"].line != "prepared":
        return slots
    for rank in range(1, _MAX_RANK + 1):
        prepared = entry[f"slots.slot{rank}.prepared"]
        for slot in list(prepared.fields.values()) or prepared.elements:
            slots.setdefault(slot["id"].line, Counter())[rank] += 1
    return slots


def _castings(item: Node, entry: Node, prepared: Counter[int], actor: Node) -> list[tuple[int, Keys]]:
    """Read a spell once for each rank at which it is cast. A cantrip is ordered as rank 0."""
    system = item.system
    name = item["name"].line
    traits = system["traits"].words
    is_cantrip = "cantrip" in traits
    rank = system["location.heightenedLevel"].number(0, _MAX_RANK) or system["level"].number(0, _MAX_RANK)
    stated_use = _USE_IN_NAME.search(name)
    use = stated_use[1].lower().replace("-", " ") if stated_use else ""
    is_focus = entry["prepared"].line == "focus"
    if is_cantrip or is_focus:
        by_level = (actor.system["details.level"].number(low=-1) + 1) // 2
        rank = entry["autoHeightenLevel"].number(0, _MAX_RANK) or min(max(by_level, 1), _MAX_RANK)
        rank = max(rank, system["level"].number())
        use = "cantrip" if is_cantrip else "focus"
    elif system["ritual"]:
        use = "ritual"
    counts = dict(prepared)
    if is_cantrip or not counts:
        counts = {rank: system["location.uses.max"].number()}
    castings = []
    for cast_rank, count in counts.items():
        spell: Keys = {"name": shorten(_USE_IN_NAME.sub("", name), limits.NAME - 20) or "Spell"}
        spell["cost"] = f"rank {cast_rank}"
        if use:
            spell["cost"] += f", {use}"
        elif count > 1:
            spell["cost"] += f", {count} times"
        modifier = actor.system["abilities"][entry["ability"].line or "cha"]["mod"]
        spell |= _effect(system, entry, cast_rank, traits, modifier)
        if "damage" in spell and use not in ("cantrip", "at will", "constant"):
            spell["limited"] = True
        castings.append((0 if is_cantrip else cast_rank, spell))
    return castings


def _effect(system: Node, entry: Node, rank: int, traits: list[str], modifier: Node) -> Keys:
    """Give a spell's text, its DC, and its damage if that is against a basic save."""
    keys: Keys = {}
    facts = _facts(system)
    dc = entry["spelldc.dc"].number()
    if dc:
        keys["dc"] = dc
    save = system["defense.save.statistic"].line or system["save"].line
    is_basic = system["defense.save.basic"].raw is True or system["save.basic"].line == "basic"
    if save in SAVE_KEYS:
        facts.append(f"Defense: {'basic ' if is_basic else ''}{save.title()}")
        if is_basic and dc:
            keys["save"] = SAVE_KEYS[save]
    if "attack" in traits and entry["spelldc"].number(-limits.NUMBER):
        facts.append(f"Spell attack: {entry['spelldc'].number(-limits.NUMBER):+}")
    amounts = _heightened_amounts(system, rank, modifier)
    if amounts and "save" in keys:
        keys["damage"] = damage_text(amounts, traits, is_area=bool(system["area.value"]))
    elif amounts:
        facts.append(f"Damage at rank {rank}: {hit_text(amounts)}")
    text = "\n".join(["; ".join(facts), readable_text(markup_of(system["description"]), rank)]).strip()
    if text:
        keys["text"] = shorten(text, limits.NOTE)
    return keys


def _facts(system: Node) -> list[str]:
    facts = []
    time = system["time"].line
    if time in ("1", "2", "3"):
        facts.append(f"Cast: {counted(int(time), 'action')}")
    elif time:
        facts.append(f"Cast: {time} actions" if time[-1].isdigit() else f"Cast: {time}")
    if system["area.value"]:
        facts.append(f"Area: {system['area.value'].line}-foot {system['area.type'].line}")
    for title, path in _FACTS.items():
        if value := system[path].line:
            facts.append(f"{title}: {value}")
    if system["duration.sustained"].raw is True:
        facts.append("sustained")
    return facts


def _heightened_amounts(system: Node, rank: int, modifier: Node) -> list[Amount]:
    """List a spell's damage at a rank. Return nothing unless all of it is understood."""
    parts = system["damage"].fields
    if not parts:
        return []
    heightening = system["heightening"]
    steps = 0
    if heightening["type"].line == "interval":
        steps = (rank - system["level"].number()) // (heightening["interval"].number() or 1)
    else:
        for lower_rank in range(1, rank + 1):
            parts = heightening[f"levels.{lower_rank}.damage"].fields or parts
    increases = heightening["damage"].fields
    amounts = []
    for part_id, part in parts.items():
        if part["formula"].is_blank or part["kinds"].words == ["healing"]:
            continue
        formulas = [part["formula"].line]
        if part_id in increases and increases[part_id].line:
            formulas += [increases[part_id].line] * steps
        if part["applyMod"].raw is True:
            formulas.append(str(modifier.number(-limits.NUMBER)))
        dice = [resolve_dice(formula, rank) for formula in formulas]
        if not all(dice):
            return []
        total = sum_dice(dice)
        if total.startswith("-"):  # only a negative modifier
            total = "1"
        if total != "0":
            amounts.append(new_amount(total, (part["type"].line, part["category"].line)))
    return amounts


def _merged(castings: list[tuple[int, Keys]]) -> list[Keys]:
    """Merge the castings of a spell. One with other damage or another DC stays apart, named by its rank."""
    spells: dict[str, Keys] = {}
    for _, spell in castings:
        first = spells.get(spell["name"])
        if first is not None and any(first.get(key) != spell.get(key) for key in ("damage", "dc")):
            spell["name"] += f" ({spell['cost'].partition(',')[0]})"
            if spell.get("text") == first.get("text"):
                spell["text"] = f"As {first['name']}."
        kept = spells.setdefault(spell["name"], spell)
        if kept is not spell:
            kept["cost"] = shorten(f"{kept['cost']}; {spell['cost']}", _MAX_COST)
    return list(spells.values())
