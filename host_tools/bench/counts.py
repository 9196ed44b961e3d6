"""What can be counted on the simulator: SPI transactions, and taps and presses."""

from collections import Counter
from statistics import median
from typing import Any

from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import TAP, Taps
from birdtable.rules import events as ev
from host_tools import selfplay
from host_tools.bench.figure import HOST, Figure, Figures, percentile, played
from host_tools.decks.reading import read_deck
from host_tools.records.reading import Record
from host_tools.sim.chip import Chip
from host_tools.sim.hand import Hand
from host_tools.sim.headless import resume, with_game
from host_tools.sim.simulator import Simulator, sticker, stickered
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi


def spi() -> Figures:
    now = 0
    chip = Chip(lambda: now * 1000)
    taps = Taps(MFRC522(Spi(chip), ChipSelect(chip), ResetPin(chip)))  # type: ignore[arg-type]
    idle = 0
    for now in range(1, 5000):
        before = chip.transactions
        taps.poll(now)
        idle = max(idle, chip.transactions - before)
    chip.place(Tag(sticker(b"")))
    before, now = chip.transactions, now + 1
    while taps.poll(now) != TAP:
        now += 1
    return {
        "idle_poll_spi": Figure(idle, "transactions", HOST),
        "uid_read_spi": Figure(chip.transactions - before, "transactions", HOST),
    }


def effort(record: Record) -> list[tuple[int, int, int]]:
    """For each event: its kind, and the taps and presses that entering it took."""
    done: Counter[str] = Counter()

    def count(entry: dict[str, Any]) -> None:
        done[entry["kind"]] += 1

    hand = Hand(Simulator(with_game(stickered(record.deck), record), trace=count))
    resume(hand)
    found = []
    for event in record.events:
        assert isinstance(event, bytes)
        done.clear()
        hand.enter(event)
        found.append((event[0], done["tag"], done["press"]))
    return found


def actions(matches: int = 5) -> Figures:
    """The players choose among their plays at random, which is the hardest case for the map."""
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    games = [effort(played(shrubbery, 3, seed, selfplay.at_random)) for seed in range(matches)]
    books = [effort(played(birds, 4, seed)) for seed in range(matches)]

    def presses(kind: int) -> list[float]:
        return [step[2] for game in games + books for step in game if step[0] == kind]

    def whole(some: list[list[tuple[int, int, int]]], what: int) -> float:
        return median(sum(step[what] for step in game) for game in some)

    return {
        "play_presses_median": Figure(median(presses(ev.PLAY)), "presses", HOST),
        "play_presses_p90": Figure(percentile(presses(ev.PLAY), 90), "presses", HOST),
        "pass_presses": Figure(max(presses(ev.PASS)), "presses", HOST),
        "book_presses": Figure(max(presses(ev.BOOK)), "presses", HOST),
        "match_taps": Figure(whole(games, 1), "taps", HOST),
        "match_presses": Figure(whole(games, 2), "presses", HOST),
        "birds_taps": Figure(whole(books, 1), "taps", HOST),
        "birds_presses": Figure(whole(books, 2), "presses", HOST),
    }
