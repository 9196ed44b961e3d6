"""The simulator's screen: the firmware's own layout and painting, and a model of the panel."""

import copy
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy
from PIL import Image

from birdtable.pages import Bird, View
from birdtable.screen import art, theme
from birdtable.screen.painter import Painter
from birdtable.screen.pictures import Pictures
from birdtable.screen.sheet import Sheet
from birdtable.screen.start import open_art
from host_tools.art import birds, drive
from host_tools.art.letters import letters_file

_ICONS = re.compile("[\1-\x08\x0e-\x1b]")


class PanelModel:
    """The memory of a panel that fills its window a column at a time."""

    def __init__(self) -> None:
        self.pixels = numpy.zeros((theme.WIDTH, theme.HEIGHT), numpy.uint16)
        self.sent = 0  # pixels
        self._window = {0x2A: slice(0), 0x2B: slice(0)}

    def send(self, command: int, sent: Any) -> None:
        data = bytes(sent)
        if command in self._window:
            self._window[command] = slice(int.from_bytes(data[:2]), int.from_bytes(data[2:]) + 1)
        elif command == 0x2C:
            window = self.pixels[self._window[0x2B], self._window[0x2A]]
            window[:] = numpy.frombuffer(data, ">u2").reshape(window.shape)
            self.sent += window.size

    def picture(self) -> Image.Image:
        return birds.from_rgb565(self.pixels.T)


class Glass:
    """`show` only lays a page out, and raises AssertionError if it is not sound."""

    trouble = False

    def __init__(
        self,
        decks: Mapping[str, bytes],
        language: str = "en",
        corners: Sequence[str] = (),
        names: Iterable[str] = (),
    ) -> None:
        self._art = _art(tuple(sorted(decks.items())), language, "".join(sorted({*"".join(names)})))
        self._layouts = Pictures(self._art, corners, None)
        self.sheet = CheckedSheet(self._art, 0)

    def show(self, view: View) -> int:
        sheet = CheckedSheet(self._art, view.part)
        self._layouts.lay_out(sheet, view)
        if fault := sheet.fault():
            raise AssertionError(f"{fault} in {view}")
        self.sheet = sheet
        return sheet.parts

    def draw(self) -> bool:
        return False

    def words(self) -> list[str]:
        """Every text and number drawn. A wrapped text is one string."""
        return self.sheet.words()

    def picture(self) -> Image.Image:
        panel = PanelModel()
        painter = Painter(panel.send, self._art.copy(), bytearray(4096))
        painter.show(self.sheet.items)
        while painter.draw():
            pass
        return panel.picture()


class CheckedSheet(Sheet):
    def clear(self) -> None:
        super().clear()
        self._said: list[tuple[str, int, Any]] = []

    def said(self, text: str) -> None:
        if text:
            self._said.append((text, len(self.items) - 1, self.items[-1]))

    def words(self) -> list[str]:
        # A later part of a page may have dropped items, and their words with them.
        kept = (text for text, at, item in self._said if self.items[at : at + 1] == [item])
        joined = (
            _ICONS.sub("", text).replace("-\r", "-").replace("\r", " ").replace("\n", " ")
            for text in kept
        )
        return [word for text in joined if (word := text.strip())]

    def fault(self) -> str:
        ground: Any = None
        layers: list[list[Any]] = [[]]
        for item in self.items:
            y, x, width, height, back, _, _, what = item
            if not (0 <= x < x + width <= theme.WIDTH and 0 <= y < y + height <= theme.HEIGHT):
                return f"{item} leaves the screen"
            if not what:
                ground = item
                layers.append([])
            if not what or back == theme.PAPER:
                layers[0].append(item)
            elif (
                ground
                and ground[4] == back
                and ground[1] <= x <= ground[1] + ground[2] - width
                and ground[0] <= y <= ground[0] + ground[3] - height
            ):
                layers[-1].append(item)
            else:
                return f"{item} leaves its box"
        for layer in layers:
            layer.sort(key=lambda item: item[0])
            for at, item in enumerate(layer):
                for other in layer[at + 1 :]:
                    if other[0] >= item[0] + item[3]:
                        break
                    if other[1] < item[1] + item[2] and item[1] < other[1] + other[2]:
                        return f"{item} overlaps {other}"
        return ""


class _LazyArt(art.Art):
    """The art of a roomy drive, but each picture is drawn only when it is first painted."""

    def __init__(self, decks: Mapping[str, bytes], language: str, names: str) -> None:
        self._decks = drive.installed(decks)
        letters = drive.needed_letters(self._decks.values(), language, [names])
        self._letters = letters_file(letters, ())
        fonts = open_art(lambda path, mode: io.BytesIO(self._letters)).fonts
        super().__init__(None, letters, fonts, dict.fromkeys(self._decks))
        self._cards = {
            game: [birds.record(deck, at, lambda *_: []) for at in range(len(deck.cards))]
            for game, deck in self._decks.items()
        }
        self._pictures = {
            (game, card): record[0]
            for game, deck in self._decks.items()
            for card, record in drive.photos(deck, decks).items()
        }

    def copy(self) -> art.Art:
        """With a file of its own, so that two threads can paint at once."""
        twin = copy.copy(self)
        twin.file = io.BytesIO(self._letters)
        return twin

    def check(self, buffer: Any) -> Iterator[None]:
        return iter(())

    def card(self, bird: Bird) -> tuple[int, ...]:
        first = 1 + 5 * bird.card
        # A photo from a small drive has no portrait.
        kept = self._pictures.get((bird.deck, bird.card), [True])[0]
        places = (first if kept else 0, *range(first + 1, first + 5))
        return (*places, *self._cards[bird.deck][bird.card][1:])

    def picture(self, deck: str, at: int) -> io.BytesIO:
        card, which = divmod(at - 1, 5)
        if (deck, card) not in self._pictures:
            self._pictures[deck, card] = birds.card_pictures(self._decks[deck], card)
        return io.BytesIO(self._pictures[deck, card][which])


@lru_cache(maxsize=16)
def _art(decks: tuple[tuple[str, bytes], ...], language: str, names: str) -> _LazyArt:
    return _LazyArt(dict(decks), language, names)
