"""The heap of the emulated Pico in the worst case, its drift, and how long the device thinks."""

import re
from typing import Any

from birdtable.drivers.controls import NAMES
from birdtable.rules import events as ev
from host_tools.bench import tour
from host_tools.bench.budgets import budgets
from host_tools.bench.drive import installed, measured_kit, new_device
from host_tools.bench.figure import Figures, emulated, largest_deck
from host_tools.bench.probe import Watched, watched
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.install.drive_files import Choices
from host_tools.records.reading import Record
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from host_tools.sim.headless import with_game
from host_tools.sim.simulator import Simulator, sticker
from host_tools.stored import Stored

_MATCHES = 10
_BUTTON = 250  # in a script, a byte below this is a card

# The inputs go straight to the shell, which is much quicker to emulate than the reader.
_PLAY = """
import gc, supervisor
from birdtable.device import Device
def play(device, now, step=Device.step):
 shell, deck = device.shell, device.app.decks["shrubbery"]
 device.app.chance = lambda count: count // 2
 while step(device, supervisor.ticks_ms()):
  pass
 for match in range(%(matches)d):
  for code in %(script)r if match else %(first)r:
   if code < %(button)d:
    shell.do(shell.tap, device.app.store.stickers.uid_of(deck.key(code)))
   else:
    shell.press(%(names)r[code - %(button)d])
   while step(device, supervisor.ticks_ms()):
    pass
  gc.collect()
  print("used", gc.mem_alloc(), device.app.table.game.totals)
 raise SystemExit(print("done"))
Device.step = play
"""

_LOAD_ALL = """
import gc, supervisor
from birdtable.device import Device
def load_all(device, now, step=Device.step):
 device.resume()
 while step(device, supervisor.ticks_ms()):
  pass
 for name in %r.split():
  __import__(name)
 gc.collect()
 raise SystemExit(print("free", gc.mem_free(), device.app.table.game.log.count, "done"))
Device.step = load_all
"""


def _saved_after(match: Record, count: int) -> Stored:
    so_far = Record(match.deck, match.players, match.first, match.rules, match.events[:count])
    return with_game(new_device(match.deck, read_deck("birds")), so_far, played=True)


def last_round(
    deck: DeckFile, weigh: bool = True, held_kb: int = 0, speaker: bool = False, **rules: Any
) -> Watched:
    """The last round of a four-player match, with every mode opened twice near its end."""
    birds, match = read_deck("birds"), played(deck, 4, 1, **rules)
    events = [event for event in match.events if isinstance(event, bytes)]
    start = max(at for at, event in enumerate(events) if event[0] == ev.START)
    with watched(
        _saved_after(match, start), weigh=weigh, held_kb=held_kb, speaker=speaker
    ) as device:
        hand = Hand(device)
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
        return device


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
        name: emulated(min(rest.free_heap for rest in run.rests), "bytes")
        for name, run in runs.items()
    }
    return figures | held_back() | loaded()


def held_back() -> Figures:
    """Raises at any MemoryError. The run collects nothing itself, so its times are true ones."""
    held = int(budgets()["heap_held_back"].limit)
    run = last_round(largest_deck(), False, held // 1024, seat=0)
    own_turns = [max(it.ms, it.rest.ready_ms) for it in run.screens if it.own_turn]
    return {
        "heap_held_back": emulated(held, "bytes"),
        "own_turn": emulated(round(max(own_turns)), "ms"),
        "seat_thinks": emulated(max(rest.thought_ms for rest in run.rests), "ms"),
        "seat_pause": emulated(max(rest.pause_ms for rest in run.rests), "ms"),
    }


def loaded() -> Figures:
    """Every module on the drive, beside the end of a long match. A Pico has no room for that."""
    if "free_heap_all_loaded" not in budgets():
        return {}
    match = played(largest_deck(), 4, 1, seat=0)
    stored = _saved_after(match, len(match.events) - 5)
    choices = Choices(measured_kit(), "pn532")  # so that its driver finds its library
    files = [
        it for it in installed(stored, choices).files() if re.fullmatch(r"birdtable/.*mpy", it)
    ]
    modules = (re.sub(r"(/__init__)?\.mpy", "", name).replace("/", ".") for name in files)
    with Pico(flash=installed(stored, choices, before=_LOAD_ALL % " ".join(modules))) as pico:
        pico.run_until(("text", "done\r"), 30_000)
        free = int(re.findall(r"free (\d+)", pico.output)[-1])
    return {"free_heap_all_loaded": emulated(free, "bytes")}


def drift() -> Figures:
    """The same match to 50, ten times, so that any difference is a leak."""
    shrubbery = read_deck("shrubbery")
    match = played(shrubbery, 4, 1, target=50)
    stored = new_device(shrubbery, read_deck("birds"))
    script, cards = bytearray(), dict[str, int]()

    def note(entry: dict[str, Any]) -> None:
        if entry["kind"] == "tag":
            script.append(cards[entry["uid"]])
        else:
            script.append(_BUTTON + NAMES.index(entry["button"]))

    sim = Simulator(stored, trace=note)
    sim.app.chance = lambda count: count // 2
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
    with Pico(flash=installed(stored, Choices("reference"), before=before)) as pico:
        pico.run_until(("text", "done"), 1_000_000)
        lines = re.findall(r"used (\d+) (\[.*\])", pico.output)
    if [totals for _, totals in lines] != [str(hand.game.totals)] * (_MATCHES + 1):
        raise RuntimeError(f"the emulated Pico scored otherwise:\n{pico.output[-1500:]}")
    return {"heap_drift": emulated(int(lines[-1][0]) - int(lines[1][0]), "bytes")}
