"""The games. Each is a folder, whose kind.py describes it to everything else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from birdtable import widgets
from birdtable.loader import load, on_demand
from birdtable.pages import Card, Verdict
from birdtable.rules import events as ev
from birdtable.rules.game import Game
from birdtable.shell.app import App, bird
from birdtable.shell.mode import Item, Step, item, refuse, show
from birdtable.shell.table import Table
from birdtable.storage.decks import StoredDeck
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.games import corrections as corrections
    from birdtable.games import playing as playing
    from birdtable.storage.ports import Header

    Rules = dict[str, Any]
else:
    __getattr__ = on_demand(__name__)

GAMES = ["shrubbery", "birds"]


def kind_of(game: str) -> Kind:
    kind: Kind = load("birdtable.games." + game + ".kind").KIND
    return kind


class Kind:
    """What a game tells the rest of the device about itself."""

    name = ""
    most_together = 0  # cards that the referee judges at once, if there is a limit
    by_number = True  # cards go together by their corner number, or else by several details
    first_by_chance = False  # or else the youngest is first

    def title(self) -> str:
        raise NotImplementedError

    def most_players(self, cards: int) -> int:
        raise NotImplementedError

    def how_to_deal(self, names: Sequence[str], first: int, cards: int) -> str:
        raise NotImplementedError

    def new_game(self, deck: StoredDeck, header: Header) -> Game:
        """The game that this header begins, with no event yet."""
        raise NotImplementedError

    def table(self, app: App, header: Header) -> Table:
        raise NotImplementedError

    def ways(self) -> list[tuple[str, str, Rules]]:
        """The ways to play it: a label, a line about each, and the rules that it sets."""
        return [(self.title(), "", {})]

    def can_sit(self, rules: Rules) -> bool:
        """Whether the device can be one of the players."""
        return False

    def house_rules(self, app: App, deck: StoredDeck, names: Sequence[str] = ()) -> Rules:
        """Those that the settings give to a new game of these players."""
        return {}

    def deal_choices(self, app: App, names: Sequence[str]) -> list[Item]:
        """What the deal screen shows and changes. A player's level has their name as its key."""
        return []

    def settings(self, app: App) -> list[Item]:
        return []

    def card(self, deck: StoredDeck, card: int, rules: Rules, note: str) -> Card:
        return Card(bird(deck, card), None, "", (), deck.text(card)[-1], note)

    def verdict(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> Verdict | None:
        """None in a game that has no groups."""
        return None

    def why(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> tuple[str, list[str]]:
        """One sentence about these cards, and the numbers of the rules behind it."""
        return "", []

    def agree(self, deck: StoredDeck, cards: Sequence[int], rules: Rules) -> bool:
        """Whether these cards are a group or a book, or could be part of one."""
        return False

    def rules_now(self, app: App, deck: StoredDeck) -> Rules:
        """The rules of the unfinished game, resumed or not; or else a new game's."""
        header = app.unfinished(self.name)
        if header and header["deck"] == deck.fingerprint:
            return (
                app.table.game.in_force if app.table and app.table.deck is deck else header["rules"]
            )
        return self.house_rules(app, deck)


def hides(app: App, deck: StoredDeck, card: int) -> bool:
    """Whether a card lies in the device's row, in a game that is on the table or put aside."""
    header = app.unfinished(deck.game)
    if not header or "seat" not in header["rules"] or header["deck"] != deck.fingerprint:
        return False
    if app.table and app.table.deck is deck:
        return card in app.table.game.row
    # Following this one card through the events is far quicker than resuming the game.
    saved, held = app.store.saved(deck.game), False
    for index, event in enumerate(saved.log.since(0)):
        if ev.kind_of(event) == ev.ASK and ev.ask_of(event).card == card:
            held = ev.player_of(event) == header["rules"]["seat"]
        elif index in saved.memos or card in list(ev.cards_of(event)):
            held = ev.kind_of(event) == ev.HOLD
    return held


def which_deck(app: App, pick: Callable[[StoredDeck], Step]) -> Step:
    def choice(game: str) -> Item:
        return item(game, kind_of(game).title(), lambda: pick(app.decks[game]), picture=game)

    items = [choice(game) for game in GAMES if game in app.decks]
    if not items:
        return refuse(app, _("No deck"), _("Run birdtable install on a computer."))
    return show(widgets.choosing.GameMenu(app, _("Which deck?"), items))
