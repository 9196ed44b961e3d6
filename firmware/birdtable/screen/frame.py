"""What surrounds every page: the totals, the next step, and the buttons' labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from birdtable.pages import Actions, Player, Score, View
from birdtable.screen import layouts, theme
from birdtable.screen.canvas import CENTER, RIGHT, Canvas
from birdtable.screen.theme import FIGURES, INK, PAPER, PLAYERS, SMALL, STONE, WIDTH
from birdtable.text import _

if TYPE_CHECKING:
    from birdtable.screen.canvas import Item

    Bar = list[list["Label"]]  # by row
    Scores = Sequence[Score]
    Texts = list[str]  # by player


class Label(NamedTuple):
    button: str  # or "say", for the next step
    text: str  # with its icons
    wide: int  # the width to allow


class Frame:
    """Lays out whole views. It keeps the last one's totals and foot, which often stay the same."""

    def __init__(self, corners: Sequence[str]) -> None:
        self._corners = corners
        self.forget()

    def forget(self) -> None:
        self._foot: tuple[Any, Foot] | None = None  # key, foot
        self._totals: tuple[Any, list[Item], int] = (None, [], 0)  # key, items, bottom

    def lay_out(self, canvas: Canvas, view: View) -> None:
        module, name, tight, needed = layouts.LAYOUTS[type(view.page).__name__]
        layout = getattr(getattr(layouts, module), name)
        scores = tuple(view.scores) if needed and view.scores else ()
        foot = self._make_room(canvas, view, tight)
        large = 0 < needed <= canvas.bottom - canvas.top
        self._put_totals(canvas, scores, [getattr(view.page, "player", None)] if large else None)
        layout(canvas, view.page)
        if large and canvas.parts > 1:  # What there is to do matters more than large totals.
            canvas.clear()
            foot = self._make_room(canvas, view, True)
            self._put_totals(canvas, scores, None)
            layout(canvas, view.page)
        foot.place(canvas)

    def _make_room(self, canvas: Canvas, view: View, tight: bool) -> Foot:
        do = view.actions
        key = (do.say, do.left, do.right, do.ok, do.undo, view.unsaved, tight)
        if not self._foot or key != self._foot[0]:
            self._foot = (key, Foot(canvas, view, self._corners, tight))
        _key, foot = self._foot
        canvas.top, canvas.bottom = foot.top, foot.bottom
        return foot

    def _put_totals(self, canvas: Canvas, scores: Sequence[Score], marked: Any) -> None:
        key = (scores, marked, canvas.top)
        if key != self._totals[0]:
            if scores:
                totals(canvas, scores, marked)
            self._totals = (key, canvas.items, canvas.top)
        _key, items, canvas.top = self._totals
        canvas.items = items[:]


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
    """One row if it can be: with the next step if possible, and if need be without Undo."""
    row = [labels[it] for it in ("left", "right", "undo", "ok") if labels[it].wide]
    needed = [label for label in row if label.button != "undo"]
    for each in ([say] + row, [say] + needed, row) if say and say.text else (row,):
        if len(rows := _rows(each)) == 1:
            return rows
    return _rows(needed)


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


def totals(canvas: Canvas, scores: Sequence[Score], marked: Sequence[Player] | None) -> None:
    """A strip of totals. With a list of players to mark, it is large enough for the whole table."""
    figures = [str(score.total) for score in scores]
    gains = ["" if score.gain is None else f"{score.gain:+d}" for score in scores]
    total, gain = max(map(canvas.width, figures)), max(map(canvas.width, gains))
    if marked is not None and WIDTH // len(scores) >= max(total + 4, gain + 24):
        _large(canvas, scores, figures, gains, gain, [player.number for player in marked if player])
    else:
        _small(canvas, scores, figures, gains, total, gain)
    canvas.box(0, canvas.top, WIDTH, 1, STONE)
    canvas.top, canvas.back = canvas.top + 1, PAPER


def _small(canvas: Canvas, scores: Scores, sums: Texts, gains: Texts, most: int, gain: int) -> None:
    count, rest = len(scores), most + (gain + 4 if gain else 0) + 7
    rows = (count - 1) // (WIDTH // (rest + 15)) + 1
    across = (count - 1) // rows + 1
    names = [score.player.name for score in scores]
    chips = [canvas.width(name) + 6 for name in names] if count < 5 else [WIDTH]
    if rows > 1 or sum(chips) + count * rest > WIDTH:
        names, chips = [str(score.player.number + 1) for score in scores], [15] * count
    gap = (WIDTH - sum(chips[:across])) // across
    for at in range(count):
        if at % across == 0:
            x, y = 0, canvas.top
            canvas.top += 21
        color = PLAYERS[scores[at].player.number]
        canvas.label(names[at], x, y, chips[at], 20, color, SMALL, 0)
        x += chips[at]
        wide = canvas.text(sums[at], x + 3, y, most, 20, SMALL)
        canvas.text(gains[at], x + 7 + wide, y, gain, 20, SMALL, color)
        x += gap


def _large(canvas: Canvas, scores: Scores, sums: Texts, gains: Texts, gain: int, lit: Any) -> None:
    count, top = len(scores), canvas.top
    width, pictured = WIDTH // count, count < 4
    room = width - (41 if pictured else 1)
    # Gains stand beside the totals if they can, which leaves the line above to the names.
    low = max([canvas.width(total, FIGURES) for total in sums]) + gain + 4 <= room
    spare = room - 4 - (gain + 3 if gain and not low else 0)
    down, wide = (30, room - 4 - gain) if low else (0, room - 4)
    names = [f"{score.player.number + 1} {score.player.name}" for score in scores]
    widest = max(map(canvas.width, names))
    if widest > spare and not pictured:
        names = [score.player.name for score in scores]
        widest = max(map(canvas.width, names))
    if widest > spare:
        names = [str(score.player.number + 1) for score in scores]
    for at in range(count):
        player = scores[at].player
        x, color = (at + 1) * width + WIDTH % count // 2 - room, PLAYERS[player.number]
        if pictured:
            canvas.picture(player, x - 40, top + 6)
        elif at:
            canvas.box(x - 1, top, 1, 51, STONE)
        canvas.box(x, top, room, 51, color if player.number in lit else PAPER)
        color = color if canvas.back == PAPER else PAPER
        canvas.text(names[at], x + 2, top, spare, 20, SMALL, color, CENTER)
        canvas.text(gains[at], x + room - gain - 2, top + down, gain, 20, SMALL, color, RIGHT)
        canvas.text(sums[at], x + 2, top + 20, wide, 30, FIGURES, color, CENTER)
    canvas.top += 51
