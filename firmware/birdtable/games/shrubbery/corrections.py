"""Shrubbery's ways of getting back in step with the table."""

from birdtable.games.corrections import allowing
from birdtable.games.table import Entry
from birdtable.rules import events as ev
from birdtable.rules.shrubbery import COUNTS, HANDS, TURNS
from birdtable.shell.mode import RETURN, Menu, Notice, item, replace, show
from birdtable.text import _
from birdtable.tools.who import Who

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.games.shrubbery.table import ShrubberyTable
    from birdtable.shell.mode import Item, Step


def corrections(table: "ShrubberyTable") -> "list[Item]":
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
        if turns and len(entry.cards) > 1:
            items.append(item("reverse", _("The other way round"), lambda: _reverse(table)))
        items.append(allowing(table))
    if turns:
        items.append(item("missed", _("A turn nobody tapped"), lambda: _missed(table)))
    if game.phase == TURNS:
        items.append(item("whose_turn", _("Change whose turn it is"), lambda: _whose_turn(table)))
    if not (game.phase == COUNTS and game.score_only):
        note = _("For when the map is beyond mending.")
        items.append(item("score_only", _("Score only"), lambda: _score_only(table), note))
    if game.phase == TURNS:
        items.append(item("end_round", _("End the round now"), lambda: _end_round(table)))
    return items


def _take_over(table: "ShrubberyTable") -> "Step":
    table.entry = Entry()
    table.entry.player = table.game.seat
    return RETURN


def _reverse(table: "ShrubberyTable") -> "Step":
    table.entry.cards.reverse()
    return RETURN


def _who(table: "ShrubberyTable", title: str, pick: "Callable[[int], Step]", likely: int) -> "Step":
    game = table.game
    players = [table.players[player] for player in game.order]
    return replace(Who(table.app, title, players, pick, game.order.index(likely)))


def _waiting(table: "ShrubberyTable") -> list[int]:
    """The cards that the player in turn has tapped."""
    entry = table.entry
    return entry.cards if entry.player is None else entry.aside


def _whose_turn(table: "ShrubberyTable") -> "Step":
    def pick(player: int) -> "Step":
        kept = _waiting(table) if player != table.game.seat else ()
        return table.enter(ev.event(ev.TURN, player), Entry(kept))

    return _who(table, _("Whose turn is it?"), pick, table.game.after(table.game.turn))


def _missed(table: "ShrubberyTable") -> "Step":
    from birdtable.rules.missed import gaps, turns_since

    app, waiting = table.app, _waiting(table)
    game = table.game

    def what(player: int, ago: int) -> "Step":
        def played() -> "Step":
            entry = table.entry = Entry()
            entry.player, entry.ago, entry.aside = player, ago, waiting
            return RETURN

        passed = ev.missed(player, ago, ev.event(ev.PASS))
        items = [item("played", _("Played cards"), played)]
        items.append(item("passed", _("Passed"), lambda: table.enter(passed, Entry(waiting))))
        items.append(item("forgotten", _("Nobody remembers"), lambda: _score_only(table)))
        title = _("What did {name} do?").format(name=table.names[player])
        return show(Menu(app, title, items))

    def moment(player: int, ago: int) -> "Item":
        later, label, note = turns_since(game, ago), _("Just now"), ""
        if later:
            label = _("Before {name}'s turn").format(name=table.names[later[0][0]])
            note = ", ".join([table.deck.name(card) for card in later[0][1][:2]])
        return item(ago, label, lambda: what(player, ago), note)

    def when(player: int) -> "Step":
        moments = gaps(game, player)
        if not moments:
            return what(player, 0)
        if turns_since(game, moments[0]):
            moments.append(0)
        return show(Menu(app, _("When was it?"), [moment(player, ago) for ago in moments]))

    likely = [player for player in game.order if gaps(game, player)] + [game.turn]
    return _who(table, _("Whose turn was it?"), when, likely[0])


def _score_only(table: "ShrubberyTable") -> "Step":
    def choice(rest: int, label: str) -> "Item":
        return item(rest, label, lambda: table.enter(ev.event(ev.SCORE_ONLY, ev.NOBODY, (rest,))))

    items = [choice(0, _("For this round"))]
    if table.game.seat == ev.NOBODY:  # the device cannot play its own hand without the map
        items.append(choice(1, _("For the whole match")))
    return show(Menu(table.app, _("Count cards at the end"), items))


def _end_round(table: "ShrubberyTable") -> "Step":
    text, end = _("The hands are tapped and scored as usual."), ev.event(ev.END_ROUND)
    return show(Notice(table.app, _("End the round?"), text, _("End it"), lambda: table.enter(end)))
