from birdtable.games.shrubbery import corrections as corrections
from birdtable.games.shrubbery import kind as kind
from birdtable.games.shrubbery import menu as menu
from birdtable.games.shrubbery import missed_turn as missed_turn
from birdtable.games.shrubbery import own_turn as own_turn
from birdtable.games.shrubbery import scoring as scoring
from birdtable.games.shrubbery import table as table
from birdtable.games.shrubbery import turn as turn
