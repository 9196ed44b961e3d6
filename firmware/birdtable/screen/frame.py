"""What surrounds every page: the scores, the next step, and the buttons' labels."""

from birdtable.screen.theme import (
    BAD,
    FIGURES,
    GOLD,
    INK,
    MEDIUM,
    PAPER,
    PLAYERS,
    SKY,
    SMALL,
    STONE,
    WIDTH,
)
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from birdtable.pages import Score, View
    from birdtable.screen.sheet import Sheet

    # An icon before, the words, an icon after, and the width to allow.
    Label = tuple[str, str, str, int]

_ICONS = {"left": "\1 ", "ok": "\4 ", "undo": "\3 "}


def buttons(sheet: "Sheet", view: "View", corners: "Sequence[str]", tight: bool) -> "list[Any]":
    """Takes the room that the foot needs. `foot` draws it, once the page's parts are known."""
    actions = view.actions
    labels = {}
    for name in ("left", "right", "undo", "ok"):
        words = getattr(actions, name)
        before, after = _ICONS.get(name, ""), " \2" if name == "right" else ""
        if name == "left" and words == actions.right and not corners:
            continue
        if name == "right" and words == actions.left and not corners:
            before = "\1 "
        if name == "undo" and corners:
            words = _("{undo} (hold: Menu)").format(undo=words) if words else _("Hold: Menu")
        wide = sheet.width(before + words + after) if words else 0
        if name == "ok":
            wide = max(wide, sheet.width(before + _("More")))
        labels[name] = (before, words, after, wide)
    say = actions.say
    if corners:
        first, west, last, east = [labels[name] for name in corners]
        if first[0] == "\3 " and first[3] + last[3] > 298:
            words = _("Hold: Menu")
            first = (first[0], words, "", sheet.width(first[0] + words))
        row = [west, east] if west[3] or east[3] else []
        room = 286 - west[3] - east[3]
        if row and not view.unsaved and sheet.width(say) <= room:
            row.insert(1, ("", say, "", room))
            say = ""
        bars = [_rows([first, last]), _rows(row)]
    else:
        row = [labels[name] for name in ("left", "right", "undo", "ok") if name in labels]
        row = [label for label in row if label[3]]
        needed = [label for label in row if label[0] != "\3 "]
        said = [("", say, "", sheet.width(say))] if say else []
        for rows in (_rows(said + row), _rows(said + needed)) if tight else ():
            if len(rows) == 1 and not view.unsaved:
                say = ""
                break
        else:
            rows = _rows(row)
            if len(rows) > 1:
                rows = _rows(needed)
        bars = [[], rows]
    unsaved = _("Not saved") if view.unsaved else ""
    room = 310 - (sheet.width(unsaved) + 12 if unsaved else 0)
    high = max(22 if tight else 26, sheet.height(say, room) + 2) if say or unsaved else 0
    sheet.top += _height(sheet, bars[0])
    sheet.bottom -= high + _height(sheet, bars[1])
    return [bars, say, unsaved, room, sheet.bottom, high]


def foot(sheet: "Sheet", plan: "list[Any]") -> None:
    bars, say, unsaved, room, top, high = plan
    if high:
        sheet.box(0, top, room + 10, high, SKY)
        sheet.text(say, 5, top, room, high, MEDIUM, INK, 1)
        if unsaved:
            sheet.box(room + 10, top, 310 - room, high, BAD)
            sheet.text(unsaved, room + 10, top, 310 - room, high, SMALL, PAPER, 1)
    for rows, y in ((bars[0], 0), (bars[1], top + high)):
        if rows:
            sheet.box(0, y, WIDTH, _height(sheet, rows), INK)
        for row in rows:
            x, high = 5, _height(sheet, [row]) - 4
            for label in row:
                before, words, after, wide = label
                if before == "\4 " and sheet.part + 1 < sheet.parts:
                    words = _("More")
                last = label is rows[-1][-1]
                if words:
                    text = before + words + after
                    room = 315 - x if last else min(wide, 310)
                    color = GOLD if text == words else PAPER
                    sheet.text(text, x, y + 2, room, high, SMALL, color, 2 if last else 1)
                x += wide + 12
            y += high


def _rows(labels: "list[Label]") -> "list[list[Label]]":
    rows: list[list[Label]] = []
    room = 0
    for label in labels:
        if label[3] > room or not rows:
            rows.append([])
            room = 310
        rows[-1].append(label)
        room -= label[3] + 12
    return rows


def _height(sheet: "Sheet", rows: "list[list[Label]]") -> int:
    lines = 0
    for row in rows:
        lines += len(sheet.wrap("".join(row[0][:3]), SMALL, 310)) if row[0][3] > 310 else 1
    return 20 * lines + 4 if rows else 0


def scores(sheet: "Sheet", scores: "Sequence[Score]", marked: "Sequence[Any] | None") -> None:
    """A strip of totals. With a list of players to mark, it is large enough for the whole table."""
    totals = [str(score.total) for score in scores]
    gains = ["" if score.gain is None else f"{score.gain:+d}" for score in scores]
    count, top = len(scores), sheet.top
    width = WIDTH // count
    total, gain = max(map(sheet.width, totals)), max(map(sheet.width, gains))
    if marked is not None and width >= max(total + 4, gain + 24):
        _large(sheet, scores, totals, gains, [player.number for player in marked if player])
        top += 51
    else:
        rest = total + (gain + 4 if gain else 0) + 7
        rows = (count - 1) // (WIDTH // (rest + 15)) + 1
        across = (count - 1) // rows + 1
        names = [score.player.name for score in scores]
        chips = [sheet.width(name) + 6 for name in names] if count < 5 else [WIDTH]
        if rows > 1 or sum(chips) + count * rest > WIDTH:
            names, chips = [str(score.player.number + 1) for score in scores], [15] * count
        gap = (WIDTH - sum(chips[:across])) // across
        for at in range(count):
            if at % across == 0:
                x, top = 0, top + 21
            color = PLAYERS[scores[at].player.number]
            sheet.label(names[at], x, top - 21, chips[at], 20, color, SMALL, 0)
            x += chips[at]
            wide = sheet.text(totals[at], x + 3, top - 21, total, 20, SMALL)
            sheet.text(gains[at], x + 7 + wide, top - 21, gain, 20, SMALL, color)
            x += gap
    sheet.box(0, top, WIDTH, 1, STONE)
    sheet.top, sheet.back = top + 1, PAPER


def _large(
    sheet: "Sheet",
    scores: "Sequence[Score]",
    totals: list[str],
    gains: list[str],
    marked: list[int],
) -> None:
    count, top = len(scores), sheet.top
    width, pictured = WIDTH // count, count < 4
    room = width - (41 if pictured else 1)
    gain = max(map(sheet.width, gains))
    # Gains stand beside the totals if they can, which leaves the line above to the names.
    low = max([sheet.width(total, FIGURES) for total in totals]) + gain + 4 <= room
    spare = room - 4 - (gain + 3 if gain and not low else 0)
    names = [f"{score.player.number + 1} {score.player.name}" for score in scores]
    if not pictured and max(map(sheet.width, names)) > spare:
        names = [name[2:] for name in names]
    if max(map(sheet.width, names)) > spare:
        names = [str(score.player.number + 1) for score in scores]
    for at in range(count):
        player = scores[at].player
        x, color = (at + 1) * width + WIDTH % count // 2 - room, PLAYERS[player.number]
        if pictured:
            sheet.picture(player, x - 40, top + 6)
        elif at:
            sheet.box(x - 1, top, 1, 51, STONE)
        sheet.box(x, top, room, 51, color if player.number in marked else PAPER)
        if sheet.back != PAPER:
            color = PAPER
        sheet.text(names[at], x + 2, top, spare, 20, SMALL, color, 1)
        sheet.text(gains[at], x + room - gain - 2, top + 30 * low, gain, 20, SMALL, color, 2)
        sheet.text(totals[at], x + 2, top + 20, room - 4 - gain * low, 30, FIGURES, color, 1)
