import json
import math
import multiprocessing
import pickle
import re
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

from mechforge.cli import console
from mechforge.core.pool import deaf_to_interrupts, process_pool
from mechforge.core.workers import Workers
from mechforge.engine.match import Outcome, UnitResult
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import stage
from mechforge.playtest.statistics import Sample, Z, break_even, wilson
from mechforge.playtest.tally import Tally
from mechforge.playtest.trials import run_trials
from tests.play.forces import LINE, frail, roster, roster_file, typed

QUICK = ("--jobs", 1, "--format", "json")


@pytest.fixture
def pair(tmp_path):
    reds = roster_file(tmp_path, "Reds", frail(specials="ECM", armor=9), frail(armor=9))
    return reds, roster_file(tmp_path, "Blues", frail())


def test_wilson_gives_the_published_intervals():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_break_even_interval_holds_the_true_point_about_nineteen_times_in_twenty():
    chance, truths, held = Random(1), (3.2, 3.5, 3.4, 3.7), 0

    def sample(x, truth):
        return Sample(x, sum(chance.random() < 1 / (1 + math.exp(7 * (x - truth))) for _ in range(30)), 30)

    for _ in range(200):
        mean, _ = break_even(
            [[sample(truth + offset, truth) for offset in (-0.25, 0, 0.2)] for truth in truths]
        )
        held += abs(mean.value - 3.45) <= Z * mean.error
    assert 180 <= held <= 198


def test_a_tally_credits_each_force_whichever_end_it_had():
    tally = Tally()
    outcome = Outcome(0, 5, "won", ((UnitResult(7, 1, 1, ""),), (UnitResult(1, 7, 0, "shot"),)))
    for swapped in False, True, True:
        tally.count(outcome, swapped)
    tally.count(outcome._replace(winner=None), False)
    assert (tally.wins, tally.role_wins, tally.draws, tally.score) == ([1, 2], [3, 0], 1, 1.5)
    assert (tally.units[0, 0].damage, tally.units[0, 0].fates) == (7 + 1 + 1 + 7, {"shot": 2})


def test_what_a_run_keeps_does_not_grow_with_its_games():
    def size(games):
        tally = Tally()
        for number in range(games):
            tally.count(Outcome(number % 2, number % 9, "won", ((UnitResult(1, 1, 0, "shot"),),) * 2), False)
        return len(pickle.dumps(tally))

    assert size(20_000) < size(200) + 40


def test_json_has_the_fixed_keys_and_they_add_up(run, pair):
    result = json.loads(
        run("playtest", *pair, "--game", "alpha-strike", "--games", 21, "--seed", 4, *QUICK).stdout
    )
    assert (result["game"], result["games"], result["seed"], result["ignored"]) == (
        "alpha-strike",
        21,
        4,
        ["ECM"],
    )
    assert sum(result["wins"]) + result["draws"] == 21
    assert result["win_rate"] == (result["wins"][0] + result["draws"] / 2) / 21 > 0.8
    assert result["interval"][0] < result["win_rate"] <= result["interval"][1]
    assert result["mean_turns"] == pytest.approx(
        sum(int(t) * n for t, n in result["turns"].items()) / 21, abs=1e-3
    )
    first, second, lone = result["units"]
    assert first["damage"] + second["damage"] == pytest.approx(lone["damage_taken"], abs=0.3)
    assert first["kills"] + second["kills"] + lone["survival"] == pytest.approx(1, abs=0.1)


def test_two_rosters_a_scenario_and_a_seed_repeat_and_equal_forces_come_out_even(run, tmp_path):
    """User case R20. The table favors the south, so only swapping ends can make it even."""
    force, scenario = roster_file(tmp_path, "Pair", frail(), frail()), tmp_path / "slope.yaml"
    scenario.write_text(
        "attacker: {support_points: 0}\nterrain: [{kind: woods, at: [24, 12], size: [48, 2]}]"
    )
    words = ("playtest", force, force, "--scenario", scenario, "--games", 40, *QUICK)
    first, again = (run(*words, "--seed", 3).stdout for _ in range(2))
    assert first == again
    result = json.loads(first)
    a, b = result["wins"]
    assert abs(a - b) < 3 * math.sqrt(a + b)
    assert result["interval"][0] < result["win_rate"] < result["interval"][1]
    assert result["scenario"] == "slope"


def test_another_seed_gives_other_games(run, pair):
    first, second = (
        json.loads(run("playtest", *pair, "--games", 6, "--seed", seed, *QUICK).stdout) for seed in (1, 2)
    )
    assert first["units"] != second["units"]


def test_six_mechs_flat_or_nested_all_deploy_and_give_the_same_result(run, tmp_path):
    """User case R21."""
    six = [*LINE, "Locust LCT-1V", "Wasp WSP-1A"]
    flat, nested = roster_file(tmp_path, "Six", *six), tmp_path / "nested.yaml"
    nested.write_text(
        f"name: Six\nunits: {six[:2]}\n"
        f"formations:\n  - units: {six[2:4]}\n    formations: [{{units: {six[4:]}}}]"
    )
    first, second = (
        json.loads(run("playtest", each, flat, "--games", 1, *QUICK).stdout) for each in (flat, nested)
    )
    assert [unit["name"] for unit in second["units"] if unit["side"] == "A"] == six
    assert first == second


def test_until_stops_as_soon_as_the_interval_is_that_narrow_on_any_number_of_workers(run, tmp_path):
    pair = [roster_file(tmp_path, "Lone", frail())] * 2
    words = ("playtest", *pair, "--until", "15%", "--games", 60, "--format", "json")
    results = [json.loads(run(*words, "--jobs", jobs).stdout) for jobs in (1, 2)]
    assert results[0] == results[1]
    low, high = results[0]["interval"]
    assert 0.28 < high - low <= 0.3
    assert json.loads(run("playtest", *pair, "--until", "0.01", "--games", 4, *QUICK).stdout)["games"] == 4


def test_ctrl_c_reports_the_games_so_far(run, pair, monkeypatch):
    @contextmanager
    def pressed_at_the_fifth(_label, _total):
        done = []

        def advance(games):
            done.append(games)
            if len(done) == 5:
                raise KeyboardInterrupt

        yield advance

    five = json.loads(run("playtest", *pair, "--games", 5, *QUICK).stdout)
    monkeypatch.setattr(console, "progress", pressed_at_the_fifth)
    result = run("playtest", *pair, "--games", 1000, *QUICK)
    assert (result.exit_code, result.stderr) == (130, "Stopped after 5 games.\n")
    assert json.loads(result.stdout) == five | {"interrupted": True}


def test_ctrl_c_ends_a_workers_tasks_and_cannot_break_into_the_pools_shutdown():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with process_pool(1) as pool:
            tasks = [
                pool.submit(abs, -1),
                pool.submit(signal.raise_signal, signal.SIGINT),
                pool.submit(abs, -1),
            ]
            assert [type(task.exception()) for task in tasks] == [type(None), *[KeyboardInterrupt] * 2]
        with deaf_to_interrupts():
            signal.raise_signal(signal.SIGINT)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_run_shows_its_result_after_each_pair_of_games(tmp_path):
    contest = stage(roster(tmp_path, "A", frail()), roster(tmp_path, "B", frail()))
    seen = []
    run_trials(contest, Workers(), games=5, seed=8, watch=lambda so_far: seen.append(so_far.as_json()))
    assert seen == [run_trials(contest, Workers(), games=games, seed=8).as_json() for games in (2, 4)]


def test_workers_that_are_spawned_as_on_windows_give_the_same_result(tmp_path):
    a, b = roster(tmp_path, "A", frail()), roster(tmp_path, "B", frail())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        spawned = run_trials(stage(a, b), Workers(pool), games=6, seed=8)
    assert spawned.as_json() == playtest(a, b, games=6, seed=8, jobs=1).as_json()


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("--game", "chess"), "cannot play `chess`; it plays alpha-strike"),
        (("--until", "soon"), "such as 2%"),
        (("--until", "0%"), "such as 2%"),
        (("--games", 0), "--games"),
        (("--log-game", 3), "needs --log"),
        (("--report", "force.yaml"), "ends in .html"),
        (("Third",), "put quotes"),
    ],
)
def test_a_wrong_command_line_gets_a_plain_message(run, pair, words, says):
    result = run("playtest", *pair, *words)
    assert result.exit_code == 2
    assert says in result.stderr


def test_a_force_with_a_missing_design_is_not_played_short(run, tmp_path, pair):
    result = run("playtest", roster_file(tmp_path, "Short", typed(), "Atlas XYZ-9"), pair[1])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Short.yaml:5" in result.stderr


def test_an_illegal_design_plays_only_when_allowed_and_is_marked(run, tmp_path, pair):
    design = tmp_path / "fat.yaml"
    design.write_text("based_on: Locust LCT-1V\nmodel: Fat\narmor: {head: 30}\n")
    assert run("playtest", design, pair[1], "--games", 2, *QUICK).exit_code == 1
    allowed = run("playtest", design, pair[1], "--games", 2, "--allow-illegal", *QUICK)
    assert any("illegal" in note for note in json.loads(allowed.stdout)["notes"])


def test_a_unit_with_no_card_is_named_as_left_out(run, tmp_path, pair):
    result = run(
        "playtest", roster_file(tmp_path, "Mixed", typed(), "{counter: Base}"), pair[1], "--games", 2, "-j", 1
    )
    assert result.exit_code == 0
    assert "Left out: Base" in result.stdout


def test_a_table_overlay_changes_the_game_and_is_noted(run, tmp_path, pair):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "alpha_strike_play.csv").write_text("figure,value\nturn_limit,1\n")
    result = json.loads(run("playtest", *pair, "--tables", tmp_path / "tables", "--games", 2, *QUICK).stdout)
    assert result["mean_turns"] == 1
    assert "your own alpha_strike_play table is in use, for turn_limit" in result["notes"]


def test_the_report_is_one_page_with_charts_in_which_names_stay_text(run, tmp_path, pair):
    hostile = roster_file(tmp_path, "Odd", typed('"<script>alert(1)</script>"'))
    shown = run(
        "playtest", hostile, pair[1], "--games", 4, "--jobs", 1, "--report", tmp_path / "out" / "r.html"
    )
    page = (tmp_path / "out" / "r.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2
    assert "&lt;script&gt;alert(1)" in page and "<script" not in page
    assert not re.search(r'https?:|src=|href=|url\((?!"data:)', page)
    assert re.search(r"A's win rate is [\d.]+%", shown.stdout)[0] in page


def test_a_bot_that_the_game_lacks_is_refused_with_those_that_it_has(run):
    words = ("Anvil Company", "Hammer Company", "--game", "planetary-assault", "--bot-b", "camper")
    result = run("playtest", *words)
    assert result.exit_code == 2
    assert "Planetary Assault has no camper bot; choose tactical or random" in result.stderr
