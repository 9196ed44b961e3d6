"""A game to watch, on a device of its own: it does what the table advises, a step at a time."""

import random
from collections import Counter
from collections.abc import Iterator

from birdtable.app.deal import most_players
from birdtable.app.menu import TITLES
from birdtable.app.mode import Choose
from birdtable.rules.cards import BIRDS
from host_tools.decks.model import DeckFile
from host_tools.sim.simulator import stickered
from host_tools.web.advice import advise, category_name
from host_tools.web.keeping import Shuffle
from host_tools.web.table import NotNow, Table
from host_tools.web.whereabouts import BirdsCards


class Watch:
    """`caption` says what the next step will do."""

    def __init__(self, deck: DeckFile, seed: int | None = None) -> None:
        self.table = Table(stickered(deck), Shuffle(), seed)
        self.table.keep_open(True)
        self.table.sim.app.store.set("target", 0)  # one round
        self.over = self.paused = False
        self._game = deck.game
        self._random = random.Random(seed)
        self._players = min(3, most_players(self.table.sim.app, deck.game))
        if self._players < 2:
            raise NotNow("This deck has too few cards to deal.")
        self._steps = self._play()
        self.caption = next(self._steps)

    def step(self) -> None:
        self.caption = next(self._steps, self.caption)

    def _play(self) -> Iterator[str]:
        table = self.table
        yield from self._choose("New game", "A game begins with New game.")
        yield from self._choose(TITLES[self._game], "Left and Right choose, and OK confirms.")
        yield from self._choose(f"{self._players} players", f"{self._players} will play.")
        while isinstance(table.mode, Choose):
            yield f"{table.mode.title} {table.mode.options[0]}."
            table.press("ok")
        while not (table.cards and table.cards.game.winners):
            table.suggesting = True
            advice = advise(table)
            if advice.button:
                yield advice.text
                table.press(advice.button)
            elif advice.cards:
                yield advice.text
                table.tap(self._game, advice.cards[0])
            else:
                assert self._game == BIRDS and isinstance(table.cards, BirdsCards), advice
                yield from self._ask(table.cards)
        self.over = True
        winners = " and ".join(table.names[player] for player in table.cards.game.winners)
        yield f"{winners} won. Stop watching to go back to your own table."

    def _choose(self, option: str, caption: str) -> Iterator[str]:
        while isinstance(mode := self.table.mode, Choose):
            yield caption
            found = mode.options[mode.at] == option
            self.table.press("ok" if found else "right")
            if found:
                return

    def _ask(self, cards: BirdsCards) -> Iterator[str]:
        asker, names = cards.deal.turn, self.table.names
        held = Counter(cards.game.category[card] for card in cards.hands[asker])
        wanted = cards.open_categories()
        (category,) = self._random.choices(wanted, [1 + 30 * held[kind] ** 2 for kind in wanted])
        others = [player for player in range(len(names)) if player != asker]
        asked = self._random.choice([player for player in others if cards.hands[player]] or others)
        text = f"{names[asker]} asks {names[asked]} for {category_name(cards, category)}."
        yield text + " The device need not be told."
        self.table.ask(asked, category)
