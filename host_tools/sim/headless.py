"""Playing a record on the simulated device, with reader faults or power cuts if asked."""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from birdtable import storage
from birdtable.games import GAMES
from birdtable.pages import LONGEST_NAME
from birdtable.rules import events as ev
from birdtable.storage.decks import open_decks
from birdtable.storage.opening import open_store
from host_tools.records.reading import Record
from host_tools.records.replay import Outcome, outcome_of, replay
from host_tools.sim.autoplayer import Hand
from host_tools.sim.fingers import Stuck
from host_tools.sim.flash import Flash, PowerCut
from host_tools.sim.noise import Noise
from host_tools.sim.simulator import Simulator, spare_sticker, stickered
from host_tools.stored import Stored

if TYPE_CHECKING:
    from birdtable.storage.ports import Header

_CUT_IN_WRITE, _CUT_IN_TAP = 0.1, 0.02


def device_names(record: Record) -> list[str]:
    """Everybody in the record, those who join too, short enough and no two alike."""
    names: list[str] = []
    for number, given in enumerate(record.players + replay(record).game.joined):
        name = "".join(filter(str.isprintable, given)).strip()[:LONGEST_NAME].strip() or "?"
        names.append(f"{name[: LONGEST_NAME - 1]}{number + 1}" if name in names else name)
    return names


def with_game(stored: Stored, record: Record, played: bool = False, tokens: bool = False) -> Stored:
    """The same device, with the record's game set up, and its events stored if `played`.

    With `tokens`, spare sticker N is the token of player N, counted from 1.
    """
    flash, kind, names = Flash(stored), record.deck.game, device_names(record)
    header: Header = {
        "game": kind,
        "deck": open_decks(flash.open, GAMES)[kind].fingerprint,
        "players": names[: len(record.players)],
        "first": record.first,
        "rules": record.rules,
    }
    store = open_store(flash.nvm, flash.open, flash.sync)
    joins = any(isinstance(event, bytes) and event[0] == ev.JOIN for event in record.events)
    for number, name in enumerate(names if joins or tokens else (), 1):
        if number - 1 != record.rules.get("seat"):
            token = spare_sticker(number).uid if tokens else b""
            storage.players.remember(store, name, b"", token)  # a joiner is chosen from these
    try:
        storage.games.begin(store, header)
    except ValueError as error:
        raise Stuck("the record's rules are too long for the device to store") from error
    game = record.new_game()
    for event in replay(record).game.log.since(0) if played else ():
        game.apply(event)
        store.add(kind, event, game.winners, game.memo())
    if game.joined or len(game.order) < game.players:
        store.set(f"seating_{kind}", [header["number"], game.order, game.joined])
    return flash.stored()


def _as_entered(record: Record) -> list[tuple[int, bytes]]:
    """The device's events for a record's legal ones, each with how many of those are then in."""
    game, names, entries = record.new_game(), device_names(record), []
    for count, event in enumerate(replay(record).game.log.since(0), 1):
        turn, kind, player = getattr(game, "turn", None), event[0], event[1]
        game.apply(event)
        if kind == ev.JOIN and player == ev.NOBODY:
            event = event[:3] + names[game.players - 1].encode()
        if kind not in (ev.PLAY, ev.ALLOWED_PLAY, ev.PASS) or player == ev.NOBODY:
            entries.append((count, event))
            continue
        # A late turn with no moment of its own leaves the order alone, which takes two entries.
        entries.append((count, ev.missed(player, 0, bytes([kind, ev.NOBODY]) + event[2:])))
        if turn is not None and turn != player and getattr(game, "phase", "") == "turns":
            entries.append((count, ev.event(ev.TURN, turn)))
    return entries


def without_passes(record: Record, entries: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    """As a table with tokens enters them: a turn says whose it is, and so who has passed."""
    if any(ev.kind_of(event) == ev.MISSED for _, event in entries):
        return entries  # a missed turn's moment is counted in entries
    game: Any = record.new_game()
    found: list[tuple[int, bytes]] = []
    passes = 0  # that the last of `found` stands for
    for count, event in entries:
        plain = ev.kind_of(event) in ev.TURNS and game.turn != game.seat
        if plain and 0 < passes < len(game.order):
            found[-1] = count, ev.event(ev.CLAIM, game.turn, event)
        else:
            found.append((count, event))
            passes = 0
        passes = passes + 1 if plain and ev.kind_of(event) == ev.PASS else 0
        game.apply(event)
    return found


class Run:
    """One record on one device. `shown` is told of each screen, with the count of events in."""

    def __init__(
        self,
        record: Record,
        trace: Callable[[dict[str, Any]], object] = lambda entry: None,
        noise: int | None = None,
        cuts: int | None = None,
        shown: Callable[[Simulator, int], object] = lambda sim, events: None,
        tokens: bool = False,
        **device: Any,
    ) -> None:
        self._replay = replay(record)
        self._entries = _as_entered(record)
        if tokens:
            self._entries = without_passes(record, self._entries)
        self._shown = shown
        stored = with_game(stickered(record.deck), record, tokens=tokens)
        self.sim = sim = Simulator(stored, cuts or 0, trace, **device)
        self._chance = None if cuts is None else random.Random(cuts)
        self._noise = None if noise is None else Noise(noise, sim.chip, sim.advance, self._noisy)
        self._hand = Hand(sim, self._present, after=self._show, tokens=tokens)
        self._faults = 0
        self._cut_here = False  # one cut in a tap for each event, so that long ones get through
        sim.flash.step = self._flash_step

    def play(self) -> Outcome:
        """The outcome as the device has it; the rules' refusal if an event is illegal."""
        confirmed, on = 0, True
        while True:
            try:
                if not on:
                    self.sim.power_on()
                self._hand.resume()
                game = self._hand.game
                if not confirmed <= game.log.count <= confirmed + 1:
                    raise Stuck(f"{confirmed} events were confirmed, {game.log.count} came back")
                while (confirmed := game.log.count) < len(self._entries):
                    self._hand.enter(self._entries[confirmed][1])
                    self._cut_here = False
                break
            except PowerCut:
                on = False
                self._faults += 1
                self.sim.trace({"kind": "cut", "ms": self.sim.ms})
        outcome = self._replay.outcome() if self._replay.reason else outcome_of(game)
        if "joined" in outcome:
            outcome["joined"] = self._replay.game.joined  # at their full length
        return outcome | ({"faults": self._faults} if self._chance or self._noise else {})

    def _show(self) -> None:
        if game := self._hand.game:
            count = min(game.log.count, len(self._entries))
            self._shown(self.sim, self._entries[count - 1][0] if count else 0)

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
