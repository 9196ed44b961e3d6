"""Writes hardware/'s wiring table and diagram from the pin table: `python -m host_tools.wiring`."""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from birdtable.pins import PINS
from host_tools.errors import BadInput

HARDWARE = Path(__file__).parent.parent / "hardware"

# The Pico's header, from pin 1 to pin 40.
_HEADER = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
""".split()  # noqa: SIM905
_SUPPLY = 36
_COLOURS = {
    "RD": "red", "BK": "black", "BU": "blue", "YE": "yellow", "OG": "orange",
    "GN": "green", "BN": "brown", "GY": "grey", "VT": "violet",
}  # fmt: skip


class _Wire(NamedTuple):
    """`source` is a signal of the pin table, or the number of a supply or ground pin."""

    label: str
    source: str | int
    colour: str
    note: str = ""


_PARTS = {
    "Display": (
        _Wire("VCC", _SUPPLY, "RD", "Shares the pin with the reader"),
        _Wire("GND", 23, "BK"),
        _Wire("DIN", "DISPLAY_MOSI", "BU", "Also marked SDA or MOSI"),
        _Wire("CLK", "DISPLAY_SCK", "YE", "Also marked SCL or SCK"),
        _Wire("CS", "DISPLAY_CS", "OG"),
        _Wire("DC", "DISPLAY_DC", "GN"),
        _Wire("RST", "DISPLAY_RST", "BN", "Also marked RES"),
        _Wire("BL", "DISPLAY_BACKLIGHT", "GY", "Also marked BLK"),
    ),
    "Reader": (
        _Wire("SDA", "READER_CS", "OG", "Chip select; also marked SS or NSS"),
        _Wire("SCK", "READER_SCK", "YE"),
        _Wire("MOSI", "READER_MOSI", "BU"),
        _Wire("MISO", "READER_MISO", "VT", "Leave the next pin, IRQ, unconnected"),
        _Wire("GND", 13, "BK"),
        _Wire("RST", "READER_RST", "BN"),
        _Wire("3V3", _SUPPLY, "RD", "Marked 3.3V or VCC. **Never 5 V**"),
    ),
    "Buttons": (
        _Wire("Left", "BUTTON_LEFT", "BU"),
        _Wire("Right", "BUTTON_RIGHT", "YE"),
        _Wire("OK", "BUTTON_OK", "GN"),
        _Wire("Undo", "BUTTON_UNDO", "OG"),
        _Wire("Menu", "BUTTON_MENU", "VT"),
        _Wire("Common", 8, "BK", "The other leg of all five"),
    ),
    "Piezo": (
        _Wire("plus", "PIEZO", "GY", "Through the 220 ohm resistor"),
        _Wire("minus", 18, "BK"),
    ),
}
_KINDS = {
    "Display": "ST7789, 320x240",
    "Reader": "RC522, 3.3 V only",
    "Buttons": "each between its wire and Common",
    "Piezo": "passive, 220 ohm in series",
}

Pins = Iterable[tuple[str, int]]


def _header_pins(pins: Pins) -> dict[str | int, int]:
    """The header pin of each wire's source."""
    gpios = dict(pins)
    sources = {wire.source for wires in _PARTS.values() for wire in wires}
    if odd := {source for source in sources if isinstance(source, str)} ^ set(gpios):
        raise BadInput(f"birdtable/pins.py and {__file__} disagree on {', '.join(sorted(odd))}")
    found: dict[str | int, int] = {pin: pin for pin in sources if isinstance(pin, int)}
    for signal, gpio in gpios.items():
        if f"GP{gpio}" not in _HEADER:
            raise BadInput(f"birdtable/pins.py: {signal}: GP{gpio} is not on the Pico's header")
        if (pin := _HEADER.index(f"GP{gpio}") + 1) in found.values():
            raise BadInput(f"birdtable/pins.py: {signal}: GP{gpio} is used twice")
        found[signal] = pin
    return found


def table(pins: Pins = PINS) -> str:
    """The text of wiring.md."""
    header = _header_pins(pins)
    lines = [
        "<!-- Written by `python -m host_tools.wiring` from firmware/birdtable/pins.py. -->",
        "# Wiring",
        "",
        "Seen from the chip's side with USB at the top, the Pico's pins run from 1 at the top left",
        "down to 20, and from 21 at the bottom right up to 40. Pico and Pico 2 are the same.",
        "Go by the labels on your modules: their order varies, and the colours are a suggestion.",
        "",
        "![The wiring diagram](wiring.svg)",
    ]
    for part, wires in _PARTS.items():
        lines += ["", f"## {part}", ""]
        lines += ["| Its pin | Pico | Pin number | Wire | Setting | Note |", "|---" * 6 + "|"]
        for label, source, colour, note in wires:
            pin = header[source]
            setting = f"`BIRDTABLE_{source}`" if isinstance(source, str) else ""
            cells = (label, _HEADER[pin - 1], str(pin), _COLOURS[colour], setting, note)
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def diagram(pins: Pins = PINS) -> str:
    """The text of wiring.yml, for WireViz."""
    header = _header_pins(pins)
    used = sorted(set(header.values()))
    connectors = [
        "  Pico:",
        "    type: Pico or Pico 2",
        "    show_pincount: false",
        f"    pins: {used}",
        f"    pinlabels: {json.dumps([_HEADER[pin - 1] for pin in used])}",
    ]
    cables, connections = [], []
    # In the order of the Pico's header, so that few wires cross.
    for part, wires in sorted(_PARTS.items(), key=lambda p: min(header[w.source] for w in p[1])):
        # Labels, not numbers: the order of a module's pins depends on its maker.
        labels = json.dumps([wire.label for wire in wires])
        connectors += [
            f"  {part}:",
            f"    type: {_KINDS[part]}",
            "    show_pincount: false",
            f"    pins: {labels}",
        ]
        cables += [
            f"  {part} wires:",
            "    category: bundle",
            f"    colors: {json.dumps([wire.colour for wire in wires])}",
        ]
        connections += [
            f"  - - Pico: {[header[wire.source] for wire in wires]}",
            f"    - {part} wires: {list(range(1, len(wires) + 1))}",
            f"    - {part}: {labels}",
        ]
    lines = ["# Written by `python -m host_tools.wiring` from firmware/birdtable/pins.py."]
    lines += ["connectors:", *connectors, "cables:", *cables, "connections:", *connections]
    return "\n".join(lines) + "\n"


def stamp(source: str) -> str:
    """The last line of wiring.svg, which tells without Graphviz what it was drawn from."""
    return f"<!-- wiring.yml sha256 {hashlib.sha256(source.encode()).hexdigest()} -->\n"


def _picture(source: str) -> str:
    if shutil.which("dot") is None:
        raise BadInput("wiring.svg: drawing it needs Graphviz's `dot` on the PATH")
    try:
        from wireviz.wireviz import parse
    except ImportError:
        raise BadInput("wiring.svg: drawing it needs WireViz: pip install wireviz") from None
    return str(parse(source, return_types="svg")) + stamp(source)


def main() -> int:
    try:
        if not HARDWARE.is_dir():
            raise BadInput(f"{HARDWARE}: no such folder. Run this in a checkout of Birdtable")
        for name, text in (("wiring.md", table()), ("wiring.yml", diagram())):
            (HARDWARE / name).write_text(text, encoding="utf-8", newline="\n")
        (HARDWARE / "wiring.svg").write_text(_picture(diagram()), encoding="utf-8", newline="\n")
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
