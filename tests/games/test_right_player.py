"""Whatever people forget or mix up, each play, name, token and score stays its owner's."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birdtable.rules import events as ev
from birdtable.rules.changes import gaps
from birdtable.rules.game import HANDS, Refusal
from birdtable.rules.layout import cell_at
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.records.history import read_history
from host_tools.sim.simulator import spare_sticker
from tests.games.test_putting_right import recorded
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, Table, begun, deck

PASS = ev.event(ev.PASS)


def standing(game):
    faces = {card: game.layout.faces[card] for card in game.layout.cards.values()}
    turn = game.turn if game.phase != HANDS else None
    return dict(game.layout.cards), faces, game.hands, game.tree, turn, game.rounds


def careless_round(players, seed, game, enter):
    """Some turns go untapped, and are repaired later: the first missed one first.

    People notice when the device cannot take a turn, now and then by chance, and at the latest
    when the hands are counted. Returns the game that was really played, and how many were missed.
    """
    chance, real = Random(seed), Shrubbery(game.deck, players, 0, {})
    selfplay.play_round(real, chance, selfplay.at_random)
    events, truth = list(real.log.since(0)), Shrubbery(game.deck, players, 0, {})
    missed, count = [], 0  # each with its player, and the turns that were tapped after it

    def repair():
        while missed:
            player, turn, since = missed.pop(0)
            assert since in gaps(game, player)
            enter(ev.missed(player, since, turn))
        assert standing(game) == standing(truth)

    def fits(event):
        """The device shows the very place of the real cards, and the round goes on."""
        trial = Shrubbery(game.deck, players, 0, {})
        try:
            for each in [*game.log.since(0), event]:
                trial.apply(each)
        except Refusal:
            return False
        cards = ev.cards_of(event)
        place = ev.place_of(event)
        return not cards or game.layout.cells(place, len(cards)) == truth.layout.cells(
            place, len(cards)
        )

    for event in events:
        turn = event[0] in (ev.PLAY, ev.PASS)
        if turn and chance.random() < 0.25:
            missed.append([truth.turn, event, 0])
            count += 1
        else:
            if missed and (not turn or chance.random() < 0.2 or not fits(event)):
                repair()
            enter(event)
            for each in missed:
                each[2] += 1
        truth.apply(event)
    return truth, count


@settings(max_examples=60, deadline=None)
@given(st.integers(2, 4), st.integers(0, 10**6))
def test_by_the_rules_a_repaired_round_is_the_one_that_was_played(players, seed):
    game = Shrubbery(deck("shrubbery").rules, players, 0, {})
    truth, _ = careless_round(players, seed, game, game.apply)
    assert game.rounds == truth.rounds != []


@pytest.mark.parametrize("seed", range(1, 7))
def test_on_the_device_a_repaired_round_is_the_one_that_was_played(seed):
    table = Table.playing("shrubbery", 2 + seed % 3)
    truth, missed = careless_round(2 + seed % 3, seed, table.game, table.enter)
    assert missed and table.game.rounds == truth.rounds != []
    assert sum("late" in event for event in recorded(table)) == missed


def test_after_the_repair_the_later_play_is_its_own_players():
    table = begun(3, first=1)
    later = [table.card("Lark Bunting"), table.card("American Redstart")]
    table.enter(ev.play(later, cell_at(0, 1) * 2 + 1))
    table.put_right("missed")
    assert [option.label for option in table.page.options] == ["Bo", "Cy", "Ann"]
    table.choose("Bo", "Played")
    table.touch(TOWHEE, GROSBEAK)
    table.press("ok")
    assert "These should face Cy: American Robin" in table.says
    assert [table.game.layout.facing(player) for player in range(3)] == [0, 5, 12]
    assert table.game.turn == 0


def test_a_wrong_hand_size_is_repaired_while_the_hands_are_counted():
    table = begun(3)
    table.enter(ev.play([9, 18], cell_at(1, 0) * 2))  # Bo's, after Ann passed unseen
    table.play([ev.event(ev.END_ROUND), ev.event(ev.HAND, 2, [1, 2, 3, 4])])
    table.put_right("missed", 0, "passed")
    table.close_notes()
    assert table.game.hands == [5, 3, 4] and table.game.unscored() == [0, 1]
    table.touch(*range(20, 28))
    assert table.game.rounds[0][1] == 9 - table.game.deck.count_feathers([25, 26, 27])
    assert recorded(table)[4]["late"] == 0


def robin_has_played():
    table = Table()
    table.set_up("shrubbery", ROBIN, TOWHEE)
    table.menu("new", "birds")
    table.touch(ROBIN, game="shrubbery")
    table.press("right")
    return table


@pytest.mark.parametrize(("answer", "owner"), [("new", "Robin"), ("same", "Gus")])
def test_a_guest_who_taps_somebodys_bird_is_asked_before_a_rename(answer, owner):
    table = robin_has_played()
    assert "Is this Robin?" in table.says and table.page.options[0].key == "new"
    table.pick(answer)
    table.spell("Gus")
    assert [player.name for player in table.page.players] == ["Gus"]
    assert read_history(table.sim.flash.stored()).games[0].players[0] == owner
    assert table.sim.app.favorite(owner).name == ROBIN


def test_a_newcomer_named_like_a_forgotten_player_does_not_take_their_games():
    table = Table()
    table.set_up("shrubbery", ROBIN, TOWHEE)
    table.menu("players", "Robin", "forget")
    table.confirm()
    table.menu("new", "birds")
    table.touch(ROBIN, game="shrubbery")
    table.press("right")
    table.spell("Gus")
    assert read_history(table.sim.flash.stored()).games[0].players[0] == "Robin"
    assert table.sim.app.favorite("Gus").name == ROBIN


def with_a_token():
    table = Table()
    table.pick("new", "shrubbery")
    table.touch(ROBIN, game="shrubbery")
    table.sim.tap(spare_sticker(1))
    return table


def tokens(table):
    return {player.name: player.token for player in table.sim.app.store.players if player.token}


def test_the_next_players_bird_keeps_the_token_and_undo_does_not():
    table = with_a_token()
    table.touch(TOWHEE, game="shrubbery")
    table.sim.tap(spare_sticker(2))
    table.press("undo")
    assert tokens(table) == {"Robin": spare_sticker(1).uid} and len(table.page.players) == 2


def test_nobody_takes_another_players_token_or_bird():
    table = with_a_token()
    table.touch(TOWHEE, game="shrubbery")
    table.start()
    table.menu("players", "Towhee", "token")
    table.sim.tap(spare_sticker(1))
    assert "That is Robin's" in table.says
    table.sim.tap(spare_sticker(2))
    assert "now Towhee's token" in table.says
    table.confirm()
    table.pick("bird")
    table.touch(ROBIN)
    assert "That is Robin's" in table.says and table.sim.app.favorite("Robin").name == ROBIN
    assert tokens(table) == {"Robin": spare_sticker(1).uid, "Towhee": spare_sticker(2).uid}


def scored(table, *points):
    table.play(
        [ev.event(ev.SCORE, p, ev.pack(it)) for p, it in zip(table.game.order, points, strict=True)]
    )


def joined():
    table = Table.playing("shrubbery", score_only=True)
    scored(table, -11, 5)
    table.enter(ev.event(ev.JOIN, ev.NOBODY, b"\x02Robin"))
    scored(table, 0, 0, 120)
    return table


def test_a_joiners_start_is_on_their_sheet_and_a_correction_offers_to_move_it():
    table = joined()
    table.menu("sheets")
    table.press("ok")
    assert "On joining: -11 > Round 2: 120" in table.says and table.game.totals[2] == 109
    table.press("menu")
    table.enter(ev.event(ev.CORRECT, 0, ev.pack(9) + ev.pack(0)))
    assert "That now gives 5, not -11" in table.says
    table.confirm()
    table.restart()
    assert table.game.totals == [9, 5, 125] and recorded(table)[-1]["do"] == "opening"
    table.take_back()
    assert table.game.totals == [9, 5, 109]


def test_a_player_who_has_left_keeps_a_sheet_and_is_not_offered_again():
    table = joined()
    table.enter(ev.event(ev.LEAVE, 1))
    table.enter(ev.event(ev.CORRECT, 1, ev.pack(6) + ev.pack(0)))
    table.menu("sheets")
    assert "Bo 6" in table.says
    table.sim.power_on()
    assert table.page.note == "Ann, Robin"
    table.resume()
    table.enter(ev.event(ev.END_GAME))
    table.sim.power_on()
    table.pick("again")
    table.start()
    assert table.sim.app.table.names == ["Ann", "Robin"]


def test_typing_a_new_round_never_changes_the_last():
    table = Table.playing("shrubbery", score_only=True)
    scored(table, 3, 4)
    for _player in range(2):
        table.sim.hold("right", 1500)
        table.until(lambda: table.game.log.count > 2 + _player, "nothing is scored", "ok")  # noqa: B023
    assert table.game.rounds[0] == [3, 4] and min(table.game.rounds[1]) > 0


def test_undo_of_a_finished_count_drops_one_card():
    table = Table.playing("shrubbery", score_only=True)
    table.enter(ev.event(ev.COUNT, 0, [2, 0, 1, 2, 3]))
    table.take_back()
    table.confirm()
    assert table.game.log.last() == ev.event(ev.COUNT, 0, [2, 0, 1, 2])


def test_tapped_cards_change_hands_only_after_a_question_that_says_so():
    table = Table.playing("shrubbery", score_only=True)
    table.until(lambda: table.kind == "Tally", "no count", "ok")
    table.touch(0, 1)
    table.menu("count_who")
    assert "Whose count is this?" in table.says
