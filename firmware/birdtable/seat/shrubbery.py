"""The device's turn in Shrubbery."""

from birdtable.rules.layout import step_of
from birdtable.rules.plays import plays, sets
from birdtable.seat import is_keen, lot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.rules.plays import Play
    from birdtable.rules.shrubbery import Shrubbery

# Counted and not timed, so that every machine makes the same choice.
_MOST_CARDS = 10
_MOST_WORK = 400
_SHORTLIST = 5
W = {"steal": 1.0, "shed": 0.0, "card": 0.0, "out": 1.0, "risk": 1.0, "outc": 0.0}


def choose(game: "Shrubbery") -> "Iterator[Play | None]":
    """Yields often, so that the device stays responsive. The last value is the choice."""
    layout, keen = game.layout, is_keen(game)
    feathers = game.deck.feathers
    hand = sorted(game.held(), key=lambda card: (-feathers[card], card))
    best: list[tuple[float, int, Play]] = []
    work = 0
    yield None
    for cards in sets(layout, hand[: min(_MOST_CARDS, game.hands[game.seat])]):
        for play in plays(layout, cards):
            work += 1
            best.append((-(_gain if keen else _kindness)(game, play), work, play))
            best.sort()
            del best[_SHORTLIST:]
            yield None
            if work >= _MOST_WORK:
                break
        work += 1
        yield None
        if work >= _MOST_WORK:
            break
    if keen and len(best) > 1:
        unseen = [c for c in range(game.deck.size) if not game.seen[c] and c not in game.row]
        for at, (loss, order, play) in enumerate(best):
            best[at] = (loss + _risk(game, play, unseen), order, play)
            yield None
    yield min(best)[2] if best else None


def _stolen(game: "Shrubbery", turned: list[int]) -> int:
    faces = game.layout.faces
    return game.deck.count_feathers(
        [card for card in turned if faces[card] < game.players and faces[card] != game.seat]
    )


def _kindness(game: "Shrubbery", play: "Play") -> float:
    """Gentle: a small play, which takes as little from the others as it can."""
    return -3 * _stolen(game, play[2]) - game.layout.won(play[2], game.seat) + lot(game, 4)


def _gain(game: "Shrubbery", play: "Play") -> float:
    cards, _, turned = play
    others = game.players - 1
    gain = game.layout.won(turned, game.seat) + W["steal"] * _stolen(game, turned) / others
    gain += W["shed"] * game.deck.count_feathers(cards) + W["card"] * len(cards)
    if len(cards) == game.hands[game.seat]:
        gain += W["out"] * (sum(game.hands) - len(cards)) / others + W["outc"]
    return gain


def _risk(game: "Shrubbery", play: "Play", unseen: list[int]) -> float:
    cards, place, _ = play
    if len(cards) == game.hands[game.seat] or game.tree == 1:
        return 0
    deck = game.deck
    run = game.layout.run(place >> 1, step_of(place), cards)
    mask = deck.likeness(run[0], game.feathers_count)[run[1]]
    fitting = unseen
    for card in run:
        row = deck.likeness(card, game.feathers_count)
        fitting = [other for other in fitting if row[other] == mask]
    held = sum(game.hands) - game.hands[game.seat]
    chance = 1 - (1 - len(fitting) / max(1, len(unseen))) ** held
    return W["risk"] * chance * deck.count_feathers(run)
