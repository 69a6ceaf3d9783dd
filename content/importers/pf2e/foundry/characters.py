"""Foundry's player characters. It stores neither max HP nor AC, so both are worked out from the build."""

from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import BuiltIn, Draft
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.defenses import read_defenses
from dented.content.importers.pf2e.foundry.equipment import ac_bonus, armor_category
from dented.content.importers.pf2e.foundry.npcs import read_gear, worn_armor
from dented.core import limits

_PARTIAL_FROM = 4  # from this modifier on, it takes two boosts to gain 1


def score_modifier(score: int) -> int:
    return (score - 10) // 2


def _item(actor: Node, kind: str) -> Node:
    return next((item.system for item in actor["items"].each if item.kind == kind), Node(None))


def _chosen(slots: Node) -> list[str]:
    """An ancestry's or background's boosts or flaws. A slot with one option needs no choice."""
    options = ((slot["selected"].words or slot.words) for slot in slots.members.values())
    return [words[0] for words in options if len(words) == 1]


def _modifier(actor: Node, name: str, level: int) -> int:
    entered = actor.system["abilities"][name]
    if not entered["mod"].is_blank:
        return entered["mod"].number(-limits.NUMBER)
    if entered.number():
        return score_modifier(entered.number())
    ancestry, key = _item(actor, "ancestry"), _item(actor, "class")["keyAbility"]
    alternate = ancestry["alternateAncestryBoosts"].words
    boosts = [*(alternate or _chosen(ancestry["boosts"])), *ancestry["voluntary.boost"].words]
    boosts += [*_chosen(_item(actor, "background")["boosts"]), *(key["selected"].words or key.words)[:1]]
    build = actor.system["build.attributes"] or actor.system["build.abilities"]
    for reached, chosen in build["boosts"].members.items():
        boosts += chosen.words if Node(reached, chosen.path).number() <= level else []
    flaws = [*([] if alternate else _chosen(ancestry["flaws"])), *ancestry["voluntary.flaws"].words]
    steps = boosts.count(name) - flaws.count(name)
    return min(steps, _PARTIAL_FROM) + max(0, steps - _PARTIAL_FROM) // 2


def _rules(actor: Node) -> Iterator[tuple[Node, Node]]:
    return ((item, rule) for item in actor["items"].each for rule in item.system["rules"].each)


def _bonus(draft: Draft, actor: Node, selector: str, level: int) -> int:
    """The sum of the modifiers that always hold. Those that need a formula become notes."""
    total = 0
    for item, rule in _rules(actor):
        if rule["key"].line == "FlatModifier" and selector in rule["selector"].words:
            value, always = (
                rule["value"],
                not rule["predicate"] and item.kind in ("feat", "heritage", "class"),
            )
            if always and selector != "ac" and (value.line == "@actor.level" or isinstance(value.raw, int)):
                total += level if value.line == "@actor.level" else value.number(-limits.NUMBER)
            else:
                draft.note(f"Not applied: {item['name'].line} can change {selector[:2].upper()}")
    return total


def _max_hp(draft: Draft, actor: Node, level: int) -> int:
    ancestry = _item(actor, "ancestry")["hp"].number()
    for _, rule in _rules(actor):
        if rule["path"].line.endswith(".ancestryhp") and isinstance(rule["value"].raw, int):
            ancestry = rule["value"].number() + ancestry * (rule["mode"].line == "add")
    each_level = _item(actor, "class")["hp"].number() + _modifier(actor, "con", level)
    each_level += _bonus(draft, actor, "hp-per-level", level)
    return ancestry + level * each_level + _bonus(draft, actor, "hp", level)


def _armor_rank(actor: Node, category: str) -> int:
    ranks = [_item(actor, "class")["defenses"][category]]
    ranks += [actor.system[place][category]["rank"] for place in ("proficiencies.defenses", "martial")]
    ranks += [item.system["subfeatures.proficiencies"][category]["rank"] for item in actor["items"].each]
    ranks += [
        rule["value"]
        for _, rule in _rules(actor)
        if rule["path"].line.endswith((f".defenses.{category}.rank", f".martial.{category}.rank"))
        and not rule["predicate"]
    ]
    return max((rank.number() for rank in ranks if isinstance(rank.raw, int)), default=0)


def _armor_class(draft: Draft, actor: Node, level: int) -> int:
    suit, dexterity = worn_armor(actor).system, _modifier(actor, "dex", level)
    if not (cap := suit["dexCap"] if "dexCap" in suit.members else suit["dex"]).is_blank:
        dexterity = min(dexterity, cap.number(-limits.NUMBER))
    rank = _armor_rank(actor, armor_category(suit) or "unarmored")
    proficiency = level + 2 * rank if rank else 0
    return 10 + dexterity + proficiency + ac_bonus(suit) + _bonus(draft, actor, "ac", level)


def character(actor: Node, built_in: BuiltIn) -> Draft:
    draft = actors.start(actor, "creature")
    level, current = draft.keys.get("level", 0), actor.system["attributes.hp"].number()
    draft.give(pc=True)
    if _item(actor, "class") and _item(actor, "ancestry"):
        draft.note("AC and max HP are worked out from the build; compare them with the sheet")
        hp = _max_hp(draft, actor, level)
        if current > hp:
            draft.note(f"The build gives {hp} HP, but it has {current} now, so that is taken as its maximum")
        draft.give(ac=_armor_class(draft, actor, level), hp=max(hp, current))
    else:
        draft.note(f"With no class or no ancestry, its AC and max HP are unknown. It has {current} HP now")
    read_defenses(draft, actor)
    read_gear(draft, actor, built_in)
    return draft
