"""Why the tapped cards have no place."""

from birdtable.app.table import refuse
from birdtable.rules.layout import step_of
from birdtable.rules.refusal import Refusal
from birdtable.rules.wording import why_no_group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.turn import Turn


def explain(turn: "Turn") -> None:
    game, cards = turn.game, turn.pending
    deck, layout, feathers = game.deck, game.layout, game.feathers_count
    try:
        if deck.broken(cards, feathers):
            raise Refusal("no_group", "S3", cards)
        for place in layout.openings(cards):
            layout.turned(turn.order(place), place)  # only strict touch can be in the way
        nearest: list[int] = []
        fewest = (6, 0)
        for place in layout.anywhere(len(cards)):
            run = layout.run(place >> 1, step_of(place), cards)
            misses = (len(deck.broken(run, feathers)), len(run))
            if len(run) >= 3 and misses < fewest:
                nearest, fewest = run, misses
        if not nearest:
            raise Refusal("too_short", "S3", cards)
    except Refusal as refusal:
        refuse(turn.app, refusal)
        return
    joined = deck.name(next(card for card in nearest if card not in cards))
    text = f"The nearest is the line with {joined}. " + why_no_group(deck, nearest, feathers)
    turn.app.refuse("No place fits", text, turn.app.offer_rule("S3"))
