"""The page's pictures: the screen's pixels and the printed cards. An address names one for good."""

import hashlib
import io
import json
import threading
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from birdtable import VERSION
from birdtable.rules.cards import BIRDS
from host_tools.decks.model import Card, DeckFile
from host_tools.printing.faces import back_svg, face_svg
from host_tools.web.words import summary, title

if TYPE_CHECKING:
    from birdtable.view import Row

_RECENT = 64
_PANEL_IN_USE = threading.Lock()


def _stamp(content: object) -> str:
    return hashlib.sha256(json.dumps([VERSION, content]).encode()).hexdigest()[:20]


class Screens:
    """Drawn only when the page asks, so that quick presses never wait for pixels."""

    def __init__(self) -> None:
        self._recent: dict[str, tuple[Row, ...]] = {}
        # On import Blinka warns that this computer is no board, which is no news here.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import host_tools.sim.panel  # noqa: F401

    def address(self, rows: "list[Row]") -> str:
        stamp = _stamp(rows)
        older = [item for item in self._recent.items() if item[0] != stamp]
        self._recent = dict([*older[-_RECENT:], (stamp, tuple(rows))])
        return f"/screen/{stamp}.png"

    def png(self, stamp: str) -> bytes | None:
        rows = self._recent.get(stamp)
        return _png(rows) if rows else None


@lru_cache(_RECENT)
def _png(rows: "tuple[Row, ...]") -> bytes:
    from host_tools.sim.panel import shared_panel

    with _PANEL_IN_USE:
        picture = shared_panel().render(list(rows))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


class Faces:
    def __init__(self, decks: dict[str, DeckFile]) -> None:
        self._decks = {_stamp(deck.cards): deck for deck in decks.values()}

    def catalog(self) -> dict[str, Any]:
        """By game: where its pictures are, and each card in words."""
        return {
            deck.game: {
                "title": title(deck.game),
                "rules": summary(deck.game),
                "pictures": f"/cards/{stamp}/",
                "cards": [
                    {"name": card["name"], "details": _details(deck.game, card)}
                    for card in deck.cards
                ],
            }
            for stamp, deck in self._decks.items()
        }

    def svg(self, stamp: str, name: str) -> str | None:
        """`name` is a card's position, or "back"."""
        deck = self._decks.get(stamp)
        if deck and name == "back":
            return back_svg(deck)
        if deck and name in map(str, range(len(deck.cards))):
            return face_svg(deck, int(name))
        return None


def _details(game: str, card: Card) -> str:
    if game == BIRDS:
        return f"{card['number']} {card['category']}"
    return f"{card['color']}, {card['family']}, {card['range']}, feathers: {card['feathers']}"
