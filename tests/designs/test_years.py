"""A design's own year, extinction, and the earliest year in which a design could be built."""

import pytest

from mechforge.construction.years import earliest_year, mech_parts
from mechforge.forces.checking import check_roster
from tests.designs.builder import RULESET, checked, faults, load, mech
from tests.designs.foreign_files import MTF
from tests.forces.rosters import design, force, put, ssw_mech

GAUSS = {"RA": ["Gauss Rifle", "Gauss ammo"]}


def warnings(result):
    return [found for found in result.diagnostics if found.severity == "warning"]


@pytest.mark.parametrize(
    ("changes", "in_time", "out_of_time"),
    [
        ({"RA": ["Heavy PPC"]}, 3067, 3066),
        (GAUSS, 2865, 2866),
        (GAUSS, 3040, 3039),
        ({"engine": "XL"}, 3035, 3034),
        ({"structure": "endo steel"}, 2850, 2851),
        ({"armor_type": "ferro-fibrous"}, 2810, 2811),
        ({"heat_sinks": "10 double"}, 3040, 3039),
        ({"cockpit": "command console"}, 3030, 3029),
        ({"RT": ["Improved C3 Computer"]}, 3085, 3086),
        ({"RT": ["Prototype Medium Pulse Laser"]}, 3037, 3038),
        ({"RT": ["AC/5", "AC/5 ammo (precision)"]}, 3062, 3061),
        ({"RT": ["Narc Missile Beacon", "Narc Explosive Pods"]}, 3060, 3059),
        ({"anywhere": ["DNI Cockpit Modification"]}, 3055, 3054),
        ({"tech": "clan", "RT": ["Prototype Rocket Launcher 10"]}, 2823, 2824),
        ({"tech": "clan", "RT": ["ATM 3", "ATM 3 ammo"]}, 3053, 3052),
    ],
)
def test_a_part_must_exist_in_the_designs_year(changes, in_time, out_of_time):
    assert faults(checked(year=in_time, **changes)) == []
    late = checked(year=out_of_time, **changes)
    assert faults(late) == ["design-year"]
    assert late.valid


def test_a_design_gets_one_warning_that_names_everything_and_a_year_that_suits():
    [warning] = warnings(checked(year=3025, engine="XL", LA=["Heavy PPC x2"]))
    assert warning.message == (
        "the design dates from 3025, when Heavy PPC (from 3067) is not yet invented, "
        "and XL engine (lost 2866 to 3034) is extinct"
    )
    assert warning.help.endswith("date the design 3067")


def test_only_the_side_that_lost_an_item_is_without_it():
    assert faults(checked(year=2900, RT=["TAG"])) == ["design-year"]
    assert faults(checked(year=2900, tech="clan", RT=["TAG"])) == []
    assert faults(checked(year=2900, tech="clan", mixed=True, RT=["IS ER PPC"])) == []
    assert faults(checked(year=2900, RT=["Prototype Rocket Launcher 10"])) == []
    assert faults(checked(year=3100, mixed=True, RT=["Nova CEWS"])) == ["design-year"]


def test_extinction_in_the_year_of_play_is_one_warning():
    assert faults(checked(in_year=3040, year=2750, engine="XL", **GAUSS)) == []
    for own_year in (None, 2750, 3025):
        result = checked(in_year=3025, year=own_year, engine="XL", **GAUSS)
        assert faults(result) == ["extinct-equipment"]
        assert result.valid


def test_a_refit_may_keep_the_parts_of_its_original_era(tmp_path):
    def era(lines):
        text = MTF.replace("Medium Laser", "ISMediumPulseLaser").replace("era:", "#") + f"\n{lines}\n"
        [result] = load(tmp_path, "refit.mtf", text)
        return [found for found in result.diagnostics if found.code == "design-year"]

    [warning] = era("era:3000")
    assert warning.excerpt == "era:3000"
    assert not era("era:3000\noriginal era:2750")
    assert era("era:3000\noriginal era:2990")


def test_an_ssw_files_year_is_checked(tmp_path):
    text = ssw_mech().replace("Medium Laser", "ER Medium Laser")
    assert [faults(each) for each in load(tmp_path, "early.ssw", text)] == [["design-year"]]
    assert [faults(each) for each in load(tmp_path, "late.ssw", text.replace("3055", "3058"))] == [[]]


@pytest.mark.parametrize(("year", "count"), [(2750, 0), (3025, 1), (2700, 1), (3040, 0)])
def test_a_rosters_year_warns_once_for_each_design(tmp_path, year, count):
    put(tmp_path, "relic.yaml", design(gear="MASC"))
    roster = force(tmp_path, year=year, units=["relic.yaml"] * 4)
    found = [each for each in check_roster(roster, RULESET) if each.code == "unit-out-of-its-time"]
    assert [each.severity for each in found] == ["warning"] * count


def test_the_earliest_year_skips_an_extinction():
    assert earliest_year(mech_parts(mech(**GAUSS)), RULESET) == 2590
    assert earliest_year(mech_parts(mech(**GAUSS)), RULESET, not_before=3025) == 3040
    # The hatchet dates from 3022, when the Gauss rifle is lost.
    assert earliest_year(mech_parts(mech(LA=["Hatchet"], **GAUSS)), RULESET) == 3040
    # Prototype jump jets are gone for good after 2471, so no year has both.
    assert earliest_year(mech_parts(mech(LA=["Hatchet"], jump=1, jump_type="prototype")), RULESET) == 3022
