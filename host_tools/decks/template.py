"""A deck file to start one's own from."""

import csv
import io
import os
import sys
from pathlib import Path

from birdtable.rules.cards import BIRDS
from host_tools.decks.model import COLUMNS, DeckFile
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.files import write_whole


def examples(game: str) -> DeckFile:
    """Just enough of the built-in cards to deal."""
    cards = read_deck(game).cards
    few = cards[:27] if game == BIRDS else cards[::3]
    # Not the built-in ids, whose stickers would pass to the cards that replace these.
    return DeckFile(game, [card | {"id": f"C{at:02}"} for at, card in enumerate(few, 1)])


def write_template(deck: DeckFile, path: Path) -> None:
    """A new file with these cards: .xlsx if its name says so, else CSV."""
    columns = COLUMNS[deck.game]
    rows = [list(columns), *([card[column] for column in columns] for card in deck.cards)]
    if path.suffix.lower() in (".xls", ".ods"):
        raise BadInput(f"{path}: a template is written as .xlsx or .csv; choose one of those")
    if os.path.lexists(path):
        raise BadInput(f"{path}: already exists; choose another name")
    try:
        data = _workbook(rows) if path.suffix.lower() == ".xlsx" else _text(rows)
    except OSError as error:  # openpyxl builds a workbook in temporary files
        sys.unraisablehook = lambda _: None  # and fails again as they are cleared away
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error
    write_whole(path, data)


def _text(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel keep accents


def _workbook(rows: list[list[str]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(row)
    for letter, column in zip("ABCDEFG", zip(*rows, strict=True), strict=False):
        sheet.column_dimensions[letter].width = 2 + max(len(str(value)) for value in column)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
