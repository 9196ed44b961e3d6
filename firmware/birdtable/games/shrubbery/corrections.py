"""Shrubbery's ways of getting back in step with the table."""

from birdtable.games.corrections import allowing
from birdtable.games.table import Entry
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import COUNTS, HANDS, TURNS
from birdtable.shell.mode import RETURN, Menu, Notice, item, replace, show
from birdtable.text import _
from birdtable.tools.who import Who

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.shell.mode import Item, Step


def corrections(table: "ShrubberyTable") -> "list[Item]":
    game = table.game
    entry, items = table.entry, []
    if game.over:
        return []
    turns = game.phase == TURNS and not game.owed()
    own = turns and game.turn == game.seat and entry.player is None
    if own:
        note = _("For when my cards were laid in another way.")
        items.append(
            item("take_over", _("Enter my turn yourself"), lambda: _take_over(table), note)
        )
    elif turns or (game.phase == HANDS and not game.owed()):
        if (turns or entry.ago) and len(entry.cards) > 1:
            items.append(item("reverse", _("The other way round"), lambda: _reverse(table)))
        items.append(allowing(table))
    if game.phase in (TURNS, HANDS) and not game.owed():
        items.append(item("missed", _("A turn nobody tapped"), lambda: _missed(table)))
    if game.phase == TURNS:
        items.append(item("whose_turn", _("Change whose turn it is"), lambda: _whose_turn(table)))
    if not (game.phase == COUNTS and game.score_only):
        note = _("For when the map is beyond mending.")
        items.append(item("score_only", _("Score only"), lambda: _score_only(table), note))
    if game.phase == TURNS:
        items.append(item("end_round", _("End the round now"), lambda: _end_round(table)))
    return items


def _take_over(table: "ShrubberyTable") -> "Step":
    table.entry = Entry()
    table.entry.player = table.game.seat
    return RETURN


def _reverse(table: "ShrubberyTable") -> "Step":
    table.entry.cards.reverse()
    return RETURN


def _who(table: "ShrubberyTable", title: str, pick: "Callable[[int], Step]", likely: int) -> "Who":
    order = table.game.order
    at = order.index(likely)
    return Who(table.app, title, [table.players[each] for each in order[at:] + order[:at]], pick)


def _whose_turn(table: "ShrubberyTable") -> "Step":
    def pick(player: int) -> "Step":
        entry = table.entry.interrupted or table.entry
        own = table.game.seat in (player, entry.player)
        return table.enter(ev.event(ev.TURN, player), Entry(() if own else entry.cards))

    return replace(_who(table, _("Whose turn is it?"), pick, table.game.after(table.game.turn)))


def _missed(table: "ShrubberyTable") -> "Step":
    from birdtable.games.shrubbery.late import likely_missed, what_happened

    def pick(player: int) -> "Step":
        return what_happened(table, player, lambda: _score_only(table))

    return replace(_who(table, _("The first missed turn was"), pick, likely_missed(table)))


def _score_only(table: "ShrubberyTable") -> "Step":
    def choice(rest: int, label: str) -> "Item":
        return item(rest, label, lambda: table.enter(ev.event(ev.SCORE_ONLY, ev.NOBODY, (rest,))))

    items = [choice(0, _("For this round"))]
    if table.game.seat == ev.NOBODY:  # the device cannot play its own hand without the map
        items.append(choice(1, _("For the whole match")))
    return show(Menu(table.app, _("Count cards at the end"), items))


def _end_round(table: "ShrubberyTable") -> "Step":
    text, end = _("The hands are tapped and scored as usual."), ev.event(ev.END_ROUND)
    return show(Notice(table.app, _("End the round?"), text, _("End it"), lambda: table.enter(end)))
