"""Players who join or leave a match of Shrubbery between rounds (S19)."""

from birdtable.rules import events as ev
from birdtable.rules.refusal import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.rules.game import Game
    from birdtable.rules.shrubbery import Shrubbery

_MOST_EVER = 9  # each keeps their number and their color


def has_room(game: "Game") -> bool:
    count = len(game.order) + 1
    return count <= 4 and 4 * count < game.size


def reseat(game: "Shrubbery", event: bytes) -> None:
    """Raises Refusal before it changes anything."""
    if game.begun:
        raise Refusal("between_rounds", "S19")
    if event[0] == ev.JOIN:
        _join(game, event[1], event[2], event[3:].decode())
    else:
        _leave(game, event[1])


def _join(game: "Shrubbery", player: int, seat: int, name: str) -> None:
    new = player == ev.NOBODY
    if not has_room(game) or (new and game.players == _MOST_EVER):
        raise Refusal("table_full", "S19")
    if seat > len(game.order) or player in game.order or (not new and player >= game.players):
        raise Refusal("no_such_seat", "S19")
    lowest = min([game.totals[other] for other in game.order])
    if new:
        player = game.players
        game.players += 1
        game.joined.append(name)
        game.opening.append(lowest)
        for scores in game.rounds:
            scores.append(0)
    else:
        game.opening[player] += lowest - game.totals[player]
    game.order.insert(seat, player)


def _leave(game: "Shrubbery", player: int) -> None:
    if player not in game.order:
        raise Refusal("not_at_table", "S19")
    if len(game.order) <= 2:
        raise Refusal("two_remain", "S19")
    if player == game.last_starter:
        # S16 counts from the left of the last starter, and so of the seat before theirs.
        game.last_starter = game.order[game.order.index(player) - 1]
    game.order.remove(player)
