from birdtable.widgets import choosing as choosing
from birdtable.widgets import players as players
from birdtable.widgets import typing_in as typing_in
