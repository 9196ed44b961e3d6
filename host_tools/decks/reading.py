"""Read a deck file and check it. docs/decks.md describes what is accepted."""

import os
import re
import unicodedata
from collections import Counter
from decimal import Decimal
from pathlib import Path

from birdtable.rules.cards import BIRDS, MOST_CARDS
from host_tools.decks.advice import advise
from host_tools.decks.header import OPTIONAL, Header, find_header
from host_tools.decks.model import COLUMNS, Card, DeckFile
from host_tools.decks.sheets import Row, read_sheets
from host_tools.errors import BadInput

BUILT_IN = ("birds", "birds-misprint", "shrubbery")
LONGEST = {"id": 40, "name": 60, "fact": 800} | dict.fromkeys(
    ("category", "color", "family", "range"), 40
)
"""Column: the most characters that a card has room for."""

_BOUNDS = {"number": (1, 99), "feathers": (0, 99)}
# Not "1.000" or "1,000", which are a thousand to half the world.
_WHOLE = re.compile(r"\+?\d{1,9}([.,](0{0,2}|0{4,}))?|\d([.,]\d{1,18})?[eE]\+?0?\d")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")

_Problem = tuple[int, str]  # the row, and what follows "row N" in the message


def read_deck(spec: str | Path) -> DeckFile:
    """The deck in a file, or a built-in deck by name. Raises BadInput with every problem.

    A built-in name wins over a file of that name, which `./birds` or a Path still reaches.
    """
    source = str(spec)
    header = find_header(source, read_sheets(_locate(spec)))
    rows = [row for row in header.below if _holds_card(row, header)]
    if not rows:
        raise BadInput(f"{source}: no cards below the header in row {header.row.number}")
    if len(rows) > MOST_CARDS:
        raise BadInput(
            f"{source}: row {rows[MOST_CARDS].number}: too many cards; "
            f"a deck holds at most {MOST_CARDS}"
        )

    problems: list[_Problem] = []
    cards = {
        row.number: _card(row, position, header, problems) for position, row in enumerate(rows, 1)
    }
    for column in ("name", "category", "color", "family", "range"):
        _spell_alike([card for card in cards.values() if column in card], column)
    problems += _repeated_ids(cards)
    if header.game == BIRDS:
        problems += _disagreements(cards, "number", "category")
        problems += _disagreements(cards, "category", "number")
    if problems:
        problems.sort(key=lambda problem: problem[0])
        raise BadInput("\n".join(f"{source}: row {row}{text}" for row, text in problems))
    return DeckFile(header.game, list(cards.values()), source, advise(header.game, cards))


def _locate(spec: str | Path) -> Path:
    name = str(spec).casefold()
    if name in BUILT_IN and (isinstance(spec, str) or not os.path.isfile(spec)):
        return Path(__file__).with_name("builtin") / f"{name}.csv"
    if not os.path.exists(spec):
        raise BadInput(f"{spec}: no such file; the built-in decks are {', '.join(BUILT_IN)}")
    return Path(spec)


def _holds_card(row: Row, header: Header) -> bool:
    if row.fault:
        return True
    filled = {column for column, at in header.places.items() if any(row.cells[at : at + 1])}
    if re.match(r"# \D", row.cells[0]):  # a comment, unless it is a whole card
        return filled >= header.places.keys() - set(OPTIONAL)
    return bool(filled)


def _card(row: Row, position: int, header: Header, problems: list[_Problem]) -> Card:
    """The row's good values; the others are added to `problems`."""
    fault, width = row.fault, len(header.row.cells)
    if any(row.cells[width:]):
        fault = (
            f"more cells than the header's {width}; "
            "put quotation marks around text that holds the separator"
        )
    if fault:
        problems.append((row.number, f": {fault}"))
        return {}
    card: Card = {}
    for column in COLUMNS[header.game]:
        at = header.places.get(column, len(row.cells))
        try:
            card[column] = _value(column, row.cells[at] if at < len(row.cells) else "")
        except ValueError as error:
            problems.append((row.number, f', column "{column}": {error}'))
    if card.get("id") == "":
        card["id"] = str(position)
    return card


def _value(column: str, text: str) -> str | int:
    if not text and column not in OPTIONAL:
        raise ValueError("is empty")
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError(f"holds the spreadsheet error {text}")
    if column in _BOUNDS:
        least, most = _BOUNDS[column]
        whole = _WHOLE.fullmatch(text.removeprefix("'"))
        number = Decimal(whole[0].replace(",", ".")) if whole else None
        if number not in range(least, most + 1):
            raise ValueError(f'"{text[:40]}" is not a whole number from {least} to {most}')
        return int(number or 0)
    if len(text) > LONGEST[column]:
        raise ValueError(f"has {len(text)} characters; a card has room for {LONGEST[column]}")
    if column == "id" and re.fullmatch(r"\d+[.,]00?", text):
        return re.split("[.,]", text)[0]
    return text


def _spell_alike(cards: list[Card], column: str) -> None:
    """Give values that differ only in how they were typed their commonest spelling."""
    counts = Counter(card[column] for card in cards)
    chosen: dict[str, str] = {}
    # In a tie "Black" beats "black" and "BLACK", wherever in the file each stands.
    for text in sorted(counts, key=lambda text: (-counts[text], text.islower(), text.isupper())):
        chosen.setdefault(_meaning(text), text)
    for card in cards:
        card[column] = chosen[_meaning(card[column])]


def _meaning(text: str) -> str:
    """Without letter case, letter width, a closing period or a curl in the apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'").removesuffix(".")


def _repeated_ids(cards: dict[int, Card]) -> list[_Problem]:
    first: dict[str, int] = {}
    return [
        (row, f', column "id": "{card["id"]}" is already the id of row {earlier}')
        for row, card in cards.items()
        if "id" in card and (earlier := first.setdefault(card["id"].casefold(), row)) != row
    ]


def _disagreements(cards: dict[int, Card], key: str, column: str) -> list[_Problem]:
    """The rows whose `column` is not the one that most cards with their `key` have."""
    groups: dict[object, dict[int, object]] = {}
    for row, card in cards.items():
        if key in card and column in card:
            groups.setdefault(card[key], {})[row] = card[column]
    problems = []
    for shared, values in groups.items():
        usual = Counter(values.values()).most_common(1)[0][0]
        example = next(row for row, value in values.items() if value == usual)
        against = f'but {key} "{shared}" has "{usual}" in row {example}'
        problems += [
            (row, f', column "{column}": "{value}", {against}')
            for row, value in values.items()
            if value != usual
        ]
    return problems
