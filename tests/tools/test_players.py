"""Seating, names, tokens, joining and leaving, and two open games."""

import pytest

from birdtable.rules import events as ev
from host_tools.selfplay import played
from host_tools.sim.simulator import spare_sticker, stickered
from tests.support.table import ROBIN, TOWHEE, Table, alike, begun, both_decks, deck, state


def seated(table):
    return [(player.name, player.bird and player.bird.card) for player in table.page.players]


def test_a_favorite_bird_seats_a_player_and_brings_back_their_name():
    table = Table()
    table.pick("new", "shrubbery")
    table.touch(ROBIN, TOWHEE, game="shrubbery")
    table.press("right")
    table.spell("Mia")
    table.touch(ROBIN, game="shrubbery")
    assert "That is Robin's" in table.says
    table.sim.power_on()
    table.pick("new", "birds")
    table.touch(TOWHEE, ROBIN, game="shrubbery")
    assert seated(table) == [("Mia", 9), ("Robin", 0)]


def test_a_spelled_name_takes_accents_and_is_in_the_list_after_undo():
    table = Table()
    table.pick("new", "shrubbery")
    table.press("ok")
    table.pick("spell")
    for key in "ZOEë":
        table.move_to(table.page.keys.index(key), len(table.page.keys))
        table.press("ok")
    table.press("ok")
    assert seated(table) == [("Zoë", 0)]
    table.press("undo", "ok")
    assert table.page.options[0].label == "Zoë"


def test_a_name_from_the_computer_gets_a_bird_at_its_first_game():
    table = Table(both_decks().with_players(["Grace", "Oliver"]))
    table.pick("new", "birds")
    table.touch(5, game="birds")
    table.choose("Oliver")
    table.touch(6, game="birds")
    table.choose("Somebody new")
    assert seated(table)[0] == ("Oliver", 5) and seated(table)[1][0] not in ("Grace", "Oliver")


def test_a_name_is_changed_in_mid_game_and_later_forgotten():
    table = Table()
    table.set_up("shrubbery", ROBIN, TOWHEE)
    table.touch(3)
    table.menu("players", "Robin", "rename")
    table.spell("Towhee")
    assert "That name is taken" in table.says
    table.press(*["undo"] * 7)
    table.spell("Jo")
    table.restart()
    assert (table.page.player.name, table.page.player.bird.name) == ("Jo", ROBIN)
    table.menu("players", "Jo", "forget")
    table.confirm()
    assert [known.name for known in table.sim.app.store.players] == ["Towhee"]
    assert table.page.player.name == "Jo"


def with_tokens(way):
    table = Table()
    table.pick("new", way)
    for player in range(3):
        table.touch(20 * player, game=way)
        table.sim.tap(spare_sticker(player))
        table.confirm()
    table.press("ok")
    return table


def test_a_book_is_three_cards_and_a_token():
    table = with_tokens("birds")
    table.confirm()
    table.sim.tap(spare_sticker(1))
    assert "token" in table.says and not table.game.log.count
    table.touch(0, 1, 2)
    table.sim.tap(spare_sticker(2))
    assert table.game.totals == [0, 0, 1]
    table.put_right("give", 0)
    table.sim.tap(spare_sticker(1))
    assert table.game.totals == [0, 1, 0]


def test_a_token_says_who_is_youngest_and_confirms_a_pass():
    table = with_tokens("shrubbery")
    table.sim.tap(spare_sticker(2))
    table.confirm()
    table.touch(0)
    table.press("right")
    assert table.game.turn == 2
    table.sim.tap(spare_sticker(2))
    assert table.game.turn == 0


def scored(table, *points):
    players = table.game.order
    table.play([ev.event(ev.SCORE, p, ev.pack(n)) for p, n in zip(players, points, strict=True)])


def test_players_join_and_leave_between_rounds():
    table = Table.playing("shrubbery", 3, score_only=True, target=100)
    scored(table, 90, 20, 30)
    table.menu("seating", "join")
    table.touch(TOWHEE)
    table.press("ok")
    table.pick(0)
    assert "Cy 30 (+30) Towhee 20 (+0) Bo 20" in table.says
    table.menu("seating", "leave", 0)
    scored(table, 5, 5, 5)
    table.menu("players", "Towhee", "rename")
    table.spell("Di")
    table.restart()
    assert (table.sim.app.table.names[3], table.game.totals) == ("Di", [90, 25, 35, 25])
    scored(table, 80, 0, 0)
    assert "Di wins!" in table.says
    table.menu("again")
    table.confirm()
    table.menu("evening")
    assert table.sim.app.table.names == ["Di", "Bo", "Cy"] and "Di: 1" in table.says


def test_one_game_of_each_kind_is_kept_and_a_second_of_a_kind_asks_first():
    table = begun()
    match = state(table.game)
    table.press("menu")
    table.set_up("birds", 0, 10)
    table.enter(ev.event(ev.BOOK, 1, [0, 1, 2]))
    table.sim.power_on()
    labels = [option.label for option in table.page.options[:2]]
    assert labels == ["Resume Game of Birds", "Resume Shrubbery"]
    table.choose(1)
    assert state(table.game) == match
    table.menu("new", "birds")
    table.touch(0, 10, game="birds")
    table.press("ok")
    assert "is not finished" in table.says
    table.press("ok", "menu")
    table.pick("stop")
    table.choose("Resume Game of Birds")
    assert table.game.totals == [0, 1]


def test_the_evening_counts_a_game_that_was_put_aside_and_won_later():
    table = Table.playing("shrubbery", score_only=True, one_round=True)
    table.press("menu")
    table.set_up("birds", 0, 10)
    table.play(played(deck("birds"), 2, 2).events)
    winners = [table.sim.app.table.names[player] for player in table.game.winners]
    table.menu("home")
    table.pick("resume")
    scored(table, 1, 2)
    table.menu("evening")
    assert all(f"{name}: 1" in table.says for name in ["Bo", *winners])


def strike(table, game, place):
    """Or let it count again. The newest game has place 0."""
    table.menu("home")
    table.pick("record", "games " + game)
    table.choose(place)
    table.pick("yes")
    table.restart()


def tally(table):
    table.menu("evening")
    text = table.page.text
    table.until(lambda: not table.sim.depth, "no way back", "undo")
    return text


def test_the_evening_counts_no_struck_game_and_misses_none_for_an_earlier_evenings():
    table = Table.playing("shrubbery", score_only=True, one_round=True)
    scored(table, 2, 1)
    table.sim.app.store.set("target", 0)  # one round
    table.sim.power_on()
    for points in ((2, 1), (2, 1), (1, 2)):
        table.menu("again") if table.game else table.pick("again")
        table.start()  # the first begins a new evening
        scored(table, *points)
    assert tally(table) == "Ann: 2\nBo: 1"
    for place, left in ((3, "Ann: 2\nBo: 1"), (0, "Ann: 2"), (1, "Ann: 1"), (0, "Ann: 1\nBo: 1")):
        strike(table, "shrubbery", place)
        assert tally(table) == left


def test_the_evening_drops_a_struck_game_that_was_begun_on_an_earlier_one():
    table = Table.playing("shrubbery", score_only=True, one_round=True)
    table.sim.power_on()
    table.set_up("birds", 0, 10)
    table.menu("home")
    table.choose("Resume Shrubbery")
    scored(table, 1, 2)
    assert tally(table) == "Bo: 1"
    strike(table, "shrubbery", 0)
    assert tally(table) == "Nobody has won yet."


@pytest.mark.parametrize("way", ["birds", "shrubbery"])
def test_whoever_has_no_favorite_has_the_same_bird_in_set_up_as_in_the_game(way):
    table = Table()
    table.pick("new", way)
    for name in ("Robin", "keen"):
        table.press("ok")
        table.pick(name)
    shown = table.page.players
    table.confirm()
    assert all(player.bird for player in shown) and getattr(table.page, "players", shown) == shown
    table.start()
    assert table.sim.app.table.players == shown


@pytest.mark.parametrize(
    ("language", "bird", "name"),
    [
        ("en", "Northern Mockingbird", "Mockingb."),
        ("en", "House sparrow", "Sparrow"),
        ("en", "Andean Cock-of-the-rock", "Rock"),
        ("en", "Bird 12", "Robin"),
        ("de", "Höckerschwan", "Höckersch."),
        ("fr", "Grive des bois", "Grive"),
        ("fr", "Grand Héron", "Héron"),
        ("fr", "Rose-breasted Grosbeak", "Grosbeak"),
        ("es", "Cisne vulgar", "Cisne"),
    ],
)
def test_a_new_player_is_named_after_the_noun_of_their_bird(language, bird, name):
    cards = alike(20)
    cards.cards[0]["name"] = bird
    table = Table(stickered(cards), language=language)
    table.pick("new", "shrubbery")
    table.touch(0, game="shrubbery")
    assert seated(table) == [(name, 0)]
