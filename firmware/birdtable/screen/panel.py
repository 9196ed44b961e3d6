"""Starting the ST7789 panel."""

from busdisplay import BusDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH, HEIGHT = 320, 240


def start_panel(
    bus: "Any", backlight: "Any", flip: bool = False, invert: bool = True
) -> BusDisplay:
    """The library's own start-up waits 1.2 s; the datasheet asks for a tenth of that."""
    commands = (
        b"\x01\x80\x78"  # software reset, 120 ms
        b"\x11\x80\x0a"  # leave sleep, 10 ms
        b"\x3a\x01\x55"  # 16 bits a pixel
        b"\x36\x01"  # landscape, either way up
    )
    commands += b"\xa0" if flip else b"\x60"
    commands += b"\x21\x00" if invert else b"\x20\x00"
    commands += b"\x13\x00\x29\x00"  # normal mode, display on
    return BusDisplay(
        bus, commands, width=WIDTH, height=HEIGHT, backlight_pin=backlight, auto_refresh=False
    )
