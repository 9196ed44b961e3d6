"""Where things go on each kind of page. A layout is a function of a Canvas and a page."""

from birdtable.loader import on_demand

__getattr__ = on_demand(__name__)

# By kind of page: its layout's module and name; whether it is tight, so that the next step shares
# the buttons' row if it can; and the height that must be free for the totals above it to be large.
SMALL_TOTALS, _OWN_TOTALS = 999, 0
LAYOUTS = {
    "Note": ("prose", "note", False, SMALL_TOTALS),
    "Orders": ("prose", "orders", False, SMALL_TOTALS),
    "Choice": ("choices", "choice", False, SMALL_TOTALS),
    "Number": ("choices", "number", False, SMALL_TOTALS),
    "Name": ("choices", "name", False, SMALL_TOTALS),
    "Colors": ("choices", "colors", False, SMALL_TOTALS),
    "Card": ("cards", "card", True, SMALL_TOTALS),
    "Verdict": ("cards", "verdict", True, SMALL_TOTALS),
    "Book": ("cards", "book", False, _OWN_TOTALS),
    "Riddle": ("cards", "riddle", True, _OWN_TOTALS),
    "Turn": ("turns", "turn", False, 166),
    "Place": ("turns", "place", True, 186),
    "Tally": ("turns", "tally", False, 166),
    "Standings": ("results", "standings", True, _OWN_TOTALS),
    "Winner": ("results", "winner", True, _OWN_TOTALS),
    "Seats": ("results", "seats", False, SMALL_TOTALS),
}
