import pytest

from tests.support.drives import birdtable  # noqa: F401


@pytest.fixture
def saved(tmp_path):
    def save(stored):
        stored.save(tmp_path / "backup.zip")
        return tmp_path / "backup.zip"

    return save
