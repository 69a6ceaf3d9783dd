"""The verbs that use and refill equipment, and ready or stow shields and barriers."""

from dented.core.commands.lacking import none_has
from dented.core.commands.parameters.targets import targets
from dented.core.commands.verb import verb
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.tls import supply
from dented.core.rules.tls.events import MaxDefChanged, Refilled, Stowed, Switched, Used
from dented.core.rules.tls.model import TlsThing, with_gear_bonus
from dented.core.rules.tls.verbs.hit_syntax import Context
from dented.core.state.records import replace


def check_usable(context: Context, thing: TlsThing) -> None:
    """Forbid the use of what is Broken or empty."""
    label = context.world.label(thing)
    if thing.state == "broken":
        context.forbid(f"{label} is Broken, and does not work.")
    if thing.is_empty:
        context.forbid(f"{label} is empty. 'refill' restores it.")


def try_out(context: Context, thing: TlsThing) -> bool:
    """Log a use, and tell whether it works. Complex equipment may fail while it is Damaged."""
    world = context.world
    event = Used(context.subject(thing))
    if thing.failure_chance:
        prompt = f"{world.label(thing)} fails on {thing.failure_chance} or less"
        roll = context.dice.roll(
            Throw("malfunction", prompt, 100, thing=thing.id), by_pc=world.in_party(thing)
        )
        event = Used(event.subject, roll.total > thing.failure_chance, roll)
    context.emit(event)
    return event.works


def use_up(context: Context, thing: TlsThing) -> bool:
    """Use a piece of equipment and roll its supply. Tell whether it worked."""
    if thing.is_creature:
        raise Refusal(f"{thing.name} is a creature. Name an object, as in: {use.example}")
    check_usable(context, thing)
    context.show_players(thing, "used")
    is_routine = thing.has_supply and thing.supply and not thing.failure_chance  # its supply roll says it all
    works = bool(is_routine) or try_out(context, thing)
    supply.spend(context, thing.id)
    return works


@verb("use", "Damage", "Roll a supply die, for ammunition or charge. Damaged tech may fail", "use ilse.kit")
def use(context: Context, things: list[TlsThing] = targets()) -> None:
    for thing in things:
        use_up(context, thing)


@verb(
    "refill", "Mending", "Reload ammunition or any supply die, or all that someone has", "refill ilse.pistol"
)
def refill(context: Context, things: list[TlsThing] = targets()) -> None:
    world = context.world
    found = []
    for thing in things:
        found += [thing] if thing.has_supply else [item for item in world.gear(thing) if item.has_supply]
    if not found and things[0].kind == "shield":
        raise Refusal(f"{world.label(things[0])} is a shield, whose die is its wear. Use 'repair'.")
    if not found:
        raise none_has(world, things, "supply die").advising("'set' can give one.")
    for thing in dict.fromkeys(found):
        after = replace(thing, supply=thing.max_supply)
        context.emit(Refilled(context.update(after), thing.supply, after.supply))


def _guard_to_move(context: Context, thing: TlsThing, *, stowed: bool) -> TlsThing:
    """Find the shield or barrier that a target means. One that is not yet as wanted comes first."""
    world = context.world
    label = world.label(thing)
    candidates = world.gear(thing) if thing.is_creature else [thing]
    guards = [item for item in candidates if item.kind in ("shield", "barrier")]
    if thing.is_creature and not guards:
        raise Refusal(f"{label} has no shield or barrier. Give it one with 'add shield on'.")
    if not guards:
        raise Refusal(f"{label} is not a shield or a barrier.")
    if guards[0].kind == "shield" and not world.root(thing).is_creature:
        raise Refusal(f"Nobody carries {label}. Hand it to someone with 'give'.")

    def fitness(item: TlsThing) -> tuple[bool, bool, bool]:
        needs_points = not stowed and item.points < item.max_points
        return item.stowed != stowed or needs_points, item.state != "broken", item.kind == "shield"

    return max(guards, key=fitness)


def _set_stowed(context: Context, thing: TlsThing, *, stowed: bool) -> None:
    world = context.world
    guard = _guard_to_move(context, thing, stowed=stowed)
    if guard.kind == "barrier":
        _switch(context, guard, on=not stowed)
        return
    if guard.state == "broken" and not stowed:
        context.forbid(f"{world.label(guard)} is Broken, and defends no one.")
    context.emit(Stowed(context.update(replace(guard, stowed=stowed)), stowed))
    bearer = world.root(guard)
    after = with_gear_bonus(bearer, world.gear(bearer))
    if after != bearer:
        context.emit(MaxDefChanged(context.update(after), bearer.max_def, after.max_def))


def _switch(context: Context, barrier: TlsThing, *, on: bool) -> None:
    """Turn a barrier off, or on with full points, which takes a use of any battery."""
    if not on:
        context.emit(Switched(context.update(replace(barrier, stowed=True)), None))
        return
    check_usable(context, barrier)
    after = replace(barrier, stowed=False, points=barrier.max_points, burnt_out=False)
    context.emit(Switched(context.update(after), after.points))
    supply.spend(context, barrier.id)


@verb("raise", "Damage", "Take a shield into use, or turn a barrier on with full points", "raise ilse")
def raise_shield(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _set_stowed(context, thing, stowed=False)


@verb("lower", "Damage", "Stow a shield, or turn a barrier off", "lower ilse")
def lower_shield(context: Context, things: list[TlsThing] = targets("WHO")) -> None:
    for thing in things:
        _set_stowed(context, thing, stowed=True)
