"""Walls, their guns and their fall. `HUNDRED` deals 100 at long range, so losses read as percentages."""

from dataclasses import replace

import pytest

from mechforge.games.acs.rules.aerospace import drop, fire_from_orbit
from mechforge.games.acs.rules.army import LONG, MEDIUM, SHORT
from mechforge.games.acs.rules.combat import Tactics
from mechforge.games.acs.rules.force import Facility, Fortification
from mechforge.games.acs.rules.forts import nuclear_strikes
from mechforge.games.acs.rules.movement import BOMBARD, Move
from mechforge.games.acs.rules.victory import take_ground, verdict, verdict_at_the_limit
from tests.games.acs.wars import DROPSHIPS, GUNS, MECHS, WARSHIP, WING, A, B, War, duel, element, lost

HUNDRED = element(long=100, armor=1000)
STANDARD, CAPITAL, BRIAN = "standard", "capital", "castle brian"


def fort(kind, level, **more):
    return {"fortifications": (Fortification("H1", kind, level, **more),)}


def exchange(attacker, walls):
    """What the garrison takes, and what it deals."""
    war, red, blue = duel(attacker, HUNDRED, **walls)
    war.fight(rolls=[12, 12])
    return lost(blue, red)


def from_orbit(walls, move=Move(target=1), roll=7):  # noqa: B008
    war = War(**walls)
    ship, garrison = war.field(A, "I1", replace(WARSHIP, long=100)), war.field(B, "H1", HUNDRED)
    war.run(fire_from_orbit, ship, choices=[move], rolls=[roll])
    return war, ship, garrison


def by_each_arm(walls):
    """What gets through from the ground, fighters, artillery and orbit; and what the garrison deals."""
    ground, dealt = exchange(HUNDRED, walls)
    air = exchange(replace(HUNDRED, type="AS"), walls)[0]
    guns = exchange(replace(GUNS, artillery=100, armor=1000), walls)[0]
    return [ground, air, guns, *lost(from_orbit(walls)[2]), dealt]


@pytest.mark.rule("ACS-FORT")
@pytest.mark.parametrize(
    ("kind", "level", "expected"),
    [
        (STANDARD, 1, [90, 95, 95, 95, 95]),
        (STANDARD, 4, [60, 80, 80, 80, 80]),
        (CAPITAL, 1, [80, 80, 80, 80, 80]),
        (CAPITAL, 4, [20, 20, 20, 20, 20]),
        (CAPITAL, 5, [0, 0, 0, 0, 0]),
        (BRIAN, 3, [40, 20, 20, 40, 40]),
        (BRIAN, 4, [20, 0, 0, 20, 20]),
        (BRIAN, 5, [0, 0, 0, 0, 0]),
    ],
)
def test_walls_cut_the_damage_each_way(kind, level, expected):
    assert by_each_arm(fort(kind, level)) == expected


@pytest.mark.rule("ACS-FORT", "ACS-TACTICS")
def test_defensive_tactics_add_to_the_walls():
    war, _, blue = duel(HUNDRED, HUNDRED, **fort(STANDARD, 4))
    war.fight(Tactics(), Tactics(LONG, -3), rolls=[12, 12])
    assert lost(blue) == [100 - 40 - 30]


@pytest.mark.rule("ACS-FORT")
@pytest.mark.parametrize(("kind", "level", "regiments"), [(STANDARD, 2, 2), (CAPITAL, 5, 8), (BRIAN, 2, 6)])
def test_a_garrison_is_limited_in_regiments_of_132_units_and_the_attacker_gets_no_shelter(
    kind, level, regiments
):
    war = War(**fort(kind, level))
    attacker = war.field(A, "H1", element(cards=1))
    housed = [war.field(B, "H1", element(cards=cards)).inside for cards in (132 * regiments - 1, 2, 1, 1)]
    assert (housed, attacker.inside) == ([True, False, True, False], False)


@pytest.mark.rule("ACS-FACILITY")
@pytest.mark.parametrize(("inside", "housed"), [(True, 1), (False, 3)])
def test_facilities_inside_the_walls_take_the_place_of_regiments(inside, housed):
    war = War(**fort(STANDARD, 3), facilities=(Facility("H1", "major industry", 2 * 132, inside),))
    assert sum(war.field(B, "H1", element(cards=132)).inside for _ in range(4)) == housed


@pytest.mark.rule("ACS-FACILITY")
def test_a_facility_goes_to_whoever_alone_holds_its_hex_and_the_last_one_can_end_the_game():
    facilities = (Facility("H1", "major capital", 264), Facility("H2", "minor industry", 132))
    war = War(facilities=facilities, take_facilities=True)
    war.field(A, "H1")
    war.field(A, "H2")
    defender = war.field(B, "H2")
    war.run(take_ground)
    assert (war.world.holders, verdict(war.battle)) == ({"H1": A, "H2": B}, None)
    assert verdict_at_the_limit(war.battle)[0] == B
    defender.at = "H3"
    war.run(take_ground)
    assert verdict(war.battle) == (A, "the attacker took every facility")


@pytest.mark.rule("ACS-FORTFIRE")
@pytest.mark.parametrize(
    ("grade", "band", "roll", "damage"),
    [(1, SHORT, 5, 5), (2, MEDIUM, 5, 10), (3, LONG, 5, 9), (3, SHORT, 4, 9)],
)
def test_a_fortification_fires_as_regulars_at_the_range_that_the_attacker_chose(grade, band, roll, damage):
    war, red, _ = duel(MECHS, element(long=0), **fort(STANDARD, 1, weapons=grade))
    war.fight(Tactics(band), rolls=[12, 12, roll])
    assert (war.needed("fort"), lost(red)) == ([5], [damage])


@pytest.mark.rule("ACS-FORTFIRE")
def test_it_fires_without_a_garrison_and_only_into_its_own_hex_until_it_is_taken():
    war = War(**fort(STANDARD, 1, weapons=1))
    near, within = war.field(A, "H2"), war.field(A, "H1")
    war.fight(rolls=[7])
    war.run(take_ground)
    war.fight(rolls=[])
    assert lost(near, within) == [0, 3]


@pytest.mark.rule("ACS-FORTFIRE")
def test_surface_to_orbit_batteries_answer_warships_and_aircraft():
    walls = fort(CAPITAL, 1, surface_to_orbit=3)
    assert lost(from_orbit(walls, roll=2)[1]) == [30]
    assert exchange(replace(HUNDRED, type="AS"), walls)[1] == 80 + 30
    assert exchange(HUNDRED, walls)[1] == 80


@pytest.mark.rule("ACS-FORTFIRE")
@pytest.mark.parametrize(("at", "damage"), [("H1", 20), ("H2", 20), ("H8", 0)])
def test_they_fire_on_ships_that_drop_troops_in_their_hex_or_the_next(at, damage):
    war = War(**fort(BRIAN, 1, surface_to_orbit=2))
    ships = war.field(A, "I1", DROPSHIPS)
    war.field(B, at)
    war.run(drop, war.field(A, "", carrier=ships), choices=[Move((at,), 1), False], rolls=[12])
    assert lost(ships) == [damage]


@pytest.mark.rule("ACS-REDUCE")
def test_forty_points_of_artillery_take_a_level_and_a_share_of_the_garrison():
    """One level of three is 1/3 of 50%, or 17%."""
    war = War(**fort(STANDARD, 3))
    guns, garrison = war.field(A, "H1", replace(GUNS, artillery=30)), war.field(B, "H1")
    states = []
    for _ in range(3):
        war.march(guns, action=BOMBARD)
        war.fight(rolls=[])
        states.append((war.world.forts["H1"].level, war.world.forts["H1"].damage, garrison.armor))
    assert states == [(3, 15, 100), (2, 10, 83), (1, 5, 66)]


@pytest.mark.rule("ACS-REDUCE")
def test_only_artillery_bombards_and_only_standard_walls_and_not_while_it_is_attacked():
    for kind, each in (CAPITAL, GUNS), (BRIAN, GUNS), (STANDARD, MECHS):
        war = War(**fort(kind, 1))
        assert "only artillery" in war.orders(war.field(A, "H1", each)).refusal(Move(action=BOMBARD))
    war = War(**fort(STANDARD, 1))
    guns, garrison = war.field(A, "H1", GUNS), war.field(B, "H1")
    war.march(guns, action=BOMBARD)
    war.lock(garrison, guns)
    war.fight(rolls=[7, 7])
    assert (war.world.forts["H1"].level, war.world.forts["H1"].damage) == (1, 0)


@pytest.mark.rule("ACS-REDUCE", "ACS-CAPITAL")
@pytest.mark.parametrize(("kind", "level", "damage"), [(STANDARD, 2, 10), (CAPITAL, 4, 50)])
def test_orbital_bombardment_is_halved_like_artillery(kind, level, damage):
    walls = from_orbit(fort(kind, 4), Move(("H1",), action=BOMBARD))[0].world.forts["H1"]
    assert (walls.level, walls.damage, walls.level_armor) == (level, damage, 2 * damage)


@pytest.mark.rule("ACS-REDUCE")
@pytest.mark.parametrize(
    ("kind", "level", "weapons", "left", "garrison_lost"),
    [
        (STANDARD, 4, ["Type Ib"], 4, 0),
        (STANDARD, 2, ["Type II"], 1, 25),
        (STANDARD, 4, ["Type III"], 0, 50),
        (CAPITAL, 4, ["Type II"], 4, 0),
        (CAPITAL, 2, ["Type III"], 1, 25),
        (CAPITAL, 4, ["Ahab"], 2, 25),
        (CAPITAL, 4, ["AMW"], 0, 50),
        (CAPITAL, 5, ["AMW"], 5, 0),
        (BRIAN, 4, ["Type III"], 4, 0),
        (BRIAN, 4, ["Type III", "Type III"], 3, 10),
        (BRIAN, 4, ["Type IV"], 2, 20),
    ],
)
def test_nuclear_weapons_take_whole_levels(kind, level, weapons, left, garrison_lost):
    """A Castle Brian loses a level to two Santa Anas, and two to a Peacemaker."""
    war = War(**fort(kind, level), nuclear_weapons=tuple(weapons))
    war.field(A, "H8")
    garrison = war.field(B, "H1")
    war.run(nuclear_strikes, choices=[(weapon, "H1") for weapon in weapons])
    assert (war.world.forts["H1"].level, *lost(garrison)) == (left, garrison_lost)
    assert (garrison.inside, war.armies[A].warheads) == (left > 0, [])


@pytest.mark.rule("ACS-INFILTRATE")
@pytest.mark.parametrize(
    ("walls", "expected"),
    [
        (fort(STANDARD, 3, sabotaged=True), [80, 90, 90, 90, 90]),
        (fort(STANDARD, 1, sabotaged=True), [100] * 5),
        (fort(CAPITAL, 5, sabotaged=True), [20, 0, 0, 20, 20]),
        (fort(STANDARD, 4, infiltrated=True), [80, 80, 80, 80, 100]),
        (fort(CAPITAL, 3, infiltrated=True, weapons=3), [70, 40, 40, 40, 100]),
        (fort(BRIAN, 5, infiltrated=True), [50, 0, 0, 0, 100]),
    ],
)
def test_sabotage_takes_a_level_and_infiltration_weakens_the_walls_against_ground_troops(walls, expected):
    assert by_each_arm(walls) == expected


@pytest.mark.rule("ACS-INFILTRATE", "ACS-REDUCE")
def test_only_sabotage_opens_a_level_five_fortification_to_bombardment():
    for sabotaged in True, False:
        war = from_orbit(fort(BRIAN, 5, sabotaged=sabotaged))[0]
        assert (Move(("H1",), action=BOMBARD) in war.asked[0].options) == sabotaged


@pytest.mark.rule("ACS-FORT")
def test_fighters_shelter_only_while_they_are_on_the_ground():
    war = War(**fort(STANDARD, 4))
    assert [war.field(B, "H1", WING, airborne=flying).inside for flying in (False, True)] == [True, False]
