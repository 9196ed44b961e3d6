"""Layouts for the standings, the winner, and who sits where."""

from birdtable.pages import Bird
from birdtable.screen import frame
from birdtable.screen.pictures import flow
from birdtable.screen.theme import (
    FAINT,
    FIGURES,
    GOLD,
    LARGE,
    MEDIUM,
    PAPER,
    PLAYERS,
    PORTRAIT,
    SMALL,
    STONE,
    THUMB,
    TITLE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from birdtable.pages import Seats, Standings, Winner
    from birdtable.screen.sheet import Sheet


def _grid(count: int, room: int) -> "tuple[int, int, int]":
    """How many players stand in a column, and each one's width and height."""
    down = count if count * 30 <= room or count < 3 else (count + 1) // 2
    if down * 20 > room:
        down = max(1, min((count + 2) // 3, room // 20))
    return down, 318 // ((count - 1) // down + 1), min(68, room // down)


def standings(sheet: "Sheet", page: "Standings") -> None:
    sheet.heading(page.title)
    scores, top = page.scores, sheet.top
    count, room = len(scores), sheet.bottom - top - 2
    if page.orders:
        room = max(60, room - sum([3 + sheet.height(order.text, 290) for order in page.orders]))
    down, width, high = _grid(count, room)
    wide = min(width // 2 - 8, max([sheet.width(str(score.total), FIGURES) for score in scores]))
    if high < 30:
        wide = max(
            [sheet.width(str(score.total), MEDIUM if high > 25 else SMALL) for score in scores]
        )
    for at in range(count):
        score = scores[at]
        x, y = 4 + at // down * width, top + 2 + at % down * high
        right, color = x + width - 6, PLAYERS[score.player.number]
        if down == count and high > THUMB:
            sheet.picture(score.player, x, y + (high - THUMB) // 2)
            x += THUMB + 2
        sheet.back = PAPER
        sheet.text(str(score.total), right - wide, y, wide, high, FIGURES, color, 2)
        _standing(sheet, page, at, (x, y, right - wide - 8 - x, high))
    sheet.top += 2 + down * high
    flow(sheet, page.orders)


def _standing(sheet: "Sheet", page: "Standings", at: int, box: tuple[int, int, int, int]) -> None:
    """A player's name and gain, above their bar or their shelf."""
    x, y, shelf, high = box
    scores, score = page.scores, page.scores[at]
    player, color = score.player, PLAYERS[score.player.number]
    bar = 0 if high < 30 else 10 if high < 42 else 14
    if page.target is None and high >= 40:
        bar = 40 if high >= 60 and max([len(each.books) for each in scores]) * 40 < shelf else 20
    gain = "" if score.gain is None else f"{score.gain:+d}"
    name, spare = player.name, shelf
    if sheet.width(name) > shelf - 6:
        name = str(player.number + 1)
    if sheet.width(name + gain) <= shelf - 10:
        spare -= sheet.text(gain, x, y + high - bar - 20, shelf, 20, SMALL, FAINT, 2)
    chosen = page.chosen in (at, score)
    tall = min(34, high - bar)
    sheet.box(x, y + high - bar - tall, spare - 2, tall, color if chosen else PAPER)
    sheet.text(
        name, x + 3, y + high - bar - tall, spare - 6, tall, TITLE, PAPER if chosen else color
    )
    x, y, shelf = x + 3, y + high - bar, shelf - 3
    if bar and page.target is not None:
        done = max(0, min(shelf, shelf * score.total // max(1, page.target)))
        sheet.box(x, y + 2, done, bar - 4, color)
        sheet.box(x + done, y + 2, shelf - done, bar - 4, STONE)
    elif bar:
        _shelf(sheet, score.books, x, y, shelf, bar)


def _shelf(sheet: "Sheet", books: "Sequence[Bird]", x: int, y: int, width: int, high: int) -> None:
    """A book is a picture, or with less room its cards' corner: their number on their color."""
    pitch = 40 if high == 40 else max(2, min(24, width // max(1, len(books))))
    for bird in books[: width // pitch]:
        if high == 40:
            sheet.picture(bird, x, y)
        else:
            color, number = sheet.art.card(bird)[5:]
            text = str(number) if high == 20 and pitch >= 22 and number < 100 else ""
            wide, tall = pitch - 1 - pitch // 24, high if text else high - 2
            sheet.label(text, x, y, wide, tall, color, SMALL, 0)
        x += pitch


def seats(sheet: "Sheet", page: "Seats") -> None:
    sheet.heading(page.title)
    sheet.footnote(page.note)
    players = page.players
    if not players:
        birds: list[Bird | None] = [Bird(deck, 1, "?") for deck in sorted(sheet.art.decks)]
        return sheet.pictures(birds + [None], 4, sheet.top, 312, sheet.bottom - sheet.top)
    room = sheet.bottom - sheet.top - 2
    down, width, high = _grid(len(players), room)
    if high < 40 and down == len(players) > 2:
        down, width = (down + 1) // 2, 159
        high = min(68, room // down)
    # One long name must not stand small among large ones.
    room = max(width - 46, 20)
    font = min([sheet.fit(player.name, room, min(high, 44), LARGE)[0] for player in players])
    for at in range(len(players)):
        player = players[at]
        x, y = 4 + at // down * width, sheet.top + 2 + at % down * high
        right, color = x + width - 4, PLAYERS[player.number]
        if high > THUMB and x + 42 + sheet.width(player.name) <= right:
            sheet.picture(player, x, y + (high - THUMB) // 2)
            x += 42
        else:
            sheet.label(str(at + 1), x, y + (high - 20) // 2, 15, 20, color, SMALL, 0)
            x += 17
        if x + sheet.width(player.name) <= right:
            sheet.text(player.name, x, y, right - x, high, font, color)


def winner(sheet: "Sheet", page: "Winner") -> None:
    winners = page.winners
    sheet.heading(page.title, GOLD, "\x17\x18")
    sheet.footnote(page.note)
    if page.scores:
        frame.scores(sheet, page.scores, winners if sheet.bottom - sheet.top >= 134 else None)
    top, room = sheet.top, sheet.bottom - sheet.top
    if len(winners) != 1 or room < 56:
        sheet.footnote(", ".join([player.name for player in winners]) if room >= 100 else "")
        return sheet.pictures(winners, 4, top, 312, sheet.bottom - top)
    size = PORTRAIT if room >= PORTRAIT else THUMB
    sheet.picture(winners[0], 54 - size // 2, top + (room - size) // 2, size)
    y = top + (room - 56) // 2
    if room >= 82:
        y += 13
        for at in range(7):
            sheet.put("\x11", 109 + 28 * at, y - 26, MEDIUM, GOLD if at % 2 else PLAYERS[at // 2])
    sheet.banner(winners[0], y)
