"""The Repair activity, and healing."""

from typing import NamedTuple

from dented.core.commands import parameter
from dented.core.commands.args import Args
from dented.core.commands.parameter import Later, Parameter, declared, group
from dented.core.commands.parameters.options import flag, option
from dented.core.commands.parameters.targets import targets
from dented.core.commands.parameters.values import CHECK, Check, dice, optional_value
from dented.core.commands.tokenizer import Word
from dented.core.commands.verb import verb
from dented.core.dice.notation import Dice
from dented.core.dice.rolls import RolledDice, Throw
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import COUNT, choice
from dented.core.rules.pf2e import damage, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.events import Healed, HpChange, RepairBotched, RepairCheck, Repaired, RepairFailed
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.sums import DamagePart, DamageSum
from dented.core.rules.pf2e.verbs.checks import total_and_natural
from dented.core.rules.pf2e.verbs.hit_syntax import NATURAL, Context
from dented.core.rules.pf2e.vocabulary import RANKS, SAVES, Degree, degree_of
from dented.core.spelling import unknown
from dented.core.state.records import replace
from dented.core.text import listed

_OUTCOMES: dict[str, Degree] = {
    "critsuccess": "critical success",
    "success": "success",
    "failure": "failure",
    "critfailure": "critical failure",
}
_SPELLINGS: dict[str, Degree] = {
    **_OUTCOMES,
    **SAVES,
    "criticalsuccess": "critical success",
    "criticalfailure": "critical failure",
}
_RANK = choice("rank", RANKS, {str(number): rank for number, rank in enumerate(RANKS)})
_BOTCH = Throw("botched repair", "Damage from the failed Repair", 6, 2)


class _CalledOutcome(Parameter[Degree | None]):
    usage = "N|OUTCOME|check=N"
    is_optional = True
    keywords = tuple(_SPELLINGS)
    words = tuple(_OUTCOMES)

    def prepare(self, args: Args, context: parameter.Context) -> None:
        args.join(self.keywords)

    def accepts(self, word: Word) -> bool:
        return word.text[:1].isalpha()

    def read(self, args: Args, context: parameter.Context, later: Later) -> Degree | None:
        if not (args.words and self.accepts(args.words[0])):
            return None
        word = args.words.pop(0)
        typed = word.text.lower()
        if word.keyword in _SPELLINGS:
            return _SPELLINGS[typed]
        if typed in args.syntax.options:
            raise args.needs_value(typed)
        if begun := [name for name in self.words if name.startswith(typed)]:
            raise Incomplete(f"Write the outcome in full: {listed(begun)}.", word=typed, choices=begun)
        raise unknown("outcome or option", word.text, [*self.words, *args.syntax.options])


def _check_mendable(context: Context, thing: Pf2eThing) -> None:
    label = context.world.label(thing)
    if thing.is_out:
        raise Refusal(f"{label} is {thing.state}. Only 'set' brings it back.")
    if not thing.can_be_damaged:
        raise Refusal(f"{label} has no HP to restore.")


def check_healable(context: Context, thing: Pf2eThing) -> None:
    """Refuse a thing that is past healing, and forbid one that is immune to it."""
    _check_mendable(context, thing)
    if thing.is_immune("healing"):
        context.forbid(f"{context.world.label(thing)} is immune to healing; 'repair' mends objects.")


@verb("heal", "Mending", "Restore a creature's HP", "heal ilse 2d8+8")
def heal(
    context: Context, things: list[Pf2eThing] = targets("WHO"), amount: Dice = dice("N", "an amount")
) -> None:
    rolled = context.dice.total(amount, "healing", "Healing")
    for thing in things:
        check_healable(context, thing)
        context.show_players(thing, "healed")
    for thing in context.shown(things):
        after = hit_points.regain(thing, max(0, rolled.total))
        context.emit(Healed(context.update(after), rolled, HpChange.between(thing, after)))


def check_repairable(context: Context, thing: Pf2eThing) -> None:
    """Refuse a thing that is past repair, and forbid a living creature."""
    _check_mendable(context, thing)
    if thing.living:
        context.forbid(f"{thing.name} is a living creature; 'heal' restores those.")


class Tools(NamedTuple):
    """What a Repair is made with."""

    rank: str = ""
    eyepiece: bool = False
    dc: int | None = None


def tools(
    rank: str = option(_RANK, "The Crafting rank; the session remembers it", ""),
    eyepiece: bool = flag("Repairs with a crafter's eyepiece"),
    dc: int | None = option(COUNT, "In place of the DC for the item's level", None),
) -> Tools:
    """Declare the options of a Repair."""
    return Tools(rank, eyepiece, dc)


def dc_for(context: Context, thing: Pf2eThing, using: Tools) -> int:
    """Give the DC to Repair a thing."""
    if using.dc is not None:
        return using.dc
    level = max(0, thing.level)
    row = context.catalogue.get(("dcs",), str(level))
    if row is None:
        raise Refusal(f"The table has no DC for level {level}. Give one with dc=.", keys=["dc"])
    return int(row.keys["value"])


def known_rank(context: Context, using: Tools) -> str:
    """Give the Crafting rank that was typed, or else the one that the session remembers, if any."""
    return using.rank or dict(context.world.session_state.remembered).get("rank", "")


def _rank(context: Context, using: Tools) -> str:
    rank = known_rank(context, using)
    if rank not in RANKS:
        raise Incomplete(f"A success needs the Crafting rank, once. Add rank={listed(RANKS)}.", keys=["rank"])
    return rank


def restored(context: Context, degree: str, using: Tools) -> int:
    """Give the HP that a success or a critical success restores."""
    row = context.catalogue.need("repair", "success" if degree == "success" else "critsuccess", "outcome")
    each = row.keys["value"]["eyepiece" if using.eyepiece else "plain"]
    return int(each * (1 + RANKS.index(_rank(context, using))))


@verb(
    "repair",
    "Mending",
    "Restore HP by a number, an outcome or a Crafting check",
    "repair door success rank=expert",
)
def repair(
    context: Context,
    things: list[Pf2eThing] = targets(),
    outcome: Degree | None = declared(_CalledOutcome()),
    called: int | None = optional_value("", COUNT),
    check: Check | None = option(CHECK, "The Crafting check's total, or a modifier to roll with", None),
    using: Tools = group(tools),
    nat: int = NATURAL,
) -> None:
    rank, _, dc = using
    if outcome and check:
        raise Refusal("Give either an outcome or check=, not both.", keys=["check"])
    if not (outcome or check) and called is None:
        raise Incomplete(
            f"'repair' needs a number of HP, check=N, or {listed(_OUTCOMES)}, as in: {repair.example}"
        )
    if not check and (dc is not None or nat):
        key = "nat" if dc is None else "dc"
        raise Incomplete(f"{key}= goes with check=, as in: repair shield check=19 dc=15", keys=[key, "check"])
    if rank:
        context.world.session_state = replace(context.world.session_state, remembered=(("rank", rank),))

    for thing in things:
        check_repairable(context, thing)
        context.show_players(thing, "worked on")
        if check:
            result = _crafting_check(context, thing, check, dc_for(context, thing, using), nat)
            _apply(context, thing, result, called, using)
        elif outcome:
            _apply(context, thing, RepairCheck(outcome), called, using)
        elif called is not None:
            after = hit_points.regain(thing, called)
            context.emit(Repaired(context.update(after), called, HpChange.between(thing, after)))


def _crafting_check(context: Context, thing: Pf2eThing, check: Check, dc: int, natural: int) -> RepairCheck:
    throw = Throw("crafting", f"Crafting check for {thing.name}", 20, thing=thing.id)
    total, natural = total_and_natural(context, check, natural, throw)
    return RepairCheck(degree_of(total, dc, natural), total, dc, natural)


def _apply(context: Context, thing: Pf2eThing, check: RepairCheck, called: int | None, using: Tools) -> None:
    """Apply how a Repair went. `called` is the damage that the table rolled for a critical failure."""
    if check.degree == "critical failure":
        _botch(context, thing, check, called)
        return
    if called is not None:
        raise Refusal(f"A {check.degree} takes no number. Leave out {called}.")
    if check.degree == "failure":
        context.emit(RepairFailed(context.subject(thing), check))
        return
    amount = restored(context, check.degree, using)
    after = hit_points.regain(thing, amount)
    change = HpChange.between(thing, after)
    context.emit(
        Repaired(context.update(after), amount, change, check, _rank(context, using), using.eyepiece)
    )


def _botch(context: Context, thing: Pf2eThing, check: RepairCheck, called: int | None) -> None:
    if called is None:
        roll = context.dice.roll(replace(_BOTCH, thing=thing.id), by_pc=context.world.in_party(thing))
        part = DamagePart(roll.total, source=RolledDice(roll.total, (roll,)))
    else:
        part = DamagePart(_BOTCH.check(called))
    steps: damage.Steps = []
    taken = damage.past_hardness(thing, part.amount, Blow(), steps)
    after = hit_points.hurt(thing, damage.Harm(taken), Blow())
    total = DamageSum((part,), taken, tuple(steps))
    context.emit(RepairBotched(context.update(after), check, total, HpChange.between(thing, after)))
