"""Why a deck played badly: which column is the cause, and what to change in it."""

from collections import Counter
from collections.abc import Iterable
from math import comb
from statistics import mean
from typing import Any

from birdtable.rules.cards import BIRDS
from host_tools.decks.model import DeckFile

Remedy = dict[str, str | None]  # "text", and "column" unless the cause is the deck's size

_FEWEST_PLAYS = 0.6  # of turns
_MOST_GROUPS = 0.7  # of all sets of three cards
_ROUNDS = (2, 15)  # to 200
_GOOD_VALUES = 6  # in a column, as in the built-in deck
_GOOD_SIZE = 48
_MOST_TIES = 0.35


def remedies(deck: DeckFile, report: dict[str, Any]) -> list[Remedy]:
    """Empty for a deck that plays well."""
    return _birds(deck, report) if deck.game == BIRDS else _shrubbery(deck, report)


def _remedy(column: str | None, text: str) -> Remedy:
    return {"column": column, "text": text}


def _passing(counts: Iterable[int]) -> float:
    """The share of sets of three cards that are all the same or all different in a column."""
    counts = list(counts)
    size = sum(counts)
    return 1 - sum(comb(count, 2) * (size - count) for count in counts) / comb(size, 3)


def _shrubbery(deck: DeckFile, report: dict[str, Any]) -> list[Remedy]:
    columns = {name: Counter(card[name] for card in deck.cards) for name in report["decides"]}
    rounds = report["median_rounds"]
    slow = not rounds or rounds > _ROUNDS[1] or 2 * report["unfinished"] > report["matches"]
    stuck = report["legal_play_share"] < _FEWEST_PLAYS
    feathers = mean(card["feathers"] for card in deck.cards)
    found = _spoilers(columns, len(deck.cards)) if slow or stuck else []
    if report["group_share"] > _MOST_GROUPS:
        found += _idlers(columns, report["group_share"], len(deck.cards))
    if slow and feathers < 2.5:
        text = f"a card has only {feathers:.1f} on average, so 200 is a long way off."
        found.append(
            _remedy("feathers", f"{text} Give the cards 1 to 6, or play to a lower target.")
        )
    elif rounds and rounds < _ROUNDS[0] and feathers > 6:
        text = f"a card has {feathers:.0f} on average, so one round decides the match."
        found.append(
            _remedy("feathers", f"{text} Give the cards 1 to 6, or play to a higher target.")
        )
    if (slow or stuck) and len(deck.cards) < _GOOD_SIZE:
        text = f"with {len(deck.cards)} cards the tree is gone before the shrubbery has grown."
        found.append(_remedy(None, f"{text} Add birds, up to {_GOOD_SIZE} or more."))
    if stuck and not found:
        worst = max(report["decides"], key=report["decides"].get)
        text = "no column is badly spread, but this one spoils the most groups by itself."
        found.append(_remedy(worst, f"{text} Give it more values."))
    if slow and not found:
        text = "rounds score little, and no one column is the cause. Play to a lower target."
        found.append(_remedy(None, text))
    return found


def _spoilers(columns: dict[str, Counter[Any]], size: int) -> list[Remedy]:
    """The columns that break far more groups than they need to, the worst first."""
    even = _passing(Counter(card % _GOOD_VALUES for card in range(size)).values())
    found = []
    for column in sorted(columns, key=lambda column: _passing(columns[column].values())):
        counts, passing = columns[column], _passing(columns[column].values())
        if passing > (0.8 if column == "name" else 0.85 * even):
            continue
        value, most = counts.most_common(1)[0]
        if column == "name":
            cause, change = f'"{value}" is on {most} cards', "Give each card a name of its own."
        elif len(counts) < _GOOD_VALUES - 1:
            cause = f"it has only {len(counts)} values"
            change = (
                f"Use {_GOOD_VALUES} or more, each on about as many cards; "
                f"then it would spoil {1 - even:.0%} at most."
            )
        else:
            cause = f'"{value}" is on {most} of the {size} cards'
            change = f"Keep it on {size // _GOOD_VALUES} of them, and give the rest other values."
        found.append(
            _remedy(
                column, f"{cause}, so it spoils {1 - passing:.0%} of all sets of three. {change}"
            )
        )
    return found


def _idlers(columns: dict[str, Counter[Any]], groups: float, size: int) -> list[Remedy]:
    """The columns that hardly ever break a group, when almost anything is one."""
    return [
        _remedy(
            column,
            (
                "it is the same on nearly every card"
                if len(counts) < size / 4
                else "few cards share a value"
            )
            + f", so {groups:.0%} of all sets of three are groups, and there is little to think "
            f"about. Use about {_GOOD_VALUES} values, each on about as many cards.",
        )
        for column, counts in columns.items()
        if column != "name" and _passing(counts.values()) > _MOST_GROUPS
    ]


def _birds(deck: DeckFile, report: dict[str, Any]) -> list[Remedy]:
    counts = Counter(card["category"] for card in deck.cards)
    found = []
    if odd := [f'"{category}" ({count})' for category, count in counts.items() if count % 3]:
        left = sum(count % 3 for count in counts.values())
        text = f"{left} of the cards can never be laid. Give these 3, 6 or 9 cards each:"
        found.append(_remedy("category", f"{text} {', '.join(odd[:8])}{' ...' * (len(odd) > 8)}."))
    category, most = counts.most_common(1)[0]
    if most > max(9, len(deck.cards) / 4):
        text = (
            f'"{category}" is on {most} of the {len(deck.cards)} cards, so its books come by luck.'
        )
        found.append(_remedy("category", f"{text} Split it into categories of 3, 6 or 9 cards."))
    if report["books"] < (3 if report["tie_share"] > _MOST_TIES else 2) * report["players"]:
        text = f"{report['books']} books are few for {report['players']} players."
        found.append(
            _remedy(
                None,
                f"{text} Add categories, until there are {3 * report['players']} books or more.",
            )
        )
    return found
