"""Everything that the device keeps: settings, stickers and games.

Each change is one journal record. A snapshot sums up the pages before the one in nvm, so
that starting reads one snapshot and one page, however long the history is.
"""

import json

from birdtable.storage import page
from birdtable.storage.journal import Journal
from birdtable.storage.slots import RING
from birdtable.storage.stickers import Stickers, entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from birdtable.storage.ports import Nvm
    from birdtable.storage.slots import Slots

# Why the store is not saving.
READ_ONLY = "read_only"
NO_FILE = "no_file"
NEWER = "newer"
DAMAGED = "damaged"
FAILED = "failed"

_MOST_PAGES = 24  # for one game, so that it can never push its own start out of the ring


class Store:
    """While `trouble` is set, changes are kept in RAM alone and the flash is left as it is."""

    def __init__(self, nvm: "Nvm", slots: "Slots | None", writable: bool = True) -> None:
        self.journal = Journal(nvm, slots)
        self._slots = slots
        self._slot = 1  # of the snapshot in use
        self._unstarted = False
        self.settings: dict[str, Any] = {}
        self.stickers = Stickers()
        self.game: dict[str, Any] | None = None  # the header of the latest game
        self.winners = 0  # of that game, a bit for each player
        self._game_at = (0, 0)
        self.trouble = ""
        self._open()
        self.cut_short = self.journal.reader.torn
        if self.trouble != NEWER and not (slots and writable):
            self.trouble = READ_ONLY if slots else NO_FILE
        if self._unstarted and not self.trouble:
            self._guarded(self.journal.start_page)

    def set(self, name: str, value: "Any") -> None:
        self._save(page.SETTINGS, _json({name: value}))

    def stick(self, uid: bytes, key: bytes) -> None:
        self._save(page.STICKER, entry(uid, key))

    def begin(self, header: "dict[str, Any]") -> None:
        self._save(page.GAME, _json(header))
        if self.trouble:
            self._game_at = (self.journal.sequence + 1, 0)  # nothing of it is in the journal

    def add(self, event: bytes, winners: "Sequence[int]") -> None:
        if winners:
            self._save(page.FINAL, _bits(winners) + event)
        else:
            self._save(page.EVENT, event)

    def undo(self, winners: "Sequence[int]") -> None:
        self._save(page.UNDO, _bits(winners))

    def recover(self, events: int, winners: "Sequence[int]") -> None:
        self._save(page.RECOVER, _bits(winners) + events.to_bytes(2, "big"))

    def wins(self) -> dict[str, int]:
        """Games won this evening by name, the latest game included."""
        wins = dict(self.game.get("wins", {})) if self.game else {}
        for player, name in enumerate(self.game["players"] if self.game else ()):
            if self.winners >> player & 1:
                wins[name] = wins.get(name, 0) + 1
        return wins

    def game_records(self) -> "Iterator[tuple[int, bytes]]":
        return self.journal.read(*self._game_at)

    def game_is_full(self) -> bool:
        return self.journal.sequence - self._game_at[0] >= _MOST_PAGES

    def history_is_full(self) -> bool:
        """True from a long match ahead of the moment when the ring starts to drop pages."""
        return self.journal.sequence + 4 >= RING

    def accept_damage(self) -> None:
        """Save again. The damaged page stays in the ring like any other."""
        self.trouble = ""
        self._guarded(self._hand_over)

    def self_test(self) -> bool:
        """Write to nvm and to the drive without changing anything that is kept."""
        self._save(page.SETTINGS, b"{}")
        if not self.trouble:
            self._guarded(self.journal.file_page)
        return not self.trouble

    def _guarded(self, write: "Any") -> None:
        try:
            write()
        except OSError:
            self.trouble = FAILED

    def _save(self, kind: int, payload: bytes) -> None:
        if not self.trouble and not self.journal.append(kind, payload):
            self._guarded(self._hand_over)
            if not self.trouble and not self.journal.append(kind, payload):
                self.trouble = FAILED
        self._apply(kind, payload)

    def _apply(self, kind: int, payload: bytes) -> None:
        if kind == page.EVENT:
            self.winners = 0
        elif kind == page.STICKER:
            self.stickers.put(payload)
        elif kind == page.SETTINGS:
            self.settings.update(json.loads(payload))
        elif kind == page.GAME:
            self.game = json.loads(payload)
            self.winners = 0
            self._game_at = (self.journal.sequence, self.journal.reader.start)
        elif kind == page.DAMAGE:
            self.trouble = DAMAGED
        else:
            self.winners = payload[0] << 8 | payload[1]

    def _hand_over(self) -> None:
        """Each step is verified before the next, and nvm is erased last."""
        journal = self.journal
        journal.file_page()
        state = {
            "settings": self.settings,
            "game": self.game,
            "at": self._game_at,
            "winners": self.winners,
            "torn": journal.reader.torn,
        }
        assert self._slots
        slot = 1 - self._slot
        self._slots.write_snapshot(slot, journal.sequence + 1, _json(state), self.stickers.table)
        self._slot = slot
        journal.sequence += 1
        journal.start_page()

    def _open(self) -> None:
        journal = self.journal
        version, in_nvm = journal.header()
        slots = self._slots
        heads = [slots.snapshot_header(slot) + (slot,) for slot in (0, 1)] if slots else []
        if max([version] + [head[0] for head in heads]) > page.VERSION:
            self.trouble = NEWER
            return
        for head in sorted(heads, reverse=True):
            if head[0] and self._load(head[2]):
                journal.sequence = head[1]
                break
        # If the newest snapshot is unreadable, the pages that it summed up make it again.
        while journal.sequence != in_nvm:
            data = journal.filed(journal.sequence)
            if data is not None:
                self._replay(data)
                journal.sequence += 1
            elif journal.sequence < in_nvm:
                self.trouble = DAMAGED
                journal.sequence = max(journal.sequence + 1, in_nvm - RING)
            else:
                break
        if 0 <= in_nvm < journal.sequence - 1:
            self.trouble = DAMAGED  # this nvm and this store file do not belong together
        torn = journal.reader.torn
        if 0 <= in_nvm < journal.sequence or not (self._replay(journal.live()) or version):
            # A page already filed, a half-done erase, or what other firmware left.
            journal.reader.torn = torn
            self._unstarted = True

    def _load(self, slot: int) -> bool:
        snapshot = self._slots.read_snapshot(slot) if self._slots else None
        if snapshot:
            state = json.loads(snapshot[0])
            self.settings, self.game = state["settings"], state["game"]
            self._game_at, self.winners = tuple(state["at"]), state["winners"]
            self.journal.reader.torn = state["torn"]
            self.stickers = Stickers(snapshot[1])
            self._slot = slot
        return bool(snapshot)

    def _replay(self, data: bytearray) -> bool:
        found = False
        for kind, payload in self.journal.reader.records(data, self.journal.sequence):
            self._apply(kind, payload)
            found = True
        return found


def _json(value: "Any") -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _bits(players: "Sequence[int]") -> bytes:
    return sum([1 << player for player in players]).to_bytes(2, "big")
