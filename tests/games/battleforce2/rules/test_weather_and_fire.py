"""The environment, and fire."""

import pytest

from mechforge.games.battleforce2.rules.attacks import Shot
from mechforge.games.battleforce2.rules.movement import Move
from mechforge.games.battleforce2.rules.special import environment, fire
from mechforge.games.battleforce2.rules.turn import movement_phase
from tests.games.battleforce2.field import (
    BASE,
    CITY,
    D6,
    FOREST,
    FORTRESS,
    HIT,
    MISS,
    NE,
    NO_CRITICAL,
    WATER,
    WOODS,
    boxes,
    can,
    do,
    duel,
    mech,
    north,
    road,
    tank,
    troops,
)


@pytest.mark.rule("BF-CLIMATE")
@pytest.mark.parametrize(("celsius", "mp"), [(50, 4), (51, 3), (61, 2), (-30, 4), (-40, 3), (-100, 1)])
def test_extreme_temperatures_slow_vehicles_and_battle_armor_and_keep_infantry_in(celsius, mp):
    public = {"weather": {"celsius": celsius}, "terrain": {(5, 11): BASE}, "buildings": True}
    game = duel((mech(), tank(), troops(mp=4, kind="battle armor")), **public)
    assert [each.mp for each in game.a.members] == [4, mp, mp]
    game = duel(troops(), **public)
    assert (game.cost((5, 9)), game.cost((5, 11))) == (1 if mp == 4 else None, 1)


@pytest.mark.rule("BF-ICE")
def test_ice_costs_one_more_off_the_road_and_makes_water_clear():
    public = {"weather": {"ice": "all"}, "terrain": {(5, 9): WATER, (5, 10): road(), (5, 11): road()}}
    assert [duel(each, **public).cost((5, 9)) for each in (mech(), tank(), troops(mp=3))] == [2, 2, 1]
    assert duel(**public).cost((5, 11)) == 1


@pytest.mark.rule("BF-ICE")
def test_a_jump_breaks_ice_on_four_and_so_can_gunfire():
    def lake(**weather):
        return duel(
            mech(jump=True),
            tank(),
            terrain={(5, 7): WATER},
            weather={"ice": "water"} | weather,
            clearing_woods=True,
        )

    for roll, after in ((3, ([9], "", "clear", True)), (4, ([8], "destroyed", "water", False))):
        game = lake()
        game.move((5, 7), jump=True, rolls=[D6(roll)])
        assert (boxes(game.a), game.b.fate, game.ground.kind[5, 7], game.a.may_attack) == after
    lake(frozen_solid=True).move((5, 7), jump=True)
    do(game := lake(), "clear", (5, 7), [3, 12])
    assert game.b.members[0].fate == "drowned"


@pytest.mark.rule("BF-GRAVITY")
def test_gravity_divides_mp():
    assert [duel(weather={"gravity": g}).a.mp for g in (0.75, 1.25, 1.6)] == [5, 3, 2]


@pytest.mark.rule("BF-GRAVITY")
@pytest.mark.parametrize(("hexes", "rolls", "structure"), [(7, [4, NO_CRITICAL], 2), (7, [5], 4), (5, [], 4)])
def test_outrunning_normal_mp_risks_the_structure(hexes, rolls, structure):
    game = duel(mech(mp=5), gap=9, weather={"gravity": 0.7})
    game.move(*north(hexes))
    game.run(environment.strain(game.battle, 0), rolls=rolls)
    assert (game.a.members[0].armor, game.a.members[0].structure) == (5, structure)


@pytest.mark.rule("BF-VACUUM")
def test_in_a_vacuum_every_hit_on_a_mech_may_be_critical():
    game = duel(b=(mech(), troops(kind="battle armor")), weather={"vacuum": True})
    game.attack(rolls=[HIT, 9])
    game.attack(Shot(0, 1))
    assert game.b.members[0].mp == 3


@pytest.mark.rule("BF-NIGHT")
def test_dusk_adds_one_and_night_two():
    assert [duel(weather={"darkness": each}).number() for each in (1, 2)] == [8, 9]


@pytest.mark.rule("BF-ACCIDENT")
@pytest.mark.parametrize(
    ("rolls", "burns", "kind"),
    [([3], True, "light woods"), ([4], False, "light woods"), ([11, 12], False, "rough")],
)
def test_a_miss_into_woods_may_burn_or_fell_them(rolls, burns, kind):
    game = duel(terrain={(5, 7): WOODS}, fire=True)
    game.attack(rolls=[MISS, *rolls])
    assert (bool(game.ground.burning), game.ground.kind[5, 7]) == (burns, kind)
    duel(terrain={(5, 7): CITY}, fire=True, buildings=True).attack(rolls=[MISS])
    duel(terrain={(5, 5): WOODS}, gap=5, fire=True).attack(rolls=[MISS])


@pytest.mark.rule("BF-ACCIDENT")
@pytest.mark.parametrize(("rolls", "burns"), [([5], True), ([6, 2], False)])
def test_clearing_woods_starts_a_fire_on_five_or_less(rolls, burns):
    game = duel(terrain={(5, 8): WOODS}, fire=True, clearing_woods=True)
    do(game, "clear", (5, 8), [HIT, *rolls])
    assert bool(game.ground.burning) == burns


@pytest.mark.rule("BF-IGNITE")
@pytest.mark.parametrize(
    ("element", "fuel", "needs"),
    [
        (mech(), WOODS, 10),
        (tank(), BASE, 10),
        (mech(), CITY, 11),
        (mech(), FORTRESS, 12),
        (troops(has="flamer"), FOREST, 8),
    ],
)
def test_starting_a_fire(element, fuel, needs):
    public = {"terrain": {(5, 8): fuel}, "fire": True, "buildings": True}
    game = duel(element, **public)
    assert not can(game, "ignite", (5, 9)) and not can(
        duel(troops(damage=(2, 2, 2)), **public), "ignite", (5, 8)
    )
    for roll in (needs - 1, needs):
        do(game, "ignite", (5, 8), [HIT, roll])
        assert bool(game.ground.burning) == (roll == needs)


@pytest.mark.rule("BF-SPREAD")
@pytest.mark.parametrize(
    ("rolls", "caught"), [([8, 10, 10, 11], []), ([9, 11, 10, 12], [(9, 8), (8, 8), (9, 7)])]
)
def test_fire_spreads_downwind_on_nine_aside_on_eleven_and_across_a_hex_on_twelve(rolls, caught):
    forest = {(column, row): WOODS for column in (8, 9, 10) for row in range(6, 12)}
    game = duel(terrain=forest, fire=True, burning=((9, 9),))
    game.run(lambda: fire.set_up(game.battle), rolls=[D6(1)])
    game.run(fire.end_phase(game.battle), rolls=rolls)
    assert list(game.ground.burning) == [(9, 9), *caught]


def ablaze(*hexes, mover=None, **public):
    game = duel(mover, gap=6, fire=True, wind=NE, burning=hexes, **public)
    fire.set_up(game.battle)
    return game


@pytest.mark.rule("BF-BURN")
def test_a_mech_that_enters_fire_and_stays_gains_two_heat():
    game = ablaze((5, 9), (5, 8))
    game.move(*north(2))
    game.run(fire.end_phase(game.battle))
    assert game.a.members[0].heat == 2


@pytest.mark.rule("BF-BURN")
def test_fire_hurts_others_unless_they_roll_eight_spares_those_it_starts_under_and_fells_buildings():
    game = ablaze((5, 9), (5, 8), mover=tank())
    game.run(movement_phase(game.battle, 0), Move(0, tuple(north(2))), rolls=[8, 7, NO_CRITICAL])
    assert boxes(game.a) == [4]
    game = ablaze((5, 10), terrain={(5, 10): BASE}, buildings=True)
    for roll, after in ((7, (0, "base")), (8, (1, "rubble"))):
        game.run(fire.end_phase(game.battle), rolls=[roll])
        assert (game.a.members[0].heat, game.ground.kind[5, 10]) == after
        game.battle.public.turn += 1


@pytest.mark.rule("BF-SMOKE", "BF-COOLANT")
def test_smoke_lies_downwind_like_heavy_woods_until_a_truck_puts_the_fire_out():
    assert ablaze((4, 3)).number() == 11
    assert ablaze((5, 4)).number() == 9
    game = ablaze((4, 9), mover=(tank(), tank(has="cool")))
    assert (game.ground.smoke, game.number()) == ({(4, 8), (5, 9), (5, 10)}, None)
    do(game, "douse", (4, 9))
    assert (game.number(), game.number(Shot(1, 0))) == (9, None)
