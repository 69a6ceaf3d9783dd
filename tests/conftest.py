"""Settings and fixtures for every test."""

import pytest
from hypothesis import HealthCheck, settings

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
