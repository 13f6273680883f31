"""Who holds what, who is supplied, and the End Phase."""

import pytest

from mechforge.games.planetary_assault.rules.battle import Action
from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS
from mechforge.games.planetary_assault.rules.invasion import play_turn
from mechforge.games.planetary_assault.rules.space import ORBIT
from tests.games.planetary_assault.worlds import (
    CONVOY,
    DROPSHIP,
    FIGHTER,
    GIANT,
    INFANTRY,
    MEDIUM,
    SUBMARINE,
    VTOL,
    War,
    box,
    of_kind,
    place,
    planet,
    play,
    table,
)


def surround(war, side, at):
    return [war.add(side, INFANTRY, other) for other in NEIGHBOURS[place(at)]]


@pytest.mark.rule("PA-TURN")
def test_the_attacker_moves_and_fights_then_the_defender_then_the_turn_ends():
    war, dice = War(), table()
    war.add(1, "City", "H5")
    asked = play(play_turn(war.campaign, dice), dice)[1]
    phases = [(each.facts["phase"], each.facts.get("side")) for each in dice.events if each.kind == "phase"]
    assert phases == [("movement", 0), ("combat", 0), ("movement", 1), ("combat", 1), ("end", None)]
    assert [each.side for each in of_kind(asked, "Command")] == [0, 1]


@pytest.mark.rule("PA-CONTROL")
def test_ground_units_alone_in_a_hex_control_it_and_ships_an_ocean():
    war = War(planet(".", {"~": "H1"}))
    for side, name, at in [
        (0, MEDIUM, "H5"),
        (0, MEDIUM, "H6"),
        (1, MEDIUM, "H6"),
        (0, VTOL, "H7"),
        (1, SUBMARINE, "H1"),
        (1, SUBMARINE, "H2"),
        (1, FIGHTER, "H5"),
    ]:
        war.add(side, name, at)
    assert [war.holder(at) for at in ("H5", "H6", "H7", "H1", "H2")] == [0, None, None, 1, None]


@pytest.mark.rule("PA-WORLD")
@pytest.mark.parametrize(
    ("world", "beside", "far"), [("major", 1, 1), ("minor", 1, None), ("unpopulated", None, None)]
)
def test_empty_hexes_go_by_the_kind_of_world_but_never_ocean_or_arctic(world, beside, far):
    ocean, arctic, plain, *_ = NEIGHBOURS[place("H5")]
    letters = list(planet().letters)
    letters[ocean], letters[arctic] = "~a"
    war = War(type(planet())("".join(letters)), world=world)
    war.add(1, "City", "H5")
    assert [war.holder(at) for at in (plain, "H15", ocean, arctic)] == [beside, far, None, None]


@pytest.mark.rule("PA-CITY")
def test_a_city_has_a_turn_of_unrest_and_is_held_only_while_occupied():
    war, states = War(), []
    war.add(1, "City", "H5")
    troops = war.add(0, INFANTRY, "H5")
    war.add(0, VTOL, "H5")
    for turn in range(4):
        troops.place = place("H9" if turn == 3 else "H5")
        war.end()
        states.append((war.world.cities[place("H5")], war.holder("H6")))
    assert states == [(None, None), (0, 0), (0, 0), (1, 1)]


@pytest.mark.rule("PA-CITY")
def test_a_city_in_unrest_reverts_if_defenders_return():
    war = War()
    war.add(1, "City", "H5")
    war.add(0, INFANTRY, "H5")
    war.end()
    war.add(1, INFANTRY, "H5")
    war.end()
    assert war.world.cities[place("H5")] == 1


@pytest.mark.rule("PA-FORT")
@pytest.mark.parametrize("razed", [False, True])
def test_a_defeated_fortress_is_rubble_until_the_next_turn_and_then_manned_or_razed(razed):
    war = War()
    fortress, troops = war.add(1, "Fortress", "H5"), war.add(0, GIANT, "H5")
    acts = [Action("move", 0, box("c3")), Action("attack", 0, 1)]
    war.fight(0, (9, 7), Deploy=[((1, box("c4")),)], Act=acts)
    assert fortress.fate == "defeated"
    assert not of_kind(war.end(), "Raze") and place("H5") in war.world.rubble
    war.end(Raze=[razed])
    troops.place = place("H9")
    war.end()
    assert (war.at(0, "H5"), war.world.rubble) == ([] if razed else ["fortress"], {})


@pytest.mark.rule("PA-FORT")
def test_rubble_that_nobody_occupies_stays_neutral():
    war = War()
    war.campaign.lose(war.add(1, "Base", "H5"))
    war.end()
    war.end()
    assert (war.holder("H5"), list(war.world.rubble)) == (None, [place("H5")])


@pytest.mark.rule("PA-SUPPLY")
def test_supply_reaches_beside_a_settlement_and_along_friendly_hexes():
    war = War()
    war.add(0, "Base", "H5")
    war.add(0, DROPSHIP, "H8")
    near, far = war.add(0, MEDIUM, "H6"), war.add(0, MEDIUM, "H8")
    assert (war.supplied(near), war.supplied(far)) == (True, False)
    war.add(0, CONVOY, "H7")
    assert war.supplied(far)
    war.add(1, MEDIUM, "H7")
    assert not war.supplied(far)


@pytest.mark.rule("PA-SUPPLY", "PA-WORLD")
@pytest.mark.parametrize(
    ("world", "at", "supplied"), [("minor", "H7", True), ("minor", "H8", False), ("major", "H15", True)]
)
def test_a_defender_is_supplied_through_the_hexes_that_are_his_by_default(world, at, supplied):
    war = War(world=world)
    war.add(1, "City", "H5")
    assert war.supplied(war.add(1, MEDIUM, at)) == supplied


@pytest.mark.rule("PA-SIEGE")
def test_a_settlement_with_enemies_on_all_six_sides_is_out_of_supply():
    war = War()
    war.add(1, "City", "H5")
    garrison, ring = war.add(1, MEDIUM, "H5"), surround(war, 0, "H5")
    war.add(1, MEDIUM, "H6")
    assert not war.supplied(garrison)
    ring[0].place = place("H20")
    assert war.supplied(garrison)


@pytest.mark.rule("PA-SIEGE")
@pytest.mark.parametrize("spent", [False, True])
def test_a_convoy_supplies_the_besieged_for_one_battle(spent):
    war = War()
    war.add(1, "City", "H5")
    war.add(1, MEDIUM, "H5")
    convoy = war.add(1, CONVOY, "H5")
    surround(war, 0, "H5")
    war.add(0, MEDIUM, "H5")
    war.fight(0, SpendConvoy=[spent])
    garrison = next(each for each in of_kind(war.asked, "Act")[0].board.pieces if each.tag == "B2")
    assert (garrison.supplied, bool(convoy.fate)) == (spent, spent)


@pytest.mark.rule("PA-CONVOY")
def test_each_side_makes_a_convoy_and_one_more_in_a_city_but_none_in_a_siege():
    war = War()
    for side, name, at in (0, DROPSHIP, "H1"), (1, "City", "H5"), (1, "Base", "H9"), (1, "City", "H15"):
        war.add(side, name, at)
    surround(war, 0, "H15")
    asked = war.end(MakeConvoy=map(place, ("H1", "H9", "H5")))
    offered = [(each.side, each.options[1:]) for each in of_kind(asked, "MakeConvoy")]
    assert offered == [(0, [place("H1")]), (1, [place("H5"), place("H9")]), (1, [place("H5")])]
    assert (war.at(0, "H1"), war.at(1, "H5")) == (["DropShip", "convoy"], ["convoy"])


@pytest.mark.rule("PA-BUILD")
def test_two_convoys_together_become_a_base():
    war = War()
    for at in "H5", "H5", "H9":
        war.add(0, CONVOY, at)
    assert len(of_kind(war.end(BuildBase=[True]), "BuildBase")) == 1
    assert (war.at(0, "H5"), war.at(0, "H9")) == (["base"], ["convoy"])


@pytest.mark.rule("PA-CAPTURE")
@pytest.mark.parametrize(
    ("enemy", "escort", "captured"), [(MEDIUM, None, True), (VTOL, None, False), (MEDIUM, INFANTRY, False)]
)
def test_ground_units_capture_convoys_that_are_alone(enemy, escort, captured):
    war = War()
    war.add(0, enemy, "H5")
    for name in filter(None, (CONVOY, escort)):
        war.add(1, name, "H5")
    war.end()
    assert ("convoy" in war.at(0, "H5"), "convoy" in war.at(1, "H5")) == (captured, not captured)


@pytest.mark.rule("PA-SPACESUPPLY")
@pytest.mark.parametrize("tender", [DROPSHIP, "JumpShip", "Small WarShip", "Space station"])
def test_fighters_in_space_need_a_ship_in_their_own_zone(tender):
    war = War()
    ship, near, far = (
        war.add(0, name, ORBIT[zone]) for name, zone in ((tender, 0), (FIGHTER, 0), (FIGHTER, 1))
    )
    assert [war.supplied(each) for each in (ship, near, far)] == [True, True, False]
