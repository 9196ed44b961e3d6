"""The page's pictures: the screen's pixels and the printed cards. An address names one for good."""

import hashlib
import io
import json
import secrets
from copy import copy
from typing import Any

from birdtable import VERSION
from birdtable.games import kind_of
from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.text import _
from host_tools.decks.model import Card, DeckFile
from host_tools.printing.faces import back_svg, face_svg
from host_tools.printing.portraits import card_picture
from host_tools.printing.svg import to_svg
from host_tools.sim.panel import Glass
from host_tools.sim.simulator import Simulator
from host_tools.web.words import summary

_RECENT = 64
_PORTRAIT = 40  # points
_CAPTIONS = {BIRDS: ("number", "category"), SHRUBBERY: ("feathers", "color", "family", "range")}


def _stamp(content: object) -> str:
    return hashlib.sha256(json.dumps([VERSION, content]).encode()).hexdigest()[:20]


class Screens:
    """Drawn only when the page asks, so that quick presses never wait for pixels."""

    def __init__(self) -> None:
        self._recent: dict[str, Glass] = {}
        self._run = secrets.token_hex(8)  # another run may draw the same page with other decks

    def address(self, sim: Simulator) -> str:
        stamp = _stamp([self._run, repr(sim.view)])
        older = [item for item in self._recent.items() if item[0] != stamp]
        self._recent = dict([*older[-_RECENT:], (stamp, copy(sim.screen))])
        return f"/screen/{stamp}.png"

    def png(self, stamp: str) -> bytes | None:
        screen = self._recent.get(stamp)
        if screen is None:
            return None
        file = io.BytesIO()
        screen.picture().save(file, "PNG", compress_level=1)
        return file.getvalue()


class Faces:
    def __init__(self, decks: dict[str, DeckFile], language: str) -> None:
        self._language = language
        self._decks = {
            _stamp([language, deck.cards, _digests(deck)]): deck for deck in decks.values()
        }

    def catalog(self) -> dict[str, Any]:
        """By game: where its pictures are, and each card in words."""
        return {
            deck.game: {
                "title": kind_of(deck.game).title(),
                "rules": summary(deck.game),
                "pictures": f"/cards/{stamp}/",
                "cards": [
                    {
                        "name": card["name"],
                        "details": _details(deck.game, card),
                        "caption": [card[column] for column in _CAPTIONS[deck.game]],
                    }
                    for card in deck.cards
                ],
            }
            for stamp, deck in self._decks.items()
        }

    def svg(self, stamp: str, name: str) -> str | None:
        """`name` is "back", a card's position, or "bird-" and a position for its picture alone."""
        deck = self._decks.get(stamp)
        if deck and name == "back":
            return back_svg(deck, self._language)
        card = name.removeprefix("bird-")
        if not (deck and card in map(str, range(len(deck.cards)))):
            return None
        if card == name:
            return face_svg(deck, int(card), self._language)
        drawn = card_picture(deck, int(card), (0, 0, _PORTRAIT, _PORTRAIT), corner=0)
        return to_svg(drawn, _PORTRAIT, _PORTRAIT, "")


def _digests(deck: DeckFile) -> list[str]:
    return [hashlib.sha256(photo).hexdigest() for photo in deck.photos.values()]


def _details(game: str, card: Card) -> str:
    if game == BIRDS:
        return f"{card['number']} {card['category']}"
    return _("{color}, {family}, {range}, feathers: {feathers}").format_map(card)
