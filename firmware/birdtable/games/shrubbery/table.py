"""A game of Shrubbery in play: its mode for each state, its scores, and its map."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import games
from birdtable.games import shrubbery
from birdtable.pages import Map, Order, Place, Player, Score
from birdtable.rules import events as ev
from birdtable.rules.game import COUNTS, FIRST_CARD, HANDS, TURNS
from birdtable.rules.layout import DOWN, RIGHT, Layout, step_of
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import Item, Mode, Step
from birdtable.shell.table import Entry, Table
from birdtable.text import N_, _, listed, ngettext
from birdtable.widgets.typing_in import Typed

if TYPE_CHECKING:
    from birdtable.opponent import Play
    from birdtable.shell.table import Cure

STEPS = (RIGHT, DOWN, -RIGHT, -DOWN)
_SIDES = (N_("Right of {card}"), N_("Below {card}"), N_("Left of {card}"), N_("Above {card}"))


class ShrubberyEntry(Entry):
    # A turn.
    place = 0
    near: int | None = None  # a card of the shrubbery that the play must lie by
    pointed = False  # that was the last tap, and came after the play's cards
    passing = False  # Right has been pressed, and waits for OK
    hinted = False  # the device chose these cards, so tapping them changes nothing
    play: Play | None = None  # the device's own, or None to pass
    thought_at = -1  # how many events the game had when it chose that
    told = 0  # how many of the screens of its own turn the device has gone past
    # A turn that nobody tapped.
    ago: int | None = None  # entries since then
    interrupted: ShrubberyEntry | None = None
    # A count, in score only.
    counting = False
    facing: list[int] | None = None  # the cards that face the player, once their hand is next
    typed: Typed | None = None  # the feathers that face them, or their whole score
    typed_hand: Typed | None = None


class ShrubberyTable(Table):
    game: Shrubbery
    entry: ShrubberyEntry
    entry_class = ShrubberyEntry

    def mode(self) -> Mode:
        game, entry = self.game, self.entry
        if game.over:
            return games.playing.GameOver(self)
        if game.phase == FIRST_CARD:
            return shrubbery.scoring.BetweenRounds(self)
        if game.phase == COUNTS:
            if entry.counting or len(game.unscored()) < len(game.order):
                return shrubbery.score_only.Counting(self)
            return shrubbery.score_only.Resting(self)
        if game.owed():
            return games.playing.Holding(self, game.mover == game.seat, self.news())
        if game.phase == HANDS and entry.ago is None:
            return shrubbery.scoring.LeftoverHands(self)
        if game.turn == game.seat and entry.player is None:
            return shrubbery.own_turn.OwnTurn(self)
        return shrubbery.turn.TakingTurn(self)

    def score(self, player: int) -> Score:
        """In a round, what the player would have if its cards stayed as they lie."""
        game, who = self.game, self.players[player]
        if not game.begun:
            return Score(
                who, game.totals[player], game.rounds[-1][player] if game.rounds else None, ()
            )
        points = game.scores[player]
        if points is None:
            points = 0 if game.phase == COUNTS else game.layout.facing(player)
        return Score(who, game.totals[player] + (0 if game.over else points), None, ())

    def whose_turn(self) -> int:
        if self.game.phase != TURNS and self.entry.ago is None:
            return -1
        return self.game.turn if self.entry.player is None else self.entry.player

    def target(self) -> int:
        game = self.game
        return max([1] + self.game.totals) if game.rules.get("one_round") else game.target

    def going_left(self, first: int) -> list[Player]:
        """Those at the table, from this one on."""
        order = self.game.order
        at = order.index(first)
        return [self.players[player] for player in order[at:] + order[:at]]

    def others(self, player: int) -> list[int]:
        """The other people at the table, going left."""
        return [it.number for it in self.going_left(player)[1:] if it.number != self.game.seat]

    def may_change_hands(self) -> bool:
        """Whether the last entry is a person's turn, which may have been somebody else's."""
        game = self.game
        turn = ev.kind_of(game.log.last()) in ev.TURNS + (ev.CLAIM,)
        return turn and game.mover not in (ev.NOBODY, game.seat) and bool(self.others(game.mover))

    def likely_cures(self) -> list[Item]:
        return shrubbery.menu.likely_cures(self)

    def menu(self) -> list[Item]:
        return shrubbery.menu.additions(self)

    def corrections(self) -> list[Item]:
        return shrubbery.corrections.put_it_right(self)

    def give_up_the_map(self) -> Step:
        return shrubbery.corrections.score_only(self)

    def sheet(self, player: int) -> list[Item]:
        return shrubbery.corrections.sheet(self, player)

    def last_entry(self) -> str:
        return shrubbery.corrections.last_entry(self)

    def take_back(self) -> list[Order]:
        return shrubbery.corrections.take_back(self)

    def before_ending(self) -> Mode | None:
        game = self.game
        unscored = game.phase != FIRST_CARD and not game.last_round
        return shrubbery.corrections.score_it_first(self) if unscored else None

    def lesser_cure(self) -> Cure | None:
        if self.may_change_hands():
            return _("Somebody else's"), lambda by: shrubbery.corrections.whose_was_it(self)
        if self.game.begun or not self.game.rounds:
            return None
        return _("Change a score"), lambda by: shrubbery.corrections.change_a_score(self, by)

    def news(self) -> list[Order]:
        """What the last entry means for the real cards. Only a fresh entry gives an order."""
        game, last = self.game, self.game.log.last()
        kind, player, mover = ev.kind_of(ev.turn_of(last)), ev.player_of(last), game.mover
        if kind == ev.START and not game.owed():
            return [self.order("say", _("The first card:"), None, ev.cards_of(last))]
        if kind in (ev.HAND, ev.ALLOWED_HAND, ev.COUNT):
            facing, in_hand = game.sums(player) or (0, 0)
            text = f": {facing} - {in_hand} = {facing - in_hand}"
            return [self.order("say", "{name}" + text, player)] if facing or in_hand else []
        if kind == ev.SCORE and game.begun:
            return [self.order("say", "{name}: " + str(ev.points_of(last)), player)]
        if mover == ev.NOBODY or kind == ev.HOLD or game.phase == COUNTS:
            return self.just_held()
        orders = self.passed(game.skipped) if ev.kind_of(last) == ev.CLAIM else []
        fresh = self.fresh and ev.kind_of(last) != ev.MISSED
        if fresh and kind in (ev.PLAY, ev.ALLOWED_PLAY):
            return orders + self._after_a_play()
        if fresh and kind == ev.PASS and mover == game.seat:
            return []
        # After a power cut or an Undo, nobody knows how much of it has been done. Nor after a
        # pass, whose question has already spoken of drawing.
        if game.played:
            cards = list(game.played) + game.flipped
            return orders + [self.order("say", _("These should face {name}:"), mover, cards)]
        held = game.hands[mover]
        text = ngettext(
            "{name} should hold {count} card.", "{name} should hold {count} cards.", held
        )
        do = "draw" if fresh and kind == ev.PASS else "say"
        return orders + [self.order(do, text.replace("{count}", str(held)), mover)]

    def passed(self, players: list[int]) -> list[Order]:
        names = listed([self.names[player] for player in players])
        text = ngettext("{names} has passed.", "{names} have passed.", len(players))
        return [self.order("say", text.format(names=names))] if players else []

    def _after_a_play(self) -> list[Order]:
        game, mover, count = self.game, self.game.mover, len(self.game.flipped)
        if not game.hands[mover] or mover == game.seat:
            text = ngettext("Turn this to face {name}:", "Turn these to face {name}:", count)
            return [self.order("turn", text, mover, game.flipped)] if count else []
        if not count:
            return [self.order("draw", _("{name} draws a card."), mover)]
        text = ngettext(
            "{name}, draw a card, and turn this to face you:",
            "{name}, draw a card, and turn these to face you:",
            count,
        )
        return [self.order("turn_and_draw", text, mover, game.flipped)]

    def as_shown(self, place: int, along: list[int]) -> list[int]:
        """Cards are tapped as they will lie on the screen: left to right, or top to bottom.

        This turns that order into the rules' own, and back again.
        """
        backward = (STEPS.index(step_of(place)) - self.app.setting("map_turn")) % 4 > 1
        return along[::-1] if backward else along

    def place_page(
        self, layout: Layout, cards: list[int], places: list[int], player: int, moved: bool = False
    ) -> Place:
        """The `cards`, in the order in which they are tapped, at the first of the `places`."""
        place = places[0]
        quarters, entry = self.app.setting("map_turn"), self.entry
        turned = layout.turned(self.as_shown(place, cards), place, entry.allowed)
        cells = self.as_shown(place, layout.cells(place, len(cards)))
        # The caption names a neighbour in the play's own line, or the card that was lifted.
        found = None
        for cell in cells:
            for side in range(4):
                step = STEPS[(side + quarters) % 4]
                card = layout.cards.get(cell - step)
                in_line = not found and abs(step) == step_of(place)
                if card is not None and (in_line or card == entry.near):
                    found = cell - step, side, card
        assert found
        cell, side, card = found
        around = min(cells) < cell < max(cells) and (cell - cells[0]) % step_of(place) == 0
        caption = _("On both sides of {card}") if around else _(_SIDES[side])
        birds, who = self.birds(cards), self.players[player]
        note = _("Or tap the card to lay them by") if moved else ""
        if entry.hinted or player == self.game.seat:
            note = listed([bird.name for bird in birds])
        elif not note and self.has_token(player):
            note = _("OK, or tap your token")
        elif not note and entry.ago is None and self.others(player):
            note = _("Not {name}'s? See Menu").format(name=who.name)
        order = self.game.order
        shown = Map(layout.cards, layout.faces, order, quarters, cells, turned, cell, places)
        gain = layout.won(turned, player)
        return Place(shown, who, birds, gain, caption.format(card=self.deck.name(card)), note)
