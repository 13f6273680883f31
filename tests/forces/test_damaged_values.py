"""What saved damage leaves of a force's values, and how its cards and formations show it.

The Atlas is worth 1,897 BV, 52 PV and 16 points. With a leg gone it has 394 of 456 points of armor and
structure, all its weapons and a third of its speed, so it is worth (394/456 + 1) / 2 x 7/9 = 72.5%.
"""

import json

from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.plans import plan
from tests.forces.rosters import ATLAS, RULES, TANK, converted, force, roster_file

ONE_LEGGED = {"design": ATLAS, "damage": {"destroyed": ["RL"]}}
WRECK = {"design": ATLAS, "boxes_marked": {"destroyed": True}}


def test_show_keeps_the_whole_values_and_adds_the_damaged_ones(run, tmp_path):
    path = roster_file(tmp_path, units=[ONE_LEGGED, WRECK, ATLAS])
    rows = json.loads(run("show", path, "--format", "json").stdout)
    assert [(row["bv"], row["pv"], row["points"]) for row in rows] == [(1897, 52, 16)] * 3
    assert [(row["state"], row["damaged_bv"], row["damaged_pv"], row["damaged_points"]) for row in rows] == [
        ("damaged", 1375, 38, 11.5),
        ("destroyed", 0, 0, 0),
        ("", 1897, 52, 16),
    ]
    table = " ".join(run("show", path).stdout.split())
    assert "5,691 156 156 48 With its damage 3,272 90 27.5" in table
    assert f"destroyed in an earlier game: {ATLAS}" in table


def test_a_whole_force_has_no_damaged_total(run, tmp_path):
    path = roster_file(tmp_path, units=[ATLAS])
    assert "its damage" not in run("show", path).stdout + run("convert", path, "--to", "alpha-strike").stdout


def test_converted_cards_give_their_marks_and_both_totals(run, tmp_path):
    path = roster_file(tmp_path, units=[ONE_LEGGED, WRECK])
    limping, wreck = converted(run, path, "alpha-strike")
    assert (limping["armor"], limping["armor_lost"], limping["criticals"]) == (10, 1, ["mp"])
    assert (wreck["state"], wreck["skill_pv"], wreck["damaged_pv"]) == ("destroyed", 52, 0)
    assert (
        "104 PV (104 at Skill 4); 38 PV with its damage"
        in run("convert", path, "--to", "alpha-strike").stdout
    )


def test_a_counter_has_the_strength_of_its_units(run, tmp_path):
    (counter,) = converted(run, roster_file(tmp_path, units=[ONE_LEGGED]), "planetary-assault")
    assert (counter["strength"], counter["starts_damaged"]) == (72, True)
    company = roster_file(tmp_path, units=[WRECK | {"count": 3}, {"design": ATLAS, "count": 9}])
    (counter,) = converted(run, company, "planetary-assault")
    assert (counter["state"], counter["strength"], counter["starts_damaged"]) == ("damaged", 75, False)


def test_a_combat_element_loses_the_share_of_armor_that_its_cards_lost(run, tmp_path):
    battalion = roster_file(tmp_path, units=[WRECK | {"count": 18}, {"design": ATLAS, "count": 18}])
    (element,) = converted(run, battalion, "acs")
    assert element["armor_lost"] == (element["armor"] + 1) // 2


def test_a_formations_losses_fall_on_each_unit_that_states_none(tmp_path):
    # Half of 456 points is 228, which is three quarters of the armor: 35 of the center torso's 47.
    roster = force(tmp_path, percent_lost="50%", units=[ATLAS, {"design": ATLAS, "percent_lost": 0}])
    worn, spared = roster.units
    assert (worn.damage.armor["center_torso"], worn.damage.structure, spared.damage) == (35, {}, None)


def pages_of(folder, sheet, *units):
    parts, diagnostics = plan(force(folder, units=units), sheet, Job(PrintOptions(), RULES))
    assert not diagnostics
    return parts[0]()


def crossed(page):
    return sorted(pip.tag for pip in page.pips if pip.spent)


def test_a_printed_card_has_its_damage_crossed_off(tmp_path):
    (page,) = pages_of(tmp_path, "card", ONE_LEGGED)
    assert crossed(page) == ["armor", "mp", "structure"]
    assert "damaged: 38 PV by house rule" in page.data[0].subtitle


def test_a_printed_vehicle_has_its_motive_hits_and_a_wreck_is_marked(tmp_path):
    (page,) = pages_of(tmp_path, "card", TANK | {"card_marked": {"motive": "halved", "criticals": "engine"}})
    assert crossed(page) == ["engine", "motive 11"]
    (page,) = pages_of(tmp_path, "card", WRECK)
    assert page.data[0].badges == ("Destroyed",)


def test_the_roster_sheet_has_both_totals(tmp_path):
    (page,) = pages_of(tmp_path, "roster", ONE_LEGGED, WRECK)
    words = " ".join(text.text for text in page.texts)
    assert "3,794 104 104 With its damage 100 1,375 1,375 38 38" in words
    assert "(destroyed)" in words
