"""Score only: each player taps the cards facing them, then their hand. Or types the score."""

from birdtable.games.shrubbery.news import news, sums
from birdtable.games.table import Playing
from birdtable.pages import Number, Tally, Tap
from birdtable.rules import events as ev
from birdtable.shell.mode import CLOSE, RETURN, Menu, item, show
from birdtable.text import _
from birdtable.tools.number import within_limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions
    from birdtable.rules.shrubbery import Shrubbery
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck


class Counting(Playing):
    """At the stage "hand", the cards that face the player are the entry's `aside`."""

    game: "Shrubbery"
    table: "ShrubberyTable"
    takes_row = True
    repeats = True

    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table)
        self.waiting = [player for player in self.game.order if self.game.scores[player] is None]
        self.player = self.waiting[0] if self.entry.player is None else self.entry.player

    def page(self) -> "Tally | Number":
        table, entry, count = self.table, self.entry, self.game.deck.count_feathers
        player = table.players[self.player]
        if entry.points is not None:
            title = _("{name}'s score").format(name=player.name)
            return Number(title, str(entry.points), player, _("Hold a button to go faster."))
        title, figure = _("Facing {name}"), str(count(entry.cards))
        orders = []
        if entry.stage == "hand":
            facing, in_hand = count(entry.aside), count(entry.cards)
            title, figure = _("{name}'s hand"), str(facing - in_hand)
            orders = sums(table, facing, in_hand)
        elif not entry.cards:
            how = _("When the round is over, tap the cards that face {name}. Or set the score.")
            orders = (news(table) if self.game.begun else []) + [
                table.order("say", how, self.player)
            ]
        return Tally(
            title.format(name=player.name), player, table.birds(entry.cards), figure, orders
        )

    def actions(self) -> "Actions":
        entry, name = self.entry, self.table.name
        if entry.points is not None:
            return self.offer(_("Set the score"), _("Score it"), "-1", "+1")
        if entry.stage == "hand":
            tap = Tap("hand", name, self.player, (), entry.cards)
            if entry.cards or entry.aside:
                return self.offer(_("Tap the hand"), _("Score it"), tap=tap)
            return self.offer(_("Tap the hand"), _("Score it"), "-1", "+1", tap)
        tap = Tap("facing", name, self.player, (), entry.cards)
        if entry.cards:
            return self.offer(_("Tap the next card"), _("Now the hand"), tap=tap)
        return self.offer(_("Tap the cards"), _("None"), "-1", "+1", tap)

    def tap(self, deck: "StoredDeck", card: int) -> None:
        entry = self.entry
        self.game.check_counted(entry.aside + entry.cards + [card])
        self.app.sound("taken")
        entry.points = None
        entry.cards.append(card)

    def token(self, name: str) -> "Step | None":
        for player in self.waiting:
            if self.table.players[player].name == name:
                self.app.sound("taken")
                self.player = self.entry.player = player
                return None
        return super().token(name)

    def move(self, by: int) -> None:
        self.entry.points = within_limits((self.entry.points or 0) + by)

    def ok(self) -> "Step | None":
        table, entry = self.table, self.entry
        if entry.points is not None:
            return table.enter(ev.event(ev.SCORE, self.player, ev.pack(entry.points)))
        if entry.stage != "hand":
            entry.aside, entry.cards, entry.stage = entry.cards, [], "hand"
            return None
        count = ev.event(ev.COUNT, self.player, [len(entry.aside)] + entry.aside + entry.cards)
        if entry.cards:
            return table.enter(count)
        # No run of nervous OKs gets past this.
        items = [item("no", _("No, tap the hand"), lambda: CLOSE)]
        items.append(item("yes", _("Yes, it is empty"), lambda: table.enter(count)))
        return show(Menu(self.app, _("An empty hand?"), items))

    def undo(self) -> "Step | None":
        entry = self.entry
        if entry.points is not None:
            entry.points = None
        elif entry.stage and not entry.cards:
            entry.cards, entry.aside = entry.aside, []
            entry.stage = "facing" * (entry.stage == "hand")
        else:
            return super().undo()
        return RETURN
