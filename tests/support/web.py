"""A person at the browser table, without the browser: actions in, views out."""

import random

from birdtable.opponent import greediest
from host_tools.web.moves import Moves
from host_tools.web.table import Table


class Player:
    def __init__(self, room, seed=0):
        self.room = room
        self.random = random.Random(seed)
        self.view = room.view()

    @property
    def table(self):
        return self.view["table"]

    @property
    def sim(self):
        return self.room.table.sim

    @property
    def page(self):
        return self.sim.view.page

    @property
    def game(self):
        """The device's."""
        return self.sim.app.table and self.sim.app.table.game

    def do(self, action, **details):
        self.view = self.room.act({"do": action, **details})
        return self.view

    def press(self, *buttons):
        for button in buttons:
            self.do("press", button=button)

    def confirm(self):
        self.press(*["ok"] * (self.sim.parts - self.sim.view.part))

    def tap(self, *cards):
        for card in cards:
            self.do("tap", game=self.table["game"], card=card)

    def pick(self, *keys):
        for key in keys:
            found = [option.key for option in self.page.options]
            ahead = (found.index(key) - self.page.chosen) % len(found)
            self.press(*min(["right"] * ahead, ["left"] * (len(found) - ahead), key=len))
            self.confirm()

    def menu(self, *keys):
        self.press("menu")
        self.pick(*keys)

    def replug(self):
        self.do("plug", **{"in": False})
        self.do("plug", **{"in": True})

    def start(self, game, *names):
        """`names` are Robin, Wren, Owl and so on in that order, or "gentle" or "keen"."""
        before = self.game
        self.pick("new", game)
        for count, name in enumerate(names):
            self.press("ok" if count < 2 else "left")
            self.pick(name)
        while self.game in (before, None):
            giving_up = [option.key for option in getattr(self.page, "options", ())] == [
                "no",
                "yes",
            ]
            self.pick("yes") if giving_up else self.press("ok")

    @property
    def over(self):
        return self.room.table.cards.game.over

    def hands(self):
        """As the table has them, hidden or not."""
        return [list(hand) for hand in self.room.table.cards.hands]

    def step(self):
        """Do what glows. Failing that, what the guide leaves open: suggest, ask or tap any card."""
        view, table = self.view, self.table or {"seats": []}
        for sticker in view["stickers"]:
            if sticker["due"]:
                return self.do(sticker["act"]["do"], **sticker["act"])
        if view["box"]:
            return self.do("tap", game=view["box"][0], card=view["box"][1])
        for player, seat in enumerate(table["seats"]):
            if seat["look"] and "hand" not in seat and "row" not in seat:
                return self.do("show", player=player)
            for place, pile in [*enumerate(seat.get("row", ())), (None, seat.get("untapped"))]:
                if pile and pile["due"]:
                    return self.do("row", place=place)
        cards = [card for seat in table["seats"] for card in seat.get("hand", ())]
        if due := [card["card"] for card in cards + table.get("cells", []) if card["due"]]:
            return self.tap(due[0])
        if view["button"]:
            return self.press(view["button"])
        if table.get("suggest") or view["riddle"]:
            return self.do("suggest")
        if "All cards" in view["advice"]:
            card = self.random.choice([card for card in range(72) if card not in view["tapped"]])
            return self.do("tap", game=view["deck"] or "shrubbery", card=card)
        assert table.get("asker") is not None, f"jammed: {view['advice']} {view['words']}"
        wanted = [kind for kind in table["categories"] if kind["held"]] or table["categories"]
        asked = self.random.choice([p for p in range(len(table["seats"])) if p != table["asker"]])
        return self.do("ask", player=asked, category=self.random.choice(wanted)["category"])

    def until(self, done, most=3000):
        for _ in range(most):
            if done():
                return
            self.step()
        raise AssertionError(f"no end: {self.view['advice']} {self.view['words']}")


def at_table(room, seed=0, **settings):
    """A player at a room whose shuffles repeat, and whose firmware may not fail."""
    old = room.table
    room.moves = Moves(Table(old.sim.flash.stored(), old.shuffles, old.build, seed, _fail))
    for name, value in settings.items():
        room.table.sim.app.store.set(name, value)
    return Player(room, seed)


def seated(room, game, *names, seed=0, **settings):
    """The same, where this game has just been set up."""
    player = at_table(room, seed, **settings)
    player.start(game, *names)
    return player


def can_play(player, after):
    """The cards of a play by whoever follows `after`, in the order in which they are tapped."""
    who = player.game.after(after)
    play = greediest(player.game.layout, player.hands()[who], who)
    return play and player.sim.app.table.as_shown(play.place, play.cards)


def _fail(error):
    raise error
