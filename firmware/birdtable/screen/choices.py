"""The layout of a list to choose from."""

from birdtable.pages import Bird
from birdtable.screen.theme import BLUE, FAINT, INK, MEDIUM, PAPER, SMALL, STONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from birdtable.pages import Choice, Option
    from birdtable.screen.sheet import Sheet


def choice(sheet: "Sheet", page: "Choice") -> None:
    sheet.heading(page.title)
    options, chosen = page.options, page.chosen
    count = len(options)
    if not count:
        return sheet.footnote(page.note)
    # A line is kept for the note, so that the rows stay put as it comes and goes.
    room = sheet.bottom - sheet.top - 23
    least = 40 if options[min(1, count - 1)].picture or options[0].picture else 27
    fit = max(1, (room + (0 if least == 27 else 20 * (not page.note))) // least)
    least = max(least, min(34, room // min(fit, count)))
    sheet.footnote(page.note)
    room = sheet.bottom - sheet.top - 2
    first = chosen - chosen % fit
    right = 313
    if page.title == "Birdtable" and sheet.art.decks and room >= 80:  # the first screen
        right -= 86
        sheet.picture(Bird(min(sheet.art.decks), 1, "?"), right + 4, sheet.top + room // 2 - 40, 80)
    rows = []
    for at in range(first, min(count, first + fit)):
        rows.append((at, options[at]) + _measure(sheet, options[at], right, least))
        room -= rows[-1][5]
    while room < 0 and len(rows) > 1:
        room += rows.pop(0 if rows[-1][0] == chosen else -1)[5]
    y = sheet.top + 2
    for at, option, left, label, value, high in rows:
        if option.picture:
            sheet.picture(option.picture, 4, y + (high - 38) // 2)
        here = at == chosen
        sheet.box(left, y, right - left, high, BLUE if here else PAPER, 4)
        sheet.text(option.label, left + 7, y, label, high, MEDIUM, PAPER if here else INK)
        sheet.text(
            option.value, right - 7 - value, y, value, high, SMALL, PAPER if here else FAINT, 2
        )
        y += high
    if len(rows) < count:
        _scroll_bar(sheet, rows[0][0], rows[-1][0], count)


def _measure(sheet: "Sheet", option: "Option", right: int, least: int) -> tuple[int, int, int, int]:
    """Where its row begins, the widths of its label and its value, and its height."""
    left = 45 if option.picture else 4
    label, value = right - left - 14, 0
    if option.value:
        value = sheet.width(option.value)
        if sheet.width(option.label) + value + 8 > label:
            value = min(value, label // 2)
        label -= value + 8
    high = max(sheet.height(option.label, label), sheet.height(option.value, value))
    return left, label, value, max(high, 40 if option.picture else least)


def _scroll_bar(sheet: "Sheet", first: int, last: int, count: int) -> None:
    top, room = sheet.top + 4, sheet.bottom - sheet.top - 16
    start, end = room * first // count, 8 + room * (last + 1) // count
    for y, below, color in ((0, start, STONE), (start, end, FAINT), (end, room + 8, STONE)):
        if below > y:
            sheet.box(316, top + y, 4, below - y, color)
