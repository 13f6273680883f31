"""Moving, standing and falling under Total Warfare. The test 'Mech weighs 50 tons, and its Piloting is 5."""

from functools import partial
from itertools import chain

import pytest

from mechforge.core.location import CT, FLL, FRL, LA, LL, LT, RA, RL, RLL, RRL, RT
from mechforge.games.battletech.rules.damage import HitLocation, apply_damage, destroy
from mechforge.games.battletech.rules.heat import movement_heat
from mechforge.games.battletech.rules.jumping import jump_mp
from mechforge.games.battletech.rules.movement import Move, landings_of, rolls_along, routes_of
from mechforge.games.battletech.rules.physical_attacks import attack_roll_of, physical_modifier
from mechforge.games.battletech.rules.piloting import end_phase, fall, piloting_number
from mechforge.games.battletech.rules.to_hit import aim_at, own_number
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from mechforge.units.hexmap import Terrain
from tests.games.battletech.field import (
    CENTER,
    FAIL,
    FALL,
    HEAVY,
    HOME,
    NE,
    NW,
    PASS,
    SE,
    Die,
    N,
    Script,
    ahead,
    battle,
    critical,
    design,
    duel,
    hill,
    lose,
    mech,
    move,
    move_refusal,
    water,
)

modern = partial(duel, edition="modern")
walk = partial(Move, 0, "walk")
run = partial(Move, 0, "run")
RUBBLE = Terrain(rubble=True)
PAVEMENT = Terrain(pavement=True)


def jump(to):
    return Move(0, "jump", to=to)


def numbers(table):
    return table.told("piloting", "number")


def quad():
    return modern(design(body="quad", jump=3, RT=["Medium Laser"]))


def behind_a_friend(edition="modern", terrain=None):
    return battle([mech(HOME), mech(ahead(2))], [mech(ahead(4))], terrain, edition=edition)


@pytest.mark.rule("TW-FRIENDS")
def test_a_mech_passes_through_a_friend_but_not_an_enemy_and_stops_on_neither():
    state = behind_a_friend()
    assert "occupied" in move_refusal(state, walk("FF"))
    assert "occupied" in move_refusal(state, run("FFFFF"))
    assert "occupied" in move_refusal(behind_a_friend("book"), walk("FFF"))
    reached = {at for at, *_ in chain(*routes_of(state, state.units[0], "walk"))}
    assert ahead(3) in reached and ahead(2) not in reached
    move(state, walk("FFF"))
    assert state.units[0].at == ahead(3)


@pytest.mark.rule("TW-FRIENDS")
def test_one_that_stumbles_in_a_friends_hex_falls_short_of_it():
    state = behind_a_friend(terrain={ahead(2): RUBBLE})
    move(state, run("FFF"), rolls=(FAIL, *FALL))
    assert (state.units[0].at, state.units[0].prone) == (ahead(1), True)


@pytest.mark.rule("TW-MINIMUM_MOVE")
def test_the_one_hex_move_is_a_run():
    state, a, _ = modern(design(walk=1), terrain={ahead(1): HEAVY})
    assert move_refusal(state, walk("F"))
    move(state, run("F"))
    assert (a.at, own_number(state, a, a.mode), movement_heat(a, a.mode, 1)) == (ahead(1), 4 + 2, 2)
    assert move_refusal(modern(design(walk=1), terrain={ahead(1): water(1)})[0], run("F")) is None
    assert "water" in move_refusal(modern(terrain={ahead(1): water(1)})[0], run("F")), "it could walk"


@pytest.mark.rule("TW-MINIMUM_MOVE", "TW-LOST_LEG")
def test_a_mech_on_one_leg_has_one_try_a_turn_to_stand_at_plus_five_as_a_run():
    state, a, _ = modern()
    lose(a, LL)
    a.prone = True
    assert move_refusal(state, walk("U"))
    assert numbers(move(state, run("U"), rolls=(9, *FALL))) == [5 + 5, 5 + 5]
    assert move_refusal(state, run("U"))
    a.begin_turn()
    move(state, run("U"), rolls=[10])
    assert (a.prone, a.mode) == (False, "run")


@pytest.mark.rule("TW-STANDING")
@pytest.mark.parametrize(("edition", "facing"), [("modern", SE), ("book", N)])
def test_standing_up_takes_any_facing_for_two_mp_and_one_heat(edition, facing):
    state, a, _ = duel(edition=edition)
    a.prone = True
    move(state, walk("U", facing=SE), rolls=[5])
    assert (a.prone, a.facing, a.mp_spent, a.heat_made) == (False, facing, 2, 1)


@pytest.mark.rule("TW-STANDING")
@pytest.mark.parametrize(("lost", "may_try"), [((LL, LA), True), ((LA, RA), True), ((LL, LA, RA), False)])
def test_without_a_leg_and_both_arms_it_cannot_try(lost, may_try):
    state, a, _ = modern()
    lose(a, *lost)
    a.prone = True
    assert (move_refusal(state, run("U")) is None) == may_try


@pytest.mark.rule("TW-JUMP")
@pytest.mark.parametrize(("start", "level", "clears"), [(0, 3, True), (0, 4, False), (1, 4, True)])
def test_a_jump_clears_as_many_levels_as_it_has_mp(start, level, clears):
    state, a, _ = modern(design(jump=3), terrain={HOME: hill(start), ahead(1): hill(level)})
    for at in ahead(1), ahead(2):
        assert (move_refusal(state, jump(at)) is None) == clears == (at in landings_of(state, a))
    assert move_refusal(state, jump(ahead(1, NE, ahead(1)))) is None, "one of the two paths is clear"


@pytest.mark.rule("TW-JUMP")
@pytest.mark.parametrize(("edition", "depth", "mp"), [("modern", 1, 1), ("modern", 2, 0), ("book", 2, 3)])
def test_jets_under_water_do_not_work(edition, depth, mp):
    machine = design(jump=3, LL=["Jump Jet"], RL=["Jump Jet"], CT=["Jump Jet"])
    state, a, _ = duel(machine, terrain={HOME: water(depth)}, edition=edition)
    assert jump_mp(state, a) == mp
    assert move_refusal(state, jump(ahead(mp + 1)))


@pytest.mark.rule("TW-TERRAIN_ROLL")
@pytest.mark.parametrize(
    ("here", "there", "needs"),
    [
        (hill(0), water(1), [4]),
        (water(1), water(2), [5]),
        (water(2), water(3), [6]),
        (water(2), water(1), [4]),
        (water(1), hill(0), []),
        (hill(0), RUBBLE, [5]),
    ],
)
def test_a_step_rolls_for_the_hex_that_it_enters(here, there, needs):
    state = modern(design(walk=5), terrain={HOME: here, ahead(1): there})[0]
    assert numbers(move(state, walk("F"), rolls=[PASS] * len(needs))) == needs


@pytest.mark.rule("TW-TERRAIN_ROLL")
@pytest.mark.parametrize(
    ("here", "there", "needs"), [(hill(0), water(1), [4]), (hill(0), RUBBLE, [5]), (water(1), hill(0), [])]
)
def test_a_jump_rolls_for_where_it_lands(here, there, needs):
    state = modern(design(jump=2, CT=["Jump Jet x2"]), terrain={HOME: here, ahead(2): there})[0]
    assert numbers(move(state, jump(ahead(2)), rolls=[PASS] * len(needs))) == needs


@pytest.mark.rule("TW-SKID")
@pytest.mark.parametrize(
    ("hexes", "modifier"),
    [(2, -1), (3, 0), (4, 0), (5, 1), (7, 1), (8, 2), (10, 2), (11, 4), (17, 4), (18, 5), (24, 5), (25, 6)],
)
def test_the_roll_against_a_skid_goes_by_the_hexes_moved(hexes, modifier):
    state, a, _ = modern(terrain={ahead(1): PAVEMENT})
    a.hexes = hexes - 1
    assert [roll.modifier for roll in rolls_along(state, a, "run", "FRF")] == [modifier]
    assert numbers(move(state, run("FRF"), rolls=[PASS])) == [5 + modifier]


@pytest.mark.rule("TW-SKID")
@pytest.mark.parametrize(
    ("edition", "choice"),
    [("modern", walk("FRF")), ("modern", run("FR")), ("modern", run("FFRF")), ("book", run("FRF"))],
)
def test_only_a_run_that_turns_on_pavement_and_goes_on_can_skid(edition, choice):
    assert numbers(move(duel(terrain={ahead(1): PAVEMENT}, edition=edition)[0], choice)) == []


@pytest.mark.rule("TW-SKID")
def test_a_skid_is_a_fall_and_a_slide_that_spoils_the_aim_of_both_sides():
    """It has moved 3 hexes, so it slides 2, for 3 damage each."""
    state, a, b = modern(terrain={ahead(3): PAVEMENT}, hexes=6)
    table = move(state, run("FFFRF"), rolls=(FAIL, *FALL, CENTER, CENTER))
    assert (a.at, a.prone, a.damage_taken) == (ahead(5), True, 5 + 2 * 3)
    assert len([side for _, side in table.asked if side == 0]) == 1, "its move is over"
    assert dict(aim_at(state, b, a).terms)["target skidded"] == 2
    assert own_number(state, a, "run") == 4 + 2 + 2 + 1
    assert physical_modifier(state, b, a) == 1 - 2 + 2


@pytest.mark.rule("TW-SKID")
@pytest.mark.parametrize(("terrain", "enemy_at"), [({ahead(5): hill(1)}, 9), ({}, 5)])
def test_a_slide_stops_short_of_a_hill_or_a_mech(terrain, enemy_at):
    state, a, _ = modern(terrain={ahead(3): PAVEMENT} | terrain, hexes=enemy_at)
    move(state, run("FFFRF"), rolls=(FAIL, *FALL, CENTER))
    assert (a.at, a.damage_taken) == (ahead(4), 5 + 3)


@pytest.mark.parametrize("mode", ["walk", "run"])
def test_a_route_counts_the_rolls_that_it_calls_for(mode):
    terrain = {HOME: PAVEMENT, ahead(1): PAVEMENT, ahead(2): RUBBLE, ahead(1, NW): water(1)}
    state, a, _ = modern(terrain=terrain)
    routes = list(chain(*routes_of(state, a, mode)))
    assert [route[4] for route in routes] == [len(rolls_along(state, a, mode, route[2])) for route in routes]
    assert any(route[4] for route in routes)


@pytest.mark.rule("TW-LOST_LEG")
def test_on_one_leg_it_walks_one_hex_and_neither_runs_nor_kicks_but_may_jump():
    state, a, _ = modern(design(jump=2, CT=["Jump Jet x2"]))
    critical(state, a, LL, "Hip")
    critical(state, a, LL, "Foot Actuator")
    lose(a, LL)
    assert (a.walk_mp, piloting_number(a), attack_roll_of(a, "kick", RL)) == (1, 5 + 5, None)
    assert move_refusal(state, walk("F")) is None
    assert move_refusal(state, run("F")) and move_refusal(state, walk("FF"))
    assert numbers(move(state, jump(ahead(2)), rolls=[PASS])) == [5 + 5]
    lose(a, RL)
    assert (a.walk_mp, a.condition.jump_mp) == (0, 0)


@pytest.mark.rule("TW-LOST_LEG", "TW-FALL")
@pytest.mark.parametrize(
    ("body", "legs", "needs"), [("biped", [LL], 10), ("biped", [LL, RL], 15), ("quad", [FLL], 10)]
)
def test_losing_a_leg_is_a_fall_and_five_more_on_the_warriors_roll(body, legs, needs):
    state, a, _ = modern(design(body=body))
    with Script(*FALL) as table:  # With both legs gone, the last roll is to stay conscious.
        for leg in legs:
            destroy(table, a, leg)
        end_phase(state, table)
    assert (a.prone, numbers(table)) == (True, [needs])


@pytest.mark.rule("TW-QUAD_LEGS")
def test_a_quad_on_two_legs_is_as_a_biped_on_one_and_on_one_it_is_helpless():
    state, a, _ = quad()
    a.prone = True
    lose(a, RLL, RRL)
    assert (a.walk_mp, piloting_number(a), can_fire(a)) == (1, 5 + 5, True)
    assert move_refusal(state, run("U")) is None
    lose(a, FRL)
    assert (a.walk_mp, can_fire(a)) == (0, False)


@pytest.mark.rule("TW-QUAD_LEGS")
def test_a_hip_hit_ends_a_quads_free_prone_fire():
    state, a, _ = quad()
    a.prone = True
    assert own_number(state, a, "still") == 4
    critical(state, a, FLL, "Hip")
    assert own_number(state, a, "still") == 4 + 2


@pytest.mark.rule("TW-HIP")
@pytest.mark.parametrize(
    ("hits", "walking", "modifier"),
    [
        ([(LL, "Hip")], 3, 2),
        ([(LL, "Foot Actuator"), (LL, "Hip")], 3, 2),
        ([(LL, "Hip"), (LL, "Foot Actuator")], 2, 3),
        ([(RL, "Foot Actuator"), (RL, "Upper Leg Actuator"), (LL, "Hip")], 1, 4),
        ([(LL, "Hip"), (RL, "Hip")], 0, 4),
    ],
)
def test_a_hip_hit_halves_first_and_replaces_its_legs_earlier_hits(hits, walking, modifier):
    state, a, _ = modern(design(walk=5))
    for leg, name in hits:
        critical(state, a, leg, name)
    assert (a.walk_mp, piloting_number(a)) == (walking, 5 + modifier)


@pytest.mark.rule("TW-LANDING")
@pytest.mark.parametrize(
    ("edition", "hits", "needs"),
    [
        ("modern", [(LL, "Foot Actuator")], [6]),
        ("modern", [(LL, "Lower Leg Actuator")], [6]),
        ("modern", [(LL, "Hip")], [7]),
        ("modern", [(LL, "Hip"), (CT, "Gyro")], [10]),
        ("modern", [], []),
        ("book", [(LL, "Hip")], []),
    ],
)
def test_landing_on_a_damaged_leg_takes_a_roll(edition, hits, needs):
    state, a, _ = duel(design(jump=3), edition=edition)
    for location, name in hits:
        critical(state, a, location, name)
    assert numbers(move(state, jump(ahead(2)), rolls=[PASS] * len(needs))) == needs


@pytest.mark.rule("TW-GYRO", "TW-FALL")
def test_without_a_gyro_it_falls_and_can_only_turn_a_hexside_and_fire():
    state, a, _ = modern(design(jump=3, RT=["Medium Laser"]))
    critical(state, a, CT, "Gyro")
    critical(state, a, CT, "Gyro", skip=1, keep_checks=True)
    with Script(*FALL) as table:
        end_phase(state, table)
    assert (a.prone, a.wounds, numbers(table)[-1]) == (True, 0, 5 + 6)
    assert all(move_refusal(state, choice) for choice in (walk("U"), run("U"), walk("RR"), run("RR")))
    a.heat = 5
    move(state, walk("R"))
    assert (a.facing, can_fire(a), a.is_immobile_target) == (NE, True, False)


@pytest.mark.rule("TW-TWENTY")
@pytest.mark.parametrize(
    ("edition", "phases", "rolls"),
    [("modern", (20, 20), 2), ("modern", (10, 10), 0), ("book", (20, 20), 1), ("book", (10, 10), 1)],
)
def test_twenty_damage_is_counted_by_the_phase(edition, phases, rolls):
    state, a, _ = duel(design(tons=80), edition=edition)
    with Script(*[PASS] * rolls) as table:
        for location, points in zip((LT, RT), phases, strict=True):
            apply_damage(state, table, a, HitLocation(location), points)
            end_phase(state, table)
    assert numbers(table) == [5 + 1] * rolls


@pytest.mark.rule("TW-FALL")
@pytest.mark.parametrize(
    ("terrain", "levels", "points", "needs"),
    [
        (hill(0), 1, 10, 5),
        (hill(0), 3, 20, 7),
        (water(1), 0, 2, 5),
        (water(1), 2, 15 // 2 + 10 // 2, 7),
    ],
)
def test_a_falls_damage_and_the_warriors_roll(terrain, levels, points, needs):
    state, a, _ = modern(terrain={HOME: terrain})
    a.phase_level = levels
    a.armor[CT] = 50
    table = Script(Die(1), *[CENTER] * 20)
    fall(state, table, a)
    assert (table.told("fall", "points"), numbers(table)) == ([points], [needs])


@pytest.mark.rule("TW-FALL")
def test_a_mech_that_walks_downhill_and_stumbles_falls_no_levels():
    state = modern(terrain={HOME: hill(2), ahead(1): RUBBLE})[0]
    assert move(state, walk("F"), rolls=(FAIL, *FALL)).told("fall", "points") == [5]
