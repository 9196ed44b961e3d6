"""Taking back the last event, after saying what it was."""

from birdtable.app.mode import Note
from birdtable.app.table import follow
from birdtable.rules import events as ev
from birdtable.rules.wording import listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.app.mode import Mode
    from birdtable.app.shell import App

_SENTENCES = {
    ev.END_GAME: "Ending the game early",
    ev.HOLD: "The last card that I took",
    ev.BOOK: "{who}'s book: {cards}",
    ev.ALLOWED_BOOK: "{who}'s allowed book: {cards}",
    ev.GIVE: "Giving a book to {who}",
    ev.ASK: "{who}'s last ask",
    ev.PILE_EMPTY: "That the pile is empty",
    ev.START: "The first card: {cards}",
    ev.PLAY: "{who}'s play: {cards}",
    ev.ALLOWED_PLAY: "{who}'s allowed play: {cards}",
    ev.PASS: "{who}'s pass",
    ev.TURN: "Making it {who}'s turn",
    ev.HAND: "{who}'s leftover hand",
    ev.ALLOWED_HAND: "{who}'s leftover hand",
    ev.END_ROUND: "Ending the round early",
    ev.SCORE_ONLY: "The change to score only",
    ev.COUNT: "{who}'s count",
    ev.SCORE: "{who}'s score for the round",
    ev.CORRECT: "The correction of {who}'s score",
}


def _mend_row(app: "App", before: list[int], public: bool) -> None:
    """Say how the device's row must change. A card is named only if it was `public`."""
    game, steps = app.game, []
    for at in range(len(before)):
        card = game.row[at] if at < len(game.row) else ev.NOBODY
        if card == ev.NOBODY and before[at] != card:
            steps.append(f"Take my card {at + 1} away.")
        elif before[at] != card:
            name = game.deck.name(card) if public else "The card that I gave"
            steps.append(f"{name} goes back to place {at + 1}.")
    if steps:
        app.tell("Mend my row", "\n".join(steps))


def start(app: "App") -> "Mode":
    game = app.game
    if not game.log.count:
        return Note(app, "Undo", "There is nothing to take back.", passing=True)
    event = game.log.last()
    kind, player = event[0], event[1]
    if kind in (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS):
        player = game.mover
    sentence = _SENTENCES[kind]
    cards = event[5:] if kind in (ev.PLAY, ev.ALLOWED_PLAY) else event[2:]
    text = sentence.format(
        who="" if player == ev.NOBODY else app.names[player],
        cards=listed([game.deck.name(card) for card in cards]) if "{cards}" in sentence else "",
    )
    if kind in (ev.HAND, ev.ALLOWED_HAND, ev.COUNT, ev.SCORE) and not game.begun:
        text += f". Round {len(game.rounds)} opens again"

    def take_back() -> None:
        row = list(game.row)
        game.undo()
        app.store.undo(game.deck.game, game.winners)
        app.sound("undo")
        follow(app)
        if kind in (ev.HOLD, ev.ASK, ev.PLAY, ev.ALLOWED_PLAY, ev.BOOK, ev.ALLOWED_BOOK):
            _mend_row(app, row, kind != ev.ASK)

    return Note(app, "Take this back?", text + ".", offer=("yes", take_back), passing=True)
