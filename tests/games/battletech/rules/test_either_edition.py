"""The finer rules of later equipment, which are the same under either edition."""

from dataclasses import replace

import pytest

from mechforge.core.location import LA, LL, RT
from mechforge.games.battletech.rules.armor import IMPACT, absorb
from mechforge.games.battletech.rules.damage import explode, hit_a_slot, roll_criticals
from mechforge.games.battletech.rules.heat import heat_phase
from mechforge.games.battletech.rules.to_hit import jammed
from tests.games.battletech.field import (
    CENTER,
    HEAVY,
    HIT,
    HOME,
    LIGHT,
    NE,
    NO_CRITICAL,
    PASS,
    Die,
    N,
    S,
    Script,
    ahead,
    armor_lost,
    battle,
    design,
    duel,
    fire,
    fire_refusal,
    mech,
    needs,
    shot,
)

pytestmark = pytest.mark.parametrize("edition", ["book", "modern"])
STEALTHY = {"armor_type": "stealth", "HD": [], "CT": ["Guardian ECM Suite"]}


@pytest.mark.rule("TW-STEALTH")
@pytest.mark.parametrize("wearer", [0, 1])
def test_stealth_armor_cuts_its_wearer_out_of_a_network(edition, wearer):
    master = mech(HOME, N, design(RA=["Large Laser"], LT=["C3 Master"], **STEALTHY), network=1)
    slave = mech(ahead(10), N, design(LT=["C3 Slave"], **STEALTHY), network=1)
    state = battle([master, slave], [mech(ahead(12), S)], edition=edition)
    assert needs(state, state.units[0], "Large Laser", target=2) == 4
    state.units[wearer].stealth_on = True
    assert needs(state, state.units[0], "Large Laser", target=2) == 8


@pytest.mark.rule("TW-STEALTH")
@pytest.mark.parametrize(("stealth_on", "missiles"), [(False, 8), (True, 6)])
def test_stealth_armor_spoils_its_wearers_artemis(edition, stealth_on, missiles):
    launcher = design(RT=["LRM 10", "Artemis IV FCS", "LRM 10 Ammo"], **STEALTHY)
    state, a, _ = duel(launcher, hexes=7, edition=edition)
    a.stealth_on = stealth_on
    assert fire(state, a, "LRM 10", rolls=(HIT, 7, 6, 8)).told("cluster", "count") == [missiles]


@pytest.mark.rule("TW-STEALTH")
def test_a_mech_in_stealth_armor_cannot_be_a_secondary_target(edition):
    enemies = [mech(ahead(2), S), mech(ahead(2, NE), S, design(**STEALTHY))]
    state = battle([mech(HOME, N, design(RA=["Large Laser", "Medium Laser"]))], enemies, edition=edition)
    a = state.units[0]
    at_plain, at_stealthy = shot(a, "Large Laser"), shot(a, "Medium Laser", target=2)
    assert not fire_refusal(state, a, at_plain, at_stealthy)
    state.units[2].stealth_on = True
    assert fire_refusal(state, a, at_plain, at_stealthy)
    assert not fire_refusal(state, a, at_stealthy, at_plain)


@pytest.mark.rule("TW-ECM_RANGE")
@pytest.mark.parametrize(
    ("suite", "reach"),
    [("Guardian ECM Suite", 6), ("Watchdog CEWS", 3), ("Nova CEWS", 3), ("Electronic Warfare Equipment", 3)],
)
def test_each_suite_jams_to_its_own_reach(edition, suite, reach):
    state, a, _ = duel(second=design(LT=[suite], mixed=True), hexes=10, edition=edition)
    assert jammed(state, a, ahead(10 - reach))
    assert not jammed(state, a, ahead(10 - reach - 1))


@pytest.mark.rule("TW-ARTILLERY")
def test_artillery_fires_from_seven_to_seventeen_hexes_and_ignores_the_targets_move(edition):
    gun = design(tons=100, walk=3, tech="clan", RT=["Arrow IV"], LT=["Arrow IV Ammo"])
    for hexes, number in (6, None), (7, 8), (17, 8), (18, None):
        state, a, _ = duel(gun, hexes=hexes, edition=edition)
        assert needs(state, a, "Arrow IV") == number
    state, a, b = duel(gun, hexes=9, terrain={ahead(4): LIGHT, ahead(9): HEAVY}, edition=edition)
    a.mode, a.heat, b.mode, b.hexes = "walk", 8, "jump", 7
    assert needs(state, a, "Arrow IV") == 8 + 1 + 1 + 1


@pytest.mark.rule("TW-INFERNO")
@pytest.mark.parametrize(("heat", "number"), [(10, 4), (13, 4), (14, 6), (19, 8), (23, 10), (28, 12)])
def test_inferno_ammunition_makes_a_further_roll(edition, heat, number):
    for roll in number - 1, number:
        state, a, _ = duel(design(RT=["SRM 2", "SRM 2 Ammo (inferno)"]), edition=edition)
        a.shots = dict.fromkeys(a.shots, 1)
        a.heat_made = heat + 10
        shutdown_roll = [PASS] if heat >= 14 else []
        heat_phase(state, Script(*shutdown_roll, roll, NO_CRITICAL if roll < number else PASS, PASS, PASS))
        assert a.counts["cook-offs"] == (1 if roll < number else 0)


@pytest.mark.rule("TW-INFERNO")
@pytest.mark.parametrize(("load", "heat"), [("SRM 2 Ammo (inferno)", 9), ("SRM 2 Ammo", 13)])
def test_there_is_no_such_roll_below_ten_heat_or_for_other_ammunition(edition, load, heat):
    state, a, _ = duel(design(RT=["SRM 2", load]), edition=edition)
    a.heat_made = heat + 10
    heat_phase(state, Script())
    assert a.heat == heat


@pytest.mark.rule("TW-CASE_II")
def test_case_ii_vents_half_of_a_limbs_armor_rounded_up(edition):
    state, a, _ = duel(design(LA=["CASE II"], armor={"LA": 15}), edition=edition)
    explode(state, Script(NO_CRITICAL, PASS, PASS), a, LA, 50, "ammunition explosion")
    assert armor_lost(a) == {LA: 8}


@pytest.mark.rule("TW-ARMORS")
def test_impact_resistant_armor_stops_a_point_of_each_whole_three(edition):
    taken = [absorb("impact-resistant", 20, points, IMPACT)[0] for points in (1, 2, 3, 5, 6, 10)]
    assert taken == [1, 2, 2, 4, 4, 7]


@pytest.mark.rule("TW-ARMORS")
@pytest.mark.parametrize(("roll", "heat"), [(1, 1), (5, 2), (6, 3)])
def test_reflective_armor_halves_heat_to_at_least_one(edition, roll, heat):
    rifle = design(RT=["Plasma Rifle", "Plasma Rifle Ammo"])
    state, a, b = duel(rifle, design(armor_type="reflective"), 3, edition=edition)
    fire(state, a, "Plasma Rifle", rolls=(HIT, CENTER, Die(roll)))
    assert b.outside_heat == heat


@pytest.mark.rule("TW-ARMORS")
@pytest.mark.parametrize(("roll", "slot_rolls", "hits"), [(7, [], 0), (8, [Die(1), Die(1)], 1)])
def test_reflective_armor_adds_two_to_an_armor_piercing_roll(edition, roll, slot_rolls, hits):
    """An AC/10's shell rolls at -2, which the armor cancels."""
    gun = design(RT=["AC/10", "AC/10 Ammo (armor-piercing)"])
    state, a, b = duel(gun, design(armor_type="reflective"), 3, edition=edition)
    fire(state, a, "AC/10", rolls=(HIT, CENTER, roll, *slot_rolls))
    assert len(b.hit) == hits


@pytest.mark.rule("TW-ARMORS")
def test_a_reactive_slot_can_be_hit_while_there_is_armor_and_explodes_on_a_two(edition):
    state, a, _ = duel(design(armor_type="reactive"), edition=edition)
    first_six, last_six = Die(1), Die(4)
    with Script(first_six, Die(1), 3, first_six, Die(2), 2, NO_CRITICAL) as table:
        hit_a_slot(state, table, a, RT)
        assert armor_lost(a) == {}
        hit_a_slot(state, table, a, RT)
    assert (a.armor[RT], a.rear_armor[RT], a.structure[RT]) == (0, 0, 12 - 1)
    with Script(first_six, Die(3), last_six, Die(2)) as table:  # Now its slots are rolled again.
        hit_a_slot(state, table, a, RT)
    assert (RT, 7) in a.hit


@pytest.mark.rule("TW-ARMORED_JOINT")
@pytest.mark.parametrize("limb", [LA, LL])
def test_an_armored_joint_saves_its_limb_once(edition, limb):
    whole = design()
    sections = [
        each._replace(armored_slots=(0,)) if each.location == limb else each for each in whole.sections
    ]
    state, a, _ = duel(replace(whole, sections=tuple(sections)), edition=edition)
    roll_criticals(state, Script(12), a, limb)
    assert (a.lost, a.hit) == (set(), set())
    roll_criticals(state, Script(12), a, limb)
    assert a.lost == {limb}
