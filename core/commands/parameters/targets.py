"""Parameters that name things."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.parameters.options import OneOption
from dented.core.commands.targets import address, resolve, resolve_side, side_named
from dented.core.commands.tokenizer import Word, quote, split_words
from dented.core.dice.notation import PATTERN
from dented.core.errors import Incomplete, NoSuchTarget, Refusal
from dented.core.option_types import TEXT, Option
from dented.core.rules.interface import Game
from dented.core.state.records import T, Thing, replace
from dented.core.text import cited, listed

_NUMERIC = re.compile(r"[+-]?[0-9]|[+-]$|\((?:d?[0-9]|$)")


class Victim(NamedTuple, Generic[T]):
    """A target, with the save that it made if one was given."""

    thing: T
    save: str = ""


def named(args: Args, context: Context, word: Word, saves: Mapping[str, str]) -> list[Victim[Thing]]:
    """Find the things that one word names, such as `orc:s,crate*`."""
    found: dict[int, Victim[Thing]] = {}
    is_out_of_date = False
    for item in word.split(","):
        name, *tags = item.split(":")
        save = _read_save(tags, saves)
        recalled = context.recall_name()
        context.named_a_side = context.named_a_side or bool(side_named(context.world, name))
        if recalled is None:
            things = _resolve(context, name)
        else:
            things = [_still_here(context, thing_id, name) for thing_id in recalled]
            is_out_of_date = is_out_of_date or not _names_exactly(context, name, things)
        context.named.append(tuple(thing.id for thing in things))
        for thing in things:
            earlier = found.get(thing.id)
            found[thing.id] = earlier if earlier and not save else Victim(thing, save)
    if is_out_of_date:
        args.respelt[word] = ",".join(_spelt(context, victim) for victim in found.values())
    return list(found.values())


def _resolve(context: Context, name: Word) -> list[Thing]:
    if side_named(context.world, name):
        return resolve_side(context.game, context.world, name)
    return resolve(context.world, name)


def _read_save(tags: list[Word], saves: Mapping[str, str]) -> str:
    if not tags:
        return ""
    save = tags[0].text.lower()
    if not saves:
        raise Refusal(f"A save cannot follow a name here. Leave out {cited(':' + save)}.")
    if len(tags) > 1 or save not in saves:
        refusal = Refusal if save else Incomplete
        raise refusal(
            f"A save is {listed(f':{word}' for word in saves)}, as in orc:s.", word=save, choices=saves
        )
    return save


def _still_here(context: Context, thing_id: int, name: Word) -> Thing:
    thing = context.world.get(thing_id)
    if thing is None or not context.world.is_here(thing):
        raise NoSuchTarget(f"What {cited(name.text)} meant would not be in the scene.", word=name.text)
    return thing


def _names_exactly(context: Context, name: Word, things: list[Thing]) -> bool:
    with suppress(Refusal):
        return _resolve(context, name) == things
    return False


def _spelt(context: Context, victim: Victim[Thing]) -> str:
    name = address(context.world, victim.thing, quote)
    return f"{name}:{victim.save}" if victim.save else name


def _selected(args: Args, context: Context) -> list[Victim[Thing]]:
    if not context.command.selection:
        raise args.lacks("the name of a target first")
    context.used_selection = True
    found = []
    for target in context.command.selection:
        thing = context.world.get(target.id)
        if thing is None or not context.world.is_here(thing):
            raise NoSuchTarget("What was selected for this line is gone from the scene. Name another target.")
        found.append(Victim(thing, target.save))
    return found


def _is_a_name_here(context: Context, word: Word) -> bool:
    return any(map(context.world.is_here, context.world.named(word.text)))


def _single(args: Args, victims: list[Victim[Thing]]) -> Thing:
    if len(victims) > 1:
        names = listed((victim.thing.name for victim in victims), "and", most=4)
        raise Refusal(f"'{args.syntax.name}' takes one thing here, but {names} are given. Name one.")
    return victims[0].thing


class Targets(Parameter[Any]):
    """What a verb applies to: the things that the next word names, or else the dashboard's selection."""

    is_optional = True
    names_things = True

    def __init__(self, usage: str) -> None:
        self.usage = usage
        self.saves: Mapping[str, str] = {}

    def accepts(self, word: Word) -> bool:
        return not (_NUMERIC.match(word.bare) or PATTERN.fullmatch(word.bare))

    def prepare(self, args: Args, context: Context) -> None:
        """Read a first word that is also a flag as the target, if a thing has that name and none is given."""
        first = next(split_words(args.line, args.start), None) if args.options else None
        alone = args.syntax.standing_alone(first.keyword) if first else None
        if not (first and alone and alone[0] in args.options):
            return
        has_target = args.words and self.accepts(args.words[0])
        if not has_target and _is_a_name_here(context, first):
            del args.options[alone[0]]
            args.words.insert(0, first)

    def _is_named(self, args: Args, context: Context, later: Later) -> bool:
        """Tell whether the next word is a target, and not something that a later parameter needs."""
        if len(args.words) <= sum(parameter.claims(args.words) for parameter in later):
            return False
        first = args.words[0]
        is_keyword = any(first.keyword in parameter.keywords for parameter in later)
        has_more = len(args.words) > 1 or bool(args.options)
        if is_keyword and not (has_more and _is_a_name_here(context, first)):  # as in `set will hp=9`
            return False
        is_name_like_dice = not _NUMERIC.match(first.bare) and context.world.named(first.keyword)
        return self.accepts(first) or bool(is_name_like_dice)

    def victims(self, args: Args, context: Context, later: Later) -> list[Victim[Thing]]:
        """Read the targets, and record them as the command's."""
        if self._is_named(args, context, later):
            found = named(args, context, args.words.pop(0), self.saves)
        else:
            found = _selected(args, context)
        context.targets += [victim.thing.id for victim in found]
        return found

    def read(self, args: Args, context: Context, later: Later) -> Any:
        return [victim.thing for victim in self.victims(args, context, later)]


class OneTarget(Targets):
    """A single target."""

    def read(self, args: Args, context: Context, later: Later) -> Any:
        return _single(args, self.victims(args, context, later))


class _TargetsWithSaves(Targets):
    takes_saves = True

    def bound(self, name: str, game: Game[Thing]) -> Parameter[Any]:
        bound = _TargetsWithSaves(self.usage)
        bound.saves = game.saves
        return bound

    def read(self, args: Args, context: Context, later: Later) -> Any:
        return self.victims(args, context, later)


# These are typed loosely, since only the verb knows which game's things they are.


def targets(usage: str = "T") -> list[Any]:
    """Declare the things that the verb applies to."""
    things: list[Any] = declared(Targets(usage))
    return things


def target(usage: str = "T") -> Any:
    """Declare the one thing that the verb applies to."""
    return declared(OneTarget(usage))


def targets_with_saves(usage: str = "T") -> list[Victim[Any]]:
    """Declare targets that can each have one of the game's saves, as in `orc:s`."""
    victims: list[Victim[Any]] = declared(_TargetsWithSaves(usage))
    return victims


class _Other(Parameter[Any]):
    names_things = True

    def __init__(self, usage: str, what: str, *, follows_keyword: bool) -> None:
        self.usage = usage
        self.what = what
        self.follows_keyword = follows_keyword

    def claims(self, words: Sequence[Word]) -> int:
        return 0 if self.follows_keyword else 1

    def read(self, args: Args, context: Context, later: Later) -> Thing:
        return _single(args, named(args, context, args.take(self.what), {}))


def other(usage: str, what: str, *, follows_keyword: bool = False) -> Any:
    """Declare a second thing, such as an owner, which must be named. A lone name is this, not the target."""
    return declared(_Other(usage, what, follows_keyword=follows_keyword))


class _ThingOption(OneOption[Any]):
    def read(self, args: Args, context: Context, later: Later) -> Thing | None:
        if self.name not in args.option_words:
            return None
        return _single(args, named(args, context, args.option_words[self.name], {}))


def thing_option(help: str) -> Any:
    """Declare `name=WHO`, which names one thing. It is None if it is left out."""
    return declared(_ThingOption(Option(replace(TEXT, names_thing=True), help), None, "[options]"))


class _ThingsClause(Parameter[Any]):
    place = "clause"
    names_things = True

    def __init__(self, keyword: str, usage: str, *, is_single: bool) -> None:
        self.clause = keyword
        self.usage = f"[{keyword} {usage}]"
        self.is_single = is_single

    def read(self, args: Args, context: Context, later: Later) -> Any:
        if self.clause not in args.clauses:
            return None if self.is_single else []
        found = named(args, context, args.clauses[self.clause], {})
        return _single(args, found) if self.is_single else [victim.thing for victim in found]


def things_after(keyword: str, usage: str) -> list[Any]:
    """Declare things that may follow a keyword, as in `on guard*`. There are none if it is left out."""
    things: list[Any] = declared(_ThingsClause(keyword, usage, is_single=False))
    return things


def thing_after(keyword: str, usage: str) -> Any:
    """Declare one thing that may follow a keyword, as in `for ilse`. It is None if that is left out."""
    return declared(_ThingsClause(keyword, usage, is_single=True))
