"""Builds the hardware and runs the device."""

import os
import random
import time

import board
import busio
import digitalio
import displayio
import fourwire
import keypad
import microcontroller
import pwmio
import supervisor
from watchdog import WatchDogMode

from birdtable import text
from birdtable.device import Device
from birdtable.drivers.buttons import NAMES, Buttons
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.piezo import Piezo
from birdtable.drivers.taps import Taps
from birdtable.games import GAMES
from birdtable.pins import gpio
from birdtable.screen.panel import Panel
from birdtable.screen.start import start_screen
from birdtable.storage.decks import open_decks
from birdtable.storage.store import open_store
from birdtable.text.stored import PATH, StoredWords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pin(signal: str) -> "Any":
    return getattr(board, f"GP{gpio(signal)}")


def output(signal: str) -> digitalio.DigitalInOut:
    line = digitalio.DigitalInOut(pin(signal))
    line.switch_to_output(True)
    return line


def switched_on(setting: str, default: bool) -> bool:
    return str(os.getenv("BIRDTABLE_" + setting, str(default))).lower() in ("1", "true")


def report(error: Exception) -> None:
    import traceback

    traceback.print_exception(error)


def build() -> Device:
    displayio.release_displays()  # a display outlives a reload, and keeps its pins
    spi = busio.SPI(pin("DISPLAY_SCK"), pin("DISPLAY_MOSI"))
    bus = fourwire.FourWire(
        spi,
        command=pin("DISPLAY_DC"),
        chip_select=pin("DISPLAY_CS"),
        reset=pin("DISPLAY_RST"),
        baudrate=32_000_000,
    )
    flip, invert = switched_on("DISPLAY_FLIP", False), switched_on("DISPLAY_INVERT", True)
    text.use(StoredWords(open(PATH, "rb")))
    screen = start_screen(Panel(bus, "st7789", flip, invert, spi=spi), open)
    output("DISPLAY_BACKLIGHT")
    spi = busio.SPI(pin("READER_SCK"), pin("READER_MOSI"), pin("READER_MISO"))
    pins = [pin("BUTTON_" + name.upper()) for name in NAMES]
    keys = keypad.Keys(pins, value_when_pressed=False, interval=0.005, debounce_threshold=2)
    nvm: Any = microcontroller.nvm
    return Device(
        Taps(MFRC522(spi, output("READER_CS"), output("READER_RST"))),
        Buttons(keys.events, keypad.Event()),
        Piezo(pwmio.PWMOut(pin("PIEZO"), variable_frequency=True), supervisor.ticks_ms),
        screen,
        open_store(nvm, open, os.sync),
        open_decks(open, GAMES),
        random.randrange,
        report,
    )


def run(device: Device) -> None:
    dog: Any = microcontroller.watchdog
    armed = False
    while True:
        if not device.step(supervisor.ticks_ms()):
            time.sleep(0.001)
        if armed:
            dog.feed()
        elif (
            device.used or microcontroller.cpu.reset_reason != microcontroller.ResetReason.WATCHDOG
        ):
            # After a hang it waits for a person, so that a hang at start-up is no reset loop.
            dog.timeout = 8
            dog.mode = WatchDogMode.RESET
            armed = True


if __name__ == "__main__":
    supervisor.runtime.autoreload = False  # a computer touching the drive must not end a game
    run(build())
