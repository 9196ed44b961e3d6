"""The page's longer texts, and its scripts' words in the table's language."""

from pathlib import Path
from typing import Any

from birdtable.rules.cards import BIRDS, DETAILS
from birdtable.text import _
from host_tools.languages import catalogue, marked

STATIC = Path(__file__).with_name("static")


def script_words(language: str) -> dict[str, Any]:
    messages = [message.text for message in marked(STATIC) if isinstance(message.text, str)]
    words = {message: catalogue(language).gettext(message) for message in messages}
    return {"language": language, "words": words}


def title(game: str) -> str:
    return _("Game of Birds") if game == BIRDS else _("Shrubbery")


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
    if game == BIRDS:
        if rules.get("counts_as"):
            sentences.append(_("One misprinted card counts as another category."))
        return " ".join(sentences)
    names = (_("name"), _("color"), _("family"), _("range"), _("feathers"))
    counted = rules.get("details") or DETAILS[1 : 5 if rules.get("feathers_count", True) else 4]
    details = ", ".join(names[DETAILS.index(detail)] for detail in counted)
    sentences.append(_("The details that count: {details}.").format(details=details))
    if rules.get("strict_touch"):
        sentences.append(_("Every line of three that a new card joins must be a group."))
    if rules.get("one_round"):
        sentences.append(_("One round is played."))
    else:
        sentences.append(_("Play to {points}.").format(points=rules.get("target", 200)))
    return " ".join(sentences)
