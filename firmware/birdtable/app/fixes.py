"""Putting things right when the device and the table disagree."""

from birdtable.app.mode import Choose, Note, menu
from birdtable.app.table import commit
from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from birdtable.app.mode import Action, Mode
    from birdtable.app.shell import App


class Fixes:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.game = app.game
        self.mode: Any = app.stack[0]

    def items(self) -> "list[tuple[str, Action]]":
        game, mode = self.game, self.mode
        birds, on = game.deck.game == BIRDS, not game.winners
        phase = "" if birds or not on else game.phase
        seated = hasattr(mode, "take_over")
        turn = hasattr(mode, "places") and not seated
        table = [
            (mode.pending and not seated, "Take a card out", self._take_out),
            (turn and len(mode.pending) > 1, "The other way round", self._reverse),
            (turn or phase == "hands" or hasattr(mode, "whose"), "The table is right", self._allow),
            (mode.takes_cards, "Pick a card by name", self._by_name),
            (seated, "Enter my turn yourself", lambda: mode.take_over()),
            (turn, "A turn nobody tapped", self._untapped),
            (phase == "turns", "Change whose turn it is", self._whose_turn),
            (birds and game.books, "Give a book away", self._give),
            (game.rounds, "Correct a score", self._correct),
            (phase and not (phase == "counts" and game.score_only), "Score only", self._score_only),
            (phase == "turns", "End the round now", self._end_round),
            (on, "End the game now", self._end_game),
        ]
        return [(label, action) for shown, label, action in table if shown]

    def _player(self, title: str, pick: "Callable[[int], object]", at: int = 0) -> None:
        labels = [self.app.label(player) for player in range(self.game.players)]
        self.app.push(Choose(self.app, title, labels, pick, at))

    def _done(self) -> None:
        self.mode.changed()
        self.app.back(1)

    def _take_out(self) -> None:
        def pick(at: int) -> None:
            del self.mode.pending[at]
            self._done()

        names = [self.game.deck.name(card) for card in self.mode.pending]
        self.app.push(Choose(self.app, "Take out which?", names, pick))

    def _reverse(self) -> None:
        self.mode.pending.reverse()
        self._done()

    def _allow(self) -> None:
        def allow() -> None:
            self.mode.allowed = True
            self._done()

        text = "Enter it as it lies on the table. It will count, and be marked in the record."
        self.app.push(Note(self.app, "The table is right", text, offer=("allow it", allow)))

    def _by_name(self) -> None:
        def pick(card: int) -> None:
            self.app.back(1)
            self.app.take(self.game.deck, card)

        self.app.load("app.pick").by_name(self.app, self.game.deck, pick)

    def _untapped(self) -> None:
        app, mode = self.app, self.mode
        waiting = mode.waiting if mode.late else mode.pending

        def played(player: int) -> None:
            mode.player, mode.late, mode.waiting, mode.pending = player, True, waiting, []
            self._done()

        def whose(player: int) -> None:
            items: list[tuple[str, Action]] = [
                ("Played cards", lambda: played(player)),
                ("Passed", lambda: commit(app, ev.event(ev.PASS, player), waiting)),
                ("Nobody remembers", self._score_only),
            ]
            app.push(menu(app, f"What did {app.names[player]} do?", items))

        self._player("Whose turn was it?", whose, self.game.turn)

    def _whose_turn(self) -> None:
        keep = self.mode.pending if self.game.turn != self.game.seat else ()
        self._player(
            "Whose turn is it?",
            lambda player: commit(self.app, ev.event(ev.TURN, player), keep),
            self.game.turn,
        )

    def _give(self) -> None:
        app, game = self.app, self.game

        def pick(book: int) -> None:
            self._player("Give it to", lambda to: commit(app, ev.event(ev.GIVE, to, (book,))))

        books = [f"{app.label(book[0])}: no. {game.deck.numbers[book[1]]}" for book in game.books]
        app.push(Choose(app, "Which book?", books, pick, len(books) - 1))

    def _correct(self) -> None:
        app, rounds = self.app, self.game.rounds

        def score(number: int, player: int) -> None:
            def done(points: int) -> None:
                event = ev.event(ev.CORRECT, player, ev.pack(points) + ev.pack(number))
                commit(app, event, self.mode.pending)

            app.push(app.load("app.number").Number(app, player, rounds[number][player], done))

        def pick(number: int) -> None:
            self._player("Whose score?", lambda player: score(number, player))

        labels = [f"Round {number + 1}" for number in range(len(rounds))]
        app.push(Choose(app, "Which round?", labels, pick, len(labels) - 1))

    def _score_only(self) -> None:
        def pick(rest: int) -> None:
            commit(self.app, ev.event(ev.SCORE_ONLY, ev.NOBODY, (rest,)))

        # The device cannot play its own hand without the map.
        options = ["For this round", "For the whole match"][
            : 2 if self.game.seat == ev.NOBODY else 1
        ]
        self.app.push(Choose(self.app, "Count cards at the end", options, pick))

    def _confirm(self, title: str, text: str, kind: int) -> None:
        end = ("end it", lambda: commit(self.app, ev.event(kind)))
        self.app.push(Note(self.app, title, text, offer=end))

    def _end_round(self) -> None:
        self._confirm("End the round?", "The hands are tapped and scored as usual.", ev.END_ROUND)

    def _end_game(self) -> None:
        text = "Whoever leads now wins."
        if self.game.deck.game != BIRDS and self.game.begun:
            text += " The unfinished round is not scored."
        self._confirm("End the game?", text, ev.END_GAME)


def start(app: "App") -> "Mode":
    items = Fixes(app).items()
    if not items:
        return Note(app, "Put it right", "Nothing to change here. Undo takes the ending back.")
    return menu(app, "Put it right", items)
