"""What surrounds every page: the totals, the next step, and the buttons' labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from birdtable.pages import Actions, Player, Score, View
from birdtable.screen import theme
from birdtable.screen.canvas import CENTER, RIGHT, Canvas
from birdtable.screen.theme import FIGURES, INK, MINI, PAPER, PLAYERS, SMALL, STONE, WIDTH
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.screen.canvas import Item

    Bar = list[list["Label"]]  # by row


class Label(NamedTuple):
    button: str  # or "say", for the next step
    text: str  # with its icons
    wide: int  # the width to allow


class Frame:
    """It keeps the last view's totals and foot, which often stay the same."""

    def __init__(self, corners: Sequence[str]) -> None:
        self._corners = corners
        self._foot: tuple[Any, Foot] | None = None  # key, foot
        self._totals: tuple[Any, list[Item], int] = (None, [], 0)  # key, items, bottom

    def begin(self, canvas: Canvas, view: View, tight: bool, needed: int) -> bool:
        """Puts the totals, and leaves room for the page. True if they are large."""
        foot = self._foot_of(canvas, view, tight)
        canvas.top, canvas.bottom = foot.top, foot.bottom
        large = 0 < needed <= foot.bottom - foot.top
        scores = tuple(view.scores) if needed else ()
        self._put_totals(canvas, scores, [getattr(view.page, "player", None)] if large else None)
        return large

    def end(self, canvas: Canvas, view: View, tight: bool) -> None:
        self._foot_of(canvas, view, tight).place(canvas)

    def _foot_of(self, canvas: Canvas, view: View, tight: bool) -> Foot:
        do = view.actions
        key = (do.say, do.left, do.right, do.ok, do.undo, view.unsaved, tight)
        if not self._foot or key != self._foot[0]:
            self._foot = (key, Foot(canvas, view, self._corners, tight))
        return self._foot[1]

    def _put_totals(self, canvas: Canvas, scores: Sequence[Score], marked: Any) -> None:
        key = (scores, marked, canvas.top)
        if key != self._totals[0]:
            if scores:
                _totals(canvas, scores, marked)
            self._totals = (key, canvas.items, canvas.top)
        _key, items, canvas.top = self._totals
        canvas.items = items[:]


_latest: list[tuple[object, Frame]] = []


def frame_for(renderer: object, corners: Sequence[str]) -> Frame:
    """The frame is kept here, and not by the renderer, so that a full heap can be rid of both."""
    for owner, frame in _latest:
        if owner is renderer:
            return frame
    frame = Frame(corners)
    _latest[:] = [(renderer, frame)]
    return frame


class Foot:
    """The next step and the labels. It is measured before the page, and placed after it, since OK
    says "More" while parts follow. `top` and `bottom` bound the room that it leaves.
    """

    def __init__(self, canvas: Canvas, view: View, corners: Sequence[str], tight: bool) -> None:
        labels, say = _labels(canvas, view.actions, bool(corners)), view.actions.say
        sharing = None if view.unsaved else Label("say", say, canvas.width(say))
        if corners:
            self._upper, self._lower = _at_corners(canvas, [labels[it] for it in corners], sharing)
        else:
            self._upper, self._lower = [], _in_a_row(labels, sharing if tight else None)
            worded = hasattr(view.page, "scores") and view.actions.ok
            if len(self._lower) > 1 and view.actions.undo and not worded:
                # Its arrow alone saves a row. A page of scores stays up long, and keeps the word.
                labels["undo"] = Label("undo", theme.UNDO_KEY, canvas.width(theme.UNDO_KEY))
                self._lower = _in_a_row(labels, None)
        shared = "say" in [label.button for row in self._lower for label in row]
        self._say = "" if shared else say
        self._unsaved = _("Not saved") if view.unsaved else ""
        self._room = 298 - canvas.width(self._unsaved) if view.unsaved else 310
        high = max(22 if tight else 26, canvas.height(self._say, self._room) + 2)
        self._high = high if self._say or view.unsaved else 0
        self.top = _height(canvas, self._upper)
        self.bottom = theme.HEIGHT - self._high - _height(canvas, self._lower)
        self._more: bool | None = None
        self._items: list[Item] = []

    def place(self, canvas: Canvas) -> None:
        more = canvas.part + 1 < canvas.parts
        if more == self._more:
            canvas.items += self._items
            return
        start, y, room, high = len(canvas.items), self.bottom, self._room, self._high
        if high:
            canvas.box(0, y, room + 10, high, theme.SKY)
            canvas.text(self._say, 5, y, room, high, theme.MEDIUM, INK, CENTER)
        if self._unsaved:
            canvas.label(self._unsaved, room + 10, y, 310 - room, high, theme.BAD, SMALL, 0)
        _place_bar(canvas, self._upper, 0, more)
        _place_bar(canvas, self._lower, y + high, more)
        self._items, self._more = canvas.items[start:], more


def _labels(canvas: Canvas, actions: Actions, at_corners: bool) -> dict[str, Label]:
    left, right, undo = actions.left, actions.right, actions.undo
    if at_corners:
        undo = _("{undo} (hold: Menu)").format(undo=undo) if undo else _("Hold: Menu")
    elif left and left == right:
        left, right = "", f"{theme.LEFT_KEY} {right}"
    labels = {}
    for button, text in (
        ("left", left and f"{theme.LEFT_KEY} {left}"),
        ("right", right and f"{right} {theme.RIGHT_KEY}"),
        ("undo", undo and f"{theme.UNDO_KEY} {undo}"),
        ("ok", actions.ok and f"{theme.OK_KEY} {actions.ok}"),
    ):
        wide = canvas.width(text) if text else 0
        if button == "ok":
            wide = max(wide, canvas.width(theme.OK_KEY + " " + _("More")))
        labels[button] = Label(button, text, wide)
    return labels


def _at_corners(canvas: Canvas, labels: list[Label], say: Label | None) -> tuple[Bar, Bar]:
    """The upper and the lower bar. The next step stands in the lower one if it fits."""
    first, west, last, east = labels
    if first.button == "undo" and first.wide + last.wide > 298:
        text = theme.UNDO_KEY + " " + _("Hold: Menu")
        first = Label("undo", text, canvas.width(text))
    row = [west, east] if west.wide or east.wide else []
    room = 286 - west.wide - east.wide
    if row and say and say.wide <= room:
        row.insert(1, Label("say", say.text, room))
    return _rows([first, last]), _rows(row)


def _in_a_row(labels: dict[str, Label], say: Label | None) -> Bar:
    """The next step stands with the labels if all fit in one row."""
    row = [labels[it] for it in ("left", "right", "undo", "ok") if labels[it].wide]
    return rows if say and say.text and len(rows := _rows([say] + row)) == 1 else _rows(row)


def _rows(labels: list[Label]) -> Bar:
    rows: Bar = []
    room = -1
    for label in labels:
        if label.wide > room:
            rows.append([])
            room = 310
        rows[-1].append(label)
        room -= label.wide + 12
    return rows


def _height(canvas: Canvas, rows: Bar) -> int:
    lines = 0
    for row in rows:
        lines += len(canvas.wrap(row[0].text, SMALL, 310)) if row[0].wide > 310 else 1
    return 20 * lines + 4 if rows else 0


def _place_bar(canvas: Canvas, rows: Bar, y: int, more: bool) -> None:
    if rows:
        canvas.box(0, y, WIDTH, _height(canvas, rows), INK)
    for row in rows:
        x, high = 5, _height(canvas, [row]) - 4
        for label in row:
            button, text, wide = label
            if button == "ok" and more:
                text = theme.OK_KEY + " " + _("More")
            room, align = (315 - x, RIGHT) if label is rows[-1][-1] else (min(wide, 310), CENTER)
            color = theme.GOLD if button == "say" else PAPER
            canvas.text(text, x, y + 2, room, high, SMALL, color, align)
            x += wide + 12
        y += high


def _totals(canvas: Canvas, scores: Sequence[Score], marked: Sequence[Player] | None) -> None:
    """A strip of each player's bird and total, with their name where it fits.

    With a list of players to mark, it is large enough for the whole table.
    """
    figures = [str(score.total) for score in scores]
    count, widest = len(scores), max(map(canvas.width, figures))
    large = marked is not None and widest <= WIDTH // count
    rows = 1 if large else (count - 1) // (WIDTH // (MINI + widest + 16)) + 1
    across = (count - 1) // rows + 1
    width, high = WIDTH // across, 54 if large else 21
    for at in range(count):
        player, x, y = scores[at].player, at % across * width, canvas.top + at // across * high
        color, figure = PLAYERS[player.number], 0 if large else canvas.width(figures[at]) + 3
        text, name = _shortened(canvas, player.name, width - MINI - figure - (3 if large else 10))
        left = x + (width - MINI - name - figure) // 2
        canvas.picture(player, left, y, MINI)
        if name:
            canvas.text(text, left + MINI + 3, y, name, 20, SMALL, color)
        if large:
            canvas.text(figures[at], x, y + 20, width, 30, FIGURES, color, CENTER)
        else:
            canvas.text(figures[at], left + MINI + name + 3, y, figure, 20, SMALL)
        if large and marked and player in marked:  # A bar moves sooner than a colored ground.
            canvas.box(x + 2, y + 50, width - 4, 4, color)
    canvas.box(0, canvas.top + rows * high, WIDTH, 1, STONE)
    canvas.top, canvas.back = canvas.top + rows * high + 1, PAPER


def _shortened(canvas: Canvas, name: str, room: int) -> tuple[str, int]:
    """As much of it as fits, and the width to allow. Fewer than three letters are not shown."""
    wide = canvas.width(name) + 3
    letters = len(name) * (room - 4) // wide
    while wide > room and letters >= 3:
        name, letters = name[:letters] + ".", letters - 1
        wide = canvas.width(name) + 3
    return name, wide if wide <= room else 0
