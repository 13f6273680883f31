"""A workspace keeps up with its files, and takes text in place of them."""

import json
from pathlib import Path

import pytest

import mechforge
from mechforge.app.convert import ConvertRequest, convert
from mechforge.app.validate import ValidateRequest, validate
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.workers import workers
from mechforge.formats.detect import kind_of_yaml
from mechforge.rulesets.ruleset import load_ruleset

REFIT = "based_on: Atlas AS7-D\nmodel: {}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def overlay(heat):
    Path("house").mkdir(exist_ok=True)
    Path("house/equipment.csv").write_text(f"id,heat\nis-ppc,{heat}\n")
    return Path("house")


def ppc_heat(ruleset):
    return ruleset.table("equipment")["is-ppc"].whole("heat")


def verdicts(workspace, *inputs):
    return [each.row for each in validate(workspace, ValidateRequest(inputs))]


def test_python_sees_an_edited_overlay():
    # Beside its two PPCs, the Warhammer has two medium lasers, two small ones and an SRM 6: 12 heat.
    for heat in (2, 11):
        (readout,) = mechforge.show("Warhammer WHM-6R", tables=overlay(heat))
        assert readout["heat"]["weapons"] == 2 * heat + 12


def test_a_workspace_reads_its_overlays_again_only_when_they_change():
    workspace = Workspace(tables=overlay(2))
    verdicts(workspace, "gone.mtf")
    first = workspace.ruleset
    verdicts(workspace, "gone.mtf")
    assert (workspace.ruleset is first, ppc_heat(first)) == (True, 2)
    overlay(11)
    verdicts(workspace, "gone.mtf")
    assert ppc_heat(workspace.ruleset) == ppc_heat(workspace.library.settings.ruleset) == 11


def test_a_running_worker_sees_an_edited_overlay():
    with workers(2) as pool:
        for heat in (2, 11):
            assert set(pool.map(ppc_heat, [load_ruleset(overlay(heat))] * 6)) == {heat}


def test_a_workspace_sees_a_design_that_is_added_to_its_library():
    Path("shelf").mkdir()
    workspace = Workspace(libraries=[Path("shelf")])
    assert not verdicts(workspace, "Atlas X1")[0]["valid"]
    Path("shelf/x.yaml").write_text(REFIT.format("X1"))
    assert verdicts(workspace, "Atlas X1")[0]["valid"]


def test_text_stands_in_for_a_designs_file():
    Path("a.yaml").write_text(REFIT.format("Saved"))
    (verdict,) = verdicts(Workspace(), FileText("a.yaml", REFIT.format("Unsaved")))
    assert (verdict["source"], verdict["name"], verdict["tons"]) == ("a.yaml", "Atlas Unsaved", 100)


def test_a_rosters_text_finds_designs_beside_it_and_names_its_own_lines():
    Path("lance").mkdir()
    Path("lance/x.yaml").write_text(REFIT.format("X1"))
    text = FileText("lance/new.yaml", "units:\n- x.yaml\n- No Such Thing\n")
    found, missing = convert(Workspace(), ConvertRequest((text,), "alpha-strike")).rows()
    assert (found["name"], found["type"]) == ("Atlas X1", "BM")
    assert (missing["diagnostics"][0]["code"], missing["diagnostics"][0]["line"]) == ("unknown-design", 3)


def test_text_keeps_to_the_limit_of_a_file():
    (verdict,) = verdicts(Workspace(), FileText("a.yaml", "#" * 250_001))
    assert verdict["diagnostics"][0]["code"] == "file-too-large"


@pytest.mark.parametrize("given", ["Atlas AS7-D", "Sledge Lance"])
def test_by_stats_is_named_as_ignored_alike_for_designs_and_rosters(run, given):
    result = run("convert", given, "--to", "alpha-strike", "--by", "stats", "--format", "json")
    rows = mechforge.convert_to("alpha-strike", given, by="stats")
    assert (result.exit_code, json.loads(result.stdout)) == (0, rows)
    assert result.stderr.count("warning[option-ignored]: --by stats is ignored") == 1
    assert {row["diagnostics"][-1]["code"] for row in rows} == {"option-ignored"}

    (counter,) = mechforge.convert_to("planetary-assault", given, by="stats")
    assert counter["rated"] == "stats"
    assert "option-ignored" not in [found["code"] for found in counter["diagnostics"]]


def test_print_sheets_takes_scenarios_and_boards():
    assert mechforge.print_sheets("Meet and Greet", output="a.html")["files"] == ["a.html"]
    assert "Set-up and victory".upper() in Path("a.html").read_text("utf-8").upper()
    sides = mechforge.print_sheets("Meet and Greet", output="b.html", sheet="roster")
    assert sides["files"] == ["b attacker.html", "b defender.html"]
    Path("c.board").write_text('size 1 1\nhex 0101 0 "woods:1" ""\nend\n')
    assert mechforge.print_sheets("c.board", output="c.html")["pages"] == 1
    assert "1 by 1 hexes" in Path("c.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("chassis: A\nnotes: |\n  units: two\n", "design"),
        ("Based On: A\n", "design"),
        ("  name: A\r  Units:\r  - chassis: B\r    tons: 5\r", "roster"),
        ('# JSON\n{"name": "a{b", "units": [{"chassis": "B"}]}', "roster"),
        ("game: acs\nunits: [", "roster"),
        ("attacker:\n  force:\n    units: [A]\n", "scenario"),
        ('{"attacker": {"force": {"units": []}}}', "scenario"),
        ("game: acs\nterrain: []\n", "scenario"),
        ("size: 4x4\n", "map"),
        ("name: A\n", None),
    ],
)
def test_a_yaml_file_is_told_by_its_outermost_keys(text, kind):
    assert kind_of_yaml(text) == kind
