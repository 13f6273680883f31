"""The tactical bot, in positions where a player would know what to do."""

from random import Random

import pytest

from mechforge.core.location import CT, HD, LA
from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.rules.arcs import ChooseTwist, sides_toward
from mechforge.games.battletech.rules.movement import ChooseMove
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire
from mechforge.playtest.running import playtest
from tests.games.battletech.field import (
    HEAVY,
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
    mech,
    move,
    stock,
    water,
)  # fmt: skip
from tests.play.forces import roster

ARCHER, HUNCHBACK, WARHAMMER = "Archer ARC-2R", "Hunchback HBK-4G", "Warhammer WHM-6R"


def decide(kind, state):
    decision = kind(state, 0, state.units[:1])
    choice = TacticalBot(Random(0)).decide(decision)
    assert decision.refusal(choice) is None
    return choice


def moved(state, last=True):
    """The first 'Mech, after the bot has moved it."""
    for enemy in state.team(1):
        enemy.moved = last
    choice = decide(ChooseMove, state)
    state.winner = 0
    move(state, choice)
    return state.units[0]


def fired(state):
    unit = state.units[0]
    return sorted(unit.machine.parts[shot.weapon].name for shot in decide(DeclareFire, state).shots)


def test_a_missile_boat_keeps_its_distance_and_a_brawler_closes():
    state, _, b = duel(stock(ARCHER), stock(HUNCHBACK), 5)
    assert distance(moved(state).at, b.at) >= 7
    state, _, b = duel(stock(HUNCHBACK), stock(ARCHER), 7)
    assert distance(moved(state).at, b.at) <= 3


def test_outranged_it_crosses_the_open_rather_than_back_away():
    state, _, b = duel(stock(HUNCHBACK), stock(ARCHER), 12)
    assert distance(moved(state).at, b.at) <= 8


def test_it_takes_cover():
    state, _, _ = duel(stock(WARHAMMER), stock(WARHAMMER), 7, {ahead(1, NE): HEAVY})
    assert moved(state).at == ahead(1, NE)


def test_it_stays_out_of_water_that_it_need_not_cross():
    state, _, _ = duel(stock(HUNCHBACK), stock(ARCHER), 12, {ahead(n): water(1) for n in (2, 3)})
    at = moved(state).at
    assert at[1] < HOME[1] and at[0] != HOME[0]


@pytest.mark.parametrize("level", ["training", "expert"])
def test_moving_last_it_gets_behind_its_target(level):
    state, _, b = duel(stock("Phoenix Hawk PXH-1"), stock(HUNCHBACK), 3, level=level)
    assert REAR in sides_toward(b, moved(state).at)


def test_moving_first_a_scout_does_not_end_under_a_giants_feet():
    state, _, b = duel(stock("Locust LCT-1V"), stock("Atlas AS7-D"), 7)
    assert distance(moved(state, last=False).at, b.at) > 3


def test_it_does_not_run_ahead_of_its_lance_into_four_enemies():
    machine = stock("Thunderbolt TDR-5S")
    enemies = [mech((6 + n, 12), S, machine) for n in range(4)]
    alone = battle([mech(HOME, N, machine), *(mech((6 + n, 30), N, machine) for n in range(3))], enemies)
    together = battle(
        [mech(HOME, N, machine), *(mech((2 * n + 5, 15), N, machine) for n in range(3))], enemies
    )
    for unit in *alone.units[1:4], *together.units[1:4]:
        unit.moved = True
    assert moved(alone).at[1] > moved(together).at[1]


def test_it_twists_to_bring_its_weapons_to_bear():
    state = battle([mech(HOME, N, stock(HUNCHBACK))], [mech(ahead(3, SE))])
    assert decide(ChooseTwist, state).hexsides == 1


def test_it_budgets_heat():
    state, a, _ = duel(stock(WARHAMMER), hexes=12)
    assert fired(state) == ["PPC", "PPC"]
    a.heat = 13
    assert fired(state) == ["PPC"]


def test_it_saves_scarce_ammunition_for_fair_odds():
    state, _, b = duel(stock(HUNCHBACK), hexes=9)
    assert "AC/20" in fired(state)
    b.mode, b.hexes = "run", 10
    state.units[0].shots = dict.fromkeys(state.units[0].shots, 2)
    assert fired(state) == ["Medium Laser", "Medium Laser"]


def test_it_finishes_the_weaker_of_two_like_targets():
    machine = stock(WARHAMMER)
    state = battle([mech(HOME, N, machine)], [mech(ahead(5), S, machine), mech(ahead(5, NE), S, machine)])
    state.units[2].armor = dict.fromkeys(state.units[2].armor, 1)
    assert {shot.target for shot in decide(DeclareFire, state).shots} == {2}


def test_it_aims_at_a_shut_down_mech():
    state, _, b = duel(design(RA=["Large Laser"]), hexes=3)
    b.shutdown = True
    assert decide(DeclareFire, state).shots[0].aim in (HD, CT)


def test_it_kicks_when_that_pays_and_not_when_it_would_likely_fall():
    state, a, b = duel(stock(WARHAMMER), hexes=1)
    a.fired = set(a.machine.arms)
    assert decide(DeclarePhysicalAttack, state).kind == "kick"
    critical(state, a, CT, "gyro")
    a.mode, b.mode, b.hexes = "run", "jump", 7
    assert decide(DeclarePhysicalAttack, state).kind == ""


def test_it_holds_a_small_lasers_fire_to_swing_that_arms_hatchet():
    state, a, _ = duel(design(tons=100, walk=3, RA=["Hatchet", "Small Laser"]), hexes=1, physical=("punch",))
    critical(state, a, LA, "shoulder")
    assert fired(state) == []
    assert decide(DeclarePhysicalAttack, state).kind == "melee weapon"


def test_it_stands_up_unless_it_would_likely_fall_again_and_has_a_shot():
    state, a, _ = duel(stock(WARHAMMER), hexes=5)
    a.prone = True
    assert decide(ChooseMove, state).steps == "U"
    a.piloting = 10
    assert decide(ChooseMove, state).steps != "U"


def test_it_uses_masc_to_close_but_not_on_a_poor_roll():
    state, a, _ = duel(design(walk=6, RT=["MASC", "AC/20", "AC/20 Ammo"]), stock(ARCHER), 15)
    state.units[1].moved = True
    assert decide(ChooseMove, state).steps == "M"
    a.booster_turns["masc"] = 2
    assert decide(ChooseMove, state).steps != "M"


def test_it_beats_a_random_bot(tmp_path):
    side = roster(tmp_path, "one", HUNCHBACK)
    assert playtest(side, side, game="battletech", games=4, jobs=1, bots=("tactical", "random")).win_rate == 1
