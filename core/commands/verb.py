"""The declaration of a verb. Parsing, completion, the menu, help and the reference all read it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from dented.core.values import FLAG, RESULTS, Key

if TYPE_CHECKING:
    from dented.core.commands.args import Args
    from dented.core.play import Play

Group = Literal["Damage", "Mending", "Things", "Turns", "Scenes", "History", "Questions"]
Run = Callable[["Play[Any]", "Args"], None]

EVERYWHERE = {
    "roll": Key(RESULTS, "Called dice, one result for each die, in the order that they are rolled"),
    "anyway": Key(FLAG, "Overrule a rule that forbids this"),
}


class Verb(Struct, frozen=True):
    name: str
    group: Group
    syntax: str  # what follows the name. T, U, WHO, ALLY and OWNER stand for targets
    help: str
    example: str
    run: Run
    options: Mapping[str, Key] = {}
    clauses: tuple[str, ...] = ()  # keywords that take the next word: as, on, for
    words: tuple[str, ...] = ()  # other words that it knows, for completion
    raw: bool = False  # the rest of the line is text
    # With nothing after the verb, the things that could do it, best first.
    offers: Callable[["Play[Any]"], list[int]] | None = None

    @property
    def usage(self) -> str:
        return f"{self.name} {self.syntax}".strip()

    @property
    def takes_target(self) -> bool:
        return self.syntax.partition(" ")[0] in ("T", "WHO", "T|scene", "OWNER.ITEM")
