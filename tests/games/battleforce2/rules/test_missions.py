"""The turn, setting up, objectives, victory and the scenario types."""

import pytest

from mechforge.engine.dice import ScriptedDice
from mechforge.engine.match import Match
from mechforge.games.battleforce2.rules import deployment, objectives, turn, victory
from mechforge.games.battleforce2.rules.commands import headquarters
from mechforge.games.battleforce2.rules.damage import destroy_unit
from mechforge.games.battleforce2.rules.deployment import Place
from mechforge.games.battleforce2.rules.field import Objective
from mechforge.games.battleforce2.rules.missions import MISSIONS
from tests.games.battleforce2.field import NW, ROUGH, SE, WOODS, Game, tank, unit

A_WINS, B_WINS = [8, 6], [6, 8]


def first(decision):
    return decision.candidates()[0]


def three(row):
    return [unit(at=(column, row)) for column in (3, 5, 7)]


def companies(mission, **public):
    """Each unit is worth 10 points."""
    return Game(three(17), three(1), mission=mission, **public)


def wipe(game, *units):
    for each in units:
        destroy_unit(game.battle, each, "destroyed")


def verdict(game, end=None):
    outcome = victory.conclude(game.battle, end or victory.ending(game.battle))
    return outcome.winner, game.told("end", "level")[-1]


def points(game):
    return [victory.points(game.battle, side) for side in (0, 1)]


@pytest.mark.rule("BF-TURN")
@pytest.mark.parametrize(("goes_first", "order"), [(True, "BA"), (False, "AB")])
def test_the_winner_of_the_initiative_picks_who_plays_all_three_phases_first(goes_first, order):
    game = Game()
    game.run(turn.turn(game.battle), goes_first, None, None, rolls=[7, 7, *B_WINS])
    phases = [f"{side}: {phase} Phase" for side in order for phase in ("Command", "Movement", "Combat")]
    assert game.asked[0].side == 1
    assert [each.text for each in game.events if each.kind == "phase"] == [*phases, "End Phase"]


@pytest.mark.rule("BF-SETUP", "BF-PLACE")
def test_setting_up_the_general_scenario():
    game = Game(unit(), unit(), placed=False, mission="general")
    spots = [(5, 8), (12, 8), (5, 13), (16, 1), (16, 4), (1, 9)]
    places = [Place((1, 1), SE), Place((16, 17), NW)]
    game.run(deployment.set_up(game.battle, ""), "east", *spots, True, *places, rolls=B_WINS + A_WINS)
    assert game.battle.public.homes == ("west", "east")
    assert [each.side for each in game.asked] == [1, 1, 0, 1, 0, 1, 0, 0, 0, 1]
    assert [each.taker for each in game.battle.public.objectives] == [1, 0, 1, 0, 0, 1]
    refused = {1: (6, 8), 3: (5, 12), 5: (15, 4), 8: Place((2, 1))}
    assert all(game.asked[number].refusal(choice) for number, choice in refused.items())
    assert (game.a.at, game.a.facing, game.b.at) == ((1, 1), SE, (16, 17))


@pytest.mark.rule("BF-CLAIM", "BF-VICTORY")
def test_an_objective_is_occupied_and_then_claimed_if_its_taker_is_alone():
    game = companies("general")
    game.battle.public.objectives += [goal := Objective(0, (3, 17)), Objective(1, (5, 17))]
    states = []
    for enemy_at in ((3, 1), (3, 17), (3, 1), (3, 1)):
        game.b.at = enemy_at
        objectives.take_objectives(game.battle)
        states.append((goal.face_up, goal.removed, points(game)))
    assert states == [
        (True, False, [3, 0]),
        (False, False, [3, 0]),
        (True, False, [3, 0]),
        (True, True, [15, 0]),
    ]


@pytest.mark.rule("BF-VICTORY")
def test_claiming_all_three_wins_and_a_headquarters_counts_double():
    game = companies("general")
    game.battle.public.objectives += [Objective(0, each.at, each is game.a) for each in game.own] + [
        Objective(1, (9, 9))
    ]
    objectives.take_objectives(game.battle)
    assert victory.ending(game.battle) is None
    objectives.take_objectives(game.battle)
    assert (points(game), verdict(game)) == ([60, 0], (0, "decisive"))


@pytest.mark.rule("BF-SCORE", "BF-STANDUP")
def test_a_kill_scores_double_a_loss_single_and_a_margin_past_the_winners_points_is_decisive():
    game = companies("stand-up fight")
    wipe(game, game.a, *game.foes[:2])
    assert (points(game), victory.ending(game.battle)) == ([30, 0], None)
    game.move(exit="north", mover=game.foes[2])
    assert (points(game), verdict(game)) == ([30, 0], (0, "marginal"))
    game = companies("stand-up fight")
    wipe(game, game.a, *game.foes)
    assert (points(game), verdict(game)) == ([50, -10], (0, "decisive"))
    wipe(game, *game.own)
    assert verdict(game) == (None, "a draw")


@pytest.mark.rule("BF-SCORE", "BF-VICTORY")
@pytest.mark.parametrize(("own_points", "level"), [(29, "decisive"), (30, "marginal")])
def test_the_margin_is_measured_against_the_winners_points_and_not_the_losers(own_points, level):
    game = Game(unit(tank(points=own_points), at=(5, 10)), unit(tank(points=10), at=(5, 5)))
    wipe(game, game.b)
    assert (points(game), verdict(game)) == ([20, -10], (0, level))


@pytest.mark.rule("BF-SCORE")
def test_points_can_pick_the_winner_in_place_of_survival():
    game = companies("stand-up fight", victory_by_points=True)
    wipe(game, game.a)
    for each in game.foes:
        game.move(exit="north", mover=each)
    assert verdict(game) == (1, "marginal")


def set_up_for(mission, rolls, a=None, b=None, **public):
    """Each player takes the first of every choice."""
    game = Game(a or [unit()] * 3, b or [unit()] * 3, placed=False, mission=mission, **public)
    game.table.dice = ScriptedDice([face for roll in rolls for face in (roll // 2, roll - roll // 2)])
    match = Match(deployment.set_up(game.battle, ""), game.table)
    while match.decision:
        game.asked.append(match.decision)
        match.choose(first(match.decision))
    return game


@pytest.mark.rule("BF-STANDUP", "BF-HOLD", "BF-EXTRACT")
@pytest.mark.parametrize(
    ("mission", "headquarters"), [("stand-up fight", []), ("hold the line", [0]), ("extraction", [0])]
)
def test_which_headquarters_are_placed(mission, headquarters):
    goals = set_up_for(mission, A_WINS * 2).battle.public.objectives
    assert (len(goals), [each.taker for each in goals if each.headquarters]) == (
        4 + len(headquarters),
        headquarters,
    )


@pytest.mark.rule("BF-SEEK")
def test_three_hiders_lay_three_minefields_hide_out_of_the_open_and_score_ten_a_unit():
    cover = dict.fromkeys([(2, 2), (9, 9), (14, 6)], ROUGH)
    game = set_up_for(
        "hide and seek",
        [],
        [unit()] * 6,
        [unit(tank())] * 3,
        terrain=cover,
        hidden_units=True,
        minefields=True,
    )
    assert ({each.at for each in game.foes if each.hidden}, len(game.battle.mines)) == (set(cover), 3)
    assert not game.battle.public.objectives
    wipe(game, game.a)
    assert points(game) == [-10, 30]


@pytest.mark.rule("BF-HOLD")
def test_three_defenders_may_not_leave_have_an_hq_and_win_with_three_kills():
    game = Game([*three(17), *three(16)], three(1), mission="hold the line")
    game.battle.public.objectives.append(Objective(0, (3, 17), headquarters=True))
    assert (game.cost(exit="north", mover=game.b), headquarters(game.battle, 1)) == (None, 1)
    objectives.take_objectives(game.battle)
    assert headquarters(game.battle, 1) == 0
    wipe(game, *game.own[:2])
    assert victory.ending(game.battle) is None
    wipe(game, game.own[2])
    assert verdict(game)[0] == 1


def raid():
    game = Game([unit(at=(5, 16)), unit(at=(5, 17))], three(1), mission="extraction")
    game.battle.notes[0].extraction_target = Objective(0, (5, 16))
    game.battle.public.objectives.append(game.battle.notes[0].extraction_target)
    return game


@pytest.mark.rule("BF-EXTRACT")
def test_the_target_is_picked_up_passed_dropped_and_recovered_in_end_phases():
    game = raid()
    assert game.battle.view(1).notes.extraction_target is None
    game.run(turn.end_phase(game.battle), 1)
    assert (objectives.bearer(game.battle), points(game)) == (game.own[1], [0, 0])
    wipe(game, game.own[1])
    game.run(turn.end_phase(game.battle))
    assert (objectives.bearer(game.battle), game.battle.public.extraction_target.at) == (None, (5, 17))
    game.b.at = (5, 17)
    game.run(turn.end_phase(game.battle))
    assert objectives.bearer(game.battle) is game.b


@pytest.mark.rule("BF-EXTRACTWIN")
def test_only_carrying_the_target_home_wins_an_extraction():
    game = raid()
    game.run(turn.end_phase(game.battle), 1)
    wipe(game, *game.foes)
    assert (victory.ending(game.battle), victory.out_of_time(game.battle).winner) == (None, 1)
    game.move(exit="south", mover=game.own[1])
    assert (points(game), verdict(game)) == ([30 + 20, -30], (0, "decisive"))


@pytest.mark.rule("BF-BREAK")
def test_the_defender_sets_up_anywhere_with_half_hidden_and_the_attacker_enters_opposite_its_home():
    woods = dict.fromkeys([(1, 1), (2, 1), (3, 1)], WOODS)
    game = set_up_for("break through", [], size=(16, 34), terrain=woods, hidden_units=True)
    assert (game.asked[0].side, game.asked[0].options) == (0, ["south", "north"])
    assert [bool(each.hideouts) for each in game.asked[1:4]] == [True, False, False]
    assert (len(game.asked[1].hexes), {each.at[1] for each in game.own}) == (16 * 34, {1})


@pytest.mark.rule("BF-BREAKWIN")
@pytest.mark.parametrize(
    ("escape", "score", "result"),
    [(3, [30, 0], (0, "decisive")), (2, [10, 20], (1, "marginal")), (0, [-30, 60], (1, "decisive"))],
)
def test_all_through_or_none_is_decisive_and_otherwise_points_decide(escape, score, result):
    game = companies("break through")
    for each in game.own[:escape]:
        assert victory.ending(game.battle) is None
        game.move(exit="south", mover=each)
    wipe(game, *game.own[escape:])
    assert (points(game), verdict(game)) == (score, result)


@pytest.mark.rule("BF-BREAKWIN")
def test_an_attacker_that_leaves_by_another_edge_has_retreated():
    game = Game(unit(at=(1, 9)), mission="break through")
    game.move(exit="west")
    assert (points(game), verdict(game)) == ([0, 0], (1, "decisive"))


@pytest.mark.rule("BF-CHASE")
def test_the_pursuers_enter_behind_the_attackers_in_turn_two():
    game = set_up_for("the chase", [], [unit()], [unit()] * 2)
    game.battle.public.turn = 1
    game.run(turn.movement_phase(game.battle, 1))
    game.battle.public.turn = 2
    game.run(turn.movement_phase(game.battle, 1), first, first, None)
    assert [each.at[1] for each in (game.a, *game.foes)] == [1, 1, 1]
    assert not any(each.hidden for each in game.foes)


@pytest.mark.rule("BF-SHEETS")
def test_one_mapsheet_for_ten_units():
    assert [MISSIONS["stand-up fight"].layout(units) for units in (6, 11, 20, 60)] == [
        (1, 1),
        (2, 1),
        (2, 1),
        (3, 2),
    ]
    assert [MISSIONS[name].layout(30) for name in ("hide and seek", "break through")] == [(2, 1), (1, 4)]
