"""`validate` finds in a scenario or map what playing or printing it would."""

from pathlib import Path

import pytest

import mechforge
from mechforge.core.diagnostic import InputError
from mechforge.core.files import bundled
from mechforge.playtest.registry import GAMES

FORCES = "attacker: {force: Anvil Company}\ndefender: {force: Hammer Company}\n"
BOARD = 'size 2 1\nhex 0101 0 "" ""\nhex 0201 1 "woods:1" ""\nend\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text, encoding="utf-8"):
    Path(name).write_text(text, encoding=encoding)
    return name


def errors_of(verdict):
    return [found for found in verdict["diagnostics"] if found["severity"] == "error"]


def raised_by(function, *inputs, **options):
    with pytest.raises(InputError) as caught:
        function(*inputs, **options)
    return [found.as_json() for found in caught.value.diagnostics if found.severity == "error"]


def test_every_bundled_scenario_and_map_is_valid():
    for kind in ("scenario", "map"):
        folder = bundled("designs") / f"{kind}s"
        verdicts = mechforge.validate(folder)
        assert [(each["kind"], each["valid"]) for each in verdicts] == [(kind, True)] * len(
            list(folder.iterdir())
        )
    assert [each["kind"] for each in mechforge.validate("Hold the Ford", "Blackwood")] == ["scenario", "map"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("text", [FORCES + "atacker: {}\n", FORCES.replace("Anvil Company", "No Such Mech")])
def test_a_broken_scenario_has_the_faults_that_playing_it_raises(game, text):
    file = save("battle.yaml", f"game: {game}\n{text}")
    (verdict,) = mechforge.validate(file)
    assert not verdict["valid"]
    assert errors_of(verdict) == raised_by(mechforge.play_test, file, games=1)


@pytest.mark.parametrize("forces", [FORCES, ""])
@pytest.mark.parametrize("game", ["battletech", "battleforce2"])
def test_a_scenarios_map_is_checked_even_if_it_has_no_forces(game, forces):
    (verdict,) = mechforge.validate(save("battle.yaml", f"game: {game}\nmap: nowhere\n{forces}"))
    assert [(found["code"], found["line"]) for found in errors_of(verdict)] == [("bad-map", 2)]


@pytest.mark.parametrize("game", GAMES)
def test_a_scenario_may_leave_its_forces_to_the_command_line(game):
    (verdict,) = mechforge.validate(save("battle.yaml", f"game: {game}\n"))
    assert verdict["valid"]
    assert [found["code"] for found in verdict["diagnostics"]] == ["scenario-without-force"] * 2


def test_what_is_said_of_a_missing_force_is_not_held_against_a_stand_in():
    text = (
        "game: battletech\nswap_sides: false\nattacker:\n  positions: [0101, 0201, 0301, 0401, 0501, 0601]\n"
    )
    assert mechforge.validate(save("battle.yaml", text))[0]["valid"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("map.yaml", "size: [4, 4]\nterrain:\n  rough: 0909\n"), ("map.board", BOARD.replace("0201", "0101"))],
)
def test_a_broken_map_has_the_faults_that_printing_it_raises(name, text):
    (verdict,) = mechforge.validate(save(name, text))
    assert (verdict["kind"], verdict["valid"], errors_of(verdict)[0]["line"]) == ("map", False, 3)
    assert errors_of(verdict) == raised_by(mechforge.print_sheets, name, output="map.html")


def test_scenarios_and_maps_in_a_folder_get_a_line_each(run):
    save("wasp.yaml", "based_on: Wasp WSP-1A\nmodel: X\n")
    save("ford.board", BOARD)
    assert run("validate", ".").exit_code == 0
    save("raid.yaml", "game: battletech\nmap: nowhere\n" + FORCES)
    result = run("validate", ".")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert lines[-2:] == ["ford valid a map of 2 by 1 hexes", "raid INVALID a scenario for BattleTech"]
    assert "passed over" not in result.output


@pytest.mark.parametrize(
    "words",
    [
        ("validate",),
        ("playtest", "--games", 1, "-j", 1),
        ("print", "-o", "x.html"),
        ("print", "-o", "x.html", "--sheet", "card"),
    ],
)
def test_a_scenario_and_its_map_that_are_not_unicode_get_a_note_each(run, words):
    save("ford.yaml", "name: Gu\u00e9 du ch\u00e2teau\nsize: [16, 17]\n", "cp1252")
    sides = "attacker: {force: Wasp WSP-1A}\ndefender: {force: Wasp WSP-1A}\n"
    save("raid.yaml", f"name: D\u00e9b\u00e2cle\ngame: battletech\nmap: ford.yaml\n{sides}", "cp1252")
    result = run(*words, "raid.yaml")
    assert (result.exit_code, result.output.count("note[not-unicode]")) == (0, 2)
    if words[0] != "playtest":
        assert run(*words, "ford.yaml").output.count("note[not-unicode]") == 1
