"""Turns what the reader hears into taps: one placing is one tap, however long the card rests."""

from birdtable.drivers.iso14443 import CARD, CROWD, EMPTY, GARBLED, RESTING, Scanner
from birdtable.drivers.mfrc522 import MFRC522, TICKS

NOTHING, TAP, SEVERAL, FOREIGN, UNREADABLE = range(5)

WOBBLE_MS = 300  # A card that drops out for no longer than this never counts again.
# A card that stays away for this long, and for this many polls, always does.
AWAY_MS, AWAY_POLLS = 500, 20

_GONE_MS = 400  # Of silence, before the pad is clear.
_STEP_MS = 45  # The longest usual gap between polls. No silent poll stands for more time.
_REFRESH_MS = 2000  # A deaf reader looks like an empty pad, so it is reset this often.


class Taps:
    """`busy` asks the main loop to poll again before it draws. `present` is the UID of the card
    that was counted and has not left; `answers` and `misses` count the checks on it."""

    def __init__(self, reader: MFRC522) -> None:
        self._reader = reader
        self._scanner = Scanner(reader)
        self.uid = b""
        self.present: bytes | None = None
        self.busy = False
        self.answers = self.misses = 0
        self._placing = NOTHING  # What is on the pad. All but UNREADABLE have been reported.
        self._crowds = 0  # Reads in a row that met a collision.
        self._silences = self._silent_ms = 0  # In a row.
        self._polled = self._news_at = -1
        self._hurried = False

    @property
    def fault(self) -> int:
        """0, or NO_ANSWER, ALL_ONES or BAD_LINK of mfrc522.py. It clears itself."""
        return self._reader.fault

    @property
    def version(self) -> int:
        return self._reader.version

    def set_gain(self, code: int) -> None:
        self._reader.set_gain(code)

    def poll(self, now: int) -> int:
        """Take one step. `now` is supervisor.ticks_ms()."""
        if now == self._polled:
            return NOTHING
        late = (now - self._polled) & TICKS > _STEP_MS
        self._polled = now
        reader, scanner = self._reader, self._scanner
        news = scanner.step(now)
        event = NOTHING
        if news:
            event = self._empty(now) if news == EMPTY else self._heard(news)
            self._news_at = now
        # After a long gap, see the new request answered: a second such gap could outlast a tap.
        self._hurried = late and news == EMPTY and not self._hurried
        working = (scanner.reading or reader.starting) and scanner.attempts < 4
        self.busy = self._hurried or (working and not reader.fault)
        return event

    def _empty(self, now: int) -> int:
        self._silent_ms += min((now - self._news_at) & TICKS, _STEP_MS)
        self._silences += 1
        self._crowds = 0
        if self._silent_ms >= _REFRESH_MS:
            self._silent_ms = self._silences = 0
            self._reader.restart()
        placing = self._placing
        if not placing:
            return NOTHING
        if self._silences == 3:  # Believe the silence only from a reader that is freshly reset.
            self._reader.restart()
        if self._silent_ms < _GONE_MS:
            return NOTHING
        self._placing = NOTHING
        self.present = None
        return UNREADABLE if placing == UNREADABLE else NOTHING

    def _heard(self, news: int) -> int:
        scanner, placing = self._scanner, self._placing
        if self.present and (news != CARD or scanner.uid == self.present):
            # Silences are misses only once the card proves to have been there all along.
            self.misses += self._silences + (news == GARBLED)
            self.answers += news == RESTING or news == CARD
        self._silences = self._silent_ms = 0
        if news == GARBLED:
            self._placing = placing or UNREADABLE
        if news in (GARBLED, RESTING) or placing == SEVERAL:
            return NOTHING
        if news == CROWD:
            self._crowds += 1
            if self._crowds < 2:  # Static can pass for one collision.
                self._placing = placing or UNREADABLE
                return NOTHING
            self._placing = SEVERAL
            self.present = None
            return SEVERAL
        self._crowds = 0
        uid = scanner.uid
        if scanner.sak & 0x20 or (len(uid) == 4 and uid[0] == 0x08):  # A smart card; a random UID.
            self._placing = FOREIGN
            self.present = None
            return NOTHING if placing == FOREIGN else FOREIGN
        if uid == self.present:
            return NOTHING
        self._placing = TAP
        self.uid = self.present = uid
        self.answers = self.misses = 0
        return TAP
