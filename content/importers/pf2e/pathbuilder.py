"""Reads Pathbuilder's characters."""

import re

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.defense_list import DefenseList
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry.attributes import score_modifier
from dented.content.importers.pf2e.foundry.defense_rows import read_row
from dented.content.importers.pf2e.pathbuilder_gear import add_gear
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import listed, slug

_RESISTANCE = re.compile(r"(?:resist\w* )?(?P<type>\D{1,40}?):? (?P<amount>[0-9]{1,6})", re.IGNORECASE)
# The export's name and the attribute of each save and of Perception, by a pack's key.
_CHECKS = {
    "fort": ("fortitude", "con"),
    "ref": ("reflex", "dex"),
    "will": ("will", "wis"),
    "perception": ("perception", "wis"),
}
_RESILIENT_GRADES = {"major": 3, "greater": 2, "resilient": 1}
# The export lists no traits, so void healing is known by the name of an ancestry, heritage or feat.
_UNDEAD = {
    *("skeleton", "basic-undead-benefits", "ghost-dedication", "ghoul-dedication", "lich-dedication"),
    *("mummy-dedication", "vampire-dedication", "zombie-dedication"),
}
_VOID_HEALING = {"dhampir", "negative-healing", "void-healing", *_UNDEAD}


def read_character(build: Node, built_in: BuiltInPack) -> Draft:
    """Read the `build` table of an export as a player character."""
    draft = Draft(build["name"].line, "creature")
    level = build["level"].number()
    draft.set_nonempty(pc=True, level=level, ac=build["acTotal.acTotal"].number(), hp=_max_hp(build, level))
    if "ac" not in draft.keys:
        draft.note("The export has no AC")
    draft.keys["con"] = score_modifier(build["abilities.con"].number())
    _add_checks(draft, build, level)
    _add_traits_and_feats(draft, build)
    _add_resistances(draft, build)
    add_gear(draft, build, built_in)
    companions = build["pets"].elements + build["familiars"].elements
    if companions:
        names = [companion["name"].line or "a companion" for companion in companions]
        draft.note(f"Not imported, since the export has no AC or HP for them: {listed(names, 'and')}")
    return draft


def _max_hp(build: Node, level: int) -> int:
    attributes = build["attributes"]
    for field in (attributes["ancestryhp"], attributes["classhp"], build["abilities.con"], build["level"]):
        if field.is_blank:
            raise Refusal(f"{field.path} is missing, so max HP is unknown. Export the character again.")
    bonus = attributes["bonushp"].number(-limits.NUMBER)
    per_level = attributes["bonushpPerLevel"].number(-limits.NUMBER)
    per_level += attributes["classhp"].number() + score_modifier(build["abilities.con"].number())
    return attributes["ancestryhp"].number() + bonus + level * per_level


def _add_checks(draft: Draft, build: Node, level: int) -> None:
    """Set each save and Perception from its proficiency, its attribute and the bonuses in the export."""
    resilient = 0
    for row in build["armor"].elements:
        for grade, bonus in _RESILIENT_GRADES.items():
            if row["worn"].raw is not False and grade in row["res"].line.lower():
                resilient = max(resilient, bonus)
    for key, (name, attribute) in _CHECKS.items():
        proficiency, score = build["proficiencies"][name], build["abilities"][attribute]
        if proficiency.is_blank or score.is_blank:
            continue
        stated = build["mods"][name.title()].fields
        bonuses = {kind: bonus.number(-limits.NUMBER) for kind, bonus in stated.items()}
        if key != "perception":
            bonuses["Item Bonus"] = max(resilient, bonuses.get("Item Bonus", 0))
        trained = level + proficiency.number() if proficiency.number() else 0
        draft.keys[key] = trained + score_modifier(score.number()) + sum(bonuses.values())


def _add_traits_and_feats(draft: Draft, build: Node) -> None:
    names = [build["ancestry"].line, build["heritage"].line, *build["specials"].words]
    names += [feat.elements[0].line for feat in build["feats"].elements if feat.elements]
    features = {slug(name) for name in names}
    ancestry = slug(build["ancestry"].line)
    traits = [ancestry] if ancestry and is_accepted("traits", ancestry) else ["medium"]
    if features & _UNDEAD:
        traits.append("undead")
    if features & _VOID_HEALING:
        traits.append("void-healing")
    draft.set_nonempty(traits=traits, diehard="diehard" in features, toughness="toughness" in features)


def _add_resistances(draft: Draft, build: Node) -> None:
    defenses = DefenseList(draft)
    for row in build["resistances"].elements:
        match = _RESISTANCE.fullmatch(row.line)
        if match is None:
            draft.caution(f"Not applied: resistance {row.line or 'of an unknown form'}")
            continue
        reading = read_row("resist", match["type"], int(match["amount"]), Node(None))
        for defense in reading.defenses:
            defenses.add(defense)
        for caution in reading.cautions:
            draft.caution(caution)
    defenses.write()
