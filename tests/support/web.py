"""A person at the browser table, without the browser: actions in, views out."""

import random

from birdtable.view import INVERSE

from host_tools.web.table import Table


class Player:
    def __init__(self, room, seed=0):
        self.room = room
        self.random = random.Random(seed)
        self.view = room.view()

    @property
    def table(self):
        return self.view["table"]

    def do(self, action, **details):
        self.view = self.room.act({"do": action, **details})
        return self.view

    def press(self, *buttons):
        for button in buttons:
            self.do("press", button=button)

    def tap(self, *cards):
        for card in cards:
            self.do("tap", game=self.table["game"], card=card)

    def choose(self, *options):
        for option in options:
            for _ in range(30):
                rows = self.room.table.sim.rows
                if any(style == INVERSE and text.startswith(f"> {option}") for style, text in rows):
                    break
                self.press("right")
            else:
                raise AssertionError(f"no {option!r} in {self.view['words']}")
            self.press("ok")

    def start(self, game, *names):
        self.choose("New game", game, f"{len(names)} players", *names)
        while not self.playing:
            self.press("ok")

    @property
    def playing(self):
        return self.room.table.sim.app.game is not None

    @property
    def over(self):
        return any(seat["won"] for seat in self.table["seats"])

    def hands(self):
        """As the table has them, hidden or not."""
        return [list(hand) for hand in self.room.table.cards.hands]

    def step(self):
        """Do what the page marks as due, or else ask, or ask for a suggestion."""
        table = self.table
        for player, seat in enumerate(table["seats"]):
            if seat["look"] and "hand" not in seat and "row" not in seat:
                return self.do("show", player=player)
            for place, card in enumerate(seat.get("row", ())):
                if card and card["due"]:
                    return self.do("row", place=place)
        cards = [card for seat in table["seats"] for card in seat.get("hand", ())]
        if due := [card["card"] for card in cards + table.get("cells", []) if card["due"]]:
            return self.tap(due[0])
        if self.view["button"]:
            return self.press(self.view["button"])
        if table.get("suggest"):
            return self.do("suggest")
        assert table.get("asker") is not None, f"jammed: {self.view['advice']} {self.view['words']}"
        wanted = [kind for kind in table["categories"] if kind["held"]] or table["categories"]
        asked = self.random.choice([p for p in range(len(table["seats"])) if p != table["asker"]])
        return self.do("ask", player=asked, category=self.random.choice(wanted)["category"])

    def until(self, done, most=3000):
        for _ in range(most):
            if done():
                return
            self.step()
        raise AssertionError(f"no end: {self.view['advice']} {self.view['words']}")


def seated(room, game, *names, seed=0, **settings):
    """A player at a room where this game has just been set up, with a shuffle that repeats."""
    room.table = Table(room.table.sim.flash.stored(), room.table.shuffle, seed, report=_fail)
    for name, value in settings.items():
        room.table.sim.app.store.set(name, value)
    player = Player(room, seed)
    player.start(game, *names)
    return player


def _fail(error):
    raise error
