"""Decks as the drive holds them: one `.deck` a game, and each deck still needed as JSON."""

import json
import struct
from binascii import crc32
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from functools import partial
from itertools import accumulate

from birdtable.storage import decks
from host_tools.decks.fit_text import FACT_LIMIT, NAME_LIMIT, VALUE_LIMIT, stand_in
from host_tools.decks.learned import key_in
from host_tools.decks.model import COLUMNS, Card, DeckFile

Files = Mapping[str, bytes]
"""Files under decks/, by their path on the drive."""


def deck_files(deck: DeckFile, present: Files) -> dict[str, bytes]:
    """The files that make `deck` the device's deck for its game, given those `present`."""
    keys = _keys(deck, present)
    fingerprint = _fingerprint(deck, keys)
    texts = [device_text(deck, card).encode() for card in range(len(keys))]
    source = {"format": 1, "game": deck.game, "cards": deck.cards, "keys": [k.hex() for k in keys]}
    # The device replays a replaced deck's games to file their results, and needs no words for it.
    replaced = {
        decks.path(name): _compiled(old, its_keys, [b""] * len(its_keys))
        for name, (old, its_keys) in editions(present).items()
        if old.game == deck.game and name != fingerprint.hex()
    }
    return {
        f"decks/{fingerprint.hex()}.json": json.dumps(source).encode(),
        **replaced,
        decks.path(deck.game): _compiled(deck, keys, texts),
    }


def _compiled(deck: DeckFile, keys: list[bytes], texts: list[bytes]) -> bytes:
    details = b"".join([*keys, *deck.rules.columns])
    head = decks.MAGIC + bytes([len(keys)]) + _fingerprint(deck, keys) + details
    offsets = list(accumulate(map(len, texts), initial=len(head) + 4 * (len(keys) + 1)))
    data = head + struct.pack(f">{len(offsets)}I", *offsets) + b"".join(texts)
    return data + struct.pack(">I", crc32(data))


def archived(files: Files, fingerprint: str) -> tuple[DeckFile, list[bytes]] | None:
    """A deck that was once installed, and its cards' keys."""
    name = f"decks/{fingerprint}.json"
    try:
        source = json.loads(files[name])
        keys = [bytes.fromhex(key) for key in source["keys"]]
        deck = DeckFile(source["game"], source["cards"], name)
        whole = source["format"] == 1 and _fingerprint(deck, keys).hex() == fingerprint
        worded = all(
            isinstance(card[name], int if name in ("number", "feathers") else str)
            for card in deck.cards
            for name in COLUMNS[deck.game]
        )
        return (deck, keys) if whole and worded else None
    except (KeyError, ValueError, TypeError, AttributeError):
        return None


def editions(files: Files) -> dict[str, tuple[DeckFile, list[bytes]]]:
    """Every deck that is kept as JSON, by its fingerprint."""
    names = (name[6:-5] for name in sorted(files) if name.endswith(".json"))
    return {name: found for name in names if (found := archived(files, name))}


def current(files: Files, game: str) -> tuple[DeckFile, list[bytes]] | None:
    """The deck that the device plays `game` with."""
    return archived(files, files.get(decks.path(game), b"")[5:9].hex())


def photos_path(game: str) -> str:
    """Photos cannot be drawn again, so their art lies with the decks, which are backed up."""
    return f"decks/{game}.art"


def device_text(deck: DeckFile, card: int) -> str:
    words = deck.text(card)
    limits = [NAME_LIMIT] + [VALUE_LIMIT] * (len(words) - 2) + [FACT_LIMIT]
    return "\t".join(map(stand_in, words, limits))


def _fingerprint(deck: DeckFile, keys: list[bytes]) -> bytes:
    return struct.pack(">I", crc32(b"".join([*keys, *deck.rules.columns])))


def _keys(deck: DeckFile, present: Files) -> list[bytes]:
    """Stickers are stored by key: a card keeps its key through an edit, and shares it with none."""
    last, earlier = current(present, deck.game), list(editions(present).values())
    boxes = [each for each in [last, *earlier] if each and _same_box(deck, each[0])]
    if not (last in boxes and last and _same_birds(deck, last[0])):
        # A deck that comes back gets its old keys, so that its saved game can be resumed.
        for old, keys in earlier:
            if old.cards == deck.cards:
                return keys
    found = _carried(deck, *boxes[0]) if boxes else {}
    given = {index: key for index, card in enumerate(deck.cards) if (key := key_in(card))}
    found = {index: key for index, key in found.items() if key not in given.values()} | given
    own = {key for _, keys in boxes for key in keys}
    taken = {key for _, keys in earlier for key in keys if key not in own} | set(found.values())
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


def _alike(game: str, a: Card, b: Card) -> bool:
    columns = (column for column in COLUMNS[game] if column not in ("id", "name", "fact"))
    return all(str(a[column]).casefold() == str(b[column]).casefold() for column in columns)


def _same_box(deck: DeckFile, old: DeckFile) -> bool:
    """An edit keeps most of the birds, and either their ids or, if it renumbers, their details."""
    if deck.game != old.game:
        return False
    half = min(len(deck.cards), len(old.cards)) / 2
    namesakes: dict[str, list[Card]] = {}
    for card in old.cards:
        namesakes.setdefault(_name(card), []).append(card)

    def most(same: Callable[[Card, Card], bool]) -> bool:
        return sum(any(same(a, b) for b in namesakes.get(_name(a), ())) for a in deck.cards) >= half

    counted = any(all(card["id"].isdigit() for card in each.cards) for each in (deck, old))
    renumbered = counted or len(deck.by_id.keys() & old.by_id.keys()) >= half
    return most(lambda a, b: a["id"].casefold() == b["id"].casefold()) or (
        renumbered and most(partial(_alike, deck.game))
    )


def _same_birds(deck: DeckFile, other: DeckFile) -> bool:
    return sorted(map(_name, deck.cards)) == sorted(map(_name, other.cards))


def _carried(deck: DeckFile, old: DeckFile, keys: list[bytes]) -> dict[int, bytes]:
    found: dict[int, bytes] = {}
    left = dict(zip(keys, old.cards, strict=True))
    alike = partial(_alike, deck.game)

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
