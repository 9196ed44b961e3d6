"""One cell of a deck file: its tidy text, or why it has none."""

import re
import unicodedata
from datetime import datetime, time

from birdtable.rules.cards import MOST_CARDS

MOST_COLUMNS = 256
MOST_ROWS = 5 * MOST_CARDS  # that are not empty: enough to show that a deck is too large

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]*m")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
# Spreadsheets translate their errors, and a CSV file keeps only the text.
_ERROR = re.compile(
    r"#[¡¿]?[A-ZÀ-ÝĄ-Ž][A-ZÀ-ÝĄ-Ž0/_. ]+[!?]"  # as #REF!, #¿NOMBRE? and #VALEUR !
    r"|#(N/[ABDV]|N\.?[ADV]\.?|GETTING_DATA|DATEN_ABRUFEN|OBTENIENDO_DATOS|LECTURE_DONN[EÉ]ES|##+)"
    r"|(Err|Error|Erreur|Fehler) ?: ?5\d\d"  # LibreOffice
)


class Fault(str):
    """Stands in a cell that has no value, and says why in words that follow the cell's place."""


NO_RESULT = Fault("its formula has no result; open the file in a spreadsheet and save it again")


def shows_error(error: str) -> Fault:
    return Fault(f"shows the spreadsheet error {error[:40]}")


def tidy(value: object) -> str:
    """The text of a cell as it looks, or a Fault."""
    if isinstance(value, Fault):
        return value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    text = _TERMINAL_COLOR.sub("", text).replace("_x000D_", " ")  # Excel's carriage return
    text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return shows_error(text) if _ERROR.fullmatch(text) else text
