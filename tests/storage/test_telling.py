"""What is lost or spoilt is called what it is, by the device at power-on and by the commands."""

# ruff: noqa: F811

import os
from dataclasses import replace
from pathlib import Path

import pytest

from birdtable import storage
from host_tools.drives.over_serial import Remote
from host_tools.history.games import read_entries
from host_tools.install.backup import HALF_RESTORED
from host_tools.sim.flash import Flash
from host_tools.stored import BLANK_NVM, SETTINGS, Stored, device_deck
from tests.storage.stores import blank, changed, flipped, frozen, opened
from tests.support.drives import birdtable  # noqa: F401
from tests.support.standin import StandIn, fresh_drive, put_stored
from tests.support.table import Table, both_decks

WIFI = b'CIRCUITPY_WIFI_PASSWORD = "secret"\n# the old one was hunter2\n'


@pytest.fixture
def drive(tmp_path):
    return fresh_drive(tmp_path / "CIRCUITPY")


def turned(store):
    storage.rollover.turn_page(store)
    store.set("sound", False)


@pytest.mark.parametrize(
    "make",
    [both_decks, lambda: changed(both_decks(), turned), lambda: frozen(1), lambda: frozen(2)],
)
def test_a_blank_nvm_is_told(make):
    table = Table(stored := replace(make(), nvm=BLANK_NVM))
    assert "The newest entries may be missing" in table.says
    assert "newest entries is blank" in read_entries(stored)[1][0]
    table.press("ok")
    assert table.page.options[table.page.chosen].key == "leave"
    assert table.sim.flash.stored() == Flash(stored).stored()
    table.pick("save")
    saving = table.sim.flash.stored()
    assert not opened(Flash(saving)).trouble and "may be missing" in read_entries(saving)[1][0]


def test_a_new_boards_blank_nvm_is_no_loss():
    assert not opened(Flash(blank())).trouble and not read_entries(blank())[1]


@pytest.mark.parametrize(
    "last",
    [
        lambda store: store.stick(b"\x04sticker", b"card"),
        lambda store: storage.players.remember(store, "Ann", b"", b""),
        lambda store: store.add("birds", b"\2\0\1\2\3", [0]),
    ],
)
def test_a_last_entry_that_cannot_be_read_is_told_at_power_on(last):
    stored = changed(frozen(2), lambda store: (turned(store), last(store)))
    end = stored.open().journal.end
    stored.nvm = flipped(flipped(stored.nvm, end - 5), end - 7)
    assert "The last entry cannot be read" in Table(stored).says
    assert "The last entry cannot be read" in read_entries(stored)[1][0]


@pytest.mark.slow
def test_a_cut_restore_is_told_by_the_command_and_the_device(
    birdtable, drive, tmp_path, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    birdtable("install", "--drive", drive)
    frozen(2).save(backup := tmp_path / "all.zip")
    monkeypatch.setattr(Remote, "overwrite_store", interrupt)
    with StandIn(drive) as board:
        assert "cut short" in birdtable("restore", backup, "--port", board.port, status=130).err
    table = Table(board.stored())
    assert "Run birdtable restore again" in table.says
    table.press("ok")
    assert not table.sim.depth and table.sim.flash.stored().nvm == HALF_RESTORED


def test_any_change_to_a_decks_words_is_noticed():
    name = "decks/shrubbery.deck"
    data = both_decks().decks[name]
    for at in range(0, len(data), 7):
        assert not device_deck({name: flipped(data, at, 0x80)}, "shrubbery")
    assert not device_deck({name: data[:-100]}, "shrubbery")
    stored = Table.playing("shrubbery").sim.flash.stored()
    spoilt = flipped(data, data.index(b"American Robin"), 0x80)
    table = Table(replace(stored, decks=stored.decks | {name: spoilt}))
    table.pick("resume")
    assert "Run birdtable install" in table.says


@pytest.mark.slow
def test_a_backup_holds_no_password_and_restore_keeps_the_boards(birdtable, drive, tmp_path):
    birdtable("install", "--drive", drive)
    put_stored(drive, frozen(2))
    (drive / SETTINGS).write_bytes(WIFI + b"BIRDTABLE_DISPLAY_FLIP = 1\n")
    with StandIn(drive, frozen(2).nvm) as board:
        birdtable("backup", backup := tmp_path / "all.zip", "--port", board.port)
    assert Stored.load(backup).settings == b"BIRDTABLE_DISPLAY_FLIP = 1\n"
    (drive / SETTINGS).write_bytes(b"BIRDTABLE_DISPLAY_FLIP = 0\n" + WIFI)
    with StandIn(drive) as board:
        birdtable("restore", backup, "--port", board.port, "--settings")
    assert (drive / SETTINGS).read_bytes() == b"BIRDTABLE_DISPLAY_FLIP = 1\n" + WIFI
    automatic = list(Path(os.environ["BIRDTABLE_HOME"]).rglob("0*.zip"))
    assert automatic and all(path.stat().st_mode & 0o777 == 0o600 for path in automatic)


@pytest.mark.parametrize("option", ["--html", "--csv"])
def test_an_export_replaces_only_its_own_kind(birdtable, tmp_path, option):
    for name in ("a.zip", "b.zip"):
        frozen(2).save(tmp_path / name)
    birdtable("history", tmp_path / "a.zip", option, tmp_path / "b.zip", status=2)
    assert Stored.load(tmp_path / "b.zip") == frozen(2)
    for _ in range(2):
        birdtable("history", tmp_path / "a.zip", option, tmp_path / "out", "--records", tmp_path)
