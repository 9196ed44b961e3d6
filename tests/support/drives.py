"""What the tests of the board commands and of `history` share."""

import sys
from functools import cache
from types import SimpleNamespace

import pytest

from host_tools.cli import main
from host_tools.drives import identity, serial_ports
from host_tools.install import install
from tests.history.played import evening
from tests.support.standin import fresh_drive, put_stored


@pytest.fixture
def birdtable(monkeypatch, capsys, tmp_path):
    """Runs the command. It finds no drive or port of this computer, and keeps its own backups."""
    monkeypatch.setenv("BIRDTABLE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(serial_ports, "comports", list)
    monkeypatch.setattr(identity, "mounts", list)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["birdtable", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, out + err
        return SimpleNamespace(out=out, err=err)

    return run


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
def used(drive, birdtable):
    """A drive that has seen an evening's play, with decks and settings of its owner's."""
    birdtable("install", "--drive", drive)
    put_stored(drive, evening())
    with (drive / "settings.toml").open("a") as settings:
        settings.write('MINE = "kept"\nBIRDTABLE_PIEZO = 16\n')
    return drive
