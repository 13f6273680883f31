"""Rolling up a scenario, and playing each type to its own ending."""

from random import Random

import pytest

from mechforge.engine.dice import ScriptedDice, SeededDice
from mechforge.engine.match import Match
from mechforge.engine.table import Table
from mechforge.games.battleforce2.bot.tactical import TacticalBot
from mechforge.games.battleforce2.rules.bidding import bid
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.scenario import random_scenario
from mechforge.games.battleforce2.scenario.random_forces import (
    LEVELS,
    Army,
    composition,
    experience_for,
    rolled_lances,
)
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.matchup import Party
from mechforge.playtest.random_scenario import roll_scenario
from mechforge.playtest.trials import Trial
from mechforge.units.hexmap import HexMap
from tests.games.battleforce2.field import RULESET, WOODS, road

GAME = "battleforce2"
LIGHT, MEDIUM, HEAVY = 1, 2, 3


def table(*faces):
    return Table(ScriptedDice(faces))


def rolled(**order):
    return roll_scenario(GAME, Settings(), **order)[1]


@pytest.mark.rule("BF-TYPE")
def test_one_die_picks_the_type():
    names = [random_scenario.mission_for(table(face)).name for face in range(1, 7)]
    assert names == [
        "stand-up fight",
        "hide and seek",
        "hold the line",
        "extraction",
        "break through",
        "the chase",
    ]


@pytest.mark.rule("BF-LAYOUT")
def test_each_mapsheet_is_counted_two_dice_down_the_stack_and_round_again():
    assert random_scenario.drawn("abcde", 3, table(1, 2, 2, 2, 6, 6)) == ["c", "b", "d"]


@pytest.mark.rule("BF-LAYOUT")
def test_mapsheets_make_one_rectangle():
    rows = random_scenario.mapsheets(MISSIONS["stand-up fight"], 60, Table(SeededDice(Random(1))))
    assert [len(row) for row in rows] == [3, 3]


@pytest.mark.rule("BF-TOWN")
@pytest.mark.parametrize("count", [1, 6])
def test_a_sheet_with_a_road_gets_one_die_of_buildings_and_one_without_gets_none(count):
    board = HexMap.of(16, 17, {(8, row): road() for row in range(1, 18)})
    town = random_scenario.buildings_for(board, table(count, *[1] * 24))
    hexes = {name for names in town.values() for name in names}
    assert len(hexes) == count and {name[:2] for name in hexes} <= {"07", "09"}
    assert random_scenario.buildings_for(HexMap.of(16, 17, {(8, 8): WOODS}), table()) == {}


@pytest.mark.rule("BF-RANDOM")
def test_comstar_adds_one_of_the_lightest_and_one_of_the_heaviest():
    assert composition(RULESET, 3, "company", "inner sphere") == [LIGHT, MEDIUM, HEAVY]
    assert sorted(composition(RULESET, 3, "company", "com guard")) == [LIGHT, LIGHT, MEDIUM, HEAVY, HEAVY]


@pytest.mark.rule("BF-RANDOM")
@pytest.mark.parametrize(("organisation", "size"), [("inner sphere", 4), ("clan", 5), ("com guard", 6)])
def test_rolled_units_are_of_their_organisations_size(organisation, size):
    dice = Table(SeededDice(Random(2)))
    lances = rolled_lances(Army("Army", Party(3050, organisation), 1), 4, dice, Library(Settings()))
    assert [len(each) for each in lances] == [size] * 4


@pytest.mark.rule("BF-EXPERIENCE")
def test_two_dice_give_the_experience():
    levels = [LEVELS[experience_for(roll)] for roll in range(2, 13)]
    assert levels == ["green"] * 4 + ["regular"] * 4 + ["veteran"] * 2 + ["elite"]


@pytest.mark.rule("BF-EXPERIENCE", "BF-HOLD")
def test_those_who_hold_the_line_are_half_as_many_and_one_level_better():
    attackers, defenders = rolled(type="hold the line", seed=4).setup.forces
    skills = [
        {member.skill_modifier for each in force.postings for member in each.unit.elements}
        for force in (attackers, defenders)
    ]
    assert len(attackers.postings) == 2 * len(defenders.postings)
    assert {skill - 1 for skill in skills[0]} == skills[1]


@pytest.mark.rule("BF-BID")
def test_the_higher_roll_opens_the_bidding_and_the_lowest_bid_plays_the_clans():
    dice = table(3, 3, 3, 3, 2, 2, 5, 5)
    match, asked = Match(bid(dice, 200), dice), []
    for choice in (190, 180, None):
        asked.append(match.decision)
        match.choose(choice)
    assert ([each.side for each in asked], match.result) == ([1, 0, 1], (0, 180))
    assert asked[0].refusal(201) and asked[0].refusal(None) and asked[1].refusal(190)


def test_bots_bid_the_clans_down_but_not_to_nothing():
    dice = Table(SeededDice(Random(1)))
    _, points = Match(bid(dice, 200), dice).play_out([TacticalBot(Random(1)), TacticalBot(Random(2))])
    assert 170 <= points < 200


@pytest.mark.parametrize(
    ("kind", "shares", "ending"),
    [
        ("stand-up fight", (1, 1), "destroyed"),
        ("hide and seek", (2, 1), "destroyed"),
        ("hold the line", (1, 1), "the line was held"),
        ("extraction", (1, 1), "the target was extracted"),
        ("break through", (1, 1), "got through"),
        ("the chase", (1, 2), "got through"),
    ],
)
def test_each_type_is_bought_to_its_points_and_plays_to_its_own_ending(kind, shares, ending):
    contest = rolled(type=kind, points=80, seed=2)
    for force, share in zip(contest.setup.forces, shares, strict=True):
        assert 0.85 * 80 * share <= force.points <= 80 * share
    trial = Trial.of(contest, 1, ("tactical", "tactical"))
    assert any(ending in trial.play(number).reason for number in range(12))


def test_points_out_of_range_are_refused(run):
    result = run("scenario", "--game", GAME, "--points", 5)
    assert result.exit_code == 1 and "give --points from 30 to 1,500" in result.stderr
