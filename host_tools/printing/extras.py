"""What can be printed besides the deck: players' tokens, and a sleeve to keep the cards in."""

from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.languages import catalogue
from host_tools.printing.drawing import INK, MM, WHITE, Group, Item, Shape, mix, placed, rectangle
from host_tools.printing.faces import EDGE, FAINT, GROUNDS, SIZES, sticker_ring
from host_tools.printing.lettering import fitted
from host_tools.printing.looks import NEUTRAL, Look
from host_tools.printing.paints import from_hue
from host_tools.printing.pictures import picture
from host_tools.printing.portraits import card_picture
from host_tools.typeface import BOLD, REGULAR

CARD_THICKNESS = 0.45  # millimeters: an estimate for card stock with a sticker on it
_SLACK = 1 * MM
_FLAP = 12 * MM
_LONGEST_STRIP = 262 * MM  # fits Letter paper


def token(game: str, number: int, name: str, language: str, low_ink: bool) -> Group:
    """Without a name, it has a line to write one on."""
    _ = catalogue(language).gettext
    width, height = SIZES[game]
    inner, color = width - 2 * EDGE - 12, from_hue(0.58 + number * 0.382, 0.7, 0.7)
    bird = Look(NEUTRAL, "", "", {"back": WHITE if low_ink else color})
    sky = "" if low_ink else mix(color, WHITE, 0.85)
    foot = height - EDGE - 20
    line = Shape(f"M{EDGE + 12:g} {foot - 3:g}h{inner - 12:g}", "", INK, 0.6)
    return Group(
        [
            _frame(width, height, color),
            picture(bird, (EDGE + 6, EDGE + 6, inner, foot - 46 - EDGE), sky),
            *([] if name else [line]),
            *fitted(name, (EDGE + 6, foot - 38, inner, 38), BOLD, 30),
            *fitted(_("Player's token"), (EDGE + 6, foot, inner, 14), REGULAR, 10, FAINT),
        ]
    )


def token_back(game: str, language: str) -> Group:
    """Unlike a card's, so that a token is not shuffled into the deck."""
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
