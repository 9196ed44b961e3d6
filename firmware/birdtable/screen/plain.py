"""The plain renderer: any page as lines of text, on any display of 240x135 or more."""

import sys

import displayio
import terminalio

from birdtable.screen.notice import wrapped
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from birdtable.pages import Map, View

    Line = tuple[str, int]

STAND_INS = "art/ascii.txt"  # a line for each letter: the letter, then how to spell it in ASCII
_WHITE, _GRAY, _GREEN, _RED, _GOLD = 0xFFFFFF, 0xB0B8C0, 0x50E070, 0xFF7060, 0xFFD860
_LATIN = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"  # from U+00C0 on
_MARKS = {"same": "= ", "different": "+ ", "broken": "X "}


def take_over(
    link: "Any", open_file: "Callable[[str, str], Any]", corners: "Sequence[str]"
) -> "Plain":
    """On a panel that is awake. `link` is the Panel's."""
    from busdisplay import BusDisplay

    commands = bytes((0x36, 1, link[2], 0x29, 0))  # rows first; display on
    display = BusDisplay(link[0], commands, width=320, height=240, auto_refresh=False)
    return Plain(display, open_file, corners)


def _alphabet() -> "Any":
    """A label takes 1.4 KB and its library ten times that, so one is drawn and cut into tiles."""
    from adafruit_display_text.bitmap_label import Label

    drawn = Label(terminalio.FONT, text=bytes(range(32, 127)).decode()).bitmap
    if sys.implementation.name != "cpython":
        for name in list(sys.modules):
            if name.startswith("adafruit_display_text"):
                del sys.modules[name]
    return drawn


class Plain:
    def __init__(
        self, display: "Any", open_file: "Callable[[str, str], Any]", corners: "Sequence[str]" = ()
    ) -> None:
        self._display = display
        self._corners = corners
        try:
            with open_file(STAND_INS, "rb") as file:
                self._stand_ins = file.read().decode()
        except (OSError, UnicodeError):
            self._stand_ins = ""
        self._group = display.root_group = displayio.Group()
        alphabet, columns = _alphabet(), display.width // 6
        for row in range(display.height // 12):
            tiles = displayio.TileGrid(
                alphabet, pixel_shader=displayio.Palette(2), width=columns, tile_width=6, y=12 * row
            )
            tiles.hidden = True  # displayio is seven times quicker on bare ground
            self._group.append(tiles)
        self._shown: list[Line] = [("", 0)] * len(self._group)
        self.lines: list[Line] = []
        self.scale = 1

    def show(self, view: "View") -> int:
        for scale in range(
            max(1, min(self._display.width // 156, self._display.height // 120)), 0, -1
        ):
            columns, rows = self._display.width // (6 * scale), self._display.height // (12 * scale)
            head = self._wrap([(_totals(view), _GOLD)], columns)
            feet = [self._foot(view, ok, columns) for ok in (view.actions.ok, _("More"))]
            room = max(1, rows - len(head) - max(len(feet[0]), len(feet[1])))
            title, body, chosen = _lines(view.page, columns, room)
            title = self._wrap(title, columns)
            if len(title) < room - 1:
                head, room = head + title, room - len(title)
                title = []
            end = len(title) + len(self._wrap(body[: chosen + 1], columns))
            body = title + self._wrap(body, columns)
            if len(body) <= room or (room >= 4 and chosen >= 0):
                break
        parts = 1 if chosen >= 0 else max(1, (len(body) + room - 1) // room)
        first = max(0, end - room) if chosen >= 0 else min(view.part, parts - 1) * room
        foot = feet[view.part + 1 < parts]
        lines = head + body[first : first + room]
        self.lines = (lines + [("", 0)] * (rows - len(lines) - len(foot)) + foot)[-rows:]
        self.scale = scale
        return parts

    def draw(self) -> bool:
        """One row at a time."""
        group = self._group
        for row, (old, was) in enumerate(self._shown):
            text, color = self.lines[row] if row < len(self.lines) else ("", 0)
            if group.scale != self.scale:
                text, color = "", 0  # the rows are wiped before they change size
            if text != old or (text and color != was):
                tiles: Any = group[row]
                if color != was:
                    tiles.pixel_shader[1] = color
                for at in range(max(len(text), len(old))):
                    tiles[at] = max(0, ord(text[at]) - 32) if at < len(text) else 0
                tiles.hidden = not text.strip()
                self._shown[row] = text, color
                self._display.refresh()
                return True
        resized = group.scale != self.scale
        if resized:
            group.scale = self.scale
        return resized

    def _foot(self, view: "View", ok: str, columns: int) -> "list[Line]":
        actions = view.actions
        labels = [
            mark + label
            for mark, label in (("<", actions.left), (">", actions.right), ("OK:", ok))
            if label
        ]
        if actions.left and actions.left == actions.right:
            labels[:2] = ["<" + actions.left + ">"]
        if self._corners:
            labels.append(_("Hold Undo: Menu"))
        if actions.undo and len(" ".join(labels) + actions.undo) + 3 <= columns:
            labels.append("<<" + actions.undo)
        unsaved = _("Not saved") if view.unsaved else ""
        return self._wrap(
            [(unsaved, _RED), (actions.say, _GOLD), (" ".join(labels), _GRAY)], columns
        )

    def _wrap(self, lines: "list[Line]", columns: int) -> "list[Line]":
        return [
            (line, color)
            for text, color in lines
            if text
            for line in wrapped("".join(map(self._ascii, text)), columns)
        ]

    def _ascii(self, letter: str) -> str:
        """The built-in font has no other letters."""
        if letter < "\x7f":
            return letter
        at = self._stand_ins.find(letter)
        if at >= 0:
            return str(self._stand_ins[at + 1 : self._stand_ins.find("\n", at)])
        return _LATIN[ord(letter) - 0xC0] if 0xC0 <= ord(letter) <= 0xFF else "?"


def _totals(view: "View") -> str:
    if hasattr(view.page, "scores"):
        return ""
    return " ".join([f"{s.player.number + 1}:{s.total}{_gain(s.gain)}" for s in view.scores or ()])


def _gain(gain: "int | None") -> str:
    return "" if gain is None else f"({gain:+d})"


def _lines(page: "Any", columns: int, rows: int) -> "tuple[list[Line], list[Line], int]":
    """The title, the rest, and which of the rest is chosen, or -1. It goes by the page's fields."""

    def field(name: str) -> "Any":
        return getattr(page, name, None)

    mood = {True: "good", False: "bad"}.get(field("good"), field("mood"))
    title = [(field("title"), _GREEN if mood == "good" else _RED if mood == "bad" else _GOLD)]
    texts = [each.name for each in (field("player"), field("bird"), field("picture")) if each]
    if field("options") is not None:
        first = max(0, page.chosen - page.chosen % rows)
        body = []
        for at in range(first, min(len(page.options), first + rows)):
            option, here = page.options[at], at == page.chosen
            text = option.label + (": " + option.value if option.value else "")
            body.append((("> " if here else "  ") + text, _GREEN if here else _WHITE))
        return title + [(page.note, _GRAY)], body, page.chosen - first
    if field("keys"):
        keys = [page.keys[(page.chosen + by) % len(page.keys)] for by in range(-2, 3)]
        keys[2] = "[" + keys[2] + "]"
        texts += [page.name + "_", " ".join(keys)]
    if field("number") is not None:
        texts.append(f"{page.number} {field('category') or ''}")
    texts += [field("figure"), field("summary")]
    birds = [bird.name if bird else "?" for bird in field("birds") or ()]
    if field("map"):
        texts = [
            " ".join(texts[:1] + [_gain(page.gain), page.caption]) if page.player else page.caption
        ]
        texts.append(", ".join([chr(65 + at) + " " + birds[at] for at in range(len(birds))]))
        rows -= sum([len(wrapped(text, columns)) for text in texts if text])
        texts += _map(page.map, columns // 2, max(rows, len(page.map.new), 3))
    else:
        texts.append(", ".join(birds))
    for mark in field("marks") or field("details") or ():
        texts.append(_MARKS.get(mark.mark, "") + mark.label + ": " + ", ".join(mark.values))
    for player in field("winners") or field("players") or ():
        texts.append(f"{player.number + 1} {player.name}")
    for at, score in enumerate(field("scores") or ()):
        arrow = "> " if field("chosen") in (at, score) else ""
        texts.append(f"{arrow}{score.player.name} {score.total} {_gain(score.gain)}")
    for order in field("orders") or ():
        texts.append(" ".join([order.text, ", ".join([bird.name for bird in order.birds])]).strip())
    texts += [field("text"), field("fact"), field("note"), "*" * min(field("streak") or 0, columns)]
    colors = zip(field("labels") or (), (0xFF0000, 0x00FF00, 0x0000FF, _WHITE))
    body = [(text, _WHITE) for text in texts] + [("#### " + text, color) for text, color in colors]
    return title, body, -1


def _map(shown: "Map", across: int, down: int) -> list[str]:
    """The cells around the play: its letters, and whom each card faces, starred if it turns."""
    steps = (1, 512, -1, -512)
    right, below = steps[shown.quarters % 4], steps[(shown.quarters + 1) % 4]
    middle = shown.new[len(shown.new) // 2] if shown.new else shown.focus or min(shown.cards)
    lines = []
    for row in range(-(down // 2), down - down // 2):
        line = ""
        for column in range(-(across // 2), across - across // 2):
            cell = middle + row * below + column * right
            card = shown.cards.get(cell)
            if card is None:
                line += chr(65 + shown.new.index(cell)) + " " if cell in shown.new else "  "
            else:
                face = shown.faces[card]
                line += (str(face + 1) if face < 9 else "o") + (
                    "*" if card in shown.framed else " "
                )
        lines.append(line.rstrip() or " ")
    return lines
