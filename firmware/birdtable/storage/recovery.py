"""Power-on when nvm does not hold the page that the snapshot expects, and naming what is lost."""

from birdtable.storage import DAMAGED, page
from birdtable.storage.salvage import best_copy, soundness, version_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.storage.journal import Journal
    from birdtable.storage.store import Store

_NAMES = {page.SETTINGS: "settings", page.STICKER: "stickers", page.PLAYER: "players"}


def note_loss(store: "Store", beside: int) -> None:
    """What is lost is most likely of the same kind as the record beside it, if there is one."""
    store.trouble = DAMAGED
    names = [_NAMES.get(beside, "game")] if beside > 0 else ["game"] + list(_NAMES.values())
    store.lost = sorted(set(store.lost + names))


def find_page(replay: "Callable[[Store, bool], None]", store: "Store", in_nvm: int) -> None:
    """Leaves the journal at the newest page, with version 0 if nvm does not hold it."""
    journal = store.journal
    if in_nvm < 0:
        in_nvm = _by_its_records(journal)
    # If the newest snapshot is unreadable, the pages that it summed up make it again.
    if in_nvm - journal.slots.ring >= journal.sequence and in_nvm > journal.sequence:
        note_loss(store, -1)
        journal.sequence = min(in_nvm, in_nvm - journal.slots.ring + 1)
    while journal.sequence < in_nvm or (
        journal.sequence > in_nvm
        and soundness(best_copy(journal, journal.sequence), journal.sequence)
    ):
        replay(store, True)
        journal.sequence += 1
    if in_nvm == journal.sequence:
        journal.version = version_of(journal.load(), in_nvm) or 1
    elif not _may_be_erased(journal, in_nvm):
        note_loss(store, -1)
        store.apply(page.DAMAGE, b"")


def _by_its_records(journal: "Journal") -> int:
    """The number of the page in nvm, whose header is spoilt. -1 if it has no records."""
    data = journal.load()
    for sequence in range(journal.sequence, journal.sequence + 3):
        if soundness(data, sequence) > 1:
            return sequence
    return -1


def _may_be_erased(journal: "Journal", in_nvm: int) -> bool:
    """Whether nvm holds no more than a page already filed, or what another program left."""
    sequence, data = journal.sequence, journal.load()
    used = page.used(data, page.SIZE)
    if in_nvm >= 0 and in_nvm != sequence - 1:
        return False
    marked = data[page.MARKS] == page.mark(sequence) and data[-1] in (0xFF, data[page.MARKS])
    if marked and data[page.MARKS + 1] in (0xFF, data[page.MARKS]) and used < page.SIZE - 12:
        return False  # this page's first block is gone
    if used <= page.HEADER:
        return True
    if not sequence:
        return not 500 <= used <= 512  # as format 1 looks with its first block spoilt
    # An erase that was cut short has only set bits. A page is filed without its torn end.
    filed = best_copy(journal, sequence - 1)
    end, cleared = page.used(filed, page.MARKS), 0
    for start in range(page.HEADER, end, 256):
        piece = journal.nvm[start : min(end, start + 256)]
        cleared += sum([filed[start + at] & ~piece[at] > 0 for at in range(len(piece))])
    return cleared <= 1
