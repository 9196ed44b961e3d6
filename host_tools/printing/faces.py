"""The faces and the back of a deck's cards."""

from birdtable.rules.cards import BIRDS, SHRUBBERY
from host_tools.decks.model import DeckFile
from host_tools.languages import ENGLISH, catalogue
from host_tools.printing.drawing import (
    INK,
    MM,
    WHITE,
    Group,
    Item,
    Shape,
    is_light,
    mix,
    oval,
    placed,
    rectangle,
)
from host_tools.printing.lettering import fitted, height_of
from host_tools.printing.portraits import card_color, card_picture
from host_tools.printing.svg import to_svg
from host_tools.printing.symbols import FEATHER, symbol
from host_tools.typeface import BOLD, REGULAR

SIZES = {BIRDS: (63 * MM, 88 * MM), SHRUBBERY: (63 * MM, 63 * MM)}
EDGE = 3 * MM  # left blank, for a cut that strays
FAINT = "#6b7078"
GROUNDS = {BIRDS: "#3c6ea5", SHRUBBERY: "#47855a"}
_STICKER_RADIUS = 13.5 * MM  # shows around a 25 mm sticker


def face_svg(deck: DeckFile, index: int, language: str = ENGLISH) -> str:
    """The face of `deck.cards[index]`, as in the PDF."""
    return to_svg(face(deck, index), *SIZES[deck.game], deck.cards[index]["name"], language)


def back_svg(deck: DeckFile, language: str = ENGLISH) -> str:
    _ = catalogue(language).gettext
    return to_svg(back(deck.game, language), *SIZES[deck.game], _("A card, face down"), language)


def face(deck: DeckFile, index: int, low_ink: bool = False, large: bool = False) -> Group:
    """Large print leaves out the fact, to make room."""
    usual, in_large_print = _LAYOUTS[deck.game]
    items = (in_large_print if large else usual)(deck, index, low_ink)
    return Group([Shape(rectangle(0, 0, *SIZES[deck.game]), WHITE), *items])


def back(game: str, language: str = ENGLISH, low_ink: bool = False) -> Group:
    """The same when turned half round, so that it suits either way of printing two-sided."""
    width, height = SIZES[game]
    ground = GROUNDS[game]
    panel = rectangle(EDGE - width / 2, EDGE - height / 2, width - 2 * EDGE, height - 2 * EDGE, 7)
    motif = (
        "M-8-2Q-3-6 0 1Q3-6 8-2Q3-2 0 4Q-3-2-8-2Z" if game == BIRDS else "M-7 4Q-5-6 7-4Q5 6-7 4Z"
    )
    pattern: list[Item] = [
        placed([Shape(motif, mix(ground, WHITE, 0.35))], 24 * column + 12 * (row % 2), 17 * row + 9)
        for row in range(7)
        for column in range(-4, 4)
    ]
    half = [Group(pattern, clip=panel)]
    painted: list[Item] = [
        Shape(panel, ground),
        *(placed(half, 0, 0, 1, turn) for turn in (0, 180)),
    ]
    centered: list[Item] = [*([] if low_ink else painted), *sticker_ring(ground, language)]
    return Group(
        [Shape(rectangle(0, 0, width, height), WHITE), placed(centered, width / 2, height / 2)]
    )


def sticker_ring(color: str, language: str) -> list[Item]:
    """Around the origin."""
    _ = catalogue(language).gettext
    label = fitted(_("sticker here"), (-29, 4, 58, 12), REGULAR, 8, FAINT)
    return [
        Shape(oval(0, 0, _STICKER_RADIUS + 4), WHITE),
        Shape(oval(0, 0, _STICKER_RADIUS), "", color, 0.8),
        *(placed(label, 0, 0, 1, turn) for turn in (0, 180)),
    ]


def _fact_height(fact: str, width: float, size: float, least: float, most: float) -> float:
    """The picture gives way to a long fact, but only so far."""
    return min(most, max(least, height_of(fact, width, REGULAR, size)))


def _birds_face(deck: DeckFile, index: int, low_ink: bool) -> list[Item]:
    card = deck.cards[index]
    width, height = SIZES[BIRDS]
    inner = width - 2 * EDGE
    color = card_color(deck, index)
    fact = _fact_height(card["fact"], inner - 4, 9.5, 36, 104) if card["fact"] else 0
    foot = height - EDGE - 8
    name_top = foot - fact - 23
    strip, corner = rectangle(EDGE, EDGE, inner, 30, 6), rectangle(EDGE, EDGE, 36, 30, 6)
    heading = [Shape(strip, mix(color, WHITE, 0.86)), Shape(corner, color)]
    return [
        *([Shape(corner, "", color)] if low_ink else heading),
        *fitted(
            str(card["number"]), (EDGE, EDGE - 1, 36, 32), BOLD, 27, color if low_ink else WHITE
        ),
        *fitted(card["category"], (EDGE + 40, EDGE + 2, inner - 44, 26), BOLD, 13),
        card_picture(deck, index, (EDGE, 42, inner, name_top - 44), low_ink=low_ink),
        *fitted(card["name"], (EDGE, name_top, inner, 21), BOLD, 13.5),
        *fitted(card["fact"], (EDGE + 2, foot - fact - 1, inner - 4, fact), REGULAR, 9.5),
        *fitted(card["id"], (EDGE, foot + 1, inner, 7), REGULAR, 6, FAINT, 1),
    ]


def _shrubbery_face(deck: DeckFile, index: int, low_ink: bool) -> list[Item]:
    card = deck.cards[index]
    side = SIZES[SHRUBBERY][0]
    inner = side - 2 * EDGE
    banner = side - EDGE - 31
    fact = _fact_height(card["fact"], inner, 7.3, 17, 46) if card["fact"] else 0
    upper = banner - fact - 4 - EDGE
    details: list[Item] = [
        placed(FEATHER, 10, 11),
        *fitted(str(card["feathers"]), (19, -2, 25, 27), BOLD, 23),
    ]
    for at, column in enumerate(("color", "family", "range")):
        top = 25 + 30.5 * at
        details.append(placed(symbol(deck, column, card[column]), 22, top + 10))
        details += fitted(card[column], (0, top + 19.5, 44, 10.5), BOLD, 8)
    return [
        placed(details, EDGE, EDGE, min(1, upper / 117)),
        card_picture(deck, index, (EDGE + 47, EDGE, inner - 47, upper), low_ink=low_ink),
        *fitted(card["fact"], (EDGE, banner - fact - 2, inner, fact), REGULAR, 7.3),
        *_banner(deck, index, low_ink, 18, 12.5),
    ]


def _banner(deck: DeckFile, index: int, low_ink: bool, deep: float, size: float) -> list[Item]:
    """Its point shows from across the table whom the card faces."""
    card, paint = deck.cards[index], card_color(deck, index)
    side = SIZES[SHRUBBERY][0]
    right = side - EDGE
    top = right - 13 - deep
    point = (
        f"M{EDGE:g} {top:g}H{right:g}v{deep}L{side / 2:g} {right + 1:g}L{EDGE:g} {right - 13:g}Z"
    )
    lettering = INK if low_ink or is_light(paint) else WHITE
    name = (EDGE + 4, top + 1.5, right - EDGE - 8, deep - 1)
    return [
        Group([Shape(point, "", paint, 4)], clip=point) if low_ink else Shape(point, paint),
        Shape(point, "", INK, 0.8),
        *fitted(card["name"], name, BOLD, size, lettering),
        *fitted(card["id"], (right - 30, right - 7, 30, 8), REGULAR, 6, FAINT, 1),
    ]


def _large_birds_face(deck: DeckFile, index: int, low_ink: bool) -> list[Item]:
    card, color = deck.cards[index], card_color(deck, index)
    width, height = SIZES[BIRDS]
    inner, foot = width - 2 * EDGE, height - EDGE - 8
    corner = rectangle(EDGE, EDGE, 62, 60, 8)
    ink = INK if low_ink else WHITE
    return [
        Shape(corner, "", color, 2) if low_ink else Shape(corner, color),
        *fitted(str(card["number"]), (EDGE + 2, EDGE - 2, 58, 64), BOLD, 54, ink),
        *fitted(card["category"], (EDGE + 66, EDGE, inner - 66, 60), BOLD, 20),
        card_picture(deck, index, (EDGE, EDGE + 64, inner, foot - EDGE - 114), low_ink=low_ink),
        *fitted(card["name"], (EDGE, foot - 49, inner, 49), BOLD, 21),
        *fitted(card["id"], (EDGE, foot + 1, inner, 7), REGULAR, 6, FAINT, 1),
    ]


def _large_shrubbery_face(deck: DeckFile, index: int, low_ink: bool) -> list[Item]:
    card = deck.cards[index]
    right = SIZES[SHRUBBERY][0] - EDGE
    items: list[Item] = [
        placed(FEATHER, EDGE + 16, EDGE + 22, 1.7),
        *fitted(str(card["feathers"]), (EDGE + 34, EDGE - 3, 44, 50), BOLD, 43, align=0),
        card_picture(deck, index, (right - 68, EDGE, 68, 68), low_ink=low_ink),
    ]
    for at, column in enumerate(("color", "family", "range")):
        top = EDGE + 44 + 27 * at
        room = right - EDGE - 34 - (0 if at else 70)  # the first row runs beside the picture
        sign = symbol(deck, column, card[column], bold=True)
        items.append(placed(sign, EDGE + 15, top + 13, 1.35))
        items += fitted(card[column], (EDGE + 34, top + 1, room, 24), BOLD, 20, align=0)
    return items + _banner(deck, index, low_ink, 21, 17)


_LAYOUTS = {
    BIRDS: (_birds_face, _large_birds_face),
    SHRUBBERY: (_shrubbery_face, _large_shrubbery_face),
}
