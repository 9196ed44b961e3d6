"""A measured figure, and the games that the measurements play."""

from random import Random
from typing import Any, NamedTuple

from birdtable.rules.birds import Birds
from host_tools import selfplay
from host_tools.decks.model import DeckFile
from host_tools.records.reading import Record

HOST, EMULATOR = "host", "emulated Pico"
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


class Figure(NamedTuple):
    value: float
    unit: str
    where: str


Figures = dict[str, Figure]


def played(
    deck: DeckFile,
    players: int,
    seed: int,
    player: selfplay.Player = selfplay.greedy,
    /,
    **rules: Any,
) -> Record:
    """A whole game of self-play."""
    record = Record(deck, list(NAMES[:players]), seed % players, rules, [])
    game = record.new_game()
    if isinstance(game, Birds):
        list(selfplay.play_birds(game, Random(seed)))
    else:
        selfplay.play_match(game, Random(seed), player)
    record.events = list(game.log.since(0))
    return record


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]
