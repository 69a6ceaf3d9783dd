"""Subcommands whose standard streams are closed, or will take nothing."""

import os
import subprocess

import pytest

from dented.tui.cli.main import SUBCOMMANDS
from tests.support.cli import start_session, state_of
from tests.support.playing import DENTED, dented
from tests.support.pty import ENTER, Pty

# For each subcommand, some arguments, and the status that they give away from a terminal.
CALLS = {
    "play": (["friday"], 1),
    "demo": ([], 1),
    "watch": (["friday"], 1),
    "do": (["friday"], 0),
    "sessions": ([], 0),
    "log": (["friday"], 0),
    "export": (["friday"], 0),
    "restore": (["friday.toml", "copy"], 0),
    "pack": (["list"], 0),
    "import": (["empty.json", "--out", "imported.toml"], 1),
}


def with_redirection(redirection):
    return ("sh", "-c", f'exec "$@" {redirection}', "sh", DENTED)


def redirected(redirection, *words, **options):
    command = [*with_redirection(redirection), *words]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=120, **options)


@pytest.mark.parametrize("name", SUBCOMMANDS)
@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_changes_no_status_and_gives_no_traceback(tmp_path, name, closed):
    start_session()
    (tmp_path / "empty.json").write_text("{}")
    if name == "restore":
        dented("export", "friday", tmp_path / "friday.toml")
    arguments, status = CALLS[name]
    done = redirected(closed, name, *arguments, cwd=tmp_path)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    assert "dented:" not in done.stdout


def test_commands_are_run_and_saved_with_every_stream_closed():
    start_session()
    assert redirected("<&- >&- 2>&-", "do", "friday", "hit door 15").returncode == 0
    assert state_of()["things"][0]["hp"] == 35


def test_the_dashboard_needs_no_standard_output():
    start_session()
    with Pty("play", "friday", command=with_redirection(">&-")) as gm:
        gm.shows("Door").type(f"15{ENTER}").shows("40 → 35")
        assert gm.type("q").exit_status() == 0


def test_output_that_cannot_be_written_is_reported_in_one_line():
    done = redirected("1</dev/null", "sessions")
    assert (done.returncode, done.stderr) == (1, "dented: Bad file descriptor.\n")


def test_a_refusal_that_cannot_be_printed_does_not_stop_keep_going():
    start_session()
    done = redirected("2</dev/null", "do", "friday", "--keep-going", "hit nobody 1", "hit door 15")
    assert done.returncode == 1
    assert state_of()["things"][0]["hp"] == 35


@pytest.mark.parametrize("word", ["sessions", "--help"])
def test_a_pipe_with_no_reader_ends_it_quietly(word):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run([DENTED, word], stdout=pipe, stderr=subprocess.PIPE, text=True, timeout=120)
    assert done.stderr == ""
