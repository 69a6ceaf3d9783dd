"""The declaration of a verb. Parsing, completion, the menu, help and the reference all read it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from dented.core.option_types import FLAG, RESULTS, Option

if TYPE_CHECKING:
    from dented.core.commands.args import Args
    from dented.core.commands.context import CommandContext

Group = Literal["Damage", "Mending", "Things", "Turns", "Scenes", "History", "Questions"]
Run = Callable[["CommandContext[Any]", "Args"], None]

EVERYWHERE = {
    "roll": Option(RESULTS, "Called dice, one result for each die, in the order that they are rolled"),
    "anyway": Option(FLAG, "Overrule a rule that forbids this"),
}


class Verb(Struct, frozen=True):
    name: str
    group: Group
    syntax: str  # what follows the name. T, U, WHO, ALLY and OWNER stand for targets
    help: str
    example: str
    run: Run
    options: Mapping[str, Option] = {}
    clauses: tuple[str, ...] = ()  # keywords that take the next word: as, on, for
    words: tuple[str, ...] = ()  # other words that it knows, for completion
    raw: bool = False  # the rest of the line is text
    # With nothing after the verb, the things that could do it, best first.
    offers: Callable[["CommandContext[Any]"], list[int]] | None = None

    @property
    def usage(self) -> str:
        return f"{self.name} {self.syntax}".strip()

    @property
    def takes_target(self) -> bool:
        return self.syntax.partition(" ")[0] in ("T", "WHO", "T|scene", "OWNER.ITEM")
