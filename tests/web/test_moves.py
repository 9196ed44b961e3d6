"""Held buttons, tokens, slips, and the moves that the table refuses or takes back itself."""

import pytest

from birdtable.rules import events as ev
from host_tools.web.server import open_room
from tests.support.web import Player, at_table, seated


def test_a_held_button_repeats_until_it_is_let_go_or_something_else_is_done(room):
    player = seated(room, "shrubbery score_only", "Robin", "Wren")
    player.press("ok")
    for let_go in (lambda: player.do("up"), lambda: None):
        before = int(player.page.figure)
        for _ in range(20):
            player.do("down", button="right", ms=100)
        reached = int(player.page.figure)
        assert reached > before + 8
        let_go()
        player.press("left")
        assert int(player.page.figure) == reached - 1


def test_with_four_buttons_a_held_undo_is_menu_even_after_an_ask():
    with open_room([], kit="pico-display-2.8") as room:
        player = seated(room, "birds", "Robin", "Wren")
        assert player.view["buttons"] == ["left", "right", "ok", "undo"]
        for asks in range(2):
            for _ in range(3):
                player.do("down", button="undo", ms=250)
            player.do("up")
            assert player.page.title == "Menu" and len(player.table["heard"]) == asks
            player.press("undo")
            player.do("ask", player=1 - player.table["asker"], category=0)
        player.do("down", button="undo", ms=300)
        assert len(player.do("up")["table"]["heard"]) == 1


def test_undo_takes_back_the_asks_between_people_one_by_one_and_then_the_book(room):
    player = seated(room, "birds", "Robin", "Wren")
    player.until(lambda: player.game.books)
    before = []
    for _ in range(3):
        before.append((player.hands(), player.table["asker"]))
        player.do(
            "ask",
            player=1 - player.table["asker"],
            category=player.table["categories"][0]["category"],
        )
    while before:
        player.press("undo")
        assert (player.hands(), player.table["asker"]) == before.pop()
        assert player.game.books and not player.sim.depth
    player.press("undo", "ok")
    assert not player.game.books


def test_a_card_of_a_hand_is_not_taken_for_the_devices_or_for_the_trees(room):
    player = seated(room, "shrubbery", "Robin", "keen")
    before = player.hands()
    player.do("show", player=0)
    for source in ("tree", "row"):
        player.until(lambda: room.table.wanted.source == source)  # noqa: B023
        player.tap(before[0][0])
        assert "in a hand" in player.view["refusal"] and player.hands() == before


def test_a_card_from_elsewhere_is_played_with_a_word_about_it(room):
    player = seated(room, "shrubbery", "Robin", "Wren")
    player.step()
    player.tap(player.hands()[0][0])
    assert not player.view["notice"]
    player.tap(room.table.cards.pile[0])
    assert "Robin does not hold" in player.view["notice"]


def test_no_is_refused_from_a_hand_that_holds_the_category(room):
    player = seated(room, "birds", "Robin", "keen")
    player.until(lambda: "hand it over" in player.view["advice"])
    count = player.game.log.count
    assert "must hand it over" in player.do("press", button="left")["refusal"]
    player.do("down", button="left", ms=900)
    assert "must hand it over" in player.do("up")["refusal"]
    assert player.game.log.count == count


def test_the_next_hand_is_not_shown_until_a_pass_is_confirmed(room):
    player = seated(room, "shrubbery", "Robin", "Wren")
    player.do("open", hands=True)
    player.step()
    for button, shown in (("right", [True, False]), ("ok", [False, True])):
        player.press(button)
        assert ["hand" in seat for seat in player.table["seats"]] == shown


def test_every_deal_is_face_down(room):
    player = seated(room, "shrubbery", "Robin", "keen")
    player.until(lambda: player.game.rounds)
    assert not any("hand" in seat for seat in player.table["seats"])


def test_with_tokens_a_book_takes_no_press(room):
    player = at_table(room)
    player.pick("new", "birds")
    for card in range(2):
        player.do("tap", game="birds", card=card)
        player.do("spare")
        player.confirm()
    assert player.view["tapped"] == [0, 1]
    player.until(lambda: player.game)
    done = []
    player.sim.trace = done.append
    player.until(lambda: all(player.game.totals))
    assert {entry["kind"] for entry in done} == {"tag"}
    assert "Nobody of that name" in player.do("token", name="Zed")["refusal"]


def test_the_seats_follow_a_player_who_joins_and_one_who_leaves(room):
    player = seated(room, "shrubbery", "Robin", "Wren", target=200)
    player.until(lambda: player.game.rounds)
    player.menu("seating", "join")
    player.confirm()
    player.pick("Owl")
    player.confirm()
    player.pick(0)
    assert player.table["order"] == [0, 2, 1]
    assert [(seat["name"], seat["side"]) for seat in player.table["seats"]][2] == ("Owl", 1)
    player.menu("seating", "leave", 0)
    assert player.table["order"] == [2, 1]
    assert [len(hand) for hand in player.hands()] == [0, 4, 4]
    player.until(lambda: len(player.table["cells"]) > 3)
    assert [len(hand) for hand in player.hands()] == player.game.hands


def slipped(room, play, **settings):
    """Just after a person has played, or passed, without a tap."""
    player = seated(room, "shrubbery", "Robin", "Wren", "Owl", **settings)
    while True:
        player.until(lambda: player.table["slip"])
        count, pile = player.game.log.count, player.table["pile"]
        player.do("slip")
        assert (player.game.log.count, player.table["pile"]) == (count, pile - 1)
        if any(cell["slipped"] for cell in player.table["cells"]) == play:
            return player
        player.until(lambda: not room.table.shuffle.slip)


def lying(player):
    cells = {cell["card"]: (cell["x"], cell["y"], cell["owner"]) for cell in player.table["cells"]}
    return cells, player.hands(), player.table["pile"]


def assert_in_step(player):
    cards, game = player.room.table.cards, player.game
    assert not player.room.table.shuffle.slip
    assert (cards.layout.cards, cards.layout.faces) == (game.layout.cards, game.layout.faces)
    assert ([len(hand) for hand in cards.hands], len(cards.pile)) == (game.hands, game.tree)


@pytest.mark.parametrize(("play", "map_turn"), [(True, 0), (True, 2), (False, 0)])
def test_a_slip_that_is_tapped_at_once_moves_no_card(room, play, map_turn):
    player = slipped(room, play, map_turn=map_turn)
    before, count = lying(player), player.game.log.count
    player.until(lambda: player.game.log.count > count)
    assert lying(player) == before
    assert_in_step(player)


def test_a_slip_that_is_entered_after_the_next_turn_moves_no_card(room):
    player = slipped(room, True)
    slipper = player.game.turn
    player.menu("right", "whose_turn", player.game.after(slipper))
    assert "has missed" in player.view["advice"]
    count = player.game.log.count
    player.until(lambda: player.game.log.count > count)
    before = lying(player)
    player.menu("right", "missed", slipper)
    player.pick("played")
    player.confirm()
    player.until(lambda: player.game.log.last()[0] == ev.MISSED)
    assert lying(player) == before
    assert_in_step(player)


def test_a_slip_goes_back_to_the_hand_if_the_device_is_told_otherwise(room):
    player = slipped(room, True)
    player.press("right")
    player.confirm()
    assert_in_step(player)


def test_all_cards_follows_the_deck_and_the_taps_of_a_dispute_a_check_and_a_count(room):
    player = Player(room)
    for keys in (["referee"], ["stickers", "check", "birds"]):
        player.pick(*keys)
        for card in (4, 9):
            player.do("tap", game="birds", card=card)
        assert (player.view["deck"], player.view["tapped"]) == ("birds", [4, 9])
        player.replug()
    player.start("shrubbery score_only", "Robin", "Wren")
    player.press("ok")
    player.tap(4, 9)
    player.confirm()
    player.tap(7)
    assert (player.view["deck"], sorted(player.view["tapped"])) == ("shrubbery", [4, 7, 9])


@pytest.mark.parametrize("little", ["find", "finish"])
def test_a_little_game_keeps_to_its_own_cards_and_gives_no_answer_unasked(room, little):
    player = Player(room)
    player.pick("little", little)
    for card in (3, 17, 30):
        assert not player.view["laid"]
        player.do("tap", game="birds", card=card)
    player.press("ok")
    while player.page.stars < player.page.goal:
        assert (player.view["deck"], player.view["laid"]) == ("birds", [3, 17, 30])
        assert player.view["riddle"] and not player.view["box"]
        player.until(lambda: player.view["button"], 6)
        player.step()


@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_the_guide_leads_through_the_practice_round(room, game):
    player = Player(room)
    player.pick("little", "practice", game)
    while "winner" not in player.sim.sounds:
        assert not player.view["riddle"] and (player.view["box"] or player.view["button"])
        player.step()
    assert not {"refused", "nothing"} & {*player.sim.sounds}


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({}, "color, family, range and feathers. Play to 200."),
        ({"feathers_count": False, "target": 50}, "color, family and range. Play to 50."),
        ({"details": ["color"], "strict_touch": True}, "count: color. Play to 200. Strict touch"),
    ],
)
def test_the_rules_on_the_page_are_those_of_the_game(room, settings, told):
    assert told in seated(room, "shrubbery", "Robin", "Wren", **settings).view["rules"]
