"""Layouts for a turn, a place in the shrubbery, and cards being counted."""

from birdtable.pages import Map, Place, Tally, Turn
from birdtable.screen import layouts, theme
from birdtable.screen.canvas import CENTER, RIGHT, Canvas
from birdtable.screen.theme import FAINT, HUGE, INK, LINES, PAPER, PLAYERS, SMALL, TILE


def turn(canvas: Canvas, page: Turn) -> None:
    player, birds, top, start = page.player, page.birds, canvas.top, len(canvas.items)
    if page.orders or canvas.bottom - top < 100 + canvas.height(page.note, 308):
        aside = min(3, len(birds)) * 40 + 2
        note = page.note.replace(", ", ",\n")
        if not birds and 0 < len(canvas.wrap(note, SMALL, 116)) < 3 and not canvas.broke:
            aside = 118
            canvas.text(note, 201, top + 4, 116, 40, SMALL, FAINT, CENTER)
        else:
            canvas.footnote(page.note)
            canvas.pictures(birds, 318 - aside, top + 2, aside, 44)
        canvas.picture(player, 4, top + 5)
        canvas.label(player.name, 46, top + 2, 270 - aside, 44, PLAYERS[player.number], theme.LARGE)
        canvas.top += 46
        return layouts.prose.bullets(canvas, page.orders, start, top)
    canvas.footnote(page.note)
    y = (top + canvas.bottom) // 2
    canvas.picture(player, 14, y - 40, theme.PORTRAIT)
    canvas.banner(player, y - (48 if birds else 28))
    canvas.pictures(birds, 106, y + 10, 200, 38)


def tally(canvas: Canvas, page: Tally) -> None:
    canvas.heading(page.title, PLAYERS[page.player.number] if page.player else theme.SKY)
    top, start = canvas.top, len(canvas.items)
    height = 46 if page.orders else canvas.bottom - top
    room = max(130, 304 - 40 * len(page.birds))
    align = RIGHT if page.birds else CENTER
    wide = canvas.text(page.figure, 312 - room, top + height // 2 - 23, room, 46, HUGE, INK, align)
    canvas.pictures(page.birds, 4, top + 2, 304 - wide, height - 4)
    canvas.top += height
    if page.orders:
        layouts.prose.bullets(canvas, page.orders, start, top)


def place(canvas: Canvas, page: Place) -> None:
    canvas.footnote(page.caption)
    birds, top = page.birds, canvas.top
    height = canvas.bottom - top
    _map(canvas, page.map, 200 if page.gain is not None or birds else 320, height)
    canvas.back = PAPER
    rows = len(birds) if len(birds) < 3 and height >= 126 else (len(birds) + 1) // 2
    if page.gain is not None:
        high = min(56, max(30, height - 40 * rows))
        canvas.text(f"{page.gain:+d}", 202, top, 92, high, HUGE, theme.GOOD, RIGHT)
        canvas.put(theme.FEATHER, 296, top + high // 2 - 13, theme.MEDIUM, INK)
        top += high
    if not page.map.new or 40 * rows > canvas.bottom - top or len(birds) > 8:
        return canvas.pictures(birds, 202, top, 116, canvas.bottom - top)
    for at in range(len(birds)):
        alone = rows == len(birds)
        x, y = (232, top + 40 * at) if alone else (201 + at % 2 * 59, top + at // 2 * 40)
        canvas.put(chr(65 + at), x, y + 10, TILE, INK)
        canvas.said(chr(65 + at))
        canvas.picture(birds[at], x + (22 if alone else 20), y + 1)


def _map(canvas: Canvas, shown: Map, width: int, height: int) -> None:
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
    small = (max(xs) - min(xs) + 1) * 28 > width - 8 or (max(ys) - min(ys) + 1) * 28 > height - 6
    font = TILE if small else theme.LARGE_TILE
    size = LINES[font]
    left, across, x, west, east = _in_view(xs, wanted, width, size)
    upper, down, y, north, south = _in_view(ys, wanted, height, size)
    y, wide, tall = y + canvas.top, across * size, down * size
    for more, edge in (
        (west, (x - 3, y, 2, tall)),
        (east, (x + wide + 1, y, 2, tall)),
        (north, (x, y - 3, wide, 2)),
        (south, (x, y + tall + 1, wide, 2)),
    ):
        if more:
            canvas.box(edge[0], edge[1], edge[2], edge[3], FAINT)
    tiles = []
    for at in range(0 if shown.new else wanted, len(cells)):
        column, row = xs[at] - left, ys[at] - upper
        if 0 <= column < across and 0 <= row < down:
            if at < wanted:
                canvas.back = PAPER
                canvas.put(chr(65 + at), x + column * size, y + row * size, font, INK)
            else:
                tiles.append(_tile(shown, shown.cards[cells[at]]) | row << 20 | column << 16)
    _lay_tiles(canvas, tiles, x, y, font)


def _in_view(along: list[int], wanted: int, room: int, size: int) -> tuple[int, ...]:
    """On one axis: the first cell, how many, the margin, and whether more lie before and after."""
    low, high = min(along), max(along) + 1
    count = min(high - low, (room - 6) // size)
    first = (low + high - count) // 2
    if wanted:
        # It moves three cells at a time, so that it seldom has to.
        least, most = min(along[:wanted]), max(along[:wanted])
        first += max(0, most + 4 - count - first) // 3 * 3
        first -= max(0, first - least + 3) // 3 * 3
        first = max(low, min(high - count, least, max(first, most + 1 - count)))
    return first, count, (room - count * size) // 2, first > low, first + count < high


def _tile(shown: Map, card: int) -> int:
    """Its letter in the tiles' font, and its color."""
    face = shown.faces[card]
    code, color = (49 + face, PLAYERS[face]) if face < 9 else (48, theme.STONE)
    if card in shown.framed:
        code, color = code - 32, color if face < 9 else FAINT
    return code << 24 | color


def _lay_tiles(canvas: Canvas, tiles: list[int], x: int, y: int, font: int) -> None:
    """Sorted, tiles that look alike come together, and so are worked out once."""
    size, letter = LINES[font], " "
    for tile in sorted(tiles):
        if ord(letter) != tile >> 24:
            letter = chr(tile >> 24)
        top, start = y + (tile >> 20 & 15) * size, x + (tile >> 16 & 15) * size
        canvas.items.append((top, start, size, size, PAPER, tile & 0xFFFF, font, letter))
