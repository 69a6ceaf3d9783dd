"""The Hardness, HP and BT that materials and reinforcing runes give."""

from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.rules.pf2e.options import GRADES
from dented.core.state.records import replace
from dented.core.text import listed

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
