"""Battle armor's record sheet."""

import pytest

from mechforge.units.force import Formation, Roster, Unit
from tests.kinds.battle_armor.builder import ASSAULT, PAL, blk, read
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, pips, rows, words

ELEMENTAL = "Elemental Battle Armor [Laser](Sqd5)"
LADEN = [
    *("ISBAMediumVSPLaser:DWP", "ISBAHeavyMortar:TU", "ISBALRM5:Body", "ISBASRM6:Body", "ISBARL4:Body"),
    *("IS BA Ammo LRM-5:Shots4#", "BA-SRM6 Ammo:Shots4#", "BA-SRM6 Ammo:Shots30#", "ISBASmallLaser:RA:SSWM"),
    *("Camo System", "BAParafoil", "ISBC3i", "BAAPMount", "InfantryAssaultRifle:APM"),
]
EXTREMES = {
    "laden": {"items": LADEN, "troopers": 6, "weightclass": ASSAULT, "armor": 18, "armor_type": 36},
    "quad": {"chassis": "quad", "motion_type": "Leg", "jumpingMP": 0, "armor_type": 38},
    "bare": {"items": [], "troopers": 1, "weightclass": PAL, "armor": "", "motion_type": "UMU"},
    "illegal": {"items": ["ISERPPC", "Ray Gun"], "armor": 30, "Name": "Very Long Name " * 6},
}


def pages_of(*squads, **options):
    results = [read(blk(**changes)) for changes in squads]
    units = [Unit(each.name, each.design, legal=each.valid, diagnostics=each.diagnostics) for each in results]
    return laid_out(Roster("", Formation("", units=tuple(units), rank=1)), **options)


def test_every_point_trooper_and_shot_has_its_pip():
    wanted = {"1: SRM 2 Ammo": 2}
    for trooper in range(1, 6):
        wanted |= {f"1: trooper {trooper} armor": 10, f"1: trooper {trooper}": 1}
    pages = pages_of({})
    assert pips(pages) == wanted
    assert ["1", "SRM 2", "Body", "2/msl", "M,C2", "3", "6", "9"] in rows(pages)
    assert "Leg and swarm attacks · Rides on an OmniMech or OmniVehicle" in words(pages)
    assert "Battle Claw" in words(pages)


def test_saved_damage_is_crossed_off_and_a_dead_trooper_has_no_armor_left(tmp_path):
    marked = {"trooper 1 armor": 4, "trooper 3": 1, "SRM 2 Ammo": 1}
    pages = laid_out(force(roster_file(tmp_path, [{"design": ELEMENTAL, "damage": {"marked": marked}}])))
    wanted = {f"1: {track}": boxes for track, boxes in (marked | {"trooper 3 armor": 10}).items()}
    assert pips(pages, spent=True) == wanted


def test_the_cluster_rows_are_those_of_each_number_of_troopers_and_their_missiles():
    pages = pages_of({"items": ["CLBASRM4 (OS)"], "troopers": 4})
    clusters = [row[0] for row in rows(pages) if row[0].startswith("Cluster")]
    assert clusters == [f"Cluster {size}" for size in (2, 3, 4, 8, 12, 16)]
    assert "Cluster" not in words(pages_of({}, reference=False))


def test_only_an_item_that_some_troopers_lack_names_its_carriers():
    own = {1: ["ISBATaser", "IS BA ECM"], 2: ["ISBATaser"]}
    text = words(pages_of({"items": ["CLBASmall Laser:SSWM"], "troopers": 2, "own": own}))
    assert "Single-Hex ECM (trooper 1)" in text
    assert "Small Laser (support)" in text
    assert "Taser (" not in text


def test_a_star_fills_a_page_and_small_formations_share_one(tmp_path):
    sizes = {"A": 5, "B": 2, "C": 2, "D": 2}
    formations = [{"name": name, "units": [ELEMENTAL] * size} for name, size in sizes.items()]
    pages = laid_out(force(roster_file(tmp_path, formations=formations)))
    assert [len(page.subjects) for page in pages] == [5, 4, 2]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("margin", [4, 13])
def test_extreme_squads_fit_their_strips(paper, margin):
    pages = pages_of(*EXTREMES.values(), paper=paper, margin=margin)
    assert all(page.subjects for page in pages)
    assert [fault for page in pages for fault in (*page_faults(page, margin), *page.warnings)] == []
