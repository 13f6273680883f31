"""Arcs, sight, target numbers and what a shot spends."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RT
from mechforge.games.battletech.rules.arcs import Twist, can_twist, reaction_phase, sides_toward
from mechforge.games.battletech.rules.edition import BOOK
from mechforge.games.battletech.rules.ground import Ground
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT
from mechforge.games.battletech.rules.turn import end_of_turn
from mechforge.games.battletech.rules.volley import Volley
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from mechforge.units.hexmap import HexMap, Terrain
from tests.games.battletech.field import (
    CENTER,
    HEAVY,
    HIT,
    HOME,
    LIGHT,
    MISS,
    NE,
    NW,
    PASS,
    SE,
    SW,
    TABLES,
    Die,
    N,
    S,
    Script,
    ahead,
    armor_lost,
    battle,
    chameleon,
    design,
    duel,
    fire,
    fire_refusal,
    hill,
    lose,
    mech,
    move,
    needs,
    play,
    shot,
    water,
)  # fmt: skip

SMALL, MEDIUM, LARGE, GUN = "Small Laser", "Medium Laser", "Large Laser", "Machine Gun"
EVERYWHERE = {"LA": ["PPC"], "RA": [LARGE], "CT": [MEDIUM], "LT": ["Flamer (rear)"], "LL": [SMALL], "HD": []}


def laser_duel(hexes=5, terrain=None, **options):
    """A large laser, for which 5 hexes is short range."""
    return duel(design(RA=[LARGE]), design(RA=[LARGE]), hexes, terrain, **options)


def through(terrain, hexes=5, **options):
    """Each side's number, with terrain by hexes from the first 'Mech."""
    state, a, b = laser_duel(hexes, {ahead(n): each for n, each in terrain.items()}, **options)
    return needs(state, a, LARGE), needs(state, b, LARGE)


def bearing_on(at, twist=0, **options):
    state = battle([mech(HOME, N, design(**EVERYWHERE))], [mech(at)], **options)
    a = state.units[0]
    a.twist = twist
    return {name for name in ("PPC", LARGE, MEDIUM, "Flamer", SMALL) if needs(state, a, name)}


FORWARD = {"PPC", LARGE, MEDIUM, SMALL}


@pytest.mark.rule("BT-ARCS")
@pytest.mark.parametrize(
    ("at", "weapons"),
    [
        (ahead(2), FORWARD),
        (ahead(2, NE), FORWARD),
        (ahead(2, NW), FORWARD),
        (ahead(1, SE, ahead(1, NE)), {LARGE}),
        (ahead(2, SE), {LARGE}),
        (ahead(2, SW), {"PPC"}),
        (ahead(1, S, ahead(1, SE)), {"Flamer"}),
        (ahead(2, S), {"Flamer"}),
    ],
)
def test_arcs(at, weapons):
    assert bearing_on(at) == weapons


@pytest.mark.rule("BT-ARCS")
def test_training_has_no_side_arcs():
    assert bearing_on(ahead(2, SE), level="training") == set()


@pytest.mark.rule("BT-TWIST", "BT-ARCS")
def test_a_twist_turns_every_arc_but_the_legs():
    assert bearing_on(ahead(2, SE), twist=1) == FORWARD - {SMALL}
    assert bearing_on(ahead(2, S), twist=-1) == {"PPC"}


@pytest.mark.rule("BT-TWIST")
def test_a_twist_is_one_hexside_leaves_the_feet_and_ends_with_the_turn():
    state, a, b = duel()
    b.prone = True
    assert len(play(reaction_phase, state, Twist(0, -1)).asked) == 1
    assert (a.torso, a.facing, can_twist(b)) == (NW, N, False)
    end_of_turn(state, Script())
    assert a.torso == N
    with pytest.raises(ValueError, match="not one of the choices"):
        play(reaction_phase, state, Twist(0, 2))


@pytest.mark.rule("BT-TARGETS")
@pytest.mark.parametrize(
    ("level", "way", "legal"), [("advanced", NE, True), ("advanced", SE, False), ("training", NE, False)]
)
def test_several_targets_must_share_the_forward_arc(level, way, legal):
    gunner = mech(HOME, N, design(RA=[MEDIUM], CT=[SMALL]))
    state = battle([gunner], [mech(ahead(1)), mech(ahead(2, way))], level=level)
    a = state.units[0]
    assert needs(state, a, MEDIUM, target=2) == 4
    assert (fire_refusal(state, a, shot(a, SMALL), shot(a, MEDIUM, target=2)) is None) == legal


@pytest.mark.rule("BT-RANGE")
@pytest.mark.parametrize(("hexes", "numbers"), [(4, [None, 6, 4, None]), (7, [None, 8, 6, None])])
def test_example_the_chameleons_ranges(hexes, numbers):
    state, a, _ = duel(chameleon(), hexes=hexes, level="training")
    assert [needs(state, a, name) for name in (SMALL, MEDIUM, LARGE, GUN)] == numbers


@pytest.mark.rule("BT-RANGE")
def test_each_band_ends_where_the_table_says():
    assert [through({}, hexes)[0] for hexes in (5, 6, 10, 11, 15, 16)] == [4, 6, 6, 8, 8, None]


@pytest.mark.rule("BT-RANGE")
@pytest.mark.parametrize("gunnery", [3, 4, 5])
def test_example_gunnery_is_the_number_at_short_range(gunnery):
    state = battle([mech(HOME, N, chameleon(), gunnery=gunnery)], [mech(ahead(3))])
    assert needs(state, state.units[0], MEDIUM) == gunnery


@pytest.mark.rule("BT-MOVEMOD", "BT-TRAINLOS", "BT-TOHIT")
@pytest.mark.parametrize(("cover", "numbers"), [(hill(0), [10, 8]), (LIGHT, [11, 9])])
def test_example_a_walk_a_move_of_four_and_woods(cover, numbers):
    for roll in numbers[1], numbers[1] - 1:
        state, a, b = duel(chameleon(), chameleon(), 12, {ahead(8): cover}, level="training")
        move(state, Move(0, "walk", "F"), Move(1, "walk", "FFFF"))
        assert [needs(state, a, MEDIUM), needs(state, a, LARGE)] == numbers
        fire(state, a, LARGE, rolls=[roll, CENTER] if roll == numbers[1] else [roll])
        assert b.damage_taken == 8 * (roll == numbers[1])


@pytest.mark.rule("BT-MOVEMOD")
def test_movement_modifiers():
    state, a, b = laser_duel()
    for a.mode, number in ("still", 4), ("walk", 5), ("run", 6), ("jump", 7):
        assert needs(state, a, LARGE) == number
    a.mode = "still"
    for b.hexes, modifier in enumerate([0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4]):
        for b.mode in "run", "jump":
            assert needs(state, a, LARGE) == 4 + modifier + (b.mode == "jump")


@pytest.mark.rule("BT-MINRANGE")
@pytest.mark.parametrize(("hexes", "number"), [(4, 4), (3, 5), (2, 6), (1, 7)])
def test_example_a_ppc_inside_its_minimum_range(hexes, number):
    state, a, _ = duel(design(RA=["PPC"]), hexes=hexes)
    assert needs(state, a, "PPC") == number


@pytest.mark.rule("BT-TOHIT")
def test_example_fourteen_misses_without_a_roll():
    state, a, b = duel(design(RA=["PPC"]), hexes=2, terrain={ahead(1): HEAVY, ahead(2): HEAVY})
    a.mode, b.mode, b.hexes = "walk", "jump", 6
    table = fire(state, a, "PPC")
    assert (table.told("shot", "number"), b.damage_taken, a.heat_made) == ([14], 0, 10)
    assert "14 (gunnery 4, walked +1, target's move +3, terrain +4, minimum range +2)" in table.events[1].text


@pytest.mark.rule("BT-TRAINLOS")
@pytest.mark.parametrize(
    ("terrain", "numbers"),
    [
        ({2: LIGHT}, (None, None)),
        ({2: hill(1)}, (None, None)),
        ({0: hill(1), 2: hill(1)}, (4, 4)),
        ({5: HEAVY}, (6, 4)),
        ({5: water(1)}, (4, 4)),
    ],
)
def test_in_training_any_woods_or_higher_ground_between_blocks(terrain, numbers):
    assert through(terrain, level="training") == numbers


@pytest.mark.rule("BT-WOODS")
@pytest.mark.parametrize(
    ("terrain", "numbers"),
    [
        ({1: LIGHT, 3: LIGHT}, (6, 6)),
        ({2: HEAVY, 5: HEAVY}, (8, 6)),
        ({1: LIGHT, 2: LIGHT, 3: LIGHT}, (None, None)),
        ({1: HEAVY, 2: HEAVY}, (None, None)),
        ({0: hill(2), 2: HEAVY, 3: HEAVY}, (4, 4)),
    ],
)
def test_woods_hinder_and_three_points_of_them_block(terrain, numbers):
    assert through(terrain) == numbers


@pytest.mark.rule("BT-WOODS")
def test_example_the_modifiers_sum_to_three_but_the_woods_block():
    terrain = {1: HEAVY, 2: LIGHT, 3: LIGHT, 5: water(1)}
    ground = laser_duel(5, {ahead(hexes): each for hexes, each in terrain.items()})[0].ground
    assert sum(ground.hex_modifier(ahead(hexes)) for hexes in terrain) == 3
    assert through(terrain) == (None, None)


@pytest.mark.rule("BT-WOODS")
@pytest.mark.parametrize("way", [N, NE])
def test_along_a_hexside_the_target_has_the_better_hex(way):
    terrain = {ahead(1, N): LIGHT, ahead(1, NE): LIGHT} | {ahead(1, way): HEAVY}
    state = battle([mech(HOME, N, chameleon())], [mech(ahead(1, NE, ahead(1)))], terrain)
    assert needs(state, state.units[0], MEDIUM) == 6


@pytest.mark.rule("BT-HILLS")
@pytest.mark.parametrize(
    ("terrain", "numbers"),
    [
        ({2: hill(1)}, (4, 4)),
        ({4: hill(1)}, (7, 4)),
        ({2: hill(2)}, (None, None)),
        ({0: hill(1), 2: hill(2), 5: hill(1)}, (4, 4)),
        ({0: hill(1), 4: hill(2), 5: hill(1)}, (7, 4)),
        ({0: hill(3), 4: hill(2)}, (None, None)),
        ({1: hill(1), 5: hill(1)}, (None, None)),
        ({2: hill(1), 5: hill(1)}, (4, 4)),
    ],
    ids=["low", "cover", "ridge", "over", "high cover", "beside", "dead zone", "out of the dead zone"],
)
def test_hills(terrain, numbers):
    assert through(terrain) == numbers


@pytest.mark.rule("BT-HILLS", "BT-WATER")
@pytest.mark.parametrize("terrain", [{ahead(4): hill(1)}, {ahead(5): water(1)}])
def test_a_half_hidden_mech_is_hit_on_the_punch_table(terrain):
    state, a, b = laser_duel(5, terrain)
    fire(state, a, LARGE, rolls=(HIT, Die(1)))
    assert armor_lost(b) == {LA: 8}


@pytest.mark.rule("BT-WATER")
@pytest.mark.parametrize(("depth", "numbers"), [(0, (4, 4)), (1, (3, 4)), (2, (None, None))])
def test_water(depth, numbers):
    assert through({5: water(depth)}) == numbers


HEXES = st.builds(Terrain, st.integers(-1, 2), st.sampled_from([0, 0, 1, 2]))


@given(st.lists(HEXES, min_size=20, max_size=20))
def test_sight_is_mutual(hexes):
    ground = Ground(HexMap("", 4, 5, tuple(hexes)), TABLES.costs, False, BOOK.sight)
    for start in (1, 1), (4, 2):
        assert all(bool(ground.sight(start, end)) == bool(ground.sight(end, start)) for end in ground.terrain)


@pytest.mark.rule("BT-PRONE")
@pytest.mark.parametrize(("hexes", "numbers"), [(1, (2, 6)), (2, (5, 6))])
def test_fire_at_and_by_a_prone_mech(hexes, numbers):
    state, a, b = laser_duel(hexes)
    b.prone = True
    assert (needs(state, a, LARGE), needs(state, b, LARGE)) == numbers


@pytest.mark.rule("BT-PRONE")
def test_a_prone_mech_needs_both_arms_and_fires_one_and_one_more_weapon():
    state, a, _ = duel(chameleon(), hexes=2)
    a.prone = True
    left, right = (shot(a, MEDIUM, skip=skip) for skip in (0, 1))
    if a.machine.parts[left.weapon].location != LA:
        left, right = right, left
    assert fire_refusal(state, a, right, shot(a, LARGE), shot(a, SMALL)) is None
    assert fire_refusal(state, a, left, right)
    assert fire_refusal(state, a, shot(a, SMALL), shot(a, GUN))
    lose(a, LA)
    assert not can_fire(a)
    trainee = duel(chameleon(), level="training")[1]
    trainee.prone = True
    assert not can_fire(trainee)


@pytest.mark.rule("BT-MISSILES")
@pytest.mark.parametrize(("roll", "missiles"), [(8, 4), (2, 2)])
def test_example_each_short_range_missile_has_its_own_location(roll, missiles):
    state, a, b = duel(design(RT=["SRM 6", "SRM 6 Ammo"]), hexes=3)
    fire(state, a, "SRM 6", rolls=(HIT, roll, *(6, 7, 8, 9)[:missiles]))
    assert armor_lost(b) == dict.fromkeys((RT, CT, LT, LL)[:missiles], 2)


@pytest.mark.rule("BT-MISSILES")
def test_long_range_missiles_land_in_fives():
    state, a, b = duel(design(RT=["LRM 20", "LRM 20 Ammo"]), hexes=7)
    fire(state, a, "LRM 20", rolls=(HIT, 7, 6, 7, 8))
    assert armor_lost(b) == {RT: 5, CT: 5, LT: 2}


@pytest.mark.rule("BT-AMMO")
def test_each_shot_spends_ammunition_until_there_is_none():
    state, a, _ = duel(design(RT=["LRM 20 x2", "LRM 20 Ammo"]), hexes=7)
    both = shot(a, "LRM 20"), shot(a, "LRM 20", skip=1)
    for _ in range(5):
        fire(state, a, both[0], rolls=[MISS])
    assert "ammunition" in fire_refusal(state, a, *both)
    fire(state, a, both[1], rolls=[MISS])
    assert "ammunition" in fire_refusal(state, a, both[0])


@pytest.mark.rule("BT-AIMED")
@pytest.mark.parametrize(
    ("aim", "number", "rolls", "struck"),
    [
        (RA, 4, [6], RA),
        (RA, 4, [8], RA),
        (RA, 4, [9, CENTER], CT),
        (RA, 4, [5, 9], LL),
        (HD, 7, [8, PASS], HD),
        (HD, 7, [7, 9, 5, 8], LT),
    ],
)
def test_aimed_shots(aim, number, rolls, struck):
    state, a, b = laser_duel()
    b.shutdown = True
    fire(state, a, shot(a, LARGE, aim=aim), rolls=(number, *rolls))
    assert (needs(state, a, LARGE, aim=aim), armor_lost(b)) == (number, {struck: 8})


@pytest.mark.rule("BT-AIMED")
def test_only_a_shut_down_mech_is_aimed_at_and_not_with_missiles():
    state, a, b = duel(design(RT=["SRM 6", "SRM 6 Ammo", LARGE]), hexes=3)
    assert needs(state, a, LARGE, aim=CT) is None
    b.shutdown = True
    assert needs(state, a, "SRM 6", aim=CT) is None


@pytest.mark.rule("BT-SIDE")
def test_the_hexside_crossed_gives_the_side_and_a_twist_counts():
    a = duel()[1]
    assert [sides_toward(a, ahead(3, way)) for way in range(6)] == [
        [side] for side in (FRONT, FRONT, RIGHT, REAR, LEFT, FRONT)
    ]
    a.twist = 1
    assert sides_toward(a, ahead(3, S)) == [RIGHT]


@pytest.mark.rule("BT-SIDE")
@pytest.mark.parametrize(("side", "front", "rear"), [(RIGHT, {RT: 8}, 0), (REAR, {}, 8)])
def test_at_a_corner_the_defender_picks_the_side(side, front, rear):
    state = battle([mech(ahead(1, S, ahead(1, SE)), N, chameleon())], [mech(HOME)])
    a, b = state.units
    b.rear_armor[CT] = 10
    table = play(weapon_phase, state, Volley(0, (shot(a, LARGE),)), side, rolls=(HIT, 7))
    assert (table.asked[-1][1], armor_lost(b), 10 - b.rear_armor[CT]) == (1, front, rear)


@pytest.mark.rule("BT-LOCATION")
def test_example_an_eight_on_the_left_side_is_the_center_torso():
    state, a, b = duel(chameleon(), hexes=5, facing=NW)
    fire(state, a, LARGE, rolls=(HIT, 8))
    assert (sides_toward(b, a.at), armor_lost(b)) == ([LEFT], {CT: 8})
