"""Render drawings as the pages of a PDF."""

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from host_tools.printing.drawing import Item, Photo, Shape, Text, parsed
from host_tools.typeface import BOLD, REGULAR, font_file

_NON_ZERO = 1  # the fill rule that SVG uses


class Page(NamedTuple):
    size: tuple[float, float]
    item: Item


def to_pdf(pages: Iterable[Page], title: str) -> bytes:
    for font in (REGULAR, BOLD):
        registerFont(TTFont(font, font_file(font)))
    file = io.BytesIO()
    # The stubs mistake the font's name for a number.
    canvas = Canvas(file, invariant=True, initialFontName=REGULAR)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    for size, item in pages:
        canvas.setPageSize(size)
        canvas.transform(1, 0, 0, -1, 0, size[1])
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        _draw(canvas, item)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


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
    elif item.name:
        if not canvas.hasForm(item.name):
            canvas.beginForm(item.name)
            _draw(canvas, replace(item, name=""))
            canvas.endForm()
        canvas.doForm(item.name)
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
