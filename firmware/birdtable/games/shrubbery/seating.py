"""Joining and leaving between rounds (S19)."""

from birdtable.rules import events as ev
from birdtable.rules.seating import has_room
from birdtable.shell.mode import Menu, item, refuse, show
from birdtable.text import _
from birdtable.tools.seats import Seating
from birdtable.tools.who import Who

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Player
    from birdtable.shell.mode import Mode, Step


def join_or_leave(table: "ShrubberyTable") -> "Mode":
    app, game, items = table.app, table.game, []

    def leave(player: int) -> "Step":
        return table.enter(ev.event(ev.LEAVE, player))

    if has_room(game):
        note = _("They begin with the lowest total.")
        items.append(item("join", _("Somebody joins"), lambda: show(_Joining(table)), note))
    if len(game.order) > 2:
        who = Who(app, _("Who leaves?"), _at_table(table), leave)
        note = _("They keep their total, but cannot win.")
        items.append(item("leave", _("Somebody leaves"), lambda: show(who), note))
    if not items:
        title, text = _("Too few cards"), _("This deck has too few cards to deal.")
        items.append(item("join", _("Somebody joins"), lambda: refuse(app, title, text)))
    return Menu(app, _("Join or leave"), items)


def _at_table(table: "ShrubberyTable") -> "list[Player]":
    return [table.players[player] for player in table.game.order]


class _Joining(Seating):
    def __init__(self, table: "ShrubberyTable") -> None:
        names = [player.name for player in _at_table(table)]
        super().__init__(table.app, names, len(names) + 1, len(names) + 1)
        self.table = table

    def done(self) -> "Step":
        table, name = self.table, self.names[-1]

        def sit(neighbour: int) -> "Step":
            seat = bytes((table.game.order.index(neighbour) + 1,))
            if name in table.names:
                return table.enter(ev.event(ev.JOIN, table.names.index(name), seat))
            return table.enter(ev.event(ev.JOIN, ev.NOBODY, seat + name.encode()))

        title = _("{name} plays after whom?").format(name=name)
        return show(Who(self.app, title, _at_table(table), sit))
