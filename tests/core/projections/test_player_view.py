import re
from contextlib import suppress

import pytest
from hypothesis import given, settings

from dented.core import sight
from dented.core.errors import Refusal
from dented.core.state import numbering
from dented.core.state.records import Thing
from tests.support.playing import Table
from tests.support.scripts import CAST, scripts
from tests.support.twins import Twins, seen

FIGHT = (
    "add creature as Ilse hp=30 ac=18 pc",
    "add creature as Orc hp=77 ac=14",
    "add steel-shield on orc",
    "add creature as Ghost hp=20 hidden",
    "add creature as Shade hp=20 hidden",
    "init ghost 30",
    "init ilse 20",
    "init shade 15",
    "init orc 10",
)


def marker(table):
    view = seen(table)
    return view.round, next((row.name for row in view.rows if row.acting), None)


@pytest.mark.parametrize("rules", ["pf2e", "tls"])
@pytest.mark.parametrize("seed", range(12))
def test_sessions_that_differ_only_in_secrets_look_the_same(rules, seed):
    twins, played = Twins(rules, seed), []
    for _ in range(60):
        for step in (twins.keep_a_secret, twins.act_in_sight):
            played.append(step())
            assert seen(twins.secret) == seen(twins.plain), played
    assert len(seen(twins.plain).log) > 20
    assert twins.secret.session.store.log.length() > twins.plain.session.store.log.length() + 30


@settings(max_examples=60)
@given(scripts())
def test_no_action_names_what_was_out_of_sight_or_numbers_what_is_not_the_partys(script):
    rules, lines = script
    table = Table(rules, *CAST[rules], "hide orc2", "hide idol")
    world = table.session.world

    def names(test):
        things = [record for _, record in world.written() if isinstance(record, Thing)]
        return {thing.name for thing in things if test(thing)}

    for line in lines:
        sighted, party = names(lambda t: sight.can_see(world, t)), names(world.in_party)
        with suppress(Refusal):
            play = table.session.run(line)
            sighted |= names(lambda t: sight.can_see(world, t))
            is_new = play.is_action and play.parent is None
            for text in [event.text() for event in play.steps[0].public] if is_new else []:
                words = re.sub("|".join(sorted(sighted, key=len, reverse=True) or ["$^"]), "", text)
                assert not any(name in words for name in names(lambda t: True) - sighted), (line, text)
                if not text.startswith(("Round", *party)):
                    assert not re.search(r"\d(?! more)", words), (line, text)
        assert {row.name for row in seen(table).rows} <= sighted | {
            numbering.split(name)[0] for name in sighted
        }
        party = names(world.in_party)
        party |= {numbering.split(name)[0] for name in party}
        assert {row.name for row in seen(table).rows if row.gauge or row.facts} <= party


def test_the_party_has_numbers_and_everything_else_has_words():
    table = Table("pf2e", *FIGHT, "add wood-door", "hit door 30", "hit ilse 4", "hit orc 9")
    view = seen(table)
    assert view.log[-3:] == ("Wood Door is hit and is Broken.", "Ilse is hit: 30 → 26.", "Orc is hit.")
    assert [(row.name, row.state, row.gauge and row.gauge.text) for row in view.rows] == [
        ("Ilse", "Up", "26/30"),
        ("Orc", "Up", None),
        ("Wood Door", "Broken", None),
    ]


def test_the_marker_and_the_round_wait_through_hidden_turns():
    table, marks = Table("pf2e", *FIGHT), []
    for _ in range(6):
        table.run("next")
        marks.append(marker(table))
    assert marks == [(0, None), (1, "Ilse"), (1, "Ilse"), (1, "Orc"), (1, "Orc"), (2, "Ilse")]


def test_the_marker_stays_on_one_who_was_revealed_on_its_turn():
    table = Table("pf2e", *FIGHT, "init shade 25", "next", "reveal ghost")
    assert marker(table) == (1, "Ghost")
    table.run("next")
    assert (table.state["turn"], marker(table)) == ("Shade", (1, "Ghost"))


def test_a_hidden_actor_that_becomes_hidden_gear_is_not_announced():
    lines = ("add hazard as Snare hardness=1 hp=9", "init snare 40", "next", "give snare ghost")
    assert "Snare" not in repr(seen(Table("pf2e", *FIGHT, *lines, "set ghost.snare hidden=no")))


def test_hiding_reads_like_removing_and_revealing_like_adding():
    assert seen(Table("pf2e", *FIGHT, "hide orc")) == seen(Table("pf2e", *FIGHT, "remove orc"))
    revealed = Table("pf2e", "add spinning-blade-pillar", "reveal pillar")
    assert seen(revealed) == seen(Table("pf2e", "add spinning-blade-pillar hidden=no"))
    assert len(seen(revealed).rows) == 2


def test_a_line_that_was_secret_when_written_stays_secret():
    table = Table("pf2e", *FIGHT, "hit ghost 3", "rename ghost Stranger", "reveal stranger")
    assert [line for line in seen(table).log if "Stranger" in line or "Ghost" in line] == [
        "Stranger is here."
    ]


def test_another_scene_is_unseen_until_presented_but_the_party_is_followed():
    table = Table("pf2e", *FIGHT, "scene new crypt", "add creature x2 as Lich hp=9", "hit ilse 1")
    assert not re.search("crypt|Lich", repr(seen(table)))
    assert seen(table).rows[0].gauge.text == "29/30"
    table.run("present")
    assert (seen(table).scene, [row.name for row in seen(table).rows]) == (
        "crypt",
        ["Ilse", "Lich 1", "Lich 2"],
    )


def test_handing_over_and_crowds_are_told_briefly():
    table = Table("pf2e", *FIGHT, "give orc.shield ilse", "drop ilse.shield", "add creature x3 as Rat hp=1")
    assert seen(table).log[-3:] == (
        "Steel Shield passes to Ilse.",
        "Steel Shield is dropped.",
        "Rat 1, Rat 2 and Rat 3 are here.",
    )


@pytest.mark.parametrize("afterwards", [[], ["remove orc"], ["rename orc Ogre"]])
def test_what_is_hidden_later_leaves_the_log_too(afterwards):
    table = Table("pf2e", *FIGHT, "hit orc 9", "break orc.shield", "next", "next", "hide orc", *afterwards)
    never_there = Table("pf2e", FIGHT[0], "init ilse 20", "next")
    assert seen(table) == seen(never_there)


def test_a_new_name_is_not_announced_and_the_old_one_is_gone():
    table = Table("pf2e", *FIGHT, "hit orc 9", "rename orc Stranger")
    assert seen(table).log[-1] == "Stranger is hit."
    assert "Orc" not in repr(seen(table))


@pytest.mark.parametrize(
    ("rules", "cast", "secrets", "hit"),
    [
        ("tls", "add creature as Kip def=6 vit=3 pc", ["add armor on kip bonus=3 hidden"], "hit kip 2"),
        ("tls", "add creature as Kip def=6 vit=3 pc", ["add furniture cover=full hidden", "cover kip furn"], "hit kip 2"),
        ("pf2e", "add creature as Kip hp=9 ac=15 pc", ["add steel-shield on kip hidden", "raise kip"], "hit kip 2"),
        ("pf2e", "add creature as Kip hp=9 ac=15 pc", ["add full-plate on kip hidden", "break kip.armor"], "hit kip 2"),
    ],
)  # fmt: skip
def test_hidden_things_move_no_number(rules, cast, secrets, hit):
    assert seen(Table(rules, cast, *secrets, hit)) == seen(Table(rules, cast, hit))


def test_a_lone_visible_copy_has_no_number():
    table = Table("pf2e", "add creature x3 as Rat hp=5 hidden", "reveal rat2", "hit rat2 1")
    assert seen(table) == seen(Table("pf2e", "add creature as Rat hp=5", "hit rat 1"))
    table.run("reveal rat3")
    assert [row.name for row in seen(table).rows] == ["Rat 2", "Rat 3"]


def test_foes_show_conditions_cover_and_damaged_gear_and_the_party_its_wounds():
    table = Table("tls", "add creature as Kip def=6 vit=3 pc", "add creature as Guard def=5 vit=2")
    table.run(
        "add shield on guard", "add ranged-weapon as Gun on guard", "add furniture as Crate cover=partial"
    )
    table.run("cover guard crate", "cond guard prone rounds=3", "hit guard.gun 1", "wound kip minor sprain")
    table.run("init kip 3", "next")
    assert [(row.name, row.tags) for row in seen(table).rows] == [
        ("Kip", "minor sprain"),
        ("Guard", "prone, partial cover"),
        ("Gun", ""),
        ("Crate", "partial cover"),
    ]
    assert not any("turn" in line for line in seen(table).log)


def test_what_is_saved_hidden_is_added_hidden():
    table = Table("pf2e", *FIGHT, "save ghost as wisp", "add wisp as Wisp")
    assert table["Wisp"]["hidden"]
