"""The view: all that the page's scripts are told. A card is its position in its deck."""

from typing import NotRequired, TypedDict


class Sticker(TypedDict):
    label: str
    act: dict[str, str]
    due: bool  # the guide means it


class FaceUp(TypedDict):
    card: int
    tapped: bool
    due: bool


class Pile(TypedDict):
    """Cards of the device's, face down."""

    count: int
    due: bool
    named: bool  # the screen lights its place


class Cell(FaceUp):
    """A card of the shrubbery."""

    x: int
    y: int
    owner: int | None
    proposed: NotRequired[bool]
    first: NotRequired[bool]  # it waits to begin the round
    turns: NotRequired[bool]  # the proposed play would turn it
    last: NotRequired[bool]  # it is of the latest play, or the screen says to turn it
    slipped: NotRequired[bool]  # it was laid without a tap


class Seat(TypedDict):
    name: str
    color: str
    bird: tuple[str, int] | None  # a game, and a card of its deck
    total: int  # as the screen has it
    count: int
    acts: bool
    won: bool
    look: bool  # the guide wants this hand turned up
    token: NotRequired[Sticker]
    hand: NotRequired[list[FaceUp]]
    row: NotRequired[list[Pile]]
    untapped: NotRequired[Pile]  # dealt or drawn for the device, and not yet in its row
    books: NotRequired[list[list[int]]]
    side: NotRequired[int]


class Category(TypedDict):
    category: int
    number: int
    name: str
    held: int


class Scene(TypedDict):
    game: str
    pile: int
    order: list[int]
    seats: list[Seat]


class ShrubberyScene(Scene):
    round: int
    cells: list[Cell]
    suggest: bool
    slip: bool


class BirdsScene(Scene):
    heard: list[str]
    asker: int | None
    categories: list[Category]


class Watching(TypedDict):
    over: bool
    paused: bool


class View(TypedDict):
    on: bool
    screen: str | None  # its picture's address
    brightness: int  # percent
    words: list[str]
    tones: list[tuple[int, int]]
    said: list[str]
    decks: str  # changes when the device takes up another deck
    pad: tuple[str, int | None] | None  # the game and the card just tapped
    pressed: str
    buttons: list[str]
    corners: tuple[str, ...]
    advice: str
    notice: str
    refusal: NotRequired[str]  # why the last action was not done
    button: str  # the one that the guide means
    box: tuple[str, int] | None  # the game and the card that it means under All cards
    where: str | None  # the tab that it means
    riddle: bool
    laid: list[int]  # the cards of a little game, which All cards then shows alone
    openHands: bool
    watching: Watching | None
    unsaved: str
    rules: str | None
    deck: str  # the one that is wanted under All cards
    tapped: list[int]  # its cards that have been tapped
    stickers: list[Sticker]
    table: ShrubberyScene | BirdsScene | None
