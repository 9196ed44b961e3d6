"""The owner's recordings of bird song: which file is whose, and its clip."""

from collections.abc import Iterable
from pathlib import Path

from anyascii import anyascii

from host_tools.decks.model import DeckFile
from host_tools.decks.photos import SOUND_SUFFIXES
from host_tools.errors import BadInput
from host_tools.voice.phrases import shown
from host_tools.voice.synthesis import need


def find_recordings(folder: Path, decks: Iterable[DeckFile]) -> tuple[dict[str, Path], list[str]]:
    """By a bird's name on the device, its file in `folder`; and warnings about the other files."""
    birds: dict[str, set[str]] = {}
    for deck in decks:
        for at, card in enumerate(deck.cards):
            for label in (card["name"], card["id"]):
                birds.setdefault(_loosely(label), set()).add(shown(deck, at)[0])
    try:
        paths = sorted(it for it in folder.iterdir() if it.is_file() and it.name[0] != ".")
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read as a folder: {error.strerror}") from error
    found: dict[str, Path] = {}
    warnings = []
    for path in paths:
        names = sorted(birds.get(_loosely(path.stem), ()))
        if path.suffix.lower() not in SOUND_SUFFIXES:
            warnings += [f"{path}: this is no kind of sound that is read."] if names else []
        elif not names:
            warnings.append(f"{path}: no card has this name or id, so it is not used.")
        elif len(names) > 1:
            raise BadInput(f"{path}: this could be {' or '.join(names)}. Name it by its bird")
        elif found.setdefault(names[0], path) != path:
            raise BadInput(f"{found[names[0]]} and {path} are both for {names[0]}. Keep one")
    if not found:
        raise BadInput(
            f"{folder}: no sound here is named by a bird or a card's id, as Blue Jay.mp3 would be"
        )
    return found, warnings


def named_recordings(deck: DeckFile) -> dict[str, Path]:
    """Those of a deck's sound column."""
    cards = enumerate(deck.cards)
    named = {shown(deck, at)[0]: card["sound"] for at, card in cards if card.get("sound")}
    return {bird: deck.sounds[name] for bird, name in named.items() if name in deck.sounds}


def song_clip(path: Path) -> bytes:
    need("av")
    from host_tools.voice import audio

    try:
        clip = audio.song(audio.read_sound(path))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    if not clip:
        raise BadInput(f"{path}: holds only silence")
    return clip


def _loosely(label: str) -> str:
    return "".join(letter for letter in anyascii(label).casefold() if letter.isalnum())
