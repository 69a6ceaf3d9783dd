"""Says in words what makes a rule element start or stop, for a caution."""

from dented.content.importers.pf2e.foundry.rule_elements import Rule
from dented.core.text import normalize, shorten


def trigger(rule: Rule) -> str:
    """Describe what changes a rule, as in ` below 50% HP`. It is empty if the rule's source says as much."""
    statements = [statement.raw for statement in rule.data["predicate"].elements]
    match statements:
        case [{"or": list(alternatives)}] if not rule.applies:
            statements = alternatives
        case [_, _, *_] if not rule.applies:
            return ""  # it takes all of them together
    triggers = [_in_words(statement, rule) for statement in statements]
    if all(triggers):
        return f" {' or '.join(triggers[:2])}" if triggers else ""
    return next((f" {words}" for words in triggers if words), "")


def _in_words(statement: object, rule: Rule) -> str:
    match statement:
        case {"gte": ["hp-percent", int(percent)]} | {"lt": ["hp-percent", int(percent)]}:
            return f"below {percent}% HP"
        case {"gt": ["hp-percent", int(percent)]} | {"lte": ["hp-percent", int(percent)]}:
            return f"at {percent}% HP or less"
        case {"gt": ["hp-remaining", int(hp)]} | {"lte": ["hp-remaining", int(hp)]}:
            return f"at {hp} HP or less"
        case {"not": str(option)} if rule.applies:
            return _option_in_words(option, rule)
        case str(option) if not rule.applies and option.startswith(("self:", "origin:trait:")):
            return _option_in_words(option, rule)
    return ""


def _option_in_words(option: str, rule: Rule) -> str:
    name = shorten(option.rpartition(":")[2].replace("-", " "))
    if not name.replace(" ", "").isalnum() or normalize(name) in normalize(rule.source):
        return ""
    if option.startswith("self:condition:"):
        return f"when {name}"
    if option.startswith("origin:trait:"):
        return f"against {name}"
    return f"after {name}" if rule.applies else f"with {name}"
