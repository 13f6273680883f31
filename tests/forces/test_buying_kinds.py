"""`force --kind`, on the bundled designs."""

from collections import defaultdict

import pytest

import mechforge


def kinds_by_formation(units):
    formations = defaultdict(list)
    for unit in units:
        (design,) = mechforge.validate(unit["name"])
        formations[unit["formation"]].append(design["kind"])
    return list(formations.values())


def test_only_mechs_are_bought_unless_other_kinds_are_asked_for():
    assert {kind for kinds in kinds_by_formation(mechforge.force(pv=250)) for kind in kinds} == {"mech"}


def test_each_named_kind_gets_a_whole_formation_of_its_own():
    units = mechforge.force(pv=180, kinds=["mech", "battle-armor"])
    assert kinds_by_formation(units) == [["mech"] * 4, ["battle-armor"] * 4]
    assert 170 <= sum(unit["pv"] for unit in units) <= 180


@pytest.mark.parametrize("seed", range(3))
def test_all_kinds_stay_within_the_budget_and_never_share_a_formation(seed):
    units = mechforge.force(pv=500, kinds="all", tech="any", seed=seed)
    formations = kinds_by_formation(units)
    assert all(len(set(kinds)) == 1 for kinds in formations)
    assert len({kinds[0] for kinds in formations}) >= 3
    assert sum(unit["pv"] for unit in units) <= 500


def test_a_small_budget_cuts_a_formation_short():
    """The cheapest bundled 'Mech costs 14, so four of them and a squad cannot be had for 50."""
    units = mechforge.force(pv=50, kinds=["mech", "battle-armor"])
    assert [kinds[0] for kinds in kinds_by_formation(units)] == ["mech", "battle-armor"]
    assert sum(unit["pv"] for unit in units) <= 50


def test_miniatures_of_several_kinds_are_fielded_by_arm(tmp_path):
    shelf = tmp_path / "shelf.txt"
    shelf.write_text("4x Wasp WSP-1A\n4x IS Standard Battle Armor [Laser](Sqd4)\n")
    units = mechforge.force(pv=200, collection=shelf)
    assert kinds_by_formation(units) == [["mech"] * 4, ["battle-armor"] * 4]


@pytest.mark.parametrize(
    ("wishes", "said"),
    [
        ({"kinds": ["mech", "protomech"]}, "no ProtoMech is on offer"),
        (
            {"kinds": ["mech", "battle-armor"], "units": 3},
            "3 units cannot make a whole formation of each kind",
        ),
    ],
)
def test_a_kind_that_cannot_be_bought_is_named(wishes, said):
    with pytest.raises(mechforge.InputError, match=said):
        mechforge.force(**wishes)
