"""How often the keen device wins two-player games. A shared win does not count."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from birdtable.rules.birds import Birds
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.bench.figure import HOST, Figure, Figures
from host_tools.decks.reading import read_deck

CONTESTS = {"seat_wins_shrubbery": 500, "seat_wins_birds": 500, "seat_wins_greedy": 2000}
_BATCH = 50


def wins(contest: str, seeds: range, strength: str = "keen") -> int:
    deck = read_deck("birds" if contest == "seat_wins_birds" else "shrubbery").rules
    won = 0
    for seed in seeds:
        rules = {"seat": 0, "strength": strength, "seed": seed}
        game: Birds | Shrubbery
        if contest == "seat_wins_birds":
            game = Birds(deck, 2, seed % 2, rules)
            list(selfplay.play_birds(game, Random(seed)))
        else:
            rival = selfplay.greedy if contest == "seat_wins_greedy" else selfplay.at_random
            game = selfplay.play_match(Shrubbery(deck, 2, seed % 2, rules), Random(seed), rival)
        won += game.winners == [0]
    return won


def seat() -> Figures:
    figures = {}
    with ProcessPoolExecutor() as pool:
        for contest, games in CONTESTS.items():
            batches = [range(first, first + _BATCH) for first in range(0, games, _BATCH)]
            won = sum(pool.map(partial(wins, contest), batches))
            figures[contest] = Figure(round(100 * won / games, 1), "%", HOST)
    return figures
