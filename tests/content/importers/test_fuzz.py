"""Whatever a file holds, it is imported or skipped, and what is written passes its check."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from dented.content.importers.batch import ImportBatch
from dented.content.importers.output import pack_bytes, write_pack
from dented.content.packs.validator import check_pack
from tests.content.importers.shapes import armor, character, hazard, item, npc, pathbuilder, shield

EXAMPLES = 200
RULES = [
    {"key": "Resistance", "type": "fire", "value": 2},
    {"key": "FlatModifier", "selector": "hp", "value": 2},
    {"key": "ChoiceSet", "flag": "ward", "selection": "acid", "rollOption": "ward"},
    {
        "key": "RollOption",
        "option": "tide",
        "toggleable": True,
        "value": True,
        "suboptions": [{"value": "low"}],
    },
    {
        "key": "Weakness",
        "type": "{item|flags.pf2e.rulesSelections.ward}",
        "value": "floor(@actor.level/2)",
        "predicate": [{"or": ["tide:low", {"gte": ["hp-percent", 50]}]}],
    },
    {
        "key": "Immunity",
        "type": "custom",
        "definition": ["item:magical", {"not": "item:trait:fire"}],
        "exceptions": [{"definition": ["damage:type:acid"], "label": "A.B"}],
    },
    {"key": "Immunity", "mode": "remove", "type": ["spirit"]},
    {
        "key": "FastHealing",
        "type": "regeneration",
        "value": {"brackets": [{"end": 9, "value": 5}]},
        "deactivatedBy": ["fire"],
    },
    {"key": "ActiveEffectLike", "mode": "add", "path": "system.attributes.hardness", "value": 1},
    {"key": "ActorTraits", "add": ["troop"]},
]
GEAR = [
    shield(rune=1, material=("silver", "low"), own=True, text="Hardness 6, HP 56"),
    armor(dexCap=1, equipped={"inSlot": True}, quantity=1),
    item("feat", "Hale", rules=RULES),
    item("action", "Construct Armor", "Cord Hardness 1, HP 4"),
]
DEFENSES = {
    "immunities": [{"type": "fire", "exceptions": ["silver"]}],
    "resistances": [{"type": "physical", "value": 3, "doubleVs": ["magic"]}],
}
SEEDS = [
    *GEAR[:2],
    item("weapon", "Pike", group="spear", material={"type": "silver", "grade": "low"}),
    hazard(details="Cord Hardness 1, Cord HP 4 (BT 2)", items=GEAR[2:], **DEFENSES),
    npc(traits=["construct"], ac_details="16 when broken", items=GEAR, shield={"max": 4}, **DEFENSES),
    npc(details="Thresholds 30, 10; fast healing 2", adjustment="weak", items=GEAR[2:3]),
    character(*GEAR),
    pathbuilder(
        {"name": "Buckler", "prof": "shield", "runes": ["Reinforcing (Minor)"]}, resistances=["fire 2"]
    ),
]
WORDS = ["Hardness", "HP", "BT", "AC", "0", "7", "40", "999999", "Cord", "per", "when broken", "none", "<p>"]
prose = st.lists(st.sampled_from([*WORDS, *'(),;:\n"\\=', "&#x1b;", "@UUID[", "]"]), max_size=14).map(
    " ".join
)
leaves = st.none() | st.booleans() | st.integers(-2, 200) | st.integers() | st.floats() | st.text() | prose
values = st.recursive(
    leaves,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["value", "type", "max"]), inner),
    max_leaves=4,
)


def places(value):
    """Yield each container in a document with each of its keys or indexes."""
    if isinstance(value, dict):
        keys = list(value)
    elif isinstance(value, list):
        keys = range(len(value))
    else:
        return
    for key in keys:
        yield value, key
        yield from places(value[key])


@st.composite
def damaged(draw):
    document = json.loads(json.dumps(draw(st.sampled_from(SEEDS))))
    spots = list(places(document))
    for index in draw(st.lists(st.integers(0, len(spots) - 1), min_size=1, max_size=4)):
        holder, key = spots[index]
        holder[key] = draw(values)
    return document


worded = st.builds(hazard, st.text(min_size=1), prose, st.sampled_from([0, 1, 40])) | st.builds(
    npc, details=prose, ac_details=prose
)
files = (damaged() | worded).map(lambda document: json.dumps(document).encode())


@settings(max_examples=EXAMPLES)
@given(contents=st.lists(files, min_size=1, max_size=3), noise=st.binary())
def test_every_file_is_accounted_for_and_the_pack_is_sound(tmp_path, contents, noise):
    batch = ImportBatch()
    file = tmp_path / "file.json"
    for content in [*contents, noise]:
        file.write_bytes(content)
        batch.read_file(file)
    assert len(batch.entries) + batch.duplicate_count + batch.skipped_count == len(contents) + 1
    assert not re.search(r"[\x00-\x1f\x7f-\x9f]", "".join(batch.skipped))
    write_pack(pack_bytes(batch, "fuzz", "a test"), tmp_path / "fuzz.toml", overwrite=True)
    pack = check_pack(tmp_path / "fuzz.toml")
    assert (pack.problems, len(pack.entries)) == ([], len(batch.entries))
