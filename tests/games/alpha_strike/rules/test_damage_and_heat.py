from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.engine.dice import SeededDice
from mechforge.engine.match import Match
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.damage import apply_damage
from mechforge.games.alpha_strike.rules.movement import Move
from mechforge.games.alpha_strike.rules.objectives import verdict
from mechforge.games.alpha_strike.rules.turn import play_turn
from tests.games.alpha_strike.tabletop import (
    HIT,
    MISS,
    NO_CRITICAL,
    attack,
    attack_refusal,
    attack_roll,
    battle,
    card,
    disc,
    duel,
    end_turn,
    hands,
    mech,
    move_refusal,
    pips,
    rolling,
)  # fmt: skip

AMMO, ENGINE, FIRE_CONTROL, WEAPON, MP = 2, 3, 4, 6, 7


def hit_critically(figures, *criticals):
    """The target, without armor, after one point of damage for each of these critical rolls."""
    state = duel(card("1/1/1"), figures)
    state.units[1].armor = 0
    for critical in criticals:
        attack(state, HIT, *(critical if isinstance(critical, tuple) else [critical]))
    end_turn(state)
    return state, state.units[1]


@pytest.mark.rule("AS-TURN", "AS-DELAY")
def test_a_turn_runs_in_order_and_a_destroyed_mech_fires_back():
    glass = card("9/9/9", armor=1, structure=1)
    # A tie, then 9 to 5; then each hits.
    state, table = duel(glass, glass), rolling(7, 7, 9, 5, HIT, HIT)
    match, asked = Match(play_turn(state, table, hands()), table), []
    for choice in (
        Move(1, "standstill", (state.units[1].spot.at,), 180),
        Move(0, "standstill", (state.units[0].spot.at,), 0),
        Attack(1, "weapon", 0),
        Attack(0, "weapon", 1),
    ):
        asked.append((type(match.decision).__name__, match.decision.side, verdict(state)))
        match.choose(choice)
    assert asked == [
        ("ChooseMove", 1, None),
        ("ChooseMove", 0, None),
        ("ChooseAttack", 1, None),
        ("ChooseAttack", 0, None),
    ]
    assert [event.text.split()[0] for event in table.told("phase")] == [
        "Initiative",
        "Movement",
        "Combat",
        "End",
    ]
    assert verdict(state) == (None, "both forces fell")


@pytest.mark.rule("AS-DELAY")
@pytest.mark.parametrize(("critical", "after"), [(WEAPON, (6, 2)), (FIRE_CONTROL, (8, 3))])
def test_a_critical_hit_takes_effect_in_the_end_phase(critical, after):
    state = duel(None, card(armor=2))
    attack(state, HIT, critical)
    reply = attack_roll(state, unit=1, target=0)
    assert (reply.target_number, reply.damage.points) == (6, 3)
    end_turn(state)
    reply = attack_roll(state, unit=1, target=0)
    assert (reply.target_number, reply.damage.points) == after


@pytest.mark.rule("AS-DAMAGE", "AS-FIRECONTROL")
def test_the_books_nova_takes_four_then_three_and_a_fire_control_hit():
    state = battle(
        [mech(22, 2, card("4/4/2")), mech(26, 2, card("3/3/0"))], [mech(24, 12, card(armor=5, structure=3))]
    )
    nova = state.units[2]
    assert not attack(state, HIT, target=2).told("critical")
    assert pips(nova) == (1, 3)
    attack(state, HIT, 10, unit=1, target=2)
    assert pips(nova) == (0, 1)
    end_turn(state)
    assert attack_roll(state, unit=2, target=0).target_number == 4 + 2 + 2 + 2


@pytest.mark.rule("AS-DAMAGE")
@pytest.mark.parametrize("structure", [1, 2])
def test_a_mech_with_no_structure_left_is_destroyed_without_a_critical_roll(structure):
    state = duel(None, card(armor=1, structure=structure))
    attack(state, HIT)
    end_turn(state)
    assert (state.units[1].gone, state.units[0].result()[:4]) == (True, (1 + structure, 0, 1, ""))


@given(st.lists(st.integers(0, 6), max_size=8), st.integers(0, 999))
def test_damage_never_heals_and_is_at_least_what_was_dealt(hits, seed):
    state, table = duel(None, card("1/0/0", "CASE", armor=6, structure=9)), Table(SeededDice(Random(seed)))
    target = state.units[1]
    for points in hits:
        before = sum(pips(target))
        apply_damage(state, table, target, points)
        assert 0 <= sum(pips(target)) <= max(0, before - points)


@pytest.mark.rule("AS-CRITROLL")
@pytest.mark.parametrize(("roll", "armor", "rolls"), [(11, 3, 0), (12, 3, 1), (11, 2, 1), (12, 2, 2)])
def test_structure_damage_and_a_natural_twelve_each_roll_a_critical(roll, armor, rolls):
    assert len(attack(duel(None, card(armor=armor)), roll, *[NO_CRITICAL] * rolls).told("critical")) == rolls


@pytest.mark.rule("AS-CRITROLL")
def test_the_critical_hit_table():
    book = "ammo,engine,fire control,none,weapon,mp,weapon,none,fire control,engine,destroyed"
    rolled = [attack(duel(None, card(armor=2)), HIT, roll).told("critical")[0] for roll in range(2, 13)]
    assert [event.facts["effect"] for event in rolled] == book.split(",")
    assert hit_critically(card(), 12)[1].gone


@pytest.mark.rule("AS-CRITROLL")
@pytest.mark.parametrize("critical", [WEAPON, MP])
def test_a_critical_with_nothing_left_to_take_deals_one_damage_and_no_more_rolls(critical):
    _, target = hit_critically(card("1/1/0", move='2"', structure=6), critical, critical)
    assert target.structure == 6 - 2 - 1


@pytest.mark.rule("AS-AMMO")
@pytest.mark.parametrize(
    ("special", "rolls", "after"),
    [
        ("", AMMO, (3, True)),
        ("CASE", (AMMO, NO_CRITICAL), (2, False)),
        ("CASEII", AMMO, (3, False)),
        ("ENE", AMMO, (3, False)),
    ],
)
def test_an_ammo_hit_destroys_unless_contained(special, rolls, after):
    _, target = hit_critically(card("1/1/1", special), rolls)
    assert (target.structure, target.gone) == after


@pytest.mark.rule("AS-ENGINE")
def test_an_engine_hit_heats_a_mech_that_fires_and_a_second_destroys_it():
    state = duel(card("1/1/1"), card(armor=0, overheat=1))
    attack(state, HIT, ENGINE)
    attack(state, MISS, unit=1, target=0)
    end_turn(state)
    assert state.units[1].heat == 1
    attack(state, MISS, unit=1, target=0, overheat=1)
    end_turn(state)
    assert state.units[1].heat == 3
    end_turn(state)
    assert state.units[1].heat == 0
    attack(state, HIT, 11)
    assert state.units[1].fate == "second engine hit"


@pytest.mark.rule("AS-FIRECONTROL")
def test_fire_control_hits_add_up_and_spare_physical_attacks():
    state, target = hit_critically(card(), FIRE_CONTROL, FIRE_CONTROL)
    assert attack_roll(state, unit=1, target=0).target_number == 6 + 4
    target.spot = state.terrain.spot((24, 4))
    assert attack_roll(state, "physical", unit=1, target=0).target_number == 6


@pytest.mark.rule("AS-MPHIT")
@pytest.mark.parametrize(
    ("hits", "after"), [(1, (7, 9, 1, 3)), (2, (3, 4, 0, 1)), (3, (1, 2, 0, 1)), (4, (0, 0, 0, 0))]
)
def test_each_mp_hit_halves_move_and_tmm_by_at_least_two_inches_and_one(hits, after):
    _, target = hit_critically(card("1/1/1", "JMPS2", move='14"/18"j', structure=9), *[MP] * hits)
    assert (target.move, target.jump, target.tmm, target.jump_tmm) == after
    assert target.immobile == (hits == 4)


@pytest.mark.rule("AS-WEAPONHIT", "AS-MINIMAL")
def test_a_weapon_hit_takes_one_from_each_value_and_leaves_physical_attacks():
    state, target = hit_critically(card("3/1/0*", "REAR2/1/-", size=3), WEAPON)
    assert [str(value) for value in (*target.damage, *target.rear)] == ["2", "0", "0", "1", "0", "0"]
    target.spot = state.terrain.spot((24, 4))
    assert attack_roll(state, "physical", unit=1, target=0).damage.points == 3


@pytest.mark.rule("AS-CRIPPLED")
@pytest.mark.parametrize(
    ("figures", "criticals", "crippled"),
    [
        (card(structure=5), [NO_CRITICAL], False),
        (card(structure=5), [NO_CRITICAL] * 2, True),
        (card("3/1/1", structure=9), [WEAPON], True),
        (card("3/2/1", structure=9), [WEAPON], False),
        (card("3/0/0", structure=9), [WEAPON], False),
        (card(move='2"', structure=9), [MP], True),
    ],
)
def test_a_mech_is_crippled_by_half_its_structure_its_reach_or_its_legs(figures, criticals, crippled):
    assert hit_critically(figures, *criticals)[1].crippled == crippled


@pytest.mark.rule("AS-OVERHEAT")
@pytest.mark.parametrize(
    ("inches", "special", "damage"), [(4, "", 6), (20, "", 6), (30, "", 4), (30, "OVL", 5)]
)
def test_the_books_timber_wolf_overheats_to_six_six_four(inches, special, damage):
    state = duel(card("5/5/4", special, overheat=1), card(armor=9), inches=inches)
    overheat = 0 if attack_refusal(state, overheat=1) else 1
    attack(state, HIT, overheat=overheat)
    assert (state.units[1].armor, state.units[0].heat) == (9 - damage, 0)
    end_turn(state)
    assert state.units[0].heat == overheat


def heated(level, figures=None, *pieces):
    state = duel(figures, None, *pieces)
    state.units[0].heat = level
    state.units[0].apply_effects()
    return state, state.units[0]


@pytest.mark.rule("AS-HEAT")
@pytest.mark.parametrize(("heat", "ground", "tmm"), [(0, 10, 2), (1, 8, 2), (2, 6, 1), (3, 4, 1)])
def test_heat_spoils_aim_and_slows_ground_movement_but_not_jumping(heat, ground, tmm):
    """User case R6: the Gladiator Prime at heat 2 moves 6" and still jumps 8"."""
    state, unit = heated(heat, card("4/4/4", "CASE", "JMPW1", size=4, move='10"/8"j', armor=9, structure=5))
    assert attack_roll(state).target_number == 6 + heat
    assert move_refusal(state, (24 + ground, 2)) is None
    assert move_refusal(state, (24.1 + ground, 2))
    assert move_refusal(state, (32, 2), mode="jump") is None
    assert attack_roll(state, unit=1, target=0).target_number == 4 + tmm
    unit.mode = "jump"
    assert attack_roll(state, unit=1, target=0).target_number == 4 + 2 + 1 - 1


@pytest.mark.rule("AS-HEAT")
def test_a_mech_slowed_to_nothing_by_heat_stands_still_but_is_not_immobile():
    state, unit = heated(2, card(move='4"'))
    assert move_refusal(state, (26, 2))
    assert move_refusal(state, mode="standstill", facing=90.0) is None
    assert (unit.immobile, unit.tmm) == (False, 0)


@pytest.mark.rule("AS-SHUTDOWN")
def test_four_turns_of_overheating_shut_a_mech_down_for_a_turn():
    state = duel(card("5/5/4", "AMS", overheat=1), card("3/3/3", "IF1"))
    unit, heats = state.units[0], []
    for _ in range(4):
        attack(state, MISS, overheat=1)
        end_turn(state)
        heats.append(unit.heat)
    assert (heats, unit.can_act) == ([1, 2, 3, 4], False)
    assert move_refusal(state, (26, 2))
    assert move_refusal(state, mode="standstill", facing=90.0)
    assert attack_roll(state, unit=1, target=0).target_number == 0
    attack(state, 2, unit=1, target=0)
    end_turn(state)
    assert (unit.armor, unit.heat, unit.can_act, unit.move) == (2, 0, True, 10)


@pytest.mark.rule("AS-COOL")
@pytest.mark.parametrize(
    ("water", "kind", "overheat", "after"),
    [
        (False, "weapon", 0, 2),
        (True, "weapon", 0, 1),
        (False, "hold", 0, 0),
        (True, "weapon", 1, 2),
        (False, "weapon", 3, 4),
    ],
)
def test_a_mech_cools_only_in_water_or_by_holding_fire(water, kind, overheat, after):
    state, unit = heated(2, card(overheat=3), *[disc("water", 24, 2, 3)] * water)
    attack(state, *[MISS] * (kind == "weapon"), kind=kind, overheat=overheat)
    end_turn(state)
    assert unit.heat == after


@pytest.mark.rule("AS-HT", "AS-COOL")
@pytest.mark.parametrize(
    ("inches", "roll", "after"), [(4, HIT, (2, 1)), (10, HIT, (2, 0)), (4, MISS, (5, 0))]
)
def test_a_flamer_adds_heat_in_the_end_phase_even_to_a_mech_that_held_its_fire(inches, roll, after):
    state = duel(card("3/3/0", "HT1/-/-"), inches=inches)
    attack(state, roll)
    assert state.units[1].heat == 0
    end_turn(state)
    assert (state.units[1].armor, state.units[1].heat) == after


@pytest.mark.rule("AS-HT")
def test_no_more_than_two_heat_a_turn_come_from_outside():
    state = duel(card("1/1/0", "HT2/-/-"))
    attack(state, HIT)
    attack(state, HIT)
    end_turn(state)
    assert state.units[1].heat == 2
