"""A card of Game of Birds, and the verdict on several."""

from birdtable.pages import Bird, Card, Mark, Verdict
from birdtable.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Rules
    from birdtable.storage.decks import StoredDeck


def _counts_as(card: int, rules: "Rules") -> int:
    """The card whose category this one has, after the misprint remedy."""
    return int(dict(rules.get("counts_as", ())).get(card, card))


def agree(deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
    return len({deck.columns[0][_counts_as(card, rules)] for card in cards}) == 1


def card_page(deck: "StoredDeck", card: int, rules: "Rules", note: str) -> Card:
    """B10: the corner number for those who cannot read, the fact for those who can."""
    name, category, fact = deck.text(card)
    model = _counts_as(card, rules)
    category = category if model == card else deck.text(model)[1]
    return Card(Bird(deck.game, card, name), deck.numbers[model], category, (), fact, note)


def verdict(deck: "StoredDeck", cards: list[int], rules: "Rules") -> Verdict:
    same, models = agree(deck, cards, rules), [_counts_as(card, rules) for card in cards]
    numbers = [str(deck.numbers[model]) for model in models]
    marks = [Mark("category", _("Number"), numbers, "same" if same else "broken")]
    good, summary = same and len(cards) == 3, deck.text(models[0])[1]
    if len(cards) != 3:
        summary = _("A book is three cards")
    elif same != agree(deck, cards, {}):
        summary = _("By a house rule")
    elif not same:
        summary = _("The numbers must be all the same")
    birds = [Bird(deck.game, card, deck.name(card)) for card in cards]
    return Verdict(_("A book") if good else _("No book"), good, birds, marks, summary)


def why(deck: "StoredDeck", cards: list[int], rules: "Rules") -> tuple[str, list[str]]:
    numbers = [str(deck.numbers[_counts_as(card, rules)]) for card in cards]
    text = _("Their numbers are {numbers}, and not all the same.")
    if agree(deck, cards, rules):
        text = _("All three have the number {number}.")
    remedied = any(_counts_as(card, rules) != card for card in cards)
    text = text.format(numbers=listed(numbers), number=numbers[0])
    return text, ["misprint", "B4"] if remedied else ["B4"]
