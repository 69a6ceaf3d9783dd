"""Blows that also harm a target's gear."""

from dented.core.commands.targets import handle, matching
from dented.core.dice.notation import Dice, Pool
from dented.core.rules.pf2e.damage import Blow, Portion
from dented.core.rules.pf2e.hits import Hit, Landing, Rend, RolledHit, TypedAmount
from dented.core.rules.pf2e.landing import break_to_threshold, land
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.stat_block_events import GearSpared
from dented.core.rules.pf2e.sums import DamagePart
from dented.core.rules.pf2e.verbs.hit_syntax import Context
from dented.core.rules.pf2e.vocabulary import succeeds
from dented.core.state.records import replace
from dented.core.text import normalize

_CORROSION = Rend("damage", (TypedAmount(Dice((Pool(3, 6),)), "acid"),), only_on_crit=True)


class Rending:
    """Applies one command's blows to gear. Its dice are rolled once, when they are first needed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._rolled: dict[Rend, RolledHit] = {}

    def apply(self, target: Pf2eThing, landing: Landing) -> None:
        """Harm a target's gear, if the hit has landed and says so."""
        hit = landing.hit
        if not (hit.rend or hit.is_corrosive):
            return
        context = self._context
        context.variants = [f"to={handle(item.name)}" for item in self._gear(target)] if hit.rend else []
        if not succeeds(landing.degree) or landing.blow.save == "critical success":
            return
        if hit.rend and (landing.blow.crit or not hit.rend.only_on_crit):
            self._harm(target, hit.rend.to or "armor", hit.rend, landing)
        if hit.is_corrosive and landing.blow.crit:
            raised = [item.name for item in self._gear(target) if item.raised]
            self._harm(target, raised[0] if raised else "armor", _CORROSION, landing)

    def _gear(self, target: Pf2eThing) -> list[Pf2eThing]:
        return [item for item in self._context.world.gear(target) if item.max_hp and not item.is_out]

    def _harm(self, target: Pf2eThing, word: str, rend: Rend, landing: Landing) -> None:
        context = self._context
        gear = [item for item in self._gear(target) if not item.impervious]
        typed = normalize(word)
        found = [item for item in gear if typed in (item.kind, normalize(item.name))]
        if typed not in ("armor", "shield"):
            found = found or matching(word, gear) or [item for item in gear if typed in normalize(item.name)]
        if not found:
            context.emit(GearSpared(context.subject(target), "absent", word))
            return
        piece = found[0]
        context.show_players(piece, "hit")
        if rend.effect == "break":
            self._break(piece, rend)
        elif rend.effect == "same":
            land(context, piece, _same(landing, rend))
        else:
            land(context, piece, self._own(rend, landing))

    def _break(self, piece: Pf2eThing, rend: Rend) -> None:
        context = self._context
        if not piece.bt:
            context.emit(GearSpared(context.subject(piece), "unbreakable"))
        elif rend.most_hardness is not None and piece.hardness > rend.most_hardness:
            context.emit(GearSpared(context.subject(piece), "hard"))
        else:
            break_to_threshold(context, piece)

    def _own(self, rend: Rend, landing: Landing) -> Landing:
        """Roll a blow's own damage to gear, which a critical hit doubles as it would the hit's."""
        if rend not in self._rolled:
            options = Blow(ignore=rend.ignore, bypass=rend.bypass, traits=rend.traits)
            hit = Hit(rend.amounts, options, doubles_numbers=landing.hit.doubles_numbers)
            purpose = "corrosion" if rend is _CORROSION else "rend"
            self._rolled[rend] = hit.roll(self._context.dice, purpose=purpose, prompt="Damage to gear")
        is_doubled = landing.blow.crit and not rend.only_on_crit
        return self._rolled[rend].landing("critical success" if is_doubled else "success", landing.blow.save)


def _same(landing: Landing, rend: Rend) -> Landing:
    """Give the hit's own amounts, but for persistent damage, as they reach gear."""
    ignore = landing.blow.ignore if rend.ignore == 0 else rend.ignore
    blow = replace(landing.blow, ignore=ignore, bypass=rend.bypass)
    same = replace(landing, hit=replace(landing.hit, amounts=()), blow=blow)
    if rend.keeps_doubling or not rend.only_on_crit:
        return same
    portions = tuple(Portion(each.amount - each.doubling, each.type, each.category) for each in blow.portions)
    parts = tuple(DamagePart(each.amount, each.type, category=each.category) for each in portions)
    traits = tuple(trait for trait in landing.traits if trait != "crit")
    return replace(same, blow=replace(blow, portions=portions, crit=False), parts=parts, traits=traits)
