"""The combat map: marching, evasion, ambush and rear guards."""

import pytest

from mechforge.games.acs.rules.combat import Tactics
from mechforge.games.acs.rules.force import Fortification
from mechforge.games.acs.rules.geography import AWAY
from mechforge.games.acs.rules.movement import Move
from mechforge.games.acs.rules.withdrawal import lift_off, name_rear_guards
from tests.games.acs.wars import DROPSHIPS, GUNS, MECHS, WING, A, B, War, element, lost


@pytest.mark.rule("ACS-MAP")
def test_the_combat_map_is_two_rings_around_a_hex():
    geography = War().world.geography
    assert [geography.apart("H1", at) for at in geography.hexes] == [0] + [1] * 6 + [2] * 12
    assert set(geography.steps["H2"]) == {"H1", "H3", "H7", "H8", "H9", "H19"}
    assert set(geography.steps["H8"]) == {"H2", "H9", "H19"}
    assert geography.apart("H8", "H14") == 4
    assert len(War(rings=3).world.geography.hexes) == 37


@pytest.mark.rule("ACS-MOVE")
def test_a_formation_moves_a_hex_for_each_mp_of_its_slowest_element():
    war = War()
    formation = war.field(A, "H8", element(mp=8), element(mp=2))
    refusal = war.orders(formation).refusal
    assert refusal(Move(("H2", "H1", "H5"))) == "it does not have enough MP"
    assert "next to the last" in refusal(Move(("H1",)))
    war.march(formation, "H2", "H1")
    assert formation.at == "H1"


@pytest.mark.rule("ACS-MOVE")
def test_only_an_enemy_in_the_hex_where_the_move_ends_can_be_attacked_and_the_mover_picks_which():
    war = War()
    mover, first, second = war.field(A, "H8"), war.field(B, "H2"), war.field(B, "H2")
    assert "no such enemy" in war.orders(mover).refusal(Move((), first.number))
    war.march(mover, "H2", target=second, choices=[False])
    assert (mover.foes, first.foes, second.foes) == ([2], [], [1])
    assert (first.moved, second.moved) == (False, True)


@pytest.mark.rule("ACS-MOVE", "ACS-EVADE")
@pytest.mark.parametrize(("roll", "at", "foes"), [(8, "H1", []), (7, "H2", [1])])
def test_passing_through_an_enemy_needs_an_evade_roll(roll, at, foes):
    war = War()
    mover, blocker = war.field(A, "H8"), war.field(B, "H2")
    war.march(mover, "H2", "H1", rolls=[roll])
    assert (mover.at, mover.foes, blocker.foes) == (at, foes, foes)


@pytest.mark.rule("ACS-EVADE")
@pytest.mark.parametrize(
    ("changes", "state", "force", "needed"),
    [
        ({}, {}, {}, 8),
        ({"mp": 9}, {}, {}, 4),
        ({"mp": 3}, {}, {}, 10),
        ({"skill": 1}, {}, {}, 5),
        ({"skill": 3}, {"morale": 1}, {}, 9),
        ({"skill": 3}, {"morale": 2}, {}, 11),
        ({"skill": 0, "mp": 9}, {"morale": 3}, {}, 6),
        ({"skill": 0, "mp": 9}, {"morale": 4}, {}, 8),
        ({}, {"fatigue": 4}, {}, 9),
        ({}, {}, {"supply": "partial"}, 10),
        ({}, {}, {"supply": "none"}, 12),
        ({}, {}, {"command_skill": 2}, 6),
    ],
)
def test_a_formation_that_is_attacked_may_try_to_evade(changes, state, force, needed):
    for roll in needed, needed - 1:
        war = War(b=force)
        attacker, target = war.field(A, "H1"), war.field(B, "H1", element(**changes), **state)
        war.march(attacker, target=target, choices=[True], rolls=[roll])
        assert (war.needed("evade"), bool(target.foes)) == ([needed], roll < needed)


@pytest.mark.rule("ACS-EVADE")
def test_each_attacker_needs_its_own_roll_and_each_is_harder():
    war = War()
    attackers, target = [war.field(A, "H1") for _ in range(3)], war.field(B, "H1")
    for attacker in attackers:
        war.march(attacker, target=target, choices=[True], rolls=[11])
    assert war.needed("evade") == [10, 11, 12]
    assert target.foes == [3]


@pytest.mark.rule("ACS-EVADE")
@pytest.mark.parametrize(("roll", "at"), [(11, "H2"), (10, "H1")])
def test_leaving_a_fortification_under_assault_needs_a_roll_with_its_level_added(roll, at):
    war = War(fortifications=(Fortification("H1", "standard", 3),))
    garrison = war.field(B, "H1")
    war.field(A, "H1")
    war.march(garrison, "H2", rolls=[roll])
    assert (garrison.at, garrison.inside) == (at, at == "H1")


def test_troops_leave_the_map_from_its_edge_unless_they_came_by_dropship():
    war = War()
    leaver = war.field(A, "H2")
    assert war.orders(leaver).refusal(Move((AWAY,)))
    war.march(leaver, "H8", AWAY)
    assert (leaver.out, leaver.troops[0].fate) == ("withdrawn", "")
    war = War(approach=True)
    assert war.orders(war.field(A, "H8")).refusal(Move((AWAY,)))
    assert not war.orders(war.field(B, "H9")).refusal(Move((AWAY,)))


@pytest.mark.rule("ACS-AMBUSH", "ACS-SNEAK")
@pytest.mark.parametrize(("roll", "victims_loss"), [(7, 30), (6, 15)])
def test_a_hidden_formation_halts_one_that_passes_and_deals_half_as_much_again(roll, victims_loss):
    war = War()
    victim, lurker = war.field(A, "H8"), war.field(B, "H2", hidden=True)
    war.march(victim, "H2", "H1", choices=[True])
    assert (victim.at, lurker.hidden) == ("H2", False)
    war.fight(Tactics(), Tactics(range=1), rolls=[12, roll])
    assert lost(victim, lurker) == [victims_loss, 10]


@pytest.mark.rule("ACS-AMBUSH")
def test_a_hidden_formation_may_let_the_enemy_pass():
    war = War()
    mover, lurker = war.field(A, "H8"), war.field(B, "H2", hidden=True)
    war.march(mover, "H2", "H1", choices=[False])
    assert (mover.at, lurker.hidden, mover.foes) == ("H1", True, [])


@pytest.mark.rule("ACS-AMBUSH")
def test_fighters_that_have_not_flown_are_caught_on_the_ground():
    war = War()
    raiders, wing = war.field(A, "H2"), war.field(B, "H1", WING)
    flying = war.field(B, "H1", WING, airborne=True)
    assert war.orders(raiders).refusal(Move(("H1",), flying.number))
    war.march(raiders, "H1", target=wing)
    war.fight(rolls=[12, 12])
    assert lost(raiders, wing) == [10, 15]


def evacuation(pursuer=MECHS):
    war = War()
    guard, covered, ships = war.field(A, "H1"), war.field(A, "H1"), war.field(A, "H1", DROPSHIPS)
    war.run(name_rear_guards, war.armies[A], choices=[guard.number])
    return war, guard, covered, ships, war.field(B, "H2", pursuer)


@pytest.mark.rule("ACS-REARGUARD")
def test_an_enemy_that_fails_to_evade_the_rear_guard_fights_it_and_then_all_lift_off():
    war, guard, covered, ships, pursuer = evacuation()
    war.march(pursuer, "H1", target=covered, rolls=[9])
    assert (war.needed("evade"), pursuer.foes) == ([10], [guard.number])
    war.fight(rolls=[7, 7])
    war.run(lift_off)
    assert [each.out for each in (guard, covered, ships)] == ["withdrawn"] * 3
    assert lost(guard, covered, pursuer) == [10, 0, 10]


@pytest.mark.rule("ACS-REARGUARD")
def test_those_who_are_covered_may_not_attack_and_deal_half_damage_if_they_are_reached():
    war, _, covered, _, pursuer = evacuation()
    war.march(pursuer, "H1", target=covered, rolls=[10], choices=[False])
    assert war.orders(covered).refusal(Move((), pursuer.number)) == "it may not attack"
    war.fight(rolls=[7, 7])
    assert lost(covered, pursuer) == [10, 5]


@pytest.mark.rule("ACS-REARGUARD")
def test_artillery_ignores_the_rear_guard():
    war, _, covered, _, guns = evacuation(GUNS)
    war.march(guns, "H1", target=covered, choices=[False])
    assert guns.foes == [covered.number]


@pytest.mark.rule("ACS-REARGUARD")
def test_a_rear_guard_needs_dropships_in_its_hex_at_the_start_and_at_the_end():
    war = War()
    war.field(A, "H1")
    war.field(A, "H2", DROPSHIPS)
    war.run(name_rear_guards, war.armies[A])
    assert not war.asked
    war, guard, covered, ships, pursuer = evacuation(element(long=100))
    war.march(pursuer, "H1", target=ships, rolls=[12])
    war.fight(rolls=[7, 7])
    war.run(lift_off)
    assert [each.out for each in (guard, covered, ships)] == ["", "", "destroyed"]
