"""Refusals and verdicts in plain words, for the screen and the command line alike."""

from birdtable.rules.cards import DETAILS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.rules.cards import Deck
    from birdtable.rules.refusal import Refusal

_SENTENCES = {
    "apart": "The cards must join a line that is already in the shrubbery.",
    "ask_another": "Ask one of the other players.",
    "awaiting_counts": "This round is not followed: it needs each player's count.",
    "awaiting_first_card": "The round needs its first card.",
    "awaiting_hands": "The round has ended: it needs the leftover hands.",
    "awaiting_turns": "The round is still being played.",
    "book_size": "A book is three cards, not {count}.",
    "cell_taken": "A card already lies there.",
    "counted": "{card} has been counted already.",
    "draw_first": "The device has a card to draw first.",
    "game_over": "The game is over.",
    "hand_size": "That hand holds {number}, not {count}.",
    "hand_too_small": "That hand holds only {number}.",
    "in_row": "That card is one of the device's own.",
    "missing": "{card} was counted as missing from the deck.",
    "must_hand_over": "The device holds that category.",
    "no_cards": "A play needs at least one card.",
    "no_draw": "The device has no card to take now.",
    "no_such_book": "That book has not been laid.",
    "no_such_round": "That round has not been scored.",
    "not_a_line": "The cards must lie in one row or column, with no gap.",
    "not_held": "{card} is not in that hand.",
    "not_in_row": "That card is not one of the device's own.",
    "not_the_device": "Only asks between the device and a person are entered.",
    "nothing_to_undo": "There is nothing to take back.",
    "repeated": "{card} is there already: a card counts once.",
    "scored_already": "That player's cards have been counted.",
    "seen": "{card} has been played or counted already.",
    "too_short": "A group needs three birds or more in a line.",
    "wrong_category": "{card} is not of the category asked for.",
}


def listed(words: "Sequence[str]") -> str:
    return ", ".join(words[:-1]) + " and " + words[-1] if len(words) > 1 else "".join(words)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def why_broken(deck: "Deck", cards: "Sequence[int]", detail: int) -> str:
    """For example "Family: two Thrush and one Sparrow. Eastern Towhee is the odd one."."""
    column = deck.columns[detail]
    sets: dict[int, list[int]] = {}
    for card in cards:
        sets.setdefault(column[card], []).append(card)
    alike = sorted(sets.values(), key=lambda some: (-len(some), some[0]))
    parts = []
    for some in alike[:3]:
        count = ("one", "two", "three", "four")[len(some) - 1] if len(some) < 5 else len(some)
        value = deck.text(some[0])[detail]
        parts.append(f"{count} with {value}" if detail == 4 else f"{count} {value}")
    if len(alike) > 3:
        parts.append("others")
    if len(alike) == 2 and len(alike[1]) == 1:
        odd = deck.name(alike[1][0]) + " is the odd one"
    else:
        odd = listed([deck.name(card) for card in alike[0][:2]]) + " are alike"
    title = DETAILS[detail]
    return f"{title[0].upper()}{title[1:]}: {listed(parts)}. {odd}."


def why_no_group(deck: "Deck", cards: "Sequence[int]", feathers_count: bool) -> str:
    broken = deck.broken(cards, feathers_count)
    text = why_broken(deck, cards, broken[0]) if broken else ""
    if len(broken) > 1:
        text += " Also broken: " + listed([DETAILS[detail] for detail in broken[1:]]) + "."
    if broken == [4]:
        text += " This hangs on the house rule that feathers count."
    return text


def why_no_book(deck: "Deck", cards: "Sequence[int]") -> str:
    if len({deck.columns[0][card] for card in cards}) == 1:
        return "By the house rule for the misprint, one of these counts as another category."
    parts = [f"{deck.name(card)} is {deck.text(card)[1]}" for card in cards]
    return "A book is of one category. " + listed(parts) + "."


def sentence(refusal: "Refusal", deck: "Deck", feathers_count: bool = True) -> str:
    cards = refusal.cards
    if refusal.why == "mixed_book":
        return why_no_book(deck, cards)
    if refusal.why == "no_group":
        return "Not a group. " + why_no_group(deck, cards, feathers_count)
    if refusal.why == "strict_touch":
        start = "By the strict touch house rule, the crossing line must be a group too. "
        return start + why_no_group(deck, cards, feathers_count)
    return _SENTENCES[refusal.why].format(
        card=deck.name(cards[0]) if cards else "", count=len(cards), number=refusal.number
    )
