"""Reads Foundry's hazards and vehicles, with the further parts that their texts describe."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.ability_cautions import add_ability_cautions
from dented.content.importers.pf2e.foundry.defenses import add_defenses
from dented.content.importers.pf2e.foundry.healing import add_healing
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.modifiers import SAVES, report_modifiers, total_modifier
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.content.importers.pf2e.foundry.stat_blocks import add_hazard_stat_block
from dented.content.importers.pf2e.foundry.statlines import StatGroup, parse_stats
from dented.core import limits
from dented.core.text import titled

# By a part, from its owner.
_INHERITED_KEYS = ("level", "ac", "hardness", "immune", "not_immune", "weak", "resist", *SAVES)
_DUPLICATE_WINDOW = 20  # a part is dropped if it is the same as one of this many before it


def read_hazard(actor: Node, built_in: BuiltInPack) -> Draft:
    """Read a hazard with its parts and its stat block."""
    return _read_with_parts(actor, "hazard")


def read_vehicle(actor: Node, built_in: BuiltInPack) -> Draft:
    """Read a vehicle as an object with parts."""
    return _read_with_parts(actor, "object")


def _read_with_parts(actor: Node, kind: str) -> Draft:
    draft = actors.new_draft(actor, kind)
    attributes = actor.system["attributes"]
    hp = actors.max_hp(attributes)
    rules = ActorRules(actor, draft.keys.get("level", 0))
    hardness = rules.stored("attributes.hardness").number()
    ac = attributes["ac"].number()
    if ac:
        draft.set_nonempty(ac=ac + total_modifier(rules, "ac"))
    for key, name in SAVES.items():  # a save that it lacks is stored as 0 or null
        draft.set_nonempty(**{key: actor.system["saves"][name].number(-limits.NUMBER)})
    if hp:
        draft.keys |= {"hardness": hardness, "hp": hp, "bt": hp // 2}
    else:
        draft.set_nonempty(hardness=hardness, hp="none")
    bt = attributes["hp.brokenThreshold"].number()
    if 0 < bt < hp:
        draft.keys["bt"] = bt
    add_defenses(draft, rules)
    add_healing(draft, rules)
    add_ability_cautions(draft, actor)
    report_modifiers(draft, rules)
    _apply_hp_details(draft, plain_text(attributes["hp.details"].text))
    _apply_mentioned_stats(draft, actor)
    ac_details = plain_text(attributes["ac.details"].text)
    if ac_details:
        draft.note(f"AC: {ac_details}")
    if kind == "hazard":
        add_hazard_stat_block(draft, rules)
    return draft


def _apply_hp_details(draft: Draft, text: str) -> None:
    """Take a BT and parts from the text beside HP, and note the text unless all of it was understood."""
    parsed = parse_stats(text)
    usable = [group for group in parsed.groups if not group.in_sentence and group.numbers.get("hp") != 0]
    needs_note = parsed.has_other_text or len(usable) < len(parsed.groups)
    main_group = _find_main_group(draft, usable)
    for group in usable:
        hp = group.numbers.get("hp", _main_hp(draft))
        if group is main_group and hp:
            _set_numbers(draft, group, hp)
            is_understood = _has_valid_bt(group, hp) and not group.label
        elif "hp" in group.numbers and (group.label or "hardness" in group.numbers):
            _add_part(draft, group, group.label)
            is_understood = _is_complete_part(group, group.label)
        else:
            is_understood = False
        if not is_understood:
            needs_note = True
    if needs_note:
        draft.note(f"HP: {text}")


def _apply_mentioned_stats(draft: Draft, actor: Node) -> None:
    """Add a part for each line of numbers in the actor's texts. Numbers in a sentence are only noted."""
    for title, group in actors.mentioned_stats(actor):
        if group.starts_line and group.numbers["hp"] and not _describes_main_part(draft, group):
            label = group.label or title
            _add_part(draft, group, label)
            if _is_complete_part(group, label):
                continue
        actors.note_mention(draft, title, group)


def _find_main_group(draft: Draft, groups: list[StatGroup]) -> StatGroup | None:
    """Find the group that describes the hazard itself. Only the first may do so without a label."""
    for group in groups:
        if (group is groups[0] or group.label) and _describes_main_part(draft, group):
            return group
    return None


def _describes_main_part(draft: Draft, group: StatGroup) -> bool:
    """Return whether a group repeats the draft's own numbers. One with no label may also add to them."""
    hardness = draft.keys.get("hardness", 0)
    hp = _main_hp(draft)
    hardness_agrees = group.numbers.get("hardness", hardness) == hardness
    if group.label:
        return hardness_agrees and group.numbers.get("hp") == hp
    hp_agrees = group.numbers.get("hp", hp) == hp
    return (hardness_agrees or not hardness) and (hp_agrees or not hp)


def _main_hp(draft: Draft) -> int:
    return 0 if draft.keys["hp"] == "none" else int(draft.keys["hp"])


def _add_part(draft: Draft, group: StatGroup, label: str) -> None:
    """Add a part with a group's numbers, and with its owner's AC and defenses."""
    name = label or "Part"
    if name.islower():
        name = titled(name)
    part = Draft(name, draft.kind, {key: draft.keys[key] for key in _INHERITED_KEYS if key in draft.keys})
    part.cautions = list(draft.cautions)
    _set_numbers(part, group, group.numbers["hp"])
    if part not in draft.parts[-_DUPLICATE_WINDOW:]:
        draft.parts.append(part)


def _is_complete_part(group: StatGroup, label: str) -> bool:
    """Return whether a group makes a part with nothing assumed."""
    return bool(label) and "hardness" in group.numbers and _has_valid_bt(group, group.numbers["hp"])


def _set_numbers(draft: Draft, group: StatGroup, hp: int) -> None:
    """Copy a group's numbers to a draft. A BT that is missing or too high becomes half of `hp`."""
    draft.keys |= group.numbers
    draft.keys["hp"] = hp
    if "bt" not in group.numbers or not _has_valid_bt(group, hp):
        draft.keys["bt"] = hp // 2


def _has_valid_bt(group: StatGroup, hp: int) -> bool:
    return group.numbers.get("bt", hp // 2) < hp
