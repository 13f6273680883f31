"""Map set-up, attacks of opportunity, the order of a turn, and victory."""

from dataclasses import replace

import pytest

from mechforge.games.acs.rules.army import RETREATED
from mechforge.games.acs.rules.combat import Engage, Tactics
from mechforge.games.acs.rules.damage import remove_from_play, take_damage
from mechforge.games.acs.rules.deployment import (
    Deploy,
    HoldBack,
    PlaceFirst,
    Station,
    attacks_of_opportunity,
    set_up_maps,
    starting_hexes,
    starting_sectors,
)
from mechforge.games.acs.rules.force import Facility, Fortification
from mechforge.games.acs.rules.movement import STAY, March, Move
from mechforge.games.acs.rules.scouting import Reconnaissance, Scout
from mechforge.games.acs.rules.turn import play_turn
from mechforge.games.acs.rules.victory import verdict, verdict_at_the_limit
from tests.games.acs.wars import DROPSHIPS, JUMPSHIPS, MECHS, WARSHIP, WING, A, B, War, element, lost

OUTER = ["O11", "O12", "O1", "O5", "O6", "O7"]


def idle(decision):
    """Do nothing, or else the first thing offered."""
    return {Scout: Reconnaissance(), Engage: Tactics()}.get(type(decision), decision.candidates()[0])


def sectors(war, formation):
    return starting_sectors(war.world, formation, "P")


@pytest.mark.rule("ACS-APPROACHSETUP")
def test_the_attacker_starts_on_the_periphery_and_the_defenders_jump_ships_beyond_the_inner_zone():
    war = War(approach=True)
    assert sectors(war, war.field(A, "", WARSHIP)) == [f"P{n}" for n in range(1, 7)]
    for each in WARSHIP, JUMPSHIPS:
        assert sectors(war, war.field(B, "", each)) == [*(f"M{n}" for n in range(1, 13)), *OUTER, "P1", "P4"]


@pytest.mark.rule("ACS-APPROACHSETUP")
def test_a_quarter_of_the_defenders_other_craft_may_start_far_out_and_patrols_do_not_count():
    war = War(approach=True)
    first, second, _, _ = (war.field(B, "", WING) for _ in range(4))
    patrol = war.field(B, "P1", replace(WING, pv=900), orders="patrol")
    assert sectors(war, patrol) == ["P1", "P4"]
    assert sectors(war, first)[18:] == [*OUTER, "P1", "P4"]
    assert len(sectors(war, war.field(B, "", replace(WING, pv=134)))) == 18
    first.at = "O1"
    assert {sector[0] for sector in sectors(war, second)} == {"I", "M"}


def invasion(*rolls, **terms):
    war = War(approach=True, **terms)
    troops, wing, ships = war.field(A, ""), war.field(A, "", WING), war.field(A, "", DROPSHIPS)
    war.field(B, "")
    war.field(B, "", WARSHIP)
    war.run(set_up_maps, rolls=[*rolls, 12, 2], otherwise=idle)
    return war, troops, wing, ships


@pytest.mark.rule("ACS-APPROACHSETUP")
def test_both_sides_deploy_in_space_unseen_and_troops_start_aboard():
    war, troops, wing, ships = invasion()
    stations = [decision for decision in war.asked if isinstance(decision, Station)]
    assert [(each.side, each.view.enemy) for each in stations] == [(A, []), (B, [])]
    assert (troops.at, troops.carrier, wing.at, ships.at) == ("", ships, "P1", "P1")


@pytest.mark.rule("ACS-APPROACHSETUP")
@pytest.mark.parametrize(("roll", "at", "bonus", "damage"), [(8, "M1", 2, 0), (6, "P1", 0, 10)])
def test_a_pirate_point_needs_a_roll_and_a_misjump_ends_at_a_standard_point(roll, at, bonus, damage):
    war, _, _, ships = invasion(roll, jump="M")
    assert (ships.at, war.armies[A].jump_bonus, *lost(ships)) == (at, bonus, damage)


@pytest.mark.rule("ACS-GROUNDSETUP")
@pytest.mark.parametrize(("first", "order"), [(True, [B, A, B, A]), (False, [A, B, A, B])])
def test_the_winner_of_initiative_says_who_places_first_and_no_hex_is_shared_with_an_enemy(first, order):
    war = War()
    formations = [war.field(side, "") for side in (A, A, B, B)]
    scouts = war.field(A, "", recon=True)
    war.run(set_up_maps, rolls=[2, 12], otherwise=lambda d: first if isinstance(d, PlaceFirst) else idle(d))
    assert [each.side for each in war.asked if isinstance(each, PlaceFirst)] == [B]
    assert [each.side for each in war.asked if isinstance(each, Deploy)] == order
    assert [each.at for each in formations] == (
        ["H2", "H2", "H1", "H1"] if first else ["H1", "H1", "H2", "H2"]
    )
    assert scouts.at == ""


@pytest.mark.rule("ACS-GROUNDSETUP")
def test_fighters_start_at_an_air_base_or_with_dropships_and_the_attacker_outside_the_works():
    war = War(
        air_bases=("H3",),
        fortifications=(Fortification("H1", "standard", 1),),
        facilities=(Facility("H2", "supply depot", 132),),
    )
    war.field(B, "H4", DROPSHIPS)
    assert starting_hexes(war.battle.view(B), war.field(B, "", WING)) == ["H3", "H4"]
    assert starting_hexes(war.battle.view(A), war.field(A, ""))[:2] == ["H3", "H5"]


@pytest.mark.rule("ACS-OPPORTUNITY")
def test_defenders_held_back_fall_on_a_formation_that_came_as_transport():
    """The book's example: two commands that defend fight at once, and one that has just arrived does not."""
    war = War()
    militia, guards = (war.field(A, "", orders=orders) for orders in ("transport", "assault"))
    tigers, regulars, arrivals = (war.field(B, "", orders=orders) for orders in ("defend", "", "assault"))
    war.run(set_up_maps, rolls=[12, 2], otherwise=lambda d: isinstance(d, HoldBack) or idle(d))
    assert [bool(each.at) for each in (tigers, regulars, arrivals)] == [False, False, True]
    war.run(attacks_of_opportunity, rolls=[7, 7, 7, 12, 12], otherwise=idle)
    assert tigers.at == regulars.at == militia.at
    assert war.needed("combat") == [7, 5, 5]
    assert lost(militia, guards, tigers, regulars) == [20, 0, 10, 0]


@pytest.mark.rule("ACS-OPPORTUNITY")
def test_there_is_no_attack_of_opportunity_on_an_assault():
    war = War()
    war.field(A, "", orders="assault")
    defender = war.field(B, "", orders="defend")
    war.run(set_up_maps, rolls=[12, 2], otherwise=lambda d: isinstance(d, HoldBack) or idle(d))
    assert defender.at and not defender.waiting


@pytest.mark.rule("ACS-TURN")
def test_a_turn_plays_the_approach_then_the_ground_and_ends_with_fatigue():
    war = War()
    for side in A, B:
        war.field(side, "M1", replace(WARSHIP, long=5))
        war.field(side, "H1")

    def answer(decision):
        if isinstance(decision, March):
            return Move((), 1 if decision.formation.at == "M1" else 2)
        return idle(decision)

    war.run(play_turn, rolls=[12, 2, 7, 7, 12, 2, 12, 2, 7, 7, 12, 12], otherwise=answer)
    fight = ["attack", "combat", "combat", "damage", "damage"]
    kinds = [event.kind for event in war.events if event.kind != "phase"]
    assert kinds == ["turn", "initiative", *fight, "initiative", "initiative", *fight, "morale", "morale"]
    assert [each.fatigue for each in war.battle.formations] == [1] * 4


@pytest.mark.rule("ACS-TURN", "ACS-MOVE")
@pytest.mark.parametrize(
    ("rolls", "counts", "order"),
    [
        ((12, 2), (2, 2), "BABA"),
        ((2, 12), (2, 2), "ABAB"),
        ((12, 2), (3, 1), "AABA"),
        ((12, 2), (1, 3), "BBBA"),
    ],
)
def test_the_second_initiative_roll_decides_who_moves_last(rolls, counts, order):
    war = War()
    for side, at in (A, "H8"), (B, "H14"):
        for _ in range(counts[side]):
            war.field(side, at)
    war.run(play_turn, rolls=[*rolls[::-1], *rolls], otherwise=idle)
    assert "".join("AB"[each.side] for each in war.asked if isinstance(each, March)) == order


@pytest.mark.rule("ACS-TURN", "ACS-LEADERSHIP")
def test_a_new_turn_refills_the_pool_and_remembers_only_last_turns_broken():
    war = War()
    war.field(A, "H8")
    war.field(B, "H14")
    army = war.armies[A]
    army.pool, army.broken, army.breaking = 0, 3, 1
    war.run(play_turn, rolls=[12, 2] * 2, otherwise=lambda d: STAY if isinstance(d, March) else idle(d))
    assert (army.pool, army.broken, army.breaking) == (4, 1, 0)


def test_an_army_is_beaten_when_no_unbroken_ground_troops_are_left_in_its_line():
    war = War()
    war.field(A, "H8")
    line = war.field(B, "H1", morale=RETREATED - 1)
    war.field(B, "H1", WING)
    war.field(B, "", recon=True)
    assert verdict(war.battle) is None
    line.morale = RETREATED
    assert verdict(war.battle) == (A, "an army was driven into retreat")


@pytest.mark.rule("ACS-MORALE")
@pytest.mark.parametrize(
    ("damage", "initiative", "winner"), [(99, A, B), (101, B, A), (100, A, A), (100, B, B)]
)
def test_if_both_break_the_larger_share_of_armor_wins_and_then_the_initiative(damage, initiative, winner):
    war = War()
    red, blue = war.field(A, "H1", morale=RETREATED), war.field(B, "H1", MECHS, MECHS, morale=RETREATED)
    war.run(take_damage, red, 50, "a test")
    war.run(take_damage, blue, damage, "a test")
    war.battle.first = initiative
    assert verdict(war.battle) == (winner, "both armies broke together")


@pytest.mark.parametrize(
    ("red_fate", "blue_fate", "reason"),
    [
        ("destroyed", "", "one army was destroyed or surrendered as the other was driven into retreat"),
        ("", "surrendered", "one army was destroyed or surrendered as the other was driven into retreat"),
        ("withdrawn", "", "one army was driven into retreat as the other withdrew"),
        ("destroyed", "destroyed", "both armies were destroyed or surrendered"),
        ("withdrawn", "withdrawn", "both armies withdrew"),
    ],
)
def test_armies_beaten_in_one_turn_are_said_to_have_broken_only_if_both_did(red_fate, blue_fate, reason):
    war = War()
    for side, fate in (A, red_fate), (B, blue_fate):
        formation = war.field(side, "H1", morale=RETREATED)
        if fate:
            formation.army.remove(formation, fate)
    assert verdict(war.battle)[1] == reason


def surrender(war, formation):
    war.run(lambda _battle, table: remove_from_play(table, formation, "surrendered"))


@pytest.mark.rule("ACS-MORALE")
@pytest.mark.parametrize(("blue_surrenders", "winner"), [(False, B), (True, None)])
def test_an_army_that_has_surrendered_does_not_win_on_armor(blue_surrenders, winner):
    war = War()
    red = war.field(A, "H1", morale=RETREATED)
    war.field(A, "", recon=True)
    blue = war.field(B, "H1", morale=RETREATED)
    war.run(take_damage, blue, 90, "a test")
    surrender(war, red)
    if blue_surrenders:
        surrender(war, blue)
    assert verdict(war.battle)[0] == winner


@pytest.mark.rule("ACS-MORALE")
def test_the_armor_of_prisoners_does_not_count_when_both_armies_break():
    war = War()
    war.field(A, "H1", morale=RETREATED)
    prisoners = war.field(A, "H2", morale=RETREATED)
    blue = war.field(B, "H1", morale=RETREATED)
    war.run(take_damage, blue, 10, "a test")
    surrender(war, prisoners)
    assert verdict(war.battle) == (B, "both armies broke together")


@pytest.mark.parametrize(("pv", "hidden", "winner"), [(150, False, A), (149, False, None), (150, True, B)])
def test_at_the_turn_limit_half_as_much_again_in_the_open_wins(pv, hidden, winner):
    war = War()
    war.field(A, "H8", element(pv=pv), hidden=hidden)
    war.field(B, "H1")
    assert verdict_at_the_limit(war.battle)[0] == winner
