"""Changes to a match of Shrubbery: players who join or leave (S19), and turns nobody tapped.

A moment of a round is counted in entries ago: 0 is now.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from birdtable.rules import events as ev
from birdtable.rules.cards import counted_details
from birdtable.rules.game import HANDS, TURNS, Refusal
from birdtable.rules.layout import Layout, cell_at

if TYPE_CHECKING:
    from birdtable.rules.shrubbery import Shrubbery

_MOST_EVER = 9  # each keeps their number and their color
_TAKEN_FOR_THEIRS = (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS, ev.END_ROUND)


def has_room(game: Shrubbery) -> bool:
    count = len(game.order) + 1
    return count <= 4 and 4 * count < game.size


def reseat(game: Shrubbery, event: bytes) -> None:
    """Raises Refusal before it changes anything."""
    if game.begun:
        raise Refusal("between_rounds", "S19")
    if event[0] == ev.JOIN:
        _join(game, event[1], event[2], event[3:].decode())
    else:
        _leave(game, event[1])


def _join(game: Shrubbery, player: int, seat: int, name: str) -> None:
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


def _leave(game: Shrubbery, player: int) -> None:
    if player not in game.order:
        raise Refusal("not_at_table", "S19")
    if len(game.order) <= 2:
        raise Refusal("two_remain", "S19")
    if player == game.last_starter:
        # S16 counts from the left of the last starter, and so of the seat before theirs.
        game.last_starter = game.order[game.order.index(player) - 1]
    game.order.remove(player)


def joined_in(game: Shrubbery, player: int) -> int | None:
    """The round in which `player` last came to the table, if they were not there before."""
    later = game.order
    for number in range(len(game.marks) - 1, -1, -1):
        earlier = list(game.marks[number].order)
        if player in later and player not in earlier:
            return number
        later = earlier
    return None


def fair_opening(game: Shrubbery, player: int) -> int:
    """What would have given `player` the lowest total on joining, as the rounds now stand."""
    number = joined_in(game, player) or 0
    mark, before = game.marks[number], game.rounds[:number]
    after = list(game.marks[number + 1].order) if number < len(game.rounds) else game.order
    others = [other for other in mark.order if other in after] or mark.order
    totals = [mark.opening[other] + sum([row[other] for row in before]) for other in others]
    return min(totals) - sum([row[player] for row in before])


def rework(game: Shrubbery, event: bytes, index: int) -> None:
    """A missed turn goes in where it happened, or the last turn goes to another player. The rest
    of the round is then worked out again.
    """
    if game.phase != HANDS:
        game.expect(TURNS)
    before, cells = _happened(game, index), game.layout.cards
    after = list(before)
    _add(after, event)
    try:
        _replay(game, after, index)
        if any(game.layout.cards.get(cell) != card for cell, card in cells.items()):
            raise Refusal("cell_taken", "S6", ev.cards_of(event))
    except Refusal:
        _replay(game, before, index)
        raise


def _add(events: list[bytes], event: bytes) -> None:
    if event[0] == ev.MISSED:
        at = len(events) - ev.unpack(event, 2)
        if not 0 < at <= len(events):
            raise Refusal("no_such_turn")
        events.insert(at, event)
    elif event[0] == ev.CLAIM and not event[2:]:
        turns = _turns(events)
        if not turns:
            raise Refusal("no_such_turn")
        events[turns[-1]] = event + ev.turn_of(events[turns[-1]])
    else:
        events.append(event)


def _turns(events: list[bytes]) -> list[int]:
    return [at for at, event in enumerate(events) if ev.turn_of(event)[0] in ev.TURNS]


def _happened(game: Shrubbery, count: int) -> list[bytes]:
    """This round's events among the first `count`, each turn in its place and with its player."""
    start = game.marks[-1].events
    found: list[bytes] = []
    for _, event in zip(range(start, count), game.log.since(start)):
        _add(found, event)
    return found


def _replay(game: Shrubbery, events: list[bytes], index: int) -> None:
    game.rewind()
    turns = _turns(events)
    for at, event in enumerate(events):
        kind = event[0]
        if kind in (ev.HAND, ev.ALLOWED_HAND, ev.END_ROUND):
            try:
                game.enter(event, index)
            except Refusal:
                pass  # the round has ended by itself, or that hand must be tapped again
            continue
        if game.phase == HANDS and kind not in (ev.HOLD, ev.CORRECT, ev.OPENING, ev.LAST_ROUND):
            raise Refusal("ends_too_soon", "S12")
        if kind == ev.MISSED:
            later = [each[0] for each in events[at:] if each[0] != ev.MISSED]
            if later[:1] != [ev.CLAIM]:  # otherwise those before it are still taken to have passed
                game.turn = game.present(event[1])
            event = ev.event(ev.CLAIM, event[1], ev.turn_of(event))
        elif kind == ev.PLAY and event[1] == ev.NOBODY:
            # It did happen. If the hand seems too small, another turn is still missing.
            needed = len(ev.cards_of(event)) + (1 if at < turns[-1] else 0)
            game.hands[game.turn] = max(needed, game.hands[game.turn])
        game.enter(event, index)


def gaps(game: Shrubbery, player: int) -> list[int]:
    """The moments at which `player` may have had a turn that nobody tapped, the likeliest first.

    The turn went past them, or whatever came next was taken for theirs.
    """
    found: list[int] = []
    unsure = True
    for ago, event, mover, skipped in _entries(game):
        theirs = mover == player and event[0] in _TAKEN_FOR_THEIRS and event[1] == ev.NOBODY
        if theirs or player in skipped:
            found.insert(0, ago)
            unsure = unsure and not theirs
    if game.phase != TURNS or (found and not turns_since(game, found[0])):
        return found
    return [0] + found if game.turn == player else found + [0] if unsure else found


def passed_over(game: Shrubbery) -> list[int]:
    """Those whom a change of turn, or a token, has left without theirs."""
    return [player for _, _, _, skipped in _entries(game) for player in skipped]


def turns_since(game: Shrubbery, ago: int) -> list[tuple[int, bytes]]:
    """For each later turn, the moment before it and its cards."""
    return [
        (since, ev.cards_of(event))
        for since, event, _, _ in _entries(game)
        if since <= ago and ev.turn_of(event)[0] in ev.TURNS
    ]


def layout_then(game: Shrubbery, ago: int, judged_for: int) -> Layout:
    if not ago:
        return game.layout_for(judged_for)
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
            layout.details = counted_details(game.rules, player)
            layout.lay(cards, place, layout.turned(cards, place, True), player)
    layout.details = counted_details(game.rules, judged_for)
    return layout


def _entries(game: Shrubbery) -> Iterator[tuple[int, bytes, int, list[int]]]:
    """For each: the moment just before it, the event, its player, and whom it passed over."""
    events = _happened(game, game.log.count)
    turn = game.starter
    for at, entered in enumerate(events):
        skipped = []
        while entered[0] in (ev.TURN, ev.MISSED, ev.CLAIM) and turn != entered[1]:
            skipped.append(turn)
            turn = game.after(turn)
        event = ev.turn_of(entered)
        player = turn if event[1] == ev.NOBODY else event[1]
        yield len(events) - at, entered, player, skipped
        if event[0] in ev.TURNS and player == turn:
            turn = game.after(turn)
