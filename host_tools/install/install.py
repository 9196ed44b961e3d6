"""Putting the program, decks and settings on a drive, and keeping all that is there."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from birdtable import kits
from birdtable.storage import page
from birdtable.storage.decks import StoredDeck
from birdtable.storage.opening import NAMES
from host_tools.art.drive import installed
from host_tools.boards.kits import KITS, wired
from host_tools.boards.models import BOARDS, RP2040
from host_tools.decks.compiled import current
from host_tools.decks.header import GAME_NAMES
from host_tools.decks.learned import key_in
from host_tools.decks.model import DeckFile
from host_tools.decks.reading import read_deck
from host_tools.drive_decks import deck_files
from host_tools.drives.changes import Changes, Progress, silent
from host_tools.drives.identity import BOOT_OUT, TOO_SMALL, Identity
from host_tools.drives.mounted import NEW_STORE, Drive
from host_tools.errors import BadInput
from host_tools.install import (
    device_data,
    drive_files,
    speech,
    stale_files,
    store_layout,
    store_resize,
)
from host_tools.install.auto_backups import Shelf
from host_tools.install.backup import CUT_RESTORE, HALF_RESTORED
from host_tools.install.drive_files import Choices
from host_tools.stored import SETTINGS, Stored, device_deck, is_deck_file

_ONE_FILE = (
    "If this computer keeps failing to write the drive, `birdtable image` makes one file that "
    "installs everything on a new board."
)
_AS_BEFORE = Choices()
_MOST_NAMED = 8
_OURS = (page.FILE, NEW_STORE, NAMES, SETTINGS, stale_files.RECEIPT, kits.INSTALLED)
_CIRCUITPYTHONS = (BOOT_OUT, "sd/placeholder.txt")


@dataclass
class Installed:
    written: int = 0
    removed: int = 0
    backup: str = ""
    kit: str = ""
    reader: str = ""
    language: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def install(
    drive: Drive,
    board: Identity | None,
    decks: Sequence[DeckFile],
    progress: Progress = silent,
    *,
    players: Sequence[str] = (),
    shrink: bool = False,
    choices: Choices = _AS_BEFORE,
) -> Installed:
    report = Installed(warnings=_check(drive, board, decks))
    uid = board.uid if board else ""
    place = sha256(bytes(Path(drive.name).resolve())).hexdigest()[:12]
    shelf = Shelf(uid or f"folder-{place}")
    progress("Reading the drive", 0, 1)
    present = drive.survey([*device_data.HELD, NEW_STORE, NAMES, drive_files.ART, *speech.FILES])
    held = device_data.read_stored(drive, present, uid)
    found = held.store
    if not found and NEW_STORE in present:
        held.store = drive.read(NEW_STORE)
    sound = bool(found) and device_data.has_store(held)
    size = store_layout.size_for(board.board if board else "")
    _mend(held, size, shelf, report, sound)
    fresh = not (found or held.decks)
    if board and board.too_small:
        if fresh:
            raise BadInput(f"{drive.name}: {TOO_SMALL}")
        report.warnings.append(TOO_SMALL)
    text, program = _outfit(drive, held.settings, board, choices, report)
    present |= drive.survey(stale_files.places(program))

    changes = Changes(present, removals=stale_files.stale(present, program))
    if found and NEW_STORE in present:
        changes.removals.append(NEW_STORE)
    files = _deck_files(held, decks, fresh, report)
    for name in store_resize.needless_decks(held, files) if sound else ():
        del files[name]
        changes.removals += [name] * (name in present)
    store, note = store_resize.migrated(held, size, shrink)
    report.notes += [note] if note else []
    changes.want({page.FILE: store} | files)
    given = drive.read(NAMES) if NAMES in present else b""
    if players:
        held.with_players(players)  # refuses more names than the device has room for
        changes.want({NAMES: store_resize.with_names(given, players)})
        report.notes.append(f"When it starts, the device will remember {', '.join(players)}.")
    changes.want({SETTINGS: text, stale_files.RECEIPT: stale_files.receipt(program)})
    if not wired(text).guessed:
        changes.want({kits.INSTALLED: report.kit.encode()})
    changes.want(program)
    copies = stale_files.make_way(drive, changes, program, report.notes)
    report.removed = sum(
        not (stale_files.is_twin(name) or is_deck_file(name)) for name in changes.removals
    )
    names = [*players, *_waiting_names(given), *(it.name for it in held.open().players)]
    clips = None
    if wired(text).speaks:
        clips = speech.Speech(
            drive, installed(files).values(), report.language, choices.voice, progress
        )
        clips.record(decks, choices.sounds)
    else:
        changes.removals += [name for name in speech.FILES if name in present]
    progress("Drawing the birds", 0, 1)
    report.warnings += drive_files.want_art(
        changes, drive, board, files, report.language, names, clips
    )
    if clips:
        report.notes += clips.notes
        report.warnings += clips.warnings
    if found and found != held.store:
        copies[page.FILE] = found
    changes.check_room(drive)

    if held.nvm == HALF_RESTORED:
        report.warnings.append(CUT_RESTORE)
    elif not fresh or held.settings:
        report.backup = str(shelf.add(held, "before-install"))
        shelf.begin()
    if changes.writes or changes.removals:
        _keep(drive, changes, program, copies, shelf, report)
    try:
        changes.make(drive, progress)
    except BadInput as error:
        raise BadInput(f"{error}\n{_ONE_FILE}" if fresh else str(error)) from error
    shelf.end()
    report.written = len(changes.writes)
    return report


def _waiting_names(given: bytes) -> list[str]:
    """Those of earlier installs, which the device may not have taken yet."""
    with suppress(ValueError, TypeError):
        return [str(name) for _, names in json.loads(given) for name in names]
    return []


def _keep(
    drive: Drive,
    changes: Changes,
    program: Mapping[str, bytes],
    former: Mapping[str, bytes],
    shelf: Shelf,
    report: Installed,
) -> None:
    """Copies the files that go, and the owner's others too, since a cut can wipe the drive."""
    ours = {*program, *changes.removals, *_OURS, *speech.FILES, *_CIRCUITPYTHONS}
    others = {}
    for name in drive.survey([""]).keys() - ours:
        hidden = name.startswith((".", "System Volume Information/")) or stale_files.is_twin(name)
        drawn = drive_files.is_art(name) and not stale_files.is_first(changes.present)
        if not (hidden or drawn or is_deck_file(name)):
            others[name] = drive.read(name)
    if not (former or others):
        return
    folder = shelf.keep(others | dict(former))
    if former:
        # Without a receipt, an edited file cannot be told from the many of an older version.
        named = list(former)[: None if stale_files.RECEIPT in changes.present else _MOST_NAMED]
        more = f" and {len(former) - len(named)} more" if len(named) < len(former) else ""
        report.notes.append(f"Copies of the former {', '.join(named)}{more} are in {folder}")
    if others.keys() - former.keys():
        report.notes.append(f"Copies of your other files on the drive are in {folder}")


def _outfit(
    drive: Drive, found: bytes, board: Identity | None, choices: Choices, report: Installed
) -> tuple[bytes, dict[str, bytes]]:
    """settings.toml and the program."""
    text, warnings = drive_files.chosen_settings(
        found, board, choices, drive_files.found_kit(drive, board)
    )
    report.warnings += warnings
    kit, language = wired(text), drive_files.language_of(text)
    report.kit, report.reader, report.language = kit.name, kit.reader, language
    report.notes.append(f"Kit: {kit.name}. Reader: {kit.reader}. Language: {language}.")
    if kit.guessed:
        report.notes.append(
            f"No kit was named, so the device looks for the parts of {kit.name}. "
            f"If yours is another, name it with --kit: {', '.join(KITS)}."
        )
    source = choices.source
    if board and BOARDS[board.board].family == RP2040:
        if source:
            raise BadInput(
                f"--source needs a Pico 2: a {BOARDS[board.board].title} would run out of memory "
                "in a match. To change its program, edit the files in firmware/ on this computer, "
                "and install without --source."
            )
    elif source is None:  # An older install that has no receipt may have got its source unasked.
        source = len(drive.survey([stale_files.PACKAGE[0], stale_files.RECEIPT])) == 2
    return text, drive_files.program_for(text, bool(source), board)


def _check(drive: Drive, board: Identity | None, decks: Sequence[DeckFile]) -> list[str]:
    """Raises BadInput, or returns warnings."""
    for game in device_data.GAMES:
        if len(rivals := [deck.source for deck in decks if deck.game == game]) > 1:
            raise BadInput(f"{' and '.join(rivals)}: give one deck for {GAME_NAMES[game]}")
    warnings = [f"{deck.source}: {warning}" for deck in decks for warning in deck.warnings]
    if not board:
        unchecked = f"no {BOOT_OUT} from CircuitPython is here, so the board could not be checked."
        return [f"{drive.name}: {unchecked}", *warnings]
    if board.unfit():
        raise BadInput(f"{drive.name}: {board.unfit()}")
    return board.doubts() + warnings


def _mend(held: Stored, size: int, shelf: Shelf, report: Installed, whole: bool) -> None:
    """Leaves `held` with a whole store. One that is whole already is the newest there is."""
    if store_layout.is_newer(held.store):
        raise BadInput(f"{page.FILE} on the drive comes from another Birdtable. Install that one.")
    # With no UID, an empty drive where another once stood may be a different board.
    lost = not whole and bool(held.board or held.store)
    path, saved = ((lost or shelf.unfinished) and shelf.newest()) or (None, None)
    if saved:
        device_data.mend_files(held, saved)
    if whole:
        return
    if saved and shelf.unfinished:
        report.notes.append(f"The last install was cut short. The store is mended from {path}")
    elif saved:
        report.warnings.append(
            f"The store was missing or short, and is mended from {path}. "
            "If the device was used after that backup, it may report damaged data."
            + " If the whole board was erased, restore that file too."
            * (not saved.drive_only)
        )
    elif held.store.strip(b"\xff") or held.decks:
        report.warnings.append(
            "The store was missing or short, and this computer has no backup of it. "
            "What could be read is kept. If you have a backup, run `birdtable restore` next."
        )
    held.store = store_layout.mended(held.store, saved.store if saved else b"", size)
    if held.decks and not saved:
        held.store = store_resize.with_note(held)


def _deck_files(
    held: Stored, decks: Sequence[DeckFile], fresh: bool, report: Installed
) -> dict[str, bytes]:
    files = dict(held.decks)
    for game in device_data.GAMES:
        old, source = device_deck(files, game), current(files, game)
        deck = next((deck for deck in decks if deck.game == game), None)
        if deck or not (old or source):
            deck = deck or read_deck(game)
            files |= deck_files(deck, files)
            report.notes.append(f"{GAME_NAMES[game]}: {deck.source}, {len(deck.cards)} cards.")
        elif source:
            files |= deck_files(source[0], files)  # the same bytes, unless the file was spoilt
        elif old:
            raise BadInput(
                f"decks/{old.fingerprint}.json on the drive is missing or damaged. Give the deck "
                f"for {GAME_NAMES[game]} again with --deck, or run `birdtable restore`."
            )
        new = device_deck(files, game)
        if deck and old and new and not fresh:
            _tell_of_change(held, deck, old, new, report)
    return device_data.sources_first(files)


def _tell_of_change(
    held: Stored, deck: DeckFile, old: StoredDeck, new: StoredDeck, report: Installed
) -> None:
    """A learned deck stays in use until the installed one changes. The drive may not show it."""
    store = held.open()
    playing, beside = store.settings.get("learned", {}).get(deck.game, (old.fingerprint, None))
    if old.fingerprint == new.fingerprint:
        if beside == old.fingerprint:
            report.warnings.append(
                f"The device goes on with the deck that it learned for {GAME_NAMES[deck.game]}. To "
                "change that, choose Stickers, Learn a deck, the game, and Use the installed deck."
            )
        return
    taught = sum(key_in(card) is not None for card in deck.cards)
    kept = taught or sum(old.card(new.key(card)) >= 0 for card in range(new.size))
    if not kept:
        report.notes.append("This is another box of cards. Each box keeps its own stickers.")
    else:
        former = "learned" if taught else "former"
        report.notes.append(f"{kept} of them were in the {former} deck, and keep their stickers.")
    playing = playing if beside == old.fingerprint else old.fingerprint
    if playing != new.fingerprint and not (taught and held.drive_only and not beside):
        report.warnings += _interrupted(held, deck.game, playing)


def _interrupted(held: Stored, game: str, fingerprint: str) -> list[str]:
    follows = (
        "it is kept, but cannot go on with the new deck. "
        "To finish it, install the former deck again before you start another game."
    )
    if held.drive_only:
        return [f"If a game of {GAME_NAMES[game]} is in progress, {follows}"]
    store = held.open()
    header = store.games.get(game)
    if header and header["deck"] == fingerprint and not store.winners(game):
        return [f"The game of {', '.join(header['players'])} is in progress: {follows}"]
    return []
