"""The settings file."""

import pytest

from dented.tui import settings
from tests.support.dashboard import HeadlessDashboard


def load(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text, encoding="utf-8")
    return settings.load_settings(tmp_path / "settings.toml")


def test_a_file_as_people_save_it(tmp_path):
    found = load(tmp_path, '\ufeffTheme = "Light"\r\nascii = "yes"\r\n[Keys]\r\nUndo = ["z", "Ctrl+Z"]\r\n')
    assert found == settings.Settings(theme="light", ascii=True, keys={"undo": ["z", "ctrl+z"]})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('them = "dark"', "Did you mean 'theme'?"),
        ('theme = "drak"', "Did you mean 'dark'?"),
        ('[keys]\nundo = "A"', "reserved"),
        ('[keys]\nundo = "hyper+u"', "not a key"),
        ('[keys]\nundo = "z"\nredo = "z"', "already given to undo"),
        ('[colors]\nbad = "reddish"', "not a colour"),
        ("theme = dark", "not valid TOML"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, words):
    (problem,) = load(tmp_path, text).problems
    assert words in problem


def test_a_key_given_to_one_action_is_taken_from_another():
    dashboard = HeadlessDashboard("pf2e", "add chair", "hit chair 5", keys={"undo": ["n"]})
    assert dashboard.type("u")["Chair"]["hp"] == 10
    assert dashboard.type("n")["Chair"]["hp"] == 12
    assert "n undo" in dashboard.text
