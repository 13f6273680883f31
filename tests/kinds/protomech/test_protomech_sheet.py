"""The record sheet of a Point."""

import pytest

from tests.kinds.protomech.builder import blk
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, pips, rows, words

BUNDLED = ["Centaur", "Centaur 2", "Gorgon", "Harpy", "Hydra"]
CROWDED = {
    "tonnage": 15,
    "motion_type": "WiGE",
    "armor": [9, 30, 6, 6, 16, 6],
    "body": ["Clan Ammo SRM-2 (45)", "CLAPGaussRifle Ammo (80)", "ProtomechUMU"],
    "torso": ["CLSRM2", "(R) CLAPGaussRifle", "CLMyomerBooster"],
}


def pages_of(tmp_path, units, **options):
    roster = roster_file(tmp_path, formations=[{"name": "Alpha", "units": units}])
    return laid_out(force(roster), **options)


@pytest.mark.parametrize("options", [{}, {"paper": "a4", "margin": 13.0}, {"margin": 13.0, "pilots": "none"}])
def test_a_point_fits_one_page(tmp_path, options):
    (tmp_path / "big.blk").write_text(blk(**CROWDED))
    (page,) = pages_of(tmp_path, [*BUNDLED[:4], "big.blk"], **options)
    assert (len(page.subjects), page.warnings) == (5, [])
    assert page_faults(page, options.get("margin", 6.35)) == []


def test_every_point_and_shot_has_its_pip(tmp_path):
    pages = pages_of(tmp_path, ["Centaur 2"])
    armor = {"head": 3, "torso": 7, "right arm": 2, "left arm": 2, "legs": 4, "main gun": 3}
    structure = {"head": 1, "torso": 5, "right arm": 1, "left arm": 1, "legs": 3, "main gun": 1}
    wanted = {f"1: {location} armor": points for location, points in armor.items()}
    wanted |= {f"1: {location} structure": points for location, points in structure.items()}
    assert pips(pages) == wanted | {"1: SRM 2 Ammo": 10}
    assert ["1", "SRM 2", "T", "2/msl", "M,C2", "3", "6", "9"] in rows(pages)
    assert "WALK 6 RUN 9 JUMP 0 BV 154" in words(pages)


def test_saved_damage_is_crossed_off(tmp_path):
    damage = {"marked": {"Torso armor": 4, "srm 2 ammo": 3}}
    pages = pages_of(tmp_path, [{"design": "Centaur 2", "damage": damage}])
    assert +pips(pages, spent=True) == {"1: torso armor": 4, "1: SRM 2 Ammo": 3}


def test_pips_that_do_not_fit_their_plate_are_listed(tmp_path):
    (tmp_path / "big.blk").write_text(blk(tonnage=15, armor=[20, 7, 2, 2, 4, 3]))
    pages = pages_of(tmp_path, ["big.blk"])
    assert (pips(pages)["1: head armor"], page_faults(pages[0])) == (20, [])


def test_kinds_are_printed_in_roster_order_and_a_sixth_starts_a_new_page(tmp_path):
    formations = [{"units": ["Atlas AS7-D"]}, {"name": "Alpha", "units": [*BUNDLED, "Satyr"]}]
    pages = laid_out(force(roster_file(tmp_path, formations=formations)))
    assert [[unit.name for unit in page.subjects] for page in pages] == [["Atlas AS7-D"], BUNDLED, ["Satyr"]]
