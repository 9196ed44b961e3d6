"""What the simulated device says."""

import ast
import json

import pytest

from birdtable import pages
from host_tools.languages import FIRMWARE, LANGUAGES
from host_tools.records.reading import Record
from host_tools.selfplay import played
from host_tools.sim.headless import with_game
from host_tools.voice import phrases
from tests.support.table import ROBIN, Table, both_decks, deck


def speaking(game="shrubbery", players=2, **rules):
    return Table.playing(game, players, device={"speaker": True}, **rules)


def said(table):
    texts = list(table.sim.said)
    table.sim.said.clear()
    return texts


def test_a_script_has_said_only_with_a_speaker(birdtable, tmp_path):
    (script := tmp_path / "script.txt").write_text("press left\ntap B01\ntap B02\ntap B72\n")
    run = ("sim", "--headless", "--script", script)
    assert "said" not in json.loads(birdtable(*run).out.splitlines()[0])
    _, first, _, last = map(json.loads, birdtable(*run, "--speaker").out.splitlines())
    assert first["said"] == ["Wood Thrush", "Number 1", "SONG BIRDS"]
    assert last["said"][:2] == [deck("birds").cards[71]["name"], "No book"]
    assert last["said"][-1] == "The numbers must be all the same"


def test_the_choice_under_the_cursor_is_said():
    table = Table(speaker=True)
    for _ in table.page.options:
        table.press("right")
        option = table.page.options[table.page.chosen]
        assert not isinstance(option.picture, str) or said(table)[-1] == option.label


def test_a_card_is_said_at_each_tap_with_its_recording():
    table = Table(speaker=True, recorded=[ROBIN])
    said(table)
    table.touch(ROBIN, ROBIN, game="shrubbery")
    assert said(table) == [ROBIN, f"♪ {ROBIN}"] * 2
    sings = table.sim.app.voice.sings
    assert sings(table.page.bird) and not sings(pages.Bird("shrubbery", 1, "Wood Thrush"))


def test_a_player_is_called_by_a_given_name_or_else_by_their_bird():
    record = Record(deck("shrubbery"), ["Ann", "Anna Lee"], 0, {}, [])
    table = Table(with_game(both_decks().with_players(["Ann"]), record), speaker=True)
    table.resume()
    table.touch(ROBIN)
    assert said(table).count("Your turn, Ann.") == 1
    table.press("right")
    assert said(table) == []
    table.press("ok")
    assert said(table) == [f"Your turn, {table.page.player.bird.name}."]


def test_set_up_and_cards_that_count_at_once_are_spoken_too():
    table = Table(speaker=True)
    table.pick("new", "shrubbery")
    said(table)
    table.touch("Eastern Towhee", "Painted Bunting", game="shrubbery")
    table.press("ok", "right")
    birds = ["Eastern Towhee", "Painted Bunting"]
    assert said(table) == [*birds, "Who is youngest?", *birds]
    table.start()
    assert said(table)[-1] == "Turn up the top card of the tree."
    table.touch(ROBIN)
    assert said(table) == [ROBIN, "Your turn, Painted Bunting."]


def test_the_menu_button_and_a_refusal_are_spoken():
    table = speaking()
    table.touch(ROBIN, 9)
    table.press("ok")
    assert said(table)[-2:] == ["That can't count", "A group needs three birds or more in a line."]
    table.press("ok", "undo", "menu", "right", "right")
    assert said(table)[-3:] == [table.sim.app.table.players[1].bird.name, "Referee", "Put it right"]


def test_the_device_says_what_follows_from_its_answer():
    table = speaking("birds", seat=1, first=1, piles=True)
    table.touch(0, 19, 32, 33, 49, 60)
    child = table.sim.app.table.players[0].bird.name
    assert said(table)[-1] == f"{child}: tap a book, or ask me"
    table.touch(43)
    table.press("left")
    assert said(table)[-2:] == ["No", f"{child} draws one card."]


def test_a_books_third_card_is_read_like_the_others():
    table = speaking("birds")
    table.touch(15, 16)
    said(table)
    table.touch(17)
    assert said(table) == ["Eurasian Skylark", "Number 3", "MEADOW BIRDS", "A book", "Whose book?"]


def test_the_volume_is_set_by_ear_and_only_with_a_speaker():
    table = Table(speaker=True)
    table.pick("settings", "volume")
    assert said(table)[-2:] == ["Volume 4", "Volume 5"]
    table.pick("sound")
    said(table)
    table.touch(ROBIN, game="shrubbery")
    assert said(table) == []
    table = Table()
    table.pick("settings")
    assert "volume" not in [option.key for option in table.page.options]


def test_a_hints_hand_is_never_named():
    table = speaking()
    table.sim.app.store.set("hints", True)
    table.touch(ROBIN)
    table.menu("hint")
    said(table)
    table.touch(*range(20, 20 + table.game.hands[0]))
    table.confirm()
    table.confirm()
    assert not set(said(table)) & set(phrases.bird_names(deck("shrubbery")))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shrubbery", "birds"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_whole_game_has_every_clip_and_names_no_card_of_the_devices(game, language):
    rules = {"seat": 1} | ({"target": 30} if game == "shrubbery" else {})
    record = played(deck(game), 3, 1, **rules)
    table = Table.playing(
        game, 3, first=record.first, device={"speaker": True, "language": language}, **rules
    )
    texts = []
    for event in record.events:
        held = set(table.game.row)
        table.enter(event)
        hidden = held & set(table.game.row) | set(table.game.row) - held
        names = {table.game.deck.name(card) for card in hidden if 0 <= card < 72}
        shown = {table.game.deck.name(card) for card in range(72) if card not in hidden}
        shown |= {player.bird.name for player in table.sim.app.table.players}
        texts += (new := said(table))
        assert not set(new) & (names - shown)
    assert table.sim.unsaid <= set(phrases.facts(deck(game)))
    assert table.page.winners[0].name == "Birdtable" or table.page.winners[0].bird.name in texts[-1]
    if (game, language) == ("shrubbery", "en"):
        assert any(text.startswith("Plus ") for text in texts) and "My turn." in texts


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_a_verdict_and_its_reason_have_clips(language, game):
    table = Table(speaker=True, language=language)
    for cards in ((0, 1, 2), (3, 20, 50), (0, 25, 49), (6, 7, 8)):
        table.touch(*cards, game=game)
        assert said(table)[-1] == table.page.summary
        table.press("ok")
        assert said(table)[-1] == table.page.summary
        table.until(lambda: not table.sim.depth, "no way back", "undo")


@pytest.mark.parametrize("places", [phrases.SPOKEN, phrases.MENUS])
def test_each_place_that_is_spoken_is_in_the_firmware(places):
    for file, names in places.items():
        tree = ast.parse((FIRMWARE / file).read_bytes())
        assert [name for name in names if not list(phrases.scopes(tree, (name,)))] == [], file
