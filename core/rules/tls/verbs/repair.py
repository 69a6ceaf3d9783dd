"""The verbs that mend things and creatures."""

from dented.core.commands import parameter, resting
from dented.core.commands.args import Args
from dented.core.commands.parameter import Later, Parameter, declared
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import optional_keyword, optional_value, take_sum
from dented.core.commands.verb import verb
from dented.core.dice import notation
from dented.core.dice.notation import Dice
from dented.core.errors import Refusal
from dented.core.option_types import COUNT
from dented.core.rules.tls.damage import levels
from dented.core.rules.tls.events import Restored
from dented.core.rules.tls.model import TlsThing, with_vit
from dented.core.rules.tls.verbs import wounds
from dented.core.rules.tls.verbs.hit_syntax import SEVERITY, Context
from dented.core.rules.tls.vocabulary import SEVERITIES, Severity, resized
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
        return replace(thing, points=points, burnt_out=thing.burnt_out and not points)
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
        if after == thing and thing.has_supply and thing.supply < thing.max_supply:
            raise Refusal(f"{context.world.label(thing)} is not damaged. 'refill' restores its supply.")
        context.show_players(thing, "worked on")
        context.emit(Restored(context.update(after), "repaired", levels(thing), levels(after)))


class _VitOrWound(Parameter[Dice | Severity]):
    usage = "N|minor|major"
    keywords = words = SEVERITIES

    def read(self, args: Args, context: parameter.Context, later: Later) -> Dice | Severity:
        if args.words and args.words[0].keyword in SEVERITIES:
            return SEVERITY.read(args.words.pop(0).keyword)
        return notation.parse(take_sum(args, "an amount of VIT, or minor or major"))


@verb("heal", "Mending", "Restore a creature's VIT, or remove a minor or major wound", "heal ilse 1")
def heal(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    amount: Dice | Severity = declared(_VitOrWound()),
    says_vit: bool = optional_keyword("vit"),  # `heal ilse 1 vit` reads naturally, and means the same
) -> None:
    if not isinstance(amount, Dice):
        wounds.heal_wound(context, things, amount)
        return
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


@verb("stabilize", "Mending", "End dying, with 1 VIT", "stabilize ilse")
def stabilize(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in resting.dying_among(context, things):
        after = with_vit(thing, 1)
        context.show_players(thing, "healed")
        context.emit(Restored(context.update(after), "stabilized", levels(thing), levels(after)))


@verb("reset", "Mending", "Refill a creature's DEF", "reset ilse")
def reset(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _check_alive(thing)
        if not thing.is_creature:
            label = context.world.label(thing)
            raise Refusal(f"An object's DEF does not reset. Use 'repair' on {label}, with 'def'.")
        after = replace(thing, defense=thing.max_def)
        context.emit(Restored(context.update(after), "resets DEF", levels(thing), levels(after)))
