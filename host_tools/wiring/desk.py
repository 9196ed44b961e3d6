"""A kit's parts as they lie on a desk, with every wire, as SVG."""

from html import escape

from host_tools.boards.kits import Kit
from host_tools.wiring.harness import LEFT_PINS, Wire, harness, header

_PITCH, _TOP, _HALF = 22, 110, 80  # between pins; the first pin's y; half of the board's width
_REACH = 330  # from the board's middle to a part's pins
_INKS = {
    "red": "#d92b2b", "black": "#222", "blue": "#2563d9", "yellow": "#e6b800", "orange": "#f07d1a",
    "green": "#1f9d4d", "brown": "#8a5426", "grey": "#8c8c8c", "violet": "#9146d1",
}  # fmt: skip
_SIZES = {
    "Display": (330, 220), "Reader": (310, 210), "Buttons": (190, 180), "Piezo": (190, 90),
    "Amplifier": (250, 130),
}  # fmt: skip
_TITLES = {
    "Reader": "RC522 reader",
    "Piezo": "Piezo, with 220 ohm in its plus wire",
    "Amplifier": "MAX98357A and speaker",
}


def _box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    """`x` is its middle."""
    left = x - width / 2
    place = f'x="{left:g}" y="{y:g}" width="{width}" height="{height}"'
    return f'<rect {place} rx="8" fill="{fill}" {more}/>'


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius}" fill="{fill}"/>'


def _words(
    x: float, y: float, words: str, side: int = 0, fill: str = "#fff", size: int = 13
) -> str:
    """They run away from `x` toward `side`, or are centred on it."""
    anchor = ("middle", "start", "end")[side]
    style = f'text-anchor="{anchor}" fill="{fill}" font-size="{size}"'
    return f'<text x="{x:g}" y="{y + size * 0.35:g}" {style}>{escape(words)}</text>'


class _Desk:
    """x is 0 in the middle of the header that the wires go to. A side is -1 or 1."""

    def __init__(self, kit: Kit) -> None:
        self._kit, self._names = kit, header(kit)
        self._rows = LEFT_PINS[kit.board.shape]
        self._parts = harness(kit)
        self._below: list[str] = []
        self._wires: list[str] = []
        self._above: list[str] = []
        self._crossings = 0
        self._edges = [-_REACH, _REACH]
        self._floor = _TOP + self._rows * _PITCH + 50

    def svg(self) -> str:
        for side in (-1, 1):
            parts = [part for part in self._parts if self._side(part) == side]
            y = _TOP - 30
            for part in sorted(parts, key=self._height):
                y = max(y, min(self._height(part) - _SIZES[part][1] // 2, 330))
                y = self._part(part, side, y) + 50
                self._floor = max(self._floor, y - 20)
        if self._kit.corners:
            self._expander(-self._side("Reader"))
        self._header()
        left, width = min(self._edges) - 20, max(self._edges) - min(self._edges) + 40
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} 0 {width} {self._floor}"'
                ' font-family="Arial, Liberation Sans, sans-serif" font-weight="bold">',
                f"<title>{escape(self._kit.title)}</title>",
                _box(left + width / 2, 0, width, self._floor, "#f6eedd"),
                *self._below,
                *self._wires,
                *self._above,
                "</svg>\n",
            ]
        )

    def _pin(self, pin: int) -> tuple[int, int]:
        """Its side and its y."""
        side, row = (-1, pin - 1) if pin <= self._rows else (1, 2 * self._rows - pin)
        return -side if self._kit.corners else side, _TOP + row * _PITCH

    def _side(self, part: str) -> int:
        sides = sum(self._pin(wire.pin)[0] for wire in self._parts[part] if wire.signal)
        return 1 if sides > 0 else -1

    def _height(self, part: str) -> int:
        heights = [self._pin(wire.pin)[1] for wire in self._parts[part] if wire.signal]
        return sum(heights) // len(heights)

    def _header(self) -> None:
        height, used = self._rows * _PITCH + 20, self._parts.values()
        name = "The expander's free header" if self._kit.corners else self._kit.board.title
        self._below.append(_words(0, _TOP + height, name, fill="#333", size=15))
        if not self._kit.corners:
            fill = "#1d7a46" if self._kit.board.shape == "pico" else "#26262b"
            self._below += [_box(0, _TOP - 22, 2 * _HALF + 24, height, fill), self._usb(0)]
        taken = {wire.pin for wires in used for wire in wires}
        for pin, label in enumerate(self._names, 1):
            side, y = self._pin(pin)
            ink = "#fff" if pin in taken else "#ffffff70"
            self._below.append(_dot(side * _HALF, y, 6, "#d8b65a"))
            self._above.append(_words(side * (_HALF - 12), y, label, -side, ink))

    def _usb(self, x: int) -> str:
        return _box(x, _TOP - 34, 46, 34, "#c3c7cc") + _words(x, _TOP - 17, "USB", fill="#333")

    def _expander(self, side: int) -> None:
        top, height, pico, display = _TOP - 22, self._rows * _PITCH + 20, side * 210, side * 450
        self._edges.append(side * 610)
        self._below += [
            _box(side * 240, top - 6, 680, height + 12, "#26262b"),
            _box(pico, top, 160, height, "#1d7a46") + self._usb(pico),
            _words(pico, top + height / 2, "Pico", size=20),
            _box(display, top - 30, 290, height + 60, "#3b3b44"),
            _box(display, top + 45, 260, height - 90, "#12343b"),
            _words(display, top + height / 2 - 14, "The display plugs on", size=18),
            _words(display, top + height / 2 + 14, "and needs no wires", size=18),
            *(
                _box(display + x, y, 40, 26, "#ddd")
                for x in (-90, 90)
                for y in (top, top + height - 26)
            ),
        ]

    def _part(self, part: str, side: int, top: int) -> int:
        """Returns the y of its lower edge."""
        (width, height), wires = _SIZES[part], self._parts[part]
        middle, far = side * (_REACH - 14 + width / 2), side * (_REACH + 70 + (width - 100) / 2)
        centre, panel = top + height / 2, self._kit.panel
        self._edges.append(side * (_REACH - 14 + width))
        labels = [wire.label for wire in wires]
        if part == "Reader":
            labels.insert(4, "IRQ")
        first = centre - (len(labels) - 1) * _PITCH / 2
        fill = {"Reader": "#1f4fa8", "Display": "#b3262e" if panel == "ili9341" else "#1f4fa8"}
        self._below.append(_box(middle, top, width, height, fill.get(part, "#6b6f76")))
        title = f"{panel.upper()} display" if part == "Display" else _TITLES.get(part, part)
        self._below.append(_words(middle, top + height + 16, title, fill="#333", size=14))
        if part == "Display":
            self._below.append(_box(far, top + 22, width - 110, height - 44, "#12343b"))
        elif part == "Reader":
            for size in (170, 156, 142):
                coil = 'stroke="#9db8ea" stroke-width="3"'
                self._below.append(_box(far, centre - size / 2, size + 20, size, "none", coil))
            self._below.append(_words(far, centre, "Tap here", size=18))
        elif part in ("Piezo", "Amplifier"):
            self._below += [_dot(far, centre, 32, "#111"), _dot(far, centre, 4, "#999")]
        else:
            last = first + (len(labels) - 1) * _PITCH
            rail = f"M{far:g} {first:g}V{last:g}H{side * (_REACH + 80)}"
            self._below.append(f'<path d="{rail}" fill="none" stroke="#222" stroke-width="3"/>')
            self._below += [
                _dot(far, first + n * _PITCH, 9, "#d92b2b") for n in range(len(wires) - 1)
            ]
        for row, label in enumerate(labels):
            y = first + row * _PITCH
            self._below.append(_dot(side * _REACH, y, 6, "#d8b65a"))
            self._above.append(_words(side * (_REACH + 12), y, label, side))
            self._wires += [self._wire(wire, side, y) for wire in wires if wire.label == label]
        return top + height

    def _wire(self, wire: Wire, side: int, end: float) -> str:
        start, y = self._pin(wire.pin)
        path, x = f"M{start * _HALF} {y}", side * _HALF
        if start != side:  # round the nearer end of the board
            self._crossings += 1
            out, gap = _HALF + 16 + 7 * self._crossings, 8 * self._crossings
            low = y > _TOP + self._rows * _PITCH * 0.6
            y = _TOP + self._rows * _PITCH + 26 + gap if low else _TOP - 44 - gap
            self._floor = max(self._floor, y + 20)
            path, x = path + f"H{start * out}V{y}H{side * out}", side * out
        path += f"C{x + side * 90} {y} {side * (_REACH - 90)} {end:g} {side * _REACH} {end:g}"
        line = f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
        ink = _INKS[wire.colour]
        return (
            f'{line} stroke="#f6eedd" stroke-width="7"/>{line} stroke="{ink}" stroke-width="4.5"/>'
        )


def desk(kit: Kit) -> str:
    return _Desk(kit).svg()
