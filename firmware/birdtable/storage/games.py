"""From a game's journal records back to its events."""

from birdtable.rules.events import Log
from birdtable.storage import page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.storage.store import Store

_FINAL = 3  # format 1: the winners, then the last event


def tag_of(kind: int, payload: bytes) -> int:
    """Which game a record belongs to, or -1. Every game of format 1 has tag 0."""
    if kind >= page.MOVE:
        return kind - page.MOVE
    if kind in (page.STEP, page.START, page.COPY, page.PART, page.COPIED):
        return payload[0]
    return 0 if page.GAME <= kind <= page.RECOVER else -1


class SavedGame:
    """Give it each record that has the game's tag, and each DAMAGE, in order."""

    def __init__(self) -> None:
        self.log = Log()
        self.memos: dict[int, bytes] = {}  # by the index of their event
        self.damaged = False  # if so, `log` stops at the damage: what follows could be misread
        self.doubt = False  # there is damage after its last record
        self.step = 0  # that the next record should have
        self.won = 0
        self._copy: SavedGame | None = None

    def take(self, kind: int, payload: bytes) -> None:
        if kind >= page.MOVE:
            self.damaged |= payload[0] != self.step
            self.step, self.doubt = payload[0] + 1 & 255, False
            if not self.damaged:
                self.won = 0
                self.log.append(payload[1:])
        elif kind == page.STEP:
            self.damaged |= payload[1] != self.step
            self.step, self.doubt = payload[1] + 1 & 255, False
            what, rest = payload[2], payload[5:]
            if what == page.EVENT:
                self._do(what, payload[3:5], rest[1 + rest[0] :], rest[1 : 1 + rest[0]])
            else:
                self._do(what, payload[3:5], rest)
        elif kind == page.DAMAGE:
            self.doubt = True
        elif kind >= page.COPY:
            from birdtable.storage.carrying import take_copy

            self._copy = take_copy(self, self._copy, kind, payload)
        elif page.EVENT <= kind <= page.RECOVER:
            # Format 1 does not number its records, and after damage they may be a later game's.
            self.damaged = self.damaged or (self.doubt and not self.won)
            if kind == page.RECOVER or not self.doubt:
                self.doubt = False
                if kind == page.EVENT:
                    self._do(kind, b"\0\0", payload)
                else:
                    self._do(page.EVENT if kind == _FINAL else kind, payload[:2], payload[2:])

    def _do(self, what: int, won: bytes, data: bytes, memo: bytes = b"") -> None:
        log = self.log
        keep = max(0, log.count - 1)
        if what == page.RECOVER:
            keep = data[0] << 8 | data[1]
            self.damaged = log.count < keep
        if self.damaged:
            return
        self.won = won[0] << 8 | won[1]
        if what == page.EVENT:
            if memo:
                self.memos[log.count] = memo
            log.append(data)
            return
        while log.count > keep:
            log.pop()
            self.memos.pop(log.count, None)


def read_game(store: "Store", kind: str) -> SavedGame:
    saved, place = SavedGame(), store.places[kind]
    if kind in store.unsaved:
        kept = store.unsaved[kind]
        for event in kept.log.since(0):
            saved.log.append(event)
        saved.memos, saved.damaged = dict(kept.memos), kept.damaged
        return saved
    tag, at, journal = place["tag"], place["at"], store.journal
    move = page.MOVE + tag
    for sequence in place["pages"] if at else ():
        for record, payload in journal.records(sequence, at):
            if record == move or not record or tag_of(record, payload) == tag:
                saved.take(record, payload)
        at = page.HEADER
        if saved.doubt and not (tag or saved.step or saved.won):
            saved.damaged = True
    behind = (saved.step, saved.won) != (place["step"], place["won"])
    saved.damaged = saved.damaged or behind or (place["doubt"] and not place["won"])
    saved.step = place["step"]
    return saved
