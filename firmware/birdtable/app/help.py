"""The rules in plain words. Each says whether it is the rule sheet's or our own ruling."""

from birdtable.app.mode import Note, menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Mode
    from birdtable.app.shell import App

_SHEET, _RULING, _HOUSE = "The sheet says: ", "Our ruling: ", "House rule: "

_RULES = {
    "B4": _SHEET + "a book is three cards of one category. Any three will do.",
    "B5": _SHEET + "on your turn, ask one player for a category. You need not hold it.",
    "B6": _SHEET + "whoever holds the category must hand over a card. If not, the asker draws.",
    "B8": _SHEET + "when all books are made, the most books win.",
    "misprint": _HOUSE + "in a misprinted deck, one chosen card counts as the short category.",
    "S1": _SHEET + "one card from the tree starts the shrubbery.",
    "S3": _SHEET + "a group is three or more birds in a row or column. Each detail is the same "
    "on all of them, or different on all of them.",
    "S4": _RULING + "feathers are a detail too. The sheet's list leaves them out, but its "
    "example counts them. Settings can change this.",
    "S5": _SHEET + "play any number of cards from your hand. Their group must include a card "
    "that is already in the shrubbery.",
    "S6": _RULING + "a turn's cards go in one line, and the whole unbroken line is the group.",
    "S8": _HOUSE + "with strict touch, every line of three or more through a new card must be a "
    "group. The sheet does not ask this.",
    "S10": _SHEET + "draw one card at the end of your turn.",
    "S12": _SHEET + "the round ends when a hand is empty, or the tree is.",
    "S14": _SHEET + "score the feathers on the cards facing you, less those in your hand.",
    "S17": _RULING + "the match ends when one player alone leads at the target or above.",
}

_BIRDS = (
    "Collect books: three cards with the same corner number.\n\n"
    "Two players get 6 cards each. More get 8.\n\n"
    "On your turn, ask one player for a category. If they have it, they give you a card, and you "
    "ask again.\n\nIf not, draw a card. Play goes to the left.\n\n"
    "When you hold a book, tap its cards, choose your name, and press OK.\n\n"
    "When all books are made, the most books win.\n\n"
    "Our rulings: one card an ask; lay a book at any time; a tie is a shared win."
)
_SHRUBBERY = (
    "Each player gets 4 cards. The rest is the tree. One card starts the shrubbery.\n\n"
    "On your turn, lay cards in line with a card that is there, to make a group.\n\n"
    "A group is three birds or more. Each detail is all the same or all different: name, color, "
    "family, range, feathers.\n\n"
    "Tap your cards as they will lie: left to right, or top to bottom.\n\n"
    "Choose the place, then OK. Turn the group to face you, and draw a card.\n\n"
    "The round ends when a hand or the tree is empty.\n\n"
    "Score the feathers facing you, less those in your hand. Play to 200.\n\n"
    "Our rulings: you may always pass; feathers are a detail; after your last card you do not draw."
)
_BUTTONS = (
    "< and > choose.\nOK confirms. Nothing counts until OK.\nUndo goes back, or takes back the "
    "last thing done.\nMenu opens and closes the menu.\nTap one card at a time, face up or face "
    "down, and listen for the chirp."
)


def rule_text(rule: str) -> str:
    return _RULES[rule]


def show_rule(app: "App", rule: str) -> None:
    app.tell("Rule " + rule, _RULES[rule])


def start(app: "App") -> "Mode":
    def page(title: str, text: str) -> None:
        app.push(Note(app, title, text))

    return menu(
        app,
        "How to play",
        [
            ("Shrubbery", lambda: page("Shrubbery", _SHRUBBERY)),
            ("Game of Birds", lambda: page("Game of Birds", _BIRDS)),
            ("Buttons and taps", lambda: page("Buttons and taps", _BUTTONS)),
        ],
    )
