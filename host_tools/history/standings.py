"""How each player has done, in the finished games that are not struck.

A shared win is a win for each. A game that was ended early stays out of the averages.
"""

from collections import Counter
from dataclasses import asdict, dataclass
from itertools import chain, permutations
from statistics import mean
from typing import Any

from birdtable.rules.cards import BIRDS
from host_tools.decks.header import GAME_NAMES
from host_tools.history.games import Entry


@dataclass
class Standing:
    """In one of the two games. The figures for a round are None in Game of Birds."""

    player: str
    played: int
    won: int
    average: float | None
    best: int
    average_round: float | None
    best_round: int | None
    beat: dict[str, int]
    """By opponent: in how many games this player finished ahead."""


def standings(entries: list[Entry]) -> dict[str, list[Standing]]:
    """By game. Most wins first; then whoever needed fewer games."""
    finished = [entry for entry in entries if entry.counts]
    tables = {
        game: _table([entry for entry in finished if entry.game == game]) for game in GAME_NAMES
    }
    return {game: table for game, table in tables.items() if table}


def _table(entries: list[Entry]) -> list[Standing]:
    seats: dict[str, list[tuple[Entry, int]]] = {}
    ahead: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        names = entry.players
        for seat, name in enumerate(names):
            seats.setdefault(name, []).append((entry, seat))
        # Nobody beats a player who went home early.
        for one, other in permutations(entry.order, 2):
            ahead[names[one], names[other]] += entry.totals[one] > entry.totals[other]
    table = []
    for name, played in seats.items():
        whole = [(entry, seat) for entry, seat in played if not entry.ended_early]
        table.append(
            Standing(
                name,
                len(played),
                sum(seat in entry.winners for entry, seat in played),
                _average([entry.totals[seat] for entry, seat in whole]),
                max(entry.totals[seat] for entry, seat in played),
                _average(_rounds(whole)),
                max(_rounds(played), default=None),
                {other: count for (one, other), count in ahead.items() if one == name},
            )
        )
    return sorted(table, key=lambda each: (-each.won, each.played, each.player))


def _rounds(played: list[tuple[Entry, int]]) -> list[int]:
    scores = (row[seat] for entry, seat in played for row in entry.scores)
    return [points for points in scores if points is not None]


def _average(values: list[int]) -> float | None:
    return round(mean(values), 1) if values else None


def titled_tables(entries: list[Entry]) -> dict[str, list[list[str]]]:
    """Each game's standings in words: for each season, and then for all, if there are several."""
    seasons = sorted({entry.season for entry in entries if entry.counts})
    parts = {"": entries}
    if len(seasons) > 1:
        parts = {f", season {at}": [it for it in entries if it.season == at] for at in seasons}
        parts[", all seasons"] = entries
    return {
        GAME_NAMES[game] + title: headings_and_rows(game, table)
        for title, some in parts.items()
        for game, table in standings(some).items()
    }


def headings_and_rows(game: str, table: list[Standing]) -> list[list[str]]:
    """A game's standings in words, for the terminal and the score sheet alike."""
    figures = ["Average books", "Most books"]
    if game != BIRDS:
        figures = ["Average total", "Average round", "Best round"]
    rows = [["Player", "Finished", "Won", *figures, "Ahead of, and behind"]]
    for row in table:
        values = (
            [row.average, row.best]
            if game == BIRDS
            else [row.average, row.average_round, row.best_round]
        )
        met = [other for other in table if other.player in row.beat and other is not row]
        duels = (
            f"{other.player} {row.beat[other.player]}-{other.beat[row.player]}" for other in met
        )
        numbers = (
            "-" if value is None else f"{value:g}" for value in (row.played, row.won, *values)
        )
        rows.append([row.player, *numbers, ", ".join(duels)])
    return rows


def as_json(entries: list[Entry]) -> dict[str, Any]:
    tables = standings(entries)
    both: dict[str, dict[str, Any]] = {}
    for row in chain(*tables.values()):
        sums = both.setdefault(row.player, {"player": row.player, "played": 0, "won": 0})
        sums["played"] += row.played
        sums["won"] += row.won
    return {
        "standings": sorted(
            both.values(), key=lambda row: (-row["won"], row["played"], row["player"])
        ),
        "standings_by_game": {game: list(map(asdict, table)) for game, table in tables.items()},
    }
