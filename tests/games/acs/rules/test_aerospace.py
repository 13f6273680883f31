"""The approach map, and all that comes down from it."""

from dataclasses import replace

import pytest

from mechforge.games.acs.rules.aerospace import (
    can_drop,
    can_fire_from_orbit,
    drop,
    drop_fault,
    fire_from_orbit,
    gravity,
    jump,
    landings,
    return_to_base,
    sortie,
)
from mechforge.games.acs.rules.army import MEDIUM, SHORT
from mechforge.games.acs.rules.combat import Tactics
from mechforge.games.acs.rules.damage import take_damage
from mechforge.games.acs.rules.geography import CENTRAL
from mechforge.games.acs.rules.initiative import roll_initiative
from mechforge.games.acs.rules.movement import JUMP, STAY, Move
from tests.games.acs.wars import DROPSHIPS, JUMPSHIPS, MECHS, TANKS, WARSHIP, WING, A, B, War, element, lost


@pytest.mark.rule("ACS-ZONES")
def test_the_approach_map_has_four_rings_of_sectors_around_the_central_zone():
    geography = War().world.geography
    assert [len(geography.sectors[ring]) for ring in "IMOP"] == [6, 12, 12, 6]
    assert set(geography.steps[CENTRAL]) == {"I1", "I2", "I3", "I4", "I5", "I6"}
    assert set(geography.steps["M12"]) == {"M11", "M1", "I1", "O12"}
    assert set(geography.steps["P1"]) == {"P6", "P2", "O11", "O12", "O1"}
    assert set(geography.steps["P4"]) == {"P3", "P5", "O5", "O6", "O7"}


@pytest.mark.rule("ACS-ZONES", "ACS-MAP")
def test_only_dropships_and_fighters_enter_the_atmosphere():
    war = War()
    enters = [CENTRAL in war.orders(war.field(A, "I1", each)).reach() for each in (DROPSHIPS, WING, WARSHIP)]
    assert enters == [True, True, False]
    assert war.orders(war.armies[A][3]).refusal(Move((CENTRAL, "I4"))) == "WarShips cannot go there"


@pytest.mark.rule("ACS-ZONES")
def test_a_ship_with_under_two_mp_falls_out_of_the_inner_zone_unless_it_keeps_station():
    war = War()
    slow = replace(DROPSHIPS, mp=1)
    fleet = ("I1", slow), ("M1", slow), ("I1", replace(slow, mp=2)), ("I1", element(type="SS", mp=0))
    ships = [war.field(A, at, each) for at, each in fleet]
    war.run(gravity)
    assert [each.out for each in ships] == ["destroyed", "", "", ""]


@pytest.mark.rule("ACS-TRANSIT")
@pytest.mark.parametrize(
    ("start", "path"),
    [
        ("O1", ["O2", "O3"]),
        ("M1", ["M2", "M3", "M4", "M5"]),
        ("I1", ["I2", "I1"] * 8),
        ("P1", ["O12", "M12"]),
        ("O12", ["M12", "I1", "M12"]),
    ],
)
def test_eight_mp_cross_two_outer_sectors_four_middle_or_sixteen_inner(start, path):
    for mp in 8, 7:
        war = War()
        orders = war.orders(war.field(A, start, replace(DROPSHIPS, mp=mp)))
        assert orders.refusal(Move(tuple(path))) == (None if mp == 8 else "it does not have enough MP")


@pytest.mark.rule("ACS-TRANSIT")
@pytest.mark.parametrize(("days", "mp"), [(None, 5), (7, 5), (8, 3), (19, 2), (3, 5), (2, 10)])
def test_a_long_transit_divides_mp_and_a_short_one_doubles_it(days, mp):
    """The book's example: nineteen days divide MP by 3, rounded up."""
    war = War(transit_days=days)
    assert war.orders(war.field(A, "P1", replace(DROPSHIPS, mp=5))).half_mp == 2 * mp
    assert war.orders(war.field(A, "H1")).half_mp == 2 * 5


@pytest.mark.rule("ACS-TRANSIT")
def test_fighters_travel_with_their_ships_and_alone_keep_to_the_inner_zone():
    war = War()
    ships = war.field(A, "O12", DROPSHIPS)
    escort, alone = war.field(A, "O12", WING, carrier=ships), war.field(A, "I1", WING)
    war.march(ships, "M12")
    assert escort.at == "M12"
    assert set(war.orders(alone).reach()) == {CENTRAL, *war.world.geography.sectors["I"]}


@pytest.mark.rule("ACS-TRANSIT")
def test_fighters_stranded_in_deep_space_stay_there_and_are_two_worse():
    war = War()
    stranded, ships = war.field(A, "P1", WING), war.field(B, "P1", replace(DROPSHIPS, mp=7))
    assert list(war.orders(stranded).reach()) == ["P1"]
    war.run(roll_initiative, rolls=[7, 7], approach=True)
    assert war.events[-1].facts["totals"] == [8, 10]
    war.lock(stranded, ships)
    war.fight(rolls=[7, 7])
    assert war.needed("combat") == [7, 5]


@pytest.mark.rule("ACS-TRANSIT")
@pytest.mark.parametrize(
    ("to", "rolls", "at", "bonus", "damage"),
    [
        ("P4", [], "P4", 0, 0),
        ("O3", [6], "O3", 1, 0),
        ("M3", [8], "M3", 2, 0),
        ("I3", [10], "I3", 4, 0),
        ("I3", [7], "P1", 0, 15),
    ],
)
def test_an_in_system_jump_is_riskier_and_worth_more_the_nearer_it_ends(to, rolls, at, bonus, damage):
    war = War(in_system_jumps=True)
    ships = war.field(B, "P1", JUMPSHIPS)
    assert war.orders(ships).refusal(Move((to,), action=JUMP)) is None
    war.run(jump, ships, to, rolls=rolls)
    assert (ships.at, war.armies[B].jump_bonus, *lost(ships)) == (at, bonus, damage)
    assert not war.orders(ships).jumps()


@pytest.mark.rule("ACS-TRANSIT")
def test_a_jump_needs_the_option_a_jump_drive_and_a_charge():
    war = War()
    assert not war.orders(war.field(B, "P1", JUMPSHIPS)).jumps()
    war = War(in_system_jumps=True, approach=True)
    assert not war.orders(war.field(B, "P1", DROPSHIPS)).jumps()
    arrivals = war.field(A, "P4", JUMPSHIPS)
    assert not war.orders(arrivals).jumps()
    war.world.turn = 2
    assert war.orders(arrivals).jumps()


@pytest.mark.rule("ACS-ZONES", "ACS-MOVE")
def test_dropships_land_the_turn_after_they_reach_the_central_zone_and_not_on_an_enemy():
    war = War(approach=True)
    ships = war.field(A, "I1", DROPSHIPS)
    troops = war.field(A, "", carrier=ships)
    war.field(B, "H1")
    war.march(ships, CENTRAL)
    war.run(landings)
    assert not war.asked and not war.battle.view(B).contact(troops.number)
    ships.new_turn()
    war.run(landings, choices=["H8"])
    assert "H1" not in war.asked[0].options
    assert (ships.at, troops.at, troops.carrier) == ("H8", "H8", None)


@pytest.mark.rule("ACS-MOVE")
def test_landed_dropships_move_only_by_taking_off():
    war = War()
    ships = war.field(A, "H8", DROPSHIPS)
    war.field(B, "H2")
    war.run(sortie, ships, choices=[Move((CENTRAL,))])
    assert (war.asked[0].options, ships.at) == ([STAY, Move((CENTRAL,))], CENTRAL)


@pytest.mark.rule("ACS-MOVE")
@pytest.mark.parametrize(("mp", "reached"), [(5, 1), (6, 2), (8, 3)])
def test_fighters_strike_at_half_the_mp_left_from_taking_off_and_landing_and_then_return(mp, reached):
    war = War()
    wing = war.field(A, "H8", replace(WING, mp=mp))
    for at in "H2", "H1", "H5", "H14":
        war.field(B, at)
    war.run(sortie, wing, choices=[Move(target=1), False])
    assert [move.target for move in war.asked[0].options if move.target] == [1, 2, 3][:reached]
    assert (wing.at, wing.foes) == ("H2", [1])
    war.run(lambda battle, _: return_to_base(battle))
    assert (wing.at, wing.airborne) == ("H8", False)


@pytest.mark.rule("ACS-DAMAGE")
def test_troops_aboard_are_lost_with_their_share_of_the_ships():
    war = War(approach=True)
    ships = war.field(A, "M1", DROPSHIPS, replace(DROPSHIPS, armor=10))
    troops = war.field(A, "", carrier=ships)
    war.run(take_damage, ships, 20, "a test")
    assert troops.armor == 50
    war.run(take_damage, ships, 90, "a test")
    assert (troops.out, troops.armor, war.battle.wrecks) == ("destroyed", 0, {})


def dropped(roll, each=MECHS, enemies=1, air=0):
    war = War()
    war.world.air = (air, -air)
    troops = war.field(A, "", each, carrier=war.field(A, "I1", DROPSHIPS))
    for _ in range(enemies):
        war.field(B, "H1", element(long=20))
    war.run(drop, troops, choices=[Move(("H1",), 1), False], rolls=[roll])
    return war, troops


@pytest.mark.rule("ACS-DROP")
@pytest.mark.parametrize(
    ("changes", "needed"),
    [({}, 8), ({"each": element(skill=1)}, 5), ({"enemies": 3}, 10), ({"air": 2}, 6), ({"air": -3}, 11)],
)
def test_the_drop_roll(changes, needed):
    war, troops = dropped(12, **changes)
    assert (war.needed("drop"), troops.at, troops.foes) == ([needed], "H1", [1])


@pytest.mark.rule("ACS-DROP")
@pytest.mark.parametrize(
    ("roll", "scattered", "combat_tn", "received"),
    [(11, 0, 4, 20), (8, 0, 5, 21), (5, 15, 6, 22), (2, 30, 7, 24)],
)
def test_the_margin_of_a_drop_sets_its_losses_and_how_well_it_fights(roll, scattered, combat_tn, received):
    war, troops = dropped(roll)
    assert lost(troops) == [scattered]
    war.fight(rolls=[7, 7])
    assert (war.needed("combat")[0], *lost(troops)) == (combat_tn, scattered + received)


@pytest.mark.rule("ACS-DROP")
@pytest.mark.parametrize(
    ("elements", "may"),
    [
        ([MECHS, element(type="BA"), element(type="PM")], True),
        ([MECHS] * 4, False),
        ([MECHS, TANKS], False),
        ([element(skill=3, loyalty="questionable")], True),
        ([element(skill=4, loyalty="questionable")], False),
        ([element(skill=5)], False),
        ([element(skill=7, loyalty="fanatical")], True),
    ],
)
def test_who_may_drop(elements, may):
    war = War()
    assert (drop_fault(war.world, war.field(A, "", *elements)) is None) == may


@pytest.mark.rule("ACS-DROP", "ACS-ZONES")
def test_drops_and_fire_from_orbit_come_from_close_to_the_planet():
    war = War()
    carriers = [war.field(A, at, DROPSHIPS) for at in ("I2", CENTRAL, "M1")]
    assert [can_drop(war.world, war.field(A, "", carrier=each)) for each in carriers] == [True, True, False]
    fleet = ("I2", WARSHIP), ("M1", WARSHIP), ("I2", DROPSHIPS)
    assert [can_fire_from_orbit(war.field(A, at, each)) for at, each in fleet] == [True, False, False]


def in_space(enemy):
    war = War()
    ship, foe = war.field(A, "I1", WARSHIP), war.field(B, "I1", enemy)
    war.lock(ship, foe)
    return war, ship, foe


@pytest.mark.rule("ACS-CAPITAL")
@pytest.mark.parametrize(("free", "damage"), [(7, 10 + 30), (6, 30)])
def test_capital_weapons_get_a_free_shot_and_then_use_short_range_whatever_the_speeds(free, damage):
    war, ship, wing = in_space(WING)
    war.fight(Tactics(SHORT), rolls=[free, 2, 7])
    assert (war.needed("capital"), war.needed("combat")) == ([7], [5, 2])
    assert lost(wing, ship) == [damage, 10]


@pytest.mark.rule("ACS-CAPITAL")
def test_a_foe_that_the_free_shot_destroys_does_not_fire():
    war, ship, wing = in_space(replace(WING, armor=10))
    war.fight(rolls=[7])
    assert (wing.out, *lost(ship)) == ("destroyed", 0)


@pytest.mark.rule("ACS-CAPITAL")
def test_capital_ships_fight_each_other_by_the_usual_rules():
    war, ship, station = in_space(element(type="SS", mp=3, specials=("SCAP",)))
    war.fight(Tactics(MEDIUM), rolls=[7, 7])
    assert (war.needed("combat"), lost(station, ship)) == ([6, 6], [20, 10])


@pytest.mark.rule("ACS-CAPITAL")
@pytest.mark.parametrize(("roll", "damage"), [(7, 10), (6, 0)])
def test_fire_from_orbit_falls_on_a_formation_in_the_open_once_a_turn(roll, damage):
    war = War()
    ship, target = war.field(A, "I1", WARSHIP), war.field(B, "H5")
    war.field(B, "H6", hidden=True)
    war.run(fire_from_orbit, ship, choices=[Move(target=1)], rolls=[roll])
    assert war.asked[0].options == [STAY, Move(target=1)]
    assert (*lost(target, ship), can_fire_from_orbit(ship)) == (damage, 0, False)


@pytest.mark.rule("ACS-SCOUTPOINTS")
def test_a_warship_on_recon_makes_no_attack_and_is_two_worse_if_attacked():
    war = War()
    ship, foe = war.field(A, "I1", WARSHIP, recon=True), war.field(B, "I1", WARSHIP)
    assert war.orders(ship).refusal(Move((), 1)) and not can_fire_from_orbit(ship)
    war.lock(foe, ship)
    war.fight(rolls=[7, 7])
    assert war.needed("combat") == [7, 5]
