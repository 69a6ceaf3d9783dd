"""The words that could change what a target takes from a hit, given its defenses."""

from collections.abc import Iterator

from dented.core.rules.interface import Reading
from dented.core.rules.pf2e.defenses import Defense
from dented.core.rules.pf2e.hits import Hit
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.vocabulary import CATEGORIES, IMMUNITIES, TYPES, WEAPON_TYPES

_STAND_INS = {"physical": WEAPON_TYPES[::-1], "energy": ("fire",), "all": ()}
_NOT_TRAITS = (*CATEGORIES, *IMMUNITIES, "crit", "nonlethal")


def _types_of(name: str) -> tuple[str, ...]:
    return _STAND_INS.get(name, (name,) if name in TYPES and name != "bleed" else ())


def _is_trait(name: str) -> bool:
    return name not in (*TYPES, *_STAND_INS, *_NOT_TRAITS)


def _words(defense: Defense) -> Iterator[tuple[str, str]]:
    """Yield each type and trait that a defense names. An exception comes with a type that it is one to."""
    types = _types_of(defense.name)
    yield from ((kind, "") for kind in types)
    if _is_trait(defense.name):
        yield "", defense.name
    for name in (*defense.exceptions, *defense.doubled):
        if _is_trait(name):
            yield "".join(types[:1]), name
        else:
            yield from ((kind, "") for kind in _types_of(name))


def readings(thing: Pf2eThing, hit: Hit, *, has_type: bool) -> list[Reading]:
    """List what could be added to a hit's line. One that `has_type` can only take traits."""
    immunities = (Defense(name) for name in thing.immune if name in (*TYPES, *_STAND_INS))
    # A typed trait turns a usual blow off, so that is written out before it.
    usual = " ".join((hit.amounts[0].type, *hit.options.traits)).strip() if hit.by and not has_type else ""
    found = []
    for defense in (*thing.resist, *thing.partly_immune, *thing.weak, *immunities):
        for kind, trait in _words(defense):
            if not trait and not has_type:
                found.append(Reading(kind, kind, group="weapon" if kind in WEAPON_TYPES else kind))
            elif trait and kind and not (has_type or usual):
                found.append(Reading(f"{kind} {trait}", trait, beside=kind))
            elif trait:
                found.append(Reading(f"{usual} {trait}".strip(), trait, is_change=True))
    return list(dict.fromkeys(found))
