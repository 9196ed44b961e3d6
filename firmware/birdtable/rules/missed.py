"""Where in a round of Shrubbery a turn may have been missed, and how the cards lay then.

A moment is counted in entries ago: 0 is now.
"""

from birdtable.rules import events as ev
from birdtable.rules.layout import cell_at
from birdtable.rules.shrubbery import TURNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from birdtable.rules.layout import Layout
    from birdtable.rules.shrubbery import Shrubbery

_TAKEN_FOR_THEIRS = (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS, ev.END_ROUND)


def gaps(game: "Shrubbery", player: int) -> list[int]:
    """The moments at which `player` may have had a turn that nobody tapped, the latest first.

    The turn went past them, or whatever came next was taken for theirs.
    """
    found: list[int] = []
    unsure = True
    for ago, event, mover, skipped in _entries(game):
        theirs = mover == player and event[0] in _TAKEN_FOR_THEIRS and event[1] == ev.NOBODY
        if theirs or player in skipped:
            found.insert(0, ago)
            unsure = unsure and not theirs
    now = game.phase == TURNS and (game.turn == player or unsure)
    return [0] + found if now and (not found or turns_since(game, found[0])) else found


def passed_over(game: "Shrubbery") -> list[int]:
    """Those whom a change of turn has left without theirs."""
    return [player for _, _, _, skipped in _entries(game) for player in skipped]


def turns_since(game: "Shrubbery", ago: int) -> list[tuple[int, bytes]]:
    """For each later turn, the moment before it and its cards."""
    return [
        (since, ev.cards_of(event))
        for since, event, _, _ in _entries(game)
        if since <= ago and ev.turn_of(event)[0] in ev.TURNS
    ]


def layout_then(game: "Shrubbery", ago: int) -> "Layout":
    if not ago:
        return game.layout
    layout = game.empty_layout()
    for since, event, player, _ in _entries(game):
        if since <= ago:
            break
        event = ev.turn_of(event)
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
        yield len(events) - at, entered, player, skipped
        if event[0] in ev.TURNS and player == turn:
            turn = game.after(turn)
