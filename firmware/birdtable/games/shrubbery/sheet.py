"""A player's rounds, and correcting one."""

from birdtable.rules import events as ev
from birdtable.shell.mode import item, show
from birdtable.text import _
from birdtable.tools.number import Typing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.shell.mode import Item, Step


def sheet(table: "ShrubberyTable", player: int) -> "list[Item]":
    def line(number: int) -> "Item":
        label = _("Round {number}").format(number=number + 1)
        points = str(table.game.rounds[number][player])
        return item(number, label, lambda: correcting(table, number, player), note, points)

    note = _("OK corrects this score.")
    return [line(number) for number in range(len(table.game.rounds))]


def correcting(table: "ShrubberyTable", number: int, player: int) -> "Step":
    def done(points: int) -> "Step":
        event = ev.event(ev.CORRECT, player, ev.pack(points) + ev.pack(number))
        return table.enter(event, table.entry)

    who = table.players[player]
    title = _("{name}, round {number}").format(name=who.name, number=number + 1)
    return show(Typing(table.app, title, who, table.game.rounds[number][player], done))
