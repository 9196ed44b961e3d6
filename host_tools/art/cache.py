"""Drawing a deck takes seconds, so the result is kept in the user's cache folder."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from birdtable.screen import theme
from host_tools import printing
from host_tools.art import birds
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.files import write_whole


def drawn(deck: DeckFile) -> list[birds.Record]:
    digest = hashlib.sha256(_recipe() + json.dumps([deck.game, deck.cards]).encode())
    for name in sorted(deck.photos):
        digest.update(deck.photos[name])
    path = user_cache_path("birdtable") / "art" / f"{digest.hexdigest()[:32]}.art"
    if path not in _drawn:
        count, records = len(deck.cards), None
        with suppress(OSError):
            records = birds.read_records(path.read_bytes(), bytes(4), count)
        if records is None:
            records = [birds.record(deck, index, birds.card_pictures) for index in range(count)]
            with suppress(OSError, BadInput):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, birds.deck_art(bytes(4), records))
        _drawn[path] = records
    return _drawn[path]


_drawn: dict[Path, list[birds.Record]] = {}


@cache
def _recipe() -> bytes:
    """Changes whenever the code that draws does."""
    sources = [Path(theme.__file__), Path(birds.__file__), Path(__file__).with_name("files.py")]
    sources += sorted(path for path in Path(printing.__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
