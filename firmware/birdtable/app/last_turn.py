"""What the last Shrubbery turn did: the feathers won, from whom, and the cards to turn."""

from birdtable.rules.events import NOBODY
from birdtable.rules.wording import counted
from birdtable.view import BLANK, DIM, LARGE, PLAIN, PLAYER, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.shell import App
    from birdtable.view import Row


def last_turn(app: "App", room: int) -> "list[Row]":
    """Exactly `room` rows."""
    game = app.game
    rows: list[Row] = []
    if game.mover != NOBODY:
        name, color, won = app.names[game.mover], PLAYER + game.mover, sum(game.taken)
        if not game.played:
            rows = [(color, name + " passed.")]
        elif app.setting("large"):
            rows = [(color | LARGE, f"{game.mover + 1}: +{won}"), BLANK]
        else:
            rows = [(color, f"{name} +{counted(won, 'feather')}")]
            losers = [player for player in range(game.players) if game.taken[player]]
            if losers:
                rows += lines(", ".join([f"{game.taken[p]} from {app.names[p]}" for p in losers]))
        left = room - len(rows) - 1
        if game.flipped and left > 0:
            rows.append((color, f"Turn to face {name}:"))
            shown = game.flipped if len(game.flipped) <= left else game.flipped[: left - 1]
            rows += [(PLAIN, " " + game.deck.name(card)) for card in shown]
            if len(shown) < len(game.flipped):
                more = len(game.flipped) - len(shown)
                rows.append(
                    (PLAIN, f" and {more} more" if shown else f" {more} cards: see the map")
                )
        if game.phase == "turns" and game.mover != game.seat:
            rows.append((DIM, name + " draws a card."))
    return (rows + [BLANK] * room)[:room]
