"""Which art goes on a drive, given its decks, its language and its room."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product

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
SPEECH = 800_000  # bytes that a large drive keeps free
_LATIN = "".join(chr(code) for code in range(0xC0, 0x100) if chr(code).isalpha())
# A deck's choices of picture sizes, and what each is worth: any picture counts for most.
_WORTH = {SIZES[first:]: len(SIZES) + 1 - first for first in range(len(SIZES))} | {(): 0}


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
    """The room goes to letters, pictures, uncompressed letters, speech, and then colored letters
    and raw pictures.
    """
    from host_tools.art import birds, letters  # slow to load, and most installs draw nothing

    found = installed(decks)
    needed = needed_letters(found.values(), language, [names])
    paths = tuple(art_path(deck, decks) for deck in found.values())
    files = {STAND_INS: stand_ins(needed)}
    room -= len(files[STAND_INS])
    least = len(letters.letters_file(needed, paths))
    art, choices = [], []
    for game, deck in found.items():
        kept = photos(deck, decks)
        rest = birds.drawn(deck) if len(kept) < len(deck.cards) else []
        records = [repacked(kept[at]) if at in kept else rest[at] for at in range(len(deck.cards))]
        art.append((decks[deck_path(game)][5:9], records))
        choices.append([(sizes, len(deck_art(*art[-1], sizes))) for sizes in _WORTH])
    for plan in sorted(product(*choices), key=lambda plan: -sum(_WORTH[it] for it, _ in plan)):
        spare = room - least - sum(length for _, length in plan)
        if spare >= 0:
            break
    uses = Counter(_texts(found.values(), language) + names)
    quicker = len(letters.letters_file(needed, paths, uses, spare, colored=False)) - least
    spare = max(quicker, spare - SPEECH)
    # Beyond this share, a byte saves more time on a raw thumbnail than on a colored letter.
    share = quicker + (spare - quicker) * 3 // 5
    files[start.PATH] = letters.letters_file(needed, paths, uses, share)
    spare -= len(files[start.PATH]) - least
    looks = [birds.looks(deck, photos(deck, decks)) for deck in found.values()]
    for path, (mark, records), (sizes, _), alike in zip(paths, art, plan, looks, strict=True):
        files[path] = deck_art(mark, records, sizes, spare // len(paths), alike)
    return files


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
    """Those beyond ASCII."""
    used = set("".join([_LATIN, _texts(decks, language), *names]))
    return "".join(sorted(letter for letter in used if letter > "\x7f"))


def stand_ins(letters: str) -> bytes:
    """For the plain renderer."""
    lines = (f"{letter}{' ' if letter.isspace() else in_ascii(letter)}\n" for letter in letters)
    return "".join(lines).encode()


def _texts(decks: Iterable[DeckFile], language: str) -> str:
    words = [device_text(deck, card) for deck in decks for card in range(len(deck.cards))]
    return "".join([languages.letters(language), *words])
