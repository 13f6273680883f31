"""What joins the games: findings, `--game all`, rolled scenarios, and scenarios on paper."""

import json
from dataclasses import replace

import pytest
from pypdf import PdfReader

from mechforge.engine.drawing import area_svg
from mechforge.engine.match import Outcome, UnitResult
from mechforge.engine.scene import Area
from mechforge.games.alpha_strike import game as alpha_strike
from mechforge.playtest.comparison import Comparison
from mechforge.playtest.findings import Column, Finding
from mechforge.playtest.registry import GAMES, find_game
from mechforge.playtest.result import Playtest
from mechforge.playtest.scenarios import stage
from mechforge.playtest.tally import Tally
from tests.play.forces import contest_of, roster, roster_file, typed

ODD = "<b>&"


def test_counts_follow_their_force_when_the_sides_swap():
    hot, cool = UnitResult(0, 0, 0, "", {"heat": 5}), UnitResult(0, 0, 0, "", {"heat": 1})
    tally = Tally()
    tally.count(Outcome(0, 1, "", ((hot,), (cool,)), ({"drops": 2}, {})), swapped=False)
    tally.count(Outcome(0, 1, "", ((cool,), (hot,)), ({"drops": 1}, {"drops": 4})), swapped=True)
    assert [tally.units[side, 0].counts["heat"] for side in (0, 1)] == [10, 2]
    assert [counts["drops"] for counts in tally.counts] == [6, 1]


def test_findings_reach_the_terminal_the_json_and_the_report(run, tmp_path, monkeypatch):
    columns = (Column("what", "What"), Column("share", "Share", ".0%", bar=True))
    tables = [
        Finding("odd", "Odd", columns, [(ODD, 0.25)]),
        Finding("all", "All", columns, [("hid", None)], long=True),
    ]
    monkeypatch.setattr(
        alpha_strike, "GAME", replace(alpha_strike.GAME, findings=lambda _contest, _tally: tables)
    )
    force, report = roster_file(tmp_path, "One", typed()), tmp_path / "report.html"
    words = ("playtest", force, force, "--games", 1, "--jobs", 1)
    text = run(*words, "--report", report).stdout
    assert f"{ODD}    25%" in text and "All: 1 row" in text and "hid" not in text
    assert json.loads(run(*words, "--format", "json").stdout)["findings"]["odd"]["rows"] == [
        {"what": ODD, "share": 0.25}
    ]
    page = report.read_text(encoding="utf-8")
    assert "&lt;b&gt;&amp;" in page and "width: 25.0%" in page and "hid<" in page


def test_all_games_gives_each_games_own_result(run, tmp_path):
    words, report = ("playtest", "Wasp WSP-1A", "Atlas AS7-D", "--games", 2, "-j", 1), tmp_path / "all.html"
    found = json.loads(run(*words, "--game", "all", "--format", "json", "--report", report).stdout)
    played = {each["game"]: each for each in found["results"]}
    assert list(played)[:2] == ["battletech", "alpha-strike"] and "acs" in found["passed_over"]
    assert {*played, *found["passed_over"]} == set(GAMES)
    assert played["alpha-strike"] == json.loads(run(*words, "--format", "json").stdout)
    assert report.read_text(encoding="utf-8").count("<circle") == len(played)
    assert "A's win rate" in run(*words, "--game", "ALL").stdout
    assert run("playtest", "Meet and Greet", "--game", "all").exit_code == 2


@pytest.mark.parametrize(("wins", "words"), [(80, "flatters Ours"), (60, "luck"), (20, "hurts Ours")])
def test_a_gap_between_scales_counts_only_if_it_is_more_than_luck(tmp_path, wins, words):
    contest = stage(roster(tmp_path, "Ours", typed()), roster(tmp_path, "Theirs", typed()))
    results = [Playtest(contest, 1, ("", ""), Tally(100, [won, 100 - won]), []) for won in (50, wins)]
    assert words in Comparison(tuple(results), {}).verdicts[0]


@pytest.mark.parametrize("game", [name for name in GAMES if name != "acs"])
def test_a_rolled_scenario_repeats_by_its_seed_and_is_not_written_over(run, tmp_path, game):
    path, kinds = tmp_path / "rolled.yaml", find_game(game).scenario_types
    words = ("scenario", "--game", game, "--seed", 5, "--type", kinds[0].upper())
    assert run(*words, "-o", path).exit_code == 0
    assert run(*words).stdout == path.read_text(encoding="utf-8")
    assert contest_of(path).game == game
    assert "already exists" in run(*words, "-o", path).stderr


def test_a_scenario_is_rolled_to_its_budget_and_a_wrong_type_gets_a_message(run, tmp_path):
    words = ("scenario", "--game", "alpha-strike", "--seed", 1)
    run(*words, "--points", 160, "--type", "hold-the-fort", "-o", tmp_path / "fort.yaml")
    contest = contest_of(tmp_path / "fort.yaml")
    assert all(150 <= side.points <= 160 for side in contest.sides)
    assert "Objective: hold the fort." in contest.terms
    assert "did you mean `breakthrough`" in run(*words, "--type", "brakethrough").stderr


def test_a_scenario_prints_its_briefing_and_map_or_each_sides_sheets(run, tmp_path):
    scenario = tmp_path / "ford.yaml"
    scenario.write_text(
        f"name: Ford {ODD}\ndescription: Cross it.\nterrain: [{{kind: water, at: [24, 24], size: [48, 3]}}]\n"
        f"attacker: {{force: [{typed('Wader')}]}}\ndefender: {{force: [{typed('Picket')}]}}\n"
    )
    assert run("print", scenario, "-o", tmp_path / "ford.pdf").exit_code == 0
    briefing, chart, *_ = (page.extract_text() for page in PdfReader(tmp_path / "ford.pdf").pages)
    assert all(words in briefing for words in (f"Ford {ODD}", "Cross it.", "Wader", "Picket"))
    assert "water" in chart
    run("print", scenario, "--sheet", "card", "-o", tmp_path / "cards.html")
    assert "Picket" in (tmp_path / "cards defender.html").read_text(encoding="utf-8")


def test_a_map_prints_with_its_key(run, tmp_path):
    assert run("print", "Miller's Ford", "-o", tmp_path / "map.html").exit_code == 0
    assert "deep water" in (tmp_path / "map.html").read_text(encoding="utf-8")


def test_words_on_a_map_stay_text():
    drawn = area_svg(Area(ODD, ((0, 0),), 1, label=ODD, about=ODD, colour='"><b>'))
    assert "<b>" not in drawn and drawn.count("&lt;b&gt;&amp;") == 2
