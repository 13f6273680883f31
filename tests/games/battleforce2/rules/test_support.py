"""The support map, aerospace and artillery."""

import pytest

from mechforge.games.battleforce2.rules.air_and_artillery import aerospace, artillery
from mechforge.games.battleforce2.rules.air_and_artillery.aerospace import ChooseFlight, Flight
from mechforge.games.battleforce2.rules.air_and_artillery.artillery import Designation
from mechforge.games.battleforce2.rules.attacks import Attack, Shot
from mechforge.games.battleforce2.rules.deployment import Place, deploy
from mechforge.games.battleforce2.rules.field import Shell
from mechforge.games.battleforce2.rules.special import support
from mechforge.games.battleforce2.rules.special.support import March
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.tasks import ChooseTask, tasks
from mechforge.games.battleforce2.rules.turn import combat_phase
from mechforge.units.hexmap import Terrain
from tests.games.battleforce2.field import (
    D6,
    FOREST,
    WATER,
    WOODS,
    Game,
    S,
    boxes,
    dropship,
    duel,
    fighter,
    mech,
    north,
    tank,
    troops,
    unit,
)

AIR = {"aerospace": True, "support_map": True}
GUNS = {"artillery": True, "support_map": True}
TWO_SHEETS = (16, 34)


def gun(kind="artL", **more):
    return tank(**{"kind": "artillery", "has": kind, "damage": (0, 0, 2)} | more)


@pytest.mark.rule("BF-SUPPORT")
def test_guns_and_aircraft_may_start_in_any_box_and_share_one():
    own = [unit(gun()), unit(fighter()), unit()]
    game = Game(own, placed=False, **AIR | GUNS)
    game.run(deploy(game.battle, 0), Place(box=8), Place(box=8), Place((5, 17)))
    assert [(each.where, each.box) for each in game.own] == [("support", 8), ("support", 8), ("map", 0)]
    assert game.asked[0].refusal(Place(box=9)) and game.asked[2].refusal(Place(box=1))


@pytest.mark.rule("BF-SUPPORTMOVE", "BF-OFFBOARD")
def test_five_mp_from_box_three_reaches_the_map_in_turn_eight():
    game, seen = Game(unit(mech(mp=5), box=3), support_map=True), []
    for _ in range(8):
        game.run(support.moves(game.battle, 0), lambda asked: min(asked.options, key=lambda each: each.space))
        seen.append(game.a.box if game.a.where == "support" else game.a.at)
    assert seen == [3, 3, 2, 2, 1, 1, 1, (1, 17)]
    assert [support.support_mp(mp) for mp in (1, 4, 5, 8, 9, 11, 12, 15, 16)] == [1, 1, 2, 2, 3, 3, 4, 4, 5]


@pytest.mark.rule("BF-OFFBOARD")
@pytest.mark.parametrize(("at", "edge", "end"), [((5, 17), "south", 0), ((5, 1), "north", 1)])
def test_a_unit_enters_box_zero_by_either_home_edge_and_withdraws_past_box_eight(at, edge, end):
    game = Game(unit(at=at), support_map=True)
    game.move(exit=edge)
    assert (game.a.where, game.a.end, game.a.box) == ("support", end, 0)
    support.put_in_box(game.a, end, 8)
    game.run(support.moves(game.battle, 0), March(41))
    assert game.a.fate == "retreated"


@pytest.mark.rule("BF-SUPPORTFIGHT")
def test_units_in_one_box_fight_at_medium_range():
    game = Game(unit(box=2), unit(box=2), support_map=True)
    assert game.number() is None
    support.put_in_box(game.b, 0, 2)
    assert (game.number(), game.attack()) == (7, [2])


def may(game, *flight, **more):
    return ChooseFlight(game.battle.view(0), game.a).refusal(Flight(*flight, **more)) is None


@pytest.mark.rule("BF-AEROMOVE")
@pytest.mark.parametrize(
    ("end", "box", "flight", "mp"),
    [(0, 2, {"at": (5, 5)}, 3), (1, 6, {"at": (5, 5)}, 6), (0, 2, {"end": 1, "box": 6}, 9)],
)
def test_aircraft_move_by_mapsheets_and_boxes(end, box, flight, mp):
    for own in (mp - 1, mp):
        game = Game(unit(fighter(mp=own), box=1), size=TWO_SHEETS, **AIR)
        support.put_in_box(game.a, end, box)
        assert may(game, "fly", **flight) == (own == mp)


@pytest.mark.rule("BF-AEROMOVE")
def test_a_hex_holds_one_aircraft_and_one_ground_unit_of_a_side():
    game = Game([unit(fighter(), box=1), unit(fighter(), at=(5, 5)), unit(at=(6, 6))], **AIR)
    assert (may(game, "fly", (5, 5)), may(game, "fly", (6, 6))) == (False, True)


@pytest.mark.rule("BF-STALL")
def test_only_a_spheroid_may_stay_on_its_mapsheet():
    game = Game(unit(fighter(), at=(5, 5)), **AIR)
    assert (may(game, "hold"), may(game, "fly", (9, 9)), may(game, "fly", box=1)) == (False, False, True)
    assert may(Game(unit(dropship(has="sph"), at=(5, 5)), **AIR), "hold")
    game = Game(unit(fighter(mp=0), at=(5, 5)), **AIR)
    game.run(aerospace.flights(game.battle, 0))
    assert game.a.members[0].fate == "stalled"


@pytest.mark.rule("BF-LAND")
@pytest.mark.parametrize(
    ("craft", "length"),
    [
        (fighter(weight_class="light"), 4),
        (fighter(), 6),
        (fighter(weight_class="heavy"), 8),
        (dropship(), 10),
    ],
)
def test_a_landing_needs_a_level_clear_runway_and_ends_at_its_far_end(craft, length):
    for obstacle in (WOODS, Terrain(level=1)):
        game = Game(unit(craft, box=1), terrain={(5, 15 - length): obstacle}, **AIR)
        assert not may(game, "land", (5, 14))
    game.run(aerospace.flights(game.battle, 0), Flight("land", (5, 15)))
    assert (game.a.at, game.a.airborne, game.a.may_attack) == ((5, 16 - length), False, False)
    assert [may(game, "taxi", (5, row - length)) for row in (17, 18, 15)] == [True, False, True]


@pytest.mark.rule("BF-LAND")
def test_a_spheroid_flattens_light_woods_and_then_bars_its_hex():
    terrain = {(5, 9): WOODS, (6, 6): FOREST, (7, 7): WATER}
    game = Game([unit(dropship(has="sph"), at=(1, 1)), unit(at=(5, 10))], terrain=terrain, **AIR)
    assert not may(game, "land", (6, 6)) and not may(game, "land", (7, 7))
    game.run(aerospace.flights(game.battle, 0), Flight("land", (5, 9)))
    assert (game.ground.kind[5, 9], game.cost(*north(2), mover=game.own[1])) == ("rough", None)
    assert not may(game, "taxi", (5, 8))


@pytest.mark.rule("BF-LAUNCH")
def test_a_craft_revs_for_a_turn_and_then_runs_down_its_runway():
    game = Game(unit(fighter(), at=(5, 10), grounded=True), **AIR)
    assert not may(game, "launch")
    game.run(aerospace.flights(game.battle, 0), Flight("rev"))
    game.run(aerospace.flights(game.battle, 0), Flight("launch"), Flight("hold"))
    assert (game.a.at, game.a.airborne, game.a.may_attack) == ((5, 5), True, True)
    game = Game(unit(dropship(has="sph"), at=(5, 1), grounded=True), **AIR)
    for action in ("rev", "launch"):
        game.run(aerospace.flights(game.battle, 0), Flight(action))
    assert (game.a.at, game.a.airborne, game.a.may_attack) == ((5, 1), True, False)


@pytest.mark.rule("BF-AEROARCS")
def test_aerospace_arcs_and_a_dropships_two_attacks():
    twice = (Shot(0, 0), Shot(0, 0))
    foes = [unit(at=(5, 7)), unit(at=(7, 9)), unit(at=(7, 10))]

    def legal(craft, *shots, **posting):
        game = Game(unit(craft, at=(5, 10), **posting), foes, **AIR)
        return [game.number(*shots, at=each) is not None for each in game.foes]

    assert legal(fighter()) == legal(dropship(), *twice) == [True, True, False]
    assert legal(fighter(), *twice) == legal(dropship(has="sph")) == [False] * 3
    assert legal(dropship(has="sph"), grounded=True) == [True] * 3
    assert legal(dropship(has="sph"), *twice, grounded=True) == [True, False, False]


@pytest.mark.rule("BF-AEROHEAT")
def test_a_fighter_that_shuts_down_is_destroyed_and_a_dropship_cannot_overheat():
    game = duel(fighter(overheat=4), **AIR)
    assert (game.attack(Shot(0, 0, 4)), game.a.fate) == ([6], "destroyed")
    assert duel(dropship(overheat=1), **AIR).number(Shot(0, 0, 1)) is None


@pytest.mark.rule("BF-STRIKE")
def test_nothing_blocks_a_strike_but_the_targets_cover_counts():
    game = duel(fighter(), terrain={(5, 8): Terrain(level=5), (5, 7): FOREST}, **AIR)
    assert (game.number(), game.attack()) == (9, [2])
    assert duel(fighter(), gap=0, **AIR).attack() == [3]


@pytest.mark.rule("BF-STRAFE")
def test_a_strafe_attacks_every_element_under_it_without_skill_for_one_point():
    own = [unit(fighter(), fighter(), at=(5, 10), skill=-2), unit(at=(5, 10))]
    game = Game(own, [unit(mech(), mech(), at=(5, 9)), unit(at=(5, 8))], **AIR)
    game.run(tasks(game.battle, 0), Task(0, "strafe", length=2), rolls=[7, 7, 6])
    assert game.asked[0].refusal(Task(0, "strafe", length=3))
    assert (game.told("attack", "number"), game.a.at) == ([7, 7, 7], (5, 9))
    assert [boxes(each) for each in (game.own[1], *game.foes)] == [[8], [8, 9], [9]]


def bomber(*bombs, **public):
    foes = [unit(mech(), mech(), at=(5, 10)), unit(at=(5, 9))]
    return Game(unit(fighter(mp=7), at=(5, 10), bombs=bombs, skill=-1), foes, **AIR, **public)


@pytest.mark.rule("BF-BOMBLOAD")
def test_bombs_halve_a_fighters_mp_until_the_last_is_gone():
    game = bomber("mines", "mines")
    for mp in (3, 7):
        assert (game.a.mp, game.number(by=game.b)) == (3, 7)
        game.a.members[0].attacks_used = 0
        game.run(tasks(game.battle, 0), Task(0, "bomb", bombs=(("mines",),)), rolls=[7])
        assert game.a.mp == mp


@pytest.mark.rule("BF-BOMBS")
@pytest.mark.parametrize(
    ("bomb", "left", "fires", "mines"),
    [
        ("high explosive", [7, 7, 9], 0, 0),
        ("cluster", [8, 8, 8], 0, 0),
        ("inferno", [9, 9, 9], 7, 0),
        ("mines", [9, 9, 9], 0, 1),
    ],
)
def test_the_four_bombs(bomb, left, fires, mines):
    game = bomber(bomb)
    game.run(tasks(game.battle, 0), Task(0, "bomb", bombs=((bomb,),)), rolls=[7])
    assert (boxes(game.b) + boxes(game.foes[1]), len(game.ground.burning), len(game.battle.mines)) == (
        left,
        fires,
        mines,
    )


@pytest.mark.rule("BF-BOMBRUN")
@pytest.mark.parametrize(
    ("way", "far", "impact"), [(3, 2, "0509"), (4, 3, "0508"), (3, 6, "0507"), (1, 1, "0409"), (6, 1, "0609")]
)
def test_a_bomb_needs_eight_and_skill_and_scatters_up_to_three_hexes(way, far, impact):
    game = bomber("mines", "mines")
    run = Task(0, "bomb", bombs=(("mines",), ("mines",)))
    assert ChooseTask(game.battle.view(0), {0: ["bomb"]}).refusal(
        run._replace(bombs=(("mines",), (), ("mines",)))
    )
    game.run(tasks(game.battle, 0), run, rolls=[6, D6(way), D6(far), 7])
    assert game.told("impact", "at") == [impact, "0509"]


@pytest.mark.rule("BF-DOGFIGHT")
def test_terrain_has_no_part_in_a_dogfight():
    terrain = {(5, 8): Terrain(level=5), (5, 7): FOREST, (5, 10): WATER}
    assert duel(fighter(), fighter(), terrain=terrain, **AIR).number() == 8
    assert duel(fighter(), fighter(), gap=0, **AIR).number() == 6


@pytest.mark.rule("BF-GROUNDED")
def test_a_grounded_dropship_is_hit_from_zero_and_has_pointblank_range_of_one():
    game = Game(unit(dropship(), at=(5, 10), grounded=True), unit(at=(5, 9), facing=S), **AIR)
    assert (game.number(), game.attack(), game.number(by=game.b)) == (5, [3], 2)


@pytest.mark.rule("BF-FLAK")
def test_fire_at_an_aircraft_is_never_pointblank():
    game = duel(b=fighter(), gap=0, **AIR)
    assert (game.number(), game.attack()) == (8, [2])


def battery(*guns, foes=None, friends=(), **public):
    """Behind a hill that hides 0505 from it."""
    own = [unit(*guns or (gun(),), at=(5, 16)), *friends]
    return Game(
        own, foes or unit(mech(), mech(), at=(5, 5)), terrain={(5, 15): Terrain(level=3)}, **GUNS | public
    )


def shell(game, *choices, rolls=(), at=(5, 5), **task):
    game.run(combat_phase(game.battle, 0), Task(0, "shell", at, **task), *choices, rolls=rolls)


@pytest.mark.rule("BF-ARTTARGET")
def test_each_gun_designates_a_hex_that_it_cannot_miss_and_none_may_aim_at_an_aircraft():
    game = battery(gun(), gun(), foes=[unit(at=(5, 5)), unit(fighter(), box=1)], aerospace=True)
    game.run(artillery.designate_targets(game.battle, 0), (5, 5), (1, 1))
    shell(game)
    assert boxes(game.b) == [5]
    game.a.members[0].attacks_used = 0
    assert not artillery.gunners(game.battle, game.a, Task(0, "shell", target=1))


@pytest.mark.rule("BF-ARTRANGE")
def test_the_books_range_matrix():
    game = Game([unit(gun(), box=1) for _ in range(6)], size=TWO_SHEETS, **GUNS)
    places = dict(zip("ABCDEF", [(0, 2), (3, 3), (1, 6), (9, 5), (5, 30), (0, 7)], strict=True))
    units = dict(zip(places, game.own, strict=True))
    for name, place in places.items():
        if name in "ACF":
            support.put_in_box(units[name], *place)
        else:
            units[name].where, units[name].at = "map", place

    def sheets(first, second):
        one, other = units[first], units[second]
        if other.where == "map":
            return artillery.range_to(game.battle, one, other.at)
        return support.zone_of(game.battle, one).steps_to(support.zone_of(game.battle, other))

    found = [[sheets(first, second) for second in "ABCDEF"[n + 1 :]] for n, first in enumerate("ABCDE")]
    assert found == [[3, 9, 3, 2, 5], [6, 0, 1, 8], [6, 7, 14], [1, 8], [7]]
    assert [artillery.range_to(game.battle, units["E"], (5, row)) for row in (14, 13)] == [0, 1]


@pytest.mark.rule("BF-ARTRANGE")
@pytest.mark.parametrize(("kind", "most"), [("artA", 2), ("art", 2), ("artS", 4), ("artT", 5), ("artL", 7)])
def test_each_guns_range(kind, most):
    for box in (most, most + 1):
        game = Game(unit(gun(kind), box=box), **GUNS)
        assert bool(artillery.gunners(game.battle, game.a, Task(0, "shell", (5, 5)))) == (box == most)


@pytest.mark.rule("BF-FLIGHT")
@pytest.mark.parametrize(("box", "turns"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (7, 4)])
def test_time_in_flight(box, turns):
    game = Game(unit(gun(), box=box), unit(at=(5, 5)), **GUNS)
    shell(game)
    game.battle.public.turn += turns - 1
    game.run(artillery.shells_land(game.battle, 0))
    game.battle.public.turn += 1
    game.run(artillery.shells_land(game.battle, 0), rolls=[11])
    assert boxes(game.b) == [7]


@pytest.mark.rule("BF-ARTROLL")
def test_a_shell_needs_eleven_scatters_one_or_two_hexes_and_never_misses_once_it_has_hit():
    game = battery()
    for rolls in ([10, D6(1), D6(3)], [10, D6(4), D6(4)], [11], []):
        shell(game, rolls=rolls)
    assert game.told("impact", "at") == ["0504", "0507", "0505", "0505"]
    game = battery()
    game.a.members[0].skill = 2
    shell(game, rolls=[12, D6(1), D6(1)])
    assert boxes(game.b) == [9, 9]


@pytest.mark.rule("BF-ADJUST")
def test_each_shot_that_a_friend_sees_takes_one_off_the_next():
    game = battery(friends=[unit(at=(15, 5))])
    for rolls in ([10, D6(1), D6(1)], [9, D6(1), D6(1)], [9]):
        shell(game, rolls=rolls)
    assert game.told("impact", "hit") == [False, False, True]


@pytest.mark.rule("BF-TAG", "BF-ARTDAMAGE")
@pytest.mark.parametrize("spotter", ["tag", "c3m"])
@pytest.mark.parametrize(("rolls", "left"), [([7, 4, 3], [9, 6]), ([7, 4, 4], [9, 3]), ([6], [9, 9])])
def test_tag_guides_arrows_onto_one_element_with_its_own_direction(spotter, rolls, left):
    game = battery(gun("artA"), gun("artA"), friends=[unit(mech(has=spotter), at=(5, 9))])
    shell(game, Attack(1), Designation(1, 0, 0, 1), rolls=rolls, at=(9, 9))
    assert boxes(game.b) == left


def tag_targets(spotter, target=None, terrain=None):
    """The elements of a unit in 0505 that a spotter could mark."""
    game = Game(spotter, target or unit(at=(5, 5)), terrain=terrain, **GUNS)
    return [each.victim for each in artillery.designations(game.battle.view(0))]


@pytest.mark.rule("BF-TAG")
@pytest.mark.parametrize("has", ["tag", "c3m"])
def test_tag_reaches_four_hexes_and_no_further(has):
    reached = [gap for gap in range(10) if tag_targets(unit(mech(has=has), at=(5, 5 + gap)))]
    assert reached == [0, 1, 2, 3, 4]


@pytest.mark.rule("BF-TAG")
def test_tag_needs_its_equipment_a_line_of_sight_and_a_target_that_is_not_infantry():
    spotter = unit(mech(has="tag"), at=(5, 9))
    assert tag_targets(spotter, unit(troops(), tank(), at=(5, 5))) == [1]
    assert tag_targets(spotter, terrain={(5, 7): Terrain(woods=1)}) == []
    assert tag_targets(unit(mech(has="tag"), at=(5, 9), facing=3)) == []
    assert tag_targets(unit(mech(has="c3s"), at=(5, 9))) == []


@pytest.mark.rule("BF-TAG")
def test_tag_takes_the_place_of_the_spotters_attack():
    game = battery(gun("artA"), friends=[unit(mech(has="tag"), at=(5, 9))])
    shell(game, Attack(1, 0, (Shot(0, 0),)), rolls=[2, 11])
    assert game.told("tag", "number") == []
    game = battery(gun("artA"), friends=[unit(mech(has="tag"), at=(5, 9))])
    shell(game, Attack(1), Designation(1, 0, 0, 1), rolls=[2])
    assert game.own[1].ready() == []


@pytest.mark.rule("BF-TAG")
def test_tag_guides_only_missiles_that_were_aimed_at_the_targets_mapsheet():
    game = battery(gun("artA"), friends=[unit(mech(has="tag"), at=(5, 9))], size=TWO_SHEETS)
    game.battle.notes[0].shells.append(Shell(0, 0, 1, (5, 30), None, 3, 0, "shell"))
    game.run(artillery.shells_land(game.battle, 0), rolls=[11])
    assert game.told("tag", "number") == []


@pytest.mark.rule("BF-TAG")
def test_tag_guides_no_artillery_but_arrow_iv():
    game = battery(gun("artL"), friends=[unit(mech(has="tag"), at=(5, 9))])
    shell(game, Attack(1), rolls=[11])
    assert game.told("tag", "number") == [] and game.told("impact", "hit") == [True]


@pytest.mark.rule("BF-ARTDAMAGE")
def test_a_shell_hits_every_element_in_its_hex_but_only_one_unit_in_a_box():
    game = battery(friends=[unit(mech(damage=(0, 0, 0)), at=(5, 5))])
    shell(game, None, rolls=[11])
    assert (boxes(game.b), boxes(game.own[1])) == ([7, 7], [7])
    game = battery(mech(has="artA", overheat=1), foes=[unit(mech(), mech(), box=1), unit(box=1)])
    shell(game, at=None, target=0, overheat=1)
    game.battle.public.turn += 1
    game.run(artillery.shells_land(game.battle, 0), rolls=[11])
    assert [boxes(each) for each in game.foes] == [[7, 7], [9]]
