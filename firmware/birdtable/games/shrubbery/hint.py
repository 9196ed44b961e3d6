"""A hint: first only whether the hand has a play, then the best one."""

from birdtable.games.shrubbery.places import as_shown
from birdtable.pages import Note, Tally, Tap
from birdtable.shell.mode import RETURN, Mode, offer
from birdtable.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Actions
    from birdtable.rules.plays import Play
    from birdtable.shell.mode import Step
    from birdtable.storage.decks import StoredDeck

_MOST_STEPS = 3000  # more than any hand of a playable deck needs; the smallest plays come first


class Hint(Mode):
    def __init__(self, table: "ShrubberyTable") -> None:
        super().__init__(table.app)
        self.table = table
        self.game = table.game
        self.cards: list[int] = []
        self.asked = False
        self.best: Play | None = None

    def _search(self) -> "Iterator[None]":
        from birdtable.rules.plays import best_so_far

        search = best_so_far(self.game.layout, self.cards, self.game.turn)
        for _step, self.best in zip(range(_MOST_STEPS), search):
            yield

    def page(self) -> "Tally | Note":
        table, player = self.table, self.game.turn
        count, held = len(self.cards), self.game.hands[player]
        if not self.asked:
            orders = [table.order("say", _("Nobody sees which cards you tap."))]
            return Tally(
                _("Hint"), table.players[player], [None] * count, f"{count}/{held}", orders
            )
        if self.work:
            return Note(_("Hint"), _("Thinking..."), "")
        text = _("There is a play!") if self.best else _("These cards have no play.")
        if count < held:
            left_out = ngettext(
                "{count} card of your hand was left out. Tap it to include it.",
                "{count} cards of your hand were left out. Tap them to include them.",
                held - count,
            )
            text += "\n" + left_out.format(count=held - count)
        return Note(_("Hint"), text, "good" if self.best else "")

    def actions(self) -> "Actions":
        if self.work:
            return offer(_("One moment"))
        if self.asked:
            return offer("", _("Show it")) if self.best else offer("", _("Go on"))
        tap = Tap("hand", self.table.name, self.game.turn, (), self.cards)
        return offer(_("Tap your hand"), _("Any play?") if self.cards else "", tap=tap)

    def wants(self, deck: "StoredDeck", card: int) -> bool:
        return deck is self.table.deck

    def tap(self, deck: "StoredDeck", card: int) -> None:
        self.table.check_hand(self.game.turn, self.cards + [card], False)
        self.app.sound("taken")
        self.cards.append(card)
        self.asked, self.best, self.work = False, None, None

    def ok(self) -> "Step | None":
        if not self.asked:
            self.asked, self.work = True, self._search()
            return None
        if self.best:
            entry = self.table.entry
            entry.cards = as_shown(self.table, self.best.place, self.best.cards)
            entry.chosen, entry.near, entry.stage = self.best.place, None, ""
        return RETURN

    def undo(self) -> "Step | None":
        if self.asked or not self.cards:
            return RETURN
        self.cards.pop()
        return None
