"""The four scenarios: what may be bought, how they are set up, and who wins."""

from dataclasses import replace

import pytest

from mechforge.games.planetary_assault.rules.globe import NEIGHBOURS, distances
from mechforge.games.planetary_assault.rules.movement import allowance
from mechforge.games.planetary_assault.rules.objectives import roll_for_detection_or_relief
from mechforge.games.planetary_assault.rules.placing import place_fixed, set_up, starting_places
from mechforge.games.planetary_assault.rules.purchase import breaches, budget, scenario_type
from mechforge.games.planetary_assault.rules.space import NADIR, ORBIT, PLANET, ZENITH
from mechforge.games.planetary_assault.rules.victory import check_victory, victory_points
from tests.games.planetary_assault.worlds import (
    ASSAULT,
    DROPSHIP,
    FIGHTER,
    INFANTRY,
    LIGHT,
    MEDIUM,
    SUBMARINE,
    TABLES,
    VTOL,
    WARSHIP,
    One,
    War,
    of_kind,
    order,
    place,
    planet,
    play,
    setup,
    stock,
    table,
)

SMALL = "Small DropShip group"
CITIES = ["City", "City"]


def limits(kind, role, points, names):
    return [breach.limit for breach in breaches(kind, role, points, list(map(stock, names)))]


def started(*forces, answers=None, **terms):
    """A war that has been set up from its forces, and the decisions that it took."""
    war, dice = War(), table()
    war.campaign = setup(*forces, **terms).campaign()
    war.world = war.campaign.world
    place_fixed(war.campaign)
    asked = play(set_up(war.campaign, dice), dice, **(answers or {}))[1]
    war.world.turn = 1
    return war, asked


def news(war, roll):
    roll_for_detection_or_relief(war.campaign, dice := table(One(roll)))
    assert not dice.dice.left
    war.world.turn += 1


@pytest.mark.rule("PA-FORCES")
@pytest.mark.parametrize(
    ("role", "points", "names", "broken"),
    [
        ("attacker", 18, [MEDIUM, SMALL], []),
        ("attacker", 17, [MEDIUM, SMALL], ["budget"]),
        ("attacker", 200, [MEDIUM, FIGHTER, SMALL], ["transport"]),
        ("attacker", 200, ["Heavy Trinary (C1)", SMALL, SMALL], ["transport"]),
        ("attacker", 200, [INFANTRY, "APC company", SMALL], []),
        ("attacker", 200, [MEDIUM, SMALL, "City"], ["barred"]),
        ("defender", 200, [MEDIUM, *CITIES], []),
        ("defender", 200, [MEDIUM, "City", "Fortress"], ["settlements"]),
    ],
)
def test_a_force_keeps_to_its_budget_and_has_its_lift_or_its_cities(role, points, names, broken):
    assert limits("assault", role, points, names) == broken


@pytest.mark.rule("PA-TYPE")
def test_the_scenario_type_roll():
    rolled = [scenario_type(roll, TABLES.house) for roll in range(1, 7)]
    assert rolled == ["assault", "assault", "raid", "raid", "extraction", "last stand"]


@pytest.mark.rule("PA-SETUP")
def test_the_defender_places_settlements_then_units_and_the_attacker_starts_aboard_in_the_planets_hex():
    war, asked = started([MEDIUM, FIGHTER, DROPSHIP], [MEDIUM, "Fortress", *CITIES])
    assert [decision.unit for decision in asked] == [2, 3, 1, 0]
    mech, fighter, ship = war.campaign.units[0]
    assert (mech.carrier, fighter.carrier, ship.place) == (ship, ship, PLANET)
    assert [(each.place, each.counter) for each in war.campaign.view(1).contacts] == [(PLANET, None)]
    assert not war.campaign.units[1][0].face_up


@pytest.mark.rule("PA-SETUP")
def test_where_each_kind_of_defender_may_start():
    world, land = War(planet("~", {".": "H5"})).world, [place("H5")]
    assert starting_places(world, "mech") == starting_places(world, "city") == land
    assert set(starting_places(world, "fighter")) >= {*land, *ORBIT}
    assert starting_places(world, "space station") == list(ORBIT)
    assert starting_places(world, "JumpShip") == [ZENITH, NADIR]
    assert set(starting_places(world, "WarShip")) == {*ORBIT, *world.system.coordinates}
    spaced = starting_places(War(spacing=6).world, "city", [(place("H5"), "city")])
    assert min(distances(place("H5"))[at] for at in spaced) == 6


def invaded(**terms):
    """Two cities, each with an attacking battalion in it, and a third battalion elsewhere."""
    war = War(points=(200, 200), **terms)
    for at in "H5", "H15":
        war.add(1, "City", at)
    return war, [war.add(0, INFANTRY, at) for at in ("H5", "H15", "H20")]


def verdict(war, **answers):
    war.end(**answers)
    victory = check_victory(war.campaign)
    return victory and (victory.winner, victory.decisive)


@pytest.mark.rule("PA-VICTORY")
def test_the_attacker_wins_decisively_with_every_city_and_fortress_but_needs_no_base():
    war, troops = invaded()
    war.add(1, "Base", "H10")
    fortress = war.add(1, "Fortress", troops[2].place)
    assert [verdict(war), verdict(war)] == [None, None]
    war.campaign.lose(fortress)
    assert [verdict(war), verdict(war, Raze=[True])] == [None, (0, True)]


@pytest.mark.rule("PA-VICTORY")
def test_the_last_city_surrenders_after_two_turns_of_siege():
    war, troops = invaded()
    troops[1].place = place("H20")
    assert verdict(war) is None
    for at in NEIGHBOURS[place("H15")]:
        war.add(0, INFANTRY, at)
    assert [verdict(war), verdict(war)] == [None, (0, False)]


@pytest.mark.rule("PA-VICTORY")
def test_the_defender_wins_when_the_attacker_has_fewer_ground_units_than_prizes():
    war, troops = invaded()
    war.add(0, VTOL, "H1")
    troops[2].embark(war.add(0, DROPSHIP, "H20"))
    war.campaign.lose(troops[0])
    assert verdict(war) is None
    war.campaign.lose(troops[1])
    assert verdict(war)[0] == 1


@pytest.mark.rule("PA-POINTS")
def test_example_three_cities_and_a_fortress_are_worth_a_hundred_each():
    war = War(points=(150, 200))
    for name, at in ("City", "H1"), ("City", "H5"), ("City", "H9"), ("Fortress", "H13"):
        war.add(1, name, at)
    war.world.cities[place("H1")] = 0
    assert victory_points(war.campaign) == (100, 300)
    war.campaign.lose(war.add(0, ASSAULT, "H1"))
    war.campaign.lose(war.add(1, MEDIUM, "H1"))
    assert victory_points(war.campaign) == (100 + 2 * 10 - 12, 300 + 2 * 12 - 10)


@pytest.mark.rule("PA-POINTS")
@pytest.mark.parametrize(
    ("held", "lost", "expected"),
    [(1, 0, (None, False)), (1, 6, (1, False)), (1, 7, (1, True)), (0, 0, (1, True))],
)
def test_at_the_time_limit_a_lead_greater_than_the_winners_force_is_decisive(held, lost, expected):
    war, _ = invaded(turn_limit=1)
    war.world.cities[place("H5")] = 1 - held
    for _ in range(lost):
        war.campaign.lose(war.add(0, MEDIUM, "H1"))  # Each puts 30 points between the sides.
    assert check_victory(war.campaign)[:2] == expected


@pytest.mark.rule("PA-POINTS")
@pytest.mark.parametrize(
    ("costs", "holder", "lost", "expected"),
    [
        # The one city is worth twice the defender's cost, and each company lost moves the lead by 30.
        ((250, 100), 0, 0, (0, False)),  # The attacker leads by 200, which is less than its own 250.
        ((50, 100), 0, 4, (0, True)),  # It leads by 80, which is more than its own 50.
        ((80, 100), 0, 4, (0, False)),  # A lead that only equals its cost is not enough.
        ((250, 100), 1, 0, (1, True)),  # The defender leads by 200, which is more than its own 100.
        ((50, 100), 1, 4, (1, False)),  # It leads by 80, which is less.
    ],
)
@pytest.mark.parametrize("attackers_left", [0, 1])
def test_a_lead_is_measured_against_the_winners_own_cost(costs, holder, lost, expected, attackers_left):
    # With no attacker left the defender has repulsed the invasion. Otherwise time runs out.
    war = War(points=costs, turn_limit=1, by_points=holder == 0)
    war.add(1, "City", "H5")
    war.world.cities[place("H5")] = holder
    for _ in range(attackers_left):
        war.add(0, INFANTRY, "H20")
    for _ in range(lost):
        war.campaign.lose(war.add(holder, MEDIUM, "H1"))
    assert check_victory(war.campaign)[:2] == expected


@pytest.mark.rule("PA-POINTS")
def test_a_citys_worth_is_rounded_to_the_nearest_point():
    war = War(points=(150, 100))
    for at in "H1", "H5", "H9":
        war.add(1, "City", at)
    assert victory_points(war.campaign) == (0, 3 * 67)


@pytest.mark.rule("PA-RAID")
@pytest.mark.parametrize(
    ("points", "names", "broken"),
    [
        (300, ["Base"] * 3 + [DROPSHIP], []),
        (301, ["Base"] * 3, ["settlements"]),
        (399, ["Base"] * 4 + [SMALL] * 2, ["barred"]),
        (400, ["Base"] * 4 + [SMALL] * 2, []),
        *((100, ["Base", name], ["barred"]) for name in ("City", "Fortress", "JumpShip", WARSHIP)),
    ],
)
def test_a_raids_defender_has_half_as_many_points_again_and_bases_for_cities(points, names, broken):
    assert budget("raid", "defender", 200) == 300
    assert limits("raid", "defender", points, names) == broken


@pytest.mark.rule("PA-RAID")
def test_raiders_jump_in_with_a_secret_target_and_defenders_wait_for_the_alarm():
    sites = [place(at) for at in ("H5", "H9", "H5", "H5")]
    answers = {"PlaceUnit": sites, "ChooseRaidTarget": [sites[1]]}
    war, asked = started([MEDIUM, SMALL], ["Base", "Base", LIGHT, FIGHTER], kind="raid", answers=answers)
    assert ORBIT[0] not in asked[3].options
    assert [war.campaign.view(side).objective for side in (0, 1)] == [sites[1], None]
    war.move(0, rolls=(7,), ChooseJumpPoint=[ZENITH])
    assert [unit.place for unit in war.campaign.units[0]] == [ZENITH] * 3
    mech = war.campaign.units[1][2]
    news(war, 2)
    assert "detected" in war.refusal("move", mech, "H6")
    news(war, 2)
    assert war.refusal("move", mech, "H6") is None


@pytest.mark.rule("PA-RAID")
def test_an_undetected_raid_still_rouses_those_that_it_attacks():
    war = War(kind="raid")
    war.world.detected = False
    struck, idle = war.add(1, LIGHT, "H6"), war.add(1, LIGHT, "H6")
    struck.alert = idle.alert = False
    war.move(0, order("strike", war.add(0, FIGHTER, "H5"), "H5", struck), rolls=(2, 2))
    assert [war.refusal("move", each, "H7") is None for each in (struck, idle)] == [True, False]


@pytest.mark.rule("PA-RAIDWIN")
@pytest.mark.parametrize("razed", [False, True])
def test_a_raid_ends_when_the_raiders_have_escaped_and_is_scored_by_its_table(razed):
    war = War(kind="raid", points=(200, 300))
    war.campaign.objectives[0] = place("H5")
    war.add(1, MEDIUM, "H20")
    war.campaign.lose(war.add(1, MEDIUM, "H5"))
    war.campaign.lose(war.add(1, "Base", "H5"))
    rearguard, ship = war.add(0, ASSAULT, "H5"), war.add(0, DROPSHIP, NADIR)
    war.add(0, INFANTRY, NADIR, aboard=ship)
    assert war.refusal("escape", rearguard)
    war.move(0, order("escape", ship))
    assert [verdict(war), verdict(war, Raze=[razed])] == [None, None]
    war.campaign.lose(rearguard)
    points = (10 - 12 + 27 + 3 + 300 * razed, 3 * 12 - 10 + 200 * (not razed))
    assert check_victory(war.campaign)[::3] == (int(not razed), points)


def hidden(kind, attacker=(MEDIUM, SMALL), defender=(*CITIES, MEDIUM), **terms):
    """The headquarters is in H5, and the decoys in H9 and H13."""
    answers = {"PlaceObjective": map(place, ("H5", "H9", "H13"))}
    war, asked = started(attacker, defender, kind=kind, answers=answers, **terms)
    assert place("H5") not in of_kind(asked, "PlaceObjective")[1].options
    return war


@pytest.mark.rule("PA-EXTRACT")
def test_an_objective_counter_is_turned_over_by_a_unit_that_is_there_in_the_end_phase():
    war = hidden("extraction")
    assert (
        war.campaign.view(0).objective,
        war.world.headquarters,
        budget("extraction", "defender", 200),
    ) == (None, None, 200)
    scout = war.add(0, VTOL, "H5")
    war.move(0, order("move", scout, "H9"), rolls=(7,))
    assert len(war.world.face_down) == 3
    war.end()
    assert (war.world.face_down, war.world.headquarters) == ([place("H5"), place("H13")], None)
    scout.place = place("H5")
    war.end()
    assert war.world.headquarters == place("H5")


@pytest.mark.rule("PA-EXTRACT")
def test_an_attacking_ground_unit_carries_the_target_which_moves_once_a_turn():
    war = War(kind="extraction")
    war.world.headquarters = place("H5")
    first, second = war.add(0, LIGHT, "H5"), war.add(0, LIGHT, "H7")
    assert war.refusal("take", war.add(1, LIGHT, "H5")) and war.refusal("take", war.add(0, FIGHTER, "H5"))
    war.move(0, order("take", first), order("move", first, "H7"))
    assert war.world.headquarters == place("H7") and "once a turn" in war.refusal("take", second)


@pytest.mark.rule("PA-EXTRACTWIN")
@pytest.mark.parametrize(
    ("lifted", "points"), [(True, (2 * 180 - 12, 12 - 10)), (False, (-39, 39 - 10 + 200))]
)
def test_an_extraction_is_won_with_a_dropship_at_the_target_and_lost_without_any(lifted, points):
    war = War(kind="extraction", points=(200, 180))
    war.world.headquarters = place("H5")
    war.add(0, MEDIUM, "H5")
    war.add(1, SUBMARINE, "H20")
    war.campaign.lose(war.add(0, ASSAULT, "H5"))
    war.campaign.lose(war.add(1, MEDIUM, "H5"))
    ship = war.add(0, DROPSHIP, "H6")
    assert verdict(war) is None
    if lifted:
        ship.place = place("H5")
    else:
        war.campaign.lose(ship)
    assert check_victory(war.campaign)[::3] == (int(not lifted), points)


def last_stand():
    return hidden("last stand", defender=(*CITIES, MEDIUM, MEDIUM, SMALL), relief=(3, 4))


@pytest.mark.rule("PA-STAND")
def test_example_a_last_stand_is_two_to_one_and_relief_fights_a_grade_better():
    assert [budget("last stand", role, 300) for role in ("attacker", "defender", "relief force")] == [
        300,
        150,
        150,
    ]
    garrison, relief = last_stand().campaign.units[1][2:4]
    assert (garrison.counter.quality, relief.counter) == (
        "regular",
        replace(stock(MEDIUM), quality="veteran"),
    )
    for name in SMALL, "JumpShip", WARSHIP, "Fortress":
        assert limits("last stand", "defender", 150, [*CITIES, name]) == ["barred"]
    assert limits("last stand", "relief force", 150, [MEDIUM]) == ["transport"]


@pytest.mark.rule("PA-STAND")
def test_example_relief_that_always_rolls_six_arrives_on_turn_seven():
    war = last_stand()
    for _ in range(6):
        war.move(1)
        news(war, 6)
    relief = war.campaign.units[1][3]
    assert (war.world.turn, relief.place) == (7, None)
    war.move(1, rolls=(7,), ChooseJumpPoint=[NADIR])
    assert relief.place == NADIR


@pytest.mark.rule("PA-BUNKER")
def test_the_bunker_speeds_and_hides_the_side_that_holds_it():
    war = last_stand()
    own, scout, flier = war.add(1, MEDIUM, "H7"), war.add(0, LIGHT, "H6"), war.add(1, FIGHTER, ORBIT[0])
    assert [allowance(war.world, each) for each in (own, scout, flier)] == [3, 3, 6]
    war.move(0, order("recon", scout, None, own), rolls=(7, 7))
    assert not own.face_up
    scout.place = place("H5")
    war.fight(0)
    war.end()
    assert [allowance(war.world, each) for each in (own, scout)] == [2, 4]
    scout.place, own.place = place("H6"), place("H5")
    war.end()
    assert war.world.bunker == 1


@pytest.mark.rule("PA-BUNKER")
def test_a_decoy_attacks_each_ground_unit_once_as_green_with_attack_four():
    war = last_stand()
    war.add(0, VTOL, "H13")
    units = [
        war.add(0, name, "H9") for name in (INFANTRY, INFANTRY, INFANTRY, VTOL)
    ]  # Defense 6, Toughness 4
    war.fight(0, (6, 7, 3, 7, 4))
    assert [unit.fate for unit in units] == ["", "", "destroyed", ""]
    assert war.world.face_down == [place("H5"), place("H13")]


@pytest.mark.rule("PA-STANDWIN")
def test_taking_the_planet_before_relief_lands_is_decisive_only_with_no_defender_left():
    war, _ = invaded(kind="last stand")
    holdout = war.add(1, MEDIUM, "H10")
    war.add(1, MEDIUM, ZENITH).relief = True
    assert [verdict(war), verdict(war)] == [None, None]
    war.campaign.lose(holdout)
    assert verdict(war) == (0, True)


@pytest.mark.rule("PA-STANDWIN")
def test_once_relief_lands_the_basic_conditions_end_it_and_cities_share_twice_the_attackers_points():
    war = War(kind="last stand", points=(300, 150))
    for at in "H5", "H10", "H15":
        war.add(1, "City", at)
        war.add(0, INFANTRY, at)
    relief = war.add(1, FIGHTER, ORBIT[0])
    relief.relief = True
    war.campaign.put(relief, place("H20"))
    war.end()
    war.end()
    assert check_victory(war.campaign)[::3] == (0, (3 * 200, 0))
