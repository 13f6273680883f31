"""Buildings, Clan honor and clearing woods."""

import pytest

from mechforge.games.battleforce2.rules.air_and_artillery import artillery
from mechforge.games.battleforce2.rules.attacks import Shot
from mechforge.games.battleforce2.rules.force import Emplacement
from tests.games.battleforce2.field import (
    BASE,
    CITY,
    FOREST,
    FORTRESS,
    WOODS,
    Game,
    boxes,
    can,
    do,
    duel,
    mech,
    tank,
    troops,
    unit,
)


@pytest.mark.rule("BF-BUILDING")
@pytest.mark.parametrize(
    ("building", "cost", "number", "blocks"),
    [(BASE, 2, 7, False), (CITY, 3, 8, True), (FORTRESS, 4, 9, True)],
)
def test_the_three_buildings(building, cost, number, blocks):
    between, around = {(5, 9): building}, {(5, 7): building}
    assert [duel(each, terrain=between, buildings=True).cost((5, 9)) for each in (mech(), troops(mp=4))] == [
        cost,
        1,
    ]
    assert (duel(terrain=between, buildings=True).number() is None) == blocks
    assert (duel(terrain=around, buildings=True).number(), duel(terrain=around).number()) == (number, 7)


@pytest.mark.rule("BF-CLIMB")
def test_a_roof_gives_height_and_no_cover_and_costs_the_entry_to_leave():
    public = {"terrain": {(5, 9): CITY, (5, 8): WOODS}, "buildings": True}
    for element in (mech(weight_class="assault"), tank()):
        assert duel(element, **public).cost((5, 9), high=True) is None
    game = duel(mech(weight_class="heavy"), **public)
    game.move((5, 9), high=True)
    assert (game.number(), game.number(by=game.b)) == (7, 7)
    assert (game.cost((5, 10)), game.cost((5, 10), (5, 11))) == (4, None)


@pytest.mark.rule("BF-COLLAPSE")
@pytest.mark.parametrize(
    ("roll", "climbed", "kind", "left"),
    [(11, True, "city", 9), (12, True, "rubble", 6), (12, False, "rubble", 9)],
)
def test_a_building_falls_on_its_strength_and_hurts_those_on_it(roll, climbed, kind, left):
    game = Game(unit(at=(5, 10)), unit(at=(5, 7), climbed=climbed), terrain={(5, 7): CITY}, buildings=True)
    do(game, "demolish", (5, 7), [3, roll])
    assert (game.told("demolish", "number"), game.ground.kind[5, 7], boxes(game.b)) == ([3], kind, [left])


@pytest.mark.rule("BF-GARRISON")
def test_infantry_inside_a_building_shoots_out_and_only_artillery_reaches_it():
    own = [unit(tank(has="artL"), at=(5, 10))]
    game = Game(
        own, unit(troops(), at=(5, 7), climbed=True), terrain={(5, 7): CITY}, buildings=True, artillery=True
    )
    assert (game.number(), game.number(by=game.b)) == (None, 7)
    do(game, "shell", (5, 7))
    game.run(artillery.shells_land(game.battle, 0), rolls=[11, 12])
    assert (boxes(game.b), game.told("building", "falls")) == ([2], [False])


@pytest.mark.rule("BF-TURRET")
def test_an_armed_fortress_fires_all_round_until_it_falls():
    guns = ({}, {"emplacements": (Emplacement((5, 4)),)})
    game = Game(
        unit(mech(damage=(4, 4, 4)), at=(5, 10)), terrain={(5, 4): FORTRESS}, buildings=True, forces=guns
    )
    turret = game.foes[1]
    assert (game.number(by=turret), game.attack(by=turret), game.number(at=turret)) == (9, [2], None)
    do(game, "demolish", (5, 4), [6, 12])
    assert game.number(by=turret) is None


CLAN = {"clan_honor": True, "forces": ({"clan": True}, {})}


@pytest.mark.rule("BF-HONOR")
def test_honor_improves_clan_mechs_and_forbids_retreat_from_the_inner_sphere():
    game = duel((mech(), tank()), **CLAN)
    assert [each.skill for each in (*game.a.members, *game.b.members)] == [-1, 0, 0]
    assert Game(unit(at=(5, 17)), **CLAN).cost(exit="south") is None
    assert Game(unit(at=(5, 17)), clan_honor=True, forces=({"clan": True},) * 2).cost(exit="south") == 1


@pytest.mark.rule("BF-DUEL")
def test_honor_allows_one_attacker_to_a_target_and_no_kicking():
    star = (
        mech(),
        mech(weight_class="heavy", damage=(4, 2, 1)),
        mech(weight_class="assault", damage=(2, 2, 1)),
        tank(),
    )
    game = duel(star, (mech(), mech()), **CLAN)
    assert [each.values[0] for each in game.a.members] == [2, 2, 1, 3]
    assert (game.number(Shot(0, 0), Shot(1, 0)), game.number(Shot(0, 0), Shot(1, 1))) == (None, 6)


@pytest.mark.rule("BF-CLEARING")
def test_fire_thins_woods_on_fourteen():
    public = {"terrain": {(5, 8): FOREST}, "clearing_woods": True}
    assert not can(duel(mech(damage=(3, 1, 1)), **public), "clear", (5, 8))
    assert not can(duel(troops(damage=(3, 3, 3)), **public), "clear", (5, 8))
    game, kinds = duel(**public), []
    for roll in (11, 12, 12):
        do(game, "clear", (5, 8), [3, roll])
        kinds.append(game.ground.kind[5, 8])
    assert (kinds, game.told("clear", "number")[0]) == (["heavy woods", "light woods", "rough"], 2)


@pytest.mark.rule("BF-CLEARING")
def test_engineers_that_stand_still_clear_woods_beside_them_on_eight():
    game = duel(tank(has="eng"), terrain={(5, 9): FOREST, (5, 8): WOODS}, clearing_woods=True, fire=True)
    assert not can(game, "bulldoze", (5, 8))
    for roll, kind in ((7, "heavy woods"), (8, "light woods")):
        do(game, "bulldoze", (5, 9), [roll])
        assert game.ground.kind[5, 9] == kind
    game.a.members[0].attacks_used = 0
    game.move((5, 9))
    assert not can(game, "bulldoze", (5, 8))
