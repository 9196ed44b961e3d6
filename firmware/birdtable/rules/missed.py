"""Where in a round of Shrubbery a turn may have been missed, and how the cards lay then.

A moment is counted in entries ago: 0 is now.
"""

from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.rules.layout import Layout
    from birdtable.rules.shrubbery import Shrubbery


def gaps(game: "Shrubbery", player: int) -> list[int]:
    """The moments at which the turn went past `player`, the latest first."""
    return [ago for ago, _, _, skipped in _entries(game) if player in skipped][::-1]


def turns_since(game: "Shrubbery", ago: int) -> "list[tuple[int, bytes]]":
    """Each later turn's player and cards."""
    return [
        (player, ev.cards_of(event))
        for since, event, player, _ in _entries(game)
        if since <= ago and event[0] in (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS)
    ]


def layout_then(game: "Shrubbery", ago: int) -> "Layout":
    if not ago:
        return game.layout
    layout = game.empty_layout()
    for since, event, player, _ in _entries(game):
        if since <= ago:
            break
        cards = ev.cards_of(event)
        if event[0] == ev.START:
            layout.cards[cell_at(0, 0)] = cards[0]
        elif event[0] in (ev.PLAY, ev.ALLOWED_PLAY):
            place = ev.place_of(event)
            layout.lay(cards, place, layout.turned(cards, place, True), player)
    return layout


def _entries(game: "Shrubbery") -> "Iterator[tuple[int, bytes, int, list[int]]]":
    """For each: the moment just before it, the event, its player, and whom it passed over."""
    events = game.happened(game.log.count)
    turn = game.starter
    for at, entered in enumerate(events):
        skipped = []
        while entered[0] in (ev.TURN, ev.MISSED) and turn != entered[1]:
            skipped.append(turn)
            turn = game.after(turn)
        event = ev.turn_of(entered)
        player = turn if event[1] == ev.NOBODY else event[1]
        yield len(events) - at, event, player, skipped
        if event[0] in (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS) and player == turn:
            turn = game.after(turn)
