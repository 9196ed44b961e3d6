"""Cards are small integers; a deck says how they compare."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

BIRDS = "birds"
SHRUBBERY = "shrubbery"
DETAILS = ("name", "color", "family", "range", "feathers")
MOST_CARDS = 200
# Shrubbery's house rules, where a game does not give them.
USUAL_RULES: "dict[str, Any]" = {
    "feathers_count": True,
    "strict_touch": False,
    "starter": "total",
    "target": 200,
    "details": (),
}

_LIKENESS_BYTES = 2000  # heap that a deck may spend on remembered comparisons


def hand_size(game: str, players: int, cards: int) -> int:
    """S1 and B1. A Game of Birds deck too small for its hands is dealt out evenly."""
    return 4 if game == SHRUBBERY else min(6 if players == 2 else 8, cards // players)


def house_rule(rules: "dict[str, Any]", name: str) -> "Any":
    return rules.get(name, USUAL_RULES[name])


def counted_details(rules: "dict[str, Any]") -> tuple[int, ...]:
    """The places in DETAILS of those that count (S4, S18)."""
    names = house_rule(rules, "details") or DETAILS[: 4 + house_rule(rules, "feathers_count")]
    return tuple([at for at in range(5) if DETAILS[at] in names])


class Deck:
    """One bytes column per detail, in which equal values have equal codes.

    Shrubbery's columns are DETAILS; those of Game of Birds are category and corner number.
    `text(card)` gives the words: DETAILS and the fact, or name, category and the fact.
    Where `details` are given, they alone count, whatever `feathers_count` says (S18).
    """

    def __init__(
        self, game: str, columns: "Sequence[bytes]", text: "Callable[[int], Sequence[str]]"
    ) -> None:
        self.game = game
        self.text = text
        self.columns = columns
        self.size = len(columns[0])
        self.feathers = self.numbers = columns[-1]
        self._likeness: dict[int, bytes] = {}
        self._compared: Sequence[int] = ()

    def name(self, card: int) -> str:
        return self.text(card)[0]

    def likeness(self, card: int, feathers_count: bool, details: "Sequence[int]" = ()) -> bytes:
        """For each card of the deck, a bit mask of the details that it shares with `card`.

        Cards form a group exactly when every pair of them has the same mask.
        """
        if details != self._compared:
            self._likeness, self._compared = {}, details
        key = card * 2 + feathers_count
        masks = self._likeness.get(key)
        if masks is None:
            if len(self._likeness) * self.size > _LIKENESS_BYTES:
                self._likeness.clear()
            row = bytearray(self.size)
            for bit in details or range(5 if feathers_count else 4):
                column = self.columns[bit]
                value = column[card : card + 1]
                other = column.find(value)
                while other >= 0:
                    row[other] |= 1 << bit
                    other = column.find(value, other + 1)
            masks = self._likeness[key] = bytes(row)
        return masks

    def forget(self) -> None:
        """Give back the heap that `likeness` has used."""
        self._likeness = {}

    def broken(
        self, cards: "Sequence[int]", feathers_count: bool = True, details: "Sequence[int]" = ()
    ) -> list[int]:
        """The details that are neither all the same nor all different (S3, S4)."""
        found = []
        for detail in details or range(5 if feathers_count else 4):
            column = self.columns[detail]
            if 1 < len({column[card] for card in cards}) < len(cards):
                found.append(detail)
        return found

    def is_group(
        self, cards: "Sequence[int]", feathers_count: bool = True, details: "Sequence[int]" = ()
    ) -> bool:
        return len(cards) >= 3 and not self.broken(cards, feathers_count, details)

    def count_feathers(self, cards: "Sequence[int]") -> int:
        total = 0
        for card in cards:
            total += self.feathers[card]
        return total
