from birdtable.storage import decks as decks
from birdtable.storage import games as games
from birdtable.storage import opening as opening
from birdtable.storage import page as page
from birdtable.storage import players as players
from birdtable.storage import results as results
from birdtable.storage import rollover as rollover
from birdtable.storage import salvage as salvage
from birdtable.storage import store as store

READ_ONLY: str
NO_FILE: str
NEWER: str
DAMAGED: str
FAILED: str
CUT_RESTORE: str
MOST_PLAYERS: int
