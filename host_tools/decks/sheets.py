"""From a file as people save it to rows of tidy text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING

from birdtable.rules.cards import MOST_CARDS
from host_tools.decks.encoding import SAVE_AGAIN, decode, guess
from host_tools.errors import BadInput

if TYPE_CHECKING:
    from host_tools.decks.workbooks import Worksheet

_MOST_BYTES = 50_000_000  # a million empty rows, as spreadsheets save them, take 8 MB
_MOST_COLUMNS = 256
_MOST_ROWS = 5 * MOST_CARDS  # that are not empty: enough to show that a deck is too large

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAC_TWIN = b"\x00\x05\x16\x07"
_SEPARATOR_LINE = re.compile(r'\A\s*"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]*m")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass
class Row:
    """A row that is not empty, numbered as a spreadsheet numbers it."""

    number: int
    cells: list[str]
    fault: str = ""
    spread: set[int] = field(default_factory=set)
    """The cells that are merged with the one on their left, and show its text."""

    def own(self, at: int) -> str:
        """A cell's text, unless that began further left."""
        return self.cells[at] if at < len(self.cells) and at not in self.spread else ""


@dataclass
class Sheet:
    """One worksheet, or a text file as split by one separator (then `name` is empty)."""

    name: str
    rows: list[Row]


def read_sheets(path: Path, encoding: str | None = None) -> tuple[list[Sheet], str]:
    """Every table that the file may hold; the caller knows a deck's header when it sees one.

    With them comes a warning, if the encoding was guessed.
    """
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise BadInput(f"{path}: far too large for a deck, which holds at most {MOST_CARDS} cards")
    if data.startswith(_MAC_TWIN):
        deck = path.name.removeprefix("._")
        which = deck if deck != path.name else 'the file whose name has no "._" in front'
        raise BadInput(f"{path}: macOS made this file for its own notes; the deck is {which}")
    if data.startswith(_WORKBOOK):
        from host_tools.decks.workbooks import read_workbook

        found = read_workbook(path, data)
        return [Sheet(sheet.name, _first_rows(_as_it_looks(sheet))) for sheet in found], ""
    text, doubt = (decode(path, data, encoding), "") if encoding else guess(path, data)
    if "\0" in text.rstrip("\0"):
        raise BadInput(f"{path}: not a text file; {SAVE_AGAIN}")
    text = text.lstrip("\ufeff")
    separators = ",;\t|"
    if stated := _SEPARATOR_LINE.match(text):
        separators, text = stated[1].strip('"') + separators, text[stated.end() :]
    lines = io.StringIO(text, newline="").readlines()
    return [Sheet("", _first_rows(_split(lines, mark))) for mark in separators], doubt


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, _MOST_ROWS + 1))
    if len(found) > _MOST_ROWS:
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
            elif any(cells) and any(tidied := [_tidy(cell) for cell in cells[:_MOST_COLUMNS]]):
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
    shown = {
        place: first
        for first, last in sheet.merges
        for place in product(
            range(first[0], min(last[0] + 1, len(sheet.cells))),
            range(first[1], min(last[1] + 1, _MOST_COLUMNS)),
        )
    }

    def text(row: int, column: int) -> str:
        value = sheet.cells[row][column] if column < len(sheet.cells[row]) else ""
        return _tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))

    for row, values in enumerate(sheet.cells):
        if values.count("") == len(values):
            continue
        # A worksheet's cells cannot slip sideways, so all rows have one length.
        places = [shown.get((row, column), (row, column)) for column in range(_MOST_COLUMNS)]
        cells = [text(*place) for place in places]
        # A row with nothing of its own only makes the one above it taller.
        if any(cell and top == row for cell, (top, _) in zip(cells, places, strict=True)):
            spread = {column for column, (_, left) in enumerate(places) if left != column}
            yield Row(row + 1, cells, spread=spread)


def _tidy(cell: str) -> str:
    cell = _TERMINAL_COLOR.sub("", cell).replace("_x000D_", " ")  # Excel's carriage return
    cell = _CONTROL.sub(" ", _INVISIBLE.sub("", cell))
    return " ".join(unicodedata.normalize("NFC", cell).split())
