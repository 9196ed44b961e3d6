from birdtable.rules import birds as birds
from birdtable.rules import cards as cards
from birdtable.rules import changes as changes
from birdtable.rules import events as events
from birdtable.rules import game as game
from birdtable.rules import layout as layout
from birdtable.rules import shrubbery as shrubbery
from birdtable.rules import wording as wording
