"""Any page in words alone, a line a thing: for a screen reader, and for tests."""

from typing import Any

from birdtable import pages
from birdtable.text import _

# These fields are for programs, or are said by another.
_UNSAID = ("mood", "good", "chosen", "map", "target", "signs", "goal")
_SIGNS = {"tick": "✓ ", "cross": "✗ ", "up": "↑ ", "down": "↓ "}


def outline(view: pages.View) -> list[str]:
    page, actions = view.page, view.actions
    lines = [] if "scores" in page._fields else _lines(view.scores)
    chosen = getattr(page, "chosen", None)
    for field in page._fields:
        value = getattr(page, field)
        if field in ("options", "keys", "scores", "players"):
            said = _lines(value)
            lines += ["> " + line if at == chosen else line for at, line in enumerate(said)]
        elif field == "birds" and isinstance(page, pages.Riddle):
            signs = [_SIGNS.get(sign, "") for sign in page.signs] or [""] * len(value)
            lines += [
                sign + (bird.name if bird else "?") for sign, bird in zip(signs, value, strict=True)
            ]
        elif field == "stars":
            lines.append("★" * value)
        elif field == "gain" and value is not None:
            lines.append(f"+{value}")
        elif field not in _UNSAID:
            lines += _lines(value)
    buttons = (_("Left"), actions.left), (_("Right"), actions.right), (_("OK"), actions.ok)
    lines += [actions.say] + [f"{name}: {label}" for name, label in buttons if label]
    if view.unsaved:
        lines.append(_("Not saved"))
    return [line for line in lines if line]


def _lines(value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, pages.Bird | pages.Player):
        return [value.name]
    if isinstance(value, pages.Score):
        gain = "" if value.gain is None else f" ({value.gain:+})"
        return [f"{value.player.name} {value.total}{gain}"]
    if isinstance(value, pages.Option):
        return [f"{value.label}: {value.value}" if value.value else value.label]
    if isinstance(value, pages.Order):
        return [" ".join([value.text, ", ".join(_lines(value.birds))]).strip()]
    if isinstance(value, pages.Mark):
        marks = {
            "same": _("all the same"),
            "different": _("all different"),
            "broken": _("does not fit"),
            "ignored": _("not counted"),
        }
        mark = f" ({marks[value.mark]})" if value.mark else ""
        return [f"{value.label}: {', '.join(value.values)}{mark}"]
    if isinstance(value, list | tuple):
        return [line for each in value for line in _lines(each)]
    return [str(value)]
