"""Reads Foundry's player characters. It stores no max HP, AC or saves, so they are worked out here."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.attributes import ATTRIBUTES, attribute_modifier, item_data
from dented.content.importers.pf2e.foundry.defenses import add_defenses
from dented.content.importers.pf2e.foundry.gear import add_carried_gear, worn_armor
from dented.content.importers.pf2e.foundry.healing import add_healing
from dented.content.importers.pf2e.foundry.items import ac_bonus, armor_category
from dented.content.importers.pf2e.foundry.modifiers import SAVES, report_modifiers, total_modifier
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.content.importers.pf2e.foundry.traits import add_traits
from dented.core import limits
from dented.core.text import slug

_ARMOR_CATEGORIES = ("unarmored", "light", "medium", "heavy", "light-barding", "heavy-barding")
_ATTRIBUTE_BY_CHECK = {"fort": "con", "ref": "dex", "will": "wis", "perception": "wis"}
_RANK_PATHS = {key: f"saves.{name}.rank" for key, name in SAVES.items()} | {"perception": "perception.rank"}
_DYING_MAX = 4


def read_character(actor: Node, built_in: BuiltInPack) -> Draft:
    """Read a character as a `pc` with its statistics, defenses, shields, armor and weapons."""
    draft = actors.new_draft(actor, "creature")
    level = draft.keys.get("level", 0)
    current_hp = actor.system["attributes.hp"].number()
    draft.set_nonempty(pc=True)
    rules = ActorRules(actor, level, _numbers_before_rules(actor, level))
    if item_data(actor, "class") and item_data(actor, "ancestry"):
        draft.note(
            "AC, max HP, saves and Perception are worked out from the build; compare them with the sheet"
        )
        hp = _max_hp(rules, level)
        if current_hp > hp:
            draft.note(
                f"The build gives {hp} HP, but it has {current_hp} now, so that is taken as its maximum"
            )
        draft.set_nonempty(ac=_armor_class(rules, level), hp=max(hp, current_hp))
        draft.keys |= {key: _check_modifier(rules, key, level) for key in _ATTRIBUTE_BY_CHECK}
        draft.keys["con"] = _number(rules, "abilities.con.mod")
    else:
        draft.note(f"With no class or no ancestry, its AC and max HP are unknown. It has {current_hp} HP now")
    feats = {slug(item["name"].line) for item in actor["items"].elements if item.kind == "feat"}
    is_diehard = "diehard" in feats or _number(rules, "attributes.dying.max") > _DYING_MAX
    draft.set_nonempty(diehard=is_diehard, toughness="toughness" in feats)
    add_traits(draft, rules)
    if "construct" in draft.keys["traits"]:
        draft.keys["construct"] = False  # a character has only the immunities that its ancestry lists
    add_defenses(draft, rules)
    add_healing(draft, rules)
    report_modifiers(draft, rules)
    _note_unapplied_rules(draft, rules)
    add_carried_gear(draft, actor, built_in)
    return draft


def _numbers_before_rules(actor: Node, level: int) -> dict[str, int]:
    """Work out the attributes and ranks that rule elements read and change, by their paths."""
    class_data = item_data(actor, "class")
    numbers = {f"abilities.{name}.mod": attribute_modifier(actor, name, level) for name in ATTRIBUTES}
    numbers["attributes.ancestryhp"] = item_data(actor, "ancestry")["hp"].number()
    numbers["attributes.classhp"] = class_data["hp"].number()
    numbers["attributes.dying.max"] = _DYING_MAX
    for category in _ARMOR_CATEGORIES:
        path = f"proficiencies.defenses.{category}.rank"
        stated = [
            class_data["defenses"][category],
            actor.system[path],
            actor.system["martial"][category]["rank"],
        ]
        numbers[path] = _highest_rank(actor, category, stated)
    for key, path in _RANK_PATHS.items():
        name = SAVES.get(key, key)
        stated = [class_data["savingThrows"][name], class_data[name], actor.system[path]]
        numbers[path] = _highest_rank(actor, name, stated)
    return numbers


def _highest_rank(actor: Node, proficiency: str, stated: list[Node]) -> int:
    """Return the highest of the stated ranks in a proficiency, and of those that feats and features give."""
    granted = [
        item.system["subfeatures.proficiencies"][proficiency]["rank"] for item in actor["items"].elements
    ]
    return max((rank.number() for rank in stated + granted if isinstance(rank.raw, int)), default=0)


def _number(rules: ActorRules, path: str) -> int:
    return rules.stored(path).number(-limits.NUMBER)


def _proficiency_bonus(rank: int, level: int) -> int:
    return level + 2 * rank if rank > 0 else 0


def _max_hp(rules: ActorRules, level: int) -> int:
    per_level = _number(rules, "attributes.classhp") + _number(rules, "abilities.con.mod")
    per_level += total_modifier(rules, "hp-per-level")
    return _number(rules, "attributes.ancestryhp") + level * per_level + total_modifier(rules, "hp")


def _armor_class(rules: ActorRules, level: int) -> int:
    armor = worn_armor(rules.actor).system
    dexterity_limits = [_number(rules, "abilities.dex.mod")]
    armor_cap = armor["dexCap"] if "dexCap" in armor.fields else armor["dex"]
    if not armor_cap.is_blank:
        dexterity_limits.append(armor_cap.number(-limits.NUMBER))
    for rule in rules.with_key("DexterityModifierCap"):
        cap = rules.amount(rule)
        if rule.applies and cap is not None:
            dexterity_limits.append(cap)
    rank = _number(rules, f"proficiencies.defenses.{armor_category(armor) or 'unarmored'}.rank")
    modifiers = total_modifier(rules, "ac", item_bonus=ac_bonus(armor))
    return 10 + min(dexterity_limits) + _proficiency_bonus(rank, level) + modifiers


def _check_modifier(rules: ActorRules, key: str, level: int) -> int:
    """Work out the modifier of a save or of Perception."""
    resilient = worn_armor(rules.actor).system["runes.resilient"].number() if key in SAVES else 0
    attribute = _number(rules, f"abilities.{_ATTRIBUTE_BY_CHECK[key]}.mod")
    proficiency = _proficiency_bonus(_number(rules, _RANK_PATHS[key]), level)
    return attribute + proficiency + total_modifier(rules, key, item_bonus=resilient)


def _note_unapplied_rules(draft: Draft, rules: ActorRules) -> None:
    """Note the rules that change AC by altering armor, a modifier or a proficiency in ways not followed."""
    changes = [
        rule
        for rule in rules.with_key("ItemAlteration")
        if rule.data["property"].line in ("ac-bonus", "dex-cap")
    ]
    changes += [rule for rule in rules.with_key("MartialProficiency") if rule.data["kind"].line == "defense"]
    changes += [rule for rule in rules.with_key("AdjustModifier") if "ac" in rule.data["selector"].words]
    for rule in changes:
        draft.note(f"Not applied: {rule.source} can change AC")
