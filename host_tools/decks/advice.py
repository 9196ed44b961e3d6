"""Warnings about a deck that can be used, but may not be what its maker meant."""

import re
from itertools import combinations

from birdtable.rules.cards import BIRDS
from birdtable.tools.learn_deck import odd_books, too_small
from host_tools.decks.colors import color_named, is_code
from host_tools.decks.fit_text import LIMITS, in_ascii, in_typeface, stand_in
from host_tools.decks.model import COLUMNS, Card

_MOST_OF_A_KIND = 8


def advise(game: str, cards: list[tuple[int, Card]]) -> list[str]:
    """Each of `cards` comes with its row in the file."""
    typos, clashes, shortened = [], [], []
    for column in COLUMNS[game]:
        if column in LIMITS:
            rows: dict[str, list[int]] = {}
            for row, card in cards:
                rows.setdefault(card[column], []).append(row)
            shortened += _shortened(column, rows)
            if column != "fact":
                typos += _typos(column, rows)
                clashes += _clashes(column, rows)
    deck = [card for _, card in cards]
    others = _broken_books(deck) if game == BIRDS else _unknown_colors(deck)
    kinds = (_too_small(game, len(cards)), others, typos, clashes, shortened)
    return [warning for kind in kinds for warning in at_most(kind)]


def at_most(warnings: list[str]) -> list[str]:
    """The first few warnings of one kind, and a count of the rest."""
    more = len(warnings) - _MOST_OF_A_KIND
    return warnings[:_MOST_OF_A_KIND] + [f"and {more} more warnings like the last"] * (more > 0)


def _unknown_colors(cards: list[Card]) -> list[str]:
    colors = dict.fromkeys(card["color"] for card in cards)
    unknown = [f'"{color}"' for color in colors if not (color_named(color)[0] or is_code(color))]
    if not unknown:
        return []
    listed = ", ".join(unknown[:20]) + (" ..." if len(unknown) > 20 else "")
    return [
        f'column "color": not known as a color: {listed}. Each gets a paint of its '
        'own; to choose the paint, use a word such as "red" or a code such as "#d5352f"'
    ]


def _too_small(game: str, size: int) -> list[str]:
    if not (short := too_small(game, size)):
        return []
    return [
        f"the deck is too small to deal to {short[0]} players: they need {short[1]} cards, "
        f"and it has {size}"
    ]


def _broken_books(cards: list[Card]) -> list[str]:
    counts = odd_books([card["number"] for card in cards])
    odd = {card["category"]: counts[card["number"]] for card in cards if card["number"] in counts}
    books = (len(cards) - sum(count % 3 for count in odd.values())) // 3
    by_first_word = sorted((name.casefold().split()[0], count) for name, count in odd.items())
    if by_first_word == [("meadow", 2), ("tropical", 7)]:
        return [
            "this is the known misprint: 7 Tropical and 2 Meadow cards, where 6 and 3 were meant. "
            f"It makes {books} books, or {books + 1} by the house rule that one Tropical card "
            "counts as Meadow"
        ]
    return [
        f'category "{category}" has {count} card{"s" * (count > 1)}, which does not divide by '
        f"three: {count % 3} will be left over"
        for category, count in odd.items()
    ]


def _typos(column: str, rows: dict[str, list[int]]) -> list[str]:
    plain = {text: in_ascii(text).lower().replace("'", "") for text in rows}
    words = {text: re.findall(r"[a-z]+|\d+", plain[text]) for text in rows}
    # "Family 18" and "Family 13", or "Group A" and "Group B", differ on purpose.
    alike: dict[tuple[str, ...], list[str]] = {}
    for text in sorted(rows, key=lambda text: -len(rows[text])):
        labels = (word for word in words[text] if re.fullmatch(r"\d+|.|[ivx]+", word))
        alike.setdefault(tuple(labels), []).append(text)
    return [
        f'row {rows[rare][0]}, column "{column}": is "{rare}" a typo for "{usual}" '
        f"(row {rows[usual][0]})? They count as different"
        for texts in alike.values()
        for usual, rare in combinations(texts, 2)
        if _one_slip("".join(words[usual]), "".join(words[rare]))
    ]


def _one_slip(one: str, other: str) -> bool:
    """Equal but for a plural, or for a letter added, changed or swapped with the next?"""
    short, long = sorted((one, other), key=len)
    if len(long) < 3 or len(long) - len(short) > 2:
        return False
    same = next((at for at, char in enumerate(short) if char != long[at]), len(short))
    short, long = short[same:], long[same:]
    return (
        (short, long) == ("", "es")
        or long[1:] in (short, short[1:])
        or (short[:2] == long[1::-1] and short[2:] == long[2:])
    )


def _clashes(column: str, rows: dict[str, list[int]]) -> list[str]:
    first: dict[str, str] = {}
    found = []
    for text in rows:
        shown = stand_in(text, LIMITS[column])
        other = first.setdefault(shown.casefold(), text)
        if other != text:
            found.append(
                f'row {rows[text][0]}, column "{column}": "{text}" and "{other}" '
                f'(row {rows[other][0]}) differ, but the device shows both as "{shown}"'
            )
    return found


def _shortened(column: str, rows: dict[str, list[int]]) -> list[str]:
    limit = LIMITS[column]
    return [
        f'row {rows[text][0]}, column "{column}": the device shortens it to '
        + (f"{limit} characters" if column == "fact" else f'"{stand_in(text, limit)}"')
        for text in rows
        if len(in_typeface(text)) > limit
    ]
