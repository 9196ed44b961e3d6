"""Which art goes on a drive, given its decks, its language and its room."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.screen import start, theme
from birdtable.storage.decks import path as deck_path
from host_tools.art import birds
from host_tools.art.cache import drawn
from host_tools.art.letters import letters_file
from host_tools.decks.compiled import current, device_text, photos_path
from host_tools.decks.model import DeckFile
from host_tools.decks.standin import in_ascii
from host_tools.languages import letters as language_letters

STAND_INS = "art/ascii.txt"
_LATIN = "".join(chr(code) for code in range(0xC0, 0x100) if chr(code).isalpha())
# A deck's choices of picture sizes, and what each is worth: any picture counts for most.
_SIZES = {birds.SIZES: 3, (theme.THUMB,): 2, (): 0}


def art_files(
    decks: Mapping[str, bytes], language: str, names: Iterable[str], room: int
) -> dict[str, bytes]:
    """The best art that fits in `room` bytes, or else the smallest. `decks` is Stored.decks.

    A file that is among `decks` too is to take its place, and `room` must allow for it.
    """
    found = installed(decks)
    letters = needed_letters(found.values(), language, names)
    paths = tuple(art_path(deck, decks) for deck in found.values())
    files = {STAND_INS: stand_ins(letters)}
    room -= len(files[STAND_INS]) + len(letters_file(letters, paths))
    choices = []
    for game, deck in found.items():
        records = _records(deck, decks)
        mark = decks[deck_path(game)][5:9]
        choices.append([(_SIZES[sizes], birds.deck_art(mark, records, sizes)) for sizes in _SIZES])
    for plan in sorted(product(*choices), key=lambda plan: -sum(worth for worth, _ in plan)):
        spare = room - sum(len(file) for _, file in plan)
        if spare >= 0:
            break
    files |= {path: file for path, (_, file) in zip(paths, plan, strict=True)}
    uses = Counter(_texts(found.values(), language))
    return files | {start.PATH: letters_file(letters, paths, uses, spare)}


def without_pictures(decks: Mapping[str, bytes], art: Mapping[str, bytes]) -> list[str]:
    """The games whose birds got no room in `art`."""
    bare = []
    for game, deck in installed(decks).items():
        file, mark = art[art_path(deck, decks)], decks[deck_path(game)][5:9]
        if not any(any(each[0][:2]) for each in birds.read_records(file, mark, 1) or ()):
            bare.append(game)
    return bare


def installed(decks: Mapping[str, bytes]) -> dict[str, DeckFile]:
    return {game: found[0] for game in (BIRDS, SHRUBBERY) if (found := current(decks, game))}


def photos(deck: DeckFile, decks: Mapping[str, bytes]) -> dict[int, birds.Record]:
    """By card, the art of those that have a photo, as far as the drive has kept it."""
    file, mark = decks.get(photos_path(deck.game), b""), decks[deck_path(deck.game)][5:9]
    kept = enumerate(birds.read_records(file, mark, len(deck.cards)) or ())
    return {at: each for at, each in kept if deck.cards[at].get("picture") and each[0][1]}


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
    return "".join([language_letters(language), *words])


def _records(deck: DeckFile, decks: Mapping[str, bytes]) -> list[birds.Record]:
    kept = photos(deck, decks)
    if len(kept) == len(deck.cards):
        return list(kept.values())
    return [kept.get(at, each) for at, each in enumerate(drawn(deck))]
