"""What there is to tell about each kept game, and about each player."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS
from birdtable.rules.layout import Layout
from birdtable.rules.shrubbery import Shrubbery
from birdtable.rules.wording import listed
from host_tools.board.backup import doubts
from host_tools.decks.header import GAME_NAMES
from host_tools.records.history import KeptGame, read_history
from host_tools.records.reading import Record
from host_tools.records.replay import outcome_of
from host_tools.stored import Stored


class Round(NamedTuple):
    layout: Layout
    scored: bool
    followed: bool
    """False if the players went over to counting, so that the map stops short."""


@dataclass
class Entry:
    number: int
    """From 1, oldest first. The board has no calendar, so there is no date."""
    kept: KeptGame
    state: Literal["finished", "in progress", "unfinished", "damaged"]

    @property
    def title(self) -> str:
        return GAME_NAMES[self.kept.deck.game]

    @property
    def ending(self) -> str:
        winners = [self.kept.players[player] for player in self.kept.game.winners]
        if winners:
            return f"{'Won' if len(winners) == 1 else 'Shared'} by {listed(winners)}"
        return self.state.capitalize()

    def as_json(self) -> dict[str, Any]:
        kept = self.kept
        about = {"number": self.number, "game": kept.deck.game, "players": kept.players}
        return about | {"state": self.state} | outcome_of(kept.game)

    def running_totals(self) -> list[list[int]]:
        """From the start: after each round, or after each change in the books."""
        steps = [[0] * len(self.kept.players)]
        if self.kept.deck.game != BIRDS:
            for scores in self.kept.game.rounds:  # as corrected, which a replay would not show
                steps.append([a + b for a, b in zip(steps[-1], scores, strict=True)])
            return steps
        game = self._again().new_game()
        for event in self.kept.game.log.since(0):
            game.apply(event)
            if game.totals != steps[-1]:
                steps.append(list(game.totals))
        return steps

    def shrubberies(self) -> list[Round]:
        """Each round's, as it lay at the end. The rules clear it when the round is scored."""
        game = self._again().new_game()
        if not isinstance(game, Shrubbery):
            return []
        rounds: list[Round] = []
        followed = not game.score_only
        for event in self.kept.game.log.since(0):
            layout = game.layout
            game.apply(event)
            followed = followed and event[0] != ev.SCORE_ONLY
            if len(game.rounds) > len(rounds):
                rounds.append(Round(layout, True, followed))
                followed = not game.score_only
        return rounds + [Round(game.layout, False, followed)] * bool(game.layout.cards)

    def _again(self) -> Record:
        kept = self.kept
        return Record(kept.deck, kept.players, kept.game.first, kept.game.rules, [])


@dataclass
class Standing:
    """Finished games alone count. A shared win is a win for each."""

    player: str
    played: int = 0
    won: int = 0
    birds_won: int = 0
    shrubbery_won: int = 0
    most_books: int | None = None
    best_round: int | None = None


def read_entries(stored: Stored) -> tuple[list[Entry], list[str]]:
    """The games, and warnings about what may be missing."""
    history, store = read_history(stored), stored.open()
    warnings = doubts(stored) + history.warnings
    if store.journal.oldest() and not warnings:
        warnings.append("The store is full, so the oldest games have made room for newer ones.")
    entries = [
        Entry(number, kept, "finished" if kept.game.winners else "unfinished")
        for number, kept in enumerate(history.games, 1)
    ]
    for entry in entries:
        if entry.kept.damaged:
            entry.state = "damaged"
        # With anything missing, this need not be the device's latest game of its kind.
        elif (
            entry.state == "unfinished"
            and entry.kept.open
            and not (stored.drive_only or history.warnings)
        ):
            entry.state = "in progress"
    return entries, warnings


def standings(entries: list[Entry]) -> list[Standing]:
    """Most wins first; then whoever needed fewer games."""
    found: dict[str, Standing] = {}
    for entry in entries:
        game = entry.kept.game
        for seat, name in enumerate(entry.kept.players) if game.winners else ():
            standing = found.setdefault(name, Standing(name))
            won = seat in game.winners
            standing.played += 1
            standing.won += won
            if entry.kept.deck.game == BIRDS:
                standing.birds_won += won
                standing.most_books = _most(standing.most_books, game.totals[seat])
            else:
                standing.shrubbery_won += won
                standing.best_round = _most(standing.best_round, *(r[seat] for r in game.rounds))
    return sorted(found.values(), key=lambda each: (-each.won, each.played, each.player))


def as_json(entries: list[Entry], warnings: list[str]) -> dict[str, Any]:
    return {
        "games": [entry.as_json() for entry in entries],
        "standings": [asdict(standing) for standing in standings(entries)],
        "warnings": warnings,
    }


def _most(*numbers: int | None) -> int | None:
    return max((number for number in numbers if number is not None), default=None)
