import pytest

from tests.board.fixtures import birdtable  # noqa: F401
from tests.board.standin import fresh_drive, put_stored
from tests.history.played import evening


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    """Hundreds of files are written here, and no test pulls this computer's plug."""
    monkeypatch.setattr("os.fsync", lambda file: None)


@pytest.fixture
def drive(tmp_path):
    return fresh_drive(tmp_path / "CIRCUITPY")


@pytest.fixture
def used(drive, birdtable):  # noqa: F811
    """A drive that has seen an evening's play, with decks and settings of its owner's."""
    birdtable("install", "--drive", drive)
    put_stored(drive, evening())
    with (drive / "settings.toml").open("a") as settings:
        settings.write('MINE = "kept"\nBIRDTABLE_PIEZO = 16\n')
    return drive
