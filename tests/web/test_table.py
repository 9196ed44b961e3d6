"""The table's cards follow the device, and show nobody more than they may see."""

import random

import pytest

from birdtable.rules import events as ev
from birdtable.rules.asking import find_book
from birdtable.view import MAP
from host_tools.decks.reading import read_deck
from host_tools.web.server import open_room
from host_tools.web.watch import Watch
from tests.support.web import Player, seated

DEVICE = "Birdtable (keen)"


def every_card_once(player):
    cards = player.room.table.cards
    game = cards.game
    if player.table["game"] == "birds":
        laid = [card for book in game.books for card in book[1:]]
    else:
        laid = list(cards.layout.cards.values())
    found = laid + cards.pile + [card for hand in cards.hands for card in hand]
    assert sorted(found) == [card for card in range(game.deck.size) if card not in game.missing]


def named_cards(view):
    """Every card that a view names."""
    table = view["table"]
    cards = [it["card"] for it in table.get("cells", ())]
    for seat in table["seats"]:
        cards += [it["card"] for it in seat.get("hand", ())]
        cards += [card for book in seat.get("books", ()) for card in book]
    return {*cards, *(view["pad"] or ())[1:]}


def first_play(player):
    player.until(lambda: any(cell.get("proposed") for cell in player.table["cells"]))


def test_a_match_is_dealt_and_drawn_as_the_device_counts(room):
    player = seated(room, "Shrubbery", "Robin", "Wren", "Owl", target=50)
    deals = set()
    while not player.over:
        game = room.table.sim.app.game
        assert [len(hand) for hand in player.hands()] == game.hands
        assert player.table["pile"] == game.tree
        every_card_once(player)
        if not game.begun:
            deals.add(str(player.hands()))
        player.step()
    assert len(deals) == len(game.rounds) > 1
    assert max(seat["total"] for seat in player.table["seats"]) >= 50
    assert player.table["cells"], "the last shrubbery stays on the table"


def test_the_misprinted_deck_ends_at_23_books():
    with open_room([read_deck("birds-misprint")]) as room:
        player = seated(room, "Game of Birds", "Robin", "Wren")
        player.do("open", hands=True)
        player.until(lambda: player.over)
        assert sum(len(seat["books"]) for seat in player.table["seats"]) == 23
        every_card_once(player)


@pytest.mark.parametrize("game", ["Shrubbery", "Game of Birds"])
def test_the_devices_cards_are_never_named_before_they_are_played(room, game):
    player = seated(room, game, "Robin", DEVICE, target=0)
    deck, most = room.decks[player.table["game"]], 0
    while not player.over:
        view = player.do("show", player=1) if not most else player.view
        offered = {it["card"] for it in player.table.get("cells", ()) if it.get("proposed")}
        secret = set(player.hands()[1]) - offered
        most = max(most, len(secret))
        if "is over" not in view["words"][0]:
            # A card that a person has just handed over was theirs to see.
            assert not secret & named_cards(view | {"pad": None})
            names = {deck.cards[card]["name"] for card in secret}
            assert not names & {*view["words"]} and not any(n in view["advice"] for n in names)
        assert all(set(it) == {"due", "named"} for it in player.table["seats"][1]["row"] if it)
        player.step()
    assert most >= 4


def test_the_row_is_tapped_face_down_and_only_when_the_device_wants_it(room):
    player = seated(room, "Shrubbery", "Robin", DEVICE)
    assert "stay where they are" in player.do("row", place=0)["refusal"]
    player.until(lambda: "row" in player.view["advice"])
    assert player.do("row", place=0)["pad"] == ("shrubbery", None)
    assert room.table.sim.app.game.row == player.hands()[1][:1]
    player.do("plug", **{"in": False})
    player.do("plug", **{"in": True})
    player.choose("Referee")  # which, with no game loaded, would name any card
    assert "stay where they are" in player.do("row", place=0)["refusal"]
    assert "No card" in player.do("row", place=9)["refusal"]


def test_a_hand_is_sent_only_on_request_and_hides_when_the_turn_moves_on(room):
    player = seated(room, "Game of Birds", "Robin", "Wren", "Owl")
    assert named_cards(player.view) == set()
    asker = player.table["asker"]
    assert named_cards(player.do("show", player=asker)) == set(player.hands()[asker])
    while player.table["asker"] == asker:
        player.do("ask", player=(asker + 1) % 3, category=0)
    assert named_cards(player.view) == set()


def test_an_ask_moves_one_card_or_draws_one(room):
    player = seated(room, "Game of Birds", "Robin", "Wren")
    category, asker = room.table.cards.game.category, player.table["asker"]
    before, pile = player.hands(), player.table["pile"]
    wanted = before[1 - asker][0]
    player.do("ask", player=1 - asker, category=category[wanted])
    assert player.hands()[asker] == [*before[asker], wanted]
    assert (player.table["asker"], player.table["pile"]) == (asker, pile)
    absent = min(set(category) - {category[card] for card in player.hands()[1 - asker]})
    player.do("ask", player=1 - asker, category=absent)
    assert (player.table["asker"], player.table["pile"]) == (1 - asker, pile - 1)
    assert [seat["count"] for seat in player.table["seats"]][asker] == 8
    for wrong in ({"player": 1 - asker, "category": 0}, {"player": asker, "category": 99}):
        assert "Ask another player" in player.do("ask", **wrong)["refusal"]


def test_a_book_entered_for_the_wrong_player_costs_them_no_cards_and_undo_brings_it_back(room):
    player = seated(room, "Game of Birds", "Robin", "Wren")
    player.until(lambda: "holds a book" in player.view["advice"])
    before, holder = player.hands(), room.table.shown
    book = find_book(room.table.cards.game, before[holder])
    player.tap(*book)
    player.press(*["right"] * (1 - holder), "ok")
    assert player.table["seats"][1 - holder]["books"] == [book]
    assert player.hands()[1 - holder] == before[1 - holder]
    player.step()
    player.step()
    player.press("undo", "ok")
    assert player.hands() == before


def test_undo_returns_a_play_and_the_card_drawn_after_it(room):
    player = seated(room, "Shrubbery", "Robin", "Wren")
    first_play(player)
    before = player.hands(), player.table["pile"]
    player.press("ok")
    assert player.table["pile"] == before[1] - 1
    player.press("undo", "ok")
    assert (player.hands(), player.table["pile"]) == before


def test_a_card_from_another_hand_changes_places(room):
    player = seated(room, "Shrubbery", "Robin", "Wren")
    top, taken = player.table["cells"][0]["card"], player.hands()[1][2]
    player.tap(taken)
    player.press("ok")
    assert [cell["card"] for cell in player.table["cells"]] == [taken]
    assert player.hands()[1][2] == top


def test_missing_cards_are_not_dealt(room):
    missing = b"".join(map(room.table.sim.app.decks["birds"].key, range(6))).hex()
    player = seated(room, "Game of Birds", "Robin", "Wren", missing_birds=missing)
    assert player.table["pile"] == 72 - 6 - 12
    every_card_once(player)


@pytest.mark.parametrize("turn", range(4))
def test_the_shrubbery_lies_as_on_the_devices_map(room, turn):
    player = seated(room, "Shrubbery", "Robin", "Wren", map_turn=turn)
    first_play(player)
    cells = sorted(player.table["cells"], key=lambda cell: (cell["y"], cell["x"]))
    tiles = [
        (x, y, tile.isupper())
        for y, (style, text) in enumerate(room.table.sim.rows)
        for x, tile in enumerate(text)
        if style & MAP and tile != " "
    ]
    dx, dy = tiles[0][0] - cells[0]["x"], tiles[0][1] - cells[0]["y"]
    assert [(it["x"] + dx, it["y"] + dy, "proposed" in it) for it in cells] == tiles
    assert player.table["seats"][0]["side"] == -turn % 4


def test_the_same_players_get_a_new_shuffle(room):
    player = seated(room, "Shrubbery", "Robin", "Wren")
    header, before = room.table.sim.app.store.game, player.hands()
    player.press("menu")
    player.choose("New game", "Shrubbery", "The same players", "Robin")
    player.press("ok")
    assert room.table.sim.app.store.game == header and player.hands() != before


def test_the_plug_darkens_the_device_and_moves_no_card(room):
    player = seated(room, "Game of Birds", "Robin", "Wren")
    player.until(lambda: any(seat["books"] for seat in player.table["seats"]))
    before = player.hands()
    view = player.do("plug", **{"in": False})
    assert (view["screen"], view["words"], player.hands()) == (None, [], before)
    assert "no power" in player.do("press", button="ok")["refusal"]
    assert "> Resume Game of Birds" in player.do("plug", **{"in": True})["words"]
    assert player.hands() == before


def test_a_round_dropped_to_score_only_is_counted_from_the_table(room):
    player = seated(room, "Shrubbery", "Robin", "Wren", target=0)
    first_play(player)
    player.press("ok")
    count = room.table.cards.game.deck.count_feathers
    seats = zip(player.table["seats"], player.hands(), strict=True)
    scores = [seat["facing"] - count(hand) for seat, hand in seats]
    player.press("menu")
    player.choose("Put it right", "Score only", "For this round")
    player.until(lambda: room.table.cards.game.rounds)
    assert room.table.cards.game.rounds == [scores]


def test_a_tap_brings_its_chirp(room):
    tones = Player(room).do("tap", game="birds", card=0)["tones"]
    assert tones[0][0] == 0 and tones[0][1] > 0 and tones[-1][1] == 0


@pytest.mark.parametrize("game", ["Shrubbery", "Game of Birds"])
def test_meddling_loses_no_card_and_the_game_can_still_be_finished(room, game):
    player, chance = seated(room, game, "Robin", "Wren", DEVICE, target=0), random.Random(1)
    player.do("open", hands=True)
    for _ in range(40):
        for _ in range(3):
            player.step()
        app = room.table.sim.app
        if chance.random() < 0.7 and len(app.stack) == 1:
            player.press("menu")
            player.choose("Put it right")
            fixes = [it for it in app.stack[-1].options if not it.startswith(("End", "Score"))]
            player.choose(chance.choice(fixes or ["End the game"]))
            player.press(*(["ok", "ok"] if fixes else ["undo"]))
        player.tap(chance.randrange(72), chance.randrange(72))
        player.press(*chance.choices(["ok", "undo", "right"], k=2))
        every_card_once(player)
        player.do("plug", **{"in": False})
        player.do("plug", **{"in": True})
        if player.over:
            break
        player.choose("Resume")
    kinds = {event[0] for event in room.table.cards.game.log.since(0)}
    assert kinds & {ev.GIVE, ev.TURN, ev.ALLOWED_PLAY, ev.ALLOWED_BOOK}
    player.until(lambda: player.over)


@pytest.mark.parametrize("game", ["shrubbery", "birds"])
def test_a_watched_game_reaches_its_winner_a_tap_or_press_at_a_time(game):
    watch, done = Watch(read_deck(game), seed=3), []
    watch.table.sim.trace = done.append
    while not watch.over:
        before = len(done)
        watch.step()
        assert len(done) - before <= 1 and len(done) < 2000
    assert watch.table.sim.app.game.winners
    assert {entry["kind"] for entry in done} == {"tag", "press"}


def test_watching_leaves_the_users_game_alone(room, home):
    player = seated(room, "Shrubbery", "Robin", "Wren")
    first_play(player)
    before = (
        room.view(),
        {path: path.read_bytes() for path in home.iterdir() if path.suffix != ".lock"},
    )
    player.do("watch", game="birds")
    for _ in range(25):
        player.do("step")
    assert player.table["game"] == "birds"
    assert "Stop watching" in player.do("press", button="ok")["refusal"]
    assert (player.do("stop"), {path: path.read_bytes() for path in before[1]}) == before
    assert len(before[1]) == 2


def test_a_card_rests_on_the_pad_for_the_read_test(room):
    player = Player(room)
    player.choose("Stickers", "Read test")
    assert "100%" in player.do("tap", game="birds", card=0)["words"]
    player.press("ok")
    assert not room.table.sim.chip.tags
