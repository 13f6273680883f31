"""The tactical bot uses vehicles, infantry and transports as what they are."""

from dataclasses import replace
from math import dist

import pytest

from mechforge.engine.match import Match
from mechforge.engine.table import Event
from mechforge.engine.tabletop import rectangle
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.rules.stealth import UseStealth
from mechforge.games.alpha_strike.rules.terrain import Piece
from mechforge.games.alpha_strike.rules.transport import Berth, Embark, berths_for, board
from mechforge.games.alpha_strike.rules.turn import movement_phase
from mechforge.playtest.trials import Trial
from tests.games.alpha_strike.other_units import modern, platoon, suits, vehicle
from tests.games.alpha_strike.tabletop import (
    attack_decision,
    attack_refusal,
    card,
    disc,
    mech,
    rolling,
    setup,
    strip,
)

BRAWLER = "4/0/0"
POST = card("0/0/0", move='0"', armor=9, structure=9)
"""An unarmed enemy that stays where it is."""
SQUAD = suits("AM", "CAR4", "MEC", damage="2/0/0")


def play_moves(state, turns=1):
    """Let the bot move side A for some turns, with the enemy standing still and nobody firing."""
    bot = TacticalBot(None)
    table = rolling()
    for _ in range(turns):
        for unit in state.units:
            unit.begin_turn()
            unit.mode = "standstill" if unit.side else None
        Match(movement_phase(state, table, 0), table).play_out([bot, bot])
        state.turn += 1
    return table


def range_to_enemy(state, unit=0):
    return dist(state.units[unit].spot.at, state.units[-1].spot.at) - 1.25


def berth_chosen(state, unit):
    infantry = state.units[unit]
    return TacticalBot(None).decide(Embark(0, state, infantry, berths_for(state, infantry)))


def test_a_hovercraft_goes_straight_over_a_lake():
    state = modern(
        [mech(24, 10, vehicle('16"h', damage=BRAWLER))], [mech(24, 32, POST)], strip("water", 12, 28)
    )
    play_moves(state)
    assert range_to_enemy(state) <= 6


@pytest.mark.parametrize(
    ("mode", "obstacle"),
    [
        ("w", disc("woods", 24, 22, 16, 2)),
        ("t", disc("water", 24, 22, 16)),
        ("t", disc("hill", 24, 22, 16, 2)),
    ],
)
def test_a_vehicle_goes_round_what_is_barred_to_it(mode, obstacle):
    state = modern([mech(24, 10, vehicle(f'10"{mode}', damage=BRAWLER))], [mech(24, 36, POST)], obstacle)
    play_moves(state, 3)
    assert range_to_enemy(state) <= 6


def test_a_tank_finds_the_bridge():
    pieces = strip("water", 20, 26), Piece("road", rectangle((36, 24), 2, 48))
    state = modern([mech(24, 10, vehicle(damage=BRAWLER))], [mech(24, 38, POST)], *pieces)
    play_moves(state, 5)
    assert range_to_enemy(state) <= 6


def test_a_truck_takes_the_bonus_for_a_road():
    road = Piece("road", rectangle((24, 24), 2, 48))
    state = modern([mech(24, 2, vehicle('10"w', damage=BRAWLER))], [mech(24, 46, POST)], road)
    play_moves(state)
    assert state.units[0].spot.at[1] == pytest.approx(2 + 15 + 2, abs=0.1)


def test_a_wheeled_unit_enters_the_table_beside_the_woods_that_are_in_front_of_it():
    state = modern([vehicle('10"w')], [mech(24, 40, POST)], Piece("woods", rectangle((24, 2), 30, 4), 2))
    play_moves(state)
    assert state.units[0].entered


def test_a_vtol_climbs_out_of_reach_and_high_enough_to_see():
    state = modern([mech(24, 10, vehicle('20"v'))], [mech(24, 30, POST)])
    play_moves(state)
    assert state.units[0].spot.level == 3
    state = modern([mech(24, 10, vehicle('20"v'))], [mech(24, 30, POST)], strip("hill", 18, 22, 5))
    play_moves(state)
    assert attack_refusal(state) is None


def test_a_wige_keeps_flying_although_it_is_at_its_best_range():
    state = modern([mech(24, 20, vehicle('14"g'))], [mech(24, 26, card(move='0"'))])
    play_moves(state, 3)
    assert state.units[0].airborne


@pytest.mark.parametrize("mode", ["t", "h", "v", "g"])
def test_a_transport_brings_its_infantry_to_short_range_and_sets_them_down(mode):
    transport = vehicle(f'16"{mode}', "IT4", damage="0/0/0", pv=10)
    state = modern([mech(24, 2, transport), mech(26, 2, SQUAD)], [mech(24, 44, POST)])
    board(state, rolling(), state.units[1], Berth(0))
    play_moves(state)
    assert state.units[1].carrier
    play_moves(state, 3)
    assert not state.units[1].carrier
    assert range_to_enemy(state, 1) <= 6


def test_infantry_stay_inside_a_transport_that_fights_from_beyond_their_range():
    sniper = vehicle('10"t', "IT4", damage="0/0/4", pv=60)
    state = modern([mech(24, 6, sniper), mech(26, 6, SQUAD)], [mech(24, 40, POST)])
    board(state, rolling(), state.units[1], Berth(0))
    play_moves(state)
    assert state.units[1].carrier


def test_infantry_leave_a_transport_that_is_nearly_destroyed():
    state = modern([mech(24, 2, vehicle('10"t', "IT4")), mech(26, 2, SQUAD)], [mech(24, 46, POST)])
    board(state, rolling(), state.units[1], Berth(0))
    state.units[0].armor = 0
    play_moves(state)
    assert not state.units[1].carrier


def test_infantry_mount_when_the_enemy_is_far_and_not_when_it_is_near():
    for enemy_y, mounts in (46, True), (12, False):
        state = modern([mech(24, 2, vehicle('16"h', "IT4")), mech(27, 2, SQUAD)], [mech(24, enemy_y, POST)])
        assert bool(play_moves(state).told("mount")) == mounts


def test_infantry_start_aboard_only_what_is_faster_and_the_better_unit_gets_the_last_berth():
    assert berth_chosen(modern([vehicle('6"t', "IT4"), SQUAD], [card()]), 1) is None
    state = modern([vehicle('16"h', "IT4"), platoon("CAR3"), SQUAD], [card()])
    assert [berth_chosen(state, unit) for unit in (1, 2)] == [None, Berth(0)]


def test_battle_armor_closes_to_contact_for_an_anti_mech_attack():
    state = modern([mech(24, 20, SQUAD)], [mech(24, 26, card("4/4/0", size=1, armor=9))])
    play_moves(state)
    assert range_to_enemy(state) < 0.04
    assert TacticalBot(None).decide(attack_decision(state)).kind == "physical"


def test_stealth_armor_goes_off_only_for_a_network_that_has_a_shorter_range_to_share():
    def keeps_it_on(spotter_y):
        south = [mech(24, 10, card("3/3/2", "STL", "C3I")), mech(20, spotter_y, card("1/1/1", "C3I"))]
        state = modern(south, [mech(24, 30)])
        return TacticalBot(None).decide(UseStealth(0, state, state.units[0]))

    assert (keeps_it_on(10), keeps_it_on(28)) == (True, False)


@pytest.mark.parametrize("bot", ["tactical", "camper", "rusher"])
def test_every_bot_plays_a_mixed_force_over_any_terrain(bot):
    force = [vehicle(f'12"{mode}', "IT4") for mode in "wvg"] + [SQUAD, platoon("CAR3")]
    agreed = replace(setup(force, force, edition="modern", turn_limit=6), layout="standard")
    entries = []
    Trial("alpha-strike", agreed, False, 1, (bot, "tactical")).play(0, entries.append)
    events = [entry for entry in entries if isinstance(entry, Event)]
    assert {"mount", "dismount", "attack"} <= {event.kind for event in events}
    assert not any("waits to enter" in event.text for event in events)
