"""The methods of Store that a turn does not need. They take no heap until they are called."""

from birdtable.storage import MOST_PLAYERS, packed, page
from birdtable.storage.stickers import MOST, entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.storage.store import Store


def stick(store: "Store", uid: bytes, key: bytes) -> bool:
    """An empty UID takes the card's sticker away. False if the table is full."""
    table = store.stickers
    if uid and table.count() >= MOST and not (table.uid_of(key) or table.key_of(uid)):
        return False
    store.save(page.STICKER, entry(uid, key))
    return True


def forget_stickers(store: "Store", keep: "Callable[[bytes], bool]") -> None:
    for key in [key for key in store.stickers.card_keys() if not keep(key)]:
        store.stick(b"", key)


def remember(store: "Store", name: str, bird: bytes, token: bytes) -> bool:
    """Takes that bird and token from anybody else. False if there is no room."""
    if len(store.players) >= MOST_PLAYERS and name not in [one.name for one in store.players]:
        return False
    # CircuitPython's hex() of nothing is bytes, which JSON refuses.
    store.save(page.PLAYER, packed([name, bird.hex() or "", token.hex() or ""]))
    return True


def forget(store: "Store", name: str) -> None:
    store.save(page.PLAYER, packed([name]))


def rename(store: "Store", old: str, new: str) -> None:
    store.save(page.PLAYER, packed([old, new]))


def begin(store: "Store", header: "dict[str, Any]") -> None:
    tag = store.tag % 14 + 1
    while tag in [place["tag"] for place in store.places.values()]:
        tag = tag % 14 + 1
    known = [game["deck"] for game in store.games.values()]
    store.save(page.START, bytes((tag,)) + packed(header))
    if header["deck"] not in known:
        from birdtable.storage.handover import note_deck

        store.guarded(lambda deck: note_deck(store, deck), header["deck"])


def recover(store: "Store", kind: str, count: int, winners: "Sequence[int]") -> None:
    """Go on from the first `count` events of a damaged game."""
    store.step(kind, page.RECOVER, winners, count.to_bytes(2, "big"))


def history_is_full(store: "Store") -> bool:
    """True from a long match ahead of the moment when the ring starts to drop pages."""
    return 0 < store.journal.slots.ring <= store.journal.sequence + 3


def accept_damage(store: "Store") -> None:
    """Save again. The damaged page stays in the ring like any other."""
    from birdtable.storage.carrying import save_unsaved
    from birdtable.storage.handover import hand_over

    store.trouble, store.lost = "", []
    store.guarded(hand_over, store)
    save_unsaved(store)


def self_test(store: "Store") -> bool:
    """Write to nvm and to the drive without changing anything that is kept."""
    from birdtable.storage.handover import try_drive

    store.save(page.SETTINGS, b"{}")
    store.guarded(try_drive, store)
    return not store.trouble
