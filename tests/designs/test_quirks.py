"""Quirks are understood by code or by name, and a weapon quirk finds its weapon."""

import pytest

from mechforge.rulesets.equipment import Tech
from mechforge.units.quirks import quirks_of
from tests.designs.builder import RULESET, checked, faults, load, mech
from tests.designs.foreign_files import MTF, ssw

ARMED = {"RA": ["PPC", "Medium Laser x2"], "LT": ["Medium Laser"]}


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("low_profile", {"low_profile"}),
        ("LOW_PROFILE", {"low_profile"}),
        ("narrow/low profile", {"low_profile"}),
        ("Improved Targeting, Long", {"imp_target_long"}),
        ("Command BattleMech", {"command_mech"}),
        ("Battlefists", {"battle_fists_la", "battle_fists_ra"}),
        ("Ubiquitous", {"ubiquitous_is"}),
        ("obsolete:2780", {"obsolete"}),
        ("fast_reload", {"fast_reload"}),
        ("accurate", set()),
    ],
)
def test_a_quirk_is_known_by_its_code_or_its_name(typed, codes):
    assert RULESET.quirks.codes([typed]) == codes


def test_a_quirk_with_two_versions_takes_that_of_the_tech_base():
    assert RULESET.quirks.codes(["Ubiquitous", "Bad Reputation"], Tech.CLAN) == {
        "ubiquitous_clan",
        "bad_rep_clan",
    }


def test_sheets_get_names_and_values_and_what_is_unclear_as_typed():
    built = mech(
        quirks=["imp_com", "Improved Communications", "obsolete:2780", "Haunted"],
        weapon_quirks=["imp_cooling:RA:4:PPC"],
        **ARMED,
    )
    assert quirks_of(built, RULESET).labels() == [
        "Improved Communications",
        "Obsolete (2780)",
        "Improved Cooling Jacket: PPC (RA)",
        "Haunted",
    ]


@pytest.mark.parametrize(
    ("typed", "positions"),
    [
        ("accurate:RA:8:Medium Laser", [("right_arm", 8)]),
        ("accurate:RA:8:ISMediumLaser", [("right_arm", 8)]),
        ("accurate:RA:7", [("right_arm", 7)]),
        ("accurate:RA:0:PPC", [("right_arm", 4)]),
        ("Accurate Weapon: right arm: PPC", [("right_arm", 4)]),
        ("accurate:RA:ML", [("right_arm", 7), ("right_arm", 8)]),
        ("accurate:PPC", [("right_arm", 4)]),
    ],
)
def test_a_weapon_quirk_finds_its_weapon(typed, positions):
    result = checked(weapon_quirks=[typed], **ARMED)
    assert faults(result) == []
    assert [found.mount.positions[0] for found in quirks_of(result.mech, RULESET).weapon] == positions


@pytest.mark.parametrize(
    ("key", "typed", "advice"),
    [
        ("quirks", "easy to pilto", "`Easy to Pilot`"),
        ("quirks", "Rugged", "`Rugged (1 Point)` or `Rugged (2 Points)`"),
        ("quirks", "accurate", "under `weapon_quirks`"),
        ("quirks", ":", "quirks.csv"),
        ("weapon_quirks", "cowl", "under `quirks`"),
        ("weapon_quirks", "acurate:RA:4:PPC", "`accurate`"),
        ("weapon_quirks", "accurate", "`accurate:LT:Medium Laser`"),
        ("weapon_quirks", "accurate:LA:4:PPC", "name the location and the weapon"),
        ("weapon_quirks", "accurate:RA:0", "name the location and the weapon"),
    ],
)
def test_an_unclear_quirk_is_a_warning_with_a_suggestion(key, typed, advice):
    result = checked(**{key: [typed]}, **ARMED)
    [found] = [each for each in result.diagnostics if each.severity != "note"]
    assert (result.valid, found.code, found.severity) == (True, "unclear-quirk", "warning")
    assert advice in found.help


def test_the_warning_points_at_the_line_of_an_mtf_file(tmp_path):
    [result] = load(tmp_path, "a.mtf", f"{MTF}\nquirk:haunted\n")
    assert [found.excerpt for found in result.diagnostics] == ["quirk:haunted"]


def test_skunk_werks_gives_a_quirks_grade_by_its_cost(tmp_path):
    quirks = "<quirks><quirk><Name>Rugged</Name><Cost>2</Cost></quirk></quirks>"
    [result] = load(tmp_path, "a.ssw", ssw().replace("<fluff>", f"<fluff>{quirks}"))
    assert quirks_of(result.mech, RULESET).labels() == ["Rugged (2 Points)"]
