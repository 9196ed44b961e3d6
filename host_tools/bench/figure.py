"""A measured figure, and the games that the measurements play."""

from typing import NamedTuple

from birdtable.rules.cards import MOST_CARDS, SHRUBBERY
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.emulator.images import emulated_board

HOST = "host"


class Figure(NamedTuple):
    value: float
    unit: str
    where: str


Figures = dict[str, Figure]


def emulated(value: float, unit: str) -> Figure:
    """A figure from the chip that is emulated."""
    return Figure(value, unit, f"emulated {emulated_board().title}")


def largest_deck() -> DeckFile:
    """The built-in Shrubbery deck, repeated up to the most cards that a deck may have."""
    cards = (read_deck(SHRUBBERY).cards * 3)[:MOST_CARDS]
    named = [{"id": str(at), "name": f"{card['name'][:20]} {at}"} for at, card in enumerate(cards)]
    return DeckFile(SHRUBBERY, [card | name for card, name in zip(cards, named, strict=True)])


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]
