"""Checked access to the fields of a record, with messages that say where."""

import json
from typing import Any, NoReturn

from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput


class Fields:
    """One JSON object of a record. `where` is the file and the place in it."""

    def __init__(self, data: Any, where: str, deck: DeckFile, players: int = 0) -> None:
        self.data: dict[str, Any] = data
        self.where = where
        self.deck = deck
        self.players = players
        self.remedied: list[int] = []  # cards that count as another category than their own
        if not isinstance(data, dict):
            self.fail(f"expected an object in braces, not {_shown(data)}")

    def __contains__(self, name: str) -> bool:
        return name in self.data

    def fail(self, cause: str) -> NoReturn:
        raise BadInput(f"{self.where}: {cause}")

    def inner(self, data: Any, place: str) -> "Fields":
        inner = Fields(data, f"{self.where}, {place}", self.deck, self.players)
        inner.remedied = self.remedied
        return inner

    def get(self, name: str, kind: type, wanted: str) -> Any:
        if name not in self.data:
            self.fail(f'"{name}" is missing')
        if type(self.data[name]) is not kind:
            self.fail(f'"{name}" must be {wanted}, not {_shown(self.data[name])}')
        return self.data[name]

    def whole(self, name: str, least: int | None = None, most: int | None = None) -> int:
        if type(self.data.get(name)) is float and self.data[name].is_integer():
            self.data[name] = int(self.data[name])  # some JSON writers give 1.0
        value: int = self.get(name, int, "a whole number")
        if least is not None and most is not None and not least <= value <= most:
            self.fail(f'"{name}" must be from {least} to {most}, not {value}')
        return value

    def flag(self, name: str) -> bool:
        return name in self.data and bool(self.get(name, bool, "true or false"))

    def word(self, name: str, words: tuple[str, ...]) -> str:
        value: str = self.get(name, str, "text")
        if value not in words:
            self.fail(f'"{name}" must be one of {", ".join(words)}; not {_shown(value)}')
        return value

    def player(self, name: str = "player") -> int:
        return self.whole(name, 0, self.players - 1)

    def card(self, name: str = "card") -> int:
        if name not in self.data:
            self.fail(f'"{name}" is missing')
        return self.card_of(self.data[name])

    def cards(self, name: str = "cards") -> list[int]:
        values = self.get(name, list, "a list of card ids")
        if len(values) > 255:
            self.fail(f'"{name}" lists {len(values)} cards, more than any deck holds')
        return [self.card_of(value) for value in values]

    def card_of(self, value: Any) -> int:
        index = self.deck.by_id.get(str(value).casefold()) if type(value) in (str, int) else None
        if index is None:
            self.fail(f"the deck has no card {_shown(value)}")
        return index

    def category(self, value: Any) -> int:
        """A card that is printed with this category, and if possible still counts as it."""
        for index in sorted(range(len(self.deck.cards)), key=self.remedied.__contains__):
            card = self.deck.cards[index]
            if isinstance(value, str) and card["category"].casefold() == value.strip().casefold():
                return index
        self.fail(f"the deck has no category {_shown(value)}")


def _shown(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) < 40 else text[:37] + "..."
