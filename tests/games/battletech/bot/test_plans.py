"""What the bots do over several turns: holding cover, sieges, and the two yardsticks."""

from itertools import product
from random import Random

import pytest

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.paths import paths_of
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.bot.yardsticks import CamperBot, RusherBot
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.unit import RUN, WALK
from mechforge.playtest.running import playtest
from tests.games.battletech.field import (
    HEAVY,
    HOME,
    LIGHT,
    NE,
    NW,
    SE,
    SW,
    ahead,
    duel,
    hill,
    move,
    move_refusal,
    stock,
    water,
)
from tests.play.forces import roster

ARCHER, ATLAS, WARHAMMER = "Archer ARC-2R", "Atlas AS7-D", "Warhammer WHM-6R"
BROKEN_GROUND = {
    ahead(1): LIGHT,
    ahead(2): hill(1),
    ahead(3): hill(4),
    ahead(1, NE): water(1),
    ahead(2, NE): water(2),
    ahead(2, NW): HEAVY,
    ahead(1, SW): hill(1),
}


def hexes_visited(bot, state, turns):
    """Where the first 'Mech ends each turn, moving last against an enemy that keeps still. Nobody fires."""
    unit, enemy = state.units
    visited = []
    for _ in range(turns):
        state.turn += 1
        unit.begin_turn()
        enemy.begin_turn()
        enemy.moved = True
        choice = bot.decide(ChooseMove(state, 0, [unit]))
        state.winner = 0
        move(state, choice)
        visited.append(unit.at)
    return visited


def test_it_holds_its_woods_against_an_enemy_in_the_open():
    state, _, _ = duel(stock(WARHAMMER), stock(WARHAMMER), 6, {HOME: HEAVY})
    assert hexes_visited(TacticalBot(Random(0)), state, 2) == [HOME, HOME]


def test_it_stays_at_long_range_from_an_enemy_that_it_outranges_though_the_fight_is_slow():
    # The Hunchback's weapons reach 9 hexes.
    state, _, enemy = duel(stock(ARCHER), stock("Hunchback HBK-4G"), 14)
    assert all(distance(at, enemy.at) > 9 for at in hexes_visited(TacticalBot(Random(0)), state, 6))


def test_it_besieges_light_woods_from_heavy_woods_well_off_its_path():
    post = (2, 8)
    state, _, _ = duel(stock(WARHAMMER), stock(WARHAMMER), 21, {ahead(21): LIGHT, post: HEAVY})
    state.units[0].at = (8, 30)
    assert hexes_visited(TacticalBot(Random(0)), state, 9)[-2:] == [post, post]


def test_it_keeps_its_post_when_the_enemy_falls_and_will_get_up():
    state, _, enemy = duel(stock(WARHAMMER), stock(WARHAMMER), 6, {HOME: HEAVY, ahead(6): LIGHT})
    bot = TacticalBot(Random(0))
    hexes_visited(bot, state, 4)
    enemy.prone = True
    assert hexes_visited(bot, state, 1) == [HOME]


def test_it_goes_round_a_cliff_to_an_enemy_that_it_cannot_see():
    cliff = {(column, 18): hill(4) for column in range(3, 16)}
    state, _, enemy = duel(stock(ATLAS), stock(ATLAS), 8, cliff)
    visited = hexes_visited(TacticalBot(Random(0)), state, 12)
    assert any(state.ground.sight(at, enemy.at) for at in visited)


def test_the_camper_takes_the_thickest_woods_in_reach_and_stays():
    camp = ahead(2, NE)
    state, _, _ = duel(stock(WARHAMMER), stock(ARCHER), 20, {ahead(1): LIGHT, camp: HEAVY})
    assert hexes_visited(CamperBot(Random(0)), state, 6) == [camp] * 6


def test_the_camper_walks_to_the_nearest_woods_if_none_is_in_reach():
    state, _, _ = duel(stock(ATLAS), stock(ARCHER), 20, {ahead(6, SE): LIGHT, ahead(12): HEAVY})
    assert hexes_visited(CamperBot(Random(0)), state, 5)[-2:] == [ahead(6, SE)] * 2


def test_the_rusher_runs_past_cover_to_the_enemys_side_even_with_long_range_weapons():
    state, _, enemy = duel(stock(ARCHER), stock(ATLAS), 13, {ahead(1, NE): HEAVY})
    visited = hexes_visited(RusherBot(Random(0)), state, 2)
    assert [distance(at, enemy.at) for at in visited] == [7, 1]  # An Archer runs 6.


@pytest.mark.parametrize("edition", ["book", "modern"])
def test_the_rules_allow_every_path_that_the_bot_considers(edition):
    state, _, _ = duel(stock(WARHAMMER), hexes=4, terrain=BROKEN_GROUND, edition=edition)
    paths = paths_of(state, state.units[0], walk_mp=4, run_mp=6)
    assert len(paths) > 20
    for _, _, steps, cost, _, _, _, can_run in paths:
        assert move_refusal(state, Move(0, RUN if can_run or cost > 4 else WALK, steps)) is None


@pytest.mark.parametrize("edition", ["book", "modern"])
def test_the_line_of_sight_back_is_the_same_as_when_it_is_traced(edition):
    ground = duel(terrain=BROKEN_GROUND, edition=edition)[0].ground
    hexes = [at for at in ground.terrain if distance(at, ahead(1)) <= 3]
    for start, end in product(hexes, hexes[::3]):
        if start != end and (sights := ground.sights(start, end)):
            assert sights == (ground.sight(start, end), ground.sight(end, start))


def test_two_tactical_bots_do_not_stand_off(tmp_path):
    side = roster(tmp_path, "one", ARCHER)
    result = playtest(side, side, game="battletech", games=4, jobs=1)
    assert result.mean_turns < 30
