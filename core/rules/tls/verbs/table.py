"""The verbs that These Lucky Stars adds, in the order that help lists them."""

from dented.core.rules.tls.verbs import attack, equipment, odds, repair

VERBS = (
    attack.hit,
    attack.attack,
    attack.shatter,
    attack.wound,
    equipment.raise_shield,
    equipment.lower_shield,
    attack.break_outright,
    equipment.use,
    repair.repair,
    repair.heal,
    repair.reset,
    odds.odds,
)
