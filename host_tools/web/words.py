"""The page's longer texts, and its scripts' words in the table's language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from birdtable import text
from birdtable.rules.cards import BIRDS, counted_details, house_rule
from birdtable.rules.shrubbery import Shrubbery
from birdtable.rules.wording import detail_names, house_rules
from birdtable.text import _
from host_tools.languages import catalogue, marked
from host_tools.web.card_positions import BirdsCards, Heard

STATIC = Path(__file__).with_name("static")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = text.use(catalogue(language))
    try:
        yield
    finally:
        text.use(before)


def script_words(language: str) -> dict[str, Any]:
    messages = [message.text for message in marked(STATIC) if isinstance(message.text, str)]
    words = {message: catalogue(language).gettext(message) for message in messages}
    return {"language": language, "words": words}


def button_name(button: str) -> str:
    names = {"left": _("Left"), "right": _("Right"), "ok": _("OK"), "undo": _("Undo")}
    return names.get(button) or _("Menu")


def ask_told(cards: BirdsCards, names: list[str], heard: Heard) -> str:
    told = _("{asker} asked {asked} for {category} in vain.")
    if heard.met:
        told = _("{asker} asked {asked} for {category}, and got one.")
    elif heard.pile:
        told = _("{asker} asked {asked} for {category} in vain, and drew a card.")
    category = cards.category_name(heard.category)
    return told.format(asker=names[heard.asker], asked=names[heard.asked], category=category)


def _detail_names(details: Sequence[int]) -> str:
    """Names differ in almost every group, so they are left unsaid unless nothing else counts."""
    return detail_names([at for at in details if at] or details)


def group_told(game: Shrubbery, line: list[int]) -> str:
    columns = game.deck.columns
    counted = [at for at in game.layout.details if at]
    same = [at for at in counted if columns[at][line[0]] == columns[at][line[1]]]
    different = [at for at in counted if at not in same]
    told = [(_("All the same: {details}."), same), (_("All different: {details}."), different)]
    return " ".join(it.format(details=_detail_names(details)) for it, details in told if details)


def summary(game: str) -> str:
    """What holds under any house rules."""
    if game == BIRDS:
        return _(
            "Ask another player for a category. Get a card and ask again, or draw one and end "
            "your turn. Three of a category are a book, and the most books win."
        )
    return _(
        "Lay lines of three or more birds in which each detail is all the same or all different. "
        "The line turns to face you. You score the feathers that face you, less those in your hand."
    )


def rules_in_force(game: str, rules: dict[str, Any]) -> str:
    """`rules` are those of a game's header."""
    sentences = [summary(game)]
    if game != BIRDS:
        details = _detail_names(counted_details(rules))
        sentences.append(_("The details that count: {details}.").format(details=details))
        if not rules.get("one_round"):
            sentences.append(_("Play to {choice}.").format(choice=house_rule(rules, "target")))
    told = ("details", "feathers_count", "target")
    return " ".join(sentences + house_rules({it: rules[it] for it in rules if it not in told}))
