"""What the bots do over several turns: holding cover, sieges, and the two yardsticks."""

from itertools import product
from random import Random

import pytest

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.exchange import Exchange
from mechforge.games.battletech.bot.memory import Track
from mechforge.games.battletech.bot.paths import paths_of
from mechforge.games.battletech.bot.plan import Plan, fair_caution, make_plan
from mechforge.games.battletech.bot.profile import Profile
from mechforge.games.battletech.bot.scope import Scope, scope_of
from mechforge.games.battletech.bot.tactical import TacticalBot
from mechforge.games.battletech.bot.yardsticks import CamperBot, RusherBot
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.unit import RUN, WALK
from mechforge.playtest.running import playtest
from tests.games.battletech.field import (
    HEAVY,
    HOME,
    LIGHT,
    NE,
    NW,
    SE,
    SW,
    N,
    S,
    ahead,
    battle,
    duel,
    hill,
    mech,
    move,
    move_refusal,
    stock,
    water,
)
from tests.play.forces import roster

ARCHER, ATLAS, WARHAMMER = "Archer ARC-2R", "Atlas AS7-D", "Warhammer WHM-6R"
GRIFFIN = "Griffin GRF-1N"
HUNCHBACK = "Hunchback HBK-4G"
BROKEN_GROUND = {
    ahead(1): LIGHT,
    ahead(2): hill(1),
    ahead(3): hill(4),
    ahead(1, NE): water(1),
    ahead(2, NE): water(2),
    ahead(2, NW): HEAVY,
    ahead(1, SW): hill(1),
}


def hexes_visited(bot, state, turns, dealt=0):
    """Where the first 'Mech ends each turn, moving last against an enemy that keeps still.

    Nobody fires, but it is credited with so much damage `dealt` in each turn.
    """
    unit, enemy = state.units
    visited = []
    for _ in range(turns):
        state.turn += 1
        unit.begin_turn()
        enemy.begin_turn()
        enemy.moved = True
        choice = bot.decide(ChooseMove(state, 0, [unit]))
        state.winner = 0
        move(state, choice)
        visited.append(unit.at)
        unit.damage_dealt += dealt
    return visited


def test_it_holds_its_woods_against_an_enemy_in_the_open():
    state, _, _ = duel(stock(WARHAMMER), stock(WARHAMMER), 6, {HOME: HEAVY})
    assert hexes_visited(TacticalBot(Random(0)), state, 2) == [HOME, HOME]


def test_it_stays_at_long_range_from_an_enemy_that_it_outranges_though_the_fight_is_slow():
    # The Hunchback's weapons reach 9 hexes.
    state, _, enemy = duel(stock(ARCHER), stock(HUNCHBACK), 14)
    assert all(distance(at, enemy.at) > 9 for at in hexes_visited(TacticalBot(Random(0)), state, 10, dealt=6))


@pytest.mark.parametrize(
    ("sniper", "dealt", "taken", "stays_careful"),
    [
        (ARCHER, 60, 0, True),
        (ARCHER, 60, 60, False),  # An even trade is no reason to go on. The Hunchback is as fast.
        (ARCHER, 5, 0, False),  # At this rate it would never win.
        (GRIFFIN, 60, 60, True),  # The faster 'Mech gives it longer.
    ],
)
def test_after_ten_slow_turns_it_snipes_on_only_if_that_has_paid(sniper, dealt, taken, stays_careful):
    state, unit, enemy = duel(stock(sniper), stock(HUNCHBACK), 14)
    unit.damage_dealt = dealt
    unit.damage_taken = taken
    exchange = Exchange(state, Profile(unit, state.options), Profile(enemy, state.options), stillness=0)
    track = Track(unit.at, nearest=14, nearest_ever=14, damage_dealt=dealt, slow_turns=10)
    assert (make_plan(state, [exchange], track).caution > 1) == stays_careful


def test_in_a_fight_that_drags_the_long_ranged_mech_keeps_more_of_its_caution():
    state, griffin, hunchback = duel(stock(GRIFFIN), stock(HUNCHBACK), 6)

    def share_kept(unit, enemy):
        exchange = Exchange(state, Profile(unit, state.options), Profile(enemy, state.options), stillness=0)
        track = Track(unit.at, nearest=6, nearest_ever=6, damage_dealt=0, slow_turns=25)
        return make_plan(state, [exchange], track).caution / fair_caution([exchange])

    assert share_kept(griffin, hunchback) > 1.2 * share_kept(hunchback, griffin)


def test_it_lays_no_siege_to_an_enemy_that_it_is_beating_from_where_it_stands():
    terrain = {HOME: HEAVY, ahead(12): LIGHT}
    state, _, _ = duel(stock(ARCHER), stock(HUNCHBACK), 12, terrain)
    bot = TacticalBot(Random(0))
    for unit in state.units:
        unit.begin_turn()
    archer, hunchback = (bot.memory.profile(state, unit) for unit in state.units)
    assert bot.memory.siege(state, Exchange(state, archer, hunchback, stillness=1)) is None
    assert bot.memory.siege(state, Exchange(state, hunchback, archer, stillness=1)) is not None


def warhammers_at(own_hexes, enemy_hexes, terrain=None):
    """Warhammers against Warhammers in heavy woods."""
    team = [mech(at, N, stock(WARHAMMER)) for at in own_hexes]
    enemies = [mech(at, S, stock(WARHAMMER)) for at in enemy_hexes]
    return battle(team, enemies, dict.fromkeys(enemy_hexes, HEAVY) | (terrain or {}))


def bot_after(turns, state):
    """A bot that has watched every 'Mech keep still for so many turns."""
    bot = TacticalBot(Random(0))
    for _ in range(turns):
        state.turn += 1
        for unit in state.units:
            unit.begin_turn()
        bot.memory.watch(state)
    return bot


def plan_of(bot, state):
    """The first 'Mech's plan against all its enemies."""
    mover = bot.memory.profile(state, state.units[0])
    enemies = [bot.memory.profile(state, enemy) for enemy in state.team(1)]
    return bot.plan(state, [Exchange(state, mover, enemy, stillness=1) for enemy in enemies])


def is_a_siege(plan):
    return plan.in_sight is not None


def best_post(plan):
    return min(plan.on_foot, key=plan.on_foot.get)


@pytest.mark.parametrize(("attackers", "besieges"), [(1, True), (2, False)])
def test_it_lays_no_siege_at_odds_of_two_to_one(attackers, besieges):
    state = warhammers_at([ahead(number, SW) for number in range(attackers)], [ahead(12)])
    assert is_a_siege(plan_of(bot_after(5, state), state)) == besieges


@pytest.mark.parametrize(("friend_at", "besieges"), [(ahead(1), True), (ahead(9), False)])
def test_it_leaves_a_siege_to_join_a_friend_in_a_close_fight(friend_at, besieges):
    state = warhammers_at([HOME, friend_at], [ahead(12), ahead(13)])
    assert is_a_siege(plan_of(bot_after(5, state), state)) == besieges


def test_it_picks_another_post_when_a_friend_takes_the_best():
    state = warhammers_at([HOME, ahead(1, SW)], [ahead(12), ahead(13)], {ahead(6): HEAVY, ahead(5): LIGHT})
    bot = bot_after(5, state)
    assert best_post(plan_of(bot, state)) == ahead(6)
    state.units[1].at = ahead(6)
    assert best_post(plan_of(bot, state)) != ahead(6)


@pytest.mark.parametrize("second_enemy", [(1, 8), (15, 8)])
def test_it_takes_a_post_on_the_side_away_from_a_second_enemy(second_enemy):
    besieged = (8, 8)
    state = warhammers_at([(8, 24)], [besieged, second_enemy])
    post = best_post(plan_of(bot_after(5, state), state))
    assert distance(post, second_enemy) > distance(besieged, second_enemy)


@pytest.mark.parametrize("is_firing", [True, False])
def test_after_twelve_turns_without_a_hit_it_keeps_up_a_siege_only_if_it_is_firing(is_firing):
    state = warhammers_at([HOME], [ahead(6)], {HOME: HEAVY})
    bot = bot_after(14, state)
    if is_firing:
        bot.memory.last_fired[state.units[0]] = state.turn - 1
    assert is_a_siege(plan_of(bot, state)) == is_firing


def test_it_turns_its_back_on_an_enemy_ahead_only_to_get_away():
    _, unit, enemy = duel(hexes=6)

    def scope(wanted):
        return scope_of(unit, enemy.at, Plan(caution=1, wanted=wanted, too_far=1, too_close=1))

    assert scope(wanted=1) == Scope(turns_about=False, backs=False, farthest=7)
    assert scope(wanted=6) == Scope(turns_about=False, backs=True)
    assert scope(wanted=12) == Scope(turns_about=True, backs=True)
    unit.facing = SE
    assert scope(wanted=1) == Scope(turns_about=True, backs=True)


def test_it_besieges_light_woods_from_heavy_woods_well_off_its_path():
    post = (2, 8)
    state, _, _ = duel(stock(WARHAMMER), stock(WARHAMMER), 21, {ahead(21): LIGHT, post: HEAVY})
    state.units[0].at = (8, 30)
    assert hexes_visited(TacticalBot(Random(0)), state, 9)[-2:] == [post, post]


def test_it_keeps_its_post_when_the_enemy_falls_and_will_get_up():
    state, _, enemy = duel(stock(WARHAMMER), stock(WARHAMMER), 6, {HOME: HEAVY, ahead(6): LIGHT})
    bot = TacticalBot(Random(0))
    hexes_visited(bot, state, 4)
    enemy.prone = True
    assert hexes_visited(bot, state, 1) == [HOME]


def test_it_goes_round_a_cliff_to_an_enemy_that_it_cannot_see():
    cliff = {(column, 18): hill(4) for column in range(3, 16)}
    state, _, enemy = duel(stock(ATLAS), stock(ATLAS), 8, cliff)
    visited = hexes_visited(TacticalBot(Random(0)), state, 12)
    assert any(state.ground.sight(at, enemy.at) for at in visited)


def test_the_camper_takes_the_thickest_woods_in_reach_and_stays():
    camp = ahead(2, NE)
    state, _, _ = duel(stock(WARHAMMER), stock(ARCHER), 20, {ahead(1): LIGHT, camp: HEAVY})
    assert hexes_visited(CamperBot(Random(0)), state, 6) == [camp] * 6


def test_the_camper_walks_to_the_nearest_woods_if_none_is_in_reach():
    state, _, _ = duel(stock(ATLAS), stock(ARCHER), 20, {ahead(6, SE): LIGHT, ahead(12): HEAVY})
    assert hexes_visited(CamperBot(Random(0)), state, 5)[-2:] == [ahead(6, SE)] * 2


def test_the_rusher_runs_past_cover_to_the_enemys_side_even_with_long_range_weapons():
    state, _, enemy = duel(stock(ARCHER), stock(ATLAS), 13, {ahead(1, NE): HEAVY})
    visited = hexes_visited(RusherBot(Random(0)), state, 2)
    assert [distance(at, enemy.at) for at in visited] == [7, 1]  # An Archer runs 6.


@pytest.mark.parametrize("edition", ["book", "modern"])
def test_the_rules_allow_every_path_that_the_bot_considers(edition):
    state, _, _ = duel(stock(WARHAMMER), hexes=4, terrain=BROKEN_GROUND, edition=edition)
    paths = paths_of(state, state.units[0], walk_mp=4, run_mp=6)
    assert len(paths) > 20
    for _, _, steps, cost, _, _, _, can_run in paths:
        assert move_refusal(state, Move(0, RUN if can_run or cost > 4 else WALK, steps)) is None


@pytest.mark.parametrize("edition", ["book", "modern"])
def test_the_line_of_sight_back_is_the_same_as_when_it_is_traced(edition):
    ground = duel(terrain=BROKEN_GROUND, edition=edition)[0].ground
    hexes = [at for at in ground.terrain if distance(at, ahead(1)) <= 3]
    for start, end in product(hexes, hexes[::3]):
        if start != end and (sights := ground.sights(start, end)):
            assert sights == (ground.sight(start, end), ground.sight(end, start))


def test_two_tactical_bots_do_not_stand_off(tmp_path):
    side = roster(tmp_path, "one", ARCHER)
    result = playtest(side, side, game="battletech", games=4, jobs=1)
    assert result.mean_turns < 30
