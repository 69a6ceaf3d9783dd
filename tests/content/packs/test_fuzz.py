"""Whatever a file holds, the result is a pack that works or a list of problems."""

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from dented.content.authoring.scaffold import TEMPLATES
from dented.content.packs import format
from dented.content.packs.validator import check_pack
from dented.core.rules.games import game_ids, load_game
from dented.core.text import clean
from tests.support.playing import Table

IDS = ["a", "b", "wood", "shield", "A b", "\x1b[2J", "x:y", "--", "門"]
WORDS = [*IDS, "none", "d8", "1/4", "fire:5", "a x2", "b on a", "silver", "fuzz:a", 'a as "', "creature hp=3"]
SCALARS = st.one_of(
    st.sampled_from(WORDS), st.integers(), st.floats(), st.booleans(), st.text(max_size=6), st.dates()
)
JUNK = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2),
    max_leaves=4,
)


def likely(key):
    """A value that this key may well accept."""
    kind = key.value.schema.get("type")
    if kind == "integer":
        return st.integers(0, 30)
    if kind == "boolean":
        return st.booleans()
    return st.sampled_from(key.value.words or WORDS) | st.integers(1, 30)


def documents(rules, *, wild):
    game = load_game(rules)

    def tables(keys, **more):
        values = {name: likely(key) | JUNK if wild else likely(key) for name, key in keys.items()} | more
        pairs = st.one_of([st.tuples(st.just(name), value) for name, value in values.items()])
        number = {}
        if "hp" in keys:
            number = {"hp": 20}
        elif "def" in keys:
            number = {"def": 5}
        return st.lists(pairs, max_size=4).map(lambda found: number | dict(found))

    def by_id(entry):
        ids = st.sampled_from(IDS if wild else IDS[:2])
        return st.dictionaries(ids, entry, max_size=3) | (JUNK if wild else st.nothing())

    lines = st.lists(st.sampled_from(WORDS), max_size=3)
    owned = lines | st.lists(tables(format.item_keys(game)), max_size=2) | (JUNK if wild else st.nothing())
    rows = st.dictionaries(st.sampled_from(list(game.tables)), by_id(JUNK), max_size=2)
    return st.fixed_dictionaries(
        {
            "pack": st.just({"id": "fuzz", "rules": rules}),
            "items": by_id(tables(format.item_keys(game), gear=owned, parts=owned)),
        },
        optional={
            "materials": by_id(tables(format.material_keys(game))),
            "encounters": by_id(st.fixed_dictionaries({"add": lines | JUNK if wild else lines})),
            **({"tables": rows} if wild else {}),
        },
    )


def judge(home, data):
    """A pack that passes can have every entry added."""
    file = home / "packs" / "fuzz.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    pack = check_pack(file)
    assert all(problem.message and clean(str(problem)) == str(problem) for problem in pack.problems)
    if pack.problems:
        return
    verbs = {"items": "add", "materials": "add", "encounters": "load"}
    for entry in pack.entries:
        if entry.section in verbs:
            assert Table(pack.rules, f'{verbs[entry.section]} "{entry.full_id}"').state["things"]


@settings(max_examples=300)
@given(st.one_of([documents(rules, wild=wild) for rules in game_ids() for wild in (False, True)]))
def test_any_data(home, document):
    judge(home, tomli_w.dumps(document).encode())


@settings(max_examples=200)
@given(
    st.sampled_from(game_ids()),
    st.lists(st.tuples(st.integers(0, 1_500), st.integers(0, 9), st.binary(max_size=3)), max_size=3),
)
def test_any_damage_to_a_file(home, rules, edits):
    data = (TEMPLATES / f"{rules}.toml").read_bytes().replace(b"$", b"")
    for start, length, insert in edits:
        data = data[:start] + insert + data[start + length :]
    judge(home, data)
