"""How vehicles, infantry and ProtoMechs move under the Commander's Edition. Each starts at (24, 10)."""

import pytest

from mechforge.engine.tabletop import rectangle
from mechforge.games.alpha_strike.rules.route import route
from mechforge.games.alpha_strike.rules.terrain import Piece
from tests.games.alpha_strike.other_units import alone, modern, platoon, protomech, suits, vehicle
from tests.games.alpha_strike.tabletop import (
    attack_roll,
    battle,
    building,
    card,
    mech,
    move,
    move_refusal,
    strip,
)

BARRED = None
ROAD = Piece("road", rectangle((24, 24), 2, 48))


def cost_across(figures, kind, height=0):
    """The cost of going 6" north, over 2" of that terrain, or BARRED."""
    state = alone(figures, strip(kind, 12, 14, height))
    way = route(state.terrain, [(24, 10), (24, 16)], state.units[0].mobility)
    return BARRED if way.fault else round(way.cost, 2)


def costs(figures):
    return [cost_across(figures, kind) for kind in ("woods", "rough", "rubble", "water")]


@pytest.mark.rule("CE-TRACKED")
def test_tracks_pay_one_more_in_woods_rough_and_rubble_and_stay_out_of_water():
    assert costs(vehicle('10"t')) == [8, 8, 8, BARRED]
    state = alone(vehicle('10"t'), strip("water", 12, 14))
    assert "may not enter water" in move_refusal(state, (24, 16))
    assert "may not enter water" in move_refusal(state, (24, 13))


@pytest.mark.rule("CE-TRACKED")
def test_under_the_box_sets_rules_a_tank_wades_like_a_mech():
    state = battle([mech(24, 10, vehicle('12"t'))], [mech(2, 46)], strip("water", 12, 14))
    assert move_refusal(state, (24, 16)) is None  # 6, 2 for the water and 4 for going in and out.


@pytest.mark.rule("CE-WHEELED")
def test_wheels_need_open_ground_but_a_cycle_may_enter_woods():
    assert costs(vehicle('10"w')) == [BARRED] * 4
    assert costs(vehicle('10"w(b)')) == costs(vehicle('10"w(m)')) == [8, BARRED, BARRED, BARRED]


@pytest.mark.rule("CE-WHEELED")
def test_a_minimum_move_does_not_take_a_unit_into_barred_terrain():
    assert "may not enter woods" in move_refusal(alone(vehicle('10"w'), strip("woods", 11, 14, 2)), (24, 12))


@pytest.mark.rule("CE-WHEELED")
def test_a_wheeled_support_vehicle_without_oro_pays_double_off_the_road():
    truck = vehicle('10"w', type="SV")
    assert move_refusal(alone(truck), (24, 15)) is None
    assert "costs 11.0" in move_refusal(alone(truck), (24, 15.5))
    assert move_refusal(alone(truck, ROAD), (24, 20)) is None
    assert move_refusal(alone(vehicle('10"w', "ORO", type="SV")), (24, 20)) is None


@pytest.mark.rule("CE-HOVER")
def test_a_hovercraft_crosses_water_on_the_surface_and_keeps_out_of_woods():
    assert costs(vehicle('10"h')) == [BARRED, 8, 8, 6]
    state = alone(vehicle('10"h'), strip("water", 12, 24))
    move(state, (24, 20))
    assert (state.units[0].spot.level, state.units[0].spot.water) == (0, False)


@pytest.mark.rule("CE-HOVER")
def test_woods_that_a_unit_cannot_enter_give_it_no_cover():
    for mode, in_woods in ("h", False), ("t", True):
        state = alone(vehicle(f'10"{mode}'), strip("woods", 12, 14, 2))
        move(state, (24, 11.8))
        assert state.units[0].spot.woods == in_woods


@pytest.mark.rule("CE-FOOT")
@pytest.mark.parametrize("figures", [platoon(), platoon(move='6"m'), suits()])
def test_infantry_pay_nothing_for_woods_and_stay_out_of_water(figures):
    assert costs(figures) == [6, 8, 8, BARRED]


@pytest.mark.rule("CE-FOOT")
def test_infantry_with_umu_wade_and_those_with_jump_packs_leap_over():
    assert cost_across(suits("UMU"), "water") == 6 + 2 + 2 * 4
    river = strip("water", 12, 14)
    assert move_refusal(alone(suits(), river), (24, 16), mode="jump") is None
    assert "may not enter water" in move_refusal(alone(suits(), river), (24, 13), mode="jump")
    assert "no Move" in move_refusal(alone(platoon(move='6"m'), river), (24, 16), mode="jump")


@pytest.mark.rule("CE-FOOT")
def test_mechanized_infantry_are_barred_where_their_vehicles_are():
    assert costs(platoon(move='6"t')) == [6, 8, 8, BARRED]
    assert costs(platoon(move='6"w')) == [BARRED] * 4
    assert costs(platoon(move='6"h')) == [BARRED, 8, 8, 6]
    state = alone(suits(move='12"v'), strip("woods", 12, 14, 2))
    assert "may not enter woods" in move_refusal(state, (24, 13), height=0)


@pytest.mark.rule("CE-CLIMB")
@pytest.mark.parametrize(
    ("figures", "over_one_inch", "over_two"),
    [
        (card(), 10, 14),
        (card(type="IM"), 10, 14),
        (protomech(), 10, BARRED),
        (vehicle(), 14, BARRED),
        (platoon(), 14, BARRED),
    ],
)
def test_going_up_and_down_a_ridge(figures, over_one_inch, over_two):
    assert [cost_across(figures, "hill", height) for height in (1, 2)] == [over_one_inch, over_two]


@pytest.mark.rule("CE-ROADS")
@pytest.mark.parametrize(("mode", "farthest"), [("t", 12), ("w", 12), ("h", 10)])
def test_tracks_and_wheels_gain_two_inches_on_a_road(mode, farthest):
    state = alone(vehicle(f'10"{mode}'), ROAD)
    assert move_refusal(state, (24, 10 + farthest)) is None
    assert "costs" in move_refusal(state, (24, 10.5 + farthest))


@pytest.mark.rule("CE-ROADS")
def test_the_whole_move_must_be_on_roads_which_bridge_water():
    assert "costs" in move_refusal(alone(vehicle(), ROAD), (24, 20), (26, 20))
    side_road = Piece("road", rectangle((30, 20), 12, 2))
    assert move_refusal(alone(vehicle(), ROAD, side_road), (24, 20), (26, 20)) is None
    assert move_refusal(alone(vehicle('10"w'), strip("water", 12, 24), ROAD), (24, 22)) is None


@pytest.mark.rule("CE-VTOL")
def test_a_vtol_starts_an_inch_up_and_pays_two_inches_for_each_that_it_climbs_or_drops():
    state = alone(vehicle('14"v'))
    vtol = state.units[0]
    assert (vtol.spot.level, vtol.airborne) == (1, True)
    assert "costs 15.0" in move_refusal(state, (24, 19), height=4)
    move(state, (24, 18), height=4)
    move(state, (24, 32))
    assert vtol.spot.level == 4
    assert "costs 15.0" in move_refusal(state, (24, 39), height=0)
    move(state, (24, 38), height=0)
    assert not vtol.airborne


@pytest.mark.rule("CE-VTOL")
def test_a_vtol_ignores_the_terrain_below_it():
    pieces = strip("water", 11, 13), strip("rough", 13, 15), strip("woods", 15, 30, 2)
    state = alone(vehicle('14"v'), *pieces)
    move(state, mode="standstill", height=3)
    move(state, (24, 24))
    assert (state.units[0].spot.altitude, state.units[0].spot.woods) == (3, False)


@pytest.mark.rule("CE-VTOL")
def test_a_vtol_cannot_fly_into_woods_or_a_building_and_pays_to_go_over():
    woods = alone(vehicle('14"v'), strip("woods", 12, 14, 2))
    assert 'at least 2" up' in move_refusal(woods, (24, 13), height=1)
    assert move_refusal(woods, (24, 20), height=1) is None  # 10, with 1" up and 1" down.
    assert "costs 15.0" in move_refusal(woods, (24, 21), height=1)
    town = alone(vehicle('14"v'), building(24, 15, height=3))
    assert 'at least 4" up' in move_refusal(town, (24, 15), height=2)
    assert "cannot go through" in move_refusal(town, (24, 19), through=True)


@pytest.mark.rule("CE-VTOL")
def test_only_a_vtol_chooses_a_height_and_from_there_it_sees_over_a_hill():
    assert "only a VTOL" in move_refusal(alone(vehicle()), (24, 14), height=1)
    state = modern([mech(24, 10, vehicle('14"v'))], [mech(24, 30)], strip("hill", 14, 16, 4))
    move(state, mode="standstill", height=5)
    assert attack_roll(state).modifiers["partial cover"] == 0


@pytest.mark.rule("CE-WIGE")
def test_a_wige_follows_the_ground_an_inch_up():
    wige = vehicle('14"g')
    assert costs(wige) == [BARRED, 6, 6, 6]
    assert [cost_across(wige, "hill", height) for height in (1, 2)] == [10, BARRED]
    for piece, level in (strip("water", 12, 24), 1), (strip("hill", 12, 24, 1), 2):
        state = alone(wige, piece)
        move(state, (24, 20))
        assert (state.units[0].spot.level, state.units[0].airborne) == (level, True)


@pytest.mark.rule("CE-WIGE")
def test_a_wige_lands_if_it_moves_under_four_inches_and_pays_four_to_take_off():
    state = alone(vehicle('14"g'))
    move(state, (24, 14))
    assert state.units[0].airborne
    move(state, (24, 17.9))
    assert not state.units[0].airborne
    assert "costs 14.5" in move_refusal(state, (24, 28.4))
    move(state, (24, 27.9))
    assert state.units[0].airborne


@pytest.mark.rule("CE-WIGE", "CE-CRASH")
def test_a_wige_over_water_must_keep_flying_and_is_lost_if_it_cannot():
    lake = strip("water", 2, 40)
    assert "cannot land" in move_refusal(alone(vehicle('14"g'), lake), mode="standstill")
    state = alone(vehicle('2"g'), lake)
    move(state, mode="standstill")
    assert state.units[0].fate == "came down in barred terrain"


@pytest.mark.rule("CE-SPRINT")
def test_any_unit_sprints_half_as_far_again_rounded_up_and_cannot_attack():
    state = alone(vehicle('7"t'))
    assert "costs" in move_refusal(state, (24, 21.5), mode="sprint")
    move(state, (24, 21), mode="sprint")
    assert not state.units[0].can_act


@pytest.mark.rule("CE-EE")
@pytest.mark.parametrize("engine", ["EE", "FC"])
def test_an_engine_that_needs_air_cannot_go_under_water_unless_it_is_sealed(engine):
    assert cost_across(protomech(engine), "water") is BARRED
    assert cost_across(protomech(engine, "SEAL"), "water") == 12
    assert cost_across(card("1/1/1", engine), "water") == 12  # A 'Mech only wades.
