"""From a file as people save it to rows of tidy text."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from birdtable.rules.cards import MOST_CARDS
from host_tools.decks.cells import MOST_COLUMNS, MOST_ROWS, tidy
from host_tools.errors import BadInput
from host_tools.files import MB, read_whole
from host_tools.text_files import decode

if TYPE_CHECKING:
    from host_tools.decks.workbooks import Worksheet

_MOST_MB = 50  # a million empty rows, as spreadsheets save them, take 8 MB
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAC_TWIN = b"\x00\x05\x16\x07"
_SEPARATOR_LINE = re.compile(r'\A\s*"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)


@dataclass
class Row:
    """A row that is not empty, numbered as a spreadsheet numbers it."""

    number: int
    cells: list[str]
    fault: str = ""
    spread: set[int] = field(default_factory=set)
    """The cells that are merged with the one on their left, and show its text."""

    def shown(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    def own(self, at: int) -> str:
        """A cell's text, unless that began further left."""
        return "" if at in self.spread else self.shown(at)


@dataclass
class Sheet:
    """One worksheet, or a text file as split by one separator (then `name` is empty)."""

    name: str
    rows: list[Row]


def read_sheets(path: Path, encoding: str | None = None) -> tuple[list[Sheet], str]:
    """Every table that the file may hold; the caller knows a deck's header when it sees one.

    With them comes what was guessed about its encoding, if anything.
    """
    data = read_whole(path, _MOST_MB * MB)
    if data.startswith(_MAC_TWIN):
        deck = path.name.removeprefix("._")
        which = deck if deck != path.name else 'the file whose name has no "._" in front'
        raise BadInput(f"{path}: macOS made this file for its own notes; the deck is {which}")
    if data.startswith(_WORKBOOK):
        from host_tools.decks.workbooks import read_workbook

        found = read_workbook(path, data)
        return [Sheet(sheet.name, _first_rows(_as_it_looks(sheet))) for sheet in found], ""
    text, guess = decode(path, data, encoding)
    if "\0" in text.rstrip("\0"):
        raise BadInput(f"{path}: not a text file; save it as CSV UTF-8 or as .xlsx")
    separators = ",;\t|"
    if stated := _SEPARATOR_LINE.match(text):
        separators, text = stated[1].strip('"') + separators, text[stated.end() :]
    lines = io.StringIO(text, newline="").readlines()
    return [Sheet("", _first_rows(_split(lines, mark))) for mark in separators], guess


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        found[-1].fault = f"too many rows for a deck, which holds at most {MOST_CARDS} cards"
    return found


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            spanned, start = lines[start : reader.line_num], reader.line_num
            if len(spanned) > 1 and _runs_away(spanned, separator):
                yield Row(number, [], 'a quotation mark (") opens here and is not closed')
            elif any(cells) and any(tidied := [tidy(cell) for cell in cells[:MOST_COLUMNS]]):
                yield Row(number, tidied)
    except csv.Error:
        yield Row(number + 1, [], 'a cell is far too long; is a quotation mark (") left open?')


def _runs_away(lines: list[str], separator: str) -> bool:
    """Tell a cell with a line break in it from a stray quote that swallows the next rows."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _as_it_looks(sheet: "Worksheet") -> Iterator[Row]:
    """A merged cell shows its first cell's text, whatever the others hide."""
    rows = sorted({row for row, column in sheet.cells if column < MOST_COLUMNS})
    for row in rows:
        # A worksheet's cells cannot slip sideways, so all rows have one length.
        places = [(row, column) for column in range(MOST_COLUMNS)]
        for (top, left), (bottom, right) in sheet.merges:
            if top <= row <= bottom:
                for column in range(left, min(right + 1, MOST_COLUMNS)):
                    places[column] = (top, left)
        cells = [tidy(sheet.cells[place]) if place in sheet.cells else "" for place in places]
        # A row with nothing of its own only makes the one above it taller.
        if any(cell and top == row for cell, (top, _) in zip(cells, places, strict=True)):
            spread = {column for column, (_, left) in enumerate(places) if left != column}
            yield Row(row + 1, cells, spread=spread)
