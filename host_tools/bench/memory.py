"""Whole matches on the emulated Pico: free heap, its drift, and how long the device thinks.

The simulator works out the taps and presses. They go straight to the app, past the reader and
the buttons, which keep nothing on the heap and would only make the run ten times as long.
"""

from typing import Any

from birdtable.drivers.buttons import NAMES
from host_tools.bench.figure import EMULATOR, Figure, Figures, largest_deck, played
from host_tools.bench.probe import probed
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.records.reading import Record
from host_tools.records.replay import replay
from host_tools.sim.hand import Hand
from host_tools.sim.headless import resume, with_game
from host_tools.sim.simulator import Simulator, sticker, stickered

_BUTTON = 250  # in a script, a byte below this is a card

_PLAYER = """
least, longest, slowest = 1 << 20, 0, 0
def weigh():
    global least
    gc.collect()
    least = min(least, gc.mem_free())
    return gc.mem_free()
def play(script, closely):
    global longest, slowest
    for code in script:
        if code < %d:
            app.take(app.game.deck, code)
        else:
            app.press(%r[code - %d])
        start = last = supervisor.ticks_ms()
        while device._work():
            if hasattr(app.stack[0], "take_over") and supervisor.ticks_ms() >= last:
                slowest = max(slowest, supervisor.ticks_ms() - last)
                longest = max(longest, supervisor.ticks_ms() - start)
            last = supervisor.ticks_ms()
        if closely:
            device._screen.show(app.view())
            while device._screen.draw():
                pass
            weigh()
def begin(header):
    app.game = None
    app.store.begin(header)
    app.enter("resume", True)
    while device._work():
        pass
class Dark:
    def refresh(self):
        pass
device._screen._display = Dark()
""" % (_BUTTON, NAMES, _BUTTON)  # noqa: UP031


def script_for(record: Record, menus: bool) -> tuple[dict[str, Any], bytes]:
    """A game's header and its inputs. With `menus`, the heavy ones are opened near its end."""
    script = bytearray()
    cards: dict[str, int] = {}

    def note(entry: dict[str, Any]) -> None:
        is_tag = entry["kind"] == "tag"
        script.append(cards[entry["uid"]] if is_tag else _BUTTON + NAMES.index(entry["button"]))

    sim = Simulator(with_game(stickered(record.deck), record), trace=note)
    deck, hand = sim.app.decks[record.deck.game], Hand(sim)
    cards.update({sticker(deck.key(card)).hex(): card for card in range(deck.size)})
    resume(hand)
    script.clear()
    for at, event in enumerate(record.events):
        assert isinstance(event, bytes)
        hand.enter(event)
        if menus and at == len(record.events) - 8:
            for page in ("Referee", "Put it right", "Score sheets", "How to play", "Stickers"):
                hand.press("menu")
                hand.choose(page)
                hand.press("menu")
    assert sim.app.store.game
    return sim.app.store.game, bytes(script)


def _play(pico: Pico, record: Record, closely: bool) -> int:
    """Returns the free heap at the winner's screen, having checked the totals."""
    header, script = script_for(record, closely)
    pico.exec(f"begin({header!r})")
    for at in range(0, len(script), 100):
        pico.exec(f"play({script[at : at + 100]!r}, {closely})", 120_000)
    game = replay(record).game
    if pico.exec("print(app.game.totals)").strip() != str(game.totals):
        raise RuntimeError("the emulated Pico and the host scored a match differently")
    return int(pico.exec("print(weigh())"))


def least_free(deck: DeckFile, other: DeckFile, players: int, **rules: Any) -> tuple[int, ...]:
    """Free heap at the worst moment of one game; its longest thought and longest pause, in ms."""
    with probed(stickered(deck, other)) as pico:
        pico.exec(_PLAYER)
        _play(pico, played(deck, players, 1, **rules), True)
        return tuple(map(int, pico.exec("print(least, longest, slowest)").split()))


def memory() -> Figures:
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    people = least_free(shrubbery, birds, 4)
    seated = least_free(shrubbery, birds, 4, seat=0)
    largest = least_free(largest_deck(), birds, 4, seat=0)
    return {
        "free_heap": Figure(people[0], "bytes", EMULATOR),
        "free_heap_seated": Figure(seated[0], "bytes", EMULATOR),
        "free_heap_largest_deck": Figure(largest[0], "bytes", EMULATOR),
        "seat_thinks": Figure(max(seated[1], largest[1]), "ms", EMULATOR),
        "seat_pause": Figure(max(seated[2], largest[2]), "ms", EMULATOR),
    }


def drift() -> Figures:
    """The same match ten times, so that any difference is a leak."""
    shrubbery = read_deck("shrubbery")
    with probed(stickered(shrubbery, read_deck("birds"))) as pico:
        pico.exec(_PLAYER)
        match, used = played(shrubbery, 4, 1), []
        for _ in range(10):
            _play(pico, match, False)
            used.append(int(pico.exec("gc.collect(); print(gc.mem_alloc())")))
    return {"heap_drift": Figure(used[-1] - used[0], "bytes", EMULATOR)}
