"""A player's rounds, and correcting one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable.games.sheets import Sheets
from birdtable.rules import events as ev
from birdtable.shell.mode import RETURN, Item, Notice, Step, item, return_to, show
from birdtable.text import _
from birdtable.tools.number import Typing

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable


def sheet(table: ShrubberyTable, player: int) -> list[Item]:
    game, note = table.game, _("OK corrects this score.")

    def line(number: int) -> Item:
        label = _("Round {number}").format(number=number + 1)
        points = str(game.rounds[number][player])
        return item(number, label, lambda: correcting(table, number, player), note, points)

    def opening() -> Step:
        who = table.players[player]
        title = _("{name}, on joining").format(name=who.name)
        return show(
            Typing(table.app, title, who, game.opening[player], lambda it: _open(table, player, it))
        )

    lines = [line(number) for number in range(len(game.rounds))]
    joined = game.joined_in(player)
    if joined is not None:
        lines.insert(
            joined, item("opening", _("On joining"), opening, note, str(game.opening[player]))
        )
    return lines


def change_a_score(table: ShrubberyTable, by: int) -> Step:
    """Of the round that has just been scored. Left begins with the last player."""
    last = len(table.game.rounds) - 1
    title = _("After round {number}").format(number=last + 1)
    sheets = Sheets(table, title, lambda player: correcting(table, last, player))
    sheets.chosen = 0 if by > 0 else len(table.game.order) - 1
    return show(sheets)


def _open(table: ShrubberyTable, player: int, points: int) -> Step:
    return table.enter(ev.event(ev.OPENING, player, ev.pack(points)), table.entry)


def correcting(table: ShrubberyTable, number: int, player: int) -> Step:
    game, who = table.game, table.players[player]

    def done(points: int) -> Step:
        joiners = [each for each in range(game.players) if game.joined_in(each) is not None]
        before = {each: game.fair_opening(each) for each in joiners}
        table.enter(ev.event(ev.CORRECT, player, ev.pack(points) + ev.pack(number)), table.entry)
        return _move_openings(table, before)

    title = _("{name}, round {number}").format(name=who.name, number=number + 1)
    return show(Typing(table.app, title, who, game.rounds[number][player], done))


def _move_openings(table: ShrubberyTable, before: dict[int, int]) -> Step:
    """Whoever joined began with the lowest total (S19), which a correction may have moved."""
    game = table.game
    for player in sorted(before):
        by = game.fair_opening(player) - before[player]
        if by:
            break
    else:
        return RETURN
    old = game.opening[player]

    def move() -> Step:
        _open(table, player, old + by)
        del before[player]
        return _move_openings(table, before)

    text = _("{name} joined with the lowest total. That now gives {new}, not {old}.")
    text = text.format(name=table.names[player], new=old + by, old=old)
    return return_to(Notice(table.app, _("Move the start?"), text, _("Move it"), move))
