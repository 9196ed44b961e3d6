"""The paint for each color of a Shrubbery deck. No two colors of one deck share a paint."""

import colorsys
from functools import lru_cache
from math import dist

from host_tools.decks.colors import PAINTS, color_named, is_code
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import INK, WHITE, mix


def paint_of(deck: DeckFile, color: str) -> str:
    return _paints(tuple(dict.fromkeys(card["color"] for card in deck.cards)))[color]


def from_hue(hue: float, saturation: float, value: float) -> str:
    parts = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return "#" + bytes(round(255 * part) for part in parts).hex()


@lru_cache(maxsize=8)
def _paints(colors: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for color in colors:
        name, shade = color_named(color)
        if is_code(color):
            given[color] = color.lower()
        elif name:
            paint = mix(PAINTS[name], WHITE if shade > 0 else INK, 0.45 * abs(shade))
            if paint in given.values():  # "Red" and "Scarlet" are two colors to the rules
                away = INK if name in ("white", "cream", "silver", "yellow") else WHITE
                paint = mix(paint, away, 0.3 + 0.003 * len(given))
            given[color] = paint
    # An unknown color takes the spare paint that is least like those in use.
    spares = [
        from_hue(step / 72, *tone)
        for step in range(72)
        for tone in ((0.7, 0.8), (0.35, 0.95), (0.7, 0.5))
    ]
    nearest = {
        spare: min((_apart(spare, used) for used in given.values()), default=999.0)
        for spare in spares
    }
    for color in colors:
        if color not in given:
            paint = given[color] = max(nearest, key=nearest.__getitem__)
            nearest = {spare: min(gap, _apart(spare, paint)) for spare, gap in nearest.items()}
    return given


def _apart(one: str, other: str) -> float:
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))
