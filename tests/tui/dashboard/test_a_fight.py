"""A real fight at 80x24: what is in view, and how few keys each job takes."""

import re

import pytest

from tests.support.dashboard import HeadlessDashboard, keys_of
from tests.support.playing import dented

FIGHTS = {
    "pf2e": ("tidewater", "load party", "add wrecker x5", "add dredger"),
    "tls": ("relay-nine", "load crew", "add claim-guard x5 as Guard", "add ore-loader"),
}


@pytest.fixture
def fight():
    def make(rules, *more, size=(80, 24)):
        pack, *lines = FIGHTS[rules]
        assert dented("pack", "add", pack).returncode == 0
        return HeadlessDashboard(rules, *lines, *more, size=size, ask="never")

    return make


def listed(dashboard):
    """The rows of the list."""
    _, lines = dashboard.frame()["left"]
    return ["".join(text for text, _ in line) for line in lines[1:-1]]


def row(dashboard, name):
    return next(line for line in listed(dashboard) if name in line)


def within(dashboard, keys, budget):
    assert len(keys_of(keys)) <= budget
    return dashboard.type(keys)


def test_four_pcs_and_six_monsters_fit_with_their_numbers_and_conditions(fight):
    lines = ["cond wrecker1 frightened 2", "cond wrecker1 prone", "persist wrecker1 1d6 fire"]
    lines += ["hit warden.shield 9", "break pilot.armor", "hit witch 29", "init party 9", "init foes", "next"]
    dashboard = fight("pf2e", *lines)
    assert re.search(r"Warden▸ +20 +47/47 .* Shield 16", row(dashboard, "Warden"))
    assert "BROKEN" in row(dashboard, "Pilot") and "DYING 1" in row(dashboard, "Witch")
    text = "\n".join(listed(dashboard)).lower()
    assert all(
        word in text for word in ("fri", "prone", "1d6", *(f"wrecker {n}" for n in range(1, 6)), "dredger")
    )
    assert "intact" not in text and "breastplate" not in text


def test_a_crew_and_its_foes_fit_too(fight):
    dashboard = fight("tls", "hit guard1 10", "wound medic minor puncture", "set guard2.carbine supply=empty")
    assert len([line for line in listed(dashboard) if re.search(r"/\d+ [●○]", line)]) == 10
    assert "DYING" in row(dashboard, "Guard 1") and "EMPTY" in row(dashboard, "Guard 2")
    assert "Lid d6" in row(dashboard, "Rigger") and "Ble1" in "".join(listed(dashboard))


def test_the_log_gives_up_rows_before_the_list_does(fight):
    dashboard = fight("pf2e", "add wood-door", "add table", "add chair")
    assert all(any(name in line for line in listed(dashboard)) for name in ("Warden", "Chair"))


def test_conditions_shorten_and_are_counted_where_no_line_is_spare():
    dashboard = HeadlessDashboard("pf2e", "add creature x30 as Orc hp=9 ac=15", "cond orc1,orc2 frightened 2")
    for line in ("cond orc1,orc2 prone", "persist orc1,orc2 1d6 fire", "cond orc2 dazzled,blinded,grabbed"):
        dashboard.state.session.run(line)
    assert "Fri2 Prone 1d6fire" in row(dashboard, "Orc 1 ")
    assert re.search(r"Fri2 Prone 1d6fire \+3", row(dashboard, "Orc 2 "))


def test_gear_unfolds_and_has_a_row_while_it_is_selected_or_marked(fight):
    dashboard = fight("pf2e")
    count = len(dashboard.state.objects.ids)
    assert len(dashboard.type("<right>").state.objects.ids) == count + 3
    assert dashboard.type("<down>6<enter><left>").state.objects.selected.name == "Warden"
    assert "Shield 19" in row(dashboard, "Warden")
    dashboard.type("/pilot.rap<enter> /priest.sh<enter>")
    assert len(dashboard.state.objects.ids) == count + 2
    assert dashboard.type("<down><escape>").state.objects.selected.name == "Witch"
    assert len(dashboard.state.objects.ids) == count


def test_whoever_has_the_turn_is_in_view_and_the_selection_stays():
    orcs = 'add creature x60 as Orc hp=9 strikes="axe +9 1d8 s"'
    dashboard = HeadlessDashboard("pf2e", orcs, "init orc* 5").type("/orc30<enter>")
    for turn in range(1, 61):
        dashboard.type("n")
        assert "▶" in row(dashboard, f"Orc {turn} ") and "▌" in row(dashboard, "Orc 30 ")
    assert "x axe +9 1d8 S" in dashboard.text


@pytest.mark.parametrize(("rules", "foe", "pc"), [("pf2e", "dredger", "witch"), ("tls", "guard1", "medic")])
def test_a_strike_is_two_keys(fight, rules, foe, pc):
    dashboard = fight(rules, f"init {foe} 20", "next").type(f"/{pc}<enter>")
    events = within(dashboard, "x<enter>", 2).state.session.store.log.tail(1)[0].events
    assert events[0].target.name.lower() == pc and events[0].attacker.id == dashboard.state.world.scene.turn


def test_arrows_choose_the_strike_and_tab_the_target(fight):
    twice = 'set dredger strikes="hook +9 1d4 p; hook +3 1d4 p ranged"'
    dashboard = fight("pf2e", twice, "init dredger 20", "next").type("/dredger<enter>x<down><tab><tab>")
    assert "Dredger's hook, at +3" in dashboard.text and "Pilot (38)" in dashboard.text
    assert "Dredger uses Bilge Spray" in dashboard.type("<down><enter>").text


def test_outside_a_combat_the_selected_row_strikes(fight):
    assert "against Skipper" in fight("tls").type("/guard2<enter>x<tab><enter>").text


@pytest.mark.parametrize("rules", FIGHTS)
def test_one_key_rolls_initiative_for_every_foe(fight, rules):
    dashboard = within(fight(rules), "I", 1)
    roots = dashboard.state.world.roots()
    assert [bool(thing.seats) for thing in roots] == [not thing.pc for thing in roots]
    assert "has initiative already" in dashboard.type("I").text


def test_foes_with_no_modifier_are_named(fight):
    assert "No modifier is on record for Rat" in fight("pf2e", "add creature as Rat hp=3").type("I").text


def test_a_usual_blow_is_three_keys(fight):
    dashboard = fight("pf2e", "set wrecker1 weak=slashing:5", "init warden 9", "next").type(
        "/wrecker1<enter>"
    )
    assert within(dashboard, "12<enter>", 3)["Wrecker 1"]["hp"] == 15


def test_mending_is_three_keys_whatever_it_is(fight):
    dashboard = fight("pf2e", "hit dredger,wrecker1 15")
    assert within(dashboard.type("/dredger<enter>"), "+5<enter>", 3)["Dredger"]["hp"] == 40
    assert within(dashboard.type("/wrecker1<enter>"), "+5<enter>", 3)["Wrecker 1"]["hp"] == 22


def test_a_fireball_on_every_foe_is_thirteen_keys(fight):
    dashboard = within(fight("pf2e"), "F21 fi dc=21<enter>", 14)
    text = dashboard.state.session.store.log.tail(1)[0].text
    assert text.count("against DC 21") == 6 and "fire" in text and "Warden" not in text


@pytest.mark.parametrize("keys", ["C12345<escape>", "C<enter><enter><enter><enter><enter><escape>"])
@pytest.mark.parametrize("rules", FIGHTS)
def test_five_conditions_end_in_eight_keys(fight, rules, keys):
    dashboard = fight(rules, "cond party prone", 'cond party "on fire"')
    within(dashboard, keys, 8)
    assert sum(len(thing.conditions) for thing in dashboard.state.world.roots()) == 3
    assert dashboard.context.is_browsing


def test_a_dc_can_be_typed_as_it_is_said(fight):
    assert (
        "against DC 19" in fight("pf2e").type("F18 fire dc 19<enter>").state.session.store.log.tail(1)[0].text
    )


def test_a_short_log_shows_a_breaths_damage_first(fight):
    dashboard = fight("pf2e", "use dredger.bilge wrecker1,wrecker2")
    assert (
        re.search(r"(?s)Wrecker 1: \d+ .*Wrecker 2: \d+ ", dashboard.text)
        and "l shows the rest" in dashboard.text
    )


def test_a_whole_word_is_found_before_a_longer_one(fight, tmp_path):
    pack = tmp_path / "wardens.toml"
    pack.write_text('[pack]\nid = "wardens"\nrules = "pf2e"\n[items.doorwarden]\nhp = 9\n')
    assert dented("pack", "add", pack).returncode == 0
    assert fight("pf2e").type("adoor<enter>").state.objects.selected.name.endswith(" Door")


def test_a_block_that_comes_too_late_says_so(fight):
    assert "The last action was not a hit" in fight("pf2e").type("b").text


DEVIL = 'add creature as Imp hp=90 resist="physical 5 (except silver)" weak=holy:5'


@pytest.mark.parametrize(
    ("rules", "cast", "keys", "readings"),
    [
        ("pf2e", DEVIL, "15", "15 · slashing 10 · silver 15 · holy +5"),
        ("pf2e", DEVIL, "15 p", "10 · silver +5 · holy +5"),
        ("pf2e", DEVIL, "2d6", "at most 12 · slashing 7 · silver 12 · holy +5"),
        ("pf2e", "add creature as Imp hp=90 immune=fire weak=piercing:2", "15", "15 · piercing 17 · fire 0"),
        (
            "tls",
            "add creature as Imp def=90 vit=2 resist=burn:partial weak=shock",
            "8",
            "8 · burn 4 · shock 16",
        ),
        ("pf2e", "add wood-door", "15", None),
        ("pf2e", "add creature as Imp hp=90", "15", None),
    ],
)
def test_the_preview_lists_only_the_readings_that_differ(rules, cast, keys, readings):
    found = re.search(r"^ Tab (.*?) *$", HeadlessDashboard(rules, cast).type(keys).text, re.MULTILINE)
    assert (found and found[1]) == readings


@pytest.mark.parametrize(("tabs", "hp"), [(0, 75), (1, 80), (2, 75), (3, 70), (4, 75)])
def test_tab_goes_round_the_readings(tabs, hp):
    assert HeadlessDashboard("pf2e", DEVIL).type("15" + "<tab>" * tabs + "<enter>")["Imp"]["hp"] == hp


@pytest.mark.parametrize("rules", FIGHTS)
def test_help_opens_on_one_page_of_keys(rules):
    dashboard = HeadlessDashboard(rules).type("?")
    assert "Next turn" in dashboard.text and not re.search(r"of \d+", dashboard.text)
    assert re.search(r"1-17 of \d+", dashboard.type(" ").text)


@pytest.mark.parametrize(
    ("rules", "pack"), [("pf2e", "bestiary"), ("pf2e", "tidewater"), ("tls", "relay-nine")]
)
def test_an_empty_session_leads_to_ready_creatures(rules, pack):
    assert f"dented pack add {pack}" in HeadlessDashboard(rules).text
