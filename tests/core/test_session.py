import tomllib
from contextlib import suppress

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from dented.core.commands.completion import complete
from dented.core.commands.registry import verbs
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.events.base import as_text, sentences
from dented.core.history.steps import Target
from dented.core.projections import scene_report
from dented.core.projections.preview import preview
from dented.core.rules.games import load_game
from dented.core.store import export
from tests.support.playing import Table
from tests.support.scripts import CAST, TARGETS, scripts


def records(world):
    return {key: record for key, record in world.written() if record is not None}


def attempt(table, line):
    with suppress(Refusal):
        return table.session.run(line, policy=RollPolicy(table.random))
    return None


@given(scripts())
@settings(max_examples=200)
def test_undo_restores_the_exact_state_and_redo_the_next(script):
    rules, lines = script
    table = Table(rules, *CAST[rules])
    for line in lines:
        before, play = records(table.session.world), attempt(table, line)
        after = records(table.session.world)
        if play is None:
            assert after == before
        elif play.is_action:
            table.run("undo")
            assert records(table.session.world) == before
            table.run("redo")
            assert records(table.session.world) == after


@given(scripts())
@settings(max_examples=200)
def test_a_preview_changes_nothing_and_without_dice_is_the_outcome(script):
    rules, lines = script
    table = Table(rules, *CAST[rules])
    for line in lines:
        before = records(table.session.world)
        shown = preview(table.session, line)
        assert records(table.session.world) == before
        play = attempt(table, line)
        if play and not play.throws:
            assert shown.lines == sentences(play.events)
        elif not play and "dc=" in line:
            continue  # a preview expects that a player will be asked for a save that is not on record
        elif not play and "d6" not in line and not line.startswith(("reroll", "amend")):
            assert shown.refusal


@given(scripts(), st.randoms())
@settings(max_examples=150)
def test_every_action_can_be_reached_again_as_it_left_the_session(script, random):
    rules, lines = script
    table = Table(rules)
    store = table.session.store
    moments = {}
    for line in (*CAST[rules], *lines):
        play = attempt(table, line)
        if play and play.is_action:
            moments[store.log.length()] = (records(store.world), list(store.log.public()))
    for number in random.sample(sorted(moments), len(moments)):
        before = (records(store.world), list(store.log.public()))
        if attempt(table, f"rewind {number}"):
            assert (records(store.world), list(store.log.public())) == moments[number]
            if number % 2:
                table.run("undo")
                assert (records(store.world), list(store.log.public())) == before
        else:
            assert before == moments[number]


@given(scripts())
@settings(max_examples=150)
def test_any_session_survives_an_export(script):
    rules, lines = script
    table = Table(rules, *CAST[rules])
    for line in lines:
        attempt(table, line)
    store = table.session.store
    _, world, log = export.load(tomllib.loads(tomli_w.dumps(export.dump(store))))
    assert records(world) == records(store.world)
    assert log == store.log.whole()
    world.built_in_pack = store.world.built_in_pack
    assert scene_report.as_text(store.game, world) == scene_report.as_text(store.game, store.world)


def words(rules):
    declared = verbs(load_game(rules)).values()
    keys = sorted({name for verb in declared for name in verb.options})
    known = sorted({word for verb in declared for word in (*verb.syntax.words, *verb.syntax.clauses)})
    odd = ["", '""', '"', "'", "*", ".", ",", ":", "=", "-", "+", "+3", "-1", "0", "7", "1/0", "d", "d0", "2d6", "1d6-9",
           "1000d1000", "9" * 40, "²", "١", "x2", "x", "none", "all", "[/]", "\\", "wood", "shield", "a:b", "%"]  # fmt: skip
    atom = st.one_of(
        st.sampled_from(odd), st.sampled_from(TARGETS), st.sampled_from(known + keys), st.text(max_size=4)
    )
    option = st.tuples(st.sampled_from(keys), atom).map("=".join)
    rest = st.lists(st.one_of(atom, atom, option, st.tuples(atom, atom).map("".join)), max_size=5)
    return st.tuples(st.sampled_from([verb.name for verb in declared]), rest).map(
        lambda p: " ".join([p[0], *p[1]])
    )


@given(
    st.sampled_from(sorted(CAST)).flatmap(
        lambda r: st.tuples(st.just(r), st.lists(words(r) | st.text(), min_size=15, max_size=30))
    )
)
@settings(max_examples=300)
def test_nothing_escapes_the_parser_but_a_refusal(script):
    rules, lines = script
    table = Table(rules, *CAST[rules])
    for line in lines:
        start, _ = complete(table.session, line)
        assert 0 <= start <= len(line)
        preview(table.session, line, [Target(1)])
        try:
            text = as_text(table.session.run(line).events).split("\n")
        except Refusal as refusal:
            text = [str(refusal)]
        assert text and not any(ord(char) < 32 and char != "\n" for part in text for char in part)
