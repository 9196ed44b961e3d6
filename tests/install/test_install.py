"""`install` on a drive that the computer may write."""

import json
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from host_tools.decks.compiled import current
from host_tools.decks.reading import read_deck
from host_tools.drives import identity
from host_tools.drives.identity import mounts
from host_tools.drives.mounted import Folder
from host_tools.errors import BadInput
from host_tools.install.store_layout import mended
from host_tools.program.collect import program_files
from host_tools.stored import BLANK_STORE, Stored, device_deck
from tests.history.played import CASES, case, evening, with_games
from tests.storage.stores import history
from tests.support.standin import PINS, STORE, UID, files_of, fresh_drive


@pytest.fixture
def writes(monkeypatch):
    """The files written. Set `cut_at` to lose the drive half-way through one."""

    class Log(list):
        cut_at = None

    log, write = Log(), Folder.write

    def logged(self, path, data):
        log.append(path)
        if path == log.cut_at:
            log.cut_at = None
            write(self, path, data[: len(data) // 2])
            raise BadInput("unplugged")
        write(self, path, data)

    monkeypatch.setattr(Folder, "write", logged)
    return log


def owners(drive):
    """What must never be lost."""
    kept = ("decks/", STORE, "settings.toml")
    return {name: data for name, data in files_of(drive).items() if name.startswith(kept)}


def reformat(drive, **board):
    shutil.rmtree(drive)
    fresh_drive(drive, **board)


def for_a_pico():
    left_out = ("birdtable/voice.mpy", "birdtable/tools/learn_deck.mpy")
    return {name: data for name, data in program_files().items() if name not in left_out}


def test_a_first_install(birdtable, drive, writes):
    result = birdtable("install", "--drive", drive)
    files = files_of(drive)
    assert for_a_pico().items() <= files.items()
    assert files[STORE] == BLANK_STORE
    assert writes[0] == "store.new" and writes[-2:] == ["code.py", "boot.py"]
    assert not [name for name in files if "pycache" in name or name == "store.new"]
    for game in ("birds", "shrubbery"):
        assert current(files, game)[0].cards == read_deck(game).cards
    assert tomllib.loads(files["settings.toml"].decode()) == {}
    assert all(f"# BIRDTABLE_{s} = {n}\n".encode() in files["settings.toml"] for s, n in PINS)
    assert "reset the board" in result.out.splitlines()[-1] and not result.err


def test_it_fits_a_pico_with_room_for_edited_decks(birdtable, drive, monkeypatch):
    monkeypatch.setattr(Folder, "room", lambda self: (1004 * 1024 - 50_000, 512))
    birdtable("install", "--drive", drive)
    assert (drive / "boot.py").exists()


def test_an_upgrade_writes_only_what_differs(birdtable, used, writes):
    birdtable("install", "--drive", used)  # the art, for the decks that were put there
    before = owners(used)
    (used / "birdtable/device.mpy").write_text("older")
    (used / "birdtable/gone").mkdir()
    (used / "birdtable/gone/stale.py").write_text("older")
    (used / "birdtable/notes.txt").write_text("the owner's")
    writes.clear()
    report = json.loads(birdtable("install", "--drive", used, "--json").out)
    assert writes == ["birdtable/device.mpy"] and owners(used) == before
    assert not (used / "birdtable/gone").exists() and (used / "birdtable/notes.txt").exists()
    saved = Stored.load(Path(report["backup"]))
    assert UID in report["backup"] and saved.drive_only and saved.store == evening().store


def test_other_peoples_files_are_set_aside(birdtable, drive):
    theirs = {"code.py": b"mine()", "boot.py": b"too()", "code.txt": b"first()"}
    theirs |= {"code-old.py": b"older()", "lib/adafruit_ticks.py": b"patched()"}
    settings = b'WIFI = "a#b"\r\nBIRDTABLE_PIEZO = 16'
    for name, data in (theirs | {"settings.toml": settings}).items():
        (drive / name).write_bytes(data)
    assert (
        "code.py that was there is now code-old2.py" in birdtable("install", "--drive", drive).out
    )
    files = files_of(drive)
    assert set(theirs.values()) <= set(files.values()) and "code.txt" not in files
    assert files["settings.toml"].startswith(settings + b"\r\n")
    assert files["settings.toml"].count(b"PIEZO") == 1
    birdtable("install", "--drive", drive)
    assert files_of(drive) == files


def test_an_edited_code_py_of_ours_is_copied_to_the_computer(birdtable, used, tmp_path):
    edited = program_files()["code.py"] + b"tweak()\n"
    (used / "code.py").write_bytes(edited)
    birdtable("install", "--drive", used)
    assert edited in files_of(tmp_path / "home").values()


def test_a_reordered_deck_keeps_its_stickers_and_the_old_one_stays(birdtable, used, tmp_path):
    head, *rows = (CASES / "shrubbery/deck.csv").read_text().splitlines()
    (tmp_path / "mine.csv").write_text("\n".join([head, *reversed(rows[1:])]))
    before = owners(used)
    result = birdtable("install", "--drive", used, "--deck", tmp_path / "mine.csv")
    after = owners(used)
    assert [name for name in before if before[name] != after[name]] == ["decks/shrubbery.deck"]
    old, new = device_deck(before, "shrubbery"), device_deck(after, "shrubbery")
    assert [new.key(card) for card in range(59)] == [old.key(59 - card) for card in range(59)]
    assert "59 of them" in result.out and "install the former deck again" in result.err
    birdtable("install", "--drive", used)
    assert owners(used) == after
    birdtable("install", "--drive", used, "--deck", CASES / "shrubbery/deck.csv")
    assert device_deck(owners(used), "shrubbery").fingerprint == old.fingerprint


@pytest.mark.parametrize(
    ("board", "words", "message"),
    [
        ({"version": "9.2.8"}, (), "9.2.8 is too old"),
        ({}, ("--deck", "birds", "--deck", "birds-misprint"), "one deck for Game of Birds"),
        ({}, ("--deck", "nowhere.csv"), "nowhere.csv"),
    ],
)
def test_a_refusal_writes_nothing(birdtable, tmp_path, board, words, message):
    before = files_of(drive := fresh_drive(tmp_path / "drive", **board))
    assert message in birdtable("install", "--drive", drive, *words, status=2).err
    assert files_of(drive) == before


def test_too_little_room(birdtable, drive, writes, monkeypatch):
    monkeypatch.setattr(Folder, "room", lambda self: (300 * 1024, 512))
    assert "300 KB are free" in birdtable("install", "--drive", drive, status=2).err
    assert not writes


def test_no_upgrade_without_a_backup(birdtable, used, writes, monkeypatch):
    (used / "boot.py").unlink()
    monkeypatch.setenv("BIRDTABLE_HOME", str(used / "code.py"))
    writes.clear()
    assert "cannot hold a backup" in birdtable("install", "--drive", used, status=2).err
    assert not writes


def test_folders_and_boards_that_cannot_be_vouched_for(birdtable, tmp_path):
    folder = tmp_path / "later"
    assert "no such folder" in birdtable("install", "--drive", folder, status=2).err
    folder.mkdir()
    assert "could not be checked" in birdtable("install", "--drive", folder).err
    assert (folder / "boot.py").exists()


def test_a_file_that_does_not_read_back(birdtable, drive, monkeypatch):
    write = Folder.write
    monkeypatch.setattr(Folder, "write", lambda self, path, data: write(self, path, data[::-1]))
    assert "did not read back" in birdtable("install", "--drive", drive, status=2).err


@pytest.mark.parametrize("damage", ["reformat", "short", "deck"])
def test_a_cut_upgrade_is_mended_by_running_it_again(birdtable, used, writes, damage):
    birdtable("install", "--drive", used)
    before = owners(used)
    (used / "birdtable/device.mpy").write_text("older")
    writes.cut_at = "birdtable/device.mpy"
    birdtable("install", "--drive", used, status=2)
    if damage == "reformat":
        reformat(used)
    elif damage == "short":
        (used / STORE).write_bytes(before[STORE][:20_000])
    else:
        (used / "decks/birds.deck").write_bytes(b"")
    birdtable("install", "--drive", used)
    assert owners(used) == before and for_a_pico().items() <= files_of(used).items()


@pytest.mark.parametrize("file", ["store.new", "decks/birds.deck", "settings.toml", "code.py"])
def test_the_mending_may_be_cut_too(birdtable, used, writes, file):
    birdtable("install", "--drive", used)
    before = owners(used)
    birdtable("install", "--drive", used)
    reformat(used)
    writes.cut_at = file
    birdtable("install", "--drive", used, status=2)
    birdtable("install", "--drive", used)
    assert owners(used) == before and for_a_pico().items() <= files_of(used).items()
    assert not (used / "store.new").exists()


def test_a_backup_never_goes_over_newer_data(birdtable, used, writes):
    (used / "boot.py").unlink()
    writes.cut_at = "boot.py"
    birdtable("install", "--drive", used, status=2)
    later = with_games(evening(), *[case("shrubbery", 2)] * 4).store
    assert later != evening().store
    assert mended(later[:100_000], evening().store) == later
    assert mended(evening().store[:100_000], later) == later
    (used / STORE).write_bytes(later)
    birdtable("install", "--drive", used)
    assert (used / STORE).read_bytes() == later


def test_another_board_does_not_get_this_ones_store(birdtable, used):
    birdtable("install", "--drive", used)
    reformat(used, uid="0123456789ABCDEF")
    birdtable("install", "--drive", used)
    assert (used / STORE).read_bytes() == BLANK_STORE


def test_a_short_store_with_no_backup_keeps_what_is_left(birdtable, used):
    (used / STORE).write_bytes(evening().store[:150_000])
    assert "no backup" in birdtable("install", "--drive", used).err
    assert history(replace(evening(), store=(used / STORE).read_bytes())) == history(evening())


def test_a_read_only_drive_and_no_port(birdtable, used, monkeypatch):
    monkeypatch.setattr(Folder, "writable", lambda self: False)
    assert "hold Menu" in birdtable("install", "--drive", used, status=2).err


def test_finding_the_drive(birdtable, drive, tmp_path, monkeypatch):
    assert "no CIRCUITPY drive" in birdtable("install", status=2).err
    places = [tmp_path]
    monkeypatch.setattr(identity, "mounts", lambda: places)
    (tmp_path / "INFO_UF2.TXT").touch()
    assert "waiting for CircuitPython" in birdtable("install", status=2).err
    places.append(drive)
    assert str(drive) in birdtable("install").out
    places.append(fresh_drive(tmp_path / "second"))
    assert "Choose with --drive" in birdtable("install", status=2).err


def test_where_each_system_mounts_drives(monkeypatch):
    kinds = {"/": "ext4", "/Volumes/A": "msdos", "/media/MY PICO": "vfat", "E:": "FAT", "/n": "nfs"}
    found = [SimpleNamespace(mountpoint=path, fstype=kind) for path, kind in kinds.items()]
    monkeypatch.setattr(identity, "disk_partitions", lambda all: found)
    assert set(mounts()) == {Path("/Volumes/A"), Path("/media/MY PICO"), Path("E:")}
