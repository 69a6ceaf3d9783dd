"""The verb that ends conditions."""

from collections.abc import Iterable, Sequence

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, Surroundings, declared
from dented.core.commands.parameters.targets import targets
from dented.core.commands.targets import matching, only
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.conditions import changing, in_force
from dented.core.errors import Refusal
from dented.core.state.records import Condition, Thing, highest_by_name
from dented.core.state.world import World
from dented.core.text import cited, listed, normalize


def not_there(context: Context, things: list[Thing], typed: str) -> Refusal:
    """Make the refusal for a condition that none of these things has."""
    present = list(dict.fromkeys(condition.name for thing in things for condition in thing.conditions))
    names = listed((thing.name for thing in things), "and")
    for condition in in_force.conditions_of(context.world, things[0]).values():
        if normalize(condition.name) == normalize(typed):
            cause = "being at 0 HP" if condition.source == condition.name else condition.source
            reason = f"{things[0].name}: {condition.name} comes with {cause}, and ends with it."
            return Refusal(reason, word=typed, choices=present)
    if typed.lower() == "all":
        return Refusal(f"{names}: there is nothing that 'all' ends.", word=typed, choices=present)
    has = listed(present, "and") or "no conditions"
    return Refusal(f"{names}: {cited(typed)} is not there; found {has}.", word=typed, choices=present)


def _names_in_use(world: World[Thing]) -> list[str]:
    names = (condition.name for thing in world.here("has_conditions") for condition in thing.conditions)
    return list(dict.fromkeys(names))


class _PresentConditions(Parameter[list[str]]):
    """The names of conditions that a target has, or their starts."""

    usage = "NAME,NAME|all"

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return [*(name.replace(" ", "-") for name in _names_in_use(surroundings.world)), "all"]

    def prepare(self, args: Args, context: Context) -> None:
        while len(args.words) > 1 and args.words[-2].bare.endswith(","):
            first, second = args.words[-2:]
            args.words[-2:] = [
                Word(first.text + second.text, first.bare + second.bare, first.start, second.end)
            ]
        args.join(_names_in_use(context.world))

    def claims(self, words: Sequence[Word]) -> int:
        return 1

    def read(self, args: Args, context: Context, later: Later) -> list[str]:
        return [word.text for word in args.take("a condition").split(",")]


def _names_meant(world: World[Thing], conditions: tuple[Condition, ...], typed: str) -> list[str]:
    """List the names that a word ends. Short of a whole name, it must fit no second condition at all."""
    plain = normalize(typed)
    if not plain:
        return []
    distinct = list(highest_by_name(conditions).values())
    if any(normalize(each.name) == plain for each in distinct):
        found = matching(typed, distinct)
    elif plain == "all":
        passing = (each.name for each in conditions if not in_force.rule_for(world, each).lasting)
        return list(dict.fromkeys(passing))
    else:
        found = [each for each in distinct if matching(typed, [each])]
    return [only(typed, found, lambda each: each.name).name] if found else []


@verb("uncond", "Turns", "End conditions; 'all' leaves the lasting ones", "uncond orc dazzled")
def end_conditions(
    context: Context, things: list[Thing] = targets(), words: list[str] = declared(_PresentConditions())
) -> None:
    world = context.world
    endings: dict[tuple[Condition, ...], list[str]] = {thing.conditions: [] for thing in things}
    for typed in words:
        matches = {conditions: _names_meant(world, conditions, typed) for conditions in endings}
        if not any(matches.values()):
            raise not_there(context, things, typed)
        for conditions, names in matches.items():
            endings[conditions] += names
    for thing in context.shown(things):
        for name in dict.fromkeys(endings[thing.conditions]):
            after = world[thing.id].without_conditions(name)
            changing.report(context.game.turns.apply_conditions, context, after, name)
