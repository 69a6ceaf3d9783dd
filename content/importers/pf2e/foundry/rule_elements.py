"""Decides which of an actor's rule elements, Foundry's automation, apply when a fight starts."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.foundry import actors
from dented.content.importers.pf2e.foundry.formulas import evaluate_formula
from dented.content.importers.pf2e.foundry.gear import is_in_use, is_physical, worn_armor
from dented.content.importers.pf2e.foundry.items import armor_category
from dented.content.importers.pf2e.foundry.roll_options import RollOptions
from dented.core import limits
from dented.core.text import normalize, shorten, slug

_TEMPLATE = re.compile(r"\{(actor|item)\|([^{}]{1,200})\}")
_SELECTION = re.compile(r"flags\.\w+\.rulesSelections\.(.+)")
_LEVEL_PATHS = ("level", "details.level.value")
# How an ActiveEffectLike rule changes a number, after its usual place in the order of such rules.
_MODES: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "multiply": (10, operator.mul),
    "add": (20, operator.add),
    "subtract": (20, operator.sub),
    "remove": (20, operator.sub),
    "downgrade": (30, min),
    "upgrade": (40, max),
    "override": (50, lambda _, new: new),
}
_OPTION_PREFIXES = {
    "ancestry": "ancestry",
    "background": "background",
    "class": "class",
    "condition": "self:condition",
    "effect": "self:effect",
    "feat": "feat",
    "heritage": "heritage",
}


class Rule(Struct, frozen=True):
    """A rule element that applies at the start of a fight, or could come to."""

    item: Node
    data: Node
    applies: bool  # at the start
    can_change: bool

    @property
    def source(self) -> str:
        """The name of the ability, effect or gear that has the rule."""
        name = re.sub(r"^(?:Spell )?Effect: ", "", self.item["name"].line)
        return shorten(name) or "An ability"


class ActorRules:
    """An actor's rule elements, with the values and options that they read and change.

    `numbers` are values that Foundry works out and does not store, by their paths under `system`.
    """

    def __init__(self, actor: Node, level: int, numbers: Mapping[str, int] | None = None) -> None:
        self.actor = actor
        self._values: dict[str, object] = {**(numbers or {}), **dict.fromkeys(_LEVEL_PATHS, level)}
        self._options = RollOptions()
        self._selections: dict[tuple[str, str], object] = {}  # by the item's path and the choice's flag
        self._armor = worn_armor(actor)
        self._by_key: dict[str, list[tuple[Node, Node]]] = {}
        for item in actor["items"].elements:
            # A condition is the GM's to give, and Dented applies its modifiers then.
            if item.kind in ("spell", "condition"):
                continue
            for data in item.system["rules"].elements:
                if data["ignored"].raw is not True:
                    self._by_key.setdefault(data["key"].line.rpartition(".")[2], []).append((item, data))
        self._add_starting_options(level)
        self._add_choices()
        self._add_toggles()
        self._apply_changes()

    def with_key(self, key: str) -> list[Rule]:
        """List the rules of one kind, such as `Resistance`, without those that can never apply."""
        rules = []
        for item, data in self._by_key.get(key, ()):
            predicate = data["predicate"].raw
            applies = self._options.holds(predicate)
            can_change = self._options.can_change(predicate)
            if (applies or can_change) and self._is_active(item, data):
                rules.append(Rule(item, data, applies, can_change))
        return rules

    def changing(self, *paths: str) -> list[Rule]:
        """List the rules that change a value at one of these paths under `system`."""
        return [rule for rule in self.with_key("ActiveEffectLike") if self._changed_path(rule) in paths]

    def stored(self, path: str) -> Node:
        """Return the value at a path under `system`, as the rules leave it."""
        node = self.actor.system[path]
        return Node(self._values[path], node.path) if path in self._values else node

    def text(self, rule: Rule, text: str) -> str:
        """Fill in each template, such as `{item|flags.pf2e.rulesSelections.energy}`, that has a value."""

        def filled(template: re.Match[str]) -> str:
            return Node(self._look_up(rule.item, f"{template[1]}.{template[2]}")).line or template[0]

        return _TEMPLATE.sub(filled, text)

    def words(self, rule: Rule, field: str) -> list[str]:
        """List the words in one of a rule's fields, with their templates filled in."""
        return [self.text(rule, word) for word in rule.data[field].words]

    def amount(self, rule: Rule) -> int | None:
        """Work out a rule's value, or give None if it needs something that is not in the file."""
        value = rule.data["value"]
        if value["brackets"]:
            value = self._bracket_value(rule, value)
        return evaluate_formula(self.text(rule, value.line), lambda path: self._look_up(rule.item, path))

    def _bracket_value(self, rule: Rule, value: Node) -> Node:
        """Choose from an older form of value, a table of ranges of level."""
        field = value["field"].line.replace("|", ".") or "actor.level"
        position = self._look_up(rule.item, field)
        if not isinstance(position, int):
            return Node(None)
        for bracket in value["brackets"].elements:
            start, end = bracket["start"].raw, bracket["end"].raw
            is_below = isinstance(start, int) and position < start
            is_above = isinstance(end, int) and position > end
            if not is_below and not is_above:
                return bracket["value"]
        return Node(0)

    def _look_up(self, item: Node, reference: str) -> object:
        """Find the value of a reference, such as `actor.level` or `item.badge.value`."""
        owner, _, path = reference.partition(".")
        path = _under_system(path)
        if owner == "actor":
            if path.startswith("flags.") and path not in self._values:
                return self.actor[path].value
            return self.stored(path).value
        if owner != "item":
            return None
        selection = _SELECTION.fullmatch(path)
        if selection:
            flag, _, field = selection[1].partition(".")
            chosen = Node(self._selections.get((item.path, normalize(flag))))
            if chosen:
                return chosen[field].value if field else chosen.value
        if path == "name" or path.startswith("flags."):
            return item[path].value
        return item.system[path].value

    def _is_active(self, item: Node, data: Node) -> bool:
        """Tell whether a rule's item is in effect. Gear must be worn or held, and invested if it can be."""
        if not is_physical(item) or data["requiresEquipped"].raw is False:
            return True
        if not is_in_use(item, self._armor):
            return False
        if "invested" not in item.system["traits"].words or data["requiresInvestment"].raw is False:
            return True
        return bool(item.system["equipped.invested"].raw or item.system["invested"].value)

    def _add_starting_options(self, level: int) -> None:
        options = [f"self:level:{level}", f"self:type:{self.actor.kind}", "hp-percent:100"]
        hp = self.actor.system["attributes.hp"]
        options.append(f"hp-remaining:{hp['max'].line if hp['max'] else hp.line}")
        traits = actors.listed_traits(self.actor)
        options += [f"self:trait:{trait}" for trait in traits]
        options.append("self:mode:undead" if "undead" in traits else "self:mode:living")
        for path, rank in self._values.items():
            if path.startswith("proficiencies.defenses."):
                options.append(f"defense:{path.split('.')[2]}:rank:{rank}")
        if self._armor:
            category = armor_category(self._armor.system)
            options += ["armor:equipped", f"armor:category:{category}", f"armor:slug:{_slug_of(self._armor)}"]
            options.append(f"armor:group:{self._armor.system['group'].line}")
            options.append(f"armor:base:{self._armor.system['baseItem'].line}")
            if category != "unarmored":
                options.append("self:armored")
        for item in self.actor["items"].elements:
            options += _item_options(item)
        for option in options:
            self._options.add(option)

    def _add_choices(self) -> None:
        for item, data in self._by_key.get("ChoiceSet", ()):
            selection = data["selection"]
            if selection.raw is None:
                continue
            flag = data["flag"].line or _slug_of(item)
            self._selections[item.path, normalize(flag)] = selection.raw
            if data["actorFlag"].raw is True:
                self._values[f"flags.pf2e.{flag}"] = selection.value
            if data["rollOption"].line:
                self._options.add_choice(data["rollOption"].line, selection.line)

    def _add_toggles(self) -> None:
        """Set the option of each RollOption rule that is on. A toggle is off unless it was saved as on."""
        for item, data in self._by_key.get("RollOption", ()):
            is_toggle = bool(data["toggleable"])
            is_on = not is_toggle if data["value"].raw is None else data["value"].raw is True
            if not is_on and data["alwaysActive"].raw is not True:
                continue
            predicate = data["predicate"].raw
            if not self._options.holds(predicate) or not self._is_active(item, data):
                continue
            is_lasting = not is_toggle and not self._options.can_change(predicate)
            option = self.text(Rule(item, data, applies=True, can_change=False), data["option"].line)
            self._options.add(option, is_lasting=is_lasting)
            suboptions = [data["selection"], *data["suboptions"].elements]
            selection = next((suboption.line for suboption in suboptions if suboption.line), "")
            if selection:
                self._options.add(f"{option}:{selection}", is_lasting=is_lasting)
                self._selections[item.path, normalize(data["flag"].line or option)] = selection

    def _apply_changes(self) -> None:
        """Apply the ActiveEffectLike rules, each of which changes the value at one path."""
        for rule in _in_order(self.with_key("ActiveEffectLike")):
            path = self._changed_path(rule)
            if not rule.applies or path in _LEVEL_PATHS:
                continue
            mode = rule.data["mode"].line
            amount = self.amount(rule)
            current = self._look_up(rule.item, f"actor.{path}") or 0
            if isinstance(rule.data["value"].raw, bool):
                self._values[path] = rule.data["value"].raw
            elif amount is not None and isinstance(current, int):
                changed = _MODES[mode][1](current, amount)
                self._values[path] = max(-limits.NUMBER, min(changed, limits.NUMBER))
            elif mode == "override" and path.startswith("flags."):
                self._values[path] = self.text(rule, rule.data["value"].line)

    def _changed_path(self, rule: Rule) -> str:
        path = _under_system(self.text(rule, rule.data["path"].line))
        if path == "attributes.hardness.value":
            return "attributes.hardness"
        return re.sub(r"^martial\.", "proficiencies.defenses.", path)


def _under_system(path: str) -> str:
    return re.sub(r"^(?:system\.|data\.)+", "", path)


def _slug_of(item: Node) -> str:
    return item.system["slug"].line or slug(item["name"].line)


def _item_options(item: Node) -> list[str]:
    """List the options that an actor has by owning an item, such as `feat:toughness`."""
    prefix = _OPTION_PREFIXES.get(item.kind)
    if prefix is None:
        return []
    if item.system["category"].line.endswith("feature"):
        prefix = "feature"
    options = [f"{prefix}:{re.sub(r'^(?:spell-)?(?:effect|stance)-', '', _slug_of(item))}"]
    if item.kind == "effect" and item.system["badge"].line:
        options.append(f"{options[0]}:{item.system['badge'].line}")
    if item.kind in ("ancestry", "heritage"):
        options += [f"self:trait:{trait}" for trait in item.system["traits"].words]
    return options


def _in_order(changes: Iterable[Rule]) -> list[Rule]:
    def priority(rule: Rule) -> int:
        stated = rule.data["priority"].raw
        return stated if isinstance(stated, int) else _MODES[rule.data["mode"].line][0]

    return sorted((rule for rule in changes if rule.data["mode"].line in _MODES), key=priority)
