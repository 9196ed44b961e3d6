"""What changes a match from outside its turns: seats, missed turns, and resuming."""

from random import Random

import pytest

from birdtable.rules import events as ev
from birdtable.rules.birds import Birds
from birdtable.rules.game import Refusal
from birdtable.rules.layout import cell_at
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.records.reading import parse_record
from host_tools.records.replay import replay
from host_tools.records.writing import record_json
from host_tools.selfplay import played
from host_tools.sim.headless import Run
from tests.support.table import NAMES, deck, state


def match(players=3, **rules):
    return Shrubbery(deck("shrubbery").rules, players, 0, rules)


def score(game, *points):
    for player, number in zip(list(game.order), points, strict=True):
        game.apply(ev.event(ev.SCORE, player, ev.pack(number)))


def join(seat, name="Di"):
    return ev.event(ev.JOIN, ev.NOBODY, bytes([seat]) + name.encode())


def refused(game, event):
    before = state(game)
    with pytest.raises(Refusal) as refusal:
        game.apply(event)
    assert state(game) == before
    return refusal.value.why


def test_who_leaves_keeps_their_total_and_cannot_win():
    game = match(score_only=True, target=100)
    score(game, 99, 10, 20)
    game.apply(ev.event(ev.LEAVE, 0))
    game.apply(ev.event(ev.CORRECT, 0, ev.pack(150) + ev.pack(0)))
    assert not game.winners
    score(game, 0, 80)
    assert (game.totals, game.winners) == ([150, 10, 100], [2])


def test_who_joins_or_comes_back_has_the_lowest_total_at_the_table():
    game = match(score_only=True)
    score(game, 5, 30, 20)
    game.apply(ev.event(ev.LEAVE, 0))
    game.apply(join(1))
    game.apply(ev.event(ev.JOIN, 0, [0]))
    assert (game.totals, game.order) == ([20, 30, 20, 20], [0, 1, 3, 2])


def test_two_to_four_remain_and_only_between_rounds():
    game = match(2)
    assert refused(game, ev.event(ev.LEAVE, 0)) == "two_remain"
    assert refused(game, join(3)) == "no_such_seat"
    game.apply(join(0))
    game.apply(join(0))
    assert refused(game, join(0)) == "table_full"
    game.apply(ev.event(ev.LEAVE, 0))
    game.apply(ev.event(ev.START, payload=[0]))
    assert (game.turn, game.hands, game.tree) == (1, [0, 4, 4, 4], 59)
    assert refused(game, ev.event(ev.LEAVE, 1)) == "between_rounds"
    assert refused(game, ev.event(ev.TURN, 0)) == "not_at_table"


def changing_match(seed):
    game, chance = match(target=10_000), Random(seed)
    for event in (join(2), ev.event(ev.LEAVE, 0), ev.event(ev.CORRECT, 1, ev.pack(7) + ev.pack(0))):
        selfplay.play_round(game, chance)
        game.apply(event)
    selfplay.play_round(game, chance)
    return game


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_resume_give_the_very_state_of_every_moment(seed):
    events, game, states, memos = (
        list(changing_match(seed).log.since(0)),
        match(target=10_000),
        [],
        {},
    )
    for at, event in enumerate(events):
        states.append(state(game))
        game.apply(event)
        memos |= {at: game.memo()} if game.memo() else {}
        log, resumed = ev.Log(), match(target=10_000)
        for each in events[: at + 1]:
            log.append(each)
        list(resumed.catch_up(log, memos))
        assert state(resumed) == state(game)
    while states:
        resumed.undo()
        assert state(resumed) == states.pop()


def test_joining_and_leaving_go_through_a_record_and_the_device():
    game = changing_match(1)
    data = record_json(deck("shrubbery"), NAMES[:3], 0, game.rules, game.log.since(0))
    assert {"do": "join", "name": "Di", "seat": 2} in data["events"]
    record = parse_record(data, deck("shrubbery"))
    assert state(replay(record).game) == state(game)
    assert Run(record).play() == replay(record).outcome()
    assert replay(record).outcome()["joined"] == ["Di"]


def test_a_missed_turn_cannot_lie_on_later_cards_or_come_before_the_first():
    game = match()
    game.apply(ev.event(ev.START, payload=[0]))
    game.apply(ev.play([1, 2], cell_at(1, 0) * 2, allowed=True))
    assert refused(game, ev.missed(2, 1, ev.play([9, 18], cell_at(1, 0) * 2))) == "cell_taken"
    assert refused(game, ev.missed(2, 2, ev.event(ev.PASS))) == "no_such_turn"


@pytest.mark.parametrize("kind", [ev.BOOK, ev.PILE_LEFT, 40, 99])
def test_an_event_of_an_unknown_kind_is_no_move(kind):
    game = match()
    game.apply(ev.event(ev.START, payload=[0]))
    assert refused(game, ev.event(kind)) == "unknown_event"
    birds = Birds(deck("birds").rules, 2, 0, {"seat": 0})
    assert refused(birds, ev.event(kind + 7 * (kind < 23))) == "unknown_event"


@pytest.mark.parametrize("details", [["color"], ["color", "family"]])
def test_young_players_groups_go_by_the_listed_details_alone(details):
    record = played(deck("shrubbery"), 3, 1, seat=1, details=details, one_round=True)
    game, loose = record.new_game(), 0
    for event in record.events:
        if event[0] == ev.PLAY:
            place = ev.place_of(event)
            line = game.layout.run(place >> 1, 512 if place & 1 else 1, ev.cards_of(event))
            for detail in details:
                assert len({record.deck.cards[card][detail] for card in line}) in (1, len(line))
            loose += bool(game.deck.broken(line))
        game.apply(event)
    assert loose
