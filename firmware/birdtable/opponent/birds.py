"""The device's asks in Game of Birds."""

from birdtable.opponent import by_chance, is_keen
from birdtable.rules import events as ev

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.rules.birds import Birds

_FORGETS = 12  # a "no" counts for less with each later turn, and for nothing after this many


def choose(game: "Birds") -> tuple[int, int]:
    """Whom to ask, and for which category."""
    mine = bytearray(len(game.unlaid))
    for card in game.held():
        mine[game.category[card]] += 1
    wanted = [kind for kind in range(len(mine)) if game.unlaid[kind] >= 3]
    others = [player for player in range(game.players) if player != game.seat]
    if not is_keen(game):
        # Gentle seldom finishes a book, and so keeps many things to be asked for.
        wanted = [kind for kind in wanted if mine[kind] < 2] or wanted
        choice = by_chance(game, len(wanted) * len(others))
        return others[choice % len(others)], wanted[choice // len(others)]
    given, denied, turns = _heard(game)
    start = by_chance(game, len(others))
    best, most = (others[0], wanted[0]), -1
    for player in others[start:] + others[:start]:
        for kind in wanted:
            key = player << 8 | kind
            # In thousandths, since a Pico's floats would round otherwise than a computer's.
            chance = 1000
            if not given.get(key):
                age = min(_FORGETS, turns - denied.get(key, -_FORGETS))
                absent = 1000
                for _ in range(game.unlaid[kind] - mine[kind]):
                    absent = absent * (4 * _FORGETS - age) // (4 * _FORGETS)
                chance = 1000 - absent
            worth = chance * (3, 4, 6)[mine[kind] % 3]
            if worth > most:
                best, most = (player, kind), worth
    return best


def _heard(game: "Birds") -> tuple[dict[int, int], dict[int, int], int]:
    """By player and category: cards the device handed over, and the turn of the last "no"."""
    given: dict[int, int] = {}
    denied: dict[int, int] = {}
    turns = 0
    for event in game.log.since(0):
        if event[0] == ev.BOOK:
            given[event[1] << 8 | game.category[event[2]]] = 0
        elif event[0] == ev.ASK:
            asking, met = event[1] == game.seat, event[4] != ev.NOBODY
            key = (event[2] if asking else event[1]) << 8 | game.category[event[3]]
            if not asking:
                given[key] = given.get(key, 0) + met
            elif met:
                given[key] = max(0, given.get(key, 0) - 1)
            else:
                turns += 1
                given[key], denied[key] = 0, turns
    return given, denied, turns
