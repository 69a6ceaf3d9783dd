"""Settings and fixtures for every test."""

import traceback

import pytest
from hypothesis import HealthCheck, settings

from dented.tui.faults import FaultLog
from tests.support import faults

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Point DENTED_HOME at an empty folder, so that no test touches the real user's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DENTED_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_survived_faults(request, home, monkeypatch):
    """Fail a test in which Dented survived a fault, in any process, unless it is marked `expects_fault`."""
    record = FaultLog.record

    def record_and_note(self, error):
        faults.SURVIVED.append("".join(traceback.format_exception(error)))
        return record(self, error)

    monkeypatch.setattr(FaultLog, "record", record_and_note)
    faults.SURVIVED.clear()
    yield
    reports = [path.read_text(encoding="utf-8") for path in home.glob("faults/*.txt")] + faults.SURVIVED
    if request.node.get_closest_marker("expects_fault"):
        assert reports, "The test is marked expects_fault, but met none."
    elif reports:
        pytest.fail(f"Dented survived a fault:\n{reports[0]}", pytrace=False)
