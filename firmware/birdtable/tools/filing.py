"""Replaying each game that a newer one has closed, so that its result outlives its moves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from birdtable.rules.birds import Birds
from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.rules.events import JOIN, LEAVE
from birdtable.rules.refusal import Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.storage import decks, games, page, results

if TYPE_CHECKING:
    from birdtable.rules.game import Game
    from birdtable.storage.store import Store

_RULES: dict[str, type[Game]] = {BIRDS: Birds, SHRUBBERY: Shrubbery}


def file_results(store: Store) -> Iterator[None]:
    """A slice of the work a step. After a power cut it skips the games that are done."""
    if store.trouble or not store.unfiled:
        return
    journal = store.journal
    pages = store.unfiled + list(range(store.unfiled[-1] + 1, journal.sequence + 1))
    renames = games.renames_in(store, pages)
    block = results.load(store, store.results[-1]) if store.results else results.Block()
    if not block.data:  # it is lost, and stays listed so that `history` tells of that
        block = results.Block()
    known: dict[str, decks.StoredDeck | None] = {}
    for closed, found in games.closed_in(store, pages):
        header = found.header
        if closed <= store.filed or header["game"] not in _RULES:
            continue
        if header["deck"] not in known:
            installed = decks.open_deck(store.open_file, header["game"], header["game"])
            if not installed:
                return  # `install` will mend it, and the games can wait for that
            if installed.fingerprint != header["deck"]:
                installed = decks.open_deck(store.open_file, header["game"], header["deck"])
            known = {header["deck"]: installed}
        result = _result(closed, found, known[header["deck"]], renames)
        if not block.add(result):
            _save(store, block)
            block = results.Block()
            block.add(result)
        yield
    _save(store, block)
    store.save(page.RESULTS, b"")


def _save(store: Store, block: results.Block) -> None:
    if block.newest:  # something has been added
        results.save(store, block)


def _result(
    closed: int,
    found: games.Found,
    deck: decks.StoredDeck | None,
    renames: list[tuple[int, str, str]],
) -> results.Result:
    header, saved, names = found.header, found.saved, found.header["players"]
    flags = 0 if header.get("wins") else results.NEW_EVENING
    won, order, totals = 0, list(range(len(names))), [0] * len(names)
    scored: list[list[int | None]] = []
    if deck:
        game = _RULES[header["game"]](deck, len(names), header["first"], header["rules"])
        scored = _replay(game, saved)
        won, order, totals = sum([1 << player for player in game.winners]), game.order, game.totals
        names = names + [header.get("renamed", {}).get(name, name) for name in game.joined]
        flags |= results.ENDED_EARLY if game.ended else 0
    flags |= results.PARTLY_LOST if saved.damaged or not deck else 0
    names, number = results.renamed(names, found.position, renames), header.get("number", 0)
    scores = results.pack_scores(totals, scored)
    return results.Result(closed, number, won, flags, header["game"], names, bytes(order), scores)


def _replay(game: Game, saved: games.SavedGame) -> list[list[int | None]]:
    """Returns the rounds, with None for a player who was away."""
    # Memos skip whole rounds, and with them the chance to see who sat at the table.
    reseated = any(event[0] in (JOIN, LEAVE) for event in saved.log.since(0))
    seated: list[bytes] = []
    try:
        for _ in game.catch_up(saved.log, {} if reseated else saved.memos):
            seated += [bytes(game.order)] * (len(game.rounds) - len(seated))
    except Refusal:
        saved.damaged = True
    seated += [bytes(game.order)] * (len(game.rounds) - len(seated))
    return [
        [points if points or player in list(present) else None for player, points in enumerate(row)]
        for row, present in zip(game.rounds, seated)
    ]
