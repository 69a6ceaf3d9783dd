"""The files that keep the tracebacks of faults, and the fixture that fails a test for one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dented.tui.faults import LARGEST_FILE, MOST_FILES, FaultLog

ROOT = Path(__file__).parents[2]


def raised(error):
    """Return an error with a traceback, from a frame that holds a secret."""
    secret = "".join(["hidden ", "dragon"])  # noqa: F841
    try:
        raise error
    except Exception as caught:
        return caught


@pytest.mark.expects_fault
def test_the_file_is_private_and_has_the_traceback_but_no_local_variables(home):
    umask = os.umask(0)
    try:
        path = FaultLog().record(raised(KeyError("lost\x1b[2J")))
    finally:
        os.umask(umask)
    assert path.parent == home / "faults"
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    text = path.read_text(encoding="utf-8")
    assert all(part in text for part in ("Traceback", "in raised", "KeyError"))
    assert "hidden dragon" not in text


@pytest.mark.expects_fault
def test_a_long_report_keeps_its_two_ends_as_plain_text():
    path = FaultLog().record(raised(ValueError("\x1b[2J\udc80" + "門" * LARGEST_FILE + " the end")))
    text = path.read_text(encoding="utf-8")
    assert path.stat().st_size <= LARGEST_FILE
    assert text.startswith("Traceback") and text.endswith("the end\n")
    assert "\x1b" not in text


@pytest.mark.expects_fault
def test_only_the_newest_files_are_kept(home):
    oldest = home / "faults" / "20000101-000000-000000.txt"
    oldest.parent.mkdir(parents=True)
    oldest.touch()
    for _ in range(MOST_FILES + 5):
        assert FaultLog().record(raised(KeyError())).exists()
    assert len(list(oldest.parent.iterdir())) == MOST_FILES
    assert not oldest.exists()


@pytest.mark.expects_fault
def test_a_fault_that_recurs_keeps_one_file_for_as_long_as_that_exists():
    log = FaultLog()
    first = log.record(raised(KeyError(1)))
    assert log.record(raised(KeyError(2))) == first
    assert log.record(raised(ValueError())) != first
    first.unlink()
    assert log.record(raised(KeyError(3))).exists()


CARELESS_TESTS = """
import sys
import pytest
from tests.support.dashboard import HeadlessDashboard
from tests.support.pty import Pty

FAULTY = (
    "import sys; from dented.tui.dashboard.modes.browse import Browse; from dented.tui.cli.main import main;"
    "Browse.press = lambda *_: 1 / 0; sys.exit(main())"
)

@pytest.fixture(params=["writable", "unwritable"])
def folder(request, home):
    home.mkdir()
    if request.param == "unwritable":
        (home / "faults").touch()

def test_in_process(folder):
    HeadlessDashboard("pf2e").recover(KeyError())

def test_in_a_pty(folder):
    with Pty("demo", command=(sys.executable, "-c", FAULTY)) as gm:
        gm.shows("Objects").type("x").shows("has a fault")

def test_with_no_fault():
    HeadlessDashboard("pf2e").frame()
"""


def test_a_test_that_meets_a_fault_fails(tmp_path):
    (tmp_path / "test_careless.py").write_text(CARELESS_TESTS)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.conftest", "--basetemp", "temp"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1
    assert "5 passed, 4 errors" in done.stdout
    assert "Dented survived a fault" in done.stdout
