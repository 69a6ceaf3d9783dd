"""The verb that adopts a pack's house rules."""

from collections.abc import Iterable, Iterator, Sequence

from dented.core import limits
from dented.core.catalogue import Entry
from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, Surroundings, declared
from dented.core.commands.verb import verb
from dented.core.conditions import definitions
from dented.core.errors import Incomplete, Refusal
from dented.core.events.things import HouseRulesChanged
from dented.core.rules.interface import Game
from dented.core.state.records import ConditionRule, Thing, replace
from dented.core.text import cited, listed, normalize


def _sections(game: Game[Thing]) -> tuple[str, ...]:
    return (*game.tables, definitions.SECTION)


class _PackOrNone(Parameter[str]):
    usage = "PACK|none"
    words = ("none",)

    def completions(self, surroundings: Surroundings, *, is_begun: bool) -> Iterable[str]:
        packs = {entry.pack for entry in surroundings.packs.entries(_sections(surroundings.game))}
        return [*sorted(packs - {surroundings.game.id}), *self.words]

    def read(self, args: Args, context: Context, later: Later) -> str:
        in_use = _packs_of(context.world.session_state.house_rules)
        if in_use and not args.words:
            raise Incomplete(f"This session plays by {listed(in_use, 'and')}. Name a pack, or 'none'.")
        wanted = "a pack's id, or 'none'"
        pack = args.take(wanted).text.lower()
        if not pack:
            raise args.lacks(wanted)
        return pack


def _packs_of(rules: Sequence[Entry]) -> list[str]:
    return list(dict.fromkeys(rule.pack for rule in rules))


def _full_ids(context: Context, pack: str) -> list[tuple[str, str]]:
    """List the section and full id of each of a pack's rules. A command run again keeps its first list."""
    if context.rerun.keeps_targets:
        lookups = context.command.lookups
        return [(each.sections[0], each.word) for each in lookups if each.word.startswith(f"{pack}:")]
    return [
        (section, f"{pack}:{rule_id}")
        for section in _sections(context.game)
        for rule_id in context.recorder.ids(section, pack)
    ]


def _rules_of(context: Context, pack: str) -> list[Entry]:
    """Read a pack's table rows and conditions, whatever house rules are in force."""
    full_ids = _full_ids(context, pack)
    if not full_ids or pack == context.game.id:
        raise Refusal(
            f"No pack that you added as {cited(pack)} has table rows or conditions. See 'dented pack list'.",
            word=pack,
        )
    if len(full_ids) > limits.HOUSE_RULES:
        raise Refusal(f"It has {len(full_ids):,} rules, and the limit is {limits.HOUSE_RULES:,}. Split it.")
    found = (context.recorder.get((section,), full_id) for section, full_id in full_ids)
    return [rule for rule in found if rule]


def _check_conditions(context: Context) -> None:
    """Refuse house rules that make a built-in condition imply itself, or depend on a pack that could go."""
    kept = (context.game.id, *_packs_of(context.world.session_state.house_rules))
    for name in context.recorder.ids(definitions.SECTION, context.game.id):
        try:
            rule = context.world.built_in.rule(name)
            for pack in _packs_behind(rule):
                if pack not in kept:
                    raise Refusal(f"It needs a condition of the pack {pack}. First run: house {pack}")
        except Refusal as refusal:
            raise refusal.within(f"With those rules, {cited(name)} would not work") from None


def _packs_behind(rule: ConditionRule | None) -> Iterator[str]:
    """Yield the pack of a condition, and of each that it brings with it."""
    if rule:
        yield rule.pack
        for other in (*rule.implies, *rule.adds):
            yield from _packs_behind(other.rule)


@verb(
    "house",
    "Scenes",
    "Play by a pack's table rows and conditions, in place of the built-in ones",
    "house grim",
)
def house(context: Context, pack: str = declared(_PackOrNone())) -> None:
    state = context.world.session_state
    if pack == "none":
        if not state.house_rules:
            raise Refusal("This session has no house rules.")
        context.world.session_state = replace(state, house_rules=())
        context.emit(HouseRulesChanged())
        return
    adopted = _rules_of(context, pack)
    kept = [rule for rule in state.house_rules if rule.pack != adopted[0].pack]
    by_place = {(rule.section, normalize(rule.id)): rule for rule in (*kept, *adopted)}
    context.world.session_state = replace(state, house_rules=tuple(by_place.values()))
    _check_conditions(context)
    names = tuple(f"{rule.section}.{rule.id}" for rule in adopted)
    context.emit(HouseRulesChanged(adopted[0].pack, names))
