"""Play-tests that start with saved damage, and that save the damage of one game."""

import json

import pytest

import mechforge
from mechforge.core.location import RL
from mechforge.forces.damage import card_marks, condition_of, element_marks, is_destroyed
from mechforge.forces.figures import card_of, element_of
from mechforge.playtest.registry import GAMES
from mechforge.playtest.scenarios import stage
from mechforge.playtest.trials import Trial
from tests.forces.rosters import ATLAS, GRIFFIN, LOCUST, RULES, TANK, WARHAMMER, load, put

BOTS = ("tactical", "tactical")
WRECK = {"design": LOCUST, "card_marked": {"destroyed": True}}
ONE_LEGGED = {"design": ATLAS, "damage": {"destroyed": ["RL"], "shots_left": {"RT": {"11": 1}}}}


def roster(folder, name, *units, **keys):
    return put(folder, f"{name}.yaml", json.dumps({"name": name, "units": units} | keys))


def contest_of(folder, game, *units, **keys):
    a, b = roster(folder, "Red", *units, **keys), roster(folder, "Blue", WARHAMMER)
    return stage(load(a), load(b), game, None, RULES)


def test_an_alpha_strike_unit_starts_with_its_marks(tmp_path):
    # The Atlas has Armor 10, Structure 8, Move 6" and damage 5/5/2.
    marks = {"armor": 4, "structure": 1, "criticals": ["mp", "weapon"], "heat": 1}
    contest = contest_of(tmp_path, "alpha-strike", {"design": ATLAS, "card_marked": marks}, WRECK)
    atlas, _ = contest.setup.battle().units
    assert (atlas.armor, atlas.structure, atlas.move, atlas.damage[0].points) == (6, 7, 1, 4)
    assert atlas.result().taken == 0
    assert contest.left_out == (LOCUST,)
    assert "destroyed" in contest.diagnostics[0].message


def test_a_vehicle_starts_with_its_motive_and_engine_hits(tmp_path):
    tank = TANK | {"card_marked": {"motive": ["slowed"], "criticals": ["engine"]}}
    in_play, _ = contest_of(tmp_path, "alpha-strike", tank).setup.battle().units
    assert (in_play.move, in_play.damage[0].points) == (3, 1)  # Half of 8" - 2", and half of 3.


def test_a_battleforce_element_starts_with_the_hits_of_its_record_sheet(tmp_path):
    contest = contest_of(tmp_path, "battleforce2", ONE_LEGGED, WRECK)
    atlas, locust = contest.setup.forces[0].postings[0].wear
    assert (atlas.armor, atlas.structure, atlas.criticals) == (1, 1, ("leg", "leg"))
    assert (locust.armor, locust.structure) == (2, 2)
    assert f"destroyed in an earlier game: {LOCUST}" in contest.notes


@pytest.mark.parametrize(("lost", "damaged"), [(25, False), (26, True)])
def test_a_counter_that_has_lost_over_a_quarter_starts_damaged(tmp_path, lost, damaged):
    counters = [{"counter": "Infantry battalion", "percent_lost": percent} for percent in (lost, 100)]
    contest = contest_of(tmp_path, "planetary-assault", *counters)
    (piece,) = contest.setup._pieces(0)
    assert piece.damaged == damaged
    assert len(contest.left_out) == 1


def test_a_combat_element_starts_without_the_armor_that_it_lost(tmp_path):
    figures = {"mp": 4, "armor": 40, "damage": "3/3/1", "pv": 100}
    contest = contest_of(tmp_path, "acs", {"name": "Guards", "combat_element": figures, "percent_lost": 90})
    outcome = Trial.of(contest, 1, BOTS).play(0)
    assert contest.setup.forces[0].elements[0].armor_left == 4
    assert 0 <= outcome.units[0][0].taken <= 4


@pytest.mark.parametrize("game", GAMES)
def test_no_game_ignores_saved_damage(tmp_path, game):
    contest = contest_of(tmp_path, game, ONE_LEGGED)
    assert not [name for name in contest.ignored if "saved damage" in name]
    assert any("start with their saved damage" in note for note in contest.notes)
    assert ("ammunition that was spent" in contest.ignored) == (game != "battletech")


@pytest.mark.parametrize("game", ["alpha-strike", "battleforce2"])
@pytest.mark.parametrize("bot", ["tactical", "random"])
def test_a_game_with_stopped_and_shut_down_units_ends(tmp_path, game, bot):
    stopped = [
        {"design": ATLAS, "damage": {"destroyed": ["RL", "LL"]}},
        {"design": GRIFFIN, "card_marked": {"heat": 4}},
        TANK | {"card_marked": {"motive": ["stopped"]}},
    ]
    outcome = Trial.of(contest_of(tmp_path, game, *stopped), 1, (bot, bot)).play(0)
    assert len(outcome.units[0]) == 3


def after_game(folder, game, number, *units):
    """The outcome of a game with each side's results under A and B, and both forces before and after it."""
    paths = roster(folder, "Red", *units), roster(folder, "Blue", WARHAMMER, GRIFFIN)
    result = mechforge.play_test(*paths, game=game, games=number, log_game=number, survivors=folder / "after")
    before = [load(path) for path in paths]
    trial = Trial.of(stage(*before, game, None, RULES), 1, BOTS)
    results = trial.play(number - 1).units
    after = [load(path) for path in result["survivors"]]
    assert not [found for force in after for found in force.diagnostics if found.severity != "note"]
    return results[::-1] if trial.swapped(number - 1) else results, before, after


def test_alpha_strike_survivors_have_the_damage_of_the_game_that_is_named(tmp_path):
    results, before, after = after_game(tmp_path, "alpha-strike", 2, ONE_LEGGED, GRIFFIN)
    for side in (0, 1):
        for result, old, new in zip(results[side], before[side].units, after[side].units, strict=True):
            was, now = (card_marks(unit, card_of(unit, RULES)) for unit in (old, new))
            assert now.armor + now.structure == was.armor + was.structure + result.taken
            assert now.destroyed == (result.fate not in ("", "withdrew"))
    assert any(result.taken for result in results[0])
    assert RL in after[0].units[0].damage.destroyed


def test_battleforce_survivors_have_the_boxes_that_were_marked(tmp_path):
    results, _, after = after_game(tmp_path, "battleforce2", 1, ATLAS, GRIFFIN)
    for side in (0, 1):
        for result, unit in zip(results[side], after[side].units, strict=True):
            marks = element_marks([unit], element_of(unit, RULES))
            assert marks.armor + marks.structure == result.taken
            assert marks.criticals.count("leg") == result.counts["leg"]
    assert any(result.taken for result in results[1])


def test_battletech_survivors_keep_their_sheets_ammunition_and_wounds(tmp_path):
    results, _, after = after_game(tmp_path, "battletech", 1, {"design": ATLAS, "hits": 1}, WRECK)
    atlas, wreck = after[0].units
    assert atlas.damage == results[0][0].aftermath.damage
    assert atlas.damage.armor
    assert atlas.damage.shots_left
    assert atlas.pilot.hits >= 1
    assert is_destroyed(wreck)
    assert [is_destroyed(unit) for unit in after[1].units] == [bool(each.fate) for each in results[1]]


@pytest.mark.parametrize("game", ["planetary-assault", "acs"])
def test_the_losses_of_a_formation_fall_on_its_units(tmp_path, game):
    results, _, after = after_game(tmp_path, game, 1, {"design": ATLAS, "count": 12})
    (blue,) = results[1]
    lost = [condition_of(unit).overall for unit in after[1].units]
    assert blue.taken
    assert (lost == [1, 1]) == (blue.fate not in ("", "fled"))
    assert any(lost) or game == "planetary-assault"


def test_survivors_never_replace_an_input(run, tmp_path):
    a, b = roster(tmp_path, "Red", ATLAS), roster(tmp_path / "other", "Blue", WARHAMMER)
    text = a.read_text()
    result = run("playtest", b, a, "--games", 1, "--survivors", tmp_path, "--force")
    assert result.exit_code == 1
    assert "output-is-input" in result.stderr
    assert (a.read_text(), (tmp_path / "Blue.yaml").exists()) == (text, False)


def test_survivors_replace_another_games_only_by_force(run, tmp_path):
    command = ("playtest", ATLAS, ATLAS, "--games", 1, "--survivors", tmp_path / "after")
    assert run(*command).exit_code == 0
    assert sorted(path.name for path in (tmp_path / "after").iterdir()) == [
        f"{ATLAS} (2).yaml",
        f"{ATLAS}.yaml",
    ]
    assert run(*command).exit_code == 0
    assert "--force" in run(*command, "--seed", 2).stderr
    assert run(*command, "--seed", 2, "--force").exit_code == 0


@pytest.mark.parametrize("more", [("--survivors", "-"), ("--survivors", "after", "--game", "all")])
def test_survivors_need_a_folder_and_one_game(run, more):
    result = run("playtest", ATLAS, ATLAS, *more)
    assert result.exit_code == 2
    assert "--survivors" in result.stderr
