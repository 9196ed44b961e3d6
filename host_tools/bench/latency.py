"""How soon the emulated board chirps and shows what was done, over tours of both games."""

from collections.abc import Callable
from functools import cache
from random import Random

from birdtable.drivers.taps import AWAY_MS
from host_tools.bench import random_tour, tour
from host_tools.bench.drive import new_device
from host_tools.bench.figure import Figures, emulated, percentile
from host_tools.bench.lockstep import PRESS_MS, TAP_MS
from host_tools.bench.probe import Screen, Watched, chirp_ms, watched
from host_tools.decks.reading import read_deck
from host_tools.sim.autoplayer import Hand
from host_tools.sim.tags import Tag

_TAPS_IN_REDRAWS = 60


@cache
def _toured(play: Callable[[Hand], None], plain: bool = False) -> Watched:
    with watched(new_device(read_deck("shrubbery"), read_deck("birds")), plain=plain) as device:
        play(Hand(device))
        return device


@cache
def _random_tour() -> list[Screen]:
    screens = []
    for game in random_tour.games():
        with watched(game.stored, language=random_tour.LANGUAGE) as device:
            game.play(Hand(device))
            screens += device.screens
    return screens


TOURS: dict[str, Callable[[], list[Screen]]] = {
    "latency": lambda: _toured(tour.whole_tour).screens,
    "baseline": lambda: _toured(tour.whole_tour, plain=True).screens,
    "random": _random_tour,
    "quick": lambda: _toured(tour.quick_tour).screens,
}
"""By its group's name. Each is played once, however often it is asked for."""


def _spread(prefix: str, screens: list[Screen]) -> Figures:
    times = [screen.ms for screen in screens]
    return {
        f"{prefix}screen_{name}": emulated(round(percentile(times, percent)), "ms")
        for name, percent in (("median", 50), ("p95", 95), ("max", 100))
    }


def _change(screen: Screen) -> str:
    if screen.rest.loaded:
        return "load"
    return "part" if screen.rest.page == screen.page_before else "whole"


def latency() -> Figures:
    run = _toured(tour.whole_tour)
    figures = _spread("", run.screens)
    for change in ("part", "whole", "load"):
        slowest = max((it.ms for it in run.screens if _change(it) == change), default=0)
        figures[f"screen_{change}_max"] = emulated(round(slowest), "ms")
    figures["tour_screens"] = emulated(len(run.screens), "screens")
    figures["chirp_p95"] = emulated(round(percentile(run.chirps, 95)), "ms")
    return figures | redraws()


def baseline() -> Figures:
    """The same tour on the plain renderer."""
    return _spread("plain_", TOURS["baseline"]())


def random() -> Figures:
    screens = TOURS["random"]()
    first = percentile([screen.ms for screen in TOURS["latency"]()], 95)
    ratio = percentile([screen.ms for screen in screens], 95) / first
    return _spread("random_", screens) | {
        "random_p95_ratio": emulated(round(ratio, 2), "times"),
        "random_tour_screens": emulated(len(screens), "screens"),
    }


def quick() -> Figures:
    run = _toured(tour.quick_tour)
    chirp = emulated(round(percentile(run.chirps, 95)), "ms")
    return _spread("quick_", run.screens) | {"quick_chirp_p95": chirp}


def redraws() -> Figures:
    """In the referee, a press brings a whole new page, and a card comes while that is drawn."""
    chance, chirps = Random(1), []
    with watched(new_device(read_deck("shrubbery"), read_deck("birds"))) as device:
        hand, pico = Hand(device), device.pico
        hand.pick("referee")
        tour.touch(hand, "birds", (71,))
        for card in range(_TAPS_IN_REDRAWS):
            device.await_silence()
            pico.hold("right")
            pico.run(PRESS_MS)
            pico.release("right")
            pico.run(chance.uniform(0, 40))
            start, tag = pico.now_us, Tag(device.tag("birds", card).uid)
            pico.chip.place(tag)
            pico.run(TAP_MS)
            pico.chip.lift(tag)
            pico.run(AWAY_MS)
            if any(tone.time_us > start and tone.hertz > 2000 for tone in pico.tones):
                chirps.append(chirp_ms(pico, start))
    missed = _TAPS_IN_REDRAWS - len(chirps)
    return {
        "chirp_redrawing_p95": emulated(round(percentile(chirps, 95)), "ms"),
        "taps_missed_redrawing": emulated(missed, f"of {_TAPS_IN_REDRAWS} taps"),
    }
