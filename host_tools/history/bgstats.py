"""Links that hand a finished game to the BG Stats app. Making one sends nothing."""

import json
from collections import Counter
from datetime import date
from hashlib import sha256
from urllib.parse import quote

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS
from host_tools.history.games import Entry, Moves

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def links(entries: list[Entry], day: date) -> dict[int, str]:
    """By the game's number. Give every kept game, so that two alike are told apart."""
    found = {}
    seen: Counter[str] = Counter()
    for entry in entries:
        if entry.winners and entry.moves:
            seen[mark := _mark(entry.moves)] += 1
            text = json.dumps(
                _play(entry, entry.moves, f"{mark}-{seen[mark]}", day), separators=(",", ":")
            )
            if not entry.struck:
                found[entry.number] = ADDRESS + quote(text, safe="")
    return found


def _mark(moves: Moves) -> str:
    """From what was played alone: numbers shift, players are renamed and scores corrected."""
    game = moves.kept.game
    events = [event.hex() for event in game.log.since(0) if event[0] != ev.CORRECT]
    return sha256(json.dumps([game.deck.game, game.first, events]).encode()).hexdigest()[:20]


def _play(entry: Entry, moves: Moves, identity: str, day: date) -> dict[str, object]:
    game, kind = moves.kept.game, moves.kept.deck.game
    # Whoever left could no longer win, and ranks below those who stayed.
    results = [(seat in game.order, total) for seat, total in enumerate(game.totals)]
    starter = game.starter if kind == BIRDS else moves.rounds[0].starter
    return {
        "sourceName": "Birdtable",
        "sourcePlayId": identity,
        # The board has no clock. Noon in UTC falls on the same day nearly everywhere.
        "playDate": f"{day.isoformat()} 12:00:00",
        "game": {"name": entry.title, "sourceGameId": kind, "highestWins": True, "noPoints": False},
        "players": [
            {
                "name": name,
                "sourcePlayerId": name,
                "score": game.totals[seat],
                "rank": 1 + sum(other > results[seat] for other in results),
                "startPlayer": seat == starter,
                "winner": seat in game.winners,
            }
            for seat, name in enumerate(moves.kept.players)
        ],
    }
