"""Changes to a drive: checked for room first, then made and read back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from posixpath import dirname

from birdtable.storage import page
from host_tools.drives.mounted import NEW_STORE, TRIES, Drive, Stamp, stamp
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

    def want_after_store(self, files: Mapping[str, bytes]) -> None:
        """Those that shrink are written early, to make room; the others just before the program."""
        self.writes = {name: data for name, data in self.writes.items() if name not in files}
        self.want(files)

        def turn(name: str) -> int:
            if name not in files:
                return 0 if name == page.FILE else 2 if name.startswith("decks/") else 4
            return 1 if name in self.present and len(files[name]) < self.present[name].size else 3

        self.writes = {name: self.writes[name] for name in sorted(self.writes, key=turn)}

    def sizes(self) -> dict[str, int]:
        """Of the files that are known, once the changes are made."""
        gone = {*self.removals, *self.renames}
        kept = {name: it.size for name, it in self.present.items() if name not in gone}
        if page.FILE in self.writes:
            kept.pop(NEW_STORE, None)
        return kept | {name: len(data) for name, data in self.writes.items()}

    def spare(self, drive: Drive) -> int:
        """The bytes that will be free afterwards."""
        free, cluster = drive.room()
        return free - self._needs(cluster)[0]

    def check_room(self, drive: Drive) -> None:
        free, cluster = drive.room()
        if (need := self._needs(cluster)[1]) > free:
            raise BadInput(
                f"{drive.name}: too little room: {-(-need // 1024)} KB are needed and "
                f"{free // 1024} KB are free. Move other files off the drive and empty the trash. "
                "Nothing was written."
            )

    def _needs(self, cluster: int) -> tuple[int, int]:
        """The bytes that the changes take in the end, and at most on the way."""

        def clusters(size: int) -> int:
            return -(-size // cluster)

        used = most = -sum(clusters(self.present[name].size) for name in self.removals)
        new_files: dict[str, int] = {}
        for name, data in self.writes.items():
            used += clusters(len(data))
            if name in self.present and name not in self.renames:
                used -= clusters(self.present[name].size)
            elif name == page.FILE and NEW_STORE in self.present:
                used -= clusters(self.present[NEW_STORE].size)
            elif folder := dirname(name):
                new_files[folder] = new_files.get(folder, 0) + 1
            most = max(most, used)
        # A file with a long name takes up to three 32-byte entries in its folder.
        folders = sum(clusters(64 + 96 * count) for count in new_files.values())
        return (used + folders) * cluster, (most + folders) * cluster

    def make(self, drive: Drive, progress: Progress) -> None:
        for name in self.removals:
            drive.remove(name)
        done, total = 0, sum(map(len, self.writes.values()))
        for name, data in self.writes.items():
            progress(f"Writing {name}", done, total)
            if name in self.renames:
                drive.rename(name, self.renames[name])
            if name == page.FILE:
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
    for _ in range(TRIES):
        drive.write(name, data)
        if drive.survey([name]).get(name) == stamp(data):
            return
    raise BadInput(
        f"{drive.name}: {name} did not read back as it was written. "
        "Try another cable or USB socket, and run this again."
    )
