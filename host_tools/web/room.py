"""The user's table and the one to watch, behind the page's actions and its view."""

import shlex
from typing import Any

from birdtable.drivers.controls import NAMES
from birdtable.games import kind_of
from birdtable.text import _
from host_tools.decks import learned
from host_tools.decks.model import DeckFile
from host_tools.errors import BadInput
from host_tools.web.advice import Advice, sentences
from host_tools.web.guide import advise
from host_tools.web.moves import Moves, NotNow
from host_tools.web.pictures import Faces, Screens
from host_tools.web.scene import box, loose_stickers, scene
from host_tools.web.state_file import StateFile
from host_tools.web.table import Table
from host_tools.web.view import View
from host_tools.web.watch import Watch
from host_tools.web.words import rules_in_force, speaking

_LONGEST_HOLD = 5000  # milliseconds in one action


class Room:
    """Use it from one thread at a time."""

    def __init__(self, decks: dict[str, DeckFile], table: Table, file: StateFile) -> None:
        self._installed = decks
        self._fingerprints = ""
        self.moves = Moves(table)
        self.language = table.build.language
        self.screens = Screens()
        self._file = file
        self._watch: Watch | None = None
        self._unsaved = ""
        self._follow_decks()

    @property
    def table(self) -> Table:
        return self.moves.table

    def act(self, action: object) -> View:
        """Do what the page asks, and return the view. Raises BadInput if it is malformed."""
        with speaking(self.language):
            try:
                self._act(action)
            except NotNow as refusal:
                view = self._view()
                view["refusal"] = str(refusal)
                return view
            self._follow_decks()
            try:
                self._file.save(self.table.sim.flash.stored(), self.table.shuffles)
                self._unsaved = ""
            except BadInput as error:
                text = _("This game will not survive a restart. {reason}")
                self._unsaved = text.format(reason=error)
            return self._view()

    def view(self) -> View:
        with speaking(self.language):
            return self._view()

    def _follow_decks(self) -> None:
        """The device may have learned a deck, which then takes the installed one's place."""
        table, app = self.table, self.table.sim.app
        fingerprints = " ".join(deck.fingerprint for deck in app.decks.values())
        if fingerprints != self._fingerprints:
            self._fingerprints = fingerprints
            self.decks = self._installed | learned.in_use(app.store)
            self.faces = Faces(self.decks, self.language)
        if table.cards and self.decks[table.game] is self._installed[table.game]:
            table.shuffle.deck = self.decks[table.game].source

    def _other_deck(self) -> str:
        """The device cannot name the deck that a game waits for, and the table can."""
        table, app = self.table, self.table.sim.app
        text = _("To go on with {game}, start the simulator with --deck {deck}")
        return sentences(
            *(
                text.format(game=kind_of(game).title(), deck=shlex.quote(it.deck))
                for game, it in table.shuffles.items()
                if it.deck and not app.table and app.unfinished(game)
                if game in app.decks and it.game["deck"] != app.decks[game].fingerprint
            )
        ).removesuffix(".")

    def _view(self) -> View:
        watch = self._watch
        moves = watch.moves if watch else self.moves
        table, game = moves.table, moves.table.cards and moves.table.cards.game
        advice = Advice(watch.caption, where="table") if watch else advise(table)
        text, look = advice.text, advice.look
        if game and look is not None and look != game.seat and not table.is_shown(look):
            text = sentences(text, _("First show the hand."))
        deck, tapped = box(table)
        return {
            "on": table.on,
            "screen": self.screens.address(table.sim) if table.on else None,
            "brightness": table.sim.app.setting("brightness"),
            "words": table.sim.text().split("\n") if table.on else [],
            "tones": moves.take_tones(),
            "said": moves.take_said(),
            "decks": self._fingerprints,
            "pad": moves.pad,
            "pressed": moves.pressed,
            "buttons": [button for button in NAMES if button in table.build.buttons],
            "corners": tuple(table.build.corners),
            "advice": text,
            "notice": moves.notice or self._other_deck(),
            "button": advice.button,
            "box": advice.box,
            "where": advice.where,
            "riddle": table.puzzling,
            "laid": table.laid_out[1] if table.laid_out else [],
            "openHands": table.open_hands,
            "watching": {"over": watch.over, "paused": watch.paused} if watch else None,
            "unsaved": self._unsaved,
            "rules": rules_in_force(table.game, game.rules) if game else None,
            "table": scene(table, advice),
            "deck": deck,
            "tapped": tapped,
            "stickers": loose_stickers(table, advice),
        }

    def _act(self, action: Any) -> None:
        moves, table = self.moves, self.table
        match action:
            case {"do": "watch", "game": str(game)} if game in self.decks:
                self._watch = Watch(self.decks[game], table.build)
            case {"do": "step"}:
                if self._watch:
                    self._watch.step()
            case {"do": "pause", "paused": bool(paused)}:
                if self._watch:
                    self._watch.paused = paused
            case {"do": "stop"}:
                self._watch = None
            case {"do": str()} if self._watch:
                raise NotNow(_("Stop watching to play yourself."))
            case {"do": "press", "button": str(button)} if button in NAMES:
                moves.press(button)
            case {"do": "down", "button": str(button), "ms": int(ms)} if (
                button in NAMES and 0 <= ms <= _LONGEST_HOLD
            ):
                moves.down(button, ms)
            case {"do": "up"}:
                moves.up()
            case {"do": "tap", "game": str(game), "card": int(card)} if self._has(game, card):
                moves.tap(game, card)
            case {"do": "row", "place": int() | None as place} if (place or 0) >= 0:
                moves.tap_row(place)
            case {"do": "spare"}:
                moves.tap_spare()
            case {"do": "token", "name": str(name)}:
                moves.tap_token(name)
            case {"do": "ask", "player": int(player), "category": int(kind)} if player >= 0:
                moves.ask(player, kind)
            case {"do": "slip"}:
                moves.slip_up()
            case {"do": "show", "player": int() | None as player}:
                table.shown = player
            case {"do": "open", "hands": bool(hands)}:
                table.keep_open(hands)
            case {"do": "suggest"}:
                table.suggesting = True
                table.shown = table.actor if table.may_suggest() else table.shown
            case {"do": "plug", "in": bool(plugged)}:
                moves.plug(plugged)
            case _:
                raise BadInput("the table knows no such action")

    def _has(self, game: str, card: int) -> bool:
        return game in self.decks and card in range(len(self.decks[game].cards))
