"""Layouts for the standings, a book, the winner, and who sits where."""

from birdtable.screen import frame
from birdtable.screen.pictures import flow
from birdtable.screen.theme import (
    FAINT,
    FIGURES,
    GOLD,
    INK,
    LARGE,
    MEDIUM,
    PAPER,
    PLAYERS,
    POINT,
    SMALL,
    STONE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Book, Seats, Standings, Winner
    from birdtable.screen.sheet import Sheet


def _grid(sheet: "Sheet", count: int, room: int) -> "tuple[int, int, int]":
    """How many players stand in a column, and each one's width and height."""
    down = count if count * 32 <= room or count < 3 else (count + 1) // 2
    if down * 20 > room:
        down = (count + 2) // 3
    return down, 318 // ((count - 1) // down + 1), min(56, room // down)


def standings(sheet: "Sheet", page: "Standings") -> None:
    sheet.heading(page.title)
    scores, top, start = page.scores, sheet.top, len(sheet.items)
    count, room = len(scores), sheet.bottom - top - 2
    if page.orders:
        spare = 4 + sum([sheet.height(order.text, 290) for order in page.orders])
        if room - spare >= (count * 32 if count < 5 else (count + 1) // 2 * 26):
            room -= spare
    down, width, high = _grid(sheet, count, room)
    wide = min(width // 2 - 8, max([sheet.width(str(score.total), FIGURES) for score in scores]))
    if high < 30:
        wide = max(
            [sheet.width(str(score.total), MEDIUM if high > 25 else SMALL) for score in scores]
        )
    for at in range(count):
        score = scores[at]
        player = score.player
        x, y, color = 4 + at // down * width, top + 2 + at % down * high, PLAYERS[player.number]
        right = x + width - 6
        if down == count and high >= 32:
            size = 48 if high >= 50 else 32
            sheet.picture(player, x, y + (high - size) // 2, size)
            x += size + 4
        chosen = page.chosen in (at, score)
        bar = 0 if high < 30 else 10 if high < 42 else 14
        books = score.books if page.target is None else ()
        shelf = right - wide - 10 - x
        if page.target is None and high >= 54 and len(books) * 34 <= shelf:
            bar = 34
        elif page.target is None and high >= 38:
            bar = 18
        sheet.back = PAPER
        sheet.text(str(score.total), right - wide, y, wide, high, FIGURES, color, 2)
        gain = "" if score.gain is None else f"{score.gain:+d}"
        spare = shelf - (sheet.width(gain) + 4 if gain else 0)
        name = player.name
        if sheet.width(name) > spare - 6:
            gain, spare = "", shelf
            if sheet.width(name) > spare - 6:
                name = str(player.number + 1)
        sheet.text(gain, x, y, shelf, high - bar, SMALL, FAINT, 2)
        sheet.box(x, y, spare, high - bar, color if chosen else PAPER)
        sheet.text(name, x + 3, y, spare - 6, high - bar, MEDIUM, PAPER if chosen else color)
        x, y, shelf = x + 3, y + high - bar, shelf - 3
        if not bar:
            continue
        if page.target is not None:
            done = max(0, min(shelf, shelf * score.total // max(1, page.target)))
            sheet.box(x, y, done, bar - 4, color)
            sheet.box(x + done, y, shelf - done, bar - 4, STONE)
            continue
        pitch = 34 if bar == 34 else max(2, min(14, shelf // max(1, len(books))))
        for bird in books[: shelf // pitch]:
            if bar == 34:
                sheet.picture(bird, x, y, 32)
            else:
                sheet.box(x, y + 1, pitch - 1 - pitch // 8, bar - 5, sheet.art.card(bird)[6])
            x += pitch
        if bar < 34:
            sheet.box(right - wide - 10 - shelf, y + bar - 4, shelf, 2, STONE)
    sheet.top += 2 + down * high
    flow(sheet, page.orders, start, top)


def seats(sheet: "Sheet", page: "Seats") -> None:
    sheet.heading(page.title)
    sheet.footnote(page.note)
    players = page.players
    if players:
        down, width, high = _grid(sheet, len(players), sheet.bottom - sheet.top - 4)
    for at in range(len(players)):
        player = players[at]
        x, y = 6 + at // down * width, sheet.top + 3 + at % down * high
        right, color = x + width - 6, PLAYERS[player.number]
        sheet.box(x, y + (high - 20) // 2, 16, 20, color)
        sheet.text(str(at + 1), x, y + (high - 20) // 2, 16, 20, SMALL, PAPER, 1)
        x, size = x + 20, 48 if high >= 50 and width > 160 else 32
        if player.bird and high > 32 and x + size + 4 + sheet.width(player.name) <= right:
            sheet.picture(player, x, y + (high - size) // 2, size)
            x += size + 4
        sheet.back = PAPER
        if x + sheet.width(player.name) <= right:
            sheet.text(player.name, x, y, right - x, high, LARGE if size > 32 else MEDIUM, color)
        elif player.bird and high >= 32:
            sheet.picture(player, x, y + (high - 32) // 2, 32)


def book(sheet: "Sheet", page: "Book") -> None:
    birds, player, y = page.birds, page.player, sheet.top + 2
    left, right = 6, 314
    if page.number is not None and birds:
        number = str(page.number)
        left += max(44, sheet.width(number, LARGE) + 10)
        sheet.box(6, y, left - 6, 44, sheet.art.card(birds[0])[6], 4)
        sheet.text(number, 11, y, left - 16, 44, LARGE, sheet.ink(), 1)
    if player:
        right -= 38
        sheet.picture(player, 282, y + 6, 32)
    sheet.back = PAPER
    color = PLAYERS[player.number] if player else INK
    sheet.text(page.title, left + 6, y, right - left - 6, 44, LARGE, color)
    y += 46
    room = sheet.bottom - y
    high = 20 * max([len(sheet.wrap(bird.name, SMALL, 104)) for bird in birds if bird] + [0])
    size = 96 if room >= 98 else 48
    if len(birds) > 3 or size + high > room:
        return sheet.pictures(birds, 4, y, 312, room)
    y += (room - size - high) // 2
    for at in range(len(birds)):
        x = 161 - 53 * len(birds) + 106 * at
        sheet.picture(birds[at], x + 52 - size // 2, y, size)
        if birds[at]:
            sheet.text(birds[at].name, x, y + size, 104, high, SMALL, INK, 1)


def winner(sheet: "Sheet", page: "Winner") -> None:
    winners = page.winners
    sheet.heading(page.title, GOLD, "\x17\x18")
    sheet.footnote(page.note)
    top, bottom = sheet.top, sheet.bottom
    if page.scores:
        frame.scores(sheet, page.scores, None, False)
    top, room = sheet.top, bottom - sheet.top
    if len(winners) != 1 or room < 56:
        return sheet.pictures(winners, 4, top, 312, room)
    size = 96 if room >= 98 else 48
    sheet.picture(winners[0], 56 - size // 2, top + (room - size) // 2, size)
    y, color = top + (room - 56) // 2, PLAYERS[winners[0].number]
    if room >= 84:
        y += 13
        for at in range(7):
            sheet.put("\x11", 115 + 28 * at, y - 27, MEDIUM, GOLD if at % 2 else PLAYERS[at // 2])
    sheet.box(112, y, 200, 46, color, 2)
    sheet.text(winners[0].name, 117, y, 190, 46, LARGE, PAPER, 1)
    sheet.back = PAPER
    sheet.put("\1\2", 112, y + 46, POINT, color)
