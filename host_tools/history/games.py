"""What there is to tell about each kept game."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS, DETAILS, counted_details, house_rule
from birdtable.rules.layout import Layout
from birdtable.rules.shrubbery import Shrubbery
from birdtable.storage import results
from birdtable.text import listed
from host_tools.decks.header import GAME_NAMES
from host_tools.install.backup import doubts
from host_tools.records.history import KeptGame, Label, read_history
from host_tools.records.reading import Record
from host_tools.records.replay import outcome_of
from host_tools.stored import Stored

FORGOTTEN = "The store is full, so the oldest games have made room for newer ones."


class Round(NamedTuple):
    layout: Layout
    scored: bool
    followed: bool
    """False if the players went over to counting, so that the map stops short."""
    players: list[int]
    """Those at the table."""
    opening: list[int]
    """What each player so far has been given on joining (S19)."""
    starter: int


State = Literal["finished", "in progress", "unfinished", "damaged"]


@dataclass
class Entry:
    """A game's result, which is kept after its moves have gone."""

    number: int
    """From 1, oldest first. The board has no calendar, so there is no date."""
    game: str
    players: list[str]
    order: list[int]
    """Those at the table at the end."""
    totals: list[int]
    winners: list[int]
    scores: list[list[int | None]]
    """Each scored round's, as corrected, with None for a player who was not at the table."""
    state: State
    label: Label = field(compare=False)
    ended_early: bool
    moves: "Moves | None" = None
    struck: bool = False
    season: int = 1
    evening: int = 1

    @property
    def counts(self) -> bool:
        """Whether it is in the standings."""
        return bool(self.winners) and not self.struck

    @property
    def title(self) -> str:
        return GAME_NAMES[self.game]

    @property
    def ending(self) -> str:
        winners = [self.players[player] for player in self.winners]
        words = self.state.capitalize()
        if winners:
            words = f"{'Won' if len(winners) == 1 else 'Shared'} by {listed(winners)}"
        if self.ended_early:
            words += ", ended early"
        return f"{words}, struck" if self.struck else words

    @property
    def rounds(self) -> list[list[int]]:
        return [[points or 0 for points in row] for row in self.scores]

    @property
    def opening(self) -> list[int]:
        """What each player was given on joining (S19)."""
        if self.game == BIRDS:
            return [0] * len(self.players)
        return [all_ - sum(row[at] for row in self.rounds) for at, all_ in enumerate(self.totals)]

    def has_left(self, seat: int) -> bool:
        return seat not in self.order

    def as_json(self) -> dict[str, Any]:
        about = {"number": self.number, "game": self.game, "players": self.players}
        outcome = {"rounds": self.rounds, "totals": self.totals, "winners": self.winners}
        outcome = outcome_of(self.moves.kept.game) if self.moves else outcome
        about |= {"season": self.season, "evening": self.evening, "struck": self.struck}
        about |= {"state": self.state, "ended_early": self.ended_early, "moves": bool(self.moves)}
        return about | outcome


@dataclass
class Moves:
    """What only a game's moves can tell."""

    kept: KeptGame

    @property
    def house_rules(self) -> list[str]:
        """Those of Shrubbery that are not the usual ones, in words."""
        rules = self.kept.game.rules
        details = [DETAILS[at] for at in counted_details(rules)]
        only = f"only {listed(details)} {'counts' if len(details) == 1 else 'count'}"
        said = {
            only: house_rule(rules, "details"),
            "feathers are not a detail": not (rules.get("details") or "feathers" in details),
            "every line that a card touches must be a group": house_rule(rules, "strict_touch"),
            "the lowest score of a round starts the next": rules.get("starter") == "round",
            "one round": rules.get("one_round"),
            f"play to {house_rule(rules, 'target')}": house_rule(rules, "target") != 200,
        }
        return [words for words, applies in said.items() if applies]

    @property
    def scores(self) -> list[list[int | None]]:
        """Each scored round's, as corrected, with None for a player who was not at the table."""
        return [
            [
                points if points or seat in round_.players else None
                for seat, points in enumerate(row)
            ]
            for row, round_ in zip(self.kept.game.rounds, self.rounds, strict=False)
        ]

    def running_totals(self) -> list[list[int]]:
        """From the start: after each round, or after each change in the books.

        A row ends before the players who joined later.
        """
        if self.kept.deck.game != BIRDS:
            assert isinstance(self.kept.game, Shrubbery)
            scored = self.kept.game.rounds  # as corrected, which a replay would not show
            openings = [round_.opening for round_ in self.rounds[: len(scored)]]
            openings.append(self.kept.game.opening)
            return [
                [
                    given + sum(row[seat] for row in scored[:done])
                    for seat, given in enumerate(opening)
                ]
                for done, opening in enumerate(openings)
            ]
        steps = [[0] * len(self.kept.players)]
        game = self._again().new_game()
        for event in self.kept.game.log.since(0):
            game.apply(event)
            if game.totals != steps[-1]:
                steps.append(list(game.totals))
        return steps

    @cached_property
    def rounds(self) -> list[Round]:
        """Shrubbery's, as each stood at its end. The rules clear a round when it is scored."""
        game = self._again().new_game()
        if not isinstance(game, Shrubbery):
            return []
        rounds: list[Round] = []
        followed = not game.score_only
        for event in self.kept.game.log.since(0):
            layout, starter = game.layout, game.starter
            game.apply(event)
            followed = followed and event[0] != ev.SCORE_ONLY
            if len(game.rounds) > len(rounds):
                rounds.append(
                    Round(layout, True, followed, [*game.order], [*game.opening], starter)
                )
                followed = not game.score_only
        last = Round(game.layout, False, followed, game.order, game.opening, game.starter)
        return [*rounds, last] if game.layout.cards else rounds

    def _again(self) -> Record:
        kept, game = self.kept, self.kept.game
        began = kept.players[: game.players - len(game.joined)]
        return Record(kept.deck, began, game.first, game.rules, [])


def read_entries(stored: Stored) -> tuple[list[Entry], list[str]]:
    """The games, and warnings about what may be missing."""
    history, store = read_history(stored), stored.open()
    warnings = doubts(stored) + history.warnings
    if not history.complete:
        warnings.append(FORGOTTEN)
    if store.cut_short:
        warnings.append("The last entry cannot be read, and does not count.")
    # With anything missing, an open game need not be the device's latest of its kind.
    sure = not (stored.drive_only or history.warnings)
    entries = [
        _played(label, each, sure) if isinstance(each, KeptGame) else _filed(label, each)
        for label, each in zip(history.labels, history.games, strict=True)
    ]
    seasons, struck = results.read_marks(store)
    for entry in entries:
        entry.season = results.season_of(entry.label.number, seasons)
        entry.struck = results.key(entry.label.number, entry.label.closed) in struck
    return numbered(entries), warnings


def numbered(entries: list[Entry]) -> list[Entry]:
    """Counts the games and the evenings. The device asks for a new evening only after a win."""
    evening, season, won = 0, 0, False
    for number, entry in enumerate(entries, 1):
        if entry.season != season or (won and entry.label.new_evening):
            evening, season, won = evening + 1, entry.season, False
        entry.number, entry.evening, won = number, evening, won or bool(entry.winners)
    return entries


def _played(label: Label, kept: KeptGame, sure: bool) -> Entry:
    game, moves = kept.game, Moves(kept)
    state: State = "finished" if game.winners else "unfinished"
    if kept.damaged:
        state = "damaged"
    elif kept.open and sure and not game.over:
        state = "in progress"
    outcome = game.order, game.totals, game.winners, moves.scores
    return Entry(0, kept.deck.game, kept.players, *outcome, state, label, game.ended, moves)


def _filed(label: Label, result: results.Result) -> Entry:
    winners = [seat for seat in range(len(result.players)) if result.winners >> seat & 1]
    state: State = "finished" if winners else "unfinished"
    if result.flags & results.PARTLY_LOST:
        state = "damaged"
    outcome = list(result.order), results.totals(result), winners, results.rounds(result)
    early = bool(result.flags & results.ENDED_EARLY)
    return Entry(0, result.game, result.players, *outcome, state, label, early)
