"""Physical attacks under Total Warfare. The test 'Mech weighs 50 tons, and its Piloting is 5."""

from functools import partial

import pytest

from mechforge.core.location import ARMS, CT, FLL, HD, LL, LT, RA, RL, RLL, RT
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.physical_attacks import (
    PhysicalAttack,
    attack_roll_of,
    attack_rolls,
    physical_attacks_of,
    ram_number,
)
from tests.games.battletech.field import (
    CENTER,
    HEAVY,
    HIT,
    HOME,
    LIGHT,
    MISS,
    NE,
    NW,
    PASS,
    SE,
    SW,
    Die,
    N,
    S,
    ahead,
    armor_lost,
    battle,
    brawl,
    critical,
    design,
    duel,
    hill,
    mech,
    move,
    move_refusal,
    stock,
    water,
)

modern = partial(duel, hexes=1, edition="modern")
PUNCH = PhysicalAttack(0, "punch", 1, (RA,))
KICK = PhysicalAttack(0, "kick", 1, (RL,))
PUSH = PhysicalAttack(0, "push", 1)
CLUB = PhysicalAttack(0, "club", 1)
HATCHET = PhysicalAttack(0, "melee weapon", 1, (RA,))


def roll_of(state, attack):
    """The attack's one roll, or None if it is illegal."""
    rolls = attack_rolls(state, state.units[attack.unit], attack)
    return None if isinstance(rolls, str) else rolls[0]


@pytest.mark.rule("TW-PHYSICAL")
@pytest.mark.parametrize("piloting", [3, 6])
@pytest.mark.parametrize(
    ("attack", "gear", "modifier"),
    [
        (PUNCH, [], 0),
        (KICK, [], -2),
        (PUSH, [], -1),
        (CLUB, [], -1),
        (HATCHET, ["Hatchet"], -1),
        (HATCHET, ["Sword"], -2),
        (HATCHET, ["Retractable Blade"], -2),
        (HATCHET, ["Claw"], 1),
        (HATCHET, ["Mace"], 1),
        (HATCHET, ["Lance"], 1),
    ],
)
def test_the_base_is_the_piloting_skill(attack, gear, modifier, piloting):
    state, a, _ = modern(design(RA=gear), clubs=True)
    a.piloting = piloting
    a.club = True
    assert roll_of(state, attack).number == piloting + modifier


@pytest.mark.rule("TW-PHYSICAL")
def test_movement_and_terrain_are_added():
    state, a, b = modern(terrain={ahead(1): LIGHT})
    a.mode = "run"
    b.hexes = 3
    assert brawl(state, PUNCH, rolls=[MISS]).told("blow", "number") == [5 + 2 + 1 + 1]


@pytest.mark.rule("TW-PUNCH")
@pytest.mark.parametrize(("tons", "hits", "damage"), [(50, 1, 2), (70, 2, 1), (20, 2, 1)])
def test_a_punchs_halved_damage_rounds_down_to_at_least_one(tons, hits, damage):
    state, a, _ = modern(design(tons=tons))
    for name in ("Upper Arm Actuator", "Lower Arm Actuator")[:hits]:
        critical(state, a, RA, name)
    assert roll_of(state, PUNCH)[1:3] == (5 + 2 * hits, damage)


@pytest.mark.rule("TW-PUNCH")
def test_an_arm_built_without_lower_arm_and_hand_is_two_harder_and_a_damaged_one_three():
    assert attack_roll_of(modern(stock("Rifleman RFL-3N"))[1], "punch", RA).number == 5 + 2
    state, a, _ = modern()
    critical(state, a, RA, "Lower Arm Actuator")
    critical(state, a, RA, "Hand Actuator")
    assert roll_of(state, PUNCH).number == 5 + 3


@pytest.mark.rule("TW-PUNCH")
def test_each_arm_may_punch_its_own_target():
    split = PhysicalAttack(0, "punch", 1, ARMS, second_target=2)
    forces = [mech(HOME)], [mech(ahead(1, SW), NE), mech(ahead(1, SE), NW)]
    assert not roll_of(battle(*forces), split)
    state = battle(*forces, edition="modern")
    assert not roll_of(state, split._replace(target=2, second_target=1))
    assert split in dict(physical_attacks_of(state, state.units[0]))
    assert brawl(state, split, rolls=(HIT, Die(3), HIT, Die(3))).told("blow", "number") == [5, 5]
    assert [armor_lost(unit) for unit in state.units[1:]] == [{CT: 5}, {CT: 5}]


@pytest.mark.rule("TW-KICK")
@pytest.mark.parametrize(("way", "reaches"), [(N, True), (NE, True), (NW, True), (SE, False), (S, False)])
def test_a_kick_reaches_the_three_hexes_ahead_of_the_feet(way, reaches):
    state = battle([mech(HOME)], [mech(ahead(1, way))], edition="modern")
    state.units[0].twist = 1
    assert bool(roll_of(state, KICK)) == reaches


@pytest.mark.rule("TW-KICK")
def test_a_kicks_halved_damage_rounds_down():
    state, a, _ = modern(design(tons=55))
    critical(state, a, RL, "Upper Leg Actuator")
    assert roll_of(state, KICK)[1:3] == (5 - 2 + 2, 11 // 2)


@pytest.mark.rule("TW-QUAD_LEGS")
def test_a_quad_kicks_behind_it_with_a_rear_leg_at_plus_one():
    forces = [mech(HOME, N, design(body="quad"))], [mech(ahead(1, S))]
    state = battle(*forces, edition="modern")
    assert roll_of(state, KICK._replace(limbs=(RLL,))).number == 5 - 2 + 1
    assert not roll_of(state, KICK._replace(limbs=(FLL,)))
    assert not roll_of(battle(*forces), KICK._replace(limbs=(RLL,)))
    assert not roll_of(modern(design(body="quad"))[0], KICK._replace(limbs=(RLL,)))


@pytest.mark.rule("TW-LEVELS")
@pytest.mark.parametrize(
    ("rise", "prone", "punch", "kick", "club", "pushes"),
    [
        (0, False, "punch", "kick", "full", True),
        (1, False, "kick", None, "kick", False),
        (-1, False, None, "punch", "punch", False),
        (2, False, None, None, None, False),
        (0, True, None, "full", "full", False),
        (1, True, "full", None, "full", False),
        (-1, True, None, None, None, False),
    ],
)
def test_height_decides_what_reaches_and_where_it_strikes(rise, prone, punch, kick, club, pushes):
    state, a, b = modern(
        design(RA=["Hatchet"]), terrain={HOME: hill(1), ahead(1): hill(1 + rise)}, clubs=True
    )
    a.club = True
    b.prone = prone
    rolls = [roll_of(state, attack) for attack in (PUNCH, KICK, CLUB, HATCHET)]
    assert [roll and roll.hit_table for roll in rolls] == [punch, kick, club, club]
    assert bool(roll_of(state, PUSH)) == pushes


@pytest.mark.rule("TW-LEVELS")
def test_a_kick_from_above_can_find_the_head():
    state, _, b = modern(terrain={HOME: hill(1)})
    b.armor[HD] = 20
    table = brawl(state, KICK, rolls=(HIT, Die(6), PASS, PASS))
    assert table.told("damage", "location") == ["head"]


@pytest.mark.rule("TW-UNDERWATER")
@pytest.mark.parametrize(("depth", "punch", "kick"), [(1, 5, 5), (2, 3, 5)])
def test_a_submerged_limb_does_half_damage(depth, punch, kick):
    state = modern(terrain={HOME: water(depth), ahead(1): water(depth)})[0]
    assert (roll_of(state, PUNCH).damage, roll_of(state, KICK).damage) == (punch, kick)


@pytest.mark.rule("TW-CHARGE")
def test_a_charge_goes_by_piloting_movement_and_terrain():
    state, a, b = modern(hexes=4, terrain={ahead(4): HEAVY})
    a.piloting, b.piloting = 4, 6
    state.winner = 0
    move(state, Move(0, "walk", "FFF", target=1))
    table = brawl(state, rolls=(HIT, CENTER, 6, 8, CENTER, PASS, PASS))
    assert table.told("blow", "number") == [4 + (4 - 6) + 1 + 2]
    assert (b.damage_taken, a.damage_taken, table.told("piloting", "number")) == (15, 5, [4 + 2, 6 + 2])


@pytest.mark.rule("TW-CHARGE")
@pytest.mark.parametrize(
    ("edition", "level", "legal"),
    [("modern", 1, True), ("modern", -1, True), ("modern", 2, False), ("book", 1, False)],
)
def test_a_charge_reaches_one_level_up_or_down(edition, level, legal):
    state, _, b = duel(hexes=2, terrain={ahead(2): hill(level)}, edition=edition)
    b.moved = True
    assert (move_refusal(state, Move(0, "walk", "F", target=1)) is None) == legal


@pytest.mark.rule("TW-CHARGE")
@pytest.mark.parametrize(("edition", "barred"), [("modern", True), ("book", False)])
def test_a_mech_is_the_target_of_one_charge_push_or_death_from_above(edition, barred):
    attackers = [mech(HOME), mech(ahead(3), S, design(jump=3)), mech(ahead(1, NE, ahead(1)), SW)]
    state = battle(attackers, [mech(ahead(1), S)], edition=edition)
    state.units[3].moved = True
    state.units[2].ramming = state.units[3]
    assert bool(move_refusal(state, Move(1, "walk", "F", target=3))) == barred
    assert bool(move_refusal(state, Move(1, "jump", to=ahead(2), facing=S, target=3))) == barred
    assert (roll_of(state, PUSH._replace(target=3)) is None) == barred


@pytest.mark.rule("TW-CHARGE")
def test_a_second_push_on_one_target_is_refused():
    state = battle([mech(HOME), mech(ahead(2), S)], [mech(ahead(1))], edition="modern")
    second = PhysicalAttack(1, "push", 2)
    assert roll_of(state, second)
    brawl(state, PUSH._replace(target=2), rolls=[MISS])
    assert not roll_of(state, second)


def pouncing(**others):
    state, a, b = modern(design(jump=4), hexes=4, **others)
    state.winner = 0
    move(state, Move(0, "jump", to=ahead(3), target=1))
    return state, a, b


@pytest.mark.rule("TW-DFA")
def test_death_from_above_lands_in_fives_and_costs_a_point_for_five_tons():
    state, a, b = pouncing(terrain={ahead(4): HEAVY})
    a.piloting = 4
    assert ram_number(state, a, "jump", b) == 4 + (4 - 5) + 3
    brawl(state, rolls=(6, Die(2), Die(3), Die(4), Die(1), Die(6), PASS, PASS))
    assert (armor_lost(b), armor_lost(a)) == ({LT: 5, CT: 5, RT: 5}, {RL: 5, LL: 5})


@pytest.mark.rule("TW-DFA")
def test_a_prone_target_takes_it_on_the_whole_rear_table():
    state, _, b = pouncing()
    b.prone = True
    table = brawl(state, rolls=(HIT, CENTER, 5, 9, Die(1), Die(6), PASS))
    assert table.told("damage", "location")[:3] == ["center_torso", "right_leg", "left_leg"]
    assert table.told("damage", "rear")[0]


@pytest.mark.rule("TW-DFA")
def test_a_miss_is_a_fall_of_two_levels_on_the_back():
    state, a, _ = pouncing()
    table = brawl(state, SE, rolls=(MISS, CENTER, 6, 8, PASS))
    assert (a.prone, table.told("fall", "points"), table.told("piloting", "number")) == (True, [15], [5 + 1])
    assert all(table.told("damage", "rear"))


@pytest.mark.rule("TW-DFA")
@pytest.mark.parametrize(("roll", "hits"), [(8, False), (9, True)])
def test_a_fall_from_above_needs_seven_with_movement_and_terrain(roll, hits):
    terrain = {HOME: hill(2), ahead(1): hill(2), ahead(2): LIGHT}
    state = battle([mech(HOME)], [mech(ahead(1), S), mech(ahead(2), S)], terrain, edition="modern")
    state.units[2].hexes = 3
    after = (Die(2), 6, 7, 8, PASS, PASS) if hits else (Die(1), 6, 7, 8, PASS)
    assert brawl(state, PUSH, rolls=(HIT, roll, *after)).told("fall from above", "hit") == [hits]
