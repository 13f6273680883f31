"""Where the bots go, in positions that a veteran would find plain."""

from dataclasses import replace
from math import dist

import pytest

from mechforge.engine.tabletop import rectangle
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.bot.yardsticks import Camper, Rusher
from mechforge.games.alpha_strike.rules.attacks import Attack
from mechforge.games.alpha_strike.rules.battle import Token
from mechforge.games.alpha_strike.rules.movement import ChooseMove, make_move
from mechforge.games.alpha_strike.rules.terrain import Piece
from mechforge.playtest.trials import Trial
from tests.games.alpha_strike.tabletop import (
    BASE,
    attack_decision,
    attack_refusal,
    battle,
    card,
    disc,
    mech,
    rolling,
    setup,
    strip,
)

ASSAULT = card("5/5/2", size=4, move='6"', armor=10, structure=8)


def play_a_turn(bot, state, enemy_has_moved=True):
    """Let the bot move the first unit and choose its attack. The attack is not rolled."""
    for unit in state.units:
        unit.mode = "standstill" if enemy_has_moved else None
    state.units[0].mode = None
    move = bot.decide(ChooseMove(0, state, state.units[:1]))
    make_move(state, rolling(), move)
    attack = Attack(0) if move.mode == "sprint" else bot.decide(attack_decision(state))
    state.turn += 1
    return move, attack


def inches_apart(state):
    return dist(state.units[0].spot.at, state.units[-1].spot.at) - BASE


def test_an_assault_mech_does_not_stop_behind_a_hill_for_a_long_shot():
    state = battle([mech(24, 6, ASSAULT)], [mech(24, 40, card("3/3/2"))], strip("hill", 8, 11, height=1))
    bot = TacticalBot(None)
    for _ in range(3):
        play_a_turn(bot, state)
    assert inches_apart(state) <= 24


def test_it_holds_its_woods_and_stands_still_when_it_cannot_be_answered():
    state = battle([mech(24, 10)], [mech(24, 30, card("4/0/0", move='4"'))], disc("woods", 24, 10, 4, 2))
    move, attack = play_a_turn(TacticalBot(None), state)
    assert (move.mode, attack.kind) == ("standstill", "weapon")


def test_a_fast_mech_under_fire_keeps_moving_without_leaving_its_woods():
    scout = card("2/2/0", move='16"', armor=2, structure=2)
    state = battle([mech(24, 10, scout)], [mech(24, 30, card("5/4/4"))], disc("woods", 24, 10, 4, 2))
    move, _ = play_a_turn(TacticalBot(None), state)
    assert move.mode == "ground"
    assert state.units[0].spot.woods


def test_it_stays_at_long_range_from_an_enemy_that_outguns_it_nearer_in():
    state = battle([mech(24, 10, card("1/2/3"))], [mech(24, 40, card("6/6/0", move='6"'))])
    bot = TacticalBot(None)
    for _ in range(2):
        _, attack = play_a_turn(bot, state)
        assert attack.kind == "weapon"
        assert inches_apart(state) > 24


def test_it_does_not_wait_in_cover_for_an_enemy_that_stays_behind_a_hill():
    hill = Piece("hill", rectangle((24, 20), 8, 2), 2)
    state = battle([mech(24, 10)], [mech(24, 28)], disc("woods", 24, 10, 4, 2), hill)
    assert attack_refusal(state) == "there is no line of sight"
    bot = TacticalBot(None)
    attacks = [play_a_turn(bot, state, enemy_has_moved=False)[1] for _ in range(3)]
    assert "weapon" in [attack.kind for attack in attacks]


def test_it_keeps_its_front_to_the_enemy_while_it_picks_up_a_token():
    state = battle([mech(24, 24)], [mech(24, 40)], objective=("objective raid", "pickup"))
    state.sides[0].tokens.append(Token((24, 18)))
    move, _ = play_a_turn(TacticalBot(None), state)
    assert dist(move.path[-1], (24, 18)) <= 1.2
    assert not 45 < move.facing < 315


def test_the_camper_walks_into_woods_and_stays_there_though_it_has_no_shot():
    state = battle([mech(24, 4, card("3/3/0"))], [mech(24, 46)], disc("woods", 32, 10, 5, 2))
    bot = Camper(None)
    for _ in range(2):
        play_a_turn(bot, state)
    for _ in range(8):
        play_a_turn(bot, state)
        assert state.units[0].spot.woods


def test_the_rusher_sprints_past_a_long_shot_and_then_fights_at_short_range():
    state = battle([mech(24, 2, card("2/2/1"))], [mech(24, 46)], disc("woods", 28, 20, 4, 2))
    bot = Rusher(None)
    moves = [play_a_turn(bot, state)[0] for _ in range(4)]
    assert moves[0].mode == "sprint"
    assert inches_apart(state) <= 6


@pytest.mark.parametrize("figures", [card("1/2/3"), card("3/0/0"), card("2/1/0", move='16"')])
@pytest.mark.parametrize("opponent", ["tactical", "camper"])
def test_no_stand_off_lasts_to_the_turn_limit(figures, opponent):
    agreed = replace(setup([figures], [figures]), layout="standard")
    trial = Trial("alpha-strike", agreed, False, 1, ("tactical", opponent))
    assert all("turn limit" not in trial.play(number).reason for number in range(3))
