"""The roster page and the larger scales' sheets, for a force of several kinds of unit."""

import pytest

from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, rows, words

SQUAD = {"kind": "battle armor", "mp": 3, "armor": 1, "structure": 0, "damage": "1/0/0", "points": 2}
TANK = {"type": "CV", "move": '8"t', "size": 3, "armor": 6, "structure": 3, "damage": "3/3/2", "pv": 28}


@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize(
    "name",
    [
        "Longinus Battle Armor [Magnetic Clamp](Sqd4)",
        "Field Artillery Platoon (LCAF) (Motorized Thumper Cannon 3079+)",
    ],
)
def test_a_long_name_stays_whole_on_a_battleforce2_sheet(tmp_path, name, count):
    squads = [{"name": name, "element": SQUAD | {"specials": ["car4"]}, "count": count}]
    pages = laid_out(force(roster_file(tmp_path, squads)), "battleforce2")
    assert (pages[0].spilled, page_faults(pages[0])) == ([], [])
    assert "Light," not in words(pages)


def test_the_roster_page_of_a_mixed_force_has_its_types(tmp_path):
    units = ["Atlas AS7-D", "Centaur", {"name": "Tank", "card": TANK, "count": 2}]
    pages = laid_out(force(roster_file(tmp_path, units)), "roster")
    by_name = {row[0]: row[1:] for row in rows(pages)}
    assert by_name["Atlas AS7-D"][:3] == ["BM", "Juggernaut", "4/5"]
    assert by_name["Centaur"][:3] == ["PM", "Missile Boat", "4"]
    assert "Combat vehicles 2" in words(pages)
    assert "TYPE" not in words(laid_out(force("Anvil Company"), "roster"))


def test_a_formation_sheet_explains_the_types_that_it_has(tmp_path):
    text = words(laid_out(force(roster_file(tmp_path, [{"name": "Tank", "card": TANK, "count": 4}])), "acs"))
    assert "V vehicles" in text
    assert "ProtoMechs" not in text
