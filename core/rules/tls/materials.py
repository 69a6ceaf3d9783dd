"""The DEF that a material gives by its thickness."""

from fractions import Fraction

from dented.core import limits
from dented.core.catalogue import ScopedCatalogue
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.options import MEASURES
from dented.core.state.records import replace
from dented.core.text import listed


def made_of(thing: TlsThing, keys: Keys, catalogue: ScopedCatalogue) -> tuple[TlsThing, int]:
    """Apply a material and its thickness, and give the max DEF that they come to."""
    if "material" in keys:
        entry = catalogue.need("materials", keys["material"], "material", key="material")
        per = entry.keys.get("per", "inch")
        thing = replace(
            thing,
            material=entry.full_id,
            rate=entry.keys["def"],
            per=per,
            amount=thing.amount if per == thing.per else "",
            caution=entry.caution or thing.caution,
        )
    given = [name for name in MEASURES if name in keys]
    if thing.rate is None:
        raise Refusal(f"{given[0]}= needs a material, as in material=wood.", keys=[given[0], "material"])
    fitting = [name for name, measure in MEASURES.items() if measure.unit == thing.per]
    if len(given) > 1 or not set(given) <= set(fitting):
        choices = listed(f"{name}=" for name in fitting)
        raise Refusal(
            f"This material's DEF is per {thing.per}. Give {choices} alone.", keys=[*given, "material"]
        )

    amount = f"{keys[given[0]]} {given[0]}" if given else thing.amount
    max_def = max(1, int(thing.rate * _units(amount)))
    if max_def > limits.NUMBER:
        raise Refusal(
            f"That comes to DEF {max_def:,}, and the limit is {limits.NUMBER:,}. Use less of it.",
            keys=[*given, "material"],
        )
    return replace(thing, amount=amount), max_def


def _units(amount: str) -> Fraction:
    """Turn an amount such as `4 cm` into the material's units. With no amount there is one."""
    if not amount:
        return Fraction(1)
    number, _, measure = amount.partition(" ")
    return Fraction(number) * MEASURES[measure].size
