"""What Shrubbery adds to the menu."""

from birdtable.pages import Orders
from birdtable.rules.shrubbery import COUNTS, TURNS
from birdtable.shell.mode import RETURN, item, show, showing
from birdtable.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.shell.mode import Item, Step


def menu(table: "ShrubberyTable") -> "list[Item]":
    game = table.game
    hints, items = table.app.setting("hints"), []
    if not game.over:
        if game.phase == TURNS:
            if hints and game.turn != game.seat and table.entry.player is None:
                items.append(item("hint", _("Hint"), lambda: _hint(table)))
            items.append(item("turn_map", _("Turn the map"), lambda: _turn_map(table)))
        if game.phase == COUNTS and len(game.unscored()) > 1:
            items.append(item("count_who", _("Count another player"), lambda: _count_who(table)))
        if not game.begun:
            items.append(item("seating", _("Join or leave"), lambda: _seating(table)))
    if hints and game.rounds and game.report.best[0]:
        items.append(item("best", _("Last round's best play"), lambda: _best_play(table)))
    return items


def _hint(table: "ShrubberyTable") -> "Step":
    from birdtable.games.shrubbery.hint import Hint

    return show(Hint(table))


def _turn_map(table: "ShrubberyTable") -> "Step":
    from birdtable.games.shrubbery.looking import Turning

    return show(Turning(table))


def _seating(table: "ShrubberyTable") -> "Step":
    from birdtable.games.shrubbery.seating import join_or_leave

    return show(join_or_leave(table))


def _count_who(table: "ShrubberyTable") -> "Step":
    from birdtable.tools.who import Who

    def pick(player: int) -> "Step":
        table.entry.player = player
        table.entry.stage = table.entry.stage or "facing"
        return RETURN

    game = table.game
    waiting = [table.players[player] for player in game.unscored()]
    tapped = table.entry.cards or table.entry.facing or table.entry.typed or table.entry.typed_hand
    title = _("Whose count is this?") if tapped else _("Count whom?")
    return show(Who(table.app, title, waiting, pick))


def _best_play(table: "ShrubberyTable") -> "Step":
    game = table.game
    won, player, cards = game.report.best
    text = ngettext("{name} won {count} feather with:", "{name} won {count} feathers with:", won)
    order = table.order("say", text.replace("{count}", str(won)), player, cards)
    return show(showing(table.app, Orders(_("Last round's best play"), [order])))
