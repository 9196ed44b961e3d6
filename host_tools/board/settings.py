"""settings.toml: the owner's entries stay as they are, and ours are comments."""

import re

from birdtable.pins import PINS

_HEADING = b"# Birdtable: to change one, edit it and take away its #. Pins are GPIO numbers."
_DEFAULTS = (*PINS, ("DISPLAY_FLIP", 0), ("DISPLAY_INVERT", 1))


def with_pin_lines(text: bytes) -> bytes:
    lines = [
        f"# BIRDTABLE_{name} = {value}".encode()
        for name, value in _DEFAULTS
        if not re.search(rf"\bBIRDTABLE_{name}\s*=".encode(), text)
    ]
    return _added(text, lines if not lines or _HEADING in text else [_HEADING, *lines])


def entries(text: bytes) -> dict[bytes, bytes]:
    """Each entry's whole line, by its name."""
    return {found[1]: found[0] for found in re.finditer(rb"(?m)^[ \t]*(\w+)[ \t]*=[^\r\n]*", text)}


def wiring(text: bytes) -> list[bytes]:
    lines = entries(text).items()
    return sorted(b"".join(line.split()) for name, line in lines if name.startswith(b"BIRDTABLE_"))


def mended(text: bytes, saved: bytes) -> bytes:
    """What a cut left of the file, with what it lost. An entry made since then stands."""
    if with_pin_lines(saved).startswith(text) or b"\0" in text or b"\xff\xff" in text:
        return saved
    present = entries(text)
    return _added(text, [line for name, line in entries(saved).items() if name not in present])


def _added(text: bytes, lines: list[bytes]) -> bytes:
    newline = b"\r\n" if b"\r\n" in text else b"\n"
    if lines and text and not text.endswith(b"\n"):
        text += newline
    return text + b"".join(line + newline for line in lines)
