"""The tactical bot among the risks and chances that Total Warfare adds to moving and brawling."""

from random import Random

import pytest

from mechforge.core.location import LA, LL
from mechforge.engine.hexes import within
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules.movement import ChooseMove, destination, rolls_along
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack
from mechforge.units.hexmap import Terrain
from tests.games.battletech.field import (
    HOME,
    NE,
    SE,
    N,
    S,
    ahead,
    battle,
    duel,
    hill,
    lose,
    mech,
    stock,
    water,
)

HUNCHBACK = "Hunchback HBK-4G"


def decide(kind, state):
    for enemy in state.team(1):
        enemy.moved = True
    decision = kind(state, 0, state.units[:1])
    choice = TacticalBot(Random(0)).decide(decision)
    assert decision.refusal(choice) is None
    return choice


def rolls_risked(state):
    choice = decide(ChooseMove, state)
    assert choice.steps
    return rolls_along(state, state.units[0], choice.mode, choice.steps)


def test_a_poor_pilot_does_not_run_round_a_corner_on_pavement():
    paved = dict.fromkeys(within(HOME, 6), Terrain(pavement=True))
    forces = [mech(HOME, SE, stock(HUNCHBACK), piloting=7)], [mech(ahead(18), S, stock(HUNCHBACK))]
    assert decide(ChooseMove, battle(*forces, edition="modern")).mode == "run"
    assert not rolls_risked(battle(*forces, paved, edition="modern"))


@pytest.mark.parametrize("hazard", [Terrain(rubble=True), water(1)])
def test_a_poor_pilot_goes_round_rubble_and_water(hazard):
    forces = [mech(HOME, N, stock(HUNCHBACK), piloting=7)], [mech(ahead(18), S, stock(HUNCHBACK))]
    assert not rolls_risked(battle(*forces, {ahead(2): hazard}, edition="modern"))


def test_it_passes_through_a_friend_that_blocks_a_gap():
    wall = {(column, 21): hill(4) for column in range(1, 16) if column != HOME[0]}
    friends = [mech(HOME, N, stock(HUNCHBACK)), mech(ahead(1))]
    state = battle(friends, [mech(ahead(18), S, stock(HUNCHBACK))], wall, edition="modern")
    (_, row), _ = destination(state.units[0], decide(ChooseMove, state))
    assert row < 21


def test_it_stands_up_facing_the_enemy():
    state = battle([mech(HOME, S, stock(HUNCHBACK))], [mech(ahead(5, NE))], edition="modern")
    state.units[0].prone = True
    choice = decide(ChooseMove, state)
    assert (choice.steps, choice.facing) == ("U", NE)


def test_on_one_leg_it_stays_down_unless_it_cannot_fire_from_there():
    state, a, _ = duel(stock(HUNCHBACK), hexes=20, edition="modern")
    lose(a, LL)
    a.prone = True
    assert decide(ChooseMove, state).steps != "U"
    lose(a, LA)
    assert decide(ChooseMove, state).steps == "U"


def test_it_kicks_down_from_a_ledge_and_punches_up_at_one():
    for ledge, attack in (HOME, "kick"), (ahead(1), "punch"):
        state = duel(hexes=1, terrain={ledge: hill(1)}, edition="modern")[0]
        assert decide(DeclarePhysicalAttack, state).kind == attack
