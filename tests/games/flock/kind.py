"""A tiny third game: in turn, tap a card and score its corner number. The first to 10 wins."""

from birdtable.games import Kind
from birdtable.games.playing import GameOver, Playing
from birdtable.pages import Score, Tap, Turn
from birdtable.rules import events as ev
from birdtable.rules.game import Game
from birdtable.shell.table import Table


class Flock(Game):
    def rewind(self):
        self.totals, self.winners, self.ended = [0] * self.players, [], False
        return 0

    def _do(self, event, index):
        self.ended = event[0] == ev.END_GAME
        if not self.ended:
            self.totals[event[1]] += self.deck.numbers[event[2]]
        self.winners = self._leaders() if self.ended or max(self.totals) >= 10 else []


class Tapping(Playing):
    @property
    def player(self):
        return (self.game.first + self.game.log.count) % self.game.players

    def page(self):
        return Turn(self.table.players[self.player], (), (), "")

    def actions(self):
        return self.offer("Tap a card", tap=Tap("any", "flock", self.player, (), ()))

    def tap(self, deck, card):
        return self.table.enter(ev.event(ev.BOOK, self.player, [card]))


class FlockTable(Table):
    def mode(self):
        return GameOver(self) if self.game.over else Tapping(self)

    def last_entry(self):
        return "The last card."

    def score(self, player):
        return Score(self.players[player], self.game.totals[player], None, ())

    def target(self):
        return 10


class FlockKind(Kind):
    name = "flock"

    def title(self):
        return "Flock"

    def most_players(self, cards):
        return 4

    def how_to_deal(self, names, first, cards):
        return "Spread the cards out."

    def table(self, app, header):
        return FlockTable(app, header, self.new_game(app.decks[self.name], header))

    def new_game(self, deck, header):
        return Flock(deck, len(header["players"]), header["first"], header["rules"])


KIND = FlockKind()
