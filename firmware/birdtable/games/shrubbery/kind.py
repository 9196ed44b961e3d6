"""Shrubbery, as the rest of the device knows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from birdtable import rules
from birdtable.games import Kind, shrubbery
from birdtable.pages import Bird, Card, Mark, Verdict
from birdtable.rules.cards import (
    DETAILS,
    HOUSE_RULES,
    SHRUBBERY,
    HouseRule,
    counted_details,
    house_rule,
)
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.app import App
from birdtable.shell.mode import Item, item
from birdtable.shell.table import Table
from birdtable.storage.decks import StoredDeck
from birdtable.text import N_, _, listed, ngettext

if TYPE_CHECKING:
    from birdtable.games import Rules
    from birdtable.storage.ports import Header

_LABELS = (N_("Name"), N_("Color"), N_("Family"), N_("Range"), N_("Feathers"))
_NAME, _FEATHERS = 0, 4


class ShrubberyKind(Kind):
    name = SHRUBBERY

    def title(self) -> str:
        return _("Shrubbery")

    def most_players(self, cards: int) -> int:
        return min(4, (cards - 1) // 4)

    def ways(self) -> list[tuple[str, str, Rules]]:
        followed = _("Tap every turn. It referees and scores.")
        counted = _("Play without taps. Count when a round ends.")
        return [
            (self.title(), followed, {}),
            (_("Shrubbery, score only"), counted, {"score_only": True}),
        ]

    def can_sit(self, house: Rules) -> bool:
        return not house.get("score_only")

    def house_rules(self, app: App, deck: StoredDeck) -> Rules:
        chosen = {rule.name: app.setting(rule.name) for rule in HOUSE_RULES}
        if not chosen["target"]:
            chosen["target"], chosen["one_round"] = house_rule({}, "target"), True
        if not chosen["details"]:
            del chosen["details"]
        return chosen

    def settings(self, app: App) -> list[Item]:
        def setting(rule: HouseRule) -> Item:
            note = _("A game keeps the rules that it began with.")
            if rule.name == "details":
                note = _("Only these details count.")
            value = rules.wording.choice_name(app.setting(rule.name))
            return item(
                rule.name, _(rule.label), lambda: app.cycle(rule.name, rule.choices), note, value
            )

        return [setting(rule) for rule in HOUSE_RULES]

    def how_to_deal(self, names: Sequence[str], first: int, cards: int) -> str:
        text = _(
            "Shuffle the whole deck, and deal 4 cards each. The rest is the tree.\n{name} begins."
        )
        return text.format(name=names[first])

    def how_to_play(self, house: Rules) -> str:
        details = rules.wording.detail_names(counted_details(house))
        group = _(
            "A group is three birds or more. Each detail must be all the same, or all different."
        )
        parts = [
            _("Each player gets 4 cards. The rest is the tree. One card starts the shrubbery."),
            _("On your turn, lay cards in line with a card that is there, to make a group."),
            group + " " + _("These details count: {details}.").format(details=details),
            _("Tap your cards as they will lie: left to right, or top to bottom."),
            _("Choose the place, then OK. Turn the group to face you, and draw a card."),
            _("The round ends when a hand or the tree is empty."),
            _("Score the feathers facing you, less those in your hand."),
            _("Play to {target}.").format(target=house_rule(house, "target")),
            _("Our rulings: you may always pass, and after your last card you do not draw."),
        ]
        if house.get("one_round"):
            parts[-2] = _("Play one round.")
        if house_rule(house, "strict_touch"):
            parts.append(_("Strict touch: every line of three through a new card must be a group."))
        return "\n".join(parts)

    def new_game(self, deck: StoredDeck, header: Header) -> Shrubbery:
        players = len(header["players"])
        return rules.shrubbery.Shrubbery(deck, players, header["first"], header["rules"])

    def table(self, app: App, header: Header) -> Table:
        return shrubbery.table.ShrubberyTable(
            app, header, self.new_game(app.decks[SHRUBBERY], header)
        )

    def agree(self, deck: StoredDeck, cards: Sequence[int], house: Rules) -> bool:
        return not deck.broken(cards, counted_details(house))

    def card(self, deck: StoredDeck, card: int, house: Rules, note: str) -> Card:
        text = deck.text(card)
        details = [Mark(DETAILS[at], _(_LABELS[at]), [text[at]], "") for at in range(1, 5)]
        return Card(Bird(deck.game, card, text[0]), None, "", details, text[-1], note)

    def verdict(self, deck: StoredDeck, cards: Sequence[int], house: Rules) -> Verdict:
        counted, texts = counted_details(house), [deck.text(card)[:5] for card in cards]
        broken, marks = deck.broken(cards, counted), []
        for at, detail in enumerate(DETAILS):
            mark = "same" if len({deck.columns[at][card] for card in cards}) == 1 else "different"
            mark = "broken" if at in broken else mark if at in counted else "ignored"
            if at != _NAME or at in broken:  # the pictures show that the names differ
                marks.append(Mark(detail, _(_LABELS[at]), [text[at] for text in texts], mark))
        if _hangs(deck, cards, house):
            # Nobody has set a house rule if it is feathers that break it: that is our ruling (S4).
            ours = broken and not house.get("details")
            summary = _("Feathers count too") if ours else _("By a house rule")
        elif broken:
            summary = _("Not all the same, not all different")
        else:
            count = deck.count_feathers(cards)
            summary = ngettext("{count} feather", "{count} feathers", count).format(count=count)
        birds = [Bird(deck.game, card, text[0]) for card, text in zip(cards, texts)]
        return Verdict(_("No group") if broken else _("A group"), not broken, birds, marks, summary)

    def why(self, deck: StoredDeck, cards: Sequence[int], house: Rules) -> tuple[str, list[str]]:
        counted = counted_details(house)
        behind = ["S18"] if house.get("details") else ["S4"] if _hangs(deck, cards, house) else []
        broken = deck.broken(cards, counted)
        if broken:
            return _odd_one(deck, cards, broken[0]), behind + ["S3"]
        same = [at for at in counted if deck.columns[at][cards[0]] == deck.columns[at][cards[1]]]
        alike = rules.wording.detail_names(same)
        unlike = rules.wording.detail_names([at for at in counted if at not in same])
        text = _("They are alike in {alike}, and all differ in {unlike}.")
        if not (alike and unlike):
            text = _("They are alike in {alike}.") if alike else _("They all differ in {unlike}.")
        return text.format(alike=alike, unlike=unlike), behind + ["S3"]


KIND = ShrubberyKind()


def _odd_one(deck: StoredDeck, cards: Sequence[int], detail: int) -> str:
    values = [deck.columns[detail][card] for card in cards]
    shared = max(values, key=values.count)
    pair = [deck.name(card) for card, value in zip(cards, values) if value == shared]
    odd = [deck.name(card) for card, value in zip(cards, values) if value != shared]
    text = _("{cards} are alike in {detail}, but {odd} is not.")
    return text.format(
        cards=listed(pair[:2]), detail=rules.wording.detail_names([detail]), odd=odd[0]
    )


def _hangs(deck: StoredDeck, cards: Sequence[int], house: Rules) -> bool:
    """Would other house rules give another verdict (S4, S18)?"""
    strictly = deck.broken(cards)
    passed = not deck.broken(cards, counted_details(house))
    return strictly == [_FEATHERS] or (passed and bool(strictly))
