"""Find a deck's header row, and with it the game."""

import re
from dataclasses import dataclass

from birdtable.rules.cards import BIRDS, SHRUBBERY
from host_tools.decks.model import COLUMNS
from host_tools.decks.sheets import Row, Sheet
from host_tools.errors import BadInput

OPTIONAL = ("id", "fact")
GAME_NAMES = {BIRDS: "Game of Birds", SHRUBBERY: "Shrubbery"}

# Column: headings that surely mean it, then those that do when there is no surer one.
_HEADINGS = {
    "id": ("id cardid", ""),
    "number": ("number cornernumber categorynumber", "numbers no nr num corner #"),
    "category": ("category categoryname", "categories"),
    "name": ("name birdname", "names bird birds commonname species cardname"),
    "color": ("color colour colorcode colourcode", "colors colours"),
    "family": ("family birdfamily familyname", "families"),
    "range": ("range", "ranges region"),
    "feathers": (
        "feathers feather feathercount numberoffeathers nooffeathers",
        "#feathers #offeathers points",
    ),
    "fact": ("fact facts funfact readingmatter", "text description"),
}
_MEANINGS = {
    heading: (column, doubt)
    for column, lists in _HEADINGS.items()
    for doubt, headings in enumerate(lists)
    for heading in headings.split()
}


@dataclass
class Header:
    game: str
    row: Row
    places: dict[str, int]  # column: index of its cell
    below: list[Row]


def find_header(source: str, sheets: list[Sheet]) -> Header:
    """The first row that names all of a game's columns; refuses by the row that comes nearest."""
    best = [(sheet, max(sheet.rows, key=_fit)) for sheet in sheets if sheet.rows]
    if not best:
        raise BadInput(f"{source}: the file is empty; `birdtable deck new` writes a template")
    whole = [sheet.name for sheet, row in best if sheet.name and _fit(row) == 1]
    if len(whole) > 1:
        names = " and ".join(f'"{name}"' for name in whole)
        raise BadInput(f"{source}: the worksheets {names} each hold a deck; keep one to a file")
    sheet, row = max(best, key=lambda pair: _fit(pair[1]))
    if _fit(row) < 0.4:
        wanted = "; or ".join(
            f"{', '.join(_needed(game))} ({GAME_NAMES[game]})" for game in COLUMNS
        )
        faults = "".join(f"; row {row.number}: {row.fault}" for row in sheet.rows[:1] if row.fault)
        raise BadInput(f"{source}: no header row; one row must name the columns {wanted}{faults}")

    found = _named(row)
    game = max(COLUMNS, key=lambda game: _share(found, game))
    problems = [
        f'no column is headed "{column}", which a {GAME_NAMES[game]} deck needs'
        for column in _needed(game)
        if column not in found
    ]
    if all(_share(found, other) == 1 for other in COLUMNS):
        problems.append("it has the columns of both games; remove those of one")
    for column in COLUMNS[game]:
        if len(found.get(column, ())) > 1:
            both = " and ".join(f'{at + 1} ("{row.cells[at]}")' for at in found[column])
            problems.append(f'columns {both} could each be "{column}"; rename or remove one')
    if problems:
        raise BadInput("\n".join(f"{source}: row {row.number}: {text}" for text in problems))
    places = {column: found[column][0] for column in COLUMNS[game] if column in found}
    # Printed or joined lists repeat their header.
    below = [other for other in sheet.rows if other.number > row.number and _named(other) != found]
    return Header(game, row, places, below)


def _needed(game: str) -> list[str]:
    return [column for column in COLUMNS[game] if column not in OPTIONAL]


def _named(row: Row) -> dict[str, list[int]]:
    """Column: the cells that name it most surely."""
    found: dict[str, dict[int, list[int]]] = {}
    for at, cell in enumerate(row.cells):
        if 0 < len(cell) < 60:
            heading = re.sub(r"\(.*?\)|[^\w#]|_", "", cell.casefold())
            if meaning := _MEANINGS.get(heading) or _MEANINGS.get(heading.strip("#")):
                found.setdefault(meaning[0], {}).setdefault(meaning[1], []).append(at)
    return {column: cells[min(cells)] for column, cells in found.items()}


def _share(found: dict[str, list[int]], game: str) -> float:
    return sum(column in found for column in _needed(game)) / len(_needed(game))


def _fit(row: Row) -> float:
    found = _named(row)
    return max(_share(found, game) for game in COLUMNS)
