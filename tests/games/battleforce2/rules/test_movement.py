import pytest

from mechforge.games.battleforce2.rules import equipment, transport
from mechforge.games.battleforce2.rules.attacks import Shot
from mechforge.games.battleforce2.rules.damage import destroy
from mechforge.games.battleforce2.rules.movement import Move
from mechforge.games.battleforce2.rules.transport import Handling
from mechforge.games.battleforce2.rules.turn import movement_phase
from mechforge.units.hexmap import Terrain
from tests.games.battleforce2.field import (
    FOREST,
    NE,
    ROUGH,
    RUBBLE,
    SW,
    WATER,
    WOODS,
    Game,
    S,
    boxes,
    duel,
    mech,
    north,
    road,
    tank,
    troops,
    unit,
)


@pytest.mark.rule("BF-MP")
def test_a_unit_has_the_mp_of_its_slowest_survivor():
    game = duel((mech(mp=3), mech(mp=6, jump=True)), gap=9)
    assert (game.cost(*north(3)), game.cost(*north(4)), game.cost((5, 8), jump=True)) == (3, None, None)
    destroy(game.battle, game.a, game.a.members[0], "destroyed")
    assert (game.cost(*north(6)), game.cost((5, 4), jump=True)) == (6, 6)


@pytest.mark.rule("BF-TERRAIN", "BF-MAP")
@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        (Terrain(), 1),
        (Terrain(pavement=True), 1),
        (ROUGH, 2),
        (RUBBLE, 2),
        (WOODS, 2),
        (FOREST, 3),
        (WATER, 3),
        (Terrain(water=0), 3),
        (Terrain(water=3), 3),
        (Terrain(level=2), 3),
        (Terrain(level=-1, woods=1), 3),
    ],
)
def test_what_a_hex_costs(terrain, cost):
    assert duel(terrain={(5, 9): terrain}).cost((5, 9)) == cost


@pytest.mark.rule("BF-TERRAIN")
def test_a_unit_with_any_mp_can_always_move_one_hex():
    game = duel(mech(mp=1), terrain={(5, 9): FOREST._replace(level=2)})
    assert (game.cost((5, 9)), game.cost((5, 9), (5, 8))) == (1, None)
    assert (5, 9) in game.mobility().walks()
    assert duel(mech(mp=0)).cost((5, 9)) is None


@pytest.mark.rule("BF-MOTIVE", "BF-VTOL", "BF-INFANTRY")
@pytest.mark.parametrize(
    ("element", "costs"),
    [
        (tank("t"), [1, 2, 2, None, None]),
        (tank("w"), [1, None, None, None, None]),
        (tank("h"), [1, 2, None, None, 1]),
        (tank("n"), [None, None, None, None, 1]),
        (tank("s"), [None, None, None, None, 1]),
        (tank("v"), [1, 1, 1, 1, 1]),
        (troops(mp=3), [1, 2, 2, 3, None]),
    ],
)
def test_each_way_of_moving_has_its_terrain(element, costs):
    kinds = (Terrain(), ROUGH, WOODS, FOREST, WATER)
    assert [duel(element, terrain={(5, 9): each}).cost((5, 9)) for each in kinds] == costs


@pytest.mark.rule("BF-MOTIVE")
def test_a_mixed_unit_bears_all_its_restrictions():
    mixed = (tank("t"), tank("h"))
    assert [duel(mixed, terrain={(5, 9): each}).cost((5, 9)) for each in (ROUGH, WOODS, WATER)] == [
        2,
        None,
        None,
    ]


@pytest.mark.rule("BF-JUMP")
@pytest.mark.parametrize(("start", "cost"), [(0, None), (1, 2)])
def test_a_jump_of_three_clears_level_four_only_from_level_one(start, cost):
    game = duel(mech(mp=3, jump=True), terrain={(5, 9): Terrain(level=4), (5, 10): Terrain(level=start)})
    assert game.cost((5, 8), jump=True) == cost
    assert game.cost((5, 9), jump=True) == (cost and 1)


@pytest.mark.rule("BF-JUMP")
def test_a_jump_passes_over_water_woods_and_enemies_but_lands_only_where_it_may():
    terrain = {(5, 9): WATER, (5, 8): FOREST}
    game = duel(mech(mp=3, jump=True), gap=2, terrain=terrain)
    assert [game.cost((5, 7), jump=True), game.cost((5, 6), jump=True), game.cost(*north(3))] == [
        3,
        None,
        None,
    ]
    game = duel(troops(mp=3, jump=True), terrain=terrain)
    assert (game.cost((5, 9), jump=True), game.cost((5, 8), jump=True)) == (None, 2)


@pytest.mark.rule("BF-ROAD")
def test_a_road_costs_one_and_gives_ground_vehicles_a_hex():
    terrain = {(5, row): road(FOREST) for row in range(1, 11)}
    game = duel(tank("w"), gap=9, terrain=terrain)
    assert [game.cost(*north(hexes)) for hexes in (3, 5, 6)] == [3, 4, None]
    assert (5, 5) in game.mobility().walks()
    assert game.cost(*north(4), (4, 5)) is None
    assert duel(gap=9, terrain=terrain).cost(*north(5)) is None
    assert Game(unit(tank("w"), at=(4, 9)), terrain=terrain).cost((5, 9)) is None


@pytest.mark.rule("BF-BRIDGE")
@pytest.mark.parametrize(
    ("element", "stands", "fate"),
    [
        (tank(), True, ""),
        (troops(weight_class="assault"), True, ""),
        (tank(weight_class="heavy"), False, "drowned"),
        (mech(weight_class="heavy"), False, ""),
    ],
)
def test_a_bridge_bears_medium_units_and_infantry(element, stands, fate):
    game = duel(element, terrain={(5, 10): road(), (5, 9): road(WATER)})
    game.move((5, 9))
    assert ((5, 9) in game.ground.bridges, game.a.members[0].fate) == (stands, fate)
    assert boxes(game.a) == [element.armor + element.structure]


@pytest.mark.rule("BF-FACING")
def test_a_unit_ends_its_move_with_any_facing_for_nothing():
    game = duel(gap=9)
    game.move(*north(4), facing=SW)
    assert (game.a.at, game.a.facing) == ((5, 6), SW)
    assert (game.cost(facing=NE), game.cost(facing=6)) == (0, None)


@pytest.mark.rule("BF-STACK")
def test_a_unit_passes_through_friends_and_stops_at_enemies():
    game = Game([unit(at=(5, 10)), unit(at=(5, 9))], unit(at=(5, 7)))
    assert [game.cost(*north(hexes)) for hexes in (1, 2, 3, 4)] == [None, 2, 3, None]


@pytest.mark.rule("BF-ENGINEER")
def test_engineers_pay_nothing_extra_for_rubble():
    assert duel((tank(), tank(has="eng")), terrain={(5, 9): RUBBLE}).cost((5, 9)) == 1


@pytest.mark.rule("BF-EXIT")
@pytest.mark.parametrize(("edge", "fate"), [("south", "retreated"), ("west", "destroyed")])
def test_only_the_home_edge_is_a_safe_way_off(edge, fate):
    game = Game(unit(at=(1, 17)))
    assert game.cost(exit="north") is None
    game.move(exit=edge)
    assert (game.a.fate, bool(game.a.members[0].fate)) == (fate, fate == "destroyed")


@pytest.mark.rule("BF-SUB")
def test_a_submerged_unit_fights_only_its_like_and_what_shares_its_water():
    sea = dict.fromkeys([(5, 10), *north(3)], WATER)
    foes = [unit(tank("n"), at=(5, 8), facing=S), unit(at=(5, 10)), unit(tank("s"), at=(5, 7), facing=S)]
    game = Game(unit(tank("s"), at=(5, 10)), foes, terrain=sea)
    assert game.number() == 7
    game.run(equipment.set_depths(game.battle), True, True)
    assert [game.number(by=each) for each in game.foes] == [None, 5, 7]
    assert [game.number(at=each) for each in game.foes] == [None, 5, 7]


def convoy(*carriers, rider=None):
    rider = rider or (troops(has="car3"),) * 2
    return Game(
        [unit(*carriers, at=(5, 10)), unit(*rider, at=(5, 11))],
        unit(mech(damage=(9, 3, 9)), at=(5, 6), facing=S),
    )


@pytest.mark.rule("BF-TRANSPORT")
def test_cargo_is_shared_out_and_cannot_be_loaded_and_unloaded_in_one_turn():
    small = convoy(tank(has="tran5"))
    assert not transport.fits(small.a, small.own[1])
    game = convoy(tank(has="tran4"), tank(has="tran2"))
    rider = game.own[1]
    game.run(movement_phase(game.battle, 0), Handling(0, 1), Move(0, ((5, 9),)))
    assert (rider.where, rider.may_attack, game.number(by=game.b, at=rider)) == ("aboard", False, None)
    game.run(movement_phase(game.battle, 0), Handling(0, 1, (5, 8)), None)
    assert game.asked[-1].waiting == [game.a]
    assert game.number(by=rider) == 7


@pytest.mark.rule("BF-TRANSPORT")
def test_riders_must_leave_a_unit_that_is_too_small_and_die_with_the_last_transport():
    game = convoy(tank(has="tran4"), tank(has="tran2"))
    transport.load(game.a, game.own[1])
    destroy(game.battle, game.a, game.a.members[0], "destroyed")
    game.run(transport.handle_cargo(game.battle, 0, after_moving=False), Handling(0, 1, (5, 11)))
    assert None not in game.asked[0].options and boxes(game.own[1]) == [3, 3]

    game = convoy(tank(has="tran6"), tank())
    transport.load(game.a, game.own[1])
    destroy(game.battle, game.a, game.a.members[0], "destroyed")
    assert (game.a.where, game.own[1].fate) == ("map", "destroyed")


@pytest.mark.rule("BF-RIDERS")
def test_battle_armor_takes_the_first_point_of_a_hit_on_its_omnimech():
    armor = (troops(kind="battle armor"),) * 2
    assert not transport.fits(*convoy(mech(has="omni"), mech(), rider=armor).own)
    assert not transport.fits(*convoy(mech(has="omni"), mech(has="omni")).own)
    game = convoy(mech(has="omni"), mech(has="omni", armor=1, structure=3), rider=armor)
    transport.load(*game.own)
    assert (game.attack(Shot(0, 1), by=game.b), boxes(game.own[1])) == ([0, 2], [3, 2])
    game.attack(Shot(0, 1), by=game.b)
    assert [each.fate for each in game.own[1].members] == ["", "lost with its carrier"]
