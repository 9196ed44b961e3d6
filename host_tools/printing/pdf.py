"""Print-and-play sheets: faces and backs in turn, then the rules card."""

import io

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from birdtable.rules.cards import BIRDS, SHRUBBERY
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.model import DeckFile
from host_tools.printing import rules_card
from host_tools.printing.drawing import INK, MM, Group, Item, Photo, Shape, Text, parsed, placed
from host_tools.printing.faces import SIZES, back, face
from host_tools.printing.lettering import BOLD, REGULAR, fitted, font_file

PAPERS = {"a4": A4, "letter": LETTER}
_NON_ZERO = 1  # the fill rule that SVG uses
_GRIDS = {BIRDS: (4, 2), SHRUBBERY: (3, 4)}  # columns, rows
_HOW_TO_PRINT = (
    "Print at actual size on card stock, two-sided; either edge will do for the flip. Cut along "
    "the marks, keeping the cards in reading order, and put a sticker in the ring on each back. "
    "The line below is 100 mm long when the size is right."
)


def deck_pdf(deck: DeckFile, paper: str) -> bytes:
    """The cards in the deck's order, left to right and top to bottom."""
    columns, rows = _GRIDS[deck.game]
    width, height = SIZES[deck.game]
    short, long = PAPERS[paper]
    page = (long, short) if columns * width > rows * height else (short, long)
    # Centered both ways, so that the backs meet the faces whichever way the sheet is flipped.
    left, top = (page[0] - columns * width) / 2, (page[1] - rows * height) / 2
    lefts = [left + column * width for column in range(columns + 1)]
    tops = [top + row * height for row in range(rows + 1)]
    slots = [(x, y) for y in tops[:-1] for x in lefts[:-1]]

    for font in (REGULAR, BOLD):
        registerFont(TTFont(font, font_file(font)))
    file = io.BytesIO()
    # The stubs mistake the font's name for a number.
    canvas = Canvas(file, page, invariant=True, initialFontName=REGULAR)  # type: ignore[arg-type]
    canvas.setTitle(f"{GAME_NAMES[deck.game]}: print and play")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.beginForm("back")
    _draw(canvas, back(deck.game))
    canvas.endForm()

    for sheet, first in enumerate(range(0, len(deck.cards), len(slots)), 1):
        indexes = range(first, min(first + len(slots), len(deck.cards)))
        label = f"{GAME_NAMES[deck.game]}, sheet {deck.game[0].upper()}-{sheet}"
        faces = [placed([face(deck, index)], *slots[index - first]) for index in indexes]
        heading = fitted(label, (left + 8, top - 16, width - 16, 12), REGULAR, 9, align=0)
        _begin_page(canvas, page)
        _draw(canvas, Group([*faces, _cut_marks(lefts, tops), *heading]))
        canvas.showPage()
        _begin_page(canvas, page)
        for x, y in slots:  # every slot: which ones a part sheet needs depends on the flip
            canvas.saveState()
            canvas.translate(x, y)
            canvas.doForm("back")
            canvas.restoreState()
        canvas.showPage()
    _begin_page(canvas, page)
    _draw(canvas, _rules_page(deck, page))
    canvas.save()
    return file.getvalue()


def _begin_page(canvas: Canvas, page: tuple[float, float]) -> None:
    canvas.transform(1, 0, 0, -1, 0, page[1])
    canvas.setLineCap(1)
    canvas.setLineJoin(1)


def _cut_marks(lefts: list[float], tops: list[float]) -> Shape:
    """Ticks in the margin, and a cross at each corner for when the margin is cut off."""
    gap, tick = 1.5 * MM, 4 * MM
    marks = [f"M{x} {tops[0] - gap}v{-tick}M{x} {tops[-1] + gap}v{tick}" for x in lefts]
    marks += [f"M{lefts[0] - gap} {y}h{-tick}M{lefts[-1] + gap} {y}h{tick}" for y in tops]
    marks += [f"M{x - 3} {y}h6M{x} {y - 3}v6" for x in lefts for y in tops]
    return Shape("".join(marks), "", INK, 0.3)


def _rules_page(deck: DeckFile, page: tuple[float, float]) -> Group:
    below = rules_card.HEIGHT + 10
    items: list[Item] = [
        rules_card.rules_card(deck),
        *fitted(_HOW_TO_PRINT, (0, below, rules_card.WIDTH, 36), REGULAR, 9.5, align=0),
        Shape(f"M0 {below + 42}v4h{100 * MM}v-4", "", INK, 0.6),
    ]
    return placed(items, (page[0] - rules_card.WIDTH) / 2, (page[1] - below - 46) / 2)


def _draw(canvas: Canvas, item: Item) -> None:
    canvas.saveState()
    if isinstance(item, Shape):
        if item.fill:
            canvas.setFillColor(item.fill)
        if item.stroke:
            canvas.setStrokeColor(item.stroke)
            canvas.setLineWidth(item.width)
        canvas.drawPath(_path(canvas, item.path), bool(item.stroke), bool(item.fill), _NON_ZERO)
    elif isinstance(item, Text):
        canvas.transform(1, 0, 0, -1, item.x, item.y)
        canvas.setFillColor(item.fill)
        canvas.setFont(item.font, item.size)
        canvas.drawString(0, 0, item.text)
    elif isinstance(item, Photo):
        left, top, width, height = item.box
        canvas.transform(1, 0, 0, -1, left, top + height)
        canvas.drawImage(ImageReader(io.BytesIO(item.jpeg)), 0, 0, width, height)
    else:
        canvas.transform(*item.matrix)
        if item.clip:
            canvas.clipPath(_path(canvas, item.clip), stroke=0, fillMode=_NON_ZERO)
        for part in item.items:
            _draw(canvas, part)
    canvas.restoreState()


def _path(canvas: Canvas, path: str) -> PDFPathObject:
    drawn = canvas.beginPath()
    x = y = 0.0
    for verb, points in parsed(path).value:
        if verb == "moveTo":
            drawn.moveTo(*points[0])
        elif verb == "lineTo":
            drawn.lineTo(*points[0])
        elif verb == "curveTo":
            drawn.curveTo(*points[0], *points[1], *points[2])
        elif verb == "qCurveTo":  # PDF has only cubic curves
            (via_x, via_y), (to_x, to_y) = points
            near = (x + 2 * via_x) / 3, (y + 2 * via_y) / 3
            far = (to_x + 2 * via_x) / 3, (to_y + 2 * via_y) / 3
            drawn.curveTo(*near, *far, to_x, to_y)
        elif verb == "closePath":
            drawn.close()
        if points:
            x, y = points[-1]
    return drawn
