"""What the commands share: their common options, and printing users' text as text."""

import sys
from typing import Annotated

import typer

DeckOption = Annotated[
    str, typer.Option("--deck", help="A deck file, or birds, birds-misprint or shrubbery.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def plain(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def say(text: str) -> None:
    print(plain(text), flush=True)


def complain(text: str) -> None:
    print(plain(f"birdtable: {text}"), file=sys.stderr)
