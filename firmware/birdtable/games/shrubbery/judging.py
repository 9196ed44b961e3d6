"""A Shrubbery card, and the verdict on several."""

from birdtable.pages import Bird, Card, Mark, Verdict
from birdtable.rules.cards import DETAILS, counted_details
from birdtable.text import N_, _, listed, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Rules
    from birdtable.storage.decks import StoredDeck

_LABELS = (N_("Name"), N_("Color"), N_("Family"), N_("Range"), N_("Feathers"))
_WORDS = (N_("name"), N_("color"), N_("family"), N_("range"), N_("feathers"))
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
        # Nobody has set a house rule if it is feathers that break it: that is our ruling (S4).
        ours = broken and not rules.get("details")
        summary = _("Feathers count too") if ours else _("By a house rule")
    elif broken:
        summary = _("Not all the same, not all different")
    else:
        count = deck.count_feathers(cards)
        summary = ngettext("{count} feather", "{count} feathers", count).format(count=count)
    birds = [Bird(deck.game, card, text[0]) for card, text in zip(cards, texts)]
    return Verdict(_("No group") if broken else _("A group"), not broken, birds, marks, summary)


def why(deck: "StoredDeck", cards: list[int], rules: "Rules") -> tuple[str, list[str]]:
    counted = counted_details(rules)
    behind = ["S18"] if rules.get("details") else ["S4"] if _hangs(deck, cards, rules) else []
    broken = deck.broken(cards, True, counted)
    if broken:
        return _odd_one(deck, cards, broken[0]), behind + ["S3"]
    same = [at for at in counted if deck.columns[at][cards[0]] == deck.columns[at][cards[1]]]
    alike = listed([_(_WORDS[at]) for at in same])
    unlike = listed([_(_WORDS[at]) for at in counted if at not in same])
    text = _("They are alike in {alike}, and all differ in {unlike}.")
    if not (alike and unlike):
        text = _("They are alike in {alike}.") if alike else _("They all differ in {unlike}.")
    return text.format(alike=alike, unlike=unlike), behind + ["S3"]


def _odd_one(deck: "StoredDeck", cards: list[int], detail: int) -> str:
    values = [deck.columns[detail][card] for card in cards]
    shared = max(values, key=values.count)
    pair = [deck.name(card) for card, value in zip(cards, values) if value == shared]
    odd = [deck.name(card) for card, value in zip(cards, values) if value != shared]
    text = _("{cards} are alike in {detail}, but {odd} is not.")
    return text.format(cards=listed(pair[:2]), detail=_(_WORDS[detail]), odd=odd[0])


def _hangs(deck: "StoredDeck", cards: list[int], rules: "Rules") -> bool:
    """Would other house rules give another verdict (S4, S18)?"""
    strictly = deck.broken(cards)
    passed = not deck.broken(cards, True, counted_details(rules))
    return strictly == [_FEATHERS] or (passed and bool(strictly))
