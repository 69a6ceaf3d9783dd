"""What These Lucky Stars does as conditions come and go, and turns pass. See `interface.TurnHooks`."""

from collections.abc import Sequence
from typing import get_args

from dented.core.errors import Refusal
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls.events import DefRecovered
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import LIVES, ObjectState
from dented.core.state.records import InitiativeSlot, replace
from dented.core.state.world import World


def check_condition(resolution: Resolution[TlsThing], thing: TlsThing, name: str) -> None:
    """Refuse a condition that has the name of a state."""
    if name in (*LIVES, *get_args(ObjectState)):
        raise Refusal(f"'{name}' is a state here. Use 'set' with state={name.split()[0]}.", word=name)


def apply_conditions(before: TlsThing, after: TlsThing) -> TlsThing:
    """Leave a thing as it is: no number follows from a condition."""
    return after


def follow_up(resolution: Resolution[TlsThing], earlier: Sequence[TlsThing]) -> None:
    """Do nothing: a condition leads to nothing else."""


def side(thing: TlsThing, slot: InitiativeSlot) -> int:
    """Put the side that started the fight first in a tie."""
    return 0 if slot.first else 1


def initiative_modifier(world: World[TlsThing], thing: TlsThing) -> int | None:
    """Give none: a thing has no number for it."""
    return None


def begin_turn(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Do nothing: no rule of objects acts as a turn begins."""


def end_turn(resolution: Resolution[TlsThing], thing: TlsThing) -> None:
    """Do nothing: no rule of objects acts as a turn ends."""


def end_combat(resolution: Resolution[TlsThing]) -> None:
    """Refill the DEF of every creature that is alive."""
    for thing in resolution.world.roots():
        if thing.is_creature and thing.life != "dead" and thing.defense < thing.max_def:
            subject = resolution.update(replace(thing, defense=thing.max_def))
            resolution.emit(DefRecovered(subject, thing.defense, thing.max_def))
