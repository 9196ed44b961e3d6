"""Makes a device of the kit's parts. It runs once, and then takes itself out of memory."""

import os
import sys

import busio
import displayio
import fourwire
import microcontroller

from birdtable.kits import pin, this_kit
from birdtable.screen.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.device import Device
    from birdtable.kits import Kit


def start_panel(kit: "Kit") -> "tuple[Panel, Any]":
    """The panel and its bus."""
    displayio.release_displays()  # A display outlives a reload, and keeps its pins.
    spi = busio.SPI(pin(kit, "DISPLAY_SCK"), pin(kit, "DISPLAY_MOSI"))
    bus = fourwire.FourWire(
        spi,
        command=pin(kit, "DISPLAY_DC"),
        chip_select=pin(kit, "DISPLAY_CS"),
        reset=pin(kit, "DISPLAY_RST"),
        baudrate=kit["DISPLAY_SPEED"],
    )
    return Panel(bus, kit["DISPLAY"], kit["DISPLAY_FLIP"], kit["DISPLAY_INVERT"], spi=spi), bus


def build() -> "Device":
    kit = this_kit()
    panel = start_panel(kit)[0]  # First, so that the imports fill the time that it needs.
    import random
    import traceback

    import supervisor

    from birdtable import text
    from birdtable.device import Device
    from birdtable.drivers.piezo import Piezo
    from birdtable.games import GAMES
    from birdtable.screen.start import start_screen
    from birdtable.storage.decks import open_decks
    from birdtable.storage.opening import open_store
    from birdtable.text.stored import PATH, StoredWords

    text.use(StoredWords(open(PATH, "rb")))
    nvm: Any = microcontroller.nvm
    store = open_store(nvm, open, os.sync)
    device = Device(
        start_reader(kit),
        _buttons(kit),
        Piezo(_pwm(pin(kit, "PIEZO"), True), supervisor.ticks_ms),
        start_screen(panel, open, kit.get("corners", ()), store.journal.page),
        store,
        open_decks(open, GAMES),
        random.randrange,
        traceback.print_exception,
        _backlight(kit),
    )
    for message, values in kit["problems"]:
        device.warn("settings.toml: " + text._(message).format(**values))
    for name in list(sys.modules):
        if name.startswith("birdtable.kits"):
            del sys.modules[name]
    delattr(sys.modules["birdtable"], "kits")
    return device


def _output(place: "Any") -> "Any":
    from digitalio import DigitalInOut

    line = place and DigitalInOut(place)
    if line:
        line.switch_to_output(True)
    return line


def _pwm(place: "Any", variable: bool) -> "Any":
    from pwmio import PWMOut

    return place and PWMOut(place, frequency=2000, variable_frequency=variable)


def start_reader(kit: "Kit") -> "Any":
    from birdtable.drivers.taps import Taps

    spi = busio.SPI(pin(kit, "READER_SCK"), pin(kit, "READER_MOSI"), pin(kit, "READER_MISO"))
    select = _output(pin(kit, "READER_CS"))
    if kit["READER"] == "pn532":
        from birdtable.drivers.pn532 import PN532

        return Taps(PN532(spi, select, kit["READER_SPEED"]))
    from birdtable.drivers.mfrc522 import MFRC522

    return Taps(MFRC522(spi, select, _output(pin(kit, "READER_RST")), kit["READER_SPEED"]))


def _buttons(kit: "Kit") -> "Any":
    import keypad

    from birdtable.drivers.buttons import NAMES, Buttons

    names = NAMES[:4] if kit["BUTTON_MENU"] is None else NAMES
    pins = [pin(kit, "BUTTON_" + name.upper()) for name in names]
    keys = keypad.Keys(pins, value_when_pressed=False, interval=0.005, debounce_threshold=2)
    return Buttons(keys.events, keypad.Event(), names)


def _backlight(kit: "Kit") -> "Any":
    place = pin(kit, "DISPLAY_BACKLIGHT")
    if not place or "undimmed" in kit:
        _output(place)
        return None
    from birdtable.drivers.backlight import Backlight

    return Backlight(_pwm(place, False))
