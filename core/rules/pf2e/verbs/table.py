"""The verbs that Pathfinder adds, in the order that help lists them."""

from dented.core.rules.pf2e.verbs import attack, odds, repair, shields

VERBS = (
    attack.hit,
    attack.attack,
    shields.block,
    shields.raise_shield,
    shields.lower_shield,
    attack.persist,
    attack.break_outright,
    attack.destroy,
    repair.repair,
    repair.heal,
    odds.odds,
)
