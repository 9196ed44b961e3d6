"""A game of Shrubbery in play: its mode for each state, its scores, and its map."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import games
from birdtable.games import shrubbery
from birdtable.pages import Map, Order, Place, Score
from birdtable.rules import events as ev
from birdtable.rules.game import COUNTS, FIRST_CARD, HANDS, TURNS, Refusal
from birdtable.rules.layout import DOWN, RIGHT, Layout, step_of
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import Item, Mode, item, show
from birdtable.shell.table import Entry, Table
from birdtable.text import N_, _, ngettext
from birdtable.widgets.typing_in import Typed

if TYPE_CHECKING:
    from birdtable.shell.table import Cure

STEPS = (RIGHT, DOWN, -RIGHT, -DOWN)
_SIDES = (
    N_("{letter} goes right of {card}"),
    N_("{letter} goes below {card}"),
    N_("{letter} goes left of {card}"),
    N_("{letter} goes above {card}"),
)


class ShrubberyEntry(Entry):
    # A turn.
    place = 0
    near: int | None = None  # a card of the shrubbery that the play must lie by
    passing = False  # Right has been pressed, and waits for OK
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
            counting = entry.counting or len(game.unscored()) < len(game.order)
            return (shrubbery.scoring.Counting if counting else shrubbery.scoring.Resting)(self)
        if game.owed():
            return games.playing.Holding(self, game.mover == game.seat, self.news())
        if game.phase == HANDS and entry.ago is None:
            return shrubbery.scoring.LeftoverHands(self)
        if game.turn == game.seat and entry.player is None:
            return shrubbery.own_turn.OwnTurn(self)
        return shrubbery.turn.TakingTurn(self)

    def score(self, player: int) -> Score:
        game = self.game
        gain = game.scores[player]
        if not game.begun:
            gain = game.rounds[-1][player] if game.rounds else None
        elif gain is None and game.phase != COUNTS:
            gain = game.layout.facing(player)
        return Score(self.players[player], game.totals[player], gain, ())

    def target(self) -> int:
        game = self.game
        return max([1] + self.game.totals) if game.rules.get("one_round") else game.target

    def check_hand(self, player: int, cards: list[int], allowed: bool) -> None:
        """Refuse cards that the player cannot be holding."""
        held = self.game.hands[player]
        self.game.check_cards(cards, player, allowed)
        if len(cards) > held and not allowed:
            raise Refusal("hand_too_small", "S5", cards, held)

    def menu(self) -> list[Item]:
        game, hints, items = self.game, self.app.setting("hints"), []
        if not game.over:
            if game.phase == TURNS:
                if hints and game.turn != game.seat and self.entry.player is None:
                    items.append(
                        item("hint", _("Hint"), lambda: show(shrubbery.own_turn.Hint(self)))
                    )
                label = _("Turn the map")
                items.append(item("turn_map", label, lambda: show(shrubbery.turn.Turning(self))))
            if game.phase == COUNTS and len(game.unscored()) > 1:
                label = _("Count another player")
                items.append(item("count_who", label, lambda: shrubbery.scoring.count_who(self)))
            if not game.begun:
                label = _("Join or leave")
                items.append(
                    item("seating", label, lambda: shrubbery.corrections.join_or_leave(self))
                )
        if hints and game.rounds and game.report.best[0]:
            label = _("Last round's best play")
            items.append(item("best", label, lambda: shrubbery.own_turn.best_play(self)))
        return items

    def corrections(self) -> list[Item]:
        return shrubbery.corrections.put_it_right(self)

    def sheet(self, player: int) -> list[Item]:
        return shrubbery.corrections.sheet(self, player)

    def last_entry(self) -> str:
        return shrubbery.corrections.last_entry(self)

    def take_back(self) -> list[Order]:
        return shrubbery.corrections.take_back(self)

    def lesser_cure(self) -> Cure | None:
        if self.game.begun or not self.game.rounds:
            return None
        return _("Change a score"), lambda by: shrubbery.corrections.change_a_score(self, by)

    def news(self) -> list[Order]:
        """What the last entry means for the real cards. Only a fresh entry gives orders."""
        game = self.game
        last = game.log.last()
        kind, player, mover = ev.kind_of(last), ev.player_of(last), game.mover
        if kind == ev.START:
            return [self.order("say", _("The first card:"), None, ev.cards_of(last))]
        if kind in (ev.HAND, ev.ALLOWED_HAND, ev.COUNT):
            facing, in_hand = game.sums(player) or (0, 0)
            text = f": {facing} - {in_hand} = {facing - in_hand}"
            return [self.order("say", "{name}" + text, player)] if facing or in_hand else []
        if kind == ev.SCORE and game.begun:
            return [self.order("say", "{name}: " + str(ev.points_of(last)), player)]
        if mover == ev.NOBODY or kind == ev.HOLD or game.phase == COUNTS:
            return []
        orders, passed = [], self.fresh and kind == ev.PASS
        if self.fresh and (kind in (ev.PLAY, ev.ALLOWED_PLAY) or (passed and mover == game.seat)):
            if game.flipped:
                count = len(game.flipped)
                text = ngettext("Turn this to face {name}:", "Turn these to face {name}:", count)
                orders.append(self.order("turn", text, mover, game.flipped))
            if game.hands[mover] and mover != game.seat:
                orders.append(self.order("draw", _("{name} draws a card."), mover))
            return orders
        # After a power cut or an Undo, nobody knows how much of it has been done. Nor after a
        # pass, whose question has already spoken of drawing.
        if game.played:
            cards = list(game.played) + game.flipped
            orders.append(
                self.order("say", _("Last turn, these came to face {name}:"), mover, cards)
            )
        held = game.hands[mover]
        text = ngettext(
            "{name} should hold {count} card.", "{name} should hold {count} cards.", held
        )
        text = text.replace("{count}", str(held))
        return orders + [self.order("draw" if passed else "say", text, mover)]

    def as_shown(self, place: int, along: list[int]) -> list[int]:
        """Cards are tapped as they will lie on the screen: left to right, or top to bottom.

        This turns that order into the rules' own, and back again.
        """
        backward = (STEPS.index(step_of(place)) - self.app.setting("map_turn")) % 4 > 1
        return along[::-1] if backward else along

    def place_page(self, layout: Layout, cards: list[int], places: list[int], player: int) -> Place:
        """The `cards`, in the order in which they are tapped, at the first of the `places`."""
        place = places[0]
        quarters, entry = self.app.setting("map_turn"), self.entry
        turned = layout.turned(self.as_shown(place, cards), place, entry.allowed)
        cells = self.as_shown(place, layout.cells(place, len(cards)))
        # The caption names a neighbour in the play's own line, or the card that was lifted.
        found = None
        for at, cell in enumerate(cells):
            for side in range(4):
                step = STEPS[(side + quarters) % 4]
                card = layout.cards.get(cell - step)
                in_line = not found and abs(step) == step_of(place)
                if card is not None and (in_line or card == entry.near):
                    found = at, side, card
        assert found
        at, side, card = found
        caption = _(_SIDES[side]).format(letter=chr(65 + at % 26), card=self.deck.name(card))
        shown = Map(layout.cards, layout.faces, quarters, cells, turned, cells[0], places)
        gain = layout.won(turned, player)
        return Place(shown, self.players[player], self.birds(cards), gain, caption)
