"""Refusals and verdicts in plain words, for the screen and the command line alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from birdtable.rules.cards import DETAILS, FEATHERS, HOUSE_RULES, Deck
from birdtable.rules.game import Refusal
from birdtable.text import N_, _, listed

_SENTENCES = {
    "apart": N_("The cards must join a line that is already in the shrubbery."),
    "ask_another": N_("Ask one of the other players."),
    "awaiting_counts": N_("This round is not followed: it needs each player's count."),
    "awaiting_first_card": N_("The round needs its first card."),
    "awaiting_hands": N_("The round has ended: it needs the leftover hands."),
    "awaiting_turns": N_("The round is still being played."),
    "between_rounds": N_("Players join and leave between rounds."),
    "book_size": N_("A book is three cards, not {count}."),
    "cell_taken": N_("A card already lies there."),
    "counted": N_("{card} has been counted already."),
    "device_first": N_("The device's turn comes before that one."),
    "draw_first": N_("The device has a card to draw first."),
    "ends_too_soon": N_("With that turn, the round would have ended before the later ones."),
    "game_over": N_("The game is over."),
    "hand_size": N_("That hand holds {number}, not {count}."),
    "hand_too_small": N_("That hand holds only {number}."),
    "in_row": N_("That card is one of the device's own."),
    "must_hand_over": N_("The device holds that category."),
    "no_cards": N_("A play needs at least one card."),
    "no_draw": N_("The device has no card to take now."),
    "no_such_book": N_("That book has not been laid."),
    "no_such_round": N_("That round has not been scored."),
    "no_such_seat": N_("That player cannot take that seat."),
    "no_such_turn": N_("This round has not gone that far."),
    "not_a_line": N_("The cards must lie in one row or column, with no gap."),
    "not_at_table": N_("That player is not at the table."),
    "not_held": N_("{card} is not in that hand."),
    "not_in_row": N_("That card is not one of the device's own."),
    "not_the_device": N_("Only asks between the device and a person are entered."),
    "nothing_to_undo": N_("There is nothing to take back."),
    "repeated": N_("{card} is there already: a card counts once."),
    "scored_already": N_("That player's cards have been counted."),
    "seen": N_("{card} has been played or counted already."),
    "table_full": N_("There is no room for another player."),
    "too_many_books": N_("That player can have {number} books at most, and keeps those tapped."),
    "too_long": N_("This game is too long to save any more of it. End it: Menu, Put it right."),
    "too_short": N_("A group needs three birds or more in a line."),
    "two_remain": N_("Two players must stay."),
    "unknown_event": N_("This entry is damaged, or comes from a newer Birdtable."),
    "wrong_category": N_("{card} is not of the category asked for."),
}
_DETAILS = (N_("name"), N_("color"), N_("family"), N_("range"), N_("feathers"))
_MOST_LISTED = 6
_MUST = (
    N_("The names must be all the same, or all different."),
    N_("The colors must be all the same, or all different."),
    N_("The families must be all the same, or all different."),
    N_("The ranges must be all the same, or all different."),
    N_("The feathers must be all the same, or all different."),
)


def detail_names(details: Sequence[int]) -> str:
    return listed([_(_DETAILS[detail]) for detail in details])


def choice_name(choice: Any) -> str:
    """A house rule's choice, or any setting that is on or off."""
    if isinstance(choice, list) and choice:
        return ", ".join([_(_DETAILS[DETAILS.index(detail)]) for detail in choice])
    if isinstance(choice, str):
        return _("total") if choice == "total" else _("round")
    if isinstance(choice, (bool, list)):
        return _("on") if choice else _("off")
    return str(choice) if choice else _("one round")


def house_rules(rules: dict[str, Any]) -> list[str]:
    """A sentence for each of a game's rules that is not the usual one."""
    sentences = [
        _(rule.sentence).format(choice=choice_name(rules[rule.name]))
        for rule in HOUSE_RULES
        if rules.get(rule.name, rule.choices[0]) != rule.choices[0]
    ]
    if rules.get("one_round"):
        sentences.insert(0, _("Play one round."))
    if rules.get("player_details"):
        sentences.append(_("Some players have an easier rule."))
    if rules.get("counts_as"):
        sentences.append(_("One misprinted card counts as another category."))
    return sentences


def why_broken(deck: Deck, cards: Sequence[int], detail: int) -> str:
    """The rule for one detail, what these cards have, and the card or cards at fault."""
    column = deck.columns[detail]
    sets: dict[int, list[int]] = {}
    for card in cards:
        sets.setdefault(column[card], []).append(card)
    alike = sorted(sets.values(), key=lambda some: (-len(some), some[0]))
    parts = [_(_MUST[detail])]
    if len(cards) <= _MOST_LISTED:
        values = [deck.text(card)[detail] for some in alike for card in some]
        parts.append(_("Here: {some}.").format(some=listed(values)))
    if len(alike) == 2 and len(alike[1]) == 1:
        odd = _("{card} is the odd one.").format(card=deck.name(alike[1][0]))
    else:
        pair = listed([deck.name(card) for card in alike[0][:2]])
        odd = _("{cards} match, but not all do.").format(cards=pair)
    return " ".join(parts + [odd])


def why_no_group(deck: Deck, cards: Sequence[int], details: Sequence[int]) -> str:
    broken = deck.broken(cards, details)
    sentences = [why_broken(deck, cards, detail) for detail in broken]
    if broken == [FEATHERS]:
        sentences.append(_("This hangs on our ruling that feathers count."))
    return " ".join(sentences)


def why_no_book(deck: Deck, cards: Sequence[int]) -> str:
    if len({deck.columns[0][card] for card in cards}) == 1:
        return _("By the house rule for the misprint, one of these counts as another category.")
    part = _("{card} is {category}")
    parts = [part.format(card=deck.name(card), category=deck.text(card)[1]) for card in cards]
    return _("A book's cards must all have the same category. {some}.").format(some=listed(parts))


def sentence(refusal: Refusal, deck: Deck, details: Sequence[int]) -> str:
    cards = refusal.cards
    if refusal.why == "mixed_book":
        return why_no_book(deck, cards)
    if refusal.why in ("no_group", "strict_touch"):
        start = _("Not a group.")
        if refusal.why == "strict_touch":
            start = _("By the strict touch house rule, the crossing line must be a group too.")
        return start + " " + why_no_group(deck, cards, details)
    return _(_SENTENCES[refusal.why]).format(
        card=deck.name(cards[0]) if cards else "", count=len(cards), number=refusal.number
    )
