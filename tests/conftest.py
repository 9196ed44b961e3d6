import os

import pytest

from tests.support.command import birdtable  # noqa: F401

# Parts of a test's path or name that make it slow, besides the mark itself.
SLOW = (
    "/test_browser.py",
    "/test_cases.py",
    "/test_choices.py",
    "/test_cuts.py",
    "/test_defaults.py",
    "/test_demo.py",
    "/test_doctor.py",
    "/test_guide.py",
    "/test_install.py",
    "/test_journey.py",
    "/test_link.py",
    "/test_micropython.py",
    "/test_migration.py",
    "/test_monkey.py",
    "/test_noise.py",
    "/test_packaging.py",
    "/test_real_table.py",
    "/test_remedies.py",
    "/test_screens.py",
    "/test_seat.py",
    "/test_table.py",
    "/test_taps.py",
    "/test_watch.py",
    "test_a_full_disk_leaves",
    "test_a_full_history_keeps",
    "test_bench_counts",
    "test_calls_stay_shallow",
    "test_damage_costs_only_what_it_touches",
    "test_every_page_of_the_tour_fits",
    "test_shrubbery_plays_well",
)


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


def pytest_collection_modifyitems(items):
    for item in items:
        if any(part in item.nodeid for part in SLOW):
            item.add_marker(pytest.mark.slow)
