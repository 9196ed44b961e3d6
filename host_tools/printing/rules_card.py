"""The rules of each game on one large card, in our own words."""

from itertools import combinations

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.text import N_
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.languages import catalogue
from host_tools.printing.drawing import INK, MM, Group, Item, Shape, placed, rectangle
from host_tools.printing.faces import SIZES, face
from host_tools.printing.lettering import fitted, height_of
from host_tools.typeface import BOLD, REGULAR

WIDTH, HEIGHT = 176 * MM, 150 * MM
_PAD = 20
_SIZE = 10.5
_HEADING = 58  # the width of the headings' column

# What stands before the first colon is printed as a heading.
_RULES = {
    BIRDS: (
        N_("Aim: Make the most books. A book is three cards with the same corner number."),
        N_(
            "Deal: Two to nine may play.* Draw lots for the dealer. Two players get six cards "
            "each; three or more get eight. The rest is the pile. The player left of the dealer "
            "begins, and the deal moves left with each game."
        ),
        N_(
            "Ask: Lay down your books. Then ask one player for a category, by name or by number. "
            "You need not hold it yourself."
        ),
        N_("Yes: A player who has it must hand over one card,* and you ask again."),
        N_("No: Draw a card, if any are left.* Your turn ends, and play goes left.*"),
        N_("Read: To learn the birds, read each card aloud as you lay its book."),
        N_("Win: When all books are made, the most books win. A tie is a shared win.*"),
    ),
    SHRUBBERY: (
        N_(
            "Deal: Two to four players get four cards each. The rest is the tree. One card from "
            "the tree starts the shrubbery. The youngest begins."
        ),
        N_(
            "Group: Three or more birds in a row or column. Each detail (name, color, family, "
            "range and feathers*) must be the same on all of them or different on all of them. "
            "Young players may agree that only color counts, or only color and family.*"
        ),
        N_(
            "Play: Lay cards in one line* to make or lengthen a group with a card already there. "
            "They may touch cards with which they make no group.* You may pass. Play goes left.*"
        ),
        N_(
            "Turn: Turn every group through your new cards to face you: the banner points at "
            "you. Then draw a card, unless you played your last.*"
        ),
        N_(
            "Score: The round ends when a hand or the tree is empty. Add the feathers facing "
            "you, and take away those in your hand."
        ),
        N_(
            "Win: The lowest total* starts the next round. Play to 200; with a tie at the top, "
            "play another round.*"
        ),
    ),
}
_FOOTNOTES = {
    BIRDS: N_("* Our ruling, where the published rule sheet is silent."),
    SHRUBBERY: N_(
        "* Our ruling, where the published rule sheet is silent or unclear. "
        "The game is by Steven and Tara Poelzing; the name Shrubbery is ours."
    ),
}


def rules_card(deck: DeckFile, language: str, low_ink: bool, large: bool) -> Group:
    _ = catalogue(language).gettext
    inner = WIDTH - 2 * _PAD
    left, room = _PAD + _HEADING, inner - _HEADING
    items: list[Item] = [
        Shape(rectangle(0, 0, WIDTH, HEIGHT, 10), "", INK, 0.8),
        *fitted(_(GAME_NAMES[deck.game]), (_PAD, 14, inner, 30), BOLD, 24, align=0),
        *fitted(_(_FOOTNOTES[deck.game]), (_PAD, HEIGHT - 28, inner, 20), REGULAR, 8, align=0),
    ]
    top = 52.0
    for paragraph in _RULES[deck.game]:
        heading, _colon, rule = _(paragraph).partition(":")
        height = height_of(rule, room, REGULAR, _SIZE)
        items += fitted(heading, (_PAD, top, _HEADING - 3, 12.2), BOLD, _SIZE, align=0)
        items += fitted(rule, (left, top, room, height), REGULAR, _SIZE, align=0)
        top += height + 6
    if cards := example(deck):
        items += fitted(_("Example"), (_PAD, top + 4, _HEADING - 3, 12.2), BOLD, _SIZE, align=0)
        width, height = SIZES[deck.game]
        scale = min((HEIGHT - 36 - top) / height, (room - 16) / 3 / width)
        edge = Shape(rectangle(0, 0, width, height), "", INK, 0.6)
        for at, index in enumerate(cards):
            card: list[Item] = [face(deck, index, low_ink, large), edge]
            items.append(placed(card, left + at * (width * scale + 8), top + 4, scale))
    return Group(items)


def example(deck: DeckFile) -> tuple[int, ...]:
    """Three cards that belong together; in Shrubbery, with something in common if possible."""
    triples = combinations(range(min(len(deck.cards), 40)), 3)
    if deck.game == BIRDS:
        numbers = deck.rules.numbers
        return next((cards for cards in triples if len({numbers[at] for at in cards}) == 1), ())
    groups = [cards for cards in triples if deck.rules.is_group(cards)]
    colors = [card["color"] for card in deck.cards]
    return min(groups, key=lambda cards: len({colors[at] for at in cards}), default=())
