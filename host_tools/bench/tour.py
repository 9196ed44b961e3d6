"""The taps and presses that the benchmark measures: every mode, in and around a long match."""

from collections.abc import Sequence

from birdtable import pages
from birdtable.rules import events as ev
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.records.reading import Record
from host_tools.selfplay import played
from host_tools.sim.autoplayer import Hand
from host_tools.sim.simulator import spare_sticker

_MOST_QUESTIONS = 20


def enter(hand: Hand, events: Sequence[object]) -> None:
    for event in events:
        assert isinstance(event, bytes)
        hand.enter(event)


def touch(hand: Hand, game: str, cards: Sequence[int]) -> None:
    for card in cards:
        hand.sim.tap(hand.sim.tag(game, card))


def back(hand: Hand) -> None:
    """To the game, or the first screen."""
    hand.until(lambda: not hand.sim.depth, "no way back", "undo")


def take_back(hand: Hand) -> None:
    """The last entry, and whatever has been tapped since."""
    count = hand.game.log.count
    back(hand)
    hand.until(lambda: hand.sim.depth, "no question", "undo")
    hand.confirm()
    back(hand)
    if hand.game.log.count != count - 1:
        raise hand.stuck("the entry was not taken back")


def set_up(hand: Hand, record: Record, way: str, birds: Sequence[int]) -> None:
    """From the first screen or the menu to the game, with a favorite bird for each person."""
    hand.pick("new", way)
    for player, bird in zip(range(len(record.players)), birds, strict=False):
        if player == record.rules.get("seat"):
            hand.press("left" if player > 1 else "ok")
            hand.pick("keen")
        else:
            touch(hand, record.deck.game, [bird])
    hand.confirm()
    for _ in range(_MOST_QUESTIONS):
        if not hand.sim.depth:
            return
        keys = [option.key for option in getattr(hand.page, "options", ())]
        wanted = [key for key in ("yes", record.first) if key in keys]
        hand.pick(wanted[0]) if wanted else hand.confirm()
    raise hand.stuck("the game does not begin")


def tools(hand: Hand) -> None:
    """Every tool, from a person's turn in Shrubbery and back to it."""
    game = hand.game
    unseen = [
        card for card in range(game.deck.size) if not game.seen[card] and card not in game.row
    ]
    hand.press("left")
    touch(hand, "shrubbery", unseen[:4])
    hand.press("ok", "undo")
    touch(hand, "birds", (0, 1, 2))
    hand.press("left")
    hand.confirm()
    hand.press("right", "ok")
    touch(hand, "shrubbery", [*unseen[:2], unseen[0]])
    hand.press("undo", "undo", "undo", "undo")
    back(hand)
    hand.sim.tap(spare_sticker(9))
    hand.confirm()
    hand.choose(0)
    back(hand)
    hand.press("menu")
    hand.pick("hint")
    touch(hand, "shrubbery", unseen[: min(4, game.hands[game.turn])])
    hand.confirm()
    back(hand)
    other, name = game.after(game.turn), hand.sim.view.scores[game.turn].player.name
    for keys in (
        ("right", "missed", other),
        ("right", "end_game"),
        ("turn_map",),
        ("evening",),
        ("help", "shrubbery"),
        ("help", "birds"),
        ("settings",),
        ("players", name, "rename"),
        ("players", name, "bird"),
        ("stickers", "enrol", "birds"),
        ("stickers", "read_test"),
        ("stickers", "check", "shrubbery"),
        ("self_test",),
    ):
        hand.press("menu")
        hand.pick(*keys)
        back(hand)
    hand.press("menu")
    hand.pick("sheets")
    hand.confirm()
    hand.confirm()
    back(hand)
    hand.enter(ev.event(ev.END_ROUND))
    take_back(hand)
    hand.enter(ev.event(ev.SCORE_ONLY, payload=[0]))
    hand.confirm()
    touch(hand, "shrubbery", unseen[:3])
    take_back(hand)


def other_games(hand: Hand, birds: DeckFile) -> None:
    """The match is put aside for the little games and for Game of Birds, then resumed."""
    hand.press("menu")
    hand.pick("home")
    touch(hand, "birds", (5,))
    back(hand)
    hand.pick("little")
    for little in ("find", "finish"):
        hand.pick(little)
        hand.confirm()  # who is playing
        touch(hand, "birds", (5, 25, 45))
        hand.confirm()
        wanted = hand.sim.view.actions.tap
        assert wanted
        touch(hand, "birds", wanted.cards[:1])
        hand.press("ok", "undo", "left")
    back(hand)
    books = played(birds, 4, 1)
    set_up(hand, books, "birds", (3, 13, 23, 33))
    enter(hand, books.events[:3])
    hand.confirm()
    back(hand)
    hand.put_right("give", 0, 1)
    hand.press("undo", "ok", "menu")
    seated = Record(birds, ["", ""], 0, {"seat": 1}, [])
    set_up(hand, seated, "birds", (3, 0))
    touch(hand, "birds", (0, 1, 30, 2, 40, 50))
    hand.confirm()
    hand.close_notes()
    hand.press("left")
    touch(hand, "birds", (70,))
    hand.press("right", "left")
    touch(hand, "birds", (60,))
    hand.enter(ev.event(ev.END_GAME))
    assert isinstance(hand.page, pages.Winner)
    hand.press("menu")
    hand.pick("home")
    hand.resume()


def whole_tour(hand: Hand) -> None:
    """From the first screen of a new device."""
    shrubbery, birds = read_deck("shrubbery"), read_deck("birds")
    hand.pick("settings", "hints")
    back(hand)
    match = played(shrubbery, 4, 1)
    set_up(hand, match, "shrubbery", (0, 10, 20, 30))
    enter(hand, match.events[:60])
    tools(hand)
    other_games(hand, birds)
    hand.press("undo", "ok")
    back(hand)
    hand.press("menu")
    seated = played(shrubbery, 3, 1, seat=2)
    set_up(hand, seated, "shrubbery", (0, 10, 20))
    enter(hand, seated.events[:14])


def quick_tour(hand: Hand) -> None:
    """A few of the whole tour's commonest screens."""
    match = played(read_deck("shrubbery"), 4, 1)
    set_up(hand, match, "shrubbery", (0, 10, 20, 30))
    enter(hand, match.events[:8])
    for key in ("turn_map", "settings"):
        hand.press("menu")
        hand.pick(key)
        back(hand)
    hand.press("menu")
    hand.pick("home")
    touch(hand, "birds", (5, 6, 7))
    back(hand)
    hand.resume()
