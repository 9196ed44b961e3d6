"""Where a tour's time goes: by kind of page, and for each of its slowest screens."""

from collections.abc import Iterator
from statistics import mean

from host_tools.bench.probe import Screen

_HEADINGS = ("total", "first", "paint", "decide", "layout", "think", "loads", "kpixels")


def _columns(screens: list[Screen]) -> str:
    """The mean of each, in ms: to the last pixel, to the first, and between the two."""
    rows = [
        (
            *(it.ms, it.first_pixel_ms, it.ms - it.first_pixel_ms),
            *(it.rest.decide_ms, it.rest.lay_out_ms, it.rest.thought_ms),
            *(it.rest.loaded, it.pixels / 1000),
        )
        for it in screens
    ]
    return "".join(f"{mean(column):8.0f}" for column in zip(*rows, strict=True))


def report(screens: list[Screen], count: int) -> Iterator[str]:
    headings = "".join(f"{heading:>8}" for heading in _HEADINGS)
    yield f"{headings}  the mean for each kind of page"
    yield f"{_columns(screens)}  all {len(screens)}"
    for page in sorted({it.rest.page for it in screens}):
        alike = [it for it in screens if it.rest.page == page]
        yield f"{_columns(alike)}  {page}, {len(alike)}"
    yield f"{headings}  the slowest screens"
    for it in sorted(screens, key=lambda it: -it.ms)[:count]:
        step = f"step {it.step}, {it.action}, {it.page_before} to {it.rest.page}"
        yield f"{_columns([it])}  {step}: {it.words[:50]}"
