"""What These Lucky Stars does as conditions come and go, and turns pass. See `interface.TurnHooks`."""

from typing import get_args

from dented.core.errors import Refusal
from dented.core.rules.resolution import Resolution
from dented.core.rules.tls.events import DefRecovered
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import LIVES, ObjectState
from dented.core.state.records import Condition, InitiativeSlot, replace


def give_condition(resolution: Resolution[TlsThing], thing: TlsThing, condition: Condition) -> TlsThing:
    """Give a thing a condition of any name but a state's."""
    name = condition.name
    if name in (*LIVES, *get_args(ObjectState)):
        raise Refusal(f"'{name}' is a state here. Use 'set' with state={name.split()[0]}.", word=name)
    return thing.with_condition(condition)


def end_condition(thing: TlsThing, name: str) -> TlsThing:
    """End a condition."""
    return thing.without_conditions(name)


def side(thing: TlsThing, slot: InitiativeSlot) -> int:
    """Put the side that started the fight first in a tie."""
    return 0 if slot.first else 1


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
