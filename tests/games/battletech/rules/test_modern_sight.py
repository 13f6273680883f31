"""Sight, cover and the target's movement under Total Warfare, beside the 1985 rules where they differ."""

import pytest

from mechforge.core.location import CT, LA, LL, RA, RL
from mechforge.games.battletech.rules.movement import Move
from mechforge.games.battletech.rules.physical_attacks import physical_modifier
from mechforge.games.battletech.rules.to_hit import evasion, evasion_of
from tests.games.battletech.field import (
    CENTER,
    HIT,
    ahead,
    armor_lost,
    design,
    duel,
    fire,
    hill,
    lose,
    move,
    needs,
    water,
)

LARGE, MEDIUM = "Large Laser", "Medium Laser"
LEFT_LEG = 9  # The roll for it from the front.


def facing_off(terrain=None, hexes=5, edition="modern"):
    """Two 'Mechs with a large laser in an arm and a medium in a leg. Terrain is by hexes from the first."""
    armed = design(RA=[LARGE], LL=[MEDIUM])
    by_hex = {ahead(distance): ground for distance, ground in (terrain or {}).items()}
    return duel(armed, armed, hexes, by_hex, edition=edition)


def numbers(terrain, weapon=LARGE, **others):
    state, a, b = facing_off(terrain, **others)
    return needs(state, a, weapon), needs(state, b, weapon)


@pytest.mark.rule("TW-SIGHT")
def test_there_is_no_dead_zone_at_the_foot_of_a_hill():
    terrain = {0: hill(1), 4: hill(1)}
    assert numbers(terrain, edition="book") == (None, None)
    assert numbers(terrain) == (4, 4)


@pytest.mark.rule("TW-SIGHT")
@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        ({2: hill(2)}, False),  # It reaches both tops.
        ({0: hill(1), 2: hill(2)}, True),  # It reaches only the lower top.
        ({0: hill(1), 4: hill(2)}, False),  # It reaches the top of the 'Mech beside it.
    ],
)
def test_a_hill_blocks_if_it_reaches_both_tops_or_that_of_a_mech_beside_it(terrain, seen):
    assert [number is not None for number in numbers(terrain)] == [seen, seen]


@pytest.mark.rule("TW-PARTIAL_COVER")
def test_partial_cover_adds_one_unless_the_attacker_is_higher():
    assert numbers({4: hill(1)}, edition="book") == (7, 4)
    assert numbers({4: hill(1)}) == (5, 4)
    assert numbers({0: hill(2), 4: hill(1)}) == (4, 4)
    assert numbers({4: hill(2), 5: hill(1)})[0] == 5


@pytest.mark.rule("TW-PARTIAL_COVER", "TW-WATER_COVER")
@pytest.mark.parametrize("cover", [{4: hill(1)}, {5: water(1)}])
def test_a_hit_behind_cover_uses_the_whole_table_and_is_lost_on_a_leg(cover):
    state, a, b = facing_off(cover)
    fire(state, a, LARGE, rolls=[HIT, LEFT_LEG])
    assert (armor_lost(b), a.damage_dealt) == ({}, 0)
    fire(state, a, LARGE, rolls=[HIT, CENTER])
    assert (armor_lost(b), a.damage_dealt) == ({CT: 8}, 8)


@pytest.mark.rule("TW-PARTIAL_COVER", "TW-UNDERWATER")
@pytest.mark.parametrize("cover", [{1: hill(1)}, {0: water(1)}])
def test_leg_weapons_cannot_fire_over_cover_or_out_of_water(cover):
    assert numbers(cover, MEDIUM, hexes=3) == (None, 5)
    assert numbers(cover, MEDIUM, hexes=3, edition="book")[0] == 4


@pytest.mark.rule("TW-WATER_COVER")
def test_shallow_water_adds_one_from_any_height_and_to_blows():
    assert numbers({5: water(1)}, edition="book")[0] == 3
    assert numbers({5: water(1)})[0] == 5
    assert numbers({0: hill(3), 5: water(1)})[0] == 5
    state, a, b = facing_off({0: water(1), 1: water(1)}, hexes=1)
    assert physical_modifier(state, a, b) == 1


@pytest.mark.rule("TW-UNDERWATER")
def test_no_fire_crosses_the_surface_to_a_mech_in_depth_two_or_prone_in_depth_one():
    assert numbers({5: water(2)}) == (None, None)
    state, a, b = facing_off({5: water(1)})
    b.prone = True
    assert (needs(state, a, LARGE), needs(state, b, LARGE)) == (None, None)


@pytest.mark.rule("TW-TARGET_MOVE")
def test_the_target_movement_modifier_rises_to_six():
    state, _, _ = facing_off()
    expected = {2: 0, 3: 1, 4: 1, 5: 2, 6: 2, 7: 3, 9: 3, 10: 4, 17: 4, 18: 5, 24: 5, 25: 6, 40: 6}
    assert {hexes: evasion(state, "run", hexes) for hexes in expected} == expected
    assert evasion(state, "jump", 18) == 6
    assert evasion(facing_off(edition="book")[0], "run", 25) == 4


@pytest.mark.rule("TW-TARGET_MOVE")
@pytest.mark.parametrize(
    ("edition", "steps", "counted"),
    [("book", "FFBB", 4), ("modern", "FFBB", 2), ("modern", "BFFF", 3), ("modern", "BBBF", 1)],
)
def test_the_count_of_hexes_starts_again_when_a_mech_reverses(edition, steps, counted):
    state, a, _ = facing_off(edition=edition)
    move(state, Move(0, "walk", steps))
    assert evasion_of(state, a) == (1 if counted >= 3 else 0)
    assert a.hexes - a.hexes_not_counted == counted


@pytest.mark.rule("TW-IMMOBILE")
@pytest.mark.parametrize(("edition", "modifier"), [("book", 0), ("modern", -4)])
@pytest.mark.parametrize("state_of_target", [{"shutdown": True}, {"unconscious_since": 0}])
def test_every_attack_on_an_immobile_mech_is_four_easier(edition, modifier, state_of_target):
    state, a, b = facing_off(hexes=1, edition=edition)
    vars(b).update(state_of_target)
    assert needs(state, a, LARGE) == 4 + modifier
    assert physical_modifier(state, a, b) == modifier


@pytest.mark.rule("TW-IMMOBILE")
def test_having_no_mp_is_not_immobile_but_having_no_limbs_is():
    state, a, b = facing_off()
    lose(b, LL, RL)
    assert (b.walk_mp, needs(state, a, LARGE)) == (0, 4)
    lose(b, LA, RA)
    assert needs(state, a, LARGE) == 0
