"""Minefields and morale."""

import pytest

from mechforge.games.battleforce2.rules.attacks import spotters
from mechforge.games.battleforce2.rules.commands import command_phase
from mechforge.games.battleforce2.rules.damage import destroy
from mechforge.games.battleforce2.rules.marching import ground_moves
from mechforge.games.battleforce2.rules.movement import Move
from mechforge.games.battleforce2.rules.special import minefields, morale
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.turn import combat_phase, movement_phase
from mechforge.units import command_lists
from tests.games.battleforce2.field import (
    D6,
    Game,
    S,
    boxes,
    can,
    do,
    duel,
    mech,
    north,
    tank,
    troops,
    unit,
)


def mined(mover=None, at=(5, 9), **public):
    game = duel(mover, gap=9, minefields=True, forces=({}, {"minefields": 1}), **public)
    game.run(minefields.lay(game.battle, 1), at)
    return game


@pytest.mark.rule("BF-MINES")
def test_mines_go_off_on_seven_for_a_point_each_and_stay():
    game = mined((mech(), mech()))
    game.move(*north(2), rolls=[6])
    assert (boxes(game.a), game.battle.notes[0].mines) == ([9, 9], set())
    for path in ([(5, 9), (5, 10)], north(2)):
        game.move(*path, rolls=[7])
    assert (boxes(game.a), game.battle.notes[0].mines) == ([7, 7], {(5, 9)})
    mined(tank("h")).move(*north(2))
    mined(mech(jump=True)).move((5, 8), jump=True)


@pytest.mark.rule("BF-THUNDER")
def test_thunder_costs_a_point_of_damage_and_lays_mines_as_artillery_falls():
    game = Game(
        unit(mech(has="if", damage=(6, 4, 2)), mech(has="artA"), at=(5, 10), thunder=True), minefields=True
    )
    assert [each.values for each in game.a.members] == [[5, 3, 1], [3, 2, 1]]
    assert not can(game, "thunder", (5, 1))
    game.run(combat_phase(game.battle, 0), Task(0, "thunder", (5, 2)), rolls=[10, D6(4), D6(1)])
    assert game.battle.mines == {(5, 3)}
    clan = Game(
        unit(mech(has="artA"), at=(5, 17), thunder=True), minefields=True, forces=({"clan": True}, {})
    )
    assert can(clan, "thunder", (5, 1))


@pytest.mark.rule("BF-SWEEP")
@pytest.mark.parametrize(
    ("sweeper", "roll", "cleared", "hurt"),
    [
        (troops(), 10, True, 0),
        (troops(), 9, False, 0),
        (troops(), 5, False, 1),
        (tank(has="eng"), 8, True, 0),
        (tank(has="eng"), 7, False, 0),
    ],
)
def test_clearing_mines_by_hand(sweeper, roll, cleared, hurt):
    game = mined(sweeper)
    game.run(movement_phase(game.battle, 0), Move(0, ((5, 9),)), rolls=[6])
    assert bool(game.battle.notes[0].mines) == (sweeper.kind == "infantry")
    game.battle.notes[0].mines.add((5, 9))
    assert not can(game, "sweep")
    game.run(movement_phase(game.battle, 0), None)
    do(game, "sweep", rolls=[roll])
    assert (not game.battle.mines, game.a.members[0].taken) == (cleared, hurt)


@pytest.mark.rule("BF-SWEEP")
@pytest.mark.parametrize("roll", [4, 5])
def test_artillery_clears_mines_on_five(roll):
    game = mined(tank(has="artL"), at=(5, 3), artillery=True)
    game.run(combat_phase(game.battle, 0), Task(0, "breach", (5, 3)), rolls=[11, roll])
    assert bool(game.battle.mines) == (roll == 4)


def lose_one(game, roll):
    destroy(game.battle, game.a, game.a.alive[-1], "destroyed")
    game.run(morale.checks(game.battle), rolls=[roll])


@pytest.mark.rule("BF-MORALE")
@pytest.mark.parametrize(
    ("element", "skill", "number"), [(tank(), -1, 6), (tank(), -2, 4), (mech(), 0, 7), (troops(), 0, 9)]
)
def test_a_loss_brings_a_check_by_the_best_survivors_skill(element, skill, number):
    for roll in (number - 1, number):
        game = Game(unit(*[element] * 3, at=(5, 10), skill=(2, skill, -4)), morale=True)
        game.run(morale.checks(game.battle))
        lose_one(game, roll)
        assert game.a.morale == ("" if roll == number else "broken")


def broken():
    game = Game([unit(*[mech()] * 3, at=(5, 10)), unit(at=(6, 10))], unit(at=(5, 7), facing=S), morale=True)
    lose_one(game, 2)
    return game


@pytest.mark.rule("BF-BROKEN")
def test_a_broken_unit_fights_but_cannot_close_spot_or_use_commands_and_a_routed_one_runs_home():
    game = broken()
    game.give(game.a, command_lists.CAREFUL_AIM)
    game.run(command_phase(game.battle, 0))
    assert (game.cost((5, 9)), game.cost((5, 11)), game.number()) == (None, 1, 7)
    assert not list(spotters(game.battle, game.own[1], game.b))
    lose_one(game, 7)
    game.run(ground_moves(game.battle, 0), None)
    assert (game.a.morale, game.a.at[1], game.number()) == ("routed", 14, None)
    game.a.moved = False
    game.run(ground_moves(game.battle, 0), None)
    assert game.a.fate == "retreated"


@pytest.mark.rule("BF-RALLY")
def test_a_broken_unit_may_recover_from_the_next_turn_on_the_base_number():
    game = broken()
    game.run(morale.recover(game.battle))
    game.battle.public.turn += 1
    for roll, state in ((7, "broken"), (8, "")):
        game.run(morale.recover(game.battle), rolls=[roll])
        assert game.a.morale == state
