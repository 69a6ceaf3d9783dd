"""Pathfinder's words, and its degrees of success."""

from typing import Literal, get_args

Kind = Literal["object", "hazard", "creature", "shield", "armor"]
State = Literal["intact", "broken", "destroyed", "up", "dying", "unconscious", "dead"]
KINDS: tuple[Kind, ...] = get_args(Kind)
STATES: tuple[State, ...] = get_args(State)

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void")
TYPES = (*PHYSICAL, *ENERGY, "bleed", "mental", "poison", "spirit")
SHORT_TYPES = {kind[0]: kind for kind in PHYSICAL}
TYPE_GROUPS = {"physical": PHYSICAL, "energy": ENERGY, "all": (*TYPES, "")}  # "" is untyped damage

# Each known condition, and whether it has a value.
CONDITIONS = {
    "clumsy": True,
    "disabled": False,
    "doomed": True,
    "drained": True,
    "dying": True,
    "fatigued": False,
    "frightened": True,
    "off-guard": False,
    "paralyzed": False,
    "prone": False,
    "sickened": True,
    "unconscious": False,
    "wounded": True,
}
PERSISTENT = "persistent "  # starts the name of the condition for each type of persistent damage

OBJECT_DAMAGE_IMMUNITIES = ("bleed", "poison", "spirit", "vitality", "void", "mental", "nonlethal")
OBJECT_IMMUNITIES = frozenset(
    (
        *OBJECT_DAMAGE_IMMUNITIES,
        *("death", "disease", "healing"),
        *("doomed", "drained", "fatigued", "paralyzed", "sickened", "unconscious"),
    )
)
IMMUNITIES = (
    *(*TYPES, *TYPE_GROUPS),
    *("crit", "precision", "nonlethal", "death", "disease", "healing"),
    *CONDITIONS,
)

Degree = Literal["critical failure", "failure", "success", "critical success"]
DEGREES: tuple[Degree, ...] = get_args(Degree)
SAVES: dict[str, Degree] = {
    "s": "success",
    "f": "failure",
    "cf": "critical failure",
    "cs": "critical success",
}
RANKS = ("untrained", "trained", "expert", "master", "legendary")


def degree_of(total: int, dc: int, natural: int = 0) -> Degree:
    """Give a check's degree of success. A natural 20 raises it a step, and a natural 1 lowers it."""
    if total >= dc + 10:
        step = DEGREES.index("critical success")
    elif total >= dc:
        step = DEGREES.index("success")
    elif total > dc - 10:
        step = DEGREES.index("failure")
    else:
        step = DEGREES.index("critical failure")
    if natural == 20:
        step = min(step + 1, len(DEGREES) - 1)
    elif natural == 1:
        step = max(step - 1, 0)
    return DEGREES[step]


def succeeds(degree: Degree) -> bool:
    """Tell whether a degree is a success or better."""
    return degree == "success" or degree == "critical success"
