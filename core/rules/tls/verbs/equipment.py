"""The verbs that use equipment, and ready or stow shields."""

from dented.core.commands.parameters.targets import targets
from dented.core.commands.verb import verb
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.tls.events import MaxDefChanged, Stowed, Used
from dented.core.rules.tls.model import TlsThing, with_gear_bonus
from dented.core.rules.tls.verbs.hit_syntax import Context
from dented.core.state.records import replace

_FAILS_AT = 20


@verb("use", "Damage", "Use equipment, which may fail if complex and Damaged", "use door")
def use(context: Context, things: list[TlsThing] = targets()) -> None:
    for thing in things:
        label = context.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature. Name an object, as in: {use.example}")
        if thing.state == "broken":
            context.forbid(f"{label} is Broken, and does not work.")
        context.show_players(thing, "used")
        if thing.complex and thing.state == "damaged":
            throw = Throw("malfunction", f"{label} fails on {_FAILS_AT} or less", 100, thing=thing.id)
            roll = context.dice.roll(throw, by_pc=context.world.in_party(thing))
            context.emit(Used(context.subject(thing), roll.total > _FAILS_AT, roll))
        else:
            context.emit(Used(context.subject(thing)))


def _set_stowed(context: Context, thing: TlsThing, *, stowed: bool) -> None:
    world = context.world
    bearer = world.root(thing)
    candidates = world.gear(thing) if thing.is_creature else [thing]
    shields = [item for item in candidates if item.kind == "shield"]
    if not (shields and bearer.is_creature):
        raise Refusal(
            f"{world.label(thing)} is no carried shield, and has none. Add one with 'add shield on'."
        )
    shield = max(shields, key=lambda item: (item.stowed != stowed, item.state != "broken"))
    if shield.state == "broken" and not stowed:
        context.forbid(f"{world.label(shield)} is Broken, and defends no one.")
    context.emit(Stowed(context.update(replace(shield, stowed=stowed)), stowed))
    after = with_gear_bonus(bearer, world.gear(bearer))
    if after != bearer:
        context.emit(MaxDefChanged(context.update(after), bearer.max_def, after.max_def))


@verb("raise", "Damage", "Take a shield into use", "raise ilse")
def raise_shield(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _set_stowed(context, thing, stowed=False)


@verb("lower", "Damage", "Stow a shield", "lower ilse")
def lower_shield(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _set_stowed(context, thing, stowed=True)
