"""The optional rules for woods: clearing, fire and smoke."""

import pytest

from mechforge.games.battletech.rules.fire import roll_wind, spread
from mechforge.games.battletech.rules.heat import heat_phase
from mechforge.games.battletech.rules.movement import Move
from tests.games.battletech.field import (
    HEAVY,
    HIT,
    HOME,
    LIGHT,
    MISS,
    NE,
    NW,
    ROUGH,
    SE,
    Die,
    N,
    Script,
    ahead,
    design,
    duel,
    fire,
    hill,
    move,
    needs,
    shot,
    water,
)  # fmt: skip

WOODS = ahead(3)
WEAPONS = {
    "RA": ["Large Laser", "Small Laser", "Flamer", "Machine Gun", "Machine Gun Ammo"],
    "LT": ["AC/5", "AC/5 Ammo"],
    "RT": ["SRM 2", "SRM 2 Ammo", "SRM 4", "SRM 4 Ammo"],
}
NAMES = ("Large Laser", "Small Laser", "Flamer", "Machine Gun", "AC/5", "SRM 2", "SRM 4")


def facing_woods(woods=HEAVY, hexes=15, **options):
    return duel(design(**WEAPONS), hexes=hexes, terrain={WOODS: woods}, **options)[:2]


def at_woods(unit, name, purpose):
    return shot(unit, name, at=WOODS, purpose=purpose)


@pytest.mark.rule("BT-CLEARING", "BT-IGNITE")
@pytest.mark.parametrize(
    ("purpose", "numbers"),
    [("clear", [4, None, 8, None, None, None, 4]), ("ignite", [0, 4, 8, None, None, None, 0])],
)
def test_which_weapons_serve_and_that_only_range_modifies(purpose, numbers):
    state, a = facing_woods(fire=True, clearing_woods=True)
    a.mode = "run"
    assert [needs(state, a, name, at=WOODS, purpose=purpose) for name in NAMES] == numbers
    state, a = facing_woods()
    assert needs(state, a, "Large Laser", at=WOODS, purpose=purpose) is None


@pytest.mark.rule("BT-CLEARING")
def test_heavy_woods_become_light_and_then_rough():
    state, a = facing_woods(clearing_woods=True)
    for roll, terrain in (3, HEAVY), (4, LIGHT), (4, ROUGH):
        fire(state, a, at_woods(a, "Large Laser", "clear"), rolls=[roll])
        assert state.ground.terrain[WOODS] == terrain
    assert facing_woods()[0].ground.terrain[WOODS] == HEAVY, "the next game has its trees"


@pytest.mark.rule("BT-IGNITE", "BT-CLEARING")
@pytest.mark.parametrize(("roll", "burns"), [(5, True), (6, False)])
def test_clearing_may_start_a_fire_instead(roll, burns):
    state, a = facing_woods(fire=True, clearing_woods=True)
    fire(state, a, at_woods(a, "Large Laser", "clear"), rolls=(HIT, roll))
    assert (WOODS in state.fires, state.ground.terrain[WOODS]) == (burns, HEAVY if burns else LIGHT)


@pytest.mark.rule("BT-IGNITE")
@pytest.mark.parametrize(
    ("name", "rolls", "burns"),
    [
        ("Flamer", [], 1),
        ("Large Laser", [7], 1),
        ("Large Laser", [6], 0),
        ("SRM 4", [9], 1),
        ("SRM 4", [8], 0),
    ],
)
def test_each_kind_of_weapon_has_its_roll_to_light_woods(name, rolls, burns):
    state, a = facing_woods(fire=True)
    fire(state, a, at_woods(a, name, "ignite"), rolls=(HIT, *rolls))
    assert list(state.fires) == [WOODS] * burns


@pytest.mark.rule("BT-IGNITE")
@pytest.mark.parametrize(
    ("name", "rolls", "burns", "terrain"),
    [
        ("Large Laser", [3], True, HEAVY),
        ("Large Laser", [4], False, HEAVY),
        ("Large Laser", [10], False, HEAVY),
        ("Large Laser", [11], False, LIGHT),
        ("AC/5", [], False, HEAVY),
    ],
)
def test_a_miss_at_a_mech_in_woods_may_light_or_thin_them(name, rolls, burns, terrain):
    state, a = facing_woods(hexes=3, fire=True, clearing_woods=True)
    fire(state, a, name, rolls=(MISS, *rolls))
    assert (WOODS in state.fires, state.ground.terrain[WOODS]) == (burns, terrain)


@pytest.mark.rule("BT-SPREAD")
@pytest.mark.parametrize(("rolls", "ways"), [((7, 8, 9), [NE, SE]), ((6, 9, 8), [N])])
def test_fire_spreads_downwind_on_seven_and_to_the_flanks_on_nine(rolls, ways):
    state = facing_woods(fire=True)[0]
    with Script(Die(2), *rolls) as table:
        roll_wind(state, table)
        state.ignite(WOODS)
        spread(state, table)
    assert list(state.fires) == [WOODS, *(ahead(1, way, WOODS) for way in ways)]


@pytest.mark.rule("BT-SPREAD")
def test_fire_does_not_enter_rough_ground_or_water():
    state = duel(terrain={ahead(1): ROUGH, ahead(1, NE): water(0), ahead(1, NW): LIGHT}, fire=True)[0]
    state.ignite(HOME)
    with Script(9) as table:
        spread(state, table)
    assert list(state.fires) == [HOME, ahead(1, NW)]


@pytest.mark.rule("BT-SMOKE")
@pytest.mark.parametrize(("steps", "heat"), [("FFF", 2 + 2), ("FF", 2 + 5)])
def test_fire_makes_two_heat_in_passing_and_five_at_the_end(steps, heat):
    state, a, _ = duel(fire=True)
    for hexes in 1, 2:
        state.ignite(ahead(hexes))
    a.heat_made = 9
    move(state, Move(0, "walk", steps))
    heat_phase(state, Script())
    assert a.heat == heat


@pytest.mark.rule("BT-SMOKE")
@pytest.mark.parametrize(("burning", "number"), [(-4, 4), (-3, 6), (-1, 6), (0, 4), (1, 6), (4, 4)])
def test_smoke_lies_three_hexes_downwind_and_hinders_fire_from_or_into_it(burning, number):
    state, a = facing_woods(hill(0), hexes=4, fire=True)
    state.ignite(ahead(burning))
    assert needs(state, a, "Large Laser") == number
