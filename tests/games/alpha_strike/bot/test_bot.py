"""The tactical bot does what a player would, in positions where that is plain."""

from dataclasses import replace
from math import dist

import pytest

from mechforge.engine.tabletop import rectangle
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.rules.movement import ChooseMove, make_move
from mechforge.games.alpha_strike.rules.objectives import SCORED_OBJECTIVES
from mechforge.games.alpha_strike.rules.support import BuySupport, CallSupport
from mechforge.games.alpha_strike.rules.terrain import Piece
from mechforge.playtest.trials import Trial
from tests.games.alpha_strike.tabletop import (
    TABLES,
    attack_decision,
    attack_roll,
    battle,
    card,
    disc,
    duel,
    hands,
    mech,
    rolling,
    setup,
)  # fmt: skip


def decide(decision):
    return TacticalBot(None).decide(decision)


def moved(state):
    """The state after the bot has moved the first unit, all others having moved."""
    state.units[0].mode = None
    move = decide(ChooseMove(0, state, state.units[:1]))
    make_move(state, rolling(), move)
    return state.units[0]


def outcomes(agreed, games, bots=("tactical", "tactical")):
    trial = Trial("alpha-strike", agreed, False, 1, bots)
    return [trial.play(number) for number in range(games)]


def test_it_takes_cover_that_costs_it_no_shot():
    state = battle([mech(24, 10)], [mech(24, 30)], disc("woods", 28, 10, 4, 2))
    assert moved(state).spot.woods
    assert attack_roll(state).modifiers["woods"] == 0


def test_a_brawler_closes_to_short_range_and_a_sniper_keeps_out_of_it():
    brawler, sniper = card("5/1/0"), card("1/3/3")
    for own, enemy, short in (brawler, sniper, True), (sniper, brawler, False):
        state = battle([mech(24, 20, own)], [mech(24, 30, enemy)])
        assert (dist(moved(state).spot.at, (24, 30)) - 1.25 <= 6) == short


def test_it_gets_behind_an_enemy_that_has_moved():
    state = battle([mech(20, 20, card(move='14"'))], [mech(24, 26)])
    moved(state)
    assert attack_roll(state).from_behind


def test_it_fires_at_the_weakened_enemy_and_wastes_nothing_on_a_dead_one():
    state = battle([mech(24, 10)], [mech(20, 20), mech(24, 20), mech(28, 20)])
    state.units[3].armor = 0
    assert decide(attack_decision(state)).target == 3
    state.units[3].fate, state.units[1].armor = "structure gone", 3
    assert decide(attack_decision(state)).target == 1


def test_it_overheats_for_a_likely_kill_or_a_last_shot_but_not_for_a_long_chance():
    hot = card("3/3/2", overheat=2)
    assert decide(attack_decision(duel(hot, card(armor=0, structure=5)))).overheat == 2
    long_chance = duel(hot, card(move='20"'), inches=20)
    assert decide(attack_decision(long_chance)).overheat == 0
    long_chance.units[0].fate = "structure gone"
    assert decide(attack_decision(long_chance)).overheat == 2


def test_when_hot_it_holds_a_poor_shot_to_cool():
    state = duel(inches=20)
    state.units[0].heat = 3
    assert decide(attack_decision(state)).kind == "hold"


def test_a_heavy_mech_with_no_guns_charges():
    state = battle(
        [mech(24, 10, card("0/0/0", size=4, move='20"', armor=20))], [mech(24, 31, card("1/1/1", armor=2))]
    )
    assert moved(state).ramming == 1


def test_it_spends_all_its_support_points_and_bombs_bunched_enemies_but_not_its_friends():
    state = battle([mech(10, 10)], [mech(11.5, 10), mech(30, 30), mech(33, 30)])
    assert sum(TABLES.support[name].cost for name in decide(BuySupport(0, state, 12))) == 12
    state.turn = 5
    assert decide(CallSupport(0, state, hands(["heavy bombing"])[0])).at == (31.5, 30)


def test_it_finds_its_way_round_a_long_wall():
    wall = Piece("hill", rectangle((20, 24), 40, 2), 5)
    south, north = mech(6, 20, card("3/3/0")), mech(6, 28, card("0/0/0", move='0"', armor=1, structure=1))
    (outcome,) = outcomes(setup([south], [north], wall), 1)
    assert outcome.winner == 0
    assert outcome.turns <= 9


def test_it_turns_the_corner_of_a_wall_with_its_whole_move_whatever_stands_far_beyond():
    wall = Piece("hill", rectangle((24, 3), 2, 2), 5)
    # The line from the wall's corner to the enemy misses this one, but by less than half a base.
    far_wall = Piece("hill", rectangle((22.05, 30), 0.2, 2), 5)
    own = mech(23.9, 1.1, card("3/3/0", move='8"'))
    state = battle([own], [mech(22.4, 46, card("1/1/0"))], wall, far_wall)
    assert moved(state).spot.at[1] > 7


def test_it_beats_the_random_bot_and_does_not_stall_against_itself():
    lance = replace(setup([card()] * 2, [card()] * 2), layout="standard")
    assert sum(outcome.winner == 0 for outcome in outcomes(lance, 10, ("tactical", "random"))) >= 9
    assert max(outcome.turns for outcome in outcomes(lance, 10)) < 30


@pytest.mark.parametrize("objective", SCORED_OBJECTIVES)
def test_it_wins_by_each_objective(objective):
    own, enemy = [card("2/2/1", size=3)] * 4, [card("0/0/0", size=3, move='2"', armor=9)] * 5
    if objective != "destroy the enemy":
        enemy = [mech(1, 47, card("0/0/0", move='0"', armor=900))]
    agreed = replace(setup(own, enemy, objective=(objective, "pickup")), layout="standard")
    for outcome in outcomes(agreed, 2):
        assert (outcome.winner, outcome.reason) == (0, f"{objective} was achieved")
        assert outcome.turns <= 20
