"""The three levels, the order of a turn, the start and the end."""

import pytest

from mechforge.core.location import CT, HD, LA, LL, RA
from mechforge.games.battletech.rules.arcs import ChooseTwist
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.movement_phase import movement_phase
from mechforge.games.battletech.rules.opening import Placement, Start, deploy, settle_skills
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack, PhysicalAttack
from mechforge.games.battletech.rules.turn import (
    STALEMATE,
    TIE,
    TURN_LIMIT,
    VICTORY,
    play_turn,
    play_turns,
    roll_initiative,
)
from mechforge.games.battletech.rules.unit import OFF_THE_MAP
from mechforge.games.battletech.rules.volley import Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from mechforge.units.hexmap import Terrain
from tests.games.battletech.field import (
    CENTER,
    HIT,
    HOME,
    Die,
    N,
    S,
    Script,
    ahead,
    battle,
    design,
    duel,
    lose,
    mech,
    move,
    move_refusal,
    play,
    shot,
    water,
)  # fmt: skip

A_WINS, B_WINS = (9, 4), (4, 9)
LASER = {"RA": ["Medium Laser"]}


@pytest.mark.rule("BT-LEVELS", "BT-TRAINTURN", "BT-TURN")
@pytest.mark.parametrize(
    ("level", "phases"),
    [
        ("training", ["Movement", "Heat", "Weapon attacks"]),
        ("advanced", ["Movement", "Reaction", "Weapon attacks", "Heat", "End"]),
        ("expert", ["Movement", "Reaction", "Weapon attacks", "Physical attacks", "Heat", "End"]),
    ],
)
def test_each_level_has_its_phases(level, phases):
    table = play(play_turn, duel(hexes=1, level=level)[0], rolls=A_WINS)
    assert [event.text for event in table.events if event.kind == "phase"] == phases


@pytest.mark.rule("BT-LEVELS")
def test_expert_attacks_are_each_optional():
    state, a, _ = duel(hexes=1, physical=("punch",))
    decision = DeclarePhysicalAttack(state, 0, [a])
    assert decision.refusal(PhysicalAttack(0, "punch", 1, (LA,))) is None
    assert "not in play" in decision.refusal(PhysicalAttack(0, "kick", 1, (LL,)))


@pytest.mark.rule("BT-TURN", "BT-TWIST", "BT-INITIATIVE")
def test_the_loser_moves_and_declares_first_but_twists_last():
    table = play(play_turn, duel(design(**LASER), design(**LASER), hexes=1)[0], rolls=A_WINS)
    kinds = [kind for kind in (ChooseMove, ChooseTwist, DeclareFire, DeclarePhysicalAttack) for _ in "AB"]
    assert table.asked == list(zip(kinds, [1, 0, 0, 1, 1, 0, 1, 0], strict=True))


@pytest.mark.rule("BT-INITIATIVE")
def test_a_tied_initiative_is_rolled_again():
    state = duel()[0]
    with Script(7, 7, 8, 6) as table:
        roll_initiative(state, table)
    assert state.winner == 0


@pytest.mark.rule("BT-INITIATIVE")
@pytest.mark.parametrize(
    ("losers", "winners", "order"), [(2, 2, "ABAB"), (4, 2, "AABAAB"), (1, 3, "ABBB"), (3, 2, "ABAAB")]
)
def test_sides_alternate_and_the_winner_moves_last(losers, winners, order):
    state = battle([mech((1 + n, 20)) for n in range(losers)], [mech((1 + n, 2)) for n in range(winners)])
    assert "".join("AB"[side] for _, side in play(movement_phase, state).asked) == order


def doomed_pair():
    state, a, b = duel(design(**LASER), design(**LASER), hexes=3)
    for unit in a, b:
        unit.armor[CT], unit.structure[CT] = 0, 1
    return state, a, b, Volley(0, (shot(a, "Medium Laser"),)), Volley(1, (shot(b, "Medium Laser"),))


@pytest.mark.rule("BT-SIMULTANEOUS", "BT-VICTORY")
def test_a_destroyed_mech_still_fires_and_the_game_is_then_tied():
    state, _, _, *volleys = doomed_pair()
    outcome = play(play_turns, state, *volleys, rolls=(*B_WINS, HIT, CENTER, HIT, CENTER)).result
    assert (outcome.winner, outcome.turns, outcome.reason) == (None, 1, TIE)


@pytest.mark.rule("BT-SIMULTANEOUS")
def test_damage_does_not_spoil_this_turns_fire():
    state, a, b, *volleys = doomed_pair()
    b.armor[RA] = 0
    shoulder = (8, Die(1), Die(1))
    table = play(weapon_phase, state, *volleys, rolls=(HIT, 3, *shoulder, 4, 12, 3))
    assert table.told("shot", "number") == [4, 4]
    assert a.armor[HD] == 4


@pytest.mark.rule("BT-VICTORY")
def test_the_side_with_the_last_mech_wins():
    state, _, _, _, volley = doomed_pair()
    outcome = play(play_turns, state, volley, rolls=(*B_WINS, HIT, CENTER)).result
    assert (outcome.winner, outcome.reason) == (1, VICTORY)
    assert [(side[0].fate, side[0].kills) for side in outcome.units] == [("center torso", 0), ("", 1)]


def test_the_turn_limit_is_a_draw():
    outcome = play(play_turns, duel(turn_limit=2)[0], rolls=A_WINS * 2).result
    assert (outcome.winner, outcome.turns, outcome.reason) == (None, 2, TURN_LIMIT)


def test_two_cripples_out_of_range_are_a_draw_at_once():
    state, a, b = duel(design(**LASER), hexes=10)
    for unit in a, b:
        lose(unit, LL)
        unit.prone = True
    assert play(play_turns, state, rolls=A_WINS).result.reason == STALEMATE


@pytest.mark.rule("BT-MAP")
def test_sides_start_at_opposite_edges_and_not_under_water():
    state, a, b = duel(terrain={(1, 30): water(2)})
    a.at = b.at = OFF_THE_MAP
    starts = Start("south"), Start("north")
    play(lambda state, table: deploy(state, table, starts), state, Placement(1, (5, 1), S))
    assert (a.at, a.facing, b.at) == ((2, 30), N, (5, 1))


@pytest.mark.rule("BT-MAP")
def test_no_mech_leaves_the_map_by_choice():
    state = battle([mech((1, 1))], [mech(HOME)])
    assert "leave the map" in move_refusal(state, Move(0, "walk", "F"))


def test_a_bridge_is_dry_and_a_road_costs_what_clear_ground_does():
    road = Terrain(road=True, exits=1 << N | 1 << S)
    terrain = {HOME: road, ahead(1): road.having(water=2, bridge=True), ahead(2): road.having(woods=2)}
    state, a, _ = duel(terrain=terrain)
    move(state, Move(0, "run", "FF"))
    assert a.mp_spent == 2


@pytest.mark.rule("BT-SKILLS")
@pytest.mark.parametrize(
    ("face", "piloting", "gunnery"), [(1, 6, 4), (2, 6, 4), (3, 5, 4), (4, 5, 4), (5, 4, 3), (6, 4, 3)]
)
def test_one_die_gives_both_skills(face, piloting, gunnery):
    state, a, _ = duel(variable_skills=True)
    play(settle_skills, state, rolls=(Die(face), Die(3)))
    assert (a.piloting, a.gunnery) == (piloting, gunnery)


@pytest.mark.rule("BT-SKILLS")
def test_every_four_kills_improve_one_skill():
    state = battle([mech(HOME, kills=11)], [mech(ahead(5), kills=3)])
    play(settle_skills, state, True, False)
    assert [(unit.gunnery, unit.piloting) for unit in state.units] == [(3, 4), (4, 5)]


@pytest.mark.rule("BT-SKILLS")
def test_a_fourth_kill_earns_an_improvement():
    state = battle([mech(HOME, N, design(**LASER), kills=3)], [mech(ahead(2), S)])
    a, b = state.units
    b.armor[CT], b.structure[CT] = 0, 1
    table = play(play_turns, state, Volley(0, (shot(a, "Medium Laser"),)), rolls=(*B_WINS, HIT, CENTER))
    assert table.told("improvement", "unit") == [0]
