"""The board commands against real CircuitPython, through mpremote and a pseudo-terminal."""

import json
import os
import sys
from functools import cache
from pathlib import Path

import pytest

from host_tools.emulator import Pico, serve_terminal
from host_tools.emulator.flash import NVM
from host_tools.emulator.images import VARIABLE
from host_tools.install.drive_files import program_for
from host_tools.install.image import read_circuitpython
from host_tools.sim.simulator import Simulator
from host_tools.stored import Stored
from tests.emulator.boards import EMULATED
from tests.history import played
from tests.support.drives import birdtable  # noqa: F401
from tests.support.standin import STORE, fresh_drive, put_stored

# ruff: noqa: F811
pytestmark = [
    *EMULATED,
    pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminals"),
]


@cache
def evening():
    """As a device leaves it once it has started, so that another start changes nothing."""
    device = Simulator(played.evening())
    device.advance(5000)
    return device.flash.stored()


@pytest.fixture
def drive(birdtable, tmp_path):
    board = read_circuitpython(Path(os.environ[VARIABLE])).identity.board
    fresh_drive(tmp_path / "drive", board=board)  # `install` fills each board's drive differently
    birdtable("install", "--drive", tmp_path / "drive")
    return tmp_path / "drive"


def polls_the_reader(pico):
    """Only the running program does."""
    pico.run(2000)  # time for a restart that has been asked for
    for _ in range(20):
        before = pico.chip.transactions
        pico.run(200)
        if pico.chip.transactions > before + 20:
            return True
    return False


def test_doctor_backup_history_and_an_upgrade(birdtable, drive, tmp_path):
    put_stored(drive, evening())
    birdtable("install", "--drive", drive)  # the art for those decks, which is slow by the port
    (drive / "birdtable/stale.py").write_text("older")
    # Modules that the first screen does without, so that the old program still runs.
    missing, *_, changed = sorted(drive.glob("birdtable/games/birds/[a-z]*.mpy"))
    missing.unlink()
    changed.write_text("older")
    with Pico(drive, nvm=evening().nvm) as pico:
        assert polls_the_reader(pico)
        with serve_terminal(pico) as port:
            birdtable("install", "--port", port)
            assert "132 stickers and 4 games" in birdtable("doctor", "--port", port).out
            birdtable("backup", tmp_path / "all.zip", "--port", port)
            games = json.loads(birdtable("history", "--port", port, "--json").out)["games"]
        assert polls_the_reader(pico)
        flash = pico.flash()
    saved = Stored.load(tmp_path / "all.zip")
    assert (saved.nvm, saved.store) == (evening().nvm, evening().store)
    assert [game["winners"] for game in games] == [[0], [3], [1], []]
    program = program_for(b"", False, read_circuitpython(Path(os.environ[VARIABLE])).identity)
    assert all(flash.read(name) == data for name, data in program.items())
    assert "birdtable/stale.py" not in flash.files()


def test_a_restore_is_cut_in_the_store_and_run_again(birdtable, drive, tmp_path):
    evening().save(backup := tmp_path / "all.zip")
    put_stored(drive, Stored(decks=evening().decks))
    birdtable("install", "--drive", drive)
    with Pico(drive) as pico:
        assert polls_the_reader(pico)
        # A first start writes to the store, and stopping that run would write the directory.
        pico.run(2000)
        pico.power_cycle()
        assert polls_the_reader(pico)
        sectors, start = pico.flash().sectors(STORE), len(pico.flash_log)
        pico.power_cycle(at_flash_op=6)
        with serve_terminal(pico) as port:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("host_tools.drives.link.SILENCE_SECONDS", 8)
                assert "stopped" in birdtable("restore", backup, "--port", port, status=2).err
            assert "cut short" in birdtable("doctor", "--port", port, status=1).out
            birdtable("restore", backup, "--port", port)
        assert polls_the_reader(pico)
        flash = pico.flash()
        erased = {op.offset for op in pico.flash_log[start:] if op.kind == "erase"}
    assert (flash.nvm, flash.read(STORE)) == (evening().nvm, evening().store)
    assert erased <= {NVM, *sectors}, "the FAT or a directory was written"


def test_a_restore_brings_its_decks(birdtable, drive, tmp_path):
    evening().save(backup := tmp_path / "all.zip")
    with Pico(drive) as pico:
        with serve_terminal(pico) as port:  # while it is still starting
            birdtable("restore", backup, "--port", port)
        assert polls_the_reader(pico)
        assert all(pico.flash().read(name) == data for name, data in evening().decks.items())


def test_doctor_with_no_program_no_reader_and_a_stuck_button(birdtable):
    with Pico(chip=None) as pico:
        pico.hold("left")
        with serve_terminal(pico) as port:
            out = birdtable("doctor", "--port", port, status=1).out
    for words in ("not on this board", "belongs to the computer", "No answer", "Left (GP2)"):
        assert words in out


def test_doctor_on_a_plug_on_kit_with_a_pn532(birdtable, drive):
    birdtable("install", "--drive", drive, "--kit", "pico-display-2.8", "--reader", "pn532")
    with Pico(drive) as pico:
        assert polls_the_reader(pico)
        with serve_terminal(pico) as port:
            assert "PN532, firmware 1.6" in birdtable("doctor", "--port", port).out
