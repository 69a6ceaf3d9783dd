"""The verbs that mend things and creatures."""

from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import dice, optional_keyword, optional_value
from dented.core.commands.verb import verb
from dented.core.dice.notation import Dice
from dented.core.errors import Refusal
from dented.core.option_types import COUNT
from dented.core.rules.tls.damage import levels
from dented.core.rules.tls.events import Restored
from dented.core.rules.tls.model import TlsThing, with_vit
from dented.core.rules.tls.verbs.hit_syntax import Context
from dented.core.rules.tls.vocabulary import resized
from dented.core.state.records import replace


def _repaired(thing: TlsThing, amount: int | None) -> TlsThing:
    """Restore some VIT, supply sizes or points, or with None all of them. DEF is refilled either way."""
    if thing.kind == "shield":
        supply = (
            thing.max_supply if amount is None else resized(thing.supply, amount, largest=thing.max_supply)
        )
        return replace(thing, supply=supply)
    if thing.kind == "barrier":
        points = thing.max_points if amount is None else min(thing.max_points, thing.points + amount)
        return replace(thing, points=points)
    vit = thing.max_vit if amount is None else min(thing.max_vit, thing.vit + amount)
    return replace(with_vit(thing, vit), defense=thing.max_def)


def _check_alive(thing: TlsThing) -> None:
    if thing.life == "dead":
        raise Refusal(f"{thing.name} is dead. Only 'set' brings it back.")


@verb("repair", "Mending", "Restore everything, N VIT or supply sizes, or DEF alone", "repair door 1")
def repair(
    context: Context,
    things: list[TlsThing] = targets(),
    def_alone: bool = optional_keyword("def", "[N|def]"),
    amount: int | None = optional_value("", COUNT),
) -> None:
    if def_alone and amount is not None:
        raise Refusal("Give either a number or 'def', not both.")
    for thing in things:
        _check_alive(thing)
        if thing.is_creature:
            context.forbid(f"{thing.name} is a creature; 'heal' and 'reset' restore those.")
        if def_alone and not thing.max_def:
            raise Refusal(f"{context.world.label(thing)} has no DEF. Leave out 'def'.")
        after = replace(thing, defense=thing.max_def) if def_alone else _repaired(thing, amount)
        context.show_players(thing, "worked on")
        context.emit(Restored(context.update(after), "repaired", levels(thing), levels(after)))


@verb("heal", "Mending", "Restore a creature's VIT", "heal ilse 1")
def heal(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    amount: Dice = dice("N", "an amount of VIT"),
    says_vit: bool = optional_keyword("vit"),  # `heal ilse 1 vit` reads naturally, and means the same
) -> None:
    rolled = context.dice.total(amount, "healing", "Healing")
    gained = max(0, rolled.total)
    for thing in things:
        _check_alive(thing)
        after = thing
        if not thing.is_creature:
            context.forbid(f"{context.world.label(thing)} is an object; 'repair' mends those.")
            after = _repaired(thing, gained)
        elif gained:
            after = with_vit(thing, min(thing.max_vit, thing.vit + gained))
        context.show_players(thing, "healed")
        context.emit(Restored(context.update(after), "healed", levels(thing), levels(after), rolled))


@verb("reset", "Mending", "Refill a creature's DEF", "reset ilse")
def reset(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _check_alive(thing)
        if not thing.is_creature:
            label = context.world.label(thing)
            raise Refusal(f"An object's DEF does not reset. Use 'repair' on {label}, with 'def'.")
        after = replace(thing, defense=thing.max_def)
        context.emit(Restored(context.update(after), "resets DEF", levels(thing), levels(after)))
