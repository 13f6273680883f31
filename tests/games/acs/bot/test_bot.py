"""The tactical bot, put in positions where the right choice is plain."""

from dataclasses import replace
from random import Random

import pytest

from mechforge.engine.dice import SeededDice
from mechforge.engine.match import Match
from mechforge.engine.random_bot import RandomBot
from mechforge.engine.table import Table
from mechforge.games.acs.bot.tactical import TacticalBot
from mechforge.games.acs.rules.aerospace import sortie
from mechforge.games.acs.rules.army import MEDIUM, SHORT
from mechforge.games.acs.rules.combat import FLANK
from mechforge.games.acs.rules.contacts import FOUGHT, TYPE
from mechforge.games.acs.rules.damage import take_damage
from mechforge.games.acs.rules.force import Facility, Force, Fortification, Invasion
from mechforge.games.acs.rules.forming import FormUp
from mechforge.games.acs.rules.geography import AWAY
from mechforge.games.acs.rules.movement import BOMBARD, BREAK_COVER, STAY
from mechforge.games.acs.rules.scouting import Scout
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.withdrawal import name_rear_guards
from tests.games.acs.wars import DROPSHIPS, GUNS, MECHS, WARSHIP, WING, A, B, War, duel, element, tables

CAPITAL = {
    "facilities": (Facility("H1", "minor capital", 132),),
    "fortifications": (Fortification("H1", "standard", 4),),
}
UNARMED = replace(DROPSHIPS, short=0, medium=0, long=0, pv=0)


def decide(decision):
    choice = TacticalBot(Random(1)).decide(decision)
    assert decision.refusal(choice) is None
    return choice


def met(war, side, at, *elements, **state):
    return war.field(side, at, *elements, known=FOUGHT, **state)


def test_it_masses_its_line_keeps_the_slow_apart_and_sends_out_its_best_scout():
    elements = [element(size=3)] * 8 + [element(type="CI", mp=1), element(size=1, mp=7), WING]
    war = War({"elements": elements})
    groups = decide(FormUp(war.battle.view(A), war.armies[A].troops))
    assert sorted(groups) == [(tuple(range(8)), False), ((8,), False), ((9,), True), ((10,), False)]


def test_it_scouts_what_it_does_not_know_and_then_hunts_scouts():
    war = War()
    war.field(A, "H8")
    met(war, B, "H1")
    unknown = war.field(B, "H2")
    war.field(B, "", recon=True)
    plan = decide(Scout(war.battle.view(A), 6))
    assert (plan.looks, len(plan.hunts)) == (((unknown.number, 4),), 2)


def test_it_attacks_the_enemy_that_it_can_beat_and_not_the_one_that_it_cannot():
    war = War()
    raiders = war.field(A, "H8", MECHS, MECHS)
    met(war, B, "H2", *[MECHS] * 6)
    assert not decide(war.orders(raiders)).target
    weak = met(war, B, "H19")
    assert decide(war.orders(raiders)).target == weak.number


def test_it_joins_a_fight_that_it_could_not_win_alone():
    war = War()
    enemy, late = met(war, B, "H1", *[MECHS] * 3), war.field(A, "H8")
    assert not decide(war.orders(late)).target
    war.lock(war.field(A, "H1", MECHS, MECHS), enemy)
    assert decide(war.orders(late)).target == enemy.number


@pytest.mark.parametrize(("attackers", "evades"), [(1, False), (4, True)])
def test_it_evades_only_a_stronger_enemy(attackers, evades):
    war = War()
    attacker, target = war.field(A, "H1", *[MECHS] * attackers), war.field(B, "H1", MECHS, MECHS)
    war.march(attacker, target=target, otherwise=decide, rolls=[12] * evades)
    assert bool(target.foes) != evades


def tactics(each, friends=0):
    war, _, _ = duel(each)
    for _ in range(friends):
        war.field(A, "H1")
    war.fight(rolls=[7, 7])
    return decide(war.asked[0])


def test_it_closes_as_far_as_its_guns_and_its_skill_reward():
    assert tactics(element(short=20, medium=20)).range == MEDIUM
    assert tactics(element(short=40, medium=10, skill=2)).range == SHORT
    assert tactics(element(short=10, medium=10, skill=0)).stance != 0
    assert tactics(element(skill=7)).stance == 0
    assert tactics(MECHS, friends=2).maneuver == FLANK


def test_it_wastes_no_more_fire_than_it_must_on_small_foes():
    war = War()
    line = war.field(A, "H1", *[MECHS] * 10)
    war.lock(line, *(war.field(B, "H1", element(armor=armor)) for armor in (4, 35, 300)))
    war.fight(rolls=[7] * 4)
    assert dict(decide(war.asked[0]).split) == {2: 20, 3: 30}


def test_a_garrison_stays_behind_its_walls_while_the_main_force_is_still_to_land():
    war = War(**CAPITAL, approach=True)
    garrison, vanguard = war.field(B, "H1", *[MECHS] * 3), met(war, A, "H2")
    assert decide(war.orders(garrison)).target == vanguard.number
    met(war, A, "", *[MECHS] * 9, carrier=war.field(A, "I1", DROPSHIPS))
    war.armies[A][3].known = 0
    assert decide(war.orders(garrison)) == STAY


def test_unarmed_transports_neither_draw_an_attack_nor_make_one():
    war = War()
    ships, troops = met(war, A, "H2", UNARMED), war.field(B, "H2")
    met(war, A, "H8", *[MECHS] * 5)
    assert not decide(war.orders(troops)).target
    war.lock(war.field(A, "H2", *[MECHS] * 5), troops)
    war.run(sortie, ships, otherwise=decide)
    assert not ships.foes


def test_its_guns_bombard_the_walls_once_the_garrison_is_busy():
    war = War(**CAPITAL)
    guns, garrison = war.field(A, "H2", GUNS), war.field(B, "H1", *[MECHS] * 3)
    war.lock(war.field(A, "H1", *[MECHS] * 5), garrison)
    assert decide(war.orders(guns)) == (("H1",), 0, BOMBARD)


def test_it_comes_out_of_hiding_to_take_an_unguarded_facility():
    war = War(**CAPITAL)
    met(war, B, "H14", *[MECHS] * 5)
    assert decide(war.orders(war.field(A, "H2", hidden=True))) == (("H1",), 0, BREAK_COVER)


def test_its_warships_go_for_the_transports_before_their_escort():
    war = War(approach=True)
    war.field(A, "M1", WING, known=TYPE)
    ships = war.field(A, "M1", DROPSHIPS, known=TYPE)
    assert decide(war.orders(war.field(B, "I1", WARSHIP))).target == ships.number


def mauled(**terms):
    war = War(**terms)
    remnant = war.field(A, "H2", MECHS, MECHS)
    met(war, B, "H5", *[MECHS] * 4)
    assert AWAY not in decide(war.orders(remnant)).path
    war.run(take_damage, remnant, 120, "a test")
    return war, remnant


def test_it_withdraws_when_it_is_beaten():
    war, remnant = mauled()
    assert decide(war.orders(remnant)).path[-1] == AWAY


def test_a_beaten_invader_makes_for_its_dropships_and_lifts_off():
    war, remnant = mauled(approach=True)
    war.field(A, "H9", DROPSHIPS)
    war.march(remnant, *decide(war.orders(remnant)).path)
    war.run(name_rear_guards, war.armies[A], otherwise=decide)
    assert (remnant.at, remnant.guard) == ("H9", True)


def wins(attackers, defenders, bots=(TacticalBot, TacticalBot), **terms):
    """The attacker's, of twenty."""
    forces = (Force("Red", "A", tuple(attackers), lent=(UNARMED,)), Force("Blue", "B", tuple(defenders)))
    setup, won = Setup(forces, tables(), Invasion(**terms)), 0
    for seed in range(20):
        table = Table(SeededDice(Random(seed)))
        won += Match(setup.play(table), table).play_out([bot(Random(seed)) for bot in bots]).winner == A
    return won


def test_it_beats_random_play_in_either_role():
    assert wins([MECHS] * 6, [MECHS] * 6, (TacticalBot, RandomBot)) >= 17
    assert wins([MECHS] * 6, [MECHS] * 6, (RandomBot, TacticalBot)) <= 3


def test_numbers_experience_and_walls_tell():
    assert wins([MECHS] * 6, [MECHS] * 3, approach=True, take_facilities=True, **CAPITAL) >= 18
    assert wins([element(skill=2)] * 3, [element(skill=5)] * 3) >= 18
    assert wins([MECHS] * 3, [MECHS] * 3, **CAPITAL) < wins([MECHS] * 3, [MECHS] * 3)
