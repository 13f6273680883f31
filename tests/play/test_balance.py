import json

import pytest

import mechforge
from mechforge.library.settings import Settings
from mechforge.playtest import handicaps
from mechforge.playtest.handicaps import Action, Change
from mechforge.playtest.scenario_draft import Draft
from mechforge.playtest.scenarios import bundled_scenarios, load_scenario, read_scenario, stage_scenario
from tests.play.forces import contest_of, roster_file

# Planetary Assault's lone battles are the quickest games to play.
LOPSIDED = """\
# Three to one.
format: 1
name: Rout
game: planetary-assault
terrain: plains

attacker:
  force:
    name: Many
    units:
      - {counter: Heavy company (IS), count: 12}

defender:
  force: [{counter: Heavy company (IS), count: 4}]
"""
LANCES = """\
game: battletech
Attacker:
  Force:
    name: Reds
    limits: {bv: 20000}
    formations:
      - name: First
        experience: veteran
        Units:
          - {design: Atlas AS7-D, count: 3, pilot: Ada, commander: true}
          - Wasp WSP-1A
      - name: Second
        units: [Locust LCT-1V]
defender:
  force: Sledge Lance
  positions: [0805]
swap_sides: false
"""


def written(folder, text, name="given.yaml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def balanced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("balanced")
    return mechforge.scenario(source=written(folder, LOPSIDED), balance=True, output=folder / "even.yaml")


def fielded(text, side):
    roster = read_scenario(text, "draft.yaml").forces(Settings())[side]
    return [(unit.name, unit.pilot.gunnery, unit.pilot.piloting) for unit in roster.units]


def draft_of(text):
    return Draft(read_scenario(text, "draft.yaml"), Settings())


def test_a_lopsided_scenario_comes_out_near_even_in_other_games(balanced, tmp_path):
    assert mechforge.play_test(written(tmp_path, LOPSIDED), games=40)["win_rate"] > 0.9
    result = mechforge.play_test(balanced["file"], games=200, seed=999)
    assert 0.35 <= result["win_rate"] <= 0.65
    assert result["role_wins"]["attacker"] == result["wins"][0]
    assert balanced["odds"]["near_even"]
    assert balanced["odds"]["changes"][0].startswith("The attacker leaves out Heavy company (IS)")
    assert balanced["text"].startswith("# Three to one.\n")


def test_the_recorded_odds_are_those_that_playtest_gives_with_their_seed(balanced):
    odds = load_scenario(balanced["file"]).model.odds
    assert (odds.games, odds.bots, odds.edition) == (120, ("tactical", "tactical"), "book")
    result = mechforge.play_test(balanced["file"], games=odds.games, seed=odds.seed)
    assert result["win_rate"] == pytest.approx(odds.win_rate, abs=1e-4)


def test_results_and_reports_show_the_odds(balanced, run, tmp_path):
    report = tmp_path / "report.html"
    text = run("playtest", balanced["file"], "--games", 2, "-j", 1, "--report", report).stdout
    sentence = f"the attacker won {balanced['odds']['win_rate']:.0%} of 120 games"
    assert sentence in text
    assert sentence in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("terrain: plains", "terrain: woods", "edited since"),
        ("edition: book", "edition: modern", "for the modern edition"),
        ("name: Rout", "name: Even  # A better name.", None),
    ],
)
def test_odds_that_no_longer_hold_give_way_to_a_note(balanced, tmp_path, old, new, cause):
    contest = contest_of(written(tmp_path, balanced["text"].replace(old, new)))
    assert any(term.startswith("Odds") for term in contest.terms) == (cause is None)
    assert cause is None or cause in contest.notes[-1]


def test_the_odds_are_not_shown_for_forces_from_the_command_line(balanced, run, tmp_path):
    other = roster_file(tmp_path, "Other", "{counter: Light company (IS)}")
    result = run("playtest", other, "--scenario", balanced["file"], "--games", 2, "-j", 1, "--format", "json")
    assert "forces of other points" in json.loads(result.stdout)["notes"][-1]


def test_a_rolled_scenario_is_balanced_alike_on_any_number_of_workers(run):
    words = ("scenario", "--game", "planetary-assault", "--type", "battle", "--seed", 3)
    alone, together = (run(*words, "--balance", "--games", 30, "-j", jobs) for jobs in (1, 2))
    assert alone.stdout == together.stdout
    assert "\nodds:\n" in alone.stdout
    assert "the attacker won" in alone.stderr
    assert "Add --balance" in run(*words).stderr
    assert "Add --balance" not in alone.stderr


def test_a_scenario_that_cannot_be_evened_says_so_and_keeps_its_forces(tmp_path):
    giant = "{name: Giant, counter: {like: Assault company (IS), attack: 20, defense: 20, toughness: 20}}"
    text = f"game: planetary-assault\nattacker:\n  force: [{giant}]\n"
    text += "defender:\n  force: [{counter: Infantry battalion}]\n"
    result = mechforge.scenario(source=written(tmp_path, text), balance=True, games=20)
    assert (result["odds"]["near_even"], result["odds"]["changes"]) == (False, [])
    assert result["diagnostics"][-1]["code"] == "not-balanced"


def test_an_entry_of_several_is_split_and_a_formation_that_empties_goes():
    draft = draft_of(LANCES)
    _, second, third, _, locust = draft.units[0]
    text = draft.text(
        (
            Change(Action.LEAVE_OUT, 0, locust),
            Change(Action.LEAVE_OUT, 0, third),
            Change(Action.WORSEN, 0, second),
        )
    )
    assert fielded(text, 0) == [("Atlas AS7-D", 3, 4), ("Atlas AS7-D", 4, 5), ("Wasp WSP-1A", 3, 4)]
    assert (text.count("Ada"), text.count("commander"), text.count("Second")) == (1, 1, 0)
    assert "force: Sledge Lance\n  positions: [0805]" in text
    assert "limits" in text


def test_a_reinforcement_has_its_original_s_skills_and_lifts_the_limits():
    draft = draft_of(LANCES)
    text = draft.text((Change(Action.COPY, 0, draft.units[0][0]),))
    assert fielded(text, 0) == [*fielded(LANCES, 0), ("Atlas AS7-D", 3, 4)]
    assert (text.count("Ada"), text.count("limits")) == (1, 0)


def test_a_force_that_is_only_named_is_written_out_when_it_changes():
    draft = draft_of(LANCES)
    text = draft.text((Change(Action.LEAVE_OUT, 1, draft.units[1][-1]),))
    assert fielded(text, 1) == fielded(LANCES, 1)[:-1]


def test_sides_that_share_an_anchor_change_apart():
    draft = draft_of("attacker: &side\n  force: [Wasp WSP-1A, Atlas AS7-D]\ndefender: *side\n")
    text = draft.text((Change(Action.LEAVE_OUT, 0, draft.units[0][1]),))
    assert [len(fielded(text, side)) for side in (0, 1)] == [1, 2]


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_a_draft_with_no_changes_plays_as_its_scenario_does(path):
    scenario = load_scenario(path)
    rewritten = read_scenario(Draft(scenario, Settings()).text(()), str(path))
    assert stage_scenario(rewritten, Settings()).setup == stage_scenario(scenario, Settings()).setup


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_our_own_scenarios_record_near_even_odds_that_still_hold(path):
    scenario = load_scenario(path)
    if "rulebook's" in scenario.text or "set's rulebook" in scenario.text:
        assert scenario.model.odds is None
    else:
        assert 0.4 <= scenario.model.odds.win_rate <= 0.6
        assert stage_scenario(scenario, Settings()).terms[-1].startswith("Odds")


def test_commanders_stay_and_the_most_numerous_counters_go_first():
    names = [change.unit.name for change in handicaps.leaving_out(0, draft_of(LANCES).units[0])]
    assert names == ["Locust LCT-1V", "Wasp WSP-1A", "Atlas AS7-D", "Atlas AS7-D"]
    mixed = LOPSIDED.replace("count: 12}", "count: 2}\n      - {counter: Artillery company}")
    names = [change.unit.name for change in handicaps.leaving_out(0, draft_of(mixed).units[0])]
    assert names == ["Heavy company (IS)", "Artillery company", "Heavy company (IS)"]


def test_skills_stay_between_green_and_elite():
    draft = draft_of("attacker: {force: [Wasp WSP-1A]}\ndefender: {force: [Locust LCT-1V]}\n")
    text = draft.text(tuple(handicaps.retraining(0, draft.units)))
    assert (fielded(text, 0), fielded(text, 1)) == ([("Wasp WSP-1A", 5, 6)], [("Locust LCT-1V", 2, 3)])


def test_what_would_be_lost_is_refused_before_any_game(run, tmp_path):
    roster_file(tmp_path, "Few", "{counter: Light company (IS)}")
    given = written(tmp_path, LOPSIDED.replace("[{counter: Heavy company (IS), count: 4}]", "Few.yaml"))
    for output, cause in (given, "one of the inputs"), (tmp_path / "away" / "even.yaml", "same folder"):
        result = run("scenario", given, "--balance", "-o", output, "--force")
        assert result.exit_code == 1
        assert cause in result.stderr
        assert "the attacker won" not in result.stderr


@pytest.mark.parametrize(
    "words",
    [("Hold the Ford",), ("Hold the Ford", "--balance", "--points", 100), ("--game", "acs", "--games", 20)],
)
def test_options_that_do_not_go_together_are_refused(run, words):
    assert run("scenario", *words).exit_code == 2
