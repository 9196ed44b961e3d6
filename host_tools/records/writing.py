"""A game as a record that `birdtable replay` takes."""

from collections.abc import Iterable
from typing import Any

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS
from birdtable.rules.changes import layout_then
from birdtable.rules.layout import Layout, position
from host_tools.decks.model import DeckFile
from host_tools.records.reading import BARE, FORMAT, OF_A_PLAYER, Record

_BARE = {kind: do for do, kind in (BARE | OF_A_PLAYER).items()}


def record_json(
    deck: DeckFile, players: list[str], first: int, rules: dict[str, Any], events: Iterable[bytes]
) -> dict[str, Any]:
    """`events` must be legal: a play's cells come from playing them through."""
    game = Record(deck, players, first, rules, []).new_game()
    written = []
    for event in events:
        written.append(_event(event, game, deck))
        game.apply(event)
    named = dict(rules)
    if "missing" in rules:
        named["missing"] = [deck.cards[card]["id"] for card in rules["missing"]]
    if "counts_as" in rules:
        pairs = rules["counts_as"]
        named["counts_as"] = {deck.cards[a]["id"]: deck.cards[b]["category"] for a, b in pairs}
    return {
        "format": FORMAT,
        "game": deck.game,
        "players": players,
        "dealer" if deck.game == BIRDS else "first": first,
        "rules": named,
        "events": written,
    }


def _event(event: bytes, game: Any, deck: DeckFile) -> dict[str, Any]:
    kind, player, payload = event[0], event[1], event[2:]

    def ids(cards: bytes) -> list[str]:
        return [deck.cards[card]["id"] for card in cards]

    forced = kind in (ev.ALLOWED_BOOK, ev.ALLOWED_HAND)
    marks: dict[str, Any] = {"allowed": True} if forced else {}
    match kind:
        case ev.START | ev.HOLD:
            return {"do": "start" if kind == ev.START else "hold", "card": ids(payload)[0]}
        case ev.PLAY | ev.ALLOWED_PLAY | ev.PASS:
            marks |= {} if player == ev.NOBODY else {"late": player}
            return _turn(event, game.layout, deck) | marks
        case ev.CLAIM if payload:
            return _turn(payload, game.layout, deck) | {"player": player}
        case ev.COUNTS_AS:
            category = deck.cards[payload[1]]["category"]
            return {"do": "counts_as", "card": ids(payload)[0], "category": category}
        case ev.MISSED:
            ago = ev.unpack(payload, 0)
            turn = _turn(ev.turn_of(event), layout_then(game, ago, player), deck)
            return turn | {"late": player, "ago": ago}
        case ev.JOIN:
            who = {"name": payload[1:].decode()} if player == ev.NOBODY else {"player": player}
            return {"do": "join", **who, "seat": payload[0]}
        case ev.BOOK | ev.ALLOWED_BOOK | ev.HAND | ev.ALLOWED_HAND:
            do = "book" if deck.game == BIRDS else "hand"
            return {"do": do, "player": player, "cards": ids(payload)} | marks
        case ev.GIVE:
            return {"do": "give", "book": payload[0], "player": player}
        case ev.ASK:
            card = None if payload[2] == ev.NOBODY else ids(payload[2:])[0]
            asked = {"asked": payload[0], "category": deck.cards[payload[1]]["category"]}
            return {"do": "ask", "player": player, **asked, "card": card}
        case ev.TURN | ev.LEAVE | ev.CLAIM:
            return {"do": _BARE[kind], "player": player}
        case ev.SCORE_ONLY:
            return {"do": "score_only", "rest": bool(payload[0])}
        case ev.COUNT:
            cards = ids(payload[1:])
            facing, hand = cards[: payload[0]], cards[payload[0] :]
            return {"do": "count", "player": player, "facing": facing, "hand": hand}
        case ev.SCORE | ev.OPENING:
            do = "score" if kind == ev.SCORE else "opening"
            return {"do": do, "player": player, "points": ev.unpack(payload, 0)}
        case ev.CORRECT:
            points, number = ev.unpack(payload, 0), ev.unpack(payload, 2)
            return {"do": "correct", "round": number, "player": player, "points": points}
    return {"do": _BARE[kind]}


def _turn(event: bytes, layout: Layout, deck: DeckFile) -> dict[str, Any]:
    if event[0] == ev.PASS:
        return {"do": "pass"}
    cards, place = ev.cards_of(event), ev.place_of(event)
    laid = []
    for card, cell in zip(cards, layout.cells(place, len(cards)), strict=True):
        x, y = position(cell)
        laid.append({"card": deck.cards[card]["id"], "x": x, "y": y})
    play: dict[str, Any] = {"do": "play", "cards": laid}
    if event[0] == ev.ALLOWED_PLAY:
        play["allowed"] = True
        if len(cards) == 1:
            play["line"] = "column" if place & 1 else "row"
    return play
