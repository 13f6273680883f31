import pytest

from mechforge.engine.match import Match
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.route import route
from mechforge.games.alpha_strike.rules.turn import movement_phase
from tests.games.alpha_strike.tabletop import (
    D6,
    HIT,
    attack,
    attack_refusal,
    attack_roll,
    battle,
    building,
    card,
    disc,
    end_turn,
    mech,
    move,
    move_refusal,
    pips,
    rolling,
    strip,
)  # fmt: skip


def walker(*pieces, figures=None, enemies=None, friends=(), at=(24, 10), **others):
    """One unit, with Move 10" by default, that has yet to move."""
    state = battle([mech(*at, figures), *friends], enemies or [mech(3, 45)], *pieces, **others)
    state.units[0].mode = None
    return state


def farthest_is(state, y, **others):
    """Going north, it reaches y and no farther."""
    return move_refusal(state, (24, y), **others) is None and bool(
        move_refusal(state, (24, y + 0.1), **others)
    )


@pytest.mark.rule("AS-ALTERNATE")
@pytest.mark.parametrize(
    ("loser", "winner", "order"),
    [(5, 8, "LW LW LWW LWW LWW"), (2, 2, "LW LW"), (6, 2, "LLLW LLLW"), (3, 2, "LW LLW")],
)
def test_the_loser_moves_first_and_the_larger_side_keeps_in_proportion(loser, winner, order):
    south = [mech(2 + 2 * n, 5) for n in range(loser)]
    state, table = battle(south, [mech(2 + 2 * n, 40) for n in range(winner)], mode=None), rolling()
    match, moved = Match(movement_phase(state, table, 1), table), ""
    while decision := match.decision:
        moved += "LW"[decision.side]
        match.choose(decision.moves_of(decision.units[0])[0])
    assert moved == order.replace(" ", "")


@pytest.mark.rule("AS-MOVE")
def test_a_path_may_turn_and_the_unit_ends_facing_any_way():
    state = walker()
    assert "costs 10.1" in move_refusal(state, (24, 14), (30.1, 14))
    move(state, (24, 14), (30, 14), facing=225.0)
    assert (state.units[0].spot.at, state.units[0].facing) == ((30, 14), 225)


@pytest.mark.rule("AS-MOVE")
def test_a_mobile_unit_can_always_move_two_inches_but_not_up_a_cliff():
    slow = card(move='2"')
    assert farthest_is(walker(strip("woods", 5, 20, 2), strip("hill", 11, 20, 2), figures=slow), 12)
    assert move_refusal(walker(strip("hill", 11, 20, 3), figures=slow), (24, 12))


@pytest.mark.rule("AS-MOVE", "AS-WITHDRAW")
def test_a_move_starts_at_the_unit_and_stays_on_the_table():
    state = walker(at=(24, 3))
    assert "leaves the table" in move_refusal(state, (24, 0.5))
    assert "must start" in ChooseMove(0, state, state.units[:1]).refusal(
        Move(0, "ground", ((5, 5), (5, 9)), 0)
    )
    assert "not yours" in ChooseMove(0, state, state.units[:1]).refusal(Move(1, "standstill", ((3, 45),), 0))


@pytest.mark.rule("AS-STACK")
@pytest.mark.parametrize(("gap", "passes"), [(1, False), (1.3, True)])
def test_a_base_must_fit_between_enemies_and_between_walls(gap, passes):
    enemies = [mech(24 + side * (gap + 1.25) / 2, 14) for side in (-1, 1)]
    walls = [building(24 + side * (gap + 4) / 2, 14, height=3) for side in (-1, 1)]
    assert (move_refusal(walker(enemies=enemies), (24, 18)) is None) == passes
    assert (move_refusal(walker(*walls), (24, 18)) is None) == passes


@pytest.mark.rule("AS-STACK")
def test_friends_may_be_passed_through_and_enemies_jumped_but_no_space_is_shared():
    state = walker(figures=card(move='10"j'), friends=[mech(24, 12)], enemies=[mech(24, 16)])
    assert move_refusal(state, (24, 14)) is None
    assert "is in the way" in move_refusal(state, (24, 19))
    assert move_refusal(state, (24, 19), mode="jump") is None
    assert "is there" in move_refusal(state, (24, 13))
    assert "is there" in move_refusal(state, (24, 16.5), mode="jump")


@pytest.mark.rule("AS-STACK")
def test_a_base_may_not_hang_over_a_cliff():
    state = walker(strip("hill", 14, 20, 3), figures=card(move='10"j'))
    assert "may not span" in move_refusal(state, (24, 14.3), mode="jump")
    assert "may not span" in move_refusal(state, (24, 13.7), mode="jump")
    assert move_refusal(state, (24, 15), mode="jump") is None


@pytest.mark.rule("AS-MODE")
def test_under_an_inch_is_a_standstill_and_an_inch_is_a_ground_move():
    state = walker()
    assert move_refusal(state, (24, 10.9), mode="standstill") is None
    assert move_refusal(state, (24, 10.9), mode="ground")
    assert move_refusal(state, (24, 11), mode="ground") is None
    assert move_refusal(state, (24, 11), mode="standstill")


@pytest.mark.rule("AS-SPRINT")
@pytest.mark.parametrize(("inches", "sprint"), [(12, 18), (5, 8)])
def test_a_sprint_is_half_as_far_again_rounded_up_and_forbids_attacks(inches, sprint):
    state = walker(figures=card(move=f'{inches}"', tmm=2), enemies=[mech(24, 32)])
    assert farthest_is(state, 10 + sprint, mode="sprint")
    move(state, (24, 10 + sprint), mode="sprint")
    assert not state.units[0].can_act
    assert attack_roll(state, unit=1, target=0).modifiers["target sprint"] == 2


@pytest.mark.rule("AS-JUMP")
def test_a_jump_goes_straight_over_terrain_for_its_own_distance():
    state = walker(strip("woods", 11, 14, 2), strip("hill", 14, 16, 6), figures=card(move='10"/8"j'))
    assert farthest_is(state, 18, mode="jump")
    assert "straight" in move_refusal(state, (26, 10), (26, 12), mode="jump")
    assert "no Move in that mode" in move_refusal(walker(), (24, 14), mode="jump")


@pytest.mark.rule("AS-JUMP")
def test_a_jump_may_enter_water_but_not_leave_it_nor_clear_what_is_higher_than_its_length():
    jumper = card(move='6"j')
    assert move_refusal(walker(strip("water", 13, 20), figures=jumper), (24, 15), mode="jump") is None
    assert "out of water" in move_refusal(
        walker(strip("water", 8, 12), figures=jumper), (24, 15), mode="jump"
    )
    assert "above the start" in move_refusal(
        walker(strip("hill", 12, 13, 7), figures=jumper), (24, 15), mode="jump"
    )


@pytest.mark.rule("AS-TERRAIN")
@pytest.mark.parametrize("kind", ["woods", "rough", "rubble"])
def test_seven_inches_of_clear_leave_an_inch_and_a_half_of_woods(kind):
    assert farthest_is(walker(strip(kind, 17, 30, 2 * (kind == "woods"))), 18.5)


@pytest.mark.rule("AS-TERRAIN")
def test_three_inches_of_clear_and_the_step_down_leave_two_and_a_half_of_water():
    assert farthest_is(walker(strip("water", 13, 30)), 15.5)


@pytest.mark.rule("AS-TERRAIN")
def test_terrain_costs_add_up_and_leaving_water_is_another_step():
    terrain = walker(strip("water", 11, 13), strip("woods", 14, 16, 2), strip("rough", 15, 17)).terrain
    # 1 clear, 2 down, 4 water, 2 up, 1 clear, 2 woods, 3 woods and rough, 2 rough.
    assert route(terrain, [(24, 10), (24, 17)]).cost == pytest.approx(17)


@pytest.mark.rule("AS-TERRAIN")
def test_a_single_tree_may_be_crossed_as_woods_but_not_stopped_on():
    state = walker(disc("tree", 24, 14, 2, 2))
    assert "on a tree" in move_refusal(state, (24, 14))
    assert farthest_is(state, 18)


@pytest.mark.rule("AS-LEVEL")
def test_four_inches_to_a_two_inch_hill_and_four_to_climb_it_leave_two():
    assert farthest_is(walker(strip("hill", 14, 30, 2)), 16)


@pytest.mark.rule("AS-LEVEL")
def test_no_more_than_two_inches_of_level_within_two_inches_of_travel():
    fast = card(move='30"')
    assert '3" or more' in move_refusal(walker(strip("hill", 14, 30, 4), figures=fast), (24, 16))
    narrow = walker(strip("hill", 14, 30, 2), strip("hill", 15.5, 30, 4), figures=fast)
    assert '3" or more' in move_refusal(narrow, (24, 18))
    terraced = walker(strip("hill", 14, 30, 2), strip("hill", 16, 30, 4), figures=fast)
    assert move_refusal(terraced, (24, 18)) is None
    on_top = walker(strip("hill", 5, 14, 3), figures=fast)
    assert '3" or more' in move_refusal(on_top, (24, 18))


@pytest.mark.rule("AS-BUILDING")
@pytest.mark.parametrize(
    ("kind", "extra", "cf"), [("light", 1, 3), ("medium", 2, 4), ("heavy", 3, 12), ("hardened", 4, 20)]
)
def test_walking_through_a_building_costs_by_its_type_and_damages_it_by_the_inch(kind, extra, cf):
    state = walker(building(24, 13, kind, 5, (4, 2)), figures=card(move='16"'))
    assert farthest_is(state, 26 - 2 * extra, through=True)
    assert move_refusal(state, (24, 13), through=True)
    assert "in a building" in move_refusal(state, (24, 11.7), through=True)
    move(state, (24, 15), through=True)
    assert state.cf == {0: cf - 2}


@pytest.mark.rule("AS-ROOF")
def test_a_roof_is_climbed_if_two_inches_high_and_otherwise_jumped_to():
    jumper = card(move='10"/6"j')
    state = walker(building(24, 14, height=2), figures=jumper)
    move(state, (24, 14))
    assert (state.units[0].spot.level, state.cf) == (2, {0: 4})
    assert move_refusal(walker(building(24, 14, height=3), figures=jumper), (24, 14))
    assert move_refusal(walker(building(24, 14, height=6), figures=jumper), (24, 14), mode="jump") is None
    assert move_refusal(walker(building(24, 14, height=7), figures=jumper), (24, 14), mode="jump")


@pytest.mark.rule("AS-ROOF", "AS-COLLAPSE")
def test_a_light_roof_bears_two_light_mechs_and_falls_under_a_third():
    light = card(size=1, move='16"')
    state = battle(
        [mech(22.7, 10, light), mech(25.3, 10, light), mech(24, 8, light)],
        [mech(3, 45)],
        building(24, 14, "light"),
    )
    move(state, (22.7, 15), unit=0)
    move(state, (25.3, 15), unit=1)
    assert state.cf == {0: 3}
    # Each takes the collapse's 0*, and 1 for being on the roof.
    move(state, (24, 13), unit=2, rolls=[D6(4), D6(3), D6(6)])
    assert [unit.armor for unit in state.units[:3]] == [3, 4, 3]
    assert (state.cf, state.terrain.pieces[0].kind, state.units[0].spot.level) == ({}, "rubble", 0)


@pytest.mark.rule("AS-ROOF")
@pytest.mark.parametrize(("size", "crosses"), [(2, True), (3, False)])
def test_a_unit_cannot_run_across_a_roof_that_it_would_bring_down(size, crosses):
    state = walker(building(24, 13, "light", 1, (4, 2)), figures=card(size=size))
    assert (move_refusal(state, (24, 15)) is None) == crosses


@pytest.mark.rule("AS-COLLAPSE")
def test_a_building_is_an_immobile_target_and_keeps_its_type_as_it_crumbles():
    state = walker(building(24, 16, "heavy", 3, (4, 2)), figures=card("9/9/9", move='20"'))
    state.units[0].mode = "ground"
    assert attack_roll(state, target=None, building=0).target_number == 0
    attack(state, 2, target=None, building=0)
    assert state.cf == {0: 3}
    assert route(state.terrain, [(24, 15), (24, 17)], through=True).cost == pytest.approx(8)
    attack(state, 2, target=None, building=0)
    assert state.terrain.pieces[0].kind == "rubble"
    assert attack_refusal(state, target=None, building=0)


@pytest.mark.rule("AS-COLLAPSE")
@pytest.mark.parametrize(
    ("kind", "height", "damage"), [("medium", 3, 2), ("heavy", 7, 3), ("heavy", 8, 5), ("hardened", 12, 13)]
)
def test_collapse_damage_is_multiplied_by_each_four_inches_and_one_more_on_the_roof(kind, height, damage):
    state = battle(
        [mech(24, 10, card("40/40/40"))], [mech(24, 30, card(armor=20))], building(24, 30, kind, height)
    )
    attack(state, HIT, target=None, building=0)
    assert pips(state.units[1]) == (20 - damage, 4)


@pytest.mark.rule("AS-COLLAPSE", "AS-BUILDING")
def test_a_mech_that_brings_a_building_down_from_inside_is_hurt():
    state = walker(building(24, 14), figures=card(move='16"'))
    move(state, (24, 17), through=True)
    assert (state.cf, state.units[0].armor) == ({}, 4)


@pytest.mark.rule("AS-WITHDRAW")
@pytest.mark.parametrize("forced", [True, False])
def test_a_crippled_mech_must_make_for_home_and_may_still_fire(forced):
    state = walker(enemies=[mech(24, 20)], forced_withdrawal=forced)
    state.units[0].armor, state.units[0].structure = 0, 2
    end_turn(state)
    assert bool(move_refusal(state, (24, 14))) == forced
    assert bool(move_refusal(state, mode="standstill")) == forced
    move(state, (24, 0.63))
    assert attack_refusal(state) is None
    end_turn(state)
    assert (state.units[0].fate, state.units[0].gone) == (("withdrew", True) if forced else ("", False))


@pytest.mark.rule("AS-WITHDRAW")
def test_a_crippled_mech_that_is_walled_in_need_not_do_the_impossible():
    state = walker(strip("hill", 2, 9.3, 4), forced_withdrawal=True)
    state.units[0].armor, state.units[0].structure = 0, 1
    end_turn(state)
    assert move_refusal(state, mode="standstill") is None


@pytest.mark.rule("AS-WITHDRAW")
@pytest.mark.parametrize(("y", "mp_hits"), [(0.8, 0), (0.63, 9)])
def test_a_crippled_mech_stays_if_it_is_short_of_the_edge_or_immobile(y, mp_hits):
    state = walker(at=(24, y), forced_withdrawal=True)
    state.units[0].armor, state.units[0].structure, state.units[0].hits["mp"] = 0, 1, mp_hits
    for _ in range(2):
        end_turn(state)
    assert (state.units[0].crippled, state.units[0].gone) == (True, False)


@pytest.mark.rule("AS-JUMP")
def test_a_tower_beside_the_line_of_a_jump_does_not_bar_it():
    state = walker(building(27, 11, height=9, size=(1, 1)), figures=card(move='6"j'))
    assert move_refusal(state, (28, 14), mode="jump") is None


@pytest.mark.rule("AS-STACK")
def test_a_base_may_touch_a_tree_and_overhang_a_lower_roof_or_a_low_step():
    assert move_refusal(walker(disc("tree", 24, 14, 2, 2)), (24, 12.37)) is None
    beside_a_shed = walker(strip("hill", 5, 14, 2), building(24, 16, height=1))
    assert move_refusal(beside_a_shed, (24, 13.8)) is None
