"""Critical hits, explosions, heat and flooding under Total Warfare, beside the 1985 rules."""

import pytest

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RT
from mechforge.games.battletech.rules.damage import HitLocation, apply_damage, hit_a_slot
from mechforge.games.battletech.rules.dumping import ChooseDump, Dump, dump_ammunition
from mechforge.games.battletech.rules.heat import heat_phase
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.piloting import end_phase, piloting_number
from tests.games.battletech.field import (
    CENTER,
    FAIL,
    HOME,
    NO_CRITICAL,
    PASS,
    Die,
    Script,
    ahead,
    critical,
    design,
    duel,
    fire_refusal,
    move,
    move_refusal,
    part,
    play,
    shot,
    water,
)

UPPER_SIX = Die(1)
COOLING = 10


def alone(edition="modern", terrain=None, **changes):
    state, unit, _ = duel(design(**changes), terrain=terrain, edition=edition)
    return state, unit


def strike_slot(state, unit, location, *rolls):
    with Script(*rolls) as table:
        hit_a_slot(state, table, unit, location)


def end_turn_at(state, unit, heat, *rolls, from_heat=None):
    """Play a Heat Phase that ends at that heat, having risen to it unless it began `from_heat`."""
    unit.heat = from_heat or 0
    unit.heat_made = heat - unit.heat + COOLING
    with Script(*rolls) as table:
        heat_phase(state, table)
    return table


@pytest.mark.rule("TW-SLOTS")
def test_a_slot_that_is_hit_is_rolled_again_but_not_another_of_the_same_item():
    state, a = alone(RA=["Large Laser"])
    strike_slot(state, a, RA, UPPER_SIX, Die(5))
    strike_slot(state, a, RA, UPPER_SIX, Die(5), UPPER_SIX, Die(6))
    assert a.hit == {(RA, 4), (RA, 5)}

    state, a = alone("book", RA=["Large Laser"])
    for _ in range(2):
        strike_slot(state, a, RA, UPPER_SIX, Die(5))
    assert a.hit == {(RA, 4)}


@pytest.mark.rule("TW-SLOTS")
def test_hits_pass_inward_only_from_a_location_that_began_the_phase_with_no_slot():
    state, a = alone(LT=["Medium Laser"])
    for slot in range(1, 5):
        strike_slot(state, a, LA, UPPER_SIX, Die(slot))
    strike_slot(state, a, LA)  # It is lost, with no roll.
    end_phase(state, Script())
    strike_slot(state, a, LA, UPPER_SIX, Die(1))
    assert a.hit == {(LA, 0), (LA, 1), (LA, 2), (LA, 3), (LT, 0)}


@pytest.mark.rule("TW-EXPLOSION")
@pytest.mark.parametrize(("edition", "rolls", "points"), [("book", [PASS], 15), ("modern", [PASS, PASS], 10)])
def test_only_the_bin_that_is_hit_explodes(edition, rolls, points):
    state, a = alone(edition, tons=100, walk=3, RT=["AC/5", "AC/5 Ammo x2"])
    a.shots.update({part(a, "AC/5 Ammo"): 2, part(a, "AC/5 Ammo", skip=1): 1})
    table = critical(state, a, RT, "AC/5 Ammo", rolls=[NO_CRITICAL, *rolls])
    assert (table.told("explosion", "points"), sum(a.shots.values())) == ([points], (15 - points) // 5)


@pytest.mark.rule("TW-EXPLOSION")
@pytest.mark.parametrize(("rolls", "conscious"), [([3, 5], True), ([2], False), ([3, 4], False)])
def test_the_warrior_rolls_for_each_of_the_two_wounds(rolls, conscious):
    state, a = alone(RT=["AC/5", "AC/5 Ammo"])
    a.shots[part(a, "AC/5 Ammo")] = 1
    critical(state, a, RT, "AC/5 Ammo", rolls=[NO_CRITICAL, *rolls])
    assert (a.wounds, a.can_act) == (2, conscious)


@pytest.mark.rule("TW-SHUTDOWN")
def test_falling_heat_does_not_spare_the_shutdown_roll_and_piloting_is_at_three():
    state, a = alone()
    table = end_turn_at(state, a, 14, 3, 8, from_heat=17)
    assert (a.shutdown, a.prone, table.told("piloting", "number")) == (True, False, [8])
    assert piloting_number(a) == 13

    state, a = alone("book")
    end_turn_at(state, a, 14, from_heat=17)
    assert not a.shutdown


@pytest.mark.rule("TW-SHUTDOWN")
def test_a_mech_that_falls_as_it_shuts_down_cannot_protect_its_warrior():
    state, a = alone()
    end_turn_at(state, a, 14, FAIL, 7, Die(1), CENTER, PASS)
    assert (a.prone, a.wounds) == (True, 1)


@pytest.mark.rule("TW-SHUTDOWN")
@pytest.mark.parametrize(
    ("edition", "heat", "rolls", "shutdown"),
    [
        ("book", 14, [], False),
        ("modern", 14, [3], True),
        ("modern", 14, [4], False),
        ("modern", 13, [], False),
    ],
)
def test_a_mech_restarts_by_itself_below_fourteen(edition, heat, rolls, shutdown):
    state, a = alone(edition)
    a.shutdown = True
    end_turn_at(state, a, heat, *rolls, from_heat=20)
    assert a.shutdown == shutdown


@pytest.mark.rule("TW-SHUTDOWN")
@pytest.mark.parametrize(("edition", "heat_next_turn"), [("book", 20), ("modern", 27)])
def test_heat_above_thirty_is_kept(edition, heat_next_turn):
    state, a = alone(edition)
    end_turn_at(state, a, 37, PASS)
    a.begin_turn()
    heat_phase(state, Script(FAIL))
    assert a.heat == heat_next_turn


@pytest.mark.rule("TW-COOK_OFF")
def test_heat_sets_off_the_fullest_bin_of_the_strongest_shots_even_as_it_falls():
    guns = {"RT": ["AC/5", "AC/5 Ammo x2"], "LT": ["Machine Gun", "Machine Gun Ammo"]}
    state, a = alone(tons=100, walk=3, **guns)
    a.shots.update({part(a, "AC/5 Ammo"): 2, part(a, "AC/5 Ammo", skip=1): 1})
    table = end_turn_at(state, a, 19, PASS, 3, NO_CRITICAL, PASS, PASS, from_heat=22)
    assert table.told("explosion", "points") == [10]

    state, a = alone("book", tons=100, walk=3, **guns)
    assert end_turn_at(state, a, 19, from_heat=22).told("explosion", "points") == []


def dumping():
    state, a = alone(jump=3, LT=["MASC"], RT=["AC/5", "AC/5 Ammo"])
    a.shots[part(a, "AC/5 Ammo")] = 2
    play(dump_ammunition, state, Dump(0, (part(a, "AC/5 Ammo"),)))
    state.turn += 1
    return state, a


@pytest.mark.rule("TW-DUMP")
def test_a_mech_that_dumps_only_walks_and_its_bins_are_empty_at_the_next_end_phase():
    state, a = dumping()
    assert move_refusal(state, Move(0, "run", "F"))
    assert move_refusal(state, Move(0, "run", "M"))
    assert move_refusal(state, Move(0, "jump", to=ahead(1)))
    assert not move_refusal(state, Move(0, "walk", "FFFF"))
    assert "ammunition" in fire_refusal(state, a, shot(a, "AC/5"))
    assert sum(a.shots.values()) == 2
    play(dump_ammunition, state)
    assert sum(a.shots.values()) == 0
    assert not move_refusal(state, Move(0, "run", "F"))


@pytest.mark.rule("TW-DUMP")
def test_a_hit_on_any_rear_torso_sets_off_what_is_being_dumped():
    state, a = dumping()
    with Script(NO_CRITICAL, PASS, PASS) as table:
        apply_damage(state, table, a, HitLocation(RT), 1)
        apply_damage(state, table, a, HitLocation(LA, rear=True), 1)
        assert not table.told("explosion", "points")
        apply_damage(state, table, a, HitLocation(LT, rear=True), 1)
    assert table.told("explosion", "points") == [10]


@pytest.mark.rule("TW-DUMP")
def test_the_book_has_no_dumping_and_only_bins_can_be_dumped():
    state, _ = alone("book", RT=["AC/5", "AC/5 Ammo"])
    assert play(dump_ammunition, state).asked == []
    state, a = alone(RT=["AC/5", "AC/5 Ammo"])
    assert ChooseDump(state, 0, a).refusal(Dump(0, (part(a, "AC/5"),)))


@pytest.mark.rule("TW-BREACH")
@pytest.mark.parametrize(("roll", "flooded"), [(9, set()), (10, {LA})])
def test_a_location_that_is_damaged_under_water_floods_on_ten(roll, flooded):
    state, a = alone(terrain={HOME: water(2)}, LA=["Machine Gun", "Machine Gun Ammo"])
    with Script(roll) as table:
        apply_damage(state, table, a, HitLocation(LA), 1)
        end_phase(state, table)
    assert (a.flooded, a.wounds) == (flooded, 0)
    assert bool(a.ready_weapons()) == bool(sum(a.shots.values())) == (not flooded)


@pytest.mark.rule("TW-BREACH")
def test_shallow_water_floods_a_bare_leg_even_in_passing_and_nothing_above_it():
    state, a = alone(terrain={ahead(1): water(1)}, walk=6)
    a.armor[LL] = a.armor[CT] = 0
    move(state, Move(0, "walk", "FF"), rolls=[PASS] * 5)  # One for the water, and four for the actuators.
    assert (a.flooded, a.at, a.fate) == ({LL}, ahead(1), "")
    assert a.condition.hip_hits == 1


@pytest.mark.rule("TW-BREACH")
@pytest.mark.parametrize(
    ("edition", "bare", "engine", "fate"),
    [
        ("modern", HD, "fusion", "flooded"),
        ("modern", CT, "fusion", "flooded"),
        ("modern", LT, "XL", "engine"),
        ("modern", LT, "fusion", ""),
        ("book", CT, "fusion", ""),
    ],
)
def test_a_flooded_head_center_torso_or_engine_ends_the_mech(edition, bare, engine, fate):
    state, a = alone(edition, {HOME: water(2)}, engine=engine)
    armor = a.rear_armor if bare in a.rear_armor else a.armor
    armor[bare] = 0
    end_phase(state, Script())
    assert a.fate == fate


@pytest.mark.rule("TW-UNDERWATER")
@pytest.mark.parametrize(("edition", "depth", "wounds"), [("modern", 2, 1), ("modern", 1, 0), ("book", 2, 0)])
def test_a_submerged_warrior_needs_life_support(edition, depth, wounds):
    state, a = alone(edition, {HOME: water(depth)})
    critical(state, a, HD, "Life Support")
    heat_phase(state, Script(PASS))
    assert a.wounds == wounds
