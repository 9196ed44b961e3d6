"""The words on the drive, which host_tools/board/words.py wrote."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

PATH = "birdtable/words.bin"
FORMS = 200  # the file begins with the plural form for each count below this


class StoredWords:
    """Its messages are the numbers that `install` put in the program."""

    def __init__(self, file: "BinaryIO") -> None:
        self._file = file

    def gettext(self, message: "Any") -> str:
        file = self._file
        file.seek(FORMS + 2 * message)
        start, end = struct.unpack(">HH", file.read(4))
        file.seek(start)
        return file.read(end - start).decode()

    def ngettext(self, one: "Any", many: "Any", count: int) -> str:
        count = abs(count)
        self._file.seek(count if count < FORMS else 100 + count % 100)
        form = self._file.read(1)[0]
        return self.gettext(one).split("\0")[form]
