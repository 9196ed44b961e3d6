"""How soon the emulated Pico chirps and shows what was done, over a tour of both games."""

from random import Random
from typing import NamedTuple

from birdtable.drivers.taps import AWAY_MS
from host_tools.bench import tour
from host_tools.bench.figure import EMULATOR, Figure, Figures, percentile, played
from host_tools.bench.probe import Watched, watched
from host_tools.bench.twin import TAP_MS
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.sim.hand import Hand
from host_tools.sim.simulator import stickered
from host_tools.sim.tags import Tag
from host_tools.stored import Stored

_TAPS_IN_REDRAWS = 60


class Time(NamedTuple):
    ms: float
    change: str
    """ "load" if code was loaded for it; or else "whole" for another kind of page, or "part"."""
    what: str


class Timed(Watched):
    def __init__(self, stored: Stored, pico: Pico) -> None:
        super().__init__(stored, pico)
        self.chirps: list[float] = []
        self.screens: list[Time] = []

    def catch_up(self, action: str = "", start_us: int = 0) -> None:
        pico, before = self.pico, self.rests[-1].page if self.rests else ""
        super().catch_up()
        rest = self.rests[-1]
        if action == "tap":
            self.chirps.append(chirp_ms(pico, start_us))
        if pico.bursts and pico.bursts[-1].end_us > start_us:
            change = "load" if rest.loaded else "part" if rest.page == before else "whole"
            what = f"{action} from {before} to {rest.page}: {self.text()[:60]!r}"
            self.screens.append(Time((pico.bursts[-1].end_us - start_us) / 1000, change, what))
        pico.bursts.clear()
        while pico.tones and pico.now_us - pico.tones[-1].time_us < (
            10**6 if pico.tones[-1].hertz else 70_000
        ):
            pico.run(70)


def chirp_ms(pico: Pico, start_us: int) -> float:
    first = next(tone for tone in pico.tones if tone.time_us > start_us and tone.hertz)
    return (first.time_us - start_us) / 1000


def whole_tour(hand: Hand) -> None:
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    hand.pick("settings", "hints")
    tour.back(hand)
    match = played(shrubbery, 4, 1)
    tour.set_up(hand, match, "shrubbery", (0, 10, 20, 30))
    tour.enter(hand, match.events[:60])
    tour.tools(hand)
    tour.other_games(hand, birds)
    hand.press("undo", "ok")
    tour.back(hand)
    hand.press("menu")
    seated = played(shrubbery, 3, 1, seat=2)
    tour.set_up(hand, seated, "shrubbery", (0, 10, 20))
    tour.enter(hand, seated.events[:14])


def _taps_during_redraws(twin: Timed) -> tuple[list[float], int]:
    """In the referee, each card is a whole new page; the next comes while it is being drawn."""
    pico, chance, chirps, missed = twin.pico, Random(1), [], 0
    for card in range(_TAPS_IN_REDRAWS):
        pico.press("right", 25)
        pico.run(chance.uniform(0, 40))
        start, tag = pico.now_us, Tag(twin.tag("birds", card).uid)
        pico.chip.place(tag)
        pico.run(TAP_MS)
        pico.chip.lift(tag)
        pico.run(AWAY_MS)
        if any(tone.time_us > start and tone.hertz > 2000 for tone in pico.tones):
            chirps.append(chirp_ms(pico, start))
        else:
            missed += 1
    return chirps, missed


def timed_tour(pictures: bool = True, redraws: bool = True) -> tuple[Timed, list[float], int]:
    stored = stickered(read_deck("shrubbery"), read_deck("birds"))
    with watched(stored, pictures=pictures) as pico:
        twin = Timed(stored, pico)
        hand = Hand(twin)
        whole_tour(hand)
        hand.press("menu")
        hand.pick("referee")
        tour.touch(hand, "birds", (71,))
        return twin, *(_taps_during_redraws(twin) if redraws else ([], 0))


def latency() -> Figures:
    twin, chirps, missed = timed_tour()
    every = [time.ms for time in twin.screens]
    figures = {
        "screen_p95": percentile(every, 95),
        "screen_max": max(every),
        "screen_median": percentile(every, 50),
        "chirp_p95": percentile(twin.chirps, 95),
        "chirp_redrawing_p95": percentile(chirps, 95),
    }
    for change in ("part", "whole", "load"):
        figures[f"screen_{change}_max"] = max(it.ms for it in twin.screens if it.change == change)
    timed = {name: Figure(round(value), "ms", EMULATOR) for name, value in figures.items()}
    timed["tour_screens"] = Figure(len(every), "screens", EMULATOR)
    return timed | {
        "taps_missed_redrawing": Figure(missed, f"of {_TAPS_IN_REDRAWS} taps", EMULATOR)
    }


def baseline() -> Figures:
    """The same tour on the plain renderer."""
    every = [time.ms for time in timed_tour(pictures=False, redraws=False)[0].screens]
    return {
        "plain_screen_p95": Figure(round(percentile(every, 95)), "ms", EMULATOR),
        "plain_screen_max": Figure(round(max(every)), "ms", EMULATOR),
    }
