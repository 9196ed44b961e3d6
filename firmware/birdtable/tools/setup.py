"""Set-up: the game, then its players. Each question lies on the last, so Undo goes back one."""

from birdtable.games import GAMES, kind_of
from birdtable.shell.app import DEVICE
from birdtable.shell.mode import Menu, item, refuse, show
from birdtable.text import _
from birdtable.tools.seats import Seating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.games.kind import Kind, Rules
    from birdtable.shell.app import App
    from birdtable.shell.mode import Item, Step


def which_game(app: "App") -> Menu:
    def way(kind: "Kind", label: str, note: str, rules: "Rules") -> "Item":
        key = " ".join([kind.name] + sorted(rules))
        return item(key, label, lambda: _seat(app, kind, rules), note)

    kinds = [kind_of(game) for game in GAMES]
    return Menu(app, _("Which game?"), [way(kind, *each) for kind in kinds for each in kind.ways()])


def _seat(app: "App", kind: "Kind", rules: "Rules") -> "Step":
    deck = app.decks.get(kind.name)
    if not deck:
        text = _("This game's deck is missing or damaged. Run birdtable install on a computer.")
        return refuse(app, _("No deck"), text)
    most = kind.most_players(deck.size - len(app.missing(deck)))
    if most < 2:
        return refuse(app, _("Too few cards"), _("This deck has too few cards to deal."))
    return show(_NewPlayers(app, kind, rules, most))


class _NewPlayers(Seating):
    def __init__(self, app: "App", kind: "Kind", rules: "Rules", most: int) -> None:
        super().__init__(app, [], 2, most)
        self.kind = kind
        self.rules = rules
        self.strength = "keen"

    def others(self) -> "list[Item]":
        def device(strength: str) -> "Step":
            self.strength = strength
            return self.seat_and_close([DEVICE])

        items, last = super().others(), self.app.store.games.get(self.app.store.latest)
        sits = self.kind.can_sit(self.rules)
        if sits and DEVICE not in self.names:
            note = _("The device plays a hand of its own.")
            items.append(item("gentle", _("Birdtable (gentle)"), lambda: device("gentle"), note))
            items.append(item("keen", _("Birdtable (keen)"), lambda: device("keen"), note))
        if last and not self.names:
            names = self.app.at_table(last["game"])
            if len(names) <= self.most and (sits or DEVICE not in names):
                self.strength = last["rules"].get("strength", "keen")
                same = item("same", _("The same players"), lambda: self.seat_and_close(names))
                items.insert(0, same)
        return items

    def done(self) -> "Step":
        from birdtable.tools.deal import deal, dealer
        from birdtable.tools.who import Who

        app, kind, names, rules = self.app, self.kind, list(self.names), dict(self.rules)
        if DEVICE in names:
            rules["seat"], rules["strength"] = names.index(DEVICE), self.strength

        def ready(first: int) -> "Step":
            return deal(app, kind, names, first, rules)

        people = [player for player in self.players() if player.name != DEVICE]
        if kind.first_by_chance:
            return ready(dealer(app, kind, names))
        if len(people) == 1:
            return ready(people[0].number)
        return show(Who(app, _("Who is youngest?"), people, ready))  # S2
