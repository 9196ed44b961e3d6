"""Playing a record on the simulated device, with reader faults or power cuts if asked."""

import random
from collections.abc import Callable
from typing import Any

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.storage.decks import open_decks
from birdtable.storage.store import open_store
from birdtable.view import LONGEST_NAME
from host_tools.decks.standin import stand_in
from host_tools.records.reading import Record
from host_tools.records.replay import Outcome, outcome_of, replay
from host_tools.sim.flash import Flash, PowerCut
from host_tools.sim.hand import Hand, Stuck
from host_tools.sim.noise import Noise
from host_tools.sim.simulator import Simulator, stickered
from host_tools.stored import Stored

_CUT_IN_WRITE, _CUT_IN_TAP = 0.1, 0.02


def with_game(stored: Stored, record: Record, played: bool = False) -> Stored:
    """The same device, with the record's game set up, and its events stored if `played`."""
    flash = Flash(stored)
    header = {
        "game": record.deck.game,
        "deck": open_decks(flash.open, (BIRDS, SHRUBBERY))[record.deck.game].fingerprint,
        "players": [stand_in(name, LONGEST_NAME) or "?" for name in record.players],
        "first": record.first,
        "rules": record.rules,
    }
    store = open_store(flash.nvm, flash.open, flash.sync)
    try:
        store.begin(header)
    except ValueError as error:
        raise Stuck("the record's rules are too long for the device to store") from error
    game = record.new_game()
    for event in replay(record).game.log.since(0) if played else ():
        game.apply(event)
        store.add(record.deck.game, event, game.winners)
    return flash.stored()


def resume(hand: Hand) -> None:
    """From the first screen to the game."""
    store = hand.sim.app.store
    hand.choose("See the last game" if store.winners(store.latest) else "Resume")
    hand.close_notes()


class Run:
    """One record on one device."""

    def __init__(
        self,
        record: Record,
        trace: Callable[[dict[str, Any]], object] = lambda entry: None,
        noise: int | None = None,
        cuts: int | None = None,
    ) -> None:
        self._replay = replay(record)
        self.sim = sim = Simulator(with_game(stickered(record.deck), record), cuts or 0, trace)
        self._chance = None if cuts is None else random.Random(cuts)
        self._noise = None if noise is None else Noise(noise, sim.chip, sim.advance, self._noisy)
        self._hand = Hand(sim, self._present)
        self._faults = 0
        self._cut_here = False  # one cut in a tap for each event, so that long ones get through
        sim.flash.step = self._flash_step

    def play(self) -> Outcome:
        """The outcome as the device has it; the rules' refusal if an event is illegal."""
        events = list(self._replay.game.log.since(0))
        confirmed, on = 0, True
        while True:
            try:
                if not on:
                    self.sim.power_on()
                resume(self._hand)
                game = self.sim.app.game
                if not confirmed <= game.log.count <= confirmed + 1:
                    raise Stuck(f"{confirmed} events were confirmed, {game.log.count} came back")
                while (confirmed := game.log.count) < len(events):
                    self._hand.enter(events[confirmed])
                    self._cut_here = False
                break
            except PowerCut:
                on = False
                self._faults += 1
                self.sim.trace({"kind": "cut", "ms": self.sim.ms})
        outcome = self._replay.outcome() if self._replay.reason else outcome_of(game)
        return outcome | ({"faults": self._faults} if self._chance or self._noise else {})

    def _noisy(self, name: str) -> None:
        self._faults += 1
        self.sim.trace({"kind": "noise", "ms": self.sim.ms, "fault": name})

    def _present(self, tag: Any) -> None:
        (self._noise or self.sim).tap(tag)
        if self._chance and not self._cut_here and self._chance.random() < _CUT_IN_TAP:
            self._cut_here = True
            raise PowerCut

    def _flash_step(self, operation: str, sector: int) -> bool:
        self.sim.trace({"kind": "flash", "ms": self.sim.ms, "do": operation, "sector": sector})
        # The first write is always cut, so that even a short record meets one.
        return bool(self._chance and (self._chance.random() < _CUT_IN_WRITE or not self._faults))
