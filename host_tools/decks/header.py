"""Find a deck's header row, and with it the game."""

import re
from dataclasses import dataclass

from anyascii import anyascii

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.text import N_
from host_tools.decks.model import COLUMNS
from host_tools.decks.sheets import Row, Sheet
from host_tools.errors import BadInput

EXTRAS = ("picture", "sound", "count")  # of either game
OPTIONAL = ("id", "fact", *EXTRAS)
GAME_NAMES = {BIRDS: N_("Game of Birds"), SHRUBBERY: N_("Shrubbery")}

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
    "picture": ("picture photo image", "pictures photos images photograph pic img"),
    "sound": ("sound recording", "sounds recordings audio"),
    "count": ("count qty quantity copies", "amount"),
}
# German, French and Spanish, without accents. "Nombre" is Spanish here.
_OTHER_HEADINGS = {
    "id": ("kennung kartenid identifiant identificador", ""),
    "number": ("nummer eckzahl numero", "zahl n"),
    "category": ("kategorie categorie categoria", "gruppe groupe grupo"),
    "name": (
        "vogelname nom nomdeloiseau nombredelave",
        "vogel art vogelart oiseau espece nombre ave pajaro especie",
    ),
    "color": ("farbe couleur", "farben couleurs colores"),
    "family": ("familie famille familia", "familien familles familias"),
    "range": (
        "verbreitung verbreitungsgebiet repartition airederepartition distribucion",
        "gebiet vorkommen lebensraum aire zone zona area habitat",
    ),
    "feathers": ("federn plumes plumas", "feder plume pluma punkte puntos"),
    "fact": (
        "wissenswertes fakt anecdote curiosidad dato datocurioso",
        "beschreibung info texte fait descripcion texto",
    ),
    "picture": ("bild foto imagen", "bilder fotos imagenes"),
    "sound": ("aufnahme enregistrement grabacion", "ton son sonido"),
    "count": ("anzahl quantite exemplaires cantidad copias ejemplares", "menge stuck qte"),
}
_MEANINGS = {
    heading: (column, doubt, headings is _HEADINGS)
    for headings in (_OTHER_HEADINGS, _HEADINGS)
    for column, lists in headings.items()
    for doubt, words in enumerate(lists)
    for heading in words.split()
}


@dataclass
class Header:
    game: str
    row: Row
    places: dict[str, int]  # column: index of its cell
    below: list[Row]

    def unused(self) -> list[str]:
        """A warning for each other column that has a heading, or holds something."""
        taken = {*self.places.values(), *self.row.spread}
        return [
            f'the column "{heading[:60]}" is not used'
            if heading
            else f"column {at + 1} has no heading, and is not used"
            for at, heading in enumerate(self.row.cells)
            if at not in taken and (heading or any(row.own(at) for row in self.below))
        ]


def find_header(source: str, sheets: list[Sheet]) -> Header:
    """The first row that names all of a game's columns; refuses by the row that comes nearest."""
    best = [(sheet, max(sheet.rows, key=_fit)) for sheet in sheets if sheet.rows]
    if not best:
        raise BadInput(f"{source}: the file is empty; `birdtable deck new` writes a template")
    sheet, row = max(best, key=lambda pair: _fit(pair[1]))
    rivals = [(other, its) for other, its in best if other.name and _fit(its) == _fit(row)]
    whole = [other.name for other, its in rivals if not _lacking(_named(its))]
    if len(whole) > 1:
        names = " and ".join(f'"{name}"' for name in whole)
        raise BadInput(f"{source}: the worksheets {names} each hold a deck; keep one to a file")
    if _fit(row) < 0.4:
        wanted = "; or ".join(
            f"{', '.join(_essential(game))} ({GAME_NAMES[game]})" for game in COLUMNS
        )
        faults = "".join(f"; row {row.number}: {row.fault}" for row in sheet.rows[:1] if row.fault)
        likely = max((row for sheet in sheets for row in sheet.rows[:20]), key=_filled)
        raise BadInput(
            f"{source}: no header row that is known; one row must name the columns {wanted}"
            f"{faults or _unknown(likely, f'. Row {likely.number} has')}"
        )

    found = _named(row)
    game = _game_of(found)
    problems = [
        f'no column is headed "{column}", which a {GAME_NAMES[game]} deck needs'
        + _unknown(row, "; not known:")
        for column in _lacking(found)
    ]
    if all(_share(found, other) == 1 for other in COLUMNS):
        problems.append("it has the columns of both games; remove those of one")
    columns = (*COLUMNS[game], *EXTRAS)
    for column in columns:
        if column not in EXTRAS and len(found.get(column, ())) > 1:
            both = " and ".join(f'{at + 1} ("{row.cells[at]}")' for at in found[column])
            problems.append(f'columns {both} could each be "{column}"; rename or remove one')
    if problems:
        raise BadInput("\n".join(f"{source}: row {row.number}: {text}" for text in problems))
    places = {column: found[column][0] for column in columns if column in found}
    # Printed or joined lists repeat their header.
    below = [other for other in sheet.rows if other.number > row.number and _named(other) != found]
    return Header(game, row, places, below)


def _needed(game: str) -> list[str]:
    return [column for column in COLUMNS[game] if column not in OPTIONAL]


def _essential(game: str) -> list[str]:
    """Game of Birds is played without the birds' names."""
    return [it for it in _needed(game) if (game, it) != (BIRDS, "name")]


def _game_of(found: dict[str, list[int]]) -> str:
    return max(COLUMNS, key=lambda game: _share(found, game))


def _lacking(found: dict[str, list[int]]) -> list[str]:
    """The columns that a header still needs."""
    return [it for it in _essential(_game_of(found)) if it not in found]


def _filled(row: Row) -> int:
    return sum(bool(row.own(at)) for at in range(len(row.cells)))


def _unknown(row: Row, lead: str) -> str:
    cells = [row.own(at) for at in range(len(row.cells))]
    quoted = [f'"{cell[:40]}"' for cell in cells if cell and not _meaning(cell)]
    return f"{lead} {', '.join(quoted[:10])}" if quoted else ""


def _meaning(cell: str) -> tuple[str, int, bool] | None:
    if not 0 < len(cell) < 60:
        return None
    heading = anyascii(re.sub(r"\(.*?\)|[^\w#]|_", "", cell.casefold()))
    return _MEANINGS.get(heading) or _MEANINGS.get(heading.strip("#"))


def _named(row: Row) -> dict[str, list[int]]:
    """Column: the cells that name it most surely."""
    meanings = {at: known for at in range(len(row.cells)) if (known := _meaning(row.own(at)))}
    english = {column for column, _, is_english in meanings.values() if is_english}
    # A whole English header is not put in doubt by translations beside it.
    whole = any(english.issuperset(_needed(game)) for game in COLUMNS)
    found: dict[str, dict[int, list[int]]] = {}
    for at, (column, doubt, is_english) in meanings.items():
        doubt += 2 * (whole and not is_english)
        found.setdefault(column, {}).setdefault(doubt, []).append(at)
    return {column: cells[min(cells)] for column, cells in found.items()}


def _share(found: dict[str, list[int]], game: str) -> float:
    return sum(column in found for column in _needed(game)) / len(_needed(game))


def _fit(row: Row) -> float:
    found = _named(row)
    return max(_share(found, game) for game in COLUMNS)
