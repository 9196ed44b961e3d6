"""Start-up, an idle poll and the search for places, timed on the emulated Pico."""

from itertools import combinations, islice
from random import Random

from birdtable.opponent import greediest
from birdtable.rules.cards import SHRUBBERY, Deck
from birdtable.rules.layout import Layout, cell_at
from host_tools.bench.drive import installed, measured_kit, new_device
from host_tools.bench.figure import Figures, emulated
from host_tools.bench.lockstep import PRESS_MS
from host_tools.decks.reading import read_deck
from host_tools.emulator import Pico
from host_tools.install.drive_files import Choices
from host_tools.selfplay import played
from host_tools.sim.headless import with_game

_IDLE = """
import gc, supervisor, time
from birdtable.device import Device
def idle(poll, count, timed):
 worst = 0
 ticks, clock = supervisor.ticks_ms, time.monotonic_ns
 for _ in range(count):
  time.sleep(0.002)
  if timed:
   start = clock()
   poll(ticks())
   worst = max(worst, clock() - start)
  else:
   poll(ticks())
 return worst
def measure(device, now):
 poll = device.reader.poll
 idle(poll, 300, False)
 gc.collect()
 before = gc.mem_alloc()
 idle(poll, 1500, False)
 allocated = gc.mem_alloc() - before
 raise SystemExit(print("idle", idle(poll, 300, True) // 1000, allocated, "done"))
Device.step = measure
"""

# The mode finds the places as it is made, and again at each tap.
_PLACES = """
import gc, supervisor, time
from birdtable.games.shrubbery.table import ShrubberyTable
from birdtable.games.shrubbery.turn import TakingTurn
from birdtable.rules.cards import Deck
from birdtable.rules.shrubbery import Shrubbery
class Table(ShrubberyTable):
    def __init__(self):
        pass
    def setting(self, name):
        return 0
def places(columns, cells, cards, pairs):
    times, table = [], Table()
    table.app = table
    for at in range(0, len(pairs), 2):
        table.game = Shrubbery(Deck("shrubbery", columns, None), 2, 0, {})
        table.game.layout.cards = dict(zip(cells, cards))
        table.entry = table.entry_class(pairs[at : at + 2])
        gc.collect()
        start = time.monotonic_ns()
        TakingTurn(table)
        times.append((time.monotonic_ns() - start) // 1000)
    print(max(times))
"""

# Every card fits with every other, so the search ends only at its limit.
_THINK = """
from birdtable.opponent import choose_play
alike = Deck("shrubbery", [bytes(range(72))] + [bytes([3]) * 72] * 4, None)
game = Shrubbery(alike, 2, 0, {"seat": 0})
game.layout.cards = dict(zip(%s, range(10, 72)))
game.row, game.hands[0] = list(range(10)), 10
start = supervisor.ticks_ms()
for _ in choose_play(game):
    pass
print(supervisor.ticks_ms() - start)
"""


def grown(size: int) -> Layout:
    """A shrubbery of at least `size` cards, from a random 150-card deck with six of each detail."""
    chance = Random(1)
    columns = [bytes(range(150))] + [bytes(chance.choices(range(6), k=150)) for _ in range(4)]
    layout = Layout(Deck(SHRUBBERY, columns, lambda card: ()))
    left = list(range(150))
    layout.cards[cell_at(0, 0)] = left.pop()
    while len(layout.cards) < size:
        if play := greediest(layout, chance.sample(left, 4), 0):
            layout.lay(*play, 0)
            left = [card for card in left if card not in play[0]]
    return layout


def _places_ms(pico: Pico, size: int) -> float:
    layout = grown(size)
    # The same twenty pairs for either size: the larger shrubbery grew from the smaller.
    both = grown(50), grown(100)
    left = sorted(set(range(150)) - set(both[1].cards.values()))
    fitting = (pair for pair in combinations(left, 2) if all(it.places(pair) for it in both))
    pairs = b"".join(map(bytes, islice(fitting, 20)))
    table = f"{list(layout.cards)}, {bytes(layout.cards.values())!r}"
    return int(pico.exec(f"places({layout.deck.columns!r}, {table}, {pairs!r})")) / 1000


def build() -> Figures:
    """A build with modules left out has more heap than a user's, and hides real failures."""
    with Pico() as pico:
        free = int(pico.exec("import gc; gc.collect(); print(gc.mem_free())"))
    return {"repl_heap": emulated(free, "bytes")}


def timing() -> Figures:
    stored = new_device(read_deck("shrubbery"), read_deck("birds"))
    match = played(read_deck("shrubbery"), 4, 1)
    match.events = match.events[:-5]
    choices = Choices(measured_kit())
    with Pico(flash=installed(with_game(stored, match, played=True), choices)) as pico:
        # The very first start writes boot_out.txt, which takes a second more.
        pico.run_until(("quiet", 1500))
        pico.power_cycle()
        start = pico.now_us
        pico.run_until(("quiet", 1500))
        boot = (pico.bursts[-1].end_us - start) / 1e6
        pico.bursts.clear()
        start = pico.now_us
        pico.press("ok", PRESS_MS)
        pico.run(2500)
        answer = (pico.bursts[0].end_us - start) / 1e6
        resume = (pico.bursts[-1].end_us - start) / 1e6
    with Pico(flash=installed(stored, choices, before=_IDLE)) as pico:
        pico.run_until(("text", "done"), 30_000)
        poll_us, allocated = map(int, pico.output.rpartition("idle ")[2].split()[:2])
        pico.exec(_PLACES)
        fifty, hundred = _places_ms(pico, 50), _places_ms(pico, 100)
        thinks = int(pico.exec(_THINK % list(grown(50).cards)))
    return {
        "seat_thinks_worst": emulated(thinks, "ms"),
        "idle_poll_time": emulated(poll_us / 1000, "ms"),
        "idle_poll_heap": emulated(allocated, "bytes"),
        "places_50": emulated(round(fifty, 1), "ms"),
        "places_100_ratio": emulated(round(hundred / fifty, 2), "times"),
        "power_on": emulated(round(boot, 3), "s"),
        "resume_answer": emulated(round(answer, 2), "s"),
        "resume_match": emulated(round(resume, 3), "s"),
    }
