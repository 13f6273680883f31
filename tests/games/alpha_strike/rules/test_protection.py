"""Special armors and shields."""

import pytest

from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.support import Call, call_support
from tests.games.alpha_strike.modern_table import behind_a_wall, carry_out, duel, take_off
from tests.games.alpha_strike.tabletop import (
    HIT,
    NO_CRITICAL,
    attack,
    attack_roll,
    card,
    hands,
    rolling,
    through,
)


def armored(*specials):
    return card("1/1/1", *specials, armor=20)


def taken_from(attacker, target, *, inches=4, edition="modern", **how):
    state = duel(attacker, target, inches=inches, edition=edition)
    attack(state, HIT, **how)
    return state.units[1].taken


def taken_from_support(name, target):
    state = duel(None, target, inches=10)
    call = Call(name, at=state.units[1].spot.at) if state.tables.support[name].area else Call(name, 1)
    table = rolling(HIT)
    through(call_support(state, table, hands([name])[0]), table, call)
    return state.units[1].taken


@pytest.mark.rule("CE-RFA")
@pytest.mark.parametrize(
    ("damage", "specials", "taken"),
    [(5, ["ENE"], 2), (1, ["ENE"], 1), (5, [], 4), (1, [], 1), (5, ["ENE", "REL"], 5)],
)
def test_reflective_armor_halves_energy_and_takes_one_from_other_fire(damage, specials, taken):
    attacker = card(f"{damage}/1/1", *specials)
    assert taken_from(attacker, armored("RFA")) == taken
    assert taken_from(attacker, armored("RFA"), edition="book") == damage


@pytest.mark.rule("CE-RFA")
def test_reflective_armor_doubles_blows_and_blasts():
    assert taken_from(card(size=3), armored("RFA"), inches=1, kind="physical") == 6
    assert taken_from_support("heavy bombing", armored("RFA")) == 4
    assert taken_from_support("heavy strike", armored("RFA")) == 1


@pytest.mark.rule("CE-RFA")
@pytest.mark.parametrize(("armor", "value", "heat"), [("RFA", 3, 1), ("RFA", 1, 1), ("FR", 2, 0)])
def test_reflective_armor_halves_heat_and_fire_resistant_armor_stops_it(armor, value, heat):
    state = duel(card("4/4/0", f"HT{value}/-/-"), armored(armor))
    attack(state, HIT)
    assert state.units[1].outside_heat == heat


@pytest.mark.rule("CE-RCA")
@pytest.mark.parametrize(
    ("damage", "specials", "taken"),
    [(4, ["SRM2/2"], 3), (5, ["LRM3/1/1"], 3), (4, ["LRM-/2/2"], 4), (1, ["SRM1/1"], 1), (4, ["AC2/2/-"], 4)],
)
def test_reactive_armor_stops_half_of_the_missiles(damage, specials, taken):
    assert taken_from(card(f"{damage}/1/1", *specials), armored("RCA")) == taken


@pytest.mark.rule("CE-RCA")
def test_reactive_armor_halves_blasts_and_flak():
    assert taken_from_support("heavy bombing", armored("RCA")) == 1
    assert taken_from_support("light bombing", armored("RCA")) == 1
    state = duel(card("4/4/4", "FLK3/3/3"), armored("RCA"))
    take_off(state.units[1])
    attack(state, attack_roll(state).target_number - 1)
    assert state.units[1].taken == 1


@pytest.mark.rule("CE-CR")
@pytest.mark.parametrize(
    ("roll", "attacker", "hits"),
    [
        (2, [], {}),
        (3, [], {}),
        (5, [], {"engine": 1}),
        (12, [], {"fire control": 1}),
        (12, ["REL"], {"engine": 1}),
    ],
)
def test_critical_rolls_against_resistant_armor_are_two_lower(roll, attacker, hits):
    state = duel(card("3/3/2", *attacker), card("1/1/1", "CR", armor=2))
    attack(state, HIT, roll)
    assert (state.units[1].hits, state.units[1].fate) == (hits, "")


@pytest.mark.rule("CE-BAR")
@pytest.mark.parametrize("armor", [5, 2])
def test_every_hit_on_low_barrier_armor_rolls_one_critical_hit(armor):
    state = duel(None, card("1/1/1", "BAR", armor=armor))
    attack(state, HIT, 4)
    assert state.units[1].hits == {"fire control": 1}


@pytest.mark.rule("CE-BAR")
def test_the_box_rolls_nothing_for_low_barrier_armor():
    assert not attack(duel(None, card("1/1/1", "BAR"), edition="book"), HIT).told("critical")


def test_armored_components_stop_only_the_first_critical_roll():
    state = duel(card("1/1/1"), card("1/1/1", "ARM", armor=0))
    assert not attack(state, HIT).told("critical")
    assert attack(state, HIT, NO_CRITICAL).told("critical")


def test_ballistic_reinforced_armor_halves_the_fire_of_units_with_cannon_or_missiles():
    assert taken_from(card("5/4/2", "AC2/2/-"), armored("BRA")) == 2
    assert taken_from(card("5/4/2"), armored("BRA")) == 5


def test_impact_resistant_armor_softens_blows_and_worsens_critical_rolls():
    assert taken_from(card(size=3), armored("IRA"), inches=1, kind="physical") == 2
    state = duel(None, card("1/1/1", "IRA", armor=2))
    attack(state, HIT, 12)
    assert (state.units[1].hits, state.units[1].fate) == ({"engine": 1}, "")


def test_a_shield_stops_a_point_of_direct_fire_and_spoils_its_bearers_aim():
    assert taken_from(card("1/1/1"), armored("SHLD")) == 0
    assert attack_roll(duel(armored("SHLD"))).target_number == 7
    state = behind_a_wall(target=armored("SHLD"))
    carry_out(state, Attack(0, "weapon", 2, spotter=1), HIT)
    assert state.units[2].taken == 2


@pytest.mark.parametrize(
    ("code", "mode", "needed"), [("MAS", "standstill", 7), ("LMAS", "standstill", 6), ("MAS", "ground", 6)]
)
def test_mimetic_armor_hides_a_unit_that_stands_still(code, mode, needed):
    state = duel(None, armored(code))
    state.units[1].mode = mode
    assert attack_roll(state).target_number == needed
