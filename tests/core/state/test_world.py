from hypothesis import given
from hypothesis import strategies as st

from dented.core.commands.targets import names_holding, spelt_like
from dented.core.spelling import nearest
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.core.text import normalize

NAMES = ["Door", "door", "Door 2", "Old Door", "Dóor", "Doorman", "Orc", "Orc Chief", "Crate"]
OWNERS = (Thing(1, "Here", "creature", scene=1), Thing(2, "Away", "creature", scene=2))
PLACES = [{"scene": 1}, {"scene": 2}, {"owner": 1}, {"owner": 2}, {"scene": 1, "listed_after": 1}, None]
EDITS = st.lists(st.tuples(st.integers(3, 12), st.sampled_from(NAMES), st.sampled_from(PLACES)), max_size=15)


def edit(world, edits):
    for thing_id, name, place in edits:
        if place:
            world.put(Thing(thing_id, name, "object", **place))
        elif world.get(thing_id):
            world.remove(world[thing_id])


def check_against_a_scan(world, text):
    things = [thing for thing in map(world.get, range(13)) if thing]
    roots = sorted((thing for thing in things if thing.scene == 1), key=lambda thing: thing.seniority)
    gear = [thing for thing in things if thing.owner == 1]
    plain = normalize(text)
    assert world.roots() == roots
    assert world.root_ids() == [thing.id for thing in roots]
    assert world.here("is_owned") == gear
    assert world.named(text) == [thing for thing in things if normalize(thing.name) == plain]
    assert world.roots_starting(plain) == [each for each in roots if normalize(each.name).startswith(plain)]
    assert names_holding(world, text) == (
        [thing for thing in roots if plain in normalize(thing.name)],
        [thing for thing in gear if plain in normalize(thing.name)],
    )
    near_roots, near_gear = spelt_like(world, text)
    shortlisted = nearest(text, [thing.name for thing in near_roots + near_gear])
    assert shortlisted == nearest(text, [thing.name for thing in roots + gear])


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
