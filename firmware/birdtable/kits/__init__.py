"""Which parts are on which pins: one kit's file, with what settings.toml changes.

A kit is a dict. Its keys in capitals are the settings, less their "BIRDTABLE_".
"""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Kit = dict[str, Any]
    Open = Callable[[str, str], Any]
    Getenv = Callable[[str], str | None]


def this_kit() -> "Kit":
    """On the board."""
    return load(open, os.getenv, _board_pins)


def pin(kit: "Kit", signal: str) -> "Any":
    """On the board: the signal's pin, or None if it has no wire."""
    return None if kit[signal] is None else _gpio(kit[signal])


def _gpio(number: int) -> "Any":
    import microcontroller

    return getattr(microcontroller.pin, f"GPIO{number}")  # type: ignore[attr-defined]


def _board_pins() -> dict[str, int]:
    import board

    pins = [_gpio(number) for number in range(30)]
    named = [(name, getattr(board, name)) for name in dir(board)]
    return {name: pins.index(found) for name, found in named if found in pins}


def load(open_file: "Open", getenv: "Getenv", pins: "Callable[[], dict[str, int]]") -> "Kit":
    """Never fails: what is wrong is left out, and listed under "problems".

    `pins` gives the GPIO number for each of the board's names for a pin.
    """
    given = _given(open_file, getenv)
    name = (given.get("KIT") or "reference").lower()
    try:
        with open_file("birdtable/kits/" + name + ".json", "rb") as file:
            kit: Kit = json.loads(file.read())
        if given.get("KIT"):
            del given["KIT"]
    except (OSError, ValueError):
        from birdtable.pins import PINS

        kit, name = dict(PINS, DISPLAY="st7789", title=""), "reference"
    kit.update(name=name, problems=[], READER="rc522", DISPLAY_FLIP=0, DISPLAY_SPEED=32_000_000)
    if given.get("READER") in ("rc522", "pn532"):
        kit["READER"] = given.pop("READER")
    given.pop("LANGUAGE", None)  # Only `install` reads it.
    if given:  # Most boards start without loading this.
        from birdtable.kits.moves import apply

        apply(kit, given, pins())
    if kit["READER"] == "pn532":
        kit["READER_RST"] = None
    if kit["DISPLAY_FLIP"] and "corners" in kit:
        kit["corners"].reverse()
    kit.setdefault("DISPLAY_INVERT", int(kit["DISPLAY"] == "st7789"))
    kit.setdefault("READER_SPEED", 4_000_000 if kit["READER"] == "rc522" else 1_000_000)
    return kit


def _given(open_file: "Open", getenv: "Getenv") -> "dict[str, str | None]":
    """Each setting that the file means to make, and what CircuitPython sees of it, if anything."""
    try:
        with open_file("settings.toml", "rb") as file:
            text = file.read()
    except OSError:
        return {}
    given = {}
    # UTF-16 is half zeros, and old Macs end a line with a return alone.
    for line in text.replace(b"\0", b"").replace(b"\r", b"\n").upper().split(b"\n"):
        before, found, rest = line.partition(b"BIRDTABLE_")
        if found and b"#" not in before and b"=" not in before:
            name = bytes([byte & 127 for byte in rest.partition(b"=")[0].strip()[:30]]).decode()
            try:
                given[name] = getenv("BIRDTABLE_" + name)
            except UnicodeError:
                given[name] = None
    return given
