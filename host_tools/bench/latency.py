"""How soon the emulated Pico chirps and shows what was done, over a tour of both games."""

import re
from collections import defaultdict
from random import Random

from birdtable.drivers.taps import AWAY_MS
from host_tools.bench.figure import EMULATOR, Figure, Figures, percentile, played
from host_tools.bench.probe import probed
from host_tools.bench.twin import TAP_MS, Twin
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.records.reading import Record
from host_tools.sim.hand import Hand
from host_tools.sim.simulator import stickered
from host_tools.sim.tags import Tag
from host_tools.stored import Stored

_PART_OF_SCREEN = 4  # rows; more, or another mode, is a whole new screen

# code.py's loop, but it says when it has come to rest and whether it loaded a mode.
_LOOP = b"""
loads = inputs = 0
def load(name, real=app.load):
    global loads
    loads += "birdtable." + name not in sys.modules
    return real(name)
app.load = load
print("running")
while True:
    device.used = False
    if device.step(supervisor.ticks_ms()):
        inputs += device.used
    elif inputs:
        print("rest", loads, "loads")
        loads = inputs = 0
    else:
        time.sleep(0.001)
\x04"""


class Timed(Twin):
    def __init__(self, stored: Stored, pico: Pico) -> None:
        super().__init__(stored, pico)
        self.times: dict[str, list[tuple[float, str]]] = defaultdict(list)
        self._mode = type(self.app.stack[-1])

    def catch_up(self, action: str, start_us: int, rows_changed: int) -> None:
        pico = self.pico
        pico.run_until(("text", " loads"))
        if "Traceback" in pico.output.partition("OKrunning")[2]:
            raise RuntimeError(pico.output[-1500:])
        what = f"{action} to {self.rows[0][1].strip()!r}, {rows_changed} rows"
        if action == "tap":
            self.times["chirp"].append((chirp_ms(pico, start_us), what))
        before, self._mode = self._mode, type(self.app.stack[-1])
        kind = "part" if rows_changed <= _PART_OF_SCREEN and before is self._mode else "whole"
        if re.findall(r"rest (\d+)", pico.output[-100:])[-1] != "0":
            kind = "load"
        if rows_changed:
            what += f", begun after {(pico.bursts[0].start_us - start_us) // 1000} ms"
            self.times[kind].append(((pico.bursts[-1].end_us - start_us) / 1000, what))
        pico.bursts.clear()
        while pico.tones and pico.tones[-1].hertz:
            pico.run(50)


def chirp_ms(pico: Pico, start_us: int) -> float:
    return (
        next(t.time_us for t in pico.tones if t.time_us > start_us and t.hertz) - start_us
    ) / 1000


def _set_up(hand: Hand, record: Record, game: str) -> None:
    seat, players = record.rules.get("seat"), range(len(record.players))
    hand.choose("New game", game, f"{len(players)} players")
    hand.choose(*["Birdtable (keen)" if player == seat else 0 for player in players])
    if game == "Shrubbery":
        hand.choose(hand.mode.options[record.first])
    while not hand.sim.app.game:
        hand.press("ok")


def _enter(hand: Hand, record: Record, events: int) -> None:
    for event in record.events[:events]:
        assert isinstance(event, bytes)
        hand.enter(event)


def _taps_during_redraws(twin: Timed, count: int) -> tuple[list[float], int]:
    """In the referee, OK opens a page of text; a card comes at some moment of its drawing."""
    pico, chance, chirps, missed = twin.pico, Random(1), [], 0
    for card in range(count):
        pico.press("ok", 25)
        pico.run(chance.uniform(0, 300))
        start, tag = pico.now_us, Tag(twin.tag("birds", card).uid)
        pico.chip.place(tag)
        pico.run(TAP_MS)
        pico.chip.lift(tag)
        pico.run(AWAY_MS + 200)
        if any(tone.time_us > start and tone.hertz > 2000 for tone in pico.tones):
            chirps.append(chirp_ms(pico, start))
        else:
            missed += 1
    return chirps, missed


def tour() -> tuple[dict[str, list[tuple[float, str]]], list[float], int]:
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    stored = stickered(shrubbery, birds)
    with probed(stored) as pico:
        pico.send(_LOOP)
        pico.run_until(("text", "running"))
        pico.run(1000)
        twin = Timed(stored, pico)
        hand = Hand(twin)
        match = played(shrubbery, 4, 1)
        _set_up(hand, match, "Shrubbery")
        _enter(hand, match, 60)
        hand.press("undo", "ok", "left", "right", "right", "ok")
        for page in ("Put it right", "Score sheets", "How to play", "Stickers", "Settings"):
            hand.press("menu")
            hand.choose(page)
            hand.press("right", "right", "menu")
        hand.press("menu")
        hand.choose("How to play", "Shrubbery")
        hand.press("ok", "ok", "ok", "menu", "menu")
        for game, deck in (("Shrubbery", shrubbery), ("Game of Birds", birds)):
            seated = played(deck, 3, 1, seat=2)
            _set_up(hand, seated, game)
            _enter(hand, seated, 14 if deck is shrubbery else 8)  # its asks would go by lot
            hand.press("menu")
        books = played(birds, 4, 1)
        _set_up(hand, books, "Game of Birds")
        _enter(hand, books, 8)
        hand.press("menu")
        hand.choose("Referee")
        twin.tap(twin.tag("birds", 71))
        return twin.times, *_taps_during_redraws(twin, 60)


def latency() -> Figures:
    times, chirps, missed = tour()
    ms = {kind: [time for time, _ in found] for kind, found in times.items()}
    figures = {
        "chirp_p95": percentile(ms["chirp"], 95),
        "chirp_redrawing_p95": percentile(chirps, 95),
        "screen_part_max": max(ms["part"]),
        "screen_whole_max": max(ms["whole"]),
        "screen_load_max": max(ms["load"]),
    }
    timed = {name: Figure(round(value), "ms", EMULATOR) for name, value in figures.items()}
    return timed | {"taps_missed_redrawing": Figure(missed, "of 60 taps", EMULATOR)}
