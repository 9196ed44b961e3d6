"""Each kind of workbook is read as its sheet looks."""

import tracemalloc
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, style, table, text
from openpyxl.worksheet.merge import MergedCellRange

from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput

LIBRE_OFFICE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"

# A merge is its first row, first column, last row and last column. Its other cells keep their text.


def xlsx(path, rows, merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for top, left, bottom, right in merges:
        cells = f"{chr(65 + left)}{top + 1}:{chr(65 + right)}{bottom + 1}"
        book.active.merged_cells.add(MergedCellRange(book.active, cells))
    book.save(path)


def xls(path, rows, merges):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Birds")
    for down, row in enumerate(rows):
        for across, value in enumerate(row):
            if str(value).startswith("#"):
                sheet.row(down).set_cell_error(across, value.replace("#N/A", "#N/A!"))
            else:
                sheet.write(down, across, value)
    sheet.merged_ranges.extend((top, bottom, left, right) for top, left, bottom, right in merges)
    book.save(path)


def ods(path, rows, merges):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Birds")
    for down, row in enumerate(rows):
        sheet.addElement(line := table.TableRow())
        for across, value in enumerate(row or [""]):
            kind, more = table.TableCell, {}
            if str(value).startswith("#"):  # an error, as LibreOffice saves it
                more["stringvalue"] = ""
            for top, left, bottom, right in merges:
                if (top, left) == (down, across):
                    more["numberrowsspanned"] = bottom - top + 1
                    more["numbercolumnsspanned"] = right - left + 1
                elif top <= down <= bottom and left <= across <= right:
                    kind = table.CoveredTableCell
            line.addElement(cell := kind(valuetype="string", **more))
            if "stringvalue" in more:
                cell.attributes[LIBRE_OFFICE, "value-type"] = "error"
                cell.get_nsprefix(LIBRE_OFFICE)
            cell.addElement(text.P(text=str(value)))
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


@pytest.fixture(params=[xlsx, xls, ods])
def read(request, tmp_path):
    def save_and_read(rows, merges=()):
        path = tmp_path / f"mine.{request.param.__name__}"
        request.param(path, rows, merges)
        return read_deck(path)

    return save_and_read


HEADER = ["", "number", "category", "name", "fact"]
PLAIN = [[], HEADER, ["", 1, "Owls", "Elf", ""], ["", 1, "Owls", "Barn", "Pale."]]
CARDS = [
    {"id": "1", "number": 1, "category": "Owls", "name": "Elf", "fact": ""},
    {"id": "2", "number": 1, "category": "Owls", "name": "Barn", "fact": "Pale."},
]


def test_a_plain_sheet(read):
    assert read(PLAIN).cards == CARDS


@pytest.mark.parametrize("hidden", [["", ""], [7, "Gulls"]])
def test_cells_merged_downward_show_their_first(read, hidden):
    rows = [*PLAIN[:3], ["", *hidden, "Barn", "Pale."]]
    assert read(rows, [(2, 1, 3, 1), (2, 2, 3, 2)]).cards == CARDS


def test_cells_merged_across_and_cards_two_rows_high(read):
    rows = [
        ["number", "category", "name", "", "fact"],
        [1, "Owls", "Elf", "", "old"],
        ["", "", "old", "", ""],
        [1, "Owls", "Barn", "", "Pale."],
    ]
    deck = read(rows, [(0, 2, 0, 3), (1, 0, 2, 0), (1, 1, 2, 1), (1, 2, 2, 4), (3, 2, 3, 3)])
    assert deck.cards == CARDS
    assert not any("not used" in warning for warning in deck.warnings)


def test_a_blank_that_is_not_merged_is_a_fault(read):
    with pytest.raises(BadInput, match='row 4, column "category": is empty'):
        read([*PLAIN[:3], ["", 1, "", "Barn", ""]])


@pytest.mark.parametrize("save", [xlsx, xls, ods])
@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (["", *["#REF!"] * 4], 'row 5, column "name": shows the spreadsheet error #REF!'),
        (["", 1, "Owls", "Snowy", "#N/A"], 'row 5, column "fact": shows the spreadsheet error'),
    ],
)
def test_a_cell_that_shows_an_error_is_not_taken_for_empty(tmp_path, save, row, fault):
    save(path := tmp_path / f"mine.{save.__name__}", [*PLAIN, row], ())
    with pytest.raises(BadInput, match=fault):
        read_deck(path)


def rewrite(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old.encode() in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old.encode(), new.encode()))


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_cell_that_is_marked_as_an_error_is_one_whatever_it_shows(tmp_path, save):
    save(path := tmp_path / "mine", [*PLAIN, ["", 1, "Owls", "#REF!", ""]], ())
    rewrite(path, "#REF!", "Oops")
    with pytest.raises(BadInput, match='row 5, column "name": shows the spreadsheet error Oops'):
        read_deck(path)


@pytest.mark.parametrize(
    ("row", "column"),
    [(["", "=Z1", "=Z2", "=Z3"], "name"), (["", 1, "Owls", "Elf", "=Z1"], "fact")],
)
def test_a_formula_without_a_result_is_not_taken_for_empty(tmp_path, row, column):
    xlsx(path := tmp_path / "mine.xlsx", [*PLAIN, row], ())
    with pytest.raises(BadInput, match=f'row 5, column "{column}": its formula has no result'):
        read_deck(path)


def test_a_formula_without_a_result_in_an_ods(tmp_path):
    ods(path := tmp_path / "mine.ods", [*PLAIN, ["", 1, "Owls", "Snowy"]], ())
    last = "Snowy</text:p></table:table-cell>"
    rewrite(path, last, last + '<table:table-cell table:formula="of:=[.Z1]"/>')
    with pytest.raises(BadInput, match='row 5, column "fact": its formula has no result'):
        read_deck(path)


def test_a_formula_gives_its_result_even_an_empty_one(tmp_path):
    xlsx(path := tmp_path / "mine.xlsx", [*PLAIN[:2], ["", 7, "Owls", "Elf", 8], PLAIN[3]], ())
    rewrite(path, "<v>7</v>", "<f>Z1</f><v>1</v>")
    rewrite(path, 't="n"><v>8</v>', 't="str"><f>Z2</f><v></v>')
    assert read_deck(path).cards == CARDS


def test_a_picture_in_a_cell_is_named_as_such(tmp_path):
    rows = [["number", "category", "name", "photo"], [1, "Owls", "Elf", "#VALUE!"]]
    xlsx(path := tmp_path / "mine.xlsx", rows, ())
    deck = read_deck(path)
    assert deck.doubts[0].startswith('row 2, column "picture": holds a picture')
    assert deck.cards[0]["picture"] == ""


def stray_in_xlsx(path):
    xlsx(path, PLAIN, ())
    book = openpyxl.load_workbook(path)
    book.active["XFD1048576"] = book.create_sheet()["ZZ900000"] = "x"
    book.save(path)


def stray_in_ods(path):
    ods(path, PLAIN, ())
    far = (
        '<table:table-row table:number-rows-repeated="1048571"/>'
        '<table:table-row><table:table-cell table:number-columns-repeated="16383"/>'
        "<table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>"
    )
    rewrite(path, "</table:table>", far + "</table:table>")


def stray_in_xls(path):
    xls(path, [*PLAIN, *[[]] * 65_531, [""] * 255 + ["x"]], ())


@pytest.mark.parametrize("save", [stray_in_xlsx, stray_in_xls, stray_in_ods])
def test_a_stray_cell_far_away_costs_nothing(tmp_path, save):
    save(path := tmp_path / "mine.xlsx")
    tracemalloc.start()
    try:
        assert read_deck(path).cards == CARDS
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


def test_a_strict_xlsx_opens(tmp_path):
    xlsx(path := tmp_path / "mine.xlsx", PLAIN, ())
    usual = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    rewrite(path, usual, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    assert read_deck(path).cards == CARDS


def test_a_hidden_sheet_of_an_ods_is_passed_over(tmp_path):
    ods(path := tmp_path / "mine.ods", PLAIN, ())
    book = opendocument.load(str(path))
    book.automaticstyles.addElement(hidden := style.Style(name="hidden", family="table"))
    hidden.addElement(style.TableProperties(display="false"))
    book.getElementsByType(table.Table)[0].setAttribute("stylename", "hidden")
    book.save(str(path))
    with pytest.raises(BadInput, match="the file is empty"):
        read_deck(path)


def test_text_that_looks_like_the_mark_of_an_error_stays_as_it_is(read):
    fact = 'It sings t="e" office:string-value="" > all day.'
    assert read([*PLAIN, ["", 1, "Owls", "Snowy", fact]]).cards[-1]["fact"] == fact


def test_styled_empty_rows_hold_nothing_however_large_they_unpack(tmp_path):
    xlsx(tmp_path / "small.xlsx", PLAIN, ())
    row = '<row r="{0}" customFormat="1" s="0"' + " " * 500 + '><c r="A{0}" s="0"/></row>'
    empty = "".join(map(row.format, range(9, 50_000))).encode()
    with (
        zipfile.ZipFile(tmp_path / "small.xlsx") as small,
        zipfile.ZipFile(tmp_path / "large.xlsx", "w") as large,
    ):
        for name in small.namelist():
            large.writestr(name, small.read(name).replace(b"</sheetData>", empty + b"</sheetData>"))
    assert (tmp_path / "large.xlsx").stat().st_size > 25_000_000
    assert read_deck(tmp_path / "large.xlsx").cards == CARDS
