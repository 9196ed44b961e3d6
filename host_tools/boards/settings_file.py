"""settings.toml: what is wrong with it, and Birdtable's lines in it. The owner's entries stay."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Mapping

from birdtable.kits.overrides import SIGNALS
from host_tools.boards.getenv import HEADING
from host_tools.boards.kits import find_kit, wired
from host_tools.boards.models import Board

_INTRO = b"# Birdtable: to change one, edit it and take away its #. Pins are GPIO numbers."
_OFFERED = (*SIGNALS, "DISPLAY_FLIP", "DISPLAY_INVERT")
_OFFER = re.compile(rb'(?m)^# BIRDTABLE_(?:%s) = (?:\d+|"none")\r?\n' % "|".join(_OFFERED).encode())
_ENTRY = re.compile(rb"(?m)^[ \t]*(\w+)[ \t]*=[^\r\n]*")
_OURS = re.compile(rb"[ \t]*(?:#[ \t]*)?BIRDTABLE_\w+[ \t]*=|" + re.escape(_INTRO))


def faults(text: bytes, board: Board | None = None) -> list[str]:
    """Each names its cause. They include those that lie behind a fault of the whole file."""
    text, hidden = repaired(text)
    if not is_text(text):
        return ["It is not UTF-8 text, so the board reads none of it. Save it as UTF-8."]
    names = Counter(found[1].decode() for found in _ENTRY.finditer(text))
    twice = [name for name, count in names.items() if count > 1 and name.startswith("BIRDTABLE_")]
    return [
        *(f"{cause} {cure}" for cause, cure in hidden),
        *(f"{name} is set more than once, and the board takes the first." for name in twice),
        *wired(text, board).problems,
    ]


def is_text(text: bytes) -> bool:
    return b"\0" not in text


def repaired(text: bytes) -> tuple[bytes, list[tuple[str, str]]]:
    """The file with nothing of ours hidden from the board; and what hid it, with the cure."""
    found = []
    if text.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        text = text.decode("utf-16", errors="replace").encode()
        found.append(("It was saved as UTF-16, which the board cannot read.", "Save it as UTF-8."))
    elif text.startswith(BOM_UTF8):
        text = text.removeprefix(BOM_UTF8)
        if _ENTRY.match(text):
            cause = (
                "It was saved with a byte order mark, which hides its first line from the board."
            )
            found.append((cause, 'Save it as UTF-8, not "UTF-8 with BOM".'))
    if b"\r" in text and b"\n" not in text:
        text = text.replace(b"\r", b"\n")
        cause = "Its lines end in a return alone, so the board sees one long line."
        found.append((cause, "Save it with Unix or Windows line endings."))
    plain = re.sub(rb"(?m)^[^#\n]*BIRDTABLE_[^#\n]*", _in_plain_marks, text)
    if plain != text:
        text, cause = plain, "It has curly quotes or no-break spaces, which the board misreads."
        found.append((cause, "Use plain ones."))
    seen, unseen = _split(text)
    lines = unseen.splitlines(keepends=True)
    if ours := [line.rstrip(b"\r\n") for line in lines if _OURS.match(line)]:
        text = _added(seen + b"".join(line for line in lines if not _OURS.match(line)), ours)
        if any(map(_ENTRY.match, ours)):
            heading = lines[0].strip().decode(errors="replace")
            cause = f"The board reads nothing below a table heading, and there is one: {heading}."
            found.append((cause, "Move the BIRDTABLE_ lines above it."))
    return text, found


def with_choices(text: bytes, choices: Mapping[str, str]) -> bytes:
    """Sets KIT, READER, LANGUAGE or SPEAKER. A new kit's pins replace the old one's comments."""
    before = wired(text)
    for name, value in choices.items():
        line = f'BIRDTABLE_{name} = "{value}"'.encode()
        old = re.compile(rb"(?mi)^[ \t]*BIRDTABLE_%s[ \t]*=[^\r\n]*" % name.encode())
        text = old.sub(line, text) if old.search(_split(text)[0]) else _added(text, [line])
    if wired(text).name != before.name:
        text = re.sub(re.escape(_INTRO) + rb"\r?\n", b"", _OFFER.sub(b"", text))
    return text


def with_pin_lines(text: bytes) -> bytes:
    """Offers the kit's pins as comments."""
    usual = find_kit(wired(text).name).values
    lines = [
        f"# BIRDTABLE_{name} = {usual[name]}".replace("None", '"none"').encode()
        for name in _OFFERED
        if not re.search(rf"\bBIRDTABLE_{name}\s*=".encode(), text)
    ]
    return _added(text, lines if not lines or _INTRO in text else [_INTRO, *lines])


def entries(text: bytes) -> dict[bytes, bytes]:
    """Each entry's whole line, by its name."""
    return {found[1]: found[0] for found in _ENTRY.finditer(text)}


def wiring(text: bytes) -> list[bytes]:
    """The entries that describe the parts."""
    return sorted(
        b"".join(line.split())
        for name, line in entries(text).items()
        if name.startswith(b"BIRDTABLE_") and name != b"BIRDTABLE_LANGUAGE"
    )


def mended(text: bytes, saved: bytes) -> bytes:
    """What a cut left of the file, with what it lost. An entry made since then stands."""
    if with_pin_lines(saved).startswith(text) or not is_text(text) or b"\xff\xff" in text:
        return saved
    present = entries(text)
    return _added(text, [line for name, line in entries(saved).items() if name not in present])


def _in_plain_marks(line: re.Match[bytes]) -> bytes:
    return re.sub(rb"\xe2\x80[\x9c-\x9e]", b'"', line[0]).replace(b"\xc2\xa0", b" ")


def _split(text: bytes) -> tuple[bytes, bytes]:
    """What the board reads, and the rest."""
    heading = HEADING.search(text)
    return (text[: heading.start()], text[heading.start() :]) if heading else (text, b"")


def _added(text: bytes, lines: list[bytes]) -> bytes:
    if not lines or not is_text(text):
        return text
    newline = b"\r\n" if b"\r\n" in text else b"\n"
    seen, unseen = _split(text)
    if seen and not seen.endswith(b"\n"):
        seen += newline
    return seen + b"".join(line + newline for line in lines) + unseen
