"""With the device seated: it asks, is asked, draws, and lays its books."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import opponent, widgets
from birdtable.games.birds.books import Books
from birdtable.games.playing import Holding, Playing, refuse_for_row, turn_over
from birdtable.pages import Actions, Number, Order, Tally, Tap
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds, find_book
from birdtable.shell.mode import RETURN, Item, Menu, Mode, Notice, Step, item, refuse, show
from birdtable.storage.decks import StoredDeck
from birdtable.text import _, ngettext

if TYPE_CHECKING:
    from birdtable.games.birds.kind import BirdsEntry, BirdsTable


def mode(table: BirdsTable) -> Playing:
    game = table.game
    if game.owed:
        dealing = not any(ev.kind_of(event) != ev.HOLD for event in game.log.since(0))
        return Holding(table, False, []) if dealing else Drawing(table, True, [])
    if find_book(game, game.held()):
        return Laying(table)
    return Asking(table) if game.asking or table.entry.asking else SeatedBooks(table)


class SeatedBooks(Books):
    """Asks between people are not entered, so they tell the device when its turn comes."""

    def news(self) -> list[Order]:
        table, game = self.table, self.game
        last = game.log.last()
        asker = ev.player_of(last)
        if ev.kind_of(last) != ev.ASK or asker == game.seat:
            return []
        if ev.ask_of(last).card == ev.NOBODY:
            if table.fresh:
                return [table.order("draw", _("I have none. {name} draws a card."), asker)]
            return [table.order("say", _("{name} last asked me in vain."), asker)]
        do, text = "say", _("{name} last got my card {place}.")
        if table.fresh:
            do, text = "row", _("{name}, take my card {place} and ask again.")
        return [table.order(do, text.replace("{place}", str(game.handed + 1)), asker)]

    def actions(self) -> Actions:
        usual, game = super().actions(), self.game
        if self.entry.cards:
            return usual
        if game.turn == game.seat:
            return self.offer(_("My turn"), usual.ok, _("Ask me"), _("My turn"), usual.tap, "right")
        if game.players > 2:
            return self.offer(usual.say, usual.ok, _("Ask me"), _("My turn"), usual.tap)
        say = _("{name}'s turn").format(name=self.people[0].name)
        return self.offer(say, usual.ok, _("Ask me"), "", usual.tap, "left")

    def move(self, by: int) -> Step | None:
        if self.entry.cards:
            return super().move(by)
        if by > 0:
            self.entry.asking = True
            return RETURN
        if len(self.people) == 1:
            return self._asked_by(self.people[0].number)
        numbers = [player.number for player in self.people]
        due = numbers.index(self.game.turn) if self.game.turn in numbers else 0
        return show(
            widgets.choosing.Who(self.app, _("Who asks?"), self.people, self._asked_by, due)
        )

    def _asked_by(self, player: int) -> Step:
        table, game = self.table, self.game

        def choice(model: int) -> Item:
            held = [card for card in game.held() if game.category[card] == game.category[model]]
            event = ev.event(ev.ASK, player, (game.seat, model, (held + [ev.NOBODY])[0]))
            label = f"{game.deck.numbers[model]} {game.deck.text(model)[1]}"
            return item(model, label, lambda: table.enter(event), picture=table.birds([model])[0])

        models = [game.example(category) for category, count in enumerate(game.unlaid) if count]
        models.sort(key=lambda card: game.deck.numbers[card])
        return show(Menu(self.app, _("Ask me for"), [choice(model) for model in models]))


class Asking(Playing):
    game: Birds
    table: BirdsTable
    entry: BirdsEntry
    takes_row = True

    def __init__(self, table: BirdsTable) -> None:
        super().__init__(table)
        self.asked, category = opponent.choose_ask(self.game)
        self.model = self.game.example(category)

    def page(self) -> Number:
        table, deck = self.table, self.game.deck
        title = _("{name}, have you any?").format(name=table.names[self.asked])
        note = _("{category}. If so, lay one in place {place} of my row.")
        note = note.format(category=deck.text(self.model)[1], place=self.game.free_place() + 1)
        return Number(title, str(deck.numbers[self.model]), table.birds([self.model])[0], note)

    def actions(self) -> Actions:
        # No is neither OK nor Right: either may be the second half of a double press.
        tap = Tap("asked", self.table.name, self.asked, (self.model,), ())
        return self.offer(_("Yes: tap it"), left=_("No"), tap=tap)

    def tap(self, deck: StoredDeck, card: int) -> Step:
        refused = refuse_for_row(self.table, card)
        if refused:
            return refused
        if self.game.category[card] != self.game.category[self.model]:
            text = _("That card is of another category.")
            return refuse(self.app, _("Not what I asked for"), text)
        return self._answer(card, "taken")

    def move(self, by: int) -> Step:
        return self._answer(ev.NOBODY, "saved")

    def _answer(self, card: int, sound: str) -> Step:
        event = ev.event(ev.ASK, self.game.seat, (self.asked, self.model, card))
        return self.table.enter(event, sound=sound)

    def undo(self) -> Step | None:
        if not self.entry.asking:
            return super().undo()
        self.entry.asking = False
        return RETURN


class Drawing(Holding):
    game: Birds
    table: BirdsTable

    def actions(self) -> Actions:
        usual = super().actions()
        return self.offer(usual.say, right=_("No pile"), tap=usual.tap)

    def move(self, by: int) -> Step:
        """It asks, since this press may be a slip."""
        left, text = self.game.pile_left(), _("If not, tap a card for me.")
        if left:
            doubt = ngettext(
                "By my count, {count} card is still there.",
                "By my count, {count} cards are still there.",
                left,
            )
            text = doubt.format(count=left) + "\n" + text
        table, empty = self.table, ev.event(ev.PILE_EMPTY)
        title = _("Is the pile empty?")
        return show(Notice(self.app, title, text, _("It is empty"), lambda: table.enter(empty)))


class Laying(Playing):
    game: Birds
    table: BirdsTable

    def wants(self, deck: StoredDeck, card: int) -> bool:
        return False

    def page(self) -> Tally:
        table, seat = self.table, self.game.seat
        places, text = turn_over(table, find_book(self.game, self.game.held()))
        orders = [table.order("row", text, seat)]
        return Tally(_("I have a book!"), table.players[seat], [None] * 3, places, orders)

    def actions(self) -> Actions:
        cards = find_book(self.game, self.game.held())
        named = Tap("named", self.table.name, self.game.seat, cards, ())
        return self.offer(_("Lay them aside"), _("Done"), tap=named, usual="ok")

    def ok(self) -> Step:
        game = self.game
        event = ev.event(ev.BOOK, game.seat, find_book(game, game.held()))
        return self.table.enter(event, sound="group")


def unlaid_book(table: BirdsTable) -> Mode | None:
    game = table.game
    if not find_book(game, game.held()):
        return None

    def end(lay: bool) -> Step:
        while lay and not game.over and find_book(game, game.held()):
            table.enter(ev.event(ev.BOOK, game.seat, find_book(game, game.held())))
        return RETURN if game.over else table.enter(ev.event(ev.END_GAME))

    items = [item("with", _("Count it, and end"), lambda: end(True))]
    items.append(item("without", _("End without it"), lambda: end(False)))
    return Menu(table.app, _("I still hold a book"), items)
