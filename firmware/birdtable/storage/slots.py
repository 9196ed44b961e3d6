"""INTERIM: until the callers are rewritten."""

from birdtable.storage import page

NAME = page.FILE
BLOCK = page.BLOCK
FORMAT_1_SIZE = 649728
file_size = page.file_size
