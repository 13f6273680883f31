"""Alpha Strike cards and the specials page."""

import pytest
from PIL import Image

from mechforge.sheets.cards.data import modifiers
from mechforge.sheets.glossary import codes_of
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.plans import plan
from mechforge.units.card import Card, Damage
from tests.designs.builder import RULESET
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import pips, rows, words


def cuts(page):
    """Where the upright and the level cuts are."""
    marks = [shape.points for shape in page.shapes if shape.ink == "cut"]
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == pytest.approx(4) for a, b in marks)
    return [sorted({round(a[axis], 2) for a, b in marks if a[axis] == b[axis]}) for axis in (0, 1)]


@pytest.mark.parametrize(
    ("paper", "cards", "upright", "level"),
    [
        ("letter", "8", [19.05, 107.95, 196.85], [12.7, 76.2, 139.7, 203.2, 266.7]),
        ("a4", "8", [16.1, 105, 193.9], [21.5, 85, 148.5, 212, 275.5]),
        ("a4", "9", [15.15, 104.05, 192.95, 281.85], [9.75, 73.25, 136.75, 200.25]),
        ("letter", "large", [15.24, 139.7, 264.16], [19.05, 107.95, 196.85]),
    ],
)
def test_cards_are_cut_to_true_size_in_the_same_place_on_every_page(paper, cards, upright, level):
    pages = [
        page for page in laid_out(force("Anvil Company"), "card", paper=paper, cards=cards) if page.subjects
    ]
    assert [cuts(page) for page in pages] == [[upright, level]] * len(pages)
    assert "50 mm" in words(pages[:1])


def test_nine_cards_make_two_pages(tmp_path):
    pages = laid_out(
        force(roster_file(tmp_path, [{"design": "Wasp WSP-1A", "count": 9}])), "card", reference=False
    )
    assert [len(page.subjects) for page in pages] == [8, 1]
    assert "WSP-1A #9" in words(pages[1:])


def test_large_print_is_larger():
    [page, *_] = laid_out(force("Atlas AS7-D"), "card", cards="large")
    assert next(text.style.size for text in page.texts if "LRM1/1/1" in text.text) >= 11


@pytest.mark.rule("AS-CARD")
def test_a_card_has_every_field():
    """The Master Unit List's Atlas AS7-D."""
    [page, _] = laid_out(force("Atlas AS7-D"), "card")
    table = rows([page])
    assert table[table.index(["TYPE", "SIZE", "MOVE", "TMM", "SKILL"]) + 1] == ["BM", "4", '6"', "1", "4"]
    assert table[table.index(["S +0", "M +2", "L +4", "OV", "HEAT"]) + 1] == ["5", "5", "2", "0"]
    for wanted in (["Atlas", "AS7-D"], ["52"], ["Juggernaut"], ["1", "2", "3", "S"]):
        assert wanted in table
    assert "AC2/2/-, IF1, LRM1/1/1, REAR1/1/-" in words([page])
    assert pips([page]) == {"armor": 10, "structure": 8, "engine": 2, "fire ctrl": 4, "mp": 4, "weapons": 4}
    assert {pip.tag for pip in page.pips if not pip.square} == {"armor"}


def test_hexes_and_extreme_range():
    table = rows(laid_out(force("Atlas AS7-D"), "card", hexes=True, extreme=True))
    assert ["BM", "4", "3", "1", "4"] in table
    assert ["5", "5", "2", "1", "0"] in table


@pytest.mark.parametrize(
    ("move", "tmm", "specials", "shown"),
    [('10"j', 2, (), "2"), ('12"/6"j', 2, ("JMPW1",), "2/1j"), ('20"/14"s', 4, ("SUBW1",), "4/3s")],
)
def test_each_mode_has_its_tmm_where_they_differ(move, tmm, specials, shown):
    assert modifiers(Card("", "BM", 1, move, tmm, 1, 1, Damage(), Damage(), Damage(), 0, specials)) == shown


def test_the_specials_page_explains_just_this_forces():
    *_, page = laid_out(force("Atlas AS7-D"), "card")
    assert [text.text for text in page.texts if text.style[:2] == (9, "black")] == ["AC", "IF", "LRM", "REAR"]
    assert "outside its firing arc" in words([page])
    assert len(laid_out(force("Marauder MAD-3R"), "card")) == 1


def test_a_turrets_specials_are_explained_too():
    assert codes_of("TUR(7/7/5,C3M2,IF1,TAG)") == ["TUR", "C3M", "IF", "TAG"]
    assert codes_of("ARTAIS-1") == ["ART"]


def test_every_special_that_equipment_gives_is_explained():
    given = {code for row in RULESET.table("alpha_strike_equipment") for code in row["abilities"].split()}
    assert {codes_of(code)[0] for code in given} <= RULESET.table("specials").rows.keys()


def test_a_picture_keeps_its_shape(tmp_path):
    Image.new("RGBA", (3000, 1500), "red").save(tmp_path / "mine.png")
    roster = force(roster_file(tmp_path, [{"design": "Wasp WSP-1A", "picture": "mine.png"}]))
    [(box, source)] = laid_out(roster, "card")[0].pictures
    assert box.w / box.h == pytest.approx(2)
    assert source.startswith("data:image/jpeg") and len(source) < 50_000


@pytest.mark.parametrize("content", [b"not a picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_a_bad_picture_is_named_and_the_card_still_prints(content, tmp_path):
    (tmp_path / "mine.png").write_bytes(content)
    roster = force(roster_file(tmp_path, [{"design": "Wasp WSP-1A", "picture": "mine.png"}]))
    [found] = plan(roster, "card", Job(PrintOptions(), RULESET)).diagnostics
    assert (found.code, found.severity, "mine.png" in found.message) == ("bad-picture", "warning", True)
    assert "Wasp" in words(laid_out(roster, "card"))
