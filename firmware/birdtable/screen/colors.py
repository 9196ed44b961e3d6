"""The colors of birdtable.view's styles, in order. All are light, for a black ground."""

import displayio

COLORS = (
    0xFFFFFF,  # plain
    0xA8B0B8,  # dim
    0x50E070,  # good
    0xFF6050,  # bad
    0xFFD860,  # gold
    0x60B8FF,  # the nine seats
    0xFFA040,
    0x60E0B0,
    0xF090E0,
    0xF0F060,
    0xB0A0FF,
    0xFF9090,
    0xB0E060,
    0x80F0FF,
)


def palette(colors: tuple[int, ...]) -> displayio.Palette:
    made = displayio.Palette(len(colors))
    for index, color in enumerate(colors):
        made[index] = color
    return made
