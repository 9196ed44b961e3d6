"""Putting things right when the device and the table disagree. Each game adds its own ways."""

from __future__ import annotations

from collections.abc import Callable

from birdtable import widgets
from birdtable.pages import Actions, Order, Orders, Standings
from birdtable.rules import events as ev
from birdtable.shell.mode import (
    RETURN,
    Item,
    Menu,
    Mode,
    Notice,
    Step,
    item,
    offer,
    return_to,
    show,
    showing,
    take,
)
from birdtable.shell.table import Table, ranked
from birdtable.text import _


def put_it_right(table: Table) -> Mode:
    items = table.corrections()
    if not table.game.over:
        if table.entry.cards:
            items.insert(0, item("take_out", _("Take a card out"), lambda: _take_out(table)))
        note = _("For a card that cannot be tapped.")
        items.append(item("by_name", _("Pick a card by name"), lambda: _by_name(table), note))
    items.append(item("correct", _("Correct a score"), lambda: score_sheets(table)))
    if not table.game.over:
        items.append(item("end_game", _("End the game now"), lambda: end_game(table)))
    return Menu(table.app, _("Put it right"), items)


def allowing(table: Table) -> Item:
    def allow() -> Step:
        table.entry.allowed = True
        return RETURN

    title = _("The table is right")
    text = _("Enter it as it lies on the table. It will count, and be marked in the record.")
    note = _("Allows what the device refuses.")
    return item(
        "allow", title, lambda: show(Notice(table.app, title, text, _("Allow it"), allow)), note
    )


def _take_out(table: Table) -> Step:
    def pick(card: int) -> Step:
        table.entry.cards.remove(card)
        return RETURN

    return show(
        widgets.choosing.among(table.app, _("Take out which?"), table.deck, table.entry.cards, pick)
    )


def _by_name(table: Table) -> Step:
    return return_to(
        widgets.choosing.by_name(table.app, table.deck, lambda card: take(table.deck, card))
    )


def end_game(table: Table) -> Step:
    question = table.before_ending()
    if question:
        return show(question)
    text = _("Whoever leads now wins. What has not been scored does not count.")
    if not (table.game.rounds or any(table.game.totals)):
        text = _("Nothing has been scored, so nobody wins.")
    end = ev.event(ev.END_GAME)
    return show(Notice(table.app, _("End the game?"), text, _("End it"), lambda: table.enter(end)))


def undo_question(table: Table) -> Notice:
    if not table.game.log.count:
        return Notice(table.app, _("Undo"), _("There is nothing to take back."))
    return _UndoQuestion(table)


class _UndoQuestion(Notice):
    """Undo is what people press when anything is wrong, so Left and Right offer a lesser cure."""

    def __init__(self, table: Table) -> None:
        ended = ev.kind_of(table.game.log.last()) == ev.END_GAME
        text = _("The game was ended early.") if ended else table.last_entry()
        super().__init__(table.app, _("Take this back?"), text)
        self.table = table
        self.cure = table.lesser_cure()

    def actions(self) -> Actions:
        label = self.cure[0] if self.cure else ""
        return offer("", _("Take it back"), label, label)

    def move(self, by: int) -> Step | None:
        return self.cure[1](by) if self.cure else None

    def ok(self) -> Step:
        orders = self.table.take_back()
        if not orders:
            return RETURN
        return return_to(showing(self.app, Orders(_("Put the cards back"), orders, "")))


def row_orders(table: Table, before: list[list[int]], public: bool) -> list[Order]:
    """How the row must change after Undo. A card is shown only if everybody has seen it."""
    piles, orders = table.game.piles, []
    for place, was in enumerate(before):
        now = piles[place] if place < len(piles) else []
        back = [card for card in now if card not in was]
        if len(now) < len(was):
            orders.append(table.row_order(_("Take the top card off place {places}."), [place]))
        elif back and public:
            text = _("Back to place {place} of my row:").format(place=place + 1)
            orders.append(table.order("row", text, table.game.seat, back))
        elif back:
            text = _("The card that I gave goes back on top of place {places}.")
            orders.append(table.row_order(text, [place]))
    return orders


def score_sheets(table: Table) -> Step:
    def sheet(player: int) -> Step:
        items, name = table.sheet(player), table.names[player]
        if not items:
            return show(Notice(table.app, name, _("Nothing has been scored yet.")))
        return show(Menu(table.app, name, items, len(items) - 1))

    return show(Sheets(table, _("Score sheets"), sheet))


class Sheets(Mode):
    """Choosing a player on the standings. Those who have left come last."""

    def __init__(self, table: Table, title: str, pick: Callable[[int], Step]) -> None:
        super().__init__(table.app)
        gone = [player for player in range(table.game.players) if player not in table.game.order]
        self.scores = ranked(table.scores()) + [table.score(player) for player in gone]
        self.target = table.target()
        self.title = title
        self.pick = pick
        self.chosen = 0

    def page(self) -> Standings:
        return Standings(self.title, self.scores, self.target, self.chosen, ())

    def actions(self) -> Actions:
        return offer(_("Whose score?"), _("Open"), _("Up"), _("Down"))

    def move(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self.scores)

    def ok(self) -> Step:
        return self.pick(self.scores[self.chosen].player.number)
