import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.forces import scales
from mechforge.forces.checking import check_roster
from mechforge.forces.figures import cost_in_words
from mechforge.forces.organisation import organise
from mechforge.formats.detect import bundled_rosters
from tests.forces.rosters import (
    BOOK_LANCE,
    ELEMENTALS,
    FIGHTER,
    GRIFFIN,
    LOCUST,
    NOVA,
    PLATOON,
    RULES,
    TANK,
    codes,
    force,
    load,
    shape,
)

COMPANY = ("company", [4, 4, 4])
BATTALION = ("battalion", [COMPANY] * 3)
BINARY = ("Binary", [5, 5])
LEVEL_III = ("Level III", [6] * 6)


def flat(folder, count, name=GRIFFIN, **keys):
    return force(folder, units=[{"design": name, "count": count}], **keys)


@pytest.mark.rule("AS-SPHERE", "BF-ORGANIZE")
@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (4, 4),
        (6, ("company", [4, 2])),
        (12, COMPANY),
        (16, ("company", [4, 4, 4, 4])),
        (20, ("battalion", [COMPANY, ("company", [4, 4])])),
        (36, BATTALION),
        (108, ("regiment", [BATTALION] * 3)),
        (180, ("regiment", [BATTALION] * 5)),
        (648, ("brigade", [("regiment", [BATTALION] * 3)] * 6)),
    ],
)
def test_an_inner_sphere_list_is_grouped_in_order(tmp_path, count, expected):
    assert shape(flat(tmp_path, count).top) == expected


@pytest.mark.rule("AS-CLAN", "BF-ORGANIZE")
@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (5, 5),
        (10, BINARY),
        (15, ("Trinary", [5, 5, 5])),
        (35, ("Cluster", [BINARY, BINARY, ("Trinary", [5, 5, 5])])),
        (90, ("Galaxy", [("Cluster", [BINARY] * 3)] * 3)),
    ],
)
def test_clan_mechs_form_stars(tmp_path, count, expected):
    assert shape(flat(tmp_path, count, NOVA).top) == expected


@pytest.mark.rule("BF-ORGANIZE")
def test_com_guards_go_in_sixes(tmp_path):
    roster = flat(tmp_path, 72, organisation="ComStar")
    assert shape(roster.top) == ("Level IV", [LEVEL_III, LEVEL_III])
    assert [len(counter.members) for counter in scales.counters(roster, RULES).pieces] == [12] * 6
    assert [element.cards for element in scales.combat_elements(roster, RULES).pieces] == [36, 36]


def test_names_decide_the_organisation_before_designs_do(tmp_path):
    assert (
        force(tmp_path, formations=[{"name": "Salvage Lance", "units": [NOVA] * 4}]).organisation
        == "inner sphere"
    )
    assert (
        force(tmp_path, formations=[{"name": "Solahma Star", "units": [GRIFFIN] * 5}]).organisation == "clan"
    )
    assert flat(tmp_path, 12, name=GRIFFIN).organisation == "inner sphere"
    assert force(tmp_path, name="Black Star Rangers", units=[GRIFFIN] * 12).organisation == "inner sphere"


def test_a_formation_with_units_and_formations_keeps_both(tmp_path):
    roster = force(tmp_path, units=[LOCUST] * 2, formations=[{"name": "Line", "units": BOOK_LANCE}])
    assert [unit.name for unit in roster.units] == [LOCUST, LOCUST, *BOOK_LANCE]
    assert shape(roster.top) == ("company", [2, 4])


@pytest.mark.rule("AS-SPHERE", "AS-CLAN")
def test_odd_sizes_are_noted_and_are_no_error(tmp_path):
    reinforced = force(tmp_path, name="A Company", formations=[{"name": "Big Lance", "units": [GRIFFIN] * 5}])
    said = [found.message for found in check_roster(reinforced, RULES) if found.code == "odd-size"]
    assert said == [
        "A Company is under strength: 1 of 3 formations of lance size",
        "Big Lance is over strength: 5 of 4 units",
    ]
    assert "odd-size" not in codes(check_roster(flat(tmp_path, 15, NOVA), RULES))
    assert "odd-size" in codes(check_roster(flat(tmp_path, 14, NOVA), RULES))


def test_skills_run_down_from_a_formation(tmp_path):
    units = [GRIFFIN, {"design": GRIFFIN, "piloting": 2}, {"design": GRIFFIN, "gunnery": 5}]
    roster = force(tmp_path, experience="Elite", formations=[{"units": units}])
    assert [(unit.pilot.gunnery, unit.pilot.piloting) for unit in roster.units] == [(2, 3), (2, 2), (5, 6)]


@pytest.mark.parametrize("path", bundled_rosters(), ids=lambda path: path.stem)
def test_bundled_rosters_are_legal_and_found_by_name(path):
    roster = load(path.stem.lower())
    assert roster.name == path.stem
    # A combat team is a company with other arms attached, which may put it over strength.
    allowed = {"formation-qualifies", "odd-size"} if "Team" in roster.name else {"formation-qualifies"}
    assert set(codes([*roster.diagnostics, *check_roster(roster, RULES)])) <= allowed


_ENTRIES = [{"design": LOCUST}, {"design": NOVA}, TANK, ELEMENTALS, PLATOON, FIGHTER]
_ODD_ONES = [
    {"name": "Card only", "card": TANK["card"]},
    {"counter": "Base"},
    {"combat_element": "Armor battalion"},
]
_units = st.lists(
    st.builds(
        lambda entry, count: entry | {"count": count},
        st.sampled_from(_ENTRIES + _ODD_ONES),
        st.integers(1, 14),
    ),
    min_size=1,
    max_size=3,
)
_names = st.sampled_from(
    ["", "Alpha", "A Lance", "B Company", "C Battalion", "D Star", "E Trinary", "F Regiment"]
)
_formations = st.recursive(
    st.fixed_dictionaries({"name": _names, "units": _units}),
    lambda inner: st.fixed_dictionaries(
        {"name": _names, "formations": st.lists(inner, min_size=1, max_size=4)}, optional={"units": _units}
    ),
    max_leaves=5,
)


@given(data=_formations, organisation=st.sampled_from(["inner sphere", "clan", "com guard"]))
def test_every_unit_is_counted_exactly_once_at_every_scale(tmp_path, data, organisation):
    def listed(formation):
        own = sum(entry["count"] for entry in formation.get("units", ()))
        return own + sum(map(listed, formation.get("formations", ())))

    roster = force(tmp_path, **data, organisation=organisation)
    assert len(set(roster.units)) == len(roster.units) == listed(data)
    assert organise(roster.top, organisation).all_units == roster.units
    for scaled, typed in (
        (scales.cards(roster, RULES), lambda unit: unit.card),
        (scales.battleforce_units(roster, RULES), lambda unit: unit.element),
        (scales.counters(roster, RULES), lambda unit: unit.element or unit.counter),
        (scales.counters(roster, RULES, "stats", large=True), lambda unit: unit.element or unit.counter),
        (scales.combat_elements(roster, RULES), lambda unit: unit.card or unit.combat_element),
    ):
        used = [unit for part in scaled.parts for unit in part.units]
        assert sorted(map(id, used)) == sorted(id(unit) for unit in roster.units if unit.mech or typed(unit))
        assert sorted(map(id, [*used, *scaled.left_out])) == sorted(map(id, roster.units))
    units = scales.battleforce_units(roster, RULES).pieces
    if roster.top.rank > 1 and units:
        assert sum(not unit.superior for unit in units) == 1


def test_a_forces_cost_says_how_many_units_have_no_price():
    """Of the combat team's 17 units, only the four 'Mechs and the four vehicles are priced."""
    units = load("Foundry Combat Team").units
    assert cost_in_words(units).endswith(" C-bills, not counting 9 units with no price")
    assert cost_in_words(units[:8]).endswith(" C-bills")
