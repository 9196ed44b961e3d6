"""Decks as the drive holds them: one `.deck` a game, and every deck ever installed as JSON."""

import json
import struct
from binascii import crc32
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher

from birdtable.storage import decks
from host_tools.decks.model import COLUMNS, Card, DeckFile
from host_tools.decks.standin import FACT_LIMIT, NAME_LIMIT, VALUE_LIMIT, stand_in

Files = Mapping[str, bytes]
"""Files under decks/, by their path on the drive."""


def deck_files(deck: DeckFile, present: Files) -> dict[str, bytes]:
    """The files that make `deck` the device's deck for its game, given those `present`."""
    keys = _keys(deck, present)
    details = b"".join(keys) + b"".join(deck.rules.columns)
    fingerprint = _fingerprint(deck, keys)
    head = decks.MAGIC + bytes([len(keys)]) + fingerprint + details
    texts = [_device_text(deck.text(card)) for card in range(len(keys))]
    offsets = [len(head) + 4 * (len(keys) + 1)]
    for text in texts:
        offsets.append(offsets[-1] + len(text))
    source = {"format": 1, "game": deck.game, "cards": deck.cards, "keys": [k.hex() for k in keys]}
    return {
        f"decks/{fingerprint.hex()}.json": json.dumps(source).encode(),
        decks.path(deck.game): head + struct.pack(f">{len(offsets)}I", *offsets) + b"".join(texts),
    }


def archived(files: Files, fingerprint: str) -> tuple[DeckFile, list[bytes]] | None:
    """A deck that was once installed, and its cards' keys."""
    name = f"decks/{fingerprint}.json"
    try:
        source = json.loads(files[name])
        keys = [bytes.fromhex(key) for key in source["keys"]]
        deck = DeckFile(source["game"], source["cards"], name)
        whole = source["format"] == 1 and _fingerprint(deck, keys).hex() == fingerprint
        worded = all(card.keys() >= set(COLUMNS[deck.game]) for card in deck.cards)
        return (deck, keys) if whole and worded else None
    except (KeyError, ValueError, TypeError, AttributeError):
        return None


def current(files: Files, game: str) -> tuple[DeckFile, list[bytes]] | None:
    """The deck that the device plays `game` with."""
    return archived(files, files.get(decks.path(game), b"")[5:9].hex())


def _fingerprint(deck: DeckFile, keys: list[bytes]) -> bytes:
    return struct.pack(">I", crc32(b"".join([*keys, *deck.rules.columns])))


def _device_text(words: list[str]) -> bytes:
    limits = [NAME_LIMIT] + [VALUE_LIMIT] * (len(words) - 2) + [FACT_LIMIT]
    return "\t".join(map(stand_in, words, limits)).encode("ascii")


def _keys(deck: DeckFile, present: Files) -> list[bytes]:
    """Stickers are stored by key, so a card that outlives an edit must keep its key."""
    last = current(present, deck.game)
    for name in sorted(present):
        # A deck that comes back gets its old keys, so that its saved game can be resumed.
        earlier = archived(present, name.removeprefix("decks/").removesuffix(".json"))
        if earlier and earlier[0].cards == deck.cards and not (last and _same_birds(deck, last[0])):
            return earlier[1]
    found = _carried(deck, *last) if last else {}
    taken = set(found.values())
    for index, card in enumerate(deck.cards):
        salt = 0
        while index not in found:
            key = struct.pack(">I", crc32(f"{deck.game} {_name(card)} {salt}".encode()))
            if key not in taken:
                found[index] = key
                taken.add(key)
            salt += 1
    return [found[index] for index in range(len(deck.cards))]


def _name(card: Card) -> str:
    return str(card["name"]).casefold()


def _same_birds(deck: DeckFile, other: DeckFile) -> bool:
    return sorted(map(_name, deck.cards)) == sorted(map(_name, other.cards))


def _carried(deck: DeckFile, old: DeckFile, keys: list[bytes]) -> dict[int, bytes]:
    columns = [column for column in COLUMNS[deck.game] if column not in ("id", "name", "fact")]
    found: dict[int, bytes] = {}
    left = dict(zip(keys, old.cards, strict=True))

    def alike(a: Card, b: Card) -> bool:
        return all(str(a[column]).casefold() == str(b[column]).casefold() for column in columns)

    def match(same: Callable[[Card, Card], bool]) -> None:
        for index, card in enumerate(deck.cards):
            key = None if index in found else next((k for k in left if same(card, left[k])), None)
            if key:
                found[index] = key
                del left[key]

    match(lambda a, b: _name(a) == _name(b) and a["id"] == b["id"] and alike(a, b))
    match(lambda a, b: _name(a) == _name(b) and alike(a, b))
    match(lambda a, b: _name(a) == _name(b))
    if 2 * len(found) >= len(deck.cards):  # an edit, not another deck: follow renamed cards
        match(lambda a, b: alike(a, b) and SequenceMatcher(None, _name(a), _name(b)).ratio() > 0.8)
        match(lambda a, b: alike(a, b) and a["id"] == b["id"])
    return found
