"""The installed files on MicroPython with a 320k heap, which is about what a Pico has.

The simulator plays first. MicroPython then gets the same SPI bytes, ticks and presses, and must
show the same screens and store the same records.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from birdtable.device import Device
from birdtable.storage import slots
from host_tools.bench.figure import played
from host_tools.bench.tour import whole_tour
from host_tools.board.program import program_files
from host_tools.records.history import read_journal
from host_tools.sim.headless import with_game
from host_tools.sim.panel import Glass
from host_tools.sim.pins import KeyQueue
from host_tools.sim.wires import Spi
from host_tools.stored import Stored
from tests.pico.recorded_board import told
from tests.support.monkey import Monkey
from tests.support.table import Table, both_decks, deck


def journal(stored):
    """MicroPython's dicts have no order, so JSON is compared by meaning."""
    store = stored.open()
    games = [(game.header, list(game.saved.log.since(0))) for game in read_journal(store)[0]]
    return games, store.settings, store.players, bytes(store.stickers.table)


@pytest.fixture
def same_on_micropython(tmp_path, monkeypatch):
    micropython = os.environ.get("MICROPYTHON") or shutil.which("micropython")
    if not micropython:
        pytest.skip("needs MicroPython: install micromamba, or set MICROPYTHON")
    steps, miso, screens, parts = [], bytearray(), [], bytearray()

    def also(owner, name, note):
        real = getattr(owner, name)

        def method(self, *given, **named):
            result = real(self, *given, **named)
            note(*given, **named)
            return result

        monkeypatch.setattr(owner, name, method)

    def heard(out, into, in_end=None, **_):
        miso.extend([len(into[:in_end]), *into[:in_end]])

    def show(screen, view, real=Glass.show):
        screens.append(told(view))
        parts.append(real(screen, view))
        return parts[-1]

    def check(stored, play):
        also(Device, "step", lambda now: steps.append(str(now)))
        also(KeyQueue, "put", lambda key, down: steps.append(f"p{key}{down:d}"))
        also(Spi, "write_readinto", heard)
        monkeypatch.setattr(Glass, "show", show)
        table = Table(stored)
        table.sim.app.chance = lambda count: count // 2
        play(table)
        # The bytecode is MicroPython's own but for its first byte.
        files = {
            name: b"M" + it[1:] if name.endswith(".mpy") else it
            for name, it in program_files().items()
        }
        files |= stored.decks | {slots.NAME: stored.store, "nvm": stored.nvm}
        files |= {"miso": miso, "parts": parts, "steps": "\n".join(steps).encode()}
        files["main.py"] = Path(__file__).with_name("recorded_board.py").read_bytes()
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)
        command = [micropython, "-X", "heapsize=320k", "main.py"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, (result.stdout + result.stderr)[-1500:]
        assert result.stdout.splitlines() == screens
        theirs = Stored((tmp_path / "nvm").read_bytes(), (tmp_path / slots.NAME).read_bytes())
        assert journal(theirs) == journal(table.sim.flash.stored())

    return check


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [
        ("shrubbery", 4, {}),
        ("shrubbery", 2, {"seat": 1, "strict_touch": True}),
        ("birds", 9, {}),
        ("birds", 3, {"seat": 0}),
    ],
)
def test_a_whole_game(same_on_micropython, name, players, rules):
    record = played(deck(name), players, 1, **rules)

    def play(table):
        table.resume()
        table.play(record.events)
        assert "win" in table.says

    same_on_micropython(with_game(both_decks(), record), play)


@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_in_every_menu(same_on_micropython, seed):
    def play(table):
        monkey = Monkey(seed, cuts=False, table=table)
        for _ in range(2500):
            monkey.act()

    same_on_micropython(both_decks(False, "birds-misprint"), play)


def test_the_benchmarks_tour_of_every_mode(same_on_micropython):
    same_on_micropython(both_decks(), whole_tour)
