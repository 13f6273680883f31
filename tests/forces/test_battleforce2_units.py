import pytest

from mechforge.convert.battleforce2_units import points_at
from mechforge.core.location import CT, HD, LA, LL, RA, RL, RT
from mechforge.forces import scales
from tests.forces.rosters import (
    ATLAS,
    BOOK_LANCE,
    DERVISH,
    ELEMENTALS,
    FIGHTER,
    GRIFFIN,
    LOCUST,
    NOVA,
    PLATOON,
    RULES,
    TANK,
    WARHAMMER,
    ZEUS,
    codes,
    converted,
    force,
    put,
    roster_file,
)


def units_of(folder, **keys):
    return scales.battleforce_units(force(folder, **keys), RULES).pieces


@pytest.mark.rule("BF-WEIGHT")
@pytest.mark.parametrize(
    ("lance", "weight"),
    [
        (BOOK_LANCE, "heavy"),
        ([WARHAMMER, WARHAMMER, GRIFFIN, GRIFFIN], "medium"),
        ([ATLAS, LOCUST], "medium"),
    ],
)
def test_class_is_the_mean_weight_with_halves_down(tmp_path, lance, weight):
    assert units_of(tmp_path, units=lance)[0].weight_class == weight


@pytest.mark.rule("BF-ID")
def test_ids_give_type_class_and_number(tmp_path):
    light_fighter = FIGHTER | {"element": FIGHTER["element"] | {"weight_class": "light"}}
    assault_tank = TANK | {"element": TANK["element"] | {"weight_class": "assault"}}
    lances = [BOOK_LANCE, [LOCUST], BOOK_LANCE, [light_fighter], [assault_tank], [PLATOON], [ELEMENTALS]]
    units = units_of(
        tmp_path,
        name="Battalion",
        formations=[{"name": "Company", "formations": [{"units": each}]} for each in lances],
    )
    assert [unit.id for unit in units] == ["MH1", "ML1", "MH2", "FL1", "GA1", "IN1", "IB1"]


@pytest.mark.rule("BF-UNIT")
@pytest.mark.parametrize(
    ("organisation", "sizes"),
    [("inner sphere", [4, 4, 3, 4, 2]), ("clan", [5, 5, 5, 5, 2]), ("com guard", [6, 6, 6, 6, 2])],
)
def test_each_arm_has_its_own_size_of_unit(tmp_path, organisation, sizes):
    for entry, size in zip(({"design": GRIFFIN}, TANK, PLATOON, ELEMENTALS, FIGHTER), sizes, strict=True):
        units = units_of(tmp_path, organisation=organisation, units=[entry | {"count": 2 * size + 1}])
        assert [(len(unit.elements), unit.under_strength) for unit in units] == [(size, False)] * 2 + [
            (1, True)
        ]


def test_a_mixed_lance_makes_a_unit_for_each_arm(tmp_path):
    assert [unit.id for unit in units_of(tmp_path, units=[GRIFFIN, TANK, GRIFFIN, TANK])] == ["MM1", "GH1"]


@pytest.mark.rule("BF-MP")
def test_a_unit_moves_as_its_slowest_and_jumps_if_all_do(tmp_path):
    lances = [{"units": BOOK_LANCE}, {"units": [DERVISH, "Wasp WSP-1A"]}]
    assert [(unit.mp, unit.jump) for unit in units_of(tmp_path, formations=lances)] == [(4, False), (5, True)]


@pytest.mark.rule("BF-SKILL", "BF-SKILLCOST", "BF-POINTS")
def test_experience_gives_the_modifier_and_the_price(tmp_path):
    levels = ("green", "regular", "veteran", "elite")
    (unit,) = units_of(tmp_path, units=[{"design": ZEUS, "experience": level} for level in levels])
    # 11 points x 0.85, 1, 1.25 and 1.5.
    assert [(e.skill_modifier, e.points) for e in unit.elements] == [(1, 9), (0, 11), (-1, 14), (-2, 17)]
    assert unit.points == 51


@pytest.mark.rule("BF-SKILLCOST")
def test_points_never_fall_below_a_half():
    assert [points_at(0.5, modifier, RULES) for modifier in (2, 1, 0, -1)] == [0.5, 0.5, 0.5, 1]


def test_an_overlay_changes_the_multiples_and_says_so(tmp_path, run):
    put(tmp_path, "tables/battleforce2_skills.csv", "modifier,multiple\n-1,2\n")
    path = roster_file(tmp_path, units=[{"design": ZEUS, "gunnery": 3}])
    assert converted(run, path, "battleforce2", "--tables", tmp_path / "tables")[0]["skill_points"] == 22
    assert (
        "your table" in run("convert", path, "--to", "battleforce2", "--tables", tmp_path / "tables").stdout
    )


def test_the_working_for_points_shows_an_overlays_divisor(tmp_path, run):
    put(tmp_path, "tables/battleforce2_factors.csv", "factor,value\nbattle_value_per_point,50\n")
    words = ("convert", ZEUS, "--to", "battleforce2", "--explain", "--tables", tmp_path / "tables")
    working = run(*words).stdout
    assert "/ 50, rounded" in working and "/ 100" not in working


@pytest.mark.rule("BF-CHAIN", "BF-ORGANIZE")
def test_the_books_battalion_has_four_command_units(tmp_path):
    def company(name, *designs):
        lances = [{"units": [{"design": design, "commander": not n}] * 4} for n, design in enumerate(designs)]
        return {"name": name, "formations": lances}

    companies = [company("A", WARHAMMER, WARHAMMER, GRIFFIN), company("B", WARHAMMER, ATLAS, GRIFFIN)]
    units = units_of(
        tmp_path, units=[ATLAS] * 4, formations=[*companies, company("C", LOCUST, LOCUST, GRIFFIN)]
    )
    assert {unit.id: (unit.commands, unit.subordinates) for unit in units if unit.commands} == {
        "MA1": ("Test", ("MH1", "MH3", "ML1")),
        "MH1": ("A", ("MH2", "MM1")),
        "MH3": ("B", ("MA2", "MM2")),
        "ML1": ("C", ("ML2", "MM3")),
    }
    assert {unit.id: unit.superior for unit in units}["MM3"] == "ML1"


@pytest.mark.rule("BF-ORGANIZE")
def test_the_best_warrior_leads_if_the_roster_does_not_say(tmp_path):
    units = units_of(tmp_path, units=[*[LOCUST] * 4, *[ATLAS] * 4, {"design": GRIFFIN, "gunnery": 3}])
    assert [unit.id for unit in units if unit.commands] == ["MM1"]
    assert [unit.id for unit in units_of(tmp_path, units=[*[LOCUST] * 4, *[ATLAS] * 4]) if unit.commands] == [
        "MA1"
    ]


def test_a_cluster_is_one_battalion_and_a_galaxy_three(tmp_path):
    units = units_of(tmp_path, units=[{"design": NOVA, "count": 90}])
    assert [unit.battalion for unit in units] == [0] * 6 + [1] * 6 + [2] * 6


def after(folder, **marked):
    (unit,) = force(folder, units=[{"design": ATLAS, "boxes_marked": marked}]).units
    return unit


def struck(unit):
    return sorted(unit.mech.slots[location][index].item.id for location, index in unit.damage.slots_hit)


def test_each_location_loses_the_share_of_boxes_marked(tmp_path):
    # The Atlas has 8 armor boxes and 8 of structure; 47 and 14 armor and 31 structure on its center torso.
    half = after(tmp_path, armor=4)
    assert (half.damage.armor[CT], half.damage.rear_armor[CT], half.damage.armor[HD]) == (24, 7, 5)
    assert (half.damage.structure, codes(half.diagnostics)) == ({}, ["damage-from-boxes"])
    battered = after(tmp_path, armor=8, structure=7)
    assert battered.damage.armor == battered.mech.armor
    assert (battered.damage.structure[CT], battered.damage.structure[HD]) == (27, 2)
    assert not battered.damage.destroyed


def test_a_lost_element_loses_the_part_that_killed_it(tmp_path):
    assert after(tmp_path, armor=8, structure=8).damage.destroyed == {CT}
    assert after(tmp_path, armor=8, structure=1, criticals=["Head Blown Off"]).damage.destroyed == {HD}
    assert struck(after(tmp_path, armor=8, structure=3, criticals="engine, engine, engine")) == ["engine"] * 3


def test_each_critical_hit_strikes_one_matching_part(tmp_path):
    assert {location for location, _ in after(tmp_path, criticals=["arm"] * 6).damage.slots_hit} == {LA, RA}
    assert {location for location, _ in after(tmp_path, criticals=["leg"] * 6).damage.slots_hit} == {LL, RL}
    disarmed = after(tmp_path, criticals=["weapon"] * 8)
    assert len(struck(disarmed)) == len(disarmed.mech.weapons) == 7
    assert sum(location == RT for location, _ in disarmed.damage.slots_hit) == 1
    assert "no part left for a critical hit: weapon" in disarmed.diagnostics[0].message


def test_the_seed_repeats_the_parts_that_are_hit(tmp_path):
    hits = [after(tmp_path, criticals=["weapon", "leg"], seed=seed).damage.slots_hit for seed in (1, 1, 2, 3)]
    assert hits[0] == hits[1]
    assert len(set(hits)) > 1


def test_more_boxes_than_the_element_has_are_reported(tmp_path):
    assert "damage-misfit" in codes(after(tmp_path, armor=9).diagnostics)
