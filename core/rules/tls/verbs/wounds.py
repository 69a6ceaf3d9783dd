"""The verbs that give and dress wounds, and the rest in which they heal."""

from collections.abc import Iterable, Sequence

from dented.core.catalogue import Entry
from dented.core.commands import giving, parameter, resting
from dented.core.commands.args import Args
from dented.core.commands.lacking import none_has
from dented.core.commands.parameter import Later, Parameter, Surroundings, declared
from dented.core.commands.parameters.options import option
from dented.core.commands.parameters.targets import targets, thing_after
from dented.core.commands.parameters.values import value
from dented.core.commands.verb import verb
from dented.core.conditions import changing, definitions, durations, in_force
from dented.core.dice import notation
from dented.core.errors import Incomplete, Refusal
from dented.core.events.turns import TimePassed
from dented.core.option_types import choice, number
from dented.core.rules.tls import landing, stats, turns
from dented.core.rules.tls.damage import levels
from dented.core.rules.tls.events import Restored
from dented.core.rules.tls.fight_events import Dressed, WoundHealed, WoundNamed
from dented.core.rules.tls.hits import Body, Harm
from dented.core.rules.tls.model import TlsThing, Wound, with_vit
from dented.core.rules.tls.verbs import equipment
from dented.core.rules.tls.verbs.hit_syntax import Context
from dented.core.rules.tls.vocabulary import SEVERITIES, Severity
from dented.core.state.records import ROUNDS_IN, Condition, replace
from dented.core.text import listed

_TYPES = "wounds"  # the pack's table
_WHICH = choice("severity", (*SEVERITIES, "last"))


class _WoundType(Parameter[Entry | None]):
    usage = "[TYPE]"
    is_optional = True

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        return surroundings.packs.ids(_TYPES)

    def read(self, args: Args, context: parameter.Context, later: Later) -> Entry | None:
        if not args.words:
            return None
        word = args.take("a type").text
        known = context.catalogue.whole.ids(_TYPES)
        begun = [name for name in known if name.startswith(word.lower())]
        try:
            return context.catalogue.need(_TYPES, begun[0] if len(begun) == 1 else word, "type of wound")
        except Refusal as refusal:
            raise refusal.advising(f"It can be {listed(known)}.") from None


def _typed(wound: Wound, kind: Entry | None) -> Wound:
    if kind is None:
        return wound
    row = kind.keys["value"]
    holds = row["gives"] if row["until_dressed"] and wound.days is None else ""
    return replace(wound, type=kind.id, holds=holds)


def _check_living(context: Context, thing: TlsThing) -> None:
    if not thing.is_creature or thing.life == "dead":
        raise Refusal(f"Only a living creature takes wounds, and {context.world.label(thing)} is not one.")


@verb(
    "wound",
    "Damage",
    "Give a wound or call a pending one; 'last' gives one its type",
    "wound ilse major burn",
)
def wound(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    which: str = value("minor|major|last", "minor or major", _WHICH),
    kind: Entry | None = declared(_WoundType()),
) -> None:
    for thing in things:
        _check_living(context, thing)
        context.show_players(thing, "wounded")
    for thing in context.shown(things):
        if which == "last":
            _name_last(context, thing, kind)
            continue
        called = replace(thing, pending_wounds=max(0, thing.pending_wounds - 1))
        harm = Harm(Body.around(context.world, thing).put(called), context.dice)
        harm.wound(_typed(Wound("major" if which == "major" else "minor"), kind))
        landing.apply(context, harm)
    if kind and (name := kind.keys["value"]["gives"]):
        entry = context.catalogue.seen_from(kind.pack).need(definitions.SECTION, name, "condition")
        giving.give_more(
            context, things, Condition(entry.id, rule=definitions.rule_of(entry, context.catalogue))
        )


def _name_last(context: Context, thing: TlsThing, kind: Entry | None) -> None:
    """Give a type to the latest undressed wound that has none, such as the one that came with dying."""
    if kind is None:
        raise Incomplete("'last' needs the wound's type, as in: wound ilse last puncture")
    wounds = list(thing.wounds)
    plain = [index for index, each in enumerate(wounds) if not each.type and each.days is None]
    if not plain:
        raise Refusal(f"{thing.name} has no undressed wound that lacks a type. Give minor or major.")
    wounds[plain[-1]] = _typed(wounds[plain[-1]], kind)
    context.emit(WoundNamed(context.update(thing.with_wounds(wounds)), wounds[plain[-1]].name))


def _release(context: Context, thing_id: int, wounds: Sequence[Wound]) -> None:
    """Lower each condition by as many of these wounds as were holding it."""
    for name in dict.fromkeys(each.holds for each in wounds):
        thing = context.world[thing_id]
        if thing.condition(name):
            after = changing.lowered(thing, name, sum(each.holds == name for each in wounds))
            changing.report(turns.apply_conditions, context, after, name)


def _bleeding(context: Context, thing: TlsThing) -> list[str]:
    return [each.name for each in thing.conditions if in_force.rule_for(context.world, each).blood_die]


@verb("dress", "Mending", "Dress wounds: bleeding ends, and they start to heal", "dress ilse with moss.kit")
def dress(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    kit: TlsThing | None = thing_after("with", "KIT"),
) -> None:
    for thing in things:
        _check_living(context, thing)
    patients = [
        thing
        for thing in things
        if _bleeding(context, thing) or any(each.days is None for each in thing.wounds)
    ]
    if not patients and things[0].pending_wounds:
        raise Refusal(f"{things[0].name}'s wound is pending. Call it minor or major with 'wound' first.")
    if not patients:
        raise none_has(context.world, things, "wound to dress")
    if kit and (kit.is_creature or kit.is_weapon):
        context.forbid(f"{context.world.label(kit)} is not a kit. Name one, as in: {dress.example}")
    for thing in context.shown(patients):
        _dress(context, thing)
        if kit:
            equipment.use_up(context, context.world[kit.id])


def _dress(context: Context, thing: TlsThing) -> None:
    world = context.world
    context.show_players(thing, "healed")
    wounds = []
    for each in thing.wounds:
        if each.days is not None:
            wounds.append(each)
            continue
        dice = notation.parse(world.built_in.row("healing", each.severity))
        prompt = f"Days for {thing.name}'s {each.name} to heal"
        days = context.dice.total(dice, "days", prompt, thing=thing.id, by_pc=thing.pc)
        context.emit(Dressed(context.subject(thing), each.name, days))
        wounds.append(replace(each, days=max(1, days.total), holds=""))
    world.put(thing.with_wounds(wounds))
    for name in _bleeding(context, thing):
        changing.report(turns.apply_conditions, context, world[thing.id].without_conditions(name), name)
    _release(context, thing.id, thing.wounds)


def heal_wound(context: Context, things: Sequence[TlsThing], severity: Severity) -> None:
    """Remove one wound of a severity from each who has one: an undressed one first, or else the slowest."""
    wounded = [thing for thing in things if any(each.severity == severity for each in thing.wounds)]
    if not wounded:
        raise none_has(context.world, things, f"{severity} wound")
    for thing in wounded:
        wounds = list(thing.wounds)
        fitting = (each for each in wounds if each.severity == severity)
        worst = max(fitting, key=lambda each: (each.days is None, bool(each.holds), each.days or 0))
        wounds.remove(worst)
        context.show_players(thing, "healed")
        context.emit(WoundHealed(context.update(thing.with_wounds(wounds)), worst.name))
        _release(context, thing.id, [worst])


@verb(
    "rest",
    "Mending",
    "Rest for days: 1 VIT each, stress clears, and dressed wounds heal",
    "rest party days=2",
)
def rest(
    context: Context,
    things: list[TlsThing] = targets("WHO"),
    days: int = option(number(0, 1_000), "How long: 1 unless given, and 0 is an hour", 1, "[days=N]"),
) -> None:
    world = context.world
    resting.check_no_combat(context)
    context.emit(TimePassed(days, "days") if days else TimePassed(1, "hours"))
    for thing in things:
        resting.begin_rest(context, thing)
        if found := turns.dangers(world, thing):
            context.forbid(f"{thing.name} cannot rest with {listed(found, 'and')}. 'dress' ends bleeding.")
    durations.pass_time(context.game, context, max(1, days * 24) * ROUNDS_IN["hours"])
    for thing in [world[thing.id] for thing in things]:
        after = stats.settle(world, thing)
        after = replace(after, defense=after.max_def)
        if days:
            after = with_vit(after, min(thing.max_vit, thing.vit + days))
        context.emit(Restored(context.update(after), "rests", levels(thing), levels(after)))
        _pass_days(context, after, days)


def _pass_days(context: Context, thing: TlsThing, days: int) -> None:
    left = []
    for each in thing.wounds:
        if each.days is None:
            left.append(each)
        elif each.days > days:
            left.append(replace(each, days=each.days - days))
        else:
            context.emit(WoundHealed(context.subject(thing), each.name))
    context.world.put(thing.with_wounds(left))
