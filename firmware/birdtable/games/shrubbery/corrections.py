"""Shrubbery's ways of getting back in step with the table: turns, Undo, scores and seats."""

from __future__ import annotations

from typing import TYPE_CHECKING

from birdtable import games, rules, widgets
from birdtable.games import shrubbery
from birdtable.pages import Order
from birdtable.rules import events as ev
from birdtable.rules.game import COUNTS, HANDS, TURNS
from birdtable.rules.layout import Layout
from birdtable.rules.shrubbery import Shrubbery
from birdtable.shell.mode import (
    RETURN,
    Item,
    Menu,
    Mode,
    Notice,
    Step,
    item,
    replace,
    return_to,
    show,
)
from birdtable.text import N_, _, listed

if TYPE_CHECKING:
    from birdtable.games.shrubbery.table import ShrubberyTable

_ENTRIES = {
    ev.HOLD: N_("The last card that I took."),
    ev.START: N_("The first card: {cards}."),
    ev.PLAY: N_("{name} laid {cards}."),
    ev.ALLOWED_PLAY: N_("{name} laid {cards}."),
    ev.PASS: N_("{name} passed."),
    ev.CLAIM: N_("The last turn was given to {name}."),
    ev.LAST_ROUND: N_("That this is the last round."),
    ev.TURN: N_("It was made {name}'s turn."),
    ev.HAND: N_("{name}'s leftover hand."),
    ev.ALLOWED_HAND: N_("{name}'s leftover hand."),
    ev.END_ROUND: N_("The round was ended early."),
    ev.SCORE_ONLY: N_("The change to score only."),
    ev.COUNT: N_("{name}'s score for the round."),
    ev.SCORE: N_("{name}'s score for the round."),
    ev.CORRECT: N_("{name}'s score was corrected."),
    ev.OPENING: N_("{name}'s score was corrected."),
    ev.JOIN: N_("{name} joined."),
    ev.LEAVE: N_("{name} left."),
}


def put_it_right(table: ShrubberyTable) -> list[Item]:
    game = table.game
    entry, items = table.entry, []
    if game.over:
        return []
    turns = game.phase == TURNS and not game.owed()
    own = turns and game.turn == game.seat and entry.player is None
    if own:
        note = _("For when my cards were laid in another way.")
        items.append(
            item("take_over", _("Enter my turn yourself"), lambda: _take_over(table), note)
        )
    elif turns or (game.phase == HANDS and not game.owed()):
        if (turns or entry.ago) and len(entry.cards) > 1:
            items.append(item("reverse", _("The other way round"), lambda: _reverse(table)))
        items.append(games.corrections.allowing(table))
    if game.phase in (TURNS, HANDS) and not game.owed():
        items.append(
            item("missed", _("A turn nobody tapped"), lambda: shrubbery.missed_turn.whose(table))
        )
    if game.phase == TURNS:
        items.append(item("whose_turn", _("Change whose turn it is"), lambda: _whose_turn(table)))
    if not (game.phase == COUNTS and game.score_only):
        note = _("For when the map is beyond mending.")
        items.append(item("score_only", _("Score only"), lambda: score_only(table), note))
    if game.phase == TURNS:
        items.append(item("end_round", _("End the round now"), lambda: _end_round(table)))
    return items


def _take_over(table: ShrubberyTable) -> Step:
    table.entry = table.entry_class()
    table.entry.player = table.game.seat
    return RETURN


def _reverse(table: ShrubberyTable) -> Step:
    table.entry.cards.reverse()
    return RETURN


def _whose_turn(table: ShrubberyTable) -> Step:
    def pick(player: int) -> Step:
        entry = table.entry.interrupted or table.entry
        own = table.game.seat in (player, entry.player)
        return table.enter(ev.event(ev.TURN, player), table.entry_class(() if own else entry.cards))

    players = table.going_left(table.game.after(table.game.turn))
    return replace(widgets.choosing.Who(table.app, _("Whose turn is it?"), players, pick))


def score_only(table: ShrubberyTable) -> Step:
    def choice(rest: int, label: str) -> Item:
        return item(rest, label, lambda: table.enter(ev.event(ev.SCORE_ONLY, ev.NOBODY, (rest,))))

    items = [choice(0, _("For this round"))]
    if table.game.seat == ev.NOBODY:  # the device cannot play its own hand without the map
        items.append(choice(1, _("For the whole match")))
    return show(Menu(table.app, _("Count cards at the end"), items))


def whose_was_it(table: ShrubberyTable) -> Step:
    others = [table.players[player] for player in table.others(table.game.mover)]

    def give(player: int) -> Step:
        return table.enter(ev.event(ev.CLAIM, player))

    return show(widgets.choosing.Who(table.app, _("Whose turn was that?"), others, give))


def score_it_first(table: ShrubberyTable) -> Mode:
    def score() -> Step:
        entry = table.entry if table.game.phase != TURNS else table.entry_class()
        entry.counting = True
        return table.enter(ev.event(ev.LAST_ROUND), entry)

    def end() -> Step:
        return table.enter(ev.event(ev.END_GAME))

    items = [
        item("with", _("Score this round, then end"), score, _("Whoever leads then wins.")),
        item("without", _("End without it"), end, _("This round does not count.")),
    ]
    return Menu(table.app, _("End the game?"), items)


def _end_round(table: ShrubberyTable) -> Step:
    text, end = _("The hands are tapped and scored as usual."), ev.event(ev.END_ROUND)
    return show(Notice(table.app, _("End the round?"), text, _("End it"), lambda: table.enter(end)))


def _player(game: Shrubbery) -> int:
    """Whose the last entry is."""
    event = game.log.last()
    if ev.player_of(event) != ev.NOBODY:
        return ev.player_of(event)
    return game.mover if ev.kind_of(event) in ev.TURNS else game.players - 1


def last_entry(table: ShrubberyTable) -> str:
    game = table.game
    event = ev.turn_of(game.log.last())
    cards = listed([table.deck.name(card) for card in ev.cards_of(event)])
    text = _(_ENTRIES[ev.kind_of(event)]).format(name=table.names[_player(game)], cards=cards)
    if ev.kind_of(game.log.last()) == ev.CLAIM and game.skipped:
        text = table.passed(game.skipped)[0].text + "\n" + text
    if game.memo():
        text += "\n" + _("Round {number} opens again.").format(number=len(game.rounds))
    return text


def take_back(table: ShrubberyTable) -> list[Order]:
    game = table.game
    player, layout, row = _player(game), game.layout, [list(pile) for pile in game.piles]
    rounds, drew = len(game.rounds), game.hands[player] > 0
    skipped = game.skipped if ev.kind_of(game.log.last()) == ev.CLAIM else []
    event = table.undo()
    kind, cards, orders = ev.kind_of(event), ev.cards_of(event), []
    entry = table.entry
    # A hand counted on its last tap, so that is the one to take back.
    if kind in (ev.HAND, ev.ALLOWED_HAND) and player != game.seat:
        entry.player, entry.allowed, entry.cards = player, kind == ev.ALLOWED_HAND, list(cards[:-1])
    elif kind in (ev.COUNT, ev.SCORE):
        entry.player, entry.counting = player, True
        if kind == ev.COUNT:
            entry.facing = list(ev.facing_of(event))
            entry.cards = list(cards[len(entry.facing) : -1])
    if len(game.rounds) != rounds or kind == ev.MISSED:  # the cards lie as they did
        return []
    if kind == ev.START:
        return [table.order("pick_up", _("Take it off the table:"), None, cards)]
    kind = ev.kind_of(ev.turn_of(event))
    if kind in ev.TURNS + (ev.CLAIM,):
        text = _("The card drawn for {name} goes back on the tree.")
        if kind != ev.CLAIM:
            drawers = ([player] if drew else []) + skipped[::-1]
            orders += [table.order("put_back", text, each) for each in drawers]
        if cards and player != game.seat:
            orders.append(table.order("pick_up", _("{name} picks up:"), player, cards))
        orders += _turned_back(table, layout)
    if row and (kind in ev.TURNS or kind == ev.HOLD):
        orders += games.corrections.row_orders(table, row, True)
    return orders


def _turned_back(table: ShrubberyTable, undone: Layout) -> list[Order]:
    layout, orders = table.game.layout, []
    turned = [card for card in layout.cards.values() if layout.faces[card] != undone.faces[card]]
    for owner in sorted({layout.faces[card] for card in turned}):
        some = sorted([card for card in turned if layout.faces[card] == owner])
        if owner == ev.NOBODY:
            orders.append(table.order("turn", _("This faces nobody again:"), None, some))
        else:
            orders.append(table.order("turn", _("Turn back to face {name}:"), owner, some))
    return orders


def sheet(table: ShrubberyTable, player: int) -> list[Item]:
    game, note = table.game, _("OK corrects this score.")

    def line(number: int) -> Item:
        label = _("Round {number}").format(number=number + 1)
        points = str(game.rounds[number][player])
        return item(number, label, lambda: correcting(table, number, player), note, points)

    def opening() -> Step:
        who = table.players[player]
        title = _("{name}, on joining").format(name=who.name)
        return show(
            widgets.typing_in.Typing(
                table.app, title, who, game.opening[player], lambda it: _open(table, player, it)
            )
        )

    lines = [line(number) for number in range(len(game.rounds))]
    joined = rules.changes.joined_in(game, player)
    if joined is not None:
        lines.insert(
            joined, item("opening", _("On joining"), opening, note, str(game.opening[player]))
        )
    return lines


def change_a_score(table: ShrubberyTable, by: int) -> Step:
    """Of the round that has just been scored. Left begins with the last player."""
    last = len(table.game.rounds) - 1
    title = _("After round {number}").format(number=last + 1)
    sheets = games.corrections.Sheets(table, title, lambda player: correcting(table, last, player))
    sheets.chosen = 0 if by > 0 else len(table.game.order) - 1
    return show(sheets)


def _open(table: ShrubberyTable, player: int, points: int) -> Step:
    return table.enter(ev.event(ev.OPENING, player, ev.pack(points)), table.entry)


def correcting(table: ShrubberyTable, number: int, player: int) -> Step:
    game, who = table.game, table.players[player]

    def done(points: int) -> Step:
        before = {
            each: rules.changes.fair_opening(game, each)
            for each in range(game.players)
            if rules.changes.joined_in(game, each) is not None
        }
        table.enter(ev.event(ev.CORRECT, player, ev.pack(points) + ev.pack(number)), table.entry)
        return _move_openings(table, before)

    title = _("{name}, round {number}").format(name=who.name, number=number + 1)
    return show(widgets.typing_in.Typing(table.app, title, who, game.rounds[number][player], done))


def _move_openings(table: ShrubberyTable, before: dict[int, int]) -> Step:
    """Whoever joined began with the lowest total (S19), which a correction may have moved."""
    game = table.game
    for player in sorted(before):
        by = rules.changes.fair_opening(game, player) - before[player]
        if by:
            break
    else:
        return RETURN
    old = game.opening[player]

    def move() -> Step:
        _open(table, player, old + by)
        del before[player]
        return _move_openings(table, before)

    text = _("{name} joined with the lowest total. That now gives {new}, not {old}.")
    text = text.format(name=table.names[player], new=old + by, old=old)
    return return_to(Notice(table.app, _("Move the start?"), text, _("Move it"), move))
