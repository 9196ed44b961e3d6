"""The store file's sizes, and moving pages and snapshots from one to another.

They move as they are. The firmware reads every format, so the page in nvm goes with either file
and need not be seen.
"""

from collections.abc import Iterable

from birdtable.storage import page
from birdtable.storage.opening import snapshot_size
from birdtable.storage.salvage import soundness
from host_tools.stored import FORMAT_1_RING, FORMAT_1_SIZE, PICO_RING, Stored, from_format_1, layout

# None is larger than format 1, so that a migrated store can stay where the old one began.
_RINGS = {
    "raspberry_pi_pico_w": 10,
    "raspberry_pi_pico2": 146,
    "raspberry_pi_pico2_w": 146,
}
_SIZES = (
    *(page.file_size(ring) for ring in (PICO_RING, *_RINGS.values(), FORMAT_1_RING)),
    FORMAT_1_SIZE,
)


def size_for(board: str) -> int:
    """Of a new store, given the board's ID."""
    return page.file_size(_RINGS.get(board, PICO_RING))


def is_newer(store: bytes) -> bool:
    """Whether it is no store of this version, whole or cut short."""
    version = page.read_header(
        page.SNAPSHOT, store[layout(b"").snapshot_at(0) :][: page.HEADER].ljust(12)
    )[0]
    return not layout(store).ring and (version > page.VERSION or len(store) > max(_SIZES))


def snapshots(store: bytes) -> list[tuple[int, bytes]]:
    """Each one's sequence number and bytes, or -1 and none if it is not whole."""
    found, file = [], layout(store)
    for slot in (0, 1):
        data = file.read(file.snapshot_at(slot), snapshot_size(file, slot))
        found.append((page.read_header(page.SNAPSHOT, data)[1] if data else -1, data))
    return found


def resized(stored: Stored, size: int) -> bytes:
    """Its store at another size. In a smaller one, the oldest pages may be left out."""
    if size == len(stored.store):
        return stored.store
    newest = _newest(stored)
    first = max(0, newest - layout(stored.store).ring + 1)
    pages = {number: _best([stored.store], number) for number in range(first, newest + 1)}
    # Pages that the smaller ring had dropped are empty, not lost.
    empty = {
        number: page.header(page.MAGIC, number) for number in range(max(0, first - 512), first)
    }
    return _laid_out(size, snapshots(stored.store), empty | pages, newest)


def mended(remnant: bytes, saved: bytes = b"", size: int = 0) -> bytes:
    """A whole store, from what is left of one and from its backup: the newest of each part.

    `size` is for when there is no backup and the remnant does not tell.
    """
    sizes = [
        each for each in (len(saved), size, *_SIZES) if layout(from_format_1(bytes(each))).ring
    ]
    readings = {each: from_format_1(remnant[:each].ljust(each, b"\xff")) for each in sizes}
    left = readings[max(sizes, key=lambda it: (len(_numbers(readings[it])), it >= len(remnant)))]
    stores = [saved, left] if saved else [left]
    found = [snapshots(store) for store in stores]
    best = [max((each[slot] for each in found), key=lambda one: one[0]) for slot in (0, 1)]
    numbers = {number for store in stores for number in _numbers(store)}
    pages = {number: _best(stores, number) for number in numbers}
    newest = max([number for number, _ in best] + list(numbers))
    whole = bytearray(_laid_out(len(stores[0]), best, pages, newest))
    return next((store for store in stores if _same_parts(store, bytes(whole))), bytes(whole))


def _same_parts(one: bytes, other: bytes) -> bool:
    numbers = _numbers(other)
    same_pages = all(_best([one], number) == _best([other], number) for number in numbers)
    return len(one) == len(other) and snapshots(one) == snapshots(other) and same_pages


def _newest(stored: Stored) -> int:
    """The number of the page in nvm, or of the last in the ring if that is higher."""
    return max([stored.open().journal.sequence, *_numbers(stored.store)])


def _numbers(store: bytes) -> set[int]:
    """Of the pages that lie where they should."""
    file = layout(store)
    places = map(file.page_at, range(file.ring))
    heads = ((at, page.read_header(page.MAGIC, file.read(at, page.HEADER))[1]) for at in places)
    return {number for at, number in heads if number >= 0 and file.page_at(number) == at}


def _best(stores: Iterable[bytes], number: int) -> bytes:
    """The soundest copy of a page. Nothing if its place holds another page."""
    copies = []
    for file in map(layout, stores):
        spares = map(file.spare_at, (0, 1))
        for at in (file.page_at(number), *spares):
            data = file.read(at, page.SIZE)
            found = page.read_header(page.MAGIC, data)[1]
            if found == number or (found < 0 and at == file.page_at(number)):
                copies.append(data)
    if len(set(copies)) < 2:
        return copies[0] if copies else b""
    return max(copies, key=lambda data: soundness(bytearray(data), number))


def _laid_out(
    size: int, shots: list[tuple[int, bytes]], pages: dict[int, bytes], newest: int
) -> bytes:
    store = bytearray(b"\xff" * size)
    file = layout(bytes(store))

    def put(at: int, data: bytes) -> None:
        store[at : at + len(data)] = data

    for number in sorted(pages):
        if number > newest - file.ring and pages[number].strip(b"\xff"):
            put(file.page_at(number), pages[number].ljust(page.SIZE, b"\xff"))
    for slot, (number, data) in enumerate(shots):
        put(file.snapshot_at(slot), data)
        # The next hand-over may spoil this page's end in the ring.
        put(file.spare_at(slot), pages.get(number - 1, b""))
    return bytes(store)
