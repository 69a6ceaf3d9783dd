"""Keys that arrive together do what they do when each is drawn before the next."""

import pytest

from tests.support.dashboard import HeadlessDashboard
from tests.support.disks import hp_of, log_of, saved, state_of
from tests.support.keys import SEEDED, hurried, sent
from tests.support.pty import BACKSPACE, CTRL_C, ENTER
from tests.support.scripts import CAST

THE_END = [*["ctrl+c"] * 3, *":note the end", "enter"]


def cast(rules):
    """With no dice, so that every copy starts the same."""
    return [line for line in CAST[rules] if "+" not in line]


def outcome(dashboard):
    log = [(line.text, line.mark) for line in dashboard.state.session.store.log.transcript()]
    return (
        log,
        dict(dashboard.state.world.written()),
        dashboard.state.objects.cursor.index,
        dashboard.state.objects.marks,
        type(dashboard.context.mode),
    )


def slowly(rules, keys):
    dashboard = HeadlessDashboard(rules, *cast(rules))
    for key in keys:
        dashboard.press(key)
        dashboard.frame()
    return dashboard


@pytest.mark.parametrize("rules", ["pf2e", "tls"])
@pytest.mark.parametrize("seed", range(10))
def test_no_key_depends_on_the_screen_having_been_drawn(rules, seed):
    keys = hurried(seed)
    dashboard = HeadlessDashboard(rules, *cast(rules))
    for key in keys:
        dashboard.press(key)
    assert outcome(dashboard) == outcome(slowly(rules, keys))


@pytest.mark.parametrize(("rules", "seed"), [("pf2e", 100), ("pf2e", 101), ("tls", 102), ("tls", 103)])
def test_500_keys_in_one_write_match_the_same_keys_one_at_a_time(start, rules, seed):
    keys = hurried(seed)
    logs = {}
    for name, writes in (("burst", [sent(keys)]), ("slow", [sent([key]) for key in keys])):
        saved(name, *cast(rules), rules=rules)
        gm = start("play", name, command=SEEDED).shows("Ilse")
        for data in writes:
            gm.type(data).pump(0.003)
        gm.type(sent(THE_END) + "q")
        assert gm.exit_status() == 0
        logs[name] = log_of(name)
    assert logs["burst"] == logs["slow"] == outcome(slowly(rules, keys + THE_END))[0]
    assert state_of("burst", rules) == state_of("slow", rules)
    assert len(logs["burst"]) > len(cast(rules)) + 15


def test_the_bursts_that_go_wrong_in_a_stock_app(play):
    gm = play().type(f"15{BACKSPACE}2{ENTER}{ENTER}/do{ENTER}mhit{ENTER}3{ENTER}{ENTER}{CTRL_C}q")
    assert (gm.exit_status(), hp_of("friday"), len(log_of("friday"))) == (0, 8985, 3)


def test_keys_typed_before_the_dashboard_is_up_are_kept(start, friday):
    start("play", "friday").type(f"12{ENTER}").shows("9000 → 8988")
