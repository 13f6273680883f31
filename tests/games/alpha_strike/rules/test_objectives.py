from math import dist
from random import Random

import pytest

from mechforge.engine.match import Match
from mechforge.engine.tabletop import Disc, gap_between
from mechforge.games.alpha_strike.rules.deployment import Placement, deploy, place
from mechforge.games.alpha_strike.rules.layout import lay_out, woods_between
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.objectives import SCORED_OBJECTIVES, verdict
from mechforge.games.alpha_strike.rules.tokens import place_tokens
from tests.games.alpha_strike.tabletop import (
    HIT,
    attack,
    battle,
    building,
    card,
    disc,
    end_turn,
    mech,
    rolling,
    setup,
    through,
)  # fmt: skip

FAR_OFF = mech(46, 46)


def points(state):
    return [side.points for side in state.sides]


def put_tokens(state, *places):
    table = rolling()
    through(place_tokens(state, table, 0), table, places)


def token_refusal(state, *places):
    table = rolling()
    return Match(place_tokens(state, table, 0), table).decision.refusal(places)


def band(piece):
    y = piece.shape.center[1]
    return "south" if y < 18 else "north" if y > 30 else "center"


def choices_in(pieces):
    """Two trees or two small buildings are one terrain choice."""
    return sum(0.5 if piece.kind == "tree" or piece.type == "medium" else 1 for piece in pieces)


@pytest.mark.rule("AS-TABLE")
@pytest.mark.parametrize("seed", range(12))
def test_each_player_places_eight_choices_in_the_books_bands(seed):
    pieces = lay_out("standard", 48, 48, (), Random(seed))
    # Each end has its owner's two and the opponent's four; the center has two of each player's.
    counts = {name: choices_in(p for p in pieces if band(p) == name) for name in ("south", "center", "north")}
    assert counts == {"south": 6, "center": 4, "north": 6}
    assert all(0 <= edge <= 48 for piece in pieces for edge in piece.shape.bounds)
    assert all(gap_between(a.shape, b.shape) > 1.25 for a in pieces for b in pieces if a is not b)
    assert (
        pieces == lay_out("standard", 48, 48, (), Random(seed)) != lay_out("standard", 48, 48, (), Random(99))
    )


@pytest.mark.rule("AS-PIECES")
def test_pieces_have_the_books_sizes():
    pieces = [piece for seed in range(15) for piece in lay_out("standard", 48, 48, (), Random(seed))]
    assert {piece.kind for piece in pieces} == {"woods", "tree", "hill", "water", "rough", "building"}
    for piece in pieces:
        if isinstance(piece.shape, Disc):
            assert piece.shape.radius == 1 if piece.kind == "tree" else 2 <= piece.shape.radius <= 3
            continue
        narrow, long = sorted(round(dist(*edge), 2) for edge in piece.shape.edges[:2])
        if piece.kind == "building":
            assert (narrow, long, piece.type) in ((1.6, 1.6, "medium"), (3, 4.25, "heavy"))
        elif piece.kind == "water":
            assert 2 <= narrow <= 3 and 8 <= long <= 12
        else:
            assert 2 <= narrow <= 4 and 8 <= long <= 10


@pytest.mark.rule("AS-PIECES")
def test_trees_near_each_other_make_a_template():
    trees = [disc("tree", x, 10, 2, 2) for x in (10, 16, 22.1)]
    (line,) = woods_between(trees)
    assert (line.kind, line.shape.gap((13, 10))) == ("woods", 0)
    assert line.shape.gap((19, 10)) > 0


@pytest.mark.rule("AS-DEPLOY")
def test_by_default_units_enter_from_anywhere_on_their_home_edge():
    agreed, table = setup([card()], [card()]), rolling()
    state = agreed.battle()
    through(deploy(state, table, agreed.forces), table)
    decision = ChooseMove(0, state, state.units[:1])
    # The base starts just off the table, so 10" of Move bring its middle to y = 9.375.
    assert decision.refusal(Move(0, "ground", ((5, -0.625), (5, 9.37)), 0)) is None
    assert decision.refusal(Move(0, "ground", ((5, -0.625), (5, 9.5)), 0))
    assert decision.refusal(Move(0, "ground", ((5, 48.625), (5, 45)), 0))
    assert "must enter" in decision.refusal(Move(0, "standstill", (state.units[0].spot.at,), 0))


@pytest.mark.rule("AS-DEPLOY")
def test_with_zones_the_initiative_winner_picks_who_starts_and_the_sides_alternate():
    agreed, table = setup([card()] * 2, [card()] * 2, zone=6), rolling(9, 4)
    state = agreed.battle()
    match = Match(deploy(state, table, agreed.forces), table)
    assert match.decision.side == 0
    match.choose(False)
    assert match.decision.refusal(Placement(2, (10, 42.5), 0))
    for placement in (2, (10, 42.63), 45), (0, (10, 5.37), 0), (3, (20, 47), 0), (1, (20, 1), 0):
        match.choose(Placement(*placement))
    assert (match.decision, state.units[2].facing) == (None, 45)


@pytest.mark.rule("AS-RAID")
def test_raid_tokens_are_placed_far_out_and_apart():
    state = battle([mech(24, 2)], [FAR_OFF], objective=("objective raid", "pickup"))
    assert token_refusal(state, (5, 21), (23, 21), (41, 21)) is None
    assert '21"' in token_refusal(state, (5, 20.9), (23, 21), (41, 21))
    assert '18"' in token_refusal(state, (5.1, 21), (23, 21), (41, 21))


@pytest.mark.rule("AS-RAID", "AS-SPRINT")
def test_a_token_is_picked_up_carried_home_for_two_points_and_placed_again():
    state = battle([mech(23, 20)], [FAR_OFF], objective=("objective raid", "pickup"))
    put_tokens(state, (5, 21), (23, 21), (41, 21))
    unit, token = state.units[0], state.sides[0].tokens[1]
    unit.mode = "sprint"
    end_turn(state)
    assert token.carrier is None
    end_turn(state)
    assert token.carrier is unit
    state.sides[0].points = 8
    place(state, unit, (23, 0.63), 0)
    end_turn(state, choices=[((23, 30),)])
    assert (points(state), len(state.sides[0].tokens), verdict(state)[0]) == ([10, 0], 3, 0)


@pytest.mark.rule("AS-RAID")
def test_a_destroyed_carrier_drops_its_token():
    state = battle([mech(23, 20), mech(2, 2)], [FAR_OFF], objective=("objective raid", "pickup"))
    put_tokens(state, (5, 21), (23, 21), (41, 21))
    end_turn(state)
    place(state, state.units[0], (23, 12), 0)
    state.units[0].fate = "structure gone"
    end_turn(state)
    assert (state.sides[0].tokens[1].at, state.sides[0].tokens[1].carrier) == ((23, 12), None)


@pytest.mark.rule("AS-CONTROL")
def test_units_near_the_enemy_edge_score_their_size_if_twelve_inches_apart():
    sized = [
        mech(x, y, card(size=size)) for x, y, size in ((5, 40, 3), (12, 40, 4), (19, 40, 3), (40, 35, 4))
    ]
    state = battle(sized, [FAR_OFF], objective="control the field")
    end_turn(state)
    assert (points(state), verdict(state)) == ([6, 0], None)
    end_turn(state)
    assert verdict(state)[0] == 0


@pytest.mark.rule("AS-DESTROY")
def test_a_mech_scores_its_size_once_whether_crippled_or_destroyed():
    state = battle(
        [mech(2, 2)], [mech(x, 40, card(size=4)) for x in (5, 10, 15, 20)], objective="destroy the enemy"
    )
    state.units[1].armor, state.units[1].structure = 0, 2
    end_turn(state)
    state.units[1].fate = state.units[2].fate = "structure gone"
    end_turn(state)
    assert (points(state), verdict(state)) == ([8, 0], None)
    state.units[3].fate = "structure gone"
    end_turn(state)
    assert verdict(state) == (0, "destroy the enemy was achieved")


@pytest.mark.rule("AS-DESTROY")
def test_a_clan_mech_counts_half_as_much_again_and_the_clan_needs_twelve():
    sphere = [mech(x, 5, card(size=size)) for x, size in ((5, 4), (10, 4), (15, 3), (20, 1))]
    state = battle(
        sphere, [mech(5, 40, card(size=3)), FAR_OFF], objective="destroy the enemy", b={"clan": True}
    )
    for unit in (*state.units[:3], state.units[4]):
        unit.fate = "structure gone"
    end_turn(state)
    assert (points(state), verdict(state)) == ([4.5, 11], None)


@pytest.mark.rule("AS-DESTROY")
@pytest.mark.parametrize(("scores", "winner"), [((10, 11), 1), ((10, 10), None)])
def test_when_both_reach_the_goal_the_higher_total_wins(scores, winner):
    state = battle([mech(2, 2)], [FAR_OFF], objective="destroy the enemy")
    state.sides[0].points, state.sides[1].points = scores
    assert verdict(state)[0] == winner


@pytest.mark.rule("AS-HOLD")
def test_a_fort_scores_from_turn_three_with_a_friend_within_six_and_no_enemy_within_twelve():
    state = battle([mech(10, 6), mech(34, 12)], [FAR_OFF], objective=("hold the fort", "pickup"))
    assert token_refusal(state, (10, 11.9), (34, 12))
    put_tokens(state, (10, 12), (34, 12))
    scores = []
    for unit, at in [(2, (46, 46))] * 3 + [(2, (34, 24.6)), (0, (10, 5.3))]:
        place(state, state.units[unit], at, 0)
        end_turn(state)
        scores.append(points(state)[0])
    assert scores == [0, 0, 2, 3, 3]


@pytest.mark.rule("AS-BREAK", "AS-WITHDRAW")
@pytest.mark.parametrize(("clan", "score", "won"), [(False, 7, False), (True, 10.5, True)])
def test_a_mech_at_the_far_edge_leaves_undestroyed_and_scores_its_size(clan, score, won):
    runners = [mech(5, 47.37, card(size=4)), mech(10, 47.37, card(size=3)), mech(15, 47, card(size=4))]
    state = battle(runners, [FAR_OFF], objective="breakthrough", a={"clan": clan})
    end_turn(state)
    assert [(unit.gone, unit.fate) for unit in state.units[:3]] == [(True, ""), (True, ""), (False, "")]
    assert (points(state)[0], bool(verdict(state))) == (score, won)


@pytest.mark.rule("AS-FIND")
def test_a_scan_of_seven_finds_a_target_that_takes_ten_damage_and_scores_five():
    houses = [building(x, y, size=(2, 2)) for x, y in ((5, 24), (24, 24), (43, 24), (24, 44), (24, 10))]
    state = battle([mech(24, 18, card("9/9/9"))], [FAR_OFF], *houses, objective=("find the target", "pickup"))
    assert token_refusal(state, (5, 24), (24, 10), (43, 24))
    assert token_refusal(state, (5, 24), (24, 30), (43, 24))
    put_tokens(state, (5, 24), (24, 24), (43, 24))
    end_turn(state, 6)
    assert not state.sides[0].tokens[1].found
    end_turn(state, 7)
    attack(state, HIT, target=None, building=1)
    end_turn(state)
    assert (state.cf[1], points(state)) == (1, [0, 0])
    attack(state, HIT, target=None, building=1)
    end_turn(state, choices=[((24, 44),)])
    assert (points(state), [token.building for token in state.sides[0].tokens]) == ([5, 0], [0, 2, 3])


def test_a_random_objective_is_any_of_the_six_and_the_same_for_both_unless_they_roll_their_own():
    shared = {setup([card()], [card()], objective="random").laid_out(Random(n)).objectives for n in range(60)}
    own = {
        setup([card()], [card()], objective="own random").laid_out(Random(n)).objectives for n in range(60)
    }
    assert shared == {(each, each) for each in SCORED_OBJECTIVES}
    assert own - shared


@pytest.mark.rule("AS-TURN")
def test_a_pickup_game_needs_every_enemy_destroyed_and_stops_at_the_turn_limit():
    for objective, ending in ("pickup", None), ("cripple", (0, "every enemy was crippled or destroyed")):
        state = battle([mech(2, 2)], [FAR_OFF], objective=objective, turn_limit=3)
        state.units[1].armor, state.units[1].structure = 0, 1
        end_turn(state)
        assert verdict(state) == ending
    state = battle([mech(2, 2)], [FAR_OFF], turn_limit=1)
    assert verdict(state) == (None, "the turn limit was reached")


@pytest.mark.rule("AS-DESTROY")
def test_between_two_clans_a_mech_counts_only_its_size():
    state = battle([mech(2, 2)], [FAR_OFF], objective="destroy the enemy", a={"clan": True}, b={"clan": True})
    state.units[1].fate = "structure gone"
    end_turn(state)
    assert points(state) == [2, 0]


@pytest.mark.rule("AS-RAID")
def test_a_mech_carries_one_token_at_a_time():
    state = battle([mech(23, 20)], [FAR_OFF], objective=("objective raid", "pickup"))
    put_tokens(state, (5, 21), (23, 21), (41, 21))
    end_turn(state)
    place(state, state.units[0], (5, 20), 0)
    end_turn(state)
    assert [bool(token.carrier) for token in state.sides[0].tokens] == [False, True, False]


@pytest.mark.rule("AS-FIND")
def test_a_target_that_the_other_side_brings_down_scores_nothing():
    houses = [building(x, 21, size=(2, 2)) for x in (5, 24, 43)]
    enemy = mech(24, 30, card("10/10/10"))
    state = battle([mech(24, 16)], [enemy], *houses, objective=("find the target", "pickup"))
    put_tokens(state, (5, 21), (24, 21), (43, 21))
    end_turn(state, 7)
    attack(state, HIT, unit=1, target=None, building=1)
    end_turn(state)
    assert (points(state), len(state.sides[0].tokens)) == ([0, 0], 2)


@pytest.mark.rule("AS-BREAK")
def test_a_force_that_has_left_by_the_far_edge_is_not_beaten():
    state = battle([mech(5, 47.37)], [FAR_OFF], objective="breakthrough", turn_limit=3)
    end_turn(state)
    assert verdict(state) is None
    end_turn(state)
    assert verdict(state) == (0, "the turn limit was reached")
