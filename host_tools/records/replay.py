"""Running a record through the rules."""

from dataclasses import dataclass
from typing import Any

from birdtable.rules.birds import Birds
from birdtable.rules.game import Game, Refusal
from birdtable.rules.shrubbery import Shrubbery
from birdtable.rules.wording import sentence
from host_tools.records.reading import Laying, Record

Outcome = dict[str, Any]


@dataclass
class Replay:
    game: Birds | Shrubbery
    """As it stood after the last legal event."""
    reason: str = ""
    """Why the next event is illegal, if it is."""

    def outcome(self) -> Outcome:
        if self.reason:
            return {"error": {"event": self.game.log.count, "reason": self.reason}}
        return outcome_of(self.game)


def outcome_of(game: Game) -> Outcome:
    rounds = [list(scores) for scores in game.rounds]
    outcome: Outcome = {
        "rounds": rounds,
        "totals": list(game.totals),
        "winners": list(game.winners),
    }
    return outcome | ({"joined": list(game.joined)} if game.joined else {})


def replay(record: Record) -> Replay:
    game = record.new_game()
    try:
        for event in record.events:
            if isinstance(event, Laying):
                assert isinstance(game, Shrubbery)
                event = event.event(game)
            game.apply(event)
    except Refusal as refusal:
        details = game.layout.details if isinstance(game, Shrubbery) else ()
        reason = sentence(refusal, game.deck, details)
        return Replay(game, f"{reason} ({refusal.rule})" if refusal.rule else reason)
    return Replay(game)
