"""The bot's charts of a map must say what the rules say."""

import pytest

from mechforge.engine.hexes import distance
from mechforge.engine.map_generator import generate
from mechforge.games.battleforce2.bot.chart import OUT_OF_RANGE, OUT_OF_SIGHT, reach_chart, sight_chart
from mechforge.games.battleforce2.rules.sight import from_behind
from mechforge.games.battleforce2.rules.to_hit import line_of_fire
from tests.games.battleforce2.field import Game, mech, tank, unit

STARTS = [(1, 1), (8, 9), (7, 4), (16, 17), (15, 2)]


def on_a_map(theme, element=None):
    board = generate(theme, 3, 16, 17, "battleforce2")
    return Game(unit(element or mech(), at=(5, 10)), terrain=dict(board.terrain))


@pytest.mark.parametrize("theme", ["hills", "woodland"])
def test_distances_range_bands_lines_of_sight_and_the_rear(theme):
    game = on_a_map(theme)
    chart = sight_chart(game.ground)
    for facing, start in enumerate(STARTS):
        game.b.at = start
        game.b.facing = facing
        center = chart.grid.numbers[start]
        bands = chart.bands(center, game.ground.level[start], raised=0)
        for at, number in chart.grid.numbers.items():
            game.a.at = at
            line = line_of_fire(game.battle, game.a, game.b)
            assert chart.grid.distances(center)[number] == distance(start, at)
            if line is None:
                assert bands[number] == OUT_OF_RANGE
            else:
                assert bands[number] == (line.band if line.direct else OUT_OF_SIGHT)
                assert (number - center in chart.grid.behind[facing]) == from_behind(at, game.b)


@pytest.mark.parametrize("theme", ["hills", "river"])
@pytest.mark.parametrize("element", [mech(mp=1), mech(mp=5), mech(jump=True), tank("v")])
def test_reach(theme, element):
    game = on_a_map(theme, element)
    game.b.where = "gone"
    chart = reach_chart(game.ground, game.a.movement_type)
    for game.a.at in STARTS:
        mobility = game.mobility()
        reach = chart.reach(chart.grid.numbers[game.a.at], game.a.mp, game.a.jumps)
        assert {chart.grid.hexes[number] for number in reach} == {*mobility.walks(), *mobility.landings}
        assert {at for at in game.ground.kind if mobility.jump_cost(at)} == set(mobility.landings)


def test_smoke_in_one_game_changes_no_other_games_chart():
    smoky, clear = Game(), Game()
    smoky.ground.set_smoke(frozenset({(5, 8)}))
    found = []
    for game in smoky, clear:
        chart = sight_chart(game.ground)
        found.append(chart.bands(chart.grid.numbers[5, 10], 0, 0)[chart.grid.numbers[5, 6]])
    assert found == [OUT_OF_SIGHT, 1]
