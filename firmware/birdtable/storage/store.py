"""Everything that the device keeps: settings, stickers, players, and a game of each kind.

Each change is one journal record. A snapshot sums up the pages before the one in nvm, so that
starting reads one snapshot and one page. What is seldom needed is imported where it is used,
and may be dropped from sys.modules afterwards.
"""

from birdtable.storage import FAILED, Remembered, packed, page
from birdtable.storage.journal import Journal
from birdtable.storage.stickers import Stickers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.storage import seldom
    from birdtable.storage.games import SavedGame
    from birdtable.storage.ports import Nvm
    from birdtable.storage.slots import Slots


class Store:
    """While `trouble` is set, changes are kept in RAM alone and the flash is left as it is."""

    def __init__(self, nvm: "Nvm", slots: "Slots") -> None:
        self.journal = Journal(nvm, slots)
        self.settings: dict[str, Any] = {}
        self.stickers = Stickers()
        self.players: list[Remembered] = []  # latest first
        self.games: dict[str, dict[str, Any]] = {}  # the header of the latest game of each kind
        self.latest = ""  # the kind last written to
        self.trouble = ""
        self.lost: list[str] = []  # of "game", "players", "settings" and "stickers"
        self.cut_short = False
        # The rest is for storage's own modules.
        self.places: dict[str, dict[str, Any]] = {}  # where each game is; see ledger.place
        self.unsaved: dict[str, SavedGame] = {}  # games that have gone on in RAM alone
        self.tag = 0  # the last that a game was given
        self.slot = 1  # of the snapshot in use
        self._looked = -1  # the page on which the games' ages were last looked at

    if TYPE_CHECKING:
        stick = seldom.stick
        forget_stickers = seldom.forget_stickers
        remember = seldom.remember
        forget = seldom.forget
        rename = seldom.rename
        begin = seldom.begin
        recover = seldom.recover
        history_is_full = seldom.history_is_full
        accept_damage = seldom.accept_damage
        self_test = seldom.self_test

    def __getattr__(self, name: str) -> "Any":
        import birdtable.storage.seldom

        method = getattr(birdtable.storage.seldom, name)
        return lambda *arguments: method(self, *arguments)

    @property
    def game(self) -> "dict[str, Any] | None":
        """The header of the game last written to."""
        return self.games.get(self.latest)

    def set(self, name: str, value: "Any") -> None:
        self.save(page.SETTINGS, packed({name: value}))

    def add(self, kind: str, event: bytes, winners: "Sequence[int]", memo: bytes = b"") -> None:
        if winners or memo:
            self.step(kind, page.EVENT, winners, bytes((len(memo),)) + memo + event)
        else:
            place = self.places[kind]
            self.save(page.MOVE + place["tag"], bytes((place["step"],)) + event, kind)

    def undo(self, kind: str, winners: "Sequence[int]") -> None:
        self.step(kind, page.UNDO, winners, b"")

    def winners(self, kind: str) -> int:
        """A bit for each player."""
        won: int = self.places[kind]["won"] if kind in self.places else 0
        return won

    def saved(self, kind: str) -> "SavedGame":
        from birdtable.storage.games import read_game

        return read_game(self, kind)

    def game_is_full(self, kind: str) -> bool:
        """The ring must have room to copy the open games forward."""
        room = ((self.journal.slots.ring or 80) - 3) // 2 * 3900
        sizes = [place["size"] for place in self.places.values()]
        return bool(sum(sizes) > room or self.places[kind]["size"] > room * 3 // 4)

    def guarded(self, write: "Callable[[Any], None]", what: "Any") -> None:
        try:
            if not self.trouble:
                write(what)
        except OSError:
            self.trouble = FAILED

    def write(self, kind: int, payload: bytes) -> None:
        if len(payload) > 1023:
            raise ValueError("too much to save at once")
        if not self.trouble and not self.journal.append(kind, payload):
            from birdtable.storage.handover import hand_over

            self.guarded(hand_over, self)
            if not self.trouble and not self.journal.append(kind, payload):
                self.trouble = FAILED

    def save(self, kind: int, payload: bytes, game: str = "") -> None:
        self.write(kind, payload)
        if self.trouble and game:
            if game not in self.unsaved:
                self.unsaved[game] = self.saved(game)
            self.unsaved[game].take(kind, payload)
        self.apply(kind, payload)
        sequence = self.journal.sequence
        if self._looked != sequence and not self.trouble:
            self._looked = sequence
            old = sequence - (self.journal.slots.ring - 1) // 2
            if any(place["pages"][0] <= old for place in self.places.values()):
                from birdtable.storage.carrying import carry_old_games

                carry_old_games(self)

    def apply(self, kind: int, payload: bytes) -> None:
        if kind >= page.MOVE:
            self.moved(kind - page.MOVE, payload[0] + 1, 0, payload)
        elif kind == page.STEP:
            self.moved(payload[0], payload[1] + 1, payload[3] << 8 | payload[4], payload)
        elif kind == page.STICKER:
            self.stickers.put(payload)
        else:
            from birdtable.storage.ledger import apply

            apply(self, kind, payload)

    def moved(self, tag: int, step: int, won: int, payload: bytes) -> None:
        for kind, place in self.places.items():
            if place["tag"] == tag:
                self.latest = kind
                place["step"], place["won"], place["doubt"] = step & 255, won, False
                place["size"] += len(payload) + page.OVERHEAD
                if place["pages"][-1] != self.journal.sequence:
                    place["pages"].append(self.journal.sequence)

    def step(self, kind: str, what: int, winners: "Sequence[int]", rest: bytes) -> None:
        place, won = self.places[kind], sum([1 << player for player in winners])
        head = bytes((place["tag"], place["step"], what, won >> 8, won & 255))
        self.save(page.STEP, head + rest, kind)
