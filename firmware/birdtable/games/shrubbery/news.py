"""What the last entry means for the real cards. Only a fresh entry gives orders."""

from birdtable.rules import events as ev
from birdtable.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.pages import Order


def news(table: "ShrubberyTable") -> "list[Order]":
    game = table.game
    last = game.log.last() if game.log.count else b"\xff\xff"
    kind, mover = last[0], game.mover
    if kind == ev.START:
        return [table.order("say", _("The first card:"), None, ev.cards_of(last))]
    if kind in (ev.HAND, ev.ALLOWED_HAND, ev.COUNT):
        facing, in_hand = game.sums(last[1]) or (0, 0)
        text = f": {facing} - {in_hand} = {facing - in_hand}"
        return [table.order("say", "{name}" + text, last[1])] if facing or in_hand else []
    if kind == ev.SCORE and game.begun:
        return [table.order("say", "{name}: " + str(ev.unpack(last, 2)), last[1])]
    if mover == ev.NOBODY or kind == ev.HOLD or game.phase == "counts":
        return []
    orders, passed = [], table.fresh and kind == ev.PASS
    if table.fresh and (kind in (ev.PLAY, ev.ALLOWED_PLAY) or (passed and mover == game.seat)):
        if game.flipped:
            count = len(game.flipped)
            text = ngettext("Turn this to face {name}:", "Turn these to face {name}:", count)
            orders.append(table.order("turn", text, mover, game.flipped))
        if game.hands[mover] and mover != game.seat:
            orders.append(table.order("draw", _("{name} draws a card."), mover))
        return orders
    # After a power cut or an Undo, nobody knows how much of it has been done. Nor after a
    # pass, whose question has already spoken of drawing.
    if game.played:
        cards = list(game.played) + game.flipped
        orders.append(table.order("say", _("Last turn, these came to face {name}:"), mover, cards))
    held = game.hands[mover]
    text = ngettext("{name} should hold {count} card.", "{name} should hold {count} cards.", held)
    text = text.replace("{count}", str(held))
    return orders + [table.order("draw" if passed else "say", text, mover)]


def sums(table: "ShrubberyTable", facing: int, in_hand: int) -> "list[Order]":
    """S14."""
    text = _("{facing} facing, less {hand} in hand").format(facing=facing, hand=in_hand)
    return [table.order("say", text)]
