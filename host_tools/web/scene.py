"""What the page is told about the cards. A card that nobody may see is never named in it."""

from collections.abc import Collection
from itertools import compress, count
from typing import cast

from birdtable import pages
from birdtable.rules import events as ev
from birdtable.rules.game import FIRST_CARD
from birdtable.rules.layout import position
from birdtable.screen.theme import PLAYERS
from birdtable.text import _
from host_tools.art.files import rgb
from host_tools.web.advice import Advice
from host_tools.web.card_positions import BirdsCards, Cards, ShrubberyCards
from host_tools.web.table import Table
from host_tools.web.view import BirdsScene, Cell, FaceUp, Pile, Scene, Seat, ShrubberyScene, Sticker
from host_tools.web.words import ask_told

# Quarter turns clockwise from the near edge, by number of players. Play goes to the left.
_SIDES = {2: (0, 2), 3: (0, 1, 3), 4: (0, 1, 2, 3)}
_HEARD = 3


def box(table: Table) -> tuple[str, list[int]]:
    """Under All cards: which deck is wanted, and its cards that have been tapped."""
    wanted, cards = table.wanted, table.cards
    deck, tapped = wanted.deck or table.game, _tapped(table)
    if table.laid_out:
        return table.laid_out[0], []
    if table.counting and cards:
        tapped += [*(table.entry.facing or ()), *compress(count(), cards.game.seen)]
    if isinstance(table.page, pages.Seats):
        birds = [it.bird for it in table.page.players if it.bird and not table.page.levels]
        deck = birds[-1].deck if birds else ""
        tapped = [bird.card for bird in birds if bird.deck == deck]
    return deck, tapped


def loose_stickers(table: Table, advice: Advice) -> list[Sticker]:
    spare: Sticker = {"label": _("A spare sticker"), "act": {"do": "spare"}, "due": advice.spare}
    tokens = [_token(name, advice) for name in table.people]
    return [spare, *tokens]


def scene(table: Table, advice: Advice) -> ShrubberyScene | BirdsScene | None:
    cards = table.cards
    if isinstance(cards, BirdsCards):
        return _asking(table, cards, advice)
    return _shrubbery(table, cards, advice) if isinstance(cards, ShrubberyCards) else None


def _of_either_game(table: Table, cards: Cards, advice: Advice) -> Scene:
    return {
        "game": table.game,
        "pile": len(cards.pile),
        "order": list(cards.game.order),
        "seats": [_seat(table, cards, advice, player) for player in range(cards.game.players)],
    }


def _tapped(table: Table) -> list[int]:
    """Of the device's own cards, none is told."""
    wanted, cards = table.wanted, table.cards
    hidden = cards.hands[cards.game.seat] if cards and wanted.player == cards.game.seat else ()
    return [card for card in wanted.taken if card not in hidden]


def _token(name: str, advice: Advice) -> Sticker:
    label = _("{name}'s token").format(name=name)
    return {"label": label, "act": {"do": "token", "name": name}, "due": advice.token == name}


def _card(table: Table, advice: Advice, card: int) -> FaceUp:
    tapped = table.wanted.deck == table.game and card in table.wanted.taken
    if table.counting and table.cards and table.wanted.deck:
        tapped = tapped or card in (table.entry.facing or ()) or bool(table.cards.game.seen[card])
    return {"card": card, "tapped": tapped, "due": card in advice.cards}


def _orders(table: Table) -> list[pages.Order]:
    return list(getattr(table.page, "orders", ()))


def _seat(table: Table, cards: Cards, advice: Advice, player: int) -> Seat:
    game, hand, name = cards.game, cards.hands[player], table.names[player]
    playing = table.sim.app.table
    bird = playing.players[player].bird if playing else table.sim.app.favorite(name)
    seat: Seat = {
        "name": name,
        "color": "#" + bytes(rgb(PLAYERS[player])).hex(),
        "bird": (bird.deck, bird.card) if bird else None,
        "total": playing.score(player).total if playing else game.totals[player],
        "count": len(hand),
        "acts": player == table.actor,
        "won": player in game.winners,
        "look": advice.look == player,
    }
    if name in table.people:
        seat["token"] = _token(name, advice)
    if isinstance(cards, BirdsCards):
        tapped = [list(book[1:]) for book in cards.game.books if book[0] == player]
        seat["books"] = tapped + cards.unread[player]
        hand = sorted(hand, key=lambda card: game.deck.numbers[_model(cards, card)])
    elif isinstance(cards, ShrubberyCards):
        side = _SIDES[len(game.order)][game.order.index(player)] if player in game.order else 0
        seat["side"] = (side - table.sim.app.setting("map_turn")) % 4
    if player == game.seat:
        lit = [place for order in _orders(table) if order.row for place in order.row.lit]

        def pile(held: list[int], named: bool) -> Pile:
            due = any(card in held for card in advice.cards[:1])
            return {"count": len(held), "due": due, "named": named}

        seat["row"] = [pile(held, place in lit) for place, held in enumerate(game.piles)]
        seat["untapped"] = pile(cards.untapped(), False)
    elif table.is_shown(player):
        seat["hand"] = [_card(table, advice, card) for card in hand]
    return seat


def _model(cards: BirdsCards, card: int) -> int:
    return cards.game.example(cards.game.category[card])


def _shrubbery(table: Table, cards: ShrubberyCards, advice: Advice) -> ShrubberyScene:
    game, layout, page = cards.game, cards.layout, table.page
    slipped = table.shuffle.slip.cards if table.shuffle.slip else []

    def laid(card: int, cell: int | None, owner: int) -> Cell:
        x, y = (0, 0) if cell is None else position(cell)
        for _quarter in range(table.sim.app.setting("map_turn")):
            x, y = y, -x
        facing = None if owner == ev.NOBODY else owner
        return cast("Cell", {**_card(table, advice, card), "x": x, "y": y, "owner": facing})

    proposed: list[Cell] = []
    turning: Collection[int] = ()
    # Only once the screen shows the place: until then the device's own cards are its secret.
    if isinstance(page, pages.Place) and page.map.new and page.player:
        turning = page.map.framed
        proposed = [
            {**laid(bird.card, cell, page.player.number), "proposed": True}
            for bird, cell in zip(page.birds, page.map.new, strict=True)
            if bird.card not in slipped
        ]
    elif game.phase == FIRST_CARD and not game.over:
        proposed = [{**laid(card, None, ev.NOBODY), "first": True} for card in cards.pile[-1:]]
    to_turn = [bird.card for it in _orders(table) if "turn" in it.do for bird in it.birds]
    lying: list[Cell] = [
        {
            **laid(card, cell, layout.faces[card]),
            "turns": card in turning,
            "last": card in game.played or card in to_turn,
            "slipped": card in slipped,
        }
        for cell, card in layout.cards.items()
    ]
    return {
        **_of_either_game(table, cards, advice),
        "round": cards.round,
        "cells": proposed + lying,
        "suggest": table.may_suggest(),
        "slip": table.may_slip(),
    }


def _asking(table: Table, cards: BirdsCards, advice: Advice) -> BirdsScene:
    game, asker = cards.game, cards.deal.turn
    hand = cards.hands[asker] if table.is_shown(asker) else []
    return {
        **_of_either_game(table, cards, advice),
        "heard": [ask_told(cards, table.names, heard) for heard in cards.heard[-_HEARD:]],
        "asker": asker if table.may_ask() else None,
        "categories": [
            {
                "category": category,
                "number": game.deck.numbers[game.example(category)],
                "name": game.deck.text(game.example(category))[1],
                "held": sum(game.category[card] == category for card in hand),
            }
            for category in ([] if game.over else cards.open_categories())
        ],
    }
