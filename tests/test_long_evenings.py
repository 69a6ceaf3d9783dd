"""Long random evenings with packs and house rules, in which nothing may be lost or given away."""

import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w

from dented.content import paths
from dented.core.errors import Refusal
from dented.core.session import Session
from dented.core.store import export
from dented.core.store.store import Store
from tests.support.playing import Table
from tests.support.scripts import CAST, made_line
from tests.support.twins import seen

PACKS = {
    "pf2e": """
        tables = { damage_types.radiant = "energy", armor.medium = 5, runes.minor = { level = 1, adds = { hardness = 1, hp = 2, bt = 1 }, cap = { hardness = 9, hp = 90, bt = 45 } } }
        conditions = { prone.mod = "-4 circumstance ac", frightened = { value = true, falls = true, implies = "prone" } }
        materials.amber = { hp = 20, weak = "radiant 2", immune = "acid" }
        items.base = { kind = "creature", hp = 20, ac = 12, strikes = "ray +9 1d6 radiant", gear = ["buckler"] }
        items.lurker = { item = "base", name = "Zqlurker", hp = 30 }
    """,
    "tls": """
        tables = { damage_types.radiant = "Light", sizes.door = 6, advantage.minor = 1, numbers.dying-target = 9 }
        conditions.shaken = { mod = "-4 max-def", rounds = 1 }
        materials.amber = { def = 9, weak = "radiant" }
        items.base = { kind = "creature", def = 4, vit = 2, atk = 1, gear = ["shield"] }
        items.lurker = { item = "base", name = "Zqlurker", vit = 3 }
    """,
}
ENCOUNTERS = 'encounters = { one.add = ["lurker"], two = { load = "one", add = ["load one"] } }'
WITH_PACKS = (
    *(
        "house own",
        "house own",
        "house none",
        "load two",
        "add base as Crate",
        "set T material=amber",
        "hit T N radiant",
    ),
    *("init zq* N", "hit zq* D", "strike zqlurker T", "cond zq* prone", "next", "next", "amend 3 house none"),
)
SECRET = "Zqlurker"  # it is loaded hidden, and no line reveals it


def records(world):
    return {key: record for key, record in world.written() if record is not None}


def install_pack(rules):
    paths.packs().mkdir(parents=True, exist_ok=True)
    text = f'pack = {{ id = "own", rules = "{rules}" }}\n{ENCOUNTERS}\n{PACKS[rules]}'
    (paths.packs() / "own.toml").write_text(text)


def evening(rules, random):
    return [*CAST[rules], "load two", *(made_line(random.choice, rules, WITH_PACKS) for _ in range(200))]


def play_an_evening(rules, seed):
    install_pack(rules)
    random = Random(seed)
    table = Table(rules)
    store = table.session.store
    start = records(store.world)
    moments = {}
    for line in evening(rules, random):
        with suppress(Refusal):
            length = store.log.length()
            table.run(line)
            if store.log.length() > length:
                moments[store.log.length()] = records(store.world)
        assert SECRET not in repr(seen(table)), line
    end = records(store.world)

    _, world, log = export.load(tomllib.loads(tomli_w.dumps(export.dump(store))))
    assert (records(world), log) == (end, store.log.whole())

    undone = 0
    while store.head:
        table.run("undo")
        undone += 1
    assert records(store.world) == start
    table.run(*["redo"] * undone)
    assert records(store.world) == end

    for number in random.sample(sorted(moments), 10):
        with suppress(Refusal):  # if it stands there already
            table.run(f"rewind {number}")
        assert records(store.world) == moments[number]
    return len(moments)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", PACKS)
def test_an_evening_can_be_undone_redone_exported_and_rewound_and_keeps_its_secret(rules, seed):
    assert play_an_evening(rules, seed) > 20


def reply_or_refusal(table, line):
    try:
        return table.reply(line)
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", PACKS)
def test_an_open_session_plays_like_one_that_is_read_afresh_for_each_command(rules, seed):
    """The first has every index and cache that play builds up. The second has none, and packed scenery."""
    install_pack(rules)
    kept_open = Table(rules)
    reopened = Table(rules)
    for line in evening(rules, Random(seed)):
        store = Store(reopened.session.store._db)
        store.catch_up()
        reopened.session = Session(store, reopened.session.packs)
        assert reply_or_refusal(reopened, line) == reply_or_refusal(kept_open, line), line
        assert reopened.state == kept_open.state, line
