"""Clan CASE that a design drops from a Clan chassis, or adds to an Inner Sphere one."""

import pytest

from mechforge.construction.describe import design_yaml
from mechforge.convert.alpha_strike import to_card
from mechforge.convert.battle_value import battle_value
from mechforge.convert.battle_value_1 import battle_value_1
from mechforge.convert.cost import cost
from mechforge.core.location import LT, RT
from mechforge.games.battletech.rules.from_design import CASE, NO_CASE, _section
from mechforge.library.export import export
from mechforge.library.settings import Settings
from mechforge.sheets.record.slots import _protection
from tests.designs.builder import RULESET, checked, faults, load, mech
from tests.designs.foreign_files import MTF, item, ssw

LAUNCHER = {"LT": ["SRM 6", "SRM 6 ammo x2"], "armor": "max"}


@pytest.mark.parametrize(
    ("covered", "bare"),
    [
        ({"tech": "clan"}, {"tech": "clan", "clan_case": {"LT": False}}),
        ({"mixed": True, "clan_case": {"LT": True}}, {"mixed": True}),
    ],
)
def test_clan_case_counts_everywhere(covered, bare):
    covered, bare = mech(**LAUNCHER, **covered), mech(**LAUNCHER, **bare)
    # Two exposed bins cost 15 each, times 1.2 for running 6.
    assert battle_value(covered) - battle_value(bare) == 36
    assert battle_value_1(covered, RULESET) > battle_value_1(bare, RULESET)
    # 50,000 C-bills, times 1.5 for a 50-ton 'Mech.
    assert cost(covered) - cost(bare) == 75_000
    assert [to_card(each, RULESET).has("CASE") for each in (covered, bare)] == [True, False]
    assert [_protection(each, LT) for each in (covered, bare)] == ["CASE", ""]
    assert [_section(each, LT, {}).case for each in (covered, bare)] == [CASE, NO_CASE]


def test_clan_case_may_be_listed_as_an_item():
    assert mech(mixed=True, LT=["Clan CASE"]).frame.has_clan_case(LT)
    assert cost(mech(tech="clan", LT=["CASE"])) == cost(mech(tech="clan"))


def test_an_inner_sphere_design_must_be_mixed_to_have_it():
    assert not checked(clan_case={"LT": True}).valid


@pytest.mark.parametrize(
    ("chassis", "line", "in_left_torso"),
    [("Clan", "clancaseoptedoutlocs:LT,RA", False), ("IS", "nocrit:CLCASE:LT", True)],
)
def test_it_survives_mtf_to_yaml_to_mtf(tmp_path, chassis, line, in_left_torso):
    text = MTF.replace("techbase:Inner Sphere", f"techbase:Mixed ({chassis} Chassis)")
    [first] = load(tmp_path, "a.mtf", text.replace("walk mp", f"{line}\nwalk mp"))
    [as_yaml] = load(tmp_path, "b.yaml", design_yaml(first.mech, RULESET))
    for frame in (first.mech.frame, as_yaml.mech.frame):
        assert (frame.has_clan_case(LT), frame.has_clan_case(RT)) == (in_left_torso, not in_left_torso)
    assert export(as_yaml, Settings(), form="mtf").text.splitlines().count(line) == 1


def test_an_unknown_location_is_an_error(tmp_path):
    [result] = load(tmp_path, "a.mtf", MTF.replace("walk mp", "clancaseoptedoutlocs:XT\nwalk mp"))
    assert faults(result) == ["unknown-component"]


def test_an_mtf_line_under_other_changes_nothing_and_says_so():
    result = checked(tech="clan", other={"clancaseoptedoutlocs": "LT"})
    assert result.valid
    assert faults(result) == ["key-under-other"]
    assert result.mech.frame.has_clan_case(LT)


@pytest.mark.parametrize(("stated", "expected"), [("TRUE", True), ("FALSE", False)])
def test_an_ssw_file_says_whether_a_clan_chassis_has_it(tmp_path, stated, expected):
    items = f"<clancase>{stated}</clancase>{item('(CL) SRM-6', 'LT', 5)}{item('@ SRM-6', 'LT', 6)}"
    [result] = load(tmp_path, "a.ssw", ssw(items).replace("Inner Sphere", "Clan"))
    assert result.mech.frame.has_clan_case(LT) == expected
