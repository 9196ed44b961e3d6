"""The installed files on MicroPython, which shows what the simulator cannot.

The simulator plays first. MicroPython then gets the same SPI bytes, ticks and presses, and must
show the same screens and store the same records.
"""

import re
import struct
from pathlib import Path

import pytest

from birdtable.device import Device
from birdtable.storage import page
from birdtable.storage.results import read_long
from host_tools.art import art_files
from host_tools.bench.tour import whole_tour
from host_tools.program.collect import program_files
from host_tools.records.history import read_journal
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from host_tools.sim.panel import Glass, PanelModel
from host_tools.sim.pins import KeyQueue
from host_tools.sim.wires import Spi
from host_tools.stored import Stored
from tests.program.running import run
from tests.program.telling import told
from tests.support.monkey import Monkey
from tests.support.scenes import SCENES
from tests.support.table import Table, both_decks, deck

# These warn early of a Pico's limits; `birdtable bench` has the real figures. A pointer takes
# twice as much here as there. Raise either only after the benchmark has met its heap budget.
MOST_BYTES = 280_000
MOST_NAMES = 1250  # at 1,260 a Pico takes 7.7 KB for more

SHOW_VIEWS = b"""
from stand_ins import start_screen
from birdtable import pages, text
text.use(text.StoredWords(open(text.PATH, "rb")))
with open("panel", "wb") as panel:
    screen = start_screen(panel)
    for line in open("views"):
        screen.show(eval(line, dict(pages.__dict__)))
"""


def drive(decks):
    helpers = {
        it: Path(__file__).with_name(it).read_bytes() for it in ("stand_ins.py", "telling.py")
    }
    return program_files() | decks | art_files(decks, "en", (), 2_000_000) | helpers


WINDOW, FILL = 1, 2  # as stand_ins.py logs them


def painted(log):
    """Yields the panel each time that a page is whole."""
    panel = PanelModel()
    with log.open("rb") as file:
        while head := file.read(3):
            command, size = struct.unpack(">BH", head)
            data = file.read(size)
            if command in (WINDOW, FILL):
                act = panel.window if command == WINDOW else panel.fill
                act(*struct.unpack(f">{size // 2}H", data))
            elif command:
                panel.send(command, data, size)
            else:
                yield panel


def journal(stored):
    """MicroPython's JSON has no order and escapes no accents, so it is compared by meaning."""
    store = stored.open()
    games = [(game.header, list(game.saved.log.since(0))) for game in read_journal(store)[0]]
    long = {name: read_long(store, name) for name in store.long_settings()}
    return games, store.settings | {"long": long}, store.players, bytes(store.stickers.table)


@pytest.fixture
def same_on_micropython(tmp_path, monkeypatch):
    steps, miso, screens = [], bytearray(), []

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
        return real(screen, view)

    def check(stored, play):
        also(Device, "step", lambda now: steps.append(str(now)))
        also(KeyQueue, "put", lambda key, down: steps.append(f"p{key}{down:d}"))
        also(Spi, "write_readinto", heard)
        monkeypatch.setattr(Glass, "show", show)
        table = Table(stored)
        table.sim.app.chance = lambda count: count // 2
        play(table)
        files = drive(stored.decks) | {page.FILE: stored.store, "nvm": stored.nvm}
        files |= {"miso": miso, "steps": "\n".join(steps).encode()}
        files["main.py"] = Path(__file__).with_name("recorded_board.py").read_bytes()
        *shown, fullest, names = run(tmp_path, files)
        assert shown == screens
        *_, panel = painted(tmp_path / "panel")
        assert panel.picture() == table.sim.picture()
        print(fullest, names)
        assert int(fullest) <= MOST_BYTES
        assert int(re.search(r"n_qstr=(\d+)", names)[1]) <= MOST_NAMES
        theirs = Stored((tmp_path / "nvm").read_bytes(), (tmp_path / page.FILE).read_bytes())
        assert journal(theirs) == journal(table.sim.flash.stored())

    return check


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_in_every_menu(same_on_micropython, seed):
    def play(table):
        monkey = Monkey(seed, cuts=False, table=table)
        for _ in range(2500):
            monkey.act()

    same_on_micropython(both_decks(False, "birds-misprint"), play)


@pytest.mark.slow
def test_the_benchmarks_tour_of_every_mode(same_on_micropython):
    same_on_micropython(both_decks(), whole_tour)


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_the_installed_renderer_paints_each_scene_as_the_simulator_does(scene, tmp_path):
    by_decks = {}
    for name, table in scene(False):
        shots = by_decks.setdefault(tuple(table.sim.flash.decks.items()), [])
        shots.append((name, repr(table.sim.view), table.sim.picture()))
    for decks, shots in by_decks.items():
        names, views, pictures = zip(*shots, strict=True)
        files = {"main.py": SHOW_VIEWS, "views": "\n".join(views).encode()}
        run(tmp_path, drive(dict(decks)) | files)
        for name, picture, panel in zip(names, pictures, painted(tmp_path / "panel"), strict=True):
            assert panel.picture() == picture, name
