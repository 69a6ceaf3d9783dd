"""A session from a newer Dented says "upgrade", and only a damaged one says "damaged"."""

from contextlib import closing

import pytest

from dented.core.errors import Unreadable
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, run_sql, saved

MIGRATE = "BEGIN; ALTER TABLE log RENAME TO story; DROP TABLE state; PRAGMA user_version = 99; COMMIT"


def rewrite(key, value):
    """The SQL by which another writer saves a record."""
    return f"""
        UPDATE session SET revision = revision + 1;
        UPDATE state SET value = CAST({value} AS BLOB), revision = (SELECT revision FROM session) WHERE key = '{key}'
    """


def refusal_of(act):
    with pytest.raises(Unreadable) as caught:
        act()
    return str(caught.value).partition(".dented")[2]


def assert_says_upgrade(act):
    message = refusal_of(act)
    assert "Upgrade Dented" in message and "damaged" not in message


def test_a_session_that_a_newer_dented_migrates_while_it_is_open():
    with closing(Saved("friday", DOOR)) as table, Store.open(table.path, writable=False) as viewer:
        run_sql(table.path, MIGRATE)
        assert_says_upgrade(table.store.catch_up)
        assert_says_upgrade(viewer.catch_up)
        assert_says_upgrade(lambda: table.store.log.tail(5))
        assert_says_upgrade(lambda: table.run("hit door 1"))
    assert_says_upgrade(lambda: Store.open(table.path))


def test_nothing_is_written_to_a_newer_format_even_if_its_tables_look_the_same():
    with closing(Saved("friday", DOOR)) as table:
        run_sql(table.path, "PRAGMA user_version = 99")
        assert_says_upgrade(lambda: table.run("hit door 1"))


@pytest.mark.parametrize("key", ["thing 1", "table"])
def test_a_record_with_an_unknown_field(key):
    with closing(Saved("friday", DOOR)) as table:
        run_sql(table.path, rewrite(key, "json_set(CAST(value AS TEXT), '$.aura', 5)"))
        assert_says_upgrade(table.store.catch_up)
    assert_says_upgrade(lambda: Store.open(table.path))


@pytest.mark.parametrize("key", ["thing 1", "table"])
def test_broken_json_is_damage_even_after_an_unknown_field(key):
    with closing(Saved("friday", DOOR)) as table:
        run_sql(table.path, rewrite(key, """'{"aura": 5, ]['"""))
        assert "is damaged" in refusal_of(table.store.catch_up)
    assert "is damaged" in refusal_of(lambda: Store.open(table.path))


def test_a_game_that_this_dented_lacks():
    path = saved("friday", DOOR)
    run_sql(path, "UPDATE session SET rules = 'chess'")
    assert_says_upgrade(lambda: Store.open(path))
