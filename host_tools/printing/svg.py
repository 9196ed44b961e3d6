"""Render a drawing as SVG that needs no font or other file: letters become outlines."""

import threading
import zlib
from base64 import b64encode
from functools import cache
from html import escape

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from host_tools.printing.drawing import Group, Item, Photo, Shape, Text
from host_tools.typeface import EM, font_file, glyphs

_FONT_IN_USE = threading.Lock()  # fontTools unpacks lazily, and a server draws in many threads


def to_svg(item: Item, width: float, height: float, title: str, language: str = "en") -> str:
    definitions: dict[str, str] = {}
    body = _element(item, definitions)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" role="img" '
        f'lang="{escape(language)}" stroke-linecap="round" stroke-linejoin="round">'
        f"<title>{escape(title)}</title>"
        f"<defs>{''.join(definitions.values())}</defs>{body}</svg>"
    )


def _element(item: Item, definitions: dict[str, str]) -> str:
    if isinstance(item, Shape):
        stroke = f' stroke="{item.stroke}" stroke-width="{item.width:g}"' if item.stroke else ""
        return f'<path d="{item.path}" fill="{item.fill or "none"}"{stroke}/>'
    if isinstance(item, Text):
        return _text(item, definitions)
    if isinstance(item, Photo):
        place = 'x="{:g}" y="{:g}" width="{:g}" height="{:g}"'.format(*item.box)
        address = f"data:image/jpeg;base64,{b64encode(item.jpeg).decode()}"
        return f'<image {place} preserveAspectRatio="none" href="{address}"/>'
    return _group(item, definitions)


def _group(group: Group, definitions: dict[str, str]) -> str:
    clip = ""
    if group.clip:
        name = _name("c", group.clip)
        definitions[name] = f'<clipPath id="{name}"><path d="{group.clip}"/></clipPath>'
        clip = f' clip-path="url(#{name})"'
    matrix = " ".join(f"{round(number, 4):g}" for number in group.matrix)
    inner = "".join(_element(item, definitions) for item in group.items)
    return f'<g transform="matrix({matrix})"{clip}>{inner}</g>'


def _text(text: Text, definitions: dict[str, str]) -> str:
    letters, x = [], 0
    for char in text.text:
        glyph, width = glyphs(text.font)[char]
        if outline := _outline(text.font, glyph):
            name = _name("g", outline)
            definitions[name] = f'<path id="{name}" d="{outline}"/>'
            letters.append(f'<use href="#{name}" x="{x}"/>')
        x += width
    scale = text.size / EM
    return (
        f'<g aria-label="{escape(text.text)}" fill="{text.fill}" '
        f'transform="matrix({scale:g} 0 0 {-scale:g} {text.x:g} {text.y:g})">{"".join(letters)}</g>'
    )


def _name(kind: str, path: str) -> str:
    """Named by content, so that several cards inlined in one page do not clash."""
    return f"{kind}{zlib.crc32(path.encode()):x}"


@cache
def _outline(font: str, glyph: str) -> str:
    with _FONT_IN_USE:
        shapes = _typeface(font).getGlyphSet()
        pen = SVGPathPen(shapes, ntos=lambda number: str(round(number)))
        shapes[glyph].draw(pen)
    return str(pen.getCommands())


@cache
def _typeface(font: str) -> TTFont:
    return TTFont(font_file(font))
