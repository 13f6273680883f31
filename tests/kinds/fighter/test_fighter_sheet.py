"""A fighter's record sheet."""

import pytest

from tests.kinds.fighter.builder import CONVENTIONAL, blk
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, pips, rows, words

DASH = "\N{EN DASH}"
CROWDED = {
    "tonnage": 100,
    "cockpit_type": 2,
    "heatsinks": 35,
    "armor": [140, 110, 110, 105],
    "nose": ["ISMML7", "ISArtemisIV", "ISLargeVSPLaser", "ISModularArmor", "ISGuardianECMSuite", "RL10"],
    "fuselage": ["IS Ammo MML-7 LRM", "IS Ammo MML-7 SRM"],
}


def pages_of(tmp_path, unit=None, options=None, **changes):
    (tmp_path / "a.blk").write_text(blk(**changes))
    return laid_out(force(roster_file(tmp_path, [{"design": "a.blk"} | (unit or {})])), **options or {})


@pytest.mark.parametrize("changes", [{}, CROWDED, CONVENTIONAL])
@pytest.mark.parametrize("options", [{}, {"paper": "a4", "margin": 13.0}, {"margin": 13.0, "pilots": "none"}])
def test_it_fits_one_page(tmp_path, options, changes):
    (page,) = pages_of(tmp_path, options=options, **changes)
    assert (page.warnings, page_faults(page, options.get("margin", 6.35))) == ([], [])


def test_every_point_and_shot_has_its_pip(tmp_path):
    pages = pages_of(tmp_path)
    assert pips(pages) == {
        "nose armor": 63,
        "left wing armor": 38,
        "right wing armor": 38,
        "aft armor": 37,
        "structural integrity": 6,
        "heat sink": 20,
        "shots LRM 20": 30,
    }
    assert ["1", "LRM 20", "N", "6", "12", "12", "12", DASH] in rows(pages)
    assert ["1", "Medium Laser", "A (R)", "3", "5", DASH, DASH, DASH] in rows(pages)
    assert "NOSE 63 THRESHOLD 7" in words(pages)


def test_a_launcher_has_a_row_for_each_load_aboard_and_a_bin_has_none(tmp_path):
    listed = rows(pages_of(tmp_path, nose=["ISMML7"], fuselage=CROWDED["fuselage"]))
    assert ["1", "MML 7 (LRM)", "N", "4", "4", "4", "4", DASH] in listed
    assert [row for row in listed if row[0] == "SRM ammunition"] == [
        ["SRM ammunition", "8", DASH, DASH, DASH]
    ]


def test_a_conventional_fighter_has_no_heat_scale(tmp_path):
    assert ["SHUTDOWN" in words(pages_of(tmp_path, **each)) for each in ({}, CONVENTIONAL)] == [True, False]


def test_saved_damage_is_crossed_off(tmp_path):
    marked = {"nose armor": 9, "structural integrity": 2, "heat sinks": 1, "LRM 20 Ammo #2": 4, "fuel": 10}
    pages = pages_of(tmp_path, {"damage": {"marked": marked}})
    spent = {"nose armor": 9, "structural integrity": 2, "heat sink": 1, "shots LRM 20": 4}
    assert (+pips(pages, spent=True), "390 of 400" in words(pages)) == (spent, True)


def test_pips_that_do_not_fit_their_plate_are_listed(tmp_path):
    pages = pages_of(tmp_path, tonnage=100, armor=[400, 10, 10, 10])
    assert (pips(pages)["nose armor"], page_faults(pages[0])) == (400, [])


def test_a_capacitor_is_explained_and_is_not_in_its_weapons_figures(tmp_path):
    pages = pages_of(tmp_path, nose=["PPC", "PPC Capacitor"], fuselage=[])
    assert ["1", "PPC + Capacitor", "N", "10", "10", "10", DASH, DASH] in rows(pages)
    assert "charged, +5 heat, +5 damage" in words(pages)


def test_a_destroyed_weapon_has_a_row_of_its_own_and_destroyed_gear_is_named(tmp_path):
    marked = {"nose PPC #2": 1, "aft Guardian ECM Suite": 1}
    items = {"nose": ["PPC"] * 3, "aft": ["ISGuardianECMSuite"], "fuselage": []}
    pages = pages_of(tmp_path, {"damage": {"marked": marked}}, **items)
    assert [row[0] for row in rows(pages) if row[1:2] == ["PPC"]] == ["2", "1"]
    assert "Guardian ECM Suite (A; destroyed)" in words(pages)
