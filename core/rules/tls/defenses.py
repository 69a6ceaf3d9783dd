"""Applies the keys `resist` and `weak`, and those that a thing's material has."""

from dented.core.catalogue import DAMAGE_TYPES, ScopedCatalogue
from dented.core.option_types import Keys
from dented.core.rules.tls.model import TlsThing
from dented.core.rules.tls.vocabulary import TYPES
from dented.core.state.records import replace
from dented.core.text import listed


def damage_type(word: str, key: str, catalogue: ScopedCatalogue) -> str:
    """Find the built-in or pack's damage type that was given for a key."""
    if word in TYPES:
        return word
    if row := catalogue.get((DAMAGE_TYPES,), word):
        return row.id
    refusal = catalogue.whole.missing("damage type", (DAMAGE_TYPES,), word, TYPES).about(key)
    raise refusal.advising(f"The types are {listed(TYPES, 'and', len(TYPES))}.")


def _read(keys: Keys, catalogue: ScopedCatalogue) -> tuple[Keys, list[str]]:
    resist = {damage_type(word, "resist", catalogue): how for word, how in keys.get("resist", {}).items()}
    return resist, [damage_type(word, "weak", catalogue) for word in keys.get("weak", ())]


def _of_material(material_id: str, catalogue: ScopedCatalogue) -> tuple[Keys, list[str]]:
    material = catalogue.get(("materials",), material_id) if material_id else None
    return _read(material.keys, catalogue.seen_from(material.pack)) if material else ({}, [])


def configure(thing: TlsThing, keys: Keys, catalogue: ScopedCatalogue, *, earlier_material: str) -> TlsThing:
    """Apply a thing's own defenses. A new material's are added to them, in place of the earlier one's."""
    resist, weak = _read(keys, catalogue)
    lost_resist, lost_weak = _of_material(earlier_material if "material" in keys else "", catalogue)
    if "resist" not in keys:
        resist = {kind: how for kind, how in thing.resist if lost_resist.get(kind) != how}
    if "weak" not in keys:
        weak = [kind for kind in thing.weak if kind not in lost_weak]
    new_resist, new_weak = _of_material(thing.material if "material" in keys else "", catalogue)
    return replace(
        thing, resist=tuple((new_resist | resist).items()), weak=tuple(dict.fromkeys((*weak, *new_weak)))
    )
