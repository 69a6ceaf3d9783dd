"""Follows docs/packs.md from top to bottom. In its output, `...` stands for anything."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from dented.tui.cli.main import main

GUIDE = Path(__file__).parents[2] / "docs" / "packs.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def publish(url, monkeypatch):
    """Git is told that the guide's address is a repository here, and a friend takes over."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Path("gitconfig").absolute()))
    monkeypatch.setenv("DENTED_HOME", str(Path("friend").absolute()))
    for words in (
        ("config", "--global", f"url.{Path.cwd().as_uri()}.insteadOf", url),
        ("init",),
        ("add", "harbor.toml"),
        ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "Share"),
    ):
        subprocess.run(["git", *words], check=True, capture_output=True)


@pytest.mark.skipif(not shutil.which("git"), reason="The guide shares a pack through git")
def test_the_guide(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for language, title, text in BLOCK.findall(GUIDE.read_text(encoding="utf-8")):
        if language in ("toml", "csv"):
            Path(title).write_text(text, encoding="utf-8")
        elif language == "diff":
            old, new = (line[1:] for line in text.splitlines())
            Path(title).write_text(Path(title).read_text().replace(old, new))
        for step in text.split("$ dented ")[1:]:
            command, expected = step.split("\n", 1)
            words = shlex.split(command)
            if words[-1].startswith("https://"):
                publish(words[-1], monkeypatch)
            assert main(words) == (" problem" in expected), command
            printed = capsys.readouterr().out
            assert re.fullmatch(".*".join(map(re.escape, expected.split("..."))), printed, re.DOTALL), printed
            commands += 1
    assert commands == GUIDE.read_text(encoding="utf-8").count("\n$ ")
