"""What there is to tell about each kept game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from birdtable.rules import events as ev
from birdtable.rules.cards import BIRDS, DETAILS, counted_details, house_rule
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
    players: list[int]
    """Those at the table."""
    opening: list[int]
    """What each player so far has been given on joining (S19)."""
    starter: int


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

    @property
    def opening(self) -> list[int]:
        game = self.kept.game
        return game.opening if isinstance(game, Shrubbery) else [0] * game.players

    def has_left(self, seat: int) -> bool:
        return seat not in self.kept.game.order

    def as_json(self) -> dict[str, Any]:
        kept = self.kept
        about = {"number": self.number, "game": kept.deck.game, "players": kept.players}
        return about | {"state": self.state} | outcome_of(kept.game)

    def running_totals(self) -> list[list[int]]:
        """From the start: after each round, or after each change in the books.

        A row ends before the players who joined later.
        """
        if self.kept.deck.game != BIRDS:
            scored = self.kept.game.rounds  # as corrected, which a replay would not show
            openings = [round_.opening for round_ in self.rounds[: len(scored)]] + [self.opening]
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
        return rounds + [last] * bool(game.layout.cards)

    def _again(self) -> Record:
        kept, game = self.kept, self.kept.game
        began = kept.players[: game.players - len(game.joined)]
        return Record(kept.deck, began, game.first, game.rules, [])


def read_entries(stored: Stored) -> tuple[list[Entry], list[str]]:
    """The games, and warnings about what may be missing."""
    history, store = read_history(stored), stored.open()
    warnings = doubts(stored) + history.warnings
    if store.journal.oldest() and not warnings:
        warnings.append("The store is full, so the oldest games have made room for newer ones.")
    if store.cut_short:
        warnings.append("The last entry cannot be read, as after a power cut, and does not count.")
    entries = [
        Entry(number, kept, "finished" if kept.game.winners else "unfinished")
        for number, kept in enumerate(history.games, 1)
    ]
    for entry in entries:
        if entry.kept.damaged:
            entry.state = "damaged"
        # With anything missing, this need not be the device's latest game of its kind.
        elif (
            entry.kept.open
            and not entry.kept.game.over
            and not (stored.drive_only or history.warnings)
        ):
            entry.state = "in progress"
    return entries, warnings
