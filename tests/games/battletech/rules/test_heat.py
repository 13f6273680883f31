"""What makes heat, what sheds it, and what it does."""

import pytest

from mechforge.core.location import LT, RT
from mechforge.games.battletech.rules.heat import cooling, heat_phase, heat_to_spare
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from tests.games.battletech.field import (
    FALL,
    HOME,
    MISS,
    NO_CRITICAL,
    PASS,
    Script,
    ahead,
    chameleon,
    design,
    duel,
    fire,
    fire_refusal,
    move,
    needs,
    shot,
    stock,
    water,
)  # fmt: skip


def settle(state, *rolls):
    with Script(*rolls) as table:
        heat_phase(state, table)
    return table


def heading_for(heat, change, machine=None):
    """A 'Mech with ten sinks that the Heat Phase will bring to `heat`, by that change."""
    state, a, _ = duel(machine, hexes=4)
    a.heat, a.heat_made = heat - change, 10 + change
    return state, a


def two_ppcs(state, unit, mode, *rolls):
    unit.begin_turn()
    unit.mode = mode
    fire(state, unit, shot(unit, "PPC"), shot(unit, "PPC", skip=1), rolls=(MISS, MISS))
    settle(state, *rolls)
    unit.mode = "still"


def warhammer(sinks):
    state, a, _ = duel(design(tons=70, heat_sinks=sinks, LA=["PPC"], RA=["PPC"]), hexes=4)
    a.heat = 4
    return state, a


@pytest.mark.rule("BT-HEAT")
@pytest.mark.parametrize(
    ("choice", "heat"),
    [
        (Move(0), 0),
        (Move(0, "walk", "FFFF"), 1),
        (Move(0, "run", "F"), 2),
        *((Move(0, "jump", to=ahead(hexes)), heat) for hexes, heat in ((1, 3), (2, 3), (3, 3), (5, 5))),
    ],
)
def test_example_the_heat_of_moving(choice, heat):
    state, a, _ = duel(chameleon())
    a.heat_made = 10
    move(state, choice)
    settle(state)
    assert a.heat == heat


@pytest.mark.rule("BT-HEAT", "BT-SHUTDOWN")
@pytest.mark.parametrize(("rolls", "shut_down"), [((4,), False), ((3, 8), True)])
def test_example_two_turns_of_two_ppcs_at_a_walk(rolls, shut_down):
    state, a = warhammer(16)
    two_ppcs(state, a, "walk")
    assert (a.heat, a.walk_mp, needs(state, a, "PPC")) == (9, 3, 5)
    two_ppcs(state, a, "walk", *rolls)
    assert (a.heat, a.walk_mp, needs(state, a, "PPC"), a.shutdown) == (14, 2, 6, shut_down)


@pytest.mark.rule("BT-HEAT")
@pytest.mark.parametrize(("sinks", "heats"), [(16, (10, 16)), (18, (8, 12))])
def test_example_the_same_at_a_run(sinks, heats):
    state, a = warhammer(sinks)
    for heat in heats:
        two_ppcs(state, a, "run", *[PASS] * (heat >= 14))
        assert a.heat == heat


@pytest.mark.rule("BT-HEAT", "BT-SHUTDOWN")
def test_the_scale_runs_from_nothing_to_thirty_where_shutdown_is_certain():
    state, a = heading_for(40, 35)
    table = settle(state, 7, *FALL)
    assert (a.heat, a.shutdown, a.prone, state.units[1].heat) == (30, True, True, 0)
    assert table.told("piloting", "number")[0] == 5 + 3


@pytest.mark.rule("BT-COOLING")
@pytest.mark.parametrize(("depth", "shed"), [(0, 18), (1, 18 + 4), (2, 18 + 6)])
def test_sinks_under_water_work_twice_up_to_six(depth, shed):
    state, a, _ = duel(stock("Warhammer WHM-6R"), terrain={HOME: water(depth)})
    assert cooling(state, a, HOME) == shed


@pytest.mark.rule("BT-TRAINHEAT")
@pytest.mark.parametrize(("mode", "spare"), [("still", 10), ("walk", 9), ("run", 8), ("jump", 4)])
def test_in_training_weapons_get_only_the_heat_that_moving_leaves(mode, spare):
    state, a, _ = duel(chameleon(), hexes=3, level="training")
    a.mode, a.hexes = mode, 6
    assert heat_to_spare(state, a) == spare
    nine = fire_refusal(state, a, shot(a, "Large Laser"), shot(a, "Small Laser"))
    assert (nine is None) == (spare >= 9)


@pytest.mark.rule("BT-HEATMODS")
def test_example_heat_slows_and_lets_go():
    a = duel()[1]
    for a.heat, walk in (5, 3), (10, 2), (9, 3), (4, 4):
        assert a.walk_mp == walk


@pytest.mark.rule("BT-HEATMODS")
def test_every_step_of_the_scale():
    state, a, _ = duel(design(walk=6, RA=["PPC"]), hexes=4)
    for a.heat in range(31):
        assert a.walk_mp == 6 - min(5, a.heat // 5)
        assert needs(state, a, "PPC") == 4 + sum(a.heat >= step for step in (8, 13, 17, 24))


@pytest.mark.rule("BT-SHUTDOWN")
@pytest.mark.parametrize(("heat", "number"), [(14, 4), (17, 4), (18, 6), (22, 8), (26, 10), (29, 10)])
def test_rising_heat_is_one_roll_at_the_highest_step(heat, number):
    for rolls in (number,), (number - 1, PASS):
        state, a = heading_for(heat, 14)
        settle(state, *rolls)
        assert a.shutdown == (len(rolls) > 1)
    state, a = heading_for(heat, 0)
    settle(state)
    assert not a.shutdown


@pytest.mark.rule("BT-SHUTDOWN")
@pytest.mark.parametrize(("heat", "rolls", "restarts"), [(19, [5], False), (19, [6], True), (14, [], True)])
def test_a_shut_down_mech_does_nothing_until_it_restarts(heat, rolls, restarts):
    state, a = heading_for(heat, -10, design(RA=["PPC"]))
    a.shutdown = True
    assert not can_fire(a) and all(side == 1 for _, side in move(state).asked)
    settle(state, *rolls)
    assert a.can_act == restarts


ARMED = {"LT": ["AC/5", "AC/5 Ammo"], "RT": ["SRM 6", "SRM 6 Ammo"]}


@pytest.mark.rule("BT-COOKOFF")
@pytest.mark.parametrize(("heat", "number"), [(19, 4), (22, 4), (23, 6), (28, 8)])
def test_ammunition_may_explode_unless_the_heat_fell(heat, number):
    for change, rolls, explodes in (
        (-1, [], 0),
        (0, [number], 0),
        (1, [PASS, number], 0),
        (0, [number - 1], 1),
    ):
        state, a = heading_for(heat, change, design(**ARMED))
        settle(state, *rolls)
        assert a.fate == "ammunition explosion" * explodes


@pytest.mark.rule("BT-COOKOFF")
@pytest.mark.parametrize(("shells", "packs", "location"), [(2, 1, RT), (3, 1, LT)])
def test_the_rack_with_the_most_damage_left_goes(shells, packs, location):
    state, a = heading_for(19, 0, design(tons=100, walk=3, **ARMED))
    a.shots = {n: shells if a.machine.parts[n].location == LT else packs for n in a.shots}
    settle(state, 3, NO_CRITICAL, PASS)
    assert 21 - a.structure[location] == max(5 * shells, 12 * packs) == a.damage_taken
