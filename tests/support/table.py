"""A simulated device with somebody at it, and the decks that tests play with."""

from functools import cache

from birdtable.drivers.controls import TUNES
from birdtable.rules.cards import BIRDS
from host_tools.decks.fit_text import LIMITS
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.records.reading import Record
from host_tools.sim.autoplayer import Hand
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import Simulator, stickered

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
LONG_NAMES = [f"{letter}aximilian" for letter in "MNPQRSTVW"]
ROBIN, TOWHEE, GROSBEAK = "American Robin", "Eastern Towhee", "Rose-breasted Grosbeak"

deck = cache(read_deck)


@cache
def longest(name):
    """A built-in deck with every text as long as the device allows."""
    cards = [dict(card) for card in deck(name).cards]
    for card in cards:
        for column, limit in LIMITS.items():
            if column in card:
                card[column] = (card[column] + " Woooooooooooooooooo" * 20)[: limit - 1] + "w"
    return DeckFile(deck(name).game, cards, "longest")


@cache
def both_decks(long=False, birds="birds"):
    return stickered(*map(longest if long else deck, (birds, "shrubbery")))


class Table(Hand):
    def __init__(self, stored=None, device=Simulator, **options):
        super().__init__(device(stored or both_decks(), **options))

    @classmethod
    def playing(cls, game, players=2, long=False, first=0, device=None, **rules):
        """At the start of a game that was set up before power-on. `device` has its options."""
        stored = both_decks(long, game if game.startswith(BIRDS) else "birds")
        names = (LONG_NAMES if long else NAMES)[:players]
        if "seat" in rules and not long:
            names[rules["seat"]] = "Birdtable"
        table = cls(with_game(stored, Record(deck(game), names, first, rules, [])), **device or {})
        table.resume()
        return table

    @property
    def says(self):
        return " ".join(self.sim.text().split())

    @property
    def pending(self):
        return self.sim.app.table.entry.cards

    @property
    def kind(self):
        return type(self.page).__name__

    def heard(self):
        sounds = list(self.sim.sounds)
        self.sim.sounds.clear()
        return sounds

    def card(self, name, game=None):
        held = self.sim.app.decks[game] if game else self.game.deck
        return next(card for card in range(held.size) if held.name(card).startswith(name))

    def touch(self, *cards, game=None):
        """Tap each card once, by name or position, whatever comes of it."""
        for card in cards:
            card = self.card(card, game) if isinstance(card, str) else card
            self.sim.tap(self.sim.tag(game or self.game.deck.game, card))

    def menu(self, *keys):
        self.press("menu")
        self.pick(*keys)

    def play(self, events):
        for event in events:
            self.enter(event)

    def take_back(self):
        """Undo the last entry, whatever is waiting."""
        count = self.game.log.count
        self.until(lambda: self.sim.view.actions.ok and self.sim.depth, "no question", "undo")
        self.confirm()
        assert self.game.log.count == count - 1

    def restart(self):
        self.sim.power_on()
        self.resume()

    def set_up(self, way, *birds):
        """From the first screen or the menu to the game, seating a player for each bird."""
        self.pick("new", way)
        self.touch(*birds, game=way.split()[0])
        self.start()

    def start(self):
        """Through the questions before a game, giving up any old one."""
        self.confirm()
        while self.sim.depth:
            keys = [option.key for option in getattr(self.page, "options", ())]
            self.pick("yes") if "yes" in keys else self.confirm()


def state(game):
    """All that a game knows, to compare two by. A resumed one has no report of old rounds."""
    found = {
        name: value
        for name, value in vars(game).items()
        if name not in ("deck", "log", "layout", "report", "_report", "marks")
    }
    if hasattr(game, "layout"):
        found |= {"cards": sorted(game.layout.cards.items()), "faces": bytes(game.layout.faces)}
        found |= {"_report": vars(game._report)}
    return repr(sorted(found.items())), list(game.log.since(0))


def begun(players=2, **rules):
    table = Table.playing("shrubbery", players, **rules)
    table.touch(ROBIN)
    return table


def alike(count, feathers=lambda at: 3):
    """A deck in which any cards make a group."""
    row = {"color": "Black", "family": "Crow", "range": "East", "fact": ""}
    cards = [
        row | {"id": str(at), "name": f"Bird {at}", "feathers": feathers(at)} for at in range(count)
    ]
    return DeckFile("shrubbery", cards)


def tones(table):
    table.sim.advance(1500)
    found = [hertz for _, hertz in table.sim.tones if hertz]
    table.sim.tones.clear()
    return found


def tune(*names):
    return [hertz for name in names for hertz in TUNES[name][::2] if hertz]
