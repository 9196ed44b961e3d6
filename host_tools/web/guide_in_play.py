"""The guide's advice on taps whose cards lie on the table. With None, the usual button is due."""

from collections.abc import Callable
from typing import Any

from birdtable import pages
from birdtable.opponent import greediest
from birdtable.pages import Tap
from birdtable.rules.birds import find_book
from birdtable.rules.layout import DOWN, RIGHT
from birdtable.text import _, listed
from host_tools.web.advice import BOX, Advice, sentences, then_press
from host_tools.web.card_positions import BirdsCards, Cards, ShrubberyCards, Slip
from host_tools.web.table import Table
from host_tools.web.words import group_told


def _out_of_step(table: Table) -> Advice:
    return then_press(table, _("The table has no such card. The menu can put that right."), "menu")


def _tree(table: Table, cards: ShrubberyCards, wanted: Tap) -> Advice:
    text = _("The cards are dealt, and the top card of the tree is turned up. Tap it.")
    return Advice(text, cards=cards.pile[-1:])


def _row(table: Table, cards: Cards, wanted: Tap) -> Advice:
    if waiting := cards.untapped():
        text = _("Tap card {place} of the device's row. It stays face down.")
        return Advice(text.format(place=cards.row().index(waiting[0]) + 1), cards=waiting[:1])
    if table.sim.view.actions.right:
        return then_press(table, _("The pile is empty."), "right")
    return _out_of_step(table)


def _play(table: Table, cards: ShrubberyCards, wanted: Tap) -> Advice | None:
    player, slip = wanted.player, table.shuffle.slip
    playing: Any = table.sim.app.table
    name, taken = table.names[player], list(wanted.taken)
    if slip and slip.player == player and (advice := _catch_up(table, cards, slip, taken)):
        return advice
    usual = table.sim.view.actions.usual
    if table.suggesting and table.may_suggest() and (taken or not usual):
        game = playing.game  # after a slip, its shrubbery is not the table's
        play = greediest(game.layout, cards.hands[player], player)
        order = playing.as_shown(play.place, list(play.cards)) if play else []
        if order[: len(taken)] == taken and (rest := order[len(taken) :]):
            text = _("{name} can make a group. Tap {cards}, in that order.")
            if len(rest) == 1:
                text = _("{name} can make a group. Tap {cards}.")
            text = text.format(name=name, cards=listed([game.deck.name(card) for card in rest]))
            return Advice(text, cards=rest[:1], look=player)
        if not taken:
            return then_press(table, _("{name} cannot make a group.").format(name=name), "right")
        if not usual:
            return then_press(table, _("These cards make no group."), "undo")
    if isinstance(table.page, pages.Place):
        return then_press(table, _why(playing.game, table.page), usual)
    if usual:
        return None
    if player == cards.game.seat:
        text = _("Tap the device's cards in its row, or press Undo to let it play them itself.")
        return Advice(text, "undo")
    if playing.entry.ago is not None:
        text = _("Tap the cards that {name} laid, or press Undo if no turn was missed.")
        return Advice(text.format(name=name), "undo")
    if taken:
        text = _("These cards make no group yet. Tap another, or press Undo to take one back.")
        return Advice(text, look=player)
    if slip and slip.player != player:
        text = _("The device has missed {name}'s turn. Play on, or put it right from the menu.")
        return Advice(text.format(name=table.names[slip.player]), look=player)
    text = _("{name}: tap cards that make a group with the shrubbery, or press Right to pass.")
    return Advice(text.format(name=name), look=player)


def _why(game: Any, page: pages.Place) -> str:
    """What makes a group of the line that the device shows."""
    laid = dict(zip(page.map.new, [bird.card for bird in page.birds], strict=True))
    lying = page.map.cards | laid
    for step in (RIGHT, DOWN):
        cell, line = min(laid), []
        while cell - step in lying:
            cell -= step
        while cell in lying:
            line.append(lying[cell])
            cell += step
        if {*laid.values()} <= {*line} and game.layout.is_group(line):
            return group_told(game, line)
    return _("This is no group, but the table has allowed it.")


def _catch_up(table: Table, cards: ShrubberyCards, slip: Slip, taken: list[int]) -> Advice | None:
    """The device asks for the very turn that it missed."""
    page, name = table.page, table.names[slip.player]
    playing: Any = table.sim.app.table
    order = playing.as_shown(slip.place, slip.cards)
    if order[: len(taken)] != taken:
        return then_press(table, _("{name} did not lay that card.").format(name=name), "undo")
    if rest := order[len(taken) :]:
        text = _("{name} laid these without a tap. Tap them now, or put it right from the menu.")
        return Advice(text.format(name=name), cards=rest[:1])
    if isinstance(page, pages.Place):
        shown = zip(page.map.new, page.birds, strict=True)
        if any(cards.layout.cards.get(cell) != bird.card for cell, bird in shown):
            other = "right" if table.sim.view.actions.right else "ok"
            return then_press(table, _("The cards do not lie there."), other)
    elif not (taken or table.sim.view.actions.usual):
        text = _("{name} passed and drew, without telling the device.")
        return then_press(table, text.format(name=name), "right")
    return None


def _count(table: Table, cards: ShrubberyCards, wanted: Tap) -> Advice:
    """A hand, or the cards that face a player."""
    player, layout, actions = wanted.player, cards.layout, table.sim.view.actions
    name, facing = table.names[player], wanted.source == "facing"
    if not cards.dealt:
        text = _("Under All cards, tap the cards in {name}'s hand. Then press OK.")
        if facing:
            text = _("Under All cards, tap the cards that face {name}. Then press OK.")
        typing = _("Left and Right set a score instead.") if actions.right else ""
        return Advice(sentences(text.format(name=name), typing), where=BOX)
    due = cards.hands[player]
    if facing:
        due = [card for card in layout.cards.values() if layout.faces[card] == player]
    if any(card not in due for card in wanted.taken):
        return then_press(
            table, _("A card that was tapped is not {name}'s.").format(name=name), "undo"
        )
    if rest := [card for card in due if card not in wanted.taken and not cards.game.seen[card]]:
        text = (
            _("Tap each card that faces {name}.")
            if facing
            else _("Tap each card of {name}'s hand.")
        )
        return Advice(text.format(name=name), cards=rest, look=None if facing else player)
    return (
        then_press(table, _("No card is left to tap."), "ok") if actions.ok else _out_of_step(table)
    )


def _asked(table: Table, cards: BirdsCards, wanted: Tap) -> Advice:
    player, model = wanted.player, wanted.cards[0]
    name, category = table.names[player], cards.category_name(cards.game.category[model])
    text = _("The device asks {name} for {category}.").format(name=name, category=category)
    if not table.is_shown(player):
        return Advice(text, look=player)
    if held := cards.of_category(player, model):
        return Advice(sentences(text, _("Tap one to hand it over.")), cards=held)
    return then_press(table, sentences(text, _("{name} has none.").format(name=name)), "left")


def _book(table: Table, cards: BirdsCards, wanted: Tap) -> Advice:
    game, taken = cards.game, wanted.taken
    if taken:
        holder = table.holder(taken[0])
        seen = holder is not None and table.is_shown(holder)
        alike = cards.of_category(holder, taken[0]) if holder is not None and seen else []
        rest = [card for card in alike if card not in taken]
        category = cards.category_name(game.category[taken[0]])
        text = _("A book is three cards of {category}.").format(category=category)
        if len(rest) + len(taken) >= 3:
            return Advice(sentences(text, _("Tap the next one.")), cards=rest)
        return then_press(table, text, "undo")
    # A book may be laid as soon as it is held (B7), but a hidden hand must not give that away.
    for holder in filter(table.is_shown, game.order):
        if book := find_book(game, cards.hands[holder]):
            text = _("{name} holds a book. Tap its three cards.")
            return Advice(text.format(name=table.names[holder]), cards=book)
    asker = cards.deal.turn
    if asker == game.seat:
        return then_press(table, _("It is the device's turn."), "right")
    text = _("{name}'s turn. Choose a category to ask for.")
    if game.players > 2:
        text = _("{name}'s turn. Choose whom to ask, then the category.")
    return Advice(text.format(name=table.names[asker]), look=asker)


IN_PLAY: dict[str, Callable[[Table, Any, Tap], Advice | None]] = {
    "tree": _tree,
    "row": _row,
    "play": _play,
    "hand": _count,
    "facing": _count,
    "asked": _asked,
    "book": _book,
}
