"""What the tests of the board commands and of `history` share."""

import sys
from types import SimpleNamespace

import pytest

from host_tools.board import identity, ports
from host_tools.cli import main


@pytest.fixture
def birdtable(monkeypatch, capsys, tmp_path):
    """Runs the command. It finds no drive or port of this computer, and keeps its own backups."""
    monkeypatch.setenv("BIRDTABLE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(ports, "comports", list)
    monkeypatch.setattr(identity, "mounts", list)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["birdtable", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, out + err
        return SimpleNamespace(out=out, err=err)

    return run
