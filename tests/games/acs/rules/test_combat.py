"""The combat roll, damage, morale, fatigue and salvage. A battalion has Armor 100 and deals 30/20/10."""

import pytest

from mechforge.games.acs.rules.army import LONG, MEDIUM, RETREATED, SHORT
from mechforge.games.acs.rules.combat import FLANK, REAR, Tactics
from mechforge.games.acs.rules.damage import take_damage
from mechforge.games.acs.rules.force import Fortification
from mechforge.games.acs.rules.morale import check_morale, tire_or_rest
from mechforge.games.acs.rules.victory import salvage
from tests.games.acs.wars import DROPSHIPS, MECHS, WING, A, B, War, duel, element, lost


@pytest.mark.rule("ACS-RANGE")
@pytest.mark.parametrize(("band", "needed", "damage"), [(LONG, 5, 10), (MEDIUM, 7, 20), (SHORT, 9, 30)])
def test_a_closer_range_is_harder_and_a_failed_roll_deals_long_range_damage(band, needed, damage):
    for roll, dealt in (needed, damage), (needed - 1, 10):
        war, red, blue = duel()
        war.fight(Tactics(band), rolls=[roll, 7])
        assert (war.needed("combat")[0], lost(blue, red)) == (needed, [dealt, 10])


@pytest.mark.rule("ACS-RANGE")
@pytest.mark.parametrize(
    ("changes", "morale", "needed"),
    [
        ({"skill": 2}, 0, [3, 5]),
        ({"skill": 7}, 0, [8, 5]),
        ({"mp": 7}, 0, [3, 7]),
        ({"mp": 12}, 0, [2, 8]),
        ({}, 1, [6, 5]),
        ({}, 3, [8, 5]),
    ],
)
def test_experience_speed_and_morale_change_the_target_number(changes, morale, needed):
    war, red, _ = duel(element(**changes))
    red.morale = morale
    war.fight(rolls=[7, 7])
    assert war.needed("combat") == needed


@pytest.mark.rule("ACS-TACTICS")
@pytest.mark.parametrize(
    ("stance", "roll", "dealt", "received"),
    [(3, 8, 13, 10), (3, 7, 10, 13), (-3, 8, 10, 7), (-3, 7, 7, 10), (5, 10, 15, 10)],
)
def test_tactics_stake_a_tenth_of_the_damage_for_each_point_of_tn(stance, roll, dealt, received):
    war, red, blue = duel()
    war.fight(Tactics(LONG, stance), rolls=[roll, 7])
    assert war.needed("combat")[0] == 5 + abs(stance)
    assert lost(blue, red) == [dealt, received]
    assert war.asked[0].refusal(Tactics(LONG, 6))


@pytest.mark.rule("ACS-TACTICS")
def test_one_sides_offense_multiplies_the_others_defense_and_neither_sees_the_others_choice():
    war, red, blue = duel()
    war.fight(Tactics(SHORT, 2), Tactics(LONG, -5), rolls=[12, 12])
    assert lost(blue, red) == [30 * 1.2 * 0.5, 10]
    assert war.asked[1].view.enemy[0].figures.armor == 100


@pytest.mark.rule("ACS-CROWD")
@pytest.mark.parametrize(("elements", "penalty"), [(18, 0), (19, 2), (36, 2), (37, 4)])
def test_each_six_regiments_in_a_hex_after_the_first_six_add_two(elements, penalty):
    war, _, _ = duel()
    for _ in range(elements - 1):
        war.field(A, "H1")
    war.field(A, "H2", *[MECHS] * 15)
    war.fight(rolls=[7, 7])
    assert war.needed("combat") == [5 + penalty, 5]


@pytest.mark.rule("ACS-SPLIT")
def test_fire_may_be_divided_so_long_as_the_first_attacker_gets_half():
    war = War()
    red, first, second, third = war.field(A, "H1"), *(war.field(B, "H1") for _ in range(3))
    war.field(B, "H1")
    war.lock(red, first, second, third)

    def answer(decision):
        if decision.side == B:
            return Tactics()
        assert "at least half" in decision.refusal(Tactics(split=((2, 30), (3, 21))))
        assert "that it is fighting" in decision.refusal(Tactics(split=((4, 10),)))
        return Tactics(MEDIUM, split=((2, 30), (3, 20)))

    war.fight(rolls=[7] * 4, otherwise=answer)
    assert lost(first, second, third, red) == [10, 6, 4, 30]


@pytest.mark.rule("ACS-FLANK")
@pytest.mark.parametrize(
    ("elements", "best", "damage"), [(2, 0, 10), (3, FLANK, 12), (4, FLANK, 12), (5, REAR, 14)]
)
def test_more_than_two_to_one_allows_a_flank_attack_and_more_than_four_a_rear_one(elements, best, damage):
    for roll, dealt in (5, damage), (4, 10):
        war, _, blue = duel()
        war.field(A, "H1", *[MECHS] * (elements - 1))
        war.fight(Tactics(maneuver=best), rolls=[roll, 7])
        assert lost(blue) == [dealt]
        assert war.asked[0].refusal(Tactics(maneuver=best + 1))


@pytest.mark.rule("ACS-MOVE")
def test_landed_dropships_deal_half_damage_to_ground_troops():
    war, ships, troops = duel(DROPSHIPS)
    war.fight(rolls=[7, 7])
    assert lost(ships, troops) == [10, 5]


def hurt(war, formation, points):
    return war.run(take_damage, formation, points, "a test")


@pytest.mark.rule("ACS-DAMAGE")
@pytest.mark.parametrize(
    ("points", "left"),
    [(9, [97, 47, 7]), (11, [96, 46, 7]), (70, [70, 20, 0]), (159, [1, 0, 0]), (900, [0] * 3)],
)
def test_damage_is_spread_evenly_and_none_is_wasted_on_the_dead(points, left):
    war = War()
    formation = war.field(B, "H1", MECHS, element(armor=50), element(armor=10))
    assert hurt(war, formation, points) == (min(points, 160), left.count(0))
    assert [troop.armor for troop in formation.troops] == left
    assert [troop.fate for troop in formation.troops] == ["" if each else "a test" for each in left]
    assert (formation in war.battle.formations) == any(left)


@pytest.mark.rule("ACS-DAMAGE")
@pytest.mark.parametrize(("taken", "dealt"), [(49, 24), (50, 12)])
def test_an_element_at_half_armor_deals_half_and_artillery_adds_at_every_range(taken, dealt):
    war, red, blue = duel(element(artillery=4))
    hurt(war, red, taken)
    war.fight(Tactics(MEDIUM), rolls=[7, 7])
    assert lost(blue) == [dealt]


@pytest.mark.rule("ACS-DAMAGE")
def test_both_sides_strike_at_once():
    war, red, blue = duel(element(armor=10), element(armor=10))
    war.fight(rolls=[7, 7])
    assert (red.out, blue.out) == ("destroyed", "destroyed")
    records = [(troop.dealt, troop.kills, troop.fate) for army in war.armies for troop in army.troops]
    assert records == [(10, 1, "ground troops")] * 2


def shocked(points, *rolls, choices=(), at="H1", each=MECHS, war=None, **state):
    war = war or War()
    formation = war.field(B, at, each, **state)
    hurt(war, formation, points)
    war.run(check_morale, rolls=rolls, choices=choices)
    return war, formation


@pytest.mark.rule("ACS-MORALE")
@pytest.mark.parametrize(
    ("points", "skill", "needed"), [(9, 4, []), (10, 4, [7]), (49, 2, [5]), (50, 4, [9])]
)
def test_morale_is_checked_after_losing_a_tenth_and_is_two_worse_at_half(points, skill, needed):
    war, formation = shocked(points, *needed, each=element(skill=skill))
    assert (war.needed("morale"), formation.morale) == (needed, 0)


@pytest.mark.rule("ACS-MORALE")
def test_a_formation_at_half_checks_after_any_loss():
    war, formation = shocked(50, 9)
    formation.new_round()
    war.run(check_morale)
    hurt(war, formation, 1)
    war.run(check_morale, rolls=[9])
    assert war.needed("morale") == [9, 9]


@pytest.mark.rule("ACS-MORALE")
@pytest.mark.parametrize(("roll", "steps"), [(8, 1), (7, 1), (6, 2), (4, 2), (3, 3)])
def test_a_failure_costs_a_step_and_another_for_each_full_three_points(roll, steps):
    assert shocked(50, roll)[1].morale == steps


@pytest.mark.rule("ACS-MORALE")
def test_a_formation_that_breaks_falls_back_away_from_the_enemy_and_may_not_attack():
    war = War()
    war.field(A, "H2")
    _, formation = shocked(10, 6, choices=["H9"], at="H8", war=war, morale=3)
    assert sorted(war.asked[0].options) == ["H19", "H9"]
    assert (formation.morale, formation.at, war.armies[B].breaking) == (RETREATED, "H9", 1)
    assert not any(move.target for move in war.orders(formation).candidates())


@pytest.mark.rule("ACS-MORALE")
def test_it_surrenders_if_it_is_surrounded_or_breaks_again_but_a_garrison_keeps_to_its_walls():
    war = War()
    for at in "H2", "H9", "H19":
        war.field(A, at)
    assert shocked(10, 6, at="H8", war=war, morale=3)[1].troops[0].fate == "surrender"
    assert shocked(10, 6, morale=RETREATED)[1].out == "surrendered"
    _, garrison = shocked(10, 6, war=War(fortifications=(Fortification("H1", "standard", 1),)), morale=3)
    assert (garrison.morale, garrison.at, garrison.out) == (RETREATED, "H1", "")


@pytest.mark.rule("ACS-MORALE")
def test_a_turn_of_combat_tires_and_a_turn_of_rest_restores():
    war, red, _ = duel()
    resting = war.field(A, "H1", morale=2, fatigue=3)
    red.morale = 1
    war.fight(rolls=[7, 7])
    war.run(tire_or_rest)
    assert [(each.morale, each.fatigue) for each in (red, resting)] == [(1, 1), (1, 2)]


@pytest.mark.rule("ACS-SALVAGE")
@pytest.mark.parametrize(("points", "destroyed_pv"), [(100, 100), (80, 60), (40, 20)])
def test_the_side_that_holds_a_hex_salvages_a_quarter_of_what_was_destroyed_there(points, destroyed_pv):
    """Of a loss of 40%, half destroys units. At 80%, 60% are destroyed and the rest are at half."""
    war, _, blue = duel()
    hurt(war, blue, points // 2)
    war.run(salvage)
    assert [army.salvage for army in war.armies] == [0, 0]
    hurt(war, blue, points // 2)
    blue.at = "H2"
    war.run(salvage)
    war.run(salvage)
    assert [army.salvage / 100 for army in war.armies] == [destroyed_pv / 4, 0]


@pytest.mark.rule("ACS-SALVAGE")
def test_aircraft_hold_no_ground_and_the_winner_gathers_what_is_left_but_nothing_from_space():
    war = War()
    war.field(A, "H1", WING)
    for at in "H1", "I1":
        hurt(war, war.field(B, at, WING), 100)
    war.run(salvage)
    assert war.armies[A].salvage == 0
    war.run(salvage, B)
    assert war.armies[B].salvage == 2500
