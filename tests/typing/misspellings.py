"""Mistakes that mypy must catch. It runs in strict mode, so an `ignore` that is not needed is an error."""

from dented.core.commands.parameters.values import dice
from dented.core.rules.games import load_game
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.tls.model import TlsThing, in_state, in_use
from dented.core.state.records import Thing, replace
from dented.core.state.world import World


def fields(thing: Pf2eThing) -> None:
    replace(thing, hardnes=5)  # type: ignore[call-arg]
    replace(thing, hardness="five")  # type: ignore[arg-type]
    replace(thing, kind="sheild")  # type: ignore[arg-type]


def states_and_kinds(pf2e: Pf2eThing, tls: TlsThing) -> list[object]:
    return [
        pf2e.state == "brokn",  # type: ignore[comparison-overlap]
        pf2e.kind == "sheild",  # type: ignore[comparison-overlap]
        tls.state == "damagd",  # type: ignore[comparison-overlap]
        tls.kind == "barier",  # type: ignore[comparison-overlap]
        in_state(tls, "brokn"),  # type: ignore[arg-type]
        in_use([tls], "armour"),  # type: ignore[arg-type]
    ]


def outside_a_game(world: World[Thing]) -> list[object]:
    return [
        world[1].hp,  # type: ignore[attr-defined]
        world.here("afected"),  # type: ignore[arg-type]
        load_game("pf2e").display.guage,  # type: ignore[attr-defined]
    ]


def parameter(amount: int = dice("N", "an amount")) -> None:  # type: ignore[assignment]
    pass
