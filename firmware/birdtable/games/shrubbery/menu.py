"""What Shrubbery adds to the menu, and the map that can be looked at and turned."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import rules, widgets
from birdtable.games import shrubbery
from birdtable.pages import Actions, Map, Place
from birdtable.rules import events as ev
from birdtable.rules.game import COUNTS, TURNS
from birdtable.shell.mode import RETURN, Item, Menu, Mode, Step, item, offer, refuse, show
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable


def likely_cures(table: ShrubberyTable) -> list[Item]:
    """A pass that nobody entered gives the next play to the wrong player."""
    game, entry = table.game, table.entry
    player = game.turn if entry.player is None else entry.player
    waiting = game.phase == TURNS and (entry.cards or entry.passing)

    def give(other: int) -> Step:
        if not waiting:
            return table.enter(ev.event(ev.CLAIM, other))
        entry.player = other
        return RETURN

    def cure(other: int) -> Item:
        label = _("That was {name}'s").format(name=table.names[other])
        return item(("whose", other), label, lambda: give(other), picture=table.players[other])

    if waiting and entry.ago is None and player != game.seat:
        return [cure(other) for other in table.others(player)]
    if table.fresh and not entry.cards and table.may_change_hands():
        return [cure(other) for other in table.others(game.mover)]
    return []


def additions(table: ShrubberyTable) -> list[Item]:
    game, hints, items = table.game, table.app.setting("hints"), []
    if not game.over:
        if game.phase == TURNS:
            if hints and game.turn != game.seat and table.entry.player is None:
                items.append(item("hint", _("Hint"), lambda: show(shrubbery.own_turn.Hint(table))))
            label = _("Turn the map")
            items.append(item("turn_map", label, lambda: show(Turning(table))))
        if game.phase == COUNTS and len(game.unscored()) > 1:
            label = _("Count another player")
            items.append(item("count_who", label, lambda: shrubbery.score_only.count_who(table)))
        if not game.begun:
            label = _("Join or leave")
            items.append(item("seating", label, lambda: join_or_leave(table)))
    if hints and game.rounds and game.report.best[0]:
        label = _("Last round's best play")
        items.append(item("best", label, lambda: shrubbery.own_turn.best_play(table)))
    return items


def join_or_leave(table: ShrubberyTable) -> Step:
    """S19."""
    app, game, items = table.app, table.game, []

    def leave(player: int) -> Step:
        return table.enter(ev.event(ev.LEAVE, player))

    def who_leaves() -> Step:
        players = table.going_left(game.order[0])
        return show(widgets.choosing.Who(app, _("Who leaves?"), players, leave))

    if rules.changes.has_room(game):
        note = _("They begin with the lowest total.")
        items.append(item("join", _("Somebody joins"), lambda: show(_joining(table)), note))
    if len(game.order) > 2:
        note = _("They keep their total, but cannot win.")
        items.append(item("leave", _("Somebody leaves"), who_leaves, note))
    if not items:
        title, text = _("Too few cards"), _("This deck has too few cards to deal.")
        items.append(item("join", _("Somebody joins"), lambda: refuse(app, title, text)))
    return show(Menu(app, _("Join or leave"), items))


def _joining(table: ShrubberyTable) -> Mode:
    def sit(neighbour: int, name: str) -> Step:
        seat = bytes((table.game.order.index(neighbour) + 1,))
        if name in table.names:
            return table.enter(ev.event(ev.JOIN, table.names.index(name), seat))
        return table.enter(ev.event(ev.JOIN, ev.NOBODY, seat + name.encode()))

    def seated(names: list[str]) -> Step:
        title = _("{name} plays after whom?").format(name=names[-1])
        return show(widgets.choosing.Who(table.app, title, players, lambda it: sit(it, names[-1])))

    players = table.going_left(table.game.order[0])
    names = [player.name for player in players]
    return widgets.players.Seating(
        table.app, table.deck, names, len(names) + 1, len(names) + 1, seated
    )


class Looking(Mode):
    """The map by itself. Left and Right go from card to card, so that all of it can be seen."""

    passing = True
    repeats = True

    def __init__(self, table: ShrubberyTable) -> None:
        super().__init__(table.app)
        game = table.game
        self.table = table
        self.layout = game.layout
        self.cells = sorted(self.layout.cards)
        latest = [
            at for at, cell in enumerate(self.cells) if self.layout.cards[cell] in game.played
        ]
        self.at = latest[0] if latest else len(self.cells) // 2

    def page(self) -> Place:
        layout, cell = self.layout, self.cells[self.at]
        card = layout.cards[cell]
        seats, quarters = self.table.game.order, self.app.setting("map_turn")
        shown = Map(layout.cards, layout.faces, seats, quarters, (), [card], cell, ())
        birds = self.table.birds([card])
        return Place(shown, None, birds, None, birds[0].name, "")

    def actions(self) -> Actions:
        return offer(_("The shrubbery"), _("Done"), _("Next card"), _("Next card"))

    def move(self, by: int) -> None:
        self.at = (self.at + by) % len(self.cells)


class Turning(Looking):
    """Turns the map until it lies as the table does."""

    passing = False
    repeats = False

    def actions(self) -> Actions:
        return offer(_("Match the table"), _("Done"), _("Rotate"), _("Rotate"))

    def move(self, by: int) -> None:
        self.app.store.set("map_turn", (self.app.setting("map_turn") - by) % 4)

    def ok(self) -> Step:
        return RETURN
