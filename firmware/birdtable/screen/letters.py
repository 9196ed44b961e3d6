"""Every letter of the font side by side, so that text can be shown as tiles."""

import sys

import bitmaptools
import displayio
import terminalio

WIDE, LINE = 6, 12
HIGH = LINE - 1  # the font's top row is as good as empty, and every pixel takes time
FIRST = 32


def letters() -> displayio.Bitmap:
    """A label takes a millisecond a letter to set and its library 18 KB, so it is used once."""
    from adafruit_display_text.bitmap_label import Label

    drawn = Label(terminalio.FONT, text=bytes(range(FIRST, 127)).decode()).bitmap
    sheet = displayio.Bitmap(drawn.width, HIGH, 3)  # as many values as the label has
    bitmaptools.blit(sheet, drawn, 0, 0, x1=0, y1=LINE - HIGH, x2=drawn.width, y2=LINE)
    if sys.implementation.name != "cpython":
        for name in list(sys.modules):
            if name.startswith("adafruit_"):
                del sys.modules[name]
    return sheet
