"""From a file as people save it to rows of tidy text."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from birdtable.rules.cards import MOST_CARDS
from host_tools.errors import BadInput

_MOST_BYTES = 4_000_000
_MOST_UNPACKED_BYTES = 20_000_000
_MOST_COLUMNS = 256
_MOST_ROWS = 5 * MOST_CARDS  # that are not empty: enough to show that a deck is too large

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SEPARATOR_LINE = re.compile(r'\A\s*"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]*m")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_SAVE_AGAIN = "save it as CSV UTF-8 or as .xlsx"


@dataclass
class Row:
    """A row that is not empty, numbered as a spreadsheet numbers it."""

    number: int
    cells: list[str]
    fault: str = ""


@dataclass
class Sheet:
    """One worksheet, or a text file as split by one separator (then `name` is empty)."""

    name: str
    rows: list[Row]


def read_sheets(path: Path) -> list[Sheet]:
    """Every table that the file may hold; the caller knows a deck's header when it sees one."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > _MOST_BYTES:
        raise _too_large(path)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(path, data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path}: an old .xls workbook, or one with a password; {_SAVE_AGAIN}")
    text = _decode(path, data).lstrip("\ufeff")
    separators = ",;\t|"
    if stated := _SEPARATOR_LINE.match(text):
        separators, text = stated[1].strip('"') + separators, text[stated.end() :]
    lines = io.StringIO(text, newline="").readlines()
    return [Sheet("", _first_rows(_split(lines, mark))) for mark in separators]


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, _MOST_ROWS + 1))
    if len(found) > _MOST_ROWS:
        found[-1].fault = f"too many rows for a deck, which holds at most {MOST_CARDS} cards"
    return found


def _too_large(path: Path) -> BadInput:
    return BadInput(f"{path}: far too large for a deck, which holds at most {MOST_CARDS} cards")


def _decode(path: Path, data: bytes) -> str:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "")
    if not encoding and data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        if encoding:
            text = data.decode(encoding)
        else:
            # Line by line, since a file edited in two programs may hold both encodings.
            text = "".join(map(_decode_line, data.splitlines(keepends=True)))
    except UnicodeDecodeError as error:
        raise BadInput(
            f"{path}: not text in UTF-8, UTF-16 or Windows-1252; {_SAVE_AGAIN}"
        ) from error
    if "\0" in text.rstrip("\0"):
        raise BadInput(f"{path}: not a text file; {_SAVE_AGAIN}")
    return text


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252")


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


def _workbook(path: Path, data: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, and most decks are CSV

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise _too_large(path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which a deck does not use
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # often stated wrongly
                    rows = _cells(sheet.iter_rows(values_only=True))
                    sheets.append(Sheet(sheet.title, _first_rows(rows)))
            return sheets
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook fails in zip, zlib, XML or openpyxl itself
        raise BadInput(f"{path}: not a readable .xlsx workbook; {_SAVE_AGAIN}") from error


def _cells(rows: Iterator[tuple[object, ...]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        cells = ["" if value is None else _tidy(str(value)) for value in values[:_MOST_COLUMNS]]
        if any(cells):
            # A worksheet's cells cannot slip sideways, so no row counts as too long.
            yield Row(number, cells + [""] * (_MOST_COLUMNS - len(cells)))


def _tidy(cell: str) -> str:
    cell = _TERMINAL_COLOR.sub("", cell).replace("_x000D_", " ")  # Excel's carriage return
    cell = _CONTROL.sub(" ", _INVISIBLE.sub("", cell))
    return " ".join(unicodedata.normalize("NFC", cell).split())
