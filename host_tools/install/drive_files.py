"""What a drive gets for its board, kit, reader and language: settings, program and art."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from posixpath import dirname

from folder2uf2 import Geometry

from birdtable import VERSION, kits
from birdtable.screen.start import MAGIC
from host_tools.art.drive import STAND_INS, art_files, without_pictures
from host_tools.boards import settings_file
from host_tools.boards.getenv import getenv
from host_tools.boards.kits import FILES, KITS, READERS, REFERENCE, Kit, find_kit, wired
from host_tools.boards.models import BOARDS, FEATHER, PICO, RP2040, Board
from host_tools.decks.header import GAME_NAMES
from host_tools.drives.changes import Changes
from host_tools.drives.identity import Identity
from host_tools.drives.mounted import Drive
from host_tools.errors import BadInput
from host_tools.install.as_written import TYPING, as_written
from host_tools.install.device_data import LEARNING
from host_tools.install.speech import FILES as SPEECH_FILES
from host_tools.install.speech import Speech
from host_tools.languages import ENGLISH, check_language
from host_tools.program.collect import program_files
from host_tools.stored import SETTINGS
from host_tools.voice.synthesis import checked_voice

ART = "art"
VERSION_FILE = "birdtable/version.txt"
# What safemode.py needs, which it finds as source even when the bytecode will not run.
RESCUE = (
    "__init__", "text/__init__", "kits/__init__", "kits/overrides",
    "screen/theme", "screen/start", "screen/plain",
)  # fmt: skip
_STEP = 8 * 1024  # Art fills its room, and a small change elsewhere should not redraw it.


@dataclass(frozen=True)
class Choices:
    """None keeps what the board has. Raises BadInput for a name that is not known."""

    kit: str | None = None
    reader: str | None = None
    language: str | None = None
    source: bool | None = None
    speaker: bool | None = None
    voice: str | None = None
    sounds: Path | None = None

    def __post_init__(self) -> None:
        self.entries()
        if self.voice is not None:
            checked_voice(self.voice)

    def entries(self) -> dict[str, str]:
        kit = find_kit(
            REFERENCE if self.kit is None else self.kit,
            READERS[0] if self.reader is None else self.reader,
        )
        language = None if self.language is None else check_language(self.language)
        given = {"KIT": self.kit and kit.name, "READER": self.reader and kit.reader}
        wanted = bool(self.voice or self.sounds)
        if wanted and self.speaker is False:
            raise BadInput("--voice and --sounds do not go with --no-speaker")
        given["SPEAKER"] = "1" if wanted else {True: "1", False: "0", None: None}[self.speaker]
        return {name: value for name, value in (given | {"LANGUAGE": language}).items() if value}


def found_kit(drive: Drive, identity: Identity | None) -> Kit:
    """The kit that the device on this drive takes itself for."""
    text, installed = (
        drive.read(name) if drive.survey([name]) else b"" for name in (SETTINGS, kits.INSTALLED)
    )
    return wired(text, BOARDS.get(identity.board) if identity else None, installed)


def chosen_settings(
    text: bytes, identity: Identity | None, choices: Choices, former: Kit
) -> tuple[bytes, list[str]]:
    """The settings.toml to leave on the drive, and warnings about it."""
    board, entries = BOARDS[identity.board] if identity else None, choices.entries()
    text, hidden = settings_file.repaired(text)
    if "KIT" not in entries and wired(text).guessed:
        if not former.guessed:
            entries["KIT"] = former.name
            hidden.append(("BIRDTABLE_KIT names no kit.", f"Set it to {former.name}, as before."))
        elif board is FEATHER:
            entries["KIT"] = FEATHER.shape
    if entries and not settings_file.is_text(text):
        raise BadInput(f"{SETTINGS}: {settings_file.faults(text)[0]}")
    text = settings_file.with_pin_lines(settings_file.with_choices(text, entries))
    kit = wired(text, board)
    for name, choice in (("KIT", KITS), ("READER", READERS)):
        if problem := kit.problem_with(name):
            cure = f"Choose with --{name.lower()}: {', '.join(choice)}."
            raise BadInput(f"{SETTINGS}: {problem} {cure}")
    if board and kit.board.shape != board.shape:
        raise BadInput(
            f"the kit {kit.name} is for a {kit.board.title}, and this board is a {board.title}. "
            "Choose another with --kit."
        )
    if kit.speaks or entries.get("SPEAKER") == "1":
        _check_speaker(kit, board or kit.board, known=bool(board))
    warnings = [f"{cause} {cure} This has been done for you." for cause, cure in hidden]
    return text, [f"{SETTINGS}: {words}" for words in warnings + settings_file.faults(text, board)]


def _check_speaker(kit: Kit, board: Board, known: bool) -> None:
    if not kit.speaks or (known and board.family == RP2040):
        raise BadInput(
            f"a {board.title} has no room for speech, which needs a Pico 2. "
            "All else works there: install with --no-speaker."
        )
    for signal, pin in kit.pins.items():
        if pin in kit.speaker_pins.values():
            raise BadInput(f"{SETTINGS}: BIRDTABLE_{signal} is on GP{pin}, which the speaker needs")


def language_of(text: bytes) -> str:
    try:
        return check_language(getenv(text, "BIRDTABLE_LANGUAGE") or ENGLISH)
    except (BadInput, UnicodeError) as error:
        raise BadInput(f"{SETTINGS}: BIRDTABLE_LANGUAGE: {error}") from error


def program_for(text: bytes, source: bool, board: Identity | None = None) -> dict[str, bytes]:
    """For a board with this settings.toml, in the order to write them."""
    roomy = board is not None and BOARDS.get(board.board, PICO).family != RP2040
    plain = program_files(source=True)
    files = FILES | {VERSION_FILE: f"{VERSION}\n".encode()}
    files |= {f"birdtable/rescue/birdtable/{it}.py": plain[f"birdtable/{it}.py"] for it in RESCUE}
    files["birdtable/rescue/birdtable/screen/__init__.py"] = b""  # the real one needs the loader
    libraries = ["adafruit_pn532"] * (wired(text).reader == "pn532")
    program = program_files(language_of(text), source, libraries, roomy, wired(text).speaks)
    files |= as_written(program, language_of(text)) if source else program
    unused = [] if wired(text).speaks else ["birdtable/voice.py", "birdtable/voice.mpy"]
    if board and not roomy:
        unused += LEARNING
    return {name: data for name, data in files.items() if name not in unused}


def want_art(
    changes: Changes,
    drive: Drive,
    identity: Identity | None,
    decks: Mapping[str, bytes],
    language: str,
    names: Sequence[str],
    speech: Speech | None = None,
) -> list[str]:
    """Adds the best art, and speech, that fit beside the other changes. Returns warnings."""
    sizes = changes.sizes()
    remade = [name for name in sizes if is_art(name) or (speech and name in SPEECH_FILES)]
    old = {name: sizes.pop(name) for name in remade}
    # A folder on the computer has any amount of room, but is meant for a board.
    meant = BOARDS["raspberry_pi_pico2"] if speech or TYPING in sizes else PICO
    board = BOARDS.get(identity.board if identity else "", meant)
    shape = Geometry((board.flash - board.drive) // 512)
    folders = (64 + 96 * count for count in Counter(map(dirname, sizes)).values())
    taken = sum(-(-size // shape.cluster_bytes) for size in (*sizes.values(), *folders))
    unused = (shape.cluster_count - taken) * shape.cluster_bytes
    room = min(changes.spare(drive) + sum(old.values()), unused) - 12 * shape.cluster_bytes
    if speech:
        room -= 4 * shape.cluster_bytes  # its folder, and the ends of its files
        speech.add_words(names, room)
    left = speech.left_for_art(room) if speech else room
    left -= left % (_STEP if left > 16 * _STEP else 512)  # a full drive has no step to spare
    art = art_files(decks, language, names, left)
    if sum(map(len, art.values())) > left:
        art = {}
    if speech:
        speech.add_extras(room - sum(map(len, art.values())))
    needless = (name for name in old if name.startswith(f"{ART}/") and name not in art)
    changes.removals += [name for name in needless if _is_ours(name, drive.peek(name))]
    changes.want_after_store(art | (speech.files() if speech else {}))
    if not art:
        return ["There is no room on the drive for pictures, so the screen will show plain text."]
    bare = " and ".join(GAME_NAMES[game] for game in without_pictures(decks, art))
    shown = "the device will show no drawings or photos of them"
    return [f"There is no room on the drive for the birds of {bare}, so {shown}."] if bare else []


def _is_ours(name: str, data: bytes) -> bool:
    """Whether a file in art/ is Birdtable's. Each line of the stand-ins begins beyond ASCII."""
    if name == STAND_INS:
        return not any(line[:1].isascii() for line in data.splitlines())
    return data.startswith(MAGIC[:3])


def is_art(name: str) -> bool:
    """Whether it has a name that Birdtable's art may have."""
    return name == STAND_INS or (name.endswith(".art") and name.count("/") == 1)
