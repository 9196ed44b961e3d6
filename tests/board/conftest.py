from functools import cache

import pytest

from host_tools.board import install
from tests.board.fixtures import birdtable  # noqa: F401
from tests.board.standin import fresh_drive, put_stored
from tests.history.played import evening

read_deck = cache(install.read_deck)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """A hundred installs need prepare their files only once, and need not wait for the disk."""
    monkeypatch.setattr(install, "read_deck", read_deck)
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
