"""What the page is told about the cards. A card that nobody may see is never named in it."""

from typing import Any

from birdtable.app.seat_books import Laying
from birdtable.app.seat_turn import SeatTurn
from birdtable.app.turn import Turn
from birdtable.rules import events as ev
from birdtable.rules.asking import find_book
from birdtable.rules.layout import position
from birdtable.rules.shrubbery import COUNTS, FIRST_CARD
from birdtable.screen.colors import COLORS
from birdtable.view import MAP, PLAYER
from host_tools.web.advice import Advice, category_name
from host_tools.web.table import Table
from host_tools.web.whereabouts import BirdsCards, Cards, ShrubberyCards

Json = dict[str, Any]

# Quarter turns clockwise from the near edge, by number of players. Play goes to the left.
_SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}
_HEARD = 3


def scene(table: Table, advice: Advice) -> Json | None:
    cards = table.cards
    if cards is None:
        return None
    found = {
        "game": cards.game.deck.game,
        "pile": len(cards.pile),
        "seats": [_seat(table, cards, advice, player) for player in range(cards.game.players)],
    }
    if isinstance(cards, BirdsCards):
        return found | _asking(table, cards)
    return found | _shrubbery(table, cards, advice)


def _card(table: Table, advice: Advice, card: int) -> Json:
    mode = table.mode
    tapped = not isinstance(mode, SeatTurn) and card in getattr(mode, "pending", ())
    return {"card": card, "tapped": tapped, "due": card in advice.cards}


def _seat(table: Table, cards: Cards, advice: Advice, player: int) -> Json:
    game, hand = cards.game, cards.hands[player]
    seat: Json = {
        "name": table.names[player],
        "color": f"#{COLORS[PLAYER + player]:06x}",
        "total": game.totals[player],
        "count": len(hand),
        "acts": player == table.actor,
        "won": player in game.winners,
        "look": advice.look == player,
    }
    if isinstance(cards, BirdsCards):
        seat["books"] = [list(book[1:]) for book in cards.game.books if book[0] == player]
        hand = sorted(hand, key=lambda card: game.deck.numbers[_model(cards, card)])
    elif isinstance(cards, ShrubberyCards):
        seat["facing"] = cards.layout.facing(player)
        seat["side"] = (_SIDES[game.players][player] - table.sim.app.setting("map_turn")) % 4
    if player == game.seat:
        named = _named(table, cards)
        seat["row"] = [
            None if card == ev.NOBODY else {"due": card in advice.cards[:1], "named": card in named}
            for card in cards.row()
        ]
    elif table.is_shown(player):
        seat["hand"] = [_card(table, advice, card) for card in hand]
    return seat


def _model(cards: BirdsCards, card: int) -> int:
    return cards.game.example(cards.game.category[card])


def _named(table: Table, cards: Cards) -> list[int]:
    """The device's cards whose places its screen has called out."""
    mode = table.mode
    if isinstance(mode, Laying) and isinstance(cards, BirdsCards):
        return find_book(cards.game, cards.game.held())
    return mode.pending if isinstance(mode, SeatTurn) and mode.stage else []


def _shrubbery(table: Table, cards: ShrubberyCards, advice: Advice) -> Json:
    app, game, layout, mode = table.sim.app, cards.game, cards.layout, table.mode

    def laid(card: int, cell: int | None, owner: int, **more: bool) -> Json:
        x, y = (0, 0) if cell is None else position(cell)
        for _ in range(app.setting("map_turn")):
            x, y = y, -x
        place = {"x": x, "y": y, "owner": None if owner == ev.NOBODY else owner}
        return _card(table, advice, card) | place | more

    proposed, turning = [], []
    turn = isinstance(mode, Turn)
    # Only once the screen shows the place: until then the device's own cards are its secret.
    on_map = mode is app.stack[-1] and any(style & MAP for style, _ in table.sim.rows)
    if isinstance(mode, Turn) and mode.places and on_map:
        place = mode.places[mode.at]
        order = mode.order(place)
        turning = layout.turned(order, place, mode.allowed)
        cells = zip(order, layout.cells(place, len(order)), strict=True)
        proposed = [laid(card, cell, mode.player, proposed=True) for card, cell in cells]
    elif game.phase == FIRST_CARD and not game.winners:
        first = getattr(app.stack[0], "pending", []) if table.on else []
        proposed = [laid(card, None, ev.NOBODY, first=True) for card in first or cards.pile[-1:]]
    return {
        "round": len(game.rounds) + (game.layout is layout),
        "dealt": bool(layout.cards) or game.phase != COUNTS,
        "cells": proposed
        + [
            laid(card, cell, layout.faces[card], turns=card in turning, last=card in game.played)
            for cell, card in layout.cards.items()
        ],
        # Nobody lifts a card out of the shrubbery in play, except to narrow a choice of places.
        "lift": mode is not None
        and mode.takes_cards
        and (bool(turning) or game.phase == COUNTS or mode is not app.stack[0]),
        "suggest": turn and not isinstance(mode, SeatTurn) and table.actor != game.seat,
    }


def _asking(table: Table, cards: BirdsCards) -> Json:
    game, names, asker = cards.game, table.names, cards.deal.turn
    heard = []
    for who, whom, category, met, pile in cards.heard[-_HEARD:]:
        answer = "and got one" if met else "in vain, and drew a card" if pile else "in vain"
        asked = category_name(cards, category)
        heard.append(f"{names[who]} asked {names[whom]} for {asked} {answer}.")
    hand = cards.hands[asker] if table.is_shown(asker) else []
    return {
        "heard": heard,
        "asker": asker if table.may_ask() else None,
        "categories": [
            {
                "category": category,
                "number": game.deck.numbers[game.example(category)],
                "name": game.deck.text(game.example(category))[1],
                "held": sum(game.category[card] == category for card in hand),
            }
            for category in ([] if game.winners else cards.open_categories())
        ],
    }
