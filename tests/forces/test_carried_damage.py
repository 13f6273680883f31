"""Damage that is marked at one scale, as the others show it.

The Atlas has 304 armor and 152 structure, and walks 3. Its card has Armor 10, Structure 8, Move 6" and damage
5/5/2. Its element has 8 boxes of each, and 3 MP.
"""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.core.diagnostic import InputError
from mechforge.core.location import CT, HD, LL, RL
from mechforge.forces.damage import card_marks, element_marks, is_destroyed, sheet_condition
from mechforge.forces.elements import elements_of
from mechforge.forces.figures import card_of, element_of
from mechforge.forces.marked_damage import with_marks_carried
from mechforge.units.force import Formation
from mechforge.units.marks import CardMarks, ElementMarks
from tests.forces.rosters import ATLAS, PLATOON, RULES, TANK, codes, force, load, roster_file

ONE_LEGGED = {"design": ATLAS, "damage": {"destroyed": ["RL"]}}


def unit_in(folder, entry):
    (unit,) = force(folder, units=[entry]).units
    return unit


def on_card(unit):
    return card_marks(unit, card_of(unit, RULES))


def on_element(unit):
    return element_marks([unit], element_of(unit, RULES))


def struck(unit):
    return sorted(unit.mech.slots[location][index].item.id for location, index in unit.damage.slots_hit)


def test_a_whole_unit_has_no_marks(tmp_path):
    unit = unit_in(tmp_path, ATLAS)
    assert not on_card(unit)
    assert not on_element(unit)


def test_a_one_legged_mech_limps_at_every_scale(tmp_path):
    # The leg took 41 of the armor and 21 of the structure. It walks 1, and 3" or 1" is as near to 2".
    unit = unit_in(tmp_path, ONE_LEGGED)
    assert on_card(unit) == CardMarks(armor=1, structure=1, criticals=("mp",))
    assert on_element(unit) == ElementMarks(armor=1, structure=1, criticals=("leg", "leg"))


def test_a_side_torso_takes_its_arm_and_their_weapons_with_it(tmp_path):
    # 42 + 34 armor and 21 + 17 structure. The AC/20 and a laser are 178 + 46 of 602 BV, and 37% of 5 is 2.
    unit = unit_in(tmp_path, {"design": ATLAS, "damage": {"destroyed": ["RT"]}})
    assert on_card(unit) == CardMarks(armor=3, structure=2, criticals=("weapon", "weapon"))


def test_two_engine_hits_do_not_destroy_a_card(tmp_path):
    unit = unit_in(tmp_path, {"design": ATLAS, "damage": {"slots_hit": {"CT": [1, 2], "HD": [2]}}})
    assert on_card(unit) == CardMarks(criticals=("engine", "fire control"))
    assert on_element(unit) == ElementMarks(criticals=("arm", "arm", "engine", "engine"))


@pytest.mark.parametrize(
    "entry",
    [
        {"damage": {"destroyed": ["HD"]}},
        {"damage": {"slots_hit": {"CT": [1, 2, 3]}}},
        {"hits": 6},
        {"card_marked": {"destroyed": True}},
        {"card_marked": {"criticals": "engine, engine"}},
        {"card_marked": {"structure": 8}},
        {"boxes_marked": {"criticals": ["head"]}},
        {"boxes_marked": {"destroyed": True}, "card_marked": {"armor": 1}},
    ],
)
def test_a_unit_destroyed_at_one_scale_is_destroyed_at_all(tmp_path, entry):
    unit = unit_in(tmp_path, {"design": ATLAS} | entry)
    assert on_card(unit).destroyed
    assert on_element(unit).destroyed
    assert sheet_condition(unit.design, unit.damage).destroyed or "hits" in entry


def test_a_cards_marks_reach_the_record_sheet_and_the_element(tmp_path):
    # Half its armor is gone, and half its Move, which is 2 of its 3 MP when rounded.
    marks = {"armor": 5, "criticals": ["Fire Control", "MP hit"], "heat": 2}
    unit = unit_in(tmp_path, {"design": ATLAS, "card_marked": marks})
    assert on_card(unit) == CardMarks(armor=5, criticals=("fire control", "mp"), heat=2)
    assert on_element(unit) == ElementMarks(armor=4, criticals=("arm", "arm", "leg", "leg"), heat=2)
    assert (unit.damage.armor[CT], unit.damage.armor[HD]) == (24, 5)
    assert sorted(location in (LL, RL) for location, _ in unit.damage.slots_hit) == [False, True, True]
    assert "sensors" in struck(unit)


@pytest.mark.parametrize("pilot", ["Ash", "Birch", "Cedar", "Dale"])
def test_a_cards_weapon_hit_takes_about_its_share_of_the_weapons(tmp_path, pilot):
    # One hit is a fifth of the Atlas's damage: 120 of 602 BV. Its small weapons are worth 46 and 59.
    unit = unit_in(tmp_path, {"design": ATLAS, "pilot": pilot, "card_marked": {"criticals": ["weapon"]}})
    assert struck(unit) in (["is-medium-laser"] * 3, ["is-medium-laser", "is-srm-6"])


def test_a_record_sheet_keeps_its_damage_and_gains_only_what_is_new(tmp_path):
    before = unit_in(tmp_path, ONE_LEGGED)
    same = {"armor": 1, "structure": 1, "criticals": ["mp"]}
    assert unit_in(tmp_path, ONE_LEGGED | {"card_marked": same}).damage == before.damage
    # 3 of the 9 points that were left are a third, and so are 16 of the center torso's 47.
    worse = unit_in(tmp_path, ONE_LEGGED | {"card_marked": same | {"armor": 4}})
    assert (worse.damage.destroyed, worse.damage.armor[CT], struck(worse)) == ({RL}, 16, [])


def test_a_typed_in_card_carries_its_marks_to_a_typed_in_element(tmp_path):
    # 4 of 8 points are half of the element's 6 boxes. Half of 4 MP is 2, and a third of 3 damage is 1.
    marks = {"armor": 4, "motive": ["halved"], "criticals": ["weapon"]}
    unit = unit_in(tmp_path, TANK | {"card_marked": marks})
    assert on_element(unit) == ElementMarks(structure=3, criticals=("leg", "leg", "weapon"))


def test_an_elements_single_row_comes_off_a_cards_armor_first(tmp_path):
    unit = unit_in(tmp_path, TANK | {"boxes_marked": {"structure": 5, "criticals": ["leg"]}})
    assert on_card(unit) == CardMarks(armor=5, structure=2, motive=("slowed",))


def test_marks_that_a_card_has_no_place_for_are_named(tmp_path):
    unit = unit_in(tmp_path, PLATOON | {"card_marked": {"armor": 3, "criticals": ["mp"], "heat": 1}})
    assert on_card(unit) == CardMarks(armor=2)
    assert codes(unit.diagnostics) == ["damage-misfit"] * 2
    assert "takes no mp hits or heat" in unit.diagnostics[1].message


def test_a_percentage_is_read_as_people_type_it_and_a_fraction_is_refused(tmp_path):
    assert unit_in(tmp_path, {"design": ATLAS, "percent_lost": "37,5 %"}).percent_lost == 37.5
    with pytest.raises(InputError, match="under 1%"):
        unit_in(tmp_path, {"design": ATLAS, "percent_lost": 0.4})


def test_a_points_boxes_are_marked_on_each_of_its_protomechs(tmp_path):
    units = [{"design": "Centaur", "boxes_marked": {"destroyed": True}}, {"design": "Centaur", "count": 4}]
    assert [is_destroyed(unit) for unit in force(tmp_path, units=units).units] == [True] * 5


def test_a_point_that_has_lost_four_of_five_fights_on(tmp_path):
    units = ["Centaur", {"design": "Centaur", "count": 4, "card_marked": {"destroyed": True}}]
    ((member, group),) = elements_of(force(tmp_path, units=units).top, RULES, clan=True)
    marks = element_marks(group, member.element)
    assert marks
    assert not marks.destroyed


@pytest.mark.parametrize("form", ["yaml", "csv"])
def test_marks_are_written_back(run, tmp_path, form):
    marked = ONE_LEGGED | {"card_marked": {"armor": 6, "criticals": ["fire control", "mp"], "heat": 1}}
    source = roster_file(tmp_path, units=[marked, TANK | {"boxes_marked": {"destroyed": True}}])
    copy = tmp_path / f"copy.{form}"
    assert run("convert", source, "--to", form, "-o", copy).exit_code == 0
    for before, after in zip(load(source).units, load(copy).units, strict=True):
        assert (after.damage, on_card(after)) == (before.damage, on_card(before))


@pytest.fixture(scope="module")
def units_of_every_kind():
    units = [*load("Foundry Combat Team").units, *load("Centaur").units]
    return list({unit.name: unit for unit in units}.values())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_unit_that_survives_on_its_card_survives_at_every_scale(units_of_every_kind, data):
    whole = data.draw(st.sampled_from(units_of_every_kind))
    card = card_of(whole, RULES)
    hits = data.draw(st.lists(st.sampled_from(["fire control", "mp", "weapon"]), max_size=9))
    marks = CardMarks(
        armor=data.draw(st.integers(0, card.armor)),
        structure=data.draw(st.integers(0, card.structure - 1)),
        criticals=("engine", *hits),
    )
    (unit,) = with_marks_carried(Formation("", units=(replace(whole, card_marks=marks),)), RULES).units
    element = element_of(unit, RULES)
    boxes = on_element(unit)
    assert boxes.armor + boxes.structure < element.armor + element.structure
    assert not sheet_condition(unit.design, unit.damage).destroyed
