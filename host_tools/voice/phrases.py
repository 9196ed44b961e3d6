"""The phrases that get a clip: the spoken messages, cut at their gaps, and what fills those."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from birdtable.shell.app import DEVICE
from birdtable.voice import NUMBERS, words
from host_tools.decks.compiled import device_text
from host_tools.decks.model import DeckFile
from host_tools.languages import FIRMWARE, Marked, translations

SPOKEN = {
    "voice.py": (),
    "tools/settings.py": ("Volume",),
    "tools/child_games.py": (),
    "tools/lessons.py": (),
    "games/birds/kind.py": ("verdict", "why"),
    "tools/referee.py": ("refused",),
    "tools/setup.py": ("Who is youngest?",),
    "tools/stickers.py": ("Unknown sticker",),
    "shell/__init__.py": ("No peeking",),
    "games/__init__.py": ("Which deck?",),
    "games/playing.py": (
        "Deal me a card", "Draw a card for me", "turn_over",
    ),
    "shell/table.py": ("just_held",),
    "games/birds/seated.py": (
        "{name}, have you any?", "Yes", "No", "{name} draws one card.", "I have a book!",
        "{name} takes the top card of place {places}, and asks again.", "Not what I asked for",
        "{name}: tap a book, or ask me", "Tap any book. Then it is my turn",
        "Tap a book, or ask me", "Who asks?", "Thank you", "Is the pile empty?",
        "If it is not done yet:", "The pile is empty, so {name} draws nothing.",
    ),
    "games/birds/books.py": ("A book? Choose whose it is", "Tap a book's cards"),
    "games/shrubbery/own_turn.py": ("My play",),
    "games/shrubbery/scoring.py": (
        "Turn up the top card of the tree.", "Deal again. {name} starts.", "Tap {count} card",
    ),
    "games/shrubbery/kind.py": ("verdict", "why", "_odd_one", "_LABELS"),
    "games/shrubbery/turn.py": ("_verdict",),
    "rules/wording.py": ("_DETAILS", "A group needs three birds or more in a line."),
    "text/__init__.py": ("listed",),
}  # fmt: skip
"""By module, the spoken messages, or the functions and tables that hold them. With none, all."""
MENUS = {
    "tools/menu.py": (),
    "games/birds/kind.py": ("title", "ways", "menu"),
    "games/shrubbery/menu.py": ("additions",),
    "games/shrubbery/kind.py": ("title", "ways"),
}
"""Of these, only the labels are: the messages that are no sentence."""

_GAP = re.compile(r"\{\w*\}")
_GLUED = re.compile(r"\{\w*\}['\u2019\w-]|['\u2019\w-]\{")  # part of a word, which no clip can be


def own_phrases(language: str, decks: Iterable[DeckFile], names: Iterable[str]) -> list[str]:
    """Those in the device's language: messages, numbers and players' names."""
    numbers = {*range(NUMBERS), *(card.get("number", 0) for deck in decks for card in deck.cards)}
    return distinct([DEVICE, *_messages(language), *map(str, sorted(numbers)), *names])


def deck_phrases(deck: DeckFile) -> list[str]:
    """Names, categories and details."""
    return distinct(text for card in range(len(deck.cards)) for text in shown(deck, card)[:-1])


def facts(deck: DeckFile) -> list[str]:
    return distinct(shown(deck, card)[-1] for card in range(len(deck.cards)))


def bird_names(deck: DeckFile) -> list[str]:
    return [shown(deck, card)[0] for card in range(len(deck.cards))]


def shown(deck: DeckFile, card: int) -> list[str]:
    """A card's texts as the device has them."""
    return device_text(deck, card).split("\t")


def distinct(texts: Iterable[str]) -> list[str]:
    """Texts that differ only in capitals or stops share a clip."""
    found: dict[bytes, str] = {}
    for text in texts:
        if any(letter.isalnum() for letter in text):
            found.setdefault(b"".join(words(text)), text)
    return list(found.values())


@cache
def _messages(language: str) -> list[str]:
    texts = [text for message in _spoken() for text in translations(language, message)]
    parts = [part for text in texts if not _GLUED.search(text) for part in _GAP.split(text)]
    return [" ".join(part.lstrip(".,:;!?) ").rstrip("( ").split()) for part in parts]


@cache
def _spoken() -> list[Marked]:
    labels = [it for it in _within(MENUS) if not str(it.text).endswith((".", "?"))]
    return [*_within(SPOKEN), *labels]


def _within(places: Mapping[str, tuple[str, ...]]) -> Iterator[Marked]:
    for file, names in places.items():
        for scope in scopes(ast.parse((FIRMWARE / file).read_bytes()), names):
            yield from (Marked(file, text, None) for text in _marked(scope))


def scopes(tree: ast.Module, names: tuple[str, ...]) -> Iterator[ast.AST]:
    if not names:
        yield tree
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.Call(ast.Name("_" | "N_" | "ngettext"), [ast.Constant(str(name)), *_])
            ) if name in names:
                yield node


def _marked(scope: ast.AST) -> Iterator[str | tuple[str, str]]:
    match scope:
        case ast.FunctionDef("actions"):
            pass  # The buttons' labels are never spoken.
        case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(one))]):
            yield one
        case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
            yield one, many
        case _:
            for node in ast.iter_child_nodes(scope):
                yield from _marked(node)
