"""Which art goes on a drive, given its decks, its language and its room."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from birdtable.rules.cards import BIRDS, SHRUBBERY
from birdtable.screen import opening, theme
from birdtable.storage.decks import path as deck_path
from host_tools import printing
from host_tools.art import birds
from host_tools.art.letters import letters_file
from host_tools.decks.compiled import current
from host_tools.decks.model import DeckFile
from host_tools.decks.standin import in_ascii
from host_tools.errors import BadInput
from host_tools.files import write_whole
from host_tools.languages import letters as language_letters

STAND_INS = "art/ascii.txt"
_LATIN = "".join(chr(code) for code in range(0xC0, 0x100) if chr(code).isalpha())
_ASCII = "".join(map(chr, range(128)))
# From best to smallest: the birds' sizes, and how many of the four sizes of text are quick.
_PLANS = (
    *((birds.SIZES, fonts) for fonts in (4, 3, 2, 1)),
    *(((theme.THUMB,), fonts) for fonts in (4, 3, 2, 1, 0)),
    *(((), fonts) for fonts in (2, 1, 0)),
)


def art_files(
    decks: Mapping[str, bytes], language: str, names: Iterable[str], room: int
) -> dict[str, bytes]:
    """The best art that fits in `room` bytes, or else the smallest. `decks` is Stored.decks.

    A file that is among `decks` too is to take its place, and `room` must allow for it.
    """
    found = installed(decks)
    letters = needed_letters(found.values(), language, names)
    records = {game: _records(deck, decks) for game, deck in found.items()}
    paths = tuple(art_path(deck) for deck in found.values())
    texts = _texts(found.values(), language)
    for sizes, fonts in _PLANS:
        files = {
            art_path(deck): birds.deck_art(fingerprint(decks, game), records[game], sizes)
            for game, deck in found.items()
        }
        files[STAND_INS] = stand_ins(letters)
        files[opening.PATH] = letters_file(letters, paths, _quick(texts, fonts))
        if sum(map(len, files.values())) <= room:
            break
    return files


def installed(decks: Mapping[str, bytes]) -> dict[str, DeckFile]:
    return {game: found[0] for game in (BIRDS, SHRUBBERY) if (found := current(decks, game))}


def fingerprint(decks: Mapping[str, bytes], game: str) -> bytes:
    return decks[deck_path(game)][5:9]


def art_path(deck: DeckFile) -> str:
    """Photos cannot be drawn again, so their art lies with the decks, which are backed up."""
    return f"{'decks' if deck.photos else 'art'}/{deck.game}.art"


def needed_letters(decks: Iterable[DeckFile], language: str, names: Iterable[str]) -> str:
    """Those beyond ASCII."""
    used = set("".join([_LATIN, _texts(decks, language), *names]))
    return "".join(sorted(letter for letter in used if letter > "\x7f"))


def _texts(decks: Iterable[DeckFile], language: str) -> str:
    words = [word for deck in decks for card in range(len(deck.cards)) for word in deck.text(card)]
    return "".join([language_letters(language), *words])


def _quick(texts: str, fonts: int) -> tuple[str, ...]:
    """By font, the letters that are drawn most often."""
    common = "".join(letter for letter, _ in Counter(texts).most_common(64))
    lower = "".join(filter(str.islower, common)) + " ,."
    quick = dict.fromkeys(range(len(theme.LINES)), "")
    if fonts:
        quick[theme.SMALL] = common + _ASCII[:32] + "+0123456789"
    if fonts > 1:
        quick |= {theme.MEDIUM: common, theme.FIGURES: _ASCII, theme.POINT: _ASCII}
    if fonts > 2:
        quick |= {theme.LARGE: lower[:18] + _ASCII[:32], theme.HUGE: "+", theme.TILE: _ASCII}
    if fonts > 3:
        quick |= {theme.TITLE: lower, theme.LARGE: lower + _ASCII[:32], theme.HUGE: _ASCII}
    quick[theme.CORNER] = _ASCII
    return tuple(quick.values())


def stand_ins(letters: str) -> bytes:
    return "".join(
        f"{letter}{' ' if letter.isspace() else in_ascii(letter)}\n" for letter in letters
    ).encode()


def _records(deck: DeckFile, decks: Mapping[str, bytes]) -> list[birds.Record]:
    print_, count = fingerprint(decks, deck.game), len(deck.cards)
    kept = birds.read_records(decks.get(art_path(deck), b""), print_, count)
    return kept if kept and all(all(each[0][:2]) for each in kept) else drawn(deck)


def drawn(deck: DeckFile) -> list[birds.Record]:
    """Drawing a deck takes seconds, so the result is kept in the user's cache folder."""
    digest = hashlib.sha256(_recipe() + json.dumps([deck.game, deck.cards]).encode())
    for name in sorted(deck.photos):
        digest.update(deck.photos[name])
    path = user_cache_path("birdtable") / "art" / f"{digest.hexdigest()[:32]}.art"
    if path not in _drawn:
        count, records = len(deck.cards), None
        with suppress(OSError):
            records = birds.read_records(path.read_bytes(), bytes(4), count)
        if records is None:
            records = [birds.record(deck, index, birds.card_pictures) for index in range(count)]
            with suppress(OSError, BadInput):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, birds.deck_art(bytes(4), records))
        _drawn[path] = records
    return _drawn[path]


_drawn: dict[Path, list[birds.Record]] = {}


@cache
def _recipe() -> bytes:
    """Changes whenever the code that draws does."""
    sources = [Path(theme.__file__), Path(birds.__file__), Path(__file__).with_name("files.py")]
    sources += sorted(path for path in Path(printing.__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
