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
from birdtable.screen.canvas import BACK, HIGH, WIDE, Canvas, X, Y
from birdtable.screen.frame import Frame
from birdtable.screen.painter import Painter
from birdtable.screen.start import open_art
from host_tools.art import birds, drive
from host_tools.art.deck_art import SIDES
from host_tools.art.letters import letters_file

_ICONS = re.compile("[\1-\x08\x0e-\x1b]")


class PanelModel:
    """A PanelBus, and the memory of its panel, which fills its window a column at a time."""

    def __init__(self) -> None:
        self.pixels = numpy.zeros((theme.WIDTH, theme.HEIGHT), numpy.uint16)
        self.sent = 0  # pixels
        self._window = self.pixels
        self._at = 0  # in the window

    def window(self, y: int, x: int, height: int, width: int) -> None:
        self._window = self.pixels[x : x + width, y : y + height]

    def fill(self, y: int, x: int, height: int, width: int, color: int) -> None:
        self.window(y, x, height, width)
        self.send(0x2C, color.to_bytes(2) * height * width, 2 * height * width)

    def settle(self) -> None:
        pass

    def send(self, command: int, data: Any, size: int) -> None:
        if command in (0x2C, 0x3C):  # write from the window's start, or write on
            pixels = numpy.frombuffer(bytes(data[:size]), ">u2")
            start = self._at if command == 0x3C else 0
            self._at = start + len(pixels)
            assert self._at <= self._window.size, "more pixels than the window holds"
            self._window.flat[start : self._at] = pixels
            self.sent += len(pixels)

    def busy(self) -> bool:
        return False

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
        self._corners = corners
        self.canvas = CheckedCanvas(self._art, 0)

    def limit_to(self, stored: art.Art) -> None:
        """Use only the sizes of picture that a drive has had room for."""
        self._art = copy.copy(self._art)
        self._art.stored = stored

    def show(self, view: View) -> int:
        canvas = CheckedCanvas(self._art, view.part)
        # A used Frame would not say its words again.
        canvas.lay_out(view, lambda: Frame(self._corners), list)
        if fault := canvas.fault():
            raise AssertionError(f"{fault} in {view}")
        self.canvas = canvas
        return canvas.parts

    def draw(self) -> bool:
        return False

    def looks(self, deck: str, count: int) -> bytes:
        return self._art.looks(deck, count)

    def words(self) -> list[str]:
        """Every text and number drawn. A wrapped text is one string."""
        return self.canvas.words()

    def picture(self) -> Image.Image:
        panel = PanelModel()
        painter = Painter(panel, self._art.copy(), bytearray(4096))
        painter.show(self.canvas.items)
        while painter.draw():
            pass
        return panel.picture()


class CheckedCanvas(Canvas):
    def clear(self) -> None:
        super().clear()
        self._said: list[tuple[str, int, Any]] = []

    def said(self, *lines: str) -> None:
        if lines:
            self._said.append(("\r".join(lines), len(self.items) - 1, self.items[-1]))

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
                and ground[BACK] == back
                and ground[X] <= x <= ground[X] + ground[WIDE] - width
                and ground[Y] <= y <= ground[Y] + ground[HIGH] - height
            ):
                layers[-1].append(item)
            else:
                return f"{item} leaves its box"
        for layer in layers:
            layer.sort(key=lambda item: item[Y])
            for at, item in enumerate(layer):
                for other in layer[at + 1 :]:
                    if other[Y] >= item[Y] + item[HIGH]:
                        break
                    if other[X] < item[X] + item[WIDE] and item[X] < other[X] + other[WIDE]:
                        return f"{item} overlaps {other}"
        return ""


class _LazyArt(art.Art):
    """The art of a roomy drive, but each picture is drawn only when it is first painted."""

    stored: art.Art | None = None

    def __init__(self, decks: Mapping[str, bytes], language: str, names: str) -> None:
        self._decks = drive.installed(decks)
        letters = drive.needed_letters(self._decks.values(), language, [names])
        self._letters = letters_file(letters, ())
        fonts = open_art(lambda path, mode: io.BytesIO(self._letters))
        super().__init__(
            None, letters, fonts.icons, fonts.widths, fonts.shaded, {}, dict.fromkeys(self._decks)
        )
        self._cards = {
            game: [birds.corner(deck, at) for at in range(len(deck.cards))]
            for game, deck in self._decks.items()
        }
        self._files = decks
        self._looks: dict[str, bytes] = {}
        self._pictures = {
            (game, card): birds.completed(record).pictures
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

    def looks(self, deck: str, count: int) -> bytes:
        if deck in self._decks and deck not in self._looks:
            found = self._decks[deck]
            self._looks[deck] = birds.looks(found, drive.photos(found, self._files))
        return self._looks.get(deck, b"")

    def card(self, bird: Bird) -> tuple[int, ...]:
        if bird.deck not in self._decks:
            return super().card(bird)
        # A photo from a small drive lacks the larger sizes.
        kept: Sequence[object] = self._pictures.get((bird.deck, bird.card), SIDES)
        if self.stored:
            kept = self.stored.card(bird)[art.PLACES :]
        places = (1 + len(SIDES) * bird.card + at if it else 0 for at, it in enumerate(kept))
        return (*self._cards[bird.deck][bird.card], *places)

    def picture(self, deck: str, at: int) -> io.BytesIO:
        card, which = divmod(at - 1, len(SIDES))
        if (deck, card) not in self._pictures:
            self._pictures[deck, card] = birds.card_pictures(self._decks[deck], card)
        return io.BytesIO(self._pictures[deck, card][which])


@lru_cache(maxsize=16)
def _art(decks: tuple[tuple[str, bytes], ...], language: str, names: str) -> _LazyArt:
    return _LazyArt(dict(decks), language, names)
