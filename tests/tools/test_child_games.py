"""The little games, their starting cards and the albums, as a child who cannot read meets them."""

from random import Random

import pytest

from birdtable import storage
from birdtable.storage.players import Album
from host_tools.decks.model import DeckFile
from host_tools.sim.simulator import spare_sticker, stickered
from host_tools.stored import Stored
from tests.support.child import Child
from tests.support.table import ROBIN, alike, begun, deck

GAMES = ["birds", "shrubbery"]
JAY, ROBINS_CARD = 20, 0


def with_players(child, **birds):
    for name, card in birds.items():
        storage.players.remember(child.sim.app.store, name, child.deck.key(card), b"")
    return child


def album(child, *who):
    child.sim.power_on()
    child.point("little", "album", *who)
    names = []
    while child.page.birds[0] and child.page.birds[0].name not in names:
        names += [bird.name for bird in child.page.birds]
        child.press("right")
    return sorted(names)


def names(child, cards):
    return sorted({child.deck.name(card) for card in cards})


def not_asked(child):
    return next(card for card in child.cards if card not in child.seen)


@pytest.mark.parametrize("speaker", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_from_power_on_through_each_game_and_the_practice_round_with_no_word(game, speaker):
    child, found = Child(game=game, speaker=speaker), []
    for little in ("find", "finish"):
        child.begin(little)
        found += child.play_out()
        assert "Best streak: 8" in child.says
        child.press("undo", "undo")
        assert child.sim.depth == 0
    child.point("little", "practice", game)
    child.follow_lesson()
    child.press("ok", "undo")
    assert child.sim.depth == 0 and set(found) == set(child.cards)
    assert album(child) == names(child, child.cards)
    assert not child.sim.unsaid


def test_the_levels_follow_the_child_up_to_song_and_down_again_and_are_kept():
    singers = [deck("shrubbery").cards[card]["name"] for card in (3, 17)]
    child, ways = Child(speaker=True, recorded=singers), []

    def way():
        if child.seen == [None]:
            return "song" if child.sim.said[-1].startswith("♪") else "name"
        return len(child.seen)

    child.begin("find")
    for _ in range(8):
        ways.append(way())
        child.answer()
    assert ways == [1, 1, 2, 2, "name", "name", "song", "song"]
    child.sim.power_on()
    child.begin("find")
    assert way() == "song" and not {*singers} & {*child.sim.screen.words(), *child.sim.said}
    child.push("right")
    assert way() == "name"


def test_finish_the_group_counts_more_details_but_never_more_than_the_table_does():
    for details, wanted in (([], [1, 1, 2, 2, 4, 4]), (["color"], [1] * 6)):
        child, counts = Child(), []
        child.sim.app.store.set("details", details)
        child.begin("finish")
        for _ in wanted:
            counts.append(len(child.page.marks))
            child.answer()
        assert counts == wanted


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_any_two_cards_are_enough_to_finish_groups(game, seed):
    child = Child(game=game, cards=(7 * seed, 71 - seed), seed=seed)
    child.begin("finish")
    assert len(child.play_out()) == 8


def test_a_wrong_answer_shows_both_birds_and_a_right_one_names_the_bird():
    child = Child(speaker=True)
    child.begin("find")
    child.answer()
    (asked,), wrong = child.seen, not_asked(child)
    child.put(wrong, wrong)
    assert (child.seen, list(child.page.signs)) == ([asked, wrong], ["", "cross"])
    assert child.heard()[-1] == "no_group" and child.page.stars == 1
    child.put(asked, asked)
    assert (child.seen, list(child.page.signs), child.page.stars) == ([asked], ["tick"], 2)
    name = child.deck.name(asked)
    assert name in child.sim.said and name in child.sim.screen.words()
    child.push("ok")
    child.play_out()
    assert "Best streak: 6" in child.says


def test_a_card_that_spoils_a_group_gets_the_cross_and_the_reason():
    child = Child(game="birds", speaker=True)
    child.begin("finish")
    pair, (right,) = child.seen[:2], child.finishing()
    child.put(pair[0])
    assert child.seen == [*pair, None]
    wrong = next(it for it in child.cards if child.deck.numbers[it] != child.deck.numbers[right])
    child.put(wrong)
    assert (child.seen, child.page.signs[-1]) == ([*pair, wrong], "cross")
    assert child.page.marks[0].mark == "broken" and "not all the same" in child.sim.said[-1]


def test_slips_cost_neither_cards_nor_stars_and_a_cut_keeps_the_album_and_the_streak():
    child = Child()
    child.point("little", "find")
    child.put(3, 3, 17, 5)
    child.press("undo")
    child.touch(9, game="birds")
    assert child.seen == [3, 17] and child.heard()[-1] == "refused"
    child.put(*child.cards)
    child.push("ok")
    found = child.answer()
    before = child.page
    child.touch(child.seen[0], game="birds")
    assert child.page == before
    child.press("undo", "ok")
    found += child.answer()
    assert child.page.stars == 2
    assert album(child) == names(child, found)
    assert Album(child.sim.app.store, "").standing(0) == (1, 2)


def test_no_more_than_twelve_cards_are_laid_out():
    child = Child()
    child.point("little", "find")
    child.put(*range(14))
    assert child.seen == list(range(12)) and "enough" in child.says


def unknown_birds():
    """Of a deck that has no drawings: two gray sparrows, two cards of one name, and an owl."""
    rows = [("Tan Sparrow", "Gray"), ("Dun Sparrow", "Gray"), (ROBIN, "Black"), (ROBIN, "Red")]
    cards = [
        {"id": str(at), "name": name, "color": color, "family": "Any", "range": "East"}
        | {"feathers": at + 1, "fact": ""}
        for at, (name, color) in enumerate([*rows, ("Snowy Owl", "White")])
    ]
    return stickered(DeckFile("shrubbery", cards))


@pytest.mark.parametrize("twins", [(0, 1), (2, 3)])
def test_cards_that_look_alike_answer_for_each_other(twins):
    child = Child(unknown_birds(), cards=twins)
    child.begin("find")
    assert child.page.goal == 0 and child.heard()[-1] == "refused"
    child.put(4)
    child.push("ok")
    while child.page.stars < 8:
        stars = child.page.stars
        child.put(*[sum(twins) - card if card in twins else card for card in child.seen])
        assert child.page.stars == stars + 1
        child.push("ok")


def test_without_pictures_a_bird_is_found_by_its_number():
    child = Child(game="birds", cards=(0, 1, 40))
    child.deck.art = "learned"
    child.begin("find")
    for _ in range(2):
        (number,) = child.page.marks[0].values
        child.put(max(it for it in child.cards if str(child.deck.numbers[it]) == number))
        assert child.page.signs[-1] == "tick"
        child.push("ok")


def test_each_player_has_an_album_that_follows_a_new_name_and_is_in_a_backup(tmp_path):
    child = with_players(Child(speaker=True), Ann=JAY, Bo=ROBINS_CARD)
    jay = child.deck.name(JAY)
    child.begin("find", jay)
    assert not child.sim.unsaid
    found = child.answer()
    storage.players.rename(child.sim.app.store, "Ann", "Zoë")
    child.sim.flash.stored().save(tmp_path / "backup.zip")
    child = Child(Stored.load(tmp_path / "backup.zip"))
    assert album(child, jay) == names(child, found)
    assert album(child, ROBIN) == album(child, "guest") == []
    child.press("undo", "ok")
    child.put(JAY)
    assert child.seen == found


@pytest.mark.slow
def test_the_albums_hold_every_card_for_every_player_and_a_forgotten_one_gives_way():
    app = Child().sim.app
    keys = [each.key(card) for each in app.decks.values() for card in range(each.size)]
    for number in range(30):
        own = Album(app.store, f"Üüüüüüüü{number}")
        own.keep(1, 2, 5000)
        for key in keys[number::30] if number else keys:
            own.add(key, bool)
    assert set(Album(app.store, "Üüüüüüüü0").cards()) == set(keys)
    Album(app.store, "New").add(keys[1], bool)
    assert list(Album(app.store, "New").cards()) == keys[1:2]
    assert set(Album(app.store, "Üüüüüüüü29").cards()) == set(keys[29::30])
    assert Album(app.store, "Üüüüüüüü29").standing(1) == (2, 999) and not app.store.trouble


def teach(table, key, number):
    table.pick("little")
    table.until(lambda: table.page.options[table.page.chosen].key == key, key)
    table.sim.tap(spare_sticker(number))
    table.press("ok", "undo")


def test_a_printed_card_is_learned_kept_in_a_backup_and_starts_its_game_once(tmp_path):
    child = Child()
    for number, key in enumerate(("find", "finish", "practice")):
        teach(child, key, number)
    child.sim.flash.stored().save(tmp_path / "backup.zip")
    child = Child(Stored.load(tmp_path / "backup.zip"))
    child.sim.tap(spare_sticker(0))
    child.put(*child.cards)
    child.sim.tap(spare_sticker(0))
    child.push("ok")
    assert len(child.seen) == 1
    child.sim.tap(spare_sticker(1))
    child.put(*child.cards)
    child.push("ok")
    assert child.seen[-1] is None and child.sim.depth == 1
    child.sim.tap(spare_sticker(2))
    child.put(9)
    assert len(child.seen) == 3 and child.sim.depth == 1


def test_a_sticker_starts_nothing_unless_that_was_confirmed_and_is_then_no_token():
    child = Child()
    child.pick("little")
    child.sim.tap(spare_sticker(1))
    child.press("undo", "undo")
    child.sim.tap(spare_sticker(1))
    assert "Unknown sticker" in child.says
    child.press("undo")
    teach(child, "find", 1)
    child.pick("new", "shrubbery")
    child.put(JAY)
    child.sim.tap(spare_sticker(1))
    assert "Already in use" in child.says


def test_a_starting_card_in_the_middle_of_a_turn_loses_nothing():
    table = begun()
    table.sim.app.store.set("starters", [[spare_sticker(1).uid.hex(), "find"]])
    table.touch(9)
    table.sim.tap(spare_sticker(1))
    table.touch(20, 21)
    table.press("left")
    assert table.pending == [9] and table.sim.depth == 0


def flail(child, chance, steps):
    """Any button, any card of either deck, a starting card or the plug; now and then the answer."""
    sim = child.sim
    starters = ("find", "finish", "practice", "album")
    sim.app.store.set(
        "starters", [[spare_sticker(at).uid.hex(), it] for at, it in enumerate(starters)]
    )
    for _ in range(steps):
        roll, wanted = chance.random(), sim.view.actions.tap
        if not sim.depth or roll < 0.02:
            sim.tap(spare_sticker(chance.randrange(4)))
        elif roll < 0.025:
            sim.power_on()
        elif roll < 0.35 and wanted and wanted.cards:
            child.touch(chance.choice(wanted.cards), game=wanted.deck)
        elif roll < 0.6:
            game = chance.choice(sorted(sim.app.decks))
            child.touch(chance.randrange(sim.app.decks[game].size), game=game)
        else:
            child.press(chance.choice(["ok"] * 8 + ["undo", "undo", "right", "right", "left"]))
        tap = sim.view.actions.tap
        assert not (tap and tap.source == "box") or tap.cards, "a question has no answer"


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_child_does_breaks_it(seed):
    stored = [None, unknown_birds(), stickered(alike(4, lambda at: 9 + at // 2))][seed]
    child = Child(stored, speaker=True, recorded=[ROBIN], seed=seed)
    flail(child, Random(seed), 400)


def test_the_same_bird_of_the_other_deck_is_told_so_and_gets_no_cross():
    child = Child(game="shrubbery", speaker=True)
    child.begin("find")
    child.sim.said.clear()
    child.touch(0, game="birds")
    assert child.sim.said[0] == "That card is from the other deck." and not child.page.signs
    assert "from the other deck" in child.says
