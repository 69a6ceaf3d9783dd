import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dented.core.commands.targets import likely_meant, matching, names_holding, spelt_like
from dented.core.spelling import nearest
from dented.core.state.layer import INDEXES, indexed_fields
from dented.core.state.packed import PackedThing, packed_if_scenery
from dented.core.state.records import Condition, InitiativeSlot, Thing, replace
from dented.core.state.world import World
from dented.core.text import normalize

NAMES = ["Door", "door", "Door 2", "Old Door", "Dóor", "Doorman", "Orc", "Orc Chief", "Crate"]
PARTED = Thing(2, "Away", "object", scene=2)
OWNERS = (Thing(1, "Here", "creature", scene=1), PARTED)
PLACES = [{"scene": 1}, {"scene": 2}, {"owner": 1}, {"owner": 2}, {"scene": 1, "listed_after": 1}, None]
EDITS = st.lists(st.tuples(st.integers(3, 12), st.sampled_from(NAMES), st.sampled_from(PLACES)), max_size=15)


def edit(world, edits):
    for thing_id, name, place in edits:
        if place:
            world.put(Thing(thing_id, name, "object", **place))
        elif world.get(thing_id):
            world.remove(world[thing_id])


def reloaded(world):
    """Give the world as a session opens it, with its scenery packed."""
    things = [thing for thing in map(world.get, range(13)) if thing]
    loaded = World()
    packed = (packed_if_scenery(thing, msgspec.json.encode(thing)) for thing in things)
    loaded.load(packed, msgspec.json.Decoder(Thing).decode)
    assert loaded.count == len(things)
    return loaded


def ids(things):
    return [thing.id for thing in things]


def check_against_a_scan(world, text):
    plain = normalize(text)
    # These come first, since the scan unpacks everything.
    root_ids = world.root_ids()
    begun = world.roots_starting(plain)
    holding_roots, holding_gear = names_holding(world, text)
    near_roots, near_gear = spelt_like(world, text)
    meant = likely_meant(world, text)

    things = [thing for thing in map(world.get, range(13)) if thing]
    roots = sorted((thing for thing in things if thing.scene == 1), key=lambda thing: thing.seniority)
    gear = [thing for thing in things if thing.owner == 1]
    assert world.count == len(things)
    assert world.roots() == roots
    assert root_ids == ids(roots)
    assert world.here("is_owned") == gear
    assert world.ids_with_parts() == {thing.owner for thing in things} & {PARTED.id}
    assert world.named(text) == [thing for thing in things if normalize(thing.name) == plain]
    assert ids(begun) == ids(each for each in roots if normalize(each.name).startswith(plain))
    assert ids(holding_roots) == ids(thing for thing in roots if plain in normalize(thing.name))
    assert ids(holding_gear) == ids(thing for thing in gear if plain in normalize(thing.name))
    shortlisted = nearest(text, [thing.name for thing in near_roots + near_gear])
    assert shortlisted == nearest(text, [thing.name for thing in roots + gear])
    assert set(ids(meant)) <= set(ids(matching(text, roots) + matching(text, gear)))
    assert bool(meant) == bool(matching(text, roots, gear))


@given(
    EDITS, EDITS, EDITS, EDITS, st.sampled_from(["door", "do", "oor", "dorr", "ocr", "chief", "crat", "z"])
)
def test_indexes_agree_with_a_scan_through_edits_and_drafts(first, later, drafted, redrafted, text):
    world = World()
    world.put(*OWNERS)
    for edits in (first, later):
        edit(world, edits)
        check_against_a_scan(world, text)
    draft = world.draft()
    for edits in (drafted, redrafted):
        edit(draft, edits)
        check_against_a_scan(draft, text)
    check_against_a_scan(draft.draft(), text)
    check_against_a_scan(world, text)


@given(EDITS, EDITS, EDITS, st.sampled_from(["door", "do", "oor", "dorr", "chief"]), st.booleans())
def test_packed_scenery_is_found_and_edited_like_any_thing(saved, later, drafted, text, is_indexed):
    plain = World()
    plain.put(*OWNERS)
    edit(plain, saved)
    world = reloaded(plain)
    if is_indexed:
        list(world.indexing())
    for each in (plain, world):
        edit(each, later)
    assert {key: thing for key, thing in world.written() if thing} == {
        key: thing for key, thing in plain.written() if thing
    }
    draft = world.draft()
    edit(draft, drafted)
    check_against_a_scan(draft, text)
    check_against_a_scan(world, text)


CRATE = Thing(3, "Crate", "object", scene=1)
ONE_FIELD_CHANGED = {
    "name": "Box",
    "kind": "hazard",
    "scene": 2,
    "owner": 1,
    "pc": True,
    "hidden": True,
    "impervious": True,
    "source": "pf2e:wood",
    "note": "Full",
    "caution": "Heavy",
    "conditions": (Condition("burning", rounds=2),),
    "seats": (InitiativeSlot(1, 12),),
    "listed_after": 1,
    "behind": 1,
}


@pytest.mark.parametrize("field", Thing.__struct_fields__[1:])
def test_whatever_an_index_reads_is_watched_for_changes_and_never_packed(field):
    changed = replace(CRATE, **{field: ONE_FIELD_CHANGED[field]})
    is_indexed = any(key_of(changed) for key_of in INDEXES.values())
    assert isinstance(packed_if_scenery(changed, b""), PackedThing) != is_indexed
    if is_indexed:
        assert indexed_fields(changed) != indexed_fields(CRATE)


def test_searching_by_name_unpacks_nothing():
    world = World()
    unpacked = []
    world.load(
        (PackedThing(number, f"Old Crate {number}", 1, b"") for number in range(1, 50)), unpacked.append
    )
    for text in ("", "old", "crate"):
        assert len(likely_meant(world, text)) == len(world.root_ids()) == 49
    assert spelt_like(world, "old crat 7")[0]
    assert unpacked == []
