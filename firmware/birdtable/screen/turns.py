"""Layouts for a turn, a place in the shrubbery, and cards being counted."""

from birdtable.screen.pictures import flow
from birdtable.screen.theme import (
    FAINT,
    GOOD,
    HUGE,
    INK,
    LARGE,
    LARGE_TILE,
    LINES,
    MEDIUM,
    PAPER,
    PLAYERS,
    POINT,
    STONE,
    TILE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Map, Place, Tally, Turn
    from birdtable.screen.sheet import Sheet


def turn(sheet: "Sheet", page: "Turn") -> None:
    player, birds, top, start = page.player, page.birds, sheet.top, len(sheet.items)
    sheet.footnote(page.note)
    room = sheet.bottom - top
    color = PLAYERS[player.number]
    if page.orders or room < 100:
        sheet.picture(player, 8, top + 3, 48)
        width = 250 - min(4, len(birds)) * 35
        sheet.box(62, top + 3, width, 48, color, 4)
        sheet.text(player.name, 67, top + 3, width - 10, 48, LARGE, PAPER, 1)
        sheet.pictures(birds, 65 + width, top + 3, 250 - width, 48)
        sheet.top += 52
        flow(sheet, page.orders, start, top)
        return
    y = top + (room - 96) // 2
    sheet.picture(player, 8, y, 96)
    if birds:
        y = max(top + 2, y - 6)
        sheet.pictures(birds, 110, y + 58, 204, min(48, sheet.bottom - y - 58))
    else:
        y += 20
    # The banner of a Shrubbery card.
    sheet.box(112, y, 200, 46, color, 2)
    sheet.text(player.name, 117, y, 190, 46, LARGE, PAPER, 1)
    sheet.back = PAPER
    sheet.put("\1\2", 112, y + 46, POINT, color)


def tally(sheet: "Sheet", page: "Tally") -> None:
    player = page.player
    sheet.heading(page.title)
    top, start = sheet.top, len(sheet.items)
    height = min(52, sheet.bottom - top) if page.orders else sheet.bottom - top
    left, right = 4, 316
    if page.figure:
        right -= 6 + sheet.text(page.figure, 196, top, 116, height, HUGE, INK, 2)
    if player:
        size = 48 if height >= 52 else 32
        sheet.picture(player, 6, top + (height - size) // 2, size)
        sheet.box(size + 11, top + (height - size) // 2, 3, size, PLAYERS[player.number])
        left += size + 14
    sheet.pictures(page.birds, left, top + 2, right - left, height - 4)
    sheet.top += height
    flow(sheet, page.orders, start, top)


def place(sheet: "Sheet", page: "Place") -> None:
    sheet.footnote(page.caption)
    birds, top = page.birds, sheet.top
    height = sheet.bottom - top
    aside = page.gain is not None or birds
    _map(sheet, page.map, 208 if aside else 320, height)
    sheet.back = PAPER
    rows = (len(birds) + 1) // 2
    if page.gain is not None:
        high = min(56, max(30, height - 36 * rows))
        wide = sheet.text(
            f"{page.gain:+d}", 210, top, 86 if high > 30 else 106, high, HUGE, GOOD, 2
        )
        if high > 30 and wide:
            sheet.put("\x10", 297, top + high // 2 - 10, MEDIUM, INK)
        top += high
    if len(birds) > 2 * ((sheet.bottom - top) // 34):
        return sheet.pictures(birds, 210, top, 108, sheet.bottom - top)
    large = len(birds) < 3 and sheet.bottom - top >= 72
    for at in range(len(birds)):
        x, y = 211 + at % 2 * 54, top + at // 2 * 34
        if page.map.new:
            sheet.put(chr(65 + at), x + 17 * large, y + (50 if large else 7), TILE, INK)
            sheet.said(chr(65 + at))
        sheet.picture(birds[at], x + (3 if large else 20), y + 1, 48 if large else 32)


def _map(sheet: "Sheet", shown: "Map", width: int, height: int) -> None:
    """All of it if it fits. If not, its middle, moved as far as it takes to show the play."""
    # Turning the map makes x and y each some multiple of a cell's column and of its row.
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[shown.quarters % 4]
    cells = list(shown.new) + list(shown.cards)
    wanted = len(shown.new)
    if not wanted and shown.focus is not None:
        cells.insert(0, shown.focus)
        wanted = 1
    if not cells:
        return
    xs = [(cell & 511) * cos + (cell >> 9) * sin for cell in cells]
    ys = [(cell >> 9) * cos - (cell & 511) * sin for cell in cells]
    spans = [(min(xs), max(xs) + 1), (min(ys), max(ys) + 1)]
    font = LARGE_TILE
    if (spans[0][1] - spans[0][0]) * 28 > width - 8 or (
        spans[1][1] - spans[1][0]
    ) * 28 > height - 6:
        font = TILE
    size = LINES[font]
    views = []
    for (low, high), along, room in zip(spans, (xs, ys), (width, height)):
        count = min(high - low, (room - 6) // size)
        first = (low + high - count) // 2
        if wanted:
            # It moves three cells at a time, so that it seldom has to.
            least, most = min(along[:wanted]), max(along[:wanted])
            first += max(0, most + 4 - count - first) // 3 * 3
            first -= max(0, first - least + 3) // 3 * 3
            first = max(low, min(high - count, least, max(first, most + 1 - count)))
        views.append((first, count, (room - count * size) // 2, first > low, first + count < high))
    (left, across, x, west, east), (upper, down, y, north, south) = views
    y += sheet.top
    wide, tall = across * size, down * size
    for more, edge in (
        (west, (x - 3, y, 2, tall)),
        (east, (x + wide + 1, y, 2, tall)),
        (north, (x, y - 3, wide, 2)),
        (south, (x, y + tall + 1, wide, 2)),
    ):
        if more:
            sheet.box(edge[0], edge[1], edge[2], edge[3], FAINT)
    tiles = []
    for at in range(0 if shown.new else wanted, len(cells)):
        column, row = xs[at] - left, ys[at] - upper
        if 0 <= column < across and 0 <= row < down:
            if at < wanted:
                sheet.back = PAPER
                sheet.put(chr(65 + at), x + column * size, y + row * size, font, INK)
                continue
            card = shown.cards[cells[at]]
            face = shown.faces[card]
            code, color = (49 + face, PLAYERS[face]) if face < 9 else (48, STONE)
            if card in shown.framed:
                code, color = code - 32, color if face < 9 else FAINT
            # Sorted, tiles that look alike come together, and so are worked out once.
            tiles.append(code << 24 | row << 20 | column << 16 | color)
    tiles.sort()
    for tile in tiles:
        top, start = y + (tile >> 20 & 15) * size, x + (tile >> 16 & 15) * size
        sheet.items.append((top, start, size, size, PAPER, tile & 0xFFFF, font, chr(tile >> 24)))
