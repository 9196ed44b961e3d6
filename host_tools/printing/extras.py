"""What can be printed besides the deck: tokens, cards that start a game, a mat and a sleeve."""

from typing import NamedTuple

from birdtable.text import N_
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.languages import catalogue
from host_tools.printing.drawing import (
    INK,
    MM,
    WHITE,
    Group,
    Item,
    Shape,
    mix,
    oval,
    placed,
    rectangle,
)
from host_tools.printing.faces import EDGE, FAINT, GROUNDS, SIZES, sticker_ring
from host_tools.printing.lettering import fitted
from host_tools.printing.looks import NEUTRAL, Look
from host_tools.printing.pictures import picture
from host_tools.printing.portraits import card_picture
from host_tools.printing.rules_card import example
from host_tools.typeface import BOLD, REGULAR

STARTING_CARDS = {
    "find": N_("Find the bird"),
    "finish": N_("Finish the group"),
    "practice": N_("Practice round"),
    "album": N_("Album"),
}
MAT_SHEETS, MAT_COLUMNS, MAT_ROWS = 3, 3, 2
MAT_PLACE = (86 * MM, 94 * MM)  # a card, and its number beside it
CARD_THICKNESS = 0.45  # millimeters: an estimate for card stock with a sticker on it
_SLACK = 1 * MM
_FLAP = 12 * MM
_LONGEST_STRIP = 262 * MM  # fits Letter paper


class Token(NamedTuple):
    name: str  # without one, it has a line to write on
    color: str
    bird: tuple[DeckFile, int] | None = None


def token(game: str, whose: Token, language: str, low_ink: bool) -> Group:
    _ = catalogue(language).gettext
    width, height = SIZES[game]
    left, inner = EDGE + 6, width - 2 * EDGE - 12
    color = whose.color
    foot = height - EDGE - 20
    box = (left, left, inner, foot - 48 - EDGE)
    if whose.bird:
        drawn = card_picture(*whose.bird, box, low_ink=low_ink)
    else:
        bird = Look(NEUTRAL, "", "", {"back": WHITE if low_ink else color})
        drawn = picture(bird, box, "" if low_ink else mix(color, WHITE, 0.85))
    name: list[Item] = [Shape(f"M{left + 6:g} {foot - 3:g}h{inner - 12:g}", "", INK, 0.6)]
    if whose.name:
        ground, ink = (WHITE, color) if low_ink else (color, WHITE)
        name = [
            Shape(rectangle(left, foot - 38, inner, 37, 6), ground),
            *fitted(whose.name, (left + 4, foot - 38, inner - 8, 37), BOLD, 30, ink),
        ]
    caption = fitted(_("Player's token"), (left, foot, inner, 14), REGULAR, 10, FAINT)
    return Group([_frame(width, height, color), drawn, *name, *caption])


def starting_card(deck: DeckFile, key: str, language: str, low_ink: bool) -> Group:
    """Its picture tells a child who cannot read which game it starts."""
    _ = catalogue(language).gettext
    width, height = SIZES[deck.game]
    color, cards = GROUNDS[deck.game], example(deck) or (0, 0, 0)
    scene: list[Item] = []
    if key == "find":
        lens = oval(-10, -8, 46)
        scene += [
            Shape("M24 26L50 52", "", INK, 13),
            Group([card_picture(deck, cards[0], (-56, -54, 92, 92), 0, low_ink)], clip=lens),
            Shape(lens, "", INK, 6),
        ]
    elif key == "album":
        scene.append(Shape(rectangle(-70, -50, 140, 100, 6) + "M0-50v100", "", INK, 3))
        for at in range(4):
            box = (-57 + 70 * (at % 2), -45 + 46 * (at // 2), 44, 44)
            scene.append(card_picture(deck, at * len(deck.cards) // 4, box, 4, low_ink))
    else:
        for at, card in enumerate(cards):
            box = (-72 + 49 * at, -52 if key == "practice" else -32, 46, 62)
            if key == "finish" and at == 2:
                scene += fitted("?", box, BOLD, 52, color)
            else:
                scene.append(card_picture(deck, card, box, 6, low_ink))
            scene.append(Shape(rectangle(*box, corner=6), "", INK, 1.5))
    if key == "practice":
        scene.append(Shape("M-22 34L-7 49L24 20", "", "#1c7a3a", 11))
    title = (EDGE + 8, height - EDGE - 36, width - 2 * EDGE - 16, 30)
    return Group(
        [
            _frame(width, height, color),
            placed(scene, width / 2, (height - 28) / 2),
            *fitted(_(STARTING_CARDS[key]), title, BOLD, 17, color),
        ]
    )


def mat(game: str, sheet: int) -> Group:
    """Six places of the device's row. Each number lies beside its place, where no card hides it."""
    (width, height), (across, down) = SIZES[game], MAT_PLACE
    items: list[Item] = []
    for at in range(count := MAT_COLUMNS * MAT_ROWS):
        row, column = divmod(at, MAT_COLUMNS)
        beside, top = across - width - 4, (down - height) / 2
        place: list[Item] = [
            Shape(rectangle(beside, top, width, height, 9), "", GROUNDS[game], 2),
            *fitted(str(sheet * count + at + 1), (6, top, beside - 10, 56), BOLD, 44, align=1),
        ]
        items.append(placed(place, column * across, row * down))
    return Group(items)


def token_back(game: str, language: str) -> Group:
    """Unlike a card's, so that a token or a starting card is not shuffled into the deck."""
    width, height = SIZES[game]
    ring = placed(sticker_ring(FAINT, language), width / 2, height / 2)
    return Group([_frame(width, height, FAINT), ring])


def _frame(width: float, height: float, color: str) -> Shape:
    return Shape(
        rectangle(EDGE + 1, EDGE + 1, width - 2 * EDGE - 2, height - 2 * EDGE - 2, 9), "", color, 2
    )


def sleeve(deck: DeckFile, thickness: float, language: str, low_ink: bool) -> Group:
    """A band that goes round a stack `thickness` mm high, and is open at the top and bottom.

    It is one strip, or two halves if one would not fit the paper.
    """
    words = catalogue(language)
    _ = words.gettext
    wide, high = SIZES[deck.game][0] + _SLACK, SIZES[deck.game][1] - 8 * MM
    deep, size = thickness * MM + _SLACK, len(deck.cards)
    title = _(GAME_NAMES[deck.game])
    ground, ink = (WHITE, INK) if low_ink else (GROUNDS[deck.game], WHITE)
    count = words.ngettext("{count} card", "{count} cards", size).format(count=size)
    players = _("For 2 to {most} players").format(most=deck.most_players)

    def face(card: int, caption: str) -> list[Item]:
        return [
            *fitted(title, (8, 8, wide - 16, 28), BOLD, 22, ink),
            card_picture(deck, card, (14, 40, wide - 28, high - 68), low_ink=low_ink),
            *fitted(caption, (8, high - 24, wide - 16, 16), REGULAR, 12, ink),
        ]

    spine = fitted(title, (-high / 2 + 8, 1 - deep / 2, high - 16, deep - 2), BOLD, 18, ink)
    side: list[Item] = [placed(spine, deep / 2, high / 2, 1, 90)]
    halves = [
        [(wide, face(0, players)), (deep, side)],
        [(wide, face(size // 2, count)), (deep, side)],
    ]
    strips = [halves[0] + halves[1]] if 2 * (wide + deep) + _FLAP <= _LONGEST_STRIP else halves
    glue = fitted(_("Glue here"), (-high / 2, -6, high, 12), REGULAR, 9, FAINT)
    items: list[Item] = []
    for number, panels in enumerate(strips):
        top, left = number * (high + 4 * MM), 0.0
        length = sum(width for width, _drawn in panels)
        items.append(Shape(rectangle(0, top, length, high), ground))
        for width, drawn in panels:
            dashes = "".join(f"M{width:g} {y}v3" for y in range(2, int(high) - 3, 7))
            items.append(placed([*drawn, Shape(dashes, "", ink, 0.5)], left, top))
            left += width
        outline = f"M0 {top:g}H{left:g}l{_FLAP:g} 8v{high - 16:g}l{-_FLAP:g} 8H0Z"
        items += [
            placed(glue, left + _FLAP / 2, top + high / 2, 1, 90),
            Shape(outline, "", INK, 0.5),
        ]
    return Group(items)
