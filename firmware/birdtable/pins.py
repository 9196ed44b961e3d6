"""The one pin table. The firmware, the emulator and the wiring diagram all read it."""

import os

# Signal: GPIO number. `BIRDTABLE_<SIGNAL> = <number>` in settings.toml moves one.
PINS = (
    ("DISPLAY_SCK", 18),
    ("DISPLAY_MOSI", 19),
    ("DISPLAY_CS", 17),
    ("DISPLAY_DC", 20),
    ("DISPLAY_RST", 21),
    ("DISPLAY_BACKLIGHT", 22),
    ("READER_SCK", 10),
    ("READER_MOSI", 11),
    ("READER_MISO", 12),
    ("READER_CS", 13),
    ("READER_RST", 14),
    ("BUTTON_LEFT", 2),
    ("BUTTON_RIGHT", 3),
    ("BUTTON_OK", 4),
    ("BUTTON_UNDO", 5),
    ("BUTTON_MENU", 6),
    ("PIEZO", 15),
)


def gpio(signal: str) -> int:
    """The GPIO number that carries `signal`. settings.toml may say 7 or "GP7"."""
    setting = os.getenv("BIRDTABLE_" + signal)
    if setting is None:
        return dict(PINS)[signal]
    try:
        return int(str(setting).upper().replace("GP", ""))
    except ValueError:
        raise ValueError(f"settings.toml: BIRDTABLE_{signal} must be a GPIO number")
