from birdtable.tools import child_games as child_games
from birdtable.tools import error_notices as error_notices
from birdtable.tools import menu as menu
from birdtable.tools import referee as referee
from birdtable.tools import resume as resume
from birdtable.tools import settings as settings
from birdtable.tools import setup as setup
from birdtable.tools import stickers as stickers
