"""What can be shown, as plain values. A mode decides, a page says, a renderer draws.

Every text is already in the table's language. Nothing here knows a width, a row or a color.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

LONGEST_NAME = 10  # of a player
ANYBODY = -1
# The letters of a name, each with its accents. The board's upper() knows ASCII alone.
ACCENTS = "aáàâäãå cç eéèêë iíìîï nñ oóòôöõø sß uúùûü yýÿ AÁÀÂÄÃÅ CÇ EÉÈÊË IÍÌÎÏ NÑ OÓÒÔÖÕØ UÚÙÛÜ"


class Bird(NamedTuple):
    deck: str  # its game's name
    card: int  # its position there
    name: str


class Player(NamedTuple):
    number: int  # from 0; it gives their color
    name: str
    bird: Bird | None


class Score(NamedTuple):
    player: Player
    total: int  # with this round's feathers in it
    gain: int | None  # between rounds, the last one's points
    books: Sequence[Bird | None]  # one card of each; None for a book that was not tapped


class Option(NamedTuple):
    label: str
    value: str  # beside the label, as a setting's is
    picture: Bird | Player | str | None  # a main choice has the name of an icon
    key: object  # the same in every language, for programs that choose


class Mark(NamedTuple):
    """One detail of the cards that are judged."""

    detail: str  # its name in rules.cards.DETAILS, or "category"
    label: str
    values: Sequence[str]  # one for each card
    mark: str  # "same", "different", "broken" or "ignored"


class Row(NamedTuple):
    """The device's cards, face down in places that are numbered from 1."""

    piles: Sequence[int]  # how many cards lie in each place
    lit: Sequence[int]  # the places that are meant, counted from 0


class Order(NamedTuple):
    """Something to do with the real cards. `do` is for programs: see docs/development.md."""

    do: str
    text: str  # all of it but the birds
    player: Player | None
    birds: Sequence[Bird]
    row: Row | None


class Map(NamedTuple):
    """The shrubbery."""

    cards: dict[int, int]  # by cell of rules.layout
    faces: Sequence[int]  # a player's number, by card
    seats: Sequence[int]  # the players going left, from the one at the map's foot
    quarters: int  # by which it is turned
    new: Sequence[int]  # a play's cells
    framed: Sequence[int]  # the cards that turn
    focus: int | None  # a cell that must be in view
    places: Sequence[int]  # of rules.layout, as Right goes through them from this one on


class Choice(NamedTuple):
    title: str
    options: Sequence[Option]
    chosen: int
    note: str  # about the chosen option


class Note(NamedTuple):
    title: str
    text: str  # with "\n" between paragraphs
    mood: str  # "", "good" or "bad"


class Orders(NamedTuple):
    title: str
    orders: Sequence[Order]
    mood: str  # as a Note's


class Card(NamedTuple):
    """Game of Birds gives `number` and `category`, and Shrubbery `details`."""

    bird: Bird
    number: int | None
    category: str
    details: Sequence[Mark]
    fact: str
    note: str  # such as "Card 3 of 72"


class Verdict(NamedTuple):
    title: str
    good: bool | None  # None while there are too few cards to say
    birds: Sequence[Bird]
    marks: Sequence[Mark]
    summary: str


class Turn(NamedTuple):
    player: Player
    birds: Sequence[Bird]  # tapped so far
    orders: Sequence[Order]  # left from the turn before
    note: str


class Place(NamedTuple):
    map: Map
    player: Player | None
    birds: Sequence[Bird]  # for the map's new cells
    gain: int | None  # None where the map is only looked at
    caption: str  # names the neighbour to lay them by
    note: str


class Tally(NamedTuple):
    """Cards being counted."""

    title: str
    player: Player | None
    birds: Sequence[Bird | None]  # None is face down
    figure: str  # the sum so far
    orders: Sequence[Order]


class Book(NamedTuple):
    title: str
    number: int | None
    birds: Sequence[Bird]  # none, for a book that is not tapped
    players: Sequence[Player]  # whose it may be
    chosen: int | None  # among them


class Standings(NamedTuple):
    title: str
    scores: Sequence[Score]  # the highest first
    target: int | None  # of a race; with None, each player has a shelf of books
    chosen: int | None  # among the scores
    orders: Sequence[Order]


class Winner(NamedTuple):
    title: str
    winners: Sequence[Player]
    scores: Sequence[Score]
    note: str


class Number(NamedTuple):
    """One large figure."""

    title: str
    figure: str
    picture: Bird | Player | None
    note: str


class Name(NamedTuple):
    title: str
    name: str  # as spelled so far
    keys: Sequence[str]  # letters, or words such as "Done"
    chosen: int


class Seats(NamedTuple):
    title: str
    players: Sequence[Player]  # so far, in seat order
    levels: Sequence[str]  # the rule that each plays by, or none
    note: str


class Riddle(NamedTuple):
    """Birds for a child to look at: a question, its answer, or up to twelve cards."""

    birds: Sequence[Bird | None]  # None is the card to find
    signs: Sequence[str]  # none, or for each bird "", "tick", "cross", or an arrow "up" or "down"
    text: str
    stars: int  # won so far
    goal: int  # the stars that end the game; 0 where none are counted
    marks: Sequence[Mark]  # of the birds shown, where the answer depends on them


class Colors(NamedTuple):
    """Bars of red, green, blue and white, for the self-test."""

    title: str
    labels: Sequence[str]


class Tap(NamedTuple):
    """What a tap is for."""

    source: str  # where the card lies: see docs/development.md
    deck: str
    player: int  # or ANYBODY
    cards: Sequence[int]  # the very ones wanted, if the device knows them
    taken: Sequence[int]  # tapped already


class Actions(NamedTuple):
    """The next step in a few words, and each button's label: "" if it does nothing now."""

    say: str
    left: str
    right: str
    ok: str
    undo: str
    tap: Tap | None
    usual: str  # the button that carries on, or "" if a tap does


class View(NamedTuple):
    """All that a renderer is given."""

    page: Page
    actions: Actions
    scores: Sequence[Score]  # of the game in play, if there is one
    unsaved: bool
    part: int  # from 0, of a page that is too long for the screen


if TYPE_CHECKING:
    Page = (
        Choice | Note | Orders | Card | Verdict | Turn | Place | Tally | Book | Standings | Winner
        | Number | Name | Seats | Riddle | Colors
    )  # fmt: skip
