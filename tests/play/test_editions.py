"""Choosing an edition, and naming it."""

import json

import pytest
from pypdf import PdfReader

import mechforge
from tests.play.forces import frail, roster_file

BOX = "Alpha Strike Box Set"
COMMANDERS = "Alpha Strike: Commander's Edition"
DUEL = ("Locust LCT-1V", "Wasp WSP-1A")


@pytest.fixture
def edition_of(run):
    def play(*words):
        result = run("playtest", *words, "--games", 1, "-j", 1, "--format", "json")
        return json.loads(result.stdout)["edition"]

    return play


@pytest.fixture
def scenario(tmp_path):
    def write(*lines, attacker=DUEL[0]):
        path = tmp_path / "scenario.yaml"
        sides = (f"attacker: {{force: [{attacker}]}}", f"defender: {{force: {DUEL[1]}}}")
        path.write_text("\n".join(("game: alpha-strike", *lines, *sides)), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("game", "book", "modern"),
    [("alpha-strike", BOX, COMMANDERS), ("battletech", "BattleTech Rulebook of 1985", "Total Warfare")],
)
def test_the_book_is_played_unless_another_edition_is_asked_for(edition_of, game, book, modern):
    assert edition_of(*DUEL, "--game", game) == book
    assert edition_of(*DUEL, "--game", game, "--edition", "Modern") == modern


def test_a_saved_edition_holds_until_it_is_overruled_or_forgotten(run, edition_of):
    assert "modern" in run("settings", "--edition", "modern").stdout
    assert edition_of(*DUEL) == COMMANDERS
    assert edition_of(*DUEL, "--edition", "book") == BOX
    run("settings", "--edition", "none")
    assert edition_of(*DUEL) == BOX


def test_saving_an_edition_and_a_library_keeps_both(run, home, tmp_path):
    (home / "settings.json").write_text(json.dumps({"format": 1, "libraries": [str(tmp_path)]}))
    run("settings", "--edition", "modern")
    assert json.loads((home / "settings.json").read_text())["libraries"] == [str(tmp_path)]
    run("library", "remove", tmp_path)
    saved = json.loads((home / "settings.json").read_text())
    assert saved == {"format": 1, "libraries": [], "edition": "modern"}


def test_a_saved_edition_that_is_unknown_gets_its_line(run, home):
    (home / "settings.json").write_text('{"format": 1,\n"libraries": [],\n"edition": "third"}')
    result = run("settings")
    assert result.exit_code == 1
    assert "settings.json:3" in result.stderr
    assert "book or modern" in result.stderr


def test_a_scenario_that_names_no_edition_keeps_the_book_whatever_is_saved(run, edition_of, scenario):
    run("settings", "--edition", "modern")
    assert edition_of(scenario()) == BOX
    assert edition_of(scenario(attacker=frail(type="CV", move="8t"))) == BOX


def test_a_scenario_chooses_its_edition_unless_the_command_does(edition_of, scenario):
    assert edition_of(scenario("edition: modern")) == COMMANDERS
    assert edition_of(scenario("edition: Commander's Edition")) == COMMANDERS
    assert edition_of(scenario("edition: modern"), "--edition", "book") == BOX


def test_a_rolled_scenario_states_the_edition_that_it_was_rolled_for(run, edition_of, tmp_path):
    path = tmp_path / "rolled.yaml"
    run("scenario", "--game", "alpha-strike", "--points", 100, "--seed", 1, "--edition", "modern", "-o", path)
    assert edition_of(path) == COMMANDERS


def test_a_game_with_one_edition_says_that_the_choice_changes_nothing():
    result = mechforge.play_test(*DUEL, game="battleforce2", games=1, edition="modern")
    assert result["edition"] == "BattleForce 2 Rulebook"
    assert any("only one edition" in note for note in result["notes"])


def test_an_unknown_edition_is_refused_by_the_library_too():
    with pytest.raises(ValueError, match="book or modern"):
        mechforge.play_test(*DUEL, edition="third")


def test_the_result_the_report_and_the_replay_name_the_edition(run, tmp_path):
    force = roster_file(tmp_path, "Reds", frail())
    log, report = tmp_path / "game.jsonl", tmp_path / "report.html"
    words = ("--edition", "modern", "--games", 1, "-j", 1, "--log", log, "--report", report)
    texts = [
        run("playtest", force, force, *words).stdout,
        report.read_text(encoding="utf-8"),
        run("replay", log).stdout,
        run("replay", log, "-o", "-").stdout,
    ]
    for text in texts:
        assert "Edition: Alpha Strike: Commander" in text


@pytest.mark.parametrize(
    ("words", "edition", "has_step_for_25_hexes"),
    [
        ((), "BattleTech Rulebook of 1985", False),
        (("--edition", "modern"), "Total Warfare", True),
        (("--edition", "modern", "--sheet", "training"), "BattleTech Rulebook of 1985", False),
        (("--edition", "modern", "--sheet", "card"), "Alpha Strike: Commander", False),
    ],
)
def test_a_sheet_names_the_edition_of_its_tables(run, tmp_path, words, edition, has_step_for_25_hexes):
    path = tmp_path / "sheet.pdf"
    run("print", DUEL[0], *words, "-j", 1, "-o", path)
    text = PdfReader(path).pages[0].extract_text()
    assert f"Edition: {edition}" in text
    assert ("25+" in text) == has_step_for_25_hexes
