"""Works out the damage that a Foundry actor should take, from its JSON alone, for `check_import.py`."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

Json = dict[str, Any]

PHYSICAL = ("bludgeoning", "piercing", "slashing", "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void")
TYPES = (*PHYSICAL, *ENERGY, "mental", "poison", "spirit")
MATERIALS = ("silver", "cold-iron", "adamantine", "orichalcum", "duskwood", "dawnsilver")
TRAITS = ("holy", "unholy", "ghost-touch", "vorpal", "axe", "spell", "water", "salt", "air", "earth", "area")
# Words that a hit can have only if its target's defenses name them, by Foundry's name.
RARE_TRAITS = {
    **{
        word: word
        for word in ("alchemical", "metal", "wood", "light", "radiation", "plant", "glass", "visual")
    },
    "arrow-vulnerability": "arrow",
    "unarmed-attacks": "unarmed",
    "vulnerable-to-sunlight": "sunlight",
    "weapons": "weapon",
}
# The traits that a hit needs to match each of Foundry's names, where they are not just that name.
NEEDED_TRAITS = {
    **{name: {word} for name, word in RARE_TRAITS.items()},
    "area-damage": {"area"},
    "axe-vulnerability": {"axe"},
    "axes": {"axe"},
    "critical-hits": {"crit"},
    "damage-from-spells": {"spell"},
    "magic": {"spell"},
    "non-magical": {"nonmagical"},
    "nonlethal-attacks": {"nonlethal"},
    "salt-water": {"salt", "water"},
    "spells": {"spell"},
    "vorpal-adamantine": {"vorpal", "adamantine"},
}
OBJECT_IMMUNITIES = ("bleed", "poison", "spirit", "vitality", "void", "mental", "nonlethal-attacks")
DEFENSE_RULES = ("Immunity", "Weakness", "Resistance", "ActiveEffectLike", "ActorTraits")
ADJUSTMENTS = {"elite": 2, "weak": -2}


class Hit(NamedTuple):
    """Damage as a GM calls it. Precision and splash belong to the last type."""

    amounts: tuple[tuple[int, str], ...]
    traits: tuple[str, ...] = ()
    precision: int = 0
    splash: int = 0

    @property
    def text(self) -> str:
        """The hit as it is typed."""
        words = [f"{amount} {damage_type}".strip() for amount, damage_type in self.amounts]
        if self.precision:
            words.append(f"{self.precision} precision")
        if self.splash:
            words.append(f"{self.splash} splash")
        return " ".join([*words, *self.traits])


def battery(rare_traits: list[str]) -> Iterator[Hit]:
    """Yield the hits that every target is dealt, and some for each rare trait that its defenses name."""
    slash = ((60, "slashing"),)
    for damage_type in (*TYPES, ""):
        yield Hit(((60, damage_type),))
    for trait in (*MATERIALS, *TRAITS, *rare_traits, "nonmagical", "nonlethal", "crit"):
        yield Hit(slash, (trait,))
    for trait in ("area", "spell", "nonmagical", "holy", *rare_traits):
        yield Hit(((60, "fire"),), (trait,))
    for pair in (
        ("silver", "nonmagical"),
        ("vorpal", "adamantine"),
        ("salt", "water"),
        ("cold-iron", "holy"),
    ):
        yield Hit(slash, pair)
    for trait in ("nonmagical", "adamantine"):
        yield Hit(((60, "bludgeoning"),), (trait,))
    yield Hit(((3, "piercing"),))
    yield Hit(((40, "piercing"),), precision=12)
    yield Hit(((40, "piercing"),), ("crit",), precision=12)
    yield Hit(((40, "acid"),), splash=4)
    yield Hit(((40, "slashing"), (8, "fire")))
    yield Hit(((4, "piercing"), (30, "cold"), (9, "spirit")), ("holy",))
    yield Hit(((20, "poison"), (20, "bludgeoning"), (6, "force")), ("area", "nonmagical"))


class UnreadableRule(Exception):
    """A rule element is beyond the oracle."""


def holds(statement: Any, facts: set[str], numbers: dict[str, int]) -> bool:
    """Evaluate one of Foundry's predicates."""
    if isinstance(statement, str):
        return statement in facts
    if isinstance(statement, list):
        return all(holds(part, facts, numbers) for part in statement)
    operation, operand = next(iter(statement.items()))
    if operation == "not":
        return not holds(operand, facts, numbers)
    if operation in ("and", "or", "nor", "nand"):
        answers = [holds(part, facts, numbers) for part in operand]
        return {"and": all(answers), "or": any(answers), "nor": not any(answers), "nand": not all(answers)}[
            operation
        ]
    if operation in ("lt", "lte", "gt", "gte", "eq") and isinstance(operand[1], int):
        if operand[0] not in numbers:
            return False
        gap = numbers[operand[0]] - operand[1]
        return {"lt": gap < 0, "lte": gap <= 0, "gt": gap > 0, "gte": gap >= 0, "eq": gap == 0}[operation]
    raise UnreadableRule(operation)


def is_active(item: Json) -> bool:
    """Tell whether an item's rule elements are in effect."""
    system = item["system"]
    if "equipped" not in system:
        return item["type"] not in ("spell", "condition")
    if "invested" in system["traits"]["value"] and not system["equipped"].get("invested"):
        return False
    is_held = item["type"] in ("weapon", "shield") or system.get("usage", {}).get("value", "").startswith(
        "held"
    )
    return bool(system["equipped"].get("carryType") == ("held" if is_held else "worn"))


def starting_rules(actor: Json, wanted: tuple[str, ...] = DEFENSE_RULES) -> list[Json]:
    """List the rule elements that apply at full HP, with their choices filled in."""
    system = actor["system"]
    facts = {f"self:trait:{trait}" for trait in system["traits"]["value"]}
    numbers = {
        "hp-percent": 100,
        "hp-remaining": system["attributes"]["hp"]["max"],
        "self:level": system["details"]["level"]["value"],
    }
    rules = []
    for item in filter(is_active, actor.get("items", [])):
        if item["type"] == "effect":
            facts.add("self:effect:" + item["name"].lower().rpartition(": ")[2].replace(" ", "-"))
        own_rules = item["system"].get("rules", [])
        chosen = {rule.get("flag"): rule.get("selection") for rule in own_rules if rule["key"] == "ChoiceSet"}
        for rule in own_rules:
            choice = re.search(r"rulesSelections\.(\w+)\}", str(rule.get("type")))
            rules.append(rule | {"type": chosen.get(choice[1])} if choice else rule)
    for rule in rules:
        is_on = rule["key"] == "RollOption" and rule.get("value", not rule.get("toggleable")) is True
        if (is_on or rule.get("alwaysActive")) and holds(rule.get("predicate", []), facts, numbers):
            selection = rule.get("selection") or rule.get("suboptions", [{}])[0].get("value")
            facts |= {rule["option"], f"{rule['option']}:{selection}"}
    return [
        rule for rule in rules if rule["key"] in wanted and holds(rule.get("predicate", []), facts, numbers)
    ]


def matches(name: Any, damage_type: str, traits: set[str]) -> bool:
    """Tell whether damage of one type, in a hit with some traits, is what a name or a definition means."""
    category = {**dict.fromkeys(PHYSICAL, "physical"), **dict.fromkeys(ENERGY, "energy")}.get(damage_type)
    if isinstance(name, str):
        if name in (damage_type, category, "all-damage"):
            return True
        if " " in name:
            return all(matches(word, damage_type, traits) for word in name.split())
        return NEEDED_TRAITS.get(name, {name}) <= traits
    facts = {"damage", "attack", f"damage:type:{damage_type}", f"damage:category:{category}"}
    if "nonmagical" not in traits:
        facts.add("item:magical")
    for trait in traits:
        facts |= {f"damage:material:{trait}", f"item:trait:{trait}", f"item:type:{trait}"}
        facts |= {f"item:{trait}", f"item:category:{trait}", f"item:group:{trait}"}
    return "definition" in name and holds(name["definition"], facts, {})


def applies(defense: Json, damage_type: str, traits: set[str]) -> bool:
    """Tell whether a defense applies to one type of damage in a hit."""
    name = defense if defense["type"] == "custom" else defense["type"]
    return matches(name, damage_type, traits) and not is_excepted(defense, damage_type, traits)


def is_excepted(defense: Json, damage_type: str, traits: set[str]) -> bool:
    """Tell whether one of a defense's exceptions covers one type of damage in a hit."""
    return any(matches(exception, damage_type, traits) for exception in defense["exceptions"])


class Oracle:
    """The damage that one actor should take, worked out from its JSON alone."""

    def __init__(self, actor: Json) -> None:
        attributes = actor["system"]["attributes"]
        rules = starting_rules(actor)
        hardness = attributes.get("hardness") or 0
        self.hardness: int = hardness["value"] if isinstance(hardness, dict) else hardness
        for item in actor.get("items", []):
            printed = re.fullmatch(r"Construct Armor \(Hardness (\d+)\)", item["name"])
            if printed and not self.hardness:
                self.hardness = int(printed[1])
        self.weaknesses = self._defenses(attributes.get("weaknesses"), rules, "Weakness")
        self.resistances = self._defenses(attributes.get("resistances"), rules, "Resistance")
        weak_to = {weakness["type"] for weakness in self.weaknesses}
        implied = [{"type": name} for name in self._implied_immunities(actor, rules, weak_to)]
        self.immunities = self._defenses([*(attributes.get("immunities") or []), *implied], rules, "Immunity")

    @staticmethod
    def _implied_immunities(actor: Json, rules: list[Json], weak_to: set[str]) -> set[str]:
        if actor["type"] == "hazard":
            return set(OBJECT_IMMUNITIES) - weak_to
        traits = set(actor["system"]["traits"]["value"])
        for rule in rules:
            if rule["key"] == "ActorTraits":
                traits = traits.union(rule.get("add", [])).difference(rule.get("remove", []))
        hp = actor["system"]["attributes"]["hp"]
        texts = [
            hp.get("details") or "",
            *(item["name"] for item in actor["items"] if item["type"] == "action"),
        ]
        has_void_healing = (
            hp.get("negativeHealing")
            or any(rule.get("path", "").endswith("negativeHealing") and rule["value"] for rule in rules)
            or any(re.search("(void|negative) healing", text.lower()) for text in texts)
        )
        implied = {"void"} if has_void_healing or "undead" in traits else {"vitality"} - weak_to
        if "construct" in traits and "eidolon" not in traits:
            implied |= set(OBJECT_IMMUNITIES) - {"mental"} - weak_to
        if "mindless" in traits:
            implied.add("mental")
        return implied

    @staticmethod
    def _defenses(stored: list[Json] | None, rules: list[Json], key: str) -> list[Json]:
        """Join stored defenses with those of rule elements, keeping the highest of any that are alike."""
        removed: set[str] = set()
        best: dict[str, Json] = {}
        for row in [*(stored or []), *(rule for rule in rules if rule["key"] == key)]:
            names = row["type"] if isinstance(row["type"], list) else [row["type"]]
            if "object-immunities" in names:
                names = [*names, *OBJECT_IMMUNITIES]
            if row.get("mode") == "remove":
                removed.update(names)
                continue
            if None in names or not str(row.get("value", 0)).isdigit():
                raise UnreadableRule(f"{key} {row['type']} {row.get('value')}")
            value = int(row.get("value", 0))
            if not value and key != "Immunity":
                continue
            exceptions = list(row.get("exceptions") or [])
            if "exception" in row:
                exceptions.append(row["exception"])
            for name in names:
                identity = repr((name, row.get("definition"), sorted(map(str, exceptions))))
                if identity not in best or best[identity]["value"] < value:
                    best[identity] = row | {"type": name, "value": value, "exceptions": exceptions}
        return [defense for defense in best.values() if defense["type"] not in removed]

    @property
    def rare_traits(self) -> list[str]:
        """The words, beyond the usual ones, that its defenses name."""
        defenses = self.immunities + self.weaknesses + self.resistances
        names = [name for defense in defenses for name in (defense["type"], *defense["exceptions"])]
        return [word for name, word in RARE_TRAITS.items() if name in names]

    def damage(self, hit: Hit) -> int:
        """Work out the HP that a hit takes."""
        traits = set(hit.traits)
        if "nonmagical" not in traits and hit.amounts[0][1]:
            traits.add("magical")
        if "dawnsilver" in traits:
            traits.add("silver")
        last_type = hit.amounts[-1][1]
        immune_to = {
            immunity["type"] for immunity in self.immunities if not is_excepted(immunity, last_type, traits)
        }
        divisor = 1
        if "crit" in traits and "critical-hits" in immune_to:
            divisor = 2
            traits.remove("crit")
        precision = 0 if "precision" in immune_to else hit.precision // divisor
        totals = {damage_type: amount // divisor for amount, damage_type in hit.amounts}
        totals[last_type] += precision + hit.splash
        for damage_type in list(totals):
            if any(applies(immunity, damage_type, traits - {"crit"}) for immunity in self.immunities):
                del totals[damage_type]
        parts = {"precision": precision, "splash-damage": hit.splash} if last_type in totals else {}
        parts["critical-hits"] = sum(totals.values()) // 2 if "crit" in traits else 0

        for weakness in self.weaknesses:
            matched = [damage_type for damage_type in totals if applies(weakness, damage_type, traits)]
            if weakness["type"] != "critical-hits" and parts.get(weakness["type"]):
                matched = [last_type]
            if matched:
                totals[matched[0]] += weakness["value"]
        total = sum(totals.values()) - self._most_resisted(totals, parts, last_type, traits)
        hardness = self.hardness // 2 if "adamantine" in traits and self.hardness <= 10 else self.hardness
        return max(0, total - hardness)

    def _most_resisted(
        self, totals: dict[str, int], parts: dict[str, int], last_type: str, traits: set[str]
    ) -> int:
        """Try each resistance on each type that it covers, with at most one on a type."""
        choices = []
        for resistance in self.resistances:
            places = []
            for damage_type, amount in totals.items():
                is_doubled = any(
                    matches(name, damage_type, traits) for name in resistance.get("doubleVs") or []
                )
                value = resistance["value"] * (2 if is_doubled else 1)
                if resistance["type"] in parts:
                    if damage_type == last_type and not is_excepted(resistance, damage_type, traits):
                        places.append((damage_type, min(value, parts[resistance["type"]])))
                elif applies(resistance, damage_type, traits):
                    places.append((damage_type, min(value, amount)))
            if places:
                choices.append(places)
        return max(sum(dict(sorted(way)).values()) for way in product(*choices))
