"""Reading a page that is torn, damaged or of format 1.

A write that was cut short is skipped in silence. A record with one bad byte is mended. Any
other loss is given as a DAMAGE record, and reading goes on after it.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator
from typing import TYPE_CHECKING

from birdtable.storage import page
from birdtable.storage.page import AFTER_TEAR, DAMAGE, HEADER, MARKS, SIZE, TEAR

if TYPE_CHECKING:
    from birdtable.storage.store import Journal

_PIECE = 256  # flash is programmed this much at a time
_MOST_TEARS = 8  # in a row


def version_of(data: bytearray, sequence: int) -> int:
    """0 if the header is not that page's. One bad byte is forgiven."""
    for version in range(1, page.VERSION + 1):
        header = page.header(page.MAGIC, sequence, version)
        if sum([data[at] != header[at] for at in range(HEADER)]) <= 1:
            return version
    return 0


def next_whole(data: bytearray, sequence: int, at: int, used: int) -> int:
    """Where the first whole record from `at` on starts, or 0."""
    view, blank = memoryview(data), b"\xff" * 16
    while at < used:
        if data[at] == 0xFF and data[at : at + 16] == blank:
            at += 16
        elif page.whole(view, sequence, at):
            return at
        else:
            at += 1
    return 0


def soundness(data: bytearray, sequence: int) -> int:
    """How many bytes lie in whole records, and 1 more for a header."""
    if page.read_header(page.MAGIC, data)[1] not in (-1, sequence):
        return 0
    view, used = memoryview(data), page.used(data, SIZE)
    at, total = next_whole(data, sequence, HEADER, used), min(1, version_of(data, sequence))
    while at:
        end = page.whole(view, sequence, at)
        at, total = next_whole(data, sequence, end, used), total + end - at
    return total


def best_copy(journal: Journal, sequence: int) -> bytearray:
    """A filed page, from the ring or from beside a snapshot."""
    file = journal.file
    places = [file.page_at(sequence)]
    for at in map(file.spare_at, (0, 1)):
        if page.read_header(page.MAGIC, file.read(at, HEADER))[1] == sequence:
            places.append(at)
    scores = [0]
    if len(places) > 1:
        # The marks count too: a copy that has lost only those would look cut off.
        mark = page.mark(sequence)
        scores = [
            soundness(journal.load(at), sequence) + (journal.page[MARKS] == mark) for at in places
        ]
    return journal.load(places[scores.index(max(scores))])


class Salvage:
    """Of the page that the journal has just loaded."""

    def __init__(self, journal: Journal, sequence: int, live: bool) -> None:
        self._journal, self._sequence, self._live = journal, sequence, live
        data = self._data = journal.page if self._live else best_copy(journal, sequence)
        self._view = memoryview(data)
        self._mark = page.mark(sequence)
        self._mended = 0  # the last record that lacked no more than a cut might have left undone
        self._headed = version_of(data, sequence)
        marks = data[MARKS] == self._mark and data[MARKS + 1] in (self._mark, 0xFF)
        self._version = self._headed or (2 if marks else 1)
        self._used = page.used(data, MARKS if self._version > 1 else SIZE)
        # Format 1 tells of a tear at a page's end in the next page's first record.
        self._torn_end = None if self._live or self._version > 1 else self._next_page_tells()

    def records(self, at: int) -> Iterator[tuple[int, bytes]]:
        data, journal = self._data, self._journal
        if page.read_header(page.MAGIC, data)[1] not in (-1, self._sequence):
            yield DAMAGE, b""
            return
        while at < self._used:
            end = self._sound(at)
            if end:
                if not self._discarded(at, end):
                    journal.start = at
                    yield data[at] >> 3, bytes(self._view[at + 2 : end - 3])
                elif end < self._used:
                    end = self._next_whole(end)
            else:
                end = self._following(at)
                if not end:
                    break
                if self._lost_between(at, end):
                    yield DAMAGE, b""
            at = end
        lost = self._lost_after(at)
        if self._live and not journal.end:
            torn = at < self._used and not lost
            usable = self._headed > 1 and not (lost or (torn and self._blank(at)))
            journal.version, journal.torn = self._version, at if torn else 0
            journal.end = self._spans(at, self._used)[-1] if usable else SIZE
        if lost:
            yield DAMAGE, b""

    def _whole(self, at: int) -> int:
        return page.whole(self._view, self._sequence, at)

    def _blank(self, at: int) -> bool:
        return self._data[at : at + 2] == b"\xff\xff"

    def _next_whole(self, at: int) -> int:
        return next_whole(self._data, self._sequence, at, self._used)

    def _spans(self, at: int, stop: int) -> list[int]:
        """Where records would start, by the sizes that they claim, up to one past `stop`."""
        starts = [at]
        while at < stop:
            at += page.span(self._data, min(at, SIZE - 2))
            starts.append(at)
        return starts

    def _tear_start(self, at: int) -> int:
        """What the TEAR record at `at` says, or 0 if it is none."""
        data = self._data
        return data[at + 2] << 8 | data[at + 3] if at and data[at] >> 3 == TEAR else 0

    def _sound(self, at: int) -> int:
        """Where the record at `at` ends, mended if need be. 0 if there is none."""
        end = self._whole(at)
        if end or 0 < self._tear_start(self._next_whole(at)) <= at:
            return end
        ways = _mendings(self._data, self._sequence, at)
        one_bit = [way for way in ways if not way[1] & way[1] - 1]
        if len(one_bit or ways) != 1:
            return 0
        index, bits = (one_bit or ways)[0]
        self._data[index] ^= bits
        end = self._whole(at)
        # So many bytes might be wrong that a torn record can seem mended by chance.
        if end and (one_bit or self._was_confirmed(at, end)):
            if not self._data[index] & bits:
                self._mended = at
            return end
        self._data[index] ^= bits
        return 0

    def _was_confirmed(self, at: int, end: int) -> bool:
        if end >= self._used:
            filed = self._version > 1 and not self._live
            return filed or self._torn_end is False or self._marked_past(at)
        after = self._next_whole(end)
        if self._tear_start(after):
            return self._tear_start(after) == end
        if self._data[end] & AFTER_TEAR:
            return False
        if after and after != end and not self._data[after] & AFTER_TEAR:
            return False
        return after == end or self._like_tears(end, after or self._used)

    def _following(self, at: int) -> int:
        """Where the first record after the bad one at `at` starts, or 0."""
        after = self._next_whole(at)
        for start in self._spans(at, after or self._used)[1:-1][:_MOST_TEARS]:
            if self._sound(start):
                return start
        return after

    def _discarded(self, at: int, end: int) -> bool:
        """Whether the record was torn when the next was written, and has settled since."""
        if end >= self._used:
            return bool(self._torn_end)
        if not self._data[end] & AFTER_TEAR:
            return False
        after = end if self._sound(end) else self._following(end)
        if self._tear_start(after):
            return self._tear_start(after) <= at
        if not after or not self._data[after] & AFTER_TEAR:
            return False
        if page.used(self._data, after) > end:
            # The next is torn too. Its word counts if its first byte looks fully programmed.
            return self._data[end] >> 3 <= page.STICKER and self._mended == at
        size, claimed = end - at - page.OVERHEAD, after - at - page.OVERHEAD
        return claimed < 1024 and claimed & size == size

    def _like_tears(self, at: int, stop: int) -> bool:
        data = self._data
        for start in self._spans(at, stop)[:-1]:
            if self._blank(start):
                break
            record_type = data[start] >> 3
            if not record_type or (start > at and not data[start] & AFTER_TEAR):
                return False
            # Once a second piece is begun the first is done, and few types are that long.
            end = min(stop, start + page.span(data, min(start, SIZE - 2)))
            long = (page.GAME, page.SETTINGS) if self._version == 1 else range(page.SETTINGS, 31)
            if page.used(data, end) - start > _PIECE and record_type not in long:
                return False
        return True

    def _lost_between(self, at: int, after: int) -> bool:
        if self._tear_start(after):
            return self._tear_start(after) > at
        if not self._data[after] & AFTER_TEAR:
            return True
        spans = self._spans(at, after)
        if spans[-1] == after and self._like_tears(at, after):
            return False
        # Damage to a torn record's own size is no loss.
        return (spans[-1] == after and len(spans) > 2) or page.used(self._data, after) - at > _PIECE

    def _marked_past(self, at: int) -> bool:
        index = MARKS + (at + _PIECE - 1) // _PIECE
        return self._version > 1 and index < SIZE and self._data[index] == self._mark

    def _lost_after(self, at: int) -> bool:
        """Whether anything was confirmed after the last record that can be read."""
        data, rest = self._data, self._used - at
        if self._marked_past(at) or (at == HEADER and not self._headed):
            return True
        bad = rest > 0 and not self._blank(at)
        edge = at < SIZE and at % _PIECE == 0  # where a lost block would begin
        if self._version == 1 and edge and not bad:
            return rest > _PIECE or self._torn_end is not None
        # The marks are in the last block, and go with it.
        unmarked = self._version > 1 and self._mark not in (data[MARKS], data[MARKS + 1])
        if unmarked and (bad or edge) and at + (page.span(data, at) if bad else 1) > SIZE - 512:
            return True
        if not bad or (rest == 1 and (self._live or (at + 1) % _PIECE > 0)):
            return False
        if self._live or (self._version == 1 and self._torn_end is not False):
            return not self._like_tears(at, self._used)
        return True  # a page is filed without its torn end

    def _next_page_tells(self) -> bool | None:
        journal, sequence = self._journal, self._sequence + 1
        size = HEADER + 1028
        start = bytearray(journal.file.read(journal.file.page_at(sequence), size))
        if version_of(journal.nvm[0:HEADER], sequence):
            start = journal.nvm[0:size]
        if version_of(start, sequence) != 1 or not page.whole(memoryview(start), sequence, HEADER):
            return None
        return bool(start[HEADER] & AFTER_TEAR)


def _mendings(data: bytearray, sequence: int, at: int) -> list[tuple[int, int]]:
    """Each index, with the bits to flip there, that would make the record at `at` whole."""
    found: list[tuple[int, int]] = []
    if at > page.SIZE - page.OVERHEAD or data[at + 1 : at + 5] == b"\xff" * 4:
        return found
    view = memoryview(data)
    for index in (at, at + 1):
        was = data[index]
        for bits in range(1, 256):
            data[index] = was ^ bits
            if page.whole(view, sequence, at):
                found.append((index, bits))
        data[index] = was
    end = at + page.span(data, at)
    if end > page.SIZE or data[end - 2 : end] == b"\xff\xff":
        return found  # its end was never written
    error = page.check(view[at : end - 3], sequence, at) ^ int.from_bytes(
        data[end - 3 : end], "big"
    )
    for back in range(3):
        if not error & ~(0xFF << 8 * back):
            found.append((end - 1 - back, error >> 8 * back))
    # A CRC is linear: these are what each bit of a byte does to it, from the last byte back.
    zero = crc32(b"\0")
    effects = [crc32(bytes((1 << bit,))) ^ zero for bit in range(8)]
    for index in range(end - 4, at + 1, -1):
        bits = _combination(effects, error)
        if bits:
            found.append((index, bits))
        effects = [crc32(b"\0", effect) ^ zero for effect in effects]
    return found


def _combination(effects: list[int], error: int) -> int:
    """Which of the effects add up to the error, by Gaussian elimination. 0 if none do."""
    rows = [[effects[bit] & 0xFFFFFF, 1 << bit] for bit in range(8)] + [[error, 0]]
    for at in range(8):
        value, bits = rows[at]
        lowest = value & -value
        for row in rows[at + 1 :]:
            if row[0] & lowest:
                row[0] ^= value
                row[1] ^= bits
    return 0 if rows[8][0] else rows[8][1]
