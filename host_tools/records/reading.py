"""Reading a record. What is malformed is refused here; what is illegal is the rules' to say."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS, DETAILS, SHRUBBERY
from birdtable.rules.changes import layout_then
from birdtable.rules.game import HANDS, TURNS
from birdtable.rules.shrubbery import Shrubbery
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.records.fields import Fields
from host_tools.records.places import arrange
from host_tools.text_files import read_text

FORMAT = 1
FLAGS = ("feathers_count", "strict_touch", "one_round", "score_only")
_SHARED = ("missing", "seat", "strength", "seed")
_RULES = {
    BIRDS: ("counts_as", "piles", *_SHARED),
    SHRUBBERY: (*FLAGS, "starter", "target", "details", "player_details", *_SHARED),
}
_MOST_MB = 50
_MOST_POINTS = 9999
_LONGEST_NAME = 200  # it must fit in an event

# Events that are a word and nothing more, and those that name a player or a card.
BARE = {
    "end_game": ev.END_GAME,
    "end_round": ev.END_ROUND,
    "last_round": ev.LAST_ROUND,
    "pile_empty": ev.PILE_EMPTY,
    "pile_left": ev.PILE_LEFT,
}
OF_A_PLAYER = {"turn": ev.TURN, "leave": ev.LEAVE, "whose": ev.CLAIM}
_KINDS = {
    BIRDS: (
        *("book", "give", "score", "counts_as", "ask", "hold"),
        *("pile_empty", "pile_left", "end_game"),
    ),
    SHRUBBERY: (
        *("start", "play", "pass", "hand", "turn", "whose", "hold", "score_only", "last_round"),
        *("count", "score", "correct", "opening", "join", "leave", "end_round", "end_game"),
    ),
}


@dataclass
class Laying:
    """A play as a record gives it. Only the shrubbery at that moment can make it an event."""

    laid: list[tuple[int, int, int]]
    allowed: bool
    late: int
    line: str
    ago: int | None = None
    """For a late turn that goes in where it happened: how many entries came after it."""
    player: int = ev.NOBODY
    """If the play says whose it is."""

    def event(self, game: Shrubbery) -> bytes:
        late = self.ago is not None and game.phase == HANDS
        if game.over or not (game.phase == TURNS or late):
            return ev.play(b"", 0)  # the rules refuse it for its timing
        named = {self.late, self.player} - {ev.NOBODY}
        layout = layout_then(game, self.ago or 0, min(named, default=game.turn))
        cards, place = arrange(layout, self.laid)
        if self.line and len(cards) == 1:
            place = place & ~1 | (self.line == "column")
        if self.ago is not None:
            return ev.missed(self.late, self.ago, ev.play(cards, place, self.allowed))
        return _claimed(ev.play(cards, place, self.allowed, self.late), self.player)


@dataclass
class Record:
    deck: DeckFile
    players: list[str]
    first: int
    """Who starts the first round of Shrubbery, or deals Game of Birds."""
    rules: dict[str, Any]
    events: list[bytes | Laying]
    source: str = "record"

    def new_game(self) -> Birds | Shrubbery:
        kind = Birds if self.deck.game == BIRDS else Shrubbery
        return kind(self.deck.rules, len(self.players), self.first, self.rules)


def read_record(path: Path, deck: DeckFile, *others: DeckFile) -> Record:
    """Of several decks, it is read by the one for its game."""
    text = read_text(path, _MOST_MB)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{path}, {place}: not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: not a record: its JSON is too large or too deep") from error
    game = data.get("game") if isinstance(data, dict) else None
    return parse_record(data, next((it for it in others if it.game == game), deck), str(path))


def parse_record(data: Any, deck: DeckFile, where: str = "record") -> Record:
    top = Fields(data, where, deck)
    if top.whole("format") != FORMAT:
        top.fail(f'"format" is {data["format"]}, and this Birdtable reads format {FORMAT}')
    game = top.word("game", (BIRDS, SHRUBBERY))
    if game != deck.game:
        top.fail(f'"game" is {game}, but {deck.source} is a {deck.game} deck')
    players = top.get("players", list, "a list of names")
    most = deck.most_players
    if not 2 <= len(players) <= most:
        top.fail(f'"players" must name 2 to {most} players, not {len(players)}')
    if not all(isinstance(name, str) for name in players):
        top.fail('"players" must hold names, as text')
    top.players = len(players)
    first = top.player("dealer" if game == BIRDS else "first")
    rules = _rules(top.inner({} if data.get("rules") is None else data["rules"], "rules"))
    if game == SHRUBBERY and len(deck.cards) - len(rules.get("missing", ())) <= 4 * len(players):
        top.fail(f"{deck.source} has too few cards to deal to {len(players)} players")
    top.remedied = [card for card, _ in rules.get("counts_as", ())]
    listed = top.get("events", list, "a list")
    events = []
    for index, given in enumerate(listed):
        events.append(_event(top.inner(given, f"event {index}")))
        top.players += given["do"] == "join" and "player" not in given
        if isinstance(event := events[-1], bytes) and ev.kind_of(event) == ev.COUNTS_AS:
            top.remedied.append(event[2])
    return Record(deck, players, first, rules, events, where)


def _rules(given: Fields) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    known = _RULES[given.deck.game]
    for name in given.data:
        if name not in known:
            given.fail(f"{json.dumps(name)} is no rule of this game; it has {', '.join(known)}")
        elif name in FLAGS:
            rules[name] = given.flag(name)
        elif name == "starter":
            rules[name] = given.word(name, ("total", "round"))
        elif name == "strength":
            rules[name] = given.word(name, ("gentle", "keen"))
        elif name == "details":
            rules[name] = _details(given, name, given.get(name, list, "a list of details"))
        elif name == "player_details":
            each = given.get(name, list, "a list with an entry for each player")
            if len(each) != given.players:
                given.fail(f'"{name}" must have an entry for each of the {given.players} players')
            rules[name] = [own if own is None else _details(given, name, own) for own in each]
        elif name == "piles":
            rules |= {name: True} if given.flag(name) else {}
        elif name == "seat":
            rules[name] = given.player(name)
        elif name == "missing":
            rules[name] = sorted(set(given.cards(name)))
        elif name == "counts_as":
            pairs = given.get(name, dict, "an object of card ids and categories").items()
            rules[name] = [[given.card_of(card), given.category(kind)] for card, kind in pairs]
        else:
            rules[name] = given.whole(name, 1 if name == "target" else 0, 1_000_000_000)
    return rules


def _details(given: Fields, name: str, details: object) -> list[str]:
    if not (isinstance(details, list) and details and all(it in DETAILS for it in details)):
        given.fail(f'"{name}" must list one or more of {", ".join(DETAILS)}')
    return [detail for detail in DETAILS if detail in details]


def _claimed(turn: bytes, player: int) -> bytes:
    return turn if player == ev.NOBODY else ev.event(ev.CLAIM, player, turn)


def _event(given: Fields) -> bytes | Laying:
    do = given.word("do", _KINDS[given.deck.game])
    if do in BARE:
        return ev.event(BARE[do])
    if do in ("start", "hold"):
        return ev.event(ev.START if do == "start" else ev.HOLD, ev.NOBODY, [given.card()])
    if do == "score_only":
        return ev.event(ev.SCORE_ONLY, ev.NOBODY, [given.flag("rest")])
    if do in ("play", "pass"):
        ago = given.whole("ago", 0, 30_000) if "ago" in given else None
        late = given.player("late") if "late" in given or ago is not None else ev.NOBODY
        player = given.player() if "player" in given and late == ev.NOBODY else ev.NOBODY
        if do == "play":
            return replace(_laying(given, late, ago), player=player)
        if ago is not None:
            return ev.missed(late, ago, ev.event(ev.PASS))
        return _claimed(ev.event(ev.PASS, late), player)
    if do == "counts_as":
        pair = given.card(), given.category(given.get("category", str, "text"))
        return ev.event(ev.COUNTS_AS, ev.NOBODY, pair)
    if do == "join":
        return _joining(given)
    kind, payload = _of_a_player(do, given)
    return ev.event(kind, given.player(), payload)


def _joining(given: Fields) -> bytes:
    seat = bytes([given.whole("seat", 0, 3)])
    if "player" in given:
        return ev.event(ev.JOIN, given.player(), seat)
    name = given.get("name", str, "text").encode(errors="replace")
    if not 0 < len(name) <= _LONGEST_NAME:
        given.fail(f'"name" must have 1 to {_LONGEST_NAME} bytes')
    return ev.event(ev.JOIN, ev.NOBODY, seat + name)


def _laying(given: Fields, late: int, ago: int | None) -> Laying:
    laid = []
    for index, item in enumerate(given.get("cards", list, "a list of cards with their x and y")):
        card = given.inner(item, f"card {index}")
        laid.append((card.card(), card.whole("x"), card.whole("y")))
    line = given.word("line", ("row", "column")) if "line" in given else ""
    return Laying(laid, given.flag("allowed"), late, line, ago)


def _of_a_player(do: str, given: Fields) -> tuple[int, bytes]:
    if do == "book":
        return ev.ALLOWED_BOOK if given.flag("allowed") else ev.BOOK, bytes(given.cards())
    if do == "hand":
        return ev.ALLOWED_HAND if given.flag("allowed") else ev.HAND, bytes(given.cards())
    if do == "give":
        return ev.GIVE, bytes([given.whole("book", 0, 255)])
    if do == "ask":
        card = ev.NOBODY if given.data.get("card") is None else given.card()
        category = given.category(given.get("category", str, "text"))
        return ev.ASK, bytes([given.player("asked"), category, card])
    if do == "count":
        facing = given.cards("facing")
        return ev.COUNT, bytes([len(facing), *facing, *given.cards("hand")])
    if do in OF_A_PLAYER:
        return OF_A_PLAYER[do], b""
    points = ev.pack(given.whole("points", -_MOST_POINTS, _MOST_POINTS))
    if do in ("score", "opening"):
        return ev.SCORE if do == "score" else ev.OPENING, points
    return ev.CORRECT, points + ev.pack(given.whole("round", 0, 30_000))
