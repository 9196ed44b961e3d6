"""The folder of files to publish."""

import pypdfium2
import pytest

from host_tools.boards.uf2 import read_uf2
from tests.support.standin import circuitpython


@pytest.mark.slow
def test_it_holds_the_boards_files_and_every_sheet(birdtable, tmp_path):
    birdtable(
        "release", circuitpython(tmp_path / "cp.uf2"), "-o", out := tmp_path / "out", status=0
    )
    whole, starter = (
        read_uf2(next(out.glob(f"birdtable{it}-pico*display-2.8-rc522-en.uf2")).read_bytes())[1]
        for it in ("", "-starter")
    )
    assert b"Mallard" in starter and b"Flamingo" not in starter and b"Flamingo" in whole
    pages = {path.stem: len(pypdfium2.PdfDocument(path.read_bytes())) for path in out.glob("*.pdf")}
    assert len(pages) == 16
    assert (pages["birds-a4-en"], pages["shrubbery-starter-letter-en"]) == (19, 5)


def test_a_folder_in_use_is_refused(birdtable, tmp_path):
    given = circuitpython(tmp_path / "cp.uf2")
    assert "not empty" in birdtable("release", given, "-o", tmp_path, status=2).err
    assert "cannot be made" in birdtable("release", given, "-o", given, status=2).err
