"""Moving, piloting rolls and falls."""

import pytest

from mechforge.core.location import CT, LL, LT, RL, RT
from mechforge.games.battletech.rules.damage import HitLocation, apply_damage
from mechforge.games.battletech.rules.movement import Move, routes_of
from mechforge.games.battletech.rules.piloting import end_phase, fall, piloting_number
from tests.games.battletech.field import (
    FALL,
    HEAVY,
    HOME,
    LIGHT,
    NE,
    NW,
    PASS,
    ROUGH,
    SE,
    SW,
    Die,
    N,
    S,
    Script,
    ahead,
    armor_lost,
    battle,
    chameleon,
    critical,
    design,
    duel,
    hill,
    lose,
    mech,
    move,
    move_refusal,
    water,
)  # fmt: skip


def walk(steps):
    return Move(0, "walk", steps)


def run(steps):
    return Move(0, "run", steps)


def jump(to, facing=N):
    return Move(0, "jump", to=to, facing=facing)


@pytest.mark.rule("BT-WALK")
def test_example_turning_three_hexsides_costs_three():
    state, a, _ = duel()
    move(state, walk("RRR"))
    assert (a.facing, a.mp_spent, a.at) == (S, 3, HOME)


@pytest.mark.rule("BT-WALK")
def test_a_walk_mixes_forward_backward_and_turns_within_its_mp():
    state, a, _ = duel()
    assert "takes 5 MP" in move_refusal(state, walk("FFFFF"))
    assert move_refusal(state, Move(0, "still", "L"))
    assert move_refusal(state, walk("E")), "only a quad steps aside"
    move(state, walk("FFRB"))
    assert (a.at, a.facing, a.hexes) == (ahead(1, SW, ahead(2)), NE, 3)


@pytest.mark.rule("BT-RUN")
@pytest.mark.parametrize(("walking", "running"), [(4, 6), (3, 5)])
def test_example_running_is_half_as_much_again_rounded_up(walking, running):
    state = duel(design(walk=walking))[0]
    assert move_refusal(state, run("F" * running)) is None
    assert move_refusal(state, run("F" * running + "L"))


@pytest.mark.rule("BT-RUN")
def test_a_run_goes_neither_backward_nor_into_water_but_may_leave_it():
    state = duel(terrain={HOME: water(1), ahead(1): water(0), ahead(2): water(1)})[0]
    assert "backward" in move_refusal(state, run("FB"))
    assert "water" in move_refusal(state, run("FF"))
    assert move_refusal(state, run("F")) is None


@pytest.mark.rule("BT-JUMP")
def test_a_jump_clears_any_terrain_and_lands_at_any_facing():
    state, a, _ = duel(design(jump=3), terrain={ahead(1): hill(6), ahead(3): HEAVY.having(level=4)})
    assert move_refusal(state, jump(ahead(4)))
    assert move_refusal(state, jump(ahead(2))._replace(steps="F"))
    move(state, jump(ahead(3), SW))
    assert (a.at, a.facing, a.hexes) == (ahead(3), SW, 3)
    assert move_refusal(duel()[0], jump(ahead(1))), "it has no jets"


@pytest.mark.rule("BT-TERRAIN")
@pytest.mark.parametrize(
    ("here", "there", "cost"),
    [
        (hill(0), hill(0), 1),
        (hill(0), LIGHT, 2),
        (hill(0), HEAVY, 3),
        (hill(0), ROUGH, 2),
        (hill(0), water(0), 1),
        (water(1), water(1), 2),
        (water(2), water(2), 4),
        (water(3), water(3), 4),
        (hill(0), water(1), 3),
        (hill(0), hill(2), 3),
        (hill(1), LIGHT, 3),
    ],
)
def test_terrain_costs(here, there, cost):
    assert duel(terrain={HOME: here, ahead(1): there})[0].ground.steps[HOME][N].cost == cost


@pytest.mark.rule("BT-TERRAIN", "BT-MINMOVE")
def test_no_step_changes_three_levels_and_none_changes_level_backward():
    state = duel(terrain={ahead(1): hill(3), ahead(1, S): hill(1)})[0]
    assert "2 levels" in move_refusal(state, walk("F"))
    assert "backward" in move_refusal(state, walk("B"))


@pytest.mark.rule("BT-MINMOVE")
def test_one_hex_forward_is_always_possible_as_the_whole_move():
    state, a, _ = duel(design(walk=2), terrain=dict.fromkeys((ahead(1), ahead(1, NE), ahead(1, S)), HEAVY))
    assert move_refusal(state, walk("F")) is None
    assert all(move_refusal(state, walk(steps)) for steps in ("RF", "FL", "B"))
    a.heat = 10
    assert move_refusal(state, walk("F")), "it needs at least 1 MP"


@pytest.mark.rule("BT-STACK")
def test_no_mech_enters_an_occupied_hex():
    state = battle([mech(HOME, N, design(jump=3)), mech(ahead(1))], [mech(ahead(2))])
    for choice in walk("F"), walk("FFF"), jump(ahead(2)):
        assert "occupied" in move_refusal(state, choice)
    assert move_refusal(state, jump(ahead(3))) is None


@pytest.mark.parametrize("mode", ["walk", "run"])
def test_every_route_found_is_legal_and_ends_where_it_says(mode):
    terrain = {ahead(1): LIGHT, ahead(1, NE): hill(2), ahead(1, NW): hill(3), ahead(1, SE): water(0)}
    state, a, _ = duel(hexes=3, terrain=terrain)
    for cost, routes in list(enumerate(routes_of(state, a, mode)))[1:]:
        for at, facing, steps, hexes, _ in routes:
            again, unit, _ = duel(hexes=3, terrain=terrain)
            move(again, Move(0, mode, steps))
            assert (unit.at, unit.facing, unit.hexes, unit.mp_spent) == (at, facing, hexes, cost)


@pytest.mark.rule("BT-STAND")
def test_dropping_costs_one_and_does_no_harm():
    state, a, _ = duel()
    assert move_refusal(state, walk("FFFFD")) and move_refusal(state, walk("DF"))
    move(state, walk("FFFD"))
    assert (a.prone, a.damage_taken, a.heat_made) == (True, 0, 0)


@pytest.mark.rule("BT-STAND", "BT-FALL", "BT-HEAT")
def test_example_a_failed_attempt_to_stand_is_a_fall_and_it_may_try_again():
    state, a, _ = duel(chameleon())
    a.prone = True
    table = move(state, walk("U"), walk("U"), walk("FF"), rolls=(4, *FALL, 5))
    assert table.told("fall", "points") == [5] and armor_lost(a) == {CT: 5}
    assert (a.prone, a.at, a.mp_spent, a.heat_made) == (False, ahead(2), 6, 2)


@pytest.mark.rule("BT-FALL", "BT-FALLPILOT")
def test_example_a_fall_of_two_levels_is_three_times_the_damage():
    state, a, _ = duel(chameleon())
    a.phase_level = 2
    with Script(Die(1), 7, 6, 8, 6, PASS) as table:
        fall(state, table, a)
    assert armor_lost(a) == {CT: 5, RT: 5, LT: 5}
    assert (table.told("piloting", "number"), a.wounds) == ([7], 1)


@pytest.mark.rule("BT-FALL")
@pytest.mark.parametrize(
    ("tons", "terrain", "began", "points"),
    [(55, hill(0), 0, 6), (50, water(1), 0, 3), (50, hill(2), 0, 5), (45, water(2), 1, 5)],
)
def test_fall_damage_rounds_up_is_halved_in_water_and_ignores_climbs(tons, terrain, began, points):
    state, a, _ = duel(design(tons=tons), terrain={HOME: terrain})
    a.phase_level = began
    fall(state, Script(Die(1), 7, 7, 7), a)
    assert a.damage_taken == points


@pytest.mark.rule("BT-FALLFACE")
@pytest.mark.parametrize(
    ("face", "facing", "struck"),
    [(1, N, {CT: 5}), (2, NE, {RT: 5}), (3, SE, {RT: 5}), (4, S, {}), (5, SW, {LT: 5}), (6, NW, {LT: 5})],
)
def test_the_die_gives_the_new_facing_and_the_side_struck(face, facing, struck):
    state, a, _ = duel()
    rear = a.rear_armor[CT]
    with Script(Die(face), 7, 5) as table:
        fall(state, table, a)
    assert (a.facing, armor_lost(a), rear - a.rear_armor[CT], a.wounds) == (
        facing,
        struck,
        5 * (face == 4),
        0,
    )


@pytest.mark.rule("BT-PILOTING")
def test_lasting_modifiers_add_to_every_roll():
    state, a, _ = duel()
    numbers = [piloting_number(a)]
    for location, name in (LL, "foot actuator"), (RL, "hip"), (CT, "gyro"):
        critical(state, a, location, name)
        numbers.append(piloting_number(a))
    a.shutdown = True
    assert [*numbers, piloting_number(a)] == [5, 6, 8, 11, 14]


@pytest.mark.rule("BT-PILOTING", "BT-TRIGGERS")
def test_each_step_in_water_is_one_roll_for_the_deeper_hex():
    depths = {ahead(n): water(depth) for n, depth in enumerate((1, 2, 3, 1, 0), 1)}
    state = duel(design(tons=20, walk=20), terrain=depths)[0]
    assert move(state, walk("FFFFF"), rolls=(4, 5, 6, 6, 4)).told("piloting", "number") == [4, 5, 6, 6, 4]


@pytest.mark.rule("BT-TRIGGERS")
def test_a_failed_roll_in_water_ends_the_move_there():
    state, a, _ = duel(design(walk=6), terrain={ahead(1): water(1)})
    move(state, walk("FF"), rolls=(3, *FALL))
    assert (a.at, a.prone) == (ahead(1), True)


@pytest.mark.rule("BT-TRIGGERS")
def test_twenty_damage_in_a_turn_is_one_roll_at_plus_one():
    state, a, _ = duel()
    with Script(6) as table:
        for location, points in (CT, 19), (LT, 1), (RL, 20):
            apply_damage(state, table, a, HitLocation(location), points)
            end_phase(state, table)
            assert table.told("piloting", "number") == [6] * (location != CT)


@pytest.mark.rule("BT-TRIGGERS")
@pytest.mark.parametrize(
    ("location", "name", "choice", "numbers"),
    [
        (CT, "gyro", walk("F"), []),
        (CT, "gyro", run("F"), [8]),
        (CT, "gyro", jump(ahead(1)), [8]),
        (LL, "hip", run("F"), [7]),
        (LL, "hip", jump(ahead(1)), []),
    ],
)
def test_running_or_jumping_on_damage_forces_a_roll(location, name, choice, numbers):
    state, a, _ = duel(design(jump=3))
    critical(state, a, location, name)
    assert move(state, choice, rolls=numbers).told("piloting", "number") == numbers


@pytest.mark.rule("BT-TRIGGERS")
@pytest.mark.parametrize(
    ("location", "name", "number"), [(CT, "gyro", 8), (LL, "hip", 7), (LL, "foot actuator", 6)]
)
def test_a_hit_to_the_gyro_or_a_leg_forces_a_roll(location, name, number):
    state, a, _ = duel()
    critical(state, a, location, name, keep_checks=True)
    with Script(number - 1, *FALL) as table:
        end_phase(state, table)
    assert a.prone and table.told("piloting", "number")[0] == number


@pytest.mark.rule("BT-TRAINDAMAGE", "BT-TRIGGERS")
def test_in_training_a_lost_leg_is_a_roll_half_speed_and_no_jumping():
    state, a, _ = duel(design(walk=5, jump=3), level="training")
    with Script(5) as table:
        apply_damage(state, table, a, HitLocation(LL), 25)
        a.rolled_for_damage = True
        end_phase(state, table)
    assert (a.prone, a.walk_mp, a.run_mp(), a.allowance("jump")) == (False, 3, 5, 0)
    lose(a, RL)
    assert a.walk_mp == 0
