"""Decks, records and scripts become text in one way."""

import codecs
import json

import pytest

from host_tools.errors import BadInput
from host_tools.text_files import decode, read_text


@pytest.mark.parametrize("sign", ["♂", "★", "→", "€", "✅", "\u200b", "\u200e", "Сова", "Ã©"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("named", [None, "windows-1252"])
def test_unicode_needs_no_guess(tmp_path, sign, encoding, named):
    text = f"id,name\n1,Owl\n2,Mallard {sign}\n"
    assert decode(tmp_path, text.encode(encoding), named) == (text, "")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_unicode_without_its_mark(tmp_path, encoding):
    text = "press ok\ntap Barn Owl\n"
    assert decode(tmp_path, text.encode(encoding)) == (text, "")


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize(("order", "line"), [(1, 2), (-1, 1)])
def test_a_file_in_two_encodings_is_refused_with_the_lines_to_mend(tmp_path, mark, order, line):
    lines = ["Rüppell\n".encode(), "Möwe\n".encode("cp1252")][::order]
    with pytest.raises(BadInput, match=f"mixes encodings.* of line {line} again"):
        decode(tmp_path, mark + b"".join(lines))


def test_letters_that_happen_to_be_utf8_do_not_make_a_file_mixed(tmp_path):
    text = "name,fact\nUhu,Er ist „groß“ und frisst Mäuse\nKauz,Er ruft in der Nacht\n"
    assert decode(tmp_path, text.encode("cp1252"))[0] == text


def test_a_guess_at_a_record_is_told(birdtable, tmp_path):
    record = {"format": 1, "game": "birds", "players": ["Zoë", "Bo"], "dealer": 0, "events": []}
    (path := tmp_path / "game.json").write_text(json.dumps(record, ensure_ascii=False), "cp1252")
    result = birdtable("replay", "--deck", "birds", path)
    assert result.status == 0 and 'windows-1252, which gives "Zoë"' in result.err


def test_an_oversized_file_is_refused_unread(birdtable, tmp_path):
    with (path := tmp_path / "film").open("wb") as file:
        file.truncate(60_000_000)
    result = birdtable("replay", "--deck", "birds", path)
    assert result.status == 2 and "film: " in result.err and "50 MB" in result.err
    with pytest.raises(BadInput, match="1 MB"):
        read_text(path, 1)
