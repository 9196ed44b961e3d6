"""A Shrubbery card, and the verdict on several."""

from birdtable.pages import Bird, Card, Mark, Verdict
from birdtable.rules.cards import DETAILS, counted_details
from birdtable.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Rules
    from birdtable.storage.decks import StoredDeck

_LABELS = (N_("Name"), N_("Color"), N_("Family"), N_("Range"), N_("Feathers"))
_NAME, _FEATHERS = 0, 4


def card_page(deck: "StoredDeck", card: int, note: str) -> Card:
    text = deck.text(card)
    details = [Mark(DETAILS[at], _(_LABELS[at]), [text[at]], "") for at in range(1, 5)]
    return Card(Bird(deck.game, card, text[0]), None, "", details, text[-1], note)


def verdict(deck: "StoredDeck", cards: list[int], rules: "Rules") -> Verdict:
    counted, texts = counted_details(rules), [deck.text(card)[:5] for card in cards]
    broken, marks = deck.broken(cards, True, counted), []
    for at, detail in enumerate(DETAILS):
        mark = "same" if len({deck.columns[at][card] for card in cards}) == 1 else "different"
        mark = "broken" if at in broken else mark if at in counted else "ignored"
        if at != _NAME or at in broken:  # the pictures show that the names differ
            marks.append(Mark(detail, _(_LABELS[at]), [text[at] for text in texts], mark))
    if _hangs(deck, cards, rules):
        summary = _("By a house rule")
    elif broken:
        summary = _("Not all the same, not all different")
    else:
        count = deck.count_feathers(cards)
        summary = ngettext("{count} feather", "{count} feathers", count).format(count=count)
    birds = [Bird(deck.game, card, text[0]) for card, text in zip(cards, texts)]
    return Verdict(_("No group") if broken else _("A group"), not broken, birds, marks, summary)


def why(deck: "StoredDeck", cards: list[int], rules: "Rules") -> str:
    from birdtable.rules.wording import why_no_group
    from birdtable.tools.refusals import rule_text

    parts = [why_no_group(deck, cards, True, counted_details(rules))]
    if rules.get("details"):
        parts.append(rule_text("S18"))
    elif _hangs(deck, cards, rules):
        parts.append(rule_text("S4"))
    return "\n".join([part for part in parts + [rule_text("S3")] if part])


def _hangs(deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
    """Would other house rules give another verdict (S4, S18)?"""
    strictly = deck.broken(cards)
    passed = not deck.broken(cards, True, counted_details(rules))
    return strictly == [_FEATHERS] or (passed and bool(strictly))
