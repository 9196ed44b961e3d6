from birdtable.drivers import mfrc522 as mfrc522
from birdtable.drivers import pn532 as pn532

TICKS: int
NO_ANSWER: int
ALL_ONES: int
BAD_LINK: int
NO_NEWS: int
EMPTY: int
CARD: int
CROWD: int
PAIR: int
GARBLED: int
