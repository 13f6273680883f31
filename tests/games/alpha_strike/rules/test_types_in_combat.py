"""How each type of unit attacks and takes damage under the Commander's Edition."""

import pytest

from mechforge.games.alpha_strike.rules.damage import apply_damage
from mechforge.games.alpha_strike.rules.electronics import in_a_field
from mechforge.games.alpha_strike.rules.to_hit import gunnery
from tests.games.alpha_strike.other_units import modern, modern_duel, platoon, protomech, suits, vehicle
from tests.games.alpha_strike.tabletop import (
    HIT,
    MISS,
    attack,
    attack_refusal,
    attack_roll,
    card,
    duel,
    end_turn,
    mech,
    move,
    move_refusal,
    pips,
    rolling,
    strip,
)

NO_MOTIVE_HIT = 2
PEA_SHOOTER = card("1/1/1")


def damaged(state, points, *rolls):
    """The second unit, after it takes that damage with exactly these rolls and the turn ends."""
    table = rolling(*rolls)
    apply_damage(state, table, state.units[1], points)
    assert not table.dice.left
    end_turn(state)
    return state.units[1]


def after_critical(figures, *rolls):
    """A unit with no armor, after a point of damage."""
    return damaged(modern_duel(None, figures), 1, *rolls)


@pytest.mark.rule("CE-TARGET_TYPE")
@pytest.mark.parametrize(
    ("target", "modifier"),
    [
        (suits(tmm=0), 1),
        (protomech(tmm=0), 1),
        (vehicle('10"v', tmm=0), 1),
        (vehicle('10"g', tmm=0), 1),
        (platoon(tmm=0), 0),
        (vehicle(tmm=0), 0),
        *[(vehicle('10"t', code, tmm=0), -1) for code in ("LG", "VLG", "SLG")],
    ],
)
def test_small_and_airborne_targets_are_harder_to_hit_and_large_ones_easier(target, modifier):
    state = modern_duel(None, target)
    assert attack_roll(state).target_number == gunnery(*state.units)[0] == 4 + modifier
    assert attack_roll(duel(None, target)).target_number == 4


@pytest.mark.rule("CE-TARGET_TYPE")
def test_a_vtol_that_has_landed_is_no_harder_to_hit():
    state = modern_duel(None, vehicle('10"v', tmm=0))
    move(state, unit=1, mode="standstill", height=0, facing=180)
    assert attack_roll(state).target_number == 4


@pytest.mark.rule("CE-COVER")
@pytest.mark.parametrize(
    ("target", "cover"), [(card(), 1), (card(type="IM"), 1), (vehicle(), 0), (protomech(), 0), (suits(), 0)]
)
def test_only_mechs_have_partial_cover(target, cover):
    state = modern_duel(None, target, strip("hill", 11, 12.5, 1), inches=10)
    assert attack_roll(state).modifiers.get("partial cover", 0) == cover


@pytest.mark.rule("CE-INFANTRY")
@pytest.mark.parametrize("mode", ["standstill", "ground", "jump"])
def test_infantry_take_no_modifier_for_their_own_movement(mode):
    state = modern_duel(suits())
    state.units[0].mode = mode
    assert attack_roll(state).target_number == 4 + 2


@pytest.mark.rule("CE-INFANTRY")
def test_infantry_fire_all_round_and_have_no_rear():
    state = modern_duel(None, platoon(), facing=0)
    assert attack_roll(state).extra == 0
    assert attack_refusal(state, unit=1, target=0) is None
    by_the_box = duel(None, platoon(), facing=0)
    assert attack_roll(by_the_box).extra == 1
    assert "firing arc" in attack_refusal(by_the_box, unit=1, target=0)


@pytest.mark.rule("CE-BA_STEALTH")
@pytest.mark.parametrize(("inches", "on_suits", "on_a_mech"), [(4, 1, 0), (20, 1, 1), (30, 2, 2)])
def test_battle_armors_stealth_works_at_short_range_too(inches, on_suits, on_a_mech):
    assert attack_roll(modern_duel(None, suits("STL"), inches=inches)).modifiers["stealth"] == on_suits
    assert (
        attack_roll(modern_duel(None, card("1/1/1", "STL"), inches=inches)).modifiers["stealth"] == on_a_mech
    )


@pytest.mark.rule("CE-BA_STEALTH")
def test_other_stealth_armor_jams_its_wearer_and_turns_its_ecm_inward_until_it_is_switched_off():
    state = modern_duel(None, card("1/1/1", "STL", "ECM"), inches=10)
    enemy, wearer = state.units
    assert (in_a_field(state, wearer, 0), in_a_field(state, enemy, 1)) == (True, False)
    end_turn(state, choices=[False])
    assert (in_a_field(state, wearer, 0), in_a_field(state, enemy, 1)) == (False, True)
    assert "stealth" not in attack_roll(state).modifiers
    end_turn(state, choices=[True])
    assert attack_roll(state).modifiers["stealth"] == 1


@pytest.mark.rule("CE-BA_STEALTH")
def test_battle_armor_is_not_jammed_by_its_stealth_and_has_nothing_to_switch():
    state = modern_duel(None, suits("STL"))
    assert not in_a_field(state, state.units[1], 0)
    assert not end_turn(state).told("stealth")


@pytest.mark.rule("CE-PHYSICAL")
@pytest.mark.parametrize(
    ("figures", "standard", "charge", "death_from_above"),
    [
        (card(move='10"j', type="IM"), True, True, True),
        (vehicle('10"h/10"j'), False, True, False),
        (protomech(move='10"j'), True, False, False),
        (suits(), False, False, False),
    ],
)
def test_each_types_physical_attacks(figures, standard, charge, death_from_above):
    assert (attack_refusal(modern_duel(figures, inches=0.5), "physical") is None) == standard
    state = modern_duel(figures)
    assert (move_refusal(state, (24, 6), ram=1) is None) == charge
    assert (move_refusal(state, (24, 6), ram=1, mode="jump") is None) == death_from_above


@pytest.mark.rule("CE-PHYSICAL")
def test_a_protomechs_melee_weapon_adds_neither_reach_nor_damage():
    assert attack_roll(modern_duel(protomech("MEL"), inches=0.5), "physical").damage.points == 1
    assert 'within 1"' in attack_refusal(modern_duel(protomech("MEL"), inches=1.5), "physical")


@pytest.mark.rule("CE-AM")
@pytest.mark.parametrize(("attacker", "needed"), [(suits("AM"), 4 + 2 + 1), (platoon("AM"), 4 + 2 + 1 + 3)])
def test_an_anti_mech_attack_does_short_range_damage_and_rolls_a_critical_hit_through_armor(attacker, needed):
    state = modern_duel(attacker, inches=0)
    assert attack_roll(state, "physical").target_number == needed
    attack(state, HIT, 4, kind="physical")
    assert (pips(state.units[1]), state.units[1].hits) == ((3, 4), {"fire control": 1})


@pytest.mark.rule("CE-AM")
def test_an_anti_mech_attack_needs_am_and_base_contact_with_a_unit_on_the_ground():
    assert "no standard physical attack" in attack_refusal(modern_duel(suits(), inches=0), "physical")
    assert "contact" in attack_refusal(modern_duel(suits("AM"), inches=0.5), "physical")
    assert "on the ground" in attack_refusal(modern_duel(suits("AM"), vehicle('10"v'), inches=0), "physical")


@pytest.mark.rule("CE-HEAT")
def test_a_target_with_no_heat_scale_takes_heat_as_damage():
    flamer = card("1/1/0", "HT3/-/-")
    tank = modern_duel(flamer, vehicle())
    attack(tank, HIT, NO_MOTIVE_HIT)
    end_turn(tank)
    assert (pips(tank.units[1]), tank.units[1].heat) == ((1, 4), 0)
    for state in modern_duel(flamer, card(type="IM")), duel(flamer, vehicle()):
        attack(state, HIT)
        end_turn(state)
        assert (pips(state.units[1]), state.units[1].heat) == ((4, 4), 2)


@pytest.mark.rule("CE-HEAT")
def test_heat_may_be_used_alone_and_a_vehicle_cannot_overheat():
    flamer = card("0/0/0", "HT1/-/-")
    state = modern_duel(flamer, facing=0)
    attack(state, HIT)
    assert (pips(state.units[1]), state.units[1].outside_heat) == ((5, 4), 1)
    assert "no damage" in attack_refusal(duel(flamer))
    assert "Overheat Value is 0" in attack_refusal(modern_duel(vehicle(overheat=1)), overheat=1)


@pytest.mark.rule("CE-MOTIVE")
@pytest.mark.parametrize(
    ("move", "specials", "roll", "after"),
    [
        ('14"t', (), 8, (14, 3)),
        ('14"t', (), 9, (12, 2)),
        ('14"t', (), 10, (12, 2)),
        ('14"t', (), 11, (7, 1)),
        ('14"t', (), 12, (0, 0)),
        ('14"t', ("ARS",), 9, (14, 3)),
        ('14"w', (), 8, (12, 2)),
        ('14"w', (), 7, (14, 3)),
        ('14"h', (), 10, (7, 1)),
        ('14"v', (), 7, (12, 2)),
        ('14"g', (), 9, (7, 1)),
        ('2"t', (), 11, (0, 0)),  # Halving takes at least 2".
    ],
)
def test_a_vehicle_rolls_once_for_a_motive_hit_even_on_armor(move, specials, roll, after):
    tank = damaged(modern_duel(None, vehicle(move, *specials)), 3, roll)
    assert (tank.move, tank.tmm) == after
    assert tank.immobile == (tank.move == 0)


@pytest.mark.rule("CE-MOTIVE")
def test_motive_hits_wait_for_the_end_phase_add_up_and_last():
    state = modern_duel(PEA_SHOOTER, vehicle('14"t'))
    tank = state.units[1]
    attack(state, MISS)
    attack(state, HIT, 9)
    assert tank.move == 14
    damaged(state, 1, 11)
    end_turn(state)
    assert (tank.move, tank.tmm) == (6, 1)
    assert damaged(duel(None, vehicle('14"t')), 1).move == 14


@pytest.mark.rule("CE-MOTIVE")
def test_being_immobilized_cripples_a_vehicle_unless_it_never_could_move():
    assert damaged(modern_duel(None, vehicle('4"t')), 1, 12).crippled
    assert not damaged(modern_duel(None, vehicle('0"t')), 1, 12).crippled


@pytest.mark.rule("CE-CRASH")
@pytest.mark.parametrize("mode", ["v", "g"])
def test_a_flyer_with_no_move_left_crashes_for_a_point_of_damage_and_any_critical_roll(mode):
    state = modern_duel(PEA_SHOOTER, vehicle(f'14"{mode}', armor=1))
    attack(state, HIT, 10)
    end_turn(state, 4)
    flyer = state.units[1]
    assert (flyer.airborne, flyer.immobile, flyer.crippled) == (False, True, True)
    assert (pips(flyer), flyer.fire_control) == ((0, 3), 1)


@pytest.mark.rule("CE-CRASH")
@pytest.mark.parametrize(("kind", "height"), [("woods", 2), ("water", 0)])
def test_a_flyer_that_crashes_in_barred_terrain_is_destroyed(kind, height):
    flyer = damaged(modern_duel(None, vehicle('14"v'), strip(kind, 6, 9, height)), 1, 10)
    assert (flyer.gone, flyer.fate) == (True, "came down in barred terrain")


def effects_of(unit):
    return unit.fate or ("stunned" if unit.stunned else "/".join(unit.hits))


@pytest.mark.rule("CE-VEHICLE_CRITS")
def test_a_vehicles_critical_hits():
    fatal = {2: "ammunition explosion", 11: "crew killed"}
    for roll, fate in fatal.items():
        assert after_critical(vehicle(armor=0), roll).fate == fate
    others = {3: "stunned", 4: "fire control", 5: "fire control", 6: "", 7: "", 8: "", 9: "weapon"}
    for roll, effect in (others | {10: "weapon", 12: "engine"}).items():
        assert effects_of(after_critical(vehicle(armor=0), roll, NO_MOTIVE_HIT)) == effect
    assert pips(after_critical(vehicle('10"t', "CASE", armor=0), 2, 7, NO_MOTIVE_HIT)) == (0, 2)


@pytest.mark.rule("CE-VEHICLE_CRITS")
def test_a_stunned_vehicle_loses_one_turn_as_an_immobile_target():
    state = modern_duel(None, vehicle(armor=0))
    tank = damaged(state, 1, 3, NO_MOTIVE_HIT)
    assert not tank.can_act and not tank.crippled
    assert "immobile" in move_refusal(state, (24, 12), unit=1)
    assert attack_roll(state).target_number == 4 - 4
    end_turn(state)
    assert (tank.can_act, tank.move) == (True, 10)


@pytest.mark.rule("CE-VEHICLE_ENGINE")
def test_a_vehicles_first_engine_hit_halves_everything_and_its_second_destroys_it():
    state = modern_duel(None, vehicle('14"t', "HT2/-/-", "REAR2/1/-", damage="5/2/1", armor=0))
    tank = damaged(state, 1, 12, NO_MOTIVE_HIT)
    assert (tank.move, tank.tmm) == (7, 1)
    assert [str(value) for value in (*tank.damage, *tank.rear)] == ["2", "1", "0", "1", "0", "0"]
    shot = attack_roll(state, unit=1, target=0)
    assert (shot.damage.points, shot.heat) == (2, 1)
    attack(state, MISS, unit=1, target=0)
    end_turn(state)
    assert tank.heat == 0
    assert damaged(state, 1, 12).fate == "second engine hit"


@pytest.mark.rule("CE-PROTO_CRITS")
def test_a_protomechs_critical_hits():
    effects = [effects_of(after_critical(protomech(armor=0), roll)) for roll in range(2, 13)]
    assert effects == [
        "weapon", "weapon", "fire control", "mp", "", "mp", "", "mp", "fatal critical hit", "weapon", "weapon"
    ]  # fmt: skip


@pytest.mark.rule("CE-OTHER_CRITS")
@pytest.mark.parametrize("target", [suits(armor=0, structure=3), platoon(armor=0, structure=3)])
def test_infantry_take_no_critical_hits_even_from_a_natural_twelve(target):
    state = modern_duel(PEA_SHOOTER, target)
    assert not attack(state, 12).told("critical")
    assert pips(state.units[1]) == (0, 2)


@pytest.mark.rule("CE-OTHER_CRITS")
def test_an_industrialmech_rolls_twice_on_the_mechs_table():
    assert after_critical(card(type="IM", armor=0), 7, 10).hits == {"mp": 1, "fire control": 1}
    assert damaged(duel(None, card(type="IM", armor=0)), 1, 7).hits == {"mp": 1}


@pytest.mark.rule("CE-EE")
@pytest.mark.parametrize("engine", ["EE", "FC"])
def test_a_fuelled_mechs_engine_hit_adds_no_heat_but_may_explode_on_a_later_turn_that_it_fires(engine):
    state = modern([mech(24, 10)], [mech(24, 15, card("1/1/1", engine, armor=0))])
    attack(state, MISS, unit=1, target=0)
    burner = damaged(state, 1, 3)  # No roll on the turn of the hit,
    end_turn(state)  # nor on one without firing.
    attack(state, MISS, unit=1, target=0)
    end_turn(state, 11)
    assert (burner.heat, burner.fate) == (0, "")
    attack(state, MISS, unit=1, target=0)
    end_turn(state, 12)
    assert (burner.gone, burner.fate) == (True, "engine explosion")
