"""The firmware on simulated hardware, with the means to tap and press. Time is simulated too."""

import hashlib
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from birdtable import text
from birdtable.device import Device
from birdtable.drivers import TICKS
from birdtable.drivers.controls import HOLD_MS, NAMES, Buttons, Piezo
from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import AWAY_MS, Taps
from birdtable.games import GAMES
from birdtable.pages import View
from birdtable.shell.app import App
from birdtable.storage.decks import open_decks
from birdtable.storage.opening import open_store
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.languages import ENGLISH, catalogue
from host_tools.sim.chip import Chip
from host_tools.sim.flash import Flash
from host_tools.sim.page_text import outline
from host_tools.sim.panel import Glass
from host_tools.sim.pins import KeyEvent, KeyQueue, Pwm
from host_tools.sim.speech import HeardVoice, written_clips
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi
from host_tools.stored import Stored

if TYPE_CHECKING:
    from PIL.Image import Image

_FIRST_TICK = TICKS + 1 - 65_000  # as on a board, the counter wraps 65 s after power-on
_IDLE_MS = 20


def sticker(key: bytes) -> bytes:
    """The UID of the simulated sticker on the card that has this key."""
    return b"\x04" + hashlib.sha256(key).digest()[:6]


def spare_sticker(number: int) -> Tag:
    """One that is on no card."""
    return Tag(sticker(f"spare {number}".encode()))


def with_stickers(stored: Stored) -> Stored:
    """The same device, with every card of its decks enrolled."""
    flash = Flash(stored)
    store = open_store(flash.nvm, flash.open, flash.sync)
    for deck in open_decks(flash.open, GAMES).values():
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


def deck_for_each_game(given: Sequence[DeckFile]) -> dict[str, DeckFile]:
    """The built-in one, where none is given."""
    decks: dict[str, DeckFile] = {}
    for deck in given:
        if (other := decks.setdefault(deck.game, deck)) is not deck:
            raise BadInput(f"{other.source} and {deck.source} are for the same game; give one")
    return {game: decks.get(game) or read_deck(game) for game in GAMES}


def _raise(error: Exception) -> None:
    raise error


class Simulator:
    """Starts switched on. Any call may raise PowerCut if `flash.step` cuts; then `power_on`.

    `trace` is given a dict for each tag that enters the field and each press; `report` each
    exception that the firmware catches, which by default is raised again. With a `speaker`, the
    players whom it remembers are called by name, and the `recorded` birds have a song.
    """

    def __init__(
        self,
        stored: Stored,
        seed: int = 0,
        trace: Callable[[dict[str, Any]], object] = lambda entry: None,
        report: Callable[[Exception], None] = _raise,
        language: str = ENGLISH,
        buttons: Sequence[str] = NAMES,
        corners: Sequence[str] = (),
        speaker: bool = False,
        recorded: Sequence[str] = (),
    ) -> None:
        self.flash = Flash(stored, seed)
        self.trace = trace
        self.ms = 0
        self.tones: deque[tuple[int, int]] = deque(maxlen=200)
        """Milliseconds and hertz, 0 being silence."""
        self.sounds: deque[str] = deque(maxlen=200)
        """The tunes that were played, by name."""
        self.said: deque[str] = deque(maxlen=200)
        self.unsaid: set[str] = set()
        """The texts that would have been spoken if they had clips."""
        self.speaks = speaker
        if speaker:
            called = [player.name for player in stored.open().players]
            self._clips = written_clips(stored.decks, language, called, recorded)
        self.chip = _TracedChip(self)
        self.buttons = buttons
        self._language, self._corners = language, tuple(corners)
        self._words = None if language == ENGLISH else catalogue(language)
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
        self._keys = KeyQueue()
        store = open_store(flash.nvm, flash.open, flash.sync)
        names = {player.name for player in store.players}
        names.update(*(header["players"] for header in store.games.values()))
        self.screen = Glass(flash.decks, self._language, self._corners, tuple(sorted(names)))
        self.taps = Taps(MFRC522(Spi(chip), ChipSelect(chip), ResetPin(chip)))  # type: ignore[arg-type]
        self.device = Device(
            self.taps,
            Buttons(self._keys, KeyEvent(), self.buttons),
            _HeardPiezo(self),
            self.screen,
            store,
            open_decks(flash.open, GAMES),
            self._random.randrange,
            self._report,
        )
        if self.speaks:
            self.app.voice = HeardVoice(self.device.shell, self._clips, self.said, self.unsaid)
        self.advance(100)
        self.settle()

    @property
    def app(self) -> App:
        return self.device.app

    @property
    def view(self) -> View:
        """What the screen shows, once the device has come to rest."""
        if self.device.view is None:
            self.settle()
        assert self.device.view
        return self.device.view

    @property
    def parts(self) -> int:
        return self.device.parts

    @property
    def depth(self) -> int:
        """How many modes are open above the game or the first screen."""
        return self.device.shell.depth

    def text(self) -> str:
        """The page in words, all its parts together."""
        view = self.view
        with self._speaking():
            return "\n".join(outline(view))

    def picture(self) -> "Image":
        """The screen's pixels, drawn by the firmware's own code."""
        with self._speaking():
            return self.screen.picture()

    def advance(self, ms: int, *, stalled: bool = False, stride: int = _IDLE_MS) -> None:
        """Let time pass. A `stalled` device does not run meanwhile."""
        end = self.ms + ms
        with self._speaking():
            while not stalled and self.ms < end:
                self.ms += 1 if self.device.step(self.ticks()) else min(stride, end - self.ms)
        self.ms = end

    def settle(self) -> None:
        """Run until the device has nothing left to do."""
        with self._speaking():
            while self.device.step(self.ticks()):
                self.ms += 1

    def press(self, button: str) -> None:
        """With four buttons, Menu is a held Undo."""
        if button not in self.buttons:
            self.hold("undo", HOLD_MS + 50)
            return
        self.trace({"kind": "press", "ms": self.ms, "button": button})
        self._keys.put(self.buttons.index(button), True)
        self.up(button)

    def hold(self, button: str, ms: int) -> None:
        button = button if button in self.buttons else "undo"
        self.down(button)
        self.advance(ms, stride=5)
        self.up(button)

    def down(self, button: str) -> None:
        self.trace({"kind": "press", "ms": self.ms, "button": button, "held": True})
        self._keys.put(self.buttons.index(button), True)
        self.settle()

    def up(self, button: str) -> None:
        self._keys.put(self.buttons.index(button), False)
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

    def ticks(self) -> int:
        return (_FIRST_TICK + self.ms - self._on_at) & TICKS

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        """The firmware has one language at a time, and its caller may have another."""
        before = text.use(self._words)
        try:
            yield
        finally:
            text.use(before)


class _HeardPiezo(Piezo):
    def __init__(self, simulator: Simulator) -> None:
        tones = simulator.tones
        super().__init__(Pwm(lambda hertz: tones.append((simulator.ms, hertz))), simulator.ticks)
        self._sounds = simulator.sounds

    def play(self, name: str) -> None:
        self._sounds.append(name)
        super().play(name)


class _TracedChip(Chip):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(lambda: simulator.ms * 1000)
        self._simulator = simulator

    def place(self, tag: Tag) -> None:
        self._simulator.trace({"kind": "tag", "ms": self._simulator.ms, "uid": tag.uid.hex()})
        super().place(tag)
