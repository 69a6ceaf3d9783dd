"""Finds the abilities by which a Strike harms its target's gear, and says each as a `rend`."""

import re
from typing import NamedTuple

from dented.core.rules.pf2e.vocabulary import TYPES

_RUSTS = re.compile(
    r"\bdeals (?P<damage>[0-9]{1,3}d[0-9]{1,3}(?:\+[0-9]{1,3})?(?: [a-z]+)?) damage(?: \([^()]{1,60}\))? "
    r"to (?:a|an|the target's) (?:metal )?(?:item|armor)\b(?P<rest>[^.]{0,200})"
)
_BREAKS_UP_TO = re.compile(
    r"\barmor with (?:a )?hardness (?:of )?(?P<hardness>[0-9]{1,3}) or (?:lower|less), "
    r"(?:the|that) armor (?:is|becomes) broken"
)
_BREAKS = re.compile(r"\bbreaks the target's armor\b")
_SAME_DAMAGE = re.compile(
    r"\barmor takes the (?:same )?damage\b|\bsame amount of damage to [^.]{0,30}\barmor\b"
)
_BYPASSES_BELOW = re.compile(r"\bbypassing any hardness (?:lower|less) than (?P<hardness>[0-9]{1,3})")
_ON_CRIT = re.compile(r"\bcritical(?:ly)? (?:hit|succe)")
_PARENTHESES = re.compile(r"\([^()]*\)")
_ANY_MELEE = re.compile(r"\b(?:a|its|their|any) melee strikes?\b")
_BYPASSING_TYPE = re.compile(r"\bthe (?P<type>[a-z]+) damage bypasses the armor's hardness")


class Rend(NamedTuple):
    """What an ability does to gear."""

    option: str  # the value of `rend=`
    cause: str  # the ability's text up to its effect, in lower case, which names the Strikes

    def names(self, strike_name: str) -> bool:
        """Tell whether the ability names a Strike, in the singular or the plural."""
        noun = re.escape(strike_name.lower().removesuffix("s"))
        return bool(re.search(rf"\b{noun}s? (?:or [a-z ]{{1,30}} )?(?:strike|attack)", self.cause))

    @property
    def is_for_any_melee(self) -> bool:
        """Whether the ability goes with every melee Strike."""
        return bool(_ANY_MELEE.search(self.cause))


def find_rend(text: str) -> Rend | None:
    """Read what an ability's plain text does to gear, if it is something that `rend=` can say."""
    if "armor" not in text and "metal item" not in text:
        return None
    text = text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    if effect := _RUSTS.search(text):
        option = f"{effect['damage']} to armor"
        if "ignoring" in effect["rest"] and "hardness" in effect["rest"]:
            option += " ignore=all"
    elif effect := _BREAKS_UP_TO.search(text):
        option = f"break {effect['hardness']}"
    elif effect := _BREAKS.search(text):
        option = "break"
    elif effect := _SAME_DAMAGE.search(text):
        option = "same"
        if bypassed := _BYPASSES_BELOW.search(text):
            option += f" bypass={max(0, int(bypassed['hardness']) - 1)}"
        elif (bypassing := _BYPASSING_TYPE.search(text)) and bypassing["type"] in TYPES:
            option += f" bypass={bypassing['type']}"
    else:
        return None
    cause = _PARENTHESES.sub("", text[: effect.start()])
    if _ON_CRIT.search(cause):
        option = option.replace("same", "same doubled") + " on crit"
    return Rend(option, cause)
