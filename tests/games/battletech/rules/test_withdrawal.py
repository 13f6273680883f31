"""Forced withdrawal. Side A's home edge is the south one, row 30."""

from functools import partial
from random import Random

import pytest

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RL
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules.crippling import crippling_damage
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.turn import DRIVEN_OFF, play_turns
from tests.games.battletech.field import (
    HOME,
    PASS,
    N,
    S,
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
    play,
)

pytestmark = pytest.mark.rule("TW-WITHDRAWAL")
walk = partial(Move, 0, "walk")


def crippled(at=HOME, facing=N, terrain=None, forced_withdrawal=True):
    forces = [mech(at, facing, wounds=4)], [mech((8, 1), S)]
    state = battle(*forces, terrain, edition="modern", forced_withdrawal=forced_withdrawal)
    return state, state.units[0]


def withdrawing(**others):
    state, unit = crippled(**others)
    unit.withdrawing = True
    return state, unit


@pytest.mark.parametrize(
    "hits",
    [
        [(CT, "Engine", 0), (CT, "Engine", 1)],
        [(CT, "Engine", 0), (CT, "Gyro", 0)],
        [(HD, "Sensors", 0), (HD, "Sensors", 1)],
    ],
)
def test_the_second_of_these_critical_hits_cripples(hits):
    state, a, _ = duel(edition="modern")
    for hit, cripples in zip(hits, (False, True), strict=True):
        critical(state, a, *hit)
        assert bool(crippling_damage(a)) == cripples


def test_four_wounds_or_a_side_torso_cripple_but_being_unable_to_move_does_not():
    _, a, b = duel(edition="modern")
    lose(a, LL, RL)
    a.wounds = 3
    assert not crippling_damage(a)
    a.wounds = 4
    lose(b, LT)
    assert ("wounds" in crippling_damage(a), "side torso" in crippling_damage(b)) == (True, True)


def test_structure_damage_cripples_in_three_limbs_or_in_two_torsos_with_no_front_armor():
    _, a, b = duel(edition="modern")
    for limb in LA, RA, LL:
        assert not crippling_damage(a)
        a.structure[limb] -= 1
    assert crippling_damage(a)
    for torso in LT, CT:
        b.structure[torso] -= 1
    for torso in LT, CT:
        assert not crippling_damage(b)
        b.armor[torso] = 0
    assert crippling_damage(b)


@pytest.mark.parametrize(
    ("left", "cripples"),
    [
        (["Small Laser"], True),
        (["Small Laser x2"], False),
        (["ER Small Laser"], True),
        (["Medium Laser"], False),
    ],
)
def test_it_is_crippled_once_its_weapons_do_under_five_damage_and_none_reaches_six_hexes(left, cripples):
    _, a, _ = duel(design(RA=["Large Laser"], RT=left), edition="modern")
    assert not crippling_damage(a)
    lose(a, RA)
    assert bool(crippling_damage(a)) == cripples


def test_empty_bins_cripple_but_a_mech_built_with_little_firepower_fights_on():
    _, a, b = duel(design(RT=["SRM 4", "SRM 4 Ammo"]), design(RT=["Small Laser"]), edition="modern")
    assert not crippling_damage(a) and not crippling_damage(b)
    a.shots = dict.fromkeys(a.shots, 0)
    assert crippling_damage(a)


def test_it_withdraws_only_if_the_option_is_on():
    state, unit = crippled(forced_withdrawal=False)
    assert not move(state, walk("F")).told("crippled", "unit")
    state, unit = crippled()
    assert move(state, walk("B")).told("crippled", "unit") == [0]
    assert unit.withdrawing


def test_it_must_end_nearer_home_but_need_not_run():
    state, _ = withdrawing()
    assert all("south edge" in move_refusal(state, choice) for choice in (Move(0), walk("F"), walk("FB")))
    assert move_refusal(state, walk("B")) is None
    assert move_refusal(state, walk("BD"))


def test_one_with_no_way_home_may_stay_and_one_that_is_prone_must_try_to_stand():
    state, _ = withdrawing(terrain={HOME: hill(3)})
    assert move_refusal(state, Move(0)) is None
    state, unit = withdrawing()
    unit.prone = True
    assert "stand" in move_refusal(state, Move(0))
    move(state, walk("U"), walk("B"), rolls=[PASS])
    assert unit.at == ahead(1, S)


def test_it_leaves_at_its_home_edge_which_ends_the_game_and_is_no_kill():
    state, unit = crippled(at=(8, 29), facing=S)
    unit.last_attacker = state.units[1]
    outcome = play(play_turns, state, walk("F"), rolls=(2, 12)).result
    assert (outcome.winner, outcome.reason) == (1, DRIVEN_OFF)
    assert (outcome.units[0][0].fate, outcome.units[1][0].kills) == ("withdrew", 0)


def test_the_bot_runs_for_home():
    state, unit = withdrawing(facing=S)
    assert TacticalBot(Random(1)).decide(ChooseMove(state, 0, [unit])) == Move(0, "run", "FFFFFF")


def test_the_bot_goes_round_a_cliff_that_stands_between_it_and_home():
    state, unit = withdrawing(facing=S, terrain={(column, 23): hill(4) for column in range(4, 13)})
    for _ in range(4):
        if not unit.fate:
            unit.begin_turn()
            move(state, TacticalBot(Random(1)).decide(ChooseMove(state, 0, [unit])))
    assert unit.fate == "withdrew"
