"""What every mode of a game in progress shares: pending taps, and how an event comes to count."""

from birdtable.app.mode import Mode
from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS
from birdtable.rules.refusal import Refusal
from birdtable.rules.wording import sentence
from birdtable.view import BLANK, LARGE, PLAIN, PLAYER, apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.app.shell import App
    from birdtable.storage.decks import StoredDeck
    from birdtable.view import Row

_LONGEST_GAME = 20000  # bytes of events, which all stay in RAM


class Playing(Mode):
    takes_cards = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.game = app.game
        self.pending: list[int] = []  # tapped, and not counted until OK
        self.allowed = False  # "the table is right"

    def tap(self, deck: "StoredDeck", card: int) -> None:
        if deck is not self.game.deck:
            self.app.refuse("The other deck", "That card belongs to the other game.")
            return
        try:
            self.check(card)
        except Refusal as refusal:
            refuse(self.app, refusal)
            return
        self.app.sound("tap")
        self.pending.append(card)
        self.changed()

    def check(self, card: int) -> None:
        raise NotImplementedError

    def changed(self) -> None:
        """Called whenever the pending cards have changed."""

    def undo(self) -> None:
        if self.pending:
            self.pending.pop()
        elif self.allowed:
            self.allowed = False
        else:
            self.app.open("undo")
        self.changed()


def refuse(app: "App", refusal: Refusal) -> None:
    app.sound("no")
    text = sentence(refusal, app.game.deck, app.game.rules.get("feathers_count", True))
    app.refuse("That can't count", text, app.offer_rule(refusal.rule), quiet=True)


def commit(app: "App", event: bytes, keep: "Sequence[int]" = (), sound: str = "ok") -> bool:
    """Apply an event, save it, and only then let it be heard. `keep` stays pending."""
    game = app.game
    if (game.log.size > _LONGEST_GAME or app.store.game_is_full(game.deck.game)) and event[
        0
    ] != ev.END_GAME:
        text = "This game is too long to save any more of it. End it: Menu, Put it right."
        app.refuse("Game too long", text)
        return False
    rounds = len(game.rounds)
    try:
        game.apply(event)
    except Refusal as refusal:
        refuse(app, refusal)
        return False
    app.store.add(game.deck.game, event, game.winners)
    app.sound("win" if game.winners else "round" if len(game.rounds) > rounds else sound)
    follow(app, keep)
    return True


def follow(app: "App", keep: "Sequence[int]" = ()) -> None:
    """Enter the mode that the game now calls for."""
    game = app.game
    if game.winners:
        module = "winner"
    elif game.deck.game == BIRDS:
        module = "books" if game.seat == ev.NOBODY else "holding" if game.owed else "seat_books"
    elif game.phase in ("turns", "hands") and game.owed():
        module = "holding"
    elif game.phase == "turns":
        module = "seat_turn" if game.turn == game.seat else "turn"
    else:
        module = game.phase
    app.enter(module)
    mode = app.stack[0]
    if keep and module == "turn" and isinstance(mode, Playing):
        mode.pending = [card for card in keep if not game.seen[card]]
        mode.changed()


def standings(app: "App") -> "list[Row]":
    totals, names = app.game.totals, app.names
    rows: list[Row] = []
    if len(names) > 5:
        cells = [f"{names[at]:<10}{totals[at]:>2}" for at in range(len(names))]
        return [(PLAIN, "  ".join(cells[at : at + 2])) for at in range(0, len(cells), 2)]
    for player, total in enumerate(totals):
        if app.setting("large") and len(names) < 5:
            label = app.label(player) if len(names[player] + str(total)) < 11 else str(player + 1)
            rows += [(PLAYER + player | LARGE, apart(label, str(total), 13)), BLANK]
        else:
            rows.append((PLAYER + player, apart(app.label(player), str(total))))
    return rows


def row_news(app: "App") -> "list[Row]":
    """What the last event means for the device's row. It stands until the next one."""
    game = app.game
    last = game.log.last() if game.row else b""
    if not last or last[0] not in (ev.HOLD, ev.ASK):
        return []
    if last[0] == ev.ASK and last[2] == game.seat:
        text = (
            "I had none: draw a card"
            if last[-1] == ev.NOBODY
            else f"Take my card {game.handed + 1}"
        )
    elif last[-1] == ev.NOBODY:
        return []
    else:
        text = f"My new card: place {game.row.index(last[-1]) + 1}"
    return [(PLAYER + game.seat, text)]
