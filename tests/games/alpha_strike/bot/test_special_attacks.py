"""The bot's use of special abilities, in set positions."""

import pytest

from mechforge.games.alpha_strike.bot.firing import choose_attack
from mechforge.games.alpha_strike.bot.shelling import aim_artillery
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.artillery import FireArtillery
from tests.games.alpha_strike.modern_table import WALL, battle, behind_a_wall, duel, side_decision, take_off
from tests.games.alpha_strike.tabletop import card, mech


def choice(state):
    return choose_attack(side_decision(state))


@pytest.mark.parametrize(("spotter", "keeps_attack"), [("0/0/0", False), ("3/3/3", True)])
def test_a_hidden_unit_fires_indirectly_and_a_well_armed_spotter_keeps_its_attack(spotter, keeps_attack):
    state = behind_a_wall(card("4/4/4", "IF4"), card(spotter))
    assert choice(state) == Attack(0, "weapon", 2, spotter=1, spotter_attacks=keeps_attack)


def test_a_feeble_indirect_shot_is_not_worth_spoiling_a_heavy_one():
    assert choice(behind_a_wall(card("1/1/1", "IF0*"), card("6/6/6"))).kind == "hold"


def test_a_hidden_unit_goes_before_its_spotter_can_fire():
    south = [mech(40, 20, card("2/2/2", "IF1")), mech(24, 5, card("4/4/4", "IF4"))]
    attack = choice(battle(south, [mech(24, 25)], WALL))
    assert (attack.unit, attack.spotter) == (1, 0)


def test_a_turret_fires_at_an_enemy_behind():
    state = duel(card("3/3/2", "TUR(2/2/2)"))
    state.units[0].facing = 180
    assert choice(state) == Attack(0, "weapon", 1)


def test_a_member_of_a_network_fires_at_the_enemy_that_its_friend_is_close_to():
    south = [mech(2, 2, card("3/3/3", "C3M")), mech(2, 37, card("1/1/1", "C3S"))]
    assert choice(battle(south, [mech(20, 10), mech(2, 42)])).target == 3


def test_flak_prefers_the_enemy_in_the_air():
    state = battle([mech(24, 2, card("2/2/2", "FLK2/2/2"))], [mech(20, 20), mech(28, 20)])
    take_off(state.units[2])
    assert choice(state).target == 2


@pytest.mark.parametrize(("inches", "overheat"), [(10, 1), (22, 0)])
def test_myomer_is_warmed_only_when_an_enemy_will_be_in_reach(inches, overheat):
    assert choice(duel(card("2/2/0", "TSM", "MEL", size=3), inches=inches)).overheat == overheat


def shell(*friends, enemies):
    state = battle([mech(24, 2, card("0/0/0", "ARTS-1")), *friends], enemies)
    return aim_artillery(FireArtillery(0, state, state.units[0], "ARTS"))


def test_artillery_aims_between_two_enemies_that_one_blast_can_catch():
    assert shell(enemies=[mech(5, 30), mech(22, 30), mech(26, 30)]).at == (24, 30)


def test_artillery_keeps_its_blast_off_a_friend():
    assert shell(mech(24, 28.5), enemies=[mech(24, 30)]).at == (24, 32)
