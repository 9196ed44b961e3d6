"""Cards are small integers; a deck says how they compare."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

BIRDS = "birds"
SHRUBBERY = "shrubbery"
DETAILS = ("name", "color", "family", "range", "feathers")
MOST_CARDS = 200

_LIKENESS_BYTES = 3000  # heap that a deck may spend on remembered comparisons


def hand_size(game: str, players: int, cards: int) -> int:
    """S1 and B1. A Game of Birds deck too small for its hands is dealt out evenly."""
    return 4 if game == SHRUBBERY else min(6 if players == 2 else 8, cards // players)


class Deck:
    """One bytes column per detail, in which equal values have equal codes.

    Shrubbery's columns are DETAILS; those of Game of Birds are category and corner number.
    `text(card)` gives the words: DETAILS and the fact, or name, category and the fact.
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

    def name(self, card: int) -> str:
        return self.text(card)[0]

    def likeness(self, card: int, feathers_count: bool) -> bytes:
        """For each card of the deck, a bit mask of the details that it shares with `card`.

        Cards form a group exactly when every pair of them has the same mask.
        """
        key = card * 2 + feathers_count
        masks = self._likeness.get(key)
        if masks is None:
            if len(self._likeness) * self.size > _LIKENESS_BYTES:
                self._likeness.clear()
            row = bytearray(self.size)
            for bit in range(5 if feathers_count else 4):
                column = self.columns[bit]
                value = column[card : card + 1]
                other = column.find(value)
                while other >= 0:
                    row[other] |= 1 << bit
                    other = column.find(value, other + 1)
            masks = self._likeness[key] = bytes(row)
        return masks

    def broken(self, cards: "Sequence[int]", feathers_count: bool = True) -> list[int]:
        """The details that are neither all the same nor all different (S3, S4)."""
        found = []
        for detail in range(5 if feathers_count else 4):
            column = self.columns[detail]
            if 1 < len({column[card] for card in cards}) < len(cards):
                found.append(detail)
        return found

    def is_group(self, cards: "Sequence[int]", feathers_count: bool = True) -> bool:
        return len(cards) >= 3 and not self.broken(cards, feathers_count)

    def count_feathers(self, cards: "Sequence[int]") -> int:
        total = 0
        for card in cards:
            total += self.feathers[card]
        return total
