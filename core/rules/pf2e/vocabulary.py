"""Pathfinder's words, and its degrees of success."""

from typing import Literal, get_args

Kind = Literal["object", "hazard", "creature", "shield", "armor"]
State = Literal["intact", "broken", "destroyed", "up", "dying", "unconscious", "dead"]
KINDS: tuple[Kind, ...] = get_args(Kind)
STATES: tuple[State, ...] = get_args(State)

WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
PHYSICAL = (*WEAPON_TYPES, "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force", "vitality", "void")
TYPES = (*WEAPON_TYPES, *ENERGY, "bleed", "mental", "poison", "spirit")
SHORT_TYPES = {kind[0]: kind for kind in WEAPON_TYPES}
TYPE_GROUPS = {"physical": PHYSICAL, "energy": ENERGY, "all": (*TYPES, "")}  # "" is untyped damage

Category = Literal["", "precision", "splash", "persistent"]
CATEGORIES: tuple[Category, ...] = ("precision", "splash", "persistent")
TRAITS = (
    *("silver", "cold-iron", "adamantine", "orichalcum", "duskwood", "dawnsilver"),
    *("holy", "unholy", "ghost-touch", "vorpal", "axe", "spell", "water", "salt", "air", "earth"),
    *("area", "single", "magical", "nonmagical", "death"),
)
DEFENSE_WORDS = (*TYPES, *TYPE_GROUPS, *TRAITS, *CATEGORIES, "crit", "nonlethal")
# Not slips, although each is a letter away from another word. A hit takes one if its target names it.
RARE_TRAITS = ("metal", "gold", "light", "sunlight", "wood", "unarmed", "arrow", "fey", "ice")
OTHER_SPELLINGS = {
    **dict.fromkeys(("crits", "critical", "criticalhit", "criticalhits"), "crit"),
    **dict.fromkeys(("spells", "magic"), "spell"),
    **dict.fromkeys(("axes", "axevulnerability"), "axe"),
    "arrows": "arrow",
    "darkwood": "duskwood",
    "mithral": "dawnsilver",
    "negative": "void",
    "positive": "vitality",
}

# Each statistic, and the words by which a modifier can name it.
Statistic = Literal[
    "ac", "fort", "ref", "will", "perception", "stealth",
    "strength-attack", "dexterity-attack", "spell-attack", "spell-dc", "dc", "melee-damage", "damage",
]  # fmt: skip
STATISTICS: dict[Statistic, tuple[str, ...]] = {
    "ac": ("ac", "all"),
    "fort": ("fort", "saves", "checks", "all"),
    "ref": ("ref", "saves", "checks", "all"),
    "will": ("will", "saves", "checks", "all"),
    "perception": ("perception", "checks", "all"),
    "stealth": ("stealth", "checks", "all"),
    "strength-attack": ("strength-attack", "attack", "checks", "all"),
    "dexterity-attack": ("dexterity-attack", "attack", "checks", "all"),
    "spell-attack": ("spell-attack", "attack", "checks", "all"),
    "spell-dc": ("spell-dc", "dc", "all"),
    "dc": ("dc", "all"),
    "melee-damage": ("melee-damage", "damage"),
    "damage": ("damage",),
}
STATISTIC_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will", "perception": "Perception"}
Save = Literal["fort", "ref", "will"]
SAVE_SPELLINGS: dict[str, Save] = {
    "fort": "fort",
    "fortitude": "fort",
    "ref": "ref",
    "reflex": "ref",
    "will": "will",
}
MODIFIER_TYPES = ("status", "circumstance", "item")

REGENERATION_OFF = "regeneration off"  # a condition
PERSISTENT = "persistent "  # starts the name of the condition for each type of persistent damage

OBJECT_DAMAGE_IMMUNITIES = ("bleed", "poison", "spirit", "vitality", "void", "mental", "nonlethal")
OBJECT_IMMUNITIES = frozenset(
    (
        *OBJECT_DAMAGE_IMMUNITIES,
        *("death", "disease", "healing"),
        *("doomed", "drained", "fatigued", "paralyzed", "sickened", "unconscious"),
    )
)
# The commonest immunities, which are offered and guarded against slips. Any other word is taken too.
IMMUNITIES = (
    *(*TYPES, *TYPE_GROUPS),
    *("crit", "precision", "nonlethal", "death", "disease", "healing"),
    *("clumsy", "disabled", "doomed", "drained", "dying", "fatigued", "frightened", "off-guard"),
    *("paralyzed", "prone", "sickened", "unconscious", "wounded"),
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
