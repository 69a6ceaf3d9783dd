"""Tests parsing the address of a pack. Nothing is fetched."""

import pytest

from dented.content.install.source import read_address
from dented.core.errors import Refusal


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("http://127.0.0.1/a.toml", "not encrypted"),
        ("git://127.0.0.1/a.git", "not encrypted"),
        ("ext::sh -c true", "cannot be fetched with ext::"),
        ("fd::3", "cannot be fetched with fd::"),
        ("--upload-pack=true.git", "no file or folder"),
        ("ssh://-oProxyCommand=true/a.git", "not a valid URL"),
        ("https://", "not a valid URL"),
        ("https://me:sec/ret@127.0.0.1/a.toml", "not a valid URL"),
    ],
)
def test_addresses_that_are_never_tried(source, words):
    with pytest.raises(Refusal, match=words) as caught:
        read_address(source)
    assert "sec/ret" not in str(caught.value)


@pytest.mark.parametrize(
    "source", ["git@example.invalid:a/b", "ssh://example.invalid/b", "https://example.invalid/b.git/"]
)
def test_addresses_that_mean_git(source):
    assert read_address(source).way == "git"
