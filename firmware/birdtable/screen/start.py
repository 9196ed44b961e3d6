"""Opens the art and starts the screen. This is needed once, and is then dropped from the heap."""

import struct
from binascii import crc32

from birdtable.screen import Screen, drop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.screen.art import Art, Font
    from birdtable.screen.panel import Panel

PATH = "art/letters.art"
MAGIC = b"BTA\x01"


def start_screen(
    panel: "Panel",
    open_file: "Callable[[str, str], Any]",
    corners: "Sequence[str]" = (),
    scratch: "Any" = None,
) -> Screen:
    """`corners` names the buttons at top left, bottom left, top right and bottom right.

    `scratch` lends 4,096 bytes, which their owner may use between a `draw` and the next `show`.
    """
    try:
        art = open_art(open_file)
    except (OSError, ValueError):
        renderer = None
        panel.wake()
    else:
        from birdtable.screen.painter import Painter
        from birdtable.screen.pictures import Pictures

        renderer = Pictures(art, corners, Painter(panel.send, art, scratch or bytearray(4096)))
        panel.wake(by_columns=True)
        while renderer.draw():
            pass
        panel.light()
    screen = Screen(renderer, panel.link, open_file, corners)
    drop("panel")
    drop("start")
    return screen


def open_art(open_file: "Callable[[str, str], Any]") -> "Art":
    """Raises OSError or ValueError if a file is missing, cut short or made for another deck."""
    file = _whole(open_file(PATH, "rb"))
    length, check = struct.unpack("<HI", file.read(6))
    head = file.read(length)
    if crc32(head) != check or not head:
        raise ValueError(PATH)
    at = head.find(b"\0")
    letters, *paths = head[:at].decode().split("\n")
    at += 1
    fonts: list[Font] = []
    while at < length:
        count, start = struct.unpack_from("<HI", head, at)
        at += 6 + count
        fonts.append((head[at - count : at], 18 + at, start))
        at += 2 * count + 2
    decks = {}
    for path in paths:
        game = path[path.find("/") + 1 : -4]
        decks[game] = _whole(open_file(path, "rb"))
        with open_file("decks/" + game + ".deck", "rb") as deck:
            if deck.read(9)[5:] != decks[game].read(4):
                raise ValueError(path)
    from birdtable.screen.art import Art

    return Art(file, letters, fonts, decks)


def _whole(file: "Any") -> "Any":
    length = file.seek(0, 2)
    file.seek(0)
    if file.read(12)[:8] != MAGIC + struct.pack("<I", length):
        raise ValueError(PATH)
    return file
