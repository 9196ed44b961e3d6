"""Which art goes on a drive, given its decks, its language and its room."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.screen import start
from birdtable.screen.theme import SIZES
from birdtable.storage.decks import path as deck_path
from host_tools import languages
from host_tools.art.cache import cached
from host_tools.art.deck_art import Record, deck_art, read_records, repacked
from host_tools.decks.compiled import current, device_text, photos_path
from host_tools.decks.fit_text import in_ascii
from host_tools.decks.model import DeckFile

STAND_INS = "art/ascii.txt"
_LATIN = "".join(map(chr, range(0xC0, 0x100)))
_QUICK, _COLORED = 130_000, 300_000  # bytes for the commonest letters, before any go to posters
_FEWER_COLORS = (12, 10, 8)  # for photos that would otherwise lose their large size
_QUICK_BESIDE_THOSE = 50_000
_SMALL_PHOTOS = 15  # what a deck is worth whose photos have lost that size


class _Choice(NamedTuple):
    """One way to store a deck's birds."""

    worth: int
    records: list[Record]
    sizes: tuple[int, ...]
    length: int
    leaves: int = 0
    """The room that must be left for quick letters."""


def art_files(
    decks: Mapping[str, bytes], language: str, names: Iterable[str], room: int
) -> dict[str, bytes]:
    """The best art that fits in `room` bytes, or else the smallest. `decks` is Stored.decks.

    A file that is among `decks` too is to take its place, and `room` must allow for it.
    """
    spelled, paths = "".join(sorted({*"".join(names)})), sorted(decks)
    inputs = [json.dumps([language, spelled, room, paths]).encode(), *map(decks.__getitem__, paths)]
    # These stand for the language's letters, which take a second to find.
    messages = [*languages.FOLDER.glob(f"{language}.po"), *languages.FIRMWARE.rglob("*.py")]
    inputs += [path.read_bytes() for path in sorted(messages)]
    return cached(inputs, lambda: _fitted(decks, language, spelled, room))


def _fitted(decks: Mapping[str, bytes], language: str, names: str, room: int) -> dict[str, bytes]:
    """docs/screen.md gives the order in which the room is spent."""
    from host_tools.art import birds, letters  # slow to load, and most installs draw nothing

    found = installed(decks)
    needed = needed_letters(found.values(), language, [names])
    paths = tuple(art_path(deck, decks) for deck in found.values())
    files = {STAND_INS: stand_ins(needed)}
    room -= len(files[STAND_INS])
    least = len(letters.letters_file(needed, paths))
    marks = [decks[deck_path(game)][5:9] for game in found]
    choices, photographed = [], []
    for mark, deck in zip(marks, found.values(), strict=True):
        kept = {at: birds.completed(repacked(it)) for at, it in photos(deck, decks).items()}
        rest = birds.drawn(deck) if len(kept) < len(deck.cards) else []
        records = [kept[at] if at in kept else rest[at] for at in range(len(deck.cards))]
        choices.append(_choices(mark, records, kept))
        photographed += [(mark, records, kept, choices[-1])] if kept else []
    plan = _best(choices, room - least)
    for colors in _FEWER_COLORS:
        if any(it.worth == _SMALL_PHOTOS for it in plan):
            for mark, records, kept, ways in photographed:
                fewer = {at: birds.in_fewer_colors(it, colors) for at, it in kept.items()}
                ways.append(_large_photos(27, mark, records, fewer, _QUICK_BESIDE_THOSE))
            plan = _best(choices, room - least)
    spare = room - least - sum(it.length for it in plan)
    uses = Counter(_texts(found.values(), language) + names)
    art = [(mark, it.records) for mark, it in zip(marks, plan, strict=True)]
    sizes = [it.sizes for it in plan]
    for at, choice in enumerate(plan):
        posters = len(deck_art(*art[at], SIZES)) - choice.length
        if posters <= spare - _QUICK - _COLORED:
            sizes[at], spare = SIZES, spare - posters
    # Beyond these shares, a byte saves more time on a raw picture than on a letter.
    quick = min(spare, max(_QUICK, spare // 5))
    colored = min(spare - quick, max(_COLORED, spare // 2))
    files[start.PATH] = letters.letters_file(needed, paths, uses, quick, colored)
    spare -= len(files[start.PATH]) - least
    looks = [birds.looks(deck, photos(deck, decks)) for deck in found.values()]
    for path, (mark, records), kept_sizes, alike in zip(paths, art, sizes, looks, strict=True):
        files[path] = deck_art(mark, records, kept_sizes, spare // len(paths), alike)
    return files


def _choices(mark: bytes, records: list[Record], photos: Mapping[int, Record]) -> list[_Choice]:
    """Any picture counts for most. Then come the photos, since a drawing can be made again."""
    ways = [(30, SIZES[1:]), (_SMALL_PHOTOS if photos else 20, SIZES[2:]), (0, ())]
    choices = [_Choice(worth, records, it, len(deck_art(mark, records, it))) for worth, it in ways]
    return [*choices, _large_photos(28, mark, records, photos)] if photos else choices


def _large_photos(
    worth: int, mark: bytes, records: list[Record], photos: Mapping[int, Record], leaves: int = 0
) -> _Choice:
    """The deck's drawings have only the small sizes."""
    small = [it._replace(pictures=[b"", b"", *it.pictures[2:]]) for it in records]
    mixed = [photos.get(at, it) for at, it in enumerate(small)]
    return _Choice(worth, mixed, SIZES[1:], len(deck_art(mark, mixed, SIZES[1:])), leaves)


def _best(choices: list[list[_Choice]], room: int) -> tuple[_Choice, ...]:
    """One for each deck: the best that fit together, or else the smallest."""
    for plan in sorted(product(*choices), key=lambda plan: -sum(it.worth for it in plan)):
        if sum(it.length for it in plan) + max((it.leaves for it in plan), default=0) <= room:
            break
    return plan


def without_pictures(decks: Mapping[str, bytes], art: Mapping[str, bytes]) -> list[str]:
    """The games whose birds got no room in `art`."""
    bare = []
    for game, deck in installed(decks).items():
        file, mark = art[art_path(deck, decks)], decks[deck_path(game)][5:9]
        if not any(any(it.pictures[: len(SIZES)]) for it in read_records(file, mark, 1) or ()):
            bare.append(game)
    return bare


def installed(decks: Mapping[str, bytes]) -> dict[str, DeckFile]:
    return {game: found[0] for game in (BIRDS, SHRUBBERY) if (found := current(decks, game))}


def photos(deck: DeckFile, decks: Mapping[str, bytes]) -> dict[int, Record]:
    """By card, the art of those that have a photo, as far as the drive has kept it."""
    file, mark = decks.get(photos_path(deck.game), b""), decks[deck_path(deck.game)][5:9]
    kept = enumerate(read_records(file, mark, len(deck.cards)) or ())
    pictured = {at: each for at, each in kept if any(each.pictures[: len(SIZES)])}
    return {at: each for at, each in pictured.items() if deck.cards[at].get("picture")}


def art_path(deck: DeckFile, decks: Mapping[str, bytes]) -> str:
    path = photos_path(deck.game)
    return path if decks.get(path) else f"art/{deck.game}.art"


def needed_letters(decks: Iterable[DeckFile], language: str, names: Iterable[str]) -> str:
    """Those beyond ASCII. `Art.codes` counts on Latin-1's coming first."""
    used = set("".join([_texts(decks, language), *names])).difference(_LATIN)
    return _LATIN + "".join(sorted(letter for letter in used if letter > "\x7f"))


def stand_ins(letters: str) -> bytes:
    """For the plain renderer."""
    lines = (f"{letter}{' ' if letter.isspace() else in_ascii(letter)}\n" for letter in letters)
    return "".join(lines).encode()


def _texts(decks: Iterable[DeckFile], language: str) -> str:
    words = [device_text(deck, card) for deck in decks for card in range(len(deck.cards))]
    return "".join([languages.letters(language), *words])
