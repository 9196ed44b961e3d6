"""Looking a board over, and naming the likely cause of each fault."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from birdtable import VERSION
from birdtable.pins import PINS
from birdtable.storage import store as troubles
from host_tools.board import holdings
from host_tools.board.backup import CUT_RESTORE, HALF_RESTORED, summary
from host_tools.board.drive import stamp
from host_tools.board.program import program_files
from host_tools.board.remote import Remote
from host_tools.decks.header import GAME_NAMES
from host_tools.records.history import read_journal
from host_tools.stored import device_deck

_INSTALL = "Run `birdtable install`."
_PACKAGE = "birdtable/__init__.py"
_LEAST_HEAP = 140 * 1024  # a Pico has about 158 KB at a fresh REPL
_BUSES = {"Display": ("SCK", "MOSI"), "Reader": ("SCK", "MOSI", "MISO")}


class Finding(NamedTuple):
    part: str
    verdict: Literal["ok", "note", "fault"]
    text: str


def examine(remote: Remote) -> list[Finding]:
    remote.link.load("probe.py")
    state = remote.link.call("state", [signal for signal, _ in PINS])
    return [*_board(remote, state), _program(remote), *_storage(remote), *_wiring(remote, state)]


def _board(remote: Remote, state: dict[str, Any]) -> Iterator[Finding]:
    board = remote.board
    text = f"{board.board}, CircuitPython {board.version}, UID {board.uid}"
    if board.unfit():
        yield Finding("Board", "fault", f"{text}: {board.unfit()}")
    else:
        yield Finding("Board", "ok", text)
        yield from (Finding("Board", "note", doubt) for doubt in board.doubts())
    if state["safe_mode"] != "NONE":
        text = f"It is in safe mode ({state['safe_mode']}), where no program runs."
        yield Finding("Board", "fault", f"{text} Unplug it and plug it in again.")
    if state["reset"] == "BROWNOUT":
        yield Finding("Board", "fault", "The supply dipped. Check the cable, and 3V3 for a short.")
    elif state["reset"] == "WATCHDOG":
        yield Finding("Board", "note", "It last started because the program had hung.")
    text = f"{remote.free_heap // 1024} KB free before the program loads"
    if remote.free_heap < _LEAST_HEAP:
        yield Finding("Memory", "note", f"{text}, which is less than a Pico has. It may run out.")
    else:
        yield Finding("Memory", "ok", text)


def _program(remote: Remote) -> Finding:
    files = program_files()
    present = remote.survey(
        {name.partition("/")[0] for name in files if not name.startswith("lib/")}
    )
    present |= remote.survey(["code.txt", *(name for name in files if name.startswith("lib/"))])
    if _PACKAGE not in present:
        return Finding("Program", "fault", f"Birdtable is not on this board. {_INSTALL}")
    found = re.search(rb"VERSION ?= ?[\"']([\w.+-]+)", remote.read(_PACKAGE))
    if found and (version := found[1].decode()) != VERSION:
        text = f"Birdtable {version}, and this computer has {VERSION}."
        return Finding("Program", "note", f"{text} `birdtable install` puts that on the board.")
    wrong = [name for name, data in files.items() if present.get(name) != stamp(data)]
    if wrong:
        names = ", ".join(wrong[:3]) + f" and {len(wrong) - 3} more" * (len(wrong) > 3)
        return Finding("Program", "fault", f"Missing or changed: {names}. {_INSTALL}")
    if "code.txt" in present:
        return Finding("Program", "fault", f"code.txt runs in place of Birdtable. {_INSTALL}")
    return Finding(
        "Program", "ok", f"Birdtable {VERSION}, all {len(files)} files as they should be"
    )


def _storage(remote: Remote) -> Iterator[Finding]:
    if remote.writable:
        yield Finding("Drive", "ok", f"The device's to write, {remote.room()[0] // 1024} KB free")
    else:
        text = "It belongs to the computer, so nothing is saved. Unplug the device and plug it in "
        yield Finding("Drive", "fault", text + "without holding Menu.")
    held = holdings.read_stored(remote, remote.survey(holdings.HELD), remote.board.uid)
    store = held.open() if holdings.has_store(held) else None
    if not store:
        yield Finding("Store", "fault", f"Its file is missing or short. {_INSTALL}")
    elif held.nvm == HALF_RESTORED:
        yield Finding("Store", "fault", CUT_RESTORE)
    elif store.trouble == troubles.NEWER:
        yield Finding("Store", "fault", "It comes from a newer Birdtable. Install that one.")
    elif store.lost or read_journal(store)[1]:
        text = "Part of it is damaged. Take a backup, then go on saving at the device, or restore."
        yield Finding("Store", "fault", text)
    else:
        yield Finding("Store", "ok", summary(held))
    for game in holdings.GAMES:
        deck = device_deck(held.decks, game)
        if not deck:
            yield Finding("Deck", "fault", f"{GAME_NAMES[game]}: missing or damaged. {_INSTALL}")
            continue
        keys = set(store.stickers.card_keys()) if store else set()
        count = sum(deck.key(card) in keys for card in range(deck.size))
        text = f"{GAME_NAMES[game]}: {count} of {deck.size} cards have a sticker"
        yield Finding("Deck", "ok" if count == deck.size else "note", text)


def _wiring(remote: Remote, state: dict[str, Any]) -> Iterator[Finding]:
    pins, faults = _pins(state)
    for part, wires in _BUSES.items() if not faults else ():
        numbers = [pins[f"{part.upper()}_{wire}"] for wire in wires]
        if error := remote.link.call("bus_error", *numbers):
            places = ", ".join(f"{wire} on GP{n}" for wire, n in zip(wires, numbers, strict=True))
            faults.append(f"{part}: the board cannot have {places} ({error}).")
    if not faults and pins["DISPLAY_SCK"] // 8 % 2 == pins["READER_SCK"] // 8 % 2:
        faults.append("The display's and the reader's pins are on the same SPI bus.")
    if faults:
        yield from (Finding("Pins", "fault", f"{fault} Mend settings.toml.") for fault in faults)
        return
    moved = [f"{signal} on GP{pins[signal]}" for signal, usual in PINS if pins[signal] != usual]
    yield Finding("Pins", "ok", ", ".join(moved) or "The usual ones")
    wires = ("SCK", "MOSI", "MISO", "CS", "RST")
    yield _reader(remote.link.call("reader", *(pins[f"READER_{wire}"] for wire in wires)), pins)
    buttons = {name[7:]: number for name, number in pins.items() if name.startswith("BUTTON_")}
    down = [name for name, number in buttons.items() if remote.link.call("pressed", number)]
    for name in down:
        text = (
            f"{name if name == 'OK' else name.title()} (GP{buttons[name]}) reads as pressed. Its "
            "wire touches ground, or a four-legged switch is wired along a joined pair of legs."
        )
        yield Finding("Buttons", "fault", text)
    if not down:
        yield Finding("Buttons", "ok", "None is stuck")
    text = "Screen, piezo and a button's loose wire cannot be seen from here. Use the self-test."
    yield Finding("The rest", "note", text)


def _pins(state: dict[str, Any]) -> tuple[dict[str, int], list[str]]:
    pins: dict[str, int] = {}
    faults = []
    for (signal, usual), setting in zip(PINS, state["settings"], strict=True):
        number = str(usual if setting is None else setting).upper().replace("GP", "").strip()
        if not number.isdecimal() or f"GP{int(number)}" not in state["pins"]:
            faults.append(f"BIRDTABLE_{signal} is {number!r}, and the board has no such pin.")
            continue
        faults += [
            f"{other} and {signal} are both on GP{taken}."
            for other, taken in pins.items()
            if taken == int(number)
        ]
        pins[signal] = int(number)
    return pins, faults


def _reader(found: dict[str, Any], pins: dict[str, int]) -> Finding:
    sck, mosi, miso, sda, rst = (
        f"{'SDA' if wire == 'CS' else wire} (GP{pins['READER_' + wire]})"
        for wire in ("SCK", "MOSI", "MISO", "CS", "RST")
    )
    versions = set(found["versions"])
    if versions == {0}:
        text = f"No answer (all 00). Check 3.3V and GND, then {rst}, {sda}, {miso} and {sck}."
    elif versions == {0xFF}:
        text = f"No answer (all FF). Check {miso}, that it is not swapped with {mosi}, and {sda}."
    elif len(versions) > 1:
        text = f"Its answer keeps changing. Look for a loose GND, {miso} or {sck}."
    elif not found["slow"]:
        text = f"It answers, but does not keep what is written. Check {mosi}, {sck} and 3.3V."
    elif not found["fast"]:
        text = f"It works only slowly. Shorten {sck}, {mosi} and {miso}, and check GND."
    elif not found["resets"]:
        text = f"It answers, but cannot be reset. Check {rst}."
    else:
        text = f"Chip version {found['versions'][0]:02X}; it keeps what is written, and resets"
        return Finding("Reader", "ok", text)
    return Finding("Reader", "fault", text)
