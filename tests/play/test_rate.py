import json
from math import exp, log
from random import Random

import pytest

from mechforge.engine.match import Outcome
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.ladder import squads_for
from mechforge.playtest.rating import rate, spread_of
from mechforge.playtest.rating_result import Rating, Ratio, Showing, Worth
from mechforge.playtest.registry import GAMES, find_game
from mechforge.playtest.statistics import margin_of_mean
from mechforge.units.force import Unit
from tests.games.alpha_strike.tabletop import card
from tests.play.forces import roster_file, typed

GLASS = {"damage": "4/4/4", "armor": 2, "structure": 1}


def glass(name="Glass", **changes):
    figures = GLASS | changes
    return Unit(name, card=card(figures.pop("damage"), name=name, move='8"', **figures))


class Oracle:
    """Stands in for the workers. It settles each game by the design's true worth against the opponent.

    The log-odds of a win are `steepness` times the logarithm of that worth over the points faced.
    """

    def __init__(self, worths, chance, steepness=8):
        self.worths = worths
        self.chance = chance
        self.steepness = steepness

    def map(self, _work, tasks):
        for trial, numbers in tasks:
            own, other = trial.setup.forces
            faced = sum(fighter.card.pv for fighter in other.fighters) / len(own.fighters)
            edge = self.steepness * log(self.worths[other.name] / faced)
            outcomes = []
            for number in numbers:
                wins = self.chance.random() < 1 / (1 + exp(min(50, -edge)))
                own_role = int(trial.swapped(number))
                outcomes.append(Outcome(own_role if wins else 1 - own_role, 1, "settled", ()))
            yield outcomes


def rated_by_oracle(worths, chance=None, **how):
    """A design printed at 30, against opponents of 30."""
    opponents = [glass(name, pv=30) for name in worths]
    return rate(glass(pv=30), opponents, games=8, workers=Oracle(worths, chance or Random(1), **how))


def rating_of(worth, showing=None):
    return Rating("Glass", "alpha-strike", "", 1, 100, Worth(*worth), showing, (), (), ())


def test_a_copy_rates_the_same_added_armor_rates_higher_and_a_design_is_worth_its_own_points(run, tmp_path):
    plain = {"pv": 30, **GLASS}
    designs = [typed("Plain", **plain), typed("Copy", **plain), typed("Plated", **plain | {"armor": 18})]
    words = ("--against", roster_file(tmp_path, "Foe", designs[0]), "--games", 4, "--jobs", 1)
    report = tmp_path / "rating.html"
    result = run(
        "rate", roster_file(tmp_path, "Three", *designs), *words, "--format", "json", "--report", report
    )
    plated, original, copy = json.loads(result.stdout)
    assert (copy["rating"], copy["match_ups"]) == (original["rating"], original["match_ups"])
    assert original["interval"][0] < 30 < original["interval"][1]
    assert (plated["name"], plated["points"], plated["verdict"]) == ("Plated", 30, "a bargain")
    # It takes five hits of 4 to destroy, and its opponent one.
    assert plated["toughness"] > 4
    assert "more damage for each loss" in plated["reason"]
    page = report.read_text(encoding="utf-8")
    assert page.count("<circle") == 3
    assert "how our bot plays" in page
    assert plated["edition"] in page


def test_a_wrong_printed_value_does_not_bend_the_rating():
    for printed in 12, 70:
        rating = rate(
            glass(pv=printed), [glass("Foe", pv=30)], games=8, workers=Oracle({"Foe": 33}, Random(1), 100)
        )
        assert 30 < rating.worth.points < 37.5  # The two rungs that bracket it are 4 to 4, and 4 to 5.
        assert rating.verdict == ("a bargain" if printed == 12 else "overpriced")


def test_match_ups_are_ranked_and_the_table_says_that_it_measures_bot_play(run, tmp_path):
    foes = roster_file(tmp_path, "Foes", typed("Cheap", pv=15, **GLASS), typed("Dear", pv=30, **GLASS))
    text = run(
        "rate", roster_file(tmp_path, "One", typed(**GLASS)), "--against", foes, "--games", 2, "-j", 1
    ).stdout
    assert "Best against:  Dear" in text
    assert "Worst against: Cheap" in text
    assert "inconclusive" in text
    assert "how our bot plays" in text


@pytest.mark.parametrize("worth", [3, 300])
def test_either_squad_grows_until_the_fight_is_bracketed(worth):
    rating = rated_by_oracle({"Foe": worth}, steepness=100)
    [match_up] = rating.match_ups
    assert match_up.worth.points == pytest.approx(worth, rel=0.15)
    assert {rung.win_rate for rung in match_up.rungs} >= {0, 1}
    assert max(max(rung.copies, rung.opponents) for rung in match_up.rungs) > 10


def test_only_the_rungs_that_bracket_the_fight_get_all_their_games():
    [match_up] = rated_by_oracle({"Foe": 66}, steepness=100).match_ups
    assert [(rung.games, rung.win_rate) for rung in match_up.rungs] == [
        (4, 1),
        (4, 1),
        (4, 1),
        (8, 1),
        (8, 0),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_odds_worsen_at_every_rung_and_squads_are_whole_pieces(game):
    rules = find_game(game)
    rungs = squads_for(rules)
    odds = [each.opponents / each.copies for each in rungs]
    assert odds == sorted(set(odds))
    assert odds[0] < 1 / 15 and odds[-1] > 15
    assert all(size % rules.squad_step == 0 for each in rungs for size in each)


def test_a_match_up_that_is_not_bracketed_enters_no_mean_or_list():
    usual = {"Low": 25, "High": 42}
    rating = rated_by_oracle(usual | {"Unbeatable": 0.01, "Harmless": 10**5}, steepness=1000)
    assert rating.worth == rated_by_oracle(usual, steepness=1000).worth
    assert [each.opponent for each in (*rating.best, *rating.worst)] == ["High", "Low"]
    figures = [
        (each["bracketed"], each["rating"], each["interval"]) for each in rating.as_json()["match_ups"]
    ]
    assert figures[2:] == [(False, None, None)] * 2
    notes = "\n".join(rating.notes)
    assert "against Unbeatable: even with 17 against 1, it won no more" in notes
    assert "against Harmless: even with 1 against 17, it lost no more" in notes


def test_a_design_that_can_never_win_has_no_rating_and_is_listed_last(run, tmp_path):
    unarmed = typed("Unarmed", damage="0/0/0", size=1, move=2, armor=0, structure=1, pv=1)
    designs = roster_file(tmp_path, "Two", unarmed, typed("Giant", damage="9/9/9", armor=40, pv=99))
    foe = roster_file(tmp_path, "Foe", typed("Ogre", damage="9/9/9", armor=40, pv=99))
    report = tmp_path / "rating.html"
    text = run("rate", designs, "--against", foe, "--games", 2, "-j", 1, "--report", report).stdout
    assert text.index("Giant") < text.index("Unarmed") < text.index("no rating")
    assert "Best against" not in text
    assert "No even fight was found against any opponent." in report.read_text(encoding="utf-8")


def test_one_match_up_is_never_enough_to_call_a_design_fair():
    rating = rated_by_oracle({"Foe": 30})
    assert rating.verdict == "inconclusive"
    assert any("rests on one opponent" in note for note in rating.notes)


def test_the_margin_of_a_small_sample_is_students():
    # The standard deviation of 1, 2 and 3 is 1, and t for two degrees of freedom is 4.303.
    assert margin_of_mean([1, 2, 3]) == pytest.approx(4.303 / 3**0.5)
    assert margin_of_mean([2, 2, 2], least_error=0.1) == pytest.approx(0.4303)


def test_the_interval_holds_the_true_worth_though_opponents_differ():
    chance = Random(1)
    held = 0
    for _ in range(60):
        worths = {f"Foe {number}": 30 * exp(chance.gauss(0, 0.25)) for number in range(4)}
        worth = rated_by_oracle(worths, chance).worth
        held += worth.low <= 30 <= worth.high
    assert held >= 53  # 57 are expected.


@pytest.mark.parametrize(
    ("worth", "verdict"),
    [
        ((102, 90, 114), "fair"),
        ((103, 101, 105), "fair"),
        ((100, 70, 143), "inconclusive"),
        ((110, 98, 123), "inconclusive"),
        ((110, 101, 120), "a bargain"),
        ((70, 50, 98), "overpriced"),
    ],
)
def test_only_a_narrow_interval_is_fair(worth, verdict):
    assert rating_of(worth).verdict == verdict


@pytest.mark.parametrize(
    ("worth", "showing", "ending"),
    [
        (
            (120, 110, 130),
            (1.5, 0.9),
            "dealt 50% more damage, though it withstood 10% less damage for each loss.",
        ),
        ((120, 110, 130), (1.01, 1.4), "it withstood 40% more damage for each loss."),
        ((80, 70, 90), (0.8, 0.8), "dealt 20% less damage and withstood 20% less damage for each loss."),
        ((120, 110, 130), (0.9, 1.0), "does not explain the gap."),
    ],
)
def test_the_reason_gives_only_what_the_games_showed(worth, showing, ending):
    ratios = (Ratio(value, is_clear=True) for value in showing)
    assert rating_of(worth, Showing(*ratios)).reason.endswith(ending)


def test_a_difference_that_may_be_luck_is_no_reason():
    showing = Showing(Ratio(1.5, is_clear=False), Ratio(1.2, is_clear=True))
    assert "dealt" not in rating_of((120, 110, 130), showing).reason


def test_opponents_are_spread_through_the_library():
    library = Library(Settings())
    values = {entry.name: entry.pv for entry in library.entries}
    chosen = [values[unit.name] for unit in spread_of(library, 8)]
    assert len(chosen) == 8
    assert chosen == sorted(chosen)
    assert chosen[0] < 25 and chosen[-1] > 45


@pytest.mark.parametrize(
    ("words", "status"), [(("Nobody NB-0",), 1), (("Wasp WSP-1A", "--game", "chess"), 2)]
)
def test_what_cannot_be_rated_gets_a_message(run, words, status):
    result = run("rate", *words)
    assert (result.exit_code, result.stdout) == (status, "")
