"""The cells of an .xlsx, .xls or .ods workbook, and which of them are merged.

calamine reads every format, but it lays a sheet out in full, which takes gigabytes for one stray
cell far away, and it takes a formula without a result for an empty cell. So it reads only what the
other readers cannot, such as a Strict .xlsx.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import openpyxl
import python_calamine as calamine
import xlrd

from host_tools.decks.cells import MOST_COLUMNS, MOST_ROWS, NO_RESULT, Fault, shows_error
from host_tools.errors import SPOILT_ZIP, BadInput

Place = tuple[int, int]  # row and column, from 0
Merge = tuple[Place, Place]  # its first cell and its last

_MOST_UNPACKED_MB = 500
_MOST_FOR_PYTHON = 10_000_000  # bytes: a deck takes a hundredth of it, and only calamine is quick
_STYLED_NOTHING = (rb'<c r="[^<>]*/>', rb'<row r="[^<>]*(/>|></row>)')
_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "table", "text", "style")
)
_LIBRE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Worksheet:
    name: str
    cells: dict[Place, object] = field(default_factory=dict)
    """Those that are not empty: a value, or a Fault."""
    merges: list[Merge] = field(default_factory=list)


def read_workbook(path: Path, data: bytes) -> list[Worksheet]:
    """The workbook's visible worksheets."""
    try:
        read, cells = _xls, data
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_MB * 10**6:
                    raise BadInput(
                        f"{path}: far too large for a deck; "
                        f"the most is {_MOST_UNPACKED_MB} MB when unpacked"
                    )
                if "content.xml" in archive.namelist():
                    return _ods(archive)
                read, cells = _xlsx, _without_empty_cells(archive)
        # These two raise anything at what they do not know.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            sheets = read(cells) if len(cells) < _MOST_FOR_PYTHON else []
            if any(sheet.cells for sheet in sheets):
                return sheets
        return _any_format(data)
    except calamine.PasswordError as error:
        raise BadInput(f"{path}: this workbook has a password; save it without one") from error
    except (calamine.CalamineError, OSError, KeyError, SyntaxError, *SPOILT_ZIP) as error:
        raise BadInput(
            f"{path}: not a readable .xlsx, .xls or .ods workbook ({error}); save it as CSV UTF-8"
        ) from error


def _without_empty_cells(archive: zipfile.ZipFile) -> bytes:
    """The cells of an .xlsx alone. A sheet that is styled to its end lists millions of others."""
    lean = io.BytesIO()
    with zipfile.ZipFile(lean, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = b"" if name.startswith("xl/media/") else archive.read(name)
            for nothing in _STYLED_NOTHING:
                part = re.sub(nothing, b"", part)
            copy.writestr(name, part)
    return lean.getvalue()


def _xlsx(data: bytes) -> list[Worksheet]:
    results: Any = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    formulas: Any = openpyxl.load_workbook(io.BytesIO(data), keep_links=False)
    found = []
    for source in results.worksheets:
        if source.sheet_state != "visible":
            continue
        found.append(sheet := Worksheet(source.title))
        for left, top, right, bottom in (merge.bounds for merge in source.merged_cells.ranges):
            sheet.merges.append(((top - 1, left - 1), (bottom - 1, right - 1)))
        typed = formulas[source.title]
        for (row, column), cell in source._cells.items():  # iter_rows makes the missing ones too
            place = (row - 1, column - 1)
            if cell.value is not None:
                sheet.cells[place] = (
                    shows_error(cell.value) if cell.data_type == "e" else cell.value
                )
            elif cell.data_type == "n" and typed.cell(row, column).data_type == "f":
                sheet.cells[place] = NO_RESULT
    return found


def _xls(data: bytes) -> list[Worksheet]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    found = []
    for source in book.sheets():
        if source.visibility:  # 0 is visible
            continue
        found.append(sheet := Worksheet(source.name))
        for top, below, left, beyond in source.merged_cells:
            sheet.merges.append(((top, left), (below - 1, beyond - 1)))
        for row, cells in enumerate(source.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    sheet.cells[row, column] = shows_error(xlrd.error_text_from_code[cell.value])
                elif cell.ctype == xlrd.XL_CELL_DATE:  # as when 3/4 was typed: it is no number
                    sheet.cells[row, column] = xlrd.xldate_as_datetime(cell.value, book.datemode)
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    sheet.cells[row, column] = bool(cell.value)
                elif cell.value != "":
                    sheet.cells[row, column] = cell.value
    return found


def _any_format(data: bytes) -> list[Worksheet]:
    book = calamine.load_workbook(io.BytesIO(data))
    wanted = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    found = []
    for about in book.sheets_metadata:
        if (about.typ, about.visible) == wanted:
            source = book.get_sheet_by_name(about.name, load_merged_cells=True)
            rows: list[list[Any]] = source.to_python(skip_empty_area=False, preserve_errors=True)
            cells: dict[Place, object] = {
                (row, column): shows_error(it.value) if isinstance(it, calamine.CellError) else it
                for row, values in enumerate(rows)
                if values.count("") < len(values)
                for column, it in enumerate(values)
                if it != ""
            }
            found.append(Worksheet(about.name, cells, source.merged_cell_ranges))
    return found


def _ods(archive: zipfile.ZipFile) -> list[Worksheet]:
    """calamine gives neither the merges of an .ods nor its errors."""
    manifest = "META-INF/manifest.xml"
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise calamine.PasswordError
    content = fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if style.find(f"*[@{_TABLE}display='false']") is not None
    }
    return [
        _ods_sheet(table)
        for table in content.iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table")
        if table.get(f"{_TABLE}style-name") not in hidden
    ]


def _ods_sheet(table: Element) -> Worksheet:
    def count(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    sheet, top = Worksheet(table.get(f"{_TABLE}name", "")), 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, rows = 0, range(top, top + count(row, "rows-repeated"))
        for cell in row:
            down, across = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if down * across > 1:
                sheet.merges.append(((top, left), (top + down - 1, left + across - 1)))
            columns = range(left, left + count(cell, "columns-repeated"))
            if (value := _ods_value(cell)) != "":
                places = product(rows[: MOST_ROWS + 1], columns[:MOST_COLUMNS])
                sheet.cells |= dict.fromkeys(places, value)
            left = columns.stop
        top = rows.stop
    return sheet


def _ods_value(cell: Element) -> float | str | Fault:
    text = " ".join("".join(_ods_text(line)) for line in cell.iterfind(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_LIBRE}value-type") == "error":
        return shows_error(text)
    if number := cell.get(f"{_OFFICE}value"):
        return float(number)
    if len(cell) == 0 and not kind and cell.get(f"{_TABLE}formula"):
        return NO_RESULT
    return cell.get(f"{_OFFICE}string-value") or text


def _ods_text(element: Element) -> Iterator[str]:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        yield " "
    yield element.text or ""
    for inner in element:
        yield from _ods_text(inner)
        yield inner.tail or ""
