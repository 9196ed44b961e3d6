"""Putting things right when the device and the table disagree. Each game adds its own ways."""

from birdtable.rules import events as ev
from birdtable.shell.mode import RETURN, Menu, Notice, Step, item, return_to, show, take
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.table import Table
    from birdtable.shell.mode import Item, Mode


def put_it_right(table: "Table") -> "Mode":
    items = table.kind.corrections(table)
    if not table.game.over:
        if table.entry.cards:
            items.insert(0, item("take_out", _("Take a card out"), lambda: _take_out(table)))
        note = _("For a card that cannot be tapped.")
        items.append(item("by_name", _("Pick a card by name"), lambda: _by_name(table), note))
    items.append(item("correct", _("Correct a score"), lambda: sheets(table)))
    if not table.game.over:
        items.append(item("end_game", _("End the game now"), lambda: _end_game(table)))
    return Menu(table.app, _("Put it right"), items)


def allowing(table: "Table") -> "Item":
    def allow() -> Step:
        table.entry.allowed = True
        return RETURN

    title = _("The table is right")
    text = _("Enter it as it lies on the table. It will count, and be marked in the record.")
    note = _("Allows what the device refuses.")
    return item(
        "allow", title, lambda: show(Notice(table.app, title, text, _("Allow it"), allow)), note
    )


def sheets(table: "Table") -> Step:
    from birdtable.games.sheets import score_sheets

    return score_sheets(table)


def _take_out(table: "Table") -> Step:
    from birdtable.tools.pick import among

    def pick(card: int) -> Step:
        table.entry.cards.remove(card)
        table.entry.chosen = 0
        return RETURN

    return show(among(table.app, _("Take out which?"), table.deck, table.entry.cards, pick))


def _by_name(table: "Table") -> Step:
    from birdtable.tools.pick import by_name

    return return_to(by_name(table.app, table.deck, lambda card: take(table.deck, card)))


def _end_game(table: "Table") -> Step:
    question = table.kind.before_ending(table)
    if question:
        return show(question)
    text = _("Whoever leads now wins. What has not been scored does not count.")
    if not (table.game.rounds or any(table.game.totals)):
        text = _("Nothing has been scored, so nobody wins.")
    end = ev.event(ev.END_GAME)
    return show(Notice(table.app, _("End the game?"), text, _("End it"), lambda: table.enter(end)))
