"""Every message is translated, keeps its placeholders and fits where it is shown."""

import re
from collections import defaultdict
from functools import cache

import pypdfium2
import pytest
from babel.messages import pofile

from birdtable import pages
from host_tools import languages
from host_tools.decks.reading import read_deck
from host_tools.errors import BadInput
from host_tools.languages import FIRMWARE, FOLDER, LANGUAGES, catalogue, marked, translations
from host_tools.locale.__main__ import refresh, template
from host_tools.printing import rules_card
from host_tools.printing.drawing import MM, bounds
from host_tools.printing.pdf import Job, deck_pdf
from host_tools.sim.panel import Glass
from host_tools.typeface import REGULAR, glyphs
from tests.support.scenes import SCENES

each_language = pytest.mark.parametrize("code", LANGUAGES[1:])
source = cache(template)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))


@cache
def written(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return {message.id: message for message in pofile.read_po(file) if message.id}


def test_the_languages():
    assert {"en", "de", "es", "fr"} <= set(LANGUAGES)
    assert languages.check_language(" DE") == "de"
    with pytest.raises(BadInput, match="choose one of en, de, es, fr"):
        languages.check_language("german")
    assert {*"äöüß"} <= {*languages.letters("de")} and "ß" not in languages.letters("en")


@each_language
def test_every_message_is_translated(code):
    """If not: python -m host_tools.locale, then fill in what it adds."""
    done = {
        text
        for text, message in written(code).items()
        if all(forms(message.string)) and not message.fuzzy
    }
    assert done == {message.id for message in source() if message.id}


@each_language
def test_placeholders_and_letters(code):
    for text, message in written(code).items():
        english = forms(text)[-1]
        for form in filter(None, forms(message.string)):
            assert placeholders(form) == placeholders(english), form
            assert form.count("*") == english.count("*"), form
            assert set(form) - {"\n"} <= glyphs(REGULAR).keys(), form
            assert form != english or len(re.findall(r"(?<!\{)\b[a-z]+", form)) < 3, form


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["0 feathers", "1 feather", "2 feathers"]),
        ("de", ["0 Federn", "1 Feder", "2 Federn"]),
        ("fr", ["0 plume", "1 plume", "2 plumes"]),
        ("es", ["0 plumas", "1 pluma", "2 plumas"]),
    ],
)
def test_plurals(code, said):
    words = catalogue(code)
    assert said == [
        words.ngettext("{count} feather", "{count} feathers", n).format(count=n) for n in range(3)
    ]


@each_language
def test_every_page_of_the_tour_fits(code):
    """The simulator refuses a page whose words overlap or leave their box."""
    for scene in SCENES:
        for name, table in scene(True, language=code):
            if table.kind in ("Turn", "Place"):  # a player would not think to turn these pages
                assert table.sim.screen.canvas.parts == 1, name


@each_language
def test_every_message_fits_whether_or_not_the_tour_shows_it(code):
    glass, filling = Glass({}, code), defaultdict(lambda: "Maximilian")
    for message in marked(FIRMWARE):
        english = forms(message.text)[0]
        for form in translations(code, message):
            text = form.format_map(filling)
            page, actions = pages.Note("", text, ""), pages.Actions("", "", "", "", "", None, "")
            if not re.search(r"[.:]$|\. ", english):  # a title, a choice, a next step or a label
                page = pages.Choice(text, [pages.Option(text, "", None, "")], 0, "")
                actions = actions._replace(say=text, ok=text)
            assert glass.show(pages.View(page, actions, (), False, 0)) == 1, text
            assert set(text.splitlines()) <= set(glass.words())


@each_language
@pytest.mark.parametrize("game", ["birds", "shrubbery"])
def test_the_printed_words(code, game):
    deck, _ = read_deck(game), catalogue(code).gettext
    *_words, example = rules_card.rules_card(deck, code, False, False).items
    assert bounds(example)[3] > 25 * MM  # the rules leave room for three cards that can be read
    del deck.cards[1:]
    pdf = pypdfium2.PdfDocument(deck_pdf(deck, "a4", Job(code)))
    front, behind, rules = (page.get_textpage().get_text_bounded() for page in pdf)
    assert _("sticker here") in behind
    assert not re.search(r"\b(sheet|the|and|cards?)\b", front.splitlines()[-1] + behind + rules)


def test_a_new_language_is_one_file(tmp_path, monkeypatch):
    path = tmp_path / "pl.po"
    assert refresh(path, source()) == len(source())
    empty = 'msgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""'
    done = 'msgstr[0] "pióro"\nmsgstr[1] "pióra"\nmsgstr[2] "piór"'
    plural = 'msgid_plural "{count} feathers"\n'
    path.write_text(path.read_text("utf-8").replace(plural + empty, plural + done), "utf-8")
    assert refresh(path, source()) == len(source()) - 1
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "LANGUAGES", ("en", "pl"))
    words = catalogue.__wrapped__("pl")
    said = [words.ngettext("{count} feather", "{count} feathers", n) for n in (1, 3, 5, 22)]
    assert said == ["pióro", "pióra", "piór", "pióra"]
    assert words.gettext("Pass") == "Pass"
    assert words.ngettext("{count} card", "{count} cards", 5) == "{count} cards"
