"""A row of the object list."""

import pytest

from dented.core.rules.games import game_ids
from tests.support.dashboard import HeadlessDashboard


@pytest.mark.parametrize("rules", game_ids())
def test_a_rows_name_and_state_lie_within_48_columns(rules):
    dashboard = HeadlessDashboard(rules, 'add wood as "An Absurdly Long Name For A Door 12"', "break an")
    assert all(text in dashboard.text.splitlines()[2][:48] for text in ("An Absurd", " 12", "BROKEN"))
