"""The Repair activity, and healing."""

from msgspec.structs import replace

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.dice.roller import Throw
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import COUNT, FLAG, SIGNED, Option, choice, number
from dented.core.rules.pf2e import damage, hit_points
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs import hit_syntax
from dented.core.rules.pf2e.vocabulary import CRITICAL_FAILURE, DEGREES, FAILURE, RANKS, degree
from dented.core.text import listed, unknown

OUTCOMES = ("critfailure", "failure", "success", "critsuccess")
_SHORT = dict(zip(("cf", "f", "s", "cs"), OUTCOMES, strict=True)) | {
    "criticalfailure": "critfailure",
    "criticalsuccess": "critsuccess",
}
_BOTCH = Throw("Damage from the failed Repair", 6, 2)
_LAST_LEVEL = 25
OPTIONS = {
    "rank": Option(
        choice("rank", RANKS, {str(n): rank for n, rank in enumerate(RANKS)}),
        "The Crafting rank; the session remembers it",
    ),
    "eyepiece": Option(FLAG, "Repairs with a crafter's eyepiece"),
    "check": Option(
        replace(SIGNED, read=lambda raw: (SIGNED.read(raw), str(raw)[0] in "+-")),
        "The Crafting check's total, or a modifier to roll with",
    ),
    "dc": Option(COUNT, "In place of the DC for the item's level"),
    "nat": Option(number(1, 20), "What the d20 showed, if 1 or 20"),
}


def _restore(play: CommandContext[Pf2eThing], thing: Pf2eThing, amount: int, text: str) -> None:
    after = hit_points.regain(thing, amount)
    if thing.max_hp:
        change = hit_points.change(thing, after) or f"Still {thing.hp} HP"
    else:
        change = ", ".join(filter(None, [f"Regain {amount}", hit_points.change(thing, after)]))
    play.report(after, f"{text}. {change}")


def _check_mendable(play: CommandContext[Pf2eThing], thing: Pf2eThing) -> None:
    label = play.world.label(thing)
    if play.game.is_out(thing):
        raise Refusal(f"{label} is {thing.state}. Only 'set' brings it back.")
    if not (thing.max_hp or thing.is_creature):
        raise Refusal(f"{label} has no HP to restore.")


def heal(play: CommandContext[Pf2eThing], args: Args) -> None:
    things = args.targets(play)
    amount, text = play.dice.total(args.dice("an amount"), "Healing")
    for thing in things:
        _check_mendable(play, thing)
        if thing.is_immune("healing"):
            play.forbid(f"{play.world.label(thing)} is immune to healing; 'repair' mends objects.")
        play.told[thing.id] = "is healed"
        _restore(play, thing, max(0, amount), f"healed {text}" + f" = {amount}" * (text != str(amount)))


def repair(play: CommandContext[Pf2eThing], args: Args) -> None:
    args.join((*OUTCOMES, *_SHORT))
    things = args.targets(play, keywords=(*OUTCOMES, *_SHORT))
    word = args.keyword(*OUTCOMES, *_SHORT)
    outcome, checked = _SHORT.get(word, word), "check" in args.options
    if args.words and args.words[0].text[:1].isalpha():
        typed = args.words[0].text
        if typed.lower() in OPTIONS:
            raise args.needs_value(typed.lower())
        if begun := [name for name in reversed(OUTCOMES) if name.startswith(typed.lower())]:
            raise Incomplete(f"Write the outcome in full: {listed(begun)}.")
        raise unknown("outcome or option", typed, [*OUTCOMES, *OPTIONS])
    if outcome and checked:
        raise Refusal("Give either an outcome or check=, not both.")
    if not (outcome or checked or args.words):
        raise args.lacks(f"a number of HP, check=N, or {listed(reversed(OUTCOMES))}")
    if not checked and (spare := args.options.keys() & {"dc", "nat"}):
        raise Incomplete(f"{spare.pop()}= goes with check=, as in: repair shield check=19 dc=15")
    called = args.read("a number", COUNT) if args.words else None
    if "rank" in args.options:
        play.world.set_table(remembered=(("rank", args.options["rank"]),))
    for thing in things:
        _check_mendable(play, thing)
        if thing.living:
            play.forbid(f"{thing.name} is a living creature; 'heal' restores those.")
        play.told[thing.id] = "is worked on"
        if checked:
            _apply(play, args, thing, *_checked(play, args, thing), called)
        elif outcome:
            _apply(play, args, thing, OUTCOMES.index(outcome), "Repair", called)
        else:
            _restore(play, thing, called or 0, f"repaired by {called}")


def _checked(play: CommandContext[Pf2eThing], args: Args, thing: Pf2eThing) -> tuple[int, str]:
    dc, level = args.options.get("dc"), max(0, thing.level)
    if dc is None:
        if level > _LAST_LEVEL and not play.shelf.catalogue.get(("dcs",), str(level)):
            raise Refusal(f"The table has no DC for level {level}. Give one with dc=.")
        dc = play.shelf.need("dcs", level, "level").keys["value"]
    (total, is_modifier), natural = args.options["check"], args.options.get("nat", 0)
    if is_modifier:
        natural = natural or play.dice.roll(Throw(f"Crafting check for {thing.name}", 20)).total
        total += natural
    return degree(
        total, dc, natural
    ), f"Repair {total}{f' (natural {natural})' * bool(natural)} against DC {dc}"


def _apply(
    play: CommandContext[Pf2eThing], args: Args, thing: Pf2eThing, step: int, text: str, called: int | None
) -> None:
    text = f"{text}, {DEGREES[step]}"
    if step == CRITICAL_FAILURE:
        roll = play.dice.roll(_BOTCH, by_pc=play.world.in_party(thing)) if called is None else None
        total = roll.total if roll else _BOTCH.check(called or 0)
        blow, steps = Blow(((total, ""),)), [f"{text}: {total}{f' ({roll})' if roll else ''}"]
        amount = damage.past_hardness(thing, total, blow, steps)
        hit_syntax.report(play, thing, hit_syntax.suffer(thing, amount, blow), amount, steps)
    elif called is not None:
        raise Refusal(f"A {DEGREES[step]} takes no number. Leave out {called}.")
    elif step == FAILURE:
        play.report(thing, f"{text}. Nothing changes")
    else:
        rank = dict(play.world.table.remembered).get("rank", "")
        if rank not in RANKS:
            raise Incomplete(f"A success needs the Crafting rank, once. Add rank={listed(RANKS)}.")
        tool = "eyepiece" if args.options.get("eyepiece") else "plain"
        amount = play.shelf.need("repair", OUTCOMES[step], "outcome").keys["value"][tool] * (
            1 + RANKS.index(rank)
        )
        _restore(play, thing, amount, f"{text} ({rank}{', eyepiece' * (tool != 'plain')}): +{amount}")
