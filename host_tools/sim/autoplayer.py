"""Entering a game's events on the device, by the taps and presses that a person would use."""

from collections.abc import Sequence
from typing import Any

from birdtable import pages
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.changes import layout_then
from host_tools.sim.fingers import Fingers


class Hand(Fingers):
    """Knows the way to each kind of event. A token takes the place of a press wherever it can."""

    def enter(self, event: bytes) -> None:
        """Get one event into the game on the table."""
        game = self.game
        count = game.log.count
        self.close_notes()
        self._enter(game, event)
        if game.log.count != count + 1:
            raise self.stuck(f"the device did not take event {count}")

    def pass_and_play(self, play: bytes) -> None:
        """One person passes, and the next confirms that by tapping the cards of `play`."""
        self.press("right")
        self._play(self.game.layout, play)
        self.confirm()

    def _enter(self, game: Any, event: bytes) -> None:
        kind, player, payload = event[0], event[1], event[2:]
        match kind:
            case ev.START | ev.HOLD:
                self._expect("tree" if kind == ev.START else "row")
                self.tap(payload[0])
            case ev.PLAY | ev.ALLOWED_PLAY | ev.PASS:
                self._turn(game, event, getattr(game, "turn", 0))
            case ev.CLAIM if payload:
                self._turn(game, payload, player)
            case ev.CLAIM:
                self.press("undo", "right")
                self.pick(player)
            case ev.LAST_ROUND:
                self.put_right("end_game", "with")
            case ev.COUNTS_AS:
                self._remedy(game, *payload)
            case ev.SCORE if isinstance(game, Birds):
                self._count_books(game, player, ev.points_of(event))
            case ev.MISSED:
                self._missed(game, player, ev.unpack(payload, 0), ev.turn_of(event))
            case ev.HAND | ev.ALLOWED_HAND:
                self._hand(game, kind == ev.ALLOWED_HAND, player, payload)
            case ev.BOOK | ev.ALLOWED_BOOK:
                self._book(game, kind == ev.ALLOWED_BOOK, player, payload)
            case ev.ASK:
                self._ask(game, player, *payload)
            case ev.PILE_EMPTY:
                self.press("right")
                if self.sim.depth:
                    self.confirm()
            case ev.COUNT | ev.SCORE:
                self._count(game, kind, player, payload)
            case ev.CORRECT | ev.OPENING:
                number = ev.unpack(payload, 2) if kind == ev.CORRECT else "opening"
                self._correct(game, player, number, ev.unpack(payload, 0))
            case ev.JOIN | ev.LEAVE:
                self._reseat(game, kind, player, payload)
            case ev.GIVE:
                self.put_right("give", payload[0], player)
            case ev.TURN:
                self.put_right("whose_turn", player)
            case ev.SCORE_ONLY:
                self.put_right("score_only", payload[0])
            case ev.PILE_LEFT:
                self.put_right("pile_left")
            case _:
                self.put_right("end_round" if kind == ev.END_ROUND else "end_game")
                if isinstance(self.page, pages.Choice):
                    self.pick("without")
                else:
                    self.confirm()

    def _tap_all(self, cards: Sequence[int]) -> None:
        for card in cards:
            self.tap(card)

    def _expect(self, source: str) -> None:
        wanted = self.sim.view.actions.tap
        if not wanted or wanted.source != source:
            raise self.stuck("the device is waiting for something else")

    def _allow(self, allowed: bool) -> None:
        if allowed:
            self.put_right("allow")
            self.confirm()

    def _to_player(self, player: int, people: Sequence[int]) -> None:
        ahead = (people.index(player) - people.index(self.page.player.number)) % len(people)
        self.press(
            *["right"] * ahead if 2 * ahead <= len(people) else ["left"] * (len(people) - ahead)
        )

    def _turn(self, game: Any, event: bytes, player: int) -> None:
        if game.turn == game.seat and not game.owed():
            if self._own_turn(game, event):
                return
            self.put_right("take_over")
        self._expect("play")
        tokens = self._tokens and player != game.seat
        if player != game.turn and (not tokens or "player_details" in game.rules):
            self.press("right", "menu")
            self.pick(("whose", player))
            self.press("left")
        if event[0] == ev.PASS:
            self.press("right")
        else:
            self._play(game.layout, event)
        self.token(player) if tokens else self.confirm()

    def _own_turn(self, game: Any, event: bytes) -> bool:
        """True if the device chose this very turn."""
        self.confirm()
        same = event[0] == ev.PASS
        if isinstance(self.page, pages.Orders):
            self.confirm()
            same = event[0] == ev.PLAY and self._shows(game.layout, event)
        elif not same:
            return False
        if same:
            self.confirm()
        return same

    def _shows(self, layout: Any, event: bytes) -> bool:
        cards, page = ev.cards_of(event), self.page
        wanted = dict(zip(layout.cells(ev.place_of(event), len(cards)), cards, strict=True))
        if wanted != dict(zip(page.map.new, [bird.card for bird in page.birds], strict=True)):
            return False
        # One allowed card can lie in a row or in a column, and they turn different cards.
        return set(page.map.framed) == set(
            layout.turned(cards, ev.place_of(event), event[0] != ev.PLAY)
        )

    def _play(self, layout: Any, event: bytes) -> None:
        cards, quarters = ev.cards_of(event), self.sim.app.setting("map_turn")
        backward = ((ev.place_of(event) & 1) - quarters) % 4 > 1
        self._allow(event[0] == ev.ALLOWED_PLAY)
        self._tap_all(cards[::-1] if backward else cards)
        if not isinstance(self.page, pages.Place):
            raise self.stuck("the cards have no place")
        places, place = list(self.page.map.places), ev.place_of(event)
        # One card that makes a group both ways is offered once.
        ahead = next((places.index(it) for it in (place, place ^ 1) if it in places), 0)
        self.go(
            ahead if 2 * ahead <= len(places) else ahead - len(places),
            lambda: self._shows(layout, event),
        )
        if not self._shows(layout, event):
            raise self.stuck("the place is not offered")

    def _missed(self, game: Any, player: int, ago: int, turn: bytes) -> None:
        self.put_right("missed", player)
        self.pick("passed" if turn[0] == ev.PASS else "played")
        if isinstance(self.page, pages.Choice):
            self.pick(ago)
        if turn[0] != ev.PASS:
            self._play(layout_then(game, ago, player), turn)
            self.confirm()

    def _hand(self, game: Any, allowed: bool, player: int, cards: bytes) -> None:
        if game.owed():
            self._expect("hand")
        if self._tokens and player not in (game.seat, self.page.player.number):
            self.token(player)
        self._to_player(player, [each for each in game.order if game.scores[each] is None])
        self._allow(allowed)
        if allowed or player != game.seat:
            self._tap_all(cards)
        if allowed or player == game.seat:
            self.confirm()

    def _book(self, game: Any, allowed: bool, player: int, cards: bytes) -> None:
        self._expect("named" if player == game.seat else "book")
        if player == game.seat:
            self.confirm()
            return
        self._allow(allowed)
        first = not self._tokens and game.seat == ev.NOBODY
        if first:
            self.point_at(player)
        self._tap_all(cards)
        if self._tokens:
            self.token(player)
        elif not first:
            self.point_at(player)
            self.confirm()

    def _remedy(self, game: Birds, card: int, model: int) -> None:
        """It is offered as the odd book is refused, whose cards then wait."""
        pair = [it for it in range(game.deck.size) if game.category[it] == game.category[model]]
        self._expect("book")
        self._tap_all(pair[:2])
        self._present(self.sim.tag(game.deck.game, card))
        self.confirm()
        self.until(lambda: isinstance(self.page, pages.Standings), "no remedy is offered", "undo")

    def _count_books(self, game: Birds, player: int, books: int) -> None:
        if game.seat != ev.NOBODY:
            raise self.stuck("with the device seated, every book is tapped")
        if books == game.totals[player] + 1:
            self.point_at(player)
            self.press("ok", "ok")
            return
        self.press("menu")
        self.pick("counts")
        self.press(*["ok"] * player)
        self.set_number(books)
        self.until(lambda: not self.sim.depth, "no way back", "undo")

    def _ask(self, game: Any, player: int, asked: int, model: int, card: int) -> None:
        if player != game.seat:
            self._expect("book")
            self.press("left")
            self.pick(*[player] * (game.players > 2), game.example(game.category[model]))
            return
        if not game.asking:
            self.press("right") if self.sim.view.actions.right else self.put_right("my_turn")
        wanted = self.sim.view.actions.tap
        if not wanted or (wanted.source, wanted.player, wanted.cards) != ("asked", asked, (model,)):
            raise self.stuck("the device asks something else")
        self.press("left") if card == ev.NOBODY else self.tap(card)

    def _count(self, game: Any, kind: int, player: int, payload: bytes) -> None:
        facing, hand = payload[1 : 1 + payload[0]], payload[1 + payload[0] :]
        if self._tokens and kind == ev.COUNT:
            self._count_by_token(player, facing, hand)
            return
        points = ev.unpack(payload, 0) if kind == ev.SCORE else 0
        resting = isinstance(self.page, pages.Standings)
        if resting and not (points and player == game.order[0]):
            self.confirm()
        if not isinstance(self.page, pages.Standings):
            self._expect("facing")
            if self.page.player.number != player:
                self.press("menu")
                self.pick("count_who", player)
        if kind == ev.SCORE:
            self._type_score(points)
            return
        for cards in (facing, hand):
            self._tap_all(cards)
            self.confirm()
        if not hand:
            self.pick("yes")

    def _count_by_token(self, player: int, facing: bytes, hand: bytes) -> None:
        self.token(player)
        self._tap_all(facing)
        self.token(player) if facing else self.confirm()
        self._tap_all(hand)
        self.token(player)
        if not hand:
            self.pick("yes")

    def _type_score(self, points: int) -> None:
        def shown() -> int:
            return int(getattr(self.page, "figure", 0))

        if points > 0 or (points and self._holds):
            self.type_in(points, shown)
        elif points:
            self.until(lambda: self.sim.view.actions.left == "-10", "no way to go below 0", "ok")
            self.type_in(-points, lambda: -shown())
        else:
            self.press("right", "left")
        self.confirm()

    def _correct(self, game: Any, player: int, number: int | str, points: int) -> None:
        quick = number == len(game.rounds) - 1 and not game.begun and player in game.order
        if quick and isinstance(self.page, pages.Standings):
            rank = [score.player.number for score in self.page.scores].index(player)
            self.press("undo", "right" if 2 * rank < len(game.order) else "left")
        else:
            quick = False
            self.put_right("correct")
        players = [score.player.number for score in self.page.scores]
        self.move_to(players.index(player), len(players))
        self.confirm()
        if not quick:
            self.pick(number)
        self.set_number(points)

    def _reseat(self, game: Any, kind: int, player: int, payload: bytes) -> None:
        self.press("menu")
        if kind == ev.LEAVE:
            self.pick("seating", "leave", player)
            return
        table = self.sim.app.table
        assert table
        self.pick("seating", "join")
        self.confirm()
        self.pick(payload[1:].decode() if player == ev.NOBODY else table.names[player])
        self.confirm()
        self.pick(game.order[payload[0] - 1])
