"""C3 networks, ECM and Narc beacons. Unaided, the long shot in these tests needs 4 + TMM 2 + range 4."""

import pytest

from mechforge.games.alpha_strike.rules.force import Lance
from mechforge.games.alpha_strike.rules.narc import fire_beacons
from tests.games.alpha_strike.modern_table import battle, duel
from tests.games.alpha_strike.tabletop import HIT, attack, attack_roll, building, card, mech, rolling, through

SHARED, UNAIDED = 6, 10


def having(*specials):
    return card("3/2/1", *specials)


def shot(shooter, scout, *others, enemies=(), pieces=(), **options):
    """The shot of a unit at (2, 2), 38.75" from a target that a scout is 3.75" from."""
    south = [mech(2, 2, having(*shooter.split())), mech(2, 37, having(*scout.split())), *others]
    state = battle(south, [mech(2, 42), *enemies], *pieces, **options)
    return attack_roll(state, target=len(south))


def networks(*specials, lances=()):
    formations = tuple(Lance("Lance", "", members) for members in lances)
    state = battle([having(each) for each in specials], [card()], a={"lances": formations})
    return [[unit.number for unit in network.members] for network in dict.fromkeys(state.networks.values())]


@pytest.mark.rule("CE-C3")
def test_a_member_uses_the_nearest_members_range_modifier_but_its_own_damage():
    for shooter, scout in ("C3M", "C3S"), ("C3S", "C3M"):
        roll = shot(shooter, scout)
        assert (roll.target_number, roll.damage.points) == (SHARED, 1)
    assert shot("C3M", "C3S", edition="book").target_number == UNAIDED


@pytest.mark.rule("CE-C3")
def test_slaves_need_a_master_that_is_running():
    assert shot("C3S", "C3S").target_number == UNAIDED
    south = [mech(2, 2, having("C3S")), mech(2, 37, having("C3S")), mech(40, 2, having("C3M"))]
    state = battle(south, [mech(2, 42)])
    assert attack_roll(state, target=3).target_number == SHARED
    state.remove(state.units[2])
    assert attack_roll(state, target=3).target_number == UNAIDED


@pytest.mark.rule("CE-C3")
def test_the_nearest_member_that_sees_the_target_gives_the_range():
    south = [mech(2, 2, having("C3M")), mech(8, 42, having("C3S")), mech(4, 25, having("C3S"))]
    state = battle(south, [mech(2, 42)], building(5.5, 42, height=4, size=(2, 3)))
    assert attack_roll(state, target=3).target_number == 8


@pytest.mark.rule("CE-C3")
@pytest.mark.parametrize(
    ("specials", "lances", "formed"),
    [
        ("C3S C3M C3S C3S C3S", (), [[1, 0, 2, 3]]),
        ("C3M2 C3S C3S C3S C3S", (), [[0, 1, 2, 3, 4]]),
        ("C3M C3S C3M C3S", ((0, 1), (2, 3)), [[0, 1], [2, 3]]),
        ("C3M C3S C3S C3S", ((0, 1), (2, 3)), [[0, 1, 2, 3]]),
        ("C3M C3M C3S", (), [[0, 2, 1]]),
        ("C3M C3I", (), []),
    ],
)
def test_a_master_links_three_others_from_its_own_formation_first(specials, lances, formed):
    assert networks(*specials.split(), lances=lances) == formed


@pytest.mark.rule("CE-C3I")
def test_improved_c3_links_up_to_six_with_no_master():
    assert shot("C3I", "C3I").target_number == SHARED
    assert networks(*["C3I"] * 6) == [[0, 1, 2, 3, 4, 5]]
    assert networks(*["C3I"] * 7) == [[0, 1, 2], [3, 4, 5, 6]]
    assert networks(*["NOVA"] * 4) == [[0, 1], [2, 3]]


@pytest.mark.rule("CE-ECM")
@pytest.mark.parametrize(
    ("code", "x", "needed"),
    [
        ("ECM", 15.2, UNAIDED),
        ("ECM", 15.3, SHARED),
        ("AECM", 15.2, UNAIDED),
        ("WAT", 15.2, UNAIDED),
        ("LECM", 5.2, UNAIDED),
        ("LECM", 5.3, SHARED),
    ],
)
def test_a_member_in_an_enemy_field_is_cut_off(code, x, needed):
    assert shot("C3M", "C3S", enemies=[mech(x, 37, having(code))]).target_number == needed


@pytest.mark.rule("CE-ECM")
def test_a_field_across_the_line_to_the_master_cuts_it_and_a_friends_field_does_not():
    assert shot("C3M", "C3S", enemies=[mech(12, 20, having("ECM"))]).target_number == UNAIDED
    assert shot("C3M", "C3S", mech(12, 20, having("ECM"))).target_number == SHARED


@pytest.mark.rule("CE-ECM")
def test_a_master_in_a_field_loses_its_whole_network():
    master = mech(34, 20, having("C3M"))
    assert shot("C3S", "C3S", master, enemies=[mech(44, 20, having("ECM"))]).target_number == UNAIDED
    assert shot("C3S", "C3S", master, enemies=[mech(44, 20)]).target_number == SHARED


@pytest.mark.rule("CE-C3I")
def test_improved_c3_is_cut_only_if_every_line_is():
    between = [mech(4, 20, having("LECM"))]
    assert shot("C3I", "C3I", enemies=between).target_number == UNAIDED
    assert shot("C3I", "C3I", mech(40, 20, having("C3I")), enemies=between).target_number == SHARED
    beside_the_scout = [mech(4, 37, having("LECM"))]
    assert shot("C3I", "C3I", mech(46, 2, having("C3I")), enemies=beside_the_scout).target_number == UNAIDED


@pytest.mark.parametrize(
    ("shooter", "scout", "jammer", "needed"),
    [
        ("C3BSM", "C3BSS", "ECM", SHARED),
        ("C3BSM", "C3BSS", "AECM", UNAIDED),
        ("C3BSM", "C3S", "ECM", UNAIDED),
        ("NOVA", "NOVA", "ECM", SHARED),
        ("NOVA", "NOVA", "NOVA", UNAIDED),
    ],
)
def test_boosted_c3_and_nova_resist_plain_ecm(shooter, scout, jammer, needed):
    assert shot(shooter, scout, enemies=[mech(8, 37, having(jammer))]).target_number == needed


@pytest.mark.rule("CE-ECM")
def test_stealth_armor_jams_its_wearer_and_nobody_else():
    assert shot("C3M", "C3S STL").target_number == UNAIDED
    assert shot("C3M", "C3S", enemies=[mech(8, 37, having("ECM", "STL"))]).target_number == SHARED


@pytest.mark.rule("CE-ECM")
@pytest.mark.parametrize(
    ("attacker", "target", "taken"), [(["SRM1/1"], [], 4), ([], [], 3), (["SRM1/1"], ["ECM"], 3)]
)
def test_a_narc_beacon_adds_to_missiles_unless_ecm_covers_it(attacker, target, taken):
    state = duel(having("SNARC", *attacker), having(*target))
    table = rolling(6)
    through(fire_beacons(state, table, state.units[0]), table, 1)
    attack(state, HIT)
    assert state.units[1].taken == taken


@pytest.mark.parametrize(("code", "inches"), [("CNARC", 7), ("SNARC", 25)])
def test_a_narc_launcher_has_no_shot_beyond_its_range(code, inches):
    state = duel(having(code), inches=inches)
    table = rolling()
    through(fire_beacons(state, table, state.units[0]), table)
    assert not table.told("narc")
