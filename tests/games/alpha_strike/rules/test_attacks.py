from random import Random

import pytest

from mechforge.engine.dice import ODDS, SeededDice
from mechforge.engine.match import Match
from mechforge.engine.table import Table
from mechforge.engine.tabletop import step
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.combat import make_attack
from mechforge.games.alpha_strike.rules.to_hit import ATTACKER_MOVEMENT, gunnery, target_movement
from mechforge.games.alpha_strike.rules.turn import combat_phase
from tests.games.alpha_strike.tabletop import (
    D6,
    HIT,
    MISS,
    NO_CRITICAL,
    attack,
    attack_decision,
    attack_refusal,
    attack_roll,
    battle,
    building,
    card,
    disc,
    duel,
    end_turn,
    force,
    hands,
    mech,
    move,
    move_refusal,
    pips,
    rolling,
    strip,
)  # fmt: skip

WAYS_IN_36 = {2: 36, 3: 35, 4: 33, 5: 30, 6: 26, 7: 21, 8: 15, 9: 10, 10: 6, 11: 3, 12: 1, 13: 0}


@pytest.mark.rule("AS-CARD")
def test_a_unit_plays_by_the_figures_on_its_card():
    state = duel(card("4/3/0*", size=3, move='10"/8"j', tmm=2, armor=6, structure=5, overheat=1), skill=3)
    unit = state.units[0]
    assert (unit.move, unit.jump, unit.tmm, unit.skill, *pips(unit)) == (10, 8, 2, 3, 6, 5)
    assert [str(value) for value in unit.damage] == ["4", "3", "0*"]
    assert attack_refusal(state, overheat=1) is None
    assert "Overheat Value is 1" in attack_refusal(state, overheat=2)


@pytest.mark.rule("AS-DECLARE")
def test_each_unit_attacks_once_or_passes_and_a_sprinter_not_at_all():
    state = battle([mech(20, 10), mech(24, 10), mech(28, 10)], [mech(24, 20)])
    state.units[2].mode = "sprint"
    table = rolling(MISS)
    match = Match(combat_phase(state, table, hands()[0]), table)
    assert match.decision.refusal(Attack(2, "weapon", 3))
    assert match.decision.refusal(Attack(0, "weapon", 1))
    match.choose(Attack(1, "weapon", 3))
    assert match.decision.refusal(Attack(1, "weapon", 3))
    match.choose(Attack(0))
    assert match.decision is None


@pytest.mark.rule("AS-LOS")
def test_a_hill_as_tall_as_a_mech_blocks_sight_unless_the_viewer_stands_above_it():
    assert "line of sight" in attack_refusal(duel(None, None, strip("hill", 6, 8, 2), inches=12))
    assert "line of sight" in attack_refusal(duel(None, None, building(24, 8), inches=12))
    assert attack_refusal(duel(None, None, strip("hill", 0, 3, 2), strip("hill", 6, 8, 2), inches=12)) is None


@pytest.mark.rule("AS-LOS")
def test_mechs_do_not_block_sight_and_those_in_contact_always_have_it():
    state = battle([mech(24, 2), mech(24, 5)], [mech(24, 12), mech(24, 8)])
    assert attack_roll(state, target=2).target_number == 4 + 2 + 2
    assert attack_refusal(duel(None, None, strip("hill", 2.6, 2.65, 2), inches=0), "physical") is None


@pytest.mark.rule("AS-COVER", "AS-LOS")
@pytest.mark.parametrize(("far_edge", "cover"), [(10, 0), (14.9, 0), (15, 0), (15.1, 1), (19, 1)])
def test_a_low_hill_is_cover_when_it_hides_over_a_third(far_edge, cover):
    # The eye is 2" up at y = 0, and the target at y = 20. Over a 1" hill whose far edge is at y, sight comes
    # down to 2 - 20 / y at the target, which is a third of its 2" when y is 15.
    state = battle([mech(24, 2)], [mech(24, 22)], strip("hill", far_edge + 1, far_edge + 2, 1))
    assert attack_roll(state).modifiers["partial cover"] == cover


@pytest.mark.rule("AS-COVER")
@pytest.mark.parametrize(
    ("edge", "seen"), [(23.75, "open"), (23.85, "cover"), (24.15, "cover"), (24.25, "hidden")]
)
def test_a_corner_is_cover_from_a_third_of_the_width_and_blocks_from_two_thirds(edge, seen):
    # The thirds of a 1.25" base at x = 24 lie at 23.79 and 24.21. The wall stands just before the target.
    state = battle([mech(24, 2)], [mech(24, 42)], building(edge - 2, 41, height=5, size=(4, 0.5)))
    found = (
        "hidden"
        if attack_refusal(state)
        else "cover"
        if attack_roll(state).modifiers["partial cover"]
        else "open"
    )
    assert found == seen


@pytest.mark.rule("AS-COVER")
def test_water_is_cover_even_from_above_and_woods_are_not():
    assert attack_roll(duel(None, None, strip("hill", 0, 3, 6), strip("water", 10, 20), inches=10)).modifiers[
        "partial cover"
    ]
    assert not attack_roll(duel(None, None, strip("woods", 10, 20, 2), inches=10)).modifiers["partial cover"]


@pytest.mark.rule("AS-WOODS")
@pytest.mark.parametrize(("inches", "blocked"), [(7, True), (6, True), (5.9, False)])
def test_six_inches_of_woods_block_sight(inches, blocked):
    assert bool(attack_refusal(duel(None, None, strip("woods", 6, 6 + inches, 2), inches=20))) == blocked
    apart = (strip("woods", 6, 9, 2), strip("woods", 12, 9 + inches, 2))
    assert bool(attack_refusal(duel(None, None, *apart, inches=20))) == blocked


@pytest.mark.rule("AS-WOODS")
def test_a_single_tree_counts_as_two_inches_of_woods():
    trees = [disc("tree", 24, y, 1, 2) for y in (7, 11, 15)]
    assert attack_roll(duel(None, None, *trees[:2], inches=20)).modifiers["woods"] == 1
    assert attack_refusal(duel(None, None, *trees, inches=20))


@pytest.mark.rule("AS-WOODS")
@pytest.mark.parametrize(
    ("woods", "modifier"),
    [([(0, 4.6)], 0), ([(0, 4.7)], 1), ([(13.8, 18)], 1), ([(14, 18)], 0), ([(6, 8), (12, 18)], 1)],
)
def test_woods_count_once_if_occupied_or_over_two_inches_from_the_attacker(woods, modifier):
    # The attacker's base ends at y = 2.625, and the target's spans 12.625 to 13.875.
    state = duel(None, None, *(strip("woods", *span, 2) for span in woods), inches=10)
    assert attack_roll(state).target_number == 8 + modifier


@pytest.mark.rule("AS-WOODS")
def test_sight_from_a_height_passes_over_woods():
    state = duel(None, None, strip("hill", 0, 3, 4), strip("woods", 5, 15, 2), inches=24)
    assert attack_roll(state).modifiers["woods"] == 0


@pytest.mark.rule("AS-ARC")
@pytest.mark.parametrize(
    ("bearing", "in_arc"), [(0, True), (149, True), (151, False), (209, False), (211, True)]
)
def test_a_mech_fires_anywhere_but_the_sixty_degrees_behind_it(bearing, in_arc):
    state = battle([mech(24, 24)], [mech(*step((24, 24), bearing, 10))])
    assert (attack_refusal(state) is None) == in_arc


@pytest.mark.rule("AS-RANGE")
@pytest.mark.parametrize(
    ("inches", "modifier", "damage"),
    [(0.1, 0, 3), (6, 0, 3), (6.1, 2, 2), (24, 2, 2), (24.1, 4, 1), (42, 4, 1)],
)
def test_range_is_measured_between_bases(inches, modifier, damage):
    shot = attack_roll(duel(card("3/2/1"), inches=inches))
    assert (shot.target_number, shot.damage.points) == (4 + 2 + modifier, damage)


@pytest.mark.rule("AS-RANGE")
def test_no_weapon_attack_in_contact_beyond_long_range_or_without_a_value():
    assert "base-to-base" in attack_refusal(duel(inches=0))
    assert "out of range" in attack_refusal(duel(inches=42.1))
    assert "no damage" in attack_refusal(duel(card("3/2/-"), inches=30))


@pytest.mark.rule("AS-ROLL")
@pytest.mark.parametrize(("skill", "roll", "armor"), [(4, 6, 2), (4, 5, 5), (11, 12, 5)])
def test_the_roll_must_reach_the_target_number_and_twelve_is_no_automatic_hit(skill, roll, armor):
    state = duel(skill=skill)
    attack(state, roll)
    assert state.units[1].armor == armor


@pytest.mark.rule("AS-ROLL")
@pytest.mark.parametrize("needed", WAYS_IN_36)
def test_measured_hit_rates_agree_with_the_exact_odds(needed):
    shots, exact = 1500, WAYS_IN_36[needed] / 36
    state = duel(card("1/1/1"), card(armor=10_000), skill=needed - 2)
    entries = []
    table, decision = Table(SeededDice(Random(needed)), entries.append), attack_decision(state)
    for _ in range(shots):
        state.units[1].fate = ""
        Match(make_attack(state, table, decision, Attack(0, "weapon", 1)), table)
    hits = sum(entry.facts["hits"] for entry in entries if getattr(entry, "kind", "") == "attack")
    assert ODDS[needed] == exact
    assert abs(hits - shots * exact) <= 3.5 * (shots * exact * (1 - exact)) ** 0.5


@pytest.mark.rule("AS-ATTACKER")
@pytest.mark.parametrize(("mode", "modifier"), [("standstill", -1), ("ground", 0), ("jump", 2)])
@pytest.mark.parametrize("kind", ["weapon", "physical"])
def test_the_attackers_own_movement_counts_in_every_attack(mode, modifier, kind):
    state = duel(inches=1)
    state.units[0].mode = mode
    assert attack_roll(state, kind).target_number == 4 + 2 + modifier


@pytest.mark.rule("AS-TMM")
def test_the_books_archer_needs_seven_against_a_phoenix_hawk_that_jumped_into_water():
    state = duel(None, card(move='12"j', tmm=2), disc("water", 24, 6, 4), inches=2, skill=3)
    state.units[1].mode = "jump"
    assert attack_roll(state).target_number == 7
    assert (
        "needs 7 (Skill 3, target jump +3, partial cover +1), rolls 2"
        in attack(state, MISS).told("attack")[0].text
    )


@pytest.mark.rule("AS-TMM")
@pytest.mark.parametrize(
    ("mode", "special", "modifier"),
    [
        ("standstill", "", 0),
        ("ground", "JMPS2", 2),
        ("jump", "", 3),
        ("jump", "JMPS2", 5),
        ("jump", "JMPW1", 2),
        (None, "", 2),
    ],
)
def test_the_targets_movement_modifier(mode, special, modifier):
    state = duel(None, card("1/1/1", special, move='10"j'))
    state.units[1].mode = mode
    assert attack_roll(state).target_number == 4 + modifier


@pytest.mark.parametrize("bracket", range(3))
def test_the_quick_target_number_that_bots_use_agrees_with_the_itemised_one(bracket):
    state = duel(card(move='8"j'), card("1/1/1", "STL"), inches=(4, 20, 40)[bracket])
    attacker, target = state.units
    attacker.mode, attacker.heat, attacker.fire_control, attacker.feared = "jump", 1, 1, {1}
    quick = gunnery(attacker, target)[bracket] + ATTACKER_MOVEMENT["jump"] + target_movement(target, "ground")
    assert quick == attack_roll(state).target_number == 12 + 3 * bracket


@pytest.mark.rule("AS-DIRECTION")
@pytest.mark.parametrize(("facing", "damage"), [(180, 3), (31, 3), (30, 3), (29, 4), (0, 4), (331, 4)])
def test_a_hit_through_the_rear_hex_side_deals_one_more(facing, damage):
    state = duel(facing=facing)
    attack(state, HIT)
    assert state.units[1].armor == 5 - damage


@pytest.mark.rule("AS-MINIMAL")
@pytest.mark.parametrize(("die", "facing", "damage"), [(3, 180, 0), (4, 180, 1), (3, 0, 0), (6, 0, 2)])
def test_minimal_damage_deals_one_point_on_four_or_more(die, facing, damage):
    state = duel(card("0*/0/0"), facing=facing)
    attack(state, HIT, D6(die))
    assert state.units[1].armor == 5 - damage


@pytest.mark.rule("AS-MINIMAL")
def test_minimal_damage_that_fails_rolls_no_critical_hit_even_on_a_twelve():
    assert not attack(duel(card("0*/0/0")), 12, D6(1)).told("critical")


@pytest.mark.rule("AS-MULTI")
def test_each_point_is_rolled_for_and_the_hits_land_as_one_attack():
    state = duel(card("4/4/4"), card(armor=1), multiple_attack_rolls=True)
    table = attack(state, 6, 5, 9, 7, NO_CRITICAL)
    assert (pips(state.units[1]), len(table.told("critical"))) == ((0, 2), 1)


@pytest.mark.rule("AS-MULTI", "AS-AMS")
def test_with_multiple_rolls_twelves_give_one_critical_and_ams_stops_one_point():
    state = duel(card("3/3/3", "IF1"), card("1/1/1", "AMS"), multiple_attack_rolls=True)
    table = attack(state, 12, 12, 12, NO_CRITICAL)
    assert (state.units[1].armor, len(table.told("critical"))) == (3, 1)


@pytest.mark.rule("AS-MULTI", "AS-HT")
@pytest.mark.parametrize(
    ("rolls", "armor", "heat"), [((HIT, MISS), 4, 1), ((MISS, HIT), 5, 1), ((HIT, HIT), 4, 2)]
)
def test_with_multiple_rolls_heat_beyond_the_damage_has_rolls_of_its_own(rolls, armor, heat):
    state = duel(card("1/1/1", "HT2/-/-"), multiple_attack_rolls=True)
    attack(state, *rolls)
    end_turn(state)
    assert (state.units[1].armor, state.units[1].heat) == (armor, heat)


@pytest.mark.rule("AS-AMS")
@pytest.mark.parametrize(
    ("attacker", "facing", "damage"),
    [
        (("3/3/3", "LRM1/1/1"), 180, 2),
        (("3/3/3", "IF1"), 180, 2),
        (("1/1/1", "IF1"), 180, 1),
        (("3/3/3", "IF1"), 0, 4),
        (("3/3/3",), 180, 3),
    ],
)
def test_ams_stops_a_point_from_the_front_from_a_mech_with_missiles(attacker, facing, damage):
    state = duel(card(*attacker), card("1/1/1", "AMS"), facing=facing)
    attack(state, HIT)
    assert state.units[1].armor == 5 - damage


@pytest.mark.rule("AS-REAR")
def test_rear_weapons_fire_behind_at_plus_one_and_weaken_the_forward_attack_before_overheating():
    shooter = card("4/4/4", "REAR2/1/-", overheat=1)
    state = battle([mech(24, 20, shooter)], [mech(24, 30), mech(24, 16, facing=0)])
    forward, rear = attack_decision(state).attack_rolls(Attack(0, "weapon", 1, 1, rear=2))
    assert (forward.target_number, rear.target_number) == (8, 7)
    attack(state, HIT, HIT, overheat=1, rear=2)
    assert (state.units[1].armor, state.units[2].armor) == (5 - (4 - 2 + 1), 5 - 2)
    assert attack_refusal(state, target=None, rear=2) is None
    assert attack_refusal(state, target=None, rear=1)
    assert attack_refusal(battle([mech(24, 20)], [mech(24, 16)]), target=None, rear=1)


@pytest.mark.rule("AS-STEALTH")
@pytest.mark.parametrize(("inches", "needed"), [(6, 6), (20, 9), (30, 12)])
def test_stealth_adds_one_at_medium_range_and_two_at_long(inches, needed):
    assert attack_roll(duel(None, card("1/1/1", "STL"), inches=inches)).target_number == needed


@pytest.mark.rule("AS-INERT")
def test_abilities_without_a_rule_change_nothing_and_are_listed():
    loaded = card("3/3/2", "ECM", "AC2/2/-", "LRM1/1/1", "CASE", "HT1/-/-")
    plain, shot = attack_roll(duel()), attack_roll(duel(loaded, loaded))
    assert (shot.target_number, shot.damage, shot.extra) == (plain.target_number, plain.damage, plain.extra)
    tank = mech(1, 1, card(type="CV", move='8"t'), abilities=["Jumping Jack", "sniper"])
    assert force("A", [loaded, tank]).ignored() == {"AC", "ECM", "LRM", "pilot ability Jumping Jack"}


@pytest.mark.rule("AS-PHYSICAL")
def test_a_physical_attack_reaches_an_inch_for_size_in_damage_whatever_the_heat():
    state = duel(card(size=4), inches=1)
    state.units[0].heat = state.units[0].fire_control = 1
    assert attack_roll(state, "physical").target_number == 6
    attack(state, 6, kind="physical")
    assert state.units[1].armor == 1
    assert attack_refusal(duel(inches=1.1), "physical")
    assert attack_refusal(duel(None, None, strip("hill", 3, 9, 1), inches=0.5), "physical")
    assert attack_refusal(battle([mech(24, 10)], [mech(24, 8)]), "physical")
    assert attack_refusal(duel(card(overheat=1), inches=1), "physical", overheat=1)


@pytest.mark.rule("AS-MELEE")
def test_melee_reaches_two_inches_counting_height_for_one_more_damage():
    axe = card("1/1/1", "MEL", size=3)
    state = duel(axe, inches=2)
    attack(state, HIT, kind="physical")
    assert state.units[1].armor == 1
    assert attack_refusal(duel(axe, inches=2.1), "physical")
    assert attack_refusal(duel(axe, None, strip("hill", 4.5, 9, 1), inches=2), "physical")


def rammer(figures, target=None, *pieces, mode="ground"):
    state = battle([mech(24, 10, figures), mech(30, 20)], [mech(24, 20, target)], *pieces)
    move(state, (24, 18.75), mode=mode, ram=2)
    return state


@pytest.mark.rule("AS-SPECIAL")
def test_a_charge_is_declared_in_contact_with_a_target_that_has_moved():
    state = battle([mech(24, 10)], [mech(24, 20)])
    assert "base-to-base" in move_refusal(state, (24, 18.5), ram=1)
    assert "Ground Move" in move_refusal(state, (24, 18.75), ram=1, mode="sprint")
    assert "Movement Phase" in attack_refusal(duel(inches=0), "ram")
    state.units[1].mode = None
    assert "has moved" in move_refusal(state, (24, 18.75), ram=1)


@pytest.mark.rule("AS-SPECIAL")
def test_a_target_is_rammed_only_once_a_turn_and_the_attack_cannot_be_called_off():
    state = rammer(card())
    assert "only one" in move_refusal(state, (25.25, 20), unit=1, ram=2, facing=270.0)
    assert attack_decision(state).candidates() == [Attack(0, "ram", 2)]


@pytest.mark.rule("AS-CHARGE")
@pytest.mark.parametrize(("roll", "size", "dealt", "taken"), [(7, 2, 4, 1), (7, 3, 4, 2), (6, 3, 0, 0)])
def test_size_three_with_tmm_three_charges_for_four(roll, size, dealt, taken):
    state = rammer(card(size=3, move='14"'), card(size=size))
    attack(state, roll, kind="ram", target=2)
    assert (state.units[2].armor, state.units[0].armor) == (5 - dealt, 5 - taken)


@pytest.mark.rule("AS-DFA")
def test_death_from_above_is_plus_three_ignores_terrain_and_always_rolls_a_critical():
    state = rammer(card(move='10"j'), None, strip("woods", 16, 24, 2), mode="jump")
    assert attack_roll(state, "ram", 2).target_number == 4 + 3 + 2
    attack(state, 9, 4, kind="ram", target=2)
    assert (state.units[2].armor, state.units[2].hits["fire control"], state.units[0].armor) == (1, 1, 3)


@pytest.mark.rule("AS-DFA")
def test_death_from_above_that_misses_costs_size_and_one():
    state = rammer(card(move='10"j'), mode="jump")
    attack(state, 8, kind="ram", target=2)
    assert (state.units[2].armor, state.units[0].armor) == (5, 2)


@pytest.mark.rule("AS-COVER", "AS-LOS")
@pytest.mark.parametrize(("far_edge", "blocked"), [(11.9, False), (12, True)])
def test_a_ridge_blocks_sight_when_it_hides_two_thirds(far_edge, blocked):
    # From an eye 3" up, sight over a 2" ridge at y comes down to 3 - 20 / y, which is 4/3" when y is 12.
    hills = (strip("hill", 0, 3, 1), strip("hill", far_edge + 1, far_edge + 2, 2))
    assert bool(attack_refusal(battle([mech(24, 2)], [mech(24, 22)], *hills))) == blocked


@pytest.mark.rule("AS-MULTI")
def test_a_physical_attack_is_one_roll_even_with_multiple_rolls():
    state = duel(card(size=3), inches=1, multiple_attack_rolls=True)
    attack(state, HIT, kind="physical")
    assert state.units[1].armor == 2


@pytest.mark.rule("AS-DELAY")
def test_a_destroyed_mech_is_one_kill_and_then_neither_target_nor_obstacle():
    state = battle([mech(24, 10, card("9/9/9")), mech(28, 10)], [mech(24, 14), mech(2, 46)])
    attack(state, HIT, target=2)
    attack(state, HIT, unit=1, target=2)
    end_turn(state)
    assert [unit.kills for unit in state.units[:2]] == [1, 0]
    assert attack_refusal(state, target=2)
    assert move_refusal(state, (24, 14)) is None
