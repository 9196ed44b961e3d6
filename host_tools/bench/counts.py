"""What can be counted on the simulator: SPI transactions, and taps and presses."""

from collections import Counter
from random import Random
from statistics import median
from typing import Any

from birdtable.drivers.mfrc522 import MFRC522
from birdtable.drivers.taps import TAP, Taps
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.bench import tour
from host_tools.bench.figure import HOST, Figure, Figures, percentile
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.records.reading import Record
from host_tools.records.replay import replay
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from host_tools.sim.chip import Chip
from host_tools.sim.headless import with_game, without_passes
from host_tools.sim.simulator import Simulator, spare_sticker, sticker, stickered
from host_tools.sim.tags import Tag
from host_tools.sim.wires import ChipSelect, ResetPin, Spi
from host_tools.stored import Stored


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


class Counted(Hand):
    """`done` counts tags and presses. A hold counts as three presses."""

    def __init__(self, stored: Stored, holds: bool = True, tokens: bool = False) -> None:
        self.done: Counter[str] = Counter()
        super().__init__(Simulator(stored, trace=self._note), holds=holds, tokens=tokens)

    def _note(self, entry: dict[str, Any]) -> None:
        self.done[entry["kind"]] += 3 if entry.get("held") else 1

    def presses(self) -> int:
        """Since it was last asked."""
        return self.done.pop("press", 0)


def effort(record: Record) -> list[tuple[int, int, int]]:
    """For each event: its kind, and the taps and presses that entering it took."""
    hand = Counted(with_game(stickered(record.deck), record))
    done = hand.done
    hand.resume()
    found = []
    events = [event for event in record.events if isinstance(event, bytes)]
    while (at := hand.game.log.count) < len(events):
        done.clear()
        if [event[0] for event in events[at : at + 2]] == [ev.PASS, ev.PLAY]:
            hand.pass_and_play(events[at + 1])
            found += [(ev.PASS, 0, 1), (ev.PLAY, done["tag"], done["press"] - 1)]
        else:
            hand.enter(events[at])
            found.append((events[at][0], done["tag"], done["press"]))
    assert hand.game.totals == replay(record).game.totals
    return found


def presses_for(record: Record, holds: bool = True, tokens: bool = False) -> int:
    """To enter the whole record, after set-up."""
    hand = Counted(with_game(stickered(record.deck), record, tokens=tokens), holds, tokens)
    hand.resume()
    hand.presses()
    entries = list(enumerate(replay(record).game.log.since(0)))
    for _, event in without_passes(record, entries) if tokens else entries:
        hand.enter(event)
    assert hand.game.totals == replay(record).game.totals
    return hand.presses()


def score_only(deck: DeckFile, rounds: int = 11) -> tuple[Record, Record]:
    """The rounds of a played match of four, as typed scores and as counted cards."""
    game, chance = Shrubbery(deck.rules, 4, 0, {"target": 9999}), Random(1)
    typed, counted = [], []
    for _ in range(rounds):
        layout, start = game.layout, game.log.count
        selfplay.play_round(game, chance, selfplay.at_random)
        ends = [event for event in game.log.since(start) if ev.kind_of(event) == ev.HAND]
        hands = {ev.player_of(event): ev.cards_of(event) for event in ends}
        for player, points in enumerate(game.rounds[-1]):
            facing = [card for card in layout.cards.values() if layout.faces[card] == player]
            typed.append(ev.event(ev.SCORE, player, ev.pack(points)))
            counted.append(
                ev.event(ev.COUNT, player, [len(facing), *facing, *hands.get(player, b"")])
            )
    names, rules = list(selfplay.NAMES[:4]), {"score_only": True, "target": 9999}
    return Record(deck, names, 0, rules, [*typed]), Record(deck, names, 0, rules, [*counted])


def chores() -> dict[str, int]:
    """Presses for what is not play. Each is the hardest case: the player furthest down a list."""
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    stored, found = stickered(shrubbery, birds), {}
    hand = Counted(stored)
    tour.set_up(hand, Record(shrubbery, [""] * 4, 2, {}, []), "shrubbery", (0, 10, 20, 30))
    found["setup_presses"] = hand.presses()

    hand = Counted(stored)
    hand.pick("new", "shrubbery score_only")
    hand.presses()
    for bird, name in enumerate(("Grace", "Oliver", "Mia", "Henry")):
        tour.touch(hand, "shrubbery", [bird])
        hand.press("right")
        hand.spell(name)
    found["name_presses"] = hand.presses()
    hand.press("ok", "ok", "ok")
    hand.presses()
    tour.enter(
        hand, [ev.event(ev.SCORE, at, ev.pack(it)) for at, it in enumerate((23, 31, -4, 17))]
    )
    found["score_presses"] = hand.presses()
    tour.enter(hand, [ev.event(ev.SCORE, at, ev.pack(13)) for at in range(4)])
    hand.presses()
    hand.enter(ev.event(ev.CORRECT, 2, ev.pack(23) + ev.pack(1)))
    found["correction_presses"] = hand.presses()
    assert hand.game.rounds == [[23, 31, -4, 17], [13, 13, 23, 13]]

    hand = Counted(stored)
    hand.pick("new", "birds")
    for player in range(4):
        tour.touch(hand, "birds", [10 * player])
        hand.sim.tap(spare_sticker(player))
        hand.confirm()
    hand.press("ok", "ok")
    hand.presses()
    for book in played(birds, 4, 1).events:
        assert isinstance(book, bytes)
        tour.touch(hand, "birds", ev.cards_of(book))
        hand.sim.tap(spare_sticker(book[1]))
    assert hand.game.winners
    return found | {"birds_token_presses": hand.presses()}


def actions(matches: int = 5) -> Figures:
    """The players choose among their plays at random, which is the hardest case for the map."""
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    records = [played(shrubbery, 3, seed, selfplay.at_random) for seed in range(matches)]
    games, (typed, counted) = [effort(record) for record in records], score_only(shrubbery)
    with_tokens = median(presses_for(record, tokens=True) for record in records)
    books = [effort(played(birds, 4, seed)) for seed in range(matches)]

    def presses(kind: int) -> list[float]:
        return [step[2] for game in games + books for step in game if step[0] == kind]

    def whole(some: list[list[tuple[int, int, int]]], what: int) -> float:
        return median(sum(step[what] for step in game) for game in some)

    return {name: Figure(count, "presses", HOST) for name, count in chores().items()} | {
        "play_presses_median": Figure(median(presses(ev.PLAY)), "presses", HOST),
        "play_presses_p90": Figure(percentile(presses(ev.PLAY), 90), "presses", HOST),
        "pass_presses": Figure(max(presses(ev.PASS)), "presses", HOST),
        "book_presses": Figure(max(presses(ev.BOOK)), "presses", HOST),
        "match_taps": Figure(whole(games, 1), "taps", HOST),
        "match_presses": Figure(whole(games, 2), "presses", HOST),
        "match_token_presses": Figure(with_tokens, "presses", HOST),
        "score_only_presses": Figure(presses_for(typed, holds=False), "presses", HOST),
        "score_only_token_presses": Figure(presses_for(counted, tokens=True), "presses", HOST),
        "birds_taps": Figure(whole(books, 1), "taps", HOST),
        "birds_presses": Figure(whole(books, 2), "presses", HOST),
    }
