"""Forces of several arms: how they are organised, and what they make at each scale."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.forces import scales
from mechforge.forces.checking import check_roster
from mechforge.forces.organisation import lance_size, lances, members
from mechforge.forces.registry import SCALES, ForceAtScale, ScaleOptions
from mechforge.forces.totals import totals
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import stage
from tests.forces.rosters import GRIFFIN, NOVA, RULES, TANK, converted, force, load, roster_file, shape

CENTAUR, GORGON = "Centaur 2", "Gorgon"
ELEMENTAL = "Elemental Battle Armor [Laser](Sqd5)"
SQUAD = "IS Standard Battle Armor [Laser](Sqd4)"
RIFLES = "Foot Platoon (Rifle)"
MANTICORE, MAXIM = "Manticore Heavy Tank", "Maxim Heavy Hover Transport"
VTOL = "Warrior Attack Helicopter H-7"
FIGHTER = "Sparrowhawk SPR-H5"
DESIGNS = [GRIFFIN, NOVA, CENTAUR, GORGON, ELEMENTAL, SQUAD, RIFLES, MANTICORE, MAXIM, VTOL, FIGHTER]


def many(name, count, **keys):
    return {"design": name, "count": count, **keys}


def typed(count, **element):
    return {
        "name": "Typed",
        "count": count,
        "element": {"structure": 2, "points": 1, "weight_class": "light"} | element,
    }


def size_notes(roster):
    return [found.message for found in check_roster(roster, RULES) if found.code == "odd-size"]


@pytest.mark.rule("BF-ORGANIZE")
@pytest.mark.parametrize(
    ("organisation", "name", "count", "level", "sizes"),
    [
        ("inner sphere", MANTICORE, 12, "company", [4, 4, 4]),
        ("inner sphere", SQUAD, 4, "platoon", [4]),
        ("inner sphere", RIFLES, 3, "company", [3]),
        ("inner sphere", RIFLES, 9, "battalion", [3, 3, 3]),
        ("inner sphere", FIGHTER, 2, "air lance", [2]),
        ("inner sphere", FIGHTER, 6, "squadron", [2, 2, 2]),
        ("clan", CENTAUR, 5, "Point", [5]),
        ("clan", CENTAUR, 25, "Star", [25]),
        ("clan", CENTAUR, 50, "Binary", [25, 25]),
        ("clan", MANTICORE, 2, "Point", [2]),
        ("clan", MANTICORE, 10, "Star", [10]),
        ("clan", FIGHTER, 30, "Trinary", [10, 10, 10]),
        ("clan", ELEMENTAL, 5, "Star", [5]),
        ("com guard", FIGHTER, 6, "Level II", [6]),
        ("com guard", RIFLES, 36, "Level III", [6] * 6),
    ],
)
def test_a_full_formation_of_each_arm(tmp_path, organisation, name, count, level, sizes):
    roster = force(tmp_path, units=[many(name, count)], organisation=organisation)
    assert (roster.top.level, [len(members(lance)) for lance in lances(roster.top)]) == (level, sizes)
    assert size_notes(roster) == []


def test_lance_size_counts_units_and_not_points():
    arms = ("mech", "vehicle", "fighter", "battle armor", "protomech")
    assert [lance_size("clan", arm) for arm in arms] == [5, 10, 10, 5, 25]


def test_typed_in_clan_vehicles_go_five_to_a_star_as_in_the_rulebook(tmp_path):
    roster = force(tmp_path, units=[TANK | {"count": 10}], organisation="clan")
    assert shape(roster.top) == ("Binary", [5, 5])


def test_a_short_star_is_noted_in_units_or_points(tmp_path):
    protos = force(tmp_path, name="Alpha Star", units=[many(CENTAUR, 5)])
    assert size_notes(protos) == ["Alpha Star is under strength: 5 of 25 units"]
    mixed = force(tmp_path, name="Beta Star", units=[many(NOVA, 2), many(CENTAUR, 10)])
    assert size_notes(mixed) == ["Beta Star is under strength: 4 of 5 Points"]


@pytest.mark.parametrize(
    ("count", "level"), [(5, "Nova"), (10, "Supernova Binary"), (15, "Supernova Trinary")]
)
def test_omnimechs_with_a_point_each_make_novas(tmp_path, count, level):
    roster = force(tmp_path, units=[many(NOVA, count), many(ELEMENTAL, count)])
    assert (roster.top.level, {lance.level for lance in lances(roster.top)}) == (level, {"Nova"})
    (counter,) = scales.counters(roster, RULES).pieces
    assert len(counter.members) == 2 * count


def test_a_company_of_combined_arms_is_not_named_for_its_infantry(tmp_path):
    roster = force(tmp_path, units=[many(GRIFFIN, 4), many(RIFLES, 6)])
    assert shape(roster.top) == ("company", [4, 3, 3])
    assert force(tmp_path, units=[RIFLES, GRIFFIN]).top.level == "lance"


def test_listed_points_stay_in_their_star_and_keep_their_members(tmp_path, run):
    points = [
        {"name": "First Point", "units": [many(CENTAUR, 3)]},
        {"name": "Second Point", "units": [many(GORGON, 5)]},
    ]
    path = roster_file(tmp_path, name="Alpha Star", formations=points)
    for form in ("yaml", "csv", "mul"):
        copy = tmp_path / f"copy.{form}"
        run("convert", path, "--to", form, "-o", copy)
        roster = load(copy)
        assert [each.level for each in roster.top.walk()] == ["Star", "Point", "Point"]
        (unit,) = scales.battleforce_units(roster, RULES).pieces
        assert [member.name for member in unit.elements] == ["Centaur 2 x3", "Gorgon x5"]


def test_listed_platoons_make_companies(tmp_path):
    platoons = [{"name": f"Platoon {number}", "units": [RIFLES]} for number in range(9)]
    roster = force(tmp_path, formations=platoons)
    assert (roster.top.level, [each.level for each in roster.top.formations]) == (
        "battalion",
        ["company"] * 3,
    )


def test_five_protomechs_are_one_element_in_rows_and_totals(tmp_path, run):
    """Five Centaur 2s have 5 x 21 points of armor, and 105 / 40 rounds to 3 boxes."""
    path = roster_file(tmp_path, units=[many(CENTAUR, 5)])
    (row,) = converted(run, path, "battleforce2", "--explain")
    assert (row["name"], row["armor"]) == ("Centaur 2 x5", 3)
    assert "in the Point" in json.dumps(row["working"])
    assert totals(load(path), RULES).points == row["skill_points"]
    shares = [each["points"] for each in json.loads(run("show", path, "--format", "json").stdout)]
    assert shares == [row["skill_points"] / 5] * 5


@pytest.mark.parametrize(("veterans", "modifier"), [(1, 0), (2, 0), (3, -1)])
def test_a_points_skill_is_its_mean_with_a_tie_to_the_worse(tmp_path, veterans, modifier):
    units = [many(CENTAUR, veterans, gunnery=3), many(GORGON, 4 - veterans, gunnery=4)]
    (unit,) = scales.battleforce_units(force(tmp_path, units=units), RULES).pieces
    assert [member.skill_modifier for member in unit.elements] == [modifier]


def test_a_star_of_ten_vehicles_is_two_units_and_a_counter_of_its_own(tmp_path):
    roster = force(tmp_path, units=[many(MANTICORE, 20)], organisation="clan")
    assert [len(unit.elements) for unit in scales.battleforce_units(roster, RULES).pieces] == [5] * 4
    counters = scales.counters(roster, RULES).pieces
    assert [(counter.code, len(counter.members), counter.rated) for counter in counters] == [
        ("GH", 10, "class")
    ] * 2


def test_ships_are_parted_from_land_vehicles(tmp_path):
    roster = force(tmp_path, units=[typed(2, mp="4t"), typed(2, mp="3n")])
    assert [unit.code for unit in scales.battleforce_units(roster, RULES).pieces] == ["GL", "NL"]
    assert [counter.code for counter in scales.counters(roster, RULES).pieces] == ["GL", "NT"]


@pytest.mark.parametrize("by", ["class", "stats"])
@pytest.mark.parametrize(
    ("mp", "damage", "code", "transport"),
    [("6w", "1/-/-", "GT", 1), ("9v", "1/-/-", "VT", 1), ("9v", "1/1/-", "VA", 0)],
)
def test_unarmed_troop_carriers_make_a_transport_counter(tmp_path, by, mp, damage, code, transport):
    roster = force(tmp_path, units=[typed(12, mp=mp, damage=damage, specials=["tran3"])])
    (counter,) = scales.counters(roster, RULES, by).pieces
    assert (counter.code, counter.transport) == (code, transport)


def test_fighters_make_a_combat_element_apart_from_ground_troops(tmp_path):
    roster = force(tmp_path, units=[many(GRIFFIN, 12), many(FIGHTER, 2)])
    elements = scales.combat_elements(roster, RULES).pieces
    assert [(each.name, each.type, each.cards) for each in elements] == [
        ("Test", "BM", 12),
        ("Test (fighters)", "AS", 2),
    ]


@pytest.mark.parametrize(
    ("name", "code", "count"),
    [
        (MANTICORE, "GH", 12),
        (VTOL, "VA", 12),
        (RIFLES, "IN", 9),
        (ELEMENTAL, "IB", 10),
        (FIGHTER, "FL", 6),
        (CENTAUR, "ML", 50),
    ],
)
def test_show_gives_the_full_counter_of_a_design_of_any_kind(run, name, code, count):
    (row,) = json.loads(run("show", name, "--format", "json").stdout)
    counter = row["planetary_assault"]
    assert (counter["counter"], len(counter["members"]), counter["under_strength"]) == (code, count, False)


def test_a_vehicle_is_found_by_the_short_name_of_older_files(tmp_path):
    roster = force(tmp_path, units=["Manticore", "Warrior H-7"])
    assert [unit.design.name for unit in roster.units] == [MANTICORE, VTOL]
    assert "older files use the shorter name" in roster.diagnostics[0].message


_units = st.lists(st.builds(many, st.sampled_from(DESIGNS), st.integers(1, 12)), min_size=1, max_size=3)
_names = st.sampled_from(
    ["", "A Point", "B Platoon", "C Lance", "D Star", "E Nova", "F Company", "G Cluster"]
)
_formations = st.recursive(
    st.fixed_dictionaries({"name": _names, "units": _units}),
    lambda inner: st.fixed_dictionaries(
        {"name": _names, "formations": st.lists(inner, min_size=1, max_size=4)}, optional={"units": _units}
    ),
    max_leaves=4,
)


@settings(max_examples=25)
@given(data=_formations, organisation=st.sampled_from(["inner sphere", "clan", "com guard"]))
def test_every_design_of_any_kind_is_counted_exactly_once_at_every_scale(tmp_path, data, organisation):
    def listed(formation):
        own = sum(entry["count"] for entry in formation.get("units", ()))
        return own + sum(map(listed, formation.get("formations", ())))

    roster = force(tmp_path, **data, organisation=organisation)
    assert len(set(roster.units)) == listed(data)
    for scale in SCALES.values():
        for options in (ScaleOptions(), ScaleOptions(by="stats", large_scale=True))[: 1 + scale.has_counters]:
            at_scale = ForceAtScale(roster, RULES, scale, options)
            used = [unit for part in at_scale.scaled.parts for unit in part.units]
            assert sorted(map(id, used)) == sorted(map(id, roster.units))
            if "members" in scale.columns:
                assert sum(len(row["members"]) for row in at_scale.rows()) == listed(data)
    units = scales.battleforce_units(roster, RULES).pieces
    assert sum(len(member.unit_names) for unit in units for member in unit.elements) == listed(data)
    assert sum(unit.points for unit in units) == totals(roster, RULES).points


@pytest.fixture
def team(tmp_path):
    counts = {GRIFFIN: 4, MAXIM: 4, SQUAD: 2, RIFLES: 3, CENTAUR: 5, FIGHTER: 2}
    return force(tmp_path, units=[many(name, count) for name, count in counts.items()])


@pytest.mark.parametrize(("game", "pieces"), [("battleforce2", 16), ("planetary-assault", 4), ("acs", 2)])
def test_every_arm_takes_part_in_the_larger_games(team, game, pieces):
    result = playtest(team, team, game=game, games=1, jobs=1, bots=("random", "random")).as_json()
    assert [side["left_out"] for side in result["sides"]] == [[], []]
    assert len(result["units"]) == 2 * pieces


def test_battletech_and_alpha_strike_name_those_left_out(team):
    battletech = stage(team, team, "battletech", None, None)
    assert set(battletech.sides[0].left_out) == {MAXIM, SQUAD, RIFLES, CENTAUR, FIGHTER}
    alpha_strike = stage(team, team, "alpha-strike", None, None)
    assert set(alpha_strike.sides[0].left_out) == {FIGHTER}


def test_artillery_vehicles_bring_the_artillery_rules_with_them(tmp_path, team):
    guns = force(tmp_path, units=[typed(4, mp="3t", kind="artillery", specials=["artL"])])
    assert stage(guns, team, "battleforce2", None, None).setup.options.artillery
    assert not stage(team, team, "battleforce2", None, None).setup.options.artillery
