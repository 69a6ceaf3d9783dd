"""The verb that puts a thing behind cover."""

from collections.abc import Sequence
from typing import Any

from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.parameter import Later, Parameter, declared
from dented.core.commands.parameters.targets import named, targets
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.errors import Refusal
from dented.core.rules.tls import cover
from dented.core.rules.tls.fight_events import CoverChanged
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.verbs.hit_syntax import (
    Context,
)
from dented.core.state.records import replace
from dented.core.text import cited


class _Shelter(Parameter[Any]):
    usage = "THING|none"
    names_things = True
    keywords = words = ("none",)

    def claims(self, words: Sequence[Word]) -> int:
        return 1

    def read(self, args: Args, context: parameter.Context, later: Later) -> Any:
        word = args.take("a thing to go behind, or 'none'")
        if word.keyword == "none":
            return None
        found = named(args, context, word, {})
        if len(found) > 1:
            raise Refusal(f"{cited(word.text)} names several things. Name one to go behind.", word=word.text)
        return found[0].thing


@verb("cover", "Turns", "Put someone behind a thing, whose state then gives the cover", "cover guard crate")
def take_cover(
    context: Context, things: list[TlsThing] = targets("WHO"), shelter: TlsThing | None = declared(_Shelter())
) -> None:
    world = context.world
    if shelter is None:
        things = [thing for thing in things if thing.behind] or things[:1]
    elif shelter.is_creature:
        raise Refusal(f"{shelter.name} is a creature. Name an object, or add cover=partial to the attack.")
    elif shelter.cover == "none":
        context.forbid(f"{shelter.name} gives no cover. First 'set' it to cover=full or cover=partial.")
    for thing in things:
        if thing.owner:
            raise Refusal(f"{world.label(thing)} has whatever cover its owner has. Name the owner.")
        if shelter is None and not thing.behind:
            raise Refusal(f"{thing.name} is not behind anything.")
        if thing == shelter:
            raise Refusal(f"{thing.name} cannot go behind itself.")
        after = (
            replace(thing, behind=shelter.id, shelter=shelter.cover_now) if shelter else cover.exposed(thing)
        )
        context.emit(CoverChanged(context.update(after), after.shelter, shelter.name if shelter else ""))
