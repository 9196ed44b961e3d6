import json
import sys
from dataclasses import dataclass

import pytest

from host_tools.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def birdtable(capsys, monkeypatch):
    """Runs the command from its real entry point."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["birdtable", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *capsys.readouterr())

    return run
