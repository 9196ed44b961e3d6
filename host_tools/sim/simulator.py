"""The firmware on simulated hardware, with a hand to tap and press. Time is simulated too."""

import hashlib
import random
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from birdtable.app.shell import App
from birdtable.device import Device
from birdtable.drivers.buttons import Buttons
from birdtable.drivers.mfrc522 import MFRC522, TICKS
from birdtable.drivers.piezo import Piezo
from birdtable.drivers.taps import AWAY_MS, Taps
from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage.decks import open_decks
from birdtable.storage.store import open_store
from birdtable.view import BIG, LARGE, MAP, MAP_WIDTH, ROWS, TILES, WIDTH
from host_tools.decks.model import DeckFile
from host_tools.sim.chip import Chip
from host_tools.sim.flash import Flash
from host_tools.sim.pins import KeyEvent, KeyQueue, Pwm
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi
from host_tools.stored import Stored

if TYPE_CHECKING:
    from PIL.Image import Image

    from birdtable.view import Row

_FIRST_TICK = TICKS + 1 - 65_000  # as on a board, the counter wraps 65 s after power-on
_IDLE_MS = 20


def sticker(key: bytes) -> bytes:
    """The UID of the simulated sticker on the card that has this key."""
    return b"\x04" + hashlib.sha256(key).digest()[:6]


def with_stickers(stored: Stored) -> Stored:
    """The same device, with every card of its decks enrolled."""
    flash = Flash(stored)
    store = open_store(flash.nvm, flash.open, flash.sync)
    for deck in open_decks(flash.open, (BIRDS, SHRUBBERY)).values():
        for key in map(deck.key, range(deck.size)):
            if not store.stickers.uid_of(key):
                store.stick(sticker(key), key)
    return flash.stored()


def stickered(*decks: DeckFile) -> Stored:
    """A new device that holds these decks and their stickers."""
    stored = Stored()
    for deck in decks:
        stored.add_deck(deck)
    return with_stickers(stored)


def check_fits(rows: "list[Row]") -> None:
    """Refuse what a Pico would clip, or drop for want of a glyph."""
    assert len(rows) == ROWS, rows
    for at, (style, text) in enumerate(rows):
        scale = 3 if style & BIG else 2 if style & LARGE else 1
        if style & MAP:
            assert len(text) == MAP_WIDTH and set(text) <= set(TILES), text
        assert len(text) * scale <= WIDTH and at + scale <= ROWS, f"clipped: {text!r}"
        assert text.isascii() and text.isprintable(), f"not in the font: {text!r}"


class Rows:
    """Stands where the screen does, and keeps what it was last told to show."""

    def __init__(self) -> None:
        self.rows: list[Row] = []

    def show(self, rows: "list[Row]") -> None:
        check_fits(rows)
        self.rows = rows

    def draw(self) -> bool:
        return False


def _raise(error: Exception) -> None:
    raise error


class Simulator:
    """Starts switched on. Any call may raise PowerCut if `flash.step` cuts; then `power_on`.

    `trace` is given a dict for each tag that enters the field and each press; `report` each
    exception that the firmware catches, which by default is raised again.
    """

    def __init__(
        self,
        stored: Stored,
        seed: int = 0,
        trace: Callable[[dict[str, Any]], object] = lambda entry: None,
        report: Callable[[Exception], None] = _raise,
    ) -> None:
        self.flash = Flash(stored, seed)
        self.trace = trace
        self.ms = 0
        self.tones: deque[tuple[int, int]] = deque(maxlen=200)
        """Milliseconds and hertz, 0 being silence."""
        self.chip = _TracedChip(self)
        self._report = report
        self._random = random.Random(seed)
        self.power_on()

    def power_on(self, menu_held: bool = False) -> None:
        """Also stands for pulling the plug first: nothing in RAM survives."""
        flash, chip = self.flash, self.chip
        flash.lose_power()
        flash.writable = not menu_held
        for tag in list(chip.tags):
            chip.lift(tag)
        chip.brown_out()
        self._on_at = self.ms
        self._keys, self._screen = KeyQueue(), Rows()
        self.taps = Taps(MFRC522(Spi(chip), ChipSelect(chip), ResetPin(chip)))  # type: ignore[arg-type]
        self.device = Device(
            self.taps,
            Buttons(self._keys, KeyEvent()),
            Piezo(Pwm(lambda hertz: self.tones.append((self.ms, hertz))), self._ticks),
            self._screen,
            open_store(flash.nvm, flash.open, flash.sync),
            open_decks(flash.open, (BIRDS, SHRUBBERY)),
            self._random.randrange,
            self._report,
        )
        self.advance(100)

    @property
    def app(self) -> App:
        return self.device.app

    @property
    def rows(self) -> "list[Row]":
        return self._screen.rows

    def text(self) -> str:
        """The screen's words, a line a row."""
        return "\n".join(text.rstrip() for _, text in self.rows)

    def picture(self) -> "Image":
        """The screen's pixels, drawn by the firmware's own code."""
        from host_tools.sim.panel import shared_panel

        return shared_panel().render(self.rows)

    def advance(self, ms: int, *, stalled: bool = False, stride: int = _IDLE_MS) -> None:
        """Let time pass. A `stalled` device does not run meanwhile."""
        end = self.ms + ms
        while not stalled and self.ms < end:
            self.ms += 1 if self.device.step(self._ticks()) else min(stride, end - self.ms)
        self.ms = end

    def settle(self) -> None:
        """Run until the device has nothing left to do."""
        while self.device.step(self._ticks()):
            self.ms += 1

    def press(self, button: str) -> None:
        self.trace({"kind": "press", "ms": self.ms, "button": button})
        self._keys.press(button)
        self.settle()

    def tag(self, game: str, card: int) -> Tag:
        return Tag(sticker(self.app.decks[game].key(card)))

    def tap(self, tag: Tag) -> None:
        """Put a tag on the pad until it has been read, or for a second, and lift it."""
        if tag.uid == self.taps.present:
            self.advance(AWAY_MS)
        self.chip.place(tag)
        for _ in range(200):
            self.advance(5)
            if self.taps.present == tag.uid:
                break
        self.chip.lift(tag)
        self.settle()

    def _ticks(self) -> int:
        return (_FIRST_TICK + self.ms - self._on_at) & TICKS


class _TracedChip(Chip):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(lambda: simulator.ms * 1000)
        self._simulator = simulator

    def place(self, tag: Tag) -> None:
        self._simulator.trace({"kind": "tag", "ms": self._simulator.ms, "uid": tag.uid.hex()})
        super().place(tag)
