"""The game's vocabulary, and its scale of success."""

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void")
TYPES = (*PHYSICAL, *ENERGY, "bleed", "mental", "poison", "spirit")
SHORT_TYPES = {kind[0]: kind for kind in PHYSICAL}
BROAD = {"physical": PHYSICAL, "energy": ENERGY, "all": (*TYPES, "")}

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
OBJECT_DAMAGE_IMMUNITIES = ("bleed", "poison", "spirit", "vitality", "void", "mental", "nonlethal")
OBJECT_IMMUNITIES = frozenset(
    (
        *OBJECT_DAMAGE_IMMUNITIES,
        *("death", "disease", "healing"),
        *("doomed", "drained", "fatigued", "paralyzed", "sickened", "unconscious"),
    )
)
IMMUNITIES = (*TYPES, *BROAD, "crit", "precision", "nonlethal", "death", "disease", "healing", *CONDITIONS)

SAVES = {"s": "success", "f": "failure", "cf": "critical failure", "cs": "critical success"}
RANKS = ("untrained", "trained", "expert", "master", "legendary")
DEGREES = ("critical failure", "failure", "success", "critical success")
CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = range(4)
PERSISTENT = "persistent "


def degree(total: int, dc: int, natural: int = 0) -> int:
    step = (total > dc - 10) + (total >= dc) + (total >= dc + 10)
    return max(CRITICAL_FAILURE, min(CRITICAL_SUCCESS, step + (natural == 20) - (natural == 1)))
