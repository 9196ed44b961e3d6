"""What `doctor` can tell of a board's settings, reader and buttons."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from host_tools.boards import settings_file
from host_tools.boards.kits import Kit, find_kit
from host_tools.boards.models import BOARDS
from host_tools.drives.link import Link
from host_tools.drives.over_serial import Remote
from host_tools.install.drive_files import found_kit
from host_tools.sim.pn532 import GET_VERSION, REVERSED, SAM_CONFIGURATION, frame
from host_tools.stored import SETTINGS

_BUS = ("SCK", "MOSI", "MISO", "CS")
_SLOWER = "or set BIRDTABLE_READER_SPEED = 500000"


class Finding(NamedTuple):
    part: str
    verdict: Literal["ok", "note", "fault"]
    text: str


def examine_wires(remote: Remote, text: bytes) -> Iterator[Finding]:
    """`text` is the board's settings.toml."""
    board = BOARDS.get(remote.board.board)
    if not board:
        return
    kit = found_kit(remote, remote.board)
    if faults := settings_file.faults(text, board):
        yield from (Finding("Pins", "fault", f"{SETTINGS}: {fault}") for fault in faults)
        return
    parts = f"{kit.name}, with {kit.reader.upper()} and {kit.panel.upper()}"
    if kit.guessed:
        words = f"None is named, so it is taken to be {parts}. `birdtable install --kit` names one."
        yield Finding("Kit", "note", words)
    else:
        yield Finding("Kit", "ok", parts)
    usual = find_kit(kit.name, kit.reader).pins
    moved = [
        f"{signal} on GP{kit.pins[signal]}" if signal in kit.pins else f"no {signal}"
        for signal in usual | kit.pins
        if kit.pins.get(signal) != usual.get(signal)
    ]
    yield Finding("Pins", "ok", ", ".join(moved) or "The usual ones")
    yield (_pn532 if kit.reader == "pn532" else _rc522)(remote.link, kit)
    buttons = {name: kit.pins[f"BUTTON_{name.upper()}"] for name in kit.buttons}
    down = [name for name, number in buttons.items() if remote.link.call("pressed", number)]
    for name in down:
        words = (
            f"{'OK' if name == 'ok' else name.title()} (GP{buttons[name]}) reads as pressed. Its "
            "wire touches ground, or a four-legged switch is wired along a joined pair of legs."
        )
        yield Finding("Buttons", "fault", words)
    if not down:
        yield Finding("Buttons", "ok", "None is stuck")
    words = "Screen, piezo and a button's loose wire cannot be seen from here. Use the self-test."
    yield Finding("The rest", "note", words)


def _bus(kit: Kit, select: str) -> tuple[list[int], list[str]]:
    """The reader's pins, and their names. `select` is its label for chip select."""
    pins = [kit.pins[f"READER_{wire}"] for wire in _BUS]
    return pins, [f"{wire} (GP{pin})" for wire, pin in zip((*_BUS[:3], select), pins, strict=True)]


def _rc522(link: Link, kit: Kit) -> Finding:
    pins, (sck, mosi, miso, sda) = _bus(kit, "SDA")
    reset = kit.pins.get("READER_RST")
    rst = "RST (joined to 3V3)" if reset is None else f"RST (GP{reset})"
    found = link.call("rc522", pins, kit.values["READER_SPEED"], reset)
    versions = set(found["versions"])
    other = " A PN532 needs `birdtable install --reader pn532`."
    if versions == {0}:
        text = (
            f"No answer (all 00). Check 3.3V and GND, then {rst}, {sda}, {miso} and {sck}.{other}"
        )
    elif versions == {0xFF}:
        text = f"No answer (all FF). Check {miso}, that it is not swapped with {mosi}, and {sda}."
        text += other
    elif len(versions) > 1:
        text = f"Its answer keeps changing. Look for a loose GND, {miso} or {sck}."
    elif not found["slow"]:
        text = f"It answers, but does not keep what is written. Check {mosi}, {sck} and 3.3V."
    elif not found["fast"]:
        text = f"It works only slowly. Check GND, and shorten {sck}, {mosi} and {miso}, {_SLOWER}."
    elif not found["resets"]:
        text = f"It answers, but cannot be reset. Check {rst}."
    else:
        text = f"Chip version {found['versions'][0]:02X}; it keeps what is written, and resets"
        return Finding("Reader", "ok", text)
    return Finding("Reader", "fault", text)


def _pn532(link: Link, kit: Kit) -> Finding:
    pins, (sck, mosi, miso, select) = _bus(kit, "SS")
    commands = (bytes([0xD4, SAM_CONFIGURATION, 1]), bytes([0xD4, GET_VERSION]))
    frames = [frame(command).translate(REVERSED) for command in commands]
    replies = link.call("pn532", pins, kit.values["READER_SPEED"], frames)
    fast, slow = (_version(bytes(reply).translate(REVERSED)) for reply in replies)
    if fast:
        return Finding("Reader", "ok", f"PN532, firmware {fast}")
    text = (
        f"No answer. Set its switches to SPI. Check VCC, GND, {select}, {miso}, {mosi} and {sck}."
    )
    if slow:
        text = f"It works only slowly. Check GND, and shorten {sck}, {mosi} and {miso}, {_SLOWER}."
    return Finding("Reader", "fault", text)


def _version(reply: bytes) -> str:
    data = reply[reply.find(b"\xd5\x03") :][:6]
    return f"{data[3]}.{data[4]}" if len(data) == 6 and frame(data)[1:-1] in reply else ""
