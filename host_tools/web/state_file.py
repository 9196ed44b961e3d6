"""The two files that carry the table over a restart: the device's flash, and the cards."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from birdtable.rules.cards import MOST_CARDS
from birdtable.storage import NEWER
from host_tools.decks import learned
from host_tools.decks.compiled import archived
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.files import MB, read_whole, write_whole
from host_tools.stored import Stored
from host_tools.web.card_positions import Ask, Shuffle, Slip
from host_tools.web.stickers import enrolled, peeled

_FORMAT = 2
_MOST_BYTES = 10 * MB
_KEPT = "It was left as it is. Move it away, or name another file with --state."


class StateFile:
    """Holds a state file for this simulator alone, until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        if os.path.isdir(self.path):
            raise BadInput(f"{path}: this is a folder; --state takes a file")
        self.table_path = self.path.with_name(self.path.name + ".table.json")
        self._blank = False  # its stickers are enrolled by hand
        self._saved: Stored | None = None
        self._saved_table = ""
        self._lock = FileLock(f"{self.path}.lock", timeout=0, thread_local=False)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout as error:
            text = "another simulator is using it; stop that one, or name another with --state"
            raise BadInput(f"{path}: {text}") from error
        except OSError as error:
            raise BadInput(f"{path}: cannot be written: {error.strerror}") from error

    def close(self) -> None:
        if not os.path.exists(self.path):  # a start that failed leaves nothing behind
            with suppress(OSError):
                os.unlink(self._lock.lock_file)
        self._lock.release()

    def load(
        self,
        decks: list[DeckFile],
        blank: bool = False,
        peel: bool = False,
        players: Sequence[str] = (),
    ) -> tuple[Stored, dict[str, Shuffle]]:
        """The device with `decks` installed. `peel` takes every sticker out of its table."""
        existed = os.path.exists(self.path)
        try:
            stored = Stored.load(self.path) if existed else Stored()
        except BadInput as error:
            raise BadInput(f"{error}. {_KEPT}") from error
        if stored.faults:  # saving it again would hide them
            copy = Path(f"{self.path}.damaged")
            while os.path.lexists(copy):  # an earlier copy may hold what this one has lost
                copy = Path(f"{copy}.again")
            write_whole(copy, self.path.read_bytes())
            text = f"{' '.join(stored.faults)} It is kept as it was in {copy}"
            print(f"birdtable: warning: {text}", file=sys.stderr)
        if stored.open().trouble == NEWER:
            raise BadInput(f"{self.path}: its games come from a newer Birdtable. {_KEPT}")
        shuffles, was_blank = self._load_table(stored)
        if blank and existed and not (was_blank or peel):
            text = "its stickers are enrolled already; with --blank, name a new file or none"
            raise BadInput(f"{self.path}: {text}")
        self._blank = blank or (was_blank and existed)
        for deck in decks:
            stored.add_deck(deck)
        if not self._blank:
            stored = enrolled(stored)
        elif peel:
            stored = peeled(stored)
        stored = stored.with_players(players)
        self.save(stored, shuffles)
        return stored, shuffles

    def save(self, stored: Stored, shuffles: dict[str, Shuffle]) -> None:
        """Writes what has changed."""
        games = [asdict(shuffle) for shuffle in shuffles.values()]
        table = json.dumps({"format": _FORMAT, "blank": self._blank, "games": games})
        if stored != self._saved:
            stored.save(self.path)
            self._saved = stored
        if table != self._saved_table:
            write_whole(self.table_path, table.encode())
            self._saved_table = table

    def _load_table(self, stored: Stored) -> tuple[dict[str, Shuffle], bool]:
        path = self.table_path
        if not os.path.exists(path):
            return {}, False
        try:
            table = json.loads(read_whole(path, _MOST_BYTES))
            if table["format"] > _FORMAT:
                raise BadInput(f"{path}: this table comes from a newer Birdtable. {_KEPT}")
            # Format 1 holds one game, or none.
            if table["format"] == 1:
                table["games"] = [table] if table["game"] else []
            shuffles = {it["game"]["game"]: _shuffle(it, stored) for it in table["games"]}
            return shuffles, bool(table["blank"])
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise BadInput(f"{path}: not a Birdtable table, or a damaged one. {_KEPT}") from error


def _shuffle(saved: dict[str, Any], stored: Stored) -> Shuffle:
    asks = [Ask(*ask) for ask in saved["asks"]]
    slip = Slip(*saved["slip"]) if saved.get("slip") else None
    numbers = [saved["seed"], *(number for ask in asks for number in ask)]
    numbers += [*slip[:3], *slip.cards] if slip else []
    if not all(isinstance(number, int) and number >= 0 for number in numbers):
        raise ValueError("not a count")
    if slip and (max([slip.player, *slip.cards]) > 255 or slip.place >> 24):
        raise ValueError("not a turn")
    fingerprint = str(saved["game"].get("deck"))
    found = archived(stored.decks, fingerprint)
    deck = found[0] if found else learned.editions(stored.open()).get(fingerprint)
    categories = max(deck.rules.columns[0]) + 1 if deck else MOST_CARDS
    if any(ask.category >= categories for ask in asks):
        raise ValueError("not a category")
    if deck and slip and any(card >= len(deck.cards) for card in slip.cards):
        raise ValueError("not a card")
    return Shuffle(saved["game"], saved["seed"], asks, slip, str(saved.get("deck", "")))
