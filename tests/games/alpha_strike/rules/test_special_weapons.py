"""Indirect fire, turrets, flak, missiles, fire control and myomer. A plain short shot needs 4 + TMM 2."""

import pytest

from mechforge.games.alpha_strike.rules.aiming import Attack
from tests.games.alpha_strike.modern_table import (
    WALL,
    battle,
    behind_a_wall,
    carry_out,
    duel,
    side_decision,
    take_off,
)
from tests.games.alpha_strike.tabletop import (
    D6,
    HIT,
    MISS,
    attack,
    attack_refusal,
    attack_roll,
    card,
    disc,
    end_turn,
    mech,
    pips,
)

INDIRECT = Attack(0, "weapon", 2, spotter=1)


def indirect_roll(state, **others):
    return attack_roll(state, target=2, spotter=1, **others)


def indirect_refusal(state, **others):
    return attack_refusal(state, target=2, spotter=1, **others)


def facing_away(state):
    state.units[0].facing = 180
    return state


@pytest.mark.rule("CE-IF")
def test_indirect_fire_is_one_harder_at_its_own_range_and_deals_the_if_value():
    state = behind_a_wall()
    assert attack_refusal(state, target=2) == "there is no line of sight"
    assert indirect_roll(state).target_number == 4 + 2 + 2 + 1
    carry_out(state, INDIRECT, 9)
    assert pips(state.units[2]) == (3, 4)


@pytest.mark.rule("CE-IF")
def test_the_box_has_no_indirect_fire():
    assert indirect_refusal(behind_a_wall(edition="book"))


@pytest.mark.rule("CE-IF")
@pytest.mark.parametrize(
    ("own", "spotters", "needed"),
    [("standstill", "standstill", 7), ("jump", "ground", 11), ("ground", "jump", 11)],
)
def test_both_units_movement_counts(own, spotters, needed):
    state = behind_a_wall()
    state.units[0].mode = own
    state.units[1].mode = spotters
    assert indirect_roll(state).target_number == needed


@pytest.mark.rule("CE-IF")
def test_only_the_woods_in_the_spotters_way_count():
    assert indirect_roll(behind_a_wall(None, None, None, disc("woods", 32, 22.5, 3, 2))).target_number == 10
    assert indirect_roll(behind_a_wall(None, None, None, disc("woods", 24, 18, 3, 2))).target_number == 9


@pytest.mark.rule("CE-IF")
def test_a_spotter_that_also_attacks_makes_both_one_harder():
    state = behind_a_wall()
    assert attack_roll(state, unit=1, target=2).target_number == 8
    assert indirect_roll(state, spotter_attacks=True).target_number == 10
    carry_out(state, INDIRECT._replace(spotter_attacks=True), MISS)
    assert side_decision(state).units == [state.units[1]]
    assert attack_roll(state, unit=1, target=2).target_number == 9


@pytest.mark.rule("CE-IF")
def test_a_spotter_cannot_escape_that_modifier_by_the_order_of_attacks():
    state = behind_a_wall()
    carry_out(state, INDIRECT, MISS)
    assert side_decision(state).units == []

    state = behind_a_wall()
    carry_out(state, Attack(1, "weapon", 2), MISS)
    assert indirect_refusal(state) == "a spotter must be named before it attacks"

    state = behind_a_wall()
    carry_out(state, Attack(1, "hold"))
    assert indirect_roll(state).target_number == 9


@pytest.mark.rule("CE-IF")
@pytest.mark.parametrize(("y", "spots"), [(3.8, True), (3.7, False)])
def test_a_spotter_must_be_within_42_inches(y, spots):
    south = [mech(2, 47, card("3/3/3", "IF2"), facing=90), mech(30, y)]
    state = battle(south, [mech(30, 47)], disc("hill", 15, 47, 6, 5))
    assert (indirect_refusal(state) is None) == spots


@pytest.mark.rule("CE-IF")
def test_what_indirect_fire_cannot_do():
    assert "overheating" in indirect_refusal(behind_a_wall(card("3/3/3", "IF2", overheat=1)), overheat=1)
    assert "no IF value" in indirect_refusal(behind_a_wall(card()))
    assert "firing arc" in indirect_refusal(facing_away(behind_a_wall()))
    in_sight = battle([mech(24, 5, card("3/3/3", "IF2")), mech(40, 20)], [mech(24, 25)])
    assert "that it sees" in indirect_refusal(in_sight)
    both_hidden = battle([mech(24, 5, card("3/3/3", "IF2")), mech(24, 2)], [mech(24, 25)], WALL)
    assert indirect_refusal(both_hidden) == "the spotter has no line of sight"
    sprinted = behind_a_wall()
    sprinted.units[1].mode = "sprint"
    assert indirect_refusal(sprinted)


@pytest.mark.rule("CE-IF")
def test_a_weapon_hit_lowers_the_if_value_only_from_the_next_turn():
    state = behind_a_wall()
    state.units[0].hits["weapon"] = 1
    assert indirect_roll(state).damage.points == 2
    end_turn(state)
    assert indirect_roll(state).damage.points == 1


TURRETED = card("4/4/2", "FLK1/1/1", "HT1/1/-", "TUR(2/1/-,HT1/-/-)")


@pytest.mark.rule("CE-TUR")
@pytest.mark.parametrize(("inches", "damage", "heat"), [(4, 2, 1), (10, 1, 0)])
def test_outside_the_front_arc_only_the_turret_fires(inches, damage, heat):
    state = duel(TURRETED, inches=inches)
    take_off(state.units[1])
    ahead = attack_roll(state)
    assert (ahead.damage.points, ahead.heat, ahead.flak.points) == (4, 1, 1)
    astern = attack_roll(facing_away(state))
    assert (astern.damage.points, astern.heat, astern.flak.points) == (damage, heat, 0)


@pytest.mark.rule("CE-TUR")
def test_a_turret_needs_a_value_at_that_range_and_the_box_has_none():
    assert attack_refusal(facing_away(duel(TURRETED, inches=30))) == "the unit deals no damage at that range"
    assert "firing arc" in attack_refusal(facing_away(duel(TURRETED, edition="book")))


@pytest.mark.rule("CE-TUR")
def test_a_turret_fires_indirectly_with_its_own_if_value():
    state = facing_away(behind_a_wall(card("3/3/3", "IF2", "TUR(1/1/1, IF1)")))
    assert indirect_roll(state).damage.points == 1


@pytest.mark.rule("CE-TUR")
@pytest.mark.parametrize(
    ("specials", "armor"), [(["AMS"], 1), (["AMS", "TUR(AMS)"], 2), (["TUR(1/1/1,AMS)"], 2)]
)
def test_an_anti_missile_system_in_a_turret_guards_the_rear(specials, armor):
    state = duel(card("3/3/2", "LRM1/1/1"), card("3/3/2", *specials), facing=0)
    attack(state, HIT)
    assert state.units[1].armor == armor


@pytest.mark.rule("CE-FLK")
@pytest.mark.parametrize(("missed_by", "armor"), [(0, 2), (1, 3), (2, 3), (3, 5)])
def test_flak_damages_an_airborne_target_on_a_near_miss(missed_by, armor):
    state = duel(card("3/3/2", "FLK1/2/1"), inches=10)
    take_off(state.units[1])
    attack(state, attack_roll(state).target_number - missed_by)
    assert state.units[1].armor == armor


@pytest.mark.rule("CE-FLK")
def test_flak_does_nothing_to_a_target_on_the_ground():
    state = duel(card("3/3/2", "FLK1/2/1"))
    attack(state, 5)
    assert state.units[1].armor == 5


@pytest.mark.rule("CE-LRM")
@pytest.mark.parametrize(
    ("code", "damage", "intercepted"), [("LRM", 1, True), ("SRM", 2, True), ("AC", 3, False)]
)
def test_one_kind_of_weapon_may_fire_alone(code, damage, intercepted):
    attacker = card("6/6/2", "LRM1/1/1", "SRM2/2", "AC3/3/-")
    shot = attack_roll(duel(attacker, card("1/1/1", "AMS")), using=code)
    assert (shot.damage.points, shot.intercepted) == (damage, intercepted)
    assert attack_refusal(duel(attacker, edition="book"), using=code)
    assert attack_refusal(duel(), using=code)


@pytest.mark.rule("CE-LRM")
@pytest.mark.parametrize(("edition", "damage", "armor"), [("modern", 3, 3), ("modern", 1, 4), ("book", 3, 2)])
def test_short_range_missiles_set_off_an_anti_missile_system(edition, damage, armor):
    state = duel(card(f"{damage}/1/0", "SRM1/1"), card("1/1/1", "AMS"), edition=edition)
    attack(state, HIT)
    assert state.units[1].armor == armor


@pytest.mark.rule("CE-AFC")
@pytest.mark.parametrize(
    ("kind", "specials", "modifier"),
    [
        ("IM", [], 1),
        ("IM", ["BFC"], 1),
        ("IM", ["AFC"], 0),
        ("SV", [], 2),
        ("SV", ["BFC"], 1),
        ("SV", ["AFC"], 0),
        ("CV", [], 0),
    ],
)
def test_poor_fire_control_spoils_weapon_attacks(kind, specials, modifier):
    attacker = card("3/3/2", *specials, type=kind)
    assert attack_roll(duel(attacker)).target_number == 6 + modifier
    assert attack_roll(duel(attacker, edition="book")).target_number == 6


@pytest.mark.rule("CE-AFC")
def test_fire_control_does_not_matter_to_a_physical_attack():
    assert attack_roll(duel(card(type="IM"), inches=1), "physical").target_number == 6


@pytest.mark.rule("CE-TSM")
@pytest.mark.parametrize(
    ("edition", "heat", "move", "damage"),
    [("modern", 0, 10, 3), ("modern", 1, 12, 4), ("modern", 2, 8, 4), ("modern", 3, 6, 4), ("book", 1, 8, 3)],
)
def test_hot_triple_strength_myomer_moves_faster_and_hits_harder(edition, heat, move, damage):
    state = duel(card("3/3/2", "TSM", "MEL"), inches=1, edition=edition)
    unit = state.units[0]
    unit.heat = heat
    unit.apply_effects()
    assert (unit.move, attack_roll(state, "physical").damage.points) == (move, damage)


@pytest.mark.rule("CE-TSM")
def test_a_unit_with_no_overheat_value_may_warm_its_myomer_for_no_more_damage():
    state = duel(card("3/3/2", "TSM"))
    attack(state, HIT, overheat=1)
    end_turn(state)
    assert (state.units[0].heat, state.units[1].armor) == (1, 2)
    assert attack_refusal(state, overheat=1)


@pytest.mark.parametrize(("code", "needed"), [("I-TSM", 8), ("TSMX", 6)])
def test_industrial_and_prototype_myomer_need_no_heat(code, needed):
    blow = attack_roll(duel(card("3/3/2", code), inches=1), "physical")
    assert (blow.target_number, blow.damage.points) == (needed, 3)


@pytest.mark.rule("CE-IF")
@pytest.mark.parametrize(("die", "armor"), [(3, 5), (4, 4)])
def test_minimal_indirect_fire_rolls_for_its_point(die, armor):
    state = behind_a_wall(card("3/3/3", "IF0*"))
    carry_out(state, INDIRECT, HIT, D6(die))
    assert state.units[2].armor == armor


@pytest.mark.rule("CE-IF")
def test_indirect_fire_gains_nothing_from_behind_or_from_a_network():
    state = behind_a_wall(card("3/3/3", "IF2", "C3M"), card("1/1/1", "C3S"))
    state.units[1].spot = state.terrain.spot((28, 25))
    state.units[2].facing = 0
    shot = indirect_roll(state)
    assert (shot.target_number, shot.damage.points + shot.extra) == (9, 2)
