"""The verbs that Pathfinder adds."""

from dented.core.commands.verb import Verb
from dented.core.option_types import SIGNED, Option
from dented.core.rules.pf2e import conditions, odds
from dented.core.rules.pf2e.verbs import attack as attacks
from dented.core.rules.pf2e.verbs import repair, shields
from dented.core.rules.pf2e.verbs.hit_syntax import DAMAGE_WORDS, OPTIONS
from dented.core.rules.pf2e.vocabulary import TYPES

VERBS = (
    Verb(
        "hit",
        "Damage",
        "T DAMAGE [options]",
        "Deal damage; a basic save can follow a name, as in orc:s",
        "hit door 2d6+3 slashing 4 fire",
        attacks.hit,
        OPTIONS,
        words=DAMAGE_WORDS,
    ),
    Verb(
        "attack",
        "Damage",
        "T ROLL DAMAGE [options]",
        "Attack against AC, with a total (17) or a modifier (+7)",
        "attack orc +7 1d8+4 slashing",
        attacks.attack,
        {**OPTIONS, "nat": repair.OPTIONS["nat"]},
        words=DAMAGE_WORDS,
    ),
    Verb(
        "block",
        "Damage",
        "WHO [DAMAGE] [for ALLY] [options]",
        "Shield Block; with no damage, the last hit becomes a block",
        "block ilse 12 slashing",
        attacks.block,
        OPTIONS,
        ("for",),
        DAMAGE_WORDS,
        offers=shields.offers,
    ),
    Verb("raise", "Damage", "WHO", "Raise a shield until the next turn", "raise ilse", shields.raise_shield),
    Verb("lower", "Damage", "WHO", "Lower a shield", "lower ilse", shields.lower_shield),
    Verb(
        "persist",
        "Damage",
        "T DAMAGE",
        "Start persistent damage",
        "persist orc 1d6 fire",
        conditions.persist,
        words=TYPES,
    ),
    Verb("break", "Damage", "T", "Break outright: HP falls to BT", "break door", attacks.break_outright),
    Verb("destroy", "Damage", "T", "Destroy outright", "destroy door", attacks.destroy),
    Verb(
        "repair",
        "Mending",
        "T N|OUTCOME|check=N [options]",
        "Restore HP by a number, an outcome or a Crafting check",
        "repair door success rank=expert",
        repair.repair,
        repair.OPTIONS,
        words=tuple(reversed(repair.OUTCOMES)),
    ),
    Verb("heal", "Mending", "WHO N", "Restore a creature's HP", "heal ilse 2d8+8", repair.heal),
    Verb(
        "odds",
        "Questions",
        "T DAMAGE [attack=+N] [options]",
        "The exact chance that it is broken or down after each try",
        "odds door 2d12+4 attack=+9",
        odds.ask,
        {**OPTIONS, "attack": Option(SIGNED, "Each try is an attack with this modifier")},
        words=DAMAGE_WORDS,
    ),
)
