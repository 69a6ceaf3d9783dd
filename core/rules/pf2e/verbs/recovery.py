"""The verbs of getting better: stabilizing, Treat Wounds, waiting and resting."""

from dented.core.commands import resting
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import CHECK, Check, value
from dented.core.commands.verb import verb
from dented.core.conditions import changing, durations
from dented.core.dice.notation import Dice, Pool
from dented.core.dice.rolls import Throw
from dented.core.errors import Incomplete, Refusal
from dented.core.events.turns import TimePassed
from dented.core.option_types import COUNT, POSITIVE, choice
from dented.core.rules.pf2e import going_down, hit_points, turns
from dented.core.rules.pf2e.damage import Blow, Harm
from dented.core.rules.pf2e.events import HpChange, Treated
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.turn_events import Recovered, Stabilized
from dented.core.rules.pf2e.verbs.checks import total_and_natural
from dented.core.rules.pf2e.verbs.hit_syntax import NATURAL, Context
from dented.core.rules.pf2e.verbs.repair import check_healable
from dented.core.rules.pf2e.vocabulary import degree_of, succeeds
from dented.core.state.records import ROUNDS_IN, replace
from dented.core.text import listed

_UNIT = choice(
    "unit of time",
    ROUNDS_IN,
    {"round": "rounds", "minute": "minutes", "min": "minutes", "hour": "hours", "h": "hours"},
)
_HOURS_OF_REST = 8
_ROUNDS_TO_END_WOUNDED = 10 * ROUNDS_IN["minutes"]
_EASIEST_TREATMENT = 15
_TREATMENT_DICE = {"critical success": 4, "success": 2, "critical failure": 1}  # of d8


@verb("stabilize", "Mending", "End dying, still at 0 HP", "stabilize ilse hero")
def stabilize(
    context: Context,
    things: list[Pf2eThing] = targets("WHO"),
    hero: bool = flag("With hero points, so wounded does not rise"),
) -> None:
    for thing in resting.dying_among(context, things):
        after = hit_points.stabilize(thing, wounds=not hero)
        context.emit(Stabilized(context.update(after), HpChange.between(thing, after), hero))


@verb("treat", "Mending", "Treat Wounds, with a Medicine check", "treat ilse check=19")
def treat(
    context: Context,
    things: list[Pf2eThing] = targets("WHO"),
    check: Check | None = option(CHECK, "The check's total, or a modifier to roll with", None, "check=N"),
    dc: int = option(COUNT, "15, 20, 30 or 40: a higher one heals more", _EASIEST_TREATMENT, "[dc=N]"),
    nat: int = NATURAL,
) -> None:
    if check is None:
        raise Incomplete(f"'treat' needs the Medicine check, as in: {treat.example}", keys=["check"])
    row = context.catalogue.get(("treat",), str(dc))
    if row is None:
        known = context.catalogue.whole.ids("treat")
        raise Refusal(f"Treat Wounds has a DC of {listed(known)}.", keys=["dc"], choices=known)
    total, natural = total_and_natural(context, check, nat, Throw("medicine", "Medicine check", 20))
    degree = degree_of(total, dc, natural)
    rolled = None
    if degree in _TREATMENT_DICE:
        dice = Dice((Pool(_TREATMENT_DICE[degree], 8),), row.keys["value"] if succeeds(degree) else 0)
        rolled = context.dice.total(dice, "treatment", "Treat Wounds")
    for thing in things:
        check_healable(context, thing)
        after = thing
        if rolled and succeeds(degree):
            context.show_players(thing, "healed")
            after = hit_points.regain(thing, rolled.total).without_conditions("wounded")
        elif rolled:
            after = hit_points.hurt(thing, Harm(rolled.total), Blow())
        change = HpChange.between(thing, after)
        context.emit(Treated(context.update(after), total, dc, degree, rolled, change))
    going_down.follow_up(context, things)


@verb("wait", "Turns", "Pass time outside a combat", "wait 10 minutes")
def wait(
    context: Context,
    amount: int = value("N", "a number", POSITIVE),
    unit: str = value("rounds|minutes|hours", "rounds, minutes or hours", _UNIT),
) -> None:
    _pass_time(context, amount, unit)
    turns.name_those_in_danger(context)


def _pass_time(context: Context, amount: int, unit: str) -> None:
    world = context.world
    resting.check_no_combat(context)
    rounds = amount * ROUNDS_IN[unit]
    context.emit(TimePassed(amount, unit))
    earlier = [thing for thing in world.actors() if thing.is_creature and not thing.is_out]
    durations.pass_time(context.game, context, rounds)
    for thing in earlier:
        turns.mend(context, world[thing.id], rounds if thing.max_hp else 0, 0 if thing.regenerates else 1)
        _count_rest(context, thing, rounds)


def _count_rest(context: Context, before: Pf2eThing, rounds: int) -> None:
    """End wounded once a creature has spent ten minutes at full HP."""
    thing = context.world[before.id]
    if not (thing.condition("wounded") and thing.max_hp and thing.hp == thing.max_hp):
        return
    rate = max(1, thing.regeneration + thing.fast_healing)
    rested = thing.rested + rounds - (thing.hp - before.hp) // rate
    if rested < _ROUNDS_TO_END_WOUNDED:
        context.world.put(replace(thing, rested=max(0, rested)))
    else:
        after = replace(thing, rested=0).without_conditions("wounded")
        changing.report(turns.apply_conditions, context, after, "wounded")


@verb("rest", "Mending", "A night's rest: eight hours pass", "rest party")
def rest(context: Context, things: list[Pf2eThing] = targets("WHO")) -> None:
    world = context.world
    for thing in things:
        resting.begin_rest(context, thing)
    _pass_time(context, _HOURS_OF_REST, "hours")
    for thing in [world[thing.id] for thing in things if not thing.is_immune("healing")]:
        amount = max(1, thing.level) * max(1, thing.con)
        after = hit_points.regain(thing, amount)
        context.emit(Recovered(context.update(after), "rest", amount, HpChange.between(thing, after)))
    turns.name_those_in_danger(context)
