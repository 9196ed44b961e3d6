"""The commands that use the serial port: the real mpremote, against the stand-in."""

import errno
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from host_tools.drives import link, serial_ports
from host_tools.drives.identity import identify
from host_tools.drives.mounted import Folder
from host_tools.install.drive_files import program_for
from host_tools.sim.simulator import Simulator
from host_tools.stored import BLANK_NVM, Stored, empty_page
from tests.history.played import case, evening, with_games
from tests.support.standin import STORE, UID, StandIn, files_of, fresh_drive, put_stored

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminals")

OTHER = "0123456789ABCDEF"


@pytest.fixture
def board(used):
    with StandIn(used, evening().nvm) as standing:
        yield standing


@pytest.fixture
def new_drive(birdtable, tmp_path):
    drive = fresh_drive(tmp_path / "new", OTHER)
    birdtable("install", "--drive", drive)
    return drive


@pytest.fixture
def backup(tmp_path):
    replace(evening(), settings=b"BIRDTABLE_PIEZO = 16\n").save(path := tmp_path / "evening.zip")
    return path


def usb(device, uid=UID, ids=(0x239A, 0x80F4)):
    return SimpleNamespace(device=device, vid=ids[0], pid=ids[1], serial_number=uid, interface=None)


def holds(board, stored):
    found = board.stored()
    same = (found.nvm, found.store) == (stored.nvm, stored.store)
    return same and stored.decks.items() <= found.decks.items()


def faults(birdtable, board):
    report = json.loads(birdtable("doctor", "--port", board.port, "--json", status=1).out)
    assert not report["ok"] and board.state == "running"
    return [f"{f['part']}: {f['text']}" for f in report["findings"] if f["verdict"] == "fault"]


def test_the_stand_in_trips_plain_mpremote_as_circuitpython_does(board):
    transport = SerialTransport(board.port, timeout=0.1)
    with pytest.raises(TransportError):
        transport.enter_raw_repl(timeout_overall=0.3)
    transport.enter_raw_repl()
    with pytest.raises(TransportExecError, match="ilistdir"):
        transport.fs_listdir("/")
    with pytest.raises(TransportExecError, match="Errno 2"):
        transport.fs_exists("/new.py")
    transport.close()


def test_a_backup_moves_a_stickered_deck_to_a_new_board(birdtable, board, new_drive, tmp_path):
    file = tmp_path / "all.zip"
    assert "132 stickers and 4 games" in birdtable("backup", file, "--port", board.port).out
    assert board.state == "running" and not board.writes and board.sent < 150_000
    assert b"MINE" not in Stored.load(file).settings
    assert "already exists" in birdtable("backup", file, "--port", board.port, status=2).err

    with StandIn(new_drive, uid=OTHER) as new:
        before = new.stored()
        report = json.loads(birdtable("restore", file, "--port", new.port, "--json").out)
    assert holds(new, evening()) and (new.state, new.resets) == ("running", 1)
    assert Stored.load(Path(report["safety"])).decks == before.decks
    assert "--settings" in report["notes"][0]
    opened, *changes = [write for write in new.writes if f"/{STORE}" in write]
    assert opened == ("open", f"/{STORE}", "r+b") and 0 < len(changes) < 10
    assert all(do == "write" and at % 512 == size % 512 == 0 for do, _, at, size in changes)
    device = Simulator(new.stored())
    assert not device.app.store.trouble and "Resume" in device.text()


def test_what_has_arrived_is_taken_at_once_and_handed_out_in_order():
    port = serial.serial_for_url("loop://", timeout=0)
    ahead = link.ReadAhead(port)
    ahead.write(b"abc")
    assert (ahead.read(1), port.in_waiting, ahead.inWaiting()) == (b"a", 0, 2)
    ahead.write(b"de")
    assert [ahead.read(3), ahead.read(2), ahead.read(1)] == [b"bcd", b"e", b""]


def test_restoring_settings_too(birdtable, new_drive, backup):
    with StandIn(new_drive) as new:
        birdtable("restore", backup, "--port", new.port, "--settings")
    assert (new_drive / "settings.toml").read_text() == "BIRDTABLE_PIEZO = 16\n"


@pytest.mark.parametrize(
    ("line", "needs_install"),
    [('BIRDTABLE_LANGUAGE = "de"', True), ('BIRDTABLE_READER = "pn532"', True), ("", False)],
)
def test_restore_says_when_its_settings_need_another_program(
    birdtable, new_drive, tmp_path, line, needs_install
):
    replace(evening(), settings=f"{line}\n".encode()).save(path := tmp_path / "other.zip")
    with StandIn(new_drive) as new:
        said = birdtable("restore", path, "--port", new.port, "--settings").out
    assert ("Run `birdtable install`" in said) == needs_install


def test_pictures_that_are_to_go_do_not_travel_over_the_port(birdtable, new_drive, backup):
    (gone := new_drive / "art/gone.art").write_bytes(b"BTA\2" + bytes(150_000))
    with StandIn(new_drive) as new:
        birdtable("restore", backup, "--port", new.port)
    assert not gone.exists() and new.sent < 150_000


@pytest.mark.parametrize("cut_at", [1, 4, -3, -1])
def test_a_cut_restore_is_mended_by_running_it_again(
    birdtable, new_drive, backup, cut_at, tmp_path
):
    before = with_games(Stored(decks=StandIn(new_drive).stored().decks), case("birds", 0))
    put_stored(new_drive, before)
    if cut_at < 0:  # from the end, so count the writes of a whole restore first
        birdtable("install", "--drive", twin := fresh_drive(tmp_path / "twin", OTHER))
        with StandIn(twin, uid=OTHER) as whole:
            birdtable("restore", backup, "--port", whole.port)
        cut_at += len(whole.writes) + 1
    with StandIn(new_drive, before.nvm) as cut:
        cut.cut_at = cut_at
        assert "stopped answering" in birdtable("restore", backup, "--port", cut.port, status=2).err
    if cut.nvm != BLANK_NVM:  # the device must not take the mixture for its own
        assert Simulator(cut.stored()).app.store.trouble == "cut_restore"
        cut.stored().save(half := tmp_path / "half.zip")
        assert "cut short" in birdtable("history", half).err
        with StandIn(new_drive, cut.nvm) as same:
            assert "earlier one" in birdtable("restore", half, "--port", same.port, status=2).err
    with StandIn(new_drive, cut.nvm) as again:
        birdtable("restore", backup, "--port", again.port)
    assert holds(again, evening())
    assert Stored.load(min((tmp_path / "home/backups" / UID).glob("*.zip"))).nvm == before.nvm


def test_a_backup_from_the_drive_never_passes_for_a_whole_one(
    birdtable, board, new_drive, tmp_path
):
    file = tmp_path / "drive.zip"
    assert "newest entries" in birdtable("backup", file, "--drive", board.drive).err
    listed = birdtable("history", file)
    assert "newest entries" in listed.err and "In progress" not in listed.out
    birdtable("restore", file, "--port", board.port)
    assert holds(board, evening())
    with StandIn(new_drive, uid=OTHER) as new:
        assert "--without-newest" in birdtable("restore", file, "--port", new.port, status=2).err
        assert not new.writes
        birdtable("restore", file, "--port", new.port, "--without-newest")
    assert holds(new, replace(evening(), nvm=empty_page(evening().store)))


def test_restore_needs_a_store_and_the_right_to_write(birdtable, new_drive, drive, backup):
    with StandIn(new_drive, writable=False) as held, StandIn(drive) as bare:
        assert (
            "without holding Menu"
            in birdtable("restore", backup, "--port", held.port, status=2).err
        )
        assert "install" in birdtable("restore", backup, "--port", bare.port, status=2).err
    assert not held.writes + bare.writes and held.state == bare.state == "running"


def test_damage_on_the_wire_is_caught(birdtable, board, tmp_path):
    spoilt = []

    def once(line):
        if len(line) > 5000 and len(spoilt) < 2:
            spoilt.append(line)
            return line[:100] + ("A" if line[100] != "A" else "B") + line[101:]
        return line

    board.garble = once
    birdtable("backup", tmp_path / "a.zip", "--port", board.port)
    assert len(spoilt) == 2 and Stored.load(tmp_path / "a.zip").nvm == evening().nvm
    board.garble = lambda line: line[:100] + line[104:] if len(line) > 5000 else line
    result = birdtable("backup", tmp_path / "b.zip", "--port", board.port, status=2)
    assert "damaged on its way" in result.err and not (tmp_path / "b.zip").exists()
    assert board.state == "running"


def test_an_upgrade_of_a_read_only_drive_goes_over_the_port(birdtable, board, monkeypatch):
    monkeypatch.setattr(Folder, "writable", lambda self: False)
    monkeypatch.setattr(serial_ports, "comports", lambda: [usb("other", OTHER), usb(board.port)])
    (board.drive / "birdtable/device.mpy").write_text("older")
    (board.drive / "birdtable/stale.py").write_text("older")
    for path in (board.drive / "birdtable/widgets").iterdir():
        path.unlink()
    (board.drive / "birdtable/widgets").rmdir()
    report = json.loads(
        birdtable("install", "--drive", board.drive, "--deck", "birds", "--json").out
    )
    program = program_for(b"", False, identify(Folder(board.drive)))
    files = files_of(board.drive)
    assert program.items() <= files.items() and "birdtable/stale.py" not in files
    assert (bytes(board.nvm), files[STORE]) == (evening().nvm, evening().store)
    assert Stored.load(Path(report["backup"])).nvm == evening().nvm
    assert "The game of Ann, Bo, Cy, Di is in progress" in report["warnings"][-1]
    assert (board.state, board.resets) == ("running", 1)


def test_install_over_the_port_mends_a_lost_store(birdtable, board, tmp_path):
    birdtable("backup", tmp_path / "all.zip", "--port", board.port)
    (board.drive / STORE).unlink()
    assert "mended" in birdtable("install", "--port", board.port).err
    assert holds(board, evening())


def test_install_refuses_the_wrong_board(birdtable, board, new_drive, monkeypatch):
    monkeypatch.setattr(Folder, "writable", lambda self: False)
    result = birdtable("install", "--drive", new_drive, "--port", board.port, status=2)
    assert "not the board" in result.err and not board.writes


def test_history_from_a_board_found_by_its_usb_ids(birdtable, board, monkeypatch):
    found = [usb("modem", ids=(0x1234, 1)), usb(board.port, ids=(0x2E8A, 0x000B))]
    monkeypatch.setattr(serial_ports, "comports", lambda: found)
    games = json.loads(birdtable("history", "--json").out)["games"]
    assert [game["totals"] for game in games][::3] == [[100, 68], [4, 5, 6, 8]]
    assert board.state == "running" and not board.writes
    found.append(usb("second"))
    assert "Choose with --port" in birdtable("history", status=2).err


def test_doctor_on_a_sound_board(birdtable, board):
    out = birdtable("doctor", "--port", board.port).out
    for words in ("10.2.1", "158 KB free", "version 92", "72 of 72", "PIEZO on GP16", "No faults"):
        assert words in out
    assert board.state == "running" and not board.writes


def test_doctor_needs_no_program(birdtable, drive):
    with StandIn(drive, writable=False) as bare:
        bare.safe_mode, bare.chip.stuck, bare.grounded = "USER", 0xFF, {5}
        found = "\n".join(faults(birdtable, bare))
    for words in ("safe mode", "not on this board", "holding Menu", "Store: Its file is missing"):
        assert words in found
    assert "(all FF). Check MISO (GP12)" in found and "Undo (GP5) reads as pressed" in found


@pytest.mark.parametrize(
    ("wire", "message"), [(13, "all 00). Check 3.3V"), (14, "cannot be reset. Check RST (GP14)")]
)
def test_doctor_names_the_wire(birdtable, board, wire, message):
    del board.wires[wire]
    (fault,) = faults(birdtable, board)
    assert message in fault


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('BIRDTABLE_BUTTON_OK = "GP2"', "BUTTON_LEFT and BIRDTABLE_BUTTON_OK are both on GP2"),
        ("BIRDTABLE_PIEZO = 99", "no such pin"),
        ("BIRDTABLE_READER_SCK = 9", "READER_SCK is on GP9, which cannot"),
    ],
)
def test_doctor_reads_the_pin_settings(birdtable, new_drive, setting, message):
    (new_drive / "settings.toml").write_text(setting)
    with StandIn(new_drive) as board:
        (fault,) = faults(birdtable, board)
    assert message in fault


def test_doctor_finds_damage(birdtable, board):
    board.nvm[40:50] = bytes(10)
    (board.drive / "birdtable/device.mpy").write_text("")
    program, store = faults(birdtable, board)
    assert "birdtable/device.mpy" in program and "damaged" in store


@pytest.mark.parametrize("command", ["doctor", "history", "backup", "restore"])
def test_no_board_and_a_busy_port(birdtable, drive, command, backup, tmp_path):
    words = [command, *{"backup": [tmp_path / "new.zip"], "restore": [backup]}.get(command, [])]
    assert "no board was found" in birdtable(*words, status=2).err
    assert "no board is on" in birdtable(*words, "--port", tmp_path / "gone", status=2).err
    with StandIn(drive) as board, serial.Serial(board.port, exclusive=True):
        assert "busy" in birdtable(*words, "--port", board.port, status=2).err


def test_no_permission(birdtable, drive, monkeypatch):
    with StandIn(drive) as board:
        real = os.open

        def refusing(path, *rest, **named):  # root may open anything, so chmod would not do
            if path == board.port:
                raise PermissionError(errno.EACCES, "Permission denied")
            return real(path, *rest, **named)

        monkeypatch.setattr(os, "open", refusing)
        assert "no permission" in birdtable("doctor", "--port", board.port, status=2).err


def test_something_else_on_the_port(birdtable, drive, monkeypatch):
    with StandIn(drive) as board:
        board.language = "micropython"
        assert "not run CircuitPython" in birdtable("doctor", "--port", board.port, status=2).err
        monkeypatch.setattr(link, "KNOCK_SECONDS", 0.1)
        board.state = "hung"
        assert "no answer" in birdtable("doctor", "--port", board.port, status=2).err
