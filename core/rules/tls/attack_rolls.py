"""What an attack rolls, and what it has to beat. Attacks and their odds both read this."""

from typing import NamedTuple

from dented.core.conditions.modifiers import Reason
from dented.core.dice.rolls import Throw
from dented.core.errors import Refusal
from dented.core.rules.helpless import helpless_by
from dented.core.rules.tls import decisions
from dented.core.rules.tls.decisions import Advantage
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import Cover, Severity
from dented.core.state.world import World

DEFENSE = Throw("defense", "", 6, 2, explodes=True)
_EXTRA_DIE_AT = 10


class AttackOptions(NamedTuple):
    """What can change one attack roll. A number comes with whether it was signed, and so is a modifier."""

    target: tuple[int, bool] | None = None
    vs: tuple[int, bool] | None = None
    adv: Severity | None = None
    dis: Severity | None = None
    cover: Cover | None = None
    surprise: bool = False


class Contest(NamedTuple):
    """An attack on one thing, before any dice."""

    advantage: Advantage  # the attacker's
    is_opposed: bool  # a creature defends, and wins a tie
    fixed: int | None  # what the attack is compared with; None if the defender rolls
    reasons: tuple[Reason, ...] = ()  # the modifiers to that roll, or those that `fixed` includes
    without_def: str = ""  # why the defender adds no DEF, if it does not

    def before_dice(self, defender: TlsThing) -> int:
        """Give the number to beat, leaving out any dice that the defender rolls."""
        if self.fixed is not None:
            return self.fixed
        return sum(reason.amount for reason in self.reasons) + (0 if self.without_def else defender.defense)


def cover_against(defender: TlsThing, options: AttackOptions) -> Cover:
    """Give the cover that a defender has from one attack."""
    return options.cover or defender.shelter


def _without_def(world: World[TlsThing], creature: TlsThing, options: AttackOptions) -> str:
    if cause := helpless_by(world, creature):
        return f"while {cause}"
    if options.surprise:
        return "when surprised"
    slot = creature.slot(world.scene_id)
    has_had_turn = bool(slot and slot.began)
    return "before its first turn" if world.scene.round and not has_had_turn else ""


def check_options(world: World[TlsThing], thing: TlsThing, options: AttackOptions) -> None:
    """Refuse `target=` alone against a creature or its gear, and `vs=` alone against anything else."""
    is_defended = world.root(thing).is_creature
    if is_defended and options.vs is None and options.target is not None:
        raise Refusal(
            f"{thing.name} is defended by a roll, so it takes vs= and not target=.", keys=["target"]
        )
    if not is_defended and options.target is None and options.vs is not None:
        raise Refusal(f"{thing.name} is an unattended object, so it takes target= and not vs=.", keys=["vs"])


def contest(world: World[TlsThing], thing: TlsThing, options: AttackOptions) -> Contest:
    """Work out what an attack on a thing is up against. Gear is defended by whoever carries it."""
    check_options(world, thing, options)
    defender = world.root(thing)
    is_helpless = defender.is_creature and helpless_by(world, defender)
    advantage = Advantage((options.adv, "major" if is_helpless else None), (options.dis,))
    reasons = []
    if cover_against(defender, options) == "partial":
        reasons.append(Reason(decisions.minor_advantage(world), "cover"))
    if not defender.is_creature:
        return _against_object(thing, options, advantage, reasons)
    number, is_modifier = options.vs or (0, True)
    if not is_modifier:
        return Contest(advantage, True, number)
    if number:
        reasons.append(Reason(number, ""))
    reasons += decisions.reasons(world, defender, "defense")
    return Contest(advantage, True, None, tuple(reasons), _without_def(world, defender, options))


def _against_object(
    thing: TlsThing, options: AttackOptions, advantage: Advantage, reasons: list[Reason]
) -> Contest:
    number, is_modifier = options.target or (0, True)
    if not is_modifier:
        return Contest(advantage, False, number)
    if number:
        reasons.append(Reason(number, ""))
    total = (thing.target or 0) + sum(reason.amount for reason in reasons)
    return Contest(advantage, False, total, tuple(reasons))


class AttackResult(NamedTuple):
    """How an attack went."""

    hits: bool
    earns_extra_die: bool


def result(margin: int, *, opposed: bool) -> AttackResult:
    """Judge an attack by how far it passed its number. A defender wins a tie, and an object does not."""
    return AttackResult(margin > 0 if opposed else margin >= 0, margin >= _EXTRA_DIE_AT)
