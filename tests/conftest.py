import os

import pytest

from tests.support.command import birdtable  # noqa: F401


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test may touch the user's saved games or backups."""
    monkeypatch.setenv("BIRDTABLE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI a skip is a failure, but for the tests that need the emulator's images."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("emulator"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr[2]}"
    return report
