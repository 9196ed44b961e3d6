"""A deck as the host knows it: every card with all its text."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from birdtable.rules.cards import BIRDS, DETAILS, SHRUBBERY, Deck

COLUMNS = {
    BIRDS: ("id", "number", "category", "name", "fact"),
    SHRUBBERY: ("id", "name", "color", "family", "range", "feathers", "fact"),
}

Card = dict[str, Any]
"""Column: value. `number` and `feathers` are integers, the rest text.

Only a card of a deck with a picture column has "picture": its photo's file name, or "".
So it is with "sound", a recording's.
"""


@dataclass
class DeckFile:
    """A checked deck. Values that mean the same are spelled the same on every card."""

    game: str
    cards: list[Card]
    source: str = "deck"
    warnings: list[str] = field(default_factory=list)
    photos: dict[str, bytes] = field(default_factory=dict, repr=False)
    """By a card's "picture": an upright JPEG or PNG, small enough to pass around."""
    doubts: list[str] = field(default_factory=list)
    """Those of `warnings` that say that the cards may not be as the file means them."""
    guess: str = ""
    """The one of `doubts` that tells of a guessed encoding."""
    sounds: dict[str, Path] = field(default_factory=dict, repr=False)
    """By a card's "sound": the recording's file."""

    def photo(self, card: int) -> bytes | None:
        return self.photos.get(self.cards[card].get("picture", ""))

    @cached_property
    def rules(self) -> Deck:
        """The same deck as the rules see it: card `i` there is `cards[i]` here."""
        names = ("category", "number") if self.game == BIRDS else DETAILS
        return Deck(self.game, [self._column(name) for name in names], self.text)

    @property
    def most_players(self) -> int:
        return 9 if self.game == BIRDS else 4

    @cached_property
    def by_id(self) -> dict[str, int]:
        """Each card's position by its id, in lower case."""
        return {card["id"].casefold(): index for index, card in enumerate(self.cards)}

    def text(self, card: int) -> list[str]:
        names = ("name", "category") if self.game == BIRDS else DETAILS
        return [str(self.cards[card][name]) for name in (*names, "fact")]

    def _column(self, name: str) -> bytes:
        values = [card[name] for card in self.cards]
        if name in ("number", "feathers"):
            return bytes(values)
        codes: dict[str, int] = {}
        return bytes(codes.setdefault(value.casefold(), len(codes)) for value in values)
