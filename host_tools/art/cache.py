"""Making art takes seconds, so the results are kept in the user's cache folder."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from birdtable.screen import start, theme
from host_tools.errors import BadInput
from host_tools.files import write_whole

_KEPT = 40  # results; the one that has gone longest unused makes way


def cached(inputs: Iterable[bytes], make: Callable[[], dict[str, bytes]]) -> dict[str, bytes]:
    """The files that `make` gives. It is called only if these inputs, or the code, are new."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs) + _recipe())
    path = user_cache_path("birdtable") / "art" / f"{digest.hexdigest()[:32]}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as kept:
        path.touch()
        return {name: kept.read(name) for name in kept.namelist()}
    files, whole = make(), io.BytesIO()
    with zipfile.ZipFile(whole, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    with suppress(OSError, BadInput):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, whole.getvalue())
        for old in sorted(path.parent.glob("*.zip"), key=lambda it: it.stat().st_mtime)[:-_KEPT]:
            old.unlink()
    return files


@cache
def _recipe() -> bytes:
    """Changes whenever the code that draws does."""
    tools = Path(__file__).parents[1]
    sources = [Path(theme.__file__), Path(start.__file__), tools / "typeface.py"]
    for folder in ("art", "decks", "printing"):
        sources += sorted(path for path in (tools / folder).iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
