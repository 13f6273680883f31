"""Armor, structure, critical hits, explosions and the warrior."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RL, RT
from mechforge.engine.dice import SeededDice, stream
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.damage import (
    HitLocation,
    apply_damage,
    hit_a_slot,
    roll_criticals,
    wound,
)
from mechforge.games.battletech.rules.heat import heat_change, heat_phase
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.piloting import end_phase, piloting_roll
from mechforge.games.battletech.rules.turn import play_turn
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from tests.games.battletech.field import (
    FALL,
    NO_CRITICAL,
    PASS,
    Die,
    Script,
    chameleon,
    critical,
    design,
    duel,
    lose,
    move_refusal,
    needs,
    play,
    stock,
)  # fmt: skip


def target(machine=None, **options):
    return duel(machine, hexes=4, **options)[:2]


def hit(state, unit, location, points, *rolls, **spot):
    with Script(*rolls) as table:
        apply_damage(state, table, unit, HitLocation(location, **spot), points)
    unit.refresh()
    return table


@pytest.mark.rule("BT-TRAINDAMAGE")
def test_example_hits_wear_down_the_center_armor():
    state, a = target(chameleon(), level="training")
    a.armor[CT] = 20
    for points, left in (2, 18), (3, 15), (3, 12), (8, 4), (4, 0):
        hit(state, a, CT, points)
        assert (a.armor[CT], a.fate) == (left, "")
    hit(state, a, CT, 1)
    assert a.fate == "center torso"


@pytest.mark.rule("BT-TRAINDAMAGE")
def test_in_training_the_first_point_past_the_armor_takes_the_part():
    state, a = target(chameleon(), level="training")
    hit(state, a, RA, 14)
    assert (a.lost, a.armor[RT], needs(state, a, "Large Laser")) == ({RA}, 7, None)


@pytest.mark.rule("BT-TRAINDAMAGE")
@pytest.mark.parametrize(("roll", "lost"), [(7, set()), (8, {LT, LA})])
def test_in_training_a_critical_hit_takes_the_part_and_its_arm(roll, lost):
    state, a = target(chameleon(), level="training")
    hit(state, a, LT, 1, roll, may_be_critical=True)
    assert a.lost == lost


@pytest.mark.rule("BT-DAMAGE")
def test_example_four_hits_on_a_warhammers_arm():
    state, a = target(stock("Warhammer WHM-6R"))
    for points, left in (10, (10, 11)), (8, (2, 11)), (5, (0, 8)), (5, (0, 3)):
        hit(state, a, LA, points, *[NO_CRITICAL] * (points == 5))
        assert (a.armor[LA], a.structure[LA]) == left
    hit(state, a, LA, 3)
    assert a.lost == {LA}


@pytest.mark.rule("BT-DAMAGE")
def test_damage_passes_inward_on_the_side_that_it_struck():
    state, a = target(stock("Warhammer WHM-6R"))
    hit(state, a, LL, 15 + 15 + 4, rear=True)
    assert (a.armor[LT], a.rear_armor[LT]) == (17, 4)
    lose(a, LT)
    hit(state, a, LA, 6)
    assert a.armor[CT] == 16


@given(
    st.lists(st.tuples(st.sampled_from([HD, CT, LT, RT, LA, RA, LL, RL]), st.integers(1, 25)), max_size=12)
)
def test_damage_never_heals_and_never_goes_below_nothing(hits):
    state, a = target(stock("Crusader CRD-3R"))
    table = Table(SeededDice(stream(len(hits), 0, "dice")))
    for location, points in hits:
        before = [*a.armor.values(), *a.structure.values()]
        apply_damage(state, table, a, HitLocation(location), points)
        assert all(
            0 <= now <= was
            for now, was in zip([*a.armor.values(), *a.structure.values()], before, strict=True)
        )
        assert a.lost == {at for at, left in a.structure.items() if not left}


@pytest.mark.rule("BT-LOSS")
@pytest.mark.parametrize(("location", "fate"), [(HD, "head or cockpit"), (CT, "center torso"), (RT, "")])
def test_the_head_or_center_torso_kills_and_a_side_torso_takes_its_arm(location, fate):
    state, a = target(design(RA=["PPC"]))
    hit(state, a, location, a.armor[location] + a.structure[location])
    assert a.fate == fate
    if not fate:
        assert (a.lost, needs(state, a, "PPC")) == ({RT, RA}, None)


@pytest.mark.rule("BT-LOSS", "BT-BLOWNOFF")
@pytest.mark.parametrize(("points", "rolls"), [(24 + 12, ()), (25, (12,))])
def test_without_a_leg_it_falls_and_stays_down_but_may_fire(points, rolls):
    state, a = target(design(jump=3, RA=["PPC"]))
    hit(state, a, LL, points, *rolls)
    with Script(*FALL) as table:
        end_phase(state, table)
    assert a.prone and move_refusal(state, Move(0, "walk", "U"))
    assert (can_fire(a), needs(state, a, "PPC")) == (True, 6)


@pytest.mark.rule("BT-CRITROLL")
@pytest.mark.parametrize(("roll", "hits"), [(7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3)])
def test_damaged_structure_rolls_once_for_critical_hits(roll, hits):
    state, a = target(design(RT=["Medium Laser x3"]))
    a.armor[RT] = 0
    hit(state, a, RT, 5, roll, *[die for slot in range(hits) for die in (Die(1), Die(slot + 1))])
    assert len(a.condition.weapons) == 3 - hits


@pytest.mark.rule("BT-CRITROLL")
def test_a_location_roll_of_two_may_be_critical_through_armor():
    state, a = target()
    hit(state, a, CT, 1, 8, Die(1), Die(1), may_be_critical=True)
    assert a.hits_on("engine") == 1


@pytest.mark.rule("BT-BLOWNOFF")
@pytest.mark.parametrize(("location", "fate"), [(HD, "head or cockpit"), (RA, "")])
def test_a_twelve_blows_off_the_head_or_a_limb(location, fate):
    state, a = target()
    with Script(12) as table:
        roll_criticals(state, table, a, location)
    assert (a.lost, a.fate) == ({location}, fate)


@pytest.mark.rule("BT-CRITSLOT")
@pytest.mark.parametrize(
    ("location", "faces", "slot"),
    [
        (CT, (2, 1), 1),
        (CT, (3, 6), 6),
        (CT, (5, 3), 9),
        (CT, (6, 6, 4, 1), 7),
        (LL, (4,), 4),
        (HD, (4, 2), 2),
    ],
)
def test_example_the_dice_pick_the_slot_and_an_empty_one_is_rolled_again(location, faces, slot):
    state, a = target()
    with Script(*map(Die, faces)) as table:
        hit_a_slot(state, table, a, location)
    assert a.hit == {(location, slot - 1)}


@pytest.mark.rule("BT-CRITSLOT")
def test_a_spent_slot_absorbs_a_hit_and_an_empty_location_ignores_it():
    state, a = target(design(walk=5))
    with Script(Die(1), Die(1), Die(1), Die(1)) as table:
        for location in CT, CT, LT:
            hit_a_slot(state, table, a, location)
    assert a.hit == {(CT, 0)}


@pytest.mark.rule("BT-HEADCRIT")
def test_sensor_hits_spoil_fire_and_then_end_it_and_the_cockpit_kills():
    state, a = target(design(RA=["PPC"]))
    critical(state, a, HD, "sensors")
    assert needs(state, a, "PPC") == 6
    critical(state, a, HD, "sensors", skip=1)
    assert not can_fire(a) and not a.fate
    critical(state, a, HD, "cockpit")
    assert a.fate == "head or cockpit"


@pytest.mark.rule("BT-HEADCRIT")
@pytest.mark.parametrize(("heat", "wounds"), [(14, 0), (15, 1), (25, 1), (26, 2)])
def test_without_life_support_heat_wounds(heat, wounds):
    state, a = target()
    critical(state, a, HD, "life support")
    a.heat, a.heat_made = heat + 1, 9
    heat_phase(state, Script(PASS))
    assert (a.heat, a.wounds) == (heat, wounds)


@pytest.mark.rule("BT-LEGCRIT")
def test_actuators_come_off_first_then_a_hip_halves_then_heat():
    state, a = target(design(walk=6, jump=4))
    for name, walk, run in ("foot actuator", 5, 8), ("foot actuator", 5, 8), ("hip", 3, 5), ("hip", 3, 5):
        critical(state, a, LL, name)
        assert (a.walk_mp, a.run_mp()) == (walk, run)
    a.heat = 5
    assert (a.walk_mp, a.run_mp(), a.allowance("jump")) == (2, 3, 4)
    critical(state, a, RL, "hip")
    assert (a.walk_mp, a.allowance("jump"), a.condition.piloting) == (0, 0, 5)


@pytest.mark.rule("BT-CORECRIT")
def test_engine_hits_make_five_heat_then_ten_then_kill():
    state, a = target()
    for skip, heat in enumerate((5, 10)):
        critical(state, a, CT, "engine", skip)
        assert heat_change(state, a, a.at, "still", 0) == heat - 10
    a.shutdown = True
    assert heat_change(state, a, a.at, "still", 0) == -10
    critical(state, a, CT, "engine", 2)
    assert a.fate == "engine"


@pytest.mark.rule("BT-CORECRIT")
def test_without_a_gyro_it_cannot_move_or_keep_its_feet_but_fires():
    state, a = target(design(jump=3, RA=["PPC"]))
    for skip in 0, 1:
        critical(state, a, CT, "gyro", skip)
    assert (a.walk_mp, a.allowance("jump"), can_fire(a), a.fate) == (0, 0, True, "")
    assert not piloting_roll(Script(), a, "a test")


@pytest.mark.rule("BT-ARMCRIT")
def test_arm_hits_spoil_that_arms_fire_and_the_shoulder_stands_for_all():
    state, a = target(design(RA=["PPC"], LA=["Large Laser"]))
    for name, number in (
        ("hand actuator", 4),
        ("upper arm actuator", 5),
        ("lower arm actuator", 6),
        ("shoulder", 8),
    ):
        critical(state, a, RA, name)
        assert (needs(state, a, "PPC"), needs(state, a, "Large Laser")) == (number, 4)


@pytest.mark.rule("BT-GEARCRIT")
def test_example_the_first_hit_destroys_a_ppc_and_the_second_does_nothing():
    state, a = target(design(RA=["PPC", "Medium Laser"]))
    for skip in 1, 2:
        critical(state, a, RA, "PPC", skip)
        assert [weapon.part.name for weapon in a.ready_weapons()] == ["Medium Laser"]


@pytest.mark.rule("BT-GEARCRIT")
def test_each_jet_hit_costs_a_jumping_mp():
    state, a = target(chameleon())
    critical(state, a, LL, "jump jet")
    assert a.allowance("jump") == 5


@pytest.mark.rule("BT-GEARCRIT")
def test_example_sinks_are_lost_and_then_leak():
    sinks = {"LT": ["Heat Sink x8"], "RT": ["Heat Sink x8"]}
    state, a = target(design(rules="1985", tons=70, heat_sinks=16, **sinks))
    slots = [(torso, skip) for torso in (LT, RT) for skip in range(8)]
    for hits, change in (slots[:3], -13), (slots[3:], 0), (slots[:3], 3):
        for torso, skip in hits:
            critical(state, a, torso, "single heat sink", skip)
        assert heat_change(state, a, a.at, "still", 0) == change


@pytest.mark.rule("BT-EXPLOSION")
def test_all_of_a_locations_ammunition_explodes_from_structure_to_structure():
    state, a = target(
        design(RA=["SRM 2", "SRM 2 Ammo", "AC/5 Ammo"], LT=["AC/5", "AC/5 Ammo"], RT=["Flamer"])
    )
    parts = a.machine.parts
    a.shots = {n: 1 if parts[n].location == RA else 20 for n in a.shots}
    table = critical(state, a, RA, "SRM 2 Ammo", rolls=(NO_CRITICAL, PASS))
    assert table.told("explosion", "points") == [2 * 2 + 5]
    assert (a.lost, a.structure[RT], a.armor[RT] > 0, a.wounds) == ({RA}, 12 - 1, True, 2)
    assert sorted(a.shots.values()) == [0, 0, 20]


@pytest.mark.rule("BT-EXPLOSION")
def test_a_full_bin_destroys_the_mech_and_an_empty_one_does_nothing():
    machine = design(RT=["Machine Gun", "Machine Gun Ammo"])
    state, a = target(machine)
    assert critical(state, a, RT, "Machine Gun Ammo").told("explosion", "points") == [400]
    assert a.fate == "ammunition explosion"
    state, a = target(machine)
    a.shots = dict.fromkeys(a.shots, 0)
    critical(state, a, RT, "Machine Gun Ammo")
    assert (a.damage_taken, a.wounds) == (0, 0)


@pytest.mark.rule("BT-PILOT")
def test_example_a_third_wound_knocks_the_warrior_out_for_a_turn():
    state, a = target(design(RA=["PPC"]))
    state.turn, a.wounds = 3, 2
    hit(state, a, HD, 5, 6)
    assert (a.wounds, a.can_act) == (3, False)
    assert not piloting_roll(Script(), a, "a test")
    fourth = play(play_turn, state, rolls=(4, 9, 7))
    assert all(side == 1 for _, side in fourth.asked)
    assert (ChooseMove, 0) in play(play_turn, state, rolls=(4, 9)).asked


@pytest.mark.rule("BT-PILOT")
def test_no_roll_to_wake_is_made_on_the_turn_of_fainting():
    state, a = target()
    a.wounds, a.unconscious_since = 1, 1
    play(play_turn, state, rolls=(4, 9))
    play(play_turn, state, rolls=(4, 9, 2))
    assert not a.can_act


@pytest.mark.rule("BT-PILOT")
def test_the_consciousness_table_and_death_at_six():
    for wounds, number in enumerate((3, 5, 7, 10, 11), 1):
        for roll in number, number - 1:
            state, a = target()
            with Script(roll) as table:
                wound(state, table, a, wounds, "a test")
            assert a.can_act == (roll == number)
    wound(state, Script(), a, 1, "a test")
    assert a.fate == "warrior killed"
