"""The tactical bot's use of the choices that Total Warfare adds to weapon fire."""

from random import Random

import pytest

from mechforge.core.location import CT, HD, LL, RT
from mechforge.games.battletech.bot.paths import paths_of
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules.arcs import Stance
from mechforge.games.battletech.rules.dumping import ChooseDump
from mechforge.games.battletech.rules.movement import ChooseMove
from mechforge.games.battletech.rules.volley import HEAT
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire
from tests.games.battletech.field import (
    HOME,
    NE,
    SE,
    N,
    S,
    ahead,
    battle,
    critical,
    design,
    duel,
    hill,
    mech,
    part,
    stock,
    water,
)

LASERS = ["Medium Laser x2"]
LAUNCHER = ["LRM 15", "LRM 15 Ammo x2"]


def choice_in(decision):
    choice = TacticalBot(Random(0)).decide(decision)
    assert decision.refusal(choice) is None
    return choice


def volley_in(state):
    return choice_in(DeclareFire(state, 0, state.team(0)))


def against(machine, *enemy_hexes):
    return battle([mech(HOME, N, machine)], [mech(at, S) for at in enemy_hexes], edition="modern")


def test_it_twists_to_bring_its_torso_weapons_to_bear():
    volley = volley_in(against(design(CT=LASERS), ahead(3, SE)))
    assert (volley.stance, len(volley.shots)) == (Stance(twist=1), 2)


def test_a_rifleman_flips_its_arms_at_an_enemy_behind_it():
    volley = volley_in(against(stock("Rifleman RFL-3N"), ahead(5, S)))
    assert volley.stance == Stance(arms_flipped=True)
    assert len(volley.shots) >= 3


def test_an_unarmed_mech_twists_toward_an_enemy_that_it_can_punch():
    assert volley_in(against(design(), ahead(1, SE))).stance == Stance(twist=1)


def test_missiles_too_close_to_the_main_target_go_at_a_farther_one():
    state = against(design(RA=["Medium Laser x4"], RT=LAUNCHER, heat_sinks=20), ahead(2), ahead(7, NE))
    targets = {shot.weapon: shot.target for shot in volley_in(state).shots}
    assert targets.pop(part(state.units[0], "LRM 15")) == 2
    assert list(targets.values()) == [1] * 4


def test_it_keeps_its_fire_together_when_every_weapon_suits_the_main_target():
    state = against(design(RA=LASERS), ahead(3), ahead(3, NE))
    assert len({shot.target for shot in volley_in(state).shots}) == 1


def test_it_fires_over_a_hill_with_the_friend_that_spots_best():
    friends = [mech(HOME, N, design(RT=LAUNCHER)), mech(ahead(10)), mech(ahead(11))]
    state = battle(friends, [mech(ahead(7), S)], {ahead(2): hill(3)}, edition="modern")
    state.units[1].mode = "jump"
    assert [(shot.indirect, shot.spotter) for shot in volley_in(state).shots] == [(True, 2)]


def test_it_does_not_spoil_a_big_volley_to_spot_for_a_poor_shot():
    friends = [
        mech(HOME, N, design(RT=["LRM 5", "LRM 5 Ammo"])),
        mech(ahead(16), S, stock("Hunchback HBK-4G")),
    ]
    state = battle(friends, [mech(ahead(14), S)], {ahead(2): hill(3)}, edition="modern")
    assert volley_in(state).shots == ()


def test_it_aims_at_the_head_of_an_immobile_mech_unless_the_center_torso_is_nearly_gone():
    state, _, b = duel(design(RA=["Large Laser"]), hexes=3, edition="modern")
    b.unconscious_since = 0
    assert [shot.aim for shot in volley_in(state).shots] == [HD]
    b.armor[CT] = 0
    assert [shot.aim for shot in volley_in(state).shots] == [CT]


def test_a_targeting_computer_aims_only_an_easy_shot_at_a_weak_center_torso():
    state, a, b = duel(design(RA=["Large Laser"], RT=["Targeting Computer"]), hexes=3, edition="modern")
    assert [shot.aim for shot in volley_in(state).shots] == [None]
    a.gunnery, b.armor[CT], b.structure[CT] = 2, 0, 6
    assert [shot.aim for shot in volley_in(state).shots] == [CT]
    a.gunnery = 7
    assert [shot.aim for shot in volley_in(state).shots] == [None]


@pytest.mark.parametrize(("heat", "purpose"), [(0, ""), (13, HEAT)])
def test_a_flamer_heats_a_target_that_is_near_shutting_down(heat, purpose):
    state, _, b = duel(design(RT=["Flamer"]), hexes=2, edition="modern")
    b.heat = heat
    assert [shot.purpose for shot in volley_in(state).shots] == [purpose]


def test_it_stays_below_ten_heat_with_infernos_aboard():
    def shots_at_nine_heat(load):
        state, a, _ = duel(design(RA=["PPC"], RT=["SRM 2", load]), hexes=5, edition="modern")
        a.heat, a.mode = 9, "walk"
        return part(a, "PPC") in [shot.weapon for shot in volley_in(state).shots]

    assert shots_at_nine_heat("SRM 2 Ammo")
    assert not shots_at_nine_heat("SRM 2 Ammo (inferno)")


def test_a_prone_mech_fires_its_whole_torso():
    state, a, _ = duel(design(CT=LASERS, LL=["Small Laser"]), hexes=2, edition="modern")
    a.prone = True
    assert len(volley_in(state).shots) == 2


def test_it_dumps_ammunition_whose_weapon_is_gone_once_no_enemy_can_get_behind_it():
    state, a, b = duel(design(RT=["AC/5", "AC/5 Ammo"]), hexes=12, edition="modern")
    assert choice_in(ChooseDump(state, 0, a)).bins == ()
    critical(state, a, RT, "AC/5")
    assert choice_in(ChooseDump(state, 0, a)).bins == (part(a, "AC/5 Ammo"),)
    a.armor[RT] = 0
    for b.at in ahead(2), ahead(7, S):
        assert choice_in(ChooseDump(state, 0, a)).bins == ()


@pytest.mark.parametrize(("bare", "depths"), [(None, {1, 2}), (RT, {1}), (LL, set())])
def test_it_considers_no_path_through_water_that_would_flood_it(bare, depths):
    lake = {ahead(1): water(1), ahead(2): water(2)}
    state, a, _ = duel(design(walk=8), terrain=lake, edition="modern")
    if bare:
        a.armor[bare] = 0
    ends = {path[0].at for path in paths_of(state, a, walk_mp=8, run_mp=0)}
    assert {terrain.water for at, terrain in lake.items() if at in ends} == depths


def test_it_only_walks_while_it_dumps():
    state, a, b = duel(design(RA=LASERS, RT=["AC/5", "AC/5 Ammo"], LT=["MASC"], jump=4), edition="modern")
    a.dumping, b.moved = frozenset(a.shots), True
    assert choice_in(ChooseMove(state, 0, [a])).mode == "walk"
