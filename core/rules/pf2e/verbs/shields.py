"""Shield Block, and raising and lowering shields."""

from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext
from dented.core.commands.verbs.history import replay, unwind
from dented.core.errors import Incomplete, Refusal
from dented.core.rules.pf2e import damage
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.verbs import hit_syntax
from dented.core.rules.pf2e.vocabulary import PHYSICAL
from dented.core.state.world import World


def shields_of(world: World[Pf2eThing], thing: Pf2eThing) -> list[Pf2eThing]:
    """The shields that `thing` stands for: itself, or those that it carries."""
    if thing.kind == "shield":
        if not world.root(thing).is_creature:
            raise Refusal(f"Nobody holds {thing.name}. Hand it over with 'give'.")
        return [thing]
    shields = [item for item in world.gear(thing) if item.kind == "shield" and thing.is_creature]
    if not shields:
        fix = "Add one, as in: add steel-shield on NAME" if thing.is_creature else "Name a creature with one."
        raise Refusal(f"{world.label(thing)} has no shield. {fix}")
    return shields


def _best(shields: list[Pf2eThing], *, physical: bool = True) -> Pf2eThing:
    return max(
        shields,
        key=lambda s: (
            s.state == "intact",
            s.state != "destroyed",
            physical or s.spell,
            s.raised,
            not s.spell,
        ),
    )


def _is_physical(blow: Blow) -> bool:
    return any(kind in (*PHYSICAL, "") for kind in damage.by_type(blow.amounts))


def _check_usable(play: CommandContext[Pf2eThing], shield: Pf2eThing) -> None:
    label, bearer = play.world.label(shield), play.world.root(shield)
    if shield.state == "destroyed":
        raise Refusal(f"{label} is destroyed. Only 'set' brings it back.")
    if shield.state == "broken":
        play.forbid(f"{label} is broken.")
    if bearer.state != "up":
        play.forbid(f"{bearer.name} is {bearer.state}.")


def land_blocked(
    play: CommandContext[Pf2eThing], victim: Pf2eThing, blocker: Pf2eThing, blow: Blow, opening: str
) -> None:
    world = play.world
    shield = _best(shields_of(world, blocker), physical=_is_physical(blow))
    bearer = world[shield.owner]
    _check_usable(play, shield)
    if not victim.is_creature:
        raise Refusal(f"A shield protects a creature, and {world.label(victim)} is not one.")
    if not (shield.spell or _is_physical(blow)):
        play.forbid("Shield Block needs physical damage, and this hit has none.")
    steps, shield_steps = [opening], list[str]()
    to_victim, to_shield = damage.blocked(victim, shield, blow, steps, shield_steps)
    hurt = hit_syntax.suffer(victim, to_victim, blow)
    dented = hit_syntax.suffer(shield, to_shield, blow).but(raised=True)
    play.say(f"{bearer.name} blocks{'' if victim.id == bearer.id else f' for {victim.name}'}.")
    hit_syntax.report(play, victim, hurt, to_victim, steps)
    if shield.spell:
        world.remove(shield)
        play.say(f"{world.label(shield)} ends.")
    else:
        hit_syntax.report(play, shield, dented, to_shield, shield_steps)
    play.told[shield.id] = "blocks"
    unblocked = damage.taken(victim, blow, [])
    cost = "the spell ends" if shield.spell else _outlook("shield", shield, dented, to_shield)
    otherwise = _outlook(victim.name, victim, hit_syntax.suffer(victim, unblocked, blow), unblocked)
    play.headline = (
        f"Block: {_outlook(victim.name, victim, hurt, to_victim)}, {cost}  │  No block: {otherwise}"
    )


def _outlook(name: str, before: Pf2eThing, after: Pf2eThing, amount: int) -> str:
    numbers = (
        f"{before.hp + before.temp_hp} → {after.hp + after.temp_hp}" if before.max_hp else f"takes {amount}"
    )
    return f"{name} {numbers}" + (f" {after.state.upper()}" if after.state != before.state else "")


def _last_victim(play: CommandContext[Pf2eThing]) -> int:
    """The one creature that the last action hit or attacked, or 0."""
    action = play.past().standing()
    if action is None:
        return 0
    step = action.asked[-1]
    is_hit = step.line.split()[0].lower() in ("hit", "attack") and len(step.targets) == 1
    victim = play.world.get(step.targets[0]) if is_hit else None
    return victim.id if victim and victim.is_creature else 0


def offers(play: CommandContext[Pf2eThing]) -> list[int]:
    """Who could block the last hit: the victim's own shields, then those of its side, then the rest."""
    world, victim = play.world, _last_victim(play)
    if not victim:
        return []
    carried = [item for item in world.here("owned") if item.kind == "shield"]
    able = [s for s in carried if s.state == "intact" and world.root(s).is_creature]
    able = [s for s in able if s.owner == victim or world.root(s).state == "up"]
    able.sort(key=lambda s: (s.owner != victim, world.root(s).pc != world[victim].pc, not s.raised))
    return [shield.id for shield in able]


def block_late(play: CommandContext[Pf2eThing], blocker: Pf2eThing) -> None:
    if not _last_victim(play):
        raise Incomplete("Give the damage to block. The last action was not a hit on one creature.")
    steps = unwind(play, 1)
    steps[-1] = steps[-1].but(reaction=blocker.id, forced=play.anyway)
    replay(play, steps, -1)
    if not play.headline:
        raise Refusal("That attack missed, so there is nothing to block.")


def raise_shield(play: CommandContext[Pf2eThing], args: Args) -> None:
    for thing in args.targets(play):
        shields = shields_of(play.world, thing)
        shield = _best([s for s in shields if not s.raised and s.state == "intact"] or shields)
        _check_usable(play, shield)
        bonus = f", {shield.bonus:+} AC until the next turn" if shield.state == "intact" else ""
        play.report(shield.but(raised=True), f"raised{bonus}")


def lower_shield(play: CommandContext[Pf2eThing], args: Args) -> None:
    for thing in args.targets(play):
        raised = [shield for shield in shields_of(play.world, thing) if shield.raised]
        if not raised:
            raise Refusal(f"{play.world.root(thing).name} has no shield raised.")
        for shield in raised:
            play.report(shield.but(raised=False), "lowered")
