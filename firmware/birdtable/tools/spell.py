"""Spelling a name with Left, Right and OK."""

from birdtable.pages import LONGEST_NAME, Name
from birdtable.shell.mode import CLOSE, Mode, offer
from birdtable.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from birdtable.pages import Actions
    from birdtable.shell.app import App
    from birdtable.shell.mode import Step

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-"
# A letter and its accents. The board's upper() knows ASCII alone, so both cases are here.
ACCENTS = "aáàâäãå cç eéèêë iíìîï nñ oóòôöõø sß uúùûü yýÿ AÁÀÂÄÃÅ CÇ EÉÈÊË IÍÌÎÏ NÑ OÓÒÔÖÕØ UÚÙÛÜ"


class Spelling(Mode):
    """The keys are a ring: Done, A to Z, then the accents that the last letter can take.

    After each letter the ring is back at Done, so no letter is more than half a ring away.
    """

    repeats = True
    has_work = True

    def __init__(self, app: "App", done: "Callable[[str], Step]") -> None:
        super().__init__(app)
        self.done = done
        self.name = ""
        self.chosen = 1

    def _keys(self) -> list[str]:
        accents = [some[1:] for some in ACCENTS.split() if some[0] == self.name[-1:]]
        letters = _LETTERS if len(self.name) < LONGEST_NAME else ""
        return [_("Done")] + list(letters + "".join(accents))

    def page(self) -> Name:
        return Name(_("Spell a name"), self.name, self._keys(), self.chosen)

    def actions(self) -> "Actions":
        ok = _("Add") if self.chosen else _("Done") if self.name else ""
        undo = _("Rub out") if self.name else ""
        return offer(_("Hold to go faster"), ok, _("Other"), _("Other"), undo=undo)

    def move(self, by: int) -> None:
        self.chosen = (self.chosen + by) % len(self._keys())

    def ok(self) -> "Step | None":
        if not self.chosen:
            return self.done(self.name)
        key, self.chosen = self._keys()[self.chosen], 0
        if key not in _LETTERS:
            self.name = self.name[:-1] + key
        else:
            self.name += key if self.name[-1:] in ("", "-") else key.lower()
        return None

    def undo(self) -> "Step | None":
        if not self.name:
            return CLOSE
        self.name, self.chosen = self.name[:-1], 0
        return None
