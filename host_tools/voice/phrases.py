"""The phrases that get a clip: the spoken messages, cut at their gaps, and what fills those."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache

from birdtable.rules.cards import BIRDS
from birdtable.shell.app import DEVICE
from birdtable.voice import words
from host_tools.decks.compiled import device_text
from host_tools.decks.model import DeckFile
from host_tools.languages import FIRMWARE, Marked, translations

WHOLLY_SPOKEN = ("voice.py", "tools/menu.py", "tools/child_games.py", "tools/lessons.py")
SPOKEN = {
    "games/birds/kind.py": ("title", "ways", "verdict", "why"),
    "games/birds/seated.py": ("page",),
    "games/shrubbery/kind.py": ("title", "ways", "verdict", "why", "_odd_one", "_LABELS"),
    "games/shrubbery/turn.py": ("_verdict",),
    "rules/wording.py": ("_DETAILS",),
    "text/__init__.py": ("listed",),
}
"""By module, the functions and tables whose messages are spoken."""

_GAP = re.compile(r"\{\w*\}")
_GLUED = re.compile(r"\{\w*\}['\u2019\w-]|['\u2019\w-]\{")  # part of a word, which no clip can be
_LONGEST_GROUP = 12


def own_phrases(language: str, decks: Iterable[DeckFile], names: Iterable[str]) -> list[str]:
    """Those in the device's language: messages, numbers and players' names."""
    numbers = set(range(100))
    for deck in decks:
        numbers.update(card.get("number", 0) for card in deck.cards)
        feathers = sorted(card.get("feathers", 0) for card in deck.cards)
        numbers.update(range(min(200, sum(feathers[-_LONGEST_GROUP:])) + 1))
    return distinct([DEVICE, *_messages(language), *map(str, sorted(numbers)), *names])


def deck_phrases(deck: DeckFile) -> list[str]:
    """Names, categories and details."""
    return distinct(text for card in range(len(deck.cards)) for text in shown(deck, card)[:-1])


def facts(deck: DeckFile) -> list[str]:
    return distinct(shown(deck, card)[-1] for card in range(len(deck.cards)))


def sure_facts(decks: Iterable[DeckFile]) -> list[str]:
    return [fact for deck in decks if deck.game == BIRDS for fact in facts(deck)]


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
    return [" ".join(part.lstrip(".,:;!? ").split()) for part in parts]


@cache
def _spoken() -> list[Marked]:
    found = []
    for path in sorted(FIRMWARE.rglob("*.py")):
        file = path.relative_to(FIRMWARE).as_posix()
        if file in WHOLLY_SPOKEN or file in SPOKEN:
            tree = ast.parse(path.read_bytes())
            for scope in scopes(tree, SPOKEN[file]) if file in SPOKEN else [tree]:
                found += [Marked(file, text, None) for text in _marked(scope)]
    return found


def scopes(tree: ast.Module, names: tuple[str, ...]) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) if name in names:
                yield node


def _marked(scope: ast.AST) -> Iterator[str | tuple[str, str]]:
    for node in ast.walk(scope):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(one))]):
                yield one
            case ast.Call(
                ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
            ):
                yield one, many
