"""Conditions, persistent damage, and what happens as a turn begins and ends."""

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.damage_syntax import Amount, hittable, read_damage
from dented.core.dice import notation
from dented.core.dice.roller import Throw
from dented.core.errors import Refusal
from dented.core.rules.pf2e import hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs import hit_syntax
from dented.core.rules.pf2e.vocabulary import DEGREES, PERSISTENT, SHORT_TYPES, TYPES, degree
from dented.core.state.records import Condition
from dented.core.text import normalize

_FLAT_DC = 15
_RECOVERY = (2, 1, -1, -2)  # the change to dying, from critical failure to critical success
_UNTYPED = "damage"


def afflict(play: CommandContext[Pf2eThing], thing: Pf2eThing, condition: Condition) -> Pf2eThing:
    label, name = play.world.label(thing), condition.name
    if name in ("broken", "destroyed", "dead"):
        raise Refusal(f"'{name}' is a state, not a condition. Use 'set' with state={name}.")
    if name.startswith(PERSISTENT.strip()):
        raise Refusal("Persistent damage has its own command, as in: persist orc 1d6 fire")
    if normalize(name) == "flatfooted":
        play.forbid("Flat-footed is off-guard in the Remaster, and only that name lowers AC.")
    if name == "dying" and (not thing.living or thing.dead):
        raise Refusal(f"{label} is not a living creature, so it cannot be dying.")
    if any(
        thing.is_immune(word)
        for word in (name, *(w for w in thing.immune if normalize(w) == normalize(name)))
    ):
        play.forbid(f"{label} is immune to {name}.")
    thing = thing.having(condition)
    if name in ("dying", "doomed") and thing.living and thing.value_of("dying") >= hit_points.death_at(thing):
        return hit_points.kill(thing)
    return thing


def relieve(thing: Pf2eThing, name: str) -> Pf2eThing:
    return hit_points.stabilised(thing) if name == "dying" else thing.without(name)


def persist(play: CommandContext[Pf2eThing], args: Args) -> None:
    things = [thing.id for thing, _ in hittable(play, args.aims(play))]
    for amount in read_damage(args, TYPES, SHORT_TYPES):
        condition = Condition(PERSISTENT + (amount.type or _UNTYPED), dice=str(amount.dice))
        if amount.dice.mean <= 0:
            raise Refusal("Persistent damage has to be above 0. 'uncond' ends it.")
        for thing in map(play.world.__getitem__, things):
            if thing.is_immune(amount.type):
                play.forbid(f"{play.world.label(thing)} is immune to {amount.type or 'damage'}.")
            earlier = thing.condition(condition.name)
            if earlier and notation.parse(earlier.dice).mean >= amount.dice.mean:
                play.report(thing, f"{earlier} stays, as it is no lower than {amount.dice}")
            else:
                play.report(thing.having(condition), str(condition))


def begin_turn(play: CommandContext[Pf2eThing], thing: Pf2eThing) -> None:
    for shield in play.world.gear(thing):
        if shield.raised:
            play.report(shield.but(raised=False), "no longer raised")
    if dying := thing.value_of("dying"):
        roll = play.dice.roll(Throw(f"{thing.name}'s recovery check, DC {10 + dying}", 20), by_pc=thing.pc)
        step = degree(roll.total, 10 + dying, roll.total)
        after = hit_points.with_dying(thing, dying + _RECOVERY[step])
        result = ", ".join(filter(None, [DEGREES[step], hit_points.change(thing, after)]))
        play.report(after, f"recovery check {roll} against DC {10 + dying}: {result}")


def end_turn(play: CommandContext[Pf2eThing], thing: Pf2eThing) -> None:
    if burning := [condition for condition in thing.conditions if condition.dice]:
        _burn(play, thing, burning)
    thing = play.world[thing.id]
    if frightened := thing.condition("frightened"):
        left = (frightened.value or 1) - 1
        after = thing.having(frightened.but(value=left)) if left else thing.without("frightened")
        play.report(after, f"frightened {left or 'ends'}")


def _burn(play: CommandContext[Pf2eThing], thing: Pf2eThing, burning: list[Condition]) -> None:
    """All of it lands as one hit, and then each type has its own flat check."""
    world, label = play.world, play.world.label(thing)
    kinds = [condition.name.removeprefix(PERSISTENT) for condition in burning]
    amounts = (
        Amount(notation.parse(c.dice), "" if k == _UNTYPED else k)
        for c, k in zip(burning, kinds, strict=True)
    )
    blow, opening = (
        hit_syntax.Strike(tuple(amounts), Blow(())).roll(play.dice, f"Persistent damage to {label}").blow()
    )
    hit_syntax.land(play, thing, blow, f"persistent {opening}")
    for condition in burning:
        thing = world[thing.id]
        if play.game.is_out(thing):
            world.put(thing.without(condition.name))
            continue
        why = f"{label}: flat check to end {condition.name}, DC {_FLAT_DC}"
        roll = play.dice.roll(Throw(why, 20), by_pc=world.in_party(thing))
        ends = roll.total >= _FLAT_DC
        verdict = f"{condition.name} {'ends' if ends else 'goes on'}"
        play.report(thing.without(condition.name) if ends else thing, f"flat check {roll}: {verdict}")


def end_combat(play: CommandContext[Pf2eThing]) -> None:
    world = play.world
    world.put(*(s.but(raised=False) for s in world.here("owned") if s.raised))
