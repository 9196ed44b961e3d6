"""Text that fits its box on a card."""

from collections.abc import Iterator

from host_tools.decks.fit_text import in_ascii
from host_tools.decks.model import DeckFile
from host_tools.printing.drawing import INK, Box, Text
from host_tools.typeface import EM, REGULAR, glyphs

LEADING = 1.16


def font_warnings(deck: DeckFile) -> list[str]:
    used = {char for card in deck.cards for value in card.values() for char in str(value)}
    lacking = sorted(used - glyphs(REGULAR).keys())
    if not lacking:
        return []
    listed = " ".join(lacking[:20]) + (" ..." if len(lacking) > 20 else "")
    return [f"the cards' font lacks {listed}; they are printed in Latin letters instead"]


def width_of(text: str, font: str, size: float) -> float:
    known = glyphs(font)
    return sum(known[char][1] for char in text) * size / EM


def fitted(
    text: str, box: Box, font: str, size: float, fill: str = INK, align: float = 0.5
) -> list[Text]:
    """`text` wrapped in the box, at `size` or as much smaller as it takes.

    `align` is 0 for flush left, 0.5 for centered and 1 for flush right.
    """
    left, top, width, height = box
    words = printable(text, font).split()
    widest = max((width_of(word, font, 1) for word in words), default=0)
    if widest * size > width:  # shrink a little sooner than break a word
        size = max(width / widest - 0.01, 0.6 * size)
    while len(lines := list(_wrap(words, font, size, width))) * size * LEADING > height:
        size *= 0.97
    if align == 0.5:  # even lines out, leaving no word alone on the last
        narrower = width * 0.94
        while len(lines) > 1 and narrower > widest * size:
            if len(evened := list(_wrap(words, font, size, narrower))) > len(lines):
                break
            lines, narrower = evened, narrower * 0.94
    baseline = top + (height - len(lines) * size * LEADING) / 2 + 0.88 * size
    return [
        Text(
            line,
            left + (width - width_of(line, font, size)) * align,
            baseline + at * size * LEADING,
            font,
            size,
            fill,
        )
        for at, line in enumerate(lines)
    ]


def height_of(text: str, width: float, font: str, size: float) -> float:
    lines = list(_wrap(printable(text, font).split(), font, size, width))
    return len(lines) * size * LEADING + 0.01


def printable(text: str, font: str) -> str:
    known = glyphs(font)
    return "".join(char if char in known else in_ascii(char) for char in text)


def _wrap(words: list[str], font: str, size: float, width: float) -> Iterator[str]:
    line = ""
    for word in words:
        if line and width_of(f"{line} {word}", font, size) <= width:
            line += " " + word
            continue
        if line:
            yield line
        line = ""
        for char in word:
            if line and width_of(line + char, font, size) > width:
                yield line
                line = ""
            line += char
    if line:
        yield line
