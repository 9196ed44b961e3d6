"""Speech: what a page has to say, and the clips that say it. Only a board with a speaker has this.

A text is spoken if the drive's clips cover every word of it, and is else passed over.
host_tools/voice/phrases.py tells which messages get clips.
"""

from __future__ import annotations

import struct
import sys
from binascii import crc32
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from birdtable import pages
from birdtable.pages import Bird, Player, View
from birdtable.shell import Shell
from birdtable.shell.app import DEVICE, bird
from birdtable.storage.decks import find
from birdtable.text import _, listed, ngettext

if sys.implementation.name != "cpython":
    import audiobusio
    import audiomixer
    import audiomp3

if TYPE_CHECKING:
    from birdtable.ports import Loudspeaker
    from birdtable.storage.ports import File

PATH = "speech/clips.bin"
MAGIC = b"BTV\x01"
HEAD = ">4sHHI"  # MAGIC, how many clips, the seed of their keys, the CRC of the keys
ENTRY = ">III"  # where a clip lies, its size, its CRC
KEY_BITS = (1 << 30) - 1  # a small integer takes no heap
RATE = 16000
NUMBERS = 40  # each number below this has a clip
SONG = "♪ "  # before a bird's name, it stands for the recording
_LEVELS = (0.06, 0.12, 0.25, 0.5, 1.0)  # by volume, from 1
BUFFER = 2048  # bytes: sound lags by 32 to 64 ms, and outlasts a collection
_UNSAID = '.,:;!?¡¿()"«»\xa0\u202f'


def words(text: str) -> list[bytes]:
    """A text as clips are looked up. Bytes, since the board's lower() knows ASCII alone."""
    for mark in _UNSAID:
        text = text.replace(mark, " ")
    return [word + b" " for word in text.encode().lower().split()]


class Clips:
    """The clips on the drive. Raises ValueError for whatever is damaged."""

    def __init__(self, file: File) -> None:
        size = struct.calcsize(HEAD)
        head = file.read(size)
        if len(head) < size or head[:4] != MAGIC:
            raise ValueError("no clips of this version")
        count, self._seed, check = struct.unpack(HEAD, head)[1:]
        keys = file.read(4 * count)
        if crc32(keys, crc32(head[:8])) != check:
            raise ValueError("the list of clips is damaged")
        self._keys = keys
        self._file = file
        self._entries = size + len(keys)

    def find(self, text: str) -> list[int]:
        """The fewest clips that say all of `text`, in order. Empty if there are none."""
        parts = words(text)
        ways: dict[int, list[int]] = {0: []}  # by how many words they say
        for start in range(len(parts)):
            if start in ways:
                key, way = self._seed, ways[start]
                for end in range(start + 1, len(parts) + 1):
                    key = crc32(parts[end - 1], key) & KEY_BITS
                    at = find(self._keys, key.to_bytes(4, "big"), 4)
                    if at >= 0 and (end not in ways or len(ways[end]) > len(way)):
                        ways[end] = way + [at // 4]
                if len(parts) in ways:
                    return ways[len(parts)]
        return []

    def place(self, clip: int) -> tuple[int, int]:
        """Where a clip starts in the file, and its size, once it has been checked."""
        file, size = self._file, struct.calcsize(ENTRY)
        file.seek(self._entries + clip * size)
        entry = file.read(size)
        if len(entry) == size:
            start, length, check = struct.unpack(ENTRY, entry)
            if length and start + length <= file.seek(0, 2):
                file.seek(start)
                crc = 0
                for at in range(0, length, 512):
                    crc = crc32(file.read(min(512, length - at)), crc)
                if crc == check:
                    return start, length
        raise ValueError("a clip is damaged")


class Voice:
    """Says each new page once the screen is drawn, a text at a time. It never waits.

    `fault` is told of the first clip that is damaged.
    """

    def __init__(
        self, shell: Shell, clips: Clips, out: Loudspeaker, fault: Callable[[Exception], None]
    ) -> None:
        self._shell = shell
        self._clips = clips
        self._out = out
        self._fault: Callable[[Exception], None] | None = fault
        self._view: View | None = None
        self._told: Sequence[str | Bird] = ()  # all that the last page had to say
        self._kind: object = None  # of that page
        self._players: list[Player] = []  # on that page, the longest name first
        self._waiting: list[str | Bird] = []
        self._starts: list[int] = []  # of the clips that are left of the text being said
        self._uid: bytes | None = None  # of the input since that page; empty for a press

    def sings(self, card: Bird) -> bool:
        """Whether a recording of this bird would be heard."""
        return bool(self._shell.app.setting("sound") and self._clips.find(SONG + card.name))

    def hush(self, uid: bytes) -> None:
        """A tap or a press has come."""
        self._out.stop()
        self._waiting, self._starts, self._uid = [], [], uid

    def step(self) -> bool:
        """False if there was nothing to do."""
        view = self._shell.view
        if view and view is not self._view:
            self._view = view
            self._turn_page(view)
        elif self._out.playing or not (self._starts or self._waiting):
            return False
        else:
            try:
                self._go_on()
            except (OSError, ValueError, RuntimeError) as error:  # the last is the decoder's
                if self._fault:
                    self._fault(error)
                self._fault = None
        return True

    def say(self, text: str) -> bool:
        """Line up the clips of `text`. False if it has none."""
        self._starts = [self._clips.place(clip)[0] for clip in self._clips.find(text)]
        return bool(self._starts)

    def _go_on(self) -> None:
        if not self._starts:
            text = self._waiting.pop(0)
            self.say(self._calling(text) if isinstance(text, str) else SONG + text.name)
        if self._starts:
            self._out.play(self._starts.pop(0), _LEVELS[self._shell.app.setting("volume") - 1])

    def _turn_page(self, view: View) -> None:
        """A mode's own words, and a card's, answer every input. The rest are said if new."""
        app, page = self._shell.app, view.page
        before, uid, self._uid = self._told, self._uid, None
        told = self._shell.mode.says()
        again = uid is not None and (told is not None or isinstance(page, pages.Card))
        tapped = []
        if told is None:
            told = _news(view, self._shell.mode.is_menu)
            deck, card = app.find(app.store.stickers.key_of(uid) if uid else b"")
            if deck:
                game = app.table.game if app.table and app.table.deck is deck else None
                tapped = _tapped(page, bird(deck, card), bool(game and game.seen[card]))
                again = again or isinstance(page, pages.Verdict)
        self._told = told
        if type(page) is self._kind and isinstance(page, (pages.Book, pages.Choice, pages.Tally)):
            told = [each for each in told if each not in before]  # such as the cursor's new place
        elif told == before and not again:
            told = ()
        self._kind = type(page)
        if app.setting("sound"):
            players = [score.player for score in view.scores]
            pictures = [option.picture for option in getattr(page, "options", ())]
            players += [each for each in pictures if isinstance(each, Player)]  # in set-up
            self._players = sorted(players, key=lambda it: -len(it.name))
            self._waiting += [each for each in tapped + list(told) if each]

    def _calling(self, text: str) -> str:
        """A player whose name has no clip is called by their bird."""
        named = [player for player in self._players if player.name in text]
        if named and not self._clips.find(text):
            for player in named:
                if player.bird and not self._clips.find(player.name):
                    text = text.replace(player.name, player.bird.name)
        return text


def _tapped(page: pages.Page, card: Bird, played: bool) -> list[str | Bird]:
    """A tapped card is named only if the page shows it or it is played, so no hidden one is."""
    shown = list(getattr(page, "birds", ()))
    if isinstance(page, pages.Seats):
        shown = [player.bird for player in page.players]
    played = played and not isinstance(page, pages.Card)  # which names it anyway
    return [card.name] if played or card in shown else []


def _number(number: object) -> str:
    return "" if number is None else _("Number {number}").format(number=number)


def _news(view: View, is_menu: bool) -> Sequence[str | Bird]:
    """What a page has to say. A Bird stands for its song."""
    page, tap = view.page, view.actions.tap
    if isinstance(page, pages.Card):
        return [page.bird.name, _number(page.number), page.category, page.bird, page.fact]
    if isinstance(page, pages.Verdict):
        broken = listed([mark.label for mark in page.marks if mark.mark == "broken"])
        return [] if page.good is None else [page.title, broken, page.summary]
    if isinstance(page, pages.Turn) and not (tap and tap.source == "tree"):
        text = _("My turn.") if page.player.name == DEVICE else _("Your turn, {name}.")
        return [text.format(name=page.player.name)]
    if isinstance(page, pages.Number) and isinstance(page.picture, Bird):
        return [page.title, _number(page.figure)]
    if isinstance(page, pages.Place) and page.gain is not None:
        gain = ngettext("Plus {count} feather.", "Plus {count} feathers.", page.gain)
        return [gain.format(count=page.gain if page.gain < NUMBERS else " ".join(str(page.gain)))]
    if isinstance(page, pages.Book):
        whose = _("Whose book?") if page.chosen is None else page.players[page.chosen].name
        return [_number(page.number), page.title, _("A book"), whose] if page.birds else [whose]
    if isinstance(page, pages.Winner) and page.winners:
        text = ngettext("The winner is {names}.", "The winners are {names}.", len(page.winners))
        return [text.format(names=listed([player.name for player in page.winners]))]
    if isinstance(page, pages.Choice):
        option = page.options[page.chosen]
        main = is_menu or isinstance(option.picture, (str, Player))  # others may list hidden cards
        label = option.picture.name if isinstance(option.picture, Player) else option.label
        return [page.title if page.title.endswith("?") else "", label] if main else []
    if isinstance(page, pages.Riddle):
        return [page.text]
    if isinstance(page, pages.Note):
        return [page.title, page.text] if page.mood == "bad" else []
    if isinstance(page, pages.Tally) and page.player and tap and tap.source == "hand":
        return [page.player.name, view.actions.say]
    if isinstance(page, pages.Orders):
        orders = [it.text for it in page.orders if page.mood or (it.row and it.row.lit)]
        return [page.title] + orders
    if isinstance(page, (pages.Standings, pages.Turn)):
        book = tap and tap.source == "book"
        return [order.text for order in page.orders] + [view.actions.say if book else ""]
    return []


class Amplifier:
    """A MAX98357A. Its clock never stops, since it would click each time that it woke."""

    def __init__(self, pins: Iterable[Any], first: int) -> None:
        """The decoder reads the drive itself, so speech never needs a large piece of heap."""
        self._file = open(PATH, "rb")
        self._file.seek(first)
        self._decoder = audiomp3.MP3Decoder(self._file)  # type: ignore[call-arg]
        mixer = audiomixer.Mixer(
            voice_count=1, buffer_size=BUFFER, channel_count=1, sample_rate=RATE
        )
        self._channel = mixer.voice[0]
        self._bus = audiobusio.I2SOut(*pins)
        self._bus.play(mixer)

    @property
    def playing(self) -> bool:
        return self._channel.playing

    def play(self, start: int, level: float) -> None:
        self._file.seek(start)
        self._decoder.file = self._file
        self._channel.level = level
        self._channel.play(self._decoder)

    def stop(self) -> None:
        self._channel.stop()


def start(shell: Shell, pins: Iterable[Any], fault: Callable[[Exception], None]) -> Voice:
    """On the board. The pins are the amplifier's BCLK, LRC and DIN."""
    clips = Clips(open(PATH, "rb"))
    return Voice(shell, clips, Amplifier(pins, clips.place(0)[0]), fault)
