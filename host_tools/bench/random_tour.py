"""A second tour, which nobody tunes to: seeded random play, with heavy words and pictures."""

import io
from random import Random

from PIL import Image

from birdtable.rules import events as ev
from host_tools import selfplay
from host_tools.bench import tour
from host_tools.bench.drive import new_device
from host_tools.bench.figure import largest_deck
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.records.reading import Record
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from host_tools.sim.headless import with_game
from host_tools.stored import Stored

LANGUAGE = "de"
_NAMES = ["Maximilian", "Wilhelmine", "Hans-Jörg", "Margarethe"]
_SEED = 22


def _photo(chance: Random) -> bytes:
    """Patches of color with some grain, which compress as badly as a photograph does."""
    size = (160, 160)
    patches = Image.frombytes("RGB", (6, 6), chance.randbytes(3 * 6 * 6)).resize(size)
    grain = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))
    Image.blend(patches, grain, 0.15).save(jpeg := io.BytesIO(), "JPEG")
    return jpeg.getvalue()


def _deck_with_photos(chance: Random) -> DeckFile:
    deck = largest_deck()
    cards = [card | {"picture": f"{card['id']}.jpg"} for card in deck.cards]
    return DeckFile(deck.game, cards, photos={card["picture"]: _photo(chance) for card in cards})


def games() -> list["RandomGame"]:
    chance = Random(_SEED)
    match = played(_deck_with_photos(chance), 4, _SEED, selfplay.at_random)
    books = played(read_deck("birds"), 4, _SEED)
    device = new_device(match.deck, books.deck).with_players(_NAMES)
    return [RandomGame(device, match, 50), RandomGame(device, books, 12)]


class RandomGame:
    """The first `count` events of a game. `stored` is the device on which it has been set up."""

    def __init__(self, device: Stored, game: Record, count: int) -> None:
        self.stored = with_game(device, Record(game.deck, _NAMES, game.first, game.rules, []))
        self._events, self._chance = game.events[:count], Random(_SEED)

    def play(self, hand: Hand) -> None:
        """After an entry, people may take it back, look around, or try some cards."""
        hand.resume()
        for event in self._events:
            assert isinstance(event, bytes)
            hand.enter(event)
            roll = self._chance.random()
            if roll < 0.1 and event[0] in (ev.PLAY, ev.BOOK):
                tour.take_back(hand)
                hand.enter(event)
            elif roll < 0.35:
                self._look_around(hand)
            elif roll < 0.45:
                hand.press("menu")
                hand.pick("referee")
                deck = hand.game.deck
                tour.touch(hand, deck.game, self._chance.sample(range(deck.size), 3))
                tour.back(hand)

    def _look_around(self, hand: Hand) -> None:
        """Opens an entry of the menu, and moves about in it if it is a list."""
        count = hand.game.log.count
        hand.press("menu")
        hand.pick(self._chance.choice([it.key for it in hand.page.options]))
        if hand.sim.depth and hasattr(hand.page, "options"):
            hand.press(*self._chance.choices(("left", "right"), k=self._chance.randrange(4)))
        tour.back(hand)
        if not hand.game:
            hand.resume()
        if hand.game.log.count > count:  # the choice gave the last turn to somebody else
            tour.take_back(hand)
