from birdtable.games.birds import books as books
from birdtable.games.birds import kind as kind
from birdtable.games.birds import seated as seated
