"""The last step before a game: fix its rules, say how to deal, and write its header."""

from birdtable.app.mode import Note, menu
from birdtable.rules.cards import BIRDS, hand_size
from birdtable.view import BAD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from birdtable.app.mode import Mode
    from birdtable.app.shell import App

_NO_DECK = "This game's deck is missing or damaged. Run birdtable install on a computer."
_MOST_NAMES = 16  # in the evening's tally


def has_deck(app: "App", game: str) -> bool:
    if game not in app.decks:
        app.refuse("No deck", _NO_DECK)
    return game in app.decks


def most_players(app: "App", game: str) -> int:
    size = app.decks[game].size - len(app.missing(game))
    return min(9, size) if game == BIRDS else min(4, (size - 1) // 4)


def seating(rules: "dict[str, Any]") -> "dict[str, Any]":
    return {name: rules[name] for name in ("seat", "strength") if name in rules}


def dealer(app: "App", names: list[str]) -> int:
    """B3: by lot, then one seat to the left each game."""
    last = app.store.game
    if last and last["game"] == BIRDS and last["players"] == names:
        return int(last["first"] + 1) % len(names)
    return app.lot(len(names))


def again(app: "App") -> "Mode":
    last = app.store.game
    assert last
    game, names = last["game"], last["players"]
    if game not in app.decks or len(names) > most_players(app, game):
        return Note(app, "No deck", "The deck is missing, or too small for these players.", BAD)
    extra = seating(last["rules"])
    if last["rules"].get("score_only"):
        extra["score_only"] = True
    return prepare(app, game, names, dealer(app, names) if game == BIRDS else last["first"], extra)


def prepare(app: "App", game: str, names: list[str], first: int, extra: "dict[str, Any]") -> "Mode":
    deck = app.decks[game]
    rules = dict(extra)
    missing = app.missing(game)
    if missing:
        rules["missing"] = missing
    if "seat" in rules:
        rules["seed"] = app.lot(10000)
    count = hand_size(game, len(names), deck.size - len(missing))
    if game == BIRDS:
        if app.remedy():
            rules["counts_as"] = app.remedy()
        text = f"{names[first]} deals {count} cards each. The rest is the pile.\n"
        text += f"{names[(first + 1) % len(names)]} begins."
    else:
        for name in ("feathers_count", "strict_touch", "starter", "target"):
            rules[name] = app.setting(name)
        if not rules["target"]:
            rules["target"], rules["one_round"] = 200, True
        text = f"Deal {count} cards each. The rest is the tree.\n{names[first]} begins."
    if "seat" in rules:
        text += "\nDeal mine face down, in a row."
    stickered = any(app.store.stickers.uid_of(deck.key(card)) for card in range(deck.size))
    if not stickered and "score_only" not in rules:
        text += "\nNo card has a sticker yet: see Menu, Stickers."
    if missing:
        text += f"\nLeft out as missing: {len(missing)}."
    if app.store.game and not app.store.winners(app.store.latest):
        text += "\nThe last game goes to the history unfinished."
    if app.store.history_is_full():
        text += "\nThe history is full: its oldest games make way. birdtable backup keeps them."
    header = {"game": game, "deck": deck.fingerprint, "players": names, "first": first}
    header["rules"] = rules
    return Note(app, "Deal the cards", text, offer=("start", lambda: _evening(app, header)))


def _evening(app: "App", header: "dict[str, Any]") -> None:
    wins = app.wins()

    def begin(tally: dict[str, int]) -> None:
        others = [name for name in tally if name not in header["players"]]
        for name in others[_MOST_NAMES - len(header["players"]) :]:
            del tally[name]
        header["wins"] = tally
        app.same_evening = True
        app.game = None
        app.store.begin(header)
        app.enter("resume", True)

    if wins and not app.same_evening:
        choices = [("A new evening", lambda: begin({})), ("The same evening", lambda: begin(wins))]
        app.push(menu(app, "For the tally of wins:", choices))
    else:
        begin(wins)
