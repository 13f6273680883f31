"""Equipment later than the book. docs/battletech.md gives each rule and its source."""

import pytest

from mechforge.core.location import CT, FLL, FRL, LA, LL, LT, RA, RL, RLL, RT
from mechforge.games.battletech.rules.arcs import can_twist
from mechforge.games.battletech.rules.damage import HitLocation, apply_damage
from mechforge.games.battletech.rules.from_design import prepare_design
from mechforge.games.battletech.rules.heat import heat_change
from mechforge.games.battletech.rules.modes import modes_of
from mechforge.games.battletech.rules.movement import Move, boost_number
from mechforge.games.battletech.rules.physical_attacks import PhysicalAttack, attack_roll_of
from mechforge.games.battletech.rules.piloting import end_phase, piloting_number
from mechforge.games.battletech.rules.volley import Volley
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from tests.designs.builder import RULESET, checked
from tests.games.battletech.field import (
    CENTER,
    FALL,
    HIT,
    HOME,
    MISS,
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
    brawl,
    critical,
    design,
    duel,
    fire,
    fire_refusal,
    lose,
    mech,
    move,
    move_refusal,
    needs,
    part,
    play,
    shot,
)  # fmt: skip

AMS = {"LT": ["Anti-Missile System", "Anti-Missile System Ammo"]}
SPREAD = (3, 5, 6, 7, 8, 9, 10, 4, 11, 6, 8, 7)
"""Location rolls that spare the head."""


def armed(*equipment, hexes=3, target=None, **changes):
    return duel(
        design(RT=list(equipment), **changes), design(**{"tons": 100, "walk": 3} | (target or {})), hexes
    )


def shots_left(unit):
    return sum(unit.shots.values())


def test_every_catalogue_weapon_can_be_fired_at_its_own_heat_and_ranges():
    items = list(RULESET.catalogue)
    weapons = [item for item in items if item.is_weapon and "mg-array" not in item.flags]
    assert len(weapons) > 250
    for weapon in weapons:
        bins = [item for item in items if item.is_ammunition and item.ammo == weapon.ammo]
        modes = modes_of(weapon, bins)
        assert modes and modes[0].heat == weapon.heat, weapon.id
        if not any(each.ranges[2] for each in bins) and "range-in-mapsheets" not in weapon.flags:
            assert modes[0].ranges[2] == max(weapon.ranges), weapon.id


@pytest.mark.parametrize(
    ("equipment", "hexes", "number", "damage", "heat"),
    [
        (["Medium Pulse Laser"], 4, 4 + 2 - 2, 6, 4),
        (["ER Large Laser"], 19, 4 + 4, 8, 12),
        (["Gauss Rifle", "Gauss Rifle Ammo"], 2, 4 + 1, 15, 1),
        (["Snub-Nose PPC"], 13, 4 + 2, 8, 10),
        (["Thunderbolt 15", "Thunderbolt 15 Ammo"], 6, 4, 15, 7),
    ],
)
def test_a_weapon_fires_with_its_own_figures(equipment, hexes, number, damage, heat):
    state, a, b = armed(*equipment, hexes=hexes)
    assert fire(state, a, equipment[0], rolls=(HIT, CENTER)).told("shot", "number") == [number]
    assert (armor_lost(b), a.heat_made) == ({CT: damage}, heat)


def test_a_double_heat_sink_sheds_two_and_is_lost_to_one_hit():
    state, a, _ = armed("Double Heat Sink", walk=5, heat_sinks="11 double")
    assert a.condition.cooling == 22
    for skip in 0, 1:
        critical(state, a, RT, "Double Heat Sink", skip)
        assert a.condition.cooling == 20


@pytest.mark.parametrize(
    ("changes", "fate", "heat"),
    [
        ({}, "", 0),
        ({"engine": "light"}, "", 10),
        ({"engine": "XL", "tech": "clan"}, "", 10),
        ({"engine": "XL"}, "engine", 15),
    ],
)
def test_a_lost_side_torso_counts_its_engine_slots_as_hits(changes, fate, heat):
    state, a, _ = duel(design(**changes))
    apply_damage(state, Script(), a, HitLocation(LT), a.armor[LT] + a.structure[LT])
    a.refresh()
    assert (a.fate, a.condition.engine_heat) == (fate, heat)


@pytest.mark.parametrize(
    ("case", "changes", "rolls", "lost", "fate"),
    [
        ([], {}, [], {RT, RA, CT}, "ammunition explosion"),
        (["CASE"], {}, [PASS], {RT, RA}, ""),
        ([], {"tech": "clan"}, [PASS], {RT, RA}, ""),
        (["CASE"], {"engine": "XL"}, [], {RT, RA}, "ammunition explosion"),
        (["CASE II"], {}, [NO_CRITICAL, PASS], set(), ""),
    ],
)
def test_case_keeps_an_explosion_in_its_location(case, changes, rolls, lost, fate):
    state, a, _ = armed("SRM 6", "SRM 6 Ammo", *case, **changes)
    critical(state, a, RT, "SRM 6 Ammo", rolls=rolls)
    assert (a.lost, a.fate) == (lost, fate)
    if not lost:
        assert (a.structure[RT], a.rear_armor[RT]) == (11, 0)


def test_a_gauss_rifle_explodes_once_for_twenty_and_its_ammunition_never():
    state, a, _ = armed("Gauss Rifle", "Gauss Rifle Ammo x2", tons=100, walk=3)
    critical(state, a, RT, "Gauss Rifle Ammo")
    assert (a.damage_taken, shots_left(a)) == (0, 8)
    critical(state, a, RT, "Gauss Rifle", rolls=(NO_CRITICAL, PASS))
    critical(state, a, RT, "Gauss Rifle", skip=1)
    assert (a.structure[RT], a.wounds) == (21 - 20, 2)


@pytest.mark.parametrize(("roll", "struck"), [(7, {CT: 5}), (8, {CT: 5, LT: 5})])
def test_an_ultra_fires_twice_on_the_two_column(roll, struck):
    state, a, b = armed("Ultra AC/5", "Ultra AC/5 Ammo")
    fire(state, a, shot(a, "Ultra AC/5", "2 shots"), rolls=(HIT, roll, *(7, 8)[: len(struck)]))
    assert (armor_lost(b), a.heat_made, shots_left(a)) == (struck, 2, 18)


@pytest.mark.parametrize(
    ("weapon", "mode", "jams_on"),
    [("Ultra AC/5", "", 1), ("Ultra AC/5", "2 shots", 2)]
    + [("Rotary AC/5", f"{shots} shots", roll) for shots, roll in ((2, 2), (3, 2), (4, 3), (5, 3), (6, 4))],
)
def test_rapid_fire_jams_on_a_low_roll(weapon, mode, jams_on):
    for roll in {max(2, jams_on), jams_on + 1}:
        state, a, _ = armed(weapon, f"{weapon} Ammo", hexes=7)
        fire(state, a, shot(a, weapon, mode), rolls=[roll])
        assert (needs(state, a, weapon) is None) == (roll <= jams_on)


def test_a_rotary_fires_six_and_only_it_can_be_unjammed():
    state, a, b = armed("Rotary AC/5", "Rotary AC/5 Ammo", LT=["Ultra AC/5", "Ultra AC/5 Ammo"])
    fire(state, a, shot(a, "Rotary AC/5", "6 shots"), rolls=(HIT, 5, 6, 7, 8))
    assert (b.damage_taken, a.heat_made, shots_left(a)) == (15, 6, 34)
    a.jammed_or_spent = {part(a, "Rotary AC/5"), part(a, "Ultra AC/5")}
    for roll, jammed in (6, 2), (7, 1):
        play(weapon_phase, state, Volley(0, unjam=True), rolls=[roll])
        assert len(a.jammed_or_spent) == jammed


def test_an_lbx_fires_slugs_or_clusters_of_single_points_at_minus_one():
    state, a, b = armed("LB 10-X AC", "LB 10-X Slug Ammo", "LB 10-X Cluster Ammo")
    slug = fire(state, a, shot(a, "LB 10-X AC", "slug"), rolls=(HIT, 4))
    cluster = fire(state, a, shot(a, "LB 10-X AC", "cluster"), rolls=(HIT, 4, 6, 7, 8, 9))
    assert slug.told("shot", "number") + cluster.told("shot", "number") == [4, 3]
    assert (armor_lost(b), list(a.shots.values())) == ({RA: 10, RT: 1, CT: 1, LT: 1, LL: 1}, [9, 9])


def test_a_streak_costs_nothing_on_a_miss_and_lands_every_missile():
    state, a, b = armed("Streak SRM 4", "Streak SRM 4 Ammo")
    fire(state, a, "Streak SRM 4", rolls=[MISS])
    assert (a.heat_made, shots_left(a)) == (0, 25)
    fire(state, a, "Streak SRM 4", rolls=(HIT, *SPREAD[:4]))
    assert (b.damage_taken, a.heat_made, shots_left(a)) == (8, 3, 24)


@pytest.mark.parametrize(
    ("target", "broken", "missiles"), [({}, 0, 8), ({}, 1, 6), ({"LT": ["Guardian ECM Suite"]}, 0, 6)]
)
def test_artemis_adds_two_to_the_missile_roll_unless_broken_or_jammed(target, broken, missiles):
    state, a, b = armed("LRM 10", "Artemis IV FCS", "LRM 10 Ammo", hexes=7, target=target)
    if broken:
        critical(state, a, RT, "Artemis IV FCS")
    fire(state, a, "LRM 10", rolls=(HIT, 7, 6, 8))
    assert b.damage_taken == missiles


def test_a_targeting_computer_helps_direct_fire_but_not_missiles_or_clusters():
    weapons = {
        "LT": ["LB 10-X AC", "LB 10-X Slug Ammo", "LB 10-X Cluster Ammo"],
        "LA": ["SRM 2", "SRM 2 Ammo"],
    }
    state, a, _ = armed("Medium Laser", "Targeting Computer", **weapons)
    shots = ("Medium Laser",), ("LB 10-X AC", "slug"), ("LB 10-X AC", "cluster"), ("SRM 2",)
    assert [needs(state, a, *each) for each in shots] == [3, 3, 3, 4]
    critical(state, a, RT, "Targeting Computer")
    assert needs(state, a, "Medium Laser") == 4


def test_an_anti_missile_system_takes_four_off_one_flight_a_turn():
    state, a, b = armed("LRM 10 x2", "LRM 10 Ammo", hexes=7, target=AMS)
    table = fire(state, a, shot(a, "LRM 10"), shot(a, "LRM 10", skip=1), rolls=(HIT, 8, 6, HIT, 8, 7, 8))
    assert (table.told("cluster", "count"), b.heat_made, shots_left(b)) == ([4, 6], 1, 11)


def test_it_meets_a_streak_at_eleven_and_does_not_guard_the_back():
    state, a, b = armed("Streak SRM 6", "Streak SRM 6 Ammo", target=AMS)
    assert fire(state, a, "Streak SRM 6", rolls=(HIT, *SPREAD[:4])).told("cluster", "count") == [4]
    b.begin_turn()
    b.facing = N
    assert fire(state, a, "Streak SRM 6", rolls=(HIT, *SPREAD[:6])).told("cluster", "count") == [6]


def test_masc_doubles_the_walk_at_a_rising_risk_that_rest_brings_down():
    state, a, _ = duel(design(RT=["MASC"]))
    assert move_refusal(state, Move(0, "run", "F" * 7))
    move(state, Move(0, "run", "M"), Move(0, "run", "F" * 8), rolls=[3])
    assert a.at == ahead(8)
    for number in 5, 7, 11:
        a.begin_turn()
        assert boost_number(a, "masc") == number
        move(state, Move(0, "run", "M"), rolls=[number])
    assert boost_number(a, "masc") == 13
    a.begin_turn()
    move(state)
    assert boost_number(a, "masc") == 11


def test_a_failed_booster_gives_no_speed_and_cannot_be_tried_again():
    for edition in "book", "modern":
        state, a, _ = duel(design(RT=["MASC", "Supercharger"]), edition=edition)
        move(state, Move(0, "run", "S"), rolls=(2, 7))
        assert a.allowance("run") == 6
        move(state, Move(0, "run", "M"), rolls=(2, Die(4), Die(4), PASS, PASS))
        assert (a.walk_mp, a.allowance("run")) == (2, 3)
        assert move_refusal(state, Move(0, "run", "M"))


def test_a_failed_masc_is_a_critical_hit_to_each_leg():
    state, a, _ = duel(design(RT=["MASC"]))
    move(state, Move(0, "run", "M"), rolls=(2, Die(4), Die(3), PASS, PASS))
    assert (a.hit, a.walk_mp) == ({(LL, 3), (RL, 2)}, 2)


@pytest.mark.parametrize(("heat", "walk", "factor"), [(8, 3, 1), (9, 5, 2), (10, 4, 2)])
def test_triple_strength_myomer_works_from_nine_heat(heat, walk, factor):
    a = duel(design(RA=["Hatchet"], anywhere=["Triple-Strength Myomer"]))[1]
    a.heat = heat
    damage = [attack_roll_of(a, *each).damage for each in (("punch", LA), ("kick", LL), ("melee weapon", RA))]
    assert (a.walk_mp, damage) == (walk, [5 * factor, 10 * factor, 10 * factor])


@pytest.mark.parametrize(("weapon", "number", "damage"), [("Hatchet", 4, 10), ("Sword", 3, 6)])
def test_a_melee_weapon_strikes_on_the_whole_table_until_it_is_hit(weapon, number, damage):
    state, a, b = duel(design(RA=[weapon]), hexes=1)
    assert brawl(state, PhysicalAttack(0, "melee weapon", 1, (RA,)), rolls=(HIT, 9)).told(
        "blow", "number"
    ) == [number]
    assert armor_lost(b) == {LL: damage}
    critical(state, a, RA, weapon)
    assert attack_roll_of(a, "melee weapon", RA) is None


def quad(**others):
    return duel(design(body="quad", jump=3, RT=["Medium Laser"], FLL=["Small Laser"]), **others)


def test_a_quad_is_steady_steps_aside_and_neither_twists_nor_punches():
    state, a, _ = quad(hexes=3)
    assert (piloting_number(a), can_twist(a), attack_roll_of(a, "punch", FLL)) == (3, False, None)
    a.prone = True
    assert needs(state, a, "Medium Laser") == 4
    move(state, Move(0, "walk", "U"), Move(0, "walk", "E"))
    assert (a.at, a.facing, a.mp_spent) == (ahead(1, NE), N, 2 + 2)


def test_a_quads_front_legs_take_the_hits_of_arms():
    state, a, b = duel(design(RT=["Medium Laser x2"]), design(body="quad"), 3)
    fire(state, a, shot(a, "Medium Laser"), shot(a, "Medium Laser", skip=1), rolls=(HIT, 3, HIT, 9))
    assert armor_lost(b) == {FRL: 5, RLL: 5}


def test_a_quad_falls_with_a_leg_but_goes_on_as_a_biped_would_until_it_loses_two():
    state, a, _ = quad()
    with Script(*FALL) as table:
        apply_damage(state, table, a, HitLocation(RLL), 36)
        end_phase(state, table)
    assert (a.prone, a.walk_mp, piloting_number(a)) == (True, 3, 5)
    a.prone = False
    assert move_refusal(state, Move(0, "walk", "E"))
    assert move(state, Move(0, "jump", to=ahead(1)), rolls=[10]).told("piloting", "number") == [10]
    lose(a, FRL)
    assert a.walk_mp == 0


def test_a_one_shot_launcher_fires_once():
    state, a, _ = armed("Rocket Launcher 10")
    fire(state, a, "Rocket Launcher 10", rolls=[MISS])
    assert fire_refusal(state, a, shot(a, "Rocket Launcher 10"))


def test_a_plasma_rifle_heats_its_target():
    state, a, b = armed("Plasma Rifle", "Plasma Rifle Ammo")
    fire(state, a, "Plasma Rifle", rolls=(HIT, CENTER, Die(4)))
    assert (b.damage_taken, heat_change(state, b, b.at, "still", 0)) == (10, 4 - 10)


@pytest.mark.parametrize(("size", "roll", "damage", "heat"), [("Light", Die(5), 4, 3), ("Heavy", 9, 12, 9)])
def test_light_and_heavy_plasma_rifles_add_1d3_and_2d6_heat(size, roll, damage, heat):
    rifle = f"{size} Plasma Rifle"
    state, a, b = armed(rifle, f"{rifle} Ammo")
    fire(state, a, rifle, rolls=(HIT, CENTER, roll))
    assert (b.damage_taken, heat_change(state, b, b.at, "still", 0)) == (damage, heat - 10)


@pytest.mark.parametrize(("armor", "left"), [("reflective", 4), ("ferro-lamellor", 6), ("reactive", 8)])
def test_special_armor_against_a_large_laser(armor, left):
    state, a, b = armed("Large Laser", target={"armor_type": armor, "mixed": True})
    fire(state, a, "Large Laser", rolls=(HIT, CENTER))
    assert b.damage_taken == left


def test_stealth_armor_hinders_distant_fire_for_ten_heat():
    state, a, b = armed(
        "Large Laser", hexes=11, target={"armor_type": "stealth", "LT": ["Guardian ECM Suite"]}
    )
    b.stealth_on = True
    assert (needs(state, a, "Large Laser"), heat_change(state, b, b.at, "still", 0)) == (8 + 2, 0)


def test_c3_lends_the_range_of_the_nearest_mech_while_the_master_works():
    master = mech(HOME, N, design(RT=["Large Laser"], LT=["C3 Master"]), network=1)
    state = battle([master, mech(ahead(10), N, design(LT=["C3 Slave"]), network=1)], [mech(ahead(12), S)])
    a = state.units[0]
    assert needs(state, a, "Large Laser", target=2) == 4
    critical(state, a, LT, "C3 Master")
    assert needs(state, a, "Large Laser", target=2) == 8


def test_what_is_not_played_is_named():
    gear = ["TAG", "Beagle Active Probe", "Targeting Computer", "Medium Laser", "CASE"]
    ignored = prepare_design(checked(RT=gear).mech, RULESET).ignored
    assert ignored == {"TAG", "Beagle Active Probe"}
