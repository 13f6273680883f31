"""BattleForce 2, Planetary Assault and Abstract Combat System sheets, and the roster page."""

import pytest

from mechforge.sheets.battleforce2.house_notes import gather_house_values
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import pips, rows, words

BOOK_LANCE = [{"design": "Zeus ZEU-6S", "gunnery": 3}, "Flashman FLS-7K", "Dervish DV-6M", "Hermes II HER-2S"]


@pytest.fixture
def battalion(tmp_path):
    company = {
        "level": "company",
        "units": ["Archer ARC-2R"] * 4 + ["Griffin GRF-1N"] * 4 + ["Wasp WSP-1A"] * 4,
    }
    command = {"name": "Command Lance", "units": ["Atlas AS7-D"] * 4}
    return force(roster_file(tmp_path, formations=[command, *(company | {"name": name} for name in "ABC")]))


def test_the_books_lance_is_heavy_and_its_zeus_has_five_armor_and_six_structure(tmp_path):
    sheet, _ = laid_out(force(roster_file(tmp_path, BOOK_LANCE)), "battleforce2")
    assert "MH1" in words([sheet])
    assert (pips([sheet])["armor MH1.0"], pips([sheet])["structure MH1.0"]) == (5, 6)
    zeus = next(row for row in rows([sheet]) if row[:2] == ["1", "Zeus ZEU-6S"])
    assert (zeus[2], zeus[-2:]) == ("4", ["A", "\N{MINUS SIGN}1"])
    assert [row[:4] for row in rows([sheet])].count(["1", "2", "3", "S"]) == 4
    assert "fitted" in words([sheet])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_battalion_takes_one_sheet_with_its_chain_of_command(battalion, paper):
    sheet, counters = laid_out(battalion, "battleforce2", paper=paper)
    assert len(sheet.subjects) == 10
    assert "Command Lance*" in words([sheet])
    for links in ("Cmd: MH1, MH2, MH3", "under MA1 · Cmd: MM1, ML1", "under MH3"):
        assert links in words([sheet])
    assert "*" not in words([counters])


def test_a_battleforce2_sheet_explains_its_abbreviations_even_when_it_is_full(battalion):
    sheet, _ = laid_out(battalion, "battleforce2")
    for explained in ("if: Indirect fire", "damage at point-blank", "OV overheat value"):
        assert explained in words([sheet])
    assert "hover" not in words([sheet])


def test_the_house_values_of_many_elements_take_one_note():
    notes = [
        "house values for structure, the damage of MML 7 and the points of MML 7",
        "damage follows fitted rules",
        "house values for structure and the points of Heavy PPC",
        "house values for a fighter's points and heat",
    ]
    assert gather_house_values(notes) == [
        "damage follows fitted rules",
        "house values for structure; a fighter's points and heat; the damage of MML 7; "
        "the points of MML 7 and Heavy PPC",
    ]


def test_a_planetary_assault_sheet_explains_the_technology_codes_that_it_uses(tmp_path):
    roster = force(roster_file(tmp_path, [{"counter": "Light company (IU)"}]))
    sheet, *_ = laid_out(roster, "planetary-assault")
    assert "IU Inner Sphere upgraded technology" in words([sheet])
    assert "Clan" not in words([sheet])


def test_counters_are_an_inch_square_with_ten_commands(battalion):
    _, page = laid_out(battalion, "battleforce2")
    pairs = [shape.points for shape in page.shapes if shape.ink == "frame"]
    # Ten units, ten commands, two objectives and a headquarters.
    assert [(round(c[0] - a[0], 2), round(c[1] - a[1], 2)) for a, _, c, _ in pairs] == [(50.8, 25.4)] * 23
    assert words([page]).count("COMMAND") == 10
    assert "2 Inner Sphere Ambush" in words([page])
    assert "11 Clan Alpha Strike!" in words(laid_out(force("Ember Star"), "battleforce2"))


def test_a_medium_company_has_the_books_ratings_on_the_front_of_its_counter_alone(tmp_path):
    roster = force(roster_file(tmp_path, [{"design": "Griffin GRF-1N", "count": 12}]))
    sheet, counters, _ = laid_out(roster, "planetary-assault")
    assert next(row for row in rows([sheet]) if row[0] == "MM1")[4:8] == ["2", "2", "6", "8"]
    assert "house value" in words([sheet])
    assert ["2", "2", "6", "8"] in rows([counters])
    assert words([counters]).count("MM1") == 1
    assert "DAMAGED" in words([counters])


def test_the_battle_board_has_25_boxes_with_the_middle_nine_shaded():
    *_, board = laid_out(force("Anvil Company"), "planetary-assault")
    boxes = [shape.points for shape in board.shapes if shape.ink == "rule"]
    shaded = [boxes.index(shape.points) for shape in board.shapes if shape.ink == "wash"]
    assert (len(boxes), shaded) == (25, [6, 7, 8, 11, 12, 13, 16, 17, 18])
    assert board.width > board.height
    assert [words([board]).count(label) for label in ("RESERVE", "FRONT LINE", "MAIN BOX")] == [10, 8, 2]


def test_a_formation_sheet_has_each_elements_figures_and_armor(tmp_path):
    typed = {"type": "BM", "size": 3, "mp": 5, "tmm": 3, "armor": 45, "damage": "12/9/6", "pv": 123}
    page, _ = laid_out(force(roster_file(tmp_path, [{"name": "First", "combat_element": typed}])), "acs")
    # Tactics is 10 - MP + Skill - 4, and Morale is Skill + 3.
    assert ["BM", "3", "5", "3", "12", "9", "6", "\N{EN DASH}", "4", "5", "7", "123"] in rows([page])
    assert pips([page])["armor First"] == 45
    assert "house" in words([page])


def test_the_roster_page_has_the_organisation_and_its_totals(battalion):
    table = rows(laid_out(battalion, "roster"))
    # A company is 4 x (70 + 55 + 20) tons, and the command lance 400.
    assert [row[2] for row in table if row[0] in ("A", "B", "C") and row[1] == "company"] == ["580"] * 3
    assert next(row for row in table if row[0] == "Command Lance")[1:3] == ["400", "7,588"]
    assert next(row for row in table if row[0] == "Total")[1] == "2,140"


def test_the_roster_page_names_a_design_that_is_not_found(tmp_path):
    assert "Nonesuch (NOT FOUND)" in words(laid_out(force(roster_file(tmp_path, ["Nonesuch"])), "roster"))
