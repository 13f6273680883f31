"""Small battles under the Commander's Edition, for the tests of special abilities."""

from dataclasses import replace
from functools import partial

from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.combat import make_attack
from tests.games.alpha_strike import tabletop
from tests.games.alpha_strike.tabletop import building, card, mech, rolling, through

battle = partial(tabletop.battle, edition="modern")
duel = partial(tabletop.duel, edition="modern")
WALL = building(24, 10, height=4, size=(6, 2))


def behind_a_wall(archer=None, spotter=None, target=None, *pieces, **options):
    """Unit 0 is 18.75" from unit 2, which a wall hides from it. Its friend, unit 1, sees unit 2."""
    south = [mech(24, 5, archer or card("3/3/3", "IF2")), mech(40, 20, spotter)]
    return battle(south, [mech(24, 25, target)], WALL, *pieces, **options)


def side_decision(state, side=0):
    return ChooseAttack(side, state, [unit for unit in state.sides[side].active if not unit.attacked])


def carry_out(state, attack: Attack, *rolls):
    table = rolling(*rolls)
    through(make_attack(state, table, side_decision(state), attack), table)
    return table


def take_off(unit):
    unit.spot = replace(unit.spot, level=2, altitude=2)
