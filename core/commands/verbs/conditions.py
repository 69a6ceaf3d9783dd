"""The verb that gives conditions, and changes their values."""

from collections.abc import Iterable, Sequence

from dented.core.commands.args import Args
from dented.core.commands.giving import Terms, give
from dented.core.commands.parameter import Context, Later, Parameter, Surroundings, declared, group
from dented.core.commands.parameters.durations import Duration, typed_duration
from dented.core.commands.parameters.options import by_game, option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import CHECK, Check, optional_value
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.commands.verbs.end_conditions import not_there
from dented.core.conditions import changing, definitions
from dented.core.conditions.definitions import SECTION
from dented.core.errors import Refusal
from dented.core.option_types import COUNT, Keys
from dented.core.rules.interface import Game
from dented.core.spelling import near_miss
from dented.core.state.records import Condition, Thing
from dented.core.text import checked_name, cited, slug


class _NewConditions(Parameter[list[Condition]]):
    """A condition that a pack defines, with its rule; or any other name that is not a near miss for one."""

    usage = "NAME"

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return surroundings.packs.ids(SECTION) if surroundings.game.condition_keys else ()

    def prepare(self, args: Args, context: Context) -> None:
        if context.game.condition_keys:
            args.join(context.catalogue.whole.ids(SECTION, context.game.id))

    def claims(self, words: Sequence[Word]) -> int:
        is_followed_by_value = bool(words) and words[-1].bare.lstrip("+-–−").isdigit()
        return 2 if is_followed_by_value else 1

    def read(self, args: Args, context: Context, later: Later) -> list[Condition]:
        words = args.take("a condition").split(",")
        return [self._read_one(args, context, word.text) for word in words if word.text or len(words) == 1]

    def _read_one(self, args: Args, context: Context, typed: str) -> Condition:
        name = checked_name(typed).lower()
        if name[0].isdigit():
            raise Refusal(f"{cited(name)} is not a condition. Put its name before its value.", word=name)
        if context.game.condition_keys:
            known = _defined(args, context, name) or _from_removed_pack(context, name)
            if known:
                return known
        if context.used_selection and context.world.named(typed):
            raise args.lacks("a condition after the target")
        if context.game.condition_keys and (meant := near_miss(name, context.catalogue.whole.ids(SECTION))):
            context.forbid(f"Unknown condition {cited(name)}.", word=name, suggestion=meant)
        return Condition(name)


def _defined(args: Args, context: Context, name: str) -> Condition | None:
    """Find the condition that a word names, alone or with the next."""
    entry = None
    if args.words and args.words[0].text[:1].isalpha():
        entry = context.catalogue.get((SECTION,), f"{name} {args.words[0].text}")
        if entry:
            args.words.pop(0)
    entry = entry or context.catalogue.get((SECTION,), name)
    return Condition(entry.id, rule=definitions.rule_of(entry, context.catalogue)) if entry else None


def _from_removed_pack(context: Context, name: str) -> Condition | None:
    """Find a condition that something here still has, though no installed pack defines it."""
    for thing in context.world.here("has_conditions"):
        present = thing.condition(name) or thing.condition(slug(name))
        if present and present.rule and present.rule.pack:
            return Condition(present.name, rule=present.rule)
    return None


def _own_modifiers(game: Game[Thing]) -> list[Keys] | None:
    key = game.condition_keys.get("mod")
    return option(key.value, key.help, None) if key else None


@verb(
    "cond", "Turns", "Give a condition of any name; +1 or -1 changes its value", "cond orc dazzled rounds=2"
)
def give_condition(
    context: Context,
    things: list[Thing] = targets(),
    conditions: list[Condition] = declared(_NewConditions()),
    amount: Check | None = optional_value("[VALUE]", CHECK),
    value: int | None = option(COUNT, "Sets the value, even below what it was", None),
    duration: Duration = group(typed_duration),
    mod: list[Keys] | None = by_game(_own_modifiers),
) -> None:
    if amount and value is not None:
        raise Refusal("Give either a value or value=, not both.", keys=["value"])
    if len(conditions) != 1 and (amount or value is not None or not conditions):
        raise Refusal("Give one condition with a value, or several with none.")
    for condition in conditions:
        bearers = [context.world[thing.id] for thing in things]
        if value == 0 or (amount and amount.is_modifier and amount.number < 0):
            _lower(context, bearers, condition.name, -amount.number if amount else None)
        else:
            give(context, bearers, condition, Terms(amount, value, duration, mod))


def _lower(context: Context, things: list[Thing], name: str, by: int | None) -> None:
    """Lower a condition on whoever has it, or with None end it."""
    bearers = [thing for thing in things if thing.condition(name)]
    if not bearers:
        raise not_there(context, things, name)
    for thing in context.shown(bearers):
        after = changing.lowered(thing, name, by) if by else thing.without_conditions(name)
        changing.report(context.game.turns.apply_conditions, context, after, name)
