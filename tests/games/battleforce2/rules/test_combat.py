import pytest

from mechforge.games.battleforce2.rules import damage, equipment
from mechforge.games.battleforce2.rules.attacks import Attack, Shot
from mechforge.games.battleforce2.rules.force import Wear
from mechforge.games.battleforce2.rules.sight import sees
from mechforge.games.battleforce2.rules.turn import combat_phase
from mechforge.units.hexmap import Terrain
from tests.games.battleforce2.field import (
    FOREST,
    HIT,
    MISS,
    NO_CRITICAL,
    WATER,
    WOODS,
    Game,
    N,
    S,
    boxes,
    dropship,
    duel,
    fighter,
    mech,
    tank,
    troops,
    unit,
)

HILL, HIGH = Terrain(level=1), Terrain(level=2)


@pytest.mark.rule("BF-LOS")
@pytest.mark.parametrize(
    ("terrain", "clear"),
    [
        ({(5, 7): WOODS}, True),
        ({(5, 8): WOODS, (5, 7): HIGH}, True),
        ({(5, 8): WOODS, (5, 10): HILL}, True),
        ({(5, 8): WOODS}, False),
        ({(5, 8): HILL}, False),
        ({(5, 8): WOODS._replace(level=1), (5, 10): HILL}, False),
    ],
)
def test_terrain_blocks_sight_only_if_higher_than_both_ends(terrain, clear):
    game = duel(terrain=terrain)
    assert sees(game.ground, game.a, game.b) == sees(game.ground, game.b, game.a) == clear
    assert (game.number() is not None) == clear


@pytest.mark.rule("BF-LOS")
@pytest.mark.parametrize("woods", [(6, 9), (6, 10)])
def test_along_a_hexside_the_target_picks_the_woods(woods):
    assert Game(unit(at=(5, 10)), unit(at=(7, 10))).number() == 7
    assert Game(unit(at=(5, 10)), unit(at=(7, 10)), terrain={woods: WOODS}).number() is None


@pytest.mark.rule("BF-ARCS", "BF-INFANTRY")
@pytest.mark.parametrize(
    ("element", "reach"),
    [(mech(), [1, 1, 1, 1, 0]), (tank(), [1, 1, 0, 0, 0]), (troops(), [1, 1, 1, 1, 1])],
)
def test_firing_arcs(element, reach):
    """Its own hex, then 90, 120, 150 and 180 degrees round."""
    hexes = [(5, 10), (7, 10), (6, 10), (6, 11), (5, 12)]
    assert [Game(unit(element, at=(5, 10)), unit(at=at)).number() is not None for at in hexes] == reach


@pytest.mark.rule("BF-RANGE")
def test_range_bands():
    assert [duel(gap=gap).number() for gap in (0, 1, 4, 5, 8, 9)] == [5, 7, 7, 9, 9, None]


@pytest.mark.rule("BF-BASE")
def test_the_base_number_follows_the_target_elements_mp():
    assert [duel(b=mech(mp=mp), gap=0).number() for mp in range(12)] == [4, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8]
    game = duel(b=(mech(mp=2), mech(mp=8, jump=True)), gap=0)
    assert (game.number(Shot(0, 0)), game.number(Shot(0, 1))) == (4, 8)
    assert duel(b=troops(mp=3, jump=True, kind="battle armor"), gap=0).number() == 7


@pytest.mark.rule("BF-MODS", "BF-ARCS", "BF-SKILL")
def test_the_books_three_units():
    """A stands in water, B jumps and is Veteran, and C is in heavy woods behind B."""
    a, b, c = (5, 10), (5, 7), (5, 4)

    def number(at, facing, skill, target):
        first, second = mech(jump=at == b), mech(jump=target == b)
        terrain = {a: WATER, c: FOREST}
        return Game(
            unit(first, at=at, facing=facing, skill=skill), unit(second, at=target), terrain=terrain
        ).number()

    assert (number(a, N, 0, b), number(a, N, 0, c)) == (9, 12)
    assert (number(b, S, -1, a), number(b, S, -1, c)) == (5, None)
    assert (number(c, S, 0, a), number(c, S, 0, b)) == (8, 8)
    assert duel(terrain={(5, 7): WOODS}).number() == 8


@pytest.mark.rule("BF-ROLL")
@pytest.mark.parametrize(
    ("skill", "roll", "dealt"), [(0, 7, 2), (0, 6, 0), (7, 12, 2), (7, 11, 0), (-6, 2, 0), (-6, 3, 2)]
)
def test_a_roll_hits_on_its_number_always_on_12_and_never_on_2(skill, roll, dealt):
    assert Game(unit(at=(5, 10), skill=skill), unit(at=(5, 7), facing=S)).attack(rolls=[roll]) == [dealt]


@pytest.mark.rule("BF-DAMAGE", "BF-ELEMENT")
def test_a_hermes_does_two_one_and_nothing():
    hermes = mech(damage=(2, 1, 0))
    assert (duel(hermes, gap=0).attack(), duel(hermes).attack(), duel(hermes, gap=5).number()) == (
        [2],
        [1],
        None,
    )
    assert duel(hermes, gap=0).attack(Shot(0, 0, less=1)) == [1]


@pytest.mark.rule("BF-DAMAGE")
def test_damage_goes_to_armor_then_structure_and_the_excess_is_lost():
    game = duel(b=(mech(armor=2, structure=2), mech(armor=0, structure=1)), gap=0)
    game.attack()
    assert (game.b.members[0].armor, game.b.members[0].structure) == (0, 1)
    assert game.attack() == [1, 0]
    assert (game.b.members[0].fate, game.b.where, game.number()) == ("destroyed", "map", None)
    game.attack(Shot(0, 1))
    assert (game.b.where, game.b.fate) == ("gone", "destroyed")


@pytest.mark.rule("BF-DECLARE")
def test_each_element_fires_once_at_one_unit_and_shots_are_declared_before_any_is_rolled():
    game = Game(
        unit(mech(), mech(), at=(5, 10)),
        [unit(mech(armor=0, structure=1), mech(), at=(5, 8), facing=S), unit(at=(6, 8))],
    )
    assert game.number(Shot(0, 0), Shot(0, 1)) is None
    game.run(combat_phase(game.battle, 0), Attack(0, 0, (Shot(0, 0), Shot(1, 0))), rolls=[HIT, HIT])
    assert boxes(game.b) == [0, 9]
    game.run(combat_phase(game.battle, 0), Attack(0, 1, (Shot(0, 0),)), rolls=[MISS])


@pytest.mark.rule("BF-REAR", "BF-INFANTRY")
@pytest.mark.parametrize(
    ("at", "target", "dealt"),
    [((5, 10), mech(), 3), ((6, 8), mech(), 2), ((5, 7), mech(), 3), ((5, 10), troops(armor=9), 2)],
)
def test_a_hit_through_the_rear_hexside_does_one_more(at, target, dealt):
    """The second is on the corner, and the third is pointblank, which counts as the front."""
    assert Game(unit(at=at), unit(target, at=(5, 7))).attack() == [dealt]


@pytest.mark.rule("BF-CRITWHEN", "BF-INFANTRY")
@pytest.mark.parametrize(
    ("target", "rolled"),
    [
        (mech(armor=0), 1),
        (mech(armor=1), 0),
        (tank(), 1),
        (troops(armor=9), 0),
        (dropship(armor=0), 1),
        (fighter(), 0),
    ],
)
def test_a_critical_hit_is_rolled_only_if_no_armor_was_left(target, rolled):
    game = duel(b=target, gap=0)
    game.attack(rolls=[HIT, *[NO_CRITICAL] * rolled])
    assert game.told("critical", "effect") == ["none"] * rolled


@pytest.mark.rule("BF-CRITS")
@pytest.mark.parametrize(
    ("roll", "after"),
    [
        (7, (7, 4, [3, 2, 1], 0)),
        (8, (8, 4, [3, 2, 1], 0)),
        (9, (7, 3, [3, 2, 1], 0)),
        (10, (7, 4, [2, 1, 0], 0)),
        (11, (7, 4, [3, 2, 1], 1)),
    ],
)
def test_critical_hits(roll, after):
    game = duel(b=mech(armor=0))
    game.attack(rolls=[HIT, roll])
    number, mp = game.number(by=game.b), game.b.mp
    game.attack(by=game.b, rolls=[MISS])
    assert (number, mp, game.b.members[0].values, game.b.members[0].heat) == after


@pytest.mark.rule("BF-CRITS")
@pytest.mark.parametrize(
    ("rolls", "fate"), [([12], "crew killed"), ([11, 11], ""), ([11, 11, 11], "engine destroyed")]
)
def test_a_twelve_or_a_third_engine_hit_destroys(rolls, fate):
    game = duel(b=tank(structure=9))
    for roll in rolls:
        game.attack(rolls=[HIT, roll])
    assert game.b.members[0].fate == fate


@pytest.mark.parametrize(("variety", "heat"), [("", 1), ("protomech", 0)])
def test_an_engine_hit_heats_a_mech_but_not_a_protomech(variety, heat):
    game = duel(mech(variety=variety))
    game.a.members[0].engine_hits = 1
    game.attack()
    assert game.a.members[0].heat == heat


@pytest.mark.rule("BF-OVERHEAT")
def test_a_flashman_overheats_by_one():
    flashman = mech(damage=(4, 3, 0), overheat=1)
    assert [duel(flashman, gap=gap).attack(Shot(0, 0, 1)) for gap in (0, 3)] == [[5], [4]]
    assert duel(flashman, gap=5).number(Shot(0, 0, 1)) is duel(flashman).number(Shot(0, 0, 2)) is None
    assert duel(tank(overheat=1)).number(Shot(0, 0, 1)) is None


@pytest.mark.rule("BF-OVERHEAT")
@pytest.mark.parametrize(("overheat", "heat"), [(1, 0), (2, 1)])
def test_water_takes_one_point_of_heat(overheat, heat):
    game = duel(mech(overheat=2), terrain={(5, 10): WATER})
    game.attack(Shot(0, 0, overheat))
    assert game.a.members[0].heat == heat


@pytest.mark.rule("BF-HEAT")
def test_heat_adds_up_slows_spoils_aim_and_goes_only_in_a_turn_without_attacks():
    game = duel(mech(mp=5, overheat=2))
    dervish = game.a.members[0]
    game.attack(Shot(0, 0, 2), rolls=[7])
    assert (dervish.heat, game.told("attack", "hit")) == (2, [True])
    dervish.heat = 1
    game.attack(Shot(0, 0, 2), rolls=[MISS])
    assert (dervish.heat, game.a.mp, game.number(by=game.b)) == (3, 2, 6)
    for shots, heat in (((Shot(0, 0),), 3), ((), 0)):
        damage.restart(game.battle)
        game.run(combat_phase(game.battle, 0), Attack(0, 0, shots), rolls=[MISS] * len(shots))
        assert dervish.heat == heat
    assert game.told("attack", "number")[-1] == 10


@pytest.mark.rule("BF-SHUTDOWN", "BF-OVERHEAT")
def test_a_black_hawk_at_heat_three_can_only_shut_down_and_then_misses_a_turn():
    game = duel((mech(mp=5, jump=True, overheat=3), mech()))
    hawk = game.a.members[0]
    game.attack(Shot(0, 0, 3), rolls=[MISS])
    hawk.attacks_used = 0
    assert game.number(Shot(0, 0, 2)) is None
    game.attack(Shot(0, 0, 1), rolls=[MISS])
    assert (game.a.mp, game.number(Shot(0, 0), by=game.b), game.number(Shot(0, 1), by=game.b)) == (0, 2, 7)
    damage.restart(game.battle)
    game.run(combat_phase(game.battle, 0), None)
    assert (hawk.heat, game.number()) == (4, None)
    damage.restart(game.battle)
    assert (hawk.heat, game.a.mp, game.number()) == (0, 4, 7)


def worn(*elements, **posting):
    return unit(*elements, wear=(Wear(armor=3),), **posting)


@pytest.mark.rule("BF-SECRET")
@pytest.mark.parametrize(("at", "known"), [((5, 9), 5), ((5, 10), 2)])
def test_a_record_sheet_is_secret_except_in_the_same_hex(at, known):
    game = Game(unit(at=(5, 10)), worn(at=at, id="U1", leads=["U2"]))
    game.run(equipment.read_sheets(game.battle, 0))
    seen = game.battle.view(0).enemies[0]
    assert (seen.members[0].armor, seen.is_command_unit) == (known, False)


@pytest.mark.rule("BF-PROBE", "BF-ECM")
@pytest.mark.parametrize(
    ("row", "jammer", "known"), [(6, (9, 9), 2), (5, (9, 9), 5), (6, (6, 8), 5), (6, (7, 8), 2)]
)
def test_a_probe_reads_a_sheet_within_four_hexes_unless_ecm_is_near_the_line(row, jammer, known):
    game = Game(unit(mech(has="prb ecm"), at=(5, 10)), [worn(at=(5, row)), unit(mech(has="ecm"), at=jammer)])
    game.run(equipment.read_sheets(game.battle, 0), lambda decision: decision.options[0])
    assert game.battle.view(0).enemies[0].members[0].armor == known


def networked(master="c3m2", jammer=(16, 1)):
    own = [unit(mech(has="c3s"), mech(has=master), mech(), at=(5, 14)), unit(mech(has="c3m"), at=(5, 8))]
    return Game(own, [unit(at=(5, 7), facing=S), unit(mech(has="ecm"), at=jammer)])


@pytest.mark.rule("BF-NETWORK")
def test_a_company_network_shares_its_nearest_range_modifier_but_not_its_damage():
    game = networked()
    assert [game.number(Shot(element, 0)) for element in range(3)] == [7, 7, 9]
    assert game.attack() == [1]
    assert networked(master="c3m").number() == 9
    for place, element in ((0, 1), (1, 0)):
        game = networked()
        damage.destroy(game.battle, game.own[place], game.own[place].members[element], "destroyed")
        assert game.number() == 9


@pytest.mark.rule("BF-ECM")
@pytest.mark.parametrize(("jammer", "number"), [((5, 15), 9), ((6, 11), 9), ((6, 7), 9), ((7, 11), 7)])
def test_ecm_beside_the_hub_a_link_or_a_member_cuts_the_network(jammer, number):
    assert networked(jammer=jammer).number() == number


@pytest.mark.rule("BF-COOLANT")
def test_a_coolant_truck_makes_overheating_free_and_both_units_helpless():
    game = Game(
        [unit(mech(overheat=2), at=(5, 10)), unit(tank(has="cool"), at=(5, 11))], unit(at=(5, 7), facing=S)
    )
    game.run(equipment.hook_up(game.battle, 0), (1, 0))
    assert (game.attack(Shot(0, 0, 2)), game.a.members[0].heat, game.cost((5, 9))) == ([4], 0, None)
    assert [game.number(by=game.b, at=each) for each in game.own] == [2, 2]


@pytest.mark.rule("BF-INDIRECT")
@pytest.mark.parametrize("ability", ["if", "artS"])
def test_indirect_fire_spends_a_spotter_adds_one_and_does_long_range_damage(ability):
    own = [unit(mech(has=ability), mech(), at=(5, 10)), unit(at=(8, 7), skill=2), unit(at=(5, 11))]
    game = Game(own, unit(at=(5, 7), facing=S), terrain={(5, 8): FOREST})
    assert game.number() is game.number(spotter=(2, 0)) is game.number(Shot(1, 0), spotter=(1, 0)) is None
    assert game.number(spotter=(1, 0)) == 5 + 2 + 1 + 2
    assert (game.attack(spotter=(1, 0)), game.number(by=game.own[1])) == ([1], None)


@pytest.mark.rule("BF-MOF")
def test_a_move_or_fire_element_does_one_or_the_other():
    game = duel((tank(has="mof"), tank()))
    assert game.number() == 7
    game.move((5, 9))
    assert (game.number(), game.number(Shot(1, 0))) == (None, 7)


@pytest.mark.rule("BF-VTOL")
def test_a_vtol_has_no_cover_sees_over_woods_that_it_is_above_and_may_fly_high():
    game = duel(tank("v"), terrain={(5, 10): FOREST, (5, 8): WOODS})
    assert (game.number(), game.number(by=game.b)) == (7, 7)
    game = duel(tank("v"), terrain={(5, 8): HIGH})
    assert game.number() is None
    game.move(high=True)
    assert (game.number(), game.number(by=game.b)) == (7, 7)
