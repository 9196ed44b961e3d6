"""Reading format 1, which had one game at a time, and neither tags nor steps in its records."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from birdtable.storage import page
from birdtable.storage.decks import Remembered

if TYPE_CHECKING:
    from birdtable.storage.games import SavedGame
    from birdtable.storage.store import Store

_FINAL = 3  # the winners, then the last event


def load(store: Store, snapshot: dict[str, Any]) -> None:
    store.settings = snapshot["settings"]
    take_roster(store)
    if snapshot["game"]:
        game = store.latest = snapshot["game"]["game"]
        first, at = snapshot["at"]
        pages = list(range(first, store.journal.sequence)) or [first]
        store.games[game] = snapshot["game"]
        store.places[game] = {
            "tag": 0,
            "pages": pages,
            "at": at,
            "size": len(pages) * page.SIZE - at,
            "step": 0,
            "won": snapshot["winners"],
            "doubt": False,
        }


def take_roster(store: Store) -> None:
    """The remembered names were a setting."""
    store.players = [Remembered(name, b"", b"") for name in store.settings.pop("roster", ())]


def apply(store: Store, record_type: int, payload: bytes) -> None:
    for place in store.places.values():
        # After damage, the record may be a later game's.
        if not place["tag"] and (record_type == page.RECOVER or not place["doubt"]):
            won = 0 if record_type == page.EVENT else payload[0] << 8 | payload[1]
            store.moved(0, 0, won, payload)


def take(saved: SavedGame, record_type: int, payload: bytes) -> None:
    saved.damaged = saved.damaged or (saved.doubt and not saved.won)
    if record_type == page.RECOVER or not saved.doubt:
        saved.doubt = False
        if record_type == page.EVENT:
            saved.do(record_type, b"\0\0", payload)
        else:
            saved.do(page.EVENT if record_type == _FINAL else record_type, payload[:2], payload[2:])
