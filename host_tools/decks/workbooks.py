"""The cells of an .xlsx, .xls or .ods workbook, and which of them are merged."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import (
    CalamineError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from host_tools.decks.encoding import SAVE_AGAIN
from host_tools.errors import SPOILT_ZIP, BadInput

Place = tuple[int, int]  # row and column, from 0
Merge = tuple[Place, Place]  # its first cell and its last

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# How .xlsx and .ods mark a cell that shows an error, and the same for a cell of text.
_ERROR_MARKS = {rb' t="e"(?=[^<>]*>)': b' t="str"', rb' office:string-value=""(?=[^<>]*>)': b""}


@dataclass
class Worksheet:
    name: str
    cells: list[list[object]]
    merges: list[Merge]


def read_workbook(path: Path, data: bytes) -> list[Worksheet]:
    """Its visible worksheets."""
    try:
        book = load_workbook(_errors_as_text(data))
        found = []
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_name(about.name)
                is_ods = b"opendocument.spreadsheet" in data[:200]
                merges = None if is_ods else sheet.merged_cell_ranges
                cells: list[list[object]] = sheet.to_python(skip_empty_area=False)  # type: ignore[assignment]
                found.append(
                    Worksheet(
                        sheet.name,
                        cells,
                        _ods_merges(data, sheet.name) if merges is None else merges,
                    )
                )
        return found
    except PasswordError as error:
        raise BadInput(f"{path}: this workbook has a password; save it without one") from error
    except (CalamineError, OSError, KeyError, SyntaxError, *SPOILT_ZIP) as error:
        raise BadInput(
            f"{path}: not a readable .xlsx, .xls or .ods workbook ({error}); {SAVE_AGAIN}"
        ) from error


def _errors_as_text(data: bytes) -> io.BytesIO:
    """calamine gives #REF! as an empty cell, so a row of them would be a card lost in silence."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            part = old.read(name)
            for error, text in _ERROR_MARKS.items():
                part = re.sub(error, text, part)
            new.writestr(name, part)
    copy.seek(0)
    return copy


def _ods_merges(data: bytes, name: str) -> list[Merge]:
    """calamine reports merges for Excel's formats alone."""

    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    rows = (
        row
        for table in tables
        if table.get(f"{_TABLE}name") == name
        for row in table.iter(f"{_TABLE}table-row")
    )
    merges, top = [], 0
    for row in rows:
        left = 0
        for cell in row:
            down, across = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if down * across > 1:
                merges.append(((top, left), (top + down - 1, left + across - 1)))
            left += count(cell, "columns-repeated")
        top += count(row, "rows-repeated")
    return merges
