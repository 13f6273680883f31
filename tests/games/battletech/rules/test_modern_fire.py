"""Declaring and resolving weapon fire under Total Warfare, beside the 1985 rules where they differ."""

import pytest

from mechforge.core.location import CT, HD, LA, LL, LT, RT
from mechforge.games.battletech.rules.arcs import ChooseTwist, Stance, sides_toward
from mechforge.games.battletech.rules.edition import BOOK, MODERN
from mechforge.games.battletech.rules.from_design import ignored_under
from mechforge.games.battletech.rules.heat import heat_change
from mechforge.games.battletech.rules.physical_attacks import physical_attacks_of
from mechforge.games.battletech.rules.tables import FRONT, RIGHT
from mechforge.games.battletech.rules.turn import end_of_turn, play_turn
from mechforge.games.battletech.rules.volley import HEAT, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_fire
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from tests.games.battletech.field import (
    CENTER,
    HIT,
    HOME,
    LIGHT,
    MISS,
    NE,
    PASS,
    SE,
    N,
    S,
    Script,
    ahead,
    armor_lost,
    battle,
    critical,
    design,
    duel,
    fire,
    fire_refusal,
    hill,
    lose,
    mech,
    needs,
    play,
    shot,
    stock,
    water,
)

SMALL, MEDIUM, LARGE, LRM = "Small Laser", "Medium Laser", "Large Laser", "LRM 10"
RIGHT_TWIST, FLIP = Stance(twist=1), Stance(arms_flipped=True)
LEFT_LEG = 9  # The roll for it from the front.


def against(machine, *enemy_hexes, edition="modern"):
    """A battle and its first 'Mech, which faces north from HOME."""
    state = battle([mech(HOME, N, machine)], [mech(at, S) for at in enemy_hexes], edition=edition)
    return state, state.units[0]


def refusal(state, unit, stance, *shots):
    return DeclareFire(state, 0, [unit]).refusal(Volley(unit.number, shots, stance=stance))


def numbers(state, *volleys):
    """The target number of each shot, in the order of firing. They all miss."""
    misses = [MISS for volley in volleys for _ in volley.shots]
    return play(weapon_phase, state, *volleys, rolls=misses).told("shot", "number")


@pytest.mark.rule("TW-TWIST")
@pytest.mark.parametrize(("edition", "reacts"), [("book", True), ("modern", False)])
def test_only_the_book_has_a_reaction_phase(edition, reacts):
    state, _, _ = duel(edition=edition)
    table = play(play_turn, state, rolls=[5, 9])
    assert ((ChooseTwist, 0) in table.asked) == reacts


@pytest.mark.rule("TW-TWIST")
def test_a_twist_is_declared_with_the_fire():
    state, a = against(design(CT=[MEDIUM]), ahead(2, SE))
    assert refusal(state, a, None, shot(a, MEDIUM))
    assert refusal(state, a, Stance(twist=2), shot(a, MEDIUM))
    assert numbers(state, Volley(0, (shot(a, MEDIUM),), stance=RIGHT_TWIST)) == [4]
    assert a.torso == NE

    state, a = against(design(CT=[MEDIUM]), ahead(2, SE), edition="book")
    assert refusal(state, a, RIGHT_TWIST, shot(a, MEDIUM))


@pytest.mark.rule("TW-TWIST")
@pytest.mark.parametrize(("edition", "side"), [("book", FRONT), ("modern", RIGHT)])
def test_the_side_struck_goes_by_the_feet(edition, side):
    _, a = against(design(), ahead(2, SE), edition=edition)
    a.twist = 1
    assert sides_toward(a, ahead(2, SE)) == [side]


@pytest.mark.rule("TW-ARM_FLIP")
def test_flipped_arms_fire_only_to_the_rear_until_the_turn_ends():
    state, a = against(stock("Rifleman RFL-3N"), ahead(3, S), ahead(3))
    assert refusal(state, a, None, shot(a, LARGE))
    assert refusal(state, a, FLIP, shot(a, LARGE, target=2))
    assert refusal(state, a, Stance(twist=1, arms_flipped=True))
    assert not refusal(state, a, FLIP, shot(a, MEDIUM, target=2))  # It is in the torso.
    assert numbers(state, Volley(0, (shot(a, LARGE),), stance=FLIP)) == [4]
    assert a.arms_flipped
    end_of_turn(state, Script())
    assert not a.arms_flipped


@pytest.mark.rule("TW-ARM_FLIP")
def test_arms_do_not_flip_with_forearms_or_when_prone_or_in_the_book():
    assert refusal(*against(design(RA=[LARGE]), ahead(3, S)), FLIP)
    assert refusal(*against(stock("Rifleman RFL-3N"), ahead(3, S), edition="book"), FLIP)
    state, a = against(stock("Rifleman RFL-3N"), ahead(3, S))
    a.prone = True
    assert refusal(state, a, FLIP)


@pytest.mark.rule("TW-ARM_FLIP")
def test_a_mech_with_flipped_arms_can_kick_but_not_punch_or_push():
    state, a = against(stock("Rifleman RFL-3N"), ahead(1))
    assert {attack.kind for attack, _ in physical_attacks_of(state, a)} == {"kick", "punch", "push"}
    a.arms_flipped = True
    assert {attack.kind for attack, _ in physical_attacks_of(state, a)} == {"kick"}


@pytest.mark.rule("TW-PRONE_FIRE")
def test_a_prone_mech_fires_all_but_its_legs_and_the_arm_that_props_it():
    armed = design(RA=[LARGE], LA=["PPC"], CT=[MEDIUM], RT=["Flamer"], LL=[SMALL])
    state, a = against(armed, ahead(1))
    a.prone = True
    torso_and_arm = (shot(a, LARGE), shot(a, MEDIUM), shot(a, "Flamer"))
    assert numbers(state, Volley(0, torso_and_arm)) == [6, 6, 6]
    assert fire_refusal(state, a, shot(a, LARGE), shot(a, "PPC"))
    assert fire_refusal(state, a, shot(a, SMALL))
    lose(a, LA)
    assert not can_fire(a)

    state, a = against(armed, ahead(1), edition="book")
    a.prone = True
    assert fire_refusal(state, a, *torso_and_arm)


@pytest.mark.rule("TW-SECONDARY")
def test_the_first_target_in_front_is_primary_and_others_add_one_or_two():
    armed = design(RA=[LARGE], CT=[MEDIUM], LA=["Flamer"], RT=[f"{SMALL} (rear)"])
    state, a = against(armed, ahead(1, SE), ahead(2), ahead(1, NE), ahead(1, S))
    to_the_side, first, second = shot(a, LARGE), shot(a, MEDIUM, target=2), shot(a, "Flamer", target=3)
    behind = shot(a, SMALL, target=4)
    assert numbers(state, Volley(0, (to_the_side, first, second, behind))) == [6, 4, 5, 6]
    assert numbers(state, Volley(0, (behind, to_the_side))) == [4, 6]

    state, a = against(armed, ahead(1, SE), ahead(2), ahead(1, NE), edition="book")
    assert fire_refusal(state, a, to_the_side, first)
    assert numbers(state, Volley(0, (first, second))) == [4, 4]


@pytest.mark.rule("TW-AIMED")
def test_an_unconscious_warriors_mech_is_aimed_at_with_the_bonus_except_for_the_head():
    armed = design(RA=[LARGE], LT=["SRM 2", "SRM 2 Ammo"], RT=["Ultra AC/5", "Ultra AC/5 Ammo"])
    state, a, b = duel(armed, hexes=3, edition="modern")
    assert needs(state, a, LARGE, aim=CT) is None
    b.unconscious_since = 0
    assert [needs(state, a, LARGE, aim=location) for location in (CT, HD)] == [0, 7]
    assert needs(state, a, "SRM 2", aim=CT) is None
    assert needs(state, a, "Ultra AC/5", aim=CT) == 0
    assert needs(state, a, "Ultra AC/5", "2 shots", aim=CT) is None


@pytest.mark.rule("TW-AIMED")
@pytest.mark.parametrize(
    ("rolls", "struck"), [([6, PASS], HD), ([8, PASS], HD), ([5, CENTER], CT), ([9, LEFT_LEG], LL)]
)
def test_a_hit_lands_on_the_head_on_six_to_eight_and_is_otherwise_rolled_as_usual(rolls, struck):
    state, a, b = duel(design(RA=[MEDIUM]), hexes=3, edition="modern")
    b.shutdown = True
    fire(state, a, shot(a, MEDIUM, aim=HD), rolls=[HIT, *rolls])
    assert armor_lost(b) == {struck: 5}


@pytest.mark.rule("TW-AIMED")
def test_a_targeting_computer_aims_at_a_mobile_mech_at_three_but_not_with_pulses_or_at_the_head():
    armed = design(RA=[MEDIUM, "Medium Pulse Laser"], RT=["Targeting Computer"])
    state, a, _ = duel(armed, hexes=2, edition="modern")
    assert (needs(state, a, MEDIUM), needs(state, a, MEDIUM, aim=LT)) == (3, 7)
    assert needs(state, a, MEDIUM, aim=HD) is None
    assert needs(state, a, "Medium Pulse Laser", aim=LT) is None
    critical(state, a, RT, "Targeting Computer")
    assert needs(state, a, MEDIUM, aim=LT) is None

    state, a, _ = duel(armed, hexes=2)
    assert needs(state, a, MEDIUM, aim=LT) is None
    assert ignored_under(BOOK, armed) == {"a targeting computer's aimed shots"}
    assert ignored_under(MODERN, armed) == set()


def behind_a_hill(*equipment, edition="modern"):
    """A launcher 8 hexes from a target in light woods, and a spotter with light woods before it."""
    launcher = design(RT=[LRM, *(equipment or ["LRM 10 Ammo"])], RA=[LARGE], LT=["C3 Master"])
    spotter = design(RA=[MEDIUM], LT=["C3 Slave"])
    state = battle(
        [mech(HOME, N, launcher, network=1), mech(ahead(10), S, spotter, network=1)],
        [mech(ahead(8), S), mech(ahead(12), S)],
        {ahead(2): hill(3), ahead(8): LIGHT, ahead(9): LIGHT},
        edition=edition,
    )
    return state, *state.units[:3]


@pytest.mark.rule("TW-INDIRECT")
def test_indirect_fire_takes_its_own_range_the_spotters_terrain_and_both_moves():
    state, a, spotter, _ = behind_a_hill()
    a.mode, spotter.mode = "walk", "run"
    # Gunnery 4, medium range 2, two woods 2, indirect 1, a walk 1 and the spotter's run 2.
    assert needs(state, a, LRM, target=2, indirect=True, spotter=1) == 12
    assert needs(state, a, LRM, target=2) is None
    assert needs(state, a, LARGE, target=2, indirect=True, spotter=1) is None
    spotter.shutdown = True
    assert needs(state, a, LRM, target=2, indirect=True, spotter=1) is None


@pytest.mark.rule("TW-INDIRECT")
def test_indirect_fire_needs_the_edition_an_unseen_target_and_a_friend_who_sees_it():
    state, a, _, _ = behind_a_hill(edition="book")
    assert needs(state, a, LRM, target=2, indirect=True, spotter=1) is None
    state, a, _, target = behind_a_hill()
    for nobody in None, 0, 3, 99:
        assert needs(state, a, LRM, target=2, indirect=True, spotter=nobody) is None
    target.at = ahead(4, NE)
    assert needs(state, a, LRM, target=2) is not None
    assert needs(state, a, LRM, target=2, indirect=True, spotter=1) is None


@pytest.mark.rule("TW-INDIRECT")
def test_a_spotter_that_also_fires_adds_one_to_both_shots():
    state, a, spotter, _ = behind_a_hill()
    lobbed = Volley(0, (shot(a, LRM, target=2, indirect=True, spotter=1),))
    direct = Volley(1, (shot(spotter, MEDIUM, target=2),))
    assert (numbers(state, lobbed), numbers(state, direct)) == ([9], [6])
    assert numbers(state, lobbed, direct) == [10, 7]
    assert numbers(state, direct, lobbed) == [7, 10]


@pytest.mark.rule("TW-INDIRECT")
def test_a_mech_spots_one_target_a_turn():
    state, a, _, _ = behind_a_hill(LRM, "LRM 10 Ammo")
    first = shot(a, LRM, target=2, indirect=True, spotter=1)
    assert not fire_refusal(state, a, first, shot(a, LRM, target=2, skip=1, indirect=True, spotter=1))
    assert fire_refusal(state, a, first, shot(a, LRM, target=3, skip=1, indirect=True, spotter=1))


@pytest.mark.rule("TW-INDIRECT")
def test_a_narc_beacon_stands_in_for_a_spotter_with_narc_missiles_only():
    state, a, _, target = behind_a_hill("LRM 10 Ammo", "LRM 10 Ammo (narc)")
    assert needs(state, a, LRM, "narc", target=2, indirect=True) is None
    target.beacons.add(CT)
    assert needs(state, a, LRM, "narc", target=2, indirect=True) == 4 + 2 + 1 + 1
    assert needs(state, a, LRM, target=2, indirect=True) is None


@pytest.mark.rule("TW-INDIRECT")
def test_artemis_does_not_help_indirect_fire():
    state, a, _, _ = behind_a_hill("Artemis IV FCS", "LRM 10 Ammo")
    table = fire(state, a, shot(a, LRM, target=2, indirect=True, spotter=1), rolls=(HIT, 7, 6, 8))
    assert table.told("cluster", "count") == [6]


@pytest.mark.rule("TW-FLAMER")
def test_a_flamer_does_two_damage_or_two_heat_within_the_limit_of_fifteen():
    state, a, b = duel(design(RA=["Flamer", MEDIUM]), hexes=1, edition="modern")
    fire(state, a, shot(a, "Flamer", purpose=HEAT), rolls=[HIT])
    assert (b.damage_taken, heat_change(state, b, b.at, "still", 0)) == (0, 2 - 10)
    b.outside_heat = 14
    fire(state, a, shot(a, "Flamer", purpose=HEAT), rolls=[HIT])
    assert heat_change(state, b, b.at, "still", 0) == 15 - 10
    fire(state, a, "Flamer", rolls=[HIT, CENTER])
    assert b.damage_taken == 2
    assert needs(state, a, MEDIUM, purpose=HEAT) is None

    state, a, b = duel(design(RA=["Flamer"]), hexes=1)
    assert needs(state, a, "Flamer", purpose=HEAT) is None


@pytest.mark.rule("TW-FLAMER", "TW-PARTIAL_COVER")
@pytest.mark.parametrize(("location_roll", "heat"), [(CENTER, 2), (LEFT_LEG, 0)])
def test_cover_stops_heat_that_would_strike_a_leg(location_roll, heat):
    state, a, b = duel(design(RA=["Flamer"]), hexes=2, terrain={ahead(1): hill(1)}, edition="modern")
    fire(state, a, shot(a, "Flamer", purpose=HEAT), rolls=[HIT, location_roll])
    assert b.outside_heat == heat


@pytest.mark.rule("TW-UNDERWATER")
def test_submerged_mechs_fight_with_torpedoes_alone():
    armed = design(RT=["SRT 2", "SRT 2 Ammo", MEDIUM])

    def numbers_in(*depths):
        lake = {ahead(hexes): water(depth) for hexes, depth in enumerate(depths)}
        state, a, _ = duel(armed, hexes=2, terrain=lake, edition="modern")
        return needs(state, a, "SRT 2"), needs(state, a, MEDIUM)

    assert numbers_in(2, 2, 2) == (4, None)
    assert numbers_in(2, 0, 2) == (None, None)
    assert numbers_in(1, 2, 1) == (None, 5)
