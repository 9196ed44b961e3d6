"""Shrubbery against a second, plain reading of the rules that tries everything."""

from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from birdtable.opponent import greediest
from birdtable.rules import events as ev
from birdtable.rules.cards import SHRUBBERY, Deck
from birdtable.rules.game import Refusal
from birdtable.rules.layout import Layout, cell_at, position
from birdtable.rules.shrubbery import Shrubbery
from host_tools import selfplay
from host_tools.records.places import arrange
from tests.support.table import GROSBEAK, ROBIN, TOWHEE, deck, state

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def random_deck(chance, size=40):
    """Few values or very many, so that groups are common and runs grow long."""
    spreads = [200] + [chance.choice([1, 3, 8, 200]) for _ in range(3)] + [chance.choice([1, 9])]
    columns = [bytes(1 + chance.randrange(spread) for _ in range(size)) for spread in spreads]
    return Deck(SHRUBBERY, columns, lambda card: ["x"] * 6)


def line(table, cell, way):
    x, y = cell
    while (x - way[0], y - way[1]) in table:
        x, y = x - way[0], y - way[1]
    cells = []
    while (x, y) in table:
        cells.append((x, y))
        x, y = x + way[0], y + way[1]
    return cells


def turns(layout, laid):
    """The cards that a play turns, or None if it is illegal. `laid` maps cells to cards."""
    table = {position(cell): card for cell, card in layout.cards.items()} | laid
    columns = [layout.deck.columns[detail] for detail in layout.details]

    def is_group(cells):
        kinds = [len({column[table[cell]] for cell in cells}) for column in columns]
        return len(cells) >= 3 and all(count in (1, len(cells)) for count in kinds)

    lines = [line(table, cell, way) for cell in laid for way in ((1, 0), (0, 1))]
    if not any(is_group(cells) and set(cells) > set(laid) for cells in lines):
        return None
    if layout.strict_touch and any(len(cells) > 2 and not is_group(cells) for cells in lines):
        return None
    return {table[cell] for cells in lines if is_group(cells) for cell in cells}


def every_way(layout, count):
    """Each set of free cells in one row or column that comes near the shrubbery."""
    taken = {position(cell) for cell in layout.cards}
    found = set()
    for axis in (0, 1):
        for fixed in {cell[1 - axis] for cell in taken}:
            along = [cell[axis] for cell in taken if cell[1 - axis] == fixed]
            reach = range(min(along) - count, max(along) + count + 1)
            cells = [(at, fixed) if axis == 0 else (fixed, at) for at in reach]
            found |= set(combinations([cell for cell in cells if cell not in taken], count))
    return found


def grow(chance):
    layout = Layout(random_deck(chance), range(chance.choice([4, 5])), chance.random() < 0.5)
    cards = list(range(40))
    layout.cards[cell_at(0, 0)] = cards.pop()
    for _ in range(chance.randrange(12)):
        some = [cards.pop() for _ in range(chance.randint(1, 3))]
        place = chance.choice(layout.places(some) or layout.anywhere(len(some)))
        layout.lay(some, place, some, chance.randrange(2))
    return layout, cards


@seeded
@given(st.integers())
def test_places_and_turned_cards_match_a_brute_force_search(seed):
    chance = Random(seed)
    layout, spare = grow(chance)
    for count in (1, 1, 2, 2, 3):
        cards = chance.sample(spare, count)
        expected = {}
        for cells in every_way(layout, count):
            laid = dict(zip(cells, cards, strict=True))
            try:
                order, place = arrange(layout, [(card, *cell) for cell, card in laid.items()])
                turned = sorted(layout.turned(order, place))
            except Refusal:
                turned = None
            wanted = turns(layout, laid)
            assert turned == (wanted and sorted(wanted))
            if wanted:
                expected[cells] = wanted
        places = layout.places(cards)
        assert sorted(tuple(map(position, layout.cells(p, count))) for p in places) == sorted(
            expected
        )


@settings(seeded, max_examples=25)
@given(st.integers())
def test_the_greediest_play_is_the_richest_of_all(seed):
    layout, spare = grow(Random(seed))
    hand, richest = spare[:3], None
    for count in (1, 2, 3):
        for cells in every_way(layout, count):
            for order in permutations(hand, count):
                if turned := turns(layout, dict(zip(cells, order, strict=True))):
                    richest = max(richest or 0, layout.won(list(turned), 0))
    play = greediest(layout, hand, 0)
    assert (play and layout.won(play[2], 0)) == richest


def any_event(chance, game):
    player, cards = chance.randrange(game.players), chance.sample(range(40), chance.randint(1, 3))
    place = chance.choice(game.layout.anywhere(len(cards)) or [0])
    return chance.choice(
        [ev.event(ev.START, payload=cards[:1]), ev.play(cards, place, True, player)]
        + [ev.play(cards, place), ev.event(ev.PASS), ev.event(ev.ALLOWED_HAND, player, cards)] * 3
        + [ev.event(ev.HAND, player, cards), ev.event(ev.TURN, player), ev.event(ev.END_ROUND)]
        + [ev.event(ev.SCORE, player, ev.pack(-7)), ev.event(ev.COUNT, player, [1, *cards])]
        + [ev.event(ev.CORRECT, player, ev.pack(chance.randrange(99)) + ev.pack(player))]
        + [ev.event(ev.SCORE_ONLY, payload=[0])] * (chance.random() < 0.1)
    )


@seeded
@given(st.integers())
def test_a_refusal_changes_nothing_and_undo_restores_everything(seed):
    chance = Random(seed)
    game = Shrubbery(random_deck(chance), chance.randint(2, 4), 0, {"target": 90})
    states = [state(game)]
    for _ in range(200):
        try:
            game.apply(any_event(chance, game))
            states.append(state(game))
        except Refusal:
            assert state(game) == states[-1]
    while game.log.count:
        game.undo()
        assert state(game) == states[game.log.count]
    with pytest.raises(Refusal, match="nothing_to_undo"):
        game.undo()


@seeded
@given(st.integers())
def test_a_round_accounts_for_every_card(seed):
    chance = Random(seed)
    played = Shrubbery(deck("shrubbery").rules, chance.randint(2, 4), 0, {})
    selfplay.play_round(played, chance, selfplay.at_random)
    game = Shrubbery(played.deck, played.players, 0, {})
    for event in played.log.since(0):
        assert sum(game.hands) + game.tree + len(game.layout.cards) == 72
        assert (game.phase == "hands") == (0 in game.hands or game.tree == 0)
        game.apply(event)
    assert game.totals == [
        facing - held for facing, held in map(game.report.sums.get, range(game.players))
    ]


def test_the_sheets_example_is_a_group():
    names = [card["name"] for card in deck("shrubbery").cards]
    assert deck("shrubbery").rules.is_group([names.index(n) for n in (ROBIN, TOWHEE, GROSBEAK)])


def scored(rounds, first=0, **rules):
    game = Shrubbery(deck("shrubbery").rules, len(rounds[0]), first, {"score_only": True} | rules)
    for scores in rounds:
        for player, points in enumerate(scores):
            game.apply(ev.event(ev.SCORE, player, ev.pack(points)))
    return game


def test_the_lowest_starts_and_the_last_starter_comes_last_in_a_tie():
    assert scored([[5, 5, 9]]).starter == 1
    assert scored([[5, 5, 9]], first=1).starter == 0
    assert scored([[0, 50, 50], [9, 1, 5]]).starter == 0
    assert scored([[0, 50, 50], [9, 1, 5]], starter="round").starter == 1


def test_a_tie_at_the_top_plays_on():
    assert scored([[200, 200]]).winners == []
    assert scored([[200, 200], [-5, -9]]).winners == []
    assert scored([[200, 200], [0, 1]]).winners == [1]
    assert scored([[-3, -2]], one_round=True).winners == [1]


def test_a_correction_can_end_a_match_or_open_it_again():
    game = scored([[199, 0]])
    game.apply(ev.event(ev.CORRECT, 0, ev.pack(200) + ev.pack(0)))
    assert game.winners == [0]
    game.apply(ev.event(ev.CORRECT, 0, ev.pack(-1) + ev.pack(0)))
    assert (game.winners, game.starter) == ([], 0)
