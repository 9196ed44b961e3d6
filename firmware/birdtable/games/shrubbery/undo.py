"""What Undo would take back, and how the real cards then go back."""

from birdtable.rules import events as ev
from birdtable.text import N_, _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Order

_TURNS = (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS, ev.MISSED)
_HANDS = (ev.HAND, ev.ALLOWED_HAND)
_ENTRIES = {
    ev.HOLD: N_("The last card that I took."),
    ev.START: N_("The first card: {cards}."),
    ev.PLAY: N_("{name} laid {cards}."),
    ev.ALLOWED_PLAY: N_("{name} laid {cards}."),
    ev.PASS: N_("{name} passed."),
    ev.TURN: N_("It was made {name}'s turn."),
    ev.HAND: N_("{name}'s leftover hand."),
    ev.ALLOWED_HAND: N_("{name}'s leftover hand."),
    ev.END_ROUND: N_("The round was ended early."),
    ev.SCORE_ONLY: N_("The change to score only."),
    ev.COUNT: N_("{name}'s score for the round."),
    ev.SCORE: N_("{name}'s score for the round."),
    ev.CORRECT: N_("{name}'s score was corrected."),
    ev.OPENING: N_("{name}'s score was corrected."),
    ev.JOIN: N_("{name} joined."),
    ev.LEAVE: N_("{name} left."),
}


def _player(game: "Any") -> int:
    event = game.log.last()
    if event[1] != ev.NOBODY:
        return int(event[1])
    return int(game.mover if event[0] in _TURNS else game.players - 1)


def last_entry(table: "ShrubberyTable") -> str:
    game = table.game
    event = ev.turn_of(game.log.last())
    cards = listed([table.deck.name(card) for card in ev.cards_of(event)])
    text = _(_ENTRIES[event[0]]).format(name=table.names[_player(game)], cards=cards)
    if game.memo():
        text += "\n" + _("Round {number} opens again.").format(number=len(game.rounds))
    return text


def take_back(table: "ShrubberyTable") -> "list[Order]":
    game = table.game
    player, layout, row = _player(game), game.layout, list(game.row)
    rounds, tree = len(game.rounds), game.tree
    event = table.undo()
    kind, cards, orders = event[0], ev.cards_of(event), []
    if kind in _HANDS and player != game.seat:
        # It counted on its last tap, so that is the one to take back.
        table.entry.player, table.entry.allowed = player, kind == ev.ALLOWED_HAND
        table.entry.cards = list(cards[:-1])
    elif kind == ev.COUNT:
        facing = list(cards[: event[2]])
        table.entry.player, table.entry.stage = player, "hand"
        table.entry.facing, table.entry.cards = facing, list(cards[len(facing) : -1])
    elif kind == ev.SCORE:
        table.entry.player, table.entry.stage = player, "facing"
    if len(game.rounds) != rounds:
        return []
    if kind == ev.START:
        return [table.order("pick_up", _("Take it off the table:"), None, cards)]
    if kind == ev.MISSED:  # the cards lie as they did: only the device forgets
        return []
    if kind in _TURNS:
        if game.tree > tree:
            text = _("The card drawn for {name} goes back on the tree.")
            orders.append(table.order("put_back", text, player))
        if cards and player != game.seat:
            orders.append(table.order("pick_up", _("{name} picks up:"), player, cards))
        faces = game.layout.faces
        turned = [card for card in game.layout.cards.values() if faces[card] != layout.faces[card]]
        for owner in sorted({faces[card] for card in turned}):
            some = sorted([card for card in turned if faces[card] == owner])
            if owner == ev.NOBODY:
                orders.append(table.order("turn", _("This faces nobody again:"), None, some))
            else:
                orders.append(table.order("turn", _("Turn back to face {name}:"), owner, some))
    if row and (kind in _TURNS or kind == ev.HOLD):
        from birdtable.games.row import mending

        orders += mending(table, row, True)
    return orders
