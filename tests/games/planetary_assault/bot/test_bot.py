from random import Random

from mechforge.games.planetary_assault.bot.tactical import TacticalBot
from mechforge.games.planetary_assault.rules.battle import Act, Action
from mechforge.games.planetary_assault.rules.board import OFF
from mechforge.games.planetary_assault.rules.orders import Command
from tests.games.planetary_assault.worlds import (
    ASSAULT,
    DROPSHIP,
    INFANTRY,
    LIGHT,
    MEDIUM,
    War,
    board,
    box,
    order,
    piece,
    place,
)


def first_orders(war, side):
    """The bot's orders, none of which is carried out."""
    bot, given = TacticalBot(Random(1)), []
    while choice := bot.decide(Command(side, war.campaign.view(side), len(given))):
        given.append(choice)
    return given


def test_the_defender_falls_on_an_unsupplied_landing_but_leaves_a_garrison():
    war = War()
    war.add(1, "City", "H5")
    garrison, *army = (war.add(1, name, "H5") for name in (INFANTRY, ASSAULT, ASSAULT))
    war.add(0, MEDIUM, "H6")
    moves = [each for each in first_orders(war, 1) if each.kind == "move"]
    assert moves == [order("move", unit, "H6") for unit in army] and garrison.place == place("H5")


def lost_a_city(*cities_held):
    """The defender has lost H15 to a battalion, and has an army and a DropShip in H5."""
    war = War()
    for at in "H15", *cities_held:
        war.add(1, "City", at)
    war.world.cities[place("H15")] = 0
    war.add(0, INFANTRY, "H15")
    for name in INFANTRY, ASSAULT, ASSAULT, DROPSHIP:
        war.add(1, name, "H5")
    return war


def airlifts(war):
    return any(each.kind == "load" for each in first_orders(war, 1))


def test_the_defender_flies_its_army_out_to_win_back_a_city_but_never_out_of_its_last():
    assert airlifts(lost_a_city("H5", "H1"))
    assert not airlifts(lost_a_city("H5"))


def test_the_defender_keeps_its_army_in_a_city_that_the_enemy_is_near():
    war = lost_a_city("H5", "H1")
    war.add(0, MEDIUM, "H8")
    assert not airlifts(war)


def test_what_is_face_down_or_aboard_changes_no_order():
    given = []
    for name in INFANTRY, ASSAULT:
        war = War()
        war.add(1, "City", "H5")
        war.add(1, MEDIUM, "H5")
        war.add(1, MEDIUM, "H5")
        war.add(0, name, "H6")
        war.add(0, name, "H9", aboard=war.add(0, DROPSHIP, "H9"))
        given.append(first_orders(war, 1))
    assert given[0] == given[1] != []


def test_the_bot_goes_round_to_the_rear_and_in_a_campaign_flees_when_hopeless():
    field = board(piece(0, "Light fighter squadron", "a1"), piece(1, ASSAULT, "c4"))
    assert TacticalBot(Random(1)).decide(Act(0, field))[:3] == ("move", 0, box("c5"))
    field = board(piece(0, LIGHT, "c1", supplied=False), *(piece(1, ASSAULT, "c4") for _ in range(3)))
    field.may_retreat = True
    assert TacticalBot(Random(1)).decide(Act(0, field)) == Action("move", 0, OFF)
