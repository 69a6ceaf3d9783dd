"""The Hardness, HP, BT and defenses that materials and reinforcing runes give."""

from collections.abc import Sequence
from typing import TypeVar

from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.pf2e import defenses
from dented.core.rules.pf2e.defenses import Defense
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.options import GRADES
from dented.core.state.records import replace
from dented.core.text import listed

V = TypeVar("V")
_BUCKLER_HARDNESS_LOSS = 2
_NO_BT = -1


def made_of(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Apply the keys material, grade and form."""
    word = keys.get("material", thing.material)
    if not word:
        if "grade" in keys:
            raise Refusal(
                "grade= needs a precious material, as in material=silver.", keys=["grade", "material"]
            )
        return replace(thing, form=keys["form"])

    material = catalogue.need("materials", word, "material", key="material")
    grade = keys.get("grade", "" if "material" in keys else thing.grade)
    thing = replace(thing, material=material.full_id, form=keys.get("form", thing.form), hpless=False)
    if grades := material.keys.get("grades"):
        grade = grade or min(grades, key=GRADES.index)
        hardness = _precious_hardness(thing, material, grade)
        hp = max(1, 4 * hardness)
        bt = 2 * hardness
    elif "grade" in keys or ("form" in keys and "material" not in keys):
        raise Refusal(
            f"{material.name} has no grades or forms. Those are for precious materials.",
            keys=["grade" if "grade" in keys else "form", "material"],
        )
    else:
        hardness = material.keys.get("hardness", 0)
        hp = material.keys["hp"]
        bt = material.keys.get("bt", hp // 2)
    return replace(thing, grade=grade, hardness=hardness, max_hp=hp, bt=None if thing.is_creature else bt)


def _precious_hardness(thing: Pf2eThing, material: Entry, grade: str) -> int:
    grades = material.keys["grades"]
    if grade not in grades:
        raise Refusal(f"{material.name} comes only in {listed(grades)} grade.", keys=["grade", "material"])
    form = "thin" if thing.kind == "shield" else thing.form or "item"
    hardness: int = grades[grade][form]
    if thing.buckler:
        hardness -= material.keys.get("buckler", {}).get(grade, _BUCKLER_HARDNESS_LOSS)
    return max(0, hardness)


def _defenses_of(thing: Pf2eThing, material_id: str, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Give a thing with only the defenses that a material has."""
    material = catalogue.get(("materials",), material_id) if material_id else None
    keys = material.keys if material else {}
    immune, partly_immune = defenses.parse_immunities(keys.get("immune", ()))
    weak = defenses.parse_valued(keys.get("weak", ""))
    resist = defenses.parse_valued(keys.get("resist", ""))
    return replace(thing, immune=immune, partly_immune=partly_immune, weak=weak, resist=resist)


def _less(own: Sequence[V], others: Sequence[V]) -> tuple[V, ...]:
    return tuple(each for each in own if each not in others)


def without_defenses_of(thing: Pf2eThing, material_id: str, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Take away the defenses that an earlier material gave."""
    given = _defenses_of(thing, material_id, catalogue)
    return replace(
        thing,
        immune=_less(thing.immune, given.immune),
        partly_immune=_less(thing.partly_immune, given.partly_immune),
        weak=_less(thing.weak, given.weak),
        resist=_less(thing.resist, given.resist),
    )


def with_its_defenses(thing: Pf2eThing, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Add its material's defenses, apart from any of which it has its own."""

    def joined(own: tuple[Defense, ...], others: tuple[Defense, ...]) -> tuple[Defense, ...]:
        return (*own, *(other for other in others if all(other.name != each.name for each in own)))

    given = _defenses_of(thing, thing.material, catalogue)
    return replace(
        thing,
        immune=(*thing.immune, *_less(given.immune, thing.immune)),
        partly_immune=joined(thing.partly_immune, given.partly_immune),
        weak=joined(thing.weak, given.weak),
        resist=joined(thing.resist, given.resist),
    )


def without_rune(thing: Pf2eThing) -> Pf2eThing:
    """Restore the numbers that a shield had before its reinforcing rune."""
    if thing.unruned is None:
        return thing
    hardness, max_hp, bt, level = thing.unruned
    return replace(
        thing,
        hardness=hardness,
        max_hp=max_hp,
        bt=None if bt == _NO_BT else bt,
        level=level,
        rune="",
        unruned=None,
    )


def with_rune(thing: Pf2eThing, grade: str, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Add a reinforcing rune, which raises each number up to the rune's cap and never lowers one."""
    row = catalogue.need("runes", grade, "rune", key="rune")
    if not thing.max_hp:
        raise Refusal(f"{thing.name} has no HP for a rune to reinforce. Give it hp=.", keys=["rune", "hp"])
    rune = row.keys["value"]

    def reinforced(name: str, number: int) -> int:
        return int(max(number, min(number + rune["adds"][name], rune["cap"][name])))

    return replace(
        thing,
        rune=row.id,
        unruned=(thing.hardness, thing.max_hp, _NO_BT if thing.bt is None else thing.bt, thing.level),
        hardness=reinforced("hardness", thing.hardness),
        max_hp=reinforced("hp", thing.max_hp),
        bt=None if thing.bt is None else reinforced("bt", thing.bt),
        level=max(thing.level, rune["level"]),
    )
