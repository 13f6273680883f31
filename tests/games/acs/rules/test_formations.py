"""Leadership, forming up, adjustments and initiative."""

from dataclasses import replace

import pytest

from mechforge.games.acs.rules.force import Fortification, Plan
from mechforge.games.acs.rules.forming import (
    NEW,
    NEW_RECON,
    Adjust,
    Grouping,
    Transfer,
    adjust_formations,
    form_up,
    formation_fault,
)
from mechforge.games.acs.rules.initiative import roll_initiative
from tests.games.acs.wars import DROPSHIPS, JUMPSHIPS, MECHS, WING, A, B, War, element


@pytest.mark.rule("ACS-LEADERSHIP")
@pytest.mark.parametrize(
    ("skill", "rating", "formations"),
    [(7, 0, 2), (6, 1, 3), (5, 2, 4), (4, 4, 5), (3, 6, 6), (2, 8, 7), (1, 10, 8), (0, 12, 9)],
)
def test_the_best_formation_gives_the_leadership_rating(skill, rating, formations):
    war = War()
    war.field(A, "H1", element(skill=7))
    war.field(A, "H1", element(skill=skill))
    army = war.armies[A]
    assert (army.leadership, army.pool, army.most_formations) == (rating, rating, formations)


@pytest.mark.rule("ACS-LEADERSHIP")
@pytest.mark.parametrize(
    ("force", "skills", "rating"),
    [
        ({"doctrine": 1}, [4], 5),
        ({"doctrine": -1}, [4], 3),
        ({"doctrine": -1}, [7], 0),
        ({"leadership": 9, "doctrine": 1}, [4], 10),
        ({}, [2, 4, 4], 6),
    ],
)
def test_doctrine_shifts_the_rating_and_a_formation_has_its_mean_skill(force, skills, rating):
    war = War(force)
    war.field(A, "H1", *(element(skill=skill) for skill in skills))
    assert war.armies[A].leadership == rating


def fault(*elements, recon=False, invasion=(), **force):
    army = War({"elements": elements} | force, **dict(invasion)).armies[A]
    return formation_fault(army, army.troops, recon)


@pytest.mark.rule("ACS-FORMATION")
@pytest.mark.parametrize(
    ("organisation", "most", "limit"),
    [("inner sphere", 15, "5 regiments"), ("clan", 15, "3 Clusters"), ("com guard", 18, "3 Level IVs")],
)
def test_a_formation_has_at_most_five_regiments_or_three_clusters_or_level_ivs(organisation, most, limit):
    assert fault(*[MECHS] * most, organisation=organisation) is None
    too_many = fault(*[MECHS] * (most + 1), organisation=organisation)
    assert too_many == f"it has {most + 1} Elements; the most is {most} ({limit})"


@pytest.mark.rule("ACS-FORMATION")
def test_a_mercenary_regiment_counts_as_two():
    assert fault(*[MECHS] * 12, mercenaries=(0, 1, 2)) is None
    assert "count as 16" in fault(*[MECHS] * 13, mercenaries=(0, 1, 2))


@pytest.mark.rule("ACS-FORMATION")
def test_a_formation_is_of_one_arm_and_transports_cannot_scout():
    assert fault(MECHS, WING) == "it mixes ground troops and fighters"
    assert fault(WING, recon=True) is None
    assert fault(DROPSHIPS, recon=True) == "DropShips cannot scout"


@pytest.mark.rule("ACS-SCALE")
def test_at_a_larger_scale_commands_stay_whole_and_formations_may_grow():
    regiment = [element(command="Guards")] * 3
    army = War({"elements": regiment}, whole_commands=True).armies[A]
    assert formation_fault(army, army.troops, False) is None
    assert "must take all the ground troops of Guards" in formation_fault(army, army.troops[:2], False)
    assert fault(*[MECHS] * 27, invasion={"largest_formation": 9}) is None
    assert fault(*[MECHS] * 28, invasion={"largest_formation": 9})


@pytest.mark.rule("ACS-FORMATION")
def test_every_element_joins_one_formation_and_they_are_numbered_in_order():
    war = War({"elements": [MECHS] * 4, "plans": (Plan("Van", (3,)),)}, {"elements": [MECHS] * 2})
    ours, theirs = (Grouping((0, 1)), Grouping((2,), recon=True)), (Grouping((0, 1)),)
    war.run(form_up, choices=[ours, theirs])
    made = [(each.tag, [troop.number for troop in each.troops], each.recon) for each in war.battle.formations]
    assert made == [("AF1", [3], False), ("AF2", [0, 1], False), ("AF3", [2], True), ("BF1", [0, 1], False)]
    assert "exactly one" in war.asked[0].refusal((Grouping((0, 1)),))
    assert "exactly one" in war.asked[0].refusal((Grouping((0, 1)), Grouping((1, 2))))


@pytest.mark.rule("ACS-FORMATION")
def test_an_army_cannot_be_all_on_recon():
    war = War({"elements": [MECHS]}, {"elements": [MECHS]})

    def answer(decision):
        assert "needs a Combat Formation" in decision.refusal((Grouping((0,), recon=True),))
        return (Grouping((0,)),)

    war.run(form_up, otherwise=answer)


def two_formations(size=6, skill=4, **state):
    war = War()
    each = element(skill=skill)
    return war, war.field(A, "H1", *[each] * size, **state), war.field(A, "H1", each)


def adjust(war, *transfers, rolls=()):
    war.run(adjust_formations, war.armies[A], choices=[*transfers, None], rolls=rolls)


@pytest.mark.rule("ACS-ADJUST")
@pytest.mark.parametrize(("moved", "mp"), [([(0,)], 5), ([(0, 1)], 4), ([(0,), (1,), (2,)], 4)])
def test_receiving_more_than_one_battalion_costs_one_mp_for_the_turn(moved, mp):
    """The book's example: two battalions slow the Formation that they join, and one does not."""
    war, giver, taker = two_formations()
    adjust(war, *(Transfer(1, 2, elements) for elements in moved))
    count = sum(map(len, moved))
    assert (len(giver.living), giver.mp, len(taker.living), taker.mp) == (6 - count, 5, 1 + count, mp)
    assert 3 * war.armies[A].pool == 12 - count
    taker.new_turn()
    assert taker.mp == 5


@pytest.mark.rule("ACS-ADJUST")
def test_past_the_leadership_rating_each_adjustment_is_rolled_for_and_grows_harder():
    war, giver, taker = two_formations(9, skill=3)
    war.armies[A].pool = 0
    adjust(war, Transfer(1, 2, (0,)), Transfer(1, 2, (1,)), Transfer(1, NEW, (2,)), rolls=[6, 6, 4])
    assert [troop.number for troop in taker.living] == [9, 0]
    assert (len(giver.living), giver.mp, taker.mp) == (7, 4, 4)


@pytest.mark.rule("ACS-ADJUST")
def test_formations_split_and_merge_and_take_the_worse_morale_and_fatigue():
    war, first, second = two_formations(2, morale=2, fatigue=3)
    adjust(war, Transfer(1, NEW, (0,)), Transfer(1, 2, (1,)))
    split = war.armies[A][3]
    assert war.armies[A].formations == [second, split] and first.out == "merged"
    assert [(each.at, each.morale, each.fatigue) for each in (second, split)] == [("H1", 2, 3)] * 2


@pytest.mark.rule("ACS-ADJUST")
def test_an_adjustment_needs_the_same_hex_and_a_legal_formation():
    war, _, _ = two_formations(15)
    war.field(A, "H2")
    refusal = Adjust(war.battle.view(A)).refusal
    assert "same place" in refusal(Transfer(1, 3, (0,)))
    assert "the most is 15" in refusal(Transfer(2, 1, (15,)))
    assert "does not have" in refusal(Transfer(1, 2, (15,)))
    assert refusal(Transfer(1, NEW_RECON, (0,))) is None


@pytest.mark.rule("ACS-ADJUST", "ACS-FORMATION")
def test_aboard_ship_an_adjustment_costs_double_and_needs_the_same_orders():
    war = War(approach=True)
    ships = war.field(A, "O1", DROPSHIPS)
    for orders in "", "assault", "transport":
        war.field(A, "", MECHS, MECHS, MECHS, carrier=ships, orders=orders)
    assert "same orders" in Adjust(war.battle.view(A)).refusal(Transfer(2, 4, (1,)))
    adjust(war, Transfer(2, 3, (1, 2, 3)))
    assert war.armies[A].pool == 4 - 2


def totals(war, rolls=(7, 2), **named):
    war.run(roll_initiative, rolls=rolls, **named)
    return war.events[-1].facts["totals"]


def facing(a=(MECHS,), b=(MECHS,), force=(), **invasion):
    war = War(force, **invasion)
    for side, elements in (A, a), (B, b):
        for each in elements:
            war.field(side, "H1", each)
    return war


@pytest.mark.rule("ACS-INITIATIVE")
@pytest.mark.parametrize(
    ("changes", "total"),
    [
        ({}, 7 + 4 - 1),
        ({"skill": 2}, 7 + 8 + 1),
        ({"skill": 6}, 7 + 1 - 3),
        ({"loyalty": "fanatical"}, 7 + 4 - 1 + 2),
        ({"loyalty": "questionable"}, 7 + 4 - 1 - 2),
    ],
)
def test_initiative_adds_leadership_experience_and_loyalty(changes, total):
    war = facing([element(**changes)])
    assert totals(war, (7, 3)) == [total, 6]
    assert war.battle.first == (total < 6)


@pytest.mark.rule("ACS-INITIATIVE")
@pytest.mark.parametrize(("pv", "edge"), [(199, 0), (200, 1), (300, 2), (400, 3), (900, 3)])
def test_air_superiority_helps_the_side_that_has_it(pv, edge):
    war = facing([MECHS, replace(WING, pv=pv)], [MECHS, WING])
    assert totals(war) == [10 + edge, 5]
    assert war.world.air == (edge, -edge)


@pytest.mark.rule("ACS-INITIATIVE")
def test_broken_formations_and_command_skill_count():
    war = facing(force={"command_skill": 3})
    war.armies[A].broken = 2
    assert totals(war) == [10 + 3 - 2, 5]


@pytest.mark.rule("ACS-INITIATIVE")
def test_a_tie_goes_to_the_better_leader_and_then_is_rolled_again():
    war = facing(force={"doctrine": -1})
    assert totals(war, (8, 7)) == [10, 10] and war.battle.first == B
    war = facing()
    assert totals(war, (7, 7, 4, 5)) == [7, 8] and war.battle.first == B


@pytest.mark.rule("ACS-INITIATIVE")
def test_patrols_and_espionage_count_only_in_the_first_turn_of_the_approach():
    war = facing([MECHS, JUMPSHIPS], espionage=4, approach=True)
    war.field(B, "P1", DROPSHIPS, orders="patrol")
    assert totals(war, approach=True) == [14, 7]
    assert totals(war) == [10, 5]
    war.world.turn, war.armies[A].jump_bonus = 2, 2
    assert totals(war, approach=True) == [12, 5]


@pytest.mark.rule("ACS-INFILTRATE")
@pytest.mark.parametrize(("pv", "bonus"), [(50, 2), (49, 0)])
def test_an_infiltrated_garrison_gains_initiative_while_it_has_half_the_attackers_pv(pv, bonus):
    war = facing(b=[element(pv=pv)], fortifications=(Fortification("H1", "standard", 2, infiltrated=True),))
    assert totals(war) == [10, 5 + bonus]
