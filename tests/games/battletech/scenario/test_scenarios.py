"""Scenarios, rosters and reports, through the command."""

import json

import pytest

from mechforge.core.location import CT, HD, LL, RT
from mechforge.games.battletech.rules.battle import Battle
from tests.play.forces import contest_of

SIDES = "attacker: {force: [Hunchback HBK-4G]}\ndefender: {force: [Rifleman RFL-3N]}\n"
SMALL = "map: {size: [6, 8]}\n"
FEATURES = {"0202": "woods:2", "0303": "building:2;bldg_elev:2", "0103": "ice:1"}
HEXES = [f"0{column}0{row}" for row in "1234" for column in "1234"]
BOARD = "size 4 4\n" + "".join(f'hex {at} 0 "{FEATURES.get(at, "")}" ""\n' for at in HEXES) + "end\n"


@pytest.fixture
def scenario(tmp_path):
    def write(text):
        (tmp_path / "fight.yaml").write_text(f"format: 1\ngame: battletech\n{text}", encoding="utf-8")
        return tmp_path / "fight.yaml"

    return write


def result_of(run, path, games=2):
    done = run("playtest", path, "--games", games, "--jobs", 1, "--format", "json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


@pytest.mark.rule("BT-LEVELS")
@pytest.mark.parametrize(
    ("text", "level", "kicks"),
    [
        ("", "expert", True),
        ("options: {physical_attacks: none}\n", "expert", False),
        ("level: Advanced Gunnery\n", "advanced", False),
        ("level: training\n", "training", False),
    ],
)
def test_the_scenario_chooses_the_level_which_is_expert_by_default(scenario, text, level, kicks):
    options = contest_of(scenario(text + SMALL + SIDES)).setup.options
    assert (options.level, options.allows("kick")) == (level, kicks)
    assert not (options.fire or options.clearing_woods or options.clubs or options.variable_skills)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("level: master\n" + SIDES, 3, "expert"),
        ("level: training\noptions: {fire: true}\n" + SIDES, 4, "Expert BattleLance"),
        ("options: {physical_attacks: [bite]}\n" + SIDES, 3, "kick"),
        (SMALL + SIDES.replace("4G]", "4G], positions: [0909]"), 4, "off a map of 6 by 8"),
        (SMALL + SIDES.replace("]}", "], positions: [0202]}"), 5, "two 'Mechs start in hex 0202"),
        (SIDES.replace("]}", "], edge: east}"), 4, "both sides start at the east edge"),
        (SIDES.replace("4G]", "4G], kills: [1, 2]"), 3, "kills for 2 warriors"),
    ],
)
def test_a_bad_scenario_is_refused_at_its_line(run, scenario, text, line, cause):
    done = run("playtest", scenario(text))
    assert done.exit_code == 1
    assert f"fight.yaml:{line}" in done.stderr and cause in done.stderr


@pytest.mark.rule("BT-MAP")
def test_it_plays_on_a_megamek_board_and_names_what_it_ignores(run, scenario, tmp_path):
    (tmp_path / "yard.board").write_text(BOARD, encoding="utf-8")
    path = scenario("map: yard.board\n" + SIDES)
    assert contest_of(path).setup.maps[0][2, 2].woods == 2
    ignored = " ".join(result_of(run, path)["ignored"])
    assert "buildings" in ignored and "ice" in ignored


DAMAGED = """attacker:
  force:
    - design: Atlas AS7-D
      gunnery: 2
      damage:
        armor_left: {HD: 1}
        rear_armor_left: {CT: 5}
        structure_left: {RT: 12}
        destroyed: [LL]
        slots_hit: {CT: [1]}
        shots_left: {RT: {11: 2}}
    - {design: Locust LCT-1V, damage: {destroyed: [CT]}}
defender: {force: [Wasp WSP-1A]}
"""


def test_a_mech_starts_with_its_saved_damage_and_a_wreck_is_left_out(scenario):
    contest = contest_of(scenario(SMALL + DAMAGED))
    setup = contest.setup
    atlas, _ = Battle(setup.forces, setup.maps[0], setup.options, setup.tables).units
    assert (atlas.armor[HD], atlas.rear_armor[CT], atlas.structure[RT], atlas.lost) == (1, 5, 12, {LL})
    assert (atlas.gunnery, atlas.prone, atlas.condition.engine_heat, atlas.rounds("ac-20")) == (2, True, 5, 7)
    assert contest.sides[0].left_out == ("Locust LCT-1V",)


def test_the_findings_say_why_it_dies_how_hot_it_runs_and_what_each_weapon_earns(run, scenario):
    result = result_of(run, scenario(SMALL + SIDES), games=6)
    deaths, heat, weapons = (result["findings"][key]["rows"] for key in ("deaths", "heat", "weapons"))
    for row, unit in zip(deaths, result["units"], strict=True):
        assert row["lost"] == pytest.approx(1 - unit["survival"], abs=0.001)
        causes = [row[key] for key in ("ammunition", "head", "engine", "center_torso", "warrior", "other")]
        assert not row["lost"] or sum(causes) == pytest.approx(1, abs=0.001)
        own = [each["damage"] for each in weapons if each["tag"] == unit["tag"]]
        assert sum(own) == pytest.approx(unit["damage"], abs=0.05)
    assert all(0 < row["mean"] <= row["peak"] for row in heat)
    tons = {row["weapon"]: row["tons"] for row in weapons if row["tag"] == "A1"}
    assert (tons["AC/20"], tons["Medium Laser"]) == (14 + 2, 2)


def test_a_replay_shows_what_each_number_is_made_of(run, scenario, tmp_path):
    log, report = tmp_path / "game.jsonl", tmp_path / "report.html"
    run("playtest", scenario(SMALL + SIDES), "--games", 1, "--jobs", 1, "--log", log, "--report", report)
    assert "(gunnery 4, " in run("replay", log).stdout
    assert "Which weapons earn their tons" in report.read_text(encoding="utf-8")


def test_a_rolled_scenario_plays(run, tmp_path):
    path = tmp_path / "duel.yaml"
    assert run("scenario", "--game", "battletech", "--type", "duel", "--seed", 3, "-o", path).exit_code == 0
    assert [unit["tag"] for unit in result_of(run, path, games=1)["units"]] == ["A1", "B1"]
