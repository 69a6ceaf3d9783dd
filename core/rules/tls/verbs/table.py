"""The verbs that These Lucky Stars adds."""

from dented.core.commands.verb import Verb
from dented.core.option_types import SIGNED, Option
from dented.core.rules.tls import odds
from dented.core.rules.tls.verbs import attack as attacks
from dented.core.rules.tls.verbs import repair
from dented.core.rules.tls.verbs.hit_syntax import DAMAGE_WORDS, HIT_OPTIONS, ROLL_OPTIONS, SEVERITY

VERBS = (
    Verb(
        "hit",
        "Damage",
        "T DAMAGE [options]",
        "Deal damage of one type; '1 vit' takes VIT directly",
        "hit door 2d6+3 burn",
        attacks.hit,
        HIT_OPTIONS,
        words=DAMAGE_WORDS,
    ),
    Verb(
        "attack",
        "Damage",
        "T ROLL DAMAGE [options]",
        "Attack with a called total (9) or a modifier (+2)",
        "attack orc +2 1d8 adv=minor",
        attacks.attack,
        {**HIT_OPTIONS, **ROLL_OPTIONS},
        words=DAMAGE_WORDS,
    ),
    Verb(
        "shatter",
        "Damage",
        "OWNER.ITEM DAMAGE [options]",
        "Hit something that is carried",
        "shatter ilse.shield 9",
        attacks.shatter,
        HIT_OPTIONS,
        words=DAMAGE_WORDS,
    ),
    Verb(
        "wound",
        "Damage",
        "WHO minor|major",
        "Give a wound, or call a pending one; armor wears",
        "wound ilse major",
        attacks.wound,
        words=SEVERITY.words,
    ),
    Verb("raise", "Damage", "WHO", "Take a shield into use", "raise ilse", repair.raise_shield),
    Verb("lower", "Damage", "WHO", "Stow a shield", "lower ilse", repair.lower_shield),
    Verb("break", "Damage", "T", "Break outright", "break door", attacks.break_outright),
    Verb(
        "use", "Damage", "T", "Use equipment, which may fail if complex and Damaged", "use door", repair.use
    ),
    Verb(
        "repair",
        "Mending",
        "T [N|def]",
        "Restore everything, N VIT or supply sizes, or DEF alone",
        "repair door 1",
        repair.repair,
        words=("def",),
    ),
    Verb("heal", "Mending", "WHO N", "Restore a creature's VIT", "heal ilse 1", repair.heal),
    Verb("reset", "Mending", "WHO", "Refill a creature's DEF", "reset ilse", repair.reset),
    Verb(
        "odds",
        "Questions",
        "T DAMAGE [attack=+N] [options]",
        "The exact chance that it is broken or down after each try",
        "odds door 2d8 attack=+1",
        odds.ask,
        {**HIT_OPTIONS, **ROLL_OPTIONS, "attack": Option(SIGNED, "Each try is an attack with this modifier")},
        words=DAMAGE_WORDS,
    ),
)
