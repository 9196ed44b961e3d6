"""Whether a card lies in the device's row, in a game that is on the table or put aside."""

from birdtable.rules import events as ev

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.shell.app import App
    from birdtable.storage.decks import StoredDeck


def is_hidden(app: "App", deck: "StoredDeck", card: int) -> bool:
    header = app.unfinished(deck.game)
    if not header or "seat" not in header["rules"] or header["deck"] != deck.fingerprint:
        return False
    if app.table and app.table.deck is deck:
        return card in app.table.game.row
    # Following this one card through the events is far quicker than resuming the game.
    saved, held = app.store.saved(deck.game), False
    for index, event in enumerate(saved.log.since(0)):
        if event[0] == ev.ASK and event[-1] == card:
            held = event[1] == header["rules"]["seat"]
        elif index in saved.memos or card in list(ev.cards_of(event)):
            held = event[0] == ev.HOLD
    return held
