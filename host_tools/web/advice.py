"""What to do next, in a sentence, with the button or the cards that it means."""

from collections.abc import Sequence
from dataclasses import dataclass

from birdtable.app.books import Books
from birdtable.app.counts import Counts
from birdtable.app.enrol import Enrol, bare_cards
from birdtable.app.first_card import FirstCard
from birdtable.app.hands import Hands
from birdtable.app.holding import Holding
from birdtable.app.map import runs_backward
from birdtable.app.mode import Choose, Mode, Note
from birdtable.app.seat_books import Asking, Laying, SeatBooks
from birdtable.app.seat_turn import SeatTurn
from birdtable.app.setup import Setup
from birdtable.app.turn import Turn
from birdtable.app.winner import Winner
from birdtable.rules.asking import find_book
from birdtable.rules.cards import DETAILS
from birdtable.rules.layout import step_of
from birdtable.rules.plays import greediest
from birdtable.rules.wording import counted, listed
from host_tools.web.table import Table
from host_tools.web.whereabouts import BirdsCards, Cards, ShrubberyCards

_PUT_RIGHT = "Press Menu, then choose Put it right and The table is right."
_NO_CARDS = "No card faces them"


@dataclass
class Advice:
    text: str
    button: str = ""
    cards: Sequence[int] = ()  # of the game on the table, to be tapped in this order
    look: int | None = None  # whose hand must be looked at first
    box: tuple[str, int] | None = None  # a card to take from the box


def advise(table: Table) -> Advice:
    if not table.on:
        return Advice("The plug is out. Put it back in: whatever the device confirmed is safe.")
    mode, stack = table.mode, table.sim.app.stack
    advice = _for_mode(table, mode) if mode else Advice("")
    note = stack[-1] if stack else None
    if isinstance(note, Note) and note.passing:
        if note.offer and note.offer[0] == "it is empty" and advice.button:
            return Advice("Press OK: it is empty.", "ok")
        if note.offer:
            return Advice(f"Read the screen. OK: {note.offer[0]}. Undo: back to where you were.")
        if advice.button or not (mode and mode.takes_cards):  # a tap would close the note
            return Advice("Read the screen, then press OK.", "ok")
    return advice


def category_name(cards: BirdsCards, category: int) -> str:
    model = cards.game.example(category)
    return f"{cards.game.deck.numbers[model]} {cards.game.deck.text(model)[1]}"


def _for_mode(table: Table, mode: Mode) -> Advice:
    cards = table.cards
    if isinstance(mode, Winner):
        winners = listed([table.names[player] for player in mode.game.winners])
        return Advice(f"The game is over: {winners} won. Press OK to play another.", "ok")
    if cards and isinstance(mode, Holding):
        return _holding(cards)
    if isinstance(cards, ShrubberyCards):
        if isinstance(mode, FirstCard):
            return _first_card(cards, mode)
        if isinstance(mode, SeatTurn):
            return _device_turn(mode)
        if isinstance(mode, Turn):
            return _turn(table, cards, mode)
        if isinstance(mode, Hands):
            return _hands(table, cards, mode)
        if isinstance(mode, Counts):
            return _counts(table, cards, mode)
    if isinstance(cards, BirdsCards):
        if isinstance(mode, Laying):
            return Advice("The device has a book. Press OK, and the table lays it aside.", "ok")
        if isinstance(mode, Asking):
            return _asked(table, cards, *mode.question)
        if isinstance(mode, Books):
            return _book(table, cards, mode) if mode.pending else _birds_turn(table, cards, mode)
    return _outside_a_game(table, mode)


def _outside_a_game(table: Table, mode: Mode) -> Advice:
    app = table.sim.app
    if isinstance(mode, Enrol):
        text = f"Tap {mode.deck.name(mode.card)} under All cards: its sticker is on it already."
        return Advice(text, box=(mode.deck.game, mode.card))
    if mode.takes_cards or mode.live:
        return Advice("Tap any cards: on the table, or under All cards. Undo goes back.")
    if isinstance(mode, Choose) and _NO_CARDS in mode.options:
        button = "ok" if mode.options[mode.at] == _NO_CARDS else "right"
        return Advice(f"Type a score that you have added up, or choose {_NO_CARDS}.", button)
    if isinstance(app.stack[0], Setup):
        if isinstance(mode, Note):
            return Advice("Press OK. The table shuffles and deals for you.", "ok")
        text = "Choose with Left and Right, then press OK."
        return Advice(text + " To play alone, choose Birdtable as one of the players.")
    if isinstance(mode, Choose) and len(app.stack) == 1:
        if all(bare_cards(app, deck) for deck in app.decks.values()):
            return Advice("The device needs to learn the stickers. Choose Stickers, Enrol a deck.")
        text = f"Press OK for {mode.options[mode.at]}, or choose with Left and Right."
        return Advice(text, "ok")
    return Advice("Follow the screen. Left and Right choose, OK confirms, Undo goes back.")


def _holding(cards: Cards) -> Advice:
    if waiting := cards.untapped():
        place = cards.row().index(waiting[0]) + 1
        return Advice(f"Tap card {place} of the device's row. It stays face down.", cards=waiting)
    if isinstance(cards, BirdsCards):
        return Advice("The pile is empty, so the device draws nothing. Press Right.", "right")
    return Advice("The tree has no card left. Press Menu, then Put it right and Score only.")


def _first_card(cards: ShrubberyCards, mode: FirstCard) -> Advice:
    if mode.pending:
        return Advice("Press OK, and this card starts the shrubbery.", "ok")
    text = "The cards are dealt, and the top card of the tree is turned up. Tap it."
    return Advice(text, cards=cards.pile[-1:])


def _device_turn(mode: SeatTurn) -> Advice:
    if not mode.stage:
        return Advice("It is the device's turn. Press OK to let it play.", "ok")
    if not mode.pending:
        return Advice("The device passes. Press OK.", "ok")
    if mode.stage == 1:
        return Advice("The device names its cards. Press OK to turn them over.", "ok")
    return Advice("This is the device's play. Press OK, and the table lays it.", "ok")


def _turn(table: Table, cards: ShrubberyCards, mode: Turn) -> Advice:
    player, name = mode.player, table.names[mode.player]
    if mode.passing_turn:
        return Advice(f"Press OK to pass. {name} then draws a card.", "ok")
    if table.suggesting:
        play = greediest(cards.layout, cards.hands[player], player)
        order = list(play[0]) if play else []
        if play and runs_backward(table.sim.app, play[1]):
            order.reverse()
        rest = order[len(mode.pending) :]
        if rest and order[: len(mode.pending)] == mode.pending:
            names = ", then ".join(cards.game.deck.name(card) for card in rest)
            return Advice(f"{name} can make a group: tap {names}.", cards=rest[:1], look=player)
        if mode.pending and not mode.places:
            return Advice("These cards make no group. Press Undo to take one back.", "undo")
        if not (play or mode.pending):
            return Advice(f"{name} cannot make a group. Press Right, then OK, to pass.", "right")
    if mode.places:
        other = " Left and Right show other places." if len(mode.places) > 1 else ""
        return Advice(f"{_why(cards, mode)}{other} Press OK to lay them.", "ok")
    if mode.pending:
        text = "These cards make no group yet. Tap another, press Undo to take one back"
        return Advice(text + ", or press OK to learn why.", look=player)
    text = f"{name}'s turn. Tap cards that make a line of three or more with the shrubbery."
    return Advice(text + " To pass, press Right.", look=player)


def _why(cards: ShrubberyCards, mode: Turn) -> str:
    """What makes a group of the line that the device shows."""
    game, place = cards.game, mode.places[mode.at]
    line = cards.layout.run(place >> 1, step_of(place), mode.order(place))
    if not game.deck.is_group(line, game.feathers_count):
        return "This is no group, but the table has allowed it."
    alike: dict[str, list[str]] = {}
    for detail in range(1, len(DETAILS) - (not game.feathers_count)):
        same = len({game.deck.columns[detail][card] for card in line}) == 1
        alike.setdefault("all the same" if same else "all different", []).append(DETAILS[detail])
    return f"A group: {'; '.join(f'{listed(names)} {how}' for how, names in alike.items())}."


def _hands(table: Table, cards: ShrubberyCards, mode: Hands) -> Advice:
    player, name, game = mode.player, table.names[mode.player], cards.game
    hand = cards.hands[player]
    if len(hand) != game.hands[player] and not mode.allowed:
        return Advice(f"{name} holds {counted(len(hand), 'card')}. {_PUT_RIGHT}")
    rest = [card for card in hand if card not in mode.pending]
    full = len(mode.pending) >= len(hand) or (player == game.seat and not mode.allowed)
    if full:
        return Advice(f"Press OK to score {name}: feathers facing, less feathers in hand.", "ok")
    text = f"The round is over. Tap each card left in {name}'s hand: its feathers count against."
    return Advice(text, cards=rest, look=player)


def _counts(table: Table, cards: ShrubberyCards, mode: Counts) -> Advice:
    player, name, layout = mode.player, table.names[mode.player], cards.layout
    if not layout.cards:
        what = f"facing {name}" if mode.facing is None else f"in {name}'s hand"
        text = "Score only: the round is played with real cards. Under All cards, tap those"
        return Advice(f"{text} {what}, then press OK.")
    if mode.facing is None:
        what, look = f"that faces {name}", None
        due = [card for card in layout.cards.values() if layout.faces[card] == player]
    else:
        what, look, due = f"in {name}'s hand", player, cards.hands[player]
    taken = [*mode.pending, *(mode.facing or ())]
    if rest := [card for card in due if card not in taken and not cards.game.seen[card]]:
        return Advice(f"Tap each card {what}, then press OK.", cards=rest, look=look)
    if mode.facing is None and not mode.pending:
        return Advice(f"No card faces {name}. Press OK and say so.", "ok")
    return Advice(f"That is every card {what}. Press OK.", "ok")


def _asked(table: Table, cards: BirdsCards, player: int, model: int) -> Advice:
    category, name = cards.game.category[model], table.names[player]
    text = f"The device asks {name} for {category_name(cards, category)}."
    if not table.is_shown(player):
        return Advice(text, look=player)
    held = [card for card in cards.hands[player] if cards.game.category[card] == category]
    if held:
        return Advice(f"{text} Tap one to hand it over.", cards=held)
    return Advice(f"{text} {name} has none: press Right.", "right")


def _book(table: Table, cards: BirdsCards, mode: Books) -> Advice:
    category, first = cards.game.category, mode.pending[0]
    holders = [player for player in mode.people if first in cards.hands[player]]
    if len(mode.pending) == 3:
        owner = holders[0] if holders else mode.people[mode.whose]
        name = table.names[owner]
        if owner == mode.people[mode.whose]:
            return Advice(f"Press OK, and the book is {name}'s.", "ok")
        return Advice(f"This is {name}'s book. Press Right until the screen says so.", "right")
    hand = cards.hands[holders[0]] if holders and table.is_shown(holders[0]) else []
    rest = [card for card in hand if category[card] == category[first] and card not in mode.pending]
    text = f"A book is three cards of {category_name(cards, category[first])}."
    if len(rest) + len(mode.pending) >= 3:
        return Advice(f"{text} Tap the next one.", cards=rest)
    return Advice(f"{text} Tap the next one, or press Undo to take this one back.")


def _birds_turn(table: Table, cards: BirdsCards, mode: Books) -> Advice:
    player = cards.deal.turn
    # A book may be laid as soon as it is held (B7), but a hidden hand must not give that away.
    for holder in mode.people:
        book = find_book(cards.game, cards.hands[holder])
        if book and table.is_shown(holder):
            return Advice(f"{table.names[holder]} holds a book. Tap its three cards.", cards=book)
    if isinstance(mode, SeatBooks) and player == cards.game.seat:
        if mode.choice:
            return Advice(
                "It is the device's turn. Press Left until it says Birdtable's turn.", "left"
            )
        return Advice("It is the device's turn. Press OK, and it asks.", "ok")
    whom = "Choose whom to ask, then click" if cards.game.players > 2 else "Click"
    return Advice(f"{table.names[player]}'s turn. {whom} the category to ask for.", look=player)
