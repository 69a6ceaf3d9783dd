"""Reads Foundry's player characters. It stores neither max HP nor AC, so both are worked out here."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.built_in import BuiltInPack
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.defenses import add_defenses
from dented.content.importers.pf2e.foundry.gear import add_carried_gear, worn_armor
from dented.content.importers.pf2e.foundry.items import ac_bonus, armor_category
from dented.core import limits

_PARTIAL_BOOSTS_FROM = 4  # from this modifier on, it takes two boosts to gain 1
_SELECTOR_NAMES = {"ac": "AC", "hp": "HP", "hp-per-level": "HP"}


def read_character(actor: Node, built_in: BuiltInPack) -> Draft:
    """Read a character as a `pc` with its defenses, shields and armor."""
    draft = actors.new_draft(actor, "creature")
    level = draft.keys.get("level", 0)
    current_hp = actor.system["attributes.hp"].number()
    draft.set_nonempty(pc=True)
    if _item_data(actor, "class") and _item_data(actor, "ancestry"):
        draft.note("AC and max HP are worked out from the build; compare them with the sheet")
        hp = _max_hp(draft, actor, level)
        if current_hp > hp:
            draft.note(
                f"The build gives {hp} HP, but it has {current_hp} now, so that is taken as its maximum"
            )
        draft.set_nonempty(ac=_armor_class(draft, actor, level), hp=max(hp, current_hp))
    else:
        draft.note(f"With no class or no ancestry, its AC and max HP are unknown. It has {current_hp} HP now")
    add_defenses(draft, actor)
    add_carried_gear(draft, actor, built_in)
    return draft


def score_modifier(score: int) -> int:
    """Convert an ability score, such as 14, to its modifier."""
    return (score - 10) // 2


def _item_data(actor: Node, kind: str) -> Node:
    """Return the game data of the actor's first item of a type, or an empty node."""
    for item in actor["items"].elements:
        if item.kind == kind:
            return item.system
    return Node(None)


def _max_hp(draft: Draft, actor: Node, level: int) -> int:
    ancestry_hp = _item_data(actor, "ancestry")["hp"].number()
    for _, rule in actors.rule_elements(actor):
        if rule["path"].line.endswith(".ancestryhp") and isinstance(rule["value"].raw, int):
            if rule["mode"].line == "add":
                ancestry_hp += rule["value"].number()
            else:
                ancestry_hp = rule["value"].number()
    per_level = _item_data(actor, "class")["hp"].number() + _attribute_modifier(actor, "con", level)
    per_level += _flat_modifiers(draft, actor, "hp-per-level", level)
    return ancestry_hp + level * per_level + _flat_modifiers(draft, actor, "hp", level)


def _armor_class(draft: Draft, actor: Node, level: int) -> int:
    armor = worn_armor(actor).system
    dexterity = _attribute_modifier(actor, "dex", level)
    dexterity_cap = armor["dexCap"] if "dexCap" in armor.fields else armor["dex"]
    if not dexterity_cap.is_blank:
        dexterity = min(dexterity, dexterity_cap.number(-limits.NUMBER))
    rank = _armor_proficiency_rank(actor, armor_category(armor) or "unarmored")
    proficiency = level + 2 * rank if rank else 0
    return 10 + dexterity + proficiency + ac_bonus(armor) + _flat_modifiers(draft, actor, "ac", level)


def _armor_proficiency_rank(actor: Node, category: str) -> int:
    """Return the highest rank that the class, the sheet or any item gives in a category of armor."""
    ranks = [
        _item_data(actor, "class")["defenses"][category],
        actor.system["proficiencies.defenses"][category]["rank"],
        actor.system["martial"][category]["rank"],
    ]
    for item in actor["items"].elements:
        ranks.append(item.system["subfeatures.proficiencies"][category]["rank"])
    rank_paths = (f".defenses.{category}.rank", f".martial.{category}.rank")
    for _, rule in actors.rule_elements(actor):
        if rule["path"].line.endswith(rank_paths) and not rule["predicate"]:
            ranks.append(rule["value"])
    return max((rank.number() for rank in ranks if isinstance(rank.raw, int)), default=0)


def _flat_modifiers(draft: Draft, actor: Node, selector: str, level: int) -> int:
    """Sum the modifiers to HP that always apply. Any others, and all modifiers to AC, become notes."""
    total = 0
    for item, rule in actors.rule_elements(actor):
        if rule["key"].line != "FlatModifier" or selector not in rule["selector"].words:
            continue
        value = rule["value"]
        is_permanent = not rule["predicate"] and item.kind in ("feat", "heritage", "class")
        can_apply = is_permanent and selector != "ac"
        if can_apply and value.line == "@actor.level":
            total += level
        elif can_apply and isinstance(value.raw, int):
            total += value.number(-limits.NUMBER)
        else:
            draft.note(f"Not applied: {item['name'].line} can change {_SELECTOR_NAMES[selector]}")
    return total


def _attribute_modifier(actor: Node, attribute: str, level: int) -> int:
    """Return the modifier or score that was entered by hand, or else count boosts and flaws."""
    entered = actor.system["abilities"][attribute]
    if not entered["mod"].is_blank:
        return entered["mod"].number(-limits.NUMBER)
    if entered.number():
        return score_modifier(entered.number())
    net_boosts = _boosts(actor, level).count(attribute) - _flaws(actor).count(attribute)
    if net_boosts <= _PARTIAL_BOOSTS_FROM:
        return net_boosts
    return _PARTIAL_BOOSTS_FROM + (net_boosts - _PARTIAL_BOOSTS_FROM) // 2


def _boosts(actor: Node, level: int) -> list[str]:
    """List the attribute of each boost from ancestry, background, class and the levels reached."""
    ancestry = _item_data(actor, "ancestry")
    boosts = ancestry["alternateAncestryBoosts"].words or _chosen_attributes(ancestry["boosts"])
    boosts += ancestry["voluntary.boost"].words
    boosts += _chosen_attributes(_item_data(actor, "background")["boosts"])
    key_attribute = _item_data(actor, "class")["keyAbility"]
    key_options = key_attribute["selected"].words or key_attribute.words
    boosts += key_options[:1]
    build = actor.system["build.attributes"] or actor.system["build.abilities"]
    for boost_level, chosen in build["boosts"].fields.items():
        if Node(boost_level, chosen.path).number() <= level:
            boosts += chosen.words
    return boosts


def _flaws(actor: Node) -> list[str]:
    """List the attribute of each flaw. Alternate ancestry boosts do away with the ancestry's own."""
    ancestry = _item_data(actor, "ancestry")
    flaws = ancestry["voluntary.flaws"].words
    if not ancestry["alternateAncestryBoosts"].words:
        flaws += _chosen_attributes(ancestry["flaws"])
    return flaws


def _chosen_attributes(slots: Node) -> list[str]:
    """List the attribute in each slot for a boost or flaw. A slot with one option needs no choice."""
    attributes = []
    for slot in slots.fields.values():
        options = slot["selected"].words or slot.words
        if len(options) == 1:
            attributes.append(options[0])
    return attributes
