"""From a game's journal records back to its events."""

from birdtable.rules.events import Log
from birdtable.storage import page


class SavedGame:
    """Give it each record after the game's header, in order."""

    def __init__(self) -> None:
        self.log = Log()
        self.damaged = False  # if so, `log` stops at the damage: what follows could be misread

    def take(self, kind: int, payload: bytes) -> None:
        if kind == page.DAMAGE:
            self.damaged = True
        elif kind == page.RECOVER:
            count = payload[2] << 8 | payload[3]
            self.damaged = self.log.count < count
            while self.log.count > count:
                self.log.pop()
        elif self.damaged:
            return
        elif kind in (page.EVENT, page.FINAL):
            self.log.append(payload[2:] if kind == page.FINAL else payload)
        elif kind == page.UNDO and self.log.count:
            self.log.pop()
