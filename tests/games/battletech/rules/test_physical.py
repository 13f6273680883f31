"""Physical attacks, and the 'Mechs that they displace."""

import pytest

from mechforge.core.location import CT, HD, LA, LL, LT, RA, RL, RT
from mechforge.games.battletech.rules.damage import roll_criticals
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.physical_attacks import PhysicalAttack, attack_roll_of, attack_rolls
from mechforge.games.battletech.rules.turn import end_of_turn
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from tests.games.battletech.field import (
    CENTER,
    FALL,
    HEAVY,
    HIT,
    HOME,
    MISS,
    NE,
    NW,
    PASS,
    SE,
    SW,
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
    hill,
    mech,
    move,
    move_refusal,
)  # fmt: skip

PUSH, CLUB, KICK = (
    PhysicalAttack(0, "push", 1),
    PhysicalAttack(0, "club", 1),
    PhysicalAttack(0, "kick", 1, (RL,)),
)
LEFT, RIGHT, BOTH = (PhysicalAttack(0, "punch", 1, arms) for arms in ((LA,), (RA,), (LA, RA)))
SEVENTY = {"tons": 70}


def legal(state, attack):
    return not isinstance(attack_rolls(state, state.units[0], attack), str)


def toe_to_toe(first=None, **others):
    return duel(first, hexes=1, **others)


@pytest.mark.rule("BT-PHYSICAL")
@pytest.mark.parametrize(
    ("way", "twist", "blows"),
    [
        (N, 0, [LEFT, RIGHT, BOTH, KICK, PUSH]),
        (NE, 0, [LEFT, RIGHT, BOTH]),
        (NE, 1, [LEFT, RIGHT, BOTH]),
        (SE, 0, [RIGHT]),
        (SW, 0, [LEFT]),
        (S, 0, []),
        (S, 1, [RIGHT]),
    ],
)
def test_each_attack_has_its_arc(way, twist, blows):
    state = battle([mech(HOME)], [mech(ahead(1, way))])
    state.units[0].twist = twist
    assert [attack for attack in (LEFT, RIGHT, BOTH, KICK, PUSH) if legal(state, attack)] == blows


@pytest.mark.rule("BT-PHYSICAL")
def test_the_attacker_stands_next_to_its_target_on_the_same_level():
    assert not legal(duel(hexes=2)[0], KICK)
    assert not legal(toe_to_toe(terrain={HOME: hill(1)})[0], KICK)
    state, a, _ = toe_to_toe()
    a.prone = True
    assert not any(legal(state, attack) for attack in (LEFT, KICK, PUSH))


@pytest.mark.rule("BT-PHYSICAL")
def test_movement_and_terrain_count_but_not_skill_heat_or_sensors():
    state, a, b = toe_to_toe(terrain={ahead(1): HEAVY})
    a.mode, b.hexes, a.heat, a.gunnery, a.piloting = "run", 3, 13, 7, 7
    critical(state, a, HD, "sensors")
    assert brawl(state, LEFT, rolls=[MISS]).told("blow", "number") == [4 + 2 + 1 + 2]


@pytest.mark.rule("BT-PUNCH", "BT-KICK", "BT-PUSH")
def test_a_limb_that_has_fired_cannot_strike():
    state, a, _ = toe_to_toe(design(RA=["Flamer"], RL=["Small Laser"]))
    fire(state, a, "Flamer", "Small Laser", rolls=(MISS, MISS))
    assert [legal(state, attack) for attack in (LEFT, RIGHT, BOTH, PUSH, KICK)] == [True] + [False] * 4
    assert legal(state, KICK._replace(limbs=(LL,)))


@pytest.mark.rule("BT-PUNCH")
def test_example_a_punch_with_a_damaged_arm():
    state, a, b = toe_to_toe(design(**SEVENTY), facing=NE)
    critical(state, a, RA, "upper arm actuator")
    assert brawl(state, RIGHT, rolls=(6, Die(3))).told("blow", "number") == [4 + 2]
    assert armor_lost(b) == {CT: 4}


@pytest.mark.rule("BT-PUNCH")
def test_each_fist_has_its_own_roll_and_its_own_damage():
    state, a, b = toe_to_toe(design(tons=55))
    for name in "upper arm actuator", "lower arm actuator", "hand actuator":
        critical(state, a, RA, name)
    assert brawl(state, BOTH, rolls=(4, Die(2), 9, Die(4))).told("blow", "number") == [4, 9]
    assert armor_lost(b) == {LT: 6, RT: 2}
    critical(state, a, LA, "shoulder")
    assert not legal(state, LEFT)


@pytest.mark.rule("BT-KICK", "BT-TRIGGERS")
def test_example_a_kick_by_seventy_tons():
    state, _, b = toe_to_toe(design(**SEVENTY))
    table = brawl(state, KICK, rolls=(3, Die(4), 5))
    assert (armor_lost(b), table.told("piloting", "unit"), table.told("piloting", "number")) == (
        {LL: 14},
        [1],
        [5],
    )


@pytest.mark.rule("BT-KICK", "BT-TRIGGERS")
def test_a_missed_kick_may_fell_the_kicker():
    state, a, b = toe_to_toe()
    brawl(state, KICK, rolls=(2, 4, *FALL))
    assert a.prone and not b.damage_taken


@pytest.mark.rule("BT-KICK")
def test_leg_damage_spoils_a_kick_and_either_hip_forbids_it():
    state, a, _ = toe_to_toe(design(**SEVENTY))
    for name, attack_roll in (
        ("foot actuator", (4, 14)),
        ("upper leg actuator", (6, 7)),
        ("lower leg actuator", (8, 4)),
    ):
        critical(state, a, RL, name)
        assert attack_roll_of(a, "kick", RL)[1:3] == attack_roll
    critical(state, a, LL, "hip")
    assert not legal(state, KICK)


@pytest.mark.rule("BT-PUSH")
def test_a_push_moves_both_and_forces_a_roll():
    state, a, b = toe_to_toe()
    critical(state, a, LA, "shoulder")
    table = brawl(state, PUSH, rolls=(6, 5))
    assert (table.told("blow", "number"), table.told("piloting", "number")) == ([4 + 2], [5])
    assert (a.at, b.at, b.damage_taken) == (ahead(1), ahead(2), 0)


@pytest.mark.rule("BT-PUSH")
def test_a_cliff_behind_stops_a_push_and_a_drop_behind_is_a_fall():
    state, a, b = toe_to_toe(terrain={ahead(2): hill(3)})
    brawl(state, PUSH, rolls=(HIT, PASS))
    assert (a.at, b.at) == (HOME, ahead(1))
    state, a, b = toe_to_toe(terrain={HOME: hill(2), ahead(1): hill(2)})
    assert brawl(state, PUSH, rolls=(HIT, Die(1), 6, 7, 8, PASS)).told("fall", "points") == [15]


@pytest.mark.rule("BT-MAP")
def test_a_mech_pushed_off_the_map_is_lost():
    state = battle([mech((8, 2))], [mech((8, 1))])
    brawl(state, PUSH, rolls=[HIT])
    assert (state.units[1].fate, state.units[0].kills) == ("forced off the map", 1)


def charging(tons=70, **others):
    """It runs four hexes at a 'Mech that has already moved."""
    state, a, b = duel(design(tons=tons, RA=["Flamer"]), design(tons=100, walk=3), 5, **others)
    state.winner = 0
    move(state, Move(0, "run", "FFFF", target=1))
    return state, a, b


@pytest.mark.rule("BT-CHARGE", "BT-CHARGEDAMAGE")
def test_example_a_charge_of_four_hexes_by_seventy_tons():
    state, a, b = charging(terrain={ahead(5): HEAVY})
    assert not can_fire(a)
    table = brawl(state, rolls=(7, 3, 5, 6, 7, 8, 9, 6, 8, 7, 7, 6))
    assert table.told("blow", "number") == [5 + 2]
    assert armor_lost(b) == {RA: 5, RL: 5, RT: 5, CT: 5, LT: 5, LL: 3}
    assert armor_lost(a) == {RT: 5, LT: 5}
    assert (a.at, b.at, table.told("piloting", "number")) == (ahead(5), ahead(6), [7, 7, 6])


@pytest.mark.rule("BT-CHARGEDAMAGE")
def test_charge_damage_is_rounded_last():
    state, _, b = charging(55)
    brawl(state, rolls=(HIT, 3, 5, 6, 7, 8, 6, 8, PASS, PASS, PASS))
    assert b.damage_taken == 22


@pytest.mark.rule("BT-CHARGE")
@pytest.mark.parametrize("way", [NW, NE])
def test_the_better_pilot_gains_and_a_miss_ends_beside_both(way):
    state, a, b = charging()
    a.piloting = 3
    assert brawl(state, way, rolls=[4]).told("blow", "number") == [5 + 2 - 2]
    assert (a.at, b.at) == (ahead(1, way, ahead(4)), ahead(5))


@pytest.mark.rule("BT-CHARGE")
def test_a_charge_ends_facing_a_target_that_has_moved():
    state, _, b = duel(hexes=3)
    assert "finished its move" in move_refusal(state, Move(0, "run", "FF", target=1))
    b.moved = True
    assert move_refusal(state, Move(0, "run", "FF", target=1)) is None
    assert all(move_refusal(state, Move(0, "run", steps, target=1)) for steps in ("F", "FFL", "FFF"))


def pouncing(**others):
    state, a, b = duel(design(jump=4), hexes=4, **others)
    state.winner = 0
    move(state, Move(0, "jump", to=ahead(3), target=1))
    return state, a, b


@pytest.mark.rule("BT-DFA")
def test_example_death_from_above_by_fifty_tons():
    state, a, b = pouncing(terrain={ahead(4): HEAVY})
    table = brawl(state, rolls=(8, Die(2), Die(4), Die(1), 9, 7))
    assert table.told("blow", "number") == [5 + 3]
    assert (armor_lost(b), armor_lost(a)) == ({LT: 8, RT: 7}, {RL: 5})
    assert (a.at, b.at, table.told("piloting", "number")) == (ahead(4), ahead(5), [5 + 4, 5 + 2])


@pytest.mark.rule("BT-DFA")
def test_the_target_must_be_within_the_jump():
    state, _, b = duel(design(jump=4), hexes=5)
    b.moved = True
    assert move_refusal(state, Move(0, "jump", to=ahead(4), target=1))


@pytest.mark.rule("BT-DFAMISS")
def test_a_miss_lands_on_its_back_and_the_target_steps_away():
    state, a, b = pouncing()
    rear = sum(a.rear_armor.values())
    table = brawl(state, SE, rolls=(7, 6, 8, PASS))
    assert (a.at, a.prone, b.at, b.damage_taken) == (ahead(4), True, ahead(1, SE, ahead(4)), 0)
    assert (rear - sum(a.rear_armor.values()), table.told("piloting", "number")) == (10, [5 + 2])


def on_a_cliff():
    """A push sends the second 'Mech down two levels, onto the third."""
    return battle([mech(HOME)], [mech(ahead(1), S), mech(ahead(2), S)], {HOME: hill(2), ahead(1): hill(2)})


@pytest.mark.rule("BT-FALLON")
def test_a_fall_from_above_hits_on_seven():
    state = on_a_cliff()
    _, upper, lower = state.units
    brawl(state, PUSH, rolls=(HIT, 7, Die(2), 6, 7, 8, PASS, PASS))
    assert (armor_lost(lower), lower.at) == ({LT: 5}, ahead(3))
    assert (upper.at, upper.damage_taken, armor_lost(upper)) == (ahead(2), 15, {})


@pytest.mark.rule("BT-FALLON")
def test_if_it_misses_the_other_steps_away():
    state = on_a_cliff()
    _, upper, lower = state.units
    brawl(state, PUSH, NE, rolls=(HIT, 6, Die(1), 6, 7, 8, PASS))
    assert (lower.damage_taken, lower.at, upper.at) == (0, ahead(1, NE, ahead(2)), ahead(2))


def in_a_row(third_facing):
    return battle([mech(HOME)], [mech(ahead(1), S), mech(ahead(2), third_facing), mech(ahead(3), S)])


@pytest.mark.rule("BT-DOMINO")
def test_a_push_runs_down_a_row_and_each_must_keep_its_feet():
    state = in_a_row(S)
    table = brawl(state, PUSH, rolls=(HIT, 5, 5, 4, *FALL))
    assert [unit.at for unit in state.units] == [ahead(n) for n in (1, 2, 3, 4)]
    assert table.told("fall", "unit") == [3]


@pytest.mark.rule("BT-DOMINO")
@pytest.mark.parametrize(
    ("rolls", "third", "fourth"),
    [((5, PASS), ahead(1, NE, ahead(2)), ahead(3)), ((4, PASS, PASS, PASS), ahead(3), ahead(4))],
)
def test_one_struck_on_its_side_may_dodge_and_break_the_chain(rolls, third, fourth):
    state = in_a_row(NE)
    brawl(state, PUSH, NE, rolls=(HIT, *rolls))
    assert [unit.at for unit in state.units[2:]] == [third, fourth]


@pytest.mark.rule("BT-CLUB")
def test_a_limb_that_is_blown_off_is_picked_up_and_swung():
    state, a, b = toe_to_toe(design(tons=55), clubs=True)
    assert not legal(state, CLUB)
    roll_criticals(state, Script(12), b, LA)
    a.at, b.at = ahead(1), ahead(2)
    end_of_turn(state, Script())
    critical(state, a, RA, "lower arm actuator")
    assert brawl(state, CLUB, rolls=(6, CENTER)).told("blow", "number") == [4 + 2]
    assert (armor_lost(b)[CT], state.limbs) == (11, [])


@pytest.mark.rule("BT-CLUB")
@pytest.mark.parametrize("name", ["shoulder", "hand actuator"])
def test_a_club_needs_both_shoulders_both_hands_and_no_fire_from_the_arms(name):
    state, a, _ = toe_to_toe(clubs=True)
    a.club, a.fired = True, {LA}
    assert not legal(state, CLUB)
    a.fired = {CT}
    assert legal(state, CLUB)
    critical(state, a, LA, name)
    assert not legal(state, CLUB)
