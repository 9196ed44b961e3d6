"""Stores to test with, and all that one holds as plain values."""

from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from birdtable import storage
from birdtable.storage import page
from birdtable.storage.opening import open_store
from birdtable.tools.resume import file_results
from host_tools.records.history import read_journal
from host_tools.sim.flash import Flash, PowerCut
from host_tools.stored import FORMAT_1_SIZE, Stored, device_deck, layout

PICO_W = page.file_size(10)


def blank(size=PICO_W):
    return Stored(store=b"\xff" * size)


@cache
def frozen(number):
    return Stored.load(Path(__file__).with_name(f"format-{number}.zip"))


def as_format_1_left_it():
    """Its store in the old layout, which `Stored` converts as it is made."""
    stored = replace(frozen(1))
    stored.store = ZipFile(Path(__file__).with_name("format-1.zip")).read(page.FILE)
    return stored


def opened(flash):
    flash.lose_power()
    return open_store(flash.nvm, flash.open, flash.sync)


def changed(stored, change):
    flash = Flash(stored)
    change(opened(flash))
    return flash.stored()


def header(kind, *players):
    return {"game": kind, "deck": "0", "players": list(players or ("Ann", "Bo"))}


def play(store, kind, events, *players, winners=(), first=0):
    """A game whose events are about as long as real ones, and all different."""
    storage.games.begin(store, header(kind, *players))
    for at in range(first, first + events):
        last = at == first + events - 1
        store.add(
            kind, at.to_bytes(4) + b"\xff\x08", winners if last else (), b"memo" * (at % 40 == 39)
        )


def stick(store, cards):
    for card in cards:
        assert store.stick(b"\x04uid" + card.to_bytes(3), card.to_bytes(4))


def game_of(saved):
    return list(saved.log.since(0)), saved.memos, saved.damaged


def kept(store):
    """What the device has."""
    return {
        "games": {
            kind: (dict(game), store.winners(kind), *game_of(store.saved(kind)))
            for kind, game in store.games.items()
        },
        "latest": store.latest,
        "settings": dict(store.settings),
        "players": list(store.players),
        "stickers": {key: store.stickers.uid_of(key) for key in store.stickers.card_keys()},
    }


def history(stored):
    found, damage = read_journal(stored.open())
    return [(each.header, each.saved.won, *game_of(each.saved)) for each in found], damage


def cut_in(flash, number, do):
    """True if `do` came to its flash operation of that number, and was cut there."""
    steps = count()
    flash.step = lambda operation, sector: next(steps) == number
    try:
        do()
    except PowerCut:
        return True
    finally:
        flash.step = lambda operation, sector: False
    return False


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def flipped(data, at, bits=1):
    return patched(data, at, bytes([data[at] ^ bits]))


class Format1:
    """Appends to a page of format 1 in nvm, as that firmware did."""

    def __init__(self, stored=None):
        first = page.header(page.MAGIC, 0, 1).ljust(page.SIZE, b"\xff")
        self.stored = stored or replace(blank(FORMAT_1_SIZE), nvm=first)
        self.sequence = page.read_header(page.MAGIC, self.stored.nvm)[1]
        self.end, self.torn = page.HEADER, False
        while end := page.whole(memoryview(self.stored.nvm), self.sequence, self.end):
            self.end = end

    def add(self, kind, payload, tear=None):
        """`tear` turns the record's bytes into what a cut left. Returns where it starts."""
        at = self.end
        data = (kind << 11 | self.torn << 10 | len(payload)).to_bytes(2) + payload
        data += page.check(data, self.sequence, at).to_bytes(3)
        data, self.torn = tear(data) if tear else data, bool(tear)
        self.stored = replace(self.stored, nvm=patched(self.stored.nvm, at, data))
        self.end += page.span(self.stored.nvm, at)
        return at

    def self_test(self):
        self.add(page.SETTINGS, b"{}")
        at = layout(self.stored.store).page_at(self.sequence)
        self.stored = replace(self.stored, store=patched(self.stored.store, at, self.stored.nvm))


def save_record(store, stored, record, events=None, wins=None):
    """As the device saves it, with a memo wherever the rules have one."""
    kind, game = record.deck.game, record.new_game()
    fingerprint = device_deck(stored.decks, kind).fingerprint
    wins = dict.fromkeys(record.players, 1) if wins is None else wins
    rest = {"deck": fingerprint, "first": record.first, "rules": record.rules, "wins": wins}
    storage.games.begin(store, header(kind, *record.players) | rest)
    list(file_results(store))
    for event in record.events[:events]:
        rounds = len(game.rounds)
        game.apply(event)
        store.add(kind, event, game.winners, game.memo() if len(game.rounds) > rounds else b"")
