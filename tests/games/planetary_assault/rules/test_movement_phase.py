"""Transports, drops, reconnaissance, flight and travel in space."""

import pytest

from mechforge.engine.match import IllegalChoice
from mechforge.games.planetary_assault.rules.globe import BENEATH, ZONES_OVER, distances
from mechforge.games.planetary_assault.rules.space import (
    NADIR,
    ORBIT,
    PIRATE_POINT,
    PLANET,
    ZENITH,
    on_surface,
)
from tests.games.planetary_assault.worlds import (
    ASSAULT,
    CONVOY,
    DROPSHIP,
    FIGHTER,
    HEAVY,
    INFANTRY,
    LIGHT,
    MEDIUM,
    TANKS,
    VTOL,
    WARSHIP,
    One,
    War,
    order,
    place,
    planet,
)

OVER = ORBIT[ZONES_OVER[place("H5")][0]]


@pytest.mark.rule("PA-CAPACITY")
@pytest.mark.parametrize(
    ("carrier", "passengers", "fits"),
    [
        ("APC company", [INFANTRY], True),
        ("APC company", [INFANTRY, INFANTRY], False),
        ("APC company", [LIGHT], False),
        ("Medium DropShip group", [HEAVY, FIGHTER, TANKS], True),
        ("Medium DropShip group", ["Heavy Trinary (C1)", LIGHT], True),
        ("Medium DropShip group", ["Heavy Trinary (C1)"] * 2, False),
        (DROPSHIP, ["Small DropShip group"], False),
        (DROPSHIP, ["Naval transport company"], False),
        (DROPSHIP, ["JumpShip"], False),
        ("Naval transport company", [HEAVY, "APC company"], True),
        ("JumpShip", [DROPSHIP] * 2, True),
        (WARSHIP, [DROPSHIP] * 3, False),
        (MEDIUM, [INFANTRY], False),
    ],
)
def test_what_a_transport_can_carry(carrier, passengers, fits):
    war = War()
    ship, *riders = (war.add(0, name, "H5") for name in (carrier, *passengers))
    assert (war.refusal("load", ship, None, *riders) is None) == fits


@pytest.mark.rule("PA-CAPACITY")
def test_a_loaded_transport_fills_only_its_own_space():
    war = War()
    ship, apc = war.add(0, "Small DropShip group", "H5"), war.add(0, "APC company", "H5")
    war.add(0, INFANTRY, "H5", aboard=apc)
    assert war.refusal("load", ship, None, apc) is None


@pytest.mark.rule("PA-BOARD")
def test_a_transport_picks_up_on_its_way_and_stops_when_it_unloads():
    war = War()
    ship, waiting = war.add(0, DROPSHIP, "H5"), war.add(0, MEDIUM, "H6")
    aboard = war.add(0, MEDIUM, "H5", aboard=ship)
    war.move(
        0,
        order("move", ship, "H6"),
        order("load", ship, None, waiting),
        order("move", ship, "H7"),
        order("unload", ship, None, waiting, aboard),
    )
    assert (waiting.place, war.reach(ship), war.reach(waiting)) == (place("H7"), set(), set())
    assert place("H9") in war.reach(aboard)


@pytest.mark.rule("PA-BOARD")
def test_a_unit_boards_instead_of_moving_and_is_lost_with_its_transport():
    war = War()
    ship, mech = war.add(0, DROPSHIP, "H5"), war.add(0, MEDIUM, "H6")
    war.move(0, order("move", mech, "H5"))
    assert "instead of moving" in war.refusal("load", ship, None, mech)
    war.move(0, order("load", ship, None, mech))
    war.campaign.lose(ship)
    assert mech.fate == "lost with its transport"


@pytest.mark.rule("PA-DROP")
@pytest.mark.parametrize(
    ("start", "rolls", "lost"),
    [
        ("H5", (7,), False),
        ("H5", (8, 7), False),
        ("H5", (8, 8), True),
        (OVER, (5,), False),
        (OVER, (6, 6), True),
    ],
)
def test_a_drop_destroys_on_two_rolls_that_reach_toughness_with_two_more_from_orbit(start, rolls, lost):
    war = War()
    ship = war.add(0, DROPSHIP, start)
    mech = war.add(0, MEDIUM, start, aboard=ship)
    war.move(0, order("drop", ship, "H5", mech), rolls=rolls)
    assert mech.place == (None if lost else place("H5"))
    assert war.reach(ship) and (lost or not war.reach(mech))


@pytest.mark.rule("PA-DROP")
def test_a_ship_drops_only_mechs_and_battle_armor_and_once_a_turn():
    war = War()
    ship = war.add(0, DROPSHIP, "H5")
    tanks, armor, mech = (
        war.add(0, name, "H5", aboard=ship) for name in (TANKS, "Battle armor company", MEDIUM)
    )
    assert war.refusal("drop", ship, "H5", tanks) and war.refusal("drop", ship, "H6", mech)
    war.move(0, order("drop", ship, "H5", armor), rolls=(3,))
    assert "has made its combat drop" in war.refusal("drop", ship, "H5", mech)


@pytest.mark.rule("PA-RECON")
@pytest.mark.parametrize(("roll", "found"), [(8, True), (9, False)])
def test_recon_turns_up_the_enemy_on_a_roll_within_defense_and_else_the_scout(roll, found):
    war = War()
    scout, *enemies = war.add(0, LIGHT, "H5"), *(war.add(1, HEAVY, "H6") for _ in range(4))
    assert "1 MP for each" in war.refusal("recon", scout, None, *enemies)
    war.move(0, order("recon", scout, None, *enemies[:2]), rolls=(roll,))
    assert [bool(each.counter) for each in war.campaign.view(0).contacts] == [found, found, False, False]
    assert scout.face_up != found
    assert war.refusal("recon", scout, None, enemies[3]) and not war.reach(scout)


@pytest.mark.rule("PA-RECON")
def test_example_a_unit_with_one_mp_moves_or_scouts():
    war = War()
    near, far, enemy = war.add(0, HEAVY, "H5"), war.add(0, HEAVY, "H4"), war.add(1, HEAVY, "H6")
    assert war.refusal("recon", far, None, enemy)
    war.move(0, order("move", far, "H5"))
    assert war.refusal("recon", far, None, enemy) and not war.refusal("recon", near, None, enemy)


@pytest.mark.rule("PA-RECON")
def test_a_side_sees_settlements_and_convoys_but_not_faces_or_cargo():
    war = War()
    ship = war.add(1, DROPSHIP, "H5")
    war.add(1, MEDIUM, "H5", aboard=ship)
    war.add(1, CONVOY, "H5")
    war.add(1, "Base", "H5")
    assert [each.arm for each in war.campaign.view(0).contacts] == ["", "convoy", "base"]


@pytest.mark.rule("PA-FLIGHT", "PA-TRANSIT")
def test_aerospace_units_fly_their_mp_over_anything_or_climb_to_orbit_instead():
    war = War(planet("m", {"~": "H6"}))
    ship, flier = war.add(0, DROPSHIP, "H5"), war.add(0, VTOL, "H5")
    within = {at for at, far in enumerate(distances(place("H5"))) if 0 < far <= 3}
    assert war.reach(ship) == within | {ORBIT[zone] for zone in ZONES_OVER[place("H5")]}
    assert all(map(on_surface, war.reach(flier)))
    war.move(0, order("move", ship, "H6"))
    assert all(map(on_surface, war.reach(ship)))


@pytest.mark.rule("PA-FLIGHT")
def test_a_warship_cannot_come_down():
    war = War()
    assert war.refusal("land", war.add(0, WARSHIP, OVER), "H5")


@pytest.mark.rule("PA-ORBIT", "PA-TRANSIT")
def test_a_ship_in_orbit_moves_round_the_ring_or_leaves_it():
    war = War()
    assert war.reach(war.add(0, WARSHIP, ORBIT[0])) == {*ORBIT[1:3], *ORBIT[8:], PLANET}
    assert war.reach(war.add(0, "Space station", ORBIT[0])) == set()


@pytest.mark.rule("PA-TRANSIT")
def test_orbit_is_entered_only_by_a_ship_that_starts_in_the_planets_hex():
    war = War()
    there, coming = war.add(0, DROPSHIP, PLANET), war.add(0, DROPSHIP, war.world.system.neighbours(PLANET)[0])
    assert war.reach(there) >= set(ORBIT)
    war.move(0, order("move", coming, PLANET), order("move", there, ORBIT[6]))
    assert not war.reach(coming) and not war.reach(there) and war.refusal("land", there, BENEATH[6][0])


@pytest.mark.rule("PA-SYSTEM")
@pytest.mark.parametrize(
    ("name", "hexes"), [(DROPSHIP, 2), (WARSHIP, 2), (FIGHTER, 1), ("JumpShip", 0), ("Space station", 0)]
)
def test_speeds_on_the_system_diagram(name, hexes):
    war = War()
    system = war.world.system
    assert (
        max((system.distance(ZENITH, at) for at in war.reach(war.add(0, name, ZENITH))), default=0) == hexes
    )
    assert [system.distance(PLANET, at) for at in (ZENITH, NADIR, PIRATE_POINT)] == [8, 8, 2]


@pytest.mark.rule("PA-LAND")
@pytest.mark.parametrize(
    ("quality", "rolls", "ends"),
    [
        ("regular", (4,), place("H5")),
        ("regular", (3, 3), OVER),
        ("regular", (3, 2), None),
        ("green", (4, 7), OVER),
        ("elite", (3,), place("H5")),
        ("elite", (2, 7), OVER),
    ],
)
def test_a_landing_needs_a_four_and_a_failure_may_destroy(quality, rolls, ends):
    war = War(planet(".", {"~": "H6"}))
    ship = war.add(0, DROPSHIP, OVER, quality)
    assert war.refusal("land", ship, "H6") and war.refusal("land", ship, "H17")
    war.move(0, order("land", ship, "H5"), rolls=rolls)
    assert ship.place == ends


@pytest.mark.rule("PA-LAND")
def test_example_a_fortress_two_fighters_and_a_city_next_door_add_eight():
    war = War()
    for name, at in ("Fortress", "H5"), (FIGHTER, "H5"), (FIGHTER, "H5"), (MEDIUM, "H5"), ("City", "H6"):
        war.add(1, name, at)
    (event,) = war.move(0, order("land", war.add(0, DROPSHIP, OVER), "H5"), rolls=(12,))
    assert (event.facts["target"], event.facts["landed"]) == (4 + 8, True)


@pytest.mark.rule("PA-ARRIVE")
@pytest.mark.parametrize(
    ("point", "roll", "first", "second"),
    [
        (NADIR, 4, NADIR, NADIR),
        (NADIR, 3, None, NADIR),
        (PIRATE_POINT, 9, PIRATE_POINT, PIRATE_POINT),
        (PIRATE_POINT, 8, None, ZENITH),
    ],
)
def test_a_jump_that_misses_arrives_a_turn_late_at_the_nearer_point(point, roll, first, second):
    war = War()
    ship = war.add(0, "JumpShip", None)
    cargo, ship.due = war.add(0, DROPSHIP, None, aboard=ship), 1
    war.move(0, rolls=(roll,), ChooseJumpPoint=[point])
    assert cargo.place == first
    war.end()
    war.move(0)
    assert cargo.place == second


@pytest.mark.rule("PA-DEPART")
def test_a_jumpship_must_recharge_to_leave_and_is_fragile_meanwhile():
    war = War()
    ship = war.add(0, "JumpShip", ZENITH)
    ship.jumps = 0
    war.move(0, order("charge", ship), rolls=(One(1),))
    assert war.campaign.piece(ship, war.campaign.control()).toughness == 6 - 2
    war.end()
    with pytest.raises(IllegalChoice, match="no charged jump drive"):
        war.move(0, order("jump", ship))
    war.end()
    war.move(0, order("jump", ship))
    assert (ship.place, ship.away) == (None, True)


@pytest.mark.rule("PA-DEPART")
def test_a_warship_has_a_second_jump_but_only_from_a_standard_point():
    war = War()
    ships = [war.add(0, name, None) for name in (WARSHIP, WARSHIP, "JumpShip")]
    for ship in ships:
        ship.due = 1
    war.move(0, rolls=(12, 12, 12), ChooseJumpPoint=[NADIR, PIRATE_POINT, NADIR])
    war.move(0)
    assert [war.refusal("jump", ship) is None for ship in ships] == [True, False, False]


@pytest.mark.rule("PA-FLYBY")
@pytest.mark.parametrize(
    ("rolls", "fates"),
    [((12, 12), ("", "destroyed")), ((12, 7, 3), ("", "")), ((3, 12, 12), ("destroyed", ""))],
)
def test_a_strike_and_its_answer_destroy_or_do_nothing(rolls, fates):
    war = War()
    war.add(0, "Base", "H5")
    war.add(1, "Base", "H7")
    fighter, target = war.add(0, FIGHTER, "H5"), war.add(1, "Heavy vehicle company", "H7")
    war.move(0, order("strike", fighter, "H9", target), rolls=rolls)
    assert (fighter.fate, target.fate) == fates
    assert fighter.place == (None if fighter.fate else place("H9"))


@pytest.mark.rule("PA-FLYBY")
def test_only_fighters_and_assault_dropships_strike_once_and_not_where_they_stop():
    war = War()
    target, convoy = war.add(1, ASSAULT, "H7"), war.add(1, CONVOY, "H7")
    fighter, *others = (
        war.add(0, name, "H6") for name in (FIGHTER, "Assault DropShip group", DROPSHIP, VTOL)
    )
    assert [war.refusal("strike", each, "H6", target) is None for each in others] == [True, False, False]
    assert all(
        war.refusal("strike", fighter, to, each)
        for to, each in (("H7", target), ("H13", target), ("H6", convoy))
    )
    war.move(0, order("strike", fighter, "H6", target), rolls=(2, 2))
    assert war.refusal("strike", fighter, "H6", target)
