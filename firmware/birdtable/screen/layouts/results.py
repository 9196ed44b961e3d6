"""Layouts for the standings, the winner, and who sits where."""

from collections.abc import Sequence

from birdtable.pages import Bird, Seats, Standings, Winner
from birdtable.screen import frame, layouts, theme
from birdtable.screen.art import COLOR, NUMBER
from birdtable.screen.canvas import RIGHT, Canvas
from birdtable.screen.theme import FIGURES, GOLD, LARGE, MEDIUM, PAPER, PLAYERS, SMALL, THUMB


def _grid(count: int, room: int) -> tuple[int, int, int]:
    """How many players stand in a column, and each one's width and height."""
    down = count if count * 30 <= room or count < 3 else (count + 1) // 2
    if down * 20 > room:
        down = max(1, min((count + 2) // 3, room // 20))
    return down, 318 // ((count - 1) // down + 1), min(68, room // down)


def standings(canvas: Canvas, page: Standings) -> None:
    canvas.heading(page.title)
    scores, top = page.scores, canvas.top
    count, room = len(scores), canvas.bottom - top - 2
    if page.orders:
        room = max(60, room - sum([3 + canvas.height(order.text, 290) for order in page.orders]))
    down, width, high = _grid(count, room)
    font = FIGURES if high >= 30 else MEDIUM if high > 25 else SMALL
    wide = max([canvas.width(str(score.total), font) for score in scores])
    if font == FIGURES:
        wide = min(width // 2 - 8, wide)
    for at in range(count):
        score = scores[at]
        x, y = 4 + at // down * width, top + 2 + at % down * high
        right, color = x + width - 6, PLAYERS[score.player.number]
        if down == count and high > THUMB:
            canvas.picture(score.player, x, y + (high - THUMB) // 2)
            x += THUMB + 2
        canvas.back = PAPER
        canvas.text(str(score.total), right - wide, y, wide, high, FIGURES, color, RIGHT)
        _standing(canvas, page, at, (x, y, right - wide - 8 - x, high))
    canvas.top += 2 + down * high
    if page.orders:
        layouts.prose.bullets(canvas, page.orders)


def _standing(canvas: Canvas, page: Standings, at: int, box: tuple[int, int, int, int]) -> None:
    """A player's name and gain, above their bar or their shelf."""
    x, y, shelf, high = box
    scores, score = page.scores, page.scores[at]
    player, color = score.player, PLAYERS[score.player.number]
    bar = 0 if high < 30 else 10 if high < 42 else 14
    if page.target is None and high >= 40:
        bar = 40 if high >= 60 and max([len(each.books) for each in scores]) * 40 < shelf else 20
    gain = "" if score.gain is None else f"{score.gain:+d}"
    name, spare = player.name, shelf
    if canvas.width(name) > shelf - 6:
        name = str(player.number + 1)
    if canvas.width(name + gain) <= shelf - 10:
        spare -= canvas.text(gain, x, y + high - bar - 20, shelf, 20, SMALL, theme.FAINT, RIGHT)
    chosen = page.chosen in (at, score)
    tall = min(34, high - bar)
    y += high - bar
    canvas.box(x, y - tall, spare - 2, tall, color if chosen else PAPER)
    canvas.text(name, x + 3, y - tall, spare - 6, tall, theme.TITLE, PAPER if chosen else color)
    x, shelf = x + 3, shelf - 3
    if bar and page.target is not None:
        done = max(0, min(shelf, shelf * score.total // max(1, page.target)))
        canvas.box(x, y + 2, done, bar - 4, color)
        canvas.box(x + done, y + 2, shelf - done, bar - 4, theme.STONE)
    elif bar:
        _shelf(canvas, score.books, x, y, shelf, bar)


def _shelf(
    canvas: Canvas, books: Sequence[Bird | None], x: int, y: int, width: int, high: int
) -> None:
    """A book is a picture, or with less room its cards' corner: their number on their color."""
    pitch = 40 if high == 40 else max(2, min(24, width // max(1, len(books))))
    for bird in books[: width // pitch]:
        if high == 40:
            canvas.picture(bird, x, y)
        elif not bird:
            canvas.box(x, y, pitch - 1, high - 2, theme.STONE)
        else:
            card = canvas.art.card(bird)
            color, number = card[COLOR], card[NUMBER]
            text = str(number) if high == 20 and pitch >= 22 and number < 100 else ""
            wide, tall = pitch - 1 - pitch // 24, high if text else high - 2
            canvas.label(text, x, y, wide, tall, color, SMALL, 0)
        x += pitch


def seats(canvas: Canvas, page: Seats) -> None:
    canvas.heading(page.title)
    canvas.footnote(page.note)
    players = page.players
    if not players:
        birds: list[Bird | None] = [Bird(deck, 1, "?") for deck in sorted(canvas.art.decks)]
        return canvas.pictures(birds + [None], 4, canvas.top, 312, canvas.bottom - canvas.top)
    room = canvas.bottom - canvas.top - 2
    down, width, high = _grid(len(players), room)
    if high < 40 and down == len(players) > 2:
        down, width = (down + 1) // 2, 159
        high = min(68, room // down)
    # One long name must not stand small among large ones.
    room = max(width - 46, 20)
    font = min([canvas.fit(player.name, room, min(high, 44), LARGE)[0] for player in players])
    for at in range(len(players)):
        player = players[at]
        x, y = 4 + at // down * width, canvas.top + 2 + at % down * high
        right, color = x + width - 4, PLAYERS[player.number]
        if high > THUMB and x + 42 + canvas.width(player.name) <= right:
            canvas.picture(player, x, y + (high - THUMB) // 2)
            x += 42
        else:
            canvas.label(str(at + 1), x, y + (high - 20) // 2, 15, 20, color, SMALL, 0)
            x += 17
        if x + canvas.width(player.name) <= right:
            canvas.text(player.name, x, y, right - x, high, font, color)


def winner(canvas: Canvas, page: Winner) -> None:
    winners = page.winners
    canvas.heading(page.title, GOLD, theme.CROWN)
    canvas.footnote(page.note)
    if page.scores:
        frame.totals(canvas, page.scores, winners if canvas.bottom - canvas.top >= 134 else None)
    top, room = canvas.top, canvas.bottom - canvas.top
    if len(winners) != 1 or room < 56:
        canvas.footnote(", ".join([player.name for player in winners]) if room >= 100 else "")
        return canvas.pictures(winners, 4, top, 312, canvas.bottom - top)
    size = theme.PORTRAIT if room >= theme.PORTRAIT else THUMB
    canvas.picture(winners[0], 54 - size // 2, top + (room - size) // 2, size)
    y = top + (room - 56) // 2
    if room >= 82:
        y += 13
        for at in range(7):
            color = GOLD if at % 2 else PLAYERS[at // 2]
            canvas.put(theme.STAR, 109 + 28 * at, y - 26, MEDIUM, color)
    canvas.banner(winners[0], y)
