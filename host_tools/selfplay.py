"""Whole games between made-up players, and the device if it is seated. All chance is seeded."""

from collections import deque
from collections.abc import Callable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from birdtable import opponent
from birdtable.opponent import greediest, plays, sets
from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.game import TURNS, Game
from birdtable.rules.shrubbery import Shrubbery
from host_tools.asking import Deal
from host_tools.decks.model import DeckFile
from host_tools.records.reading import Record

if TYPE_CHECKING:
    from birdtable.opponent import Play

Player = Callable[[Shrubbery, list[int], Random], "Play | None"]
Asker = Callable[[Deal, Random], tuple[int, int]]

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
_MOST_WEIGHED = 10  # cards of a hand; each one more can double the search


def greedy(game: Shrubbery, hand: list[int], chance: Random) -> "Play | None":
    """Always takes the most feathers at once."""
    return greediest(game.layout, hand[-_MOST_WEIGHED:], game.turn)


def at_random(game: Shrubbery, hand: list[int], chance: Random) -> "Play | None":
    """Plays whenever a play exists."""
    layout = game.layout
    found = [play for cards in sets(layout, hand[-_MOST_WEIGHED:]) for play in plays(layout, cards)]
    return chance.choice(found) if found else None


def asks_at_random(deal: Deal, chance: Random) -> tuple[int, int]:
    """Asks anybody for any unfinished category."""
    game = deal.game
    others = [player for player in range(game.players) if player != deal.turn]
    unfinished = [category for category, count in enumerate(game.unlaid) if count >= 3]
    return chance.choice(others), chance.choice(unfinished)


def shuffled(game: Game, chance: Random) -> list[int]:
    cards = [card for card in range(game.deck.size) if card not in game.missing]
    chance.shuffle(cards)
    return cards


def play_round(game: Shrubbery, chance: Random, player: Player = greedy) -> list[bool]:
    """One round of Shrubbery. For each turn, whether cards were played."""
    tree = shuffled(game, chance)
    hands = [[tree.pop() for _ in range(count)] for count in game.hands]
    game.apply(ev.event(ev.START, payload=[tree.pop()]))
    turns = []
    while True:
        if game.seat != ev.NOBODY:
            _hold(game, hands[game.seat])
        if game.phase != TURNS:
            break
        hand = hands[game.turn]
        if game.turn == game.seat:
            play = deque(opponent.choose_play(game), maxlen=1)[0]
        else:
            play = player(game, hand, chance)
        turns.append(play is not None)
        game.apply(ev.play(play[0], play[1]) if play else ev.event(ev.PASS))
        for card in play[0] if play else ():
            hand.remove(card)
        if hand:
            hand.append(tree.pop())
    for seat, hand in enumerate(hands):
        if hand:
            game.apply(ev.event(ev.HAND, seat, game.held() if seat == game.seat else hand))
    return turns


def play_match(game: Shrubbery, chance: Random, player: Player = greedy) -> Shrubbery:
    while not game.winners:
        play_round(game, chance, player)
    return game


def play_birds(game: Birds, chance: Random, asker: Asker = asks_at_random) -> Iterator[bool]:
    """A game of Game of Birds. Yields for each ask whether it was met."""
    deal = Deal(game, shuffled(game, chance))
    seated = game.seat != ev.NOBODY
    while True:
        if seated:
            _hold(game, deal.hands[game.seat])
            if game.owed:
                game.apply(ev.event(ev.PILE_EMPTY))
            deal.hands[game.seat] = game.held()  # so that it hands over the card it would name
        for player in sorted(range(game.players), key=lambda player: player != game.seat):
            while book := deal.book_in_hand(player):
                deal.lay(player, book)
        if game.winners:
            return
        player = deal.turn
        asked, category = opponent.choose_ask(game) if player == game.seat else asker(deal, chance)
        card = deal.ask(asked, category)
        if game.seat in (player, asked):
            answer = (asked, game.example(category), ev.NOBODY if card is None else card)
            game.apply(ev.event(ev.ASK, player, answer))
        yield card is not None


def _hold(game: Game, hand: list[int]) -> None:
    for card in hand:
        if card not in game.row:
            game.apply(ev.event(ev.HOLD, payload=[card]))


def played(
    deck: DeckFile, players: int, seed: int, player: Player = greedy, /, **rules: Any
) -> Record:
    """A whole game of self-play."""
    record = Record(deck, list(NAMES[:players]), seed % players, rules, [])
    game = record.new_game()
    if isinstance(game, Birds):
        list(play_birds(game, Random(seed)))
    else:
        play_match(game, Random(seed), player)
    record.events = list(game.log.since(0))
    return record
