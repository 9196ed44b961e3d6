"""Seeded self-play, to see whether a deck makes a good game."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import median
from typing import Any

from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS, DETAILS, Deck, counted_details, hand_size
from birdtable.rules.shrubbery import Shrubbery
from host_tools.asking import Deal
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.decks.remedies import remedies
from host_tools.errors import BadInput
from host_tools.selfplay import play_birds, play_round

MOST_ROUNDS = 50  # a match that lasts longer is given up
_TRIPLES = 20_000

Report = dict[str, Any]


def playtest(
    deck: DeckFile, players: int = 3, matches: int = 30, seed: int = 1, details: Sequence[str] = ()
) -> Report:
    """The figures that docs/deck-files.md explains. The same arguments give the same figures."""
    most = deck.most_players
    if not 2 <= players <= most:
        raise BadInput(f"--players: {GAME_NAMES[deck.game]} is for 2 to {most} players")
    dealt = hand_size(deck.game, players, len(deck.cards))
    needed = players if deck.game == BIRDS else dealt * players + 2
    if len(deck.cards) < needed:
        raise BadInput(
            f"{deck.source}: too small to deal to {players} players, who need {needed} cards"
        )
    if deck.game != BIRDS:
        figures = _shrubbery(deck.rules, players, matches, Random(seed), {"details": details})
    elif details:
        raise BadInput(f"--details: {deck.source} is a Game of Birds deck, which has no details")
    else:
        figures = _birds(deck.rules, players, matches, Random(seed))
    report = {"game": deck.game, "players": players, "matches": matches, "seed": seed} | figures
    return report | {"advice": remedies(deck, report)}


def _shrubbery(
    deck: Deck, players: int, matches: int, chance: Random, rules: dict[str, Any]
) -> Report:
    turns: list[bool] = []
    lengths: list[int] = []
    given_up = 0
    for match in range(matches):
        game = Shrubbery(deck, players, match % players, rules)
        while not game.winners and len(game.rounds) < MOST_ROUNDS:
            turns += play_round(game, chance)
        if game.winners:
            lengths.append(len(game.rounds))
        else:
            given_up += 1
            if given_up > len(lengths):  # a hopeless deck is also the slowest to play
                break
    counted = counted_details(rules)
    triples = (chance.sample(range(deck.size), 3) for _ in range(_TRIPLES))
    alone = Counter(tuple(deck.broken(cards, details=counted)) for cards in triples)
    return {
        "matches": len(lengths) + given_up,
        "unfinished": given_up,
        "turns": len(turns),
        "legal_play_share": round(sum(turns) / len(turns), 3),
        "median_rounds": median(lengths) if lengths else None,
        "fewest_rounds": min(lengths, default=None),
        "most_rounds": max(lengths, default=None),
        "group_share": round(alone[()] / _TRIPLES, 3),
        "decides": {DETAILS[at]: round(alone[at,] / _TRIPLES, 3) for at in counted},
    }


def _birds(deck: Deck, players: int, matches: int, chance: Random) -> Report:
    lengths = []
    asks = met = ties = 0
    for match in range(matches):
        game = Birds(deck, players, match % players, {})
        answers = list(play_birds(game, chance, _choose_ask))
        asks, met = asks + len(answers), met + sum(answers)
        lengths.append(1 + answers.count(False))
        ties += len(game.winners) > 1
    return {
        "books": Birds(deck, players, 0, {}).books_left(),
        "median_turns": median(lengths),
        "asks_met_share": round(met / max(asks, 1), 3),
        "tie_share": round(ties / matches, 3),
    }


def _choose_ask(deal: Deal, chance: Random) -> tuple[int, int]:
    """Any player with cards, for a category of which the asker holds most."""
    game = deal.game
    others = [player for player in range(game.players) if player != deal.turn]
    held = Counter(game.category[card] for card in deal.hands[deal.turn])
    wanted = [category for category, count in enumerate(game.unlaid) if count >= 3]
    chance.shuffle(wanted)
    asked = chance.choice([player for player in others if deal.hands[player]] or others)
    return asked, max(wanted, key=lambda category: held[category])
