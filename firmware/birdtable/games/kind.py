"""What a kind of game tells the rest of the device about itself."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.games.table import Table
    from birdtable.pages import Card, Order, Verdict
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Mode, Step
    from birdtable.storage.decks import StoredDeck

    Rules = dict[str, Any]


class Kind:
    """Its methods import what they need, so that asking one thing loads little."""

    name = ""
    most_together = 0  # cards in one group or book, if there is a limit
    first_by_chance = False  # or else the youngest is first

    def title(self) -> str:
        raise NotImplementedError

    def most_players(self, cards: int) -> int:
        raise NotImplementedError

    def ways(self) -> "list[tuple[str, str, Rules]]":
        """The ways to play it: a label, a line about each, and the rules that it sets."""
        return [(self.title(), "", {})]

    def can_sit(self, rules: "Rules") -> bool:
        """Whether the device can be one of the players."""
        return False

    def house_rules(self, app: "App", deck: "StoredDeck") -> "Rules":
        """Those that the settings give to a new game."""
        return {}

    def settings(self, app: "App") -> "list[Item]":
        return []

    def how_to_deal(self, names: "Sequence[str]", first: int, cards: int) -> str:
        raise NotImplementedError

    def how_to_play(self, rules: "Rules") -> str:
        raise NotImplementedError

    def table(self, app: "App", header: "dict[str, Any]") -> "Table":
        """The game that this header begins, with no event yet."""
        raise NotImplementedError

    def ending(self, table: "Table") -> str:
        """A line for the winner's page."""
        return ""

    def menu(self, table: "Table") -> "list[Item]":
        return []

    def corrections(self, table: "Table") -> "list[Item]":
        """Its own part of "Put it right"."""
        return []

    def sheet(self, table: "Table", player: int) -> "list[Item]":
        """What a player's total is made of. Choosing an item corrects it."""
        return []

    def before_ending(self, table: "Table") -> "Mode | None":
        """A question to ask before the game is ended early."""
        return None

    def last_entry(self, table: "Table") -> str:
        """What Undo would take back."""
        raise NotImplementedError

    def lesser_cure(self, table: "Table") -> "tuple[str, Callable[[int], Step]] | None":
        """What may be wanted in place of Undo: its label, and what Left (-1) or Right does."""
        return None

    def take_back(self, table: "Table") -> "list[Order]":
        """Undo, and say how to put the real cards back."""
        table.undo()
        return []

    def card(self, deck: "StoredDeck", card: int, rules: "Rules", note: str) -> "Card":
        raise NotImplementedError

    def verdict(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> "Verdict":
        raise NotImplementedError

    def why(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> tuple[str, list[str]]:
        """One sentence about these cards, and the numbers of the rules behind it."""
        raise NotImplementedError

    def agree(self, deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
        """Whether these cards are a group or a book, or could be part of one."""
        raise NotImplementedError

    def rules_now(self, app: "App", deck: "StoredDeck") -> "Rules":
        """Those of the unfinished game, resumed or not; or else a new game's."""
        header = app.unfinished(self.name)
        if header and header["deck"] == deck.fingerprint:
            return dict(header["rules"])
        return self.house_rules(app, deck)
