"""Starts the kit's display, for the device and for the screen that says why it cannot run."""

from __future__ import annotations

from typing import TYPE_CHECKING

import busio
import displayio
import fourwire
from digitalio import DigitalInOut

from birdtable.kits import pin
from birdtable.screen.start import Panel

if TYPE_CHECKING:
    from birdtable.kits import Kit


def start_panel(kit: Kit) -> tuple[Panel, fourwire.FourWire]:
    """The panel and its bus."""
    displayio.release_displays()  # A display outlives a reload, and keeps its pins.
    spi = busio.SPI(pin(kit, "DISPLAY_SCK"), pin(kit, "DISPLAY_MOSI"))
    select = pin(kit, "DISPLAY_CS")
    if kit["guessed"]:  # Another kit has a button there. Alone on its bus, a panel can stay chosen.
        DigitalInOut(select).switch_to_output(False)
        select = None
    bus = fourwire.FourWire(
        spi,
        command=pin(kit, "DISPLAY_DC"),
        chip_select=select,
        reset=pin(kit, "DISPLAY_RST"),
        baudrate=kit["DISPLAY_SPEED"],
    )
    return Panel(bus, kit["DISPLAY"], kit["DISPLAY_FLIP"], kit["DISPLAY_INVERT"], spi=spi), bus
