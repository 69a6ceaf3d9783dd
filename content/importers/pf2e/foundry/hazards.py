"""Foundry's hazards and vehicles, with the further parts that their texts describe."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.defenses import read_defenses
from dented.content.importers.pf2e.foundry.html import plain
from dented.content.importers.pf2e.foundry.statlines import Stats, read_stats
from dented.core.text import titled

_SHARED = ("level", "ac", "hardness", "immune", "weak", "resist")
_REPEATS_WITHIN = 20


def _take(draft: Draft, numbers: dict[str, int], hp: int) -> bool:
    """Give a draft the numbers in a text. False if its BT cannot be right."""
    bt = numbers.get("bt", hp // 2)
    draft.keys |= numbers | {"hp": hp, "bt": bt if bt < hp else hp // 2}
    return bt < hp


def _own_hp(draft: Draft) -> int:
    return 0 if draft.keys["hp"] == "none" else int(draft.keys["hp"])


def _restates(draft: Draft, group: Stats) -> bool:
    """The numbers are the main part's own. With no name before them, they may fill in what it lacks."""
    own = {"hardness": draft.keys.get("hardness", 0), "hp": _own_hp(draft)}
    if group.label:
        return (group.numbers.get("hardness", own["hardness"]), group.numbers.get("hp")) == (*own.values(),)
    return all(group.numbers.get(key, number) == number for key, number in own.items() if number)


def _add_part(draft: Draft, group: Stats, label: str) -> bool:
    """A part has its hazard's AC and defenses. False if anything had to be assumed."""
    name = titled(label) if label.islower() else label or "Part"
    part = Draft(name, draft.kind, {key: draft.keys[key] for key in _SHARED if key in draft.keys})
    is_sound = _take(part, group.numbers, group.numbers["hp"])
    if part not in draft.parts[-_REPEATS_WITHIN:]:
        draft.parts.append(part)
    return is_sound and bool(label) and "hardness" in group.numbers


def _read_details(draft: Draft, text: str) -> None:
    """The text beside its HP has a BT, parts or remarks. Unless all of it is placed, it is a note."""
    reading = read_stats(text)
    groups = [group for group in reading.groups if not group.in_sentence and group.numbers.get("hp") != 0]
    placed = [not reading.has_more and len(groups) == len(reading.groups)]
    main = next((g for n, g in enumerate(groups) if (not n or g.label) and _restates(draft, g)), None)
    for group in groups:
        if group is main and (hp := group.numbers.get("hp", _own_hp(draft))):
            placed.append(_take(draft, group.numbers, hp) and not group.label)
        elif "hp" in group.numbers and (group.label or "hardness" in group.numbers):
            placed.append(_add_part(draft, group, group.label))
        else:
            placed.append(False)
    if not all(placed):
        draft.note(f"HP: {text}")


def _read_passages(draft: Draft, actor: Node) -> None:
    """A line of numbers in an ability is a part. Numbers in a sentence may be anything's."""
    for title, group in actors.mentioned(actor):
        is_part = group.opens_line and group.numbers["hp"] and not _restates(draft, group)
        if not (is_part and _add_part(draft, group, group.label or title)):
            actors.note_mention(draft, title, group)


def _structure(actor: Node, kind: str) -> Draft:
    draft, attributes = actors.start(actor, kind), actor.system["attributes"]
    hp, hardness = actors.most_hp(attributes), attributes["hardness"].number()
    draft.give(ac=attributes["ac"].number())
    if hp:
        draft.keys |= {"hardness": hardness, "hp": hp, "bt": hp // 2}
    else:
        draft.give(hardness=hardness, hp="none")
    if (bt := attributes["hp.brokenThreshold"].number()) and bt < hp:
        draft.keys["bt"] = bt
    read_defenses(draft, actor)
    _read_details(draft, plain(attributes["hp.details"].text))
    _read_passages(draft, actor)
    if details := plain(attributes["ac.details"].text):
        draft.note(f"AC: {details}")
    return draft


def hazard(actor: Node, built_in: BuiltIn) -> Draft:
    return _structure(actor, "hazard")


def vehicle(actor: Node, built_in: BuiltIn) -> Draft:
    return _structure(actor, "object")
