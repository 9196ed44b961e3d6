"""The score sheet: one HTML page that needs no other file and runs no script."""

import math
import textwrap
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from birdtable.rules.birds import Birds
from birdtable.rules.events import NOBODY
from birdtable.rules.layout import position
from host_tools.history.games import Entry, Moves, Round
from host_tools.history.standings import titled_tables

_WIDTH, _HEIGHT = 560, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 130, 12, 38
_LABEL = 15  # the height of a name at the end of a line
_CELL = 60
_CHART = 12  # takes as many bytes as that many cards
_MOST_CARDS = 2000  # drawn on a sheet, which keeps it small enough to send


def score_sheet(entries: list[Entry], warnings: list[str], links: dict[int, str]) -> bytes:
    """`links` are those for BG Stats, by game."""
    pages = Environment(
        loader=PackageLoader("host_tools.history", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    games, cards = [], 0
    for entry in reversed(entries):
        rounds = entry.moves.rounds if entry.moves else []
        games.append(_game(entry, cards <= _MOST_CARDS))
        cards += _CHART + sum(len(round_.layout.cards) for round_ in rounds)
    page = pages.get_template("sheet.html").render(
        games=games[::-1],
        standings=titled_tables(entries),
        warnings=warnings,
        links=links,
    )
    return page.encode(errors="replace")


def _game(entry: Entry, drawn: bool) -> dict[str, Any]:
    """A game that is not `drawn` has only its line in the list."""
    players, moves = entry.players, entry.moves
    # A letter on each card says whom it faces, so that the page works without color.
    initials = [name[:1].upper() for name in players]
    if len(set(initials)) < len(players) or not all(map(str.isalpha, initials)):
        initials = [f"P{seat + 1}" for seat in range(len(players))]
    found = {"entry": entry, "players": players, "marks": initials, "moves": moves}
    if not (moves and drawn):
        return found
    game, steps = moves.kept.game, moves.running_totals()
    return found | {
        "running": steps[1:],
        "chart": _chart(steps, game.rules.get("target", 200)) if len(steps) > 1 else None,
        "books": _books(moves, game) if isinstance(game, Birds) else None,
        "maps": [_map(moves, round_) for round_ in moves.rounds],
    }


def _books(moves: Moves, game: Birds) -> list[list[str]]:
    """For each player, the category of each book."""
    books: list[list[str]] = [[] for _ in moves.kept.players]
    for book in game.books:
        example = game.example(game.category[book[1]])
        books[book[0]].append(moves.kept.deck.cards[example]["category"])
    return books


def _chart(steps: list[list[int]], target: int) -> dict[str, Any]:
    least, most = min(map(min, steps)), max(1, *map(max, steps))
    tick = _tick(most - least, 5)
    low, high = math.floor(least / tick) * tick, math.ceil(most / tick) * tick

    def x(step: int) -> float:
        return round(_LEFT + step / (len(steps) - 1) * (_WIDTH - _LEFT - _RIGHT), 1)

    def y(points: int) -> float:
        return round(_TOP + (high - points) / (high - low) * (_HEIGHT - _TOP - _BOTTOM), 1)

    seats = range(len(steps[-1]))
    labels, at = {}, -math.inf
    for seat in sorted(seats, key=lambda seat: -steps[-1][seat]):
        labels[seat] = at = max(y(steps[-1][seat]), at + _LABEL)
    for seat in reversed(labels):  # back up, if that pushed the last ones off the bottom
        labels[seat] = at = min(labels[seat], at if at <= y(low) else y(low))
        at -= _LABEL
    return {
        "size": (_WIDTH, _HEIGHT),
        "edges": (x(0), x(len(steps) - 1), y(low)),
        "levels": [(points, y(points)) for points in range(low, high + 1, tick)],
        "steps": [(step, x(step)) for step in range(0, len(steps), _tick(len(steps) - 1, 12))],
        "target": y(target) if low < target <= high else None,
        "lines": [
            [(x(step), y(row[seat])) for step, row in enumerate(steps) if seat < len(row)]
            for seat in seats
        ],
        "labels": labels,
    }


def _tick(span: int, most: int) -> int:
    """A round step that cuts `span` into at most that many parts."""
    steps: list[int] = [first * 10**power for power in range(9) for first in (1, 2, 5)]
    return next(step for step in steps if step * most >= span)


def _map(moves: Moves, round_: Round) -> dict[str, Any]:
    layout = round_.layout
    places = {card: position(cell) for cell, card in layout.cards.items()}
    left, top = (min((place[axis] for place in places.values()), default=0) for axis in (0, 1))
    cards: list[dict[str, Any]] = []
    for index, (x, y) in places.items():
        card = moves.kept.deck.cards[index]
        name = textwrap.wrap(card["name"], 12, max_lines=3, placeholder="…")
        seat = None if layout.faces[index] == NOBODY else layout.faces[index]
        at = ((x - left) * _CELL, (y - top) * _CELL)
        cards.append({"at": at, "seat": seat, "card": card, "name": name})
    size = [max((card["at"][axis] + _CELL for card in cards), default=0) for axis in (0, 1)]
    return {"round": round_, "cards": cards, "size": size}
