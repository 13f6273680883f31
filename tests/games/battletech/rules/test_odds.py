"""Hit locations and missile hits, as the game rolls them, against the book's tables."""

from collections import Counter
from random import Random

import pytest

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RL, RT
from mechforge.engine.dice import SeededDice
from mechforge.engine.match import Match
from mechforge.engine.table import Event, Table
from mechforge.games.battletech.rules.damage import KICK_TABLE, PUNCH_TABLE, roll_hit_location
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT
from mechforge.games.battletech.rules.volley import Volley
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from tests.games.battletech.field import NE, NW, TABLES, Die, N, S, Script, design, duel, shot

WAYS = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
"""Of rolling 2 to 12."""
LOCATIONS = {
    LEFT: (LT, LL, LA, LA, LL, LT, CT, RT, RA, RL, HD),
    FRONT: (CT, RA, RA, RL, RT, CT, LT, LL, LA, LA, HD),
    RIGHT: (RT, RL, RA, RA, RL, RT, CT, LT, LA, LL, HD),
}
LOCATIONS[REAR] = LOCATIONS[FRONT]
MISSILES = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
}
CHI_SQUARED = (None, 10.8, 13.8, 16.3, 18.5, 20.5, 22.5, 24.3)
"""By degrees of freedom: what fair dice pass 999 times in 1,000."""


def assert_fair(seen, column):
    ways = Counter()
    for result, count in zip(column, WAYS, strict=True):
        ways[result] += count
    expected = {result: seen.total() * count / 36 for result, count in ways.items()}
    assert set(seen) == set(expected)
    assert sum((seen[each] - due) ** 2 / due for each, due in expected.items()) < CHI_SQUARED[len(ways) - 1]


def fired(weapon, kind, fact, shots, facing=S, others=()):
    """Whole weapon phases with real dice, at a 'Mech whose armor never runs out."""
    seen = Counter()

    def listen(entry):
        if isinstance(entry, Event) and entry.kind == kind:
            seen[entry.facts[fact]] += 1

    table = Table(SeededDice(Random(f"{weapon} {facing}")), listen)
    state, a, b = duel(design(RT=[weapon, *others]), hexes=7, facing=facing)
    a.gunnery, volley = -10, Volley(0, (shot(a, weapon),))
    b.armor, b.rear_armor = dict.fromkeys(b.armor, 10**6), dict.fromkeys(b.rear_armor, 10**6)
    a.shots = dict.fromkeys(a.shots, shots)
    for _ in range(shots):
        b.rolled_for_damage, b.wounds, b.unconscious_since, b.fate, b.facing, state.active = (
            True,
            0,
            None,
            "",
            facing,
            [a, b],
        )
        b.hit.clear()
        b.prone = False
        b.refresh()
        Match(weapon_phase(state, table), table).choose(volley)
    return seen


@pytest.mark.rule("BT-LOCATION")
@pytest.mark.parametrize("side", LOCATIONS)
def test_every_roll_of_the_hit_location_table(side):
    unit = duel()[1]
    spots = [roll_hit_location(Script(roll), unit, side) for roll in range(2, 13)]
    assert spots == [(at, side == REAR, n == 0) for n, at in enumerate(LOCATIONS[side])]


@pytest.mark.rule("BT-PUNCH", "BT-KICK")
@pytest.mark.parametrize(
    ("column", "side", "locations"),
    [
        (PUNCH_TABLE, LEFT, [LT, LT, CT, LA, LA, HD]),
        (PUNCH_TABLE, FRONT, [LA, LT, CT, RT, RA, HD]),
        (PUNCH_TABLE, RIGHT, [RT, RT, CT, RA, RA, HD]),
        (KICK_TABLE, LEFT, [LL] * 6),
        (KICK_TABLE, REAR, [RL] * 3 + [LL] * 3),
        (KICK_TABLE, RIGHT, [RL] * 6),
    ],
)
def test_every_roll_of_the_punch_and_kick_tables(column, side, locations):
    unit = duel()[1]
    assert [
        roll_hit_location(Script(Die(face)), unit, side, column).location for face in range(1, 7)
    ] == locations


@pytest.mark.rule("BT-MISSILES")
@pytest.mark.parametrize("rack", MISSILES)
def test_every_roll_of_the_missile_table(rack):
    assert tuple(TABLES.missiles(rack, roll) for roll in range(2, 13)) == MISSILES[rack]


@pytest.mark.rule("BT-LOCATION")
@pytest.mark.parametrize(("facing", "side"), [(S, FRONT), (NW, LEFT), (NE, RIGHT), (N, REAR)])
def test_measured_hit_locations_agree_with_the_exact_odds(facing, side):
    assert_fair(fired("Large Laser", "damage", "location", 1080, facing), LOCATIONS[side])


@pytest.mark.rule("BT-MISSILES")
@pytest.mark.parametrize("rack", MISSILES)
def test_measured_missile_hits_agree_with_the_exact_odds(rack):
    name = f"{'L' if rack % 5 == 0 else 'S'}RM {rack}"
    assert_fair(fired(name, "cluster", "count", 360, others=[f"{name} Ammo"]), MISSILES[rack])
