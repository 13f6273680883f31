"""From the map to the battle board and back: who fights where, and what follows."""

import pytest

from mechforge.games.planetary_assault.rules.battle import Action
from mechforge.games.planetary_assault.rules.board import OFF
from mechforge.games.planetary_assault.rules.combat_phase import Interception
from mechforge.games.planetary_assault.rules.engagement import Debarkation
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS, ZONES_OVER
from mechforge.games.planetary_assault.rules.space import ORBIT, ZENITH
from tests.games.planetary_assault.worlds import (
    DROPSHIP,
    FIGHTER,
    HEAVY,
    INFANTRY,
    LIGHT,
    MEDIUM,
    SUBMARINE,
    VTOL,
    WARSHIP,
    War,
    box,
    of_kind,
    order,
    place,
    planet,
)

OVER = ORBIT[ZONES_OVER[place("H5")][0]]


def boards(war):
    return list(dict.fromkeys(each.board for each in of_kind(war.asked, "Act")))


def tags(board):
    return sorted(piece.tag for piece in board.pieces)


@pytest.mark.rule("PA-SEA")
def test_a_coast_has_a_land_battle_and_a_sea_battle_and_each_air_unit_joins_one():
    war = War(planet("w", {"~": "H6"}))
    for side, names in (0, (MEDIUM, SUBMARINE, VTOL, FIGHTER)), (1, (MEDIUM, SUBMARINE)):
        for name in names:
            war.add(side, name, "H5")
    war.fight(0, SendToSea=[(3,)])
    fought = [(board.field.shaded, tags(board)) for board in boards(war)]
    assert fought == [("woods", ["A1", "A3", "B1"]), ("water", ["A2", "A4", "B2"])]


@pytest.mark.rule("PA-SEA")
@pytest.mark.parametrize(("attacker", "fields"), [(VTOL, ["water"]), (MEDIUM, [])])
def test_a_ship_fights_aircraft_over_water_and_ground_units_not_at_all(attacker, fields):
    war = War(planet("w", {"~": "H6"}))
    war.add(0, attacker, "H5")
    war.add(1, SUBMARINE, "H5")
    war.fight(0)
    assert [board.field.shaded for board in boards(war)] == fields


@pytest.mark.rule("PA-BATTLEEND")
def test_losers_fall_back_to_friends_and_all_return_face_up_and_whole():
    war = War()
    winner, loser = war.add(0, LIGHT, "H5"), war.add(1, LIGHT, "H5")
    war.add(1, INFANTRY, "H6")
    acts = [Action("move", 0, box("c3")), Action("attack", 0, 1), Action("move", 1, OFF)]
    war.fight(0, (12, 9), Act=acts)
    assert boards(war)[0].pieces[1].damaged
    assert (winner.place, loser.place, winner.face_up, loser.face_up) == (
        place("H5"),
        place("H6"),
        True,
        True,
    )
    assert not war.campaign.piece(loser, war.campaign.control()).damaged


@pytest.mark.rule("PA-BATTLEEND")
@pytest.mark.parametrize("land", ["H5", "H5 H4 H6"])
def test_a_loser_picks_any_legal_hex_and_with_none_is_lost(land):
    war = War(planet("~", {".": land}))
    loser = war.add(0, LIGHT, "H5")
    war.add(1, LIGHT, "H5")
    war.fight(0)
    if land == "H5":
        assert loser.fate == "cut off"
    else:
        assert set(of_kind(war.asked, "Retreat")[0].options) == {place("H4"), place("H6")}
        assert loser.place in NEIGHBOURS[place("H5")]


def test_a_lone_base_is_never_the_one_to_withdraw():
    war = War()
    base, flier = war.add(0, "Base", "H5"), war.add(1, VTOL, "H5")
    war.fight(0)
    assert (base.fate, flier.place != place("H5")) == ("", True)


@pytest.mark.rule("PA-DROPIN", "PA-DROP")
def test_units_dropped_on_an_enemy_roll_in_the_combat_phase_and_may_start_damaged():
    war = War()
    war.add(1, MEDIUM, "H5")
    ship = war.add(0, DROPSHIP, "H5")
    mech = war.add(0, MEDIUM, "H5", aboard=ship)
    war.move(0, order("drop", ship, "H5", mech), order("move", ship, "H8"))
    war.fight(0, (8, 7))
    dropped = boards(war)[0].pieces[0]
    assert (tags(boards(war)[0]), dropped.dropped, dropped.damaged) == (["A2", "B1"], True, True)


@pytest.mark.rule("PA-REACH", "PA-BOARD", "PA-DROPIN")
def test_passengers_fight_only_if_they_get_out_or_drop():
    war = War()
    war.add(1, MEDIUM, "H5")
    ship = war.add(0, DROPSHIP, "H5")
    for name in MEDIUM, HEAVY, INFANTRY:
        war.add(0, name, "H5", aboard=ship)
    war.fight(0, (3,), Debark=[Debarkation(unload=(3,), drop=(2,))])
    states = {each.tag: (each.dropped, each.dropping) for each in boards(war)[0].pieces if not each.side}
    assert states == {"A1": (False, True), "A3": (True, False), "A4": (False, False)}
    assert of_kind(war.asked, "Debark")[0].refusal(Debarkation(drop=(3,)))


@pytest.mark.rule("PA-SPACEFIGHT")
def test_enemies_share_a_zone_in_peace_until_one_attacks_and_the_other_says_who_joins():
    war = War()
    for side, name, zone in (0, FIGHTER, 0), (0, DROPSHIP, 0), *[(1, FIGHTER, 0)] * 3, (1, FIGHTER, 1):
        war.add(side, name, ORBIT[zone])
    assert war.fight(0) == [] and war.asked[0].refusal(Interception(3, (0,)))
    war.fight(0, Intercept=[Interception(1, (0,))], JoinFight=[(2,)])
    assert [(board.field.shaded, tags(board)) for board in boards(war)] == [("space", ["A1", "B2", "B3"])]


@pytest.mark.rule("PA-ARRIVE", "PA-DEPART")
def test_a_ship_that_has_just_jumped_in_cannot_attack_and_a_charging_one_is_pinned_to_the_main_box():
    war = War()
    war.add(0, WARSHIP, None).due = 1
    war.add(1, "JumpShip", ZENITH).charging = 3
    war.move(0, rolls=(7,), ChooseJumpPoint=[ZENITH])
    assert war.fight(0) == [] and war.asked == []
    war.campaign.units[0][0].just_arrived = False
    war.fight(0, Intercept=[Interception(0, (0,))])
    board = boards(war)[0]
    assert (board.pieces[1].box, board.reach(board.pieces[1])) == (box("c4"), {})


@pytest.mark.rule("PA-BOMBARD")
@pytest.mark.parametrize(
    ("quality", "rolls", "fate"),
    [
        ("regular", (9,), ""),
        ("regular", (10, 9), ""),
        ("regular", (10, 10), "destroyed"),
        ("elite", (8, 10), "destroyed"),
    ],
)
def test_bombardment_needs_a_ten_and_destroys_or_does_nothing(quality, rolls, fate):
    war = War()
    war.add(0, WARSHIP, OVER, quality)
    target = war.add(1, MEDIUM, "H5")  # Toughness 8 against Attack 6
    war.add(1, "City", "H5")
    war.add(1, MEDIUM, "H17")
    war.fight(0, rolls, Bombard=[0])
    assert (target.fate, war.asked[0].options) == (fate, [None, 0])


@pytest.mark.rule("PA-BOMBARD")
def test_bombarding_a_battle_takes_an_action_there_and_rules_out_a_fight_in_orbit():
    war = War()
    war.add(0, WARSHIP, OVER)
    war.add(1, FIGHTER, OVER)
    war.add(0, MEDIUM, "H5")
    war.add(1, MEDIUM, "H5")
    war.fight(0, (10, 4), Bombard=[1], Act=[Action("bombard", 0, 1)])
    acts = of_kind(war.asked, "Act")
    assert acts[0].board.pieces[1].damaged and [each.side for each in acts[:3]] == [0, 0, 1]
    assert not of_kind(war.asked, "Intercept")
