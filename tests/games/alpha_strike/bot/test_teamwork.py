"""Where the bot moves units whose fire depends on their friends."""

from math import dist
from random import Random

import pytest

from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.rules.movement import ChooseMove
from mechforge.games.alpha_strike.rules.sight import sight
from tests.games.alpha_strike.modern_table import battle
from tests.games.alpha_strike.tabletop import BASE, building, card, mech


def destination(state):
    """Where the bot takes unit 0, when every other unit has moved."""
    unit = state.units[0]
    unit.mode = None
    return TacticalBot(Random(0)).decide(ChooseMove(0, state, [unit])).path[-1]


def test_a_fragile_missile_boat_stays_hidden_while_a_friend_spots():
    boat = card("1/3/3", "IF3", move='8"', armor=1, structure=2)
    friend = card("0/0/0", armor=9, structure=8)
    wall = building(24, 10, height=4, size=(6, 2))
    state = battle([mech(24, 7, boat), mech(40, 20, friend)], [mech(24, 28, card("4/4/4"))], wall)
    spot = state.terrain.spot(destination(state))
    assert sight(state.terrain, spot, state.units[2].spot).blocked


@pytest.mark.parametrize(("special", "closes"), [("C3S", True), ("CASE", False)])
def test_a_scout_closes_to_short_range_for_its_network(special, closes):
    scout = mech(24, 26, card("1/1/1", special, move='12"', armor=6))
    guns = [mech(x, 3, card("5/5/5", code)) for x, code in ((20, "C3M"), (24, "C3S"), (28, "C3S"))]
    state = battle([scout, *guns], [mech(24, 42, card("4/2/0", armor=9))])
    assert (dist(destination(state), (24, 42)) - BASE <= 6) == closes


def test_artillery_with_no_other_weapon_keeps_its_distance():
    state = battle([mech(24, 10, card("0/0/0", "ARTLT-1")), mech(30, 25)], [mech(24, 40)])
    assert dist(destination(state), (24, 40)) >= 30
