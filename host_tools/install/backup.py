"""Taking everything off a board, and putting it on one."""

import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from birdtable.storage import page
from host_tools.boards import settings_file
from host_tools.boards.kits import wired
from host_tools.decks import learned
from host_tools.decks.compiled import current
from host_tools.drive_decks import deck_files
from host_tools.drives.changes import Changes, Progress, silent
from host_tools.drives.mounted import Drive
from host_tools.drives.over_serial import Remote
from host_tools.errors import BadInput
from host_tools.install import device_data, drive_files, store_layout, store_resize
from host_tools.install.auto_backups import Shelf
from host_tools.install.device_data import LEARNING
from host_tools.records.history import read_history
from host_tools.stored import FORMAT_1_SIZE, SETTINGS, Stored, empty_page

HALF_RESTORED = page.header(page.MAGIC, page.RESTORING).ljust(page.SIZE, b"\xff")
"""nvm during a restore. A device that finds it says so, and neither reads nor writes."""

CUT_RESTORE = "A restore was cut short. Run `birdtable restore` again with the same file."
DRIVE_ONLY = (
    "This backup was taken from the drive, which does not show the newest entries: "
    "the latest games, moves, stickers and settings may be missing from it."
)
_OURS = re.compile(rb"[ \t]*(#[ \t]*)?BIRDTABLE_|# Birdtable: ")


@dataclass
class Restored:
    safety: str = ""
    """The backup of what the board held before."""
    notes: list[str] = field(default_factory=list)
    holds: str = ""
    """What the board holds now, in words."""


def take(drive: Drive, uid: str) -> tuple[Stored, list[str]]:
    """What the device holds, and warnings about it."""
    stored = device_data.read_stored(drive, drive.survey(device_data.HELD), uid)
    if device_data.has_store(stored):
        return stored, doubts(stored)
    if not (stored.store or stored.decks or page.read_header(page.MAGIC, stored.nvm)[0]):
        raise BadInput(f"{drive.name}: nothing is stored here. `birdtable install` comes first.")
    stored.store = store_layout.mended(stored.store)
    return stored, [
        "The store is missing or short, so this is what is left. Run `birdtable install`."
    ]


def doubts(stored: Stored) -> list[str]:
    return (
        stored.faults
        + [DRIVE_ONLY] * stored.drive_only
        + [CUT_RESTORE] * (stored.nvm == HALF_RESTORED)
    )


def back_up(drive: Drive, uid: str, path: Path) -> tuple[Stored, list[str]]:
    stored, warnings = take(drive, uid)
    replace(stored, settings=_split(stored.settings)[0]).save(path)
    if uid and not warnings and not (shelf := Shelf(uid)).unfinished:
        try:
            shelf.add(stored, "backup")  # `install` mends a lost drive from the newest there
        except BadInput as error:
            warnings.append(str(error))
    return stored, warnings


def restore(
    remote: Remote,
    path: Path,
    wanted: Stored,
    *,
    with_settings: bool = False,
    without_newest: bool = False,
    shrink: bool = False,
    progress: Progress = silent,
) -> Restored:
    if wanted.nvm == HALF_RESTORED:
        raise BadInput(f"{path}: it was taken after a restore was cut short. Use an earlier one.")
    present = remote.survey([*device_data.HELD, drive_files.ART])
    held = device_data.read_stored(remote, present, remote.board.uid)
    if not device_data.has_store(held):
        raise BadInput(f"{remote.name}: the board has no store. Run `birdtable install` first.")
    if present[page.FILE].size == FORMAT_1_SIZE:
        raise BadInput(f"{remote.name}: its Birdtable is too old. Run `birdtable install` first.")
    if not remote.writable:
        raise BadInput(
            f"{remote.name}: the drive belongs to the computer. Eject it, unplug the device, "
            "plug it in without holding Menu, and run this again."
        )
    report = Restored(notes=list(wanted.faults))
    keep_nvm = wanted.drive_only and not without_newest
    if keep_nvm and not _follows(held, wanted):
        raise BadInput(
            f"{path}: {DRIVE_ONLY} This board does not hold them either. Take a new backup from "
            "the old board with `birdtable backup`, or add --without-newest to do without them."
        )
    if wanted.drive_only:
        kept = "The newest entries are not in that backup. Those on the board are kept."
        report.notes.append(kept if keep_nvm else DRIVE_ONLY)
    nvm = held.nvm if keep_nvm else empty_page(wanted.store) if wanted.drive_only else wanted.nvm
    decks = held.decks | wanted.decks
    playing = {game: found[0] for game in device_data.GAMES if (found := current(decks, game))}
    if not remote.survey(LEARNING):
        # This board cannot read learned decks, so they are installed like any other.
        store = replace(wanted, nvm=nvm).open()
        for deck in learned.editions(store).values():
            decks |= deck_files(deck, decks)
        playing |= learned.in_use(store)
    for deck in playing.values():
        decks |= deck_files(deck, decks)  # as this release writes them
    fitted = _fitted(replace(wanted, nvm=nvm, decks=decks), len(held.store), path, shrink, report)
    keep_nvm = keep_nvm and fitted.nvm == nvm
    target = Stored(
        fitted.nvm,
        fitted.store,
        decks,
        _with_ours(held.settings, wanted.settings) if with_settings else held.settings,
        held.board,
    )
    if settings_file.wiring(wanted.settings) not in ([], settings_file.wiring(target.settings)):
        report.notes.append(
            f"The backup's {SETTINGS} has other pin or display settings than this board's, "
            "which stand. If the two are wired alike, restore again with --settings."
        )
    changes = Changes(present)
    changes.want(device_data.sources_first(decks))
    changes.want({SETTINGS: target.settings} if target.settings else {})
    # The art must suit the words that are installed, which only `install` changes.
    names, language = (
        [it.name for it in target.open().players],
        drive_files.language_of(held.settings),
    )
    report.notes += drive_files.want_art(
        changes, remote, remote.board, target.decks, language, names
    )
    if _program_choices(target.settings) != _program_choices(held.settings):
        report.notes.append(
            "These settings name another reader or language. Run `birdtable install`."
        )
    changes.check_room(remote)

    shelf = Shelf(held.board)
    if held.nvm != HALF_RESTORED:
        report.safety = str(shelf.add(held, "before-restore"))
    try:
        if not keep_nvm:
            remote.write_nvm(HALF_RESTORED)
        # If a cut now takes the whole drive, `install` must not bring back what is being replaced.
        shelf.add(target, "restored")
        changes.make(remote, progress)
        remote.overwrite_store(held.store, target.store)
        if not keep_nvm:
            remote.write_nvm(target.nvm)
    except BadInput as error:
        raise BadInput(f"{error}\n{CUT_RESTORE}") from error
    except KeyboardInterrupt:
        print(f"birdtable: {CUT_RESTORE}", file=sys.stderr)
        raise
    report.holds = summary(target)
    return report


def _program_choices(settings: bytes) -> tuple[str, str, bool]:
    """Those settings that decide which files the program has."""
    kit = wired(settings)
    return kit.reader, drive_files.language_of(settings), kit.speaks


def _split(text: bytes) -> tuple[bytes, bytes]:
    """Birdtable's lines of a settings.toml, and the owner's, which may hold a password."""
    lines = settings_file.repaired(text)[0].splitlines(keepends=True)
    return (
        b"".join(line for line in lines if _OURS.match(line)),
        b"".join(line for line in lines if not _OURS.match(line)),
    )


def _with_ours(text: bytes, saved: bytes) -> bytes:
    """The board's settings.toml, with Birdtable's lines taken from a backup's."""
    ours, owners = _split(saved)[0], _split(text)[1]
    if not saved:
        return text
    return ours + b"\n" + owners if ours and owners and not ours.endswith(b"\n") else ours + owners


def _fitted(wanted: Stored, size: int, path: Path, shrink: bool, report: Restored) -> Stored:
    """The board's store is written in place, so the backup must take its size."""
    fitted, lost = store_resize.fitted(wanted, size)
    if not fitted or lost > 0:
        fitted, lost = store_resize.fitted(store_resize.packed_for(wanted, size), size)
    if not fitted:
        raise BadInput(f"{path}: it is too large for this board's store, or from a newer Birdtable")
    cost = store_resize.oldest_games(lost)
    if lost > 0 and not shrink:
        raise BadInput(
            f"{path}: this board's store has no room for {cost}. Add --shrink to restore the rest; "
            "the backup keeps them all. docs/installing.md tells how to get the larger store."
        )
    if lost > 0:
        report.notes.append(
            f"This board's store has no room for {cost}; the backup keeps them all."
        )
    return fitted


def _follows(held: Stored, backup: Stored) -> bool:
    """Whether the board's nvm is the page that comes next after the backup's store."""
    theirs, ours = store_layout.snapshots(backup.store), store_layout.snapshots(held.store)
    rival = any(a[0] == b[0] and a[1] != b[1] for a in theirs for b in ours)
    sequence = page.read_header(page.MAGIC, held.nvm)[1]
    return held.board == backup.board and not rival and sequence == max(0, *(s[0] for s in theirs))


def summary(stored: Stored) -> str:
    store = stored.open()
    games = len(read_history(stored).games)
    stickers = store.stickers.count()
    return f"{stickers} sticker{'s' * (stickers != 1)} and {games} game{'s' * (games != 1)}"
