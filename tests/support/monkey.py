"""Taps, presses and pulls the plug at random, with a sensible move now and then."""

from collections import Counter
from random import Random

import pytest

from birdtable.opponent import greediest
from birdtable.rules.birds import find_book
from host_tools.records.history import read_history
from host_tools.records.reading import parse_record
from host_tools.records.replay import replay
from host_tools.sim.flash import PowerCut
from host_tools.sim.simulator import spare_sticker
from host_tools.sim.tags import Phone
from tests.support.table import Table, both_decks, state


class Monkey:
    def __init__(self, seed, cuts=True, table=None):
        self.chance = Random(seed)
        self.table = table or Table(both_decks(seed % 2, "birds-misprint"), seed=seed)
        self.sim = self.table.sim
        self.cuts = cuts
        self.sim.flash.step = self._flash_step
        self.queue = []
        self.done = Counter()

    @property
    def keys(self):
        return [option.key for option in getattr(self.table.page, "options", ())]

    def _flash_step(self, operation, sector):
        self.writing = True
        return self.cuts and self.chance.random() < 0.01

    def act(self):
        self.writing = False
        table = self.sim.app.table
        self.confirmed = table and (table.name, table.game.log.count, table.header.get("number"))
        self._act()

    def _act(self):
        chance, sim, game = self.chance, self.sim, self.table.game
        if not self.queue and game and not sim.depth and chance.random() < 0.3:
            self.queue = self.sensible(game)
        roll = chance.random()
        if self.queue:
            action = self.queue.pop(0)
            if isinstance(action, str):
                sim.press(action)
            else:
                self.table.touch(action, game=game.deck.game if game else "birds")
        elif roll < 0.002 and self.cuts:
            raise PowerCut
        elif roll < 0.01:
            sim.tap(chance.choice([Phone(), *map(spare_sticker, range(4))]))
        elif roll < 0.04:
            self.back_to_the_game()
        elif roll < 0.2:
            name = game.deck.game if game and roll < 0.18 else chance.choice(list(sim.app.decks))
            self.table.touch(chance.randrange(72), game=name)
        elif roll < 0.5 and self.keys:
            self.queue = ["right"] * chance.randrange(min(9, len(self.keys))) + ["ok"]
            self._act()
        else:
            sim.press(chance.choices(["left", "right", "ok", "undo", "menu"], [3, 4, 6, 3, 2])[0])

    def sensible(self, game):
        """Something legal, without which no game would get far."""
        free = [card for card in range(72) if not game.seen[card] and card not in game.row]
        self.chance.shuffle(free)
        if game.deck.game == "birds":
            return [*find_book(game, free), "ok"]
        if game.phase == "turns":
            play = greediest(game.layout, free[:5], game.turn)
            return [*play.cards, "ok"] if play else ["right", "ok"]
        wanted = self.sim.view.actions.tap
        return [*free[: game.hands[wanted.player if wanted else 0]][:12], "ok"]

    def back_to_the_game(self):
        if "resume" in self.keys:
            self.table.pick("resume")
        elif self.table.game and self.sim.depth:
            self.queue = ["menu"]
        elif "yes" in self.keys:
            self.table.pick("yes")
        else:
            self.queue = ["ok", "ok", *self.chance.sample(range(72), 2), "ok", "ok", "ok"]

    def power_on(self):
        self.queue = []
        while True:
            try:
                self.sim.power_on()
                break
            except PowerCut:
                continue
        store = self.sim.app.store
        if self.confirmed and store.games[self.confirmed[0]].get("number") == self.confirmed[2]:
            saved = store.saved(self.confirmed[0])
            # The entry or the Undo that was being written may or may not have been kept.
            assert not saved.damaged and abs(saved.log.count - self.confirmed[1]) <= self.writing

    def check(self):
        sim, game = self.sim, self.table.game
        assert not sim.app.store.trouble
        if game:
            games = read_history(sim.flash.stored()).games
            kept = [each for each in games if each.deck.game == game.deck.game][-1]
            assert state(kept.game) == state(game)
            again = replay(parse_record(kept.record(), kept.deck))
            assert (again.reason, again.game.totals) == ("", game.totals)
            self.done.update(event[0] for event in game.log.since(0))
        # No dead end: Menu alone leads to a list that has the referee.
        for _ in range(8):
            if "referee" in self.keys:
                return sim.press("menu")
            sim.press("menu")
        pytest.fail(sim.text())
