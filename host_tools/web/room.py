"""The user's table and the one to watch, behind the page's actions and its view."""

from typing import Any

from birdtable.drivers.buttons import NAMES
from birdtable.view import MAP
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.web.advice import Advice, advise
from host_tools.web.keeping import Keeper
from host_tools.web.pictures import Screens
from host_tools.web.scene import Json, scene
from host_tools.web.table import NotNow, Table
from host_tools.web.watch import Watch
from host_tools.web.words import rules_in_force


class Room:
    """Use it from one thread at a time."""

    def __init__(self, decks: dict[str, DeckFile], table: Table, keeper: Keeper) -> None:
        self.decks = decks
        self.table = table
        self.language = "en"
        self.screens = Screens()
        self._keeper = keeper
        self._watch: Watch | None = None
        self._unsaved = self._held = ""

    def act(self, action: object) -> Json:
        """Do what the page asks, and return the view. Raises BadInput if it is malformed."""
        try:
            self._act(action)
        except NotNow as refusal:
            return self.view() | {"refusal": str(refusal)}
        try:
            self._keeper.save(self.table.sim.flash.stored(), self.table.shuffle)
            self._unsaved = ""
        except BadInput as error:
            self._unsaved = f"This game will not survive a restart. {error}"
        return self.view()

    def view(self) -> Json:
        watch = self._watch
        table = watch.table if watch else self.table
        advice = advise(table)
        if watch:
            advice = Advice(watch.caption, "" if watch.over else advice.button, advice.cards[:1])
        text = advice.text
        if advice.look is not None and table.cards and advice.look != table.cards.game.seat:
            hidden = not table.is_shown(advice.look)
            text += f" First show {table.names[advice.look]}'s hand." * hidden
        game = table.cards.game if table.cards else None
        rows = table.sim.rows if table.on else []
        return {
            "on": table.on,
            "screen": self.screens.address(rows) if rows else None,
            "words": [words.strip() for style, words in rows if words.strip() and not style & MAP],
            "tones": table.take_tones(),
            "pad": table.pad,
            "pressed": table.pressed,
            "advice": text,
            "button": advice.button,
            "box": advice.box,
            "openHands": table.open_hands,
            "watching": watch and {"over": watch.over, "paused": watch.paused},
            "buttons": NAMES,
            "rules": game and rules_in_force(game.deck.game, game.rules),
            "where": "box" if advice.box else "table" if advice.cards else None,
            "deck": advice.box[0] if advice.box else game and game.deck.game,
            "tapped": [],
            "stickers": [],
            "unsaved": self._unsaved,
            "table": scene(table, advice),
        }

    def _act(self, action: Any) -> None:
        table = self.table
        match action:
            case {"do": "watch", "game": str(game)} if game in self.decks:
                self._watch = Watch(self.decks[game])
            case {"do": "step"}:
                if self._watch:
                    self._watch.step()
            case {"do": "pause", "paused": bool(paused)}:
                if self._watch:
                    self._watch.paused = paused
            case {"do": "down", "button": str(button)} if button in NAMES:
                self._held = button
            case {"do": "up"}:
                self._act({"do": "press", "button": self._held})
            case {"do": "stop"}:
                self._watch = None
            case {"do": str()} if self._watch:
                raise NotNow("Stop watching to play yourself.")
            case {"do": "press", "button": str(button)} if button in NAMES:
                table.press(button)
            case {"do": "tap", "game": str(game), "card": int(card)} if self._has(game, card):
                table.tap(game, card)
            case {"do": "row", "place": int(place)} if place >= 0:
                table.tap_row(place)
            case {"do": "ask", "player": int(player), "category": int(kind)} if player >= 0:
                table.ask(player, kind)
            case {"do": "show", "player": int() | None as player}:
                table.show(player)
            case {"do": "open", "hands": bool(hands)}:
                table.keep_open(hands)
            case {"do": "suggest"}:
                table.suggest()
            case {"do": "plug", "in": bool(plugged)}:
                table.plug(plugged)
            case _:
                raise BadInput("the table knows no such action")

    def _has(self, game: str, card: int) -> bool:
        return game in self.decks and card in range(len(self.decks[game].cards))
