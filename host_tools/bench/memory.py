"""The heap of the emulated Pico in the worst case, its drift, and how long the device thinks."""

import re
from typing import Any

from birdtable.drivers.controls import NAMES
from birdtable.rules import events as ev
from host_tools.bench import tour
from host_tools.bench.figure import EMULATOR, Figure, Figures, largest_deck, played
from host_tools.bench.probe import Rest, Watched, watched
from host_tools.bench.twin import installed
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.records.reading import Record
from host_tools.sim.hand import Hand
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import Simulator, sticker, stickered

HELD_BACK_KB = 16
_MATCHES = 10
_BUTTON = 250  # in a script, a byte below this is a card

# The inputs go straight to the shell, which is much quicker to emulate than the reader.
_PLAY = """
import gc
from birdtable.device import Device
def play(device, now, step=Device.step):
 shell, deck = device.shell, device.app.decks["shrubbery"]
 for match in range(%(matches)d):
  for code in %(script)r if match else %(first)r:
   if code < %(button)d:
    shell.do(shell.tap, device.app.store.stickers.uid_of(deck.key(code)))
   else:
    shell.do(shell.press, %(names)r[code - %(button)d])
   device.screen.show(shell.view())
   while device.screen.draw():
    pass
  gc.collect()
  print("used", gc.mem_alloc(), device.app.table.game.totals)
 raise SystemExit(print("done"))
Device.step = play
"""


def last_round(deck: DeckFile, weigh: bool = True, held_kb: int = 0, **rules: Any) -> list[Rest]:
    """The last round of a four-player match, with every mode opened twice near its end."""
    birds, match = read_deck("birds"), played(deck, 4, 1, **rules)
    events = [event for event in match.events if isinstance(event, bytes)]
    start = max(at for at, event in enumerate(events) if event[0] == ev.START)
    before = Record(deck, match.players, match.first, match.rules, list(events[:start]))
    stored = with_game(stickered(deck, birds), before, played=True)
    with watched(stored, weigh, held_kb) as pico:
        twin = Watched(stored, pico)
        hand = Hand(twin)
        hand.pick("settings", "hints")
        tour.back(hand)
        hand.resume()
        for _ in range(2):
            hand.enter(ev.event(ev.LEAVE, 3))
            hand.press("menu")
            hand.pick("seating", "join")
            tour.back(hand)
            tour.take_back(hand)
        late = _last_persons_turn(match, events)
        tour.enter(hand, events[start:late])
        for _ in range(2):
            tour.tools(hand)
            tour.other_games(hand, birds)
        tour.enter(hand, events[late:])
        assert hand.game.winners
        return twin.rests


def _last_persons_turn(match: Record, events: list[bytes]) -> int:
    game, last = match.new_game(), 0
    for at, event in enumerate(events):
        if event[0] in (ev.PLAY, ev.PASS) and game.turn != game.seat:
            last = at
        game.apply(event)
    return last


def memory() -> Figures:
    shrubbery = read_deck("shrubbery")
    runs = {
        "free_heap": last_round(shrubbery),
        "free_heap_seated": last_round(shrubbery, seat=0),
        "free_heap_largest_deck": last_round(largest_deck(), seat=0),
    }
    figures = {
        name: Figure(min(rest.free_heap for rest in rests), "bytes", EMULATOR)
        for name, rests in runs.items()
    }
    # This run raises at any MemoryError. It collects nothing itself, so its times are true ones.
    rests = last_round(largest_deck(), False, HELD_BACK_KB, seat=0)
    return figures | {
        "heap_held_back": Figure(HELD_BACK_KB * 1024, "bytes", EMULATOR),
        "seat_thinks": Figure(max(rest.thought_ms for rest in rests), "ms", EMULATOR),
        "seat_pause": Figure(max(rest.pause_ms for rest in rests), "ms", EMULATOR),
    }


def drift() -> Figures:
    """The same match to 50, ten times, so that any difference is a leak."""
    shrubbery = read_deck("shrubbery")
    match, stored = played(shrubbery, 4, 1, target=50), stickered(shrubbery, read_deck("birds"))
    script, cards = bytearray(), dict[str, int]()

    def note(entry: dict[str, Any]) -> None:
        if entry["kind"] == "tag":
            script.append(cards[entry["uid"]])
        elif entry["button"] != "ok" or sim.view.part + 1 == sim.parts:  # not one that turns a page
            script.append(_BUTTON + NAMES.index(entry["button"]))

    sim = Simulator(stored, trace=note)
    deck, hand = sim.app.decks["shrubbery"], Hand(sim)
    cards.update({sticker(deck.key(card)).hex(): card for card in range(deck.size)})
    hand.pick("settings", "target", "target")
    tour.back(hand)
    tour.set_up(hand, match, "shrubbery", (0, 10, 20, 30))
    tour.enter(hand, match.events)
    first = len(script)
    hand.press("menu")
    hand.pick("again")
    hand.confirm()
    tour.enter(hand, match.events)
    scripts = {"first": bytes(script[:first]), "script": bytes(script[first:])}
    before = _PLAY % (scripts | {"matches": _MATCHES + 1, "button": _BUTTON, "names": NAMES})
    with Pico(flash=installed(stored, before=before)) as pico:
        pico.run_until(("text", "done"), 1_000_000)
        lines = re.findall(r"used (\d+) (\[.*\])", pico.output)
    if [totals for _, totals in lines] != [str(hand.game.totals)] * (_MATCHES + 1):
        raise RuntimeError(f"the emulated Pico scored otherwise:\n{pico.output[-1500:]}")
    return {"heap_drift": Figure(int(lines[-1][0]) - int(lines[1][0]), "bytes", EMULATOR)}
