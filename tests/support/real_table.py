"""Real cards, moved by people who do only what the screen tells them."""

from random import Random

from birdtable import pages
from birdtable.opponent import plays, sets
from birdtable.rules import events as ev
from birdtable.rules.layout import Layout, cell_at
from tests.support.table import Table


class RealTable:
    """A followed round of Shrubbery. Nothing but `agrees` looks at the device's own game."""

    def __init__(self, players, seed):
        self.chance = Random(seed)
        self.table = Table.playing("shrubbery", players)
        self.deck = self.table.sim.app.decks["shrubbery"]
        self.players = players
        self.deal()

    def deal(self):
        self.tree = self.chance.sample(range(self.deck.size), self.deck.size)
        self.hands = [[self.tree.pop() for _ in range(4)] for _ in range(self.players)]
        self.layout = Layout(self.deck)
        self.drawn = [[] for _ in self.hands]  # people remember what they drew
        self.layout.cards[cell_at(0, 0)] = first = self.tree.pop()
        self.table.touch(first)

    def obey(self):
        """The orders on the screen, each of which must be in words that can be seen."""
        sim, words = self.table.sim, self.table.sim.screen.words()
        while isinstance(self.table.page, pages.Orders) and sim.view.part + 1 < sim.parts:
            self.table.press("ok")
            words += sim.screen.words()
        for order in getattr(self.table.page, "orders", ()):
            player, cards = order.player and order.player.number, [it.card for it in order.birds]
            assert order.do in ("say", "deal") or order.text in " ".join(words), (order, words)
            if order.do in ("turn", "turn_and_draw"):
                for card in cards:
                    self.layout.faces[card] = ev.NOBODY if player is None else player
            if order.do in ("draw", "turn_and_draw"):
                self.draw(player)
            elif order.do == "put_back":
                self.tree.append(self.drawn[player].pop())
                self.hands[player].remove(self.tree[-1])
            elif order.do == "pick_up":
                self.layout.cards = {
                    at: it for at, it in self.layout.cards.items() if it not in cards
                }
                self.hands[player] += cards
        self.table.close_notes()

    def draw(self, player):
        self.drawn[player].append(self.tree.pop())
        self.hands[player].append(self.drawn[player][-1])

    def lay(self, player, cells, cards):
        for cell, card in zip(cells, cards, strict=True):
            self.layout.cards[cell], self.layout.faces[card] = card, player
            self.hands[player].remove(card)

    def options(self, player):
        hand = self.hands[player][-6:]
        return [play for cards in sets(self.layout, hand) for play in plays(self.layout, cards)]

    def take_turn(self, player, avoid=()):
        """Tap, choose a place that suits the real shrubbery too, confirm, and obey."""
        table = self.table
        found = [play for play in self.options(player) if not self.touches(play, avoid)]
        found = [play for play in found if not avoid or len(play.cards) < len(self.hands[player])]
        if found:
            play = self.chance.choice(found)
            cells = self.layout.cells(play.place, len(play.cards))
            table.touch(*play.cards)
            table.until(lambda: list(table.page.map.new) == cells, "the place is not offered")
            self.lay(player, table.page.map.new, [bird.card for bird in table.page.birds])
            table.confirm()
        else:
            table.press("right")
            table.confirm()
        self.obey()

    def touches(self, play, cards):
        """The device cannot offer a place that rests on cards that it has not been told of."""
        return bool(set(play.turned) & set(cards))

    def slip(self, player):
        """A turn that nobody taps. People know the rules, so it is turned and drawn for."""
        found = [it for it in self.options(player) if len(it.cards) < len(self.hands[player])]
        play = self.chance.choice(found) if found else None
        if play:
            self.lay(player, self.layout.cells(play.place, len(play.cards)), play.cards)
            for card in play.turned:
                self.layout.faces[card] = player
        self.draw(player)
        return ev.play(play.cards, play.place) if play else ev.event(ev.PASS)

    def miss_a_turn(self):
        """It is noticed at once, or only after the next player's turn has been entered."""
        table, player = self.table, self.table.page.player.number
        after, event, ago = (player + 1) % self.players, self.slip(player), 0
        if self.chance.random() < 0.6 and len(self.hands[after]) > 3:
            table.put_right("whose_turn", after)
            self.take_turn(after, [None, *ev.cards_of(event)])
            ago = 2
        table.enter(ev.missed(player, ago, event))
        self.obey()

    def undo(self):
        self.table.take_back()
        self.obey()

    def cut(self):
        self.table.restart()
        self.obey()

    def agrees(self):
        game = self.table.game
        faces = {card: self.layout.faces[card] for card in self.layout.cards.values()}
        assert self.layout.cards == game.layout.cards
        assert faces == {card: game.layout.faces[card] for card in faces}
        assert ([len(hand) for hand in self.hands], len(self.tree)) == (game.hands, game.tree)

    def score(self):
        """Tap each hand that the screen asks for. Returns what the real cards are worth."""
        while self.table.kind == "Tally":
            self.table.touch(*self.hands[self.table.page.player.number])
        count = self.deck.count_feathers
        return [self.layout.facing(at) - count(hand) for at, hand in enumerate(self.hands)]
