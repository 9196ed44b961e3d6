"""Which wire goes where, worked out from a kit."""

from typing import NamedTuple

from host_tools.boards.kits import Kit
from host_tools.errors import BadInput

# Down the left side from the USB end, then up the right.
_HEADERS = {
    "pico": """GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
        GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS
        VBUS""",
    "feather": """RST 3V3 3V3 GND A0 A1 A2 A3 D24 D25 SCK MOSI MISO RX TX D4
        SDA SCL D5 D6 D9 D10 D11 D12 D13 USB EN BAT""",
}
LEFT_PINS = {"pico": 20, "feather": 16}

# A part's pins in the order of its header: label, signal or supply, colour, note.
_DISPLAYS = {
    "st7789": (
        ("VCC", "3V3", "red", ""),
        ("GND", "GND", "black", ""),
        ("DIN", "DISPLAY_MOSI", "blue", "Also marked SDA or MOSI"),
        ("CLK", "DISPLAY_SCK", "yellow", "Also marked SCL or SCK"),
        ("CS", "DISPLAY_CS", "orange", ""),
        ("DC", "DISPLAY_DC", "green", ""),
        ("RST", "DISPLAY_RST", "brown", "Also marked RES"),
        ("BL", "DISPLAY_BACKLIGHT", "grey", "Also marked BLK"),
    ),
    "ili9341": (
        ("VCC", "3V3", "red", ""),
        ("GND", "GND", "black", ""),
        ("CS", "DISPLAY_CS", "orange", ""),
        ("RESET", "DISPLAY_RST", "brown", ""),
        ("DC", "DISPLAY_DC", "green", "Also marked RS"),
        ("SDI", "DISPLAY_MOSI", "blue", "Also marked MOSI"),
        ("SCK", "DISPLAY_SCK", "yellow", ""),
        ("LED", "DISPLAY_BACKLIGHT", "grey", "Leave SDO and the touch pins unconnected"),
    ),
}
_OTHERS = {
    "Reader": (
        ("SDA", "READER_CS", "orange", "Chip select. SS on a PN532"),
        ("SCK", "READER_SCK", "yellow", ""),
        ("MOSI", "READER_MOSI", "blue", ""),
        ("MISO", "READER_MISO", "violet", "Leave the next pin, IRQ, unconnected"),
        ("GND", "GND", "black", ""),
        ("RST", "READER_RST", "brown", "A PN532 has no such wire"),
        ("3.3V", "3V3", "red", "VCC on a PN532. **Never 5 V**"),
    ),
    "Buttons": (
        ("Left", "BUTTON_LEFT", "blue", ""),
        ("Right", "BUTTON_RIGHT", "yellow", ""),
        ("OK", "BUTTON_OK", "green", ""),
        ("Undo", "BUTTON_UNDO", "orange", ""),
        ("Menu", "BUTTON_MENU", "violet", ""),
        ("Common", "GND", "black", "The other leg of each"),
    ),
    "Piezo": (
        ("plus", "PIEZO", "grey", "Through the 220 ohm resistor"),
        ("minus", "GND", "black", ""),
    ),
    "Amplifier": (
        ("LRC", "SPEAKER_LRC", "green", ""),
        ("BCLK", "SPEAKER_BCLK", "yellow", ""),
        ("DIN", "SPEAKER_DIN", "blue", "Leave GAIN and SD unconnected"),
        ("GND", "GND", "black", ""),
        (
            "VIN",
            "VSYS",
            "orange",
            "Also marked VCC. The speaker goes on the amplifier's own socket",
        ),
    ),
}


class Wire(NamedTuple):
    label: str
    pin: int
    """Its place on the board's header, from 1."""
    signal: str
    """Empty for a supply or ground."""
    colour: str
    note: str


def header(kit: Kit) -> list[str]:
    return _HEADERS[kit.board.shape].split()


def harness(kit: Kit) -> dict[str, list[Wire]]:
    """The wires of each part that needs any. A plug-on display and its buttons need none."""
    names, pins = header(kit), kit.pins | kit.speaker_pins
    places = {
        kit.board.pins[name]: at for at, name in enumerate(names, 1) if name in kit.board.pins
    }
    if hidden := [signal for signal, gpio in pins.items() if gpio not in places]:
        raise BadInput(f"{kit.name}: {hidden[0]} is on no pin of the {kit.board.title}'s header")
    parts = {"Display": _DISPLAYS[kit.panel], **_OTHERS}
    if kit.corners:
        del parts["Display"], parts["Buttons"]
    used: list[int] = []
    wires: dict[str, list[Wire]] = {}
    for part in reversed(parts):
        own = [places[pins[pin[1]]] for pin in parts[part] if pin[1] in pins]
        for label, source, colour, note in parts[part] if own else ():
            if source in pins:
                wire = Wire(label, places[pins[source]], source, colour, note)
            elif source in names:
                wire = Wire(label, _nearest(source, names, own, used), "", colour, note)
                used.append(wire.pin)
            else:
                continue
            wires.setdefault(part, []).append(wire)
    return dict(reversed(wires.items()))


def _nearest(supply: str, names: list[str], own: list[int], used: list[int]) -> int:
    """One that no other part has, if there is one."""
    pins = [at for at, name in enumerate(names, 1) if name == supply]
    return min(pins, key=lambda at: (at in used, abs(at - min(own)) + abs(at - max(own))))
