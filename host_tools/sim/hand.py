"""A careful person at the device: reads the screen, taps, presses, and checks that it counted."""

from collections.abc import Callable, Sequence
from typing import Any

from birdtable.rules import events as ev
from birdtable.view import INVERSE
from host_tools.sim.simulator import Simulator
from host_tools.sim.tags import Tag

_TRIES = 30


class Stuck(Exception):
    """The device offers no way to do what was wanted."""


class Hand:
    """Acts by tags and buttons alone. It looks inside the device only to know what it shows."""

    def __init__(self, simulator: Simulator, present: Callable[[Tag], None] | None = None) -> None:
        self.sim = simulator
        self._present = present or simulator.tap

    @property
    def mode(self) -> Any:
        return self.sim.app.stack[-1]

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.sim.press(button)

    def move(self, start: int, wanted: int, count: int) -> None:
        """The shorter way round a ring of choices."""
        ahead = (wanted - start) % count
        self.press(*(["right"] * ahead if ahead <= count - ahead else ["left"] * (count - ahead)))

    def choose(self, *options: str | int) -> None:
        """Pick from a list, then from the next: by position, or by how an option begins."""
        for option in options:
            labels = list(getattr(self.mode, "options", ()))
            found = [at for at, label in enumerate(labels) if label.startswith(str(option))]
            if isinstance(option, str) and not found:
                raise Stuck(f"no choice {option!r} on this screen:\n{self.sim.text()}")
            self.move(self.mode.at, option if isinstance(option, int) else found[0], len(labels))
            assert any(style == INVERSE for style, _ in self.sim.rows)
            self.press("ok")

    def put_right(self, *options: str | int) -> None:
        self.press("menu")
        self.choose("Put it right", *options)

    def close_notes(self) -> None:
        while len(self.sim.app.stack) > 1 and self.mode.passing:
            self.press("undo")

    def tap(self, card: int) -> None:
        """Tap a card of the game until the device has taken it."""
        app = self.sim.app
        mode, events = app.stack[0], app.game.log.count
        for _ in range(_TRIES):
            self._present(self.sim.tag(app.game.deck.game, card))
            self.sim.settle()
            self.close_notes()
            if app.game.log.count > events or card in mode.pending:  # type: ignore[attr-defined]
                return
        raise Stuck(f"{app.game.deck.name(card)} is not taken:\n{self.sim.text()}")

    def enter(self, event: bytes) -> None:
        """Get one event into the game on the table."""
        game = self.sim.app.game
        count = game.log.count
        self.close_notes()
        self._enter(game, event[0], event[1], event[2:])
        if game.log.count != count + 1:
            raise Stuck(f"the device did not take event {count}:\n{self.sim.text()}")

    def _enter(self, game: Any, kind: int, player: int, payload: bytes) -> None:
        match kind:
            case ev.START:
                self._tap_all(payload, "ok")
            case ev.HOLD:
                self.tap(payload[0])
            case ev.PLAY | ev.ALLOWED_PLAY | ev.PASS:
                self._turn(game, bytes([kind, player]) + payload)
            case ev.HAND | ev.ALLOWED_HAND:
                self._to_player(player)
                self._allow(kind == ev.ALLOWED_HAND)
                self._tap_all(b"" if kind == ev.HAND and player == game.seat else payload, "ok")
            case ev.BOOK | ev.ALLOWED_BOOK:
                self._book(game, kind == ev.ALLOWED_BOOK, player, payload)
            case ev.ASK:
                self._ask(game, player, payload)
            case ev.PILE_EMPTY:
                self.press("right", "ok")
            case ev.COUNT | ev.SCORE:
                self._count(kind, player, payload)
            case ev.CORRECT:
                self.put_right("Correct a score", ev.unpack(payload, 2), player)
                self._number(ev.unpack(payload, 0))
            case ev.GIVE:
                self.put_right("Give a book", payload[0], player)
            case ev.TURN:
                self.put_right("Change whose turn", player)
            case ev.SCORE_ONLY:
                self.put_right("Score only", payload[0])
            case _:
                self.put_right("End the round" if kind == ev.END_ROUND else "End the game")
                self.press("ok")

    def _tap_all(self, cards: Sequence[int], *then: str) -> None:
        for card in cards:
            self.tap(card)
        self.press(*then)

    def _allow(self, allowed: bool) -> None:
        if allowed:
            self.put_right("The table is right")
            self.press("ok")

    def _to_player(self, player: int) -> None:
        players = self.mode.players
        self.move(players.index(self.mode.player), players.index(player), len(players))

    def _turn(self, game: Any, event: bytes) -> None:
        if hasattr(self.mode, "take_over"):
            if self.mode.event() == event:
                self.press(*["ok"] * (2 if event[0] == ev.PASS else 3))
                return
            self.put_right("Enter my turn")
        if event[1] != ev.NOBODY:
            self.put_right("A turn nobody", event[1], "Played" if event[0] != ev.PASS else "Passed")
        elif event[0] == ev.PASS:
            self.press("right", "ok")
        if event[0] == ev.PASS:
            return
        self._allow(event[0] == ev.ALLOWED_PLAY)
        self._tap_all(event[5:])
        places, place = self.mode.places, ev.place_of(event)
        if place not in places and len(event) == 6:
            place ^= 1  # one card that makes a group both ways is offered once
        if place not in places:
            raise Stuck(f"the place is not offered:\n{self.sim.text()}")
        self.move(0, places.index(place), len(places))
        self.press("ok")

    def _book(self, game: Any, allowed: bool, player: int, cards: bytes) -> None:
        if player == game.seat:
            self.press("ok")
            return
        self._allow(allowed)
        self._tap_all(cards)
        self.move(self.mode.whose, self.mode.people.index(player), len(self.mode.people))
        self.press("ok")

    def _ask(self, game: Any, player: int, payload: bytes) -> None:
        if player != game.seat:
            self.move(self.mode.choice, 1, len(self.mode.choices()))
            self.press("ok")
            if game.players > 2:
                self.choose(self.sim.app.label(player))
            self.choose(f"{game.deck.numbers[payload[1]]:>2} ")
            return
        if not game.asking:
            self.move(self.mode.choice, 0, len(self.mode.choices()))
            self.press("ok")
        if getattr(self.mode, "question", None) != (payload[0], payload[1]):
            raise Stuck(f"the device asks something else:\n{self.sim.text()}")
        if payload[2] == ev.NOBODY:
            self.press("right")
        else:
            self.tap(payload[2])

    def _count(self, kind: int, player: int, payload: bytes) -> None:
        self._to_player(player)
        if kind == ev.SCORE:
            self.press("ok")
            self.choose("Type the score")
            self._number(ev.unpack(payload, 0))
            return
        self._tap_all(payload[1 : 1 + payload[0]], "ok")
        if not payload[0]:
            self.choose("No card")
        hand = payload[1 + payload[0] :]
        self._tap_all(hand, *["ok"] * (1 if hand else 2))

    def _number(self, wanted: int) -> None:
        for step in (10, 1):
            moves = round((wanted - self.mode.value) / step)
            self.press(*["right" if moves > 0 else "left"] * abs(moves), "ok")
