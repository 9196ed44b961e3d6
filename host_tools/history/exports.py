"""Games as records for `replay`, and as a table for a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from host_tools.decks.model import COLUMNS, DeckFile
from host_tools.history.games import Entry


def record_files(entries: list[Entry]) -> dict[str, bytes]:
    """Of the games that have their moves, by file name.

    `shrubbery-1.csv` is the deck of each `shrubbery-1-game-*.json`.
    """
    files: dict[str, bytes] = {}
    stems: dict[bytes, str] = {}
    for entry in entries:
        if not entry.moves:
            continue
        kept = entry.moves.kept
        # The records name cards and categories as the CSV spells them, guard and all.
        game, cards = kept.deck.game, kept.deck.cards
        deck = DeckFile(game, [{name: _inert(card[name]) for name in card} for card in cards])
        rows = ([card.get(column, "") for column in COLUMNS[game]] for card in deck.cards)
        table = _csv([COLUMNS[game], *rows])
        number = 1 + sum(stem.startswith(game) for stem in stems.values())
        stem = stems.setdefault(table, f"{game}-{number}")
        files[f"{stem}.csv"] = table
        record = replace(kept, deck=deck).record()
        files[f"{stem}-game-{entry.number:03}.json"] = (json.dumps(record) + "\n").encode()
    return files


def scores_csv(entries: list[Entry]) -> bytes:
    """A row for each player of each game that is not struck."""
    entries = [entry for entry in entries if not entry.struck]
    most = max((len(entry.scores) for entry in entries), default=0)
    rows: list[list[object]] = [["number", "game", "state", "seat", "player", "total", "won"]]
    rows[0] += [f"round {number + 1}" for number in range(most)]
    reseated = any(any(entry.opening) or len(entry.order) < len(entry.players) for entry in entries)
    if reseated:
        rows[0] += ["given on joining", "left"]
    rows[0] += ["season", "evening", "ended early"]
    for entry in entries:
        scores = entry.scores
        for seat, name in enumerate(entry.players):
            row = [entry.number, entry.title, entry.state, seat + 1, name, entry.totals[seat]]
            row += [int(seat in entry.winners)]
            row += ["" if each[seat] is None else each[seat] for each in scores]
            row += [""] * (most - len(scores))
            if reseated:
                row += [entry.opening[seat], int(entry.has_left(seat))]
            rows.append([*row, entry.season, entry.evening, int(entry.ended_early)])
    return _csv(rows)


def _inert(cell: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe. Numbers stay numbers."""
    if not isinstance(cell, str) or not cell:
        return cell
    risky = not cell[0].isprintable() or cell.lstrip().startswith(tuple("=+-@"))
    return "'" + cell if risky else cell


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark makes Excel keep accents
