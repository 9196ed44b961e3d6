"""Why the rules say no, as data. wording.py turns it into a sentence."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Refusal(Exception):
    """An illegal event. The game that raised it is unchanged.

    `why` is a short code, `rule` the rule's number, `cards` those at fault, and `number`
    a count or a player, where the code needs one.
    """

    def __init__(
        self, why: str, rule: str = "", cards: "Sequence[int]" = b"", number: int = 0
    ) -> None:
        super().__init__(why)
        self.why = why
        self.rule = rule
        self.cards = cards
        self.number = number
