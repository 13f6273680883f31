"""Text as people save it, and names as file systems take them."""

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.core.files import decode
from mechforge.core.text import file_name

PILOTS = ["Götz Müller", "JàrnFòlk", "Araña “Ace” O\u2019Neil", "É Søren"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("pilot", PILOTS)
def test_a_short_roster_reads_the_same_however_it_was_saved(pilot, encoding):
    text = f"design,pilot\nAtlas AS7-D,{pilot}\n"
    assert decode(text.encode(encoding), "lance.csv") == text


@pytest.mark.parametrize("pilot", ["a¿b", "★Ace★", "\x91¿\x13\x84", "漢字"])
def test_sound_utf_8_is_never_taken_for_another_encoding(pilot):
    text = f"design,pilot\nAtlas AS7-D,{pilot}\n"
    assert decode(text.encode(), "lance.csv") == text


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(InputError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89", "map.png")


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Mad Cat (Timber Wolf) Prime", "Mad Cat (Timber Wolf) Prime"),
        ('Atlas AS7-D "Danielle"', "Atlas AS7-D Danielle"),
        ("../../etc/passwd", "etc passwd"),
        (".CON", "CON_"),
        ("-rf", "rf"),
        ("???", "unnamed"),
        ("é" * 200, "é" * 75),
    ],
)
def test_a_name_becomes_one_plain_file_name(name, safe):
    assert file_name(name) == safe
