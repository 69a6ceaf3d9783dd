"""The verbs that mend, ready and use things."""

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.dice.roller import Throw
from dented.core.errors import Refusal
from dented.core.option_types import COUNT
from dented.core.rules.tls.display import brief
from dented.core.rules.tls.model import BROKEN, DAMAGED, TlsThing, resized, with_gear, with_vit

_FAILS_AT = 20


def _report(play: CommandContext[TlsThing], before: TlsThing, after: TlsThing, text: str) -> None:
    change = f"{brief(before)} → {brief(after)}" if brief(before) != brief(after) else f"Still {brief(after)}"
    play.report(after, f"{text}. {change}")


def _repaired(thing: TlsThing, amount: int | None) -> TlsThing:
    if thing.kind == "shield":
        steps = 5 if amount is None else amount
        return thing.but(supply=resized(thing.supply, steps, high=thing.max_supply))
    if thing.kind == "barrier":
        return thing.but(
            points=thing.max_points if amount is None else min(thing.max_points, thing.points + amount)
        )
    vit = thing.max_vit if amount is None else min(thing.max_vit, thing.vit + amount)
    return with_vit(thing, vit).but(defense=thing.max_def)


def _check_alive(thing: TlsThing) -> None:
    if thing.life == "dead":
        raise Refusal(f"{thing.name} is dead. Only 'set' brings it back.")


def repair(play: CommandContext[TlsThing], args: Args) -> None:
    things = args.targets(play, keywords=("def",))
    def_alone = args.keyword("def")
    amount = args.read("a number", COUNT) if args.words and not def_alone else None
    for thing in things:
        _check_alive(thing)
        if thing.is_creature:
            play.forbid(f"{thing.name} is a creature; 'heal' and 'reset' restore those.")
        if def_alone and not thing.max_def:
            raise Refusal(f"{play.world.label(thing)} has no DEF. Leave out 'def'.")
        play.told[thing.id] = "is worked on"
        _report(
            play,
            thing,
            thing.but(defense=thing.max_def) if def_alone else _repaired(thing, amount),
            "repaired",
        )


def heal(play: CommandContext[TlsThing], args: Args) -> None:
    things = args.targets(play)
    amount, text = play.dice.total(args.dice("an amount of VIT"), "Healing")
    args.keyword("vit")
    amount = max(0, amount)
    for thing in things:
        _check_alive(thing)
        if not thing.is_creature:
            play.forbid(f"{play.world.label(thing)} is an object; 'repair' mends those.")
            after = _repaired(thing, amount)
        else:
            after = with_vit(thing, min(thing.max_vit, thing.vit + amount)) if amount else thing
        play.told[thing.id] = "is healed"
        _report(play, thing, after, f"healed {text}" + f" = {amount}" * (text != str(amount)))


def reset(play: CommandContext[TlsThing], args: Args) -> None:
    for thing in args.targets(play):
        _check_alive(thing)
        if not thing.is_creature:
            raise Refusal(
                f"An object's DEF does not reset. Use 'repair' on {play.world.label(thing)}, with 'def'."
            )
        _report(play, thing, thing.but(defense=thing.max_def), "resets DEF")


def use(play: CommandContext[TlsThing], args: Args) -> None:
    for thing in args.targets(play):
        label = play.world.label(thing)
        if thing.is_creature:
            raise Refusal(f"{label} is a creature. Name an object, as in: {args.verb.example}")
        if thing.state == BROKEN:
            play.forbid(f"{label} is Broken, and does not work.")
        fails, text = False, "used, and works"
        if thing.complex and thing.state == DAMAGED:
            why = f"{label} fails on {_FAILS_AT} or less"
            roll = play.dice.roll(Throw(why, 100), by_pc=play.world.in_party(thing))
            fails = roll.total <= _FAILS_AT
            text = f"used while Damaged, {roll}: {'it FAILS' if fails else 'it works'}"
        play.told[thing.id] = "is used"
        play.report(thing, text)


def _stow(play: CommandContext[TlsThing], args: Args, *, stowed: bool) -> None:
    world = play.world
    for thing in args.targets(play):
        bearer = world.root(thing)
        shields = [
            item for item in (world.gear(thing) if thing.is_creature else [thing]) if item.kind == "shield"
        ]
        if not (shields and bearer.is_creature):
            raise Refusal(
                f"{world.label(thing)} is no carried shield, and has none. Add one with 'add shield on'."
            )
        shield = max(shields, key=lambda s: (s.stowed != stowed, s.state != BROKEN))
        if shield.state == BROKEN and not stowed:
            play.forbid(f"{world.label(shield)} is Broken, and defends no one.")
        play.report(shield.but(stowed=stowed), "stowed" if stowed else "in use")
        if (after := with_gear(bearer, world.gear(bearer))) != bearer:
            play.report(after, f"max DEF {bearer.max_def} → {after.max_def}")


def raise_shield(play: CommandContext[TlsThing], args: Args) -> None:
    _stow(play, args, stowed=False)


def lower_shield(play: CommandContext[TlsThing], args: Args) -> None:
    _stow(play, args, stowed=True)


def end_combat(play: CommandContext[TlsThing]) -> None:
    for thing in play.world.roots():
        if thing.is_creature and thing.life != "dead" and thing.defense < thing.max_def:
            play.report(thing.but(defense=thing.max_def), f"recovers, DEF {thing.defense} → {thing.max_def}")
