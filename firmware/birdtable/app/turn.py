"""A Shrubbery turn: tap the cards, choose their place on the map, OK. Or pass."""

from birdtable.app.last_turn import last_turn
from birdtable.app.map import Map, runs_backward
from birdtable.app.table import Playing, commit, row_news
from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal
from birdtable.view import BIG, BLANK, BODY, DIM, PLAIN, PLAYER, TILES, WIDTH, apart, lines, screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row


class Turn(Playing):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.player: int = self.game.turn
        self.late = False  # a turn that nobody tapped, entered afterwards
        self.waiting: list[int] = []  # the pending cards that it pushed aside
        self.places: list[int] = []
        self.at = 0
        self.near = -1  # a card of the shrubbery that the play must join
        self.passing_turn = False
        self.map = Map(app)

    def order(self, place: int) -> list[int]:
        """Cards are tapped as they will lie on the screen: left to right, or top to bottom."""
        return self.pending[::-1] if runs_backward(self.app, place) else self.pending

    def tap(self, deck: "StoredDeck", card: int) -> None:
        self.passing_turn = False
        if not (self.places and deck is self.game.deck and self.game.seen[card]):
            super().tap(deck, card)
            return
        before, self.near = self.near, card
        self._find_places()
        if self.places:
            self.app.sound("tap")
        else:
            self.near = before
            self._find_places()
            self.app.refuse("Not there", f"These cards have no place with {deck.name(card)}.")

    def check(self, card: int) -> None:
        self.check_hand(self.pending + [card])

    def check_hand(self, cards: list[int]) -> None:
        held = self.game.hands[self.player]
        self.game.check_cards(cards, self.player, self.allowed)
        if len(cards) > held and not self.allowed:
            raise Refusal("hand_too_small", "S5", cards, held)

    def changed(self) -> None:
        self.near = -1
        self._find_places()

    def propose(self, cards: list[int], place: int) -> None:
        self.pending, self.allowed = cards, False
        self.pending = self.order(place)
        self.changed()
        self.at = self.places.index(place)

    def _find_places(self) -> None:
        layout, cards = self.game.layout, self.pending
        ranked = []
        if cards:
            for place in layout.anywhere(len(cards)) if self.allowed else layout.openings(cards):
                try:
                    turned = layout.turned(self.order(place), place, self.allowed)
                except Refusal:
                    continue
                if self.near < 0 or self.near in turned or self._touches(place):
                    ranked.append((-layout.won(turned, self.player), place & 1, place))
        ranked.sort()  # the richest first: it is the one most often meant
        self.places = [place for _, _, place in ranked]
        self.at = 0

    def _touches(self, place: int) -> bool:
        return self.map.neighbour(place, len(self.pending), self.near)[2] == self.near

    def view(self) -> "list[Row]":
        app, game = self.app, self.game
        label, color = app.label(self.player), PLAYER + self.player
        if self.places:
            return self._place_view(label, color)
        if self.pending:
            first = max(0, len(self.pending) - 5)
            body = [
                (PLAIN, lettered(letter(at), game.deck.name(self.pending[at])))
                for at in range(first, len(self.pending))
            ]
            body += [BLANK] + lines("No place so far. Tap another card, or", DIM)
            return screen(label + "'s turn", body, "OK: why not?", color)
        if self.passing_turn:
            body = [BLANK] + lines(f"{app.names[self.player]} passes, and draws a card.")
            return screen(label + ": pass?", body, apart("OK: pass", "Undo: back"), color)
        if self.allowed or self.late:
            text = "Any place will be allowed." if self.allowed else "The turn nobody tapped."
            body = [BLANK] + lines(text)
        elif app.setting("large"):
            body = [(color | BIG, f"   {self.player + 1}"), BLANK, BLANK] + last_turn(app, 4)
        else:
            place = row_news(app)
            body = last_turn(app, BODY - 1 - len(place)) + place
        body += [BLANK] * (BODY - 1 - len(body))
        body.append((DIM, apart(f"Hand {game.hands[self.player]}", f"Tree {game.tree}")))
        return screen(label + "'s turn", body, "<map   Tap cards   pass>", color)

    def _place_view(self, label: str, color: int) -> "list[Row]":
        layout, place = self.game.layout, self.places[self.at]
        order = self.order(place)
        turned = layout.turned(order, place, self.allowed)
        letters = [letter(self.pending.index(card)) for card in order]
        at, side, neighbour = self.map.neighbour(place, len(order), self.near)
        name = self.game.deck.name
        words = [(PLAIN, lettered(letters[at], name(order[at])))] + lines(
            f"{side} {name(neighbour)}"
        )
        body = self.map.rows(layout.cells(place, len(order)), letters, turned, BODY - len(words))
        choice = f"< {self.at + 1} of {len(self.places)} >" if len(self.places) > 1 else ""
        prompt = apart(choice, f"OK: +{layout.won(turned, self.player)}")
        return screen(
            label + (": allowed" if self.allowed else ": here?"), body + words, prompt, color
        )

    def move(self, by: int) -> None:
        if self.places:
            self.at = (self.at + by) % len(self.places)
        elif self.pending:
            super().move(by)
        elif self.passing_turn or by > 0:
            self.passing_turn = by > 0
        else:
            self.app.open("map", "looking")

    def ok(self) -> None:
        late = self.player if self.late else ev.NOBODY
        if self.places:
            place = self.places[self.at]
            commit(self.app, ev.play(self.order(place), place, self.allowed, late), self.waiting)
        elif self.pending:
            self.app.load("app.no_place").explain(self)
        elif self.passing_turn:
            commit(self.app, ev.event(ev.PASS, late), self.waiting)
        else:
            super().ok()  # never a pass: a second OK must not play for the next player

    def undo(self) -> None:
        if self.passing_turn:
            self.passing_turn = False
        elif self.near >= 0:
            self.changed()
        elif self.late and not self.pending:
            self.late, self.player = False, self.game.turn
            self.pending, self.waiting = self.waiting, []
            self.changed()
        else:
            super().undo()


def letter(at: int) -> str:
    return TILES[min(TILES.index("A") + at, len(TILES) - 1)]


def lettered(mark: str, name: str) -> str:
    return mark + (": " if len(name) + 3 <= WIDTH else ":") + name


def start(app: "App") -> Turn:
    return Turn(app)
