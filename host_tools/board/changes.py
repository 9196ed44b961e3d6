"""Changes to a drive: checked for room first, then made and read back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from posixpath import dirname

from birdtable.storage import slots
from host_tools.board.drive import NEW_STORE, Drive, Stamp, stamp
from host_tools.errors import BadInput

Progress = Callable[[str, int, int], None]
"""Is told what is being done, and how many bytes of how many are done."""


def silent(doing: str, done: int, total: int) -> None:
    """The Progress that shows nothing."""


@dataclass
class Changes:
    present: Mapping[str, Stamp]
    writes: dict[str, bytes] = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    """Each is made just before the write that takes its place, or else at the end."""
    removals: list[str] = field(default_factory=list)

    def want(self, files: Mapping[str, bytes]) -> None:
        self.writes |= {
            name: data for name, data in files.items() if self.present.get(name) != stamp(data)
        }

    def check_room(self, drive: Drive) -> None:
        free, cluster = drive.room()

        def clusters(size: int) -> int:
            return -(-size // cluster)

        used = most = -sum(clusters(self.present[name].size) for name in self.removals)
        new_files: dict[str, int] = {}
        for name, data in self.writes.items():
            used += clusters(len(data))
            if name in self.present and name not in self.renames:
                used -= clusters(self.present[name].size)
            elif name == slots.NAME and NEW_STORE in self.present:
                used -= clusters(self.present[NEW_STORE].size)
            elif folder := dirname(name):
                new_files[folder] = new_files.get(folder, 0) + 1
            most = max(most, used)
        # A file with a long name takes up to three 32-byte entries in its folder.
        need = (most + sum(clusters(64 + 96 * count) for count in new_files.values())) * cluster
        if need > free:
            raise BadInput(
                f"{drive.name}: too little room: {-(-need // 1024)} KB are needed and "
                f"{free // 1024} KB are free. Move other files off the drive and empty the trash. "
                "Nothing was written."
            )

    def make(self, drive: Drive, progress: Progress) -> None:
        for name in self.removals:
            drive.remove(name)
        done, total = 0, sum(map(len, self.writes.values()))
        for name, data in self.writes.items():
            progress(f"Writing {name}", done, total)
            if name in self.renames:
                drive.rename(name, self.renames[name])
            if name == slots.NAME:
                # It gets its name once it is whole, so a store of full size is never half made.
                if name in self.present:
                    drive.rename(name, NEW_STORE)
                _write(drive, NEW_STORE, data)
                drive.rename(NEW_STORE, name)
            else:
                _write(drive, name, data)
            done += len(data)
        for name in self.renames.keys() - self.writes.keys():
            drive.rename(name, self.renames[name])


def _write(drive: Drive, name: str, data: bytes) -> None:
    drive.write(name, data)
    if drive.survey([name]).get(name) != stamp(data):
        raise BadInput(
            f"{drive.name}: {name} did not read back as it was written. "
            "Try another cable or USB socket, and run this again."
        )
