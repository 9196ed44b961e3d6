"""The app: a stack of modes, the game in hand, and the way from a tap or a press to them."""

import gc
import sys

from birdtable.app.mode import Note
from birdtable.view import BAD, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from birdtable.app.mode import Action, Mode
    from birdtable.storage.decks import StoredDeck
    from birdtable.storage.store import Store
    from birdtable.view import Row

_ON_BOARD = sys.implementation.name != "cpython"
_LOADED = ("birdtable.app.", "birdtable.rules.", "birdtable.seat.")

DEFAULTS: "dict[str, Any]" = {
    "feathers_count": True,
    "strict_touch": False,
    "starter": "total",
    "target": 200,
    "sound": True,
    "gain": 4,
    "large": False,
    "hints": False,
    "map_turn": 0,
}


class App:
    """`reader` is the tap detector, for its state alone; `lot(n)` draws a number below n."""

    def __init__(
        self,
        store: "Store",
        decks: "dict[str, StoredDeck]",
        reader: "Any",
        play: "Callable[[str], None]",
        lot: "Callable[[int], int]",
    ) -> None:
        self.store = store
        self.decks = decks
        self.reader = reader
        self.play = play
        self.lot = lot
        self.game: Any = None  # Birds or Shrubbery, while one is on the table
        self.names: list[str] = []
        self.same_evening = False  # unknown after power-on: the board has no clock
        self.stack: list[Mode] = []
        self.menu_at = -1  # where in the stack the open menu is
        self._core = self._kept = set(sys.modules)
        self._trouble = ""
        self.home()
        self.check_store()

    def setting(self, name: str) -> "Any":
        return self.store.settings.get(name, DEFAULTS.get(name))

    def missing(self, game: str) -> list[int]:
        """The cards that the last deck check did not find."""
        keys = bytes.fromhex(self.setting("missing_" + game) or "")
        cards = [self.decks[game].card(keys[at : at + 4]) for at in range(0, len(keys), 4)]
        return [card for card in cards if card >= 0]

    def remedy(self) -> list[list[int]]:
        """The misprint remedy as the rules take it, if its two cards are in the deck."""
        deck, keys = self.decks.get("birds"), self.setting("remedy") or ()
        pair = [deck.card(bytes.fromhex(key)) for key in keys] if deck else []
        return [pair] if pair and -1 not in pair else []

    def label(self, player: int) -> str:
        """Players are told apart by seat number as well as by color."""
        return f"{player + 1} {self.names[player]}"

    def sound(self, name: str) -> None:
        if self.setting("sound"):
            self.play(name)

    def view(self) -> "list[Row]":
        rows = self.stack[-1].view()
        if self.store.trouble and rows[0][1].endswith(" " * 8):
            rows[0] = (rows[0][0], rows[0][1][:-7] + "unsaved")
        return rows

    def load(self, name: str) -> "Any":
        """Modes are imported when they are entered: all of them would not fit in RAM."""
        name = "birdtable." + name
        if name not in sys.modules:
            if _ON_BOARD:
                gc.collect()  # so that the new code is packed low, and not among garbage
            __import__(name)
        return sys.modules[name]

    def _drop(self, kept: set[str]) -> None:
        if not _ON_BOARD:
            return
        for name in list(sys.modules):
            in_use = name in kept or (self.game and name.startswith("birdtable.rules."))
            if not in_use and name.startswith(_LOADED):
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                delattr(sys.modules[package], module)

    def enter(self, module: str, fresh: bool = False) -> None:
        """Make a module's `start` the only mode. Unless `fresh`, the game's modes stay loaded."""
        self.stack = []
        self.menu_at = -1
        if fresh and not self.store.trouble:
            self.game = None  # it is in the journal
        self._drop(self._core if fresh else self._kept)
        self.stack.append(self.load("app." + module).start(self))
        self._kept = set(sys.modules)

    def home(self) -> None:
        self.enter("menu", True)
        self.menu_at = 0

    def open(self, module: str, function: str = "start") -> None:
        self.push(getattr(self.load("app." + module), function)(self))

    def push(self, mode: "Mode") -> None:
        self._close_note()
        self.stack.append(mode)

    def back(self, depth: int = 0) -> None:
        """Close the top mode, or all that lie above `depth` modes."""
        del self.stack[max(1, depth or len(self.stack) - 1) :]
        if self.menu_at >= len(self.stack):
            self.menu_at = -1
        if len(self.stack) == 1:
            self._drop(self._kept)

    def _close_note(self) -> None:
        if self.stack[-1].passing:
            self.stack.pop()

    def tell(
        self, title: str, text: str, color: int = GOLD, offer: "tuple[str, Action] | None" = None
    ) -> None:
        self.push(Note(self, title, text, color, offer, True))

    def refuse(
        self, title: str, text: str, offer: "tuple[str, Action] | None" = None, quiet: bool = False
    ) -> None:
        if not quiet:
            self.sound("no")
        self.tell(title, text, BAD, offer)

    def offer_rule(self, rule: str) -> "tuple[str, Action] | None":
        return ("the rule", lambda: self.load("app.help").show_rule(self, rule)) if rule else None

    def wins(self) -> dict[str, int]:
        """Games won this evening by name, the latest game included."""
        header = self.store.game or {"players": ()}
        wins = dict(header.get("wins", {}))
        for player, name in enumerate(header["players"]):
            if self.store.winners(self.store.latest) >> player & 1:
                wins[name] = wins.get(name, 0) + 1
        return wins

    def check_store(self) -> None:
        """Say so, once, when the store stops saving."""
        if self.store.trouble != self._trouble:
            self._trouble = self.store.trouble
            if self._trouble:
                self.open("trouble", "not_saving")

    def press(self, button: str) -> None:
        mode = self.stack[-1]
        if button != "menu" or mode.takes_menu:
            mode.press(button)
        elif self.menu_at >= 0:
            self.back(max(1, self.menu_at))
        else:
            self.open("menu", "open_menu")
            self.menu_at = len(self.stack) - 1

    def tap(self, uid: bytes) -> None:
        self._close_note()
        mode = self.stack[-1]
        if mode.sticker(uid):
            return
        deck, card = self.identify(uid)
        if deck is None:
            text = "This sticker is on no card that I know."
            enrol = ("enrol it", lambda: self.load("app.enrol").stray(self, uid))
            self.refuse("Unknown sticker", text, enrol)
        else:
            self.take(deck, card)

    def take(self, deck: "StoredDeck", card: int) -> None:
        mode = self.stack[-1]
        if not mode.takes_cards:
            self.refuse("No card just now", "This screen needs the buttons.")
        elif self.is_hidden(deck, card) and not mode.takes_row:
            mine = "That card is one of mine. Put it back in my row, face down."
            unsure = "That card may be one of mine. Resume the saved game first."
            self.refuse("No peeking", mine if self.game else unsure)
        else:
            mode.tap(deck, card)

    def is_hidden(self, deck: "StoredDeck", card: int) -> bool:
        game, header = self.game, self.store.game
        if (
            self.store.winners(self.store.latest)
            or not header
            or header["deck"] != deck.fingerprint
        ):
            return False
        # Until the game is resumed, any of its cards could be in the device's row.
        return bool(card in game.row if game else "seat" in header["rules"])

    def identify(self, uid: bytes) -> "tuple[StoredDeck | None, int]":
        key = self.store.stickers.key_of(uid)
        for deck in self.decks.values():
            card = deck.card(key)
            if card >= 0:
                return deck, card
        return None, -1
