"""What the commands that take a deck share."""

import sys
from typing import Annotated

import typer

from birdtable.rules.cards import DETAILS
from host_tools.cli.output import complain, plain
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput

EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of a CSV deck that is not UTF-8, such as windows-1250."),
]
DetailsOption = Annotated[
    str | None,
    typer.Option(metavar="color,family", help="For young players: only these details count."),
]


def open_deck(spec: str, encoding: str | None, with_photos: bool = True) -> DeckFile:
    """For a command that lists no warnings: a guess or a lost photo must still be told."""
    deck = read_deck(spec, encoding, with_photos)
    for doubt in deck.doubts:
        complain(f"{deck.source}: {doubt}")
    return deck


def confirmed_deck(spec: str, encoding: str | None) -> DeckFile:
    """For a command that prints or installs: on a terminal, a guess is put to the user first."""
    deck = read_deck(spec, encoding)
    if deck.guess and sys.stdin and sys.stdin.isatty():
        question = plain(f"{deck.source}: {deck.guess}.\nAre these words spelled rightly?")
        if not typer.confirm(question, err=True):
            raise BadInput(f"{deck.source}: its encoding is not settled, so nothing was written")
        deck.warnings.remove(deck.guess)
        deck.doubts.remove(deck.guess)
    return deck


def detail_names(given: str | None) -> list[str]:
    if given is None:
        return []
    names = given.lower().replace("colour", "color").replace(",", " ").split()
    if not names or not set(names) <= set(DETAILS):
        raise BadInput(f"--details: {given!r} is not a list of {', '.join(DETAILS)}")
    return names
