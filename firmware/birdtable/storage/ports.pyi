"""What storage needs of the board, and the shapes of what it keeps as JSON."""

from typing import Any, NotRequired, Protocol, TypedDict

class File(Protocol):
    def seek(self, offset: int, whence: int = 0, /) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes | memoryview, /) -> int: ...

class Nvm(Protocol):
    def __getitem__(self, where: slice, /) -> bytearray: ...
    def __setitem__(self, where: slice, data: bytes | bytearray, /) -> None: ...

class Header(TypedDict):
    game: str
    deck: str  # its fingerprint
    players: list[str]
    first: int
    rules: dict[str, Any]
    number: NotRequired[int]  # counts the games of both kinds
    wins: NotRequired[dict[str, int]]  # the evening's tally as the game began
    open: NotRequired[list[str]]  # other games that had yet to count in that tally
    renamed: NotRequired[dict[str, str]]  # for players who joined, and so are named in an event

class Place(TypedDict):
    """Where a game's records are, and how it stands."""

    tag: int  # that its records carry
    pages: list[int]
    at: int  # the offset of its first record; 0 if it was begun in RAM alone
    size: int  # in bytes
    step: int  # the number of its next record
    won: int  # a bit for each winner
    doubt: bool  # damage follows its last record
