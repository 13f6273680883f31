"""The bots' choices in set positions."""

from random import Random

import pytest

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.goals import Planner
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.bot.yardsticks import Camper, Rusher
from mechforge.games.battleforce2.rules.attacks import ChooseAttack
from mechforge.games.battleforce2.rules.commands import ChooseHolder, ChooseUse
from mechforge.games.battleforce2.rules.movement import ChooseMove
from mechforge.units import command_lists as names
from tests.games.battleforce2.field import FOREST, WOODS, Game, S, duel, mech, unit

SCOUT = mech(mp=8, damage=(1, 1, 0))


def destination(game, bot=None):
    """Where side A's first unit ends its move."""
    decision = ChooseMove(game.battle.view(0), [game.a])
    move = (bot or TacticalBot(Random(1))).decide(decision)
    assert decision.refusal(move) is None
    return move.path[-1] if move.path else game.a.at


def shots(game, bot=None):
    view = game.battle.view(0)
    return (bot or TacticalBot(Random(1))).decide(ChooseAttack(view, [game.a], view.enemies)).shots


def uses(game, command, bot=None):
    game.give(game.a, command)
    return (bot or TacticalBot(Random(1))).decide(ChooseUse(game.battle.view(0), [0, None])) == 0


def test_the_bot_holds_heavy_woods_against_an_enemy_that_cannot_get_in():
    game = duel(mech(mp=2), mech(mp=2), gap=4, terrain={(5, 10): FOREST})
    assert destination(game) == (5, 10)


def test_a_long_ranged_unit_keeps_away_from_a_short_ranged_one_which_closes():
    missiles, cannon = mech(damage=(1, 2, 3)), mech(mp=2, damage=(5, 3, 0))
    at = destination(duel(missiles, cannon, gap=5))
    assert distance(at, (5, 5)) in (7, 8)  # The enemy's move still leaves it at long range.
    assert destination(duel(cannon, missiles, gap=2)) == (5, 8)


def test_a_long_ranged_unit_does_not_march_on_a_faster_enemy_that_must_come_to_it():
    missiles, cannon = mech(mp=3, damage=(2, 2, 2)), mech(mp=5, damage=(3, 3, 0))
    game = duel(missiles, cannon, gap=8)
    assert Planner().goal(game.battle.view(0), game.a).near_enough == 8
    assert distance(destination(game), game.b.at) == 8
    assert Planner().goal(game.battle.view(1), game.b).near_enough == 0


def test_of_two_elements_that_are_as_easy_to_kill_the_harder_hitter_is_shot_first():
    costly, deadly = mech(damage=(1, 1, 1), points=12), mech(damage=(6, 5, 0), points=10)
    game = Game([unit(mech(), at=(5, 8))], [unit(costly, deadly, at=(5, 5), facing=S)])
    assert [shot.target for shot in shots(game)] == [1]


def test_an_enemy_that_never_moves_is_shot_from_where_it_cannot_reply():
    game = duel(mech(mp=2, damage=(0, 1, 1)), mech(mp=6, damage=(9, 9, 0)), gap=9)
    bot = TacticalBot(Random(1))
    rows = []
    for turn in range(1, 5):
        game.battle.public.turn = game.battle.public.last_damage_turn = turn
        rows.append(destination(game, bot)[1])
    assert rows[0] > 10  # At first it keeps out of the enemy's reach.
    assert rows[-1] < 10


def test_a_charge_is_ordered_only_if_it_is_made():
    assert not uses(duel(mech(damage=(4, 2, 1)), gap=2), names.CHARGE)  # Its guns do as much.
    assert not uses(duel(SCOUT, gap=3, terrain={(5, 7): FOREST._replace(level=9)}), names.CHARGE)

    game = duel(SCOUT, mech(damage=(1, 1, 1)), gap=3)
    bot = TacticalBot(Random(1))
    assert uses(game, names.CHARGE, bot)
    game.give(game.a, names.CHARGE, face_up=True)
    game.a.at = destination(game, bot)
    assert [shot.blow for shot in shots(game, bot)] == ["charge"]


@pytest.mark.parametrize("command", [names.CAREFUL_AIM, names.STAND_AND_SHOOT, names.ALPHA_STRIKE])
def test_no_command_to_fire_is_spent_without_a_shot(command):
    assert uses(duel(mech(mp=1, damage=(2, 2, 2)), mech(mp=1, armor=0, structure=3), gap=2), command)
    ridge = {(column, 8): FOREST._replace(level=9) for column in range(1, 17)}
    assert not uses(duel(mech(mp=1), gap=4, terrain=ridge), command)


def test_doubletime_march_is_ordered_only_if_the_extra_mp_is_spent():
    assert uses(Game(unit(mech(mp=2), at=(5, 17)), unit(mech(mp=1), at=(5, 1))), names.DOUBLETIME)
    forest = {(column, row): FOREST for column in range(1, 17) for row in range(1, 18)}
    game = Game(unit(mech(mp=3), at=(5, 17)), unit(mech(mp=1), at=(5, 1)), terrain=forest)
    assert not uses(game, names.DOUBLETIME)


@pytest.mark.parametrize(("element", "holder"), [(SCOUT, 0), (mech(mp=3), None)])
def test_a_charge_goes_back_in_the_cup_unless_it_suits_a_unit(element, holder):
    decision = ChooseHolder(duel(element).battle.view(0), [0, None], names.CHARGE)
    assert TacticalBot(Random(1)).decide(decision) == holder


@pytest.mark.parametrize(("mission", "overheat"), [("stand-up fight", 1), ("the chase", 0)])
def test_a_unit_that_is_running_for_its_edge_does_not_slow_itself_with_heat(mission, overheat):
    game = duel(mech(overheat=1), mech(mp=1, armor=0, structure=3), mission=mission)
    assert [shot.overheat for shot in shots(game)] == [overheat]


def test_the_camper_takes_the_best_cover_in_reach_and_stays():
    game = duel(gap=6, terrain={(5, 9): WOODS, (5, 12): FOREST, (12, 10): FOREST})
    camper = Camper(Random(1))
    game.a.at = destination(game, camper)
    assert game.a.at == destination(game, camper) == (5, 12)


def test_the_rusher_closes_at_full_speed_past_cover_and_into_the_enemys_hex():
    rusher = Rusher(Random(1))
    game = Game(unit(at=(5, 10)), unit(at=(5, 1), facing=S), terrain={(6, 9): FOREST})
    assert destination(game, rusher) == (5, 6)
    assert destination(duel(gap=4), rusher) == (5, 6)
